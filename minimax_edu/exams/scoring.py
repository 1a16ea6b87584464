"""A row's score, from our marking and from the marks that the teacher has typed."""

from dataclasses import dataclass, field

from minimax_edu.exams.answer_table import OVERRIDE, Row
from minimax_edu.exams.exam import Exam
from minimax_edu.exams.marker import Grade, Marker
from minimax_edu.exercises.written_number import FULL_WIDTH
from minimax_edu.spelling import number_in
from minimax_edu.words import brief, number

OVERRIDDEN = "Your teacher has set this score."


@dataclass
class Scored:
    grade: Grade
    score: float | None = None
    own: dict[str, float] = field(default_factory=dict)  # the teacher's marks
    problems: list[str] = field(default_factory=list)
    feedback: str = ""
    is_overridden: bool = False


def scored(marker: Marker, row: Row) -> Scored:
    form, exam, grade = marker.form, marker.form.exam, marker.grade(row)
    typed = {
        name: row.cells[i] for name, i in form.own_columns.items() if i is not None
    }
    result = Scored(grade, problems=list(marker.repeats(row)))
    try:
        if not row.cells[form.student]:
            raise ValueError("It has no student.")
        if typed.get(OVERRIDE):
            if form.variant(row):  # or a row of totals would pass for a student
                form.label(row)
            result.score, result.is_overridden = _override(typed[OVERRIDE], exam), True
            result.feedback = OVERRIDDEN
            return result
        result.problems += grade.remarks
        if stray := form.table.under_code(row):
            result.problems.append(f"It has {brief(stray)} under the exam's code.")
        if grade.marking is None:
            return result
        for part in exam.own:
            result.own[part.name] = _mark(typed[part.name], part.name, part.points)
        result.score = grade.marking.score
        if exam.own and exam.points:
            earned = result.score * (exam.our_points or 0) + sum(result.own.values())
            result.score = earned / exam.points
        result.feedback = grade.marking.feedback if exam.question.parts else ""
    except ValueError as error:
        result.problems.append(f"Not marked. {error}")
    return result


def _number(text: str) -> float | None:
    return number_in(text.translate(FULL_WIDTH).replace(",", "."))


def _mark(text: str, column: str, most: float) -> float:
    """A mark such as 2.5, or 2.5/3 where the most is 3."""
    if not text:
        raise ValueError(f"It has no mark for {brief(column)} yet.")
    earned, _, out_of = text.partition("/")
    mark = None if earned.startswith("+") else _number(earned)  # that may be a bonus
    if mark is None or not 0 <= mark <= most or (out_of and _number(out_of) != most):
        raise ValueError(
            f"Its {brief(column)} is {brief(text)}; give from 0 to {number(most)}."
        )
    return float(mark)


def _override(text: str, exam: Exam) -> float:
    if text.endswith("%"):
        return _mark(text[:-1].strip() or text, OVERRIDE, 100) / 100
    if not exam.points:
        raise ValueError(
            f"Its {OVERRIDE} is {brief(text)}, but the question has no points=. Give a "
            "percentage, such as 80%."
        )
    return _mark(text, OVERRIDE, exam.points) / exam.points
