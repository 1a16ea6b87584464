"""The steps of a run as pages, each with its sentence and all of one layout."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from minimax_edu.figures.film import Film
from minimax_edu.figures.pages import WIDEST, fits, rooms
from minimax_edu.figures.shapes import Path, Scene, Shape, Text, moved, wrap
from minimax_edu.game import Node
from minimax_edu.tracing.outline import Outline
from minimax_edu.tracing.run import View
from minimax_edu.tracing.steps import Step
from minimax_edu.validation import require_whole
from minimax_edu.words import plural

NARROWEST = 560  # pixels, for a sentence
TITLES = {"hit": "Table hit", "leaf": "Leaf", "folded": "Folded"}


def title_of(step: Step) -> str:
    return TITLES.get(step.kind, step.kind.capitalize()) + "."


def counters(view: View, step: Step) -> str:
    nodes, read, pruned = step.counts
    visited = f"{plural(nodes, 'node')} visited"
    if not view.outline.is_whole:
        return f"{visited} · {plural(read, 'leaf', 'leaves')} read"
    total = plural(view.outline.leaves, "leaf", "leaves")
    return f"{read:,} of {total} read · {pruned:,} pruned · {visited}"


def step_index(view: View, step: int) -> int:
    amount = len(view.steps)
    if not -amount <= require_whole(step, "step", -inf) < amount:
        raise ValueError(
            f"There is no step {step}: this run has steps 0 to {amount - 1}, and -1 "
            "is the last."
        )
    return step % amount


class Slides:
    """Where a tree must be folded, the branch being searched is shown under it."""

    def __init__(
        self,
        view: View,
        depth: int | None = None,
        *,
        only_last: bool = False,
        widest: int = WIDEST,
    ) -> None:
        if (
            depth is not None
            and depth > view.outline.plies
            and not view.outline.is_whole
        ):
            view = view.inside(view.root, next(rooms(view.recording.game, depth)))
        self.view, self.depth, self.widest = view, depth, widest
        self.films: dict[Node, Film] = {}
        self.main = self._film(view.outline.root.node)
        steps = view.steps[-1:] if only_last else view.steps
        details = [film.layout for step in steps if (film := self._detail(step))]
        self.width = max(NARROWEST, self.main.layout.width, *(d.width for d in details))
        self.top = 14 + 22 * max(len(self._wrap(caption_of(s), 16)) for s in steps)
        self.fold = self.top + self.main.layout.height
        self.bottom = self.fold + max((d.height for d in details), default=0)

    def _film(self, top: Node) -> Film:
        """The run, cut down to the levels below `top` that fit."""
        if top not in self.films:
            whole, game = self.view.outline, self.view.recording.game
            deepest = whole.plies - len(top) + len(whole.root.node)
            changes = [step.changes for step in self.view.steps]
            for room in rooms(game, self.depth):
                shallow = replace(room, plies=min(room.plies, deepest))
                part = Outline(game, whole.spots[top].state, shallow, top, whole.names)
                self.films[top] = Film(part, changes)
                if fits(self.films[top], self.depth, self.widest):
                    break
        return self.films[top]

    def _detail(self, step: Step) -> Film | None:
        spot, film = self.view.outline.spots[step.node], self.main
        needed = spot.children[0].node if spot.children else spot.node
        while self.depth is None and needed not in film.layout.places:
            part = film.layout.outline
            film = self._film(step.node[: len(part.root.node) + part.plies])
        return None if film is self.main else film

    def _wrap(self, text: str, size: float) -> list[str]:
        return wrap(text, self.width - 24, size)

    def _centred(self, scene: Scene, top: float) -> Iterable[Shape]:
        return (moved(s, (self.width - scene.width) / 2, top) for s in scene.shapes)

    def page(self, step: int, *, numbered: bool = False) -> Scene:
        index = step_index(self.view, step)
        now = self.view.steps[index]
        shapes: list[Shape] = [
            Text(12, 20 + 22 * row, line, size=16, anchor="start")
            for row, line in enumerate(self._wrap(caption_of(now), 16))
        ]
        shapes += self._centred(self.main.scene(index), self.top)
        if detail := self._detail(now):
            rule = (12, self.fold), (self.width - 12, self.fold)
            shapes += [
                Path(rule, "faint", 1),
                *self._centred(detail.scene(index), self.fold),
            ]
        notes = [
            counters(self.view, now),
            *self._wrap(self.view.recording.convention, 14),
        ]
        for row, note in enumerate(notes):
            shapes.append(
                Text(12, self.bottom + 8 + 19 * row, note, "soft", anchor="start")
            )
        if numbered:
            shapes.append(
                Text(
                    self.width - 12,
                    self.bottom + 8,
                    f"step {index}",
                    "soft",
                    anchor="end",
                )
            )
        return Scene(self.width, self.bottom + 8 + 19 * len(notes), shapes)


def caption_of(step: Step) -> str:
    return f"{title_of(step)} {step.sentence}"


def step_page(
    view: View, step: int | None, depth: int | None = None, widest: int = WIDEST
) -> tuple[Scene, str]:
    """One step, by default the last, and its sentence."""
    slides = Slides(view, depth, only_last=step is None, widest=widest)
    index = step_index(slides.view, -1 if step is None else step)
    return slides.page(index), caption_of(slides.view.steps[index])
