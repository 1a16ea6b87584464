"""Minimax with a switch for each convention, and for each well-known bug.

To recognise a student's mistake, we look for the mutant that makes the same one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import inf

from minimax_edu.chance import probabilities
from minimax_edu.game import CHANCE, MAX, MIN, Game, Move, State, opponent

WIDE_OPEN = -inf, inf
ROOT = "root"


@dataclass(frozen=True)
class Mutant:
    """The switches. With none of them set, the search is plain expectiminimax."""

    cuts: str = ""  # or "≥" or ">", the test of α against β
    hard: bool = False  # fail-hard
    tests_best: bool = False  # `if best >= beta: return best`, whatever α is
    backwards: bool = False
    bug: str = ""  # checking/bugs.py lists them, each with a sentence that explains it
    sides: tuple[str, ...] = (MAX, MIN)  # at whose nodes the bug is, or ROOT
    starts: tuple[float, float] = WIDE_OPEN  # of MAX's best value, and of MIN's
    window: tuple[float, float] = WIDE_OPEN  # α and β at the root

    def styles(self) -> Iterator["Mutant"]:
        """The same bug, in each of the ways in which people write the search."""
        for backwards in (False, True):
            yield (plain := replace(self, backwards=backwards))
            for cuts, hard, tests in product("≥>", (False, True), (False, True)):
                yield replace(plain, cuts=cuts, hard=hard, tests_best=tests)


class MutantSearch:
    """A mutant's search function, with the table and the globals that it may keep."""

    def __init__(self, mutant: Mutant) -> None:
        self.mutant = mutant
        self.table: dict[State, float] = {}
        self.global_window = mutant.window  # α and β as the last call left them
        # α and β as each state got them ("passed"), and as they stood once its parent
        # had its value ("updated").
        self.windows: dict[tuple[str, State], tuple[float, float]] = {}
        self.best_moves: list[Move] = []  # those that tie at the root, as they seem

    def __call__(self, game: Game, state: State) -> float:
        self.root = state
        return self.search(game, state, *self.global_window)

    def search(self, game: Game, state: State, alpha: float, beta: float) -> float:
        mutant, player, at_root = self.mutant, game.to_move(state), state is self.root
        is_here = player in mutant.sides or (at_root and ROOT in mutant.sides)
        bug = mutant.bug if is_here else ""
        self.windows["passed", state] = self.global_window = alpha, beta
        if game.is_terminal(state):
            sign = -1 if bug in ("unsigned", "no minus") and player == MIN else 1
            return sign * game.utility(state)
        if state in self.table:
            return self.table[state]
        if player == CHANCE:
            return self.at_chance(game, state, bug)
        if bug == "other player" or (bug == "other below" and not at_root):
            player = opponent(player)
        player = MAX if bug == "no minus" else player
        # Pairs hold MAX's number and then MIN's, so `own` picks this player's.
        better, own, other = (max, 0, 1) if player == MAX else (min, 1, 0)
        window, cut, found = [alpha, beta], False, {}
        best = window[own] if mutant.hard else mutant.starts[own]
        for move in list(game.actions(state))[:: -1 if mutant.backwards else 1]:
            child = game.result(state, move)
            value = self.search(game, child, *_passed_down(bug, window, own, best))
            if bug == "global":
                window = list(self.global_window)
            found[move] = value
            best = value if bug == "last" else better(best, value)
            if bug == "other best":
                best = WIDE_OPEN[other]
            _update(window, bug, own, best)
            alpha, beta = window
            self.windows["updated", child] = self.global_window = alpha, beta
            ends = [alpha, beta]
            if mutant.tests_best:
                ends[own] = best
            closed = ends[0] > ends[1] or (ends[0] == ends[1] and mutant.cuts == "≥")
            cut = closed and bool(mutant.cuts) and bug not in ("no cut", "first")
            if cut or bug == "first":
                break
        if at_root:
            self.best_moves = [move for move in found if found[move] == best]
        if cut and mutant.hard and not mutant.tests_best:
            best = window[other]
        if bug == "cache" or (bug == "cache uncut" and not cut):
            self.table[state] = best
        if bug == "move up":
            return list(found.values()).index(better(found.values()))
        return best

    def at_chance(self, game: Game, state: State, bug: str) -> float:
        chances = probabilities(game, state)
        children = [game.result(state, move) for move in chances]
        values = [self.search(game, child, *WIDE_OPEN) for child in children]
        mean = sum(float(p) * v for p, v in zip(chances.values(), values, strict=True))
        return {
            "max": max(values),
            "min": min(values),
            "sum": sum(values),
            "even": sum(values) / len(values),
            "floor": sum(values) // len(values),
        }.get(bug, mean)


def _update(window: list[float], bug: str, own: int, best: float) -> None:
    """Tighten α or β with a player's best value so far."""
    other = 1 - own
    better, worse = (min, max) if own else (max, min)
    if bug == "other bound":
        window[own] = better(window[other], best)
    elif bug == "wrong bound":
        window[other] = better(window[other], best)
    elif bug not in ("not updated", "crossed"):
        window[own] = better(window[own], best)
    if bug in ("crossed", "both bounds"):
        window[other] = worse(window[other], best)


def _passed_down(bug: str, window: list[float], own: int, best: float) -> list[float]:
    """The α and β that a child gets."""
    if bug == "swapped":
        return window[::-1]
    if bug == "not passed":
        return list(WIDE_OPEN)
    if bug == "parent only":
        return [best, inf] if own == 0 else [-inf, best]
    return window
