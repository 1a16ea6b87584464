"""Stop a function that never ends, and leave the kernel alive."""

import ctypes
import sys
import threading
import time
import weakref
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
POLL_SECONDS = 0.05


class NeverEndsError(ValueError):
    """The function was stopped. The message says why."""


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class _Insist(_Stop):
    """For a bare `except:` in a loop, which swallows even _Stop.

    Python makes this object in the thread that is to stop. From then on every line
    of the function raises, those of its handler included.
    """

    def __init__(self) -> None:
        frames = []
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not _call.__code__:
            frames.append(frame)
            frame = frame.f_back
        if frame:
            for inner in frames:
                _arm(inner, frame.f_locals["running"])


def _arm(frame: FrameType, running: list[bool]) -> None:
    if running:
        # Python drops a hook that raises. Its finalizer then puts up the next one.
        tripwire = partial(_trip)
        weakref.finalize(tripwire, _arm, frame, running).atexit = False
        sys.settrace(lambda *_: None)
        frame.f_trace, frame.f_trace_lines = tripwire, True


def _trip(frame: FrameType, event: str, _: object) -> None:
    if event == "line":
        raise _Stop


def _call(function: Callable[[], T], running: list[bool]) -> T:
    """The frame at which _Insist stops looking."""
    return function()


def _raise_in(thread: int, error: type[BaseException]) -> None:
    # Never withdraw one by passing NULL: Python 3.11 then hangs under the next hook.
    send = ctypes.pythonapi.PyThreadState_SetAsyncExc
    send(ctypes.c_ulong(thread), ctypes.py_object(error))


def _take_delivery() -> None:
    """Python raises an error that is still on its way as it enters a function."""


def guarded(function: Callable[[], T], objection: Callable[[], str | None]) -> T:
    """Call `function`, but stop it as soon as `objection` gives a reason to."""
    caller, previous_hook = threading.get_ident(), sys.gettrace()
    finished, lock = threading.Event(), threading.Lock()
    running, reasons = [True], list[str]()

    def watch() -> None:
        while not finished.wait(POLL_SECONDS * (4 if reasons else 1)):
            reason = reasons[0] if reasons else objection()
            with lock:
                if reason and running:
                    _raise_in(caller, _Insist if reasons else _Stop)
                    reasons.append(reason)

    threading.Thread(target=watch, daemon=True).start()
    try:
        try:
            result = _call(function, running)
        finally:
            with lock:
                running.clear()
            _take_delivery()
    except _Stop:
        pass
    except Exception:
        if not reasons:  # or else it is only the wreckage of being stopped
            raise
    finally:
        running.clear()
        finished.set()
        sys.settrace(previous_hook)
    if reasons:
        raise NeverEndsError(reasons[0])
    return result


class Patience:
    """Objects to a search that takes too long, or that stops reaching new nodes."""

    def __init__(self, seconds: float, most_nodes: float) -> None:
        self.seconds, self.most_nodes = seconds, most_nodes
        self.started = self.moved = time.monotonic()
        self.nodes = 0

    def objection(self, nodes: int) -> str | None:
        now = time.monotonic()
        if nodes != self.nodes:
            self.nodes, self.moved = nodes, now
        if now - self.moved > self.seconds / 20:
            return (
                f"it reached no new node for {self.seconds / 20:g} seconds. Look for "
                "a loop that never ends; if it is only slow, raise seconds=."
            )
        if nodes > self.most_nodes:
            return (
                f"it passed {self.most_nodes:,} nodes, the most that can be recorded. "
                "Use mm.count, or a smaller game: mm.limit_depth(game, 4)."
            )
        if now - self.started > self.seconds:
            return (
                f"it had not ended after {self.seconds:g} seconds. Raise seconds=, or "
                "use a smaller game: mm.limit_depth(game, 4)."
            )
        return None
