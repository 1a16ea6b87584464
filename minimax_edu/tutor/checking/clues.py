"""Look at α and β themselves, where different bugs behave alike."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

from minimax_edu.tracing.frames import WINDOW_NAMES
from minimax_edu.tutor.checking.cases import Tree
from minimax_edu.tutor.checking.models import Windows
from minimax_edu.tutor.checking.replay import steps_on
from minimax_edu.tutor.checking.trial import Student, Trial
from minimax_edu.validation import is_number


def windows_of(trials: list[Trial]) -> tuple[Tree, Windows]:
    """A large tree, and α and β all over it, if they go by any usual names."""
    trial = next(t for t in reversed(trials) if not t.case.shared)
    windows: Windows = {}
    for visit in (step.visit for step in steps_on(trial)):
        if visit.window:
            windows["passed", visit.path] = visit.window
        if visit.window_after:
            windows["updated", visit.path] = visit.window_after
    return trial.case.tree, windows


def keeps_window_in_globals(student: Student) -> bool:
    """Whether it assigns to a global α and β, and has left them closed."""
    function = inspect.unwrap(getattr(student.function, "func", student.function))
    if not inspect.isfunction(function):
        return False
    space = function.__globals__
    assigned = {
        instruction.argval
        for code in _reachable(function.__code__, space, set())
        for instruction in dis.get_instructions(code)
        if instruction.opname == "STORE_GLOBAL"
    }
    pairs = [map(space.get, pair) for pair in WINDOW_NAMES if set(pair) <= assigned]
    return any(is_number(a) and is_number(b) and a >= b for a, b in pairs)


def _reachable(
    code: CodeType, space: dict[str, Any], seen: set[CodeType]
) -> Iterator[CodeType]:
    seen.add(code)
    yield code
    called = [getattr(space.get(name), "__code__", None) for name in code.co_names]
    for other in [*code.co_consts, *called]:
        if isinstance(other, CodeType) and other not in seen:
            yield from _reachable(other, space, seen)
