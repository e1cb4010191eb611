"""What all the widgets share: a view written in Python, clicks sent back to it, and a still picture."""

import textwrap
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from tsurolab.errors import BadValue, TsurolabError, shown
from tsurolab.games.path_state import PathState
from tsurolab.viz import colours
from tsurolab.viz.drawing import Drawing, Label, Shape
from tsurolab.viz.pictures import picture
from tsurolab.viz.widgets.markup import Child, Markup, tag

SLICE_SECONDS = 0.03  # of work left over from a click, between two looks for the next click


def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


class WidgetFrame(anywidget.AnyWidget):  # type: ignore[misc]
    """A widget that defines `_view`, `_still`, and a method `_do_<act>(value)` for each control."""

    _esm = asset("frame.js") + "\nexport default { render: (context) => frame(context) };\n"
    _css = asset("frame.css")
    _html = traitlets.Unicode().tag(sync=True)

    _observed: ClassVar[tuple[str, ...]] = ()  # properties that `observe` can follow

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.RLock()  # JupyterLab delivers clicks on a thread of their own, even while a cell runs
        self._revision, self._problem = 0, ""
        self._announced: dict[str, object] = {}
        self.on_msg(self._receive)

    def _view(self) -> Child:
        raise NotImplementedError

    def _picture(self) -> Drawing:
        """What the widget shows now, with no controls."""
        with self._lock:
            return self._still()

    def _still(self) -> Drawing:
        raise NotImplementedError

    @property
    def _unfinished(self) -> bool:
        """Whether the browser should ask for another slice of work, through `_do_more`."""
        return False

    @property
    def _pause(self) -> float:
        """How many seconds the browser waits before it asks."""
        return 0

    def _action(self, act: str) -> Callable[..., None]:
        action: Callable[..., None] = getattr(self, f"_do_{act}")
        return action

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            self._problem = ""
            try:
                yield
            finally:
                self._show()

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        if message["act"] == "nothing":
            return  # sent only to hurry the answer along: see `ask` in frame.js
        with self._lock:
            # Else a later view has asked again, and two streams of requests would keep clicks waiting.
            if message["act"] != "more" or message["value"] == str(self._revision):
                self._obey(message)

    def _obey(self, message: dict[str, Any]) -> None:
        with self._changing():
            try:
                named = [str(message["name"])] if message.get("name") else []
                self._action(message["act"])(str(message.get("value", "")), *named)
            except TsurolabError as error:
                self._problem = str(error)
            except Exception as error:  # a user's own agent, say; the traceback goes to JupyterLab's log
                self._problem = f"{type(error).__name__}: {error}"
                raise

    def _problem_line(self) -> Markup:
        return tag("div", "problem", self._problem, role="alert")

    def _show(self) -> None:
        self._revision += 1
        more = round(1000 * self._pause) if self._unfinished and not self._problem else None
        self._html = str(tag("div", "view", self._view(), data_revision=self._revision, data_more=more))
        for name in self._observed:
            new = getattr(self, name)
            old, self._announced[name] = self._announced.get(name, new), new
            if old is not new and old != new:
                self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options)
        return {**data, "image/svg+xml": self._picture().svg()}, metadata


def position_picture(state: object, **options: Any) -> Drawing:
    """A position's picture, or its text where it has none."""
    try:
        return picture(state, **options)
    except TsurolabError:
        lines = [piece for line in str(state)[:2000].splitlines() for piece in textwrap.wrap(line, 60)][:30]
        # Letter by letter, so that a board printed as text keeps its columns.
        shapes: list[Shape] = [
            Label((0.6 * column + 1, 1.3 * row + 1), letter, 1)
            for row, line in enumerate(lines)
            for column, letter in enumerate(line)
            if letter != " "
        ]
        width = 0.6 * max(map(len, lines), default=0) + 1.4
        return Drawing((0, 0, width, 1.3 * len(lines) + 0.7), shapes, 15, " ".join(lines))


def board_picture(state: object, **options: Any) -> Drawing:
    """The same without the hands, which a widget shows beside it."""
    return position_picture(state, **options, **({"hands": False} if isinstance(state, PathState) else {}))


def captioned(drawing: Drawing, *lines: str) -> Drawing:
    """A drawing above some lines of text."""
    left, top, width, height = drawing.box
    size = 13 / drawing.scale
    wider = max(width, 34 * size)
    wrapped = [piece for line in lines for piece in textwrap.wrap(line, int(wider / size / 0.6))]
    labels = [
        Label((left + width / 2, top + height + size * (0.8 + 1.4 * row)), line, size, colours.INK)
        for row, line in enumerate(wrapped)
    ]
    box = left - (wider - width) / 2, top, wider, height + size * (0.6 + 1.4 * len(wrapped))
    return Drawing(box, [*drawing.shapes, *labels], drawing.scale, drawing.title)


def number_in(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadValue(f"{shown(text)} is not a whole number") from None


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
