"""Make trees and runs show themselves as pictures in Jupyter."""

import sys
from typing import Any


def show_trees_as_pictures() -> None:
    """Register by name, so that neither networkx nor matplotlib is imported yet."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        register = shell.display_formatter.mimebundle_formatter.for_type_by_name
        register("minimax_edu.trees.tree", "GameTree", _picture)
        register("minimax_edu.tracing.run", "Run", _picture)


def _picture(subject: Any) -> Any:
    from minimax_edu.figures.draw import draw

    try:
        figure: Any = draw(subject)
    except ValueError:  # too wide, or only a part of a tree: the text will do
        return {"text/plain": repr(subject)}
    data, metadata = figure._repr_mimebundle_()
    return data | {"text/plain": repr(subject)}, metadata
