"""Turn what a person has into a game tree."""

from collections import deque
from collections.abc import Hashable
from os import PathLike
from typing import Any

import networkx as nx

from minimax_edu.game import CHANCE, Node
from minimax_edu.trees.annotate import annotate
from minimax_edu.trees.graph_checks import moves_from, odds_from, require_rooted
from minimax_edu.trees.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from minimax_edu.trees.notation.draft import Draft, fault
from minimax_edu.trees.notation.files import decoded, names_a_file, text_of_file
from minimax_edu.trees.notation.flat import Branching
from minimax_edu.trees.notation.items import draft_of, item_of
from minimax_edu.trees.notation.text import read_text, with_branching
from minimax_edu.trees.tree import GameTree, Graph
from minimax_edu.words import brief, letters


def read_tree(
    source: Any, *, root: str | None = None, branching: Branching | None = None
) -> GameTree:
    """An annotated tree from text, lists, dicts, a file, or a networkx tree or DAG.

    MAX moves first, unless `root="min"` or the source says otherwise. A flat row of
    leaves needs `branching`: one number, or one for each level.

    >>> tree = read_tree("MAX(MIN{55, 13}, MIN{43, 62}, MIN{13, 38})")
    >>> tree.nodes[()]["value"], tree.nodes[()]["best"]
    (43, [1])
    """
    if isinstance(source, nx.Graph):
        if branching is not None:
            raise ValueError("branching= is for a flat row of leaves, not a graph.")
        return unfold(_copy_with_names(source), root)
    if isinstance(source, PathLike) or (
        isinstance(source, str) and names_a_file(source)
    ):
        source = text_of_file(source)
    elif isinstance(source, bytes):
        source = decoded(source)
    if isinstance(source, str):
        return tree_of(read_text(source, branching), root)
    return tree_of(with_branching(draft_of(item_of(source)), branching), root)


def _copy_with_names(source: Any) -> Graph:
    if source.number_of_nodes() > MAX_NODES:
        raise too_many()
    graph: Graph = source.copy()
    if not isinstance(source, GameTree):
        for label, attributes in graph.nodes(data=True):
            attributes.setdefault("name", str(label))
    return graph


def tree_of(top: Draft, root: str | None) -> GameTree:
    graph: Graph = nx.DiGraph()
    graph.add_node(top)
    drafts = [top]
    for draft in drafts:
        if draft.value is None and not draft.children:
            which = "this node" if draft.name is None else brief(draft.name)
            raise fault(draft.where, f"{which} has no children and no value.")
        graph.nodes[draft].update(
            name=draft.name, player=draft.player, value=draft.value
        )
        if draft.estimate:
            graph.nodes[draft]["estimate"] = True
        moves = set()
        for index, child in enumerate(draft.children):
            move = index if child.move is None else child.move
            if move in moves or graph.has_edge(draft, child):
                twice = brief(move if move in moves else child.name)
                raise fault(child.where, f"{twice} stands twice below one node.")
            moves.add(move)
            if child not in graph:
                drafts.append(child)
            graph.add_edge(draft, child, move=move, **child.edge)
        if len(drafts) > MAX_NODES:
            raise too_many()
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
        if moves and attributes["player"] == CHANCE:
            for move, chance in odds_from(graph, original).items():
                tree.edges[node, (*node, move)]["probability"] = chance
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
