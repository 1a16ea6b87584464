"""Name the cause of a failure, but only one that fits all that was seen.

Some causes show directly, as in an exception. Most are found by matching a mutant, and
the rest by changing the failing tree until the function passes.
"""

import re

from minimax_edu.checking.bugs import (
    BRANCH_WORDS,
    CACHE,
    MOVE_UP,
    NEGAMAX_WINDOW,
    TIE,
    WRONG_BOUND,
)
from minimax_edu.checking.bytecode import misspelt_player
from minimax_edu.checking.case_game import MutantTrial
from minimax_edu.checking.cases import inner_nodes, leaves
from minimax_edu.checking.matching import (
    FINITE_START,
    cause_by_mutant,
    observed_windows,
)
from minimax_edu.checking.replay import returned_nothing, traced_again
from minimax_edu.checking.trial import Trial, unshared
from minimax_edu.game import CHANCE, MAX
from minimax_edu.search.mutants import WIDE_OPEN, Mutant
from minimax_edu.tracing.views import PACMAN_MOVES, MisuseError, NodeView
from minimax_edu.validation import is_number

NO_RETURN = (
    "Some way through the function ends without returning a value. Look for a "
    "forgotten or bare `return`."
)
OVERWRITTEN = (
    "The state is overwritten in the loop, so the second move is made from the first "
    "child. Give the child a name of its own."
)


def diagnose(failure: Trial, trials: list[Trial]) -> str | None:
    """The likely cause of the smallest `failure`, given all the `trials`, or None."""
    if failure.fault == "mutation":
        return "The input is mutated. A search must only read the tree it is given."
    if isinstance(failure.outcome.error, MisuseError):
        return str(failure.outcome.error)
    if failure.outcome.hung:
        return None
    if failure.fault:
        cause = (
            _cause_at_leaves(failure, trials)
            or _cause_of_error(failure)
            or _cause_in_result(failure, trials)
            or _cause_in_move(trials)
            or (cause_by_mutant(trials) if _all_answered(trials) else None)
            or _cause_in_cache(failure, trials)
            or _cause_in_numbers(failure)
        )
    elif any(trial.skips_leaves for trial in trials):
        cause = cause_by_mutant(trials)
    else:
        cause = _cause_of_no_cuts(trials)
    return _refine_cause(cause, trials) if cause else None


def _refine_cause(cause: str, trials: list[Trial]) -> str:
    """Say a cause in the terms of the student's own code, where that shows more."""
    may_be_a_name = cause == NO_RETURN or re.search(r"players|turn|chance", cause)
    if may_be_a_name and (text := misspelt_player(trials[0].submission.function)):
        return (
            f'It compares the player with "{text}", but the answer is '
            f'"{text.lower()}", so the two are never equal.'
        )
    if re.search("swapped when|wrong bound is updated:|Start the best", cause):
        run = traced_again(unshared(trials)[-1])
        visits = list(run.root.walk()) if run else []
        is_negamax = any(v.value and v.returned == -v.value for v in visits)
        if is_negamax and any(v.window != v.window_before for v in visits[1:]):
            return NEGAMAX_WINDOW
    return cause


def _all_answered(trials: list[Trial]) -> bool:
    """Whether each result can be compared with a mutant's, and some are wrong."""
    faults = {trial.fault for trial in trials} - {None}
    if trials[0].signature.gives_value:
        return "value" in faults and faults <= {"value", "move", "no move"}
    return faults <= {"move", "no move"} and any(t.move is not None for t in trials)


