"""What all charts share: styles, the numbers behind a figure, and saving."""

import functools
import io
import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib.style
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from tsurolab.errors import BadValue, one_of, shown
from tsurolab.formats.escapes import one_line
from tsurolab.formats.lengths import MM_AN_INCH, millimetres
from tsurolab.formats.tables import table_text
from tsurolab.runner.files import PathLike, as_path, replacing
from tsurolab.viz import colours
from tsurolab.viz.drawing import Drawing, Shape
from tsurolab.viz.fitting import fitted
from tsurolab.viz.greyscale import grey_shapes, remove_colour
from tsurolab.viz.on_axes import Shapes
from tsurolab.viz.patterns import DASHES, add_patterns

P = ParamSpec("P")

PAGE_HEIGHT_MM = 190  # that of the text on LaTeX's plainest page
FORMATS = ("svg", "pdf", "png")
_GREYS = ("#000000", "#777777", "#3d3d3d", "#a6a6a6", "#1f1f1f", "#8c8c8c", "#595959", "#bfbfbf")
_COMMON: dict[str, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "text.hinting": "no_hinting",  # so that a label is as wide in a PNG as in a PDF
    "axes.titlesize": "medium",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#e6e6e6",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
    "figure.facecolor": "white",
    "savefig.dpi": 200,
    "pdf.fonttype": 42,  # embedded TrueType, which journals ask for
    "svg.fonttype": "path",
    "svg.hashsalt": "tsurolab",  # else each SVG gets random ids
}
STYLES: dict[str, dict[str, Any]] = {
    "paper": {**_COMMON, "axes.prop_cycle": cycler(color=colours.PLAYERS)},
    "slide": {
        **_COMMON,
        "axes.prop_cycle": cycler(color=colours.PLAYERS),
        "font.size": 16,
        "lines.linewidth": 3,
        "lines.markersize": 8,
    },
    "greyscale": {**_COMMON, "axes.prop_cycle": cycler(color=_GREYS, linestyle=DASHES), "image.cmap": "Greys"},
}
_NO_DATES: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}

_style: ContextVar[str] = ContextVar("style", default="paper")


@contextmanager
def chart_style(style: str) -> Iterator[None]:
    """Draw the charts in a `with` block in the `paper`, `slide` or `greyscale` style.

    >>> import tsurolab as tl
    >>> with chart_style("slide"):
    ...     figure = tl.plot_crossings()
    """
    one_of("style", style, *STYLES)
    token = _style.set(style)
    try:
        with matplotlib.style.context(STYLES[style], after_reset=True):  # a user's own settings change no byte
            yield
    finally:
        _style.reset(token)


def checked_table(table: object, source: str, *columns: str, about: tuple[str, ...] = ()) -> pd.DataFrame:
    """A table from the call `source`, which must still have these columns, and these keys in its `attrs`."""
    if not isinstance(table, pd.DataFrame) or table.empty:
        given = "an empty table" if isinstance(table, pd.DataFrame) else shown(table)
        raise BadValue(f"this chart takes a table with rows from {source}, not {given}")
    lacks = [f"the column {name}" for name in columns if name not in table]
    if lacks := lacks + [f"attrs[{key!r}]" for key in about if key not in table.attrs]:
        raise BadValue(f"this chart takes a table with rows from {source}; this one lacks {lacks[0]}")
    return table


def checked_tables(tables: object, source: str, *columns: str, about: tuple[str, ...] = ()) -> dict[str, pd.DataFrame]:
    """{label: table}, from that or from one table."""
    named = dict(tables) if isinstance(tables, Mapping) and tables else {"": tables}
    return {label: checked_table(table, source, *columns, about=about) for label, table in named.items()}


def palette() -> tuple[str, ...]:
    """The current style's eight colours."""
    return _GREYS if _style.get() == "greyscale" else colours.PLAYERS


def literal(text: object) -> str:
    """Text for a label, which matplotlib will neither read as mathematics nor hide from a legend."""
    escaped = one_line(text).replace("$", r"\$")
    return " " + escaped if escaped.startswith("_") else escaped


