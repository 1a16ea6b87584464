"""`solve`: the fast search, for any game without chance."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from math import inf

from minimax_edu.depth_limit import limit_depth
from minimax_edu.game import Game, Move, State
from minimax_edu.progress import Clock, OutOfTimeError
from minimax_edu.search.solver import Solver
from minimax_edu.validation import (
    moves_at,
    require_seconds,
    require_whole,
    starting_state,
)


@dataclass(frozen=True)
class Solution:
    value: float  # an estimate, unless it is exact
    move: Move  # wins soonest or loses latest; None if the game is over
    plies: int | None  # to the end under such play; None unless it is exact
    exact: bool


def solve(
    game: Game,
    state: State = None,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    evaluate: Callable[[State], float] | None = None,
) -> Solution:
    """The value and the best move; within `depth` or `seconds`, the best so far.

    At a limit, `evaluate` estimates: by default the game's own, or else 0.

    >>> import minimax_edu as mm
    >>> mm.solve(mm.TicTacToe(), "XOX.O.X..")
    Solution(value=-1, move=7, plies=1, exact=True)
    """
    state = starting_state(game, state)
    limit = inf if seconds is None else require_seconds(seconds)
    depth = None if depth is None else require_whole(depth, "depth", 1)
    try:
        with Clock("Solving", limit) as clock:
            if game.is_terminal(state):
                return _exactly(Solver(game, clock.tick), state)
            if depth is None and not getattr(game, "endless", False):
                # A third of the time goes on the whole answer, the rest on estimates.
                hopeless = () if seconds is None else (OutOfTimeError, RecursionError)
                with suppress(*hopeless), clock.hurried(limit / 3):
                    return _exactly(Solver(game, clock.tick), state)
            estimate = evaluate or getattr(game, "evaluate", lambda _: 0)
            return _by_deepening(game, state, estimate, depth, clock)
    except RecursionError:
        raise ValueError(
            "This game goes on too long to search to the end, or for ever. Pass a "
            "depth= of a few hundred at most, or seconds=."
        ) from None


def _exactly(solver: Solver, state: State) -> Solution:
    game, score = solver.game, solver.score(state)
    moves: list[Move] = []
    # A win knows its length. A draw must be played out.
    while not game.is_terminal(state) and not (moves and score[0]):
        moves.append(solver.move_to(state, score))
        state = game.result(state, moves[-1])
    plies = int(abs(score[1])) if score[0] else len(moves)
    return Solution(score[0], moves[0] if moves else None, plies, True)


def _by_deepening(
    game: Game,
    state: State,
    evaluate: Callable[[State], float],
    depth: int | None,
    clock: Clock,
) -> Solution:
    scale = getattr(game, "utility_scale", 1)
    estimated, most = False, inf if scale == 1 else scale - 1

    def estimate(state: State) -> float:
        nonlocal estimated
        estimated = True
        clock.tick()
        return max(-most, min(most, evaluate(state)))  # below every real win

    best = Solution(evaluate(state), moves_at(game, state)[0], None, False)
    # A depth that was asked for must be reached; any other may be given up.
    too_deep = (RecursionError,) if depth is None else ()
    with suppress(OutOfTimeError, *too_deep):
        for plies in count(1) if depth is None else range(1, depth + 1):
            estimated = False
            short = limit_depth(game, plies, evaluate=estimate, state=state)
            found = _exactly(Solver(short, clock.tick), short.initial)
            # Where a win outranks every estimate, no deeper search can beat one.
            won = scale != 1 and abs(found.value) == scale
            if won or not estimated:
                value = found.value / scale if scale != 1 else found.value
                return replace(found, value=int(value) if won or not value else value)
            best = replace(found, plies=None, exact=False)
    return best
