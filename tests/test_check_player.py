"""A tic-tac-toe player is tried everywhere, and shown the board where it fails."""

import sys
from functools import cache

import pytest

import minimax_edu as mm

GAME = mm.TicTacToe()


@cache
def best_cell(state):
    pick = max if GAME.to_move(state) == mm.MAX else min
    return pick(GAME.actions(state), key=lambda m: value(GAME.result(state, m)))


def value(state):
    while not GAME.is_terminal(state):
        state = GAME.result(state, best_cell(state))
    return GAME.utility(state)


def best_pair(rows):
    return divmod(best_cell("".join(m or "." for row in rows for m in row)), 3)


def scribbles(rows):
    row, column = best_pair(rows)
    rows[row][column] = "X"
    return row, column


def loops(board):
    while True:
        print("thinking")


@pytest.mark.parametrize(
    ("player", "board"), [(best_cell, "text"), (best_pair, "rows")]
)
def test_a_perfect_player_passes(player, board):
    report = mm.check_player(player, board=board)
    assert report
    assert "4,520" in report.message
    assert report.counterexample is None


@pytest.mark.parametrize(
    ("player", "board", "words"),
    [
        (lambda board: board.index("."), "text", "against best play"),
        (lambda board: board.index("X"), "text", "is taken"),
        (lambda board: None, "text", "a cell from 0 to 8"),
        (lambda board: True, "text", "a cell from 0 to 8"),
        (lambda rows: 4, "rows", "(row, column)"),
        (lambda rows: (-1, 0), "rows", "(row, column)"),
        (lambda rows: best_pair(rows)[::-1], "rows", "is taken"),
        (scribbles, "rows", "changed the board"),
        (lambda board: board[9], "text", "IndexError"),
        (lambda board: sys.exit(), "text", "called exit"),
        (loops, "text", "was stopped"),
    ],
)
def test_a_faulty_player_is_shown_a_nearly_full_board(player, board, words):
    report = mm.check_player(player, board=board, seconds=30)
    assert not report
    assert words in repr(report)
    assert GAME.position(report.counterexample).count(".") <= 2


def test_a_single_blunder_is_found():
    report = mm.check_player(lambda s: 1 if s == "X........" else best_cell(s))
    assert report.counterexample == "X........"
    assert "a loss for O" in report.message
    assert "Playing cell 4 leads to a draw" in report.message


def test_bad_arguments_are_explained():
    with pytest.raises(ValueError, match='"text" or "rows"'):
        mm.check_player(best_cell, board="grid")
    with pytest.raises(TypeError, match="needs a function"):
        mm.check_player(4)
