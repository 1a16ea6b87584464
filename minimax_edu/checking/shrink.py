"""Make a failing tree as small and as plain as it can be."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from minimax_edu.checking.cases import (
    SIMPLEST,
    Case,
    NestedTree,
    complexity,
    leaves,
    subtrees,
    with_leaves,
    with_node,
)


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Simplify a failing case until no single change leaves it failing."""
    while True:
        limit = complexity(case)
        simpler = (other for other in _neighbours(case) if complexity(other) < limit)
        if (found := next(filter(still_fails, simpler), None)) is None:
            return case
        case = found


def _neighbours(case: Case) -> Iterator[Case]:
    """The cases that differ from this one by a single simplification."""
    everything = list(subtrees(case.tree))
    for path, node in everything:
        if path and isinstance(node, tuple):
            for _ in range(len(path) % len(case.players)):
                node = (node,)  # so that the same player moves in it
            yield replace(case, tree=node)
    values = sorted(set(leaves(case.tree).values()))
    ranked = with_leaves(case.tree, lambda value: values.index(value) + 1)
    yield replace(case, tree=ranked)
    # No new kind of number may come in, or it could bring out another bug.
    reach, whole = max(5, *map(abs, values)), all(v == int(v) for v in values)
    plain = [v for v in SIMPLEST if abs(v) <= reach and (v == int(v) or not whole)]
    plain.append(min(values, key=abs))
    for path, node in everything:
        for new in _simpler(node) if isinstance(node, tuple) else plain:
            if not path and not isinstance(new, tuple):
                continue  # a function may assume that there is a move to make
            if case.shared:
                yield replace(case, tree=_replaced(case.tree, node, new))
            yield replace(case, tree=with_node(case.tree, path, new))


def _simpler(node: NestedTree) -> Iterator[NestedTree]:
    yield from dict.fromkeys(leaves(node).values())
    if len(node) > 1:
        yield from (node[:move] + node[move + 1 :] for move in range(len(node)))
    yield from (below for path, below in subtrees(node) if len(path) in (1, 2))


def _replaced(tree: NestedTree, old: NestedTree, new: NestedTree) -> NestedTree:
    if tree == old:
        return new
    if isinstance(tree, tuple):
        return tuple(_replaced(child, old, new) for child in tree)
    return tree
