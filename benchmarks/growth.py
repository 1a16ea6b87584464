"""Time and peak memory at a usual size and at ten times that, and the import time."""

import random
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path
from time import process_time

import minimax_edu as mm

IMPORT = (
    "import sys, time; start = time.process_time(); import minimax_edu; "
    "print(1000 * (time.process_time() - start), "
    "sorted({'matplotlib', 'ipywidgets', 'networkx'} & set(sys.modules)))"
)


def text_of(branches):
    """A tree of 10 nodes a branch."""
    rng = random.Random(0)
    return str(
        [
            [[rng.randrange(100) for _ in range(2)] for _ in range(3)]
            for _ in range(branches)
        ]
    )


def measure(work):
    start = process_time()
    work()
    seconds = process_time() - start
    tracemalloc.start()  # apart from the timing, which it would slow
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * seconds, peak / 1e6


def tasks(branches, folder):
    text = text_of(branches)
    tree = mm.read_tree(text)

    def run():
        return mm.trace(mm.minimax, tree)

    return {
        "read": lambda: mm.read_tree(text),
        "trace": lambda: run().steps,
        "draw": lambda: mm.draw(run()).png(),
        "save .html": lambda: mm.save(run(), folder / "run.html"),
        "save .pdf": lambda: mm.save(run(), folder / "run.pdf"),
    }


def main():
    milliseconds, loaded = subprocess.check_output(
        [sys.executable, "-c", IMPORT], text=True
    ).split(" ", 1)
    print(
        f"import minimax_edu: {float(milliseconds):.0f} ms; also loads {loaded.strip()}"
    )
    with tempfile.TemporaryDirectory() as folder:
        small, large = (tasks(branches, Path(folder)) for branches in (2, 20))
        print("At 21 nodes, and at 201:")
        for name, work in small.items():
            work()  # imports and fonts
            (time, memory), (time10, memory10) = measure(work), measure(large[name])
            print(
                f"{name:>10}: {time:6.1f} ms, then {time10 / time:4.1f} times that; "
                f"{memory:5.2f} MB, then {memory10 / memory:4.1f} times that"
            )


if __name__ == "__main__":
    main()
