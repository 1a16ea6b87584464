"""`step_through`: a search, one idea at a time."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from markupsafe import Markup

from minimax_edu.figures.browser import Json, animations_of, pane_of
from minimax_edu.figures.inner_view import range_of_values, stack_at, window_at
from minimax_edu.figures.pages import PageFit, Slides, step_index
from minimax_edu.figures.shapes import Scene, covered
from minimax_edu.game import State
from minimax_edu.notation.draft import NeedsOptionError
from minimax_edu.notation.edit import with_child, with_leaf, without
from minimax_edu.notation.flat import branching_from
from minimax_edu.notation.text import tree_in_text
from minimax_edu.notation.write import text_of
from minimax_edu.search.catalogue import Search
from minimax_edu.spelling import number_in
from minimax_edu.tracing.inputs import Order, game_and_state, is_written_tree
from minimax_edu.tracing.run import DEFAULT_SECONDS, Run, trace
from minimax_edu.tracing.visible import VisibleNode
from minimax_edu.trees.attributes import Options
from minimax_edu.trees.tree import GameTree
from minimax_edu.widgets.markup import (
    bar,
    button,
    control,
    joined,
    keep_as,
    select,
    tag,
)
from minimax_edu.widgets.screen import FormValues, Screen
from minimax_edu.widgets.work import facts_of, tree_from_record
from minimax_edu.words import brief, listing, number

# In place of the reader's advice, which speaks of Python's arguments.
ADVICE = {
    "root": "Choose MAX or MIN under First move.",
    "branching": "For the second, fill in Branching.",
}
Show: TypeAlias = Sequence[str] | None
SWITCHES = {  # what `show` can name, and what the player calls it
    "code": "withCode",
    "calls": "withStack",
    "line": "withLine",
    "table": "withTable",
    "covered": "hideLeaves",
    "predict": "predict",
    "cuts": "predict",  # which then asks only whether the search cuts
}


def _switches_for(show: Show) -> list[str] | None:
    names = [show] if isinstance(show, str) else show
    for name in names or ():
        if name not in SWITCHES:
            known = listing(map(repr, SWITCHES), "or")
            raise ValueError(f"show names {brief(name)}; it can name {known}.")
    return None if names is None else [SWITCHES[name] for name in names]


def typed_tree(text: str, branching: str | None, root: str | None) -> GameTree:
    """The tree in a text box, with the choices beside that box."""
    try:
        return tree_in_text(text, branching_from(branching), Options(root=root or None))
    except NeedsOptionError as error:
        raise ValueError(f"{error.cause} {ADVICE[error.option]}") from None


class Stepper(Screen):
    """The widget of `step_through`. Its `tree`, `text` and `run` follow the edits."""

    def __init__(
        self, run: Run, tree: Any, step: int, state: State = None, show: Show = None
    ) -> None:
        self._opening = _switches_for(show)
        self._asks_values = "cuts" not in (show or ())
        self._start, self._first = step_index(run, step), (run, tree, state)
        self._sheet = 0  # how many trees were typed
        self._load(run, tree, state)
        self._show(self._start)
        subject = facts_of(run.game, run.root.state)
        search = run.name, run.order or "given", str(run.root.value), run.root.nodes
        super().__init__("step_through", subject, search, step)

    def _write_work(self) -> Json:
        tree = self.text if self._is_edited else None
        return {"tree": tree, "sheet": self._sheet, "opened": list(self._opened)}

    def _take_up(self, work: Json) -> None:
        self._sheet = work["sheet"]
        self._load(*self._first)
        if work["tree"]:
            self._search(
                tree_from_record(work["tree"]), () if self._sheet else self._state
            )
        for index in work["opened"]:
            self._open_step(index)
        self._show(0 if self._opened else self._start)

    @property
    def _is_edited(self) -> bool:
        return self.run is not self._first[0]

    def _load(self, run: Run, tree: Any, state: State) -> None:
        self.run, self.tree, self._state = run, tree, state
        self._open = [run]  # then the part inside each folded node that is open
        self._opened: list[int] = []  # the step at which each of those was entered

    def _search(self, tree: Any, state: State) -> None:
        self._load(self.run.again(tree, state), tree, state)

    def _open_step(self, index: int) -> None:
        run = self._open[-1]
        self._open.append(run.inside(run.steps[index].visit))
        self._opened.append(index)

    def _show(self, step: int) -> None:
        run = self._open[-1]
        [animations] = animations_of(run.visible, run.changes)
        pane, self._drawn = pane_of(run, animations), animations[0]
        self._nodes = list(run.visible.nodes.values())
        offers = enumerate(map(self._click_menu, self._nodes))
        pane["targets"] = [offer | {"key": key} for key, offer in offers if offer]
        for told, each in zip(pane["steps"], run.steps, strict=True):
            if each.kind == "folded":
                told["opens"] = f"Open {run.visible.nodes[each.node].name}"
        animation: Json = {"panes": [pane], "start": step}
        if self._opening is not None:
            animation["opening"] = self._opening
            least, most = range_of_values(run)
            for index, told in enumerate(pane["steps"]):
                told["stack"] = stack_at(run, index)
                told["window"] = window_at(run, index, least, most)
                if not (self._asks_values or (told["question"] or {}).get("choices")):
                    told["question"] = None
        self._animation = animation
        self._header, self._footer = self._breadcrumbs(), self._text_box()
        self._revision += 1

    def _click_menu(self, shown: VisibleNode) -> Json | None:
        """What a click on a node offers: a label, the actions, and a leaf's value."""
        if shown.is_folded:
            return {"label": f"Step inside {shown.name}", "actions": [("open", "Open")]}
        if not is_written_tree(self.tree):
            return None
        actions = [("grow", "Add child")]
        if shown.node:
            actions.append(("remove", "Remove"))
        if shown.utility is None:
            return {"label": f"Edit node {shown.name}", "actions": actions}
        label = f"Edit leaf {shown.name or number(shown.utility)}"
        actions.insert(0, ("edit", "Set"))
        return {"label": label, "actions": actions, "value": str(shown.utility)}

    @property
    def text(self) -> str:
        """The edited tree, as text that `read_tree` reads."""
        if not is_written_tree(self.tree):
            raise TypeError("This stepper shows a game, which has no text.")
        return text_of(self.tree)

    def _text_box(self) -> str:
        if not is_written_tree(self.tree):
            return ""
        text = self.text if self._open[0].visible.is_whole else ""
        firsts = {"": "as written", "max": "MAX", "min": "MIN"}
        rows = min(8, 2 + text.count("\n") + len(text) // 90)
        look = {"aria_label": "Tree as text", "rows": rows, "spellcheck": "false"}

        def entry(element: str, name: str, *content: str, **more: Any) -> Markup:
            more |= keep_as(name, self._sheet)
            return control(element, name, None, *content, data_enter="read", **more)

        branching = entry("input", "branching", size=4)
        options = [
            button("read", None, "Use this tree"),
            select(
                "First move", "root", None, firsts, "", **keep_as("root", self._sheet)
            ),
            tag("label", "", "Branching, for a row of leaves", branching),
        ]
        discard = tag("button", "", "Discard it", type="button", data_discard=True)
        box = tag(
            "details",
            "mm-typed mm-extra",
            tag("summary", "", "Type or copy the tree"),
            entry("textarea", "text", text, **look),
            tag("div", "mm-group", *options),
            tag(
                "div",
                "mm-draft",
                "What you typed here is not used yet. ",
                discard,
                hidden=True,
            ),
        )
        if not self._is_edited:
            return box
        line = tag("code", "", f"tree = mm.read_tree({self.text!r})", tabindex=0)
        return joined(
            tag("div", "mm-keep mm-extra", "To keep your tree, copy this: ", line), box
        )

    def _breadcrumbs(self) -> str:
        *above, here = [run.visible.root.name for run in self._open]
        ways_up = [button("up", i, f"Back to {name}") for i, name in enumerate(above)]
        return bar(*ways_up, tag("b", "", f"Inside {here}")) if above else ""

    def _on_open(self, key: int, fields: FormValues) -> str | None:
        run, shown = self._open[-1], self._nodes[key]
        steps = [(i, s) for i, s in enumerate(run.steps) if s.node == shown.node]
        if not steps or steps[-1][1].kind != "folded":
            name = shown.name
            return f"The search never goes below {name}, so there is nothing in it."
        self._open_step(steps[-1][0])
        self._show(0)
        return None

    def _on_up(self, level: int, fields: FormValues) -> None:
        if level < len(self._opened):
            step = self._opened[level]
            del self._open[level + 1 :], self._opened[level:]
            self._show(step)

    def _on_edit(self, key: int, fields: FormValues) -> str:
        shown, value = self._nodes[key], number_in(fields["value"])
        if value is None:
            typed = brief(fields["value"])
            raise ValueError(f"{typed} is not a number. Try 7, -2.5, 1/3 or inf.")
        before = self.run.value
        self._rerun(with_leaf(self.tree, shown.state, value), fields)
        unread = "" if shown.node in self.run.leaves else " The search never reads it."
        verb = "still" if self.run.value == before else "now"
        return (
            f"The leaf is now {number(value)}.{unread} The root is {verb} worth "
            f"{number(self.run.value)}."
        )

    def _on_grow(self, key: int, fields: FormValues) -> str:
        self._rerun(with_child(self.tree, self._nodes[key].state), fields)
        return "The new leaf starts with its parent's value. Click it to change that."

    def _on_remove(self, key: int, fields: FormValues) -> str:
        self._rerun(without(self.tree, self._nodes[key].state), fields)
        return f"Without it, the root is worth {number(self.run.value)}."

    def _on_read(self, _: None, fields: FormValues) -> str:
        tree = typed_tree(fields["text"], fields.get("branching"), fields.get("root"))
        self._search(tree, ())
        self._sheet += 1
        self._show(0)
        return ""

    def _rerun(self, tree: Any, fields: FormValues) -> None:
        """Search an edited tree, and stay at the same step, or at the end."""
        step = fields.get("step", 0)
        at_end = len(self._open) > 1 or step >= len(self._open[0].steps) - 1
        self._search(tree, self._state)
        self._show(-1 if at_end else step)

    def _still_picture(self) -> Scene:
        step = min(self._start, len(self.run.steps) - 1)
        drawn = None if self._opened else self._drawn
        scene = Slides(self.run, PageFit(), step, drawn).page(step)
        return covered(scene) if SWITCHES["covered"] in (self._opening or ()) else scene

    def _summary(self) -> str:
        is_value_secret = {"hideLeaves", "predict"} & set(self._opening or ())
        if is_value_secret:
            return f"Stepper: {self.run.name}, {len(self.run.steps) - 1} steps"
        return f"Stepper: {self.run!r}"


def step_through(
    search: Search,
    game: Any,
    state: State = None,
    *,
    order: Order = None,
    step: int = 0,
    seconds: float = DEFAULT_SECONDS,
    takes: str = "game",
    returns: str | None = None,
    show: Show = None,
) -> Stepper:
    """A widget that steps through any search function, starting at `step`.

    Click a node to change it, or a folded one to open it. Options as for `trace`.
    With `show`, it opens with only Back, Next and what the list names: "code",
    "calls", "line" (α and β on a number line), "table", "covered", "predict", or
    "cuts" to predict only those.

    >>> import minimax_edu as mm
    >>> mm.step_through(mm.alphabeta, mm.read_tree([[55, 13], [43, 62], [13, 38]]))
    <Stepper: alphabeta, value 43: 9 nodes visited, 5 leaves read (...)>
    """
    game, state = game_and_state(game, state)
    run = trace(
        search, game, state, order=order, seconds=seconds, takes=takes, returns=returns
    )
    return Stepper(run, game, step, state, show)
