"""Draw a question's tree with its boxes: empty for the sheet, filled in for the key.

A node's boxes stand beside it. Where that makes the tree too wide, they go in a table.
"""

from dataclasses import replace
from typing import TypeAlias

from minimax_edu.exercises.exercise import Exercise
from minimax_edu.exercises.parts import PARTS, solutions_of
from minimax_edu.exercises.question import ALPHA_BETA, MINIMAX, VALUES
from minimax_edu.exercises.wording import Wording
from minimax_edu.figures.layout import Layout, Sizes
from minimax_edu.figures.nodes import Animation
from minimax_edu.figures.shapes import Box, Polyline, Scene, Shape, Text, text_width
from minimax_edu.game import CHANCE, MAX, MIN, Node
from minimax_edu.tracing.steps import Changes, NodeStyle
from minimax_edu.tracing.visible import SizeLimit, VisibleTree
from minimax_edu.words import one_line

BOX_ACROSS, BOX_DOWN = 44, 26  # 11.6 by 6.9 mm, unless the tree is shrunk
ROW, SPACE = 18, 6  # a line of a key's table, and the gap between two of its values
ROOMY = Sizes(triangle=2 * BOX_DOWN)  # so that edges pass above and below two boxes
# For each row's title, the numbers in each node's box. All but the last are old ones.
Boxes: TypeAlias = dict[str, dict[Node, list[str]]]


class SheetTree:
    """One variant's tree, as it is set or as it is worked."""

    def __init__(
        self, exercise: Exercise, say: Wording, *, worked: bool, leaves: bool = True
    ) -> None:
        self.labels = exercise.names.labels
        self.worked, self.has_leaves = worked, leaves
        whole = SizeLimit(len(self.labels), len(self.labels))
        self.visible = VisibleTree(exercise.tree, (), whole, names=self.labels)
        self.visible.titles = {p: one_line(say(p)) for p in (MAX, MIN, CHANCE)}
        for node, shown in self.visible.nodes.items():
            shown.name = self.labels[node]
            if shown.is_leaf and not leaves:  # a box's width must not tell its number
                shown.utility, shown.is_estimate = -10, False
        self.boxes = _boxes(exercise, say, worked)
        self.styles = dict.fromkeys(self.visible.nodes, NodeStyle("done"))
        if worked:
            self.styles = _worked_styles(exercise)

    def bare(self, sizes: Sizes | None = None) -> Scene:
        """The tree alone."""
        return self._drawn(Layout(self.visible, [self.styles], sizes))

    def _drawn(self, layout: Layout) -> Scene:
        scene = Animation(self.visible, [self.styles], layout).scene(0)
        if not self.has_leaves:
            leaves = (n for n, shown in self.visible.nodes.items() if shown.is_leaf)
            boxes = {(layout.places[leaf].x, layout.places[leaf].y) for leaf in leaves}
            scene.shapes[:] = [
                shape
                for shape in scene.shapes
                if not (isinstance(shape, Text) and (shape.x, shape.y) in boxes)
            ]
        return scene

    def with_boxes(self) -> Scene | None:
        """The tree with its boxes beside the nodes, if there are at most two a node."""
        if not 0 < len(self.boxes) <= 2:
            return None
        title = max(map(text_width, self.boxes)) + 8
        nodes = {node for row in self.boxes.values() for node in row}
        room = {node: title + self._width(node) + 4 for node in nodes}
        layout = Layout(self.visible, [self.styles], ROOMY, room)
        scene = self._drawn(layout)
        down = ROW + 2 if self.worked else BOX_DOWN
        for row, (text, boxes) in enumerate(self.boxes.items()):
            for node, numbers in boxes.items():
                place = layout.places[node]
                left = place.x + place.across / 2 + title
                y = place.y + down * (row - (len(self.boxes) - 1) / 2)
                scene.shapes.append(Text(left - 4, y, text, "soft", anchor="end"))
                scene.shapes += _box(left, y, self._width(node), down, numbers)
        return scene

    def table(self, width: float) -> list[Scene]:
        """The boxes as a table with a column for each node, in strips of this width."""
        if not self.boxes:
            return []
        title, down = (
            max(map(text_width, self.boxes)) + 8,
            ROW if self.worked else BOX_DOWN,
        )
        strips, left = list[Scene](), width
        for node in dict.fromkeys(n for row in self.boxes.values() for n in row):
            name = one_line(self.labels[node])
            across = max(self._width(node), text_width(name) + SPACE)
            rows = [ROW + down * (row + 0.5) for row in range(len(self.boxes))]
            if left + across > width:
                titles = zip(rows, self.boxes, strict=True)
                shapes: list[Shape] = [
                    Text(0, y, t, "soft", anchor="start") for y, t in titles
                ]
                strips.append(Scene(width, ROW + down * len(rows) + 4, shapes))
                left = title
            strips[-1].shapes.append(Text(left + across / 2, ROW / 2, name))
            for y, boxes in zip(rows, self.boxes.values(), strict=True):
                strips[-1].shapes += _box(left, y, across, down, boxes.get(node, []))
            left += across
        return strips

    def _width(self, node: Node) -> float:
        if not self.worked:
            return BOX_ACROSS
        rows = (row.get(node, []) for row in self.boxes.values())
        return SPACE + max(sum(text_width(n) + SPACE for n in row) for row in rows)


def _boxes(exercise: Exercise, say: Wording, worked: bool) -> Boxes:
    solutions = solutions_of(exercise)
    if worked and exercise.prunes:  # they explain the cuts, so every key has them
        solutions |= PARTS[ALPHA_BETA].key(exercise)
    boxes: Boxes = {}
    for blank, solution in solutions.items():
        if (
            blank.node is not None
            and not blank.in_node
            and (solution.shown or not worked)
        ):
            row = boxes.setdefault(one_line(say(blank.field)), {})
            row[blank.node] = solution.shown if worked else []
    return boxes


def _worked_styles(exercise: Exercise) -> Changes:
    """Each node as the search leaves it, with the value that belongs in it."""
    styles = {
        n: style for step in exercise.run.steps for n, style in step.changes.items()
    }
    if MINIMAX in exercise.asked and VALUES not in exercise.asked:
        for blank, solution in PARTS[MINIMAX].key(exercise).items():
            assert blank.node is not None
            style = styles[blank.node]
            is_filled = not style.is_left_out
            styles[blank.node] = replace(style, text=solution.shown[0], exact=is_filled)
    return {
        n: replace(style, window=None, current=False) for n, style in styles.items()
    }


def _box(
    left: float, y: float, across: float, down: float, numbers: list[str]
) -> list[Shape]:
    """A box with its numbers in a row. All but the last are struck through."""
    shapes: list[Shape] = [
        Box(left + across / 2, y, across, down, 0, "faint", 1, "paper")
    ]
    for place, text in enumerate(numbers, 1):
        left, is_old = left + SPACE, place < len(numbers)
        right = left + text_width(text)
        shapes.append(Text((left + right) / 2, y, text, "soft" if is_old else "ink"))
        if is_old:  # aslant, so that it cannot pass for a minus sign
            shapes.append(Polyline(((left - 1, y + 5), (right + 1, y - 5)), "min", 1))
        left = right
    return shapes
