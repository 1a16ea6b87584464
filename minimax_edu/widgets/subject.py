"""What a question shows, and what can be clicked in it."""

from collections.abc import Collection, Iterable
from typing import Any

from markupsafe import Markup

from minimax_edu.engine.solve import solve
from minimax_edu.figures.layout import Layout
from minimax_edu.figures.nodes import Animation
from minimax_edu.figures.pages import PageFit, step_index, tree_picture
from minimax_edu.figures.shapes import Scene, covered
from minimax_edu.game import State
from minimax_edu.search.variants import expectiminimax
from minimax_edu.tracing.inputs import game_and_state
from minimax_edu.tracing.run import Run
from minimax_edu.tracing.steps import NodeStyle
from minimax_edu.tracing.visible import VisibleTree, visible_node
from minimax_edu.validation import child_of
from minimax_edu.widgets.markup import image, over, pannable, tag
from minimax_edu.widgets.panels import moves_by_clicks, state_in_words, state_scene
from minimax_edu.words import number


class Subject:
    """What a question shows: a tree, one step of a search, a board, or nothing."""

    def __init__(
        self,
        shown: Any,
        state: State = None,
        step: int | None = None,
        depth: int | None = None,
        known: Iterable[str] = (),
    ) -> None:
        self.layout: Layout | None = None
        self.scene: Scene | None = None
        self.game: Any = None
        self.state: State = None
        if isinstance(shown, Run):
            self.game, self.state = shown.game, shown.root.state
            drawn = Animation(shown.visible, shown.changes)
            scene = drawn.scene(step_index(shown, -1 if step is None else step))
            self.layout = drawn.layout
            self.scene = scene if step is None else covered(scene)
        elif shown is not None:
            self.game, self.state = game_and_state(shown, state)
            if depth is None and self._is_a_board():
                self.scene = state_scene(self.game, self.state, 260)
            else:
                drawn = tree_picture(self.game, self.state, PageFit(depth))
                drawn = self._with_values(drawn.visible, set(known)) if known else drawn
                self.layout, self.scene = drawn.layout, drawn.scene(0)

    def _with_values(self, visible: VisibleTree, names: set[str]) -> Animation:
        styles = dict.fromkeys(visible.nodes, NodeStyle("done"))
        for node, shown in visible.nodes.items():
            if shown.name in names:
                value = number(expectiminimax(self.game, shown.state))
                styles[node] = NodeStyle("done", value, exact=True)
        return Animation(visible, [styles])

    def _is_a_board(self) -> bool:
        return len(visible_node(self.game, self.state).picture or []) > 1

    def targets(self) -> dict[str, Any]:
        """What can be clicked, by its name: nodes, or the cells of moves."""
        if self.layout:
            nodes = self.layout.visible.nodes.values()
            return {shown.name: shown for shown in nodes if shown.name}
        moves = moves_by_clicks(self.game, self.state) if self.scene else {}
        return {str(move): way[0] for way, move in moves.items() if len(way) == 1}

    def best_targets(self) -> list[str]:
        """The best moves: as cells, or as the children that they lead to."""
        game, state = self.game, self.state
        if not (found := solve(game, state)).exact:
            raise ValueError("This game is too large to solve here. Pass answer=.")
        worth = found.value
        moves = game.actions(state)
        best = [
            m for m in moves if solve(game, child_of(game, state, m)).value == worth
        ]
        names = self.layout.visible.names if self.layout else None
        return [names[move,] if names else str(move) for move in best]

    def html(self, clickable: Collection[str] = ()) -> Markup | None:
        targets = {k: at for k, at in self.targets().items() if k in clickable}
        scene = self.scene
        if scene is None:
            return None
        if self.layout:
            places = self.layout.places
            buttons = [
                _answer_button(
                    name, f"Node {name}", "mm-target", over(places[s.node], scene)
                )
                for name, s in targets.items()
            ]
            return pannable(scene, places[self.layout.visible.root.node].x, *buttons)
        picture = visible_node(self.game, self.state).picture or []
        buttons = [
            _answer_button(
                name,
                f"Row {row + 1}, column {column + 1}",
                "",
                f"grid-area: {row + 1} / {column + 1}",
            )
            for name, (row, column) in targets.items()
        ]
        rows, columns = len(picture), len(picture[0])
        grid = f"grid-template: repeat({rows}, 1fr) / repeat({columns}, 1fr)"
        board = image(scene, state_in_words(self.game, self.state))
        cells = tag("div", "mm-cells", *buttons, style=grid)
        return tag("div", "mm-columns", tag("div", "mm-board", board, cells))


def _answer_button(key: str, label: str, kind: str, style: str) -> Markup:
    marks = {"data_answer": key, "aria_label": label, "style": style}
    return tag("button", kind, type="button", **marks)
