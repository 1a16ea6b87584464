"""Watch a search function from outside, and write down its visits.

A node counts as visited when its utility is read, when a cache recognises it, when
it is passed to a function that searches, or when a node below it is visited. A
helper that only looks at a child therefore visits nothing.
"""

import sys
from collections.abc import Callable
from math import inf
from types import FrameType
from typing import Any

from minimax_edu.game import Game
from minimax_edu.search.catalogue import Search, kind_of_search
from minimax_edu.tracing.convention import ReturnConvention, return_convention
from minimax_edu.tracing.frames import Call, Function, is_unwinding, running_best
from minimax_edu.tracing.inputs import function_name
from minimax_edu.tracing.signature import Signature
from minimax_edu.tracing.timeout import NeverEndsError, Timeout, call_with_timeout
from minimax_edu.tracing.visits import Visit, infer_bounds
from minimax_edu.tracing.watched import (
    CountingGame,
    TaggedState,
    TracedNode,
    WatchedGame,
)
from minimax_edu.validation import moves_at, utility_at
from minimax_edu.words import brief

SAMPLE_SIZE = 500
MOST_LINES = 8  # that are remembered between two events
MAX_REPEATS = 10_000
MAX_RECORDED = 1_000_000
# Their functions get tagged states too, but are no part of anyone's search.
NOT_FOLLOWED = ("minimax_edu.tracing.", "minimax_edu.games.", "minimax_edu.doors")


class NoSearchError(ValueError):
    """The function gave an answer, but was not seen to search for it."""


def record(
    search: Search,
    signature: Signature,
    game: Game,
    root: Visit,
    seconds: float,
    fold_depth: int | None,
) -> None:
    """Run a search from `root`, and fill that in with the visits and their bounds.

    Below `fold_depth`, a textbook search is only counted.
    """
    recorder = Recorder(search, signature, game, root, fold_depth)
    returns = recorder.finish(seconds)
    infer_bounds(root, game, returns, kind_of_search(search).strict)
    if root.value is None:
        name = function_name(search)
        raise ValueError(f"{name} chose a move, but was not seen to read a leaf.")


def run_search(search: Search, call: Callable[[], Any], timeout: Timeout) -> Any:
    """Make a call to a search, and explain it if that does not come back."""
    try:
        return call_with_timeout(call, timeout)
    except NeverEndsError as error:
        problem = f"was stopped: {error}"
    except RecursionError:
        problem = (
            "was stopped: it went on calling itself. Does it return at a terminal "
            "state, and recurse on the child? Can the game go on for ever?"
        )
    except SystemExit:
        problem = "called exit. It must return a value instead."
    except TypeError as error:
        if "TaggedState" in str(error):
            error.add_note(
                "While a search is watched, each state is wrapped in a TaggedState "
                "that records its path. Indexing, comparing and methods work on it; "
                "where the real type is needed, use str(state) or tuple(state)."
            )
        if "WatchedNumber" in str(error):
            error.add_note(
                "While a search is watched, each leaf is a number that notices its "
                "use. Test for a leaf with isinstance, and not with `type(x) is int`."
            )
        raise
    raise NeverEndsError(f"{function_name(search)} {problem}")


def _hands_on(inner: Any, outer: Any) -> bool:
    """Whether a call returns what a call inside it did, or a part of that."""
    parts = inner if isinstance(inner, tuple) else ()
    return any(outer is each for each in (inner, *parts))


