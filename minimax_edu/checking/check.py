"""`check`: is this minimax, or alpha-beta? If not, where does it go wrong, and why?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from minimax_edu.checking.calling import isolated, shown
from minimax_edu.checking.case_game import tree_of_case, true_value
from minimax_edu.checking.cases import (
    HUGE,
    Case,
    CaseGenerator,
    as_lists,
    complexity,
    inner_nodes,
    is_even,
    leaves,
    tiers,
)
from minimax_edu.checking.diagnose import diagnose
from minimax_edu.checking.options import hints, rounds_of, scope_of, usual_takes
from minimax_edu.checking.pruning import closest_convention, describe_pruning
from minimax_edu.checking.replay import replay_of
from minimax_edu.checking.report import Report, failed
from minimax_edu.checking.shrink import shrink
from minimax_edu.checking.trial import Submission, Trial, unshared
from minimax_edu.game import MAX, MIN, Node
from minimax_edu.notation.write import text_of
from minimax_edu.search.minimax import minimax
from minimax_edu.search.variants import expectiminimax
from minimax_edu.tracing.inputs import Search, is_textbook
from minimax_edu.tracing.signature import Signature
from minimax_edu.validation import require_function, require_seconds
from minimax_edu.words import brief, listing, number, plural

ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
TRIALS_AFTER_ERROR = 80  # trees for a function that raises, since errors can be slow
SHRINK_STARTS = 4  # shrinking can get stuck, so it sets out from several failures
MAX_SHRINK_STEPS = 4_000


def check(
    function: Callable[..., Any],
    *,
    against: Search = minimax,
    seconds: float = 2,
    takes: str | None = None,
    returns: str = "value",
    values: tuple[int, int] | None = None,
    depth: int | None = None,
    branching: int | Sequence[int] | None = None,
) -> Report:
    """Try a search on hundreds of trees, with MAX to move at the root.

    With `against=mm.alphabeta` it must also prune, and with `mm.expectiminimax` the
    trees have chance nodes. Each tree may take `seconds`.

    It `takes` a "game" and a state or a nested "list", which are told apart by its
    parameters, or else "nodes", "leaves" or "pacman". It `returns` a "value", a "move",
    "value, move" or "move, value". `values`, `depth` and `branching` say which trees
    it is meant for, as in `random_tree`.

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
    if not is_textbook(against):
        choices = "mm.minimax, mm.alphabeta or mm.expectiminimax"
        raise ValueError(f"against must be {choices}, not {brief(against)}.")
    require_function(function, "check", "my_minimax")
    signature = Signature.of(function, takes or usual_takes(function), returns)
    if takes == "pacman":
        signature = replace(signature, rounds=rounds_of(function, depth))
    chance = against is expectiminimax
    scope = scope_of(signature, values, depth, branching, chance=chance)
    submission = Submission(function, signature, scope, require_seconds(seconds))
    with isolated():
        return _verdict(submission, prunes=against not in (minimax, expectiminimax))


def _verdict(submission: Submission, *, prunes: bool) -> Report:
    """Report from the first tier that fails, so that no rare bug hides a common one."""
    trials: list[Trial] = []
    for tier, cases in tiers(submission.scope).items():
        errors = 0
        for case in cases:
            trials.append(trial := Trial(submission, case))
            if trial.outcome.hung:  # every further try might take as long
                first = next(trial for trial in trials if trial.fault)
                return _failure(first, _what_happened(first), None, [])
            if (errors := errors + bool(trial.outcome.error)) == TRIALS_AFTER_ERROR:
                break
        if failures := [trial for trial in trials if trial.fault]:
            return _wrong_answer(failures, trials, tier)
        if prunes and (report := _missed_cuts(trials)) is not None:
            return report
    answer = listing(submission.signature.returns.split(", "))
    amount = len(trials)
    words = [
        f"Passed: {submission.name} gave the right {answer} on all {amount} trees."
    ]
    if prunes:
        plain = unshared(trials)
        words.append(describe_pruning(closest_convention(plain).order, plain))
    return Report(True, " ".join(words) + _note_on_infinity(submission))


def _wrong_answer(failures: list[Trial], trials: list[Trial], tier: str) -> Report:
    """The report on a function that gave a wrong answer, from its smallest failure."""
    # A cache of lists can spoil a tree that would pass by itself.
    alone = next((t for t in failures if t.uncached().fault == t.fault), None)
    fault = (alone or failures[0]).fault
    worst = _smallest(
        failures,
        lambda t: t.fault == fault and (not alone or t.uncached().fault == fault),
    )
    cause = diagnose(worst, trials)
    return _failure(
        worst, _what_happened(worst), cause, hints(worst, trials, tier, cause)
    )


