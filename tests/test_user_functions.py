"""Functions as students write them are traced just like the textbook's."""

import sys
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from math import inf

import pytest
from hypothesis import given, settings
from known import TOY, Sticks
from strategies import alternating_trees

import minimax_edu as mm

GAME = mm.TicTacToe()


def children(game, state):
    return [game.result(state, move) for move in game.actions(state)]


def one_liner(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    choose = max if game.to_move(state) == mm.MAX else min
    return choose(one_liner(game, child) for child in children(game, state))


def value_and_move(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    scored = []
    for move in game.actions(state):
        scored.append((value_and_move(game, game.result(state, move))[0], move))
    return max(scored) if game.to_move(state) == mm.MAX else min(scored)


def move_and_value(game, state):
    if game.is_terminal(state):
        return None, game.utility(state)
    moves = game.actions(state)
    worth = {m: move_and_value(game, game.result(state, m))[1] for m in moves}
    move = (max if game.to_move(state) == mm.MAX else min)(worth, key=worth.get)
    return move, worth[move]


def nested(game, state):
    def max_value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state)
        v = -inf
        for move in game.actions(state):
            v = max(v, min_value(game.result(state, move), alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state)
        v = inf
        for move in game.actions(state):
            v = min(v, max_value(game.result(state, move), alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    start = max_value if game.to_move(state) == mm.MAX else min_value
    return start(state, -inf, inf)


def negamax(game, state, a=-inf, b=inf):
    if game.is_terminal(state):
        return game.utility(state) * (1 if game.to_move(state) == mm.MAX else -1)
    best = -inf
    for child in children(game, state):
        best = max(best, -negamax(game, child, -b, -a))
        a = max(a, best)
        if a >= b:
            break
    return best


def describe(state):
    return f"{state}: {len(state)}"


def with_helper(game, state, alpha=-inf, beta=inf):
    """Shows every child to a helper, even those that it then prunes."""
    if game.is_terminal(state):
        return game.utility(state)
    below, found = children(game, state), []
    for child in below:
        describe(child)
    for child in below:
        found.append(with_helper(game, child, alpha, beta))
        if game.to_move(state) == mm.MAX:
            alpha = max(alpha, found[-1])
        else:
            beta = min(beta, found[-1])
        if alpha >= beta:
            break
    return max(found) if game.to_move(state) == mm.MAX else min(found)


class Agent:
    def search(self, game, state):
        return one_liner(game, state)


LIKE = {
    "one-liner": (one_liner, mm.minimax),
    "(value, move)": (value_and_move, mm.minimax),
    "(move, value)": (move_and_value, mm.minimax),
    "method": (Agent().search, mm.minimax),
    "nested": (nested, mm.alphabeta),
    "negamax": (negamax, mm.alphabeta),
    "helper": (with_helper, mm.alphabeta),
    "partial": (partial(mm.alphabeta, alpha=-inf), mm.alphabeta),
    "lambda": (lambda game, state: mm.alphabeta(game, state), mm.alphabeta),
}


def story(run):
    shown = [(step.kind, step.node, step.changes[step.node].text) for step in run.steps]
    return run.value, run.move, run.visited, run.leaves, run.cuts, shown


@pytest.mark.parametrize("style", LIKE)
@settings(max_examples=25)
@given(tree=alternating_trees)
def test_the_same_story_as_the_textbook(style, tree):
    function, textbook = LIKE[style]
    assert story(mm.trace(function, tree)) == story(mm.trace(textbook, tree))


@pytest.mark.parametrize("style", LIKE)
@pytest.mark.parametrize("board", ["X...O...X", "XO..X....", "XO......."])
def test_the_same_counts_as_the_textbook(style, board):
    mine, textbook = (vars(mm.count(f, GAME, board)) for f in LIKE[style])
    assert mine | {"convention": ""} == textbook | {"convention": ""}


def test_negamax_windows_are_restated_as_maxs():
    def windows(search):
        return [s.changes[s.node].window for s in mm.trace(search, TOY).steps]

    assert windows(negamax) == windows(mm.alphabeta)


def with_cache(game, state):
    @cache
    def value(state):
        if game.is_terminal(state):
            return game.utility(state)
        choose = max if game.to_move(state) == mm.MAX else min
        return choose([value(child) for child in children(game, state)])

    return value(state)


def with_table(game, state, table=None, key=lambda state: state):
    table = {} if table is None else table
    if key(state) not in table:
        if game.is_terminal(state):
            return game.utility(state)
        found = [with_table(game, c, table, key) for c in children(game, state)]
        table[key(state)] = max(found) if game.to_move(state) == mm.MAX else min(found)
    return table[key(state)]


@pytest.mark.parametrize("function", [with_cache, with_table])
def test_a_cache_hit_is_not_a_cut(function):
    run = mm.trace(function, Sticks(5))
    assert (run.value, run.move, run.cuts) == (1, 2, [])
    assert "hit" in [step.kind for step in run.steps]
    assert not any("?" in m.text for s in run.steps for m in s.changes.values())


@pytest.mark.parametrize(
    "function", [with_cache, with_table, partial(with_table, key=str)]
)
def test_a_cached_search_tries_each_move_of_each_position_once(function):
    count = mm.count(function, GAME)
    assert (count.value, count.nodes) == (0, 1 + 16_167)


def test_a_cache_that_outlives_the_call():
    search = partial(with_table, table={})
    mm.trace(search, Sticks(5))
    again = mm.trace(search, Sticks(5))
    assert (again.value, again.visited, again.cuts) == (1, [()], [])
    assert [step.kind for step in again.steps] == ["hit", "done"]


def test_the_games_own_caches_are_not_taken_for_the_students():
    def asks_the_global_game(game, state):
        if GAME.is_terminal(state):
            return GAME.utility(state)
        choose = max if GAME.to_move(state) == mm.MAX else min
        return choose([asks_the_global_game(game, c) for c in children(game, state)])

    expected = mm.trace(mm.minimax, GAME, "XO..X..O.").leaves
    assert mm.trace(asks_the_global_game, GAME, "XO..X..O.").leaves == expected


def test_a_function_may_look_inside_a_state():
    def shallow(game, state, depth=1):
        if depth == 0:
            return (state[4] == "X") + state.count("O") + isinstance(state, str)
        return max(shallow(game, child, 0) for child in children(game, state))

    run = mm.trace(shallow, GAME)
    assert (run.value, run.move, len(run.leaves)) == (2, 4, 9)


def test_a_wrong_value_is_not_passed_off_as_exact():
    def starts_at_zero(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        choose, best = max if game.to_move(state) == mm.MAX else min, 0
        for child in children(game, state):
            best = choose(best, starts_at_zero(game, child))
        return best

    run = mm.trace(starts_at_zero, TOY)
    assert (run.value, run.steps[-1].changes[()].text) == (0, "0?")
    assert "do not support" in run.steps[-1].sentence


def test_an_unjustified_cut_has_no_ancestor():
    def first_move_only(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        return first_move_only(game, children(game, state)[0])

    run = mm.trace(first_move_only, TOY)
    assert [(cut.node, cut.because) for cut in run.cuts] == [((0,), None), ((), None)]
    assert not run.steps[-1].changes[()].exact


def test_a_function_without_a_source_file():
    cell = {"one_liner": one_liner}
    exec("def typed(game, state): return one_liner(game, state)", cell)
    assert mm.trace(cell["typed"], TOY).steps[-1].changes[()].text == "43"


def test_the_functions_own_error_reaches_the_student():
    with pytest.raises(ZeroDivisionError):
        mm.trace(lambda game, state: 1 / 0, TOY)


def test_a_debuggers_hook_is_put_back():
    def hook(*_):
        return None

    before = sys.gettrace()
    sys.settrace(hook)
    try:
        mm.trace(one_liner, TOY)
        assert sys.gettrace() is hook
    finally:
        sys.settrace(before)


def sentences_of(function):
    run = mm.trace(function, [[55, 13], [43, 62], [13, 38]])
    return " ".join(step.sentence for step in run.steps)


def test_a_slip_in_plain_minimax_is_not_passed_off_as_a_bound():
    def always_max(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        return max(always_max(game, game.result(state, m)) for m in game.actions(state))

    told = sentences_of(always_max)
    assert "MIN's best should be 13. D returns 38" in told
    assert "at most 38" not in told and "fail-hard" not in told


def test_a_wrong_start_value_is_shown_as_the_function_has_it():
    def from_zero(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        best = 0
        for move in game.actions(state):
            value = from_zero(game, game.result(state, move))
            best = (max if game.to_move(state) == mm.MAX else min)(best, value)
        return best

    assert "should be 55. But the function has best = 0." in sentences_of(from_zero)


def test_a_move_in_place_of_a_value_gets_a_hint():
    def decide(game, state):
        moves = game.actions(state)
        return max(moves, key=lambda m: mm.minimax(game, game.result(state, m)))

    assert sentences_of(decide).endswith('pass returns="move".')


def test_a_large_count_is_right_with_the_hook_dropped():
    board = "X........"
    for function in (one_liner, value_and_move):
        mine, textbook = (
            mm.count(function, GAME, board),
            mm.count(mm.minimax, GAME, board),
        )
        assert (mine.value, mine.nodes, mine.leaves) == (0, 59_705, textbook.leaves)


def test_a_node_that_is_valued_late_without_the_game_still_counts():
    def late_shortcut(game, state):
        if game.is_terminal(state):
            return game.utility(state)
        if state == "X.......O":
            return 1
        choose = max if game.to_move(state) == mm.MAX else min
        return choose([late_shortcut(game, child) for child in children(game, state)])

    skipped = mm.count(mm.minimax, GAME, "X.......O").nodes - 1
    assert mm.count(late_shortcut, GAME, "X........").nodes == 59_705 - skipped


def test_a_search_may_be_an_object_without_a_hash():
    @dataclass
    class Agent:
        def __call__(self, game, state):
            return one_liner(game, state)

    assert mm.trace(Agent(), TOY).value == mm.count(Agent(), TOY).value == 43
    assert mm.check(Agent()).ok
    with pytest.raises(ValueError, match="against must be"):
        mm.check(one_liner, against=Agent())


def test_a_search_may_copy_its_game():
    def careful(game, state):
        return one_liner(deepcopy(game), state)

    run = mm.trace(careful, TOY, order="reversed")
    assert (run.value, len(deepcopy(run).leaves)) == (43, 6)
    assert "never cuts" in mm.check(careful, against=mm.alphabeta).message
