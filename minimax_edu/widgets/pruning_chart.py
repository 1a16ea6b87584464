"""`pruning_chart`: how many leaves alpha-beta reads, by move order."""

from functools import cache
from random import Random
from statistics import mean
from typing import Any

from markupsafe import Markup

from minimax_edu.figures.chart import Series, depth_chart
from minimax_edu.figures.shapes import Scene
from minimax_edu.games.uniform import UniformTree, first_is_best
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.tracing.recording import TEXTBOOK
from minimax_edu.tracing.run import count
from minimax_edu.validation import require_whole
from minimax_edu.web.markup import bar, field, image, joined, tag
from minimax_edu.widgets.screen import Fields, Screen

# The largest tree has 78,125 leaves, which is searched while a slider is let go.
MOST_BRANCHING, MOST_DEPTH = 5, 7
RANDOM_TREES = 10


@cache
def leaves_read(branching: int, depth: int, order: str) -> float:
    def measure(score: Any, order: str = "given") -> int:
        tree = UniformTree(branching, depth, score)
        return count(alphabeta, tree, order=order).leaves

    if order == "random":
        draw = Random(0).random  # each leaf is read once, so it can be drawn then
        return mean(measure(lambda _: draw()) for _ in range(RANDOM_TREES))
    return measure(first_is_best, "given" if order == "best" else "reversed")


def knuth_moore(branching: int, depth: int) -> int:
    """The fewest leaves that can prove a uniform tree's value."""
    return int(branching ** ((depth + 1) // 2) + branching ** (depth // 2) - 1)


class PruningChart(Screen):
    def __init__(self, branching: int, depth: int) -> None:
        self._resize(branching, depth)
        super().__init__()
        self._show()

    def _resize(self, branching: int, depth: int) -> None:
        b, d = (
            require_whole(branching, "branching", 2),
            require_whole(depth, "depth", 2),
        )
        if b > MOST_BRANCHING or d > MOST_DEPTH:
            raise ValueError(
                f"The chart searches every tree, so it stops at branching="
                f"{MOST_BRANCHING} and depth={MOST_DEPTH}."
            )
        self._branching, self._depth = b, d

    def _series(self) -> list[Series]:
        b, depths = self._branching, range(1, self._depth + 1)

        def measured(name: str, order: str, colour: str) -> Series:
            return Series(
                name, [leaves_read(b, d, order) for d in depths], colour, True
            )

        return [
            Series("all leaves, b^d", [b**d for d in depths], "min", False),
            measured("worst move first", "worst", "min"),
            measured(f"random order, mean of {RANDOM_TREES}", "random", "ink"),
            Series(
                "Knuth and Moore", [knuth_moore(b, d) for d in depths], "max", False
            ),
            measured("best move first", "best", "max"),
        ]

    def _show(self) -> None:
        self._header = joined(
            bar(
                _slider("Branching b", "branching", self._branching, MOST_BRANCHING),
                _slider("Depth d", "depth", self._depth, MOST_DEPTH),
            ),
            tag("div", "mm-figure", image(self._still(), self._summary()), tabindex=0),
            tag("div", "mm-bar mm-small", "Points are measured; lines are formulas."),
        )

    def _on_resize(self, _: None, fields: Fields) -> None:
        self._resize(int(fields["branching"]), int(fields["depth"]))
        self._show()

    def _title(self) -> str:
        return f"Leaves read with b = {self._branching} ({TEXTBOOK[alphabeta]})"

    def _still(self) -> Scene:
        return depth_chart(self._title(), self._series())

    def _summary(self) -> str:
        counts = "; ".join(f"{s.name}: {s.counts[-1]:,.0f}" for s in self._series())
        return f"{self._title()}, at d = {self._depth}. {counts}"


def _slider(label: str, name: str, value: int, most: int) -> Markup:
    slider = field("input", name, "resize", type="range", min=2, max=most, value=value)
    return tag("label", "", label, slider, tag("b", "", value, aria_hidden="true"))


def pruning_chart(*, branching: int = 3, depth: int = 6) -> PruningChart:
    """A widget that charts the leaves that alpha-beta reads in uniform trees.

    >>> import minimax_edu as mm
    >>> mm.pruning_chart(branching=3, depth=4)
    <Leaves read with b = 3 ... worst move first: 81; ... best move first: 17>
    """
    return PruningChart(branching, depth)
