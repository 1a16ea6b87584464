"""The stand-ins for a game and for its states, through which a search is watched."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from minimax_edu.game import Game, Move, State
from minimax_edu.tracing.visits import Visit
from minimax_edu.validation import child_of, moves_at, utility_at
from minimax_edu.words import brief


@dataclass(eq=False, slots=True)
class TracedNode:
    """Where a tagged state stands in the tree, and which calls are working on it."""

    state: State
    parent: "TracedNode | None"
    move: Move
    on_recognised: Callable[["TracedNode"], None]
    depth: int = 0
    visit: Visit | None = None
    finished: bool = False
    expanded: bool = False
    calls: list[Any] = field(default_factory=list)


class TaggedState:
    """A state that knows the way to it, and otherwise acts as the bare state."""

    __slots__ = ("_traced",)
    _traced: TracedNode  # set by its maker: an __init__ would wake the trace hook

    def __eq__(self, other: object) -> bool:
        same = bool(self._traced.state == bare(other))
        if same and type(other) is TaggedState and other is not self:
            # One position by two paths: a cache has just recognised it.
            self._traced.on_recognised(self._traced)
            other._traced.on_recognised(other._traced)
        return same

    def __hash__(self) -> int:
        return hash(self._traced.state)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._traced.state, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that isinstance(state, str) holds
        return type(self._traced.state)

    def __deepcopy__(self, _: object = None) -> "TaggedState":
        return self

    __copy__ = __deepcopy__


def bare(thing: Any) -> Any:
    """The game's own state behind a tagged one. Anything else is returned as it is."""
    return thing._traced.state if type(thing) is TaggedState else thing


def _forward(name: str, function: Callable[..., Any]) -> None:
    setattr(TaggedState, f"__{name}__", lambda *args: function(*map(bare, args)))


def _reflected(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda right, left: function(left, right)


# Python looks these up on the class, where __getattr__ cannot help.
_builtins: list[Callable[..., Any]] = [len, iter, reversed, repr, str, format]
_builtins += [bool, int, float, abs]
for _function in _builtins:
    _forward(_function.__name__, _function)
for _name in ["getitem", "contains", "index", "neg", "invert", "lt", "le", "gt", "ge"]:
    _forward(_name, getattr(operator, _name))
_arithmetic = "add sub mul truediv floordiv mod pow and or xor lshift rshift"
for _name in _arithmetic.split():
    _forward(_name, getattr(operator, f"__{_name}__"))
    _forward(f"r{_name}", _reflected(getattr(operator, f"__{_name}__")))


class CountingGame:
    """Counts the nodes and leaves of a search that enters each state it makes."""

    def __init__(self, game: Game) -> None:
        self.game, self.nodes, self.leaves = game, 0, 0
        self.to_move, self.is_terminal = game.to_move, game.is_terminal

    def actions(self, state: State) -> list[Move]:
        return moves_at(self.game, state)

    def result(self, state: State, move: Move) -> State:
        self.nodes += 1
        return child_of(self.game, state, move)

    def utility(self, state: State) -> float:
        self.leaves += 1
        return utility_at(self.game, state)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)


class WatchedGame:
    """Tags each state with its path, and reports each leaf that is read."""

    def __init__(
        self,
        game: Game,
        root: TracedNode,
        read: Callable[[TracedNode], float],
        fold_depth: int | None,
    ) -> None:
        self._game, self.read, self._fold_depth = game, read, fold_depth
        self.states_created = 1
        self.states_examined = 0  # expanded, or with their utility read
        self.initial = TaggedState()
        self.initial._traced = root
        self.views: dict[int, tuple[object, TracedNode]] = {}

    # Each call made under a trace hook is slow, so these do without bare().

    def to_move(self, state: State) -> str:
        real = state._traced.state if type(state) is TaggedState else state
        return self._game.to_move(real)

    def actions(self, state: State) -> list[Move]:
        real = state._traced.state if type(state) is TaggedState else state
        if self._game.is_terminal(real):
            return list(self._game.actions(real))
        return moves_at(self._game, real)

    def result(self, state: State, move: Move) -> State:
        if type(state) is not TaggedState:
            raise _untagged(state)
        traced = state._traced
        child = child_of(self._game, traced.state, move)
        self.states_created += 1
        if not traced.expanded:
            traced.expanded = True
            self.states_examined += 1
        tagged = TaggedState()
        tagged._traced = TracedNode(
            child, traced, move, traced.on_recognised, traced.depth + 1
        )
        return tagged

    def is_terminal(self, state: State) -> bool:
        if type(state) is not TaggedState:
            return self._game.is_terminal(state)
        traced = state._traced
        return traced.depth == self._fold_depth or self._game.is_terminal(traced.state)

    def utility(self, state: State) -> float:
        if type(state) is not TaggedState:
            raise _untagged(state)
        self.states_examined += 1
        return self.read(state._traced)

    # A function of a view gets no tagged states. It is followed by identity.

    def register_view(self, thing: object, state: TaggedState) -> None:
        """Let an object, such as a nested list, count as this state."""
        self.views[id(thing)] = thing, state._traced  # held, to keep its id

    def traced_among(self, arguments: Iterable[object]) -> TracedNode | None:
        """The deepest node whose view is among the arguments, ignoring leaves read."""
        known = [self.views[id(a)][1] for a in arguments if id(a) in self.views]
        live = [t for t in known if not (t.finished or (t.visit and t.visit.leaves))]
        live += [t for t in known if t.visit and t.visit.children]
        return max(live, key=lambda traced: traced.depth, default=None)

    def peek(self, state: TaggedState) -> float:
        """A leaf's value, without counting it as read."""
        return utility_at(self._game, state._traced.state)

    def read_once(self, state: TaggedState) -> None:
        if not (state._traced.finished or state._traced.visit):
            self.read(state._traced)

    def __deepcopy__(self, _: object = None) -> "WatchedGame":
        return self  # the reads of a copy would go unseen

    __copy__ = __deepcopy__

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._game, name)
        if not callable(member) or hasattr(member, "__getitem__"):
            return member
        return lambda *args, **options: member(*map(bare, args), **options)


def _untagged(state: State) -> ValueError:
    return ValueError(
        f"The search used the state {brief(state)}, which did not come from "
        "game.result, so its place in the tree is unknown. Make every child with "
        "game.result(state, move)."
    )
