"""Random trees for Hypothesis."""

from fractions import Fraction
from math import inf

from hypothesis import strategies as st

import minimax_edu as mm

SEARCHES = [mm.minimax, mm.alphabeta, mm.alphabeta_strict, mm.alphabeta_fail_hard]

searches = st.sampled_from(SEARCHES)
players = st.sampled_from([mm.MAX, mm.MIN])
orders = st.sampled_from(["given", "reversed", "best", "worst"])

# Few values, so that ties are common: that is where searches go wrong.
values = st.sampled_from([*range(-4, 5), -inf, inf, 0.5, -2.25, Fraction(1, 3)])


@st.composite
def nested_lists(draw):
    """Up to four plies, with uneven depths and one-child nodes."""
    widths = st.sampled_from([0, 1, 2, 2, 3])

    def node(width, plies):
        if not width or not plies:
            return draw(values)
        return [node(draw(widths), plies - 1) for _ in range(width)]

    return node(draw(st.integers(1, 3)), 4)


alternating_trees = st.builds(mm.read_tree, nested_lists(), root=players)


@st.composite
def free_trees(draw):
    """Trees in which a player may move several times running."""
    tree = draw(alternating_trees)
    for node in tree:
        tree.nodes[node]["player"] = draw(players)
    return mm.annotate(tree)


trees = alternating_trees | free_trees()
