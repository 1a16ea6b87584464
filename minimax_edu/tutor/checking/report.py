"""The verdict on a student's function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from minimax_edu.game import Game
from minimax_edu.tracing.recording import Search


@dataclass(frozen=True)
class Replay:
    """What a stepper needs to show the failure."""

    search: Search
    game: Game
    step: int


@dataclass(frozen=True, repr=False)
class Report:
    """True if the function passed. It prints as its message."""

    ok: bool
    message: str
    counterexample: Any = None  # a tree, or a tic-tac-toe position
    replay: Callable[[], Replay | None] = lambda: None  # runs the function again

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message
