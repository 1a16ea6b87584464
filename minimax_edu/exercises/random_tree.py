"""`random_tree`: an exercise made to order."""

import sys
from collections import Counter
from collections.abc import Sequence
from math import inf, prod
from random import Random
from typing import Any

from minimax_edu.exercises.random_chance_tree import with_chance
from minimax_edu.game import CHANCE, MAX
from minimax_edu.notation.draft import require_size
from minimax_edu.notation.read import read_tree
from minimax_edu.trees.tree import GameTree
from minimax_edu.validation import require_player, require_range, require_whole
from minimax_edu.words import brief, listing

# Effort is counted in nodes, not seconds, so that every machine gives the same tree.
# For that reason too, nothing here may change once trees have been handed out.
EFFORT, TRIES_PER_SHAPE = 1_500_000, 400


def random_tree(
    *,
    depth: int = 3,
    branching: int | Sequence[int] = 2,
    seed: int | str | None = None,
    values: tuple[int, int] = (0, 20),
    uneven: bool = False,
    root: str = MAX,
    cuts: int | None = None,
    deep_cuts: int | None = None,
    unique_best: bool = False,
    either_rule: bool = False,
    leaves_read: int | None = None,
    chance: bool = False,
    order: str = "given",
    best_move: int | None = None,
) -> GameTree:
    """A tree with whole leaves from `values[0]` to `values[1]`, the same for a seed.

    `cuts` is how many nodes `alphabeta` leaves early, and `deep_cuts` how many of
    those owe it to an ancestor above the parent. `unique_best` asks for one best
    move, and `either_rule` for a tree on which `alphabeta_strict` does the same.
    `leaves_read` is how many leaves `alphabeta` reads. With `chance`, every second
    level is chance, and each mean is a whole number. `order="reversed"` makes all this
    hold from right to left. `best_move` makes that move, from 0, the only best one.

    >>> import minimax_edu as mm
    >>> tree = mm.random_tree(depth=4, branching=2, seed=7, cuts=3, deep_cuts=1)
    >>> len(mm.trace(mm.alphabeta, tree).cuts)
    3
    """
    recipe = dict(locals())
    if best_move is None:  # stored work is found by the recipe, which had no such entry
        del recipe["best_move"]
    is_unseeded = seed is None
    if seed is None:
        recipe["seed"] = seed = Random().randrange(10**6)
    elif not isinstance(seed, str):
        seed = require_whole(seed, "seed")
    widths = _moves_by_level(require_whole(depth, "depth", 1), branching)
    wanted = {"unique_best": 1} if unique_best else {}
    wanted |= {"either_rule": 0} if either_rule else {}
    amounts = {"cuts": cuts, "deep_cuts": deep_cuts, "leaves_read": leaves_read}
    for name, amount in amounts.items():
        wanted |= {} if amount is None else {name: require_whole(amount, name)}
    if best_move is not None:
        place = _place_in_search(best_move, widths[0], order, chance or uneven)
        wanted |= {"unique_best": 1, "best_move": place}
    _refuse_the_impossible(wanted, widths, uneven)
    maker = _TreeMaker(Random(seed), widths, require_range(values), uneven)
    if maker.values[sys.maxsize :]:  # len() would overflow
        raise ValueError(f"values spans too many numbers; {sys.maxsize:,} is the most.")
    if order not in ("given", "reversed"):
        raise ValueError(f'order must be "given" or "reversed", not {brief(order)}.')
    first = require_player(root, "root")
    if chance and first == CHANCE:
        raise ValueError('chance=True needs a player at the root: "max" or "min".')
    if chance:
        tree = read_tree(with_chance(maker, wanted, first == MAX))
    else:
        top = maker.tree_with(wanted, first == MAX)
        tree = read_tree(top if order == "given" else _mirrored(top), root=root)
    tree.graph.update(recipe=recipe, is_unseeded=is_unseeded)
    return tree


def _place_in_search(move: int, moves: int, order: str, is_irregular: bool) -> int:
    if is_irregular:
        raise ValueError("best_move goes with neither chance=True nor uneven=True.")
    if require_whole(move, "best_move") >= moves:
        raise ValueError(f"best_move is {move}; the moves are 0 to {moves - 1}.")
    return move if order == "given" else moves - 1 - move


def _mirrored(node: Any) -> Any:
    return (
        [_mirrored(child) for child in node[::-1]] if isinstance(node, list) else node
    )


def _moves_by_level(depth: int, branching: int | Sequence[int]) -> list[int]:
    require_size(levels=depth)
    levels = branching if isinstance(branching, list | tuple) else [branching] * depth
    if len(levels) != depth:
        raise ValueError(f"branching lists {len(levels)} levels, but depth is {depth}.")
    widths = [require_whole(width, "branching", 1) for width in levels]
    require_size(sum(prod(widths[:level]) for level in range(depth + 1)))
    return widths


