"""A function's real source, as a reader is shown it."""

import ast
import difflib
import inspect
import textwrap
from dataclasses import dataclass
from typing import Any


def numbered_source(function: Any) -> dict[int, str]:
    """The lines by their number in the file, without the docstring."""
    try:
        lines, first = inspect.getsourcelines(function)
    except (OSError, TypeError):
        return {}
    text = textwrap.dedent("".join(lines))
    numbered = dict(enumerate(text.rstrip().split("\n"), first))
    try:
        definition = ast.parse(text).body[0]
    except SyntaxError:  # a lambda in the middle of a longer statement
        return numbered
    if isinstance(definition, ast.FunctionDef) and ast.get_docstring(definition):
        docstring = definition.body[0]
        for line in range(docstring.lineno, (docstring.end_lineno or 0) + 1):
            del numbered[first + line - 1]
    return numbered


@dataclass(frozen=True)
class Source:
    text: str
    language: str

    def _repr_markdown_(self) -> str:
        return f"`````{self.language}\n{self.text}\n`````"

    def __repr__(self) -> str:
        return self.text


def show_source(function: Any, *, against: Any = None) -> Source:
    """A function's source for a notebook, or how it differs from `against`.

    >>> import minimax_edu as mm
    >>> mm.show_source(mm.minimax)
    def minimax(game: Game, state: State) -> float:
        if game.is_terminal(state):
    ...
    """
    new = _lines(function)
    if against is None:
        return Source("\n".join(new), "python")
    diff = difflib.unified_diff(_lines(against), new, n=len(new), lineterm="")
    return Source("\n".join(list(diff)[3:] or new), "diff")


def _lines(function: Any) -> list[str]:
    lines = list(numbered_source(function).values())
    if not lines:
        raise ValueError(f"Python has no source for {function!r}.")
    return lines
