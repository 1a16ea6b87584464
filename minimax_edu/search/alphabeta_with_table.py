"""Alpha-beta that remembers positions, for games that reach them more than once."""

from math import inf

from minimax_edu.game import MAX, MIN, Game, State, not_a_player


def alphabeta_with_table(
    game: Game,
    state: State,
    alpha: float = -inf,
    beta: float = inf,
    table: dict[State, tuple[float, float]] | None = None,
) -> float:
    """The minimax value. `table` holds the least and the most each state is worth.

    A search that was cut has found only a bound. Stored as if it were the value, it
    would give a wrong answer to a later search with another alpha and beta.

    >>> import minimax_edu as mm
    >>> mm.count(mm.alphabeta_with_table, mm.TicTacToe()).nodes < 18_297 / 3
    True
    """
    if game.is_terminal(state):
        return game.utility(state)
    table = {} if table is None else table
    least, most = table.get(state, (-inf, inf))
    if least >= beta or least == most:
        return least
    if most <= alpha:
        return most
    player = game.to_move(state)
    if player not in (MAX, MIN):
        raise not_a_player(player)
    given_alpha, given_beta = alpha, beta
    best = -inf if player == MAX else inf
    for move in game.actions(state):
        child = game.result(state, move)
        value = alphabeta_with_table(game, child, alpha, beta, table)
        best = max(best, value) if player == MAX else min(best, value)
        alpha = max(alpha, best) if player == MAX else alpha
        beta = min(beta, best) if player == MIN else beta
        if alpha >= beta:
            break
    least = best if best > given_alpha else least
    most = best if best < given_beta else most
    table[state] = least, most
    return best
