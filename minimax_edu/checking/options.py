"""The options of `check`: what they mean, and which one a function seems to need."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from minimax_edu.checking.cases import (
    EVEN,
    FRACTIONS,
    LARGE_VALUES,
    MAX_UNIFORM_LEAVES,
    UNEVEN,
    CaseGenerator,
    Scope,
)
from minimax_edu.checking.trial import Submission, Trial
from minimax_edu.game import CHANCE, MAX, MIN
from minimax_edu.tracing.signature import Signature, accepts
from minimax_edu.tracing.views import PacmanState
from minimax_edu.validation import require_range, require_whole
from minimax_edu.words import brief

MAX_DEPTH, MAX_ROUNDS, MAX_BRANCHING = 12, 5, 10
WITH_CHANCE = ((MAX, CHANCE), (MAX, CHANCE, MIN, CHANCE), (MAX, MIN, CHANCE))


def usual_takes(function: Callable[..., Any]) -> str:
    """Whether a function takes a "game" or a "list", by its parameters."""
    fits = [amount for amount in (1, 2) if accepts(function, amount)]
    if not fits:
        raise TypeError(
            "The function must take (game, state), or one tree. Fill in its other "
            "parameters with a lambda: mm.check(lambda tree: search(tree, True))."
        )
    # f(tree, maximizing=True) takes a list, but f(game, state=None) a game.
    names = list(inspect.signature(function).parameters)
    of_a_game = names[0] in ("game", "args") or names[1:2] == ["state"]
    return "list" if fits == [1] or (fits == [1, 2] and not of_a_game) else "game"


def rounds_of(function: Callable[..., Any], depth: int | None) -> int:
    """The depth of a Pac-Man agent, from `depth=` or from the agent itself."""
    own = getattr(getattr(function, "__self__", None), "depth", None)
    if own is not None and depth is not None and own != depth:
        raise ValueError(
            f"depth is {brief(depth)}, but the agent's own is {brief(own)}."
        )
    stated = next(each for each in (depth, own, 2) if each is not None)
    return require_whole(stated, "depth", 1, MAX_ROUNDS)


def scope_of(
    signature: Signature, values: Any, depth: Any, branching: Any, *, chance: bool
) -> Scope:
    """The trees that the options describe."""
    takes = signature.takes
    if takes == "leaves" and branching is None:
        branching = 2
    by_level = isinstance(branching, list | tuple)
    widths = branching if by_level else [] if branching is None else [branching]
    if depth is None and (by_level or takes == "leaves"):
        depth = len(widths) if by_level else 3
    if by_level and len(widths) != depth:
        raise ValueError(f"branching must have one number for each of {depth} levels.")
    other = CHANCE if chance else MIN
    scope = Scope(
        None if values is None else _ends(require_range(values)),
        None if depth is None else require_whole(depth, "depth", 1, MAX_DEPTH),
        tuple(require_whole(width, "branching", 1, MAX_BRANCHING) for width in widths)
        or None,
        ((MAX, other),),
    )
    if takes == "pacman":
        turns = tuple((MAX, *[other] * ghosts) for ghosts in (1, 2, 3))
        scope = replace(scope, turns=turns, depth=None, rounds=int(signature.rounds))
    elif chance and takes == "game":  # only a game can say who moves, and how likely
        scope = replace(scope, turns=WITH_CHANCE, weighted=True)
    if not any(map(scope.depths, scope.turns)):
        limit = f"{MAX_UNIFORM_LEAVES:,} leaves"
        raise ValueError(f"Such a tree has more than {limit}, which is the limit.")
    return scope


def _ends(values: range) -> tuple[int, int]:
    """The least and the most of a range that has no gaps."""
    if abs(values.step) > 1:
        raise ValueError(
            f"values is {values}, but check uses every whole number between the ends. "
            "Pass (least, most)."
        )
    return min(values[0], values[-1]), max(values[0], values[-1])


def hints(
    failure: Trial, trials: list[Trial], tier: str, cause: str | None
) -> list[str]:
    """Name the option under which a function would seem to fit."""
    scope = failure.submission.scope
    needs_range = cause and "start" in cause and "starts at 0," not in cause
    found = _takes_hint(failure) or _returns_hint(trials)
    is_about_values = tier in (FRACTIONS, LARGE_VALUES) or needs_range
    if not found and not scope.values and is_about_values:
        found = (
            "If it is meant for whole numbers in a range, pass values=(least, most)."
        )
    if not found and tier in (EVEN, UNEVEN) and (not cause or "terminal test" in cause):
        found = next(_shape_hints(failure.submission), None)
    return [found] if found else []


def _takes_hint(failure: Trial) -> str | None:
    error, takes = failure.outcome.error, failure.signature.takes
    missing = str(error.name) if isinstance(error, AttributeError) else ""
    if missing in ("children", "value") and takes != "nodes":
        return 'If it takes objects with .children and .value, pass takes="nodes".'
    if missing and hasattr(PacmanState, missing) and takes != "pacman":
        return 'If it takes a Pac-Man state, pass takes="pacman", returns="move".'
    if missing and takes == "nodes" and "NodeView" in str(error):
        return "A test node has only .children, which is empty at a leaf, and .value."
    return None


def _returns_hint(trials: list[Trial]) -> str | None:
    """The shape of result that is right far more often than the stated one."""

    def right(returns: str) -> int:
        signature, total = replace(trials[0].signature, returns=returns), 0
        for trial in trials:
            value, _, move = trial.result_as(signature)
            if signature.gives_value:
                total += trial.is_same(value, trial.expected)
            else:
                total += move is not None and trial.is_best(move)
        return total

    stated = trials[0].signature.returns
    best = max(("value", "value, move", "move, value", "move"), key=right)
    is_pair = "," in best and "," not in stated
    if right(best) > 2 * right(stated) and (is_pair or right(best) > 0.6 * len(trials)):
        what = f"({best})" if "," in best else f"a {best}"
        return f'If it is meant to return {what}, pass returns="{best}".'
    return None


def _shape_hints(submission: Submission) -> Iterator[str]:
    """Each kind of uniform tree on which the function is always right."""
    signature, scope = submission.signature, submission.scope
    if scope.rounds or scope.branching or scope.depth:
        return
    kinds = [signature.takes, *(["leaves"] if signature.takes == "list" else [])]
    for takes, depth, width in product(kinds, (None, 2, 3, 4), (None, 2, 3)):
        if not width and (not depth or takes == "leaves"):
            continue
        narrow = replace(scope, depth=depth, branching=(width,) if width else None)
        other = Submission(
            submission.function, replace(signature, takes=takes), narrow, 0.2
        )
        if not any(Trial(other, case).fault for case in CaseGenerator(narrow).sample()):
            options: dict[str, Any] = {
                "takes": takes != signature.takes and f'"{takes}"'
            }
            options |= {"depth": depth, "branching": width}
            given = ", ".join(
                f"{key}={value}" for key, value in options.items() if value
            )
            yield f"It does better with {given}. If it is meant for that, say so."
