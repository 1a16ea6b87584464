"""Run a function on one tree, and find out which leaves it reads."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from minimax_edu.tracing.recording import name_of
from minimax_edu.tutor.checking.arena import Arena
from minimax_edu.tutor.checking.calling import Outcome, attempt
from minimax_edu.tutor.checking.cases import Case, Path, as_lists, leaves, with_node
from minimax_edu.tutor.checking.models import Model
from minimax_edu.tutor.checking.tripwire import tripwire
from minimax_edu.validation import is_number
from minimax_edu.words import brief

_serials = count()


@dataclass
class Student:
    function: Callable[..., Any]
    seconds: float

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(
                f"check needs a function, not {brief(self.function)}. Pass its name, "
                "without calling it: mm.check(my_minimax)."
            )
        self.name = name_of(self.function)
        signature = inspect.signature(self.function)
        fits = [n for n in (1, 2) if _accepts(signature, n)]
        if not fits:
            raise TypeError(
                f"{self.name} must take (game, state), or one nested list. Fill in "
                "its other parameters with a lambda, such as "
                "mm.check(lambda tree: search(tree, True))."
            )
        # f(tree, maximizing=True) takes a list, but f(game, state=None) a game.
        names = list(signature.parameters)
        of_a_game = names[0] in ("game", "args") or names[1:2] == ["state"]
        self.takes_lists = fits == [1] or (fits == [1, 2] and not of_a_game)


def _accepts(signature: inspect.Signature, amount: int) -> bool:
    try:
        signature.bind(*[None] * amount)
    except TypeError:
        return False
    return True


class Trial:
    """What a student's function did with one case."""

    def __init__(self, student: Student, case: Case) -> None:
        self.student, self.case = student, case
        self.expected = Model().run(case.tree)[0]
        self.arena, self.lists = Arena(case), as_lists(case.tree)
        given = (
            [self.lists] if student.takes_lists else [self.arena, self.arena.initial]
        )
        self.outcome = attempt(lambda: student.function(*given), student.seconds)
        self.value = self.outcome.returned

    @cached_property
    def fault(self) -> str | None:
        """The way in which it failed, if it did. Pruning is judged elsewhere."""
        if self.outcome.error is not None:
            return type(self.outcome.error).__name__
        if repr(self.lists) != repr(as_lists(self.case.tree)):
            return "mutation"
        if not is_number(self.value):
            return "no number"
        return None if self.value == self.expected else "value"

    @cached_property
    def read(self) -> set[Path]:
        if not self.student.takes_lists:
            return set(self.arena.read)
        # A real list cannot tell what is read, so try each leaf in turn as a trap.
        paths, read = list(leaves(self.case.tree)), set[Path]()

        def probe() -> None:
            read.update(filter(self._springs, paths))

        attempt(probe, self.student.seconds * len(paths))
        return read

    def afresh(self) -> "Trial":
        """The same tree with numbers that no cache of lists can have seen."""
        tree, nudge = self.case.tree, 1 + (1 + next(_serials)) * 1e-14
        for path, value in leaves(tree).items():
            tree = with_node(tree, path, value * nudge)
        return Trial(self.student, Case(tree, self.case.shared))

    def _springs(self, path: Path) -> bool:
        sprung: list[bool] = []
        value = leaves(self.case.tree)[path]
        trap = tripwire(value, lambda: sprung.append(True), disguised=True)
        lists = as_lists(with_node(self.case.tree, path, trap))
        try:
            outcome = Outcome(self.student.function(lists))
        except Exception:  # it tests the leaf's exact type, so it has reached it
            return True
        return (
            bool(sprung) or outcome.returned is trap or outcome.returned != self.value
        )
