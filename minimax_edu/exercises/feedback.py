"""The words for a mistake: in full for the student, and in brief for the lecturer."""

from minimax_edu.exercises.answer import Answer
from minimax_edu.exercises.exercise import WHEN_TO_WRITE_WINDOW, Exercise
from minimax_edu.exercises.judge import KINDS, Mistake, last_windows, right_values
from minimax_edu.game import CHANCE, MAX
from minimax_edu.tracing.sentences import WANTS, Narrator, value_label
from minimax_edu.tracing.visits import reason_for_cut
from minimax_edu.words import alpha_and_beta, listing, number


def explain(exercise: Exercise, mistake: Mistake, answer: Answer) -> str:
    """What is wrong at one node, and what the search does there."""
    name, visit = exercise.name(mistake.node), mistake.visit
    if mistake.kind == "missed cut":
        why = Narrator(exercise.run.visible, exercise.key.strict).cut(visit)
        return f"You missed a cut at {name}. {why}"
    if mistake.kind == "extra cut":
        struck = exercise.name(mistake.child)
        return f"You struck {struck}, but {_why_not(name, mistake)}."
    if "window" in mistake.kind and visit.window:
        first, last = (
            alpha_and_beta(*w) for w in (visit.window, last_windows(visit)[0])
        )
        asked = f" Write them {WHEN_TO_WRITE_WINDOW}." if exercise.alpha_beta else ""
        return f"{name} starts with {first}, and ends with {last}.{asked}"
    right, *hard = map(number, right_values(visit))
    right += f" (or, fail-hard, {hard[0]})" if hard else ""
    if not visit.children:
        return f"That leaf is worth {right}, not {answer.values[mistake.node]}."
    given = f"{name} has no value yet"
    if mistake.kind == "value":
        given = f"You wrote {answer.values[mistake.node]} at {name}"
    labels = [value_label(child) for child in visit.children]
    if visit.player == CHANCE:
        pairs = zip(visit.children, labels, strict=True)
        terms = " + ".join(f"{number(c.chance)} × {label}" for c, label in pairs)
        return f"{given}. A chance node is worth the mean, {terms}, which is {right}."
    bound = "" if visit.relation == "=" else f" That is a bound, {value_label(visit)}."
    return (
        f"{given}. There {visit.player.upper()} takes the {WANTS[visit.player]} of "
        f"the values that come back ({', '.join(labels)}), so "
        f"it returns {right}.{bound}"
    )


def _why_not(name: str, mistake: Mistake) -> str:
    """Why a branch that the student struck must be searched."""
    visit = mistake.visit
    child = next(each for each in visit.children if each.move == mistake.child[-1])
    if child.window_before is None:
        return "this search never cuts"
    if child is visit.children[0]:
        return f"the first move of {name} is searched whenever {name} is"
    alpha, beta = child.window_before
    has = f"{name} has {alpha_and_beta(alpha, beta)}"
    if alpha == beta:
        return f"{has}, and this rule does not cut on a tie"
    return f"{has} then, so that move could still matter"


def later_mistakes(exercise: Exercise, mistakes: list[Mistake]) -> list[str]:
    """A sentence that says where else to look, if there are more mistakes."""
    later = [f"{KINDS[m.kind][1]} at {exercise.name(m.node)}" for m in mistakes]
    shown = later if len(later) < 7 else [*later[:5], f"{len(later) - 5} more"]
    return [f"Then look at {listing(shown)}."] if later else []


def values_in_pruned_nodes(exercise: Exercise, answer: Answer) -> list[str]:
    """A remark on values written where the search never goes, if there are any."""
    visited = {visit.path for visit in exercise.key.root.walk()}
    needless = [n for n in answer.values if n in answer.struck and n not in visited]
    names = [exercise.name(n) for n in needless if not exercise.tree.is_terminal(n)]
    remark = (
        "The search never reaches {}, so no value belongs there. That costs nothing."
    )
    return [remark.format(listing(names, "or"))] if names else []


def kind_of(mistake: Mistake, answer: Answer) -> str:
    """A mistake in a few words, which are the same for every tree."""
    visit, written = mistake.visit, answer.values.get(mistake.node)
    if mistake.kind == "missed cut":
        reason = reason_for_cut(visit, strict=False)
        if reason and reason[0] is not visit.parent:
            return "missed a deep cut"
    if written and mistake.kind == "value" and visit.children:
        values = [child.value or 0 for child in visit.children]
        if any(map(written.matches, right_values(visit))):
            return "wrote =, ≤ or ≥ where it is not proved"
        if visit.player == CHANCE:
            return "worked out a wrong mean"
        if written.matches((min if visit.player == MAX else max)(values)):
            return "took the other player's choice"
    _, _, short_name = KINDS[mistake.kind]
    return short_name
