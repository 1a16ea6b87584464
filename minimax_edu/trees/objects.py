"""Read a tree that is made of Python lists."""

from typing import Any

import networkx as nx

from minimax_edu.game import Node
from minimax_edu.trees.limits import MAX_LEVELS, MAX_NODES, too_deep, too_many
from minimax_edu.trees.tree import Graph
from minimax_edu.validation import require_number
from minimax_edu.words import brief


def graph_of(source: Any) -> Graph:
    graph: Graph = nx.DiGraph()

    def add(item: Any, node: Node, above: tuple[int, ...]) -> None:
        if id(item) in above:
            raise ValueError(f"There is a cycle: node {brief(node)} contains itself.")
        if len(node) > MAX_LEVELS:
            raise too_deep()
        if len(graph) > MAX_NODES:
            raise too_many()
        if not isinstance(item, list | tuple):
            graph.add_node(node, value=require_number(item, f"Leaf {brief(node)}"))
            return
        graph.add_node(node)
        for move, child in enumerate(item):
            graph.add_edge(node, (*node, move))
            add(child, (*node, move), (*above, id(item)))

    add(source, (), ())
    return graph
