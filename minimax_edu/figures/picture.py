"""A scene as something that Jupyter shows: by matplotlib, or without it, as SVG."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from minimax_edu.figures.shapes import Scene
from minimax_edu.figures.svg import svg_document


@dataclass(frozen=True, repr=False)
class SvgPicture:
    scene: Scene
    summary: str

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"image/svg+xml": svg_document(self.scene), "text/plain": repr(self)}, {}

    def __repr__(self) -> str:
        return f"<{self.summary}>"


def picture_of(scene: Scene, summary: str = "Figure") -> Any:
    """A matplotlib figure. A browser's Python has none at first, and gets SVG."""
    try:
        from minimax_edu.figures.matplotlib_figure import figure_of  # slow to import
    except ImportError:
        return SvgPicture(scene, summary)
    figure = figure_of(scene, summary)
    shapes = svg_document(scene).encode(errors="replace")
    figure.digest = sha256(shapes).hexdigest()[:16]
    return figure
