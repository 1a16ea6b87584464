"""Retell the visits as steps, one idea each."""

from dataclasses import dataclass, field, replace
from math import inf

from minimax_edu.game import MAX, Node
from minimax_edu.tracing.outline import Outline, Spot
from minimax_edu.tracing.proof import best_child, secured_after
from minimax_edu.tracing.questions import Question, ask_cut, ask_value
from minimax_edu.tracing.recording import Recording
from minimax_edu.tracing.sentences import Narrator, claim
from minimax_edu.tracing.visit import Line, Visit, Window
from minimax_edu.words import number


@dataclass(frozen=True)
class Mark:
    """How one node looks at one step."""

    status: str = (
        "unseen"  # or "open", "done", "pruned", "spared" (by a table), "hidden"
    )
    text: str = ""
    exact: bool = False
    window: Window | None = None
    note: str = ""  # stands where α and β would
    current: bool = False
    chosen: bool = False  # the edge into it is its parent's best move
    struck: bool = False  # the edge into it is cut


@dataclass
class Step:
    """One idea of a search, at one node, with the sentence that explains it."""

    kind: str  # enter, leaf, estimate, hit, folded, back up, cut, done or error
    node: Node
    sentence: str
    changes: dict[Node, Mark] = field(repr=False)
    visit: Visit = field(repr=False)
    counts: tuple[int, int, int] = field(repr=False)  # nodes, leaves read, pruned
    line: Line | None = field(repr=False)
    caller: Line | None = field(repr=False)
    question: Question | None = field(default=None, repr=False)
    skip_to: int = field(default=0, repr=False)


def steps_of(recording: Recording, root: Visit, outline: Outline) -> list[Step]:
    teller = _Teller(recording, outline)
    if teller.tell(root, outline.root):
        sentence = teller.say.done(root)
        teller.add("done", root, outline.root, sentence, root.left_at)
    last = len(teller.steps) - 1
    for index, step in enumerate(teller.steps):
        step.skip_to = min(last, max(step.skip_to, index + 1))
    return teller.steps


class _Teller:
    def __init__(self, recording: Recording, outline: Outline) -> None:
        self.recording, self.outline = recording, outline
        self.say = Narrator(recording, outline)
        self.steps: list[Step] = []
        self.marks: dict[Node, Mark] = {}
        self.changes: dict[Node, Mark] = {}
        self.nodes = self.leaves = self.pruned = 0
        self.question: Question | None = None  # to be asked before the next step

    def mark(self, spot: Spot, **changes: object) -> None:
        mark = replace(self.marks.get(spot.node, Mark()), **changes)  # type: ignore[arg-type]
        self.marks[spot.node] = self.changes[spot.node] = mark

    def add(
        self, kind: str, visit: Visit, spot: Spot, sentence: str, line: Line | None
    ) -> Step:
        if self.steps:
            self.mark(self.outline.spots[self.steps[-1].node], current=False)
        self.mark(spot, current=True)
        counts = self.nodes, self.leaves, self.pruned
        caller = None if spot is self.outline.root else visit.called_at
        step = Step(
            kind, spot.node, sentence, self.changes, visit, counts, line, caller
        )
        self.steps.append(step)
        step.question, self.question, self.changes = self.question, None, {}
        return step

    def tell(self, visit: Visit, spot: Spot) -> bool:
        """Add the steps of one visit. False if the function crashed in it."""
        if spot.node in self.marks:  # a second visit starts from a clean slate
            for below in spot.walk():
                self.marks[below.node] = self.changes[below.node] = Mark()
        if visit.kind == "folded" and spot.children:
            plies = self.outline.plies - len(spot.node) + len(self.outline.root.node)
            self.recording.unfold(visit, plies)
        if visit.children and spot.children:
            alive = self._tell_inner(visit, spot)
        else:
            alive = self._tell_whole(visit, spot)
        if alive and visit.crashed:
            self.mark(spot, status="open")
            self.add("error", visit, spot, self.say.crash(visit), visit.left_at)
        return alive and not visit.crashed

    def _tell_whole(self, visit: Visit, spot: Spot) -> bool:
        """A leaf, a table hit or a folded subtree takes a single step."""
        self.nodes += visit.nodes
        self.leaves += visit.leaves
        if visit.crashed:
            return True
        kind = "estimate" if spot.estimate and visit.kind == "leaf" else visit.kind
        if visit.children:
            kind = "folded"
        self._spare(spot.children, "spared")
        self.mark(spot, status="open", text=claim(visit), exact=visit.relation == "=")
        line = visit.entered_at if kind == "folded" else visit.left_at
        self.add(kind, visit, spot, self.say.whole(kind, visit), line)
        return True

    def _tell_inner(self, visit: Visit, spot: Spot) -> bool:
        self.nodes += 1
        self.mark(spot, status="open", window=visit.window)
        own = [self.add("enter", visit, spot, self.say.enter(visit), visit.entered_at)]
        for child in visit.children:
            child_spot = self.outline.spots[(*spot.node, child.move)]
            if not self.tell(child, child_spot):
                return False
            self.mark(child_spot, status="done", window=None)
            if child.window_after:
                self.mark(spot, window=child.window_after)
            if child is visit.children[-1] and not visit.skipped and not visit.crashed:
                self._finish(visit, spot)
            else:
                self.mark(spot, text=_so_far(child))
            sentence, self.question = (
                self.say.back_up(child),
                ask_value(child, spot.name),
            )
            own.append(self.add("back up", visit, spot, sentence, child.called_at))
            if child is not visit.children[-1] or visit.skipped:
                self.question = ask_cut(child, spot.name)
        if visit.skipped and not visit.crashed:
            skipped = [self.outline.spots[(*spot.node, m)] for m in visit.skipped]
            self._spare(skipped, "pruned")
            self._finish(visit, spot)
            self.add("cut", visit, spot, self.say.cut(visit), visit.left_at)
        for step in own:
            step.skip_to = len(self.steps) - 1
        return True

    def _finish(self, visit: Visit, spot: Spot) -> None:
        self.mark(spot, text=claim(visit), exact=visit.relation == "=")
        if visit.relation == "=" and (best := best_child(visit)):
            self.mark(self.outline.spots[(*spot.node, best.move)], chosen=True)

    def _spare(self, spots: list[Spot], status: str) -> None:
        for top in spots:
            for spot in top.walk():
                self.mark(spot, status=status)
                self.pruned += status == "pruned" and not spot.children
            self.mark(top, struck=status == "pruned")


def _so_far(child: Visit) -> str:
    """The bound on a node whose moves have not all been tried."""
    assert child.parent is not None
    secured, maximizing = secured_after(child), child.parent.player == MAX
    nothing = -inf if maximizing else inf
    if secured is None or secured == nothing or child.parent.misled:
        return ""
    return ("≥" if maximizing else "≤") + number(secured)
