"""Follow an answer through the tree, and find its mistakes and its points."""

from collections import Counter
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from minimax_edu.chance import expected_value, probabilities
from minimax_edu.exercises.answer import Answer, WrittenNumber
from minimax_edu.game import CHANCE, MAX, Game, Node
from minimax_edu.tracing.visits import Visit, Window

VALUES, CUTS, ALPHA_BETA = PARTS = ("values", "cuts", "alpha_beta")
# Each kind of mistake: the part that it costs, what to look at, and its short name.
KINDS = {
    "value": (VALUES, "the value", "wrote a wrong value"),
    "blank": (VALUES, "the value", "left a value out"),
    "missed cut": (CUTS, "the cut", "missed a cut"),
    "extra cut": (CUTS, "what you struck", "struck a branch that must be searched"),
    "window": (ALPHA_BETA, "α and β", "gave a wrong α or β"),
    "no window": (ALPHA_BETA, "α and β", "left α or β out"),
}


class Points(NamedTuple):
    earned: int
    possible: int


@dataclass(frozen=True)
class Mistake:
    kind: str  # a key of KINDS
    node: Node
    visit: Visit  # what the search did there
    child: Node = ()  # the branch in question


@dataclass(frozen=True)
class AnswerKey:
    """A search that an answer can be held to."""

    game: Game  # with its moves in the order of the search
    root: Visit
    strict: bool = False
    hard: bool = False
    asks_windows: bool = False  # α and β at every node
    at_any_moment: bool = True  # and not only as the search leaves it
    rounded: bool = False  # values are means, which may be rounded


def right_values(visit: Visit) -> list[float]:
    """The number that fail-soft returns, then fail-hard's if it is another."""
    assert visit.value is not None
    return list(dict.fromkeys([visit.value, _clamped(visit.value, visit.window)]))


def last_windows(visit: Visit) -> list[Window]:
    """The α and β that count as right at the end. Before a cut, some do not update."""
    moments = [visit.window, *(child.window_after for child in visit.children)]
    kept = [moments[-1]]
    if len(moments) > 1 and moments[-1] and moments[-1][0] >= moments[-1][1]:
        kept.append(moments[-2])
    soft = [window for window in kept if window]
    # With fail-hard, no value comes back from outside the window that went down.
    return soft + [
        (_clamped(a, visit.window), _clamped(b, visit.window)) for a, b in soft
    ]


def _clamped(value: float, window: Window | None) -> float:
    return min(max(value, window[0]), window[1]) if window else value


