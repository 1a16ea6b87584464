"""Give every node a place, once, with room for all that it will ever show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from minimax_edu.figures.boards import board_size, cell_size
from minimax_edu.figures.shapes import one_line, text_width
from minimax_edu.game import CHANCE, MAX, MIN, Node
from minimax_edu.tracing.outline import Outline, Spot
from minimax_edu.tracing.steps import Mark
from minimax_edu.words import number

VALUE_SIZE = 15
TRIANGLE_HEIGHT, LEAF_HEIGHT, LINE_HEIGHT = 46, 34, 18
GAP, MARGIN, GUTTER = 8, 12, 46


@dataclass
class Place:
    """A node is a stack: its move's label, its state, then the shape with its value."""

    x: float = 0
    top: float = 0  # where the edge from its parent ends
    y: float = 0  # the middle of the shape
    across: float = 0
    down: float = 0
    left: float = 0  # how far it reaches from x
    right: float = 0
    pill: float = 0  # the width of its α and β


def pill_lines(mark: Mark) -> list[str]:
    """The two lines beside a node: α and β, or a note such as "12 games"."""
    if mark.window:
        return [f"α {number(mark.window[0])}", f"β {number(mark.window[1])}"]
    return mark.note.split()


def title_lines(outline: Outline, player: str) -> list[str]:
    sides = dict(zip((MAX, MIN), outline.sides, strict=False))
    return [player.upper(), *([sides[player]] if player in sides else [])]


class Layout:
    def __init__(self, outline: Outline, marks: Iterable[tuple[Node, Mark]]) -> None:
        self.outline = outline
        looks: dict[Node, set[Mark]] = defaultdict(set)
        for node, mark in marks:
            looks[node].add(mark)
        self.places = {n: _measure(s, looks[n]) for n, s in outline.spots.items()}
        self.rows: list[list[Spot]] = [[] for _ in range(outline.plies + 1)]
        for spot in outline.root.walk():
            self.rows[len(spot.node) - len(outline.root.node)].append(spot)
        contour = self._pack(outline.root)
        players = {spot.player for spot in outline.spots.values() if not spot.is_leaf}
        titles = [line for player in players for line in title_lines(outline, player)]
        widths = [max(GUTTER, text_width(title, bold=True)) for title in titles]
        gutter = max(widths) if outline.root.children else 0
        left = min(low for low, _ in contour) - MARGIN - gutter
        self.places[outline.root.node].x = -left
        for spot in outline.root.walk():
            for child in spot.children:
                self.places[child.node].x += self.places[spot.node].x
        self.width = max(high for _, high in contour) - left + MARGIN
        self.height = self._stack_rows()

    def _pack(self, spot: Spot) -> list[tuple[float, float]]:
        """Push the subtrees together. Returns the left and right reach of each level.

        Each child's x is left relative to its parent's.
        """
        contour: list[tuple[float, float]] = []
        for child in spot.children:
            other = self._pack(child)
            shared = zip(contour, other, strict=False)
            clear = [ours[1] - theirs[0] + GAP for ours, theirs in shared]
            # Cousins stand a little further apart than siblings.
            shift = max(clear[:1] + [need + GAP for need in clear[1:]], default=0)
            self.places[child.node].x = shift
            for level, (low, high) in enumerate(other):
                if level < len(contour):
                    contour[level] = contour[level][0], high + shift
                else:
                    contour.append((low + shift, high + shift))
        middle = self.places[spot.children[-1].node].x / 2 if spot.children else 0
        for child in spot.children:
            self.places[child.node].x -= middle
        place = self.places[spot.node]
        below = [(low - middle, high - middle) for low, high in contour]
        return [(-place.left, place.right), *below]

    def _stack_rows(self) -> float:
        y: float = MARGIN
        for row in self.rows:
            head = max(_head_height(spot) for spot in row)
            down = max(self.places[spot.node].down for spot in row)
            for spot in row:
                place = self.places[spot.node]
                place.y = y + head + place.down / 2
                place.top = y + head - _head_height(spot)
            notes = any(s.is_folded or (s.is_leaf and s.name) for s in row)
            y += head + down + (LINE_HEIGHT if notes else 0)
            # A wide fan needs more height, or its edges would lie on each other.
            spans = [
                self.places[s.children[-1].node].x - self.places[s.node].x
                for s in row
                if s.children
            ]
            y += min(110, max(34 if head > 40 else 52, max(spans) / 5)) if spans else 0
        return y + MARGIN


def _head_height(spot: Spot) -> float:
    height: float = LINE_HEIGHT * (bool(spot.label) + bool(spot.caption))
    if spot.picture:
        height += board_size(spot.picture, cell_size(spot.picture))[1] + 4
    return height


def _measure(spot: Spot, marks: set[Mark]) -> Place:
    texts = [mark.text for mark in marks]
    if spot.utility is not None:
        texts = [("≈" if spot.estimate else "") + number(spot.utility)]
    value = max((text_width(text, VALUE_SIZE, bold=True) for text in texts), default=0)
    name = text_width(one_line(spot.name))
    if spot.is_leaf:
        place = Place(across=max(LEAF_HEIGHT, value + 10), down=LEAF_HEIGHT)
        place.left = place.right = max(place.across, name) / 2
    else:
        # At the height of its text, a triangle has about 0.6 of its full width.
        across = max(46, value + 12) if spot.player == CHANCE else max(52, value / 0.6)
        place = Place(across=across, down=TRIANGLE_HEIGHT)
        place.right = place.across / 2
        place.left = max(place.right, name_offset(spot, place) + name)
    windows = [line for mark in marks for line in pill_lines(mark)]
    if windows:
        place.pill = max(map(text_width, windows)) + 10
        place.right += place.pill + 4
    head = max(text_width(one_line(spot.label)), text_width(one_line(spot.caption)))
    if spot.picture:
        head = max(head, board_size(spot.picture, cell_size(spot.picture))[0])
    place.left, place.right = max(place.left, head / 2), max(place.right, head / 2)
    return place


def name_offset(spot: Spot, place: Place) -> float:
    """A name ends this far left of the middle, in the triangle's empty corner."""
    return place.across * (0.48 if spot.player == CHANCE else 0.2) + 6
