"""Make trees, runs and reports show themselves as pictures in Jupyter."""

import sys
import textwrap
from typing import Any


def show_trees_as_pictures() -> None:
    """Register by name, so that neither networkx nor matplotlib is imported yet."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        register = shell.display_formatter.mimebundle_formatter.for_type_by_name
        register("minimax_edu.trees.tree", "GameTree", _picture)
        register("minimax_edu.tracing.run", "Run", _picture)
        register = shell.display_formatter.ipython_display_formatter.for_type_by_name
        register("minimax_edu.tutor.checking.report", "Report", _show_report)


def _picture(subject: Any) -> Any:
    from minimax_edu.figures.draw import draw

    try:
        figure: Any = draw(subject)
    except ValueError:  # too wide, or only a part of a tree: the text will do
        return {"text/plain": repr(subject)}
    data, metadata = figure._repr_mimebundle_()
    return data | {"text/plain": repr(subject)}, metadata


def _show_report(report: Any) -> None:
    """Two outputs, since Jupyter would show a picture in place of the words."""
    from IPython.display import display

    # Jupyter would break a long line in the middle of a word.
    lines = [textwrap.fill(line, 72) for line in report.message.splitlines()]
    display({"text/plain": "\n".join(lines)}, raw=True)
    if report.counterexample is not None:
        display(_evidence(report))


def _evidence(report: Any) -> Any:
    """The board, or the student's code on the tree, or else the tree alone."""
    from minimax_edu.figures.boards import board_scene
    from minimax_edu.figures.canvas import picture_of
    from minimax_edu.tutor.checking.calling import attempt
    from minimax_edu.widgets.stepper import step_through

    example = report.counterexample
    if isinstance(example, str):
        rows = [list(example[start : start + 3]) for start in (0, 3, 6)]
        return picture_of(board_scene(rows, 40), f"Board {example}")
    if (replay := report.replay()) is None:
        return example
    stepper = attempt(
        lambda: step_through(replay.search, replay.game, step=replay.step), seconds=30
    )
    return stepper.returned or example