def _missed_cuts(trials: list[Trial]) -> Report | None:
    """The report on a function whose answers are right, if it reads too many leaves."""
    pruning = closest_convention(unshared(trials))
    if not (failures := list(filter(pruning.wasted, unshared(trials)))):
        return None
    worst = _smallest(failures, lambda t: not t.fault and bool(pruning.wasted(t)))
    tree, values = tree_of_case(worst.case), leaves(worst.case.tree)
    wasted = [
        f"{tree.name_of(path[:-1])}'s {ORDINALS[path[-1]]} child "
        f"(worth {number(values[path])})"
        for path in sorted(pruning.wasted(worst))
    ]
    wasted[4:] = [f"{len(wasted) - 4} more"] if wasted[5:] else wasted[4:]
    needed, gives_value = pruning.needs(worst), worst.signature.gives_value
    answer = f"The value {number(worst.expected)}" if gives_value else "The move"
    count = f"reads {len(needed)}, and " if needed < worst.leaves_read else ""
    read = plural(len(worst.leaves_read), "leaf", "leaves")
    seen = (
        f"{answer} is right, but it read {read}. "
        f"Searching {pruning.order}, alpha-beta {count}skips "
        f"{listing(wasted)}."
    )
    return _failure(worst, seen, diagnose(worst, trials), [], needed)


def _note_on_infinity(submission: Submission) -> str:
    if submission.scope.values:
        return ""
    cases = CaseGenerator(submission.scope).fixed([(-HUGE,), ((HUGE,),)])
    cases += islice(CaseGenerator(submission.scope).sample([-HUGE, -HUGE / 2]), 4)
    if not any(
        Trial(submission, c).fault for c in filter(submission.scope.allows, cases)
    ):
        return ""
    return (
        "\nNote: it seems to use a very large number in place of infinity, so it fails "
        "on leaves that are larger still. math.inf is always safe."
    )


def _smallest(failures: list[Trial], fails: Callable[[Trial], bool]) -> Trial:
    """Shrink the first few failures, and return the simplest that still fails."""
    starts = list(islice(filter(fails, failures), SHRINK_STARTS)) or failures[:1]
    tried = {trial.case: trial for trial in starts}
    submission, steps_left = failures[0].submission, MAX_SHRINK_STEPS
    # A function that cannot take uneven trees would fail on one for that reason.
    probes = CaseGenerator(submission.scope).fixed([(1, (2,)), ((1,), 2), ((2,), 1)])
    stay_even = is_even(starts[0].case.tree) and any(
        submission.scope.allows(case) and Trial(submission, case).outcome.error
        for case in probes
    )

    def still_fails(case: Case) -> bool:
        nonlocal steps_left
        if case not in tried:
            if steps_left <= 0 or not submission.scope.allows(case):
                return False
            if stay_even and not is_even(case.tree):
                return False
            tried[case] = Trial(submission, case)
            hung, size = tried[case].outcome.hung, len(leaves(case.tree))
            steps_left = 0 if hung else steps_left - 1 - size // 8
        return fails(tried[case])

    best = min((shrink(trial.case, still_fails) for trial in starts), key=complexity)
    plain = replace(best, shared=False)
    return tried[plain if still_fails(plain) else best]


def _what_happened(trial: Trial) -> str:
    case, expected = trial.case, number(trial.expected)
    if trial.fault == "mutation":
        return f"It changed the list that it was given, to {shown(trial.given[0])}."
    best = _describe_move(trial, next(filter(trial.is_best, range(len(case.tree)))))
    wanted = {"value": expected, "move": best}
    parts = [wanted[part] for part in trial.signature.returns.split(", ")]
    seen = f"Expected {listing(parts)}, but it {trial.outcome}."
    if trial.fault == "move" and trial.move is not None:
        worth = number(true_value(case, (trial.move,)))
        chose = f"It chose {_describe_move(trial, trial.move)}, which is worth {worth}"
        seen = f"{chose}, but {best} is worth {expected}."
    if case.shared and not trial.signature.takes_lists:
        inner = [(len(path), node) for path, node in inner_nodes(case.tree).items()]
        if twice := next((pair for pair in inner if inner.count(pair) > 1), None):
            return f"Each {as_lists(twice[1])} is the same position. {seen}"
    return seen


def _describe_move(trial: Trial, move: int) -> str:
    if trial.signature.takes == "pacman":
        return f"{trial.given[0].getLegalActions()[move]} (the {ORDINALS[move]} move)"
    return f"move {move}"


def _failure(
    trial: Trial,
    seen: str,
    cause: str | None,
    options: list[str],
    needed: set[Node] | None = None,
) -> Report:
    case, tree = trial.case, tree_of_case(trial.case)
    where = f"{as_lists(case.tree)}, where MAX moves first"
    if case.players != (MAX, MIN):
        where = " ".join(text_of(tree, formula=True).split())
    if trial.signature.takes == "pacman":
        where += f", with {plural(len(case.players) - 1, 'ghost')}"
    opening = f"Not yet: {trial.submission.name} fails on the tree {where}."
    replay = partial(replay_of, trial, needed)
    return failed([opening, seen], cause, options, tree, replay)
