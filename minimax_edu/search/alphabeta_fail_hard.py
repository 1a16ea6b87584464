"""Alpha-beta for courses that never return a value outside the window."""

from math import inf

from minimax_edu.game import MAX, MIN, Game, State, not_a_player


def alphabeta_fail_hard(
    game: Game, state: State, alpha: float = -inf, beta: float = inf
) -> float:
    """The minimax value, with the cuts of `alphabeta` but other bounds.

    Where that returns the best value it saw, this returns alpha for "at most
    alpha", and beta for "at least beta".

    >>> import minimax_edu as mm
    >>> tree = mm.read_tree([2, 9], root="min")
    >>> mm.alphabeta_fail_hard(tree, (), alpha=5), mm.alphabeta(tree, (), alpha=5)
    (5, 2)
    """
    if game.is_terminal(state):
        return game.utility(state)
    player = game.to_move(state)
    if player == MAX:
        for move in game.actions(state):
            child = game.result(state, move)
            value = alphabeta_fail_hard(game, child, alpha, beta)
            alpha = max(alpha, value)
            if alpha >= beta:
                return beta
        return alpha
    if player == MIN:
        for move in game.actions(state):
            child = game.result(state, move)
            value = alphabeta_fail_hard(game, child, alpha, beta)
            beta = min(beta, value)
            if alpha >= beta:
                return alpha
        return beta
    raise not_a_player(player)
