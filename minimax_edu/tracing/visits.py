"""A search's visits to nodes, and what the leaves that it read prove about each.

Each visit gets an interval, `low` to `high`, that holds its true value. That comes
from the leaves alone, so a bound cannot pass for an exact value, whatever the function
returned.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf, isclose
from types import CodeType
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax_edu.chance import expected_value, probabilities
from minimax_edu.game import CHANCE, MAX, MIN, Game, Move, Node, State
from minimax_edu.validation import moves_at, player_at
from minimax_edu.words import brief

if TYPE_CHECKING:
    from minimax_edu.tracing.convention import ReturnConvention

SourceLine: TypeAlias = tuple[CodeType, int]
Window: TypeAlias = tuple[float, float]  # α and β
MOST_TRIES = 100  # of one move, that are remembered


@dataclass(eq=False, slots=True)
class Visit:
    """One stay of a search at one node."""

    parent: "Visit | None" = field(repr=False)
    move: Move
    state: State
    player: str
    children: list["Visit"] = field(default_factory=list, repr=False)

    # What the recorder saw.
    kind: str = "inner"  # or "leaf", "estimate", "hit", or "folded" until opened
    utility: float | None = None
    returned: Any = None
    returned_move: tuple[Move, ...] = ()  # the root's, if it gave one
    crashed: bool = False
    window: Window | None = None  # as it was passed in
    window_after: Window | None = None  # the parent's, once it had this value
    best_variable: tuple[str, float] | None = None  # the parent's, at that time
    # Its own variables as its first child was called, and its parent's after it.
    variables: tuple[tuple[str, Any], ...] = field(default=(), repr=False)
    variables_after: tuple[tuple[str, Any], ...] = field(default=(), repr=False)
    called_at: SourceLine | None = None
    entered_at: SourceLine | None = None
    left_at: SourceLine | None = None
    returned_at: SourceLine | None = None  # where `returned` was made, not handed on
    # The lines that its parent's call ran after it.
    lines_after: tuple[SourceLine, ...] = field(default=(), repr=False)
    nodes: int = 1
    leaves: int = 0

    # What `infer_bounds` makes of that.
    low: float = -inf
    high: float = inf
    value: float | None = None
    reported: bool = False  # the function was seen to return this value
    relation: str = "="  # the true value is "=", "≤" or "≥" this; "?" if unsupported
    best_before: float | None = None  # what the parent's mover was sure of
    window_before: Window | None = None  # the parent's, before it had this value
    has_bad_child: bool = False  # one whose relation is "?"
    chance: float = 1  # of the move to here, below a chance node
    skipped: tuple[Move, ...] = ()
    earlier_tries: tuple["Visit", ...] = field(default=(), repr=False)  # of its move

    @property
    def path(self) -> Node:
        return (*self.parent.path, self.move) if self.parent else ()

    def walk(self, *, preorder: bool = True) -> Iterator["Visit"]:
        """This visit and all below it, in the order entered, or else as left."""
        if preorder:
            yield self
        for child in self.children:
            yield from child.walk(preorder=preorder)
        if not preorder:
            yield self


def infer_bounds(
    top: Visit, game: Game, returns: "ReturnConvention", strict: bool
) -> None:
    """Fill in the value, the interval and the relation of `top` and all below it."""
    known: dict[State, tuple[float, float]] = {}  # for cache hits

    def infer(visit: Visit) -> None:
        visit.value = returns.value(visit)
        visit.reported = visit.value is not None or visit.kind == "hit"
        visit.window = returns.window(visit.window, visit.player)
        if visit.children:
            infer_children(visit)
            visit.low, visit.high = _interval(visit)
        elif visit.kind == "leaf" and visit.utility is not None:
            visit.low = visit.high = visit.utility
        elif visit.kind == "hit" and visit.state in known:
            visit.low, visit.high = known[visit.state]
        else:
            _interval_from_value(visit, strict)
        _relate(visit)
        low, high = known.get(visit.state, (-inf, inf))
        if visit.low > high or visit.high < low:  # deeper search changed an estimate
            low, high = -inf, inf
        known[visit.state] = max(low, visit.low), min(high, visit.high)

    def infer_children(visit: Visit) -> None:
        visit.player = player_at(game, visit.state)
        moves = moves_at(game, visit.state)
        chances = probabilities(game, visit.state) if visit.player == CHANCE else {}
        legal, secured, window = set(moves), None, visit.window
        tried: dict[Move, tuple[Visit, ...]] = {}
        for child in visit.children:
            if child.move not in legal:
                raise ValueError(
                    f"The search played {brief(child.move)} at node "
                    f"{brief(visit.path)}, where the legal moves are {brief(moves)}."
                )
            child.best_before, child.window_before = secured, window
            child.window_after = returns.window(child.window_after, visit.player)
            child.chance = chances.get(child.move, 1)
            child.earlier_tries = tried.get(child.move, ())
            tried[child.move] = (*child.earlier_tries[-MOST_TRIES:], child)
            infer(child)
            secured, window = best_after(child), child.window_after
            visit.has_bad_child |= child.relation == "?"
        visit.skipped = tuple(move for move in moves if move not in tried)

    infer(top)


def _interval_from_value(visit: Visit, strict: bool) -> None:
    """Set the interval of a visit with no leaves: exact if it is inside the window."""
    value = visit.utility if visit.value is None else visit.value
    if value is None:
        return
    alpha, beta = visit.window or (-inf, inf)
    if visit.utility is not None or (strict and value in (alpha, beta)):
        alpha, beta = -inf, inf
    visit.low = -inf if value <= alpha else value
    visit.high = inf if value >= beta else value


def best_after(child: Visit) -> float | None:
    """The best value that the parent's mover is sure of, once this child is done."""
    assert child.parent is not None
    before = child.best_before
    if child.parent.player == CHANCE:
        return None
    if child.parent.player == MAX:
        return child.low if before is None else max(before, child.low)
    return child.high if before is None else min(before, child.high)


