"""The script and the style sheet, read from static/."""

import re
from functools import cache
from importlib.resources import files

MODULES = ("dom", "canvas", "quiz", "pane", "player", "screen")


def _read(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


@cache
def script(*extra: str) -> str:
    """The modules as one, since neither a widget nor a saved page can fetch more."""
    joined = "\n".join(_read(f"{name}.js") for name in (*MODULES, *extra))
    return re.sub(r"^import .*;$", "", joined, flags=re.MULTILINE)


def loader() -> str:
    return _read("loader.js")


def style() -> str:
    return _read("screen.css")
