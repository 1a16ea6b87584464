"""An exam: its variants, its question and its mark scheme, known by a short code."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from math import inf
from typing import Any, TypeAlias

import networkx as nx

from minimax_edu.exams.answer_table import OVERRIDE, PRUNED, STUDENT, VARIANT
from minimax_edu.exercises.exercise import Exercise
from minimax_edu.exercises.mark import Weights, require_weights
from minimax_edu.exercises.question import PART_NAMES, VALUES, Question, question_of
from minimax_edu.notation.write import record_of
from minimax_edu.overwriting import CODE_LENGTH, CODE_LETTERS
from minimax_edu.search.catalogue import Search
from minimax_edu.tracing.inputs import Order
from minimax_edu.validation import require_number, require_whole
from minimax_edu.words import brief, number, one_line

MOST_LINES, MOST_OWN_PARTS = 20, 12
# The other columns of the answers and of the grades.
TAKEN_NAMES = [STUDENT, VARIANT, PRUNED, OVERRIDE, "score", "points", "feedback"]


@dataclass(frozen=True)
class OwnPart:
    """A part of a question that you mark yourself. Put it into the list `ask=`.

    `name` heads its column in the table of answers, and `lines` is its room on the
    sheet. The key shows the `answer`. That, and the `prompt`, may be a dict with a text
    for each variant's label.

    >>> import minimax_edu as mm
    >>> ask = ["cuts", mm.OwnPart("reasons", "Give the reason for each cut.", points=3)]
    """

    name: str
    prompt: str | Mapping[Any, str]
    points: float
    lines: int = 3
    answer: str | Mapping[Any, str] = ""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or one_line(self.name) != self.name:
            raise ValueError(f"A part's name is a few words, not {brief(self.name)}.")
        if not 0 < require_number(self.points, "points") < inf:
            raise ValueError(f"points is {self.points}; give what the part is worth.")
        if require_whole(self.lines, "lines") > MOST_LINES:
            raise ValueError(f"lines is {self.lines}; a page holds {MOST_LINES}.")

    def prompt_of(self, label: str) -> str:
        return self._text_of(self.prompt, label)

    def answer_of(self, label: str) -> str:
        return self._text_of(self.answer, label)

    def _text_of(self, texts: str | Mapping[Any, str], label: str) -> str:
        if not isinstance(texts, Mapping):
            return str(texts)
        by_label = {one_line(str(key)): str(text) for key, text in texts.items()}
        if label not in by_label:
            raise ValueError(f"{self.name!r} has no text for the variant {label!r}.")
        return by_label[label]


AskWithOwn: TypeAlias = Iterable[str | OwnPart] | None


@dataclass(frozen=True)
class Exam:
    question: Question
    variants: dict[str, Exercise]  # by their labels, as they are printed
    weights: Weights = None
    points: float | None = None
    own: tuple[OwnPart, ...] = ()
    own_places: tuple[int, ...] = ()  # among all the parts
    code: str = ""

    @property
    def our_points(self) -> float | None:
        """What the parts that the gradebook marks are worth together."""
        if self.points is None:
            return None
        return round(self.points - sum(part.points for part in self.own), 9)

    def checked(self) -> "Exam":
        require_weights(self.weights, self.question)
        points = None if self.points is None else require_points(self.points)
        rest = self.our_points
        own = number(sum(part.points for part in self.own))
        if self.own and self.question.parts and (rest is None or rest <= 0):
            raise ValueError(
                f"Your own parts are worth {own}. Pass points= with more than that: "
                "what the whole question is worth."
            )
        if not self.question.parts and rest:
            raise ValueError(f"points is {points}, but the parts are worth {own}.")
        return self

    def with_code(self) -> "Exam":
        """The code follows from all that decides a mark. Printed exams depend on it."""
        weights = {part: w for part, w in (self.weights or {}).items() if w}
        facts = [
            [
                self.question.search.__name__,
                order_name(self.question),
                self.question.asked,
            ],
            {label: facts_of(each) for label, each in self.variants.items()},
            {p: round(float(w / sum(weights.values())), 9) for p, w in weights.items()},
            [(part.name, float(part.points / (self.points or 1))) for part in self.own],
        ]
        digest = sha256(json.dumps(facts, sort_keys=True).encode()).digest()
        letters = (CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest)
        return replace(self, code="".join(letters)[:CODE_LENGTH])


def require_points(points: float) -> float:
    if not 0 <= require_number(points, "points") < inf:
        raise ValueError(f"points is {points}; give what the question is worth.")
    return points


def order_name(question: Question) -> str:
    return "own" if callable(question.order) else question.order or "given"


def facts_of(exercise: Exercise) -> dict[str, Any]:
    """A variant as plain data. An order function is held as the orders that it gave."""
    tree, facts = exercise.tree, {"tree": record_of(exercise.tree)}
    if not callable(exercise.question.order):
        return facts
    searched = exercise.key.game.actions
    return facts | {
        "orders": [
            [list(tree.actions(node)).index(move) for move in searched(node)]
            for node in exercise.inner_nodes
        ]
    }


def exam_of(
    trees: Mapping[Any, Any],
    ask: AskWithOwn,
    search: Search,
    order: Order,
    alpha_beta: bool,
    weights: Weights,
    points: float | None,
) -> Exam:
    """The exam that the options of `worksheet` ask for, checked."""
    is_list = isinstance(ask, Iterable) and not isinstance(ask, str)
    parts: Any = list(ask or ()) if is_list else [ask]
    own = {place: p for place, p in enumerate(parts) if isinstance(p, OwnPart)}
    ours: Any = [p for p in parts if not isinstance(p, OwnPart)] if is_list else ask
    if own and not ours and not alpha_beta:
        question = replace(question_of(search, order, False, [VALUES]), parts=())
        points = sum(part.points for part in own.values()) if points is None else points
    else:
        question = question_of(search, order, alpha_beta, ours)
    variants: dict[str, Exercise] = {}
    for label, tree in trees.items():
        if (text := one_line(str(label))) in variants:
            raise ValueError(f"Two variants have the label {text!r}.")
        variants[text] = Exercise(tree, question)
        variants[text].require_one_order()
    _require_free_names(list(own.values()), variants.values())
    exam = Exam(question, variants, weights, points, (*own.values(),), (*own,))
    return exam.checked().with_code()


def _require_free_names(own: list[OwnPart], variants: Iterable[Exercise]) -> None:
    if len(own) > MOST_OWN_PARTS:
        raise ValueError(f"A question can have at most {MOST_OWN_PARTS} own parts.")
    nodes = [name for each in variants for name in each.inner_nodes.values()]
    taken = {name.casefold() for name in ["", *TAKEN_NAMES, *PART_NAMES, *nodes]}
    for part in own:
        if part.name.casefold() in taken:
            raise ValueError(
                f"Another column is called {part.name!r}. Rename the part."
            )
        taken.add(part.name.casefold())


def trees_by_label(trees: Any) -> Mapping[Any, Any]:
    def holds_trees(items: Any) -> bool:
        return any(
            isinstance(item, nx.Graph | str | os.PathLike)
            or hasattr(item, "is_terminal")
            for item in items
        )

    if isinstance(trees, Iterator):
        trees = list(trees)
    if isinstance(trees, list | tuple | dict) and not trees:
        raise ValueError("There are no trees. Give at least one variant.")
    if isinstance(trees, dict) and holds_trees(trees.values()):
        return trees
    plain = trees.values() if isinstance(trees, dict) else []
    if len(plain) > 1 and all(isinstance(tree, list | tuple | dict) for tree in plain):
        raise ValueError(
            "This dict could be variants, or one tree with named moves. For variants, "
            "pass {label: mm.read_tree(tree) for label, tree in trees.items()}. For "
            "one tree, pass mm.read_tree(trees)."
        )
    many = isinstance(trees, list | tuple) and holds_trees(trees)
    return dict(enumerate(trees if many else [trees], 1))
