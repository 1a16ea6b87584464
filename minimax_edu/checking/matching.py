"""Find the mutant, a search with one known bug, that acts as the student's does."""

from collections.abc import Iterator
from math import inf

from minimax_edu.checking.bugs import GLOBALS, known_bugs
from minimax_edu.checking.bytecode import keeps_window_in_globals
from minimax_edu.checking.case_game import MutantTrial, Windows, game_for
from minimax_edu.checking.cases import HUGE, Case
from minimax_edu.checking.replay import traced_again
from minimax_edu.checking.trial import Trial, unshared
from minimax_edu.search.mutants import WIDE_OPEN, Mutant, MutantSearch
from minimax_edu.validation import is_number
from minimax_edu.words import number

FINITE_START = "A finite start value can beat every move"


def cause_by_mutant(trials: list[Trial]) -> str | None:
    """The sentence of the mutant that is most like the function, if any fits."""
    if _keeps_window_between_trees(trials):
        return GLOBALS
    function, (case, windows) = trials[0].submission.function, observed_windows(trials)
    # Failures and large trees come first, since they rule most mutants out at once.
    ranked = sorted(trials, key=lambda trial: bool(trial.fault))[::-1]
    plain = unshared(ranked[:60])
    by_reads, by_value = not ranked[0].fault, trials[0].signature.gives_value

    def answers_alike(mutant: Mutant, tie: int, trial: Trial) -> bool:
        """`tie` is 0 if the first of the best moves is chosen, and -1 if the last."""
        ours = MutantTrial(mutant, trial.case)
        if by_value and not trial.is_same(trial.value, ours.value):
            return False
        if not by_value and trial.move != (ours.best_moves or [None])[tie]:
            return False
        compares_reads = by_reads and not trial.case.shared
        return not compares_reads or ours.leaves_read == trial.leaves_read

    def likeness(mutant: Mutant) -> tuple[bool, int]:
        """Rank mutants with the same answers by the leaves read, then by α and β."""
        same = MutantTrial(mutant, case).windows.items() & windows.items()
        hits = (MutantTrial(mutant, t.case).leaves_read == t.leaves_read for t in plain)
        return all(hits), len(same)

    # Many mutants are the same in effect, so only the likeliest get the whole test.
    shortlist = [
        (mutant, tie, sentence)
        for buggy, sentence in _mutants(trials, windows)
        for mutant in buggy.styles()
        for tie in ((0,) if by_value else (0, -1))
        if all(answers_alike(mutant, tie, trial) for trial in ranked[:12])
    ]
    shortlist.sort(key=lambda entry: likeness(entry[0]), reverse=True)
    fits = (e for e in shortlist if all(answers_alike(*e[:2], t) for t in ranked))
    mutant, _, sentence = next(fits, (None, 0, None))
    tries_one_move = mutant is not None and mutant.bug == "first"
    # Globals that an earlier call left closed cut everything, as an early return does.
    if (not mutant or tries_one_move) and keeps_window_in_globals(function):
        return GLOBALS
    if mutant and mutant.bug == "not updated" and not windows:
        return f"{sentence} Or is a test for a cut missing?"
    if tries_one_move and windows:  # the two cannot be told apart
        return f"{sentence} Or is the test for a cut the wrong way round?"
    return sentence


def _keeps_window_between_trees(trials: list[Trial]) -> bool:
    """Whether α and β live on from one tree to the next, as globals never reset do."""
    # Such a window soon closes for good, which only the first trees can show.
    if all(t.value == MutantTrial(Mutant(bug="first"), t.case).value for t in trials):
        return False
    games = [(game_for(trial.case), trial.value) for trial in trials]
    searches = (MutantSearch(m) for m in Mutant(bug="global").styles() if m.cuts)
    return any(
        all(s(game, game.initial) == value for game, value in games) for s in searches
    )


def _mutants(trials: list[Trial], windows: Windows) -> Iterator[tuple[Mutant, str]]:
    """The known bugs, and those with the start values that the function shows."""
    window = windows.get(("passed", ()), WIDE_OPEN)
    function = trials[0].submission.function
    if window != WIDE_OPEN and not keeps_window_in_globals(function):
        alpha, beta = map(number, window)
        how = "are swapped" if window == (inf, -inf) else "have the wrong start values"
        sentence = f"α and β {how}: they start at {alpha} and {beta}, not −∞ and +∞."
        yield Mutant(window=window), sentence
    yield from _start_value_mutants(trials[-1])
    yield from known_bugs()


def _start_value_mutants(trial: Trial) -> Iterator[tuple[Mutant, str]]:
    """Mutants with the finite start values that trees of huge leaves bring out."""

    def start(leaf: float) -> float:
        found = trial.with_leaves(lambda _: leaf).value
        return found if is_number(found) and abs(found) < HUGE else leaf * inf

    low, high = start(-HUGE), start(HUGE)
    for starts in dict.fromkeys([(low, inf), (-inf, high), (low, high)]):
        both = [("MAX", starts[0], "−∞"), ("MIN", starts[1], "+∞")]
        wrong = ", and ".join(
            f"{player}'s best value starts at {number(value)}, not {right}"
            for player, value, right in both
            if abs(value) != inf
        )
        for mutant in (Mutant(starts=starts), Mutant(window=starts)) if wrong else ():
            yield mutant, f"{FINITE_START}: {wrong}."


def observed_windows(trials: list[Trial]) -> tuple[Case, Windows]:
    """A large case, and the function's α and β all over it, if so named."""
    trial = unshared(trials)[-1]
    run, windows = traced_again(trial), Windows()
    for visit in run.root.walk() if run else ():
        if visit.window:
            windows["passed", visit.path] = visit.window
        if visit.window_after:
            windows["updated", visit.path] = visit.window_after
    return trial.case, windows
