"""Random trees with chance, whose means are easy to work out by hand.

As in `random_tree`, nothing here may change once trees have been handed out.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from minimax_edu.game import CHANCE, MAX, MIN
from minimax_edu.words import listing

DENOMINATORS = (2, 3, 4, 5, 10)
TRIES = 300
Record = dict[str, Any]


def with_chance(maker: Any, wanted: dict[str, int], maximizing: bool) -> Record:
    """A tree from a `_TreeMaker`, as records, with chance on every second level."""
    if about_cuts := [name for name in wanted if name != "unique_best"]:
        raise ValueError(f"A tree with chance has no cuts: omit {listing(about_cuts)}.")
    if len(maker.widths) < 2:
        raise ValueError("chance=True needs a depth of 2 or more.")
    turns = [MAX, CHANCE, MIN, CHANCE] if maximizing else [MIN, CHANCE, MAX, CHANCE]

    def record(node: Any, level: int) -> Record:
        if not isinstance(node, list):
            return {"value": node}
        player, children = turns[level % 4], [record(c, level + 1) for c in node]
        if player != CHANCE:
            value = (max if player == MAX else min)(c["value"] for c in children)
            return {"player": player, "children": children, "value": value}
        for _ in range(TRIES):
            means = {
                split: sum(p * c["value"] for p, c in zip(split, children, strict=True))
                for split in _simple_splits(len(children))
            }
            if whole := [split for split in means if means[split].denominator == 1]:
                split = maker.pick(whole)
                for child, chance in zip(children, split, strict=True):
                    child["probability"] = chance
                return {
                    "player": player,
                    "children": children,
                    "value": int(means[split]),
                }
            another = record(maker.grow([], level + 1), level + 1)
            children[maker.pick(range(len(children)))] = another
        raise ValueError("No tree with whole means was found. Allow more values.")

    for _ in range(TRIES):
        top = record(maker.grow([]), 0)
        if not wanted or [c["value"] for c in top["children"]].count(top["value"]) == 1:
            return top
    raise ValueError("No tree with unique_best=True was found. Allow more values.")


@cache
def _simple_splits(outcomes: int) -> list[tuple[Fraction, ...]]:
    """The ways to split a probability of 1: equally, or in halves, thirds and so on."""
    ways = [(Fraction(1, outcomes),) * outcomes]
    for parts in DENOMINATORS:
        for ends in combinations(range(1, parts), outcomes - 1):
            shares = pairwise([0, *ends, parts])
            ways.append(tuple(Fraction(high - low, parts) for low, high in shares))
    return list(dict.fromkeys(ways))
