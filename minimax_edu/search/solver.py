"""The engine of `solve`: alpha-beta with a table, over scores that prefer quick wins.

A score is (value, haste). Haste is minus the plies to the end where MAX wins, and
plus them where MIN does. So MAX wants the largest pair and MIN the smallest, and
Python compares pairs in just that way.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, TypeAlias

from minimax_edu.game import MAX, MIN, Game, Move, State, not_a_player
from minimax_edu.validation import moves_at, utility_at

Score: TypeAlias = tuple[float, float]
LOWEST, HIGHEST = (-inf, -inf), (inf, inf)
TABLE_SIZE = 500_000


def score_of(value: float, plies: int) -> Score:
    return value, -plies if value > 0 else plies if value else 0


def _shifted(score: Score, plies: int) -> Score:
    """The same outcome, seen from so many plies earlier."""
    value, haste = score
    return (value, haste - plies if value > 0 else haste + plies) if value else score


class Solver:
    """A game may help with two hooks: `promising(state)` and `bounds(state)`."""

    def __init__(self, game: Game, tick: Callable[[], None]) -> None:
        self.game, self.tick = game, tick
        self.moves: Callable[[State], Iterable[Move]] = getattr(
            game, "promising", game.actions
        )
        self.bounds: Any = getattr(game, "bounds", None)
        self.table: dict[State, tuple[Score, Score]] = {}

    def known(self, state: State) -> tuple[Score, Score]:
        """The least and the most that a state can score, without any search."""
        if self.game.is_terminal(state):
            score = utility_at(self.game, state), 0
            return score, score
        if self.bounds is None:
            return LOWEST, HIGHEST
        worst, best = self.bounds(state)
        return score_of(*worst), score_of(*best)

    def search(self, state: State, alpha: Score, beta: Score) -> Score:
        least, most = self.table.get(state) or self.known(state)
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        self.tick()
        game, player = self.game, self.game.to_move(state)
        # Both bounds, as they look one ply further on.
        low, high = _shifted(max(alpha, least), -1), _shifted(min(beta, most), -1)
        if player == MAX:
            best = LOWEST
            for move in self.moves(state):
                score = self.search(game.result(state, move), low, high)
                if score > best:
                    best, low = score, max(low, score)
                    if best >= high:
                        break
        elif player == MIN:
            best = HIGHEST
            for move in self.moves(state):
                score = self.search(game.result(state, move), low, high)
                if score < best:
                    best, high = score, min(high, score)
                    if best <= low:
                        break
        else:
            raise not_a_player(player)
        if best in (LOWEST, HIGHEST):
            moves_at(game, state)  # explains that there were none
        best = min(max(_shifted(best, 1), least), most)
        if len(self.table) >= TABLE_SIZE:
            self.table.clear()
        self.table[state] = (
            best if best > alpha else least,
            best if best < beta else most,
        )
        return best

    def score(self, state: State) -> Score:
        """With bounds, ask only "is it at least this?", which prunes far more."""
        least, most = self.known(state)
        while self.bounds and least < most:
            guess = _between(least, most)
            found = self.search(state, _below(guess), guess)
            least, most = (found, most) if found >= guess else (least, found)
        return least if least == most else self.search(state, LOWEST, HIGHEST)

    def move_to(self, state: State, score: Score) -> Move:
        """The first move that keeps a state's score."""
        goal, maximizing = _shifted(score, -1), self.game.to_move(state) == MAX
        window = (_below(goal), goal) if maximizing else (goal, _above(goal))
        for move in self.moves(state):
            found = self.search(self.game.result(state, move), *window)
            if found >= goal if maximizing else found <= goal:
                return move
        raise ValueError("The game's promising() or bounds() contradicts its rules.")


def _below(score: Score) -> Score:
    return score[0], score[1] - 1


def _above(score: Score) -> Score:
    return score[0], score[1] + 1


def _between(least: Score, most: Score) -> Score:
    """A guess above `least`: first for who wins, and then for how soon."""
    if least[0] == most[0]:
        return most[0], (least[1] + most[1] + 1) // 2
    return (0, 0) if least[0] < 0 <= most[0] else (least[0], 10**9)
