"""`practice`: work a tree by hand, and be told why a step is wrong."""

from collections.abc import Iterator
from math import atan2, dist
from typing import Any

from markupsafe import Markup

from minimax_edu.figures.layout import Layout
from minimax_edu.figures.nodes import edge_ends, value_height
from minimax_edu.figures.pages import blank_scene
from minimax_edu.figures.shapes import Scene, scaled
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.outline import Spot
from minimax_edu.tracing.recording import Search
from minimax_edu.trees.tree import GameTree
from minimax_edu.tutor.answer import Answer
from minimax_edu.tutor.judge import Slip
from minimax_edu.tutor.mark import Exercise, Result
from minimax_edu.tutor.random_tree import random_tree
from minimax_edu.tutor.worksheet import task_of
from minimax_edu.web.markup import bar, button, field, image, joined, tag
from minimax_edu.web.payload import film_of, pane_of
from minimax_edu.widgets.screen import Fields, Screen
from minimax_edu.words import plural


class Practice(Screen):
    """`tree` is the exercise on show, and `result` the last check of it."""

    def __init__(self, tree: Any, search: Search) -> None:
        self._search = search
        self._set(tree)
        super().__init__()
        self._show({})

    def _set(self, tree: Any) -> None:
        exercise = Exercise(tree, self._search)
        if not exercise.view.outline.is_whole:
            raise ValueError(
                "This tree is too large to show whole. Pass a smaller one."
            )
        self._exercise, self.tree = exercise, exercise.tree
        self._spots = list(exercise.view.outline.spots.values())
        self._hinted: Slip | None = None
        self.result: Result | None = None

    def _show(self, fields: Fields, slip: Slip | None = None) -> None:
        outline = self._exercise.view.outline
        layout = Layout(outline, [])
        scale = max(1.0, min(1.3, 800 / layout.width))
        controls = self._controls(outline.root, layout, scale, fields, slip)
        picture = image(scaled(blank_scene(outline), scale), "Game tree")
        sheet = tag("div", "mm-board mm-sheet", picture, *controls)
        how = " Click a branch to strike it." * (self._search is not minimax)
        solution = "Hide solution" if self._film else "Show solution"
        self._header = joined(
            tag("div", "mm-bar mm-lead", task_of(self._search) + how),
            tag("div", "mm-canvas", sheet),
            bar(
                tag(
                    "span",
                    "mm-group",
                    button("check", None, "Check", kind="mm-primary"),
                    button("hint", None, "Hint"),
                    button("solution", None, solution),
                    button("new", None, "New tree"),
                ),
                tag("span", "mm-small", self._exercise.view.recording.convention),
            ),
        )

    def _controls(
        self,
        spot: Spot,
        layout: Layout,
        scale: float,
        fields: Fields,
        slip: Slip | None,
    ) -> Iterator[Markup]:
        """In the order of the search, which the Tab key then follows."""
        place, name = layout.places[spot.node], self._exercise.name

        def at(x: float, y: float) -> str:
            return f"left: {x * scale:.0f}px; top: {y * scale:.0f}px"

        for child in spot.children:
            if self._search is not minimax:
                (x, y), (x2, y2) = ends = edge_ends(place, layout.places[child.node])
                key = f"strike {self._spots.index(child)}"
                # The child's end of an edge, where it is clear of its siblings.
                style = (
                    f"{at(x + 0.68 * (x2 - x), y + 0.68 * (y2 - y))}; width: "
                    f"{0.6 * scale * dist(*ends):.0f}px; "
                    f"rotate: {atan2(y2 - y, x2 - x):.3f}rad"
                )
                yield field(
                    "input",
                    key,
                    None,
                    type="checkbox",
                    checked=bool(fields.get(key)),
                    aria_label=f"Strike {name(child.node)}, below {spot.name}",
                    aria_invalid="true" if slip and slip.child == child.node else None,
                    style=style,
                )
            yield from self._controls(child, layout, scale, fields, slip)
        if spot.children:
            key = f"value {self._spots.index(spot)}"
            wrong = slip and slip.node == spot.node and not slip.child
            yield field(
                "input",
                key,
                None,
                type="text",
                value=fields.get(key, ""),
                autocomplete="off",
                placeholder="?",
                aria_label=f"Value of {spot.name}",
                aria_invalid="true" if wrong else None,
                data_enter="check",
                style=at(place.x, value_height(spot, place)),
            )

    def _answer(self, fields: Fields) -> Answer:
        numbered = list(enumerate(self._spots))
        values = {spot.node: fields.get(f"value {i}") for i, spot in numbered}
        struck = [spot.node for i, spot in numbered if fields.get(f"strike {i}")]
        return Answer(self.tree, values, struck)

    def _on_check(self, _: None, fields: Fields) -> str:
        answer = self._answer(fields)
        self.result = self._exercise.result(answer)
        slip = next(iter(self._exercise.slips(answer)), None)
        self._show(fields, slip)
        if slip and slip.kind == "blank":  # the feedback would give it away
            return f"{self._exercise.name(slip.node)} has no value yet."
        if self.result.correct:
            return self.result.feedback
        return f"Not yet: {self.result.score:.0%}. {self.result.feedback}"

    def _on_hint(self, _: None, fields: Fields) -> str:
        """First a question that points the way; asked again, the answer to it."""
        answer = self._answer(fields)
        slip = next(iter(self._exercise.slips(answer)), None)
        self._show(fields, slip)
        again, self._hinted = slip == self._hinted, slip
        if slip is None:
            return "Nothing is left to mend. Press Check."
        if again:
            return self._exercise.explain(slip, answer)
        name = self._exercise.name(slip.node)
        question = f"Who moves at {name}, and which values come back to it?"
        if slip.child:
            child = self._exercise.name(slip.child)
            question = (
                f"What are α and β at {name}, just before {child}? Have they met?"
            )
        return f"{question} Press Hint again for the answer."

    def _on_solution(self, _: None, fields: Fields) -> None:
        view = self._exercise.view
        film = {"panes": [pane_of(view, film_of(view))], "start": 0}
        self._film = None if self._film else film
        self._show(fields)

    def _on_new(self, _: None, fields: Fields) -> None:
        self._set(_another(self.tree))
        self._film = None
        self._show({})

    def _still(self) -> Scene:
        return blank_scene(self._exercise.view.outline)

    def _summary(self) -> str:
        leaves = [str(spot.utility) for spot in self._spots if spot.is_leaf]
        return (
            f"Practice on {plural(len(leaves), 'leaf', 'leaves')}: {' '.join(leaves)} "
            f"({self._exercise.view.recording.convention})"
        )


def _another(tree: GameTree) -> GameTree:
    """A tree of the same kind."""
    if "recipe" in tree.graph:
        return random_tree(**tree.graph["recipe"] | {"seed": None})
    widths = [1] * max(1, *map(len, tree))
    for node in tree:
        if not tree.is_terminal(node):
            widths[len(node)] = max(widths[len(node)], len(tree.actions(node)))
    uneven = len({len(node) for node in tree if tree.is_terminal(node)}) > 1
    return random_tree(
        depth=len(widths), branching=widths, uneven=uneven, root=tree.to_move(())
    )


def practice(tree: Any = None, *, search: Search = alphabeta) -> Practice:
    """A widget in which you fill in values and strike branches; by default a new tree.

    >>> import minimax_edu as mm
    >>> mm.practice(mm.read_tree([[5, 6], [4, 9]]))
    <Practice on 4 leaves: 5 6 4 9 (left to right · cuts when α ≥ β · ...)>
    """
    return Practice(random_tree(cuts=2) if tree is None else tree, search)