def _cause_at_leaves(failure: Trial, trials: list[Trial]) -> str | None:
    """The cause, if the function goes on searching at a leaf."""
    if failure.signature.takes == "pacman":
        # Right code may ask for the moves there too, but then it reads the score.
        is_unread = len(failure.leaves_read) < len(leaves(failure.case.tree))
        full = (
            t
            for t in trials
            if min(map(len, leaves(t.case.tree)))
            == t.signature.rounds * len(t.case.players)
        )
        if (
            failure.game.expanded_a_leaf
            and is_unread
            and not any(t.fault for t in full)
        ):
            return "It goes on in a game that is over. Test both isWin() and isLose()."
        return None
    no_end = "There is no terminal test, or its result is not returned"
    opened = r"'(int|float)' (object is not (iterable|reversible)|has no len)"
    if all(re.search(opened, str(trial.outcome.error)) for trial in trials):
        is_flat = trials[0].signature.takes == "leaves"
        return None if is_flat else f"{no_end}: it treats a leaf as if it had moves."
    if not all(trial.fault and trial.game.expanded_a_leaf for trial in trials):
        return None
    if all(trial.game.read_counts for trial in trials):
        if any(is_number(t.value) and abs(t.value) < 100 for t in trials):
            return None
        return "The terminal test's result is not returned, so it goes on at a leaf."
    if any(trial.game.tested_for_the_end or trial.game.read_counts for trial in trials):
        return None
    return "There is no terminal test: it treats a leaf as if it had moves."


def _cause_of_error(failure: Trial) -> str | None:
    """The cause of an exception, if it is a well-known one."""
    error, line = failure.outcome.error, failure.outcome.line
    if error is None:
        return None
    if failure.game.moved_from_child or (
        "not subscriptable" in str(error) and re.match(r"(\w+) = \1\[", line)
    ):
        return OVERWRITTEN
    update = re.match(r"(\w+) = (min|max)\((.*)\)", line)
    missing = re.search(r"'(\w+)'", str(error))
    if isinstance(error, UnboundLocalError) and update and missing:
        used = re.findall(r"\w+", update[3])
        if missing[1] in used and update[1] not in used:
            return (
                f"`{update[2]}` is taken against the other branch's variable, "
                f"{missing[1]}, where {update[1]} is meant."
            )
    if CHANCE in failure.case.players and CHANCE in str(error):
        return "It has no case for a chance node."
    run = traced_again(failure) if isinstance(error, TypeError) else None
    below = [v for v in run.root.walk() if v.parent and not v.crashed] if run else []
    if "NoneType" in str(error) and any(map(returned_nothing, below)):
        return NO_RETURN
    if "'str'" in str(error) and any(v.returned in PACMAN_MOVES for v in below):
        return MOVE_UP
    has_pair = any(isinstance(v.returned, tuple | list) for v in below)
    if has_pair and "NoneType" in str(error) and "not supported" in str(error):
        return MOVE_UP
    if has_pair and re.search(r"not supported between.*'(tuple|list)'", str(error)):
        return "A call returns a pair, which is then compared as if it were a value."
    unpacked = re.search(r"unpack non-iterable|not subscriptable", str(error))
    if unpacked and below and is_number(below[-1].returned) and not below[-1].children:
        return "A leaf returns a bare value, where its caller expects a pair."
    return None


def _cause_in_result(failure: Trial, trials: list[Trial]) -> str | None:
    """The cause, if the function returns the wrong kind of thing."""
    if failure.fault == "no number" and failure.outcome.returned is None:
        return NO_RETURN
    if failure.signature.returns == "value" and all(
        type(t.value) is int
        and t.value in range(len(t.case.tree))
        and t.is_best(t.value)
        for t in trials
    ):
        return "It returns a move, where the value of that move is wanted."
    return None


def _cause_in_move(trials: list[Trial]) -> str | None:
    """Why the move is wrong, where no value is."""
    if {trial.fault for trial in trials} - {None, "move", "no move"}:
        return None
    if all(trial.returned_move is None for trial in trials):
        return "The best move is never stored, or never returned."
    if all(map(_is_some_nodes_move, trials)) and any(
        t.move is None and t.returned_move is not None for t in trials
    ):
        return (
            "The move comes from the wrong level: it returns one chosen deeper "
            "in the tree, and not the root's own."
        )
    if all(trial.move == len(trial.case.tree) - 1 for trial in trials):
        return (
            "It always returns the last move. Replace the best move only when a value "
            "is better than the best so far (>, not >=), and update that value too."
        )
    tries_others = any(path[0] for trial in trials for path in trial.leaves_read)
    if tries_others and all(trial.move == 0 for trial in trials):
        return "It always returns the first move: no later one ever counts as better."
    if any(trial.skips_leaves for trial in trials) and any(
        all(t.move in MutantTrial(style, t.case).best_moves for t in reversed(trials))
        for style in Mutant().styles()
    ):
        return TIE
    return None


