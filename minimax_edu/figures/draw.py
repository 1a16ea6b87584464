"""`draw`: a tree, or one step of a search, as a matplotlib figure."""

from typing import TYPE_CHECKING, Any

from minimax_edu.figures.pages import WIDEST, tree_page
from minimax_edu.figures.shapes import Scene
from minimax_edu.figures.slides import step_page
from minimax_edu.game import State
from minimax_edu.tracing.run import Run, view_of
from minimax_edu.trees.subject import game_and_state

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


def page_of(
    subject: Any,
    state: State,
    step: int | None,
    depth: int | None,
    values: bool = True,
    widest: int = WIDEST,
) -> tuple[Scene, str]:
    """One picture of a tree, a game or a run, and the same in a line of text."""
    if isinstance(subject, Run):
        if not values:
            raise ValueError("values=False is for a tree. For a run, pass step=0.")
        return step_page(view_of(subject), step, depth, widest)
    if step is not None:
        raise ValueError("step= needs a run: pass mm.trace(mm.minimax, tree).")
    return tree_page(*game_and_state(subject, state), depth, values, widest)
