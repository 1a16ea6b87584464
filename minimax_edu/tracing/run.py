"""`trace` and `count`: what a search did."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from minimax_edu.game import Move, Node, State
from minimax_edu.tracing.order import Order
from minimax_edu.tracing.outline import Outline, Room, TooWideError, room_for
from minimax_edu.tracing.proof import best_child, reason_for_cut
from minimax_edu.tracing.recording import SECONDS, Recording, Search, require_search
from minimax_edu.tracing.steps import Step, steps_of
from minimax_edu.tracing.visit import Visit
from minimax_edu.trees.subject import game_and_state
from minimax_edu.words import number, plural


@dataclass(frozen=True)
class Cut:
    """A node that was left with children unvisited."""

    node: Node
    skipped: list[Node]
    because: Node | None  # the nearest ancestor that justifies it


@dataclass(frozen=True)
class Count:
    """How much work a search did. `nodes` includes the root."""

    value: float
    nodes: int
    leaves: int
    convention: str

    def __repr__(self) -> str:
        return (
            f"value {number(self.value)}: {plural(self.nodes, 'node')} visited, "
            f"{plural(self.leaves, 'leaf', 'leaves')} read ({self.convention})"
        )


class View:
    """A recorded visit, as far down as there is room to show it."""

    def __init__(
        self,
        recording: Recording,
        root: Visit,
        room: Room,
        names: dict[Node, str] | None = None,
    ) -> None:
        self.recording, self.root, self.room, self._names = recording, root, room, names

    @cached_property
    def outline(self) -> Outline:
        game, root = self.recording.game, self.root
        return Outline(game, root.state, self.room, root.path, self._names)

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.recording, self.root, self.outline)

    def inside(self, visit: Visit, room: Room | None = None) -> "View":
        """The view from a visit further down, with the letters already given."""
        return View(self.recording, visit, room or self.room, self.outline.names)

    def __repr__(self) -> str:
        root, recording = self.root, self.recording
        assert root.value is not None
        count = Count(root.value, root.nodes, root.leaves, recording.convention)
        return f"{recording.name}, {count}"


class Run:
    """One recorded search. Nodes are given by id, in the order entered."""

    def __init__(self, view: View) -> None:
        self._view = view
        assert view.root.value is not None
        best = best_child(view.root)
        self.value: float = view.root.value
        self.move: Move | None = best.move if best else None
        self.convention: str = view.recording.convention

    @property
    def steps(self) -> list[Step]:
        """The steps of the stepper. In a large tree, a deep subtree is one step."""
        return self._view.steps

    @cached_property
    def visited(self) -> list[Node]:
        return [node for node, _ in self._walk()]

    @cached_property
    def leaves(self) -> list[Node]:
        return [node for node, v in self._walk() if v.leaves and not v.children]

    @cached_property
    def cuts(self) -> list[Cut]:
        """The cuts, in the order made."""
        cuts = []
        for node, visit in self._walk(parents_first=False):
            if visit.skipped:
                reason = reason_for_cut(visit, strict=self._view.recording.strict)
                skipped = [(*node, move) for move in visit.skipped]
                cuts.append(Cut(node, skipped, reason[0].path if reason else None))
        return cuts

    def _walk(self, *, parents_first: bool = True) -> Iterator[tuple[Node, Visit]]:
        def walk(node: Node, visit: Visit) -> Iterator[tuple[Node, Visit]]:
            if visit.kind == "folded":
                self._view.recording.unfold(visit, None)
            if parents_first:
                yield node, visit
            for child in visit.children:
                yield from walk((*node, child.move), child)
            if not parents_first:
                yield node, visit

        return walk((), self._view.root)

    def __repr__(self) -> str:
        return repr(self._view)


def view_of(run: Run) -> View:
    return run._view


def trace(
    search: Search,
    game: Any,
    state: State = None,
    *,
    order: Order = None,
    seconds: float = SECONDS,
) -> Run:
    """Record what any function of (game, state) does on a tree or a game.

    `order` is "given", "reversed", "best", "worst", or a function that takes
    (state, moves) and returns the moves. The search is stopped after `seconds`.

    >>> import minimax_edu as mm
    >>> run = mm.trace(mm.alphabeta, mm.read_tree([[55, 13], [43, 62], [13, 38]]))
    >>> run.value, run.move, run.cuts
    (43, 1, [Cut(node=(2,), skipped=[(2, 1)], because=())])
    """
    require_search(search)  # first, in case the arguments were swapped
    game, state = game_and_state(game, state)
    recording = Recording(search, game, state, order, seconds)
    room = room_for(game, page=False)
    try:
        plies = Outline(game, state, room).plies
    except TooWideError:
        plies = 1
    return Run(View(recording, recording.record(plies), room))


def count(
    search: Search,
    game: Any,
    state: State = None,
    *,
    order: Order = None,
    seconds: float = SECONDS,
) -> Count:
    """The value, nodes and leaves of a search of any size. Options as for `trace`.

    >>> import minimax_edu as mm
    >>> mm.count(mm.alphabeta, mm.TicTacToe()).nodes
    18297
    """
    require_search(search)  # first, in case the arguments were swapped
    game, state = game_and_state(game, state)
    recording = Recording(search, game, state, order, seconds)
    return Count(*recording.count(), recording.convention)