def _is_some_nodes_move(trial: Trial) -> bool:
    nodes = inner_nodes(trial.case.tree).values()
    moves: list[object] = [*range(max(map(len, nodes))), *PACMAN_MOVES]
    moves += [None] * trial.signature.gives_value  # a leaf's
    return isinstance(trial.returned_move, NodeView) or trial.returned_move in moves


def _cause_of_no_cuts(trials: list[Trial]) -> str:
    """Why every leaf is read. Several bugs do that, and α and β tell which."""
    case, windows = observed_windows(trials)
    passed = {pair for (when, _), pair in windows.items() if when == "passed"}
    updated = {pair for (when, _), pair in windows.items() if when == "updated"}
    for (when, node), after in windows.items():
        player = case.players[(len(node) - 1) % len(case.players)]
        other, before = int(player == MAX), windows.get(("passed", node), after)
        if when == "updated" and before[other] != after[other]:
            return WRONG_BOUND.format(mix_up=BRANCH_WORDS[player,][-1])
    if passed == updated == {WIDE_OPEN}:
        return (
            "α and β are never updated: they stay at −∞ and +∞, so nothing is cut. "
            "Are the updates missing, or is the wrong bound updated? MAX raises α, and "
            "MIN lowers β."
        )
    if passed == {WIDE_OPEN} and updated:
        return (
            "α and β are updated but not passed down, or updated only after the loop: "
            "each call starts afresh."
        )
    never = "It never cuts: it reads every leaf of every tree, as minimax does."
    for side, bound in enumerate("αβ"):
        if updated and {window[side] for window in updated} == {WIDE_OPEN[side]}:
            return f"{never} {bound} never changes."
    return never


def _cause_in_cache(failure: Trial, trials: list[Trial]) -> str | None:
    """The cause, if it prunes, and fails only where a position comes up twice."""

    def has_twins(trial: Trial) -> bool:
        inner = inner_nodes(trial.case.tree).values()
        is_repeated = len(set(inner)) < len(inner)
        return is_repeated and (trial.case.shared or trial.signature.takes_lists)

    if failure.outcome.error or not any(trial.skips_leaves for trial in trials):
        return None
    if {has_twins(trial) for trial in trials if trial.uncached().fault} != {True}:
        return None
    is_left_over = not failure.uncached().fault
    return CACHE + (" This one was kept from an earlier tree." if is_left_over else "")


def _cause_in_numbers(failure: Trial) -> str | None:
    """The cause, if it passes on the same tree with other numbers in the same order."""
    if CHANCE in failure.case.players and not failure.outcome.error:
        return None  # a mean depends on more than the order
    values = sorted(set(leaves(failure.case.tree).values()))

    def passes(first: float) -> bool:
        again = failure.with_leaves(lambda value: first + values.index(value))
        return not again.fault

    if not any(passes(first) for first in (1, -len(values), -1)):
        return None
    if any(isinstance(value, float) for value in values):
        if failure.outcome.error and not passes(1.0):
            return (
                "The terminal test knows only whole numbers, but a leaf can be a float."
            )
        return None
    if not (passes(10**8) and passes(-(10**8))):
        return f"{FINITE_START}. Start the best value, α and β at −∞ or +∞."
    if 0 in values and failure.with_leaves(lambda value: 101 * value).fault:
        return "A value of 0 is taken for no value, as `if not best` would take it."
    return None
