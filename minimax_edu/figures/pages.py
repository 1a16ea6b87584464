"""What goes on a page: a tree with its values, or a step with its sentence."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import Any

from minimax_edu.figures.film import Changes, Film
from minimax_edu.figures.shapes import Box, Path, Scene, Shape, Text, wrap
from minimax_edu.game import Game, State
from minimax_edu.tracing.outline import Outline, Room, TooWideError, room_for
from minimax_edu.tracing.run import Run, View, view_of
from minimax_edu.tracing.steps import Mark, Step
from minimax_edu.trees.positions import solve_positions
from minimax_edu.trees.subject import game_and_state
from minimax_edu.validation import require_whole
from minimax_edu.words import number, plural

WIDEST = 1_500  # pixels; any wider, and a page would have to shrink its text
NARROWEST = 560  # for a sentence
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


def page_of(
    subject: Any, state: State, step: int | None, depth: int | None, values: bool = True
) -> tuple[Scene, str]:
    """One picture of a tree, a game or a run, and the same in a line of text."""
    if isinstance(subject, Run):
        if not values:
            raise ValueError("values=False is for a tree. For a run, pass step=0.")
        return step_page(view_of(subject), step, depth)
    if step is not None:
        raise ValueError("step= needs a run: pass mm.trace(mm.minimax, tree).")
    return tree_page(*game_and_state(subject, state), depth, values)


def rooms(game: Game, depth: int | None) -> Iterator[Room]:
    """Ever shallower views, to be tried until one fits the page."""
    if depth is not None:
        yield Room(10**6, require_whole(depth, "depth", 1))
        raise TooWideError(
            f"With depth={depth} the tree is too wide to read on a page. Pass a "
            "smaller depth=, or none; or pan across it in mm.step_through."
        )
    room = room_for(game, page=True)
    yield from (replace(room, plies=plies) for plies in range(room.plies, 0, -1))
    raise TooWideError(
        "Even the first level of this tree is too wide to read on a page. Pan across "
        "it in mm.step_through, or draw one branch by passing its state."
    )


def fits(film: Film, depth: int | None) -> bool:
    # Whoever names a depth wants those levels, and may have a wider page.
    return film.layout.width <= (WIDEST if depth is None else 4 * WIDEST)


def tree_page(
    game: Game, state: State, depth: int | None, values: bool = True
) -> tuple[Scene, str]:
    outlines = (Outline(game, state, room) for room in rooms(game, depth))
    value_of = _valuer(game, state) if values else None
    films = (Film(outline, [_marks(outline, value_of)]) for outline in outlines)
    film = next(film for film in films if fits(film, depth))
    shown = plural(len(film.layout.outline.spots), "node")
    worth = f", value {number(value_of(state))}" if value_of else ""
    return film.scene(0), f"{shown} shown{worth}"


def _valuer(game: Any, start: State) -> Callable[[State], float]:
    """A function that gives the true value of any state below `start`."""
    if getattr(game, "is_view_of_positions", False):
        return lambda state: game.nodes[state]["value"]
    positions = solve_positions(game, start)  # afresh: a leaf may have been changed
    return lambda state: positions[state].value


def _marks(outline: Outline, value_of: Callable[[State], float] | None) -> Changes:
    """Every node on show with its true value and best moves, or left blank."""
    if value_of is None:
        return dict.fromkeys(outline.spots, Mark("done"))
    values = {node: value_of(spot.state) for node, spot in outline.spots.items()}
    return {
        node: Mark(
            "done",
            number(value),
            True,
            chosen=bool(node) and value == values[node[:-1]],
        )
        for node, value in values.items()
    }


def step_index(view: View, step: int) -> int:
    amount = len(view.steps)
    if not -amount <= require_whole(step, "step", -inf) < amount:
        raise ValueError(
            f"There is no step {step}: this run has steps 0 to {amount - 1}, and -1 "
            "is the last."
        )
    return step % amount


def fitted(view: View, depth: int | None, top: Any = None) -> Film:
    """The run's film, cut down to the levels below `top` that fit a page."""
    game, top = view.recording.game, top or view.outline.root
    deepest = view.outline.plies - len(top.node) + len(view.outline.root.node)
    changes = [step.changes for step in view.steps]
    outlines = (
        Outline(
            game,
            top.state,
            replace(room, plies=min(room.plies, deepest)),
            top.node,
            view.outline.names,
        )
        for room in rooms(game, depth)
    )
    films = (Film(outline, changes) for outline in outlines)
    return next(film for film in films if fits(film, depth))


def step_page(view: View, step: int | None, depth: int | None) -> tuple[Scene, str]:
    if depth is not None and depth > view.outline.plies and not view.outline.is_whole:
        view = view.inside(view.root, next(rooms(view.recording.game, depth)))
    index = step_index(view, -1 if step is None else step)
    now, film = view.steps[index], fitted(view, depth)
    # Move down to the step's node, and its children, if the page has folded them.
    wanted = view.outline.spots[now.node]
    needed = wanted.children[0].node if wanted.children else wanted.node
    while depth is None and needed not in film.layout.places:
        top = now.node[: len(film.layout.outline.root.node) + 1]
        film = fitted(view, None, view.outline.spots[top])
    caption = f"{title_of(now)} {now.sentence}"
    return captioned(view, film, index, [caption]), caption


def captioned(view: View, film: Film, index: int, sentences: list[str]) -> Scene:
    """A step under its sentence, with room for the longest of `sentences`."""
    step, tree = view.steps[index], film.scene(index)
    width = max(tree.width, NARROWEST)
    lines = max(len(wrap(text, width - 24, 16)) for text in sentences)
    top = 14 + 22 * lines
    sentence = wrap(f"{title_of(step)} {step.sentence}", width - 24, 16)
    shapes: list[Shape] = [
        Text(12, 20 + 22 * row, line, size=16, anchor="start")
        for row, line in enumerate(sentence)
    ]
    shapes += [moved(shape, (width - tree.width) / 2, top) for shape in tree.shapes]
    y = top + tree.height + 8
    for note in (counters(view, step), view.recording.convention):
        for line in wrap(note, width - 24, 14):
            shapes.append(Text(12, y, line, "soft", anchor="start"))
            y += 19
    return Scene(width, y, shapes)


def moved(shape: Shape, dx: float, dy: float) -> Shape:
    if isinstance(shape, Box | Text):
        return replace(shape, x=shape.x + dx, y=shape.y + dy)
    assert isinstance(shape, Path)
    return replace(shape, points=tuple((x + dx, y + dy) for x, y in shape.points))
