"""`uncover`: turn leaves over in any order, until the root is settled."""

from math import inf
from typing import Any

from minimax_edu.figures.browser import Json
from minimax_edu.figures.layout import Layout
from minimax_edu.figures.nodes import Animation
from minimax_edu.figures.shapes import Scene, covered
from minimax_edu.game import CHANCE, MAX, Node, State
from minimax_edu.tracing.inputs import game_and_state
from minimax_edu.tracing.steps import NodeStyle
from minimax_edu.tracing.visible import VisibleNode, VisibleTree, size_limit
from minimax_edu.widgets.markup import button, joined, over, pannable, tag
from minimax_edu.widgets.screen import FormValues, Screen
from minimax_edu.widgets.work import facts_of
from minimax_edu.words import listing, number, plural

Leaves = frozenset[Node]


def bounds(shown: VisibleNode, turned: Leaves) -> tuple[float, float]:
    """The least and the most that a node can be worth."""
    if shown.utility is not None:
        return (shown.utility,) * 2 if shown.node in turned else (-inf, inf)
    lows, highs = zip(*(bounds(child, turned) for child in shown.children), strict=True)
    pick = max if shown.player == MAX else min
    return pick(lows), pick(highs)


def fewest_needed(root: VisibleNode, turned: Leaves) -> Leaves:
    """The fewest of the turned leaves that settle the root. They must settle it."""
    value = bounds(root, turned)[0]

    def proof(shown: VisibleNode, signs: tuple[int, ...]) -> Leaves | None:
        """Leaves that show a node to be worth at least (1) and at most (-1) that."""
        if shown.utility is not None:
            holds = all(sign * shown.utility >= sign * value for sign in signs)
            return frozenset([shown.node]) if holds and shown.node in turned else None
        own = 1 if shown.player == MAX else -1
        # One child bears out the mover's own bound. The other bound needs every child.
        every = [
            proof(c, (-own,)) if -own in signs else Leaves() for c in shown.children
        ]
        ways = [every]
        if own in signs:
            ways = [
                [*every[:at], proof(child, signs), *every[at + 1 :]]
                for at, child in enumerate(shown.children)
            ]
        whole = [Leaves().union(*filter(None, way)) for way in ways if None not in way]
        return min(whole, key=len, default=None)

    return proof(root, (1, -1)) or Leaves()


class Uncovering(Screen):
    """The widget of `uncover`."""

    def __init__(self, game: Any, state: State) -> None:
        self._visible = visible = VisibleTree(game, state, size_limit(game, state))
        nodes = visible.nodes.values()
        if not visible.is_whole or any(shown.player == CHANCE for shown in nodes):
            raise ValueError("uncover needs a small tree with no chance nodes.")
        self._leaves = [shown for shown in visible.root.walk() if shown.is_leaf]
        widest = max((number(s.utility or 0) for s in self._leaves), key=len)
        room = dict.fromkeys(visible.nodes, NodeStyle(text=f"≥{widest}"))
        self._layout = Layout(visible, [room])
        self._take_up({"turned": []})
        super().__init__("uncover", facts_of(game, state))

    def _write_work(self) -> Json:
        return {"turned": self._order}

    def _take_up(self, work: Json) -> None:
        self._order: list[int] = work["turned"]
        self._turned = frozenset(self._leaves[index].node for index in self._order)
        self._show()

    def _on_turn(self, index: int, fields: FormValues) -> None:
        self._take_up({"turned": list(dict.fromkeys([*self._order, index]))})

    def _style(self, shown: VisibleNode) -> NodeStyle:
        low, high = bounds(shown, self._turned)
        if shown.is_leaf:
            return NodeStyle("done" if low == high else "unseen")
        if low == high:
            return NodeStyle("done", number(low), exact=True)
        at_least = f"≥{number(low)}" if low > -inf else ""
        at_most = f"≤{number(high)}" if high < inf else ""
        if shown.player == MAX:
            return NodeStyle("done", at_least or at_most)
        return NodeStyle("done", at_most or at_least)

    def _still_picture(self) -> Scene:
        styles = {n: self._style(shown) for n, shown in self._visible.nodes.items()}
        return covered(Animation(self._visible, [styles], self._layout).scene(0))

    def _sentence(self) -> str:
        root, turned = self._visible.root, self._turned
        low, high = bounds(root, turned)
        if not turned:
            return (
                f"Click leaves to turn them over, until you know {root.name}'s value."
            )
        used = f"{len(turned)} of {plural(len(self._leaves), 'leaf', 'leaves')}"
        if low < high:
            known = [f"at least {number(low)}"] * (low > -inf)
            known += [f"at most {number(high)}"] * (high < inf)
            worth = f"is worth {listing(known)}" if known else "could be worth anything"
            return f"After {used}, {root.name} {worth}. It is not settled yet."
        needed = fewest_needed(root, turned)
        spare = [
            number(s.utility or 0) for s in self._leaves if s.node in turned - needed
        ]
        fewest = len(fewest_needed(root, frozenset(s.node for s in self._leaves)))
        said = (
            f"Settled! {root.name} is worth {number(low)}, and you turned over {used}."
        )
        if len(turned) < len(self._leaves):
            said += " No number on a covered leaf could change that."
        if spare:
            said += f" Looking back, you did not need the {listing(spare)}."
        if fewest < len(turned):
            return f"{said} With lucky guesses, {fewest} would have done."
        return f"{said} Nobody could do it with fewer."

    def _show(self) -> None:
        scene, places = self._still_picture(), self._layout.places
        buttons = [
            button(
                "turn",
                index,
                kind="mm-target",
                aria_label=f"Turn over leaf {index + 1}",
                style=over(places[shown.node], scene),
                data_first=True,
            )
            for index, shown in enumerate(self._leaves)
            if shown.node not in self._turned
        ]
        root_x = places[self._visible.root.node].x
        sentence = tag("div", "mm-asked", self._sentence(), role="status")
        self._header = joined(pannable(scene, root_x, *buttons), sentence)

    def _summary(self) -> str:
        return plural(len(self._leaves), "covered leaf", "covered leaves")


def uncover(game: Any, state: State = None) -> Uncovering:
    """A widget in which you turn covered leaves over, until the root's value is known.

    >>> import minimax_edu as mm
    >>> mm.uncover([[5, 6], [4, 9]])
    <4 covered leaves>
    """
    return Uncovering(*game_and_state(game, state))
