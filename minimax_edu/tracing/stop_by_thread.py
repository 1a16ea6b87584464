"""One thread watches the running calls, and raises Stop in any that is overdue."""

import ctypes
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
POLL_SECONDS = 0.05


def has_thread() -> bool:
    """Start the watching thread, if need be. False where there are no threads."""
    if not _Watcher.thread.is_alive():  # at first, and in a forked process
        _Watcher.new_calls = calls = SimpleQueue[TimedCall]()
        _Watcher.thread = threading.Thread(
            target=_Watcher.watch, args=[calls], daemon=True
        )
        try:
            _Watcher.thread.start()
        except RuntimeError:
            if not hasattr(sys, "monitoring"):  # the other way needs Python 3.12
                raise
            return False
    return True


def call_under_thread(call: "TimedCall", function: Callable[[], T]) -> T:
    """Make the call, with the watching thread ready to stop it."""
    try:
        _Watcher.new_calls.put(call)
        return call.run(function)
    finally:
        with call.lock:
            call.running = False
        _raise_pending_stop()


class TimedCall:
    """A call that is running. `overdue` gives the reason to stop it, if any."""

    def __init__(self, overdue: Callable[[], str | None]) -> None:
        self.overdue, self.thread = overdue, threading.get_ident()
        self.lock, self.running = threading.Lock(), True
        self.reason: str | None = None
        self.polls_overdue = 0

    def run(self, function: Callable[[], T]) -> T:
        return function()  # a stop looks for this frame

    def stop_if_overdue(self) -> None:
        """Raise Stop in the call's thread, and then _ForceStop now and again."""
        with self.lock:
            if not (self.running and (reason := self.reason or self.overdue())):
                return
            if self.polls_overdue % 4 == 0:
                # Never withdraw one with NULL: Python 3.11 then hangs under a hook.
                stop = ctypes.py_object(_ForceStop if self.reason else Stop)
                self.reason = reason
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.thread), stop
                )
            self.polls_overdue += 1


class _Watcher:
    """The thread that polls the running calls. It sleeps while there are none."""

    new_calls: SimpleQueue[TimedCall] = SimpleQueue()
    thread = threading.Thread()

    @staticmethod
    def watch(new_calls: SimpleQueue[TimedCall]) -> None:
        calls: list[TimedCall] = []
        while True:
            while not calls or not new_calls.empty():
                calls.append(new_calls.get())
            time.sleep(POLL_SECONDS)
            for call in calls:
                call.stop_if_overdue()
            calls = [call for call in calls if call.running]
            del call  # or it would keep the last search's visits alive


def _raise_pending_stop() -> None:
    """An empty call, which makes Python raise a pending Stop here, and not later."""


class Stop(BaseException):
    """Ends an overdue call. It is no Exception, so `except Exception` lets it by."""


class _ForceStop(Stop):
    """Ends a call that swallowed Stop, with a bare `except:` in a loop.

    Python makes this object in the thread that is to stop. From then on every line
    of the function raises, those of its handler included.
    """

    def __init__(self) -> None:
        frames: list[FrameType] = []
        for frame, _ in traceback.walk_stack(sys._getframe(1)):
            if frame.f_code is TimedCall.run.__code__:
                for inner in frames:
                    _raise_on_each_line(inner, frame.f_locals["self"])
                return
            frames.append(frame)


def _raise_on_each_line(frame: FrameType, call: TimedCall) -> None:
    def hook(_: FrameType, event: str, __: object) -> None:
        if event == "line":
            raise Stop

    if call.running:
        # Python drops a hook that raises. Its finalizer then puts up the next one.
        once = partial(hook)
        weakref.finalize(once, _raise_on_each_line, frame, call).atexit = False
        sys.settrace(lambda *_: None)
        frame.f_trace, frame.f_trace_lines = once, True
