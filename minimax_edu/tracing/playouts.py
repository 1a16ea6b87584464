"""Monte Carlo tree search, retold as the growth of its tree."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import log, sqrt
from random import Random

from minimax_edu.game import CHANCE, MAX, Game, Move, Node, State
from minimax_edu.search.mcts import EXPLORATION, SearchNode, playouts_from
from minimax_edu.tracing.steps import NodeStyle
from minimax_edu.tracing.visible import SizeLimit, VisibleTree, move_name
from minimax_edu.words import listing, number, plural

MAX_SHOWN = 12  # nodes: the most visited
ONE_BY_ONE = 30  # playouts; after those, each step has a quarter more
CHOICES_IN_PARTS = 4  # playouts, after the first one of each of the root's moves
MOST_IN_PARTS = 12


@dataclass
class Snapshot:
    """The visible nodes' scores after so many playouts."""

    playouts: int
    path: Node  # of the last playout
    utility: float
    scores: dict[Node, tuple[int, float]]  # visits and mean
    most_tried: list[Move]  # at the root, whether on show or not
    part: str = ""  # "Select", "Add", "Play" or "Update", for one of the first playouts


class Playouts:
    """A seeded search, with a snapshot after each playout that is shown."""

    def __init__(
        self, game: Game, state: State, playouts: int, seed: int, c: float = EXPLORATION
    ) -> None:
        root, self.c = SearchNode(state), c
        played = list(islice(playouts_from(game, root, Random(seed), c), playouts))
        in_parts = min(MOST_IN_PARTS, len(root.children) + CHOICES_IN_PARTS)
        first = [tuple(n.move for n in passed[1:]) for passed, _ in played[:in_parts]]
        shown = list(dict.fromkeys([(), *first, *_most_visited(root)]))
        shown = shown[: max(MAX_SHOWN, len({(), *first}))]
        games, total = dict.fromkeys(shown, 0), dict.fromkeys(shown, 0.0)
        self.snapshots, due, tries = list[Snapshot](), 1, Counter[Move]()
        for done, (passed, utility) in enumerate(played, 1):
            path = tuple(node.move for node in passed[1:])
            if done <= in_parts:
                scores = self.snapshots[-1].scores if self.snapshots else {(): (0, 0.0)}
                added = {path: (0, 0.0)} | scores
                parts = {"Select": scores, "Add": added, "Play": added}
                for part, known in parts.items():
                    self.snapshots.append(
                        Snapshot(done, path, utility, known, [], part)
                    )
            tries.update(path[:1])
            for node in (node for node in shown if path[: len(node)] == node):
                games[node] += 1
                total[node] += float(utility)
            if done in (due, playouts):
                due = done + 1 if done < ONE_BY_ONE else round(1.25 * done)
                scores = {n: (games[n], total[n] / games[n]) for n in shown if games[n]}
                most = [move for move in tries if tries[move] == max(tries.values())]
                part = "Update" if done <= in_parts else ""
                self.snapshots.append(Snapshot(done, path, utility, scores, most, part))
        self.visible = VisibleTree(game, state, SizeLimit(0, 0))
        self.visible.extend(sorted(shown[1:], key=partial(_place_in_tree, game, state)))

    def styles(self, snapshot: Snapshot) -> dict[Node, NodeStyle]:
        styles = dict.fromkeys(self.visible.nodes, NodeStyle("hidden"))
        for node, (visits, mean) in snapshot.scores.items():
            # Beside every node, the counts would make the tree too wide for a laptop.
            is_folded = self.visible.nodes[node].is_folded
            games = plural(visits, "game")
            styles[node] = NodeStyle(
                "open" if snapshot.path[: len(node)] == node else "done",
                number(round(float(mean), 1)) if visits else "",
                note="" if is_folded else games,
                foot=games if is_folded else "",
                chosen=len(node) == 1 and 2 * visits > snapshot.playouts > 2,
                current=node == self.tip(snapshot),
            )
        return styles

    def tip(self, snapshot: Snapshot) -> Node:
        """The last node of a playout's path that is on show."""
        on_path = [n for n in snapshot.scores if snapshot.path[: len(n)] == n]
        return max(on_path, key=len)

    def _choice(self, snapshot: Snapshot, node: Node) -> str:
        """Why a playout goes from this node to the next."""
        shown, scores = self.visible.nodes[node], snapshot.scores
        taken = snapshot.path[: len(node) + 1]
        if shown.player == CHANCE:
            return f"At {shown.name}, chance picks the move."
        if taken not in scores:
            return (
                f"{shown.name} has a move that was never tried, and that comes first."
            )
        sums, sign = [], 1 if shown.player == MAX else -1
        for child in (child for child in shown.children if child.node in scores):
            visits, mean = scores[child.node]
            bonus = self.c * sqrt(log(scores[node][0]) / visits)
            parts = (sign * mean, bonus, sign * mean + bonus)
            total = "{} + {} = {}".format(*(number(round(part, 2)) for part in parts))
            sums.append(f"{self._move_to(child.node)} has {total}")
        own = "mean" if sign > 0 else "mean, negated for MIN,"
        said = f"At {shown.name}, add each move's {own} and its bonus"
        to = self.visible.nodes[taken].name or "a finished game"
        best = f"{self._move_to(taken)}, which leads to {to}"
        return f"{said}: {'; '.join(sums)}. No sum beats that of {best}."

    def _move_to(self, node: Node) -> str:
        parent = self.visible.nodes[node[:-1]]
        return f"move {move_name(self.visible.game, parent.state, node[-1])}"

    def _part(self, snapshot: Snapshot) -> str:
        path, scored = snapshot.path, number(snapshot.utility)
        tip = self.visible.nodes[path]
        if snapshot.part == "Select":
            choices = [self._choice(snapshot, path[:end]) for end in range(len(path))]
            return " ".join(choices) or "The game is over already."
        if snapshot.part == "Add" and snapshot.scores[path][0]:
            return "The game is over here, so there is nothing to add."
        if snapshot.part == "Add":
            return f"{tip.name or 'A finished game'} joins the tree."
        if snapshot.part == "Play" and tip.is_leaf:
            return f"No move is left to play. The game scores {scored}."
        if snapshot.part == "Play":
            return f"A random game is played from {tip.name}. It scores {scored}."
        return (
            f"Each node on the way counts this game, and takes {scored} into its mean."
        )

    def sentence(self, snapshot: Snapshot) -> str:
        if snapshot.part:
            return self._part(snapshot)
        tip, game = self.visible.nodes[self.tip(snapshot)], self.visible.game
        if tip.node != snapshot.path:
            way = f"through {tip.name} to a node that is not shown, and the game"
        elif tip.is_leaf:
            way = f"to {tip.name or 'a finished game'}, which"
        else:
            way = f"and adds {tip.name}. A random game from there"
        sentence = (
            f"It goes down {way} scores {number(snapshot.utility)}. Each node on the "
            "way adds that to its mean."
        )
        if snapshot.playouts > ONE_BY_ONE and snapshot.most_tried:
            start = self.visible.root.state
            names = [move_name(game, start, move) for move in snapshot.most_tried]
            sentence += f" Most tried so far: {listing(f'move {n}' for n in names)}."
        return sentence


def _most_visited(root: SearchNode) -> list[Node]:
    """The root's children, and then whichever child of a chosen node has most games."""
    chosen: list[Node] = []
    waiting: dict[Node, SearchNode] = {(): root}
    while waiting and len(chosen) < MAX_SHOWN:
        node = max(
            waiting, key=lambda n: (len(n) == 1 and len(chosen) < 10, waiting[n].visits)
        )
        chosen.append(node)
        for move, child in waiting.pop(node).children.items():
            waiting[*node, move] = child
    return chosen


def _place_in_tree(game: Game, state: State, node: Node) -> tuple[int, list[int]]:
    """A key that sorts nodes level by level, and as the game lists its moves."""
    places = []
    for move in node:
        places.append(list(game.actions(state)).index(move))
        state = game.result(state, move)
    return len(node), places
