"""The shapes of one node. Shape carries all that colour does, for greyscale print."""

from math import hypot

from minimax_edu.figures.boards import board_shapes, board_size, cell_size
from minimax_edu.figures.layout import (
    LINE_HEIGHT,
    MARGIN,
    VALUE_SIZE,
    Layout,
    Place,
    name_offset,
    pill_lines,
    title_lines,
)
from minimax_edu.figures.shapes import Box, Path, Point, Shape, Text, one_line
from minimax_edu.game import CHANCE, MAX, MIN
from minimax_edu.tracing.outline import Spot
from minimax_edu.tracing.steps import Mark
from minimax_edu.words import number

SKIPPED = ("pruned", "spared")


def parts_of(layout: Layout, spot: Spot, mark: Mark) -> list[list[Shape]]:
    """The node's parts, from the back to the front. Each changes on its own."""
    if mark.status == "hidden":
        return [[], [], [], [], []]
    place = layout.places[spot.node]
    is_root = spot is layout.outline.root
    parent = None if is_root else layout.outline.spots[spot.node[:-1]]
    return [
        [_outline(spot, place, "glow", 11, "glow")] if mark.current else [],
        _edge(parent, layout.places[parent.node], place, mark) if parent else [],
        _head(spot, parent, place, mark.status in SKIPPED),
        _leaf(spot, place, mark) if spot.is_leaf else _inner(spot, place, mark),
        _pill(place, mark),
    ]


def row_titles(layout: Layout) -> list[Shape]:
    """MAX or MIN beside each row in which one player has all the moves."""
    shapes: list[Shape] = []
    for row in layout.rows:
        inner = [spot for spot in row if not spot.is_leaf]
        if len({spot.player for spot in inner}) == 1 and layout.outline.root.children:
            player, y = inner[0].player, layout.places[inner[0].node].y
            lines = title_lines(layout.outline, player)
            for index, line in enumerate(lines):
                at = y + index * LINE_HEIGHT
                shapes.append(
                    Text(MARGIN / 2, at, line, player, bold=not index, anchor="start")
                )
    return shapes


def _outline(
    spot: Spot, place: Place, stroke: str, width: float, fill: str, dashed: bool = False
) -> Shape:
    x, y, across, down = place.x, place.y, place.across, place.down
    if spot.is_leaf:
        corner = 0 if spot.estimate else 5
        return Box(x, y, across, down, corner, stroke, width, fill, dashed)
    if spot.player == CHANCE:
        return Box(x, y, across, down, down / 2, stroke, width, fill, dashed)
    tip = -down / 2 if spot.player == MAX else down / 2
    points = (x, y + tip), (x + across / 2, y - tip), (x - across / 2, y - tip)
    return Path(points, stroke, width, fill, dashed)


def _leaf(spot: Spot, place: Place, mark: Mark) -> list[Shape]:
    assert spot.utility is not None
    read = mark.status in ("open", "done")
    fill = "panel" if read and not spot.estimate else "paper"
    stroke = ("soft" if spot.estimate else "ink") if read else "faint"
    text = ("≈" if spot.estimate else "") + number(spot.utility)
    shapes = [
        _outline(spot, place, stroke, 1.5, fill, mark.status in SKIPPED),
        Text(place.x, place.y, text, "ink" if read else "soft", VALUE_SIZE, read),
    ]
    if spot.name:
        below = place.y + (place.down + LINE_HEIGHT) / 2 + 2
        shapes.append(Text(place.x, below, one_line(spot.name), "soft"))
    return shapes


def value_height(spot: Spot, place: Place) -> float:
    """A value stands near its triangle's base, where there is room."""
    return place.y + (place.down / 2 - 11) * {MAX: 1, MIN: -1}.get(spot.player, 0)


def _inner(spot: Spot, place: Place, mark: Mark) -> list[Shape]:
    reached = mark.status in ("open", "done")
    stroke, fill = spot.player if reached else "faint", "paper"
    if mark.exact:
        fill = spot.player
    to_base = value_height(spot, place) - place.y
    name_x = place.x - name_offset(spot, place)
    shapes = [
        _outline(
            spot, place, stroke, 2 if reached else 1.5, fill, mark.status in SKIPPED
        ),
        Text(name_x, place.y - to_base, one_line(spot.name), "soft", anchor="end"),
    ]
    if mark.text:
        colour = "paper" if mark.exact else spot.player
        shapes.append(
            Text(place.x, place.y + to_base, mark.text, colour, VALUE_SIZE, True)
        )
    if spot.is_folded:  # three dots: there is more below
        y, dot = place.y + place.down / 2 + 10, "soft" if reached else "faint"
        shapes += [Box(place.x + dx, y, 4, 4, 2, None, fill=dot) for dx in (-8, 0, 8)]
    return shapes


def _head(spot: Spot, parent: Spot | None, place: Place, faded: bool) -> list[Shape]:
    shapes: list[Shape] = []
    y = place.top
    for text, colour in ((spot.label, "soft"), (spot.caption, "ink")):
        if text:
            middle = y + LINE_HEIGHT / 2
            shapes.append(
                Text(place.x, middle, one_line(text), "soft" if faded else colour)
            )
            y += LINE_HEIGHT
    if spot.picture:
        cell = cell_size(spot.picture)
        left = place.x - board_size(spot.picture, cell)[0] / 2
        before = parent.picture if parent else None
        shapes += board_shapes(spot.picture, left, y, cell, before=before, faded=faded)
    return shapes


def edge_ends(above: Place, place: Place) -> tuple[Point, Point]:
    return (above.x, above.y + above.down / 2), (place.x, place.top)


def _edge(parent: Spot, above: Place, place: Place, mark: Mark) -> list[Shape]:
    ends = edge_ends(above, place)
    styles = {"open": ("ink", 2.5), "done": ("soft", 1.3)}
    stroke, width = styles.get(mark.status, ("faint", 1.3))
    if mark.chosen:
        stroke, width = parent.player, 3.5
    line = Path(ends, stroke, width, dashed=mark.status in SKIPPED)
    return [line, *double_stroke(*ends)] if mark.struck else [line]


def double_stroke(start: Point, end: Point) -> list[Shape]:
    """Two short strokes across an edge, near the child, where edges are apart."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    strokes: list[Shape] = []
    for along in (0.68 * length - 3, 0.68 * length + 3):
        x, y = start[0] + dx * along, start[1] + dy * along
        reach_x, reach_y = 7 * dy - 2 * dx, -7 * dx - 2 * dy
        ends = (x - reach_x, y - reach_y), (x + reach_x, y + reach_y)
        strokes.append(Path(ends, "ink", 2))
    return strokes


def _pill(place: Place, mark: Mark) -> list[Shape]:
    if not (lines := pill_lines(mark)):
        return []
    left = place.x + place.across / 2 + 4
    alpha, beta = lines
    return [
        Box(left + place.pill / 2, place.y, place.pill, 38, 7, "faint", 1, "paper"),
        Text(left + 5, place.y - 8.5, alpha, anchor="start"),
        Text(left + 5, place.y + 8.5, beta, anchor="start"),
    ]
