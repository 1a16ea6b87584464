"""A progress bar, and a deadline, for work that turns out to be long."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 2.0


def progress(
    items: Iterable[Any] | None, what: str, unit: str, delay: float = QUIET_SECONDS
) -> "tqdm[Any]":
    """The plain kind, which needs no widget, and leaves no trace when it is done."""
    from tqdm import tqdm  # importing it takes longer than most searches

    off = bool(os.environ.get("TQDM_DISABLE"))  # tqdm itself looks only at import
    bar: tqdm[Any] = tqdm(items, what, unit=unit, delay=delay, leave=False, disable=off)
    return bar


class OutOfTimeError(Exception):
    pass


class Clock:
    """Call `tick` at each position. It raises OutOfTimeError once time is up."""

    def __init__(self, what: str, seconds: float) -> None:
        self.what, self.started = what, monotonic()
        self.deadline = self.started + seconds
        self.next_report = self.started + QUIET_SECONDS
        self.ticks = 0
        self.bar: tqdm[Any] | None = None

    def tick(self) -> None:
        self.ticks += 1
        now = monotonic()
        if now > self.deadline:
            raise OutOfTimeError
        if now > self.next_report:
            if self.bar is None:
                self.bar = progress(None, self.what, " positions", delay=0)
            self.bar.update(self.ticks - self.bar.n)
            self.next_report = now + 0.2

    @contextmanager
    def hurried(self, seconds: float) -> Iterator[None]:
        deadline, self.deadline = self.deadline, self.started + seconds
        try:
            yield
        finally:
            self.deadline = deadline

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()
