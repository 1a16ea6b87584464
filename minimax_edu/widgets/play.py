"""`play`: a game against the computer."""

from typing import Any

from markupsafe import Markup

from minimax_edu.figures.boards import BLANK
from minimax_edu.figures.shapes import Scene
from minimax_edu.game import MAX, MIN, Move, State
from minimax_edu.tracing.outline import label_of, spot_at
from minimax_edu.trees.positions import Position, solve_positions
from minimax_edu.trees.subject import game_and_state
from minimax_edu.web import positions as show
from minimax_edu.web.markup import button, checkbox, image, joined, select, tag
from minimax_edu.widgets.screen import Fields, Screen
from minimax_edu.words import brief, listing, number

BOARD_PIXELS = 270


class Match(Screen):
    def __init__(self, game: Any, state: State, side: str | None, values: bool) -> None:
        positions = solve_positions(game, state)
        self._game, self._start, self._values = game, positions[state], values
        self._has_winners = show.has_winners(positions.values())
        self._sides = show.sides_of(game)
        self._human = self._start.player if side is None else self._player_named(side)
        super().__init__()
        self._on_restart(None, {})

    @property
    def state(self) -> State:
        """The state that is on show."""
        return self._here.state

    @property
    def _here(self) -> Position:
        return self._history[-1][1]

    def _player_named(self, side: str) -> str:
        names = {name.lower(): player for player, name in self._sides.items()}
        names |= {MAX: MAX, MIN: MIN}
        if str(side).lower() not in names:
            choices = listing(map(repr, self._sides.values()), "or")
            raise ValueError(f"side is {brief(side)}; it can be {choices}.")
        return names[side.lower()]

    def _make(self, move: Move) -> None:
        self._history.append((move, self._here.children[move]))

    def _reply(self) -> None:
        while self._here.children and self._here.player != self._human:
            self._make(self._here.strongest)
        self._show()

    def _own_turns(self) -> list[int]:
        earlier = enumerate(self._history[:-1])
        return [i for i, (_, position) in earlier if position.player == self._human]

    def _on_restart(self, _: None, fields: Fields) -> None:
        self._human = fields.get("side", self._human)
        self._history: list[tuple[Move, Position]] = [(None, self._start)]
        self._reply()

    def _on_move(self, index: int, fields: Fields) -> None:
        self._make(list(self._here.children)[index])
        self._reply()

    def _on_cell(self, cell: list[int], fields: Fields) -> str | None:
        moves = self._moves_by_cell()
        if tuple(cell) not in moves:
            return "You cannot move there." if moves else "The game is over."
        self._make(moves[tuple(cell)])
        self._reply()
        return None

    def _on_undo(self, _: None, fields: Fields) -> None:
        if turns := self._own_turns():
            del self._history[turns[-1] + 1 :]
            self._show()

    def _on_values(self, _: None, fields: Fields) -> None:
        self._values = fields["values"]
        self._show()

    def _moves_by_cell(self) -> dict[tuple[int, ...], Move]:
        """A move belongs to a cell if that is the one blank that it fills."""
        now = spot_at(self._game, self.state).picture
        found: dict[tuple[int, ...], Move] = {}
        for move, child in self._here.children.items() if now else ():
            after = spot_at(self._game, child.state).picture or []
            filled = [
                (row, column)
                for row, pair in enumerate(zip(now or [], after, strict=False))
                for column, (old, new) in enumerate(zip(*pair, strict=False))
                if old in BLANK and new not in BLANK
            ]
            if len(filled) == 1:
                found.setdefault(filled[0], move)
        return found

    def _show(self) -> None:
        by_cell = self._moves_by_cell()
        others = [
            button(
                "move", index, self._label(move), *self._worth(move), data_first=True
            )
            for index, move in enumerate(self._here.children)
            if move not in by_cell.values()
        ]
        controls = tag(
            "div",
            "mm-group",
            button(
                "undo", None, "Undo", aria_disabled=str(not self._own_turns()).lower()
            ),
            button("restart", None, "New game"),
        )
        first = self._sides[MAX]
        legend = f"Values are {first}'s. “In n” counts both players' moves."
        beside = tag(
            "div",
            "mm-beside",
            tag("div", "mm-lead", self._status(), role="status"),
            tag("div", "mm-group", *others) if others else None,
            select("You play", "side", "restart", self._sides, self._human),
            checkbox("Show values", "values", "values", checked=self._values),
            controls,
            tag("div", "mm-small", legend) if self._values else None,
        )
        self._header = tag("div", "mm-columns", self._board(by_cell), beside)

    def _board(self, by_cell: dict[tuple[int, ...], Move]) -> Markup:
        picture = spot_at(self._game, self.state).picture
        if not picture:
            return image(self._still(), show.state_in_words(self._game, self.state))
        width, cells = max(map(len, picture)), []
        for row, marks in enumerate(picture):
            for column, mark in enumerate([*marks, *[""] * (width - len(marks))]):
                legal = (row, column) in by_cell
                worth = self._worth(by_cell[row, column]) if legal else []
                holds = "empty" if mark in BLANK else mark
                said = " ".join(part.striptags() for part in worth)
                name = f"Row {row + 1}, column {column + 1}: {holds} {said}".strip()
                state = {"aria_label": name, "aria_disabled": str(not legal).lower()}
                cells.append(button("cell", [row, column], *worth, **state))
        columns = f"grid-template-columns: repeat({width}, 1fr)"
        grid = tag("div", "mm-cells", *cells, style=columns)
        return tag("div", "mm-board", joined(image(self._still()), grid))

    def _label(self, move: Move, state: State = None) -> str:
        source = self.state if state is None else state
        return label_of(self._game, source, move) or str(move)

    def _worth(self, move: Move) -> list[Markup]:
        child = self._here.children[move]
        if not self._values:
            return []
        if not self._has_winners:
            return [tag("b", "", number(child.value))]
        outlook = show.outlook(self._game, child.value, child.plies + 1)
        value = tag("b", show.colour_of(child.value), show.signed(child.value))
        return [value, tag("span", "", outlook)]

    def _status(self) -> str:
        here, said = self._here, ""
        if len(self._history) > 1 and self._history[-2][1].player != self._human:
            label = self._label(self._history[-1][0], self._history[-2][1].state)
            said = f"The computer played {label}. "
        if here.children:
            return f"{said}Your move, as {self._sides[self._human]}."
        if not self._has_winners:
            return f"{said}The game ends with the value {number(here.value)}."
        if not here.value:
            return f"{said}It is a draw."
        won = (here.value > 0) == (self._human == MAX)
        return said + ("You win." if won else "The computer wins.")

    def _still(self) -> Scene:
        before = self._history[-2][1].state if len(self._history) > 1 else None
        return show.state_scene(self._game, self.state, BOARD_PIXELS, before)

    def _summary(self) -> str:
        return (
            f"Game at {show.state_in_words(self._game, self.state)}: {self._status()}"
        )


def play(
    game: Any, state: State = None, *, side: str | None = None, values: bool = False
) -> Match:
    """A widget in which you play `side`, by default the one that is to move.

    The computer takes the quickest win and delays a loss. With `values`, each of
    your moves shows what it is worth.

    >>> import minimax_edu as mm
    >>> mm.play(mm.TicTacToe(), "XOX.O.X..", side="X")
    <Game at XOX / .O. / XO.: The computer played 7. The computer wins.>
    """
    return Match(*game_and_state(game, state), side, values)
