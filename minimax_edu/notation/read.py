"""`read_tree`: turn what a person has into a game tree."""

import gc
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import networkx as nx

from minimax_edu.notation.assemble import tree_of, tree_of_graph
from minimax_edu.notation.brackets import read_brackets
from minimax_edu.notation.draft import MAX_BYTES, Draft, locator
from minimax_edu.notation.flat import Branching, is_flat, read_flat, with_branching
from minimax_edu.notation.graph_files import DOT, read_dot, read_graphml
from minimax_edu.notation.latex import BEGINNING, read_latex
from minimax_edu.notation.lines import no_tree, read_lines
from minimax_edu.notation.nested import FORMAT, drafts_of, interpreted
from minimax_edu.notation.parent_table import header_of_parents, read_parents
from minimax_edu.notation.pasted import start_of_brackets, unwrapped
from minimax_edu.notation.prose import apply_comments
from minimax_edu.trees.tree import GameTree

FILE_NAME = re.compile(r"[^\n\[{,=]{1,250}\.(?:[a-z][a-z0-9]{1,4})", re.IGNORECASE)
# A line up to its comment, passing over any "#" in quotes, and then the comment.
COMMENT_ON_PLAYERS = re.compile(
    r"""^(?:[^\n#/"']++|"(?:[^"\\\n]|\\.)*+"|(?<!\w)'[^'\n]*+'|["']|/(?!/))*+"""
    r"((?:#|//)(?=.*(?:max|min|chance)).*)",
    re.IGNORECASE | re.MULTILINE,
)


class NoSuchFileError(FileNotFoundError, ValueError):
    """Raised for a string that is neither a file nor a tree."""


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Pause the garbage collector, which would take half the time of a large tree."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def read_tree(
    source: Any, *, root: str | None = None, branching: Branching | None = None
) -> GameTree:
    """An annotated tree from text, lists, dicts, a file, or a networkx tree or DAG.

    MAX moves first, unless `root="min"` or the source says otherwise. A flat row of
    leaves needs `branching`: one number, or one for each level. What is not understood
    is refused, and a reading that is possible but unlikely comes with a warning.

    >>> tree = read_tree("MAX(MIN{55, 13}, MIN{43, 62}, MIN{13, 38})")
    >>> tree.nodes[()]["value"], tree.nodes[()]["best"]
    (43, [1])
    """
    if isinstance(source, nx.Graph):
        if branching is not None:
            raise ValueError("branching= is for a flat row of leaves, not a graph.")
        return tree_of_graph(source, root)
    if isinstance(source, os.PathLike) or _names_a_file(source):
        source = _read_file(source)
    if isinstance(source, bytes):
        source = _decoded(source)
    if isinstance(source, str):
        return tree_of(read_text(source, branching), root)
    return tree_of(with_branching(interpreted(drafts_of(source)), branching), root)


def _names_a_file(text: Any) -> bool:
    if not isinstance(text, str) or len(text) > 4096 or re.fullmatch(r"[\d\W]*", text):
        return False
    looks_like_one = FILE_NAME.fullmatch(text) and not text.endswith(".inf")
    return bool(looks_like_one) or os.path.isfile(os.path.expanduser(text))


def _read_file(name: str | os.PathLike[str]) -> bytes:
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise ValueError(f"{path} is a folder, not a file.")
    if not os.path.exists(path):
        where = "" if path.is_absolute() else f" in {Path.cwd()}"
        raise NoSuchFileError(f"There is no file {str(path)!r}{where}.")
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def text_of_file(name: str | os.PathLike[str]) -> str:
    return _decoded(_read_file(name))


def _decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit  # slow to import, and most trees are no files

    _require_short(data)
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text or text.startswith("%PDF"):
        raise ValueError(
            "This is not a text file, or it is UTF-16 without a byte order mark. Save "
            "it as UTF-8 text or CSV, or copy the text out of it."
        )
    return text


def _require_short(text: str | bytes) -> None:
    if len(text) > MAX_BYTES:
        limit = f"{MAX_BYTES // 10**6} MB"
        raise ValueError(f"The text is longer than {limit}, which is the limit.")


def read_text(text: str, branching: Branching | None) -> Draft:
    """Tell which notation a text is in, and read it."""
    _require_short(text)
    if re.match(r"\W*<(?:\?xml|graphml)", text):
        return with_branching(read_graphml(text.lstrip("\ufeff")), branching)
    if FORMAT in text[:200]:
        with suppress(json.JSONDecodeError, RecursionError):  # or it is no saved tree
            saved = json.loads(text)
            return with_branching(interpreted(drafts_of(saved)), branching)
    text = re.sub("\r\n?|[\u2028\u2029\x85\x0b\x0c]", "\n", text)
    text = re.sub("[\u00a0\u2007\u2009\u202f]", " ", text)
    text = re.sub(r"^[\ufeff\u200b]+|^```.*|\x1a\Z", "", text, flags=re.MULTILINE)
    if not text.strip():
        raise no_tree("")
    top = _read_shaped(text)
    if top is None:
        is_row = branching is not None or is_flat(text)
        top = read_flat(text, branching) if is_row else read_lines(text)
    else:
        top = with_branching(top, branching)
    where = locator(text)
    found = COMMENT_ON_PLAYERS.finditer(text)
    apply_comments(top, [(where(each.start(1)), each[1]) for each in found])
    return top


def _read_shaped(text: str) -> Draft | None:
    """Read a text that has a mark of its notation, or else return None."""
    if dot := DOT.search(text):
        return read_dot(text, dot.start())
    if latex := BEGINNING.search(text):
        return read_latex(text, latex)
    if header := header_of_parents(text):
        return read_parents(text, *header)
    start = start_of_brackets(text := unwrapped(text))
    return None if start is None else read_brackets(text, start)