class Chart(Figure):
    """A figure that keeps its style, and shows itself in a notebook without pyplot."""

    style = "paper"

    def savefig(self, *arguments: Any, **options: Any) -> None:
        if isinstance(self.get_layout_engine(), ConstrainedLayoutEngine):
            # The layout moves a little each time that it runs, so it always starts from the same place.
            for ax in self.axes:
                if (cell := ax.get_subplotspec()) is not None and ax.get_in_layout():
                    ax.set_position(cell.get_position(self))
                    ax.set_in_layout(True)
        with chart_style(self.style):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        full, buffer = io.BytesIO(), io.BytesIO()
        self.savefig(full, format="png", dpi=150)
        # 256 colours take a third of the room in a notebook. This method keeps the rare ones, such as a thin line's.
        Image.open(full).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(buffer, "png", optimize=True)
        return buffer.getvalue(), {"width": round(self.get_figwidth() * 100)}


def chart(function: Callable[P, Figure]) -> Callable[P, Figure]:
    """Make a function a chart: it draws in the current style, and `save_chart` can redraw it in another."""

    @functools.wraps(function)
    def draw(*arguments: P.args, **options: P.kwargs) -> Figure:
        with chart_style(_style.get()):
            figure = function(*arguments, **options)
        if options.get("ax") is None:
            vars(figure)["redraw"] = functools.partial(draw, *arguments, **options)
        return figure

    return draw


def axes(ax: Axes | None, size: tuple[float, float] = (5.6, 3.4)) -> Axes:
    """The caller's axes, or new ones of `size` inches on paper. Split them with `inset_axes` for several panels."""
    if ax is not None:
        if not isinstance(ax, Axes):
            raise BadValue(f"ax must be one matplotlib Axes, not {shown(ax)}")
        return ax
    grow = 16 / 9 if _style.get() == "slide" else 1
    figure = Chart(figsize=(size[0] * grow, size[1] * grow), layout="constrained")
    figure.style = _style.get()
    return figure.add_subplot()


def draw_sheet(ax: Axes, sheet: Callable[[int], Drawing], columns: int) -> None:
    """Draw `sheet(columns)`. On a narrower page it gets fewer columns, so that its letters stay legible."""
    whole, is_grey = sheet(columns), _style.get() == "greyscale"

    def rearrange(share: float, millimetres: float) -> tuple[tuple[float, float, float, float], list[Shape]]:
        for across in range(math.ceil(columns * share * 0.9), columns + 1):
            left, top, width, height = (found := sheet(across)).box
            if millimetres * height / width <= PAGE_HEIGHT_MM:
                break
        margin = max(0, share * whole.box[2] - width) / 2
        return (left - margin, top, width + 2 * margin, height), grey_shapes(found.shapes) if is_grey else found.shapes

    whole.draw(ax)
    ax.findobj(Shapes)[-1].rearrange = rearrange


