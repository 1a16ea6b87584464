"""`question`: the reader commits to an answer, and gets a reply that fits it.

The browser judges a choice, a number or a click (static/question.js), so that those
need no Python. Only a tree comes back here.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from minimax_edu.figures.browser import Json
from minimax_edu.figures.shapes import Scene, moved, text_lines, wrap
from minimax_edu.game import State
from minimax_edu.notation.read import read_tree
from minimax_edu.notation.write import text_of
from minimax_edu.search.variants import expectiminimax
from minimax_edu.tracing.run import Run
from minimax_edu.trees.tree import GameTree
from minimax_edu.validation import is_number
from minimax_edu.widgets.markup import (
    bar,
    button,
    control,
    joined,
    keep_as,
    tag,
)
from minimax_edu.widgets.screen import FormValues, Screen
from minimax_edu.widgets.stepper import typed_tree
from minimax_edu.widgets.subject import Subject
from minimax_edu.widgets.work import tree_from_record
from minimax_edu.words import brief, listing, number

Judge = Callable[[GameTree], Any]
PAGE_WIDTH = 620


def with_code(text: str) -> Markup:
    """Plain text, in which backticks mark code."""
    parts = text.split("`")
    return joined(*(tag("code", "", p) if i % 2 else p for i, p in enumerate(parts)))


def _key(answer: object) -> str:
    return number(answer) if is_number(answer) else str(answer)


class Asked(Screen):
    """What the two kinds of question share."""

    _text: str
    _subject: Subject
    _choices: tuple[str, ...] = ()

    def _still_picture(self) -> Scene:
        listed = [
            f"{a}.  {c}" for a, c in zip(ascii_uppercase, self._choices, strict=False)
        ]
        below = self._subject.scene or Scene(0, 0)
        width = max(PAGE_WIDTH, below.width)

        def lines_of(texts: Iterable[str]) -> list[str]:
            plain = (text.replace("`", "") for text in texts)
            return [line for text in plain for line in wrap(text, width - 24, 16)]

        asked, choices = lines_of(self._text.splitlines()), lines_of(listed)
        top = 22 * len(asked) + 12
        bottom = top + below.height
        shapes = [
            *text_lines(asked, 12, 16, 22, size=16),
            *(moved(shape, 12, top) for shape in below.shapes),
            *text_lines(choices, 24, bottom + 14, 22, size=16),
        ]
        return Scene(width + 12, bottom + 22 * len(choices) + 8, shapes)

    def _summary(self) -> str:
        choices = f" ({' / '.join(self._choices)})" if self._choices else ""
        return f"Question: {' '.join(self._text.split())}{choices}"


class Question(Asked):
    """The widget of `question`, for a choice, a number or a click."""

    def __init__(
        self,
        text: str,
        subject: Subject,
        kind: str,
        right: list[str],
        choices: list[str],
        replies: dict[str, str],
        why: str,
    ) -> None:
        self._text, self._subject = text, subject
        self._choices = tuple(choices) if kind == "choice" else ()
        self.right, self.replies = right, replies
        lead = "Place your bet. " if not right else ""
        if kind == "number":
            box = control("input", "guess", None, size=8, aria_label="Your answer")
            entry = tag("form", "mm-bar", box, tag("button", "mm-primary", "Answer"))
        else:
            entry = tag("div", "mm-choices", *map(_choice_button, self._choices))
        sayings = [
            tag("span", "", with_code(r), data_reply=k) for k, r in replies.items()
        ]
        self._header = tag(
            "div",
            "mm-question",
            tag("div", "mm-asked", tag("b", "", lead), with_code(text)),
            subject.html(choices if kind == "click" else ()),
            entry,
            tag("div", "mm-verdict", role="status"),
            tag(
                "div", "", *sayings, tag("span", "mm-why", with_code(why)), hidden=True
            ),
            *(
                tag("input", "", hidden=True, **keep_as(n, 0))
                for n in ("answer", "why")
            ),
            data_right=json.dumps(right),
            data_kind=kind,
        )
        super().__init__("question", text, choices)


def _choice_button(choice: str) -> Markup:
    face = tag("span", "", with_code(choice))
    return tag("button", "", face, type="button", data_answer=choice)


class TreeQuestion(Asked):
    """The widget of `question`, where the answer is a tree."""

    def __init__(self, text: str, start: Any, judge: Judge, example: Any, why: str):
        self._text, self._judge, self._why = text, judge, why
        self._run = start if isinstance(start, Run) else None
        self._first = read_tree(self._run.game if self._run else start)
        self._example = read_tree(example)
        if judge(self._example) is not True or judge(self._first) is True:
            raise ValueError(
                "The answer's function must return True for example=, and not for the "
                "tree that the reader starts from."
            )
        self._take_up({"tree": None, "why": False})
        super().__init__("question", text)

    def _write_work(self) -> Json:
        return self._done

    def _take_up(self, work: Json) -> None:
        self._done = work
        self._tree = tree_from_record(work["tree"]) if work["tree"] else self._first
        shown = self._run.again(self._tree, ()) if self._run else self._tree
        self._subject = Subject(shown)
        self._show()

    def _show(self) -> None:
        verdict = self._judge(self._tree) if self._done["tree"] else None
        said: list[object] = []
        if verdict is True:
            said = [tag("b", "mm-right", "Right."), " ", with_code(self._why)]
        elif self._done["tree"]:
            said = [tag("b", "", "Not yet."), " ", with_code(verdict or "")]
        if self._done["why"] and verdict is not True:
            example = tag("code", "", text_of(self._example).strip())
            said = ["One answer is ", example, ". ", with_code(self._why)]
        elif said and verdict is not True:
            said += [" ", button("why", None, "Show an answer")]
        look = {"aria_label": "Your tree", "spellcheck": "false", "data_enter": "judge"}
        text = " ".join(text_of(self._first).split())
        box = control("input", "text", None, value=text, **look, **keep_as("text", 0))
        self._header = tag(
            "div",
            "mm-tree-question",
            tag("div", "mm-asked", with_code(self._text)),
            self._subject.html(),
            bar(box, button("judge", None, "Check", kind="mm-primary")),
            tag("div", "mm-verdict", *said, role="status"),
        )

    def _on_judge(self, _: None, fields: FormValues) -> None:
        tree = typed_tree(fields["text"], None, None)
        self._judge(tree)  # if it fails, nothing has changed
        self._take_up({"tree": text_of(tree), "why": False})

    def _on_why(self, _: None, fields: FormValues) -> None:
        self._take_up(self._done | {"why": True})


def question(
    text: str,
    show: Any = None,
    state: State = None,
    *,
    answer: Any = None,
    choices: Iterable[Any] | Mapping[Any, str] = (),
    replies: Mapping[Any, str] | None = None,
    otherwise: str = "",
    why: str = "",
    click: bool | Iterable[Any] = False,
    bet: bool = False,
    example: Any = None,
    step: int | None = None,
    depth: int | None = None,
    known: Iterable[str] = (),
) -> Asked:
    """A widget that asks about the tree, board or run that it `show`s, if any.

    The reader picks one of the `choices`, `click`s a node or a cell, or else types a
    number. Left out, the `answer` is the best move or the value. A list allows several.
    `replies` has words for each likely wrong answer, and so may `choices`, as a dict.
    Any other gets `otherwise`. `why` follows the right one. A `bet` is never wrong.

    If `answer` is a function, the reader types a tree, for which that returns True or
    says what is amiss. `example` is a tree that passes.

    A run is shown at `step`, with its unread leaves covered. With `depth`, a board is
    shown as the top of its tree. The nodes that are `known` show their values. `click`
    may list the nodes or moves that can be clicked.

    >>> import minimax_edu as mm
    >>> mm.question("What is A worth?", [[3, 12], [2, 4]], replies={12: "MIN picks."})
    <Question: What is A worth?>
    """
    if not isinstance(text, str):
        raise TypeError(f"A question starts with its text, not with {brief(text)}.")
    if callable(answer):
        if show is None or example is None:
            raise ValueError("A question for a tree needs one to show, and example=.")
        return TreeQuestion(text, show, answer, example, why)
    subject = Subject(show, state, step, depth, known)
    options = list(map(_key, choices))
    sayings = {**(choices if isinstance(choices, Mapping) else {}), **(replies or {})}
    said = {_key(key): reply for key, reply in sayings.items() if reply}
    kind = "choice" if options else "click" if click else "number"
    right = [] if bet else _right_answers(answer, subject, kind)
    if kind == "click":
        listed = list(map(_key, click)) if isinstance(click, Iterable) else None
        options = [k for k in subject.targets() if listed is None or k in listed]
        if not options:
            raise ValueError("click= needs a tree or a board to show.")
    possible = options or [*right, *said]
    for key in [*right, *said]:
        if key not in possible:
            can = listing(map(repr, possible), "or")
            raise ValueError(f"{key!r} is no answer here; the reader can give {can}.")
    said |= {"": otherwise} if otherwise else {}
    return Question(text, subject, kind, right, options, said, why)


def _right_answers(answer: Any, subject: Subject, kind: str) -> list[str]:
    if answer is None and subject.game is None:
        raise ValueError("Pass answer=, or bet=True, or a tree or a board to show.")
    if answer is None and kind == "click":
        return subject.best_targets()
    if answer is None:
        answer = expectiminimax(subject.game, subject.state)
    answers = list(answer) if isinstance(answer, list | tuple | set) else [answer]
    if kind == "number" and not all(map(is_number, answers)):
        raise ValueError(
            f"The answer {brief(answer)} is no number. Pass choices=, or click=True."
        )
    return list(map(_key, answers))
