"""Judge the leaves that a function read, by whichever convention it follows."""

from dataclasses import dataclass, replace

from minimax_edu.tutor.checking.cases import Path, Tree, leaves
from minimax_edu.tutor.checking.models import Model
from minimax_edu.tutor.checking.trial import Trial

LEFT, RIGHT, OWN = "left to right", "right to left", "in an order of its own"
RULES = {
    "cuts when α ≥ β": Model("≥"),
    "cuts only when α > β": Model(">"),
    # This reads the most: a bound in place of a value never passes the strict test.
    "cuts only when α > β, fail-hard": Model(">", hard=True),
}
*_, MOST_LENIENT = RULES


@dataclass(frozen=True)
class Convention:
    order: str
    rule: str = MOST_LENIENT

    def needs(self, trial: Trial) -> set[Path]:
        """The leaves that alpha-beta reads under this convention."""
        model = replace(RULES[self.rule], backwards=self.order == RIGHT)
        if self.order != OWN:
            return model.run(trial.case.tree)[1]
        paths: list[Path] = []
        tree = _as_searched(trial.case.tree, (), trial.arena.read, paths)
        original = dict(zip(leaves(tree), paths, strict=True))
        return {original[path] for path in model.run(tree)[1]}

    def wasted(self, trial: Trial) -> set[Path]:
        # Only too many reads count. Too few show as a wrong value on some tree,
        # unless a cache has honestly saved them.
        return trial.read - self.needs(trial)


def _as_searched(tree: Tree, path: Path, read: list[Path], paths: list[Path]) -> Tree:
    """The tree with its moves in the order tried. `paths` gets its leaves' old ids."""
    if not isinstance(tree, tuple):
        paths.append(path)
        return tree
    tried = [leaf[len(path)] for leaf in read if leaf[: len(path)] == path]
    moves = dict.fromkeys([*tried, *range(len(tree))])
    return tuple(_as_searched(tree[m], (*path, m), read, paths) for m in moves)


def closest_convention(trials: list[Trial]) -> Convention:
    """The move order under which the fewest trees count against the function."""
    orders = [LEFT, RIGHT] if trials[0].student.takes_lists else [LEFT, RIGHT, OWN]
    best, fewest = Convention(LEFT), len(trials) + 1
    for convention in map(Convention, orders):
        # A function that reads every leaf does so in any order, so keep the plainest.
        if convention.order == OWN and _is_in_order(trials):
            break
        faults = sum(bool(convention.wasted(trial)) for trial in trials)
        if faults < fewest * 0.8:
            best, fewest = convention, faults
        if not fewest:
            break
    reads = [trial.arena.read for trial in trials if len(trial.arena.read) > 1]
    if fewest and reads and _is_in_order(trials):
        return Convention(LEFT if reads[-1] == sorted(reads[-1]) else RIGHT)
    return best


def _is_in_order(trials: list[Trial]) -> bool:
    reads = [trial.arena.read for trial in trials]
    return any(
        all(read == sorted(read, reverse=backwards) for read in reads)
        for backwards in (False, True)
    )


def describe(order: str, trials: list[Trial]) -> str:
    for rule in RULES:
        if all(Convention(order, rule).needs(t) == t.read for t in trials):
            return f"It searches {order} and {rule}."
    return f"It searches {order}, and reads no leaf that alpha-beta must skip."
