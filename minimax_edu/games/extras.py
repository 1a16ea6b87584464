"""Import a package that only some games need."""

from importlib import import_module
from typing import Any


def optional(module: str, package: str, game: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise ModuleNotFoundError(
            f"{game} needs a package that is missing. Run: pip install {package}",
            name=module,
        ) from error
