"""A board whose cells can be clicked, and the moves that the clicks stand for."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from markupsafe import Markup

from minimax_edu.figures.boards import BLANK
from minimax_edu.figures.shapes import Scene
from minimax_edu.game import Move, State
from minimax_edu.tracing.outline import spot_at
from minimax_edu.web.markup import button, image, tag

Clicks: TypeAlias = tuple[tuple[int, ...], ...]  # each a row and a column


def moves_by_clicks(game: Any, state: State) -> dict[Clicks, Move]:
    """As the game's `clicks` says; or else a move is the one blank that it fills."""
    now, found = spot_at(game, state).picture, dict[Clicks, Move]()
    for move in game.actions(state) if now and not game.is_terminal(state) else ():
        if hasattr(game, "clicks"):
            ways = game.clicks(state, move)
        else:
            after = spot_at(game, game.result(state, move)).picture or []
            filled = [
                (row, column)
                for row, pair in enumerate(zip(now or [], after, strict=False))
                for column, (old, new) in enumerate(zip(*pair, strict=False))
                if old in BLANK and new not in BLANK
            ]
            ways = [filled] if len(filled) == 1 else []
        for way in ways:
            found.setdefault(tuple(way), move)
    return found


def clickable_board(
    scene: Scene,
    picture: list[list[str]],
    moves: dict[Clicks, Move],
    so_far: Clicks,
    worth: Callable[[Move], list[Markup]],
) -> Markup:
    """`so_far` is the piece that has been picked up, if a move takes two clicks."""
    width, cells, rated = max(map(len, picture)), [], set()
    useful = {way[0] for way in moves} | {w[-1] for w in moves if w[:-1] == so_far}
    notes = {}
    for way, move in moves.items():
        if way[:-1] == so_far and move not in rated:
            rated.add(move)
            notes[way[-1]] = worth(move)
    for row, marks in enumerate(picture):
        for column, mark in enumerate([*marks, *[""] * (width - len(marks))]):
            cell, holds = (row, column), "empty" if mark in BLANK else mark
            note = notes.get(cell, [])
            said = " ".join(part.striptags() for part in note)
            name = f"Row {row + 1}, column {column + 1}: {holds} {said}"
            cells.append(
                button(
                    "cell",
                    list(cell),
                    *note,
                    kind="mm-marked" if so_far and cell in (*so_far, *notes) else "",
                    aria_label=name.strip(),
                    aria_disabled=str(cell not in useful).lower(),
                )
            )
    columns = f"grid-template-columns: repeat({width}, minmax(0, 1fr))"
    return tag(
        "div", "mm-board", image(scene), tag("div", "mm-cells", *cells, style=columns)
    )


def with_coordinates(
    board: Markup, columns: Sequence[str] = (), rows: Sequence[str] = ()
) -> Markup:
    def scale(names: Sequence[str]) -> Markup:
        return tag(
            "div", "", *(tag("span", "", name) for name in names), aria_hidden="true"
        )

    return tag("div", "mm-framed", scale(rows), board, tag("div", ""), scale(columns))