def _interval(visit: Visit) -> tuple[float, float]:
    """The least and the most that a node is worth, by its children's intervals."""
    children = _last_tries(visit)
    lows, highs = zip(*map(_proved_by_all_tries, children), strict=True)
    if visit.player == MAX:
        return max(lows), inf if visit.skipped else max(highs)
    if visit.player == MIN:
        return -inf if visit.skipped else min(lows), min(highs)
    if visit.skipped or lows != highs:
        return -inf, inf
    mean = expected_value((child.chance, child.low) for child in children)
    # Adding in another order may change the last digit.
    if visit.value is not None and isclose(visit.value, mean, abs_tol=1e-12):
        mean = visit.value
    return mean, mean


def _last_tries(visit: Visit) -> list[Visit]:
    """The children. If a move was tried twice, only the last try counts."""
    return list({child.move: child for child in visit.children}.values())


def _proved_by_all_tries(child: Visit) -> tuple[float, float]:
    """A child's interval, narrowed by earlier searches of it with other windows."""
    low, high = child.low, child.high
    for other in child.earlier_tries:
        if other.window != child.window and other.low <= high and other.high >= low:
            low, high = max(low, other.low), min(high, other.high)
    return low, high


def _relate(visit: Visit) -> None:
    """Decide whether the true value is equal to the returned one, or bounded by it."""
    low, high, value = visit.low, visit.high, visit.value
    if value is None:  # no frame returned it, so go by the leaves
        usable = low == high or (low > -inf and (high == inf or visit.player == MAX))
        value = visit.value = low if usable else high if high < inf else None
    if value is None or visit.has_bad_child:
        visit.relation = "?"
    elif low == value == high:
        visit.relation = "="
    elif value == high or (value > high and _window_allows(visit, MAX)):
        visit.relation = "≤"
    elif value == low or (value < low and _window_allows(visit, MIN)):
        visit.relation = "≥"
    else:
        visit.relation = "?"
    if visit.relation == "?" and value is not None:
        visit.low = visit.high = value  # follow the mistake, as the function will


def _window_allows(visit: Visit, player: str) -> bool:
    """Whether α (for MAX) or β allows a returned bound looser than is proved."""
    limits = [secured for _, secured in guarantees(visit, player)]
    if visit.window is None or visit.value is None:
        return visit.value in limits  # anything else is a mistake, however harmless
    if player == MAX:
        return visit.value <= max([*limits, visit.window[0]])
    return visit.value >= min([*limits, visit.window[1]])


def guarantees(visit: Visit, player: str) -> Iterator[tuple[Visit, float]]:
    """The ancestors at which `player` is already sure of something, nearest first."""
    while visit.parent and visit.parent.player != CHANCE:  # a mean needs every value
        if visit.parent.player == player and visit.best_before is not None:
            yield visit.parent, visit.best_before
        visit = visit.parent


def reason_for_cut(visit: Visit, *, strict: bool) -> tuple[Visit, float] | None:
    """The nearest ancestor that makes the skipped moves irrelevant, and its value."""
    reached = best_after(visit.children[-1])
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
    for child in _last_tries(visit):
        if _proved_by_all_tries(child)[visit.player == MIN] == visit.value:
            return child
    return None
