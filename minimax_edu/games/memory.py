"""Remember the answers to a question about a board."""

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

MOST_ANSWERS = 2**16


def remembered(question: Callable[[str], Any]) -> Callable[[str], Any]:
    """Like functools.cache, but it keeps plain strings only.

    If it kept the tagged states of a watched search, the tracer would mistake this
    cache for one in the student's function.
    """

    class Answers(dict[str, Any]):
        def __missing__(self, state: str) -> Any:
            answer = question(state)
            if len(self) >= MOST_ANSWERS:
                self.clear()
            if type(state) is str:
                self[state] = answer
            return answer

    return update_wrapper(partial(Answers().__getitem__), question)
