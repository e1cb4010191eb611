"""HTML in which a plain string is always text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from markupsafe import Markup as Markup
from markupsafe import escape

from tsurolab.tiles.tile import Tile
from tsurolab.viz.drawing import Drawing, Point, moved
from tsurolab.viz.tile_pictures import tile_shapes

Child: TypeAlias = str | Iterable["Child"] | None


def tag(name: str, classes: str = "", /, *children: Child, **attributes: object) -> Markup:
    """An element. Each class gets the prefix `tl-`, and an attribute that is None or False is left out.

    >>> tag("p", "note", "a < b", data_value='"', hidden=False)
    Markup('<p class="tl-note" data-value="&#34;">a &lt; b</p>')
    """
    named = {"class": " ".join(f"tl-{word}" for word in classes.split()) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else _text(value)}"'
        for key, value in named.items()
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>" + ("" if name == "input" else f"{joined(children)}</{name}>"))


def joined(child: Child) -> Markup:
    return _text(child) if isinstance(child, str) else Markup("".join(map(joined, child or ())))


def _text(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    text = f"{value:.3f}" if isinstance(value, float) else str(value)
    return escape(text if text.isascii() else text.encode(errors="replace").decode())  # JSON carries no lone surrogate


def button(label: Child, act: str, value: object = None, classes: str = "", **attributes: object) -> Markup:
    """A button that calls the widget's method `_do_<act>` with `value` as text."""
    return tag("button", f"button {classes}", label, type="button", data_act=act, data_value=value, **attributes)


def menu(label: str, act: str, choices: Mapping[str, str], chosen: str, name: str = "") -> Markup:
    """A labelled menu of {value: text}."""
    options = (tag("option", "", text, value=value, selected=value == chosen) for value, text in choices.items())
    return tag("label", "menu", label, tag("select", "", options, data_act=act, name=name or act))


@lru_cache(maxsize=4096)
def spot(at: Point, radius: float, classes: str, act: str, value: str, hint: str = "") -> Markup:
    """A circle on a picture that serves as a button. Those of class `legal` can be reached by the keyboard."""
    # The others can hold the focus too, so that it stays on a cell that has just been played.
    keys = {"tabindex": 0 if "legal" in classes.split() else -1, "role": "button", "aria_label": hint or value}
    return tag("circle", f"spot {classes}", cx=at[0], cy=at[1], r=radius, data_act=act, data_value=value, **keys)


def figure(drawing: Drawing, *overlay: Child) -> Markup:
    """A drawing, under layers of SVG in the drawing's own units."""
    svg = drawing.svg(compact=True).removesuffix("</svg>")
    if overlay:  # a <title> would hide the spots' tooltips
        svg = re.sub(' role="img"([^>]*)><title>([^<]*)</title>', r' role="group"\1 aria-label="\2">', svg, count=1)
    above = tag("g", "", (tag("g", "", layer) for layer in overlay), transform=f"scale({drawing.scale})")
    return tag("div", "figure", Markup(f"{svg}{above}</svg>"))


@lru_cache(maxsize=2048)
def thumbnail(tile: Tile, port: int | None = None, colour: str = "", turned: bool = False) -> Markup:
    """A small tile, with the path from `port` in a colour. It is `turned` half round for a cell that is upside down."""
    shapes = tile_shapes(tile, {path: colour for path in tile.paths if port in path})
    return Markup(Drawing((0, 0, 1, 1), moved(shapes, (1, 1), -1) if turned else shapes, 100, str(tile)).svg())
