"""Expectiminimax: minimax, with an average wherever luck decides."""

from math import inf

from minimax_edu.game import CHANCE, MAX, MIN, Game, State, not_a_player, odds


def expectiminimax(game: Game, state: State) -> float:
    """The value that MAX gets on average, if both players play their best.

    >>> import minimax_edu as mm
    >>> tree = mm.read_tree("MAX(3, CHANCE(0.5: 1, 0.5: 7))")
    >>> mm.expectiminimax(tree, tree.initial)
    4.0
    """
    if game.is_terminal(state):
        return game.utility(state)
    player = game.to_move(state)
    if player == MAX:
        best = -inf
        for move in game.actions(state):
            child = game.result(state, move)
            value = expectiminimax(game, child)
            best = max(best, value)
        return best
    if player == MIN:
        best = inf
        for move in game.actions(state):
            child = game.result(state, move)
            value = expectiminimax(game, child)
            best = min(best, value)
        return best
    if player == CHANCE:
        mean: float = 0
        for move, chance in odds(game, state).items():
            child = game.result(state, move)
            value = expectiminimax(game, child)
            mean += chance * value if chance else 0
        return mean
    raise not_a_player(player)
