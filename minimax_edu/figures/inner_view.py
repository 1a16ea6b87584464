"""What goes on inside a search at one step: its stack of calls, and its α and β."""

from math import isinf
from typing import Any

from minimax_edu.game import CHANCE
from minimax_edu.tracing.run import Run
from minimax_edu.tracing.steps import Step
from minimax_edu.tracing.visits import Visit
from minimax_edu.words import brief, number


def stack_at(run: Run, index: int) -> list[dict[str, Any]]:
    """A frame for each call that has begun and not ended, the outermost first."""
    step, frames = run.steps[index], []
    visit, child = step.visit, _just_returned(run, index)
    if step.kind in ("cut", "done", "error") and visit.children:
        held = visit.children[-1].variables_after
    else:
        held = child.variables_after if child else visit.variables
    if child and child.entered_at:
        frames.append(_frame(run, child, (), f"has returned {_value(child)}", "gone"))
    doing = _doing(run, step, child)
    if visit.entered_at or visit is run.root:
        frames.append(_frame(run, visit, held, doing, "now"))
    while visit is not run.root and (parent := visit.parent):
        earlier = parent.children[: parent.children.index(visit)]
        held = earlier[-1].variables_after if earlier else parent.variables
        waiting = f"{_progress(visit)}: waiting for {_name(run, visit)}"
        frames.append(_frame(run, parent, held, waiting, ""))
        visit = parent
    return frames[::-1]


def _just_returned(run: Run, index: int) -> Visit | None:
    """The child whose value comes up at this step."""
    return run.steps[index - 1].visit if run.steps[index].kind == "back up" else None


def _doing(run: Run, step: Step, child: Visit | None) -> str:
    visit = step.visit
    if step.kind == "enter":
        return "starts"
    if step.kind == "error":
        return "fails"
    if child is None:
        return f"returns {_value(visit)}"
    got = f"{_progress(child)}: gets {_value(child)}"
    is_last = child is visit.children[-1] and not (visit.skipped or visit.crashed)
    return f"{got}, and returns {_value(visit)}" if is_last else got


def _progress(child: Visit) -> str:
    assert child.parent is not None
    moves = [
        *dict.fromkeys(c.move for c in child.parent.children),
        *child.parent.skipped,
    ]
    return f"move {moves.index(child.move) + 1} of {len(moves)}"


def _name(run: Run, visit: Visit) -> str:
    return run.visible.names.get(visit.path) or "a leaf"


def _value(visit: Visit) -> str:
    """What a call returned, in its own terms: in negamax, that is the mover's value."""
    returned = visit.returned
    if returned is None and not visit.entered_at:
        returned = visit.utility  # a leaf that got no call of its own
    return _text(returned)


def _text(value: Any) -> str:
    if type(value) in (list, tuple):
        inner = ", ".join(map(_text, value[:10]))
        return f"[{inner}]" if type(value) is list else f"({inner})"
    is_a_number = hasattr(value, "real") and type(value) is not bool
    return number(value.real) if is_a_number else brief(value)


def _frame(
    run: Run, visit: Visit, held: tuple[tuple[str, Any], ...], doing: str, kind: str
) -> dict[str, Any]:
    line = (visit.children and visit.children[0].called_at) or visit.left_at
    function = line[0].co_name if line else run.name
    return {
        "call": f"{function.strip('<>')} for {_name(run, visit)}",
        "player": visit.player if visit.children else "",
        "variables": [f"{name} = {_text(value)}" for name, value in held],
        "doing": doing,
        "kind": kind,
    }


def range_of_values(run: Run) -> tuple[float, float]:
    """The least and the most of a run's finite values, which scale its number line."""
    values = (visit.value for visit in run.root.walk())
    finite = [value for value in values if value is not None and not isinf(value)]
    return min(finite, default=0), max(finite, default=0)


def window_at(run: Run, index: int, least: float, most: float) -> dict[str, Any] | None:
    """α, β and the value that has just come back, each with its place from 0 to 1."""
    step, child = run.steps[index], _just_returned(run, index)
    visit, window = step.visit, step.visit.window
    if child or (visit.children and step.kind in ("cut", "done")):
        window = (child or visit.children[-1]).window_after
    elif step.kind != "enter" and visit.parent:  # a leaf has its parent's
        visit, window = visit.parent, visit.window_before
    if not window or visit.player == CHANCE:
        return None

    def mark(value: float) -> tuple[str, float]:
        share = (value - least) / (most - least) if most > least else 0.5
        return number(value), round(max(0, min(1, 0.15 + 0.7 * float(share))), 3)

    def end(value: float) -> tuple[str, float]:
        return (number(value), float(value > 0)) if isinf(value) else mark(value)

    came = child or (visit.children[-1] if step.kind == "cut" else None)
    return {
        "name": _name(run, visit),
        "alpha": end(window[0]),
        "beta": end(window[1]),
        "value": end(came.value) if came and came.value is not None else None,
        "isShut": window[0] >= window[1],
        "isCut": step.kind == "cut",
    }
