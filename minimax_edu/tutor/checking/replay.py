"""Make a trial something that the stepper can show, and find where it goes wrong."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from minimax_edu.tracing.proof import reason_for_cut
from minimax_edu.tracing.recording import Search
from minimax_edu.tracing.run import trace
from minimax_edu.tracing.steps import Step
from minimax_edu.tutor.checking.arena import Arena
from minimax_edu.tutor.checking.calling import attempt
from minimax_edu.tutor.checking.cases import Path
from minimax_edu.tutor.checking.trial import Trial
from minimax_edu.tutor.checking.tripwire import tripwire


def search_of(trial: Trial) -> Search:
    """The student's function as one of (game, state), which survives its errors."""
    student = trial.student
    call = student.function
    if student.takes_lists:
        # A function that tests exact types needs real floats, and tells less.
        wired = partial(_with_lists, call, tripwire)
        plain = partial(_with_lists, call, lambda value, _: value * 1.0)
        again = attempt(lambda: trace(wired, Arena(trial.case)), student.seconds)
        call = wired if type(again.error) is type(trial.outcome.error) else plain

    # The recorder follows only named parameters, so it looks past *args.
    @wraps(student.function)
    def search(*args: Any) -> Any:
        try:
            return call(*args)
        except Exception:
            if trial.outcome.error is None:
                raise
            return trial.expected  # never shown: the steps end at the error

    search.__name__ = student.name
    search.__signature__ = inspect.signature(lambda game, state: None)  # type: ignore[attr-defined]
    return search


def _with_lists(
    function: Callable[[Any], Any], leaf: Callable[..., Any], *args: Any
) -> Any:
    """Call a function of nested lists, with each list and leaf known to the watcher."""
    game, root = args
    top: list[Any] = []
    waiting = [(root, top)]
    for state, siblings in waiting:
        node: Any = []
        if game.is_terminal(state):
            node = leaf(game.peek(state), partial(game.read_once, state))
        else:
            for move in game.actions(state):
                waiting.append((game.result(state, move), node))
        game.stand_in(node, state)
        siblings.append(node)
    return function(top[0])


def steps_on(trial: Trial) -> list[Step]:
    """The steps of a fresh run, or none if the function cannot be followed."""
    if trial.outcome.hung or isinstance(trial.outcome.error, RecursionError):
        return []
    search, seconds = search_of(trial), trial.student.seconds
    run = attempt(lambda: trace(search, Arena(trial.case)).steps, 2 * seconds)
    steps: list[Step] = run.returned or []
    crashed = bool(steps) and steps[-1].kind == "error"
    if trial.outcome.error is not None:
        return steps if crashed else []
    # What depends on earlier calls may not happen again, and must not mislead.
    same = len(steps) > 2 and steps[0].visit.value in (trial.value, -trial.value)
    return steps if same else []


def first_wrong_step(steps: list[Step], needed: set[Path] | None) -> int:
    """`needed` holds the leaves that may be read, if too many were."""
    last = {
        step.visit: index for index, step in enumerate(steps) if step.kind != "done"
    }
    for index, step in enumerate(steps):
        visit = step.visit
        if needed is not None:
            wrong = all(leaf[: len(step.node)] != step.node for leaf in needed)
        elif step.kind == "cut":
            wrong = visit.relation == "?" or not reason_for_cut(visit, strict=False)
        elif step.kind == "hit":
            wrong = visit.relation != "="
        else:
            wrong = visit.relation == "?" and index == last.get(visit)
        if wrong and (needed is not None or steps[-1].kind != "error"):
            return index
    return len(steps) - 1
