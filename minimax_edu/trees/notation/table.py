"""Leaves in one column of a spreadsheet, beside columns of names or notes."""

import csv
import re

from minimax_edu.trees.notation.draft import Draft, number_at, number_in, place


def column_of_leaves(text: str) -> list[Draft]:
    """The leaves, named by the first other column. Empty if this is no such table."""
    lines = text.split("\n")
    delimiter = next(
        (each for each in "\t;, " if each in text.strip().split("\n")[-1]), ","
    )
    try:
        table = [
            [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
            for line in lines
        ]
    except csv.Error:
        return []
    rows = [(number, row) for number, row in enumerate(table, 1) if any(row)]
    numeric = [[i for i, cell in enumerate(row) if _is_number(cell)] for _, row in rows]
    if not rows or len(numeric[-1]) != 1 or any(len(each) > 1 for each in numeric):
        return []
    [column] = numeric[-1]
    body = rows[numeric.index([column]) :]
    others = [i for i in range(len(body[0][1])) if i != column and body[0][1][i]]
    if len(body) < 2 or not any(
        cell[:1].isalpha() for _, row in body for cell in row if not _is_number(cell)
    ):
        return []
    leaves = []
    for number, row in body:
        cell = "".join(row[column : column + 1])
        where = place(number, max(0, lines[number - 1].find(cell)) + 1)
        name = "".join(row[others[0] : others[0] + 1]) if others else ""
        leaves.append(Draft(where, number_at(_pointed(cell), where), name=name or None))
    return leaves


def _pointed(cell: str) -> str:
    """Inside one cell a comma is a decimal mark, unless it may mark thousands."""
    return re.sub(r"^(\W?\d+),(?!\d{3}$)(\d+)$", r"\1.\2", cell)


def _is_number(cell: str) -> bool:
    return number_in(_pointed(cell)) is not None
