"""A run as the table that homework asks for: a row a node, in search order."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction
from math import isinf
from typing import Any

from minimax_edu.game import Node, State
from minimax_edu.tracing.outline import label_of
from minimax_edu.tracing.run import View
from minimax_edu.tracing.visit import Visit, Window
from minimax_edu.trees.limits import MAX_NODES
from minimax_edu.trees.subject import is_written_tree
from minimax_edu.words import number

COLUMNS = "node depth value alpha beta alpha_end beta_end player status convention"


def table_of(view: View) -> str:
    if view.root.nodes > MAX_NODES:
        raise ValueError(
            f"This run visits {view.root.nodes:,} nodes, and a table holds at most "
            f"{MAX_NODES:,}. Start from a later state, or use mm.limit_depth."
        )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS.split())
    rows = _Rows(view).visited(view.root, (), view.outline.root.name or "root")
    writer.writerows([*row, view.recording.convention] for row in rows)
    return "\ufeff" + text.getvalue()  # the mark tells Excel that this is UTF-8


class _Rows:
    def __init__(self, view: View) -> None:
        self.recording, self.names = view.recording, view.outline.names
        self.game: Any = view.recording.game

    def name(self, node: Node, state: State, parent: str, above: State) -> str:
        """A node without a name goes by its parent's and the move, as in B[1]."""
        own = self.game.name_of(state) if hasattr(self.game, "name_of") else None
        move = label_of(self.game, above, node[-1]) or node[-1]
        return own or self.names.get(node) or f"{parent}[{move}]"

    def visited(self, visit: Visit, node: Node, name: str) -> Iterator[list[object]]:
        if visit.kind == "folded":
            self.recording.unfold(visit, None)
        value = "" if visit.value is None else _cell(visit.value)
        value = (
            value + "?" if visit.relation == "?" else visit.relation.strip("=") + value
        )
        after = visit.children[-1].window_after if visit.children else visit.window
        player = visit.player.upper() if visit.children else ""
        status = "cut" if visit.skipped else "visited"
        yield [
            _text(name),
            len(node),
            value,
            *_pair(visit.window),
            *_pair(after),
            player,
            status,
        ]
        for child in visit.children:
            below = (*node, child.move)
            yield from self.visited(
                child, below, self.name(below, child.state, name, visit.state)
            )
        yield from self.pruned(visit.state, node, name, visit.skipped)

    def pruned(
        self, state: State, node: Node, name: str, moves: Any
    ) -> Iterator[list[object]]:
        for move in moves:
            below, child = (*node, move), self.game.result(state, move)
            called = self.name(below, child, name, state)
            yield [_text(called), len(below), *[""] * 6, "pruned"]
            if is_written_tree(self.game):  # a real game could go on far too long
                yield from self.pruned(child, below, called, self.game.actions(child))


def _cell(value: float) -> str:
    """A spreadsheet would take -inf for a formula, and 1/3 for a date."""
    if isinstance(value, float) and isinf(value):
        return number(value)
    return str(float(value) if isinstance(value, Fraction) else value)


def _pair(window: Window | None) -> list[str]:
    return [_cell(bound) for bound in window] if window else ["", ""]


def _text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name
