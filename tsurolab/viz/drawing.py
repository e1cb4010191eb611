"""A picture as a list of plain shapes, which can be written as SVG or drawn on matplotlib axes."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from tsurolab.viz.colours import PAPER
from tsurolab.viz.shapes import BASELINE, Circle, Curve, Label, Point, Segment, Shape, moved, polygon, rectangle
from tsurolab.viz.tikz import tikz_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = [
    "BASELINE",
    "Circle",
    "Curve",
    "Drawing",
    "Label",
    "Point",
    "Segment",
    "Shape",
    "moved",
    "polygon",
    "rectangle",
]


@dataclass(repr=False)
class Drawing:
    """Shapes, painted in order within a box of (left, top, width, height). `scale` is pixels to a unit.

    >>> import tsurolab as tl
    >>> tl.picture(tl.Tile.parse("04-12-35-67")).svg()[:4]
    '<svg'
    """

    box: tuple[float, float, float, float]
    shapes: list[Shape] = field(default_factory=list)
    scale: float = 60
    title: str = ""

    def __repr__(self) -> str:
        return f"<Drawing of {self.title or f'{len(self.shapes)} shapes'}>"

    def svg(self, *, compact: bool = False) -> str:
        """The picture as an SVG document. It has its own white ground, so it reads in a dark theme too.

        `compact` makes one path of each run of curves that look alike, which suits a board's cells and a browser.
        """
        left, top, width, height = self.box
        # Written in pixels: browsers space letters badly at font sizes below one.
        parts = [
            _element(shape, self.scale) for shape in [rectangle((left, top), (width, height), PAPER), *self.shapes]
        ]
        runs = groupby(parts, key=lambda part: part[1]) if compact else ((part[1], iter([part])) for part in parts)
        elements = (
            f'<path d="{"".join(path for path, _ in run)}" {look}/>' if look else "".join(whole for whole, _ in run)
            for look, run in runs
        )
        box = " ".join(_number(value * self.scale) for value in self.box)
        size = f'width="{width * self.scale:.0f}" height="{height * self.scale:.0f}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
            f' viewBox="{box}" role="img" font-family="DejaVu Sans,Verdana,sans-serif" stroke-linejoin="round">'
            f"<title>{_text(self.title)}</title>{''.join(elements)}</svg>"
        )

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_drawing_(self) -> "Drawing":
        return self

    def tikz(self, width_mm: float) -> str:
        """The picture as a `tikzpicture`."""
        return tikz_text(self.box, self.shapes, width_mm)

    def draw(self, ax: "Axes") -> None:
        """Paint the picture on matplotlib axes, filling them."""
        from tsurolab.viz.on_axes import Shapes

        left, top, width, height = self.box
        ax.add_artist(Shapes(self.shapes))
        ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
        ax.set_axis_off()


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _text(text: str) -> str:
    return escape(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text))  # XML forbids these


@lru_cache(maxsize=4096)  # from one move to the next, a widget's picture is nearly the same
def _element(shape: Shape, scale: float) -> tuple[str, str]:
    """A curve's path and its attributes; for another shape, its whole element and nothing."""
    (shape,) = moved([shape], (0, 0), scale)
    if isinstance(shape, Label):
        x, y = _number(shape.at[0]), _number(shape.at[1] + BASELINE * shape.size)
        bold = ' font-weight="bold"' if shape.bold else ""
        look = f'font-size="{_number(shape.size)}" fill="{escape(shape.colour)}" text-anchor="{shape.anchor}"{bold}'
        return f'<text x="{x}" y="{y}" {look}>{_text(shape.text)}</text>', ""
    look = f'fill="{escape(shape.fill or "none")}"'
    if shape.stroke:
        look += f' stroke="{escape(shape.stroke)}" stroke-width="{_number(shape.width)}"'
    if isinstance(shape, Circle):
        x, y = map(_number, shape.centre)
        return f'<circle cx="{x}" cy="{y}" r="{_number(shape.radius)}" {look}/>', ""
    steps = [("M", (shape.start,)), *(("L" if len(points) == 1 else "C", points) for points in shape.segments)]
    path = "".join(command + " ".join(f"{_number(x)} {_number(y)}" for x, y in points) for command, points in steps)
    cap = ' stroke-linecap="round"' if shape.cap == "round" else ""
    return path + ("Z" if shape.fill else ""), look + cap