class Recorder:
    """Follows one run of a search with `sys.settrace`, and builds its visits."""

    keep = True  # every visit, and not only the counts

    def __init__(
        self,
        search: Search,
        signature: Signature,
        game: Game,
        root: Visit,
        fold_depth: int | None = None,
    ) -> None:
        self.search, self.signature = search, signature
        self.game, self.root, self.fold_depth = game, root, fold_depth
        start = TracedNode(root.state, None, None, self._note_hit, visit=root)
        self.watched = WatchedGame(game, start, self._read, fold_depth)
        self.given = signature.arguments(self.watched, self.watched.initial)
        self.below_fold: Any = CountingGame(game)
        self.open = [start]  # the path to the node that the search is at
        self.entered = [0]  # the children of each open node, repeats included
        self.calls: list[Call] = []
        self.functions: dict[int, Function] = {}
        self.sample: list[Visit] = []  # the first to finish, to see what they return
        self.visits, self.looping, self.has_seen_a_call = 1, False, False

    def nodes_reached(self) -> int:
        # Going round one node's children again and again is no progress.
        return -1 if self.looping else self.visits + self.below_fold.nodes

    def finish(self, seconds: float) -> ReturnConvention:
        """Run the search, give the root its value, and say how values are returned."""
        root, name = self.root, function_name(self.search)
        limit = MAX_RECORDED if self.keep else inf
        run_search(self.search, self.run, Timeout(seconds, self.nodes_reached, limit))
        if root.returned is self.watched:
            raise TypeError(
                f"{name} seems to take a nested list. Tell trace or step_through so, "
                'with takes="list".'
            )
        if self.signature.gives_move:
            self._note_move(name)
        returns = self.signature.convention or return_convention(self.sample)
        root.value = returns.value(root)
        if root.value is None and self.signature.gives_value:
            raise ValueError(
                f"{name} returned {brief(root.returned)}, not a number. Every way "
                "through it must return the node's value. If that is a move, pass "
                'returns="move" to trace or step_through.'
            )
        if root.kind == "estimate" and root.utility is None:
            raise NoSearchError(
                f"{name} answered without going to any move of the game, so there is "
                "no search to see. It may use rules of its own, or a cache. Make each "
                "child with game.result(state, move)."
            )
        return returns

    def run(self) -> None:
        """Call the search, and note its visits, with no time limit and no checks."""
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            self.root.returned = self.search(*self.given, *self.root.window or ())
        finally:
            sys.settrace(previous)
            self._close_down_to(0)

    def _note_move(self, name: str) -> None:
        """Take the move out of what the root returned."""
        root, whole = self.root, self.root.returned
        root.returned, move = self.signature.split(whole)
        if not self.game.is_terminal(root.state):
            moves = moves_at(self.game, root.state)
            if (index := self.signature.index_of(move, self.given[0], moves)) is None:
                raise ValueError(f"{name} returned {brief(whole)}, with no legal move.")
            root.returned_move = (moves[index],)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        function = self.functions.get(id(frame.f_code)) or self._describe(frame)
        if not function.parameters:
            return None
        # The call is about the deepest node among its arguments.
        traced, arguments = None, frame.f_locals
        for name in function.parameters:
            argument = arguments.get(name)
            if type(argument) is TaggedState and (
                traced is None or argument._traced.depth > traced.depth
            ):
                traced = argument._traced
        if traced is None and self.watched.views:
            traced = self.watched.traced_among(map(arguments.get, function.parameters))
        if traced is None:
            return None
        call = Call(frame, function, traced)
        if self.keep and function.window_names:
            call.window = function.window_in(arguments)
        traced.calls.append(call)
        self.calls.append(call)
        if traced.parent:
            for caller in traced.parent.calls:
                caller.function.searches = True
        if traced.visit:
            if self.keep and not traced.visit.children:
                self._note_entry(traced, traced.visit)
        elif function.searches:
            self._visit(traced)
        self.has_seen_a_call = True
        frame.f_trace_lines = self.keep and self.visits < SAMPLE_SIZE
        return self._on_event

    def _describe(self, frame: FrameType) -> Function:
        ours = str(frame.f_globals.get("__name__")).startswith(NOT_FOLLOWED)
        function = Function.of(frame.f_code, follow=not ours)
        self.functions[id(frame.f_code)] = function
        return function

    def _on_event(self, frame: FrameType, event: str, returned: Any) -> Any:
        if self.calls and self.calls[-1].frame is frame:
            if event == "return":
                return self._on_return(self.calls.pop(), returned)
            if event == "line":
                self._note_line(self.calls[-1])
        return self._on_event

    def _note_line(self, call: Call) -> None:
        if call.has_children and (visit := call.traced.visit) and visit.children:
            last, line = visit.children[-1], call.function.line(call.frame)
            last.lines_after = (*last.lines_after[-MOST_LINES:], line)

    def _on_return(self, call: Call, returned: Any) -> None:
        frame = call.frame
        traced, visit = call.traced, call.traced.visit
        # A leaf is also its own value, so a helper that compares values may get it.
        may_value = visit and visit.kind != "inner" and type(returned) is not bool
        if visit and (call.function.searches or may_value):
            if self.keep:
                if call.has_children:
                    self._note_variables(call, visit)
                if call.has_children or visit.left_at is None:
                    visit.left_at = call.function.line(frame)
                if visit.returned_at is None or not _hands_on(visit.returned, returned):
                    visit.returned_at = call.function.line(frame)
            visit.returned = returned
            visit.crashed = returned is None and is_unwinding(frame)
            if len(traced.calls) == 1 and traced.parent:
                self._close_down_to(traced.depth)
        traced.calls.pop()

    def _visit(self, traced: TracedNode) -> Visit:
        """Make this the node that the search is at."""
        above = traced.parent
        if traced.visit or above is None:
            self._close_down_to(traced.depth + 1)
            return traced.visit or self.root
        parent = (self.open[-1] is above and above.visit) or self._visit(above)
        player = self.game.to_move(traced.state)
        visit = Visit(parent, traced.move, traced.state, player)
        if self.keep and above.calls:
            caller = above.calls[-1]
            self._note_variables(caller, parent)
            caller.has_children = True
            visit.called_at = caller.function.line(caller.frame)
        elif not self.keep and len(self.sample) >= SAMPLE_SIZE:
            parent.children.clear()
        parent.children.append(visit)
        self.entered[-1] += 1
        if self.entered[-1] % MAX_REPEATS == 0:
            moves = moves_at(self.game, parent.state)
            self.looping = self.entered[-1] > 10 * len(moves)
        if self.keep:
            self._note_entry(traced, visit)
        traced.visit = visit
        self.open.append(traced)
        self.entered.append(0)
        self.visits += 1
        return visit

    def _note_entry(self, traced: TracedNode, visit: Visit) -> None:
        for call in traced.calls:
            visit.window = visit.window or call.window
            visit.entered_at = visit.entered_at or call.function.first_line

    def _note_variables(self, call: Call, visit: Visit) -> None:
        """Read α, β and the best value so far, as the last child left them."""
        early = self.visits < SAMPLE_SIZE
        if not (early or (visit.children and call.function.window_names)):
            return
        variables = call.frame.f_locals
        own = call.function.own_numbers(variables) if early else {}
        if not visit.children:
            visit.variables = tuple(
                (name, held)
                for name, held in own.items()
                if id(variables[name]) not in self.watched.views
            )
            return
        child = visit.children[-1]
        child.window_after = call.function.window_in(variables)
        child.best_variable = running_best(variables) if early else None
        if early:
            kept = ((name, own[name]) for name, _ in visit.variables if name in own)
            child.variables_after = tuple(kept)

    def _close_down_to(self, depth: int) -> None:
        """End the visits that are open at this depth and below."""
        while len(self.open) > depth:
            traced, _ = self.open.pop(), self.entered.pop()
            visit, traced.visit, traced.finished = traced.visit, None, True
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
        """Count a node that the function valued without asking the game."""
        visit.leaves = 1
        if self.game.is_terminal(visit.state):
            visit.kind, visit.utility = "leaf", utility_at(self.game, visit.state)
        else:
            visit.kind = "estimate"

    def _read(self, traced: TracedNode) -> float:
        visit = traced.visit
        if visit is None or self.open[-1] is not traced:
            visit = self._visit(traced)
        over = self.game.is_terminal(traced.state)
        if traced.depth == self.fold_depth and not over:
            return self._fold(visit)
        visit.utility = utility_at(self.game, traced.state)
        if not visit.children:
            visit.kind, visit.leaves = "leaf" if over else "estimate", 1
        return visit.utility

    def _fold(self, visit: Visit) -> float:
        """Run the search below here at full speed, with the α and β that it got."""
        nodes, leaves = self.below_fold.nodes, self.below_fold.leaves
        sys.settrace(None)
        value: float = self.search(self.below_fold, visit.state, *visit.window or ())
        sys.settrace(self._on_call)
        visit.kind = "folded"
        visit.nodes += self.below_fold.nodes - nodes
        visit.leaves = self.below_fold.leaves - leaves
        return value

    def _note_hit(self, traced: TracedNode) -> None:
        """Mark a node as a cache hit, if the search is just reaching it."""
        if traced.visit and not traced.visit.children and traced.visit.kind == "inner":
            traced.visit.kind = "hit"
        elif not traced.finished and not traced.visit and traced.parent in self.open:
            self._visit(traced).kind = "hit"
