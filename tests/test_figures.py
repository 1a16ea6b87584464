"""Figures show the right things, and nothing in them overlaps or is clipped."""

import subprocess
import sys
from itertools import combinations
from runpy import run_path
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from known import TOY, Sticks
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from strategies import searches, trees

import minimax_edu as mm
from minimax_edu.figures.pages import PageFit, Slides, page_of
from minimax_edu.figures.shapes import Box, Text, text_width
from minimax_edu.figures.svg import svg_document

GAME = mm.TicTacToe()


def scene_of(subject, step=None):
    return page_of(subject, None, step, True, PageFit())[0]


def extent(shape):
    """Left, top, right and bottom."""
    if isinstance(shape, Text):
        width = text_width(shape.text, shape.size, bold=shape.bold)
        left = shape.x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
        return left, shape.y - shape.size / 2, left + width, shape.y + shape.size / 2
    if isinstance(shape, Box):
        dx, dy = shape.across / 2, shape.down / 2
        return shape.x - dx, shape.y - dy, shape.x + dx, shape.y + dy
    xs, ys = zip(*shape.points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def assert_apart_and_inside(boxes, width, height):
    for left, top, right, bottom in boxes:
        assert 0 <= left <= right <= width
        assert 0 <= top <= bottom <= height
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (a, b)


def is_body(shape):
    """A triangle, a leaf, or the box that holds α and β."""
    return not isinstance(shape, Text) and shape.fill and shape.stroke


def assert_tidy(scene):
    shapes = [s for s in scene.shapes if getattr(s, "fill", None) != "glow"]
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    assert min(text.size for text in texts) >= 12
    for group in texts, filter(is_body, shapes), *([shape] for shape in scene.shapes):
        assert_apart_and_inside(list(map(extent, group)), scene.width, scene.height)


@settings(max_examples=40)
@given(searches, trees, st.integers(0, 500))
def test_random_trees_and_steps_are_tidy(search, tree, step):
    run = mm.trace(search, tree)
    assert_tidy(scene_of(tree))
    assert_tidy(scene_of(run, step % len(run.steps)))


def named_tree():
    names = ["A long name for a root", "<b> & $x^$", "WWWWWWWWWWWW", "m" * 99]
    graph = nx.DiGraph([names[:2], names[1:3], names[::3]])
    nx.set_node_attributes(graph, {names[2]: 1e-9, names[3]: -123456789}, "value")
    return mm.read_tree(graph)


SUBJECTS = {
    "toy": lambda: TOY,
    "one leaf": lambda: 7,
    "long names": named_tree,
    "long numbers": lambda: [[1 / 3, -1e300], [10**12, 0.1 + 0.2]],
    "wide": lambda: [[[list(range(4))] * 4] * 4] * 4,
    "endgame": lambda: mm.build_tree(GAME, "XOX.O.X.."),
    "empty board": lambda: GAME,
    "estimates": lambda: mm.limit_depth(GAME, 1),
    "no pictures": lambda: Sticks(4),
}


@pytest.mark.parametrize("name", SUBJECTS)
def test_text_as_matplotlib_really_sets_it_is_tidy(name):
    subject = SUBJECTS[name]()
    run = mm.trace(mm.alphabeta, subject)
    for shown, step in (subject, None), (run, len(run.steps) // 2):
        assert_tidy(scene_of(shown, step))
        figure = mm.draw(shown, step=step)
        FigureCanvasAgg(figure).draw()
        boxes = [text.get_window_extent().extents for text in figure.axes[0].texts]
        assert boxes
        assert_apart_and_inside(boxes, *figure.bbox.size)


def test_nodes_never_move_between_steps():
    animation = Slides(mm.trace(mm.alphabeta, TOY), PageFit(), None).main
    triangles = {
        frozenset(
            shape.points
            for shape in animation.scene(step).shapes
            if hasattr(shape, "points") and shape.fill and shape.fill != "glow"
        )
        for step in range(animation.length)
    }
    assert [len(places) for places in triangles] == [4]


def test_no_triangle_gives_its_cut_away_by_its_width():
    run = mm.trace(mm.alphabeta, [[30, 120], [20, 40], [50, 60]])
    places = Slides(run, PageFit(), None).main.layout.places
    assert len({places[(move,)].across for move in range(3)}) == 1


def test_an_exact_value_is_filled_and_a_bound_is_hollow():
    shapes = scene_of(mm.trace(mm.alphabeta, TOY)).shapes
    fills = [s.fill for s in shapes if is_body(s) and not isinstance(s, Box)]
    fills.remove("glow")  # round the current node
    assert sorted(fills) == ["max", "min", "min", "paper"]
    assert "≤13" in [shape.text for shape in shapes if isinstance(shape, Text)]


def test_a_changed_leaf_shows_at_once():
    tree = mm.read_tree(TOY)
    tree.nodes[(1, 0)]["value"] = 50
    assert repr(mm.draw(tree)) == "<10 nodes shown, value 50>"


def test_depth_says_how_many_levels_to_show():
    assert repr(mm.draw(TOY, depth=1)) == "<4 nodes shown, value 43>"


def test_drawing_on_given_axes():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert mm.draw(TOY, ax=right) is figure
    assert "55" in [text.get_text() for text in right.texts]
    assert not left.texts


def test_a_figure_shows_itself_as_png_and_text():
    data, _ = mm.draw(mm.trace(mm.alphabeta, TOY), step=0)._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"].startswith("<Enter. At A, MAX wants the largest")


def test_svg_escapes_names():
    root = ElementTree.fromstring(svg_document(scene_of(named_tree())))
    assert "<b> & $x^$" in [element.text for element in root]


def test_matplotlib_is_imported_only_to_draw():
    script = (
        "import sys, minimax_edu as mm; mm.draw; mm.trace(mm.minimax, [1, 2]).steps;"
        "sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_without_values_only_the_leaves_have_numbers():
    figure = mm.draw(mm.read_tree([[55, 13], [43, 62]]), values=False)
    texts = [text.get_text() for text in figure.axes[0].texts]
    assert sorted(text for text in texts if text.isdigit()) == ["13", "43", "55", "62"]


def test_source_with_its_docstring_on_a_line_of_code(tmp_path):
    (path := tmp_path / "short.py").write_text('def one(g, s): "Doc."; return 1\n')
    assert "return 1" in mm.show_source(run_path(str(path))["one"]).text
