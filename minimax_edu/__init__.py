"""Lessons and tools that teach minimax. Start with `import minimax_edu as mm`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from minimax_edu.display import show_trees_as_pictures as _show_trees_as_pictures

if TYPE_CHECKING:
    from minimax_edu.depth_limit import limit_depth
    from minimax_edu.export.save import save
    from minimax_edu.figures.draw import draw
    from minimax_edu.game import CHANCE, MAX, MIN, Game
    from minimax_edu.games.chess import Chess
    from minimax_edu.games.connect_four import ConnectFour
    from minimax_edu.games.nim import Nim
    from minimax_edu.games.openspiel import from_openspiel
    from minimax_edu.games.tic_tac_toe import TicTacToe
    from minimax_edu.search.alphabeta import alphabeta
    from minimax_edu.search.alphabeta_fail_hard import alphabeta_fail_hard
    from minimax_edu.search.alphabeta_strict import alphabeta_strict
    from minimax_edu.search.alphabeta_with_table import alphabeta_with_table
    from minimax_edu.search.deepen import deepen
    from minimax_edu.search.expectiminimax import expectiminimax
    from minimax_edu.search.mcts import mcts
    from minimax_edu.search.minimax import minimax
    from minimax_edu.search.solve import solve
    from minimax_edu.tracing.run import count, trace
    from minimax_edu.tracing.source import show_source
    from minimax_edu.trees.annotate import annotate
    from minimax_edu.trees.build import build_tree
    from minimax_edu.trees.read import read_tree
    from minimax_edu.tutor.checking.players import check_player
    from minimax_edu.tutor.checking.searches import check
    from minimax_edu.tutor.mark import mark
    from minimax_edu.tutor.random_tree import random_tree
    from minimax_edu.tutor.worksheet import worksheet
    from minimax_edu.widgets.compare import compare
    from minimax_edu.widgets.explore import explore
    from minimax_edu.widgets.growth import watch_mcts
    from minimax_edu.widgets.play import play
    from minimax_edu.widgets.practice import practice
    from minimax_edu.widgets.pruning_chart import pruning_chart
    from minimax_edu.widgets.stepper import step_through

__version__ = "1.0.0"

# Each name is imported on first use, so that a script never waits for Jupyter.
_HOMES = {
    "CHANCE": "game",
    "MAX": "game",
    "MIN": "game",
    "Chess": "games.chess",
    "ConnectFour": "games.connect_four",
    "Game": "game",
    "Nim": "games.nim",
    "TicTacToe": "games.tic_tac_toe",
    "alphabeta": "search.alphabeta",
    "alphabeta_fail_hard": "search.alphabeta_fail_hard",
    "alphabeta_strict": "search.alphabeta_strict",
    "alphabeta_with_table": "search.alphabeta_with_table",
    "annotate": "trees.annotate",
    "build_tree": "trees.build",
    "check": "tutor.checking.searches",
    "check_player": "tutor.checking.players",
    "compare": "widgets.compare",
    "count": "tracing.run",
    "deepen": "search.deepen",
    "draw": "figures.draw",
    "expectiminimax": "search.expectiminimax",
    "explore": "widgets.explore",
    "from_openspiel": "games.openspiel",
    "limit_depth": "depth_limit",
    "mark": "tutor.mark",
    "mcts": "search.mcts",
    "minimax": "search.minimax",
    "play": "widgets.play",
    "practice": "widgets.practice",
    "pruning_chart": "widgets.pruning_chart",
    "random_tree": "tutor.random_tree",
    "read_tree": "trees.read",
    "save": "export.save",
    "show_source": "tracing.source",
    "solve": "search.solve",
    "step_through": "widgets.stepper",
    "trace": "tracing.run",
    "watch_mcts": "widgets.growth",
    "worksheet": "tutor.worksheet",
}
__all__ = [
    "CHANCE",
    "MAX",
    "MIN",
    "Chess",
    "ConnectFour",
    "Game",
    "Nim",
    "TicTacToe",
    "alphabeta",
    "alphabeta_fail_hard",
    "alphabeta_strict",
    "alphabeta_with_table",
    "annotate",
    "build_tree",
    "check",
    "check_player",
    "compare",
    "count",
    "deepen",
    "draw",
    "expectiminimax",
    "explore",
    "from_openspiel",
    "limit_depth",
    "mark",
    "mcts",
    "minimax",
    "play",
    "practice",
    "pruning_chart",
    "random_tree",
    "read_tree",
    "save",
    "show_source",
    "solve",
    "step_through",
    "trace",
    "watch_mcts",
    "worksheet",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__


_show_trees_as_pictures()
