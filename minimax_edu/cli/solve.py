"""`minimax-edu solve`: the answer key of one tree."""

import json
import sys
from argparse import Namespace
from typing import Any

from minimax_edu.export.save import save
from minimax_edu.game import Node
from minimax_edu.tracing.recording import TEXTBOOK
from minimax_edu.tracing.run import Run, trace
from minimax_edu.trees.limits import MAX_BYTES
from minimax_edu.trees.notation.flat import branching_from
from minimax_edu.trees.read import read_tree
from minimax_edu.trees.tree import GameTree
from minimax_edu.trees.write import plain_move, plain_number
from minimax_edu.words import number


def run(options: Namespace) -> int:
    source = (
        sys.stdin.buffer.read(MAX_BYTES + 1) if options.tree == "-" else options.tree
    )
    tree = read_tree(
        source, root=options.root, branching=branching_from(options.branching)
    )
    search = next(each for each in TEXTBOOK if each.__name__ == options.search)
    searched = trace(search, tree)
    if options.output is not None:
        save(searched, options.output, step=options.step, depth=options.depth)
    elif options.step is not None or options.depth is not None:
        raise ValueError("--step and --depth describe a picture: add -o FILE.")
    answer = (_as_json if options.json else _as_text)(tree, searched)
    # A console that lacks α should still get the answer.
    encoding = sys.stdout.encoding or "ascii"
    print(answer.encode(encoding, "backslashreplace").decode(encoding))
    return 0


def _pruned(tree: GameTree, searched: Run) -> list[Node]:
    """The leaves that were not read, from left to right."""
    read, pruned, stack = set(searched.leaves), [], [tree.initial]
    while stack:
        node = stack.pop()
        stack += reversed(list(tree.successors(node)))
        if tree.is_terminal(node) and node not in read:
            pruned.append(node)
    return pruned


def _as_json(tree: GameTree, searched: Run) -> str:
    answer: dict[str, Any] = {
        "value": plain_number(searched.value),
        "best": [plain_move(move) for move in tree.nodes[()]["best"]],
        "pruned": [plain_move(leaf) for leaf in _pruned(tree, searched)],
        "convention": searched.convention,
    }
    return json.dumps(answer)


def _as_text(tree: GameTree, searched: Run) -> str:
    def name(node: Node) -> str:
        return tree.name_of(node) or ""

    best = [
        f"{move} (to {name((move,))})" if name((move,)) else str(move)
        for move in tree.nodes[()]["best"]
    ]
    pruned = [
        f"{number(tree.utility(leaf))} "
        + (
            f"at {name(leaf)}"
            if name(leaf)
            else f"(move {leaf[-1]} of {name(leaf[:-1])})"
        )
        for leaf in _pruned(tree, searched)
    ]
    return (
        f"Value: {number(searched.value)}\n"
        f"Best moves: {', '.join(best) or 'none'}\n"
        f"Pruned leaves: {', '.join(pruned) or 'none'}\n"
        f"Convention: {searched.convention}"
    )
