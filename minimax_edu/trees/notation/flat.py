"""A row or a column of leaves, and the tree that `branching=` makes of it."""

import re
from collections.abc import Sequence
from math import prod
from typing import TypeAlias

from minimax_edu.trees.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from minimax_edu.trees.notation.draft import (
    MINUS,
    Draft,
    ambiguous,
    fault,
    number_at,
    place,
    unquoted,
)
from minimax_edu.trees.notation.table import column_of_leaves
from minimax_edu.validation import require_whole
from minimax_edu.words import plural

Branching: TypeAlias = int | Sequence[int]


def _cell(separators: str) -> re.Pattern[str]:
    word = rf'(?:[{MINUS}+] (?=\d))?[^\s{separators}"]+'
    return re.compile(
        rf'"[^"\n]*+"|{word}|(?P<gap>[{separators}] *+(?=[{separators}]))'
    )


SEPARATED, DECIMAL = _cell(",;|"), _cell(";|")


def rows_of(text: str) -> list[tuple[int, str]]:
    """The numbered lines from the first that is no title, with empty cells blanked."""
    rows = []
    # Among plain numbers, "- 2" is a negative one.
    bullet = "" if re.search(r"(?m)^[ \t]*+-?\d[^a-z\n]*+$", text) else r"|[-*•]\s"
    text = re.sub(r"(?m)^ *+\d++[.)] (?=\s*+\S++ *+$)", lambda m: " " * len(m[0]), text)
    for number, line in enumerate(text.split("\n"), 1):
        line = line.partition("#")[0].rstrip(" \t,;|")
        content = re.sub(rf"^(?:[\s,;|]{bullet})*+", "", line)
        if content.strip('" ,;'):
            rows.append((number, content.rjust(len(line))))
    worded = [
        bool(re.match(r'\s*+"?[^\W\d]|.*?[^\W\d]{3}', _plain(r))) for _, r in rows
    ]
    return rows[worded.index(False) :] if False in worded else rows[-1:]


def _plain(row: str) -> str:
    return re.sub(r"(?i)\b(?:inf(?:inity)?|nan)\b", "0", row)


def is_flat(text: str) -> bool:
    """Whether there are numbers alone, under a title at most, and no indented ones."""
    rows = rows_of(text)
    lines = text.split("\n")
    indented = (
        rows and rows[0][0] > 1 and re.match(r"\s|[-*•]\s", lines[rows[0][0] - 1])
    )
    cells = (cell for _, row in rows for cell in re.findall(r"[^\s,;|]+", row))
    numeric = all(re.match(rf'"?(?:[{MINUS}+.\d∞]|inf|nan)', c) for c in cells)
    return (
        bool(rows) and numeric and not indented and not re.search("[:=>→]", rows[0][1])
    )


def read_flat(text: str, branching: Branching | None) -> Draft:
    if branching is not None and (column := column_of_leaves(text)):
        return grouped(column, branching)
    rows = rows_of(text)
    leaves = _leaves(rows, SEPARATED)
    if not leaves:
        raise ValueError("There are no leaves here. Write a row such as 4 7 2 9.")
    written = " ".join(row.strip() for _, row in rows)
    if branching is None:
        if len(leaves) == 1:
            return leaves[0]
        raise ambiguous(
            leaves[0].where,
            written,
            f"a root with {len(leaves)} leaves",
            "the bottom row of a deeper tree",
            "Put it in brackets for the first, or pass branching= for the second.",
        )
    top = [leaf.value for leaf in _leaves(rows[:1], SEPARATED)]
    numbered = top in (list(range(len(top))), list(range(1, len(top) + 1)))
    if numbered and len(rows) == 2 and len(leaves) == 2 * len(top) > 4:
        raise ambiguous(
            leaves[0].where,
            rows[0][1].strip(),
            "the first leaves",
            "a header that numbers those below it",
            "Delete the header, or put all the leaves in one row.",
        )
    if re.search(r"\d,\d", re.sub('"[^"]*"', "", written)):
        leaves = _settle_commas(rows, leaves, branching, written)
    return grouped(leaves, branching)


def _leaves(rows: list[tuple[int, str]], cell: re.Pattern[str]) -> list[Draft]:
    leaves: list[Draft] = []
    for number, row in rows:
        for match in cell.finditer(row):
            where, text = place(number, match.start() + 1), unquoted(match[0])
            if match["gap"]:
                raise fault(place(number, match.end() + 1), "a value is missing here.")
            is_word = text[:1].isalpha() and _plain(text) == text
            if is_word and len(rows) == 1 and not leaves:
                continue  # the row's own heading
            if re.fullmatch(r"\W?\d+,\d+", text):
                text = text.replace(",", ".")
            leaves.append(Draft(where, number_at(text, where)))
            if len(leaves) > MAX_NODES:
                raise too_many()
    return leaves


def _settle_commas(
    rows: list[tuple[int, str]], leaves: list[Draft], branching: Branching, written: str
) -> list[Draft]:
    """A comma between digits may be a decimal mark. Often only one reading fits."""
    try:
        decimals = _leaves(rows, DECIMAL)
    except ValueError:
        return leaves
    if re.search(r"[;\t]", written) or not _widths(len(leaves), branching):
        return decimals if _widths(len(decimals), branching) else leaves
    if _widths(len(decimals), branching):
        raise ambiguous(
            leaves[0].where,
            written,
            f"{len(leaves)} leaves between commas",
            f"{len(decimals)} leaves with decimal commas",
            'Write a decimal with ".", and put ", " between leaves.',
        )
    return leaves


def _widths(leaves: int, branching: Branching) -> list[int]:
    """The branching of each level, or nothing if that many leaves do not fit."""
    if isinstance(branching, list | tuple):
        widths = [require_whole(each, "branching", 1) for each in branching]
        if len(widths) > MAX_LEVELS:
            raise too_deep()
    else:
        widths = [require_whole(branching, "branching", 2)]
        while prod(widths) < leaves:
            widths.append(widths[0])
    return widths if prod(widths) == leaves else []


def grouped(level: list[Draft], branching: Branching) -> Draft:
    widths = _widths(len(level), branching)
    if not widths:
        if isinstance(branching, list | tuple):
            fits = [prod(branching)]
        else:
            powers = [require_whole(branching, "branching") ** n for n in range(1, 20)]
            above = next(i for i, power in enumerate(powers) if power > len(level))
            fits = powers[max(0, above - 1) : above + 1]
        raise ValueError(
            f"{plural(len(level), 'leaf does', 'leaves do')} not fill a tree with "
            f"branching={branching}; {' or '.join(map(str, fits))} would."
        )
    if sum(prod(widths[:depth]) for depth in range(len(widths) + 1)) > MAX_NODES:
        raise too_many()
    for width in reversed(widths):
        level = [
            Draft(level[start].where, children=level[start : start + width])
            for start in range(0, len(level), width)
        ]
    return level[0]


def branching_from(text: str | None) -> Branching | None:
    """As it is typed on a command line or in a box."""
    if not text:
        return None
    parts = re.split(r"[,x\s]+", text.strip("[]() "))
    if not all(part.isdecimal() for part in parts):
        raise ValueError(
            f"The branching is {text!r}; write it as 2, or by level as 3,2."
        )
    return [int(part) for part in parts] if len(parts) > 1 else int(parts[0])
