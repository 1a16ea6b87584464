"""A run as the data that static/player.js paints."""

from dataclasses import asdict
from typing import Any, TypeAlias

from minimax_edu.figures.film import Film
from minimax_edu.figures.layout import Place
from minimax_edu.figures.slides import counters, title_of
from minimax_edu.figures.svg import svg_elements
from minimax_edu.tracing.run import View
from minimax_edu.tracing.steps import Step
from minimax_edu.web.listing import Listing

Json: TypeAlias = dict[str, Any]


def film_of(view: View) -> Film:
    return Film(view.outline, [step.changes for step in view.steps])


def pane_of(view: View, film: Film, *, title: str = "") -> Json:
    """A pane with a title stands beside another, so it has no source or questions."""
    listing = Listing(None, []) if title else Listing(view.recording.search, view.steps)

    def describe(step: Step) -> Json:
        place = film.layout.places[step.node]
        return {
            "title": title_of(step),
            "sentence": step.sentence,
            "counts": counters(view, step),
            "line": listing.row_of(step),
            "caller": listing.row(step.caller),
            "skip": step.skip_to,
            "x": round(place.x),
            "y": round(place.y),
            "question": asdict(step.question) if step.question and not title else None,
        }

    steps = [describe(step) for step in view.steps]
    pane = picture_pane(film, steps, view.recording.convention)
    return pane | {"title": title, "source": listing.html()}


def picture_pane(film: Film, steps: list[Json], convention: str) -> Json:
    return {
        "convention": convention,
        "width": round(film.layout.width),
        "height": round(film.layout.height),
        "layers": [
            [layer.start, layer.stop, svg_elements(layer.shapes, themed=True)]
            for layer in film.layers
        ],
        "steps": steps,
        "source": [],
        "targets": [],
    }


def target(place: Place, key: int, label: str, actions: dict[str, str]) -> Json:
    """A node that can be clicked, with the names of what can be done to it."""
    height = place.y + place.down / 2 - place.top
    box = [place.x, place.top + height / 2, place.across, height]
    return {"box": box, "key": key, "label": label, "actions": list(actions.items())}


def in_step(everything: list[Step], fewer: list[Step]) -> list[tuple[int, int]]:
    """Pair two searches by where they are. The one that cuts waits for the other."""

    def idea(steps: list[Step], index: int) -> object:
        step = steps[index]
        source = steps[index - 1].node if step.kind == "back up" else None
        return step.kind, step.node, source

    moments, at = [], -1
    for index in range(len(everything)):
        if at + 1 < len(fewer) and idea(everything, index) == idea(fewer, at + 1):
            at += 1
        moments.append((index, at))
        if at + 1 < len(fewer) and fewer[at + 1].kind == "cut":
            at += 1
            moments.append((index, at))
    return moments
