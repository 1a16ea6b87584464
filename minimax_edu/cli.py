"""The `minimax-edu` command: copy the lessons to a folder and open JupyterLab there."""

import argparse
import hashlib
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from minimax_edu import __version__

PACKAGE = Path(__file__).resolve().parent
FIRST_LESSON = "01_toy_tree.ipynb"
# The hash of each file as it was copied, which tells an old copy from a changed one.
MANIFEST = ".minimax-edu.json"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")  # one line, without the usage


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    options, for_jupyter = parser.parse_known_args(argv)
    # Bare words are kept for subcommands.
    if for_jupyter and not for_jupyter[0].startswith("-"):
        parser.error(
            f"there is no command {for_jupyter[0]!r}. To choose where the lessons "
            "go, use --folder."
        )
    if not options.folder:
        parser.error("--folder needs the name of a folder.")
    folder = Path(os.path.expanduser(options.folder))
    try:
        outdated = copy_lessons(lessons_folder(), folder)
    except OSError as error:
        return _fail(_explain(error, folder))
    for name in outdated:
        print(f"Kept your {name}. To get the new version, rename or delete yours.")
    print(f"The lessons are in {folder.resolve()}", flush=True)
    try:
        return open_lab(folder, for_jupyter)
    except KeyboardInterrupt:  # while JupyterLab loads, before it handles Ctrl+C
        return 130


def _parser() -> _Parser:
    parser = _Parser(
        prog="minimax-edu",
        usage="%(prog)s [--folder FOLDER] [JupyterLab options]",
        description="Copy the minimax lessons into a folder and open the first in "
        "JupyterLab. A file that you have changed is never overwritten.",
        epilog="Other options go on to JupyterLab, such as --no-browser or "
        "--port 8890. Press Ctrl+C twice to stop it.",
        allow_abbrev=False,  # or we could take one of JupyterLab's options for ours
    )
    parser.add_argument(
        "--folder",
        default="minimax-lessons",
        help="where your copies go (default: ./%(default)s)",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {__version__}"
    )
    return parser


def lessons_folder() -> Path:
    """The notebooks in the wheel or, in an editable install, in the repository."""
    for folder in (PACKAGE / "notebooks", PACKAGE.parent / "notebooks"):
        if (folder / FIRST_LESSON).is_file():
            return folder
    raise FileNotFoundError("this installation has no lessons. Install it again.")


def copy_lessons(source: Path, folder: Path) -> list[str]:
    """Add missing lessons and update untouched ones.

    Returns the names of the user's files that stood in the way of a new version.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(source):  # an author, working on the originals
        return []
    before = _read_manifest(folder)
    copied, outdated = dict(before), []
    for lesson in sorted(source.glob("[!.]*.ipynb")):
        name, content = lesson.name, lesson.read_bytes()
        new, present = _hash(content), _hash_at(folder / name)
        if present == new:
            copied[name] = new
        elif present is None or present == before.get(name):
            _write(folder / name, content)
            copied[name] = new
        elif before.get(name) != new:
            outdated.append(name)
    if copied != before:
        _write(folder / MANIFEST, json.dumps(copied, indent=1).encode())
    return outdated


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _hash_at(path: Path) -> str | None:
    """The hash of a file, or None if the name is free."""
    if path.is_symlink() or path.is_dir():
        return "not a copy"  # we make neither, so it is the user's
    return _hash(path.read_bytes()) if path.exists() else None


def _read_manifest(folder: Path) -> dict[str, str]:
    # Without a manifest, every file that differs counts as changed, which is safe.
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _write(path: Path, content: bytes) -> None:
    """All or nothing: half a lesson would later pass for the user's own work."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _explain(error: OSError, folder: Path) -> str:
    if error.strerror is None:
        return str(error)
    cause = "It is not a folder" if type(error) is FileExistsError else error.strerror
    return (
        f"cannot copy the lessons to {str(folder)!r}. {cause}. Choose another place "
        "with --folder."
    )


def open_lab(folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab in this process, so with this Python, until it is stopped."""
    try:
        from jupyterlab.labapp import LabApp  # slow, and --help must not wait for it
    except ImportError as error:
        return _fail(f"JupyterLab cannot start ({error}). Run: pip install jupyterlab")
    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        # Unlike a file argument, this also goes into the address that is printed.
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
    }
    # Jupyter refuses an option that is given twice.
    given = {option.partition("=")[0] for option in options}
    defaults = [f"{name}={value}" for name, value in ours.items() if name not in given]
    LabApp.launch_instance(argv=[*defaults, *options])
    return 0


def _fail(message: str) -> int:
    print(f"minimax-edu: {message}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
