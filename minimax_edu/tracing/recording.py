"""Run one search under guard, and hold what was learned from it."""

import inspect
from collections.abc import Callable
from math import inf
from typing import Any, TypeAlias, TypeVar

from minimax_edu.depth_limit import LimitedGame
from minimax_edu.game import Game, State
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.alphabeta_fail_hard import alphabeta_fail_hard
from minimax_edu.search.alphabeta_strict import alphabeta_strict
from minimax_edu.search.alphabeta_with_table import alphabeta_with_table
from minimax_edu.search.expectiminimax import expectiminimax
from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.order import Order, describe_order, in_order
from minimax_edu.tracing.proof import Prover
from minimax_edu.tracing.reading import reading_of
from minimax_edu.tracing.recorder import Recorder
from minimax_edu.tracing.visit import Visit
from minimax_edu.tracing.watchdog import NeverEndsError, Patience, guarded
from minimax_edu.tracing.watched import Tally
from minimax_edu.trees.subject import by_position
from minimax_edu.validation import require_seconds
from minimax_edu.words import brief

T = TypeVar("T")
Search: TypeAlias = Callable[..., Any]
SECONDS = 60
MOST_NODES = 1_000_000

# These depend on their arguments alone, so any subtree can be searched again later.
TEXTBOOK: dict[Search, str] = {
    minimax: "no cuts",
    alphabeta: "cuts when α ≥ β",
    alphabeta_strict: "cuts only when α > β",
    alphabeta_fail_hard: "cuts when α ≥ β, fail-hard",
    expectiminimax: "no cuts, means at chance",
}


def name_of(search: Search) -> str:
    inner = getattr(search, "func", search)  # look inside a functools.partial
    name = str(getattr(inner, "__name__", type(inner).__name__))
    return "the function" if name == "<lambda>" else name


def convention_of(search: Search, order: Order = None) -> str:
    rules = TEXTBOOK | {alphabeta_with_table: f"{TEXTBOOK[alphabeta]}, with a table"}
    rule = rules.get(search) or f"as {name_of(search)} searches"
    return f"{describe_order(order)} · {rule} · values are MAX's"


class Recording:
    """A search, a game and a move order. `record` or `count` then runs it."""

    def __init__(
        self, search: Search, game: Game, state: State, order: Order, seconds: float
    ) -> None:
        require_search(search)
        require_seconds(seconds)
        if search in TEXTBOOK and not callable(order):  # nobody sees the states
            game, state = by_position(game, state)
        self.search, self.game, self.state = search, game, state
        self.order, self.seconds = order, seconds
        self.ordered = in_order(game, state, order)
        self.name, self.convention = name_of(search), convention_of(search, order)
        if isinstance(game, LimitedGame):  # "exact" then means: given the estimates
            self.convention = f"estimated at depth {game.depth} · {self.convention}"
        self.is_textbook = search in TEXTBOOK
        self.strict = search is alphabeta_strict

    def count(self) -> tuple[float, int, int]:
        """The value, the nodes and the leaves, with nothing else kept."""
        if self.is_textbook:
            tally = Tally(self.ordered)
            value = self._guard(
                lambda: self.search(tally, self.state), lambda: tally.nodes, inf
            )
            return value, tally.nodes + 1, tally.leaves
        recorder = Recorder(self.search, self.ordered, self.state, keep=False)
        self._run(recorder, inf)
        return self._value(recorder), recorder.root.nodes, recorder.root.leaves

    def record(self, depth: int | None = None) -> Visit:
        """The visits. Those of a textbook search below `depth` wait for `unfold`."""
        fold_depth = depth if self.is_textbook else None
        recorder = Recorder(
            self.search, self.ordered, self.state, fold_depth=fold_depth
        )
        self._run(recorder, MOST_NODES)
        self._value(recorder)
        self.prover(recorder).settle(recorder.root)
        return recorder.root

    def unfold(self, visit: Visit, depth: int | None) -> None:
        """Record what a textbook search did inside a folded visit."""
        recorder = Recorder(self.search, self.ordered, visit.state, fold_depth=depth)
        self._run(recorder, MOST_NODES, *visit.window or ())
        visit.kind, visit.children = "inner", recorder.root.children
        visit.left_at = recorder.root.left_at
        for child in visit.children:
            child.parent = visit
        self.prover(recorder).settle_children(visit)

    def prover(self, recorder: Recorder) -> Prover:
        return Prover(self.ordered, reading_of(recorder.sample), strict=self.strict)

    def _value(self, recorder: Recorder) -> float:
        value = reading_of(recorder.sample).value(recorder.root)
        if recorder.root.returned is recorder.watched:
            raise TypeError(
                f"{self.name} seems to take a nested list. This needs a function of "
                "(game, state); mm.check takes both kinds, and steps through a failure."
            )
        if value is None:
            raise ValueError(
                f"{self.name} returned {brief(recorder.root.returned)}, not a number. "
                "Every way through it must return the node's value."
            )
        return value

    def _run(self, recorder: Recorder, most_nodes: float, *window: float) -> None:
        def nodes() -> int:
            # Going round one node's children again and again is no progress.
            return -1 if recorder.looping else recorder.visits + recorder.tally.nodes

        self._guard(lambda: recorder.run(*window), nodes, most_nodes)

    def _guard(
        self, call: Callable[[], T], nodes: Callable[[], int], most_nodes: float
    ) -> T:
        patience = Patience(self.seconds, most_nodes)
        try:
            return guarded(call, lambda: patience.objection(nodes()))
        except NeverEndsError as error:
            problem = f"{self.name} was stopped: {error}"
        except RecursionError:
            problem = (
                f"{self.name} was stopped: it went on calling itself. Does it return "
                "at a terminal state, and recurse on the child? Can the game go on "
                "for ever?"
            )
        except SystemExit:
            problem = f"{self.name} called exit. It must return a value instead."
        except TypeError as error:
            if "Tagged" in str(error):
                error.add_note(
                    "While a search is watched, each state is wrapped in a Tagged "
                    "object that records its path. Indexing, comparing and methods "
                    "work on it; where the real type is needed, use str(state) or "
                    "tuple(state)."
                )
            raise
        raise NeverEndsError(problem)


def require_search(search: Search) -> None:
    if not callable(search):
        raise TypeError(
            f"The first argument must be a search function such as mm.minimax, not "
            f"{brief(search)}."
        )
    try:
        inspect.signature(search).bind(None, None)
    except TypeError as error:
        raise TypeError(
            f"{name_of(search)} cannot be called with (game, state): {error}. Give "
            "any other parameter a default, such as alpha=-math.inf."
        ) from None
