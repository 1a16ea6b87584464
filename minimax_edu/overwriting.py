"""The one rule for what the package may replace.

It never replaces one of its own inputs, a table or a document that somebody else has
written, or the sheet or the key of an exam that has answers.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from minimax_edu.files import bytes_of_file
from minimax_edu.table_file import TableFile, read_table_file
from minimax_edu.words import brief

RECORD_FORMAT, RECORD_ENDING = "minimax_edu exam", "-record.json"
# With no vowel and no digit, a code is never a word, a number or a date.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6
CODE = re.compile(rf"\[([{CODE_LETTERS}]{{{CODE_LENGTH}}})\]", re.IGNORECASE)
TABLE_SUFFIXES = (".csv", ".xlsx", ".html", ".htm")
# For each suffix, what shows that a file holds somebody's work, and what that is.
SIGNS_OF_WORK = {
    ".csv": (rb"\S.*[\r\n]\s*\S", "a table, which may hold answers"),
    ".html": (rb"(?i)<table", "a table, which may hold answers"),
    ".tex": (rb"\\begin\s*{document}", "a whole document"),
    ".json": (f'"{RECORD_FORMAT}"'.encode(), "the record of an exam"),
}


def require_replaceable(
    target: Path, inputs: Iterable[object] = (), own: bytes | None = None
) -> None:
    """Refuse to write over a file. `own` matches the caller's earlier output."""
    if not target.exists():
        return
    if any(_is_same_file(target, each) for each in inputs):
        raise _refusal(target, "is read")
    if answered := next(answered_exams(target), None):
        raise _refusal(target, f"belongs to the exam that is answered in {answered[1]}")
    if sign := SIGNS_OF_WORK.get(target.suffix.lower()):
        content = bytes_of_file(target)
        if re.search(sign[0], content) and not (own and re.search(own, content)):
            raise _refusal(target, f"is {sign[1]}", may_delete=True)


def _is_same_file(target: Path, other: Any) -> bool:
    with suppress(OSError, ValueError, TypeError):  # it is no file's name
        return target.samefile(os.path.expanduser(other))
    return False


def _refusal(target: Path, which: str, *, may_delete: bool = False) -> ValueError:
    remedy = ", or delete that file first" if may_delete else ""
    return ValueError(
        f"That would overwrite {target}, which {which}. Use another name{remedy}."
    )


def require_nothing_lost(
    target: Path, headings: list[str], students: list[str], twin: str
) -> None:
    """Refuse to replace this class's grades if a column has been added to them.

    Each of our own columns has a second one, whose heading ends in `twin`. Grades that
    bear an exam's code are also kept from another exam, and from other students.
    """
    readings = _cells_of(target).readings.values() if target.exists() else []
    tables = ([cells for _, cells in lines if any(cells)] for lines in readings)
    old, *rows = max(filter(None, tables), key=lambda t: len(t[0]), default=[[]])
    own = {*headings, "points", "", *(h for h in old if h.endswith(twin))}
    own |= {heading.removesuffix(twin) for heading in own}
    added = [h for h in old if h not in own and not CODE.search(h)]
    # A spreadsheet drops leading zeros, and a few ids may have been corrected.
    gone = {r[0].lstrip("'0") for r in rows} - {s.lstrip("'0") for s in students}
    codes, what = codes_in(old), ""
    if added and (codes or not gone):
        what = f"the column {brief(added[0])}"
    elif codes and codes_in(headings) - codes:
        what = "the grades of another exam"
    elif codes and 2 * len(gone) > len(rows):
        what = "other students"
    if what:
        raise _refusal(target, f"has {what}", may_delete=True)


def _cells_of(table: Path) -> TableFile:
    """What a table holds, even if its letters are in an unknown code page."""
    with suppress(ValueError):
        return read_table_file(table, None)
    return read_table_file(table, "latin-1")


def codes_in(texts: Iterable[str]) -> set[str]:
    return {code.upper() for text in texts for code in CODE.findall(text)}


def codes_of_answers(table: Path) -> set[str] | None:
    """The exams that a table names, or None if it has nothing below its header."""
    if not table.exists() or not table.stat().st_size:
        return None
    try:
        file = _cells_of(table)
    except (ValueError, OSError):
        return set()  # whatever it holds is kept
    readings = list(file.readings.values())
    rows = [
        cells
        for lines in (readings if file.has_sheets else readings[:1])
        for _, cells in lines
        if any(cell.strip(" ;\t") for cell in cells)
    ]
    return codes_in(map(" ".join, rows)) if len(rows) > 1 else None


def exams_in(record: Path) -> list[dict[str, Any]]:
    """What a record holds, the newest first. Any other file holds none."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        whole = json.loads(record.read_bytes())
        if whole["format"] == RECORD_FORMAT:
            return [exam | {"version": whole["version"]} for exam in whole["exams"]]
    return []


def answered_exams(target: Path, *more_records: Path) -> Iterator[tuple[str, Path]]:
    """The code of each exam whose sheet or key this is, with a table of its answers."""
    folder, name = target.resolve().parent, f"*{RECORD_ENDING}"
    near = [*folder.glob(name), *folder.glob(f"*/{name}"), *folder.parent.glob(name)]
    for record in {*near, *more_records}:
        for exam in exams_in(record):
            files = [(record.parent / each).resolve() for each in exam["files"]]
            moved = {file.name for file in files if not file.exists()}  # or the record
            is_its = target.resolve() in files or target.name in moved
            if not (is_its and target.exists()):
                continue
            own = [(record.parent / each).resolve() for each in exam["tables"]]
            folders = {folder, *(file.parent for file in files + own)}
            beside = {path for each in folders for path in each.glob("*")}
            for table in sorted(beside):
                if table.suffix.lower() in TABLE_SUFFIXES:
                    codes = codes_of_answers(table)
                    is_own_without_code = codes == set() and table in own
                    if exam["code"] in (codes or ()) or is_own_without_code:
                        yield exam["code"], table
