"""A bug fits if a search that has it acts as the student's does, on every tree."""

from collections.abc import Iterator
from math import inf

from minimax_edu.tutor.checking.cases import HUGE
from minimax_edu.tutor.checking.clues import (
    keeps_window_in_globals,
    windows_of,
)
from minimax_edu.tutor.checking.models import WIDE_OPEN, Model, Windows
from minimax_edu.tutor.checking.trial import Trial
from minimax_edu.words import number

BOTH, MAX_ONLY, MIN_ONLY = (True, False), (True,), (False,)
GLOBALS = (
    "α and β are shared between calls, as globals are, so one branch's bounds leak "
    "into the next. Pass them as arguments."
)
CACHE = (
    "A bound is cached as if it were exact. A result at or outside α and β is only a "
    "bound, and need not hold when the position is reached again."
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
        "A leaf's sign is wrong on MIN's turn. Negamax must flip it; minimax must not.",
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
}
WORDS = {
    BOTH: {"nodes": "each node", "pick": "`max` or `min`", "bound": "α or β"},
    MAX_ONLY: {"nodes": "a MAX node", "pick": "`max`", "bound": "α"},
    MIN_ONLY: {"nodes": "a MIN node", "pick": "`min`", "bound": "β"},
}


def cause_by_model(trials: list[Trial]) -> str | None:
    if _keeps_window_between_trees(trials):
        return GLOBALS
    student, (tree, windows) = trials[0].student, windows_of(trials)
    # Failures and large trees come first, since they rule most models out at once.
    telling = sorted(trials, key=lambda trial: bool(trial.fault))[::-1]
    values_tell = bool(telling[0].fault)

    def answers_alike(model: Model, trial: Trial) -> bool:
        value = model.run(trial.case.tree, shared=trial.case.shared)[0]
        return value == trial.value and (values_tell or _reads_alike(model, trial))

    def likeness(model: Model) -> tuple[bool, int]:
        """Some bugs give the same values. The leaves, then α and β, tell them apart."""
        same = model.windows(tree).items() & windows.items()
        return all(_reads_alike(model, trial) for trial in telling[:60]), len(same)

    # Many models are the same in effect, so only the likeliest get the whole test.
    shortlist = [
        (model, sentence)
        for suspect, sentence in _suspects(trials, windows)
        for model in suspect.styles()
        if all(answers_alike(model, trial) for trial in telling[:12])
    ]
    shortlist.sort(key=lambda pair: likeness(pair[0]), reverse=True)
    fits = (p for p in shortlist if all(answers_alike(p[0], t) for t in telling))
    found = next(fits, None)
    # Globals that an earlier call left closed cut everything, as an early return does.
    if (not found or found[0].bug == "first") and keeps_window_in_globals(student):
        return GLOBALS
    if not found:
        return CACHE if student.takes_lists and _caches_bounds(trials) else None
    if found[0].bug == "first" and windows:  # the two cannot be told apart
        return f"{found[1]} Or is the test for a cut the wrong way round?"
    return found[1]


def _caches_bounds(trials: list[Trial]) -> bool:
    """Equal lists in two trees blur the evidence, so it is gathered again."""
    again = [trial.afresh() for trial in trials if trial.case.shared]
    return any(trial.fault for trial in again) and any(
        all(model.run(t.case.tree, shared=True)[0] == t.value for t in again)
        for bug in ("cache", "cache uncut")
        for model in Model(bug=bug).styles()
    )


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


def _suspects(trials: list[Trial], windows: Windows) -> Iterator[tuple[Model, str]]:
    window = windows.get(("passed", ()), WIDE_OPEN)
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
            sentence = (
                f"A finite start value can beat every move: {', and '.join(wrong)}."
            )
            yield Model(starts=starts), sentence
            yield Model(window=starts), sentence
