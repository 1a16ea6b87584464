"""The source of the functions that a run went through, coloured, line by line."""

import inspect
import re
from collections.abc import Iterable
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from minimax_edu.tracing.source import numbered_source
from minimax_edu.tracing.steps import Step
from minimax_edu.tracing.visit import Line

KEEPS_A_RESULT = re.compile(r"(\s*)[\w, ]+ = -?(?!max\(|min\()[\w.]+\(.*\)\S*")


class Listing:
    def __init__(self, search: Any, steps: Iterable[Step]) -> None:
        self.text: list[str] = []
        self.rows: dict[tuple[str, int], int] = {}
        lines = [line for step in steps for line in (step.line, step.caller) if line]
        outer = getattr(inspect.unwrap(search), "__code__", None)
        for code in dict.fromkeys([outer, *(code for code, _ in lines)]):
            # A nested function is there already, inside the one that holds it.
            if code and (code.co_filename, code.co_firstlineno) not in self.rows:
                self.text += [""] if self.text else []
                for number, text in numbered_source(code).items():
                    self.rows[code.co_filename, number] = len(self.text)
                    self.text.append(text)

    def row(self, line: Line | None) -> int | None:
        return self.rows.get((line[0].co_filename, line[1])) if line else None

    def row_of(self, step: Step) -> int | None:
        """A value is backed up on the line after the one that only receives it."""
        row = self.row(step.line)
        if row is not None and step.kind == "back up" and row + 1 < len(self.text):
            kept = KEEPS_A_RESULT.fullmatch(self.text[row])
            if kept and re.match(kept[1] + r"\S", self.text[row + 1]):
                return row + 1
        return row

    def html(self) -> list[str]:
        lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
        coloured: str = highlight("\n".join(self.text), lexer, formatter)
        return coloured.split("\n")[: len(self.text)]
