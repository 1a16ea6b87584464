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
    """The move order that the function follows, as far as can be seen."""
    if trials[0].student.takes_lists:
        # Only which leaves it reads is known, but the first to be reached always is.
        skips_left = any(min(leaves(t.case.tree)) not in t.read for t in trials)
        return Convention(RIGHT if skips_left else LEFT)
    reads = [list(dict.fromkeys(trial.arena.read)) for trial in trials]
    for order in (LEFT, RIGHT):
        in_order = all(read == sorted(read, reverse=order == RIGHT) for read in reads)
        # A search that goes over the tree twice reads out of order, but no more.
        if in_order or not any(map(Convention(order).wasted, trials)):
            return Convention(order)
    return Convention(OWN)


def describe(order: str, trials: list[Trial]) -> str:
    for rule in RULES:
        if all(Convention(order, rule).needs(t) == t.read for t in trials):
            return f"It searches {order} and {rule}."
    return f"It searches {order}, and reads no leaf that alpha-beta must skip."
