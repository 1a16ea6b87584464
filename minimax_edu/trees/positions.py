"""Solve each position of a game once, however many ways there are to reach it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from inspect import ismethod
from math import inf
from types import MappingProxyType
from typing import Any

from minimax_edu.game import CHANCE, MAX, MIN, Game, Move, State, odds
from minimax_edu.validation import bad_child, expected, moves_at, player_at, utility_at
from minimax_edu.words import brief

MAX_POSITIONS = 250_000


class Position:
    """A state, with everything that is the same wherever it stands in the tree."""

    odds: Mapping[Move, float] = MappingProxyType({})  # only where CHANCE moves

    def __init__(self, state: State, player: str, value: float, size: int) -> None:
        self.state, self.player, self.value = state, player, value
        self.size = size  # nodes in its subtree; 0 until it is solved
        self.children: dict[Move, Position] = {}

    @property
    def best(self) -> tuple[Move, ...]:
        """Every move that keeps the value."""
        choices = () if self.odds else self.children.items()
        return tuple([move for move, child in choices if child.value == self.value])

    @cached_property
    def outcomes(self) -> Counter[int]:
        """How many games from here MAX wins (1), draws (0) and loses (-1)."""
        if not self.children:
            return Counter([(self.value > 0) - (self.value < 0)])
        return sum((child.outcomes for child in self.children.values()), Counter())

    @cached_property
    def plies(self) -> int:
        """How long the game lasts if the winner hurries and the loser holds out."""
        return 1 + self.children[self.strongest].plies if self.children else 0

    @property
    def strongest(self) -> Move:
        """The best move that wins soonest or loses latest."""
        losing = self.value < 0 if self.player == MAX else self.value > 0
        choose = max if losing else min
        return choose(self.best, key=lambda move: self.children[move].plies)


def solve_positions(
    game: Game, start: State, limit: int = MAX_POSITIONS, advice: str = ""
) -> dict[State, Position]:
    """Every position that can be reached from `start`, with its value."""
    positions: dict[State, Position] = {}
    # An explicit stack, because a long game would overflow Python's own.
    stack: list[tuple[Position, Iterator[Move]]] = []
    is_terminal, to_move = game.is_terminal, game.to_move
    result = _uncached(game.result)  # each move is made once, so a cache only costs

    def discover(state: State) -> Position:
        if len(positions) >= limit:
            raise ValueError(
                f"This game has more than {limit:,} positions. "
                + (advice or "Search it to a fixed depth: mm.limit_depth(game, 4).")
            )
        if is_terminal(state):
            # Nobody moves in a finished game, so any answer will do.
            player = MIN if to_move(state) == MIN else MAX
            position = Position(state, player, utility_at(game, state), 1)
        else:
            position = Position(state, player_at(game, state), 0, 0)
            stack.append((position, iter(moves_at(game, state))))
        positions[state] = position
        return position

    discover(start)
    while stack:
        parent, moves = stack[-1]
        for move in moves:
            state = result(parent.state, move)
            try:
                child = positions.get(state)
            except TypeError:
                raise bad_child(parent.state, move, state) from None
            if child is None:
                if state is None:
                    raise bad_child(parent.state, move, state)
                parent.children[move] = child = discover(state)
                if not child.size:
                    break  # solve the child first, then come back for the other moves
            elif child.size:
                parent.children[move] = child
            else:
                raise ValueError(
                    f"There is a cycle: move {brief(move)} leads back to "
                    f"{brief(state)}, so the game could go on for ever. Give it a "
                    "depth= through mm.limit_depth."
                )
        else:
            stack.pop()
            maximizing, size = parent.player == MAX, 1
            value = -inf if maximizing else inf
            for child in parent.children.values():
                size += child.size
                if child.value > value if maximizing else child.value < value:
                    value = child.value
            if parent.player == CHANCE:
                parent.odds = odds(game, parent.state)
                below = parent.children.items()
                value = expected((parent.odds[m], child.value) for m, child in below)
            parent.value, parent.size = value, size
    return positions


def _uncached(function: Any) -> Callable[..., State]:
    cached = hasattr(function, "cache_info") and not ismethod(function)
    plain: Callable[..., State] = function.__wrapped__ if cached else function
    return plain
