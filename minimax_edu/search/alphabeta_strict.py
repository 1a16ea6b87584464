"""Alpha-beta for courses that do not cut on a tie."""

from math import inf

from minimax_edu.game import MAX, MIN, Game, State, not_a_player


def alphabeta_strict(
    game: Game, state: State, alpha: float = -inf, beta: float = inf
) -> float:
    """The minimax value, found with cuts only when alpha > beta.

    A result from alpha to beta, both included, is exact. Any other is a bound.

    >>> import minimax_edu as mm
    >>> tree = mm.read_tree([3, [3, 1]])
    >>> mm.count(mm.alphabeta_strict, tree).leaves, mm.count(mm.alphabeta, tree).leaves
    (3, 2)
    """
    if game.is_terminal(state):
        return game.utility(state)
    player = game.to_move(state)
    if player == MAX:
        best = -inf
        for move in game.actions(state):
            child = game.result(state, move)
            value = alphabeta_strict(game, child, alpha, beta)
            best = max(best, value)
            alpha = max(alpha, best)
            if alpha > beta:
                return best
        return best
    if player == MIN:
        best = inf
        for move in game.actions(state):
            child = game.result(state, move)
            value = alphabeta_strict(game, child, alpha, beta)
            best = min(best, value)
            beta = min(beta, best)
            if alpha > beta:
                return best
        return best
    raise not_a_player(player)