class Judge:
    """Notes each mistake once, in the order of the search.

    What follows from the student's own numbers is right too, if it is earned: there
    must be only one slip, or no more slips than sound nodes, both below it and in all.
    """

    def __init__(self, answer: Answer, key: AnswerKey) -> None:
        self.answer, self.key, self.game = answer, key, key.game
        self._judge(follows_through=True)
        if not self._is_earned():
            self._judge(follows_through=False)

    def _judge(self, *, follows_through: bool) -> None:
        key, self.follows_through = self.key, follows_through
        self.hard = key.hard  # also set once the student is seen to work fail-hard
        self.mistakes: list[Mistake] = []
        self.slips = self.sound = 0
        self.possible, self.lost = self._points_in(key.root), Counter[str]()
        self._walk((), key.root, -inf, inf)

    @property
    def parts(self) -> dict[str, Points]:
        lost = self.possible if () in self.answer.struck else self.lost
        return {p: Points(self.possible[p] - lost[p], self.possible[p]) for p in PARTS}

    def _points_in(self, top: Visit) -> Counter[str]:
        """One point for each value, each cut and each node's α and β."""
        answer, points = self.answer, Counter[str]()
        for visit in top.walk():
            node, is_inner = visit.path, bool(visit.children)
            has_window = node in answer.alpha or node in answer.beta
            points[VALUES] += (is_inner and answer.asks_values) or node in answer.values
            points[CUTS] += bool(visit.skipped)
            points[ALPHA_BETA] += (is_inner and self.key.asks_windows) or has_window
        return points

    def _charge(self, mistake: Mistake) -> None:
        self.mistakes.append(mistake)
        part, _, _ = KINDS[mistake.kind]
        self.lost[part] += 1
        if mistake.kind == "extra cut" and not mistake.visit.skipped:
            self.possible[CUTS] += 1

    def _is_earned(self, slips: int = 0, sound: int = 0) -> bool:
        """Whether the student gets credit for following their own numbers through.

        Since the counts given, there must be at most one slip, or no more slips than
        sound nodes.
        """
        return self.slips - slips <= max(1, self.sound - sound)

    def _walk(
        self, node: Node, visit: Visit | None, alpha: float, beta: float
    ) -> float:
        """The value that the student passes up. `visit` is None off the key's path."""
        game, before = self.game, (self.slips, self.sound)
        moments, values = [(alpha, beta)], {}
        player, moves = game.to_move(node), list(game.actions(node))
        for index, move in enumerate(moves):
            closed = alpha > beta or (alpha == beta and not self.key.strict)
            should_strike = bool(self.key.root.window) and closed and index > 0
            entered = self._judge_branch((*node, move), visit, should_strike)
            if (*node, move) not in self.answer.struck:
                value = values[move] = self._walk((*node, move), entered, alpha, beta)
                alpha = max(alpha, value) if player == MAX else alpha
                beta = beta if player == MAX else min(beta, value)
                moments.append((alpha, beta))
        if not values:
            best = (-inf if player == MAX else inf) if moves else game.utility(node)
        elif player == CHANCE:
            chances = probabilities(game, node)
            best = expected_value((chances[move], values[move]) for move in values)
        else:
            best = (max if player == MAX else min)(values.values())
        follows = (
            self.follows_through and bool(self.mistakes) and self._is_earned(*before)
        )
        if visit:
            own = moments[: self.key.at_any_moment] + moments[-2:]
            self._judge_window(node, visit, own if follows else [])
        is_hard = self.hard or not visit
        own_values = [best, _clamped(best, moments[0] if is_hard else None)]
        return self._judge_value(node, visit, own_values, follows=follows)

    def _judge_branch(
        self, child: Node, visit: Visit | None, should_strike: bool
    ) -> Visit | None:
        """Judge whether a branch is struck, and return the key's visit to it."""
        if visit is None:
            return None
        entered = next((c for c in visit.children if c.move == child[-1]), None)
        struck = child in self.answer.struck
        if struck != bool(entered):
            return entered
        inside = self._points_in(entered) if entered else Counter[str]()
        # Not striking is no work, unless they went on to value the node.
        is_worked = (
            struck or visit.path in self.answer.values or not self.answer.asks_values
        )
        if (
            self.follows_through
            and self.mistakes
            and is_worked
            and struck == should_strike
        ):
            self.possible -= inside  # their own numbers never got there
            return entered
        self.lost += inside
        self.slips += struck + inside[VALUES]
        if not any(m.visit is visit and m.child for m in self.mistakes):
            kind = "extra cut" if struck else "missed cut"
            self._charge(Mistake(kind, child[:-1], visit, child))
        return entered

    def _judge_value(
        self, node: Node, visit: Visit | None, own: list[float], *, follows: bool
    ) -> float:
        """Judge a node's value, and return it. `own` is what their own numbers give."""
        if (written := self.answer.values.get(node)) is None:
            if visit and visit.children and self.answer.asks_values:
                self._charge(Mistake("blank", node, visit))
            return own[0]
        rounded = self.key.rounded
        right = right_values(visit) if visit else []
        right = [value for value in right if written.matches(value, rounded=rounded)]
        own = [value for value in own if written.matches(value, rounded=rounded)]
        if visit and right and _claim_holds(written, right[0], visit):
            self.hard = self.hard or right[0] != visit.value
            self.sound += 1
        elif own and follows and not right and written.sign not in ("<", ">"):
            self.sound += 1
        else:
            self.slips += not own
            if visit:
                self._charge(Mistake("value", node, visit))
        return [*right, *own, written.value][0]

    def _judge_window(self, node: Node, visit: Visit, own: list[Window]) -> None:
        given = self.answer.alpha.get(node), self.answer.beta.get(node)
        accepted = last_windows(visit) + own
        if self.key.asks_windows and visit.children and not all(given):
            return self._charge(Mistake("no window", node, visit))
        if visit.window and self.key.at_any_moment:
            accepted.append(visit.window)
        fits = (
            all(
                not each or each.matches(v)
                for each, v in zip(given, window, strict=True)
            )
            for window in accepted
        )
        if any(given) and not any(fits):
            self._charge(Mistake("window", node, visit))


def _claim_holds(written: WrittenNumber, value: float, visit: Visit) -> bool:
    """Whether the leaves that were read prove what the sign before a value says."""
    low, high = visit.low, visit.high
    return {
        "": True,
        "=": low == value == high,
        "≤": high <= value,
        "≥": low >= value,
        "<": high < value,
        ">": low > value,
    }[written.sign]
