"""What all the widgets share: HTML and an animation go out, and actions come back."""

from contextlib import suppress
from itertools import count
from typing import Any, ClassVar

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from minimax_edu.figures.browser import player_script, static_file
from minimax_edu.figures.nodes import Animation
from minimax_edu.figures.picture import picture_of
from minimax_edu.figures.shapes import Scene, Text, text_width
from minimax_edu.tracing.visible import TooWideError

FormValues = dict[str, Any]
_replies = count()


class Screen(anywidget.AnyWidget):
    """A widget. A browser's action calls `_on_<action>`, which may return a notice."""

    _esm = static_file("loader.js")
    _css = static_file("screen.css")
    _script = traitlets.Unicode(player_script("screen", "kernel", "widget")).tag(
        sync=True
    )
    _header = traitlets.Unicode().tag(sync=True)
    _footer = traitlets.Unicode().tag(sync=True)
    _animation = traitlets.Any(None, allow_none=True).tag(sync=True)
    _notice = traitlets.Any({}).tag(sync=True)
    # Goes up when the tree or the position changes. A click says which one it saw.
    _revision = traitlets.Int().tag(sync=True)
    _kept = traitlets.Any({}).tag(sync=True)  # the browser's: its step, and typed text
    _id = traitlets.Unicode().tag(sync=True)

    _drawn: Animation | None = None  # kept so that the still picture can reuse it
    _made_in: ClassVar[dict[str, list["Screen"]]] = {}

    def __init__(self) -> None:
        super().__init__()
        self._id = self.model_id
        self.on_msg(lambda _, message, __: self._act(**message))
        self._cell, self._execution = _running_cell()
        self._replace_earlier_runs()

    def _act(
        self, action: str, key: Any = None, fields: FormValues | None = None
    ) -> None:
        fields, notice = fields or {}, dict[str, Any](reply=next(_replies))
        if fields.get("revision", self._revision) != self._revision:  # an older screen
            self._notice = self._notice | notice
            return
        with self.hold_sync():
            try:
                notice["text"] = getattr(self, f"_on_{action}")(key, fields) or ""
            except KeyboardInterrupt:
                notice["text"] = "Python was interrupted, so that was taken back."
            except Exception as error:
                # Jupyter would show it only in the log console.
                plain = isinstance(error, ValueError | TypeError | FileNotFoundError)
                text = str(error) if plain else f"{type(error).__name__}: {error}"
                notice |= {"text": text, "error": True}
            self._notice = notice

    def _replace_earlier_runs(self) -> None:
        """Retire the widgets that earlier runs of this cell made."""
        if self._cell is None:
            return
        mine = [s for s in self._made_in.get(self._cell, []) if s._cell == self._cell]
        current = [s for s in mine if s._execution == self._execution]
        for screen in mine:
            if screen not in current:
                screen._retire()
        self._made_in[self._cell] = [*current, self]

    def _retire(self) -> None:
        """Close the widget, and empty it, since the page and IPython hold on to it."""
        self._animation, self._drawn, self._header, self._script = None, None, "", ""
        self._notice = {"reply": next(_replies)}
        self.close()
        self.layout.close()

    def _still_picture(self) -> Scene:
        """The picture for a notebook that is read without a kernel."""
        raise NotImplementedError

    def _summary(self) -> str:
        """The result in one line, which is what nbval compares."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if _running_cell()[0] != self._cell:
            self._cell = None  # on show elsewhere, so it must outlive its own cell
        data: dict[str, Any] = {}
        metadata: dict[str, Any] = {}
        with suppress(TooWideError):
            still = picture_of(_with_run_note(self._still_picture()))
            data, metadata = still._repr_mimebundle_()
        if self.comm is not None:
            live: Any = super()._repr_mimebundle_(**options)
            data, metadata = data | live[0], metadata | live[1]  # Colab needs both
        return data | {"text/plain": repr(self)}, metadata


def _with_run_note(scene: Scene) -> Scene:
    note = "Only a picture. Run the cells to use the widget."
    below = Text(12, scene.height + 14, note, "max", anchor="start")
    width = max(scene.width, text_width(note) + 24)
    return Scene(width, scene.height + 28, [*scene.shapes, below])


def _running_cell() -> tuple[str | None, str | None]:
    """The ids of the cell that is running, and of this run of it."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    return cell, request.get("header", {}).get("msg_id")
