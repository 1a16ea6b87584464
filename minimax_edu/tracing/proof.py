"""What the leaves that were read really prove about each node.

Each visit gets an interval, `low` to `high`, that holds its true value. It comes
from the leaves alone, so a bound cannot pass for an exact value, whatever the
function returned.
"""

from collections.abc import Iterator
from math import inf, isclose

from minimax_edu.game import CHANCE, MAX, MIN, Game, State, odds
from minimax_edu.tracing.reading import Reading
from minimax_edu.tracing.visit import Visit
from minimax_edu.validation import expected, moves_at, player_at
from minimax_edu.words import brief


class Prover:
    def __init__(self, game: Game, reading: Reading, *, strict: bool) -> None:
        self.game, self.reading, self.strict = game, reading, strict
        self.known: dict[State, tuple[float, float]] = {}  # for cache hits

    def settle(self, visit: Visit) -> None:
        visit.value = self.reading.value(visit)
        if visit.window:
            visit.window = self.reading.window(visit.window, visit.player)
        if visit.children:
            self.settle_children(visit)
            visit.low, visit.high = self._interval(visit)
        elif visit.kind == "leaf" and visit.utility is not None:
            visit.low = visit.high = visit.utility
        elif visit.kind == "hit" and visit.state in self.known:
            visit.low, visit.high = self.known[visit.state]
        else:
            self._take_on_trust(visit)
        _judge(visit)
        low, high = self.known.get(visit.state, (-inf, inf))
        if low == high == visit.low == visit.high:
            return
        if visit.low > high or visit.high < low:  # deeper search changed an estimate
            low, high = -inf, inf
        self.known[visit.state] = max(low, visit.low), min(high, visit.high)

    def settle_children(self, visit: Visit) -> None:
        visit.player = player_at(self.game, visit.state)
        moves = moves_at(self.game, visit.state)
        legal, secured, window = set(moves), None, visit.window
        for child in visit.children:
            if child.move not in legal:
                raise ValueError(
                    f"The search played {brief(child.move)} at node "
                    f"{brief(visit.path)}, where the legal moves are {brief(moves)}."
                )
            child.secured_before, child.window_before = secured, window
            if after := child.window_after:
                child.window_after = self.reading.window(after, visit.player)
            self.settle(child)
            secured, window = secured_after(child), child.window_after
            visit.misled = visit.misled or child.relation == "?"
        tried = {child.move for child in visit.children}
        if tried != legal:
            visit.skipped = tuple(move for move in moves if move not in tried)

    def _interval(self, visit: Visit) -> tuple[float, float]:
        if visit.player != CHANCE:
            return _interval(visit)
        chances = odds(self.game, visit.state)
        for child in visit.children:
            child.chance = chances[child.move]
        latest = {child.move: child for child in visit.children}.values()
        if visit.skipped or any(child.low != child.high for child in latest):
            return -inf, inf
        mean = expected((child.chance, child.low) for child in latest)
        # Adding in another order may change the last digit.
        if visit.value is not None and isclose(visit.value, mean, abs_tol=1e-12):
            mean = visit.value
        return mean, mean

    def _take_on_trust(self, visit: Visit) -> None:
        """No leaves to go by: a value is exact if it lies inside the window."""
        value = visit.utility if visit.value is None else visit.value
        if value is None:
            return
        alpha, beta = visit.window or (-inf, inf)
        if visit.utility is not None or (self.strict and value in (alpha, beta)):
            alpha, beta = -inf, inf
        visit.low = -inf if value <= alpha else value
        visit.high = inf if value >= beta else value


def secured_after(child: Visit) -> float | None:
    """What the parent's mover is sure of, once this child has reported."""
    assert child.parent is not None
    before = child.secured_before
    if child.parent.player == CHANCE:
        return None
    if child.parent.player == MAX:
        return child.low if before is None else max(before, child.low)
    return child.high if before is None else min(before, child.high)


def _interval(visit: Visit) -> tuple[float, float]:
    lows, highs = {}, {}
    for child in visit.children:  # if a move was tried twice, the last try counts
        lows[child.move], highs[child.move] = child.low, child.high
    if visit.player == MAX:
        return max(lows.values()), inf if visit.skipped else max(highs.values())
    return -inf if visit.skipped else min(lows.values()), min(highs.values())


def _judge(visit: Visit) -> None:
    """Decide what the returned value says about the true one."""
    low, high, value = visit.low, visit.high, visit.value
    if value is None:  # no frame returned it, so go by the leaves
        usable = low == high or (low > -inf and (high == inf or visit.player == MAX))
        value = visit.value = low if usable else high if high < inf else None
    if value is None or visit.misled:
        visit.relation = "?"
    elif low == value == high:
        visit.relation = "="
    elif value == high or (value > high and _may_return(visit, MAX)):
        visit.relation = "≤"
    elif value == low or (value < low and _may_return(visit, MIN)):
        visit.relation = "≥"
    else:
        visit.relation = "?"
    if visit.relation == "?" and value is not None:
        visit.low = visit.high = value  # follow the slip, as the function will


def _may_return(visit: Visit, player: str) -> bool:
    """Whether a bound that is looser than the leaves' stays within α (MAX) or β."""
    limits = [secured for _, secured in guarantees(visit, player)]
    if visit.window is None or visit.value is None:
        return visit.value in limits  # anything else is a slip, however harmless
    if player == MAX:
        return visit.value <= max([*limits, visit.window[0]])
    return visit.value >= min([*limits, visit.window[1]])


def guarantees(visit: Visit, player: str) -> Iterator[tuple[Visit, float]]:
    """The ancestors at which `player` is already sure of something, nearest first."""
    while visit.parent and visit.parent.player != CHANCE:  # a mean needs every value
        if visit.parent.player == player and visit.secured_before is not None:
            yield visit.parent, visit.secured_before
        visit = visit.parent


def reason_for_cut(visit: Visit, *, strict: bool) -> tuple[Visit, float] | None:
    """The nearest ancestor that makes the skipped moves irrelevant, and its value."""
    reached = secured_after(visit.children[-1])
    if reached is None:
        return None
    sign = 1 if visit.player == MIN else -1
    others = list(guarantees(visit, MAX if visit.player == MIN else MIN))
    better = [pair for pair in others if sign * pair[1] > sign * reached]
    as_good = [pair for pair in others if sign * pair[1] >= sign * reached]
    return next(iter((better if strict else []) + as_good), None)


def best_child(visit: Visit) -> Visit | None:
    """The first child that is proved to achieve the node's value.

    A child that returned the same number as a bound may really be worse.
    """
    if visit.player == CHANCE:
        return None
    latest = {child.move: child for child in visit.children}.values()
    maximizing = visit.player == MAX
    proved = (c for c in latest if (c.low if maximizing else c.high) == visit.value)
    return next(proved, None)
