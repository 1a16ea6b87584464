"""The part of a tree that is on show: its top levels, with deeper ones folded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from minimax_edu.game import CHANCE, MAX, Game, Node, State, odds
from minimax_edu.trees.subject import rules_behind, state_behind
from minimax_edu.trees.tree import GameTree
from minimax_edu.validation import child_of, moves_at, player_at, utility_at
from minimax_edu.words import letters, number

MOST_SPOTS = 2_500


class TooWideError(ValueError):
    """Even one level of the tree does not fit."""


@dataclass(frozen=True)
class Room:
    """How much of a tree fits: its widest level, its plies and its nodes."""

    width: int
    plies: int
    nodes: int = MOST_SPOTS


def room_for(game: Game, *, page: bool) -> Room:
    """A page must hold all that it shows; a widget can pan."""
    if not isinstance(rules_behind(game), GameTree):
        return Room(16, 4)  # each node carries a picture of its state
    return Room(27, 8) if page else Room(1_100, 200, 1_100)


@dataclass
class Spot:
    """One node on show."""

    node: Node
    state: State
    player: str = MAX
    utility: float | None = None  # only at a leaf
    estimate: bool = False
    name: str = ""
    label: str = ""  # of the move that leads here
    picture: list[list[str]] | None = None
    caption: str = ""  # the state in words, for a game without pictures
    children: list["Spot"] = field(default_factory=list)

    @property
    def is_leaf(self) -> bool:
        return self.utility is not None

    @property
    def is_folded(self) -> bool:
        return not self.is_leaf and not self.children

    def walk(self) -> Iterator["Spot"]:
        stack = [self]
        while stack:
            spot = stack.pop()
            yield spot
            stack.extend(reversed(spot.children))


class Outline:
    """As many whole levels below a node as fit, but never less than one."""

    def __init__(
        self,
        game: Game,
        state: State,
        room: Room,
        node: Node = (),
        names: dict[Node, str] | None = None,
    ) -> None:
        self.game = game
        self.root = spot_at(game, state, node)
        self.spots = {node: self.root}
        self.plies = 0
        level, leaves_above = [self.root], 0
        while self.plies < room.plies:
            moves = [(s, moves_at(game, s.state)) for s in level if not s.is_leaf]
            added = sum(len(legal) for _, legal in moves)
            leaves_above += len(level) - len(moves)
            full = leaves_above + added > room.width
            if not moves or (
                self.plies and (full or len(self.spots) + added > room.nodes)
            ):
                break
            if added > MOST_SPOTS:
                raise TooWideError(
                    f"A node with {added:,} moves is too wide to show; the limit is "
                    f"{MOST_SPOTS:,}. mm.count works at any size."
                )
            level = [self._add(spot, move) for spot, legal in moves for move in legal]
            self.plies += 1
        self.names = dict(names or {})
        self.sides: tuple[str, ...] = getattr(rules_behind(game), "sides", ())
        self._give_letters()
        self.is_whole = not any(spot.is_folded for spot in self.spots.values())
        self.leaves = sum(spot.is_leaf for spot in self.spots.values())

    def extend(self, nodes: Iterable[Node]) -> None:
        """Show these nodes too. Each must come after its parent."""
        for node in nodes:
            self._add(self.spots[node[:-1]], node[-1])
            self.plies = max(self.plies, len(node) - len(self.root.node))
        self._give_letters()

    def _add(self, parent: Spot, move: Any) -> Spot:
        node = (*parent.node, move)
        spot = spot_at(self.game, child_of(self.game, parent.state, move), node)
        spot.label = label_of(self.game, parent.state, move)
        if parent.player == CHANCE:
            chance = number(odds(self.game, parent.state)[move])
            spot.label = f"{spot.label} ({chance})" if spot.label else chance
        parent.children.append(spot)
        self.spots[node] = spot
        return spot

    def _give_letters(self) -> None:
        given = [spot.name for spot in self.spots.values()]
        unused = letters([*given, *self.names.values(), *self.sides])
        for node, spot in self.spots.items():
            spot.name = spot.name or self.names.get(node, "")
            if not spot.name and not spot.is_leaf:
                spot.name = next(unused)
            self.names[node] = spot.name


def label_of(game: Any, state: State, move: Any) -> str:
    return str(game.label_of(state, move) if hasattr(game, "label_of") else move)


def spot_at(game: Any, state: State, node: Node = ()) -> Spot:
    spot = Spot(node, state)
    if game.is_terminal(state):
        spot.utility = utility_at(game, state)
        spot.estimate = hasattr(game, "is_estimate") and game.is_estimate(state)
    else:
        spot.player = player_at(game, state)
    if hasattr(game, "name_of"):
        spot.name = game.name_of(state) or ""
    rules, real = rules_behind(game), state_behind(game, state)
    if hasattr(rules, "picture"):
        spot.picture = [[str(cell) for cell in row] for row in rules.picture(real)]
    elif not isinstance(rules, GameTree):
        spot.caption = " ".join(str(real).replace("'", "").split())
    return spot
