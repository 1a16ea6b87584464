"""Ask a game a question, and explain it if the answer cannot be right."""

from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, TypeGuard

from minimax_edu.game import CHANCE, MAX, MIN, Game, Move, State
from minimax_edu.words import brief, listing

METHODS = ("to_move", "actions", "result", "is_terminal", "utility")


def is_number(value: object) -> TypeGuard[float]:
    """Whether a value can be a utility. True, False and NaN cannot."""
    if type(value) is int or type(value) is float:  # far quicker than asking Real
        return value == value
    numeric = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    return numeric and value == value


def require_number(value: object, place: str) -> float:
    if is_number(value):
        return value
    if isinstance(value, Real | Decimal) and value != value:
        raise ValueError(f"{place} is nan, which cannot be compared. Use a number.")
    raise ValueError(f"{place} is {brief(value)}, which is not a number.")


def require_whole(value: object, name: str, least: float = 0) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {brief(value)}.")
    whole: int = value.__index__()
    if whole < least:
        raise ValueError(f"{name} must be at least {least}, not {whole}.")
    return whole


def require_seconds(value: object) -> float:
    if (seconds := require_number(value, "seconds")) <= 0:
        raise ValueError(f"seconds must be more than 0, not {seconds}.")
    return seconds


def expected(terms: Iterable[tuple[float, float]]) -> float:
    """The mean of values, each given after its probability."""
    mean: float = 0
    for chance, value in terms:
        mean += chance * value if chance else 0
    if mean != mean:
        raise ValueError("A chance node has both ∞ and −∞ below it, so it has no mean.")
    return mean


def require_player(player: object, place: str) -> str:
    if isinstance(player, str) and player.lower() in (MAX, MIN, CHANCE):
        return player.lower()
    raise ValueError(f'{place} is {brief(player)}; it must be "max" or "min".')


def require_hashable(thing: object, place: str) -> None:
    try:
        hash(thing)
    except TypeError:
        raise _unhashable(thing, place) from None


def _unhashable(thing: object, place: str) -> TypeError:
    return TypeError(
        f"{place} is {brief(thing)}, which is not hashable. "
        "Use tuples, strings or numbers in place of lists, sets and dicts."
    )


def starting_state(game: Any, state: State = None) -> State:
    """Check that this is a game, and return the state to start from."""
    if isinstance(game, type):
        raise TypeError(f"{game.__name__} is a class. Pass a game: {game.__name__}().")
    if isinstance(game, list | tuple | dict | str):
        raise TypeError(f"{brief(game)} is not a game yet. Pass it to mm.read_tree.")
    missing = [name for name in METHODS if not callable(getattr(game, name, None))]
    if state is None and not hasattr(game, "initial"):
        missing.insert(0, "initial")
    if missing:
        raise TypeError(
            f"{type(game).__name__} is not a game: it lacks {listing(missing)}. "
            "See help(mm.Game)."
        )
    if state is None:
        state = game.initial
    elif isinstance(state, str | list) and hasattr(game, "position"):
        state = game.position(state)
    require_hashable(state, "The starting state")
    return state


def player_at(game: Game, state: State) -> str:
    player = game.to_move(state)
    if player not in (MAX, MIN, CHANCE):
        raise ValueError(
            f"to_move({brief(state)}) gave {brief(player)}; "
            'it must give "max" or "min".'
        )
    return player


def moves_at(game: Game, state: State) -> list[Move]:
    """The moves from a state that is not terminal."""
    offered = game.actions(state)
    moves = [] if offered is None else list(offered)
    if not moves:
        raise ValueError(
            f"The state {brief(state)} has no moves, but is_terminal says that the "
            "game is not over."
        )
    try:
        distinct = len(set(moves))
    except TypeError:
        require_hashable(tuple(moves), f"The list of moves from {brief(state)}")
        raise
    if distinct < len(moves):
        raise ValueError(f"actions({brief(state)}) lists a move twice: {brief(moves)}.")
    return moves


def child_of(game: Game, state: State, move: Move) -> State:
    child = game.result(state, move)
    try:
        hash(child)
    except TypeError:
        raise bad_child(state, move, child) from None
    if child is None:
        raise bad_child(state, move, child)
    return child


def bad_child(state: State, move: Move, child: object) -> Exception:
    """The error for a result that is None or cannot be hashed."""
    call = f"result({brief(state)}, {brief(move)})"
    if child is None:
        return ValueError(f"{call} gave None. Return the new state.")
    return _unhashable(child, f"The state from {call}")


def utility_at(game: Game, state: State) -> float:
    value = game.utility(state)
    if type(value) is int or is_number(value):
        return value
    return require_number(value, f"The utility of {brief(state)}")
