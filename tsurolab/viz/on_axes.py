"""Shapes as a matplotlib artist, whose strokes and letters grow and shrink with the axes."""

from collections.abc import Callable
from functools import lru_cache

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from tsurolab.viz.shapes import BASELINE, Circle, Label, Shape


class Shapes(Artist):
    """Shapes in data coordinates. A sheet of panels can `rearrange` itself for a narrower page."""

    rearrange: Callable[[float, float], tuple[tuple[float, float, float, float], list[Shape]]] | None = None

    def __init__(self, shapes: list[Shape]) -> None:
        super().__init__()
        self.shapes = shapes

    def narrow_to(self, share: float, millimetres: float) -> float:
        """Rearrange the sheet for this share of its width, which is so many millimetres. Gives height over width."""
        assert self.rearrange and self.axes
        (left, top, width, height), self.shapes = self.rearrange(share, millimetres)
        self.axes.set(xlim=(left, left + width), ylim=(top + height, top))
        return height / width

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        transform = self.get_transform()
        (x0, _), (x1, _) = transform.transform([(0, 0), (1, 0)])
        points_a_unit = abs(x1 - x0) / renderer.points_to_pixels(1.0)
        for shape in self.shapes:
            context = renderer.new_gc()
            context.set_joinstyle("round")
            context.set_snap(False)
            context.set_clip_rectangle(self.axes.bbox if self.axes else None)
            fill, stroke = (shape.colour, None) if isinstance(shape, Label) else (shape.fill, shape.stroke)
            context.set_linewidth(getattr(shape, "width", 0) * points_a_unit if stroke else 0)
            context.set_foreground(stroke or "none")
            context.set_capstyle(getattr(shape, "cap", "butt"))
            renderer.draw_path(context, outline(shape), transform, to_rgba(fill) if fill else None)
            context.restore()  # type: ignore[no-untyped-call, unused-ignore]


def outline(shape: Shape) -> Path:
    if isinstance(shape, Circle):
        return Path.circle(shape.centre, shape.radius)
    if isinstance(shape, Label):
        letters, width = _letters(shape.text, shape.bold)
        shift = {"start": 0, "middle": 0.5, "end": 1}[shape.anchor] * width
        return letters.transformed(
            Affine2D().translate(-shift, -BASELINE).scale(shape.size, -shape.size).translate(*shape.at)
        )
    points, codes = [shape.start], [Path.MOVETO]
    for segment in shape.segments:
        points += segment
        codes += [Path.LINETO] if len(segment) == 1 else [Path.CURVE4] * 3
    return Path([*points, shape.start], [*codes, Path.CLOSEPOLY]) if shape.fill else Path(points, codes)


@lru_cache(maxsize=4096)
def _letters(text: str, bold: bool) -> tuple[Path, float]:
    """A text's outline and its width, at font size 1."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=text_to_path.FONT_SCALE)
    points, codes = text_to_path.get_text_path(font, text, ismath=False)
    width = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
    letters = Path(points, codes) if len(points) else Path([(0, 0)])
    return letters.transformed(Affine2D().scale(1 / text_to_path.FONT_SCALE)), width / text_to_path.FONT_SCALE
