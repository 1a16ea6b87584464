"""Monte Carlo tree search, retold as the growth of its tree."""

from dataclasses import dataclass
from random import Random

from minimax_edu.game import Game, Node, State
from minimax_edu.search.mcts import EXPLORATION, Record, playouts_from
from minimax_edu.tracing.outline import Outline, Room
from minimax_edu.tracing.steps import Mark
from minimax_edu.words import number, plural

MOST_SHOWN = 12  # nodes: the most visited
ONE_BY_ONE = 30  # playouts; after those, each step has a quarter more


@dataclass
class Moment:
    playouts: int
    path: Node  # of the last playout
    utility: float
    scores: dict[Node, tuple[int, float]]  # visits and mean


class Growth:
    def __init__(self, game: Game, state: State, playouts: int, seed: int) -> None:
        def replay(wanted: list[Node]) -> tuple[Record, list[Moment]]:
            root, moments, due = Record(state), [], 1
            paths = playouts_from(game, root, Random(seed), EXPLORATION)
            for done, (path, utility) in zip(
                range(1, playouts + 1), paths, strict=False
            ):
                if done in (due, playouts):
                    due = done + 1 if done < ONE_BY_ONE else round(1.25 * done)
                    moves = tuple(record.move for record in path[1:])
                    moments.append(Moment(done, moves, utility, _scores(root, wanted)))
            return root, moments

        # Which nodes earn a place is known only at the end, so it runs twice.
        shown = _most_visited(replay([])[0])
        self.moments = replay(shown)[1]
        self.outline = Outline(game, state, Room(0, 0))
        self.outline.extend(
            sorted(shown[1:], key=lambda node: _order(game, state, node))
        )

    def marks(self, moment: Moment) -> dict[Node, Mark]:
        marks = dict.fromkeys(self.outline.spots, Mark("hidden"))
        for node, (visits, mean) in moment.scores.items():
            marks[node] = Mark(
                "open" if moment.path[: len(node)] == node else "done",
                "≈" + number(round(float(mean), 1)),
                note=plural(visits, "game"),
                chosen=len(node) == 1 and 2 * visits > moment.playouts > 2,
                current=node == self.tip(moment),
            )
        return marks

    def tip(self, moment: Moment) -> Node:
        """The last node of a playout's path that is on show."""
        return max((n for n in moment.scores if moment.path[: len(n)] == n), key=len)

    def sentence(self, moment: Moment) -> str:
        tip = self.outline.spots[self.tip(moment)]
        where = tip.name or "a finished game"
        onward = "" if tip.is_leaf else ", plays on to the end"
        sentence = (
            f"It goes down to {where}{onward} and scores {number(moment.utility)}. "
            "Each node on the way adds that to its mean."
        )
        tried = {n: s[0] for n, s in moment.scores.items() if len(n) == 1}
        if moment.playouts > ONE_BY_ONE and tried:
            best = self.outline.spots[max(tried, key=lambda node: tried[node])]
            sentence += f" Most tried so far: move {best.label or best.node[0]}."
        return sentence


def _most_visited(root: Record) -> list[Node]:
    """The root's children, and then whichever child of a chosen node has most games."""
    chosen: list[Node] = []
    waiting: dict[Node, Record] = {(): root}
    while waiting and len(chosen) < MOST_SHOWN:
        node = max(
            waiting, key=lambda n: (len(n) == 1 and len(chosen) < 10, waiting[n].visits)
        )
        chosen.append(node)
        waiting |= {
            (*node, m): child for m, child in waiting.pop(node).children.items()
        }
    return chosen


def _scores(root: Record, nodes: list[Node]) -> dict[Node, tuple[int, float]]:
    records = {(): root} if nodes else dict[Node, Record]()
    for node in nodes[1:]:
        if node[:-1] in records and node[-1] in records[node[:-1]].children:
            records[node] = records[node[:-1]].children[node[-1]]
    return {node: (record.visits, record.mean) for node, record in records.items()}


def _order(game: Game, state: State, node: Node) -> tuple[int, list[int]]:
    """Level by level, and as the game lists its moves."""
    places = []
    for move in node:
        places.append(list(game.actions(state)).index(move))
        state = game.result(state, move)
    return len(node), places
