"""The trees on which a function is tried, and the way to a smaller one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from random import Random
from typing import Any, TypeAlias

Path: TypeAlias = tuple[int, ...]
Tree: TypeAlias = Any  # a number, or a tuple of trees. MAX moves at the root.

HUGE = 1e300  # beyond any number that somebody might use in place of infinity
PALETTES: list[Sequence[float]] = [
    range(3),  # ties everywhere
    range(-9, 10),
    range(1, 100),
    range(-99, 0),
    [eighths / 8 for eighths in range(-12, 13)],
    [sign * 10**power for sign in (1, -1) for power in (1, 2, 3, 4, 6, 9, 12)],
]
PLAINEST = [1, 2, 3, 4, 5, 0, -1, -2, -3, 0.5, -0.5]
PLAINEST += [sign * 10**power for power in (1, 2, 3, 4, 5, 6, 12) for sign in (1, -1)]
PLAINEST += [1e20, -1e20]
MOST_LEAVES = 36


@dataclass(frozen=True)
class Case:
    tree: Tree
    shared: bool = False  # equal subtrees on one level are one position


def nodes(tree: Tree, path: Path = ()) -> Iterator[tuple[Path, Tree]]:
    yield path, tree
    if isinstance(tree, tuple):
        for move, child in enumerate(tree):
            yield from nodes(child, (*path, move))


def leaves(tree: Tree) -> dict[Path, float]:
    return {path: node for path, node in nodes(tree) if not isinstance(node, tuple)}


def as_lists(tree: Tree) -> Any:
    return [as_lists(child) for child in tree] if isinstance(tree, tuple) else tree


def with_node(tree: Tree, path: Path, new: Tree) -> Tree:
    if not path:
        return new
    move = path[0]
    return (*tree[:move], with_node(tree[move], path[1:], new), *tree[move + 1 :])


def size(case: Case) -> tuple[int, int]:
    """Fewer nodes are better, and then plainer numbers."""
    ranks = [
        PLAINEST.index(value) if value in PLAINEST else len(PLAINEST)
        for value in leaves(case.tree).values()
    ]
    return len(list(nodes(case.tree))), sum(ranks)


@cache
def all_cases() -> list[Case]:
    """Always the same ones, smallest first."""
    dice = Random(0)
    trees: list[Tree] = [(1,), ((1,),), (-HUGE,), ((HUGE,),), (HUGE, 1), ((-HUGE, 1),)]
    for a, b in product((1, 2, -1, 0.5), repeat=2):
        trees += [(a, b), ((a, b),)]
    while len(trees) < 340:
        tree = _grow(dice, 2 + len(trees) % 5, PALETTES[len(trees) % len(PALETTES)])
        if len(leaves(tree)) <= MOST_LEAVES:
            trees.append(tree)
    cases = [Case(tree) for tree in trees]
    braids = [_braid(dice, 3 + n % 3) for n in range(44)]
    # Chance seldom cuts a position short where its whole value matters later on.
    for pair in [(2, 3), (3, 2)]:
        for twice in [pair, ((pair,),)]:
            for tree in [((1, twice), (twice,)), ((twice,), (twice, 1))]:
                braids += [tree, (_negated(tree),)]
    cases += [Case(tree, shared=True) for tree in braids]
    return sorted(cases, key=size)


def _negated(tree: Tree) -> Tree:
    return tuple(map(_negated, tree)) if isinstance(tree, tuple) else -tree


def _pick(dice: Random, options: Sequence[Any]) -> Any:
    # Only random() is promised to give the same numbers in every Python.
    return options[int(dice.random() * len(options))]


def _grow(dice: Random, depth: int, palette: Sequence[float]) -> Tree:
    return tuple(
        _grow(dice, depth - 1, palette)
        if depth > 1 and dice.random() < 0.75
        else _pick(dice, palette)
        for _ in range(_pick(dice, (1, 2, 2, 2, 3, 3, 4)))
    )


def _braid(dice: Random, depth: int) -> Tree:
    """Each level has few positions, so most are reached in several ways."""
    level = [_pick(dice, range(-9, 10)) for _ in range(12)]
    for _ in range(depth):
        widths = [_pick(dice, (2, 2, 3)) for _ in range(4)]
        level = [tuple(_pick(dice, level) for _ in range(width)) for width in widths]
    return level[0]


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Simplify a failing case until no single change leaves it failing."""
    while True:
        limit = size(case)
        simpler = (c for c in _neighbours(case) if size(c) < limit and still_fails(c))
        if (found := next(simpler, None)) is None:
            return case
        case = found


def _neighbours(case: Case) -> Iterator[Case]:
    everything = list(nodes(case.tree))
    for path, node in everything:
        if path and isinstance(node, tuple):
            yield replace(case, tree=node if len(path) % 2 == 0 else (node,))
    for path, node in everything:
        for new in _simpler(node):
            if not path and not isinstance(new, tuple):
                continue  # a function may assume that there is a move to make
            if case.shared:
                yield replace(case, tree=_everywhere(case.tree, node, new))
            yield replace(case, tree=with_node(case.tree, path, new))
    values = sorted(set(leaves(case.tree).values()))
    ranked = case.tree
    for path, value in leaves(case.tree).items():
        ranked = with_node(ranked, path, values.index(value) + 1)
    yield replace(case, tree=ranked)


def _simpler(node: Tree) -> Iterator[Tree]:
    if not isinstance(node, tuple):
        yield from PLAINEST
        return
    yield from dict.fromkeys(leaves(node).values())
    if len(node) > 1:
        yield from (node[:move] + node[move + 1 :] for move in range(len(node)))
    yield from (below for path, below in nodes(node) if len(path) in (1, 2))


def _everywhere(tree: Tree, old: Tree, new: Tree) -> Tree:
    if tree == old:
        return new
    if isinstance(tree, tuple):
        return tuple(_everywhere(child, old, new) for child in tree)
    return tree
