"""A progress bar for work that turns out to be long."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

QUIET_SECONDS = 2.0


def progress(items: Iterable[Any] | None, what: str, unit: str) -> "tqdm[Any]":
    """The plain kind, which needs no widget, and leaves no trace when it is done."""
    bar: tqdm[Any] = tqdm(items, what, unit=unit, delay=QUIET_SECONDS, leave=False)
    return bar
