"""Accept a tree, a game, or a game and a state, wherever one of them will do."""

from pathlib import PurePath
from typing import Any

import networkx as nx

from minimax_edu.depth_limit import LimitedGame, unlimited
from minimax_edu.game import Game, State
from minimax_edu.trees.read import read_tree
from minimax_edu.trees.tree import GameTree
from minimax_edu.validation import is_number, starting_state


def game_and_state(subject: Any, state: State = None) -> tuple[Game, State]:
    written = (list, tuple, dict, str, PurePath, nx.Graph)
    if not hasattr(subject, "is_terminal") and (
        isinstance(subject, written) or is_number(subject)
    ):
        subject = read_tree(subject)
    return subject, starting_state(subject, state)


def by_position(game: Any, state: State) -> tuple[Game, State]:
    """A built tree's own game, in which paths to one position are one state."""
    if not getattr(game, "is_view_of_positions", False):
        return game, state
    game.is_terminal(state)  # explains a node that is not there
    rules, here = game.graph["game"], game.root_state
    for move in state:
        here = rules.result(here, move)
    return rules, here


def is_written_tree(game: object) -> bool:
    """Whether this is a tree that somebody wrote down, not one of a game's states."""
    return isinstance(game, GameTree) and "game" not in game.graph


def rules_behind(game: Any) -> Any:
    """The game as its author wrote it, under any tree or depth limit."""
    if isinstance(game, LimitedGame):
        return rules_behind(game.game)
    if isinstance(game, GameTree) and "game" in game.graph:
        return rules_behind(game.graph["game"])
    return game


def state_behind(game: Any, state: State) -> State:
    """The matching state of `rules_behind(game)`."""
    if isinstance(game, LimitedGame):
        return state_behind(game.game, unlimited(state))
    if isinstance(game, GameTree) and "game" in game.graph:
        return state_behind(game.graph["game"], game.nodes[state]["state"])
    return state
