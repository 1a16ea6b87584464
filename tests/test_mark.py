import subprocess
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import trees
from test_export import pdf_pages, tool

import minimax_edu as mm

TOY = mm.read_tree([[55, 13], [43, 62], [13, 38]])
VALUES = {"A": 43, "B": 13, "C": 43, "D": 13}


def worked(tree, *, strict=False, hard=False):
    """The values and the struck branches, by an alpha-beta of the test's own."""
    values, struck = {}, []

    def search(node, alpha, beta):
        children = list(tree.successors(node))
        if not children:
            return tree.nodes[node]["value"]
        low, high, seen = alpha, beta, []
        choose = max if tree.nodes[node]["player"] == "max" else min
        for child in children:
            if seen and (low > high or (low == high and not strict)):
                struck.append(child)
                continue
            seen.append(search(child, low, high))
            low, high = (
                (max(low, *seen), high) if choose is max else (low, min(high, *seen))
            )
        values[node] = min(max(choose(seen), alpha), beta) if hard else choose(seen)
        return values[node]

    search((), -inf, inf)
    return values, struck


@settings(max_examples=60)
@given(trees, st.booleans(), st.booleans(), st.data())
def test_marking_is_sound_both_ways(tree, strict, hard, data):
    values, struck = worked(tree, strict=strict, hard=hard and not strict)
    search = mm.alphabeta_strict if strict else mm.alphabeta

    def marked(values=values, pruned=struck):
        return mm.mark(tree, values=values, pruned=pruned, search=search)

    leaves = [node for node in tree if tree.is_terminal(node)]
    below = [leaf for leaf in leaves if any(leaf[: len(s)] == s for s in struck)]
    assert (marked().correct, marked().score) == (True, 1)
    assert marked(pruned=below).correct
    toggled = set(below) ^ {data.draw(st.sampled_from(leaves))}
    mistaken = values | {data.draw(st.sampled_from(list(values))): 99}
    for wrong in (marked(pruned=toggled), marked(values=mistaken)):
        assert not wrong.correct and 0 <= wrong.score < 1


def test_a_slip_is_charged_once():
    result = mm.mark(TOY, values=VALUES | {"B": 55, "A": 55}, pruned=[(1, 1), (2, 1)])
    assert result.score == pytest.approx(4 / 5)
    assert result.feedback == (
        "You wrote 55 at B. There MIN takes the smallest of the values that come back "
        "(55, 13), so it returns 13."
    )


def test_feedback_starts_at_the_first_wrong_step():
    result = mm.mark(TOY, values=VALUES | {"A": 1}, pruned=[(1, 1)])
    assert result.feedback.splitlines() == [
        "You struck the leaf 62, but C has α = 13 and β = 43 then, so that move "
        "could still matter.",
        "Then look at the cut at D and the value at A.",
    ]


@pytest.mark.parametrize("answer", [{}, {"values": {}}, {"values": {}, "pruned": [()]}])
def test_a_blank_answer_earns_nothing(answer):
    assert mm.mark(TOY, **answer).score == 0


@pytest.mark.parametrize(
    ("written", "right"),
    [(2, True), (5, True), ("≤2", True), ("<= 5", True), ("≥2", False), (3, False)],
)
def test_a_bound_may_be_soft_or_hard(written, right):
    for search in (mm.alphabeta, mm.alphabeta_fail_hard):
        values = {"A": 5, "B": written}
        result = mm.mark([5, [2, 9]], values=values, pruned=[(1, 1)], search=search)
        assert result.correct == right


@pytest.mark.parametrize(
    ("alpha", "beta", "right"),
    [(43, inf, True), (43, 13, True), (13, inf, False), (43, 38, False)],
)
def test_alpha_and_beta_are_judged_where_given(alpha, beta, right):
    result = mm.mark(
        TOY, values=VALUES, pruned=[("D", (2, 1))], alpha={"D": alpha}, beta={"D": beta}
    )
    assert result.correct == right


@pytest.mark.parametrize(
    ("tree", "values", "pruned", "cause"),
    [
        ([3, [3, 1]], {"A": 3, "B": 1}, [], "only when α > β"),
        (TOY, {"A": 38, "B": 55, "C": 62, "D": 38}, [], "swapped"),
        ([5, [[[4, 9], 7]]], {"A": 7, "B": 7, "C": 7, "D": 4}, [], "without deep cuts"),
        ([[9, 1], [5, 6]], {"A": 5, "B": 1, "C": 5}, [(0, 0)], "right to left"),
    ],
)
def test_another_convention_is_recognised(tree, values, pruned, cause):
    result = mm.mark(tree, values=values, pruned=pruned)
    assert not result.correct and cause in result.feedback


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"values": {"Z": 1}}, "no node 'Z'"),
        ({"pruned": [(9,)]}, r"no node \(9,\)"),
        ({"values": {"B": "x"}}, "value of B is 'x'"),
        ({"values": {"B": 1, (0,): 2}}, "two different"),
        ({"search": max}, "alphabeta_strict"),
    ],
)
def test_bad_answers(answer, cause):
    with pytest.raises(ValueError, match=cause):
        mm.mark(TOY, **answer)


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_a_sheet_hides_what_its_key_tells(suffix, tmp_path):
    variants = {"North & 1": TOY, "South": mm.read_tree([[71, 72], [73, 74]])}
    mm.worksheet(variants, tmp_path / f"exam{suffix}", key=tmp_path / f"key{suffix}")
    for name in ("exam", "key") if suffix == ".tex" else ():
        command = [tool("pdflatex"), "-interaction=nonstopmode", name]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    north, south = pdf_pages(tmp_path / "exam.pdf")
    assert "variant North & 1" in north and "left to right" in south
    numbers = [word for word in south.split() if any(map(str.isdigit, word))]
    assert numbers == ["71", "72", "73", "74"]
    north, south = pdf_pages(tmp_path / "key.pdf")
    assert "Cut at D: MIN can hold D to 13" in north and "no cuts" in south


def test_a_sheet_does_not_even_hint_by_its_layout(tmp_path):
    sheets = []
    for tree in ([[5, 6], [4, 9]], [[5, 6], [9, 4]]):  # one cut, and none
        mm.worksheet(tree, path := tmp_path / "exam.tex")
        sheets.append(path.read_text().replace("9}", "4}"))
    assert sheets[0] == sheets[1]


def test_a_refused_sheet_writes_nothing(tmp_path):
    with pytest.raises(ValueError, match="too large"):
        mm.worksheet([TOY, mm.random_tree(depth=7, seed=0)], tmp_path / "exam.pdf")
    with pytest.raises(ValueError, match="overwrite"):
        mm.worksheet(TOY, tmp_path / "exam.pdf", key=tmp_path / "exam.pdf")
    assert not list(tmp_path.iterdir())


def test_fail_hard_has_its_own_alpha_and_beta():
    tree, values = [7, [[0, 5], [7, 3]]], dict.fromkeys("ABC", 7)
    assert mm.mark(tree, values=values, pruned=["B[1]"], alpha={"B": 7}, beta={"B": 7})


def test_one_number_everywhere_is_not_taken_for_fail_hard():
    tree = mm.random_tree(depth=4, seed=1, cuts=3)
    values = {node: 99 for node in tree if not tree.is_terminal(node)}
    assert mm.mark(tree, values=values).score < 0.5
