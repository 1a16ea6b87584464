"""`check`: is this minimax, or alpha-beta? If not, where does it go wrong, and why?"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.recording import TEXTBOOK, Search
from minimax_edu.trees.read import read_tree
from minimax_edu.trees.tree import GameTree
from minimax_edu.tutor.checking.arena import Arena
from minimax_edu.tutor.checking.calling import require_seconds, shown
from minimax_edu.tutor.checking.cases import (
    Case,
    Path,
    all_cases,
    as_lists,
    leaves,
    nodes,
    shrink,
    size,
)
from minimax_edu.tutor.checking.causes import cause_of
from minimax_edu.tutor.checking.pruning import closest_convention, describe
from minimax_edu.tutor.checking.replay import first_wrong_step, search_of, steps_on
from minimax_edu.tutor.checking.report import Replay, Report
from minimax_edu.tutor.checking.trial import Student, Trial
from minimax_edu.words import brief, listing, number, plural

PLACES = ("first", "second", "third", "fourth")
ENOUGH = 80  # trees for a function that raises, since errors can be slow
STARTS = 4  # shrinking can get stuck, so it sets out from several failures


def check(
    function: Callable[..., Any], *, against: Search = minimax, seconds: float = 2
) -> Report:
    """Try a function of (game, state), or of one nested list, on hundreds of trees.

    MAX moves at the root, and the function must return the root's value. With
    `against=mm.alphabeta` it must also prune. Each tree may take `seconds`.

    >>> import minimax_edu as mm
    >>> def greedy(tree):
    ...     return max(map(greedy, tree)) if isinstance(tree, list) else tree
    >>> mm.check(greedy)
    Not yet: greedy fails on the tree [[1, 2]], where MAX moves first.
    Expected 1, but it returned 2.
    Likely cause: The players never alternate: it takes the maximum at every level.
    >>> mm.check(mm.alphabeta, against=mm.alphabeta).ok
    True
    """
    if not callable(against) or against not in TEXTBOOK:
        raise ValueError(
            f"against must be mm.minimax or mm.alphabeta, not {brief(against)}."
        )
    require_seconds(seconds)
    student, trials = Student(function, seconds), []
    for case in all_cases():
        trials.append(Trial(student, case))
        if trials[-1].outcome.hung:  # every further try might take as long
            first = next(trial for trial in trials if trial.fault)
            return _failure(first, _what_happened(first), None)
        if len(trials) == ENOUGH and any(trial.outcome.error for trial in trials):
            break
    if failures := [trial for trial in trials if trial.fault]:
        fault = failures[0].fault
        # A cache of lists can spoil a tree that would pass by itself.
        alone = student.takes_lists and failures[0].afresh().fault == fault
        worst = _smallest(
            failures,
            lambda t: t.fault == fault and (not alone or t.afresh().fault == fault),
        )
        return _failure(worst, _what_happened(worst), cause_of(worst, trials))
    passed = f"Passed: {student.name} gave the right value on all {len(trials)} trees."
    return Report(True, passed) if against is minimax else _judge_cuts(trials, passed)


def _judge_cuts(trials: list[Trial], passed: str) -> Report:
    # Where two paths meet, a cache may rightly change which leaves are read.
    plain = [trial for trial in trials if not trial.case.shared]
    convention = closest_convention(plain)
    failures = [trial for trial in plain if convention.wasted(trial)]
    if not failures:
        return Report(True, f"{passed} {describe(convention.order, plain)}")
    worst = _smallest(failures, lambda t: not t.fault and bool(convention.wasted(t)))
    tree, values = _tree_of(worst.case), leaves(worst.case.tree)
    wasted = [
        f"{tree.name_of(path[:-1])}'s {PLACES[path[-1]]} child "
        f"(worth {number(values[path])})"
        for path in sorted(convention.wasted(worst))
    ]
    needed = convention.needs(worst)
    seen = (
        f"The value {number(worst.expected)} is right, but it read "
        f"{plural(len(worst.read), 'leaf', 'leaves')}. Searching {convention.order}, "
        f"alpha-beta reads {len(needed)}, and skips {listing(wasted)}."
    )
    return _failure(worst, seen, cause_of(worst, trials), needed)


def _smallest(failures: list[Trial], fails: Callable[[Trial], bool]) -> Trial:
    starts = list(islice(filter(fails, failures), STARTS)) or failures[:1]
    tried = {trial.case: trial for trial in starts}
    hung = False

    def still_fails(case: Case) -> bool:
        nonlocal hung
        if case not in tried and not hung:
            tried[case] = Trial(failures[0].student, case)
            hung = tried[case].outcome.hung
        return case in tried and fails(tried[case])

    best = min((shrink(trial.case, still_fails) for trial in starts), key=size)
    return tried[Case(best.tree) if still_fails(Case(best.tree)) else best]


def _what_happened(trial: Trial) -> str:
    if trial.fault == "mutation":
        return f"It changed the list that it was given, to {shown(trial.lists)}."
    seen = f"Expected {number(trial.expected)}, but it {trial.outcome}."
    if trial.case.shared and not trial.student.takes_lists:
        inner = [(len(p), n) for p, n in nodes(trial.case.tree) if isinstance(n, tuple)]
        if twice := next((pair for pair in inner if inner.count(pair) > 1), None):
            return f"Each {as_lists(twice[1])} is the same position. {seen}"
    return seen


def _failure(
    trial: Trial, seen: str, cause: str | None, needed: set[Path] | None = None
) -> Report:
    lines = [
        f"Not yet: {trial.student.name} fails on the tree {as_lists(trial.case.tree)}, "
        "where MAX moves first.",
        seen,
        *([f"Likely cause: {cause}"] if cause else []),
    ]
    replay = partial(_replay, trial, needed)
    return Report(False, "\n".join(lines), _tree_of(trial.case), replay)


def _tree_of(case: Case) -> GameTree:
    return read_tree(as_lists(case.tree))


def _replay(trial: Trial, needed: set[Path] | None) -> Replay | None:
    if trial.fault in ("no number", "mutation") or not (steps := steps_on(trial)):
        return None
    return Replay(search_of(trial), Arena(trial.case), first_wrong_step(steps, needed))
