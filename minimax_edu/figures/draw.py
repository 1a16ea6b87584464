"""`draw`: a tree, or one step of a search, as a matplotlib figure."""

from typing import TYPE_CHECKING, Any

from minimax_edu.figures.pages import page_of
from minimax_edu.game import State

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def draw(
    subject: Any,
    state: State = None,
    *,
    step: int | None = None,
    depth: int | None = None,
    values: bool = True,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw a tree or a game with its values, or a run at one `step` (the last).

    Levels that do not fit a page are folded; `depth` says how many to show. With
    `values=False`, only the leaves have numbers.

    >>> import minimax_edu as mm
    >>> mm.draw(mm.read_tree([[55, 13], [43, 62], [13, 38]]))
    <10 nodes shown, value 43>
    """
    from minimax_edu.figures import canvas  # matplotlib is slow to import

    scene, summary = page_of(subject, state, step, depth, values)
    if ax is None:
        return canvas.picture_of(scene, summary)
    canvas.paint(scene, ax)
    assert ax.figure is not None
    return ax.figure.figure
