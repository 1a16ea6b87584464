"""`worksheet`: exercises on paper or as a quiz, and their key."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from minimax_edu.exams.empty_table import empty_table
from minimax_edu.exams.exam import AskWithOwn, Exam, exam_of, trees_by_label
from minimax_edu.exams.fragment import fragment_of, key_paragraphs, question_paragraphs
from minimax_edu.exams.moodle import quiz_of
from minimax_edu.exams.paper import key_pages, question_pages, summary_pages
from minimax_edu.exams.record import record_with
from minimax_edu.exams.sheet_text import Paper
from minimax_edu.exercises.mark import Weights
from minimax_edu.exercises.wording import Wording
from minimax_edu.figures.shapes import Scene
from minimax_edu.figures.tikz import NO_GLYPH, tikz_document
from minimax_edu.files import destination, write_whole
from minimax_edu.overwriting import (
    RECORD_ENDING,
    answered_exams,
    codes_of_answers,
    require_replaceable,
)
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.catalogue import Search
from minimax_edu.tracing.inputs import Order
from minimax_edu.words import brief, listing, one_line

OWN_DOCUMENT = (
    rb"\A\\documentclass{article}\s+\\usepackage\[a4paper, landscape, margin=0"
)


def worksheet(
    trees: Any,
    path: str | os.PathLike[str],
    *,
    key: str | os.PathLike[str] | None = None,
    answers: str | os.PathLike[str] | None = None,
    ask: AskWithOwn = None,
    search: Search = alphabeta,
    title: str = "Game-tree search",
    order: Order = None,
    alpha_beta: bool = False,
    instructions: str | None = None,
    wording: Mapping[str, str] | None = None,
    points: float | None = None,
    weights: Weights = None,
    best_order: bool = False,
    fragment: bool = False,
    hide: Literal["tree", "leaves"] | None = None,
) -> None:
    """Write a .pdf or .tex sheet, or an .xml Moodle quiz, and a separate `key`.

    `trees` is one tree, a list of them, or a dict from each variant's label to one.
    For exam.pdf, the record that `gradebook` marks from is exam-record.json, beside the
    key. `answers` names the empty .xlsx or .csv table. `ask` and `weights` are as for
    `mark`, but `ask` may hold an `OwnPart` too. `points` is what the question is worth.
    `instructions` replaces the task, and `wording` any entries of `mm.WORDING`. `hide`
    keeps the "tree" or its "leaves" off the sheet. With `best_order`, the key also
    works the tree with each best move first. With `fragment`, a .tex file is one to
    input. An exam that has answers is never replaced.

    >>> import minimax_edu as mm, tempfile, os
    >>> variants = [mm.random_tree(seed=seed, cuts=2) for seed in range(3)]
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     mm.worksheet(variants, f"{folder}/exam.tex", key=f"{folder}/key.tex")
    ...     sorted(os.listdir(folder))
    ['exam-record.json', 'exam.tex', 'key.tex']
    """
    sheet = destination(path, (".pdf", ".tex", ".xml"))
    key_path = None if key is None else destination(key, (".pdf", ".tex"))
    table = None if answers is None else destination(answers, (".xlsx", ".csv"))
    if key_path and key_path.resolve() == sheet.resolve():
        raise ValueError("The key would overwrite the sheet. Give it another name.")
    if fragment and not (_is_tex(sheet) or (key_path and _is_tex(key_path))):
        raise ValueError("fragment=True is for a file whose name ends in .tex.")
    if best_order and not key_path:
        raise ValueError('best_order=True is for the key. Pass key="key.pdf" too.')
    if hide not in (None, "tree", "leaves"):
        raise ValueError(f'hide is {brief(hide)}; it can be "tree" or "leaves".')
    trees = trees_by_label(trees)
    exam = exam_of(trees, ask, search, order, alpha_beta, weights, points)
    if _is_quiz(sheet) and (exam.own or hide):
        raise ValueError(
            "Moodle's quiz has no room for hide= or an OwnPart. Set those on paper, or "
            "as a question of the kind Essay."
        )
    say = Wording(wording)
    paper = Paper(exam, one_line(title, 60), instructions, say, best_order, hide)
    record = (key_path or sheet).with_name(sheet.stem + RECORD_ENDING)
    papers, tables = [sheet, *filter(None, [key_path])], [table] if table else []
    kept = _kept_for_answers(exam, papers, tables, destination(record, (".json",)))
    if kept >= {*papers, *tables}:
        return
    for target in set(papers) - kept:
        require_replaceable(target, trees.values(), OWN_DOCUMENT)
    contents = {record: record_with(exam, record, papers, tables)}
    if sheet not in kept:
        contents[sheet] = _sheet(sheet, paper, fragment)
    if key_path and key_path not in kept:
        contents[key_path] = _key(key_path, paper, fragment)
    if table and table not in kept:
        contents[table] = empty_table(exam, table)
    for target, content in contents.items():
        write_whole(target, content)


def _kept_for_answers(
    exam: Exam, papers: list[Path], tables: list[Path], record: Path
) -> set[Path]:
    """The files to leave alone, since this exam has answers. Another's are refused."""
    answered = [each for path in papers for each in answered_exams(path, record)]
    filled = {t: codes for t in tables if (codes := codes_of_answers(t)) is not None}
    for table, codes in filled.items():
        # A table without a code is taken to belong to the papers that are there.
        without = exam.code if all(path.exists() for path in papers) else ""
        answered += [(code, table) for code in codes or [without]]
    for code, table in answered:
        if code != exam.code:
            whose = f"the exam {code}, and this is {exam.code}" if code else "an exam"
            raise ValueError(
                f"Nothing was written: {table} holds answers to {whose}. For a new "
                "exam, give the sheet, the key and the table new names."
            )
    kept = {*filled, *(path for path in papers if answered and path.exists())}
    if kept:
        names = listing(sorted(path.name for path in kept))
        warning = f"{answered[0][1].name} holds answers, so nothing replaces {names}."
        advice = "To mark it out of another total, pass points= to gradebook."
        warnings.warn(f"{warning} {advice}", stacklevel=3)
    return kept


