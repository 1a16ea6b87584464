"""Changed copies of a tree, for asking "what if"."""

from fractions import Fraction

from minimax_edu.game import Node
from minimax_edu.trees.annotate import annotate
from minimax_edu.trees.tree import GameTree
from minimax_edu.validation import require_number
from minimax_edu.words import brief


def number_from(text: str) -> float:
    plain = text.strip().replace("−", "-").replace("∞", "inf")
    for kind in (int, float, Fraction):
        try:
            value = kind(plain)
        except (ValueError, ZeroDivisionError):
            continue
        return require_number(value, "The value")
    raise ValueError(f"{brief(text)} is not a number. Try 7, -2.5, 1/3 or inf.")


def with_leaf(tree: GameTree, leaf: Node, value: float) -> GameTree:
    changed = tree.copy()
    changed.nodes[leaf]["value"] = value
    return annotate(changed)
