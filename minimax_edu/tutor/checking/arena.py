"""A test tree as a game that notes what it is asked."""

import re
from itertools import count

from minimax_edu.game import MAX, MIN
from minimax_edu.tutor.checking.cases import Case, Path, Tree, nodes
from minimax_edu.words import brief

_serials = count()
STATE = re.compile(r"<node (\d+) of game \d+>")


class Arena:
    """No two of these have a state in common: a student's cache may outlive a call."""

    def __init__(self, case: Case) -> None:
        serial = next(_serials)
        self._states: dict[Path, str] = {}
        self._places: dict[str, tuple[Path, Tree]] = {}
        numbers: dict[object, int] = {}
        for path, node in nodes(case.tree):
            twins = case.shared and isinstance(node, tuple)
            key = (len(path), node, "shared") if twins else path
            state = f"<node {numbers.setdefault(key, len(numbers))} of game {serial}>"
            self._states[path] = state
            self._places.setdefault(state, (path, node))
        self.initial = self._states[()]
        self.read: list[Path] = []
        self.tested_for_the_end = self.expanded_a_leaf = self.moved_from_child = False

    def to_move(self, state: str) -> str:
        return MIN if len(self._place(state)[0]) % 2 else MAX

    def actions(self, state: str) -> list[int]:
        node = self._place(state)[1]
        self.expanded_a_leaf |= not isinstance(node, tuple)
        return list(range(len(node))) if isinstance(node, tuple) else []

    def result(self, state: str, move: int) -> str:
        path, node = self._place(state)
        if (*path, move) in self._states:
            return self._states[(*path, move)]
        if path and move != path[-1] and (*path[:-1], move) in self._states:
            self.moved_from_child = True  # the move was one of its parent's
        where = "this node" if isinstance(node, tuple) else "a leaf"
        raise ValueError(f"{where} has no move {brief(move)}")

    def is_terminal(self, state: str) -> bool:
        self.tested_for_the_end = True
        return not isinstance(self._place(state)[1], tuple)

    def utility(self, state: str) -> float:
        path, node = self._place(state)
        if isinstance(node, tuple):
            raise ValueError("game.utility was asked about a state that is not a leaf")
        self.read.append(path)
        value: float = node
        return value

    def label_of(self, state: str, move: int) -> str:
        return ""

    def picture(self, state: str) -> list[str]:
        return []  # or else a figure would write the state above each node

    def _place(self, state: str) -> tuple[Path, Tree]:
        if not isinstance(state, str) or state not in self._places:
            raise ValueError(
                f"the game was given {brief(state)}, which is not one of its states"
            )
        return self._places[state]
