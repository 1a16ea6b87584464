"""What a student wrote on a tree, checked for form but not yet judged."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from minimax_edu.game import Node
from minimax_edu.trees.notation.draft import number_in
from minimax_edu.trees.tree import GameTree
from minimax_edu.validation import require_number
from minimax_edu.words import brief, number

SIGNS = {"<=": "≤", ">=": "≥", "≤": "≤", "≥": "≥", "=": "", "": ""}


@dataclass(frozen=True)
class Written:
    value: float
    sign: str = ""  # ≤ or ≥, if it is claimed to be a bound

    def __str__(self) -> str:
        return self.sign + number(self.value)


class Answer:
    def __init__(
        self,
        tree: GameTree,
        values: Mapping[Any, Any] | None,
        pruned: Iterable[Any] | None,
        alpha: Mapping[Any, Any] | None = None,
        beta: Mapping[Any, Any] | None = None,
    ) -> None:
        self.tree = tree
        self.asks_values = values is not None or pruned is None
        self.values = self._numbers(values, "value")
        self.alpha, self.beta = self._numbers(alpha, "α"), self._numbers(beta, "β")
        struck = {self._node(name) for name in _listed(pruned)}
        # Striking an edge is the same as striking all the leaves below it.
        top_down = sorted(tree, key=len)
        for node in top_down[1:]:
            if node[:-1] in struck:
                struck.add(node)
        for node in reversed(top_down):
            children = list(tree.successors(node))
            if children and struck.issuperset(children):
                struck.add(node)
        self.struck = struck

    def _node(self, name: Any) -> Node:
        if isinstance(name, str):
            named: list[Node] = [
                node for node in self.tree if self.tree.name_of(node) == name
            ]
            if len(named) > 1:
                raise ValueError(
                    f"{name!r} names {brief(named)}. Use one of those ids."
                )
            if named:
                return named[0]
            if part := re.fullmatch(r"(.+)\[(\d+)\]", name):  # as in a saved table
                return self._node((*self._node(part[1]), int(part[2])))
        elif isinstance(name, tuple | list):
            if tuple(name) in self.tree:
                return tuple(name)
            if len(name) == 2 and all(isinstance(end, tuple | str) for end in name):
                parent, child = map(self._node, name)
                if self.tree.has_edge(parent, child):
                    return child
        raise ValueError(
            f'The tree has no node {brief(name)}. Use a name such as "B", or a tuple '
            "of moves such as (0, 1)."
        )

    def _numbers(
        self, given: Mapping[Any, Any] | None, what: str
    ) -> dict[Node, Written]:
        if not isinstance(given, Mapping | None):
            raise TypeError(
                f'Give each {what} in a dict such as {{"B": 3}}, not {brief(given)}.'
            )
        numbers: dict[Node, Written] = {}
        for name, entry in (given or {}).items():
            node = self._node(name)
            if entry is not None and str(entry).strip():
                written = _written(
                    entry, f"The {what} of {self.tree.name_of(node) or node}"
                )
                if numbers.setdefault(node, written) != written:
                    raise ValueError(f"{brief(name)} is given two different numbers.")
        return numbers


def _listed(pruned: Any) -> Iterable[Any]:
    return [pruned] if isinstance(pruned, str) else pruned or ()


def _written(entry: Any, place: str) -> Written:
    if isinstance(entry, str):
        digits = entry.lstrip("<>=≤≥ ")
        sign = entry.removesuffix(digits).strip()
        if (value := number_in(digits)) is not None and sign in SIGNS:
            return Written(value, SIGNS[sign])
    return Written(require_number(entry, place))
