"""Watch a search function from outside, and write down its visits.

A node counts as visited when its utility is read, when a cache recognises it, when
it is passed to a function that searches, or when a node below it is visited. A
helper that only looks at a child therefore visits nothing.
"""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from minimax_edu.game import Game, State
from minimax_edu.tracing.frames import Call, Function, is_unwinding, running_best
from minimax_edu.tracing.tagged import Tagged, Trail
from minimax_edu.tracing.visit import Visit
from minimax_edu.tracing.watched import Tally, Watched
from minimax_edu.validation import moves_at, utility_at

SAMPLE_SIZE = 500
MOST_REPEATS = 10_000
OWN_PACKAGE = __name__.rpartition(".")[0]


class Recorder:
    """`keep=False` only counts. Below `fold_depth`, a textbook search is not traced."""

    def __init__(
        self,
        search: Callable[..., Any],
        game: Game,
        state: State,
        *,
        keep: bool = True,
        fold_depth: int | None = None,
    ) -> None:
        self.search, self.game, self.keep = search, game, keep
        self.start = Trail(state, None, None, self._recall)
        self.tally: Any = Tally(game)
        self.watched = Watched(game, self.start, self._read, fold_depth)
        self.fold_depth = fold_depth
        self.open: list[Trail] = []
        self.entered: list[int] = []  # children of each open node, repeats included
        self.calls: list[Call] = []
        self.functions: dict[int, Function] = {}
        self.sample: list[Visit] = []  # the first to finish, to see what they return
        self.visits, self.looping = 0, False
        self.root = self._visit(self.start)

    def run(self, *window: float) -> None:
        search, game, state = self.search, self.watched, self.watched.initial
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            self.root.returned = search(game, state, *window)
        finally:
            sys.settrace(previous)
            self._close_down_to(0)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        function = self.functions.get(id(frame.f_code)) or self._meet(frame)
        if not function.parameters:
            return None
        # The call is about the deepest node among its arguments.
        trail, arguments = None, frame.f_locals
        for name in function.parameters:
            argument = arguments.get(name)
            if type(argument) is Tagged and (
                trail is None or argument._trail.depth > trail.depth
            ):
                trail = argument._trail
        if trail is None and self.watched.stand_ins:
            trail = self.watched.trail_among(map(arguments.get, function.parameters))
        if trail is None:
            return None
        call = Call(frame, function, trail)
        if self.keep and function.window_names:
            call.window = function.window_in(arguments)
        trail.calls.append(call)
        self.calls.append(call)
        if trail.parent:
            for caller in trail.parent.calls:
                caller.function.searches = True
        if trail.visit:
            if self.keep and not trail.visit.children:
                self._note_entry(trail, trail.visit)
        elif function.searches:
            self._visit(trail)
        frame.f_trace_lines = False
        return self._on_return

    def _meet(self, frame: FrameType) -> Function:
        own = str(frame.f_globals.get("__name__")).startswith(OWN_PACKAGE)
        function = Function.of(frame.f_code, follow=not own)
        self.functions[id(frame.f_code)] = function
        return function

    def _on_return(self, frame: FrameType, event: str, returned: Any) -> Any:
        if event != "return" or not self.calls or self.calls[-1].frame is not frame:
            return self._on_return
        call = self.calls.pop()
        trail, visit = call.trail, call.trail.visit
        if visit and (call.function.searches or visit.kind != "inner"):
            if self.keep:
                if call.has_children:
                    self._note_variables(call, visit)
                if call.has_children or visit.left_at is None:
                    visit.left_at = call.function.line(frame)
            visit.returned = returned
            visit.crashed = returned is None and is_unwinding(frame)
            if len(trail.calls) == 1 and trail.parent:
                self._close_down_to(trail.depth)
        trail.calls.pop()
        return None

    def _visit(self, trail: Trail) -> Visit:
        """Make this the node that the search is at."""
        if trail.visit:
            self._close_down_to(trail.depth + 1)
            return trail.visit
        above, parent = trail.parent, None
        if above:
            here = self.open and self.open[-1] is above
            parent = above.visit if here else self._visit(above)
        visit = Visit(parent, trail.move, trail.state, self.game.to_move(trail.state))
        if parent and above:
            if self.keep and above.calls:
                caller = above.calls[-1]
                self._note_variables(caller, parent)
                caller.has_children = True
                visit.called_at = caller.function.line(caller.frame)
            elif not self.keep and len(self.sample) >= SAMPLE_SIZE:
                parent.children.clear()
            parent.children.append(visit)
            self.entered[-1] += 1
            if self.entered[-1] % MOST_REPEATS == 0:
                moves = moves_at(self.game, parent.state)
                self.looping = self.entered[-1] > 10 * len(moves)
        if self.keep:
            self._note_entry(trail, visit)
        trail.visit = visit
        self.open.append(trail)
        self.entered.append(0)
        self.visits += 1
        return visit

    def _note_entry(self, trail: Trail, visit: Visit) -> None:
        for call in trail.calls:
            visit.window = visit.window or call.window
            visit.entered_at = visit.entered_at or call.function.first_line

    def _note_variables(self, call: Call, visit: Visit) -> None:
        """Read α, β and the best value so far, as the last child left them."""
        early = self.visits < SAMPLE_SIZE
        if visit.children and (early or call.function.window_names):
            variables, child = call.frame.f_locals, visit.children[-1]
            child.window_after = call.function.window_in(variables)
            child.kept = running_best(variables) if early else None

    def _close_down_to(self, depth: int) -> None:
        while len(self.open) > depth:
            trail, _ = self.open.pop(), self.entered.pop()
            visit, trail.visit, trail.finished = trail.visit, None, True
            assert visit is not None
            if visit.children:
                visit.kind = "inner"
            elif visit.kind == "inner" and not visit.crashed:
                self._score_unread(visit)
            if visit.parent:
                visit.parent.nodes += visit.nodes
                visit.parent.leaves += visit.leaves
            if len(self.sample) < SAMPLE_SIZE:
                self.sample.append(visit)

    def _score_unread(self, visit: Visit) -> None:
        """The function answered by itself, without asking the game."""
        visit.leaves = 1
        if self.game.is_terminal(visit.state):
            visit.kind, visit.utility = "leaf", utility_at(self.game, visit.state)
        else:
            visit.kind = "estimate"

    def _read(self, trail: Trail) -> float:
        visit = trail.visit
        if visit is None or self.open[-1] is not trail:
            visit = self._visit(trail)
        over = self.game.is_terminal(trail.state)
        if trail.depth == self.fold_depth and not over:
            return self._fold(visit)
        visit.utility = utility_at(self.game, trail.state)
        if not visit.children:
            visit.kind, visit.leaves = "leaf" if over else "estimate", 1
        return visit.utility

    def _fold(self, visit: Visit) -> float:
        """Run the search below here at full speed, with the α and β that it got."""
        nodes, leaves = self.tally.nodes, self.tally.leaves
        sys.settrace(None)
        value: float = self.search(self.tally, visit.state, *visit.window or ())
        sys.settrace(self._on_call)
        visit.kind = "folded"
        visit.nodes += self.tally.nodes - nodes
        visit.leaves = self.tally.leaves - leaves
        return value

    def _recall(self, trail: Trail) -> None:
        """Of two equal states, the one that the search is just reaching is a hit."""
        if trail.visit and not trail.visit.children and trail.visit.kind == "inner":
            trail.visit.kind = "hit"
        elif not trail.finished and not trail.visit and trail.parent in self.open:
            self._visit(trail).kind = "hit"
