"""Paint a scene with matplotlib: as a figure, or as a PNG, PDF or GIF file."""

import io
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path as MatplotlibPath
from matplotlib.text import Text as Label
from PIL import Image

from minimax_edu.figures.shapes import COLOURS, Box, Polyline, Scene, Text
from minimax_edu.progress import progress

DPI = 96  # so that one unit of a scene is one pixel of a page
FRAME_MILLISECONDS = 2_500
_SETTINGS_LOCK = threading.RLock()  # matplotlib has one set of settings for all threads
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


@contextmanager
def _own_settings() -> Iterator[None]:
    """Draw with matplotlib's defaults, whatever the user has set for their charts."""
    defaults = dict(matplotlib.rcParamsDefault)
    del defaults["backend"]  # which matplotlib would not put back
    # With TrueType, α and ≤ can be searched for and copied.
    settings: Any = defaults | {"pdf.fonttype": 42}
    with _SETTINGS_LOCK, matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box
        yield


class SceneFigure(Figure):
    """A figure that shows itself in Jupyter, sharp and with its result as text."""

    summary = "Figure"
    digest = ""  # of its scene, which no version of matplotlib changes

    def png(self, scale: float = 2) -> bytes:
        buffer = io.BytesIO()
        with _own_settings():
            self.savefig(buffer, format="png", dpi=DPI * scale, facecolor="white")
        return buffer.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self.png(), "text/plain": repr(self)}
        width = round(self.get_figwidth() * DPI)
        return data, {"image/png": {"width": width, "shapes": self.digest}}

    def __repr__(self) -> str:
        return f"<{self.summary}>"


class Strokes(Artist):
    """All of a scene's lines and boxes. An artist for each is ten times slower."""

    zorder = 1

    def __init__(self, shapes: list[Polyline | Box]) -> None:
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
            renderer.draw_path(pen, _path_of(shape), transform, fill)
            pen.restore()


@lru_cache
def _rgba(role: str) -> tuple[float, float, float, float]:
    return to_rgba(COLOURS[role])


@lru_cache(4096)
def _path_of(shape: Polyline | Box) -> MatplotlibPath:
    if isinstance(shape, Box):
        return _rounded(shape)
    if shape.fill:
        return MatplotlibPath([*shape.points, shape.points[0]], closed=True)
    return MatplotlibPath(shape.points)


def _rounded(box: Box) -> MatplotlibPath:
    """A box with true quarter circles. matplotlib's own make a circle look square."""
    reach = box.across / 2 - box.corner, box.down / 2 - box.corner
    arc: Any = MatplotlibPath.arc(0, 90, n=1).vertices
    points = []
    for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        corner = (arc * box.corner + reach) * (x, y) + (box.x, box.y)
        points += list(corner[:: x * y])
    codes = [MatplotlibPath.LINETO, *[MatplotlibPath.CURVE4] * 3] * 4
    codes = [MatplotlibPath.MOVETO, *codes[1:], MatplotlibPath.CLOSEPOLY]
    return MatplotlibPath([*points, points[0]], codes)


class ScaledLabel(Label):
    """Text that keeps its size relative to the tree, on axes of any size."""

    units = 0.0

    def draw(self, renderer: Any) -> None:
        origin, across = self.get_transform().transform([(0, 0), (self.units, 0)])
        self.set_fontsize((across[0] - origin[0]) / renderer.points_to_pixels(1))
        super().draw(renderer)


@_own_settings()
def paint(scene: Scene, axes: Axes) -> None:
    """Draw a scene so that it fills these axes."""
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
                fontproperties=_font(shape.size, shape.bold, shape.monospace),
                horizontalalignment=ALIGNMENTS[shape.anchor],  # type: ignore[arg-type]
                parse_math=False,
                usetex=False,
            )
            label.units = shape.size
            axes.add_artist(label)


def missing_letters(scenes: Iterable[Scene]) -> str:
    """The characters that the font lacks, which are painted as boxes."""
    known = get_font(findfont(_font(10, bold=False, monospace=False))).get_charmap()
    texts = (s.text for scene in scenes for s in scene.shapes if isinstance(s, Text))
    return "".join(c for c in dict.fromkeys("".join(texts)) if ord(c) not in known)


@lru_cache
def _font(size: float, bold: bool, monospace: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    family = "DejaVu Sans Mono" if monospace else "DejaVu Sans"
    return FontProperties(family=family, weight=weight, size=size * 72 / DPI)


@_own_settings()
def figure_of(scene: Scene, summary: str = "Figure") -> SceneFigure:
    figure = SceneFigure(figsize=(scene.width / DPI, scene.height / DPI), dpi=DPI)
    figure.summary = summary
    paint(scene, figure.add_axes((0, 0, 1, 1)))
    return figure


def pdf_of(scenes: list[Scene]) -> bytes:
    buffer = io.BytesIO()
    book = PdfPages(buffer, metadata={"CreationDate": None})
    with _own_settings(), book:
        for scene in progress(scenes, "Drawing", "page"):
            book.savefig(figure_of(scene), facecolor="white")
    return buffer.getvalue()


def gif_of(scenes: list[Scene]) -> bytes:
    frames = []
    for scene in progress(scenes, "Drawing", "page"):
        image = Image.open(io.BytesIO(figure_of(scene).png(scale=1))).convert("RGB")
        frames.append(image.quantize(128, Image.Quantize.FASTOCTREE))
    pauses = [FRAME_MILLISECONDS] * (len(frames) - 1) + [2 * FRAME_MILLISECONDS]
    buffer = io.BytesIO()
    frames[0].save(
        buffer, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )
    return buffer.getvalue()
