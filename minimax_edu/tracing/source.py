"""A function's real source, as a reader is shown it."""

import ast
import difflib
import inspect
import textwrap
from dataclasses import dataclass
from html import escape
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

    def _repr_markdown_(self) -> str | None:
        return f"`````python\n{self.text}\n`````"

    def __repr__(self) -> str:
        return self.text


class Difference(Source):
    """Tinted by hand, since Jupyter's Markdown does not colour a diff."""

    def _repr_markdown_(self) -> None:
        return None

    def _repr_html_(self) -> str:
        tints = {"+": "rgba(40, 170, 80, 0.25)", "-": "rgba(230, 70, 50, 0.2)"}
        lines = [
            f'<span style="background-color: {tints[line[0]]}">{escape(line)}</span>'
            if line[:1] in tints
            else escape(line)
            for line in self.text.split("\n")
        ]
        # An HTML export would use the prose's font, where + is wider than a space.
        return '<pre style="font-family: monospace">' + "\n".join(lines) + "</pre>"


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
        return Source("\n".join(new))
    diff = difflib.unified_diff(_lines(against), new, n=len(new), lineterm="")
    return Difference("\n".join(list(diff)[3:] or new))


def _lines(function: Any) -> list[str]:
    lines = list(numbered_source(function).values())
    if not lines:
        raise ValueError(f"Python has no source for {function!r}.")
    return lines
