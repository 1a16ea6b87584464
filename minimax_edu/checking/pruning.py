"""Judge the leaves that a function reads against those that alpha-beta needs."""

from dataclasses import dataclass, replace
from functools import lru_cache

from minimax_edu.checking.case_game import MutantTrial
from minimax_edu.checking.cases import Case, NestedTree, leaves
from minimax_edu.checking.trial import Trial
from minimax_edu.game import Node
from minimax_edu.search.mutants import Mutant

FORWARDS, BACKWARDS = "left to right", "right to left"
OWN_ORDER = "in an order of its own"
CUT_RULES = {
    "cuts when α ≥ β": Mutant("≥"),
    "cuts only when α > β": Mutant(">"),
    # This reads the most: a bound in place of a value never passes the strict test.
    "cuts only when α > β, fail-hard": Mutant(">", hard=True),
}
*_, MOST_LENIENT = CUT_RULES


@dataclass(frozen=True)
class PruningRule:
    """A move order and a cut rule, against which the leaves read are judged."""

    order: str
    rule: str = MOST_LENIENT

    def needs(self, trial: Trial) -> set[Node]:
        """The leaves that alpha-beta reads under this order and rule."""
        mutant = replace(CUT_RULES[self.rule], backwards=self.order == BACKWARDS)
        if self.order != OWN_ORDER:
            return _read_by_mutant(mutant, trial.case)
        paths: list[Node] = []
        tree = _as_searched(trial.case.tree, (), trial.searched, paths)
        original = dict(zip(leaves(tree), paths, strict=True))
        read = _read_by_mutant(mutant, replace(trial.case, tree=tree))
        return {original[path] for path in read}

    def wasted(self, trial: Trial) -> set[Node]:
        # Only too many reads count. Too few show as a wrong value on some tree,
        # unless a cache has honestly saved them.
        return trial.leaves_read - self.needs(trial)


def _as_searched(
    tree: NestedTree, path: Node, read: list[Node], paths: list[Node]
) -> NestedTree:
    """The tree with its moves in the order tried. `paths` gets its leaves' old ids."""
    if not isinstance(tree, tuple):
        paths.append(path)
        return tree
    tried = [leaf[len(path)] for leaf in read if leaf[: len(path)] == path]
    moves = dict.fromkeys([*tried, *range(len(tree))])
    return tuple(_as_searched(tree[m], (*path, m), read, paths) for m in moves)


def closest_convention(trials: list[Trial]) -> PruningRule:
    """A move order under which nothing is wasted, or else the one that fits best."""
    rules = [PruningRule(FORWARDS), PruningRule(BACKWARDS)]
    # A search that goes over the tree twice reads out of order, but no more.
    for rule in [*rules, PruningRule(OWN_ORDER)]:
        if not any(map(rule.wasted, trials)):
            return rule
    if trials[0].signature.takes_lists:  # their order of reading is not sure
        least = [PruningRule(rule.order, next(iter(CUT_RULES))) for rule in rules]
        fits = [sum(rule.needs(t) <= t.leaves_read for t in trials) for rule in least]
        return rules[fits[1] > fits[0]]
    reads = [trial.searched for trial in trials]
    for rule in rules:
        if all(r == sorted(r, reverse=rule.order == BACKWARDS) for r in reads):
            return rule
    return PruningRule(OWN_ORDER)


def describe_pruning(order: str, trials: list[Trial]) -> str:
    """The order and the cut rule that a passing function was seen to follow."""
    if not any(trial.skips_leaves for trial in trials):
        return "These trees force no cut, and it made none, so its pruning is untested."
    for rule in CUT_RULES:
        if all(PruningRule(order, rule).needs(t) == t.leaves_read for t in trials):
            return f"It searches {order} and {rule}."
    return f"It searches {order}, and reads no leaf that alpha-beta must skip."


@lru_cache(4096)
def _read_by_mutant(mutant: Mutant, case: Case) -> set[Node]:
    return MutantTrial(mutant, case).leaves_read
