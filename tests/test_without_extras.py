import os
import subprocess
import sys

import pytest
from refresh_notebooks import LESSONS

USE_EXTRAS = [path for path in LESSONS if "ImportError" in path.read_text("utf-8")]


@pytest.mark.parametrize("lesson", USE_EXTRAS, ids=lambda path: path.stem)
def test_a_lesson_survives_without_chess_and_openspiel(lesson, tmp_path):
    hidden = tmp_path / "hidden"
    hidden.mkdir()
    for module in ("chess", "pyspiel"):
        (hidden / f"{module}.py").write_text(
            f"open({str(tmp_path / 'tried')!r}, 'w')\nraise ImportError"
        )
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    paths = [str(hidden), *filter(None, [os.environ.get("PYTHONPATH")])]
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "--nbval-lax",
            "--nbval-current-env",
            lesson.name,
        ],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    assert (tmp_path / "tried").exists()
