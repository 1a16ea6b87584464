"""`read_tree` and `annotate`."""

import networkx as nx
import pytest
from hypothesis import given
from known import KNOWN, TOY
from strategies import trees

import minimax_edu as mm


def graph_with(edges, **values):
    graph = nx.DiGraph([tuple(edge) for edge in edges.split()])
    nx.set_node_attributes(graph, values, "value")
    return graph


@pytest.mark.parametrize("name", KNOWN)
def test_known_values_and_best_moves(name):
    root = KNOWN[name].tree.nodes[()]
    assert (root["value"], root["best"]) == (KNOWN[name].value, KNOWN[name].best)


def test_a_tree_is_a_graph_of_move_tuples():
    tree = mm.read_tree(TOY)
    assert isinstance(tree, nx.DiGraph)
    assert nx.is_arborescence(tree)
    assert tree.edges[(), (2,)]["move"] == 2
    assert tree.nodes[(1,)] == {
        "value": 43,
        "best": [0],
        "player": "min",
        "state": (1,),
        "name": "C",
    }
    assert str(tree) == repr(tree) == "<Game tree of 10 nodes, value 43>"


@given(trees)
def test_every_node_takes_its_value_from_its_best_children(tree):
    for node, data in tree.nodes(data=True):
        below = {child[-1]: tree.nodes[child]["value"] for child in tree[node]}
        ranked = sorted(below.values(), reverse=data["player"] == mm.MAX)
        assert ranked[:1] in ([], [data["value"]])
        assert data["best"] == [m for m in below if below[m] == data["value"]]


def test_a_graph_keeps_its_labels_as_names_and_is_left_alone():
    graph = graph_with("RS RT", S=1, T=2)
    tree = mm.read_tree(graph, root="min")
    assert dict(tree.nodes(data="name")) == {(): "R", (0,): "S", (1,): "T"}
    assert tree.nodes[()]["value"] == 1
    assert graph.nodes["R"] == {}


def test_moves_on_edges_become_node_ids():
    graph = graph_with("AB AC", B=1, C=2)
    nx.set_edge_attributes(graph, {("A", "B"): "left", ("A", "C"): "right"}, "move")
    tree = mm.read_tree(graph)
    assert list(tree) == [(), ("left",), ("right",)]
    assert tree.nodes[()]["best"] == ["right"]


def test_a_player_may_move_twice():
    graph = graph_with("AB AC BD BE", C=4, D=1, E=9)
    graph.nodes["B"]["player"] = "max"
    assert mm.annotate(graph).nodes["A"]["value"] == 9


def test_two_paths_through_a_dag_are_two_nodes():
    tree = mm.read_tree(graph_with("AB AC BD CD DE DF", E=1, F=2))
    assert (len(tree), tree.nodes[()]["value"]) == (9, 2)
    tree.nodes[(0, 0)]["best"].clear()
    assert tree.nodes[(1, 0)]["best"] == [1]


def test_annotate_works_in_place_after_a_leaf_changes():
    tree = mm.read_tree(TOY)
    tree.nodes[(1, 0)]["value"] = 0
    assert mm.annotate(tree) is tree
    assert (tree.nodes[()]["value"], tree.nodes[()]["best"]) == (13, [0, 2])


def test_annotate_needs_no_recursion():
    graph = nx.path_graph(3_000, nx.DiGraph)
    graph.nodes[2_999]["value"] = 5
    assert mm.annotate(graph).nodes[0]["value"] == 5


def test_a_failed_annotate_writes_nothing():
    graph = graph_with("AB AC CD", D=1)
    with pytest.raises(ValueError, match="'B' has no children and no value"):
        mm.annotate(graph)
    assert graph.nodes["C"] == {}
