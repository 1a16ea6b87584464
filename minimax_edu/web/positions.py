"""A game's positions and outcomes, in words and in HTML."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from minimax_edu.depth_limit import LimitedGame
from minimax_edu.figures.boards import board_scene, cell_size
from minimax_edu.figures.shapes import Scene, Text, one_line, text_width
from minimax_edu.game import MAX, MIN, State
from minimax_edu.tracing.outline import spot_at
from minimax_edu.trees.positions import Position
from minimax_edu.trees.subject import rules_behind
from minimax_edu.web.markup import tag
from minimax_edu.words import number, plural


def sides_of(game: Any) -> dict[str, str]:
    names = getattr(rules_behind(game), "sides", ("MAX", "MIN"))
    return dict(zip((MAX, MIN), names, strict=True))


def has_winners(game: Any, positions: Iterable[Position]) -> bool:
    """Whether values mean win, draw and loss. A payoff, mean or estimate does not."""
    return not isinstance(game, LimitedGame) and all(
        each.value in (-1, 0, 1) and not each.odds for each in positions
    )


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + number(value)


def colour_of(value: float) -> str:
    return "mm-max" if value > 0 else "mm-min" if value < 0 else ""


def outlook(game: Any, value: float, plies: int) -> str:
    """'X wins in 3', 'X has won' or 'draw'."""
    if not value:
        return "draw"
    winner = sides_of(game)[MAX if value > 0 else MIN]
    return f"{winner} wins in {plies}" if plies else f"{winner} has won"


def tally(game: Any, outcomes: Counter[int]) -> str:
    first, second = sides_of(game).values()
    return (
        f"{first} {outcomes[1]:,} · drawn {outcomes[0]:,} · {second} {outcomes[-1]:,}"
    )


def games_below(position: Position) -> str:
    return plural(position.outcomes.total(), "game")


def shares(outcomes: Counter[int]) -> Markup:
    parts = [
        tag("span", colour_of(sign), style=f"flex: {outcomes[sign] / outcomes.total()}")
        for sign in (1, 0, -1)
        if outcomes[sign]
    ]
    return tag("span", "mm-shares", *parts)


def state_scene(game: Any, state: State, size: float, before: State = None) -> Scene:
    """A board about `size` pixels across, or the state in words if there is none."""
    spot = spot_at(game, state)
    if not spot.picture:
        text = one_line(spot.caption or spot.name)
        width = text_width(text, 16) + 8
        return Scene(width, 30, [Text(width / 2, 15, text, size=16)])
    cells = max(len(spot.picture), *map(len, spot.picture))
    cell = max(cell_size(spot.picture), size // cells)
    earlier = None if before is None else spot_at(game, before).picture
    return board_scene(spot.picture, cell, earlier)


def state_in_words(game: Any, state: State) -> str:
    spot = spot_at(game, state)
    if spot.picture:
        return " / ".join("".join(row) for row in spot.picture)
    return spot.caption or spot.name or "a leaf"
