"""How much of a tree fits on a page, and the page of a tree with its values."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from minimax_edu.figures.film import Changes, Film
from minimax_edu.figures.shapes import Scene
from minimax_edu.game import CHANCE, Game, State
from minimax_edu.tracing.outline import Outline, Room, TooWideError, room_for
from minimax_edu.tracing.steps import Mark
from minimax_edu.trees.positions import solve_positions
from minimax_edu.validation import require_whole
from minimax_edu.words import number, plural

WIDEST = 1_500  # pixels; any wider, and a page would have to shrink its text


def rooms(game: Game, depth: int | None) -> Iterator[Room]:
    """Ever shallower views, to be tried until one fits the page."""
    if depth is not None:
        yield Room(10**6, require_whole(depth, "depth", 1))
        raise TooWideError(
            f"With depth={depth} the tree is too wide to read on a page. Pass a "
            "smaller depth=, or none; or pan across it in mm.step_through."
        )
    room = room_for(game, page=True)
    yield from (replace(room, plies=plies) for plies in range(room.plies, 0, -1))
    raise TooWideError(
        "Even the first level of this tree is too wide to read on a page. Pass "
        "depth=1 for a wider page, or pan across it in mm.step_through."
    )


def fits(film: Film, depth: int | None, widest: int) -> bool:
    # Whoever names a depth wants those levels, and may have a wider page.
    # So may whoever draws a row of chess boards, which cannot be folded any further.
    outline = film.layout.outline
    is_wide = depth is not None or (outline.plies == 1 and outline.root.picture)
    return film.layout.width <= (4 * WIDEST if is_wide else widest)


def tree_page(
    game: Game,
    state: State,
    depth: int | None,
    values: bool = True,
    widest: int = WIDEST,
) -> tuple[Scene, str]:
    outlines = (Outline(game, state, room) for room in rooms(game, depth))
    value_of = _valuer(game, state) if values else None
    films = (Film(outline, [_marks(outline, value_of)]) for outline in outlines)
    film = next(film for film in films if fits(film, depth, widest))
    shown = plural(len(film.layout.outline.spots), "node")
    worth = f", value {number(value_of(state))}" if value_of else ""
    return film.scene(0), f"{shown} shown{worth}"


def blank_scene(outline: Outline) -> Scene:
    return Film(outline, [_marks(outline, None)]).scene(0)


def _valuer(game: Any, start: State) -> Callable[[State], float]:
    """A function that gives the true value of any state below `start`."""
    if getattr(game, "is_view_of_positions", False):
        return lambda state: game.nodes[state]["value"]
    positions = solve_positions(game, start)  # afresh: a leaf may have been changed
    return lambda state: positions[state].value


def _marks(outline: Outline, value_of: Callable[[State], float] | None) -> Changes:
    """Every node on show with its true value and best moves, or left blank."""
    if value_of is None:
        return dict.fromkeys(outline.spots, Mark("done"))
    values = {node: value_of(spot.state) for node, spot in outline.spots.items()}
    return {
        node: Mark(
            "done",
            number(value),
            True,
            chosen=bool(node)
            and value == values[node[:-1]]
            and outline.spots[node[:-1]].player != CHANCE,
        )
        for node, value in values.items()
    }
