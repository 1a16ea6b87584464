"""Work out what a function's return values mean, and restate them as MAX's."""

from dataclasses import dataclass
from typing import Any

from minimax_edu.game import MIN
from minimax_edu.tracing.visit import Visit, Window
from minimax_edu.validation import is_number


@dataclass(frozen=True)
class Reading:
    index: int = 0  # of the value, in a pair such as (move, value)
    negamax: bool = False  # values are the mover's

    def value(self, visit: Visit) -> float | None:
        returned: Any = visit.returned
        if isinstance(returned, (tuple, list)) and len(returned) > self.index:
            returned = returned[self.index]
        if not is_number(returned):
            return None
        return -returned if self.negamax and visit.player == MIN else returned

    def window(self, window: Window | None, player: str) -> Window | None:
        if window and self.negamax and player == MIN:
            return -window[1], -window[0]
        return window

    def fits(self, visit: Visit) -> bool:
        """Whether a visit returned its utility, or a value that a child gave it."""
        sources = [self.value(child) for child in visit.children] or [visit.utility]
        return self.value(visit) is not None and self.value(visit) in sources


def reading_of(sample: list[Visit]) -> Reading:
    """The reading that explains the most visits; the plainest one wins a tie."""
    readings = [Reading(i, negamax) for negamax in (False, True) for i in range(3)]
    return max(readings, key=lambda reading: sum(map(reading.fits, sample)))
