"""Recognise an answer that is right, but to another question."""

from collections.abc import Iterator
from math import inf

from minimax_edu.game import MAX, Game, State, opponent
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.alphabeta_strict import alphabeta_strict
from minimax_edu.search.minimax import minimax
from minimax_edu.tracing.order import Order
from minimax_edu.tracing.recording import SECONDS, Recording, Search
from minimax_edu.tracing.visit import Visit
from minimax_edu.trees.tree import GameTree
from minimax_edu.tutor.answer import Answer
from minimax_edu.tutor.judge import Judge


def misconception(answer: Answer, asked: Search) -> Iterator[str]:
    """A sentence for each other way of working that gives just this answer."""
    tree, swapped = answer.tree, answer.tree.copy()
    for node in swapped:
        swapped.nodes[node]["player"] = opponent(swapped.to_move(node))
    others: list[tuple[str, Search, GameTree, Order]] = [
        ("with MAX and MIN swapped", asked, swapped, None),
        ("under the rule that cuts when α ≥ β", alphabeta, tree, None),
        ("under the rule that cuts only when α > β", alphabeta_strict, tree, None),
    ]
    if asked is not minimax:
        shallow = _shallow(strict=asked is alphabeta_strict)
        others.append(
            ("without deep cuts, which draw on every ancestor", shallow, tree, None)
        )
    others.append(("for plain minimax, which never cuts", minimax, tree, None))
    others.append(("from right to left", asked, tree, "reversed"))
    fitting = [
        words
        for words, search, game, order in others
        if not Judge(answer, visits_of(search, game, order), strict=False).slips
    ]
    if fitting:
        yield f"Your answer would be right {'; or '.join(fitting)}."


def visits_of(search: Search, tree: GameTree, order: Order = None) -> Visit:
    return Recording(search, tree, (), order, SECONDS).record()


def _shallow(*, strict: bool) -> Search:
    def search(
        game: Game, state: State, alpha: float = -inf, beta: float = inf
    ) -> float:
        """Alpha-beta as many first learn it: each node hears only from its parent."""
        if game.is_terminal(state):
            return game.utility(state)
        maximizing = game.to_move(state) == MAX
        best = -inf if maximizing else inf
        for move in game.actions(state):
            told = (best, inf) if maximizing else (-inf, best)
            value = search(game, game.result(state, move), *told)
            best = max(best, value) if maximizing else min(best, value)
            alpha, beta = (best, beta) if maximizing else (alpha, best)
            if alpha > beta or (alpha == beta and not strict):
                return best
        return best

    return search
