"""`save`: a tree or a run as a file, in the format that its suffix names."""

import os
from pathlib import Path
from typing import Any

from minimax_edu.export.table import table_of
from minimax_edu.export.tikz import WIDEST_IN_TEX, tikz_picture
from minimax_edu.export.webpage import webpage_of
from minimax_edu.figures.draw import page_of
from minimax_edu.figures.slides import Slides
from minimax_edu.figures.svg import svg_document
from minimax_edu.files import write_whole
from minimax_edu.game import ChanceError, State
from minimax_edu.search.expectiminimax import expectiminimax
from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.run import Run, trace, view_of
from minimax_edu.trees.build import build_tree
from minimax_edu.trees.limits import MAX_NODES, too_many
from minimax_edu.trees.subject import game_and_state
from minimax_edu.trees.tree import GameTree
from minimax_edu.trees.write import json_of
from minimax_edu.words import brief, listing

PICTURES = (".svg", ".png", ".pdf", ".gif", ".tex")
SUFFIXES = (*PICTURES, ".html", ".csv", ".json")


def save(
    subject: Any,
    state: State = None,
    path: str | os.PathLike[str] | None = None,
    *,
    step: int | None = None,
    depth: int | None = None,
    values: bool = True,
) -> None:
    """Write a file: `save(tree_or_run, path)`, or `save(game, state, path)`.

    The suffix is .svg, .png, .pdf, .gif, .tex, .html, .csv or .json. A run as .pdf or
    .gif has all its steps, unless `step` picks one. Other options are as for `draw`.

    >>> import minimax_edu as mm, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     mm.save(mm.read_tree([[4, 7], [2, 9]]), f"{folder}/tree.json")
    ...     mm.read_tree(f"{folder}/tree.json")
    <Game tree of 7 nodes, value 4>
    """
    if path is None:
        state, path = None, state
    target = destination(path, SUFFIXES)
    suffix = target.suffix.lower()
    if suffix in PICTURES:
        content = _picture(suffix, subject, state, step, depth, values)
    elif depth is not None or not values or (step is not None and suffix != ".html"):
        raise ValueError(
            f"A {suffix} file holds it all: omit step=, depth= and values=."
        )
    elif suffix == ".json":
        content = json_of(_tree_behind(subject, state))
    else:
        run = subject if isinstance(subject, Run) else _plain_run(subject, state)
        view = view_of(run)
        content = table_of(view) if suffix == ".csv" else webpage_of(view, step or 0)
    if isinstance(content, str):
        content = content.encode(errors="replace")
    write_whole(target, content)


def destination(path: object, suffixes: tuple[str, ...]) -> Path:
    """Check a path before any slow work is done for it."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f'Give a file name such as "tree{suffixes[0]}", not {brief(path)}.'
        )
    target = Path(os.path.expanduser(path))
    if target.suffix.lower() not in suffixes:
        raise ValueError(
            f"The name {target.name!r} must end in {listing(suffixes, 'or')}."
        )
    if target.is_dir():
        raise ValueError(f"{str(target)!r} is a folder. Choose another name.")
    if not target.parent.is_dir():
        raise FileNotFoundError(
            f"There is no folder {str(target.parent)!r} to save in."
        )
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise PermissionError(f"You may not write to {str(target)!r}.")
    return target


def _picture(
    suffix: str,
    subject: Any,
    state: State,
    step: int | None,
    depth: int | None,
    values: bool,
) -> bytes | str:
    if suffix == ".tex":
        return tikz_picture(
            page_of(subject, state, step, depth, values, WIDEST_IN_TEX)[0]
        )
    if suffix == ".svg":
        return svg_document(page_of(subject, state, step, depth, values)[0])
    from minimax_edu.export import painted  # matplotlib is slow to import

    write = {".png": painted.png, ".pdf": painted.pdf, ".gif": painted.gif}[suffix]
    if suffix != ".png" and isinstance(subject, Run) and step is None and values:
        slides = Slides(view_of(subject), depth)
        steps = painted.within_limit(len(slides.view.steps))
        return write([slides.page(index, numbered=True) for index in steps])
    return write([page_of(subject, state, step, depth, values)[0]])


def _plain_run(subject: Any, state: State) -> Run:
    try:
        return trace(minimax, subject, state)
    except ChanceError:
        return trace(expectiminimax, subject, state)


def _tree_behind(subject: Any, state: State) -> GameTree:
    if isinstance(subject, Run):
        recording = view_of(subject).recording
        subject, state = recording.game, recording.state
    game, state = game_and_state(subject, state)
    if isinstance(game, GameTree) and state == game.initial:
        tree = game
    else:
        tree = build_tree(game, state)
    if tree.number_of_nodes() > MAX_NODES:
        raise too_many()
    return tree
