"""`compare`: minimax and alpha-beta on one tree, under one slider."""

from typing import Any

from minimax_edu.figures.film import Film, marks_in
from minimax_edu.figures.layout import Layout
from minimax_edu.figures.shapes import Scene, moved
from minimax_edu.figures.slides import step_page
from minimax_edu.game import State
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.order import ORDERS, Order, describe_order
from minimax_edu.tracing.recording import TEXTBOOK, Search
from minimax_edu.tracing.run import View, trace, view_of
from minimax_edu.trees.subject import game_and_state
from minimax_edu.web.markup import bar, select, tag
from minimax_edu.web.payload import in_step, pane_of
from minimax_edu.widgets.screen import Fields, Screen
from minimax_edu.words import brief, listing, number

RULES = {s.__name__: s for s in TEXTBOOK if s.__name__.startswith("alphabeta")}


class Comparison(Screen):
    def __init__(self, game: Any, state: State, search: Search, order: Order) -> None:
        if search not in RULES.values():
            raise ValueError(
                f"search is {brief(search)}; compare takes {listing(RULES, 'or')}. "
                "Any other function can go to mm.step_through."
            )
        self._game, self._state = game, state
        self._orders: dict[str, Order] = {name: name for name in ORDERS}
        if callable(order):
            self._orders["own"] = order
        self._plain: dict[Order, View] = {}
        self._record(search, order or "given")
        super().__init__()
        self._show(0)

    def _record(self, search: Search, order: Order) -> None:
        def view(function: Search) -> View:
            return view_of(trace(function, self._game, self._state, order=order))

        pruning = view(search)
        if order not in self._plain:
            self._plain[order] = view(minimax)
        self._views = self._plain[order], pruning

    def _show(self, step: int) -> None:
        changes = [[each.changes for each in view.steps] for view in self._views]
        # One layout for both, so that each node is in the same place twice.
        layout = Layout(self._views[0].outline, marks_in(changes[0] + changes[1]))
        panes = [
            pane_of(view, Film(view.outline, own, layout), title=view.recording.name)
            for view, own in zip(self._views, changes, strict=True)
        ]
        moments = in_step(*(view.steps for view in self._views))
        self._film = {"panes": panes, "moments": moments, "start": step}
        recording = self._views[1].recording
        orders = {key: describe_order(order) for key, order in self._orders.items()}
        order = recording.order if isinstance(recording.order, str) else "own"
        rules = {name: TEXTBOOK[search] for name, search in RULES.items()}
        self._header = bar(
            select("Move order", "order", "choose", orders, order),
            select("Cut rule", "rule", "choose", rules, recording.name),
            tag("span", "", self._totals()),
        )

    def _on_choose(self, _: None, fields: Fields) -> None:
        self._record(RULES[fields["rule"]], self._orders[fields["order"]])
        self._show(-1 if fields.get("step") else 0)

    def _totals(self) -> str:
        plain, pruning = (view.root for view in self._views)
        return (
            f"In all: {plain.nodes:,} nodes against {pruning.nodes:,}, "
            f"{plain.leaves:,} leaves against {pruning.leaves:,}"
        )

    def _still(self) -> Scene:
        above, below = (step_page(view, None)[0] for view in self._views)
        lowered = [moved(shape, 0, above.height + 12) for shape in below.shapes]
        height = above.height + 12 + below.height
        return Scene(max(above.width, below.width), height, above.shapes + lowered)

    def _summary(self) -> str:
        pruning = self._views[1]
        return (
            f"minimax against {pruning.recording.name}, value "
            f"{number(pruning.root.value or 0)}. {self._totals()} "
            f"({pruning.recording.convention})"
        )


def compare(
    game: Any, state: State = None, *, search: Search = alphabeta, order: Order = None
) -> Comparison:
    """A widget with minimax and alpha-beta side by side, node for node.

    `search` and `order` are the cut rule and the move order that it starts with.

    >>> import minimax_edu as mm
    >>> mm.compare(mm.read_tree([[55, 13], [43, 62], [13, 38]]))
    <minimax against alphabeta, value 43. In all: 10 nodes against 9, 6 leaves ...>
    """
    return Comparison(*game_and_state(game, state), search, order)
