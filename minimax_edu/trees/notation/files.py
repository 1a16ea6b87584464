"""A file's text, however it was saved."""

import codecs
import os
import re
from pathlib import Path

from minimax_edu.trees.limits import MAX_BYTES, too_long

FILE_NAME = re.compile(r"[^\n\[{,=]{1,250}\.(?:[a-z][a-z0-9]{1,4})", re.IGNORECASE)
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class NoSuchFileError(FileNotFoundError, ValueError):
    """A string that is neither a file nor a tree is both kinds of error."""


def names_a_file(text: str) -> bool:
    if len(text) > 4096 or re.fullmatch(r"[\d\W]*", text):
        return False
    return os.path.isfile(os.path.expanduser(text)) or bool(
        FILE_NAME.fullmatch(text) and not text.endswith(".inf")
    )


def text_of_file(name: str | os.PathLike[str]) -> str:
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise ValueError(f"{path} is a folder, not a file with a tree in it.")
    if not os.path.exists(path):
        where = "" if path.is_absolute() else f" in {Path.cwd()}"
        raise NoSuchFileError(f"There is no file {str(path)!r}{where}.")
    with path.open("rb") as file:
        return decoded(file.read(MAX_BYTES + 1))


def decoded(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise too_long()
    marked = [name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)]
    if not marked and b"\0" in data[:2]:
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in marked[:1] or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith("%PDF"):
            return text
    raise ValueError(
        "This is not a text file. Save a spreadsheet as CSV, or copy the tree out of "
        "a PDF or a slide and paste it."
    )
