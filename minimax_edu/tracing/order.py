"""The order in which a search tries its moves."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from minimax_edu.game import MAX, Game, Move, State
from minimax_edu.trees.positions import Position, solve_positions
from minimax_edu.validation import moves_at
from minimax_edu.words import brief, listing

Order: TypeAlias = str | Callable[[State, list[Move]], Iterable[Move]] | None

ORDERS = {
    "given": "left to right",
    "reversed": "right to left",
    "best": "best move first",
    "worst": "worst move first",
}


def describe_order(order: Order) -> str:
    return "in your own order" if callable(order) else ORDERS[order or "given"]


def in_order(game: Game, start: State, order: Order) -> Game:
    """The same game, offering its moves in another order."""
    if callable(order):
        try:
            inspect.signature(order).bind(start, [])
        except (TypeError, ValueError):
            raise TypeError(
                "An order function takes (state, moves) and returns the moves, such "
                "as lambda state, moves: sorted(moves)."
            ) from None
    elif order is not None and not (isinstance(order, str) and order in ORDERS):
        choices = listing([*map(repr, ORDERS), "a function"], "or")
        raise ValueError(f"order is {brief(order)}; it can be {choices}.")
    reordered: Any = Reordered(game, start, order)
    return game if order in (None, "given") else reordered


class Reordered:
    def __init__(self, game: Game, start: State, order: Order) -> None:
        self._game, self._order = game, order
        self._solved: dict[State, Position] = {}
        if order in ("best", "worst"):
            self._solved = solve_positions(game, start)

    def actions(self, state: State) -> list[Move]:
        if self._game.is_terminal(state):
            return []
        moves = moves_at(self._game, state)
        if self._order == "reversed":
            return moves[::-1]
        if callable(self._order):
            ordered = list(self._order(state, list(moves)) or ())
            if len(ordered) != len(moves) or set(ordered) != set(moves):
                raise ValueError(
                    f"The order function turned the moves {brief(moves)} into "
                    f"{brief(ordered)}. It must return each move once."
                )
            return ordered
        position = self._solved[state]
        descending = (position.player == MAX) == (self._order == "best")
        return sorted(
            moves, key=lambda move: position.children[move].value, reverse=descending
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)
