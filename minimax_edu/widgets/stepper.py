"""`step_through`: a search, one idea at a time."""

from typing import Any

from minimax_edu.figures.shapes import Scene
from minimax_edu.figures.slides import step_index, step_page
from minimax_edu.game import State
from minimax_edu.tracing.order import Order
from minimax_edu.tracing.outline import Spot
from minimax_edu.tracing.recording import SECONDS, Search
from minimax_edu.tracing.run import Run, trace, view_of
from minimax_edu.trees.edit import number_from, with_child, with_leaf, without
from minimax_edu.trees.notation.flat import branching_from
from minimax_edu.trees.notation.text import read_text
from minimax_edu.trees.read import tree_of
from minimax_edu.trees.subject import game_and_state, is_written_tree
from minimax_edu.trees.write import text_of
from minimax_edu.web.markup import bar, button, field, select, tag
from minimax_edu.web.payload import Json, film_of, pane_of, target
from minimax_edu.widgets.screen import Fields, Screen
from minimax_edu.words import number


class Stepper(Screen):
    """`tree`, `text` and `run` follow the edits. The original tree is left alone."""

    def __init__(
        self, search: Search, game: Any, state: State, step: int, **options: Any
    ) -> None:
        self._search, self._options = search, options
        self._record(game, state)
        self._start = step_index(self._views[0], step)
        super().__init__()
        self._show(self._start)

    def _record(self, game: Any, state: State) -> None:
        self.run: Run = trace(self._search, game, state, **self._options)
        self.tree, self._state = game, state
        self._views = [view_of(self.run)]  # then each folded node that is open
        self._left_at: list[int] = []

    def _show(self, step: int) -> None:
        view = self._views[-1]
        film = film_of(view)
        pane = pane_of(view, film)
        self._spots = list(view.outline.spots.values())
        keys = {spot.node: key for key, spot in enumerate(self._spots)}
        for key, spot in enumerate(self._spots):
            if offer := self._offer(spot):
                label, actions, extra = offer
                place = film.layout.places[spot.node]
                pane["targets"].append(target(place, key, label, actions) | extra)
        for told, each in zip(pane["steps"], view.steps, strict=True):
            if each.kind == "folded":
                label = f"Open {view.outline.spots[each.node].name}"
                told["opens"] = {"label": label, "key": keys[each.node]}
        self._film = {"panes": [pane], "start": step}
        self._header, self._footer = self._trail(), self._text_box()

    def _offer(self, spot: Spot) -> tuple[str, dict[str, str], Json] | None:
        if spot.is_folded:
            return f"Step inside {spot.name}", {"open": "Open"}, {}
        if not is_written_tree(self.tree):
            return None
        actions = {"grow": "Add child"}
        if spot.node:
            actions["remove"] = "Remove"
        if spot.utility is None:
            return f"Edit node {spot.name}", actions, {}
        label = f"Edit leaf {spot.name or number(spot.utility)}"
        return label, {"edit": "Set"} | actions, {"value": str(spot.utility)}

    @property
    def text(self) -> str:
        """The edited tree, as text that `read_tree` reads."""
        if not is_written_tree(self.tree):
            raise TypeError("This stepper shows a game, which has no text.")
        return text_of(self.tree)

    def _text_box(self) -> str:
        if not is_written_tree(self.tree):
            return ""
        text = self.text if self._views[0].outline.is_whole else ""
        firsts = {"": "as written", "max": "MAX", "min": "MIN"}
        rows = min(8, 2 + text.count("\n") + len(text) // 90)
        return tag(
            "details",
            "mm-typed",
            tag("summary", "", "Type or copy the tree"),
            field(
                "textarea",
                "text",
                None,
                text,
                aria_label="Tree as text",
                rows=rows,
                spellcheck="false",
            ),
            tag(
                "div",
                "mm-group",
                button("read", None, "Use this tree"),
                select("First move", "root", None, firsts, ""),
                tag(
                    "label",
                    "",
                    "Branching, for a row of leaves",
                    field("input", "branching", None, size=4),
                ),
            ),
        )

    def _trail(self) -> str:
        *above, here = [view.outline.root.name for view in self._views]
        ways_up = [
            button("up", level, f"Back to {name}") for level, name in enumerate(above)
        ]
        return bar(*ways_up, tag("b", "", f"Inside {here}")) if above else ""

    def _on_open(self, key: int, fields: Fields) -> str | None:
        view, spot = self._views[-1], self._spots[key]
        steps = [(i, s) for i, s in enumerate(view.steps) if s.node == spot.node]
        if not steps or steps[-1][1].kind != "folded":
            return (
                f"The search never goes below {spot.name}, so there is nothing in it."
            )
        index, step = steps[-1]
        self._views.append(view.inside(step.visit))
        self._left_at.append(index)
        self._show(0)
        return None

    def _on_up(self, level: int, fields: Fields) -> None:
        if level < len(self._left_at):
            step = self._left_at[level]
            del self._views[level + 1 :], self._left_at[level:]
            self._show(step)

    def _on_edit(self, key: int, fields: Fields) -> str:
        spot, value = self._spots[key], number_from(fields["value"])
        before = self.run.value
        self._rerun(with_leaf(self.tree, spot.state, value), fields)
        unread = "" if spot.node in self.run.leaves else " The search never reads it."
        verb = "still" if self.run.value == before else "now"
        return (
            f"The leaf is now {number(value)}.{unread} The root is {verb} worth "
            f"{number(self.run.value)}."
        )

    def _on_grow(self, key: int, fields: Fields) -> str:
        self._rerun(with_child(self.tree, self._spots[key].state), fields)
        return "The new leaf starts with its parent's value. Click it to change that."

    def _on_remove(self, key: int, fields: Fields) -> str:
        self._rerun(without(self.tree, self._spots[key].state), fields)
        return f"Without it, the root is worth {number(self.run.value)}."

    def _on_read(self, _: None, fields: Fields) -> None:
        # Never as a file's name: the box is for trees.
        draft = read_text(fields["text"], branching_from(fields.get("branching")))
        self._record(tree_of(draft, fields.get("root") or None), ())
        self._show(0)

    def _rerun(self, tree: Any, fields: Fields) -> None:
        """Stay at the same step, or at the end for whoever was there."""
        step = fields.get("step", 0)
        at_end = len(self._views) > 1 or step >= len(self._views[0].steps) - 1
        self._record(tree, self._state)
        self._show(-1 if at_end else step)

    def _still(self) -> Scene:
        return step_page(self._views[0], self._start or None)[0]

    def _summary(self) -> str:
        return f"Stepper: {self.run!r}"


def step_through(
    search: Search,
    game: Any,
    state: State = None,
    *,
    order: Order = None,
    step: int = 0,
    seconds: float = SECONDS,
) -> Stepper:
    """A widget that steps through any function of (game, state), starting at `step`.

    Click a node to change it, or a folded one to open it. Options as for `trace`.

    >>> import minimax_edu as mm
    >>> mm.step_through(mm.alphabeta, mm.read_tree([[55, 13], [43, 62], [13, 38]]))
    <Stepper: alphabeta, value 43: 9 nodes visited, 5 leaves read (...)>
    """
    game, state = game_and_state(game, state)
    return Stepper(search, game, state, step, order=order, seconds=seconds)
