"""Minimax without recursion: back values up from the leaves of a graph."""

from collections.abc import Hashable
from typing import TypeVar

from minimax_edu.game import CHANCE, MAX, Move
from minimax_edu.trees.graph_checks import (
    leaf_value,
    moves_from,
    odds_from,
    players_of,
    require_rooted,
)
from minimax_edu.trees.tree import Graph
from minimax_edu.validation import expected

AnyGraph = TypeVar("AnyGraph", bound=Graph)


def back_up(player: str, values: dict[Move, float]) -> tuple[float, list[Move]]:
    """A node's value and all its best moves, given what each move is worth."""
    value = max(values.values()) if player == MAX else min(values.values())
    return value, [move for move in values if values[move] == value]


def annotate(graph: AnyGraph, *, root: str | None = None) -> AnyGraph:
    """Give every node its `value`, `player` and `best` moves, in place.

    Any tree or DAG with a `value` on each leaf will do. A node keeps the `player`
    it has; the others take turns, starting with `root` (MAX if not given). At a
    CHANCE node, the value is the mean by each edge's `probability`.

    >>> import networkx as nx
    >>> graph = nx.DiGraph([("A", "B"), ("A", "C")])
    >>> nx.set_node_attributes(graph, {"B": 3, "C": 5}, "value")
    >>> annotate(graph).nodes["A"]
    {'value': 5, 'best': [1], 'player': 'max'}
    """
    if getattr(graph, "is_view_of_positions", False) and root is None:
        return graph  # annotated when it was built, and read-only since
    top_down = require_rooted(graph)
    players = players_of(graph, top_down, root)
    solved: dict[Hashable, tuple[float, list[Move]]] = {}
    for node in reversed(top_down):
        values = {move: solved[child][0] for move, child in moves_from(graph, node)}
        if values and players[node] == CHANCE:
            chances = odds_from(graph, node).values()
            solved[node] = expected(zip(chances, values.values(), strict=True)), []
        elif values:
            solved[node] = back_up(players[node], values)
        else:
            solved[node] = leaf_value(graph, node), []
    # Write only now, so that an error leaves the graph as it was.
    for node, (value, best) in solved.items():
        graph.nodes[node].update(value=value, best=best, player=players[node])
    return graph