def _refuse_the_impossible(
    wanted: dict[str, int], widths: list[int], uneven: bool
) -> None:
    cuts, deep = wanted.get("cuts", inf), wanted.get("deep_cuts", 0)
    # Nothing is known yet on the leftmost path, so no node on it is cut.
    most = sum(prod(widths[:level]) - 1 for level in range(len(widths)))
    if deep > cuts:
        raise ValueError(
            f"deep_cuts={deep} is more than cuts={cuts}, which counts them."
        )
    if deep and len(widths) < 4:
        raise ValueError(f"deep_cuts={deep} needs a depth of 4 or more.")
    if most < cuts < inf:
        raise ValueError(f"cuts={cuts} is too many: only {most} nodes could be cut.")
    fewest = 1 if uneven else prod(widths[::2]) + prod(widths[1::2]) - 1  # Knuth, Moore
    if not fewest <= (read := wanted.get("leaves_read", fewest)) <= prod(widths):
        raise ValueError(
            f"leaves_read={read} is impossible: alpha-beta reads from {fewest} to "
            f"{prod(widths)} leaves of such a tree."
        )


class _TreeMaker:
    """Changes a tree a little at a time, and keeps what brings it nearer the wish."""

    def __init__(self, rng: Random, widths: list[int], values: range, uneven: bool):
        # Only random() is promised to stay the same in every Python version.
        self.random, self.widths, self.values = rng.random, widths, values
        self.uneven = uneven

    def pick(self, options: Sequence[Any]) -> Any:
        return options[int(self.random() * len(options))]

    def grow(self, inner: list[list[Any]], level: int = 0, full: bool = True) -> Any:
        """A random tree. One path is `full`, so that it has the depth asked for."""
        may_end = self.uneven and not full
        if level == len(self.widths) or (may_end and self.random() < 0.2):
            return self.pick(self.values)
        width = self.widths[level]
        if self.uneven:
            width = self.pick(range(min(2, width), width + 1))
        deepest = self.pick(range(width))
        inner.append(node := list[Any]())
        for move in range(width):
            node.append(self.grow(inner, level + 1, full and move == deepest))
        return node

    def tree_with(self, wanted: dict[str, int], maximizing: bool) -> list[Any]:
        """Make and change trees until one has the wanted properties."""
        effort, nearest = 0, (inf, Counter[str]())
        while effort < EFFORT:
            inner: list[list[Any]] = []
            top, distance = self.grow(inner), inf
            node, before = top, list(top)
            for _ in range(TRIES_PER_SHAPE + 20 * len(inner)):
                found = _properties_of(top, maximizing, "unique_best" in wanted)
                effort += 4 * len(inner)
                new = sum(abs(found[name] - wanted[name]) for name in wanted)
                if new == 0:
                    return list(top)
                if new < nearest[0]:
                    nearest = new, found
                if new <= distance or self.random() < 0.02:
                    distance = new
                else:
                    node[:] = before
                if effort > EFFORT:
                    break
                node = self.pick(inner)
                before = list(node)
                self.change(node)
        missed = [name for name in wanted if nearest[1][name] != wanted[name]]
        asked = [
            f"{n}={wanted[n] if n.endswith(('cuts', 'read', 'move')) else True}"
            for n in missed
        ]
        raise ValueError(
            f"No tree with {listing(asked)} was found; the nearest had "
            f"{nearest[1]['cuts']} cuts, {nearest[1]['deep_cuts']} of them deep, and "
            f"{nearest[1]['leaves_read']} leaves read. Ask "
            "for less, or allow more depth, branching or values."
        )

    def change(self, node: list[Any]) -> None:
        """Swap two of a node's children, or give one of its leaves a new value."""
        one, other = self.pick(range(len(node))), self.pick(range(len(node)))
        if isinstance(node[one], list):
            node[one], node[other] = node[other], node[one]
        else:
            node[one] = self.pick(self.values)


def _properties_of(top: list[Any], maximizing: bool, with_best: bool) -> Counter[str]:
    """Count a tree's cuts and ties by negamax, a hundred times faster than `trace`."""
    found = Counter[str]()

    def search(
        node: Any, sign: int, alpha: float, beta: float, parents: float
    ) -> tuple[float, float, float]:
        """The value returned, and the least and the most that the leaves prove."""
        if not isinstance(node, list):
            found["leaves_read"] += 1
            return (sign * node,) * 3
        best = low = high = -inf
        for move, child in enumerate(node, 1):
            value, least, most = search(child, -sign, -beta, -alpha, -low)
            best, low, high = max(best, -value), max(low, -most), max(high, -least)
            alpha = max(alpha, best)
            if alpha >= beta and move < len(node):
                found["cuts"] += 1
                found["deep_cuts"] += low < parents
                found["either_rule"] += alpha == beta  # cuts on a tie, which break it
                return best, low, inf
        return best, low, high

    def exact(node: Any, sign: int) -> Any:
        is_leaf = not isinstance(node, list)
        return sign * node if is_leaf else max(-exact(child, -sign) for child in node)

    sign = 1 if maximizing else -1
    value = search(top, sign, -inf, inf, inf)[0]
    if with_best:
        worths = [-exact(child, -sign) for child in top]
        found["unique_best"] = worths.count(value)
        found["best_move"] = worths.index(value)
    return found
