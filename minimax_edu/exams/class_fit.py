"""Whether a class, taken as a whole, has answered the exam that it is marked on."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from minimax_edu.exams.forms import ColumnForm, Form
from minimax_edu.exams.marker import Grade, Marker
from minimax_edu.exams.record import Entry, exam_in
from minimax_edu.exams.scoring import Scored
from minimax_edu.exercises.answer import Answer
from minimax_edu.exercises.answer_key import AnswerKey, right_values
from minimax_edu.exercises.exercise import Exercise
from minimax_edu.exercises.mark import score_of
from minimax_edu.exercises.parts import Attempt
from minimax_edu.exercises.question import MINIMAX, VALUES
from minimax_edu.game import CHANCE
from minimax_edu.overwriting import RECORD_ENDING
from minimax_edu.words import brief, listing

Answers = list[tuple[Exercise, Answer]]
FEWEST, MOST_TRIED = 3, 60  # answers
GOOD_FIT, FAR_MORE = 0.8, 4
USE_THE_RECORD = (
    f"Pass that exam's file that ends in {RECORD_ENDING}, or else the very trees and "
    "options that worksheet had."
)


def require_fit(form: Form, results: list[Scored], earlier: list[Entry]) -> None:
    """Refuse a class that has plainly answered another exam, such as an earlier one."""
    answers = [each.grade.answer for each in results if each.grade.answer]
    answers = answers[:: len(answers) // MOST_TRIED + 1]
    misfit = _earlier_exam(form, results, earlier) or _unasked_column(form)
    if misfit := misfit or _other_question(answers) or _other_trees(answers):
        advice = USE_THE_RECORD
        if earlier:
            codes = listing(entry["code"] for entry in earlier)
            advice = f"The record also holds {codes}, for code= to pick."
        raise ValueError(
            f"The class seems to have answered another exam than {form.exam.code}. "
            f"{misfit} Look at the code on the sheets. {advice} To mark it as it is, "
            f'pass code="{form.exam.code}".'
        )


def _earlier_exam(
    form: Form, results: list[Scored], earlier: list[Entry]
) -> str | None:
    """An exam of the same record that the first few answers fit clearly better."""
    marked = zip(form.table.rows, (each.grade for each in results), strict=True)
    sample = [(row, grade) for row, grade in marked if grade.marking is not None][:5]
    own = _mean_score(grade for _, grade in sample)
    if not sample or own >= 1:
        return None
    labels = {form.label(row) for row, _ in sample}
    for entry in earlier:
        if labels <= entry["variants"].keys():
            variants = {label: entry["variants"][label] for label in labels}
            with suppress(ValueError):
                exam = exam_in(entry | {"variants": variants})
                marker = Marker(ColumnForm(form.table, exam))
                fit = _mean_score(marker.grade(row) for row, _ in sample)
                if fit >= GOOD_FIT and 1 - fit <= (1 - own) / 2:
                    return f"The first answers fit {exam.code} better."
    return None


def _mean_score(grades: Iterable[Grade]) -> float:
    markings = [grade.marking for grade in grades]
    scores = (score_of(m.parts, None) for m in markings if m is not None)
    return sum(scores) / (len(markings) or 1)


def _unasked_column(form: Form) -> str | None:
    """A filled column of a part, if `ask` was left out, and so perhaps forgotten."""
    table = form.table
    for column in set(table.fitting(r"move|\S+ minimax")) - form.used:
        if form.exam.question.optional and any(row.cells[column] for row in table.rows):
            return f"Nothing asks for the column {brief(table.title(column))}."
    return None


def _score(answer: Answer, key: AnswerKey, parts: tuple[str, ...]) -> float:
    """With the parts alike, so that one who never prunes fits no question."""
    points = Attempt(answer, key, parts).marks(parts)[0]
    return score_of(points, dict.fromkeys(parts, 1))


def _other_question(answers: Answers) -> str | None:
    """An option under which many answers fit better, and hardly any worse."""
    better, worse = Counter[str](), Counter[str]()
    for exercise, answer in answers:
        asked, others = exercise.asked, exercise.other_questions
        own = _score(answer, exercise.key, asked)
        scores = {words: _score(answer, key, asked) for words, key in others.items()}
        if (MINIMAX in asked) != (VALUES in asked):
            swap = {MINIMAX: VALUES, VALUES: MINIMAX}
            swapped = replace(answer, minimax=answer.values, values=answer.minimax)
            kind = "minimax values" if VALUES in asked else "values that come back"
            parts = tuple(swap.get(part, part) for part in asked)
            scores[f"if the {kind} were asked for"] = _score(
                swapped, exercise.key, parts
            )
        for words, score in scores.items():
            better[words] += score >= GOOD_FIT and score > own
            worse[words] += own >= GOOD_FIT and own > score
    for words, amount in better.most_common():
        if amount >= max(FEWEST, FAR_MORE * worse[words]):
            return f"Of {len(answers)} answers, {amount} fit better {words}."
    return None


def _other_trees(answers: Answers) -> str | None:
    """Even a weak student values a node above the leaves by one of those leaves."""
    counts = [count for each in answers if len(count := _are_foreign(*each)) > 1]
    foreign = sum(sum(count) > max(1, len(count) / 4) for count in counts)
    if foreign < max(FEWEST, len(counts) / 3):
        return None
    return (
        f"Of {len(answers)} answers, {foreign} give nodes values that are not among "
        "their leaves."
    )


def _are_foreign(exercise: Exercise, answer: Answer) -> list[bool]:
    """For each node of leaves alone that has a value, whether they cannot give it."""
    found = []
    for node, written in (answer.minimax | answer.values).items():
        visit = exercise.key.unpruned.visits[node]
        if visit.children and not any(child.children for child in visit.children):
            values = [child.value or 0 for child in visit.children]
            if visit.player == CHANCE:
                found.append(not min(values) <= written.value <= max(values))
            else:
                searched = exercise.key.visits.get(node)
                values += right_values(searched) if searched else []
                found.append(not any(map(written.matches, values)))
    return found
