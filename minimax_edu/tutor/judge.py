"""Follow an answer through the tree in search order, and note each slip once."""

from dataclasses import dataclass
from math import inf

from minimax_edu.game import MAX, Node
from minimax_edu.tracing.visit import Visit, Window
from minimax_edu.tutor.answer import Answer, Written


@dataclass(frozen=True)
class Slip:
    kind: str  # "value", "blank", "missed cut", "extra cut" or "window"
    node: Node
    visit: Visit  # what the search did there
    child: Node = ()  # the branch in question


def returns_of(visit: Visit) -> list[float]:
    """The number that fail-soft returns, then fail-hard's if it is another."""
    assert visit.value is not None
    return list(dict.fromkeys([visit.value, _clamped(visit.value, visit.window)]))


def windows_of(visit: Visit) -> list[Window]:
    """Courses write α and β as they arrive, as they end, or as the cut finds them."""
    moments = [visit.window, *(child.window_after for child in visit.children)]
    kept = [moments[0], moments[-1]]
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
    """After a slip, whatever follows from the student's own numbers is right too."""

    def __init__(
        self, answer: Answer, key: Visit, *, strict: bool, hard: bool = False
    ) -> None:
        self.answer, self.tree, self.strict = answer, answer.tree, strict
        self.prunes = key.window is not None
        self.hard = hard  # once the student is seen to work fail-hard
        self.slips: list[Slip] = []
        self._walk((), key, -inf, inf)

    def _walk(
        self, node: Node, visit: Visit | None, alpha: float, beta: float
    ) -> float:
        """The value that the student passes up. `visit` is None off the key's path."""
        arrived = alpha, beta
        moments, maximizing = [arrived], self.tree.to_move(node) == MAX
        entered = {child.move: child for child in visit.children} if visit else {}
        moves = list(dict.fromkeys([*entered, *self.tree.actions(node)]))
        best = (-inf if maximizing else inf) if moves else self.tree.utility(node)
        charged = False
        for index, move in enumerate(moves):
            child = (*node, move)
            struck = child in self.answer.struck
            closed = alpha > beta or (alpha == beta and not self.strict)
            follows = self.slips and struck == (self.prunes and closed and index > 0)
            if visit and struck == (move in entered) and not follows and not charged:
                kind, charged = "extra cut" if struck else "missed cut", True
                self.slips.append(Slip(kind, node, visit, child))
            if not struck:
                value = self._walk(child, entered.get(move), alpha, beta)
                best = max(best, value) if maximizing else min(best, value)
                alpha, beta = (
                    (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
                )
                moments.append((alpha, beta))
        written = self.answer.values.get(node)
        if visit:
            own = [best, _clamped(best, arrived if self.hard else None)]
            self._judge_window(node, visit, [arrived, *moments[-2:]])
            self._judge_value(node, visit, written, own if self.slips else [])
        return written.value if written else best

    def _judge_value(
        self, node: Node, visit: Visit, written: Written | None, own: list[float]
    ) -> None:
        if written is None:
            if visit.children and self.answer.asks_values:
                self.slips.append(Slip("blank", node, visit))
        elif not _is_right(written, visit) and (
            written.value not in own or written.value in returns_of(visit)
        ):
            self.slips.append(Slip("value", node, visit))
        elif _is_right(written, visit) and written.value != visit.value:
            self.hard = True

    def _judge_window(self, node: Node, visit: Visit, own: list[Window]) -> None:
        given = self.answer.alpha.get(node), self.answer.beta.get(node)
        if given != (None, None) and not any(
            all(
                mine is None or mine.value == right
                for mine, right in zip(given, window, strict=True)
            )
            for window in windows_of(visit) + (own if self.slips else [])
        ):
            self.slips.append(Slip("window", node, visit))


def _is_right(written: Written, visit: Visit) -> bool:
    """A sign is optional, but one that is written must be true."""
    true = {"": True, "≤": visit.high <= written.value, "≥": visit.low >= written.value}
    return written.value in returns_of(visit) and true[written.sign]
