"""The two stand-ins for a game through which a search is watched."""

from collections.abc import Callable, Iterable
from typing import Any

from minimax_edu.game import Game, Move, State
from minimax_edu.tracing.tagged import Tagged, Trail, bare
from minimax_edu.validation import child_of, moves_at, utility_at
from minimax_edu.words import brief


class Tally:
    """Counts a textbook search, which enters each state that it makes, once."""

    def __init__(self, game: Game) -> None:
        self.game, self.nodes, self.leaves = game, 0, 0
        self.to_move, self.is_terminal = game.to_move, game.is_terminal

    def actions(self, state: State) -> list[Move]:
        return moves_at(self.game, state)

    def result(self, state: State, move: Move) -> State:
        self.nodes += 1
        return child_of(self.game, state, move)

    def utility(self, state: State) -> float:
        self.leaves += 1
        return utility_at(self.game, state)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)


class Watched:
    """Tags each state with its path, and reports each leaf that is read."""

    def __init__(
        self,
        game: Game,
        root: Trail,
        read: Callable[[Trail], float],
        fold_depth: int | None,
    ) -> None:
        self._game, self._read, self._fold_depth = game, read, fold_depth
        self.initial = Tagged()
        self.initial._trail = root
        self.stand_ins: dict[int, tuple[object, Trail]] = {}

    # Each call made under a trace hook is slow, so these do without bare().

    def to_move(self, state: State) -> str:
        return self._game.to_move(
            state._trail.state if type(state) is Tagged else state
        )

    def actions(self, state: State) -> list[Move]:
        real = state._trail.state if type(state) is Tagged else state
        if self._game.is_terminal(real):
            return list(self._game.actions(real))
        return moves_at(self._game, real)

    def result(self, state: State, move: Move) -> State:
        if type(state) is not Tagged:
            raise _untagged(state)
        trail = state._trail
        child = child_of(self._game, trail.state, move)
        tagged = Tagged()
        tagged._trail = Trail(child, trail, move, trail.recall)
        return tagged

    def is_terminal(self, state: State) -> bool:
        if type(state) is not Tagged:
            return self._game.is_terminal(state)
        trail = state._trail
        return trail.depth == self._fold_depth or self._game.is_terminal(trail.state)

    def utility(self, state: State) -> float:
        if type(state) is not Tagged:
            raise _untagged(state)
        return self._read(state._trail)

    # A function of nested lists gets no tagged states. It is followed by identity.

    def stand_in(self, thing: object, state: Tagged) -> None:
        self.stand_ins[id(thing)] = thing, state._trail  # held, so the id stays its own

    def trail_among(self, arguments: Iterable[object]) -> Trail | None:
        """The deepest node among them. A leaf that was read is now only an α or a β."""
        trails = [
            self.stand_ins[id(a)][1] for a in arguments if id(a) in self.stand_ins
        ]
        live = [t for t in trails if not (t.finished or (t.visit and t.visit.leaves))]
        live += [t for t in trails if t.visit and t.visit.children]
        return max(live, key=lambda trail: trail.depth, default=None)

    def peek(self, state: Tagged) -> float:
        return utility_at(self._game, state._trail.state)

    def read_once(self, state: Tagged) -> None:
        if not (state._trail.finished or state._trail.visit):
            self._read(state._trail)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._game, name)
        if not callable(member) or hasattr(member, "__getitem__"):
            return member
        return lambda *args, **options: member(*map(bare, args), **options)


def _untagged(state: State) -> ValueError:
    return ValueError(
        f"The search used the state {brief(state)}, which did not come from "
        "game.result, so its place in the tree is unknown. Make every child with "
        "game.result(state, move)."
    )
