"""Shapes on a matplotlib figure."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Outline
from matplotlib.text import Text as Label
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from minimax_edu.figures.shapes import COLOURS, Box, Path, Scene, Text

DPI = 96  # so that one unit of a scene is one pixel of a page
ANCHORS = {"start": "left", "middle": "center", "end": "right"}


@contextmanager
def quietly() -> Iterator[None]:
    """A missing glyph shows as a box, which says the same as the warning."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


class Picture(Figure):
    """A figure that shows itself in Jupyter, sharp and with its result as text."""

    summary = "Figure"

    def png(self, scale: float = 2) -> bytes:
        buffer = io.BytesIO()
        with quietly():
            self.savefig(buffer, format="png", dpi=DPI * scale, facecolor="white")
        return buffer.getvalue()

    def pixels(self) -> Image.Image:
        self.set_facecolor("white")
        canvas = FigureCanvasAgg(self)
        with quietly():
            canvas.draw()
        size = canvas.get_width_height()
        return Image.frombytes("RGBA", size, bytes(canvas.buffer_rgba())).convert("RGB")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self.png(), "text/plain": repr(self)}
        return data, {"image/png": {"width": round(self.get_figwidth() * DPI)}}

    def __repr__(self) -> str:
        return f"<{self.summary}>"


class Strokes(Artist):
    """All of a scene's lines and boxes. An artist for each is ten times slower."""

    zorder = 1

    def __init__(self, shapes: list[Path | Box]) -> None:
        super().__init__()
        self.shapes = shapes

    def draw(self, renderer: Any) -> None:
        transform: Any = self.get_transform().frozen()
        points_per_unit = transform.get_matrix()[0, 0] / renderer.points_to_pixels(1)
        for shape in self.shapes:
            pen = renderer.new_gc()
            pen.set_joinstyle("round")
            pen.set_foreground(_rgba(shape.stroke or "paper"), isRGBA=True)
            pen.set_linewidth(shape.width * points_per_unit if shape.stroke else 0)
            if shape.dashed:
                pen.set_dashes(0, [4 * points_per_unit, 3 * points_per_unit])
            fill = _rgba(shape.fill) if shape.fill else None
            renderer.draw_path(pen, _outline(shape), transform, fill)
            pen.restore()


@lru_cache
def _rgba(role: str) -> tuple[float, float, float, float]:
    return to_rgba(COLOURS[role])


@lru_cache(4096)
def _outline(shape: Path | Box) -> Outline:
    if isinstance(shape, Box):
        return _rounded(shape)
    if shape.fill:
        return Outline([*shape.points, shape.points[0]], closed=True)
    return Outline(shape.points)


def _rounded(box: Box) -> Outline:
    """With true quarter circles. matplotlib's own make a circle look square."""
    r, handle = box.corner, 0.5523 * box.corner
    arc = (r, 0), (r, handle), (handle, r), (0, r)
    reach = box.across / 2 - box.corner, box.down / 2 - box.corner
    points: list[tuple[float, float]] = []
    for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        corner = [
            (box.x + x * (reach[0] + u), box.y + y * (reach[1] + v)) for u, v in arc
        ]
        points += corner[:: x * y]
    codes = [Outline.LINETO, *[Outline.CURVE4] * 3] * 4
    return Outline(
        [*points, points[0]], [Outline.MOVETO, *codes[1:], Outline.CLOSEPOLY]
    )


class ScaledLabel(Label):
    """Text that keeps its size relative to the tree, on axes of any size."""

    units = 0.0

    def draw(self, renderer: Any) -> None:
        origin, across = self.get_transform().transform([(0, 0), (self.units, 0)])
        self.set_fontsize((across[0] - origin[0]) / renderer.points_to_pixels(1))
        super().draw(renderer)


def paint(scene: Scene, axes: Axes) -> None:
    axes.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    axes.set_axis_off()
    axes.add_artist(Strokes([s for s in scene.shapes if not isinstance(s, Text)]))
    for shape in scene.shapes:
        if isinstance(shape, Text):
            label = ScaledLabel(
                shape.x,
                shape.y + 0.36 * shape.size,
                shape.text,
                color=COLOURS[shape.colour],
                fontproperties=_font(shape.size, shape.bold),
                horizontalalignment=ANCHORS[shape.anchor],  # type: ignore[arg-type]
                parse_math=False,
                usetex=False,
            )
            label.units = shape.size
            axes.add_artist(label)


class Lettering(Artist):
    """All of a page's text. Over hundreds of pages, a label each is too slow."""

    zorder = 2

    def __init__(self, texts: list[Text]) -> None:
        super().__init__()
        self.texts = texts

    def draw(self, renderer: Any) -> None:
        scale, pen = renderer.points_to_pixels(72 / DPI), renderer.new_gc()
        for text in self.texts:
            share = {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
            left = text.x - share * _width(text.text, text.size, text.bold)
            down = (text.y + 0.36 * text.size) * scale
            y = down if renderer.flipy() else self.figure.bbox.height - down
            pen.set_foreground(_rgba(text.colour), isRGBA=True)
            font = _font(text.size, text.bold)
            renderer.draw_text(pen, left * scale, y, text.text, font, 0)
        pen.restore()


@lru_cache
def _font(size: float, bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family="DejaVu Sans", weight=weight, size=size * 72 / DPI)


@lru_cache(4096)
def _width(text: str, size: float, bold: bool) -> float:
    points = text_to_path.get_text_width_height_descent(text, _font(size, bold), False)
    return points[0] * DPI / 72


def picture_of(
    scene: Scene, summary: str = "Figure", *, editable: bool = True
) -> Picture:
    figure = Picture(figsize=(scene.width / DPI, scene.height / DPI), dpi=DPI)
    figure.summary = summary
    if editable:
        paint(scene, figure.add_axes((0, 0, 1, 1)))
        return figure
    strokes = Strokes([s for s in scene.shapes if not isinstance(s, Text)])
    upright = Affine2D().translate(0, -scene.height).scale(1 / DPI, -1 / DPI)
    strokes.set_transform(upright + figure.dpi_scale_trans)
    figure.add_artist(strokes)
    figure.add_artist(Lettering([s for s in scene.shapes if isinstance(s, Text)]))
    return figure
