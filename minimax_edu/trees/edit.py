"""Changed copies of a tree, for asking "what if"."""

from typing import Any

from minimax_edu.game import Node
from minimax_edu.trees.notation.draft import number_in
from minimax_edu.trees.read import read_tree
from minimax_edu.trees.tree import GameTree
from minimax_edu.trees.write import plain_number, record_of
from minimax_edu.words import brief, letters


def number_from(text: str) -> float:
    value = number_in(text)
    if value is None:
        raise ValueError(f"{brief(text)} is not a number. Try 7, -2.5, 1/3 or inf.")
    return value


def with_leaf(tree: GameTree, leaf: Node, value: float) -> GameTree:
    whole, record = _records(tree, leaf)
    record["value"] = plain_number(value)
    return read_tree(whole)


def with_child(tree: GameTree, node: Node) -> GameTree:
    """One more leaf, on the right. It is worth what the node is, so nothing jumps."""
    whole, record = _records(tree, node)
    children = record.setdefault("children", [])
    child: dict[str, Any] = {"value": plain_number(tree.nodes[node]["value"])}
    if any("move" in other for other in children):
        taken = [str(move).upper() for move in tree.actions(node)]
        child["move"] = next(letters(taken)).lower()
    children.append(child)
    _level_odds(children)
    record.pop("estimate", None)
    return read_tree(whole)


def without(tree: GameTree, node: Node) -> GameTree:
    """A parent that loses its last child becomes a leaf with the value it had."""
    whole, parent = _records(tree, node[:-1])
    del parent["children"][tree.actions(node[:-1]).index(node[-1])]
    _level_odds(parent["children"])
    parent["value"] = plain_number(tree.nodes[node]["value"])
    return read_tree(whole)


def _level_odds(children: list[dict[str, Any]]) -> None:
    """The old probabilities would no longer sum to 1."""
    for child in children:
        child.pop("probability", None)


def _records(tree: GameTree, node: Node) -> tuple[dict[str, Any], dict[str, Any]]:
    """The whole tree as nested dicts, and the one among them that is `node`."""
    whole = record = record_of(tree)
    for depth, move in enumerate(node):
        record = record["children"][tree.actions(node[:depth]).index(move)]
    return whole, record
