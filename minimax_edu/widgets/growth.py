"""`watch_mcts`: see a Monte Carlo search grow its tree."""

from typing import Any

from minimax_edu.figures.film import Film
from minimax_edu.figures.shapes import Scene
from minimax_edu.game import State
from minimax_edu.tracing.growth import Growth
from minimax_edu.trees.subject import game_and_state
from minimax_edu.validation import require_whole
from minimax_edu.web.payload import picture_pane
from minimax_edu.widgets.screen import Screen
from minimax_edu.words import plural


class GrowingTree(Screen):
    def __init__(self, growth: Growth) -> None:
        super().__init__()
        self._growth = growth
        self._frames = Film(growth.outline, [growth.marks(m) for m in growth.moments])
        steps = []
        for index, moment in enumerate(growth.moments):
            place = self._frames.layout.places[growth.tip(moment)]
            steps.append(
                {
                    "title": f"Playout {moment.playouts:,}.",
                    "sentence": growth.sentence(moment),
                    "counts": f"{plural(moment.playouts, 'game')} played",
                    "skip": index + 1,
                    "x": round(place.x),
                    "y": round(place.y),
                }
            )
        note = "the most visited nodes · means are MAX's"
        self._film = {"panes": [picture_pane(self._frames, steps, note)], "start": 0}

    def _still(self) -> Scene:
        return self._frames.scene(self._frames.length - 1)

    def _summary(self) -> str:
        last = self._growth.moments[-1]
        return f"Playout {last.playouts:,}. {self._growth.sentence(last)}"


def watch_mcts(
    game: Any, state: State = None, *, playouts: int = 200, seed: int = 0
) -> GrowingTree:
    """A widget that steps through the playouts of `mcts`, at first one by one.

    >>> import minimax_edu as mm
    >>> mm.watch_mcts(mm.TicTacToe(), "XX.OO....")
    <Playout 200. ... Most tried so far: move 2.>
    """
    amount = require_whole(playouts, "playouts", 1)
    return GrowingTree(Growth(*game_and_state(game, state), amount, seed))
