"""Name the cause of a failure, but only one that fits all that was seen."""

import re
from collections.abc import Iterator
from math import inf

from minimax_edu.tutor.checking.cases import HUGE, leaves
from minimax_edu.tutor.checking.clues import keeps_window_in_globals, windows_of
from minimax_edu.tutor.checking.models import WIDE_OPEN, Model
from minimax_edu.tutor.checking.trial import Trial
from minimax_edu.validation import is_number
from minimax_edu.words import listing, number

BOTH, MAX_ONLY, MIN_ONLY = (True, False), (True,), (False,)
GLOBALS = (
    "α and β are shared between calls, as globals are, so one branch's bounds leak "
    "into the next. Pass them as arguments."
)
CACHE = (
    "A bound is cached as if it were exact. A result at or outside α and β is only a "
    "bound, and need not hold when the position is reached again."
)
NO_END = "There is no terminal test: it treats a leaf as if it had moves."
OVERWRITTEN = (
    "The state is overwritten in the loop, so the second move is made from the first "
    "child. Give the child a name of its own."
)
ALTERNATE = "The players never alternate:"
NAMED = [
    ("other player", BOTH, "The players are swapped: MAX minimises, MIN maximises."),
    ("other player", MIN_ONLY, f"{ALTERNATE} it takes the maximum at every level."),
    ("other player", MAX_ONLY, f"{ALTERNATE} it takes the minimum at every level."),
    ("stuck", MAX_ONLY, f"{ALTERNATE} once MIN has moved, the turn stays with MIN."),
    (
        "unsigned",
        BOTH,
        "A leaf's sign is wrong on MIN's turn, which negamax must flip.",
    ),
    ("global", BOTH, GLOBALS),
    (
        "parent only",
        BOTH,
        "Only the parent's bound is passed down, so deep cuts are missed. Pass on "
        "both α and β.",
    ),
    ("cache", BOTH, CACHE),
    ("cache uncut", BOTH, CACHE),
]
# Each of these can be in MAX's branch, in MIN's, or in both.
EITHER_SIDE = {
    "first": "Only one move is tried at {nodes}. Is there a return inside the loop?",
    "last": "At {nodes}, each value replaces the best so far without being compared "
    "with it. Is {pick} missing, or taken against the wrong variable?",
    "other best": "At {nodes}, no move ever counts as better. Either {pick} is taken "
    "against the other branch's variable, or the start value has the wrong sign.",
    "swapped": "α and β are swapped when {nodes} passes them down.",
    "not updated": "{bound} is never updated, or never reaches the next call.",
    "not passed": "α and β are not passed down from {nodes}.",
    "no cut": "It never cuts at {nodes}. Is the test of α against β missing there?",
    "other bound": "In the update of {bound}, {pick} is taken against the other "
    "branch's variable. MAX raises α from α, and MIN lowers β from β.",
    "wrong bound": "The wrong bound is updated at {nodes}. α is MAX's, and β is MIN's.",
    "reversed test": "The test for a cut is the wrong way round at {nodes}.",
}
WORDS = {
    BOTH: {"nodes": "each node", "pick": "`max` or `min`", "bound": "α or β"},
    MAX_ONLY: {"nodes": "a MAX node", "pick": "`max`", "bound": "α"},
    MIN_ONLY: {"nodes": "a MIN node", "pick": "`min`", "bound": "β"},
}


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
    return _cause_by_model(trials)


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
    passed, updated = windows_of(trials)
    if passed and set(passed) == {WIDE_OPEN} and updated:
        if set(updated) == {WIDE_OPEN}:
            return (
                "α and β are never updated: they stay at −∞ and +∞, so nothing is cut."
            )
        return "α and β are updated but not passed down: each call starts afresh."
    return "It never cuts: it reads every leaf of every tree, as minimax does."


def _cause_by_model(trials: list[Trial]) -> str | None:
    """A bug fits if a search that has it answers as the student's does, every time."""
    telling = sorted(trials, key=lambda trial: not trial.fault)
    fitting = (
        (model, sentence)
        for suspect, sentence in _suspects(trials)
        for model in suspect.styles()
        if all(
            model.run(t.case.tree, shared=t.case.shared)[0] == t.value
            and (t.fault or telling[0].fault or _reads_alike(model, t))
            for t in (telling if telling[0].fault else reversed(trials))
        )
    )
    if _keeps_window_between_trees(trials):
        return GLOBALS
    by_values = []
    for model, sentence in fitting:
        if model.bug == "first" and keeps_window_in_globals(trials[0].student):
            return GLOBALS  # left closed by an earlier call, they cut everything
        if all(_reads_alike(model, trial) for trial in reversed(trials)):
            return sentence
        by_values.append(sentence)
    if len(set(by_values)) == 1:
        return by_values[0]
    return GLOBALS if keeps_window_in_globals(trials[0].student) else None


def _reads_alike(model: Model, trial: Trial) -> bool:
    return trial.case.shared or model.run(trial.case.tree)[1] == trial.read


def _keeps_window_between_trees(trials: list[Trial]) -> bool:
    # Such a window soon closes for good, which only the first trees can show.
    if all(t.value == Model(bug="first").run(t.case.tree)[0] for t in trials):
        return False
    for model in Model(bug="global").styles():
        window = list(WIDE_OPEN)
        if model.cuts and all(
            model.run(trial.case.tree, window)[0] == trial.value for trial in trials
        ):
            return True
    return False


def _suspects(trials: list[Trial]) -> Iterator[tuple[Model, str]]:
    window = next(iter(windows_of(trials)[0]), WIDE_OPEN)
    if window != WIDE_OPEN and not keeps_window_in_globals(trials[0].student):
        alpha, beta = map(number, window)
        how = "are swapped" if window == (inf, -inf) else "have the wrong start values"
        sentence = f"α and β {how}: they start at {alpha} and {beta}, not −∞ and +∞."
        yield Model(window=window), sentence
    yield from _start_values(trials)
    for bug, sides, sentence in NAMED:
        yield Model(bug=bug, sides=sides), sentence
    for bug, sentence in EITHER_SIDE.items():
        for sides, words in WORDS.items():
            yield Model(bug=bug, sides=sides), sentence.format(**words)


def _start_values(trials: list[Trial]) -> Iterator[tuple[Model, str]]:
    """No leaf can beat a start value on these two trees, so it comes out as it is."""
    answers = {trial.case.tree: trial.value for trial in trials}
    low, high = answers[(-HUGE,)], answers[((HUGE,),)]
    low, high = low if abs(low) < HUGE else -inf, high if abs(high) < HUGE else inf
    for starts in dict.fromkeys([(low, inf), (-inf, high), (low, high)]):
        wrong = [
            f"{player}'s best value starts at {number(start)}, not {right}"
            for player, start, right in zip(
                ("MAX", "MIN"), starts, ("−∞", "+∞"), strict=True
            )
            if abs(start) != inf
        ]
        if wrong:
            sentence = f"A finite start value can beat every move: {listing(wrong)}."
            yield Model(starts=starts), sentence
            yield Model(window=starts), sentence
