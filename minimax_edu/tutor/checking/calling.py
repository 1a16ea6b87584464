"""Call a student's function so that whatever it does becomes a fact to report."""

import io
import re
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from minimax_edu.tracing.watchdog import NeverEndsError, guarded
from minimax_edu.tutor.checking.arena import STATE
from minimax_edu.validation import is_number, require_number
from minimax_edu.words import brief, number

LONGEST_ERROR = 200


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def silence() -> Iterator[None]:
    """One print in a search would be many thousands of lines in a check."""
    with redirect_stdout(_Sink()), redirect_stderr(_Sink()):
        yield


@dataclass(frozen=True)
class Outcome:
    returned: Any = None
    error: BaseException | None = None

    @property
    def hung(self) -> bool:
        return isinstance(self.error, NeverEndsError)

    @property
    def line(self) -> str:
        """The student's own line at which the error came."""
        lines = [""]
        for frame, at in traceback.walk_tb(getattr(self.error, "__traceback__", None)):
            if not str(frame.f_globals.get("__name__")).startswith("minimax_edu."):
                where = traceback.FrameSummary(frame.f_code.co_filename, at, "")
                lines.append(where.line or "")
        return lines[-1]

    def __str__(self) -> str:
        """What happened, in words that are the same on every run."""
        if self.error is None:
            return f"returned {shown(self.returned)}"
        if self.hung:
            return f"was stopped, since {self.error}"
        if isinstance(self.error, RecursionError):
            return "went on calling itself, until Python stopped it"
        if isinstance(self.error, SystemExit):
            return "called exit"
        name, text = type(self.error).__name__, _steady(str(self.error))
        if isinstance(self.error, ValueError) and re.match(r"m..\(\) .*empty", text):
            text = f"{text[:5]} was given nothing"  # Python's wording varies
        text = f" ({text[:LONGEST_ERROR]})" if text else ""
        return f"raised {name}{text}" + (f" at `{self.line}`" if self.line else "")


def shown(thing: object) -> str:
    return number(thing) if is_number(thing) else _steady(brief(thing))


def _steady(text: str) -> str:
    text = re.sub(r"<generator ob.*?0x\w+>", "<generator>", text)
    return re.sub(r" at 0x\w+", "", STATE.sub(r"<node \1>", text))


def attempt(call: Callable[[], Any], seconds: float) -> Outcome:
    deadline = time.monotonic() + seconds
    late = "it did not end in time. Look for a loop that never ends"
    late += "; if it is only slow, raise seconds="
    try:
        with silence():
            return Outcome(
                guarded(call, lambda: late if time.monotonic() > deadline else None)
            )
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Outcome(error=error)


def require_seconds(seconds: float) -> None:
    if require_number(seconds, "seconds") <= 0:
        raise ValueError(f"seconds must be more than 0, not {seconds}.")