def finish(ax: Axes, numbers: pd.DataFrame) -> Figure:
    """The figure of `ax`, which keeps the numbers that were drawn as `figure.numbers`."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    for panel in ax.findobj(Axes):
        add_patterns(panel)
    if _style.get() == "greyscale":
        remove_colour(figure if isinstance(figure, Chart) else ax)
    if numbers.index.names == [None]:  # only the numbers of rows that were picked from a larger table
        numbers = numbers.reset_index(drop=True)
    panels = vars(figure).setdefault("panel_numbers", [])
    panels.append(numbers if numbers.index.names == [None] else numbers.reset_index())
    stacked = [table.assign(panel=panel) for panel, table in enumerate(panels)]
    vars(figure)["numbers"] = numbers if len(panels) == 1 else pd.concat(stacked, ignore_index=True)
    return figure


def chart_files(figure: Figure, formats: tuple[str, ...] = FORMATS) -> dict[str, bytes]:
    """A chart in each format, and its numbers as `csv`. The same chart gives the same bytes."""
    files, layout = {}, figure.get_layout_engine()
    with chart_style(getattr(figure, "style", _style.get())), ExitStack() as after:
        for suffix in formats:
            buffer = io.BytesIO()
            figure.savefig(buffer, format=suffix, metadata=_NO_DATES[suffix])
            files[suffix] = buffer.getvalue()
            if isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine):
                figure.set_layout_engine("none")  # the other formats keep this layout, which takes most of the time
                after.callback(figure.set_layout_engine, layout)
    if hasattr(figure, "numbers"):
        files["csv"] = table_text(figure.numbers, "csv").encode()
    return files


def _spare_other_table(target: Path, numbers: bytes) -> None:
    """Saving tiles.pdf must not replace the tiles.csv from which it was drawn."""
    table = target.with_suffix(".csv")
    if not os.path.isfile(table) or any(os.path.exists(target.with_suffix(f".{kind}")) for kind in FORMATS):
        return  # a table beside a picture of its name is an earlier chart's
    with suppress(OSError), table.open("rb") as file:
        header = numbers.partition(b"\n")[0].strip()
        if file.readline(len(header) + 2).strip() != header:
            raise BadValue(
                f"the chart's numbers would replace {table}, which has other columns; "
                "choose another name, or remove that file"
            )


def save_chart(
    figure: Figure,
    path: PathLike,
    style: str | None = None,
    *,
    width: str | None = None,
    width_mm: float | None = None,
) -> list[Path]:
    """Save a chart as SVG, PDF or PNG, and its numbers as CSV.

    Parameters
    ----------
    figure : matplotlib Figure
        From a `plot_...` call, or your own. It is not changed.
    path : str or Path
        It ends in .svg, .pdf or .png. With no suffix, all three are written.
    style : {"paper", "slide", "greyscale"}, optional
        With another style than its own, the chart is drawn afresh, without any changes that you made to it.
    width : str, optional
        A length with one of TeX's units mm, cm, in, pt, bp and pc, such as "8.6cm" or "246pt". The type keeps its
        size: long labels wrap, a legend that is in the way goes below, and the chart is as tall as they need. Only the
        letters within a board's picture shrink with it. A width that is too small for the labels is refused.
    width_mm : float, optional
        The same, as a number of millimetres.

    Returns
    -------
    list of Path
        The files that were written.

    Examples
    --------
    >>> import tempfile, tsurolab as tl
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     [file.name for file in tl.save_chart(tl.plot_crossings(), f"{folder}/crossings.pdf", width="8.6cm")]
    ['crossings.pdf', 'crossings.csv']
    """
    if not isinstance(figure, Figure):
        raise BadValue(f"save_chart takes a figure, such as plot_tiles() returns, not {shown(figure)}")
    target = as_path(path)
    if not target.name:
        raise BadValue(f"give a file's name, such as chart.pdf, not {shown(str(path))}")
    suffix = target.suffix.lower().removeprefix(".")
    if suffix:
        one_of("a chart's file suffix", suffix, *FORMATS)
    one_of("style", style, None, *STYLES)
    width_mm = millimetres(width, width_mm)
    if style is not None and style != getattr(figure, "style", None):
        if not hasattr(figure, "redraw"):
            raise BadValue("a figure with your own axes cannot be restyled; draw it inside `with chart_style(...)`")
        with chart_style(style):
            figure = figure.redraw()
    if width_mm is not None:
        with chart_style(getattr(figure, "style", _style.get())):
            figure = fitted(figure, width_mm / MM_AN_INCH)
    files = chart_files(figure, (suffix,) if suffix else FORMATS)
    if "csv" in files:
        _spare_other_table(target, files["csv"])
    paths = [target if kind == suffix else target.with_suffix(f".{kind}") for kind in files]
    with ExitStack() as stack:  # none takes its place until all are written
        for name, data in zip(paths, files.values(), strict=True):
            stack.enter_context(replacing(name)).write_bytes(data)
    return paths
