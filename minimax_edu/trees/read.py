"""Turn what a person has into a game tree."""

from collections import deque
from collections.abc import Hashable
from typing import Any

import networkx as nx

from minimax_edu.game import Node
from minimax_edu.trees.annotate import annotate
from minimax_edu.trees.graph_checks import moves_from, require_rooted
from minimax_edu.trees.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from minimax_edu.trees.objects import graph_of
from minimax_edu.trees.tree import GameTree, Graph
from minimax_edu.words import letters


def read_tree(source: Any, *, root: str | None = None) -> GameTree:
    """An annotated tree from nested lists, or from a networkx tree or DAG.

    MAX moves first, unless `root="min"` or the source says otherwise.

    >>> tree = read_tree([[55, 13], [43, 62], [13, 38]])
    >>> tree.nodes[()]["value"], tree.nodes[()]["best"]
    (43, [1])
    """
    if isinstance(source, nx.Graph):
        if source.number_of_nodes() > MAX_NODES:
            raise too_many()
        graph: Any = source.copy()
        if not isinstance(source, GameTree):
            for label, attributes in graph.nodes(data=True):
                attributes.setdefault("name", str(label))
    else:
        graph = graph_of(source)
    return unfold(graph, root)


def unfold(graph: Graph, root: str | None) -> GameTree:
    """The tree of all paths through a graph, with a letter for each unnamed node."""
    top_down = require_rooted(graph)
    _require_within_limits(graph, top_down)
    annotate(graph, root=root)
    unused = letters(graph.nodes[node].get("name") for node in graph)
    tree = GameTree()
    tree.graph.update(graph.graph)
    tree.add_node(())
    queue: deque[tuple[Node, Hashable]] = deque([((), top_down[0])])
    while queue:
        node, original = queue.popleft()
        moves = moves_from(graph, original)
        attributes = tree.nodes[node]
        attributes.update(graph.nodes[original])
        attributes["best"] = list(attributes["best"])
        if "game" not in tree.graph:
            attributes["state"] = node
            if attributes.get("name") is None:
                attributes["name"] = next(unused) if moves else None
        for move, child in moves:
            path = (*node, move)
            tree.add_edge(node, path)
            tree.edges[node, path].update(graph.edges[original, child], move=move)
            queue.append((path, child))
    return tree


def _require_within_limits(graph: Graph, top_down: list[Hashable]) -> None:
    """Count before unfolding: a small DAG can stand for a huge tree."""
    sizes: dict[Hashable, int] = {}
    levels: dict[Hashable, int] = {}
    for node in reversed(top_down):
        children = list(graph.successors(node))
        sizes[node] = 1 + sum(sizes[child] for child in children)
        levels[node] = max((1 + levels[child] for child in children), default=0)
        if sizes[node] > MAX_NODES:
            raise too_many()
        if levels[node] > MAX_LEVELS:
            raise too_deep()
