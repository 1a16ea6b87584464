"""A state that remembers the way to it, and otherwise acts as the bare state."""

import operator
from collections.abc import Callable
from typing import Any

from minimax_edu.game import Move, State
from minimax_edu.tracing.visit import Visit


class Trail:
    """Where a tagged state stands in the tree, and who is working on it."""

    __slots__ = (
        "calls",
        "depth",
        "finished",
        "move",
        "parent",
        "recall",
        "state",
        "visit",
    )

    def __init__(
        self,
        state: State,
        parent: "Trail | None",
        move: Move,
        recall: Callable[["Trail"], None],
    ) -> None:
        self.state, self.parent, self.move, self.recall = state, parent, move, recall
        self.depth: int = parent.depth + 1 if parent else 0
        self.visit: Visit | None = None
        self.finished = False
        self.calls: list[Any] = []


class Tagged:
    __slots__ = ("_trail",)
    _trail: Trail  # set by its maker: an __init__ would wake the trace hook

    def __eq__(self, other: object) -> bool:
        same = bool(self._trail.state == bare(other))
        if same and type(other) is Tagged and other is not self:
            # One position by two paths: a cache has just recognised it.
            self._trail.recall(self._trail)
            other._trail.recall(other._trail)
        return same

    def __hash__(self) -> int:
        return hash(self._trail.state)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._trail.state, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that isinstance(state, str) holds
        return type(self._trail.state)

    def __deepcopy__(self, _: object = None) -> "Tagged":
        return self

    __copy__ = __deepcopy__


def bare(thing: Any) -> Any:
    return thing._trail.state if type(thing) is Tagged else thing


def _forward(name: str, function: Callable[..., Any]) -> None:
    setattr(Tagged, f"__{name}__", lambda *args: function(*map(bare, args)))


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
