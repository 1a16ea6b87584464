"""Solve each position of a game once, however many ways there are to reach it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from minimax_edu.game import MAX, MIN, Game, Move, State
from minimax_edu.trees.annotate import back_up
from minimax_edu.validation import child_of, moves_at, player_at, utility_at
from minimax_edu.words import brief

MAX_POSITIONS = 250_000


@dataclass(eq=False)
class Position:
    """A state, with everything that is the same wherever it stands in the tree."""

    state: State
    player: str
    children: dict[Move, "Position"] = field(default_factory=dict, repr=False)
    value: float = 0
    best: tuple[Move, ...] = ()
    size: int = 0  # nodes in its subtree; 0 until it is solved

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

    def discover(state: State) -> Position:
        if len(positions) >= limit:
            raise ValueError(
                f"This game has more than {limit:,} positions. "
                + (advice or "Search it to a fixed depth: mm.limit_depth(game, 4).")
            )
        if game.is_terminal(state):
            # Nobody moves in a finished game, so any answer will do.
            player = MIN if game.to_move(state) == MIN else MAX
            position = Position(state, player, value=utility_at(game, state), size=1)
        else:
            position = Position(state, player_at(game, state))
            stack.append((position, iter(moves_at(game, state))))
        positions[state] = position
        return position

    discover(start)
    while stack:
        parent, moves = stack[-1]
        for move in moves:
            state = child_of(game, parent.state, move)
            child = positions.get(state)
            if child is not None and not child.size:
                raise ValueError(
                    f"There is a cycle: move {brief(move)} leads back to "
                    f"{brief(state)}, so the game could go on for ever. Pass depth=."
                )
            parent.children[move] = child = child or discover(state)
            if not child.size:
                break
        else:
            stack.pop()
            values = {move: child.value for move, child in parent.children.items()}
            parent.value, best = back_up(parent.player, values)
            parent.best = tuple(best)
            parent.size = 1 + sum([child.size for child in parent.children.values()])
    return positions
