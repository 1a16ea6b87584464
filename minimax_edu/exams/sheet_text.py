"""The sentences of a question and of its key, in a teacher's wording."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from minimax_edu.exams.exam import Exam, OwnPart
from minimax_edu.exercises.answer import Answer
from minimax_edu.exercises.exercise import Exercise
from minimax_edu.exercises.judge import Points
from minimax_edu.exercises.mark import shares_of
from minimax_edu.exercises.parts import PARTS, Attempt, parts_set
from minimax_edu.exercises.prompts import lettered, prompts
from minimax_edu.exercises.question import ALPHA_BETA, CUTS, MOVE
from minimax_edu.exercises.wording import Wording
from minimax_edu.game import CHANCE
from minimax_edu.tracing.visits import Visit, best_after, reason_for_cut
from minimax_edu.words import number, told_apart


@dataclass(frozen=True)
class Paper:
    """An exam, and how it is printed."""

    exam: Exam
    title: str = ""
    instructions: str | None = None
    say: Wording = field(default_factory=Wording)
    best_order: bool = False
    hide: str | None = None  # "tree" or "leaves"


def task(paper: Paper, label: str, how: dict[str, str]) -> list[str]:
    """The paragraphs above the tree."""
    say, exercise = paper.say, paper.exam.variants[label]
    own = [_own_prompt(part, label, say) for part in paper.exam.own]
    if paper.instructions:
        window = [say("ask_alpha_beta")] if ALPHA_BETA in exercise.asked else []
        convention = say("convention", convention=exercise.run.convention)
        above = [*paper.instructions.splitlines(), *window, convention, *own]
        return above + _worth(paper, exercise)
    legend = say("legend")
    if CHANCE in map(exercise.tree.to_move, exercise.inner_nodes):
        legend += " " + say("legend_chance")
    texts = _in_order(paper.exam, prompts(exercise, say, how).values(), own)
    legends = [] if paper.hide == "tree" else [legend]
    return [*legends, *texts, *_worth(paper, exercise)]


def _in_order(exam: Exam, ours: Iterable[str], own: list[str]) -> list[str]:
    """A text for each of our parts and the teacher's, lettered as on the sheet."""
    texts = list(ours)
    for place, text in zip(exam.own_places, own, strict=True):
        texts.insert(place, text)
    return list(lettered(texts))


def _own_prompt(part: OwnPart, label: str, say: Wording) -> str:
    return f"{part.prompt_of(label)} {say('own_worth', points=number(part.points))}"


def rooms(paper: Paper, label: str) -> dict[str, int]:
    """The lines that each own part has to be answered in, by its letter and name."""
    exam, titles = paper.exam, [part.name for part in paper.exam.own]
    if not paper.instructions:
        ours = (part.name for part in parts_set(exam.variants[label]))
        every = _in_order(exam, ours, titles)
        titles = [every[place] for place in exam.own_places]
    return {
        t: part.lines for t, part in zip(titles, exam.own, strict=True) if part.lines
    }


def own_answers(paper: Paper, label: str) -> list[str]:
    """The teacher's own parts, as the key has them."""
    return [
        f"{part.name}: {_own_prompt(part, label, paper.say)} {part.answer_of(label)}"
        for part in paper.exam.own
    ]


def _worth(paper: Paper, exercise: Exercise) -> list[str]:
    """What each part is worth, in words that do not tell how many cuts there are."""
    say, exam, names = paper.say, paper.exam, [p.name for p in parts_set(exercise)]
    weights = {name: (exam.weights or {}).get(name, 0) for name in names}
    if len(names) == 1 and exam.points is not None:
        weights = dict.fromkeys(names, 1)
    scaled = []
    if whole := sum(weights.values()):
        total, unit = (100, "%") if exam.our_points is None else (exam.our_points, "")
        worth = {
            f"part_{name}": f"{round(float(total * weight / whole), 2):g}{unit}"
            for name, weight in weights.items()
        }
    else:
        worth = {f"each_{name}": "1" for name in names}
        if exam.our_points is not None:
            scaled = [say("worth_together", points=number(exam.our_points))]
    shares = (say("worth_of", points=worth[name], part=say(name)) for name in worth)
    return (
        [" ".join([say("worth", shares=", ".join(shares)), *scaled])] if names else []
    )


def possible_points(exercise: Exercise) -> dict[str, Points]:
    """The points of an empty answer, which show how many are possible."""
    return Attempt(Answer(), exercise.key, exercise.asked).marks(exercise.asked)[0]


def scheme(paper: Paper, exercise: Exercise) -> str:
    """How the points are shared out, and how mistakes are charged."""
    say, points = paper.say, possible_points(exercise)
    shares = shares_of(points, paper.exam.weights)
    each = [
        say(
            "share",
            points=points[name].possible,
            part=say(f"part_{name}"),
            share=f"{share / sum(shares.values()):.0%}",
        )
        for name, share in shares.items()
    ]
    total = sum(part.possible for part in points.values())
    entry = "scheme_of_one" if total == 1 else "scheme"
    sentences = [say(entry, points=total, shares=", ".join(each) or say("none"))]
    if paper.exam.our_points is not None:
        sentences.append(say("scaled", points=number(paper.exam.our_points)))
    return " ".join([*sentences, say("marking")]) if points else ""


def short_answers(exercise: Exercise, say: Wording) -> dict[str, str]:
    """The best move and what is pruned, which a key gives whether asked for or not."""
    names = [MOVE] * exercise.has_choice + [CUTS] * exercise.prunes
    return {
        blank.field: solution.shown[0] or say("none")
        for name in names
        for blank, solution in PARTS[name].key(exercise).items()
    }


def outcome(exercise: Exercise, say: Wording) -> str:
    """The root's value, the work done, and the short answers."""
    run, leaves = exercise.run, len(exercise.names.leaves)
    result = say("result", value=number(run.value), read=len(run.leaves), leaves=leaves)
    answers = short_answers(exercise, say).items()
    return " ".join([result, *(f"{say(name)}: {text}." for name, text in answers)])


def reasons(exercise: Exercise, say: Wording) -> list[str]:
    """Why each cut is made, in the order of the search."""
    if not exercise.prunes:
        return []
    cuts = [visit for visit in exercise.key.root.walk(preorder=False) if visit.skipped]
    return [_reason(exercise, visit, say) for visit in cuts] or [say("no_cuts")]


def _reason(exercise: Exercise, visit: Visit, say: Wording) -> str:
    labels, reached = exercise.names.labels, best_after(visit.children[-1])
    assert reached is not None
    if (reason := reason_for_cut(visit, strict=exercise.key.strict)) is None:
        return say("cut_at_end", node=labels[visit.path], value=number(reached))
    value, sure = told_apart(reached, reason[1])
    node, above = labels[visit.path], labels[reason[0].path]
    return say(f"cut_at_{visit.player}", node=node, value=value, sure=sure, above=above)
