"""Rule sets side by side."""

import base64
import io
import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tsurolab.analysis.house_rules.comparison import Comparison
from tsurolab.errors import BadValue, shown, whole_number
from tsurolab.viz import colours
from tsurolab.viz.charts import axes, chart, finish, literal, palette

GAP = 0.1  # between panels, as a part of one's width


@chart
def plot_comparison(comparison: Comparison, *, columns: int = 4, ax: Axes | None = None) -> Figure:
    """A panel for each measure: each rule set's mean and interval, and a dotted line at the first one's mean.

    A hollow point has no interval, as too few games varied. A row has at most `columns` panels.

    >>> import tsurolab as tl
    >>> rules = {"published": tl.Tsuro(), "suicide": tl.Tsuro(suicide=True)}
    >>> len(plot_comparison(tl.compare_rules(rules, ["length", "shared_win"], games=1000)).numbers)
    4
    """
    if not isinstance(comparison, Comparison):
        raise BadValue(f"plot_comparison takes the result of compare_rules, not {shown(comparison)}")
    table = comparison.table
    measures, labels = list(table.index.unique("measure")), list(comparison.labels)
    rows = math.ceil(len(measures) / whole_number("columns", columns, 1))
    columns = math.ceil(len(measures) / rows)
    height, room = 0.24 * len(labels) + 0.15, 0.6  # inches, of a panel and of its title and ticks
    width = 0.075 * max(map(len, labels)) + 0.4 + max(3.6, 1.6 * columns)
    ax = axes(ax, (width, rows * (height + room) + 0.3))
    ax.set(xticks=[], yticks=[], frame_on=False)
    total = rows * (height + room) - room
    for number, measure in enumerate(measures):
        row, column = divmod(number, columns)
        left, bottom = column * (1 + GAP) / (columns * (1 + GAP) - GAP), (rows - 1 - row) * (height + room) / total
        panel = ax.inset_axes((left, bottom, 1 / (columns * (1 + GAP) - GAP), height / total))
        found, places = table.xs(measure).reindex(labels), np.arange(len(labels))
        sure, colour = found["low"].notna().to_numpy(), palette()[0]
        if np.isfinite(found["mean"].iloc[0]):
            panel.axvline(found["mean"].iloc[0], color=colours.FAINT, linestyle=":", linewidth=0.9)
        panel.hlines(places[sure], found["low"][sure], found["high"][sure], color=colour)
        panel.plot(found["mean"][sure], places[sure], "o", color=colour)
        panel.plot(found["mean"][~sure], places[~sure], "o", color=colour, markerfacecolor=colours.PAPER)
        panel.set_yticks(places, [literal(label) if column == 0 else "" for label in labels])
        panel.set(ylim=(len(labels) - 0.4, -0.6), title=literal(measure.replace("_", " ")))
        panel.tick_params(axis="y", length=0)
        panel.margins(x=0.15)
        panel.xaxis.set_major_locator(MaxNLocator(2 if columns > 2 else 4, steps=[1, 2, 3, 4, 5, 10]))
        panel.ticklabel_format(axis="x", useOffset=False)
    ax.set_xlabel(f"Mean, with {comparison.confidence * 100:g}% interval", labelpad=2.4 * ax.xaxis.label.get_size())  # type: ignore[attr-defined]
    return finish(ax, table.reset_index())


def inline_image(figure: Figure) -> str:
    """A chart as an HTML element that needs no file."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=130)
    source = "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()
    return f'<img src="{source}" width="{figure.get_figwidth() * 100:.0f}" alt="A chart of the table above">'
