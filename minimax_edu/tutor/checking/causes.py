"""Name the cause of a failure, but only one that fits all that was seen."""

import re

from minimax_edu.tutor.checking.cases import leaves
from minimax_edu.tutor.checking.clues import windows_of
from minimax_edu.tutor.checking.models import WIDE_OPEN, Model
from minimax_edu.tutor.checking.suspects import cause_by_model
from minimax_edu.tutor.checking.trial import Trial
from minimax_edu.validation import is_number

NO_END = "There is no terminal test: it treats a leaf as if it had moves."
OVERWRITTEN = (
    "The state is overwritten in the loop, so the second move is made from the first "
    "child. Give the child a name of its own."
)


def cause_of(failure: Trial, trials: list[Trial]) -> str | None:
    """`failure` is the smallest one, and `trials` are all that were run."""
    if failure.fault == "mutation":
        return "The input is mutated. A search must only read the tree it is given."
    if failure.outcome.hung:
        return None
    if _never_stops_at_a_leaf(failure, trials):
        return NO_END
    if failure.outcome.error is not None:
        return _cause_of_error(failure, trials)
    if all(map(_returned_a_best_move, trials)):
        return "It returns a move, where the value of that move is wanted."
    if failure.fault == "no number":
        return _cause_of_no_number(failure, trials)
    if not all(is_number(trial.value) for trial in trials):
        return None
    if not any(trial.fault for trial in trials) and all(
        len(t.read) == len(leaves(t.case.tree)) for t in trials if not t.case.shared
    ):
        return _cause_of_no_cuts(trials)
    return cause_by_model(trials)


def _never_stops_at_a_leaf(failure: Trial, trials: list[Trial]) -> bool:
    if failure.student.takes_lists:
        return all(_opened_a_number(trial) for trial in trials)
    arenas = [trial.arena for trial in trials]
    return all(
        a.expanded_a_leaf and not a.tested_for_the_end for a in arenas
    ) and not any(a.read for a in arenas)


def _opened_a_number(trial: Trial, kinds: str = "int|float") -> bool:
    opened = rf"'({kinds})' (object is not (iterable|reversible)|has no len)"
    error = trial.outcome.error
    return isinstance(error, TypeError) and bool(re.search(opened, str(error)))


def _cause_of_error(failure: Trial, trials: list[Trial]) -> str | None:
    error, line = failure.outcome.error, failure.outcome.line
    if failure.arena.moved_from_child or (
        "not subscriptable" in str(error) and re.match(r"(\w+) = \1\[", line)
    ):
        return OVERWRITTEN
    if _opened_a_number(failure, "float") and not any(
        _opened_a_number(trial, "int") for trial in trials
    ):
        return "The terminal test knows only whole numbers, but a leaf can be a float."
    update = re.match(r"(\w+) = (min|max)\((.*)\)", line)
    missing = re.search(r"'(\w+)'", str(error))
    if isinstance(error, UnboundLocalError) and update and missing:
        used = re.findall(r"\w+", update[3])
        if missing[1] in used and update[1] not in used:
            return (
                f"`{update[2]}` is taken against the other branch's variable, "
                f"{missing[1]}, where {update[1]} is meant."
            )
    return None


def _returned_a_best_move(trial: Trial) -> bool:
    tree, move = trial.case.tree, trial.value
    if type(move) is not int or move not in range(len(tree)):
        return False
    return Model().run((tree[move],))[0] == trial.expected


def _cause_of_no_number(failure: Trial, trials: list[Trial]) -> str | None:
    if failure.value is None:
        return "Some way through the function ends without returning a value."
    for index in (0, 1):
        if all(
            isinstance(t.value, tuple | list)
            and len(t.value) == 2
            and is_number(t.value[index])
            and t.value[index] == t.expected
            for t in trials
        ):
            given = "tree" if failure.student.takes_lists else "game, state"
            return (
                "It returns a pair, with the right value in it. Check that alone: "
                f"mm.check(lambda {given}: search({given})[{index}])."
            )
    return None


def _cause_of_no_cuts(trials: list[Trial]) -> str:
    """Several bugs read every leaf alike. α and β themselves tell them apart."""
    windows = windows_of(trials)[1].items()
    passed = {window for (when, _), window in windows if when == "passed"}
    updated = {window for (when, _), window in windows if when == "updated"}
    if passed == {WIDE_OPEN} and updated:
        if updated == {WIDE_OPEN}:
            return (
                "α and β are never updated: they stay at −∞ and +∞, so nothing is cut."
            )
        return (
            "α and β are updated but not passed down, or updated only after the loop: "
            "each call starts afresh."
        )
    return "It never cuts: it reads every leaf of every tree, as minimax does."
