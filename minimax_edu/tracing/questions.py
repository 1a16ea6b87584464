"""What "Predict" asks before a step. `name` is that of the child's parent."""

from dataclasses import dataclass
from math import inf

from minimax_edu.game import CHANCE, MAX
from minimax_edu.tracing.proof import secured_after
from minimax_edu.tracing.visit import Visit
from minimax_edu.words import number


@dataclass(frozen=True)
class Question:
    text: str
    answer: str
    choices: tuple[str, ...] = ()  # none: the answer is a number to type


def ask_value(child: Visit, name: str) -> Question | None:
    visit, secured = child.parent, secured_after(child)
    assert visit is not None
    if visit.player == CHANCE and child is visit.children[-1] and visit.relation == "=":
        return Question(f"What is {name} worth?", number(visit.value or 0))
    if secured is None or visit.relation == "?":
        return None
    if secured == (-inf if visit.player == MAX else inf) and child.relation != "=":
        return None
    text = (
        f"Once this value is backed up, what is the best that "
        f"{visit.player.upper()} is sure of at {name}?"
    )
    return Question(text, number(secured))


def ask_cut(child: Visit, name: str) -> Question | None:
    """Asked wherever moves remain, or the answer would always be yes."""
    visit = child.parent
    assert visit is not None
    if visit.window is None or visit.player == CHANCE:
        return None
    answer = "Cut" if child is visit.children[-1] else "Go on"
    text = f"{name} has moves left. Does the search cut here?"
    return Question(text, answer, ("Cut", "Go on"))
