"""Trace a failure again, and find the step at which it goes wrong."""

from dataclasses import replace
from functools import wraps
from typing import Any

from minimax_edu.checking.calling import attempt
from minimax_edu.checking.case_game import TestGame, true_value
from minimax_edu.checking.report import Replay
from minimax_edu.checking.trial import Trial
from minimax_edu.game import Node
from minimax_edu.tracing.run import DEFAULT_SECONDS, Run
from minimax_edu.tracing.steps import Step
from minimax_edu.tracing.visits import Visit, reason_for_cut
from minimax_edu.words import number


def replay_of(trial: Trial, needed: set[Node] | None) -> Replay | None:
    """Trace a failure. `needed` holds the leaves that may be read, if more were."""
    if trial.fault in ("mutation", "no number") or not (run := traced_again(trial)):
        return None
    steps = run.steps
    last = {step.visit: i for i, step in enumerate(steps) if step.kind != "done"}
    for index, step in enumerate(steps[:-1]):
        if needed is not None:
            remark = _missed_cut(step, steps[index + 1], needed)
        else:
            remark = _mistake(trial, step, is_last=index == last[step.visit])
        if remark is not None:
            break
    else:
        index, remark = len(steps) - 1, _right_ending(trial, steps[-1])
    steps[index].sentence += remark
    return Replay(run, index)


def _missed_cut(step: Step, following: Step, needed: set[Node]) -> str | None:
    below = following.node
    if step.kind != "back up" or any(leaf[: len(below)] == below for leaf in needed):
        return None
    return " Alpha-beta cuts here, but the function goes on to another move."


def _mistake(trial: Trial, step: Step, *, is_last: bool) -> str | None:
    """What should have happened at a step, or None if the step is right."""
    visit = step.visit
    if is_last and returned_nothing(visit):
        return f" The function returns None here. {_right_value(trial, step)}"
    if trial.outcome.error is not None:
        return None
    if step.kind == "cut" and not reason_for_cut(visit, strict=False):
        return " The search should go on to the next move."
    if step.kind == "hit" and visit.relation != "=":
        return " That is not its exact value, so it should be searched again."
    if step.kind == "estimate" and true_value(trial.case, step.node) != visit.value:
        return f" {_right_value(trial, step)}"  # as when a cache of lists answers
    if is_last and visit.relation == "?":
        return "" if "should" in step.sentence else f" {_right_value(trial, step)}"
    return None


def _right_value(trial: Trial, step: Step) -> str:
    return f"It should return {number(true_value(trial.case, step.node))} here."


def _right_ending(trial: Trial, step: Step) -> str:
    if trial.fault != "move":
        return f" {_right_value(trial, step)}" if trial.fault else ""
    return f" It should choose a move that is worth exactly {number(trial.expected)}."


def returned_nothing(visit: Visit) -> bool:
    """Whether a call for a node below the root was seen to return None."""
    was_seen = bool(visit.parent and visit.left_at)
    return was_seen and visit.returned is None and not visit.crashed


def traced_again(trial: Trial) -> Run | None:
    """A traced run of the function on a trial's tree, if it goes as the trial did."""
    submission, error, raised = trial.submission, trial.outcome.error, None
    if trial.outcome.hung or isinstance(error, RecursionError):
        return None

    # The recorder follows only named parameters, so it looks past *args.
    @wraps(submission.function)
    def search(*args: Any) -> Any:
        nonlocal raised
        try:
            return submission.function(*args)
        except Exception as again:
            raised = again
            return trial.expected  # never shown: the steps end at the error

    search.__name__, game = submission.name, TestGame(trial.case)
    signature = replace(trial.signature, returns="value") if error else trial.signature
    run: Run | None = attempt(
        lambda: Run(search, game, game.initial, None, DEFAULT_SECONDS, signature),
        2 * submission.seconds,
        trial.seed,
    ).returned
    if run is None or type(raised) is not type(error):
        return None
    if raised:
        return run if any(visit.crashed for visit in run.root.walk()) else None
    # What depends on earlier calls may not happen again, and must not mislead.
    if signature.gives_move and run.root.returned_move != (trial.move,):
        return None
    is_same = not signature.gives_value or run.value in (trial.value, -trial.value)
    return run if is_same and run.root.children else None
