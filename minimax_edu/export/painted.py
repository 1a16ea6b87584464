"""Scenes as PNG, PDF and GIF, painted by matplotlib."""

import io
from collections.abc import Iterator

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from minimax_edu.figures.canvas import Picture, picture_of, quietly
from minimax_edu.figures.shapes import Scene
from minimax_edu.progress import progress

MOST_PAGES = 1_000
FRAME_MILLISECONDS = 2_500


def within_limit(steps: int) -> range:
    if steps > MOST_PAGES:
        raise ValueError(
            f"This run has {steps:,} steps, and the limit is {MOST_PAGES:,} pages. "
            "Pick one with step=, or save the stepper as .html."
        )
    return range(steps)


def _pictures(scenes: list[Scene]) -> Iterator[Picture]:
    for scene in progress(scenes, "Drawing", "page"):
        yield picture_of(scene, editable=False)


def png(scenes: list[Scene]) -> bytes:
    return next(_pictures(scenes)).png()


def pdf(scenes: list[Scene]) -> bytes:
    buffer = io.BytesIO()
    # With TrueType, α and ≤ can be searched for and copied.
    settings = matplotlib.rc_context({"pdf.fonttype": 42})
    with settings, quietly(), PdfPages(buffer, metadata={"CreationDate": None}) as book:
        for picture in _pictures(scenes):
            book.savefig(picture, facecolor="white")
    return buffer.getvalue()


def gif(scenes: list[Scene]) -> bytes:
    frames = [
        picture.pixels().quantize(128, Image.Quantize.FASTOCTREE)
        for picture in _pictures(scenes)
    ]
    pauses = [FRAME_MILLISECONDS] * (len(frames) - 1) + [2 * FRAME_MILLISECONDS]
    buffer = io.BytesIO()
    frames[0].save(
        buffer, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )
    return buffer.getvalue()
