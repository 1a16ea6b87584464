"""A depth limit is a game too: the same rules, stopped early and estimated."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from minimax_edu.game import Game, Move, State
from minimax_edu.validation import is_number, require_whole, starting_state
from minimax_edu.words import brief

METHODS_FOR_FIGURES = ("picture", "name_of", "label_of", "clicks", "describe")
OPTIONAL_METHODS = ("probability", "evaluate", "promising", *METHODS_FOR_FIGURES)


class Limited(NamedTuple):
    """A state of the real game, and how many plies it took to get there."""

    state: State
    plies: int


def real_state(state: State) -> State:
    """The real game's state, without any count of plies."""
    return real_state(state.state) if isinstance(state, Limited) else state


def _limited(state: State) -> Limited:
    """The state with its count of plies. A state of the real game starts at 0."""
    return state if isinstance(state, Limited) else Limited(state, 0)


def estimate_of(evaluate: Callable[[State], float], state: State) -> float:
    """Call an evaluation function, and name it in the error if it gives no number."""
    value = evaluate(state)
    if is_number(value):
        return value
    name = getattr(evaluate, "__name__", brief(evaluate))
    raise ValueError(
        f"The evaluation function {name} returned {brief(value)}, which is not a "
        "number. Every way through it must return one."
    )


class LimitedGame:
    """A game that ends after `depth` plies at the latest."""

    def __init__(
        self, game: Game, depth: int, evaluate: Callable[[State], float], start: State
    ) -> None:
        self.game, self.depth, self.estimate = game, depth, evaluate
        self.initial = Limited(start, 0)
        # Built-in games ask for 1000, so that a real win outranks every estimate.
        self.scale = getattr(game, "utility_scale", 1)

    def to_move(self, state: State) -> str:
        return self.game.to_move(_limited(state).state)

    def actions(self, state: State) -> Iterable[Move]:
        if self.is_terminal(state):
            return ()
        return self.game.actions(_limited(state).state)

    def result(self, state: State, move: Move) -> Limited:
        real, plies = _limited(state)
        return Limited(self.game.result(real, move), plies + 1)

    def is_terminal(self, state: State) -> bool:
        real, plies = _limited(state)
        return plies >= self.depth or self.game.is_terminal(real)

    def utility(self, state: State) -> float:
        real = _limited(state).state
        if self.game.is_terminal(real):
            return self.scale * self.game.utility(real)
        return estimate_of(self.estimate, real)

    def is_estimate(self, state: State) -> bool:
        """Whether the limit stops the game here, and not the rules."""
        real, plies = _limited(state)
        return plies >= self.depth and not self.game.is_terminal(real)

    def __getattr__(self, name: str) -> Any:
        """Pass on the optional methods that describe a state."""
        if name not in OPTIONAL_METHODS:
            raise AttributeError(f"A depth-limited game has no {name}.")
        method = getattr(self.game, name)
        return lambda state, *rest: method(_limited(state).state, *rest)

    def __repr__(self) -> str:
        return f"limit_depth({self.game!r}, {self.depth})"


def limit_depth(
    game: Game,
    depth: int,
    *,
    evaluate: Callable[[State], float] | None = None,
    state: State = None,
) -> LimitedGame:
    """The game that stops `depth` plies after `state` and scores with `evaluate`.

    >>> import minimax_edu as mm
    >>> short = mm.limit_depth(mm.TicTacToe(), 2)
    >>> mm.minimax(short, short.initial)
    1
    """
    start = starting_state(game, state)
    depth = require_whole(depth, "depth")
    if evaluate is None:
        evaluate = getattr(game, "evaluate", None)
    if not callable(evaluate):
        raise TypeError(
            "A depth limit stops games that are not over, so it needs an estimate: "
            "pass evaluate=, a function from a state to a number."
        )
    return LimitedGame(game, depth, evaluate, start)