def _sheet(path: Path, paper: Paper, fragment: bool) -> bytes:
    if _is_quiz(path):
        return quiz_of(paper)
    if fragment and _is_tex(path):
        return fragment_of(paper, question_paragraphs).encode()
    labels = paper.exam.variants
    return _document(path, [p for each in labels for p in question_pages(paper, each)])


def _key(path: Path, paper: Paper, fragment: bool) -> bytes:
    if fragment and _is_tex(path):
        return fragment_of(paper, key_paragraphs).encode()
    pages = [page for each in paper.exam.variants for page in key_pages(paper, each)]
    pages += summary_pages(paper) if len(paper.exam.variants) > 1 else []
    return _document(path, pages)


def _is_quiz(path: Path) -> bool:
    return path.suffix.lower() == ".xml"


def _is_tex(path: Path) -> bool:
    return path.suffix.lower() == ".tex"


def _document(path: Path, pages: list[Scene]) -> bytes:
    if not _is_tex(path):
        from minimax_edu.figures.matplotlib_figure import missing_letters, pdf_of

        if letters := missing_letters(pages):
            warnings.warn(
                f"The font of {path.name} lacks {brief(letters)}, so they print as "
                "boxes. Write a .tex file with fragment=True, and use your own fonts.",
                stacklevel=4,
            )
        return pdf_of(pages)
    if NO_GLYPH in (tex := tikz_document(pages)):
        warnings.warn(
            f"{path.name} has letters that pdflatex cannot print, and shows their "
            "codes. Write a .pdf, or pass fragment=True and use your own preamble.",
            stacklevel=4,
        )
    return tex.encode()
