"""`mark`: judge a tree that was worked by hand, and say what went wrong."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from minimax_edu.game import Node
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.alphabeta_fail_hard import alphabeta_fail_hard
from minimax_edu.search.alphabeta_strict import alphabeta_strict
from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.recording import Search
from minimax_edu.tracing.run import View, trace, view_of
from minimax_edu.tracing.sentences import WANTS, Narrator, claim
from minimax_edu.tracing.visit import Visit
from minimax_edu.trees.build import build_tree
from minimax_edu.trees.subject import game_and_state
from minimax_edu.trees.tree import GameTree
from minimax_edu.tutor.answer import Answer
from minimax_edu.tutor.judge import Judge, Slip, returns_of, windows_of
from minimax_edu.tutor.misconceptions import misconception, visits_of
from minimax_edu.words import alpha_and_beta, brief, listing, number

SEARCHES = (minimax, alphabeta, alphabeta_strict, alphabeta_fail_hard)
MOST_NODES = 1_000


@dataclass(frozen=True)
class Result:
    """`score` runs from 0 to 1. The result is true if the answer is correct."""

    correct: bool
    score: float
    feedback: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.feedback


class Exercise:
    """A tree, the search that is asked for, and what that search does."""

    def __init__(self, subject: Any, search: Search) -> None:
        if search not in SEARCHES:
            names = listing((each.__name__ for each in SEARCHES), "or")
            raise ValueError(f"search is {brief(search)}; it can be {names}.")
        game, _ = game_and_state(subject)
        self.tree = game if isinstance(game, GameTree) else build_tree(game)
        if self.tree.number_of_nodes() > MOST_NODES:
            raise ValueError(f"An exercise can have at most {MOST_NODES:,} nodes.")
        self.search, self.strict = search, search is alphabeta_strict
        self.view: View = view_of(trace(search, self.tree))
        # Fail-hard's numbers follow from fail-soft's, but not the other way round.
        self.soft = alphabeta if search is alphabeta_fail_hard else search
        self.key = visits_of(self.soft, self.tree)

    def slips(self, answer: Answer) -> list[Slip]:
        hard = self.search is alphabeta_fail_hard
        return Judge(answer, self.key, strict=self.strict, hard=hard).slips

    def result(self, answer: Answer) -> Result:
        if (answer.alpha or answer.beta) and self.search is minimax:
            raise ValueError("minimax has no α and β. Pass search=mm.alphabeta.")
        slips = self.slips(answer)
        if not slips:
            return Result(True, 1.0, f"Correct ({self.view.recording.convention}).")
        points = self._points(answer) + sum(s.kind == "extra cut" for s in slips)
        # What lies in a wrongly struck branch was not worked, and counts neither way.
        skipped = [v for v in _walk(self.key) if v.children and v.path in answer.struck]
        points -= sum(answer.asks_values + bool(v.skipped) for v in skipped if v.parent)
        points *= () not in answer.struck
        lines = [self.explain(slips[0], answer), *misconception(answer, self.soft)]
        if later := [f"{_PARTS[s.kind]} at {self.name(s.node)}" for s in slips[1:]]:
            shown = later if len(later) < 7 else [*later[:5], f"{len(later) - 5} more"]
            lines.append(f"Then look at {listing(shown)}.")
        return Result(
            False, max(0.0, 1 - len(slips) / max(1, points)), "\n".join(lines)
        )

    def _points(self, answer: Answer) -> int:
        """One for each value, each cut and each node whose α or β is given."""
        windows = answer.alpha.keys() | answer.beta.keys()
        points = sum(
            ((bool(v.children) and answer.asks_values) or v.path in answer.values)
            + bool(v.skipped)
            + (v.path in windows)
            for v in _walk(self.key)
        )
        return max(1, points)

    def name(self, node: Node) -> str:
        if name := self.view.outline.names.get(node) or self.tree.name_of(node):
            return name
        is_leaf = self.tree.is_terminal(node)
        return f"the leaf {number(self.tree.utility(node))}" if is_leaf else brief(node)

    def explain(self, slip: Slip, answer: Answer) -> str:
        name, visit = self.name(slip.node), slip.visit
        if slip.kind == "missed cut":
            why = Narrator(self.view.recording, self.view.outline).cut(visit)
            return f"You missed a cut at {name}. {why}"
        if slip.kind == "extra cut":
            return f"You struck {self.name(slip.child)}, but {self._why_not(slip)}."
        if slip.kind == "window":
            first, last = (alpha_and_beta(*window) for window in windows_of(visit)[:2])
            return f"{name} starts with {first}, and ends with {last}."
        right = " (or, fail-hard, ".join(map(number, returns_of(visit)))
        right += ")" * (len(returns_of(visit)) - 1)
        if not visit.children:
            return f"That leaf is worth {right}, not {answer.values[slip.node]}."
        given = (
            f"You wrote {answer.values[slip.node]} at {name}"
            if slip.kind == "value"
            else f"{name} has no value yet"
        )
        bound = "" if visit.relation == "=" else f" That is a bound, {claim(visit)}."
        return (
            f"{given}. There {visit.player.upper()} takes the {WANTS[visit.player]} of "
            f"the values that come back ({', '.join(map(claim, visit.children))}), so "
            f"it returns {right}.{bound}"
        )

    def _why_not(self, slip: Slip) -> str:
        visit, name = slip.visit, self.name(slip.node)
        child = next(each for each in visit.children if each.move == slip.child[-1])
        if child.window_before is None:
            return "plain minimax never cuts"
        if child is visit.children[0]:
            return f"the first move of {name} is searched whenever {name} is"
        alpha, beta = child.window_before
        has = f"{name} has {alpha_and_beta(alpha, beta)}"
        if alpha == beta:
            return f"{has}, and this rule does not cut on a tie"
        return f"{has} then, so that move could still matter"


_PARTS = {"missed cut": "the cut", "extra cut": "what you struck", "window": "α and β"}
_PARTS |= {"value": "the value", "blank": "the value"}


def _walk(visit: Visit) -> Iterator[Visit]:
    yield visit
    for child in visit.children:
        yield from _walk(child)


def mark(
    tree: Any,
    *,
    values: Mapping[Any, Any] | None = None,
    pruned: Iterable[Any] | None = None,
    alpha: Mapping[Any, Any] | None = None,
    beta: Mapping[Any, Any] | None = None,
    search: Search = alphabeta,
) -> Result:
    """Judge the `values` and the `pruned` branches, given by node name or id.

    Every inner node that the search visits needs a value, unless only `pruned` is
    passed. `alpha` and `beta` are judged where they are given.

    >>> import minimax_edu as mm
    >>> tree = mm.read_tree([[5, 6], [4, 9]])
    >>> mm.mark(tree, values={"A": 5, "B": 5, "C": 4}, pruned=[(1, 1)]).correct
    True
    >>> mm.mark(tree, values={"A": 5, "B": 5, "C": 4}, pruned=[])
    You missed a cut at C. MIN can hold C to 4 or less, ...
    """
    exercise = Exercise(tree, search)
    return exercise.result(Answer(exercise.tree, values, pruned, alpha, beta))
