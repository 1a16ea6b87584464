"""Search tic-tac-toe from the empty board, beside OpenSpiel, and check the answers.

Each of our runs has a new game, so nothing is cached. Times are the best of a few.
"""

import sys
from time import process_time

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

import minimax_edu as mm


def plain_walk(state):
    if state.is_terminal():
        return state.returns()[0]
    values = [plain_walk(state.child(move)) for move in state.legal_actions()]
    return max(values) if state.current_player() == 0 else min(values)


def their_minimax():
    return plain_walk(pyspiel.load_game("tic_tac_toe").new_initial_state())


def their_alphabeta():
    return alpha_beta_search(pyspiel.load_game("tic_tac_toe"))[0]


def ours(search):
    game = mm.TicTacToe()
    found = search(game, game.initial)
    return getattr(found, "value", found)


def race(name, theirs, runs):
    search, best = getattr(mm, name), [float("inf")] * 2
    for _ in range(runs):
        for side, function in enumerate((theirs, lambda: ours(search))):
            start = process_time()
            if function() != 0:
                sys.exit(f"{name} or its peer does not find that the game is a draw.")
            best[side] = min(best[side], process_time() - start)
    print(
        f"{name:>9}: {1000 * best[1]:6.1f} ms against OpenSpiel's {1000 * best[0]:6.1f}"
        f" ms, {best[0] / best[1]:.2f} times as fast"
    )


if __name__ == "__main__":
    race("minimax", their_minimax, 3)
    race("alphabeta", their_alphabeta, 15)
    race("solve", their_alphabeta, 15)
