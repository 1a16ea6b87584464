"""The computer's side of `play`: what it thinks of a position, and its move."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias

from minimax_edu.depth_limit import limit_depth
from minimax_edu.game import CHANCE, ChanceError, Game, Move, State
from minimax_edu.search.mcts import mcts, random_move
from minimax_edu.search.solve import Solution, solve
from minimax_edu.trees.positions import solve_positions
from minimax_edu.validation import moves_at, require_whole
from minimax_edu.words import brief

# Plies to look ahead, None for as far as time allows, or a function that plays.
Strength: TypeAlias = int | Callable[[Game, State], Any] | None
SECONDS = 1.5
MOST_POSITIONS, PLAYOUTS = 20_000, 100  # where there is chance


class Opponent:
    def __init__(self, game: Game, strength: Strength) -> None:
        if strength is not None and not callable(strength):
            require_whole(strength, "strength", 1)
        self.game, self.strength = game, strength
        self.dice = Random(0)
        self.known: dict[tuple[State, int | None], Solution] = {}

    def move(self, state: State) -> Move:
        if self.game.to_move(state) == CHANCE:
            return random_move(self.game, state, self.dice)
        if not callable(self.strength):
            return self.rate(state, self.strength).move
        answer = self.strength(self.game, state)
        move = getattr(answer, "move", answer)
        if move not in moves_at(self.game, state):
            raise ValueError(f"The computer's function chose {brief(move)}: illegal.")
        return move

    def rate_moves(self, state: State) -> dict[Move, Solution]:
        moves = moves_at(self.game, state)
        share = max(0.05, SECONDS / len(moves))
        return {m: self.rate(self.game.result(state, m), None, share) for m in moves}

    def rate(
        self, state: State, depth: int | None, seconds: float = SECONDS
    ) -> Solution:
        if (state, depth) in self.known:
            return self.known[state, depth]
        try:
            found = solve(self.game, state, depth=depth, seconds=seconds)
        except ChanceError:
            found = self._on_average(state, depth, seconds)
        if found.exact:
            self.known[state, depth] = found
        return found

    def _on_average(self, state: State, depth: int | None, seconds: float) -> Solution:
        """Expected values where there are few positions, and samples elsewhere."""
        game, start = self.game, state
        if depth is not None:
            estimate = getattr(game, "evaluate", lambda _: 0)
            game = limit_depth(game, depth, evaluate=estimate, state=state)
            start = game.initial
        with suppress(ValueError):  # too many; any other fault will show again below
            top = solve_positions(game, start, MOST_POSITIONS)[start]
            return Solution(top.value, next(iter(top.best), None), None, depth is None)
        playouts = max(10, round(PLAYOUTS * seconds / SECONDS))
        sampled = mcts(self.game, state, playouts=playouts)
        return Solution(sampled.value, sampled.move, None, False)
