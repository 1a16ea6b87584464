"""One stay of a search at one node."""

from dataclasses import dataclass, field
from math import inf
from types import CodeType
from typing import Any, TypeAlias

from minimax_edu.game import Move, Node, State

Line: TypeAlias = tuple[CodeType, int]
Window: TypeAlias = tuple[float, float]  # α and β


@dataclass(eq=False, slots=True)
class Visit:
    parent: "Visit | None" = field(repr=False)
    move: Move
    state: State
    player: str
    children: list["Visit"] = field(default_factory=list, repr=False)

    # What the recorder saw.
    kind: str = "inner"  # or "leaf", "estimate", "hit", or "folded" until opened
    utility: float | None = None
    returned: Any = None
    crashed: bool = False
    window: Window | None = None  # as it was passed in
    window_after: Window | None = None  # the parent's, once it had this value
    kept: tuple[str, float] | None = None  # the parent's best variable, at that time
    called_at: Line | None = None
    entered_at: Line | None = None
    left_at: Line | None = None
    nodes: int = 1
    leaves: int = 0

    # What follows from that; see proof.py.
    low: float = -inf
    high: float = inf
    value: float | None = None
    relation: str = "="  # the true value is "=", "≤" or "≥" this; "?" if unsupported
    secured_before: float | None = None  # what the parent's mover was sure of
    window_before: Window | None = None  # the parent's, before it had this value
    misled: bool = False  # a child gave it a value that the leaves do not support
    chance: float = 1  # of the move to here, below a chance node
    skipped: tuple[Move, ...] = ()

    @property
    def path(self) -> Node:
        moves = []
        visit = self
        while visit.parent:
            moves.append(visit.move)
            visit = visit.parent
        return tuple(reversed(moves))
