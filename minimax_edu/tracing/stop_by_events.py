"""Stop an overdue call without a thread, from `sys.monitoring`'s events.

Code that never ends keeps jumping back or calling functions, so those events read the
clock now and then.
"""

import os
import sys
import traceback
from collections.abc import Callable
from time import monotonic
from types import CodeType
from typing import Any, TypeVar

from minimax_edu.tracing.stop_by_thread import Stop, TimedCall

T = TypeVar("T")
TOOL = 4  # an id that no debugger or profiler claims
LONGEST_STRIDE, SECONDS_A_STRIDE = 64, 0.005
# In a browser, recursion through a cache or a sort overflows the real stack soon after.
MOST_FRAMES = 215
PACKAGE = os.path.dirname(os.path.dirname(__file__))
# A search passes through these all the time, but cannot be stuck in them.
UNWATCHED = tuple(
    os.path.join(PACKAGE, part)
    for part in ("tracing", "games", "trees", "checking", "validation", "depth_limit")
)

monitoring: Any = getattr(sys, "monitoring", None)
_calls: list[TimedCall] = []
_events_left, _stride, _last_look = 1, 1, 0.0


def call_under_events(call: TimedCall, function: Callable[[], T]) -> T:
    """Make the call, with each jump and each function entry ready to stop it."""
    global _events_left, _stride
    events, limit = monitoring.events, sys.getrecursionlimit()
    if monitoring.get_tool(TOOL) is None:
        monitoring.use_tool_id(TOOL, "minimax_edu")
        monitoring.register_callback(TOOL, events.PY_START, _on_event)
        monitoring.register_callback(TOOL, events.JUMP, _on_event)
    depth = sum(1 for _ in traceback.walk_stack(sys._getframe()))
    _calls.append(call)
    _events_left = _stride = 1
    try:
        sys.setrecursionlimit(min(limit, depth + MOST_FRAMES))
        monitoring.set_events(TOOL, events.PY_START | events.JUMP)
        return call.run(function)
    finally:
        _calls.pop()
        if not _calls:
            monitoring.set_events(TOOL, events.NO_EVENTS)
        sys.setrecursionlimit(limit)


def _on_event(code: CodeType, offset: int, target: int = 0) -> object:
    global _events_left, _stride, _last_look
    _events_left -= 1
    if _events_left > 0:  # reading the clock each time would be five times slower
        return None
    if target > offset or code.co_filename.startswith(UNWATCHED):
        return monitoring.DISABLE
    now = monotonic()
    is_quick = now - _last_look < SECONDS_A_STRIDE
    _stride, _last_look = min(2 * _stride, LONGEST_STRIDE) if is_quick else 1, now
    for call in _calls:
        call.reason = call.reason or call.overdue()
        if call.reason and _is_inside(call):
            raise Stop  # and again at every event, until no handler is left
    _events_left = _stride
    return None


def _is_inside(call: TimedCall) -> bool:
    """Whether this code is within the call. In a browser, a wait runs other tasks."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    runs = (frame for frame in frames if frame.f_code is TimedCall.run.__code__)
    return any(frame.f_locals["self"] is call for frame in runs)
