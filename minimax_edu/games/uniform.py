"""A tree in which every node has the same number of moves, for measuring searches."""

from collections.abc import Callable

from minimax_edu.game import MAX, MIN, Node


class UniformTree:
    """A state is the moves so far, and `score` gives a leaf's value."""

    initial: Node = ()

    def __init__(
        self, branching: int, depth: int, score: Callable[[Node], float]
    ) -> None:
        self.moves, self.depth, self.utility = range(branching), depth, score

    def to_move(self, state: Node) -> str:
        return MIN if len(state) % 2 else MAX

    def actions(self, state: Node) -> range:
        return self.moves

    def result(self, state: Node, move: int) -> Node:
        return (*state, move)

    def is_terminal(self, state: Node) -> bool:
        return len(state) == self.depth


def first_is_best(leaf: Node) -> int:
    """Each later move costs its player more than all the play below can make up."""
    value = 0
    for ply, move in enumerate(leaf):
        value = 100 * value + (move if ply % 2 else -move)
    return value
