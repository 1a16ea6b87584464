"""All the steps of a run as one set of shapes, each on show for a span of steps."""

from dataclasses import dataclass

from minimax_edu.figures.layout import Layout
from minimax_edu.figures.nodes import parts_of, row_titles
from minimax_edu.figures.shapes import Scene, Shape
from minimax_edu.game import Node
from minimax_edu.tracing.outline import Outline
from minimax_edu.tracing.steps import Mark

Changes = dict[Node, Mark]


@dataclass
class Layer:
    start: int
    stop: int  # the first step at which it is gone
    shapes: list[Shape]
    depth: int  # layers with a larger depth are painted later


class Film:
    def __init__(
        self, outline: Outline, changes: list[Changes], layout: Layout | None = None
    ) -> None:
        shown = [
            {node: mark for node, mark in step.items() if node in outline.spots}
            for step in changes
        ]
        self.layout = layout or Layout(outline, marks_in(shown))
        self.length = len(shown)
        self.layers = [Layer(0, self.length, row_titles(self.layout), 0)]
        latest: dict[tuple[Node, int], Layer] = {}
        shown[0] = dict.fromkeys(outline.spots, Mark()) | shown[0]
        for index, step in enumerate(shown):
            for node, mark in step.items():
                parts = parts_of(self.layout, outline.spots[node], mark)
                for depth, shapes in enumerate(parts):
                    old = latest.get((node, depth))
                    if old and old.shapes == shapes:
                        continue
                    if old:
                        old.stop = index
                    latest[node, depth] = Layer(index, self.length, shapes, depth)
                    if shapes:
                        self.layers.append(latest[node, depth])
        self.layers.sort(key=lambda layer: layer.depth)

    def scene(self, step: int) -> Scene:
        on_show = [layer for layer in self.layers if layer.start <= step < layer.stop]
        shapes = [shape for layer in on_show for shape in layer.shapes]
        return Scene(self.layout.width, self.layout.height, shapes)


def marks_in(changes: list[Changes]) -> list[tuple[Node, Mark]]:
    return [pair for step in changes for pair in step.items()]
