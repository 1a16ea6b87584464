"""`minimax-edu grade`: run a teacher's checks on a folder of submissions."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import current_thread, main_thread

from minimax_edu.cli.checks_file import checks_in
from minimax_edu.cli.class_folder import Submission, submissions_in
from minimax_edu.cli.submission import explained
from minimax_edu.figures.table import csv_of, text_cell
from minimax_edu.files import destination, write_whole
from minimax_edu.overwriting import require_nothing_lost, require_replaceable
from minimax_edu.progress import progress
from minimax_edu.validation import require_seconds, require_whole
from minimax_edu.words import plural

HEADINGS = ["student", "file", "problem"]
OWN_HEADER = rb"\A\W*student\W+file\W+problem\W"
NO_SANDBOX = "This is no sandbox: each submission runs with all your rights."
WAITING = "It has not been graded yet."
POLL_SECONDS = 0.05
# One thread each, since the submissions already use every core.
ENVIRONMENT = {
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "TQDM_DISABLE": "1",
}


@dataclass(eq=False)
class Row:
    """One student's line in the table."""

    submission: Submission
    problem: str
    results: dict[str, list[str]] = field(default_factory=dict)  # verdict and message


class GradesFile:
    """The table. It replaces earlier grades only once it is complete."""

    def __init__(self, output: str, folder: Path) -> None:
        self.target, self.folder = destination(output, (".csv",)), folder
        self.spare = self.target.with_stem(f"{self.target.stem}-new")
        for path in (self.target, self.spare):
            require_replaceable(path, own=OWN_HEADER)
        self.has_earlier = self.target.exists() and self.target.stat().st_size > 0
        self.saved_as: Path | None = None

    def save(self, rows: list[Row], names: list[str]) -> None:
        headings = [part for name in names for part in (name, f"{name} message")]
        table = [[*HEADINGS, *headings]]
        for row in rows:
            work, file = row.submission, ""
            if work.main:
                file = work.files[work.main].relative_to(self.folder).as_posix()
            cells = [part for name in names for part in row.results.get(name, ["", ""])]
            table.append([*map(text_cell, [work.student, file, row.problem, *cells])])
        content = csv_of(table).encode(errors="replace")
        is_partial = any(row.problem == WAITING for row in rows)
        keeps_earlier = is_partial and self.has_earlier
        paths = [self.spare] if keeps_earlier else [self.target, self.spare]
        # Windows lets nobody replace a file that is open in Excel.
        for path in paths:
            try:
                write_whole(path, content)
            except PermissionError:
                if path == self.spare and not is_partial:
                    raise
                continue
            if self.saved_as == self.spare != path:
                with suppress(OSError):
                    self.spare.unlink()
            self.saved_as = path
            return


def grade(options: Namespace) -> int:
    checks, folder = Path(options.checks).resolve(), Path(options.folder).resolve()
    file = GradesFile(options.output, folder)
    require_seconds(options.seconds)
    require_whole(options.memory, "--memory", 100)
    jobs = require_whole(options.jobs, "--jobs", 1)
    names = _names_of_checks(checks)
    ours = {checks, file.target.resolve(), file.spare.resolve()}
    found = submissions_in(folder, options.file, ours)
    students = [each.student for each in found]
    require_nothing_lost(file.target, HEADINGS, students, " message")
    rows = [Row(each, each.problem or WAITING) for each in found]
    print(NO_SANDBOX, file=sys.stderr)
    waiting = [row for row in reversed(rows) if row.submission.main]
    running = list[Grading]()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        progress(None, "Grading", "submission", total=len(waiting)) as bar,
        _hanging_up_interrupts(),
    ):
        try:
            while waiting or running:
                while waiting and len(running) < jobs:
                    place = Path(scratch, str(len(waiting)))
                    running.append(Grading(waiting.pop(), checks, place, options))
                time.sleep(POLL_SECONDS)
                for done in [each for each in running if each.is_over()]:
                    done.finish(names)
                    running.remove(done)
                    file.save(rows, names)
                    bar.update()
        except KeyboardInterrupt:
            file.save(rows, names)
            print(
                f"Interrupted. The finished rows are in {file.saved_as}",
                file=sys.stderr,
            )
            raise
        finally:
            for each in running:
                each.stop()
    for name in names:
        passed = sum(row.results.get(name, [""])[0] == "pass" for row in rows)
        print(f"{name}: {passed} of {len(rows)} passed")
    if unfinished := sum(bool(row.problem) for row in rows):
        print(f'See the column "problem" for {plural(unfinished, "submission")}.')
    if file.saved_as != file.target:
        print(f"{file.target} could not be replaced. Is it open in another program?")
    print(f"The grades are in {file.saved_as}")
    return 0


@contextmanager
def _hanging_up_interrupts() -> Iterator[None]:
    """Take a closed terminal, or a request to end, as Ctrl+C."""
    kinds = []
    if current_thread() is main_thread():
        known = (getattr(signal, name, None) for name in ("SIGHUP", "SIGTERM"))
        # One that is ignored, as under nohup, stays so.
        kinds = [k for k in known if k and signal.getsignal(k) == signal.SIG_DFL]
    for kind in kinds:
        signal.signal(kind, signal.default_int_handler)
    try:
        yield
    finally:
        for kind in kinds:
            signal.signal(kind, signal.SIG_DFL)


def _names_of_checks(path: Path) -> list[str]:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {str(path)!r}.")
    try:
        names = list(checks_in(path))
    except Exception as error:
        raise ValueError(
            f"{path.name} cannot be loaded. {explained(error, path)}"
        ) from None
    if not names:
        raise ValueError(f"{path.name} has no function whose name starts with check_.")
    return names


class Grading:
    """The process that grades a copy of one submission, and logs each stage."""

    def __init__(self, row: Row, checks: Path, place: Path, options: Namespace) -> None:
        work = row.submission
        assert work.main is not None
        self.row, self.log, self.seconds = row, place / "log", options.seconds
        for name, file in work.files.items():
            (copy := place / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):  # loading then says what is missing
                shutil.copyfile(file, copy)
        self.log.touch()
        main = place / "work" / work.main
        arguments = [checks, main, self.log, options.memory]
        self.deadline = time.monotonic() + self.seconds
        self.process = subprocess.Popen(
            # With -P, no student's random.py can stand in for Python's.
            [
                sys.executable,
                "-P",
                "-m",
                "minimax_edu.cli.submission",
                *map(str, arguments),
            ],
            cwd=main.parent,
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.PIPE,  # which closes if we are killed
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def is_over(self) -> bool:
        return self.process.poll() is not None or time.monotonic() > self.deadline

    def stop(self) -> None:
        """End the process, and any that it has started."""
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform != "win32":
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.communicate()

    def finish(self, names: list[str]) -> None:
        status, row = self.process.poll(), self.row
        self.stop()
        lines = self.log.read_text("utf-8").split("\n")[:-1]  # the last may be cut off
        row.results = {stage: rest for stage, *rest in map(json.loads, lines)}
        row.problem, *has_stopped = row.results.get("loading", [""])
        stages = [name for name in ["loading", *names] if name not in row.results]
        if has_stopped or not stages:
            return
        when = (
            "while it was loading" if stages[0] == "loading" else f"during {stages[0]}"
        )
        ending = f"It ended Python {when}, with status {status}."
        if status is None:
            ending = (
                f"It was stopped {when}, after {self.seconds:g} seconds. Look for a "
                "loop that never ends; if it is only slow, raise --seconds."
            )
        row.problem = f"{row.problem}\n{ending}".strip()
