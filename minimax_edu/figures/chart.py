"""Counts against depth, on a logarithmic scale."""

from dataclasses import dataclass
from math import ceil, log10

from minimax_edu.figures.shapes import Box, Path, Scene, Shape, Text, text_width

LEFT, TOP, ACROSS, DOWN = 70, 34, 340, 240


@dataclass(frozen=True)
class Series:
    name: str
    counts: list[float]  # at depths 1, 2, 3…
    colour: str
    dotted: bool  # measured points; otherwise the line of a formula


def depth_chart(title: str, series: list[Series]) -> Scene:
    depths = len(series[0].counts)
    decades = max(1, ceil(log10(max(max(each.counts) for each in series))))

    def at(depth: int, amount: float) -> tuple[float, float]:
        x = LEFT + ACROSS * (depth - 0.7) / (depths - 0.7)
        return x, TOP + DOWN * (1 - log10(amount) / decades)

    shapes: list[Shape] = [Text(LEFT, 14, title, bold=True, anchor="start")]
    for decade in range(decades + 1):
        y = at(1, 10**decade)[1]
        shapes.append(Path(((LEFT, y), (LEFT + ACROSS, y)), "faint", 0.7))
        shapes.append(Text(LEFT - 6, y, f"{10**decade:,}", "soft", anchor="end"))
    for depth in range(1, depths + 1):
        shapes.append(Text(at(depth, 1)[0], TOP + DOWN + 14, str(depth), "soft"))
    shapes.append(Text(LEFT + ACROSS / 2, TOP + DOWN + 34, "depth d", "soft"))
    key, widest = LEFT + ACROSS + 40, 0.0
    for row, each in enumerate(series):
        points = [at(depth, amount) for depth, amount in enumerate(each.counts, 1)]
        y, size = TOP + 10 + 30 * row, 9
        if each.dotted:
            # Each series has its own marker, so that colour is not needed.
            corner, fill = [(0, each.colour), (5, "paper"), (5, each.colour)][row // 2]
            shapes += [
                Box(*point, size, size, min(corner, size / 2), each.colour, 2, fill)
                for point in [*points, (key, y)]
            ]
        else:
            for line in (points, [(key - 12, y), (key + 12, y)]):
                shapes.append(Path(tuple(line), each.colour, 1.5, dashed=row > 0))
        label = f"{each.name}: {each.counts[-1]:,.0f}"
        shapes.append(Text(key + 20, y, label, anchor="start"))
        widest = max(widest, text_width(label))
    return Scene(key + 28 + widest, TOP + DOWN + 48, shapes)
