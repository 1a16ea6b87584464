"""Help for a student who is still working: how far they are, and what to try next."""

from typing import Any

import networkx as nx

from minimax_edu.exercises.answer import Answer
from minimax_edu.exercises.exercise import Exercise
from minimax_edu.exercises.feedback import explain
from minimax_edu.exercises.judge import Judge, Mistake, right_values
from minimax_edu.exercises.random_tree import random_tree
from minimax_edu.game import CHANCE, MAX
from minimax_edu.search.alphabeta import alphabeta
from minimax_edu.search.variants import alphabeta_strict
from minimax_edu.tracing.run import count
from minimax_edu.trees.tree import GameTree
from minimax_edu.words import listing


def progress_of(exercise: Exercise, answer: Answer) -> tuple[Mistake | None, str]:
    """The first mistake in a half-worked tree, and feedback that gives nothing away."""
    mistakes, name = Judge(answer, exercise.key).mistakes, exercise.name
    blank = {mistake.node for mistake in mistakes if mistake.kind == "blank"}

    def is_made(mistake: Mistake) -> bool:
        if mistake.kind == "missed cut" and mistake.node in blank:
            inside = len(mistake.child)  # it is passed only if they worked below it
            return any(node[:inside] == mistake.child for node in answer.values)
        return mistake.kind not in ("blank", "no window")

    made = list(filter(is_made, mistakes))
    visits = list(exercise.key.root.walk(preorder=False))
    wrong = {mistake.node for mistake in made}
    right = [
        name(visit.path)
        for visit in visits
        if visit.path in answer.values.keys() - wrong
        and any(
            answer.values[visit.path].matches(value, rounded=exercise.key.rounded)
            for value in right_values(visit)
        )
    ]
    text = f"Right so far: {listing(right)}. " if right else ""
    if not made:
        # By the student's own strikes, since the search's would show where it cuts.
        order = nx.dfs_postorder_nodes(exercise.tree, ())
        inner = [node for node in order if not exercise.tree.is_terminal(node)]
        left = [name(n) for n in inner if n not in {*answer.values, *answer.struck}]
        if left:
            return None, f"{text}There is no value yet at {listing(left)}."
        left = [name(mistake.node) for mistake in mistakes]
        return None, f"{text}α or β is still missing at {listing(left)}."
    first = made[0]
    earlier = [visit.path for visit in visits[: visits.index(first.visit)]]
    if first.kind == "value" and blank.intersection(earlier):
        return first, f"{text}Finish the nodes that come before {name(first.node)}."
    return first, text + explain(exercise, first, answer)


def tree_like(tree: GameTree) -> GameTree:
    """A new tree of the same kind. If ties matter in the old one, they do in it."""
    widths = [1] * max(1, *map(len, tree))
    leaves = [node for node in tree if tree.is_terminal(node)]
    for node in set(tree) - set(leaves):
        widths[len(node)] = max(widths[len(node)], len(tree.actions(node)))
    recipe: dict[str, Any]
    recipe = {"depth": len(widths), "branching": widths, "root": tree.to_move(())}
    recipe["uneven"] = len(set(map(len, leaves))) > 1
    recipe["chance"] = any(
        tree.to_move(node) == CHANCE for node in tree.succ if tree.succ[node]
    )
    if recipe["chance"] and (len(widths) < 2 or recipe["root"] == CHANCE):
        recipe |= {"depth": len(widths) + 1, "branching": [2, *widths], "root": MAX}
    with_ties = not recipe["chance"] and _ties_matter(tree)
    recipe |= {"values": (1, 4)} if with_ties else {}
    recipe |= tree.graph.get("recipe", {}) | {"seed": None}
    for _ in range(100):
        new = random_tree(**recipe)
        if not with_ties or _ties_matter(new):
            break
    return new


def _ties_matter(tree: GameTree) -> bool:
    """Whether the two cut rules read different leaves."""
    return count(alphabeta, tree).leaves != count(alphabeta_strict, tree).leaves
