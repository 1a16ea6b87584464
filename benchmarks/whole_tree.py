"""Time and weigh the whole tic-tac-toe tree against a plain networkx graph.

Run it with `python benchmarks/whole_tree.py`. Each measurement has a new process,
so that no cache is warm. Imports are not timed.
"""

import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import networkx as nx

from minimax_edu import TicTacToe, build_tree

NODES = 549_946
ROUNDS = 5


def whole_tree() -> nx.DiGraph:
    return build_tree(TicTacToe())


def plain_graph() -> nx.DiGraph:
    """As many nodes and edges, made the cheapest way: numbers, in bulk, no game."""
    graph = nx.DiGraph()
    graph.add_nodes_from(range(NODES))
    graph.add_edges_from(((child - 1) // 2, child) for child in range(1, NODES))
    return graph


def seconds(build: Callable[[], nx.DiGraph]) -> float:
    # Processor time, which other programs disturb less than the clock.
    start = time.process_time()
    graph = build()
    taken = time.process_time() - start
    assert len(graph) == NODES
    return taken


def megabytes(build: Callable[[], nx.DiGraph]) -> float:
    tracemalloc.start()
    build()
    return tracemalloc.get_traced_memory()[1] / 1e6


def main() -> None:
    builds = whole_tree, plain_graph
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        times = list(fresh.map(seconds, builds * ROUNDS))
        sizes = list(fresh.map(megabytes, builds))
    ours, plain = median(times[::2]), median(times[1::2])
    print(f"build_tree(TicTacToe()) {ours:7.3f} s {sizes[0]:7.1f} MB at the peak")
    print(f"plain DiGraph           {plain:7.3f} s {sizes[1]:7.1f} MB at the peak")
    print(f"{plain / ours:.0f} times faster (medians of {ROUNDS} cold starts)")


if __name__ == "__main__":
    main()
