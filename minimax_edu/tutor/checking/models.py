"""One search with switches: for each convention, and for each well-known bug."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import inf
from typing import TypeAlias

from minimax_edu.tutor.checking.cases import Path, Tree

WIDE_OPEN = -inf, inf
# α and β as a node got them ("passed"), and as its parent then had them ("updated").
Windows: TypeAlias = dict[tuple[str, Path], tuple[float, float]]


@dataclass(frozen=True)
class Model:
    """As it stands, this is plain minimax."""

    cuts: str = ""  # or "≥", ">"
    hard: bool = False
    tests_best: bool = False  # `if best >= beta: return best`, whatever α is
    backwards: bool = False
    bug: str = ""
    sides: tuple[bool, ...] = (True, False)  # where the bug is: True is MAX
    starts: tuple[float, float] = WIDE_OPEN  # of MAX's best value, and of MIN's
    window: tuple[float, float] = WIDE_OPEN

    def run(
        self, tree: Tree, window: list[float] | None = None, *, shared: bool = False
    ) -> tuple[float, set[Path]]:
        """The value, and the leaves that were read."""
        search = _Search(self, shared)
        return search.value(tree, (), window or list(self.window)), search.read

    def windows(self, tree: Tree) -> Windows:
        search = _Search(self, shared=False)
        search.value(tree, (), list(self.window))
        return search.windows

    def styles(self) -> Iterator["Model"]:
        """The same bug, in each of the ways in which people write the search."""
        for backwards in (False, True):
            yield replace(self, backwards=backwards)
            for cuts, hard, tests in product("≥>", (False, True), (False, True)):
                yield replace(
                    self, cuts=cuts, hard=hard, tests_best=tests, backwards=backwards
                )


class _Search:
    def __init__(self, model: Model, shared: bool) -> None:
        self.model, self.shared = model, shared
        self.read: set[Path] = set()
        self.windows: Windows = {}
        self.table: dict[tuple[int, Tree], float] = {}

    def value(self, node: Tree, path: Path, window: list[float]) -> float:
        bug, key = self.model.bug, (len(path), node)
        self.windows["passed", path] = window[0], window[1]
        if not isinstance(node, tuple):
            self.read.add(path)
            leaf: float = node
            return -leaf if bug == "unsigned" and len(path) % 2 else leaf
        if self.shared and bug.startswith("cache") and key in self.table:
            return self.table[key]
        value, was_cut = self._loop(node, path, window)
        if bug == "cache" or (bug == "cache uncut" and not was_cut):
            self.table[key] = value
        return value

    def _loop(self, node: Tree, path: Path, window: list[float]) -> tuple[float, bool]:
        model, maximizing = self.model, len(path) % 2 == 0
        bug = model.bug if maximizing in model.sides else ""
        if bug == "other player" or (bug == "stuck" and path):
            maximizing = not maximizing
        # window[own] is the bound that this player tightens: α for MAX, β for MIN.
        better, own, other = (max, 0, 1) if maximizing else (min, 1, 0)
        best = window[own] if model.hard else model.starts[own]
        moves = range(len(node))
        for move in reversed(moves) if model.backwards else moves:
            value = self.value(node[move], (*path, move), _passed(bug, window, own))
            best = value if bug == "last" else better(best, value)
            if bug == "other best":
                best = WIDE_OPEN[other]
            if bug == "other bound":
                window[own] = better(window[other], best)
            elif bug == "wrong bound":
                window[other] = better(window[other], best)
            elif bug != "not updated":
                window[own] = better(window[own], best)
            self.windows["updated", (*path, move)] = window[0], window[1]
            if bug == "first":
                break
            ends = list(window)
            if model.tests_best:
                ends[own] = best
            cut = ends[0] > ends[1] or (ends[0] == ends[1] and model.cuts == "≥")
            if model.cuts and cut and bug != "no cut":
                clamps = model.hard and not model.tests_best
                return (window[other] if clamps else best), True
        return best, False


def _passed(bug: str, window: list[float], own: int) -> list[float]:
    """The window that a child gets."""
    if bug == "global":
        return window  # the very same list, so the child's changes come back up
    if bug == "swapped":
        return window[::-1]
    if bug == "not passed":
        return list(WIDE_OPEN)
    if bug == "parent only":
        return [window[0], inf] if own == 0 else [-inf, window[1]]
    return list(window)
