"""Solve Connect Four positions exactly, beside OpenSpiel finding just the winner.

Each line of a file is the columns played and the score for the player to move, as in
Pascal Pons's test sets: 0 for a draw, 22 less the winner's stones for a win, and the
negative of that for a loss. OpenSpiel runs on the first file only. Without a file,
seeded random endgames are used, and only the winners can be compared.
"""

import argparse
import random
import sys
from pathlib import Path
from time import process_time

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

import minimax_edu as mm


def random_endgames(amount=100):
    """Games of 30 plies in which nobody can win at once."""
    game, rng, lines = mm.ConnectFour(), random.Random(0), []
    while len(lines) < amount:
        state, played = game.initial, ""
        while len(played) < 30 and not game.is_terminal(state):
            move = rng.choice(game.promising(state))
            state, played = game.result(state, move), played + str(move)
        if not game.is_terminal(state) and len(set(game.bounds(state))) > 1:
            lines.append((played, None))
    return lines


def read_lines(path):
    rows = [line.split() for line in path.read_text("utf-8-sig").splitlines()]
    return [(row[0], int(row[1])) for row in rows if row]


def our_score(played):
    game = mm.ConnectFour()  # a new one, with nothing cached
    solution = mm.solve(game, game.position(played))
    for_mover = solution.value * (-1) ** len(played)
    return for_mover * (22 - (len(played) + solution.plies + 1) // 2)


def their_winner(played):
    game = pyspiel.load_game("connect_four")
    state = game.new_initial_state()
    for column in played:
        state.apply_action(int(column) - 1)
    return alpha_beta_search(game, state, maximum_depth=42)[0]


def timed(function, lines):
    start = process_time()
    answers = [function(played) for played, _ in lines]
    return answers, 1000 * (process_time() - start) / len(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    sets = {path.name: read_lines(path) for path in parser.parse_args().files}
    sets = sets or {"random endgames": random_endgames()}
    our_score("445533")  # import everything before the clock starts
    winners, theirs = timed(their_winner, next(iter(sets.values())))
    print(f"OpenSpiel, the winner only, on {next(iter(sets))}: {theirs:.2f} ms")
    for name, lines in sets.items():
        scores, ours = timed(our_score, lines)
        pairs = zip(scores, lines, strict=True)
        wrong = sum(known not in (None, score) for score, (_, known) in pairs)
        if winners:
            signs = [(score > 0) - (score < 0) for score in scores]
            wrong += sum(a != b for a, b in zip(signs, winners, strict=True))
            winners = None
        print(f"solve on {name}: {ours:.2f} ms, {theirs / ours:.1f} times as fast")
        if wrong:
            sys.exit(f"{wrong} of {len(lines)} answers are wrong.")


if __name__ == "__main__":
    main()
