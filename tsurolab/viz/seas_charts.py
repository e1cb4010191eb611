"""Charts of how and where ships are lost."""

from collections.abc import Mapping

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tsurolab.errors import BadValue
from tsurolab.games.path_board import Grid, Place
from tsurolab.games.seas.pieces import CAUSES
from tsurolab.stats import Z_95
from tsurolab.viz import colours
from tsurolab.viz.charts import axes, chart, checked_table, checked_tables, finish, literal, palette
from tsurolab.viz.tsuro_pictures import far_corner

CAUSE_LABELS = {
    "edge": "sailed off the edge",
    "loop": "endless loop",
    "same_wake": "two on one wake",
    "rammed": "sailed into a daikaiju",
    "crushed": "daikaiju stepped onto it",
    "surfaced": "new daikaiju placed on it",
    "blocked": "blocked by a daikaiju",
}


@chart
def plot_losses(games: pd.DataFrame | Mapping[str, pd.DataFrame], *, ax: Axes | None = None) -> Figure:
    """Each cause's share of the ships lost in games of the Seas from `simulate`, or in {label: games}.

    >>> import tsurolab as tl
    >>> games = tl.simulate(tl.Seas(players=4), games=5, kernel=False)
    >>> round(float(plot_losses(games).numbers.share.sum()), 9)
    1.0
    """
    columns = [f"lost_{cause}" for cause in CAUSES]
    tables = checked_tables(games, "simulate, of games of the Seas", *columns)
    ax, drawn, thickness = axes(ax, (5.6, 1.4 + 0.85 * len(tables))), [], 0.82 / len(tables)
    for number, (name, table) in enumerate(tables.items()):
        lost = table[columns].to_numpy(float)
        total = max(lost.sum(), 1)
        share = lost.sum(axis=0) / total
        # The delta method, over games: ships lost in one game are not independent.
        se = np.sqrt(((lost - np.outer(lost.sum(axis=1), share)) ** 2).sum(axis=0)) / total
        places = np.arange(len(CAUSES)) + thickness * (number - (len(tables) - 1) / 2)
        look = {"color": palette()[number % 8], "label": literal(name), "error_kw": {"linewidth": 0.8}}
        bars = ax.barh(places, share, thickness, xerr=Z_95 * se, **look)  # type: ignore[arg-type]
        ax.bar_label(bars, [f"{part:.2%}" if part < 0.01 else f"{part:.1%}" for part in share], padding=3, size="small")
        counts = {"ships": lost.sum(axis=0).astype(int), "share": share, "se": se}
        drawn.append(pd.DataFrame({"series": name, "cause": CAUSES, **counts}))
    ax.set_yticks(range(len(CAUSES)), [CAUSE_LABELS[cause] for cause in CAUSES])
    ax.set(xlabel="Share of the ships lost, with 95% interval", ylim=(len(CAUSES) - 0.5, -0.5))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.margins(x=0.12)
    ax.set_xlim(left=0)
    ax.grid(axis="y", visible=False)
    if any(tables):
        ax.legend(loc="upper right", bbox_to_anchor=(1, 0.86))
    return finish(ax, pd.concat(drawn, ignore_index=True))


@chart
def plot_square_risks(risks: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """The board, with each square's `risk` from `square_risks`.

    >>> import tsurolab as tl
    >>> len(plot_square_risks(tl.square_risks(tl.Seas(players=4), games=5, kernel=False)).numbers)
    49
    """
    if checked_table(risks, "square_risks", "risk", "high").index.names != ["row", "column"]:
        raise BadValue("risks must be indexed by row and column, as the table from square_risks is")
    grid, ax = risks["risk"].unstack().to_numpy(), axes(ax, (4.6, 3.9))
    scale = _board(ax, len(grid), risks["risk"], "YlOrRd", "Tiles that were a lost ship's last")
    scale.colorbar.formatter = PercentFormatter(1, decimals=0)  # type: ignore[union-attr]
    ax.pcolormesh(grid, cmap=scale.cmap, edgecolors=colours.PAPER, linewidth=0.5)
    for (row, column), risk in np.ndenumerate(grid if len(grid) <= 10 else np.empty((0, 0))):
        if np.isfinite(risk):
            ink = colours.readable_on(to_hex(scale.to_rgba(risk)))  # type: ignore[arg-type]
            ax.text(column + 0.5, row + 0.5, f"{100 * risk:.1f}", ha="center", va="center", color=ink, size="small")
    ax.set_title(f"Risk in %, {_how_sure(100 * (risks['high'] - risks['risk']))}")
    return finish(ax, risks.reset_index())


@chart
def plot_notch_points(notches: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """The board's edge, with the mean points of whoever starts on each notch, from `notch_points`.

    >>> import tsurolab as tl
    >>> len(plot_notch_points(tl.notch_points(tl.Tsuro(players=4), games=5000)).numbers)
    48
    """
    checked_table(notches, "notch_points", "row", "column", "port", "points", "high")
    size, ax = int(notches["row"].max()) + 1, axes(ax, (4.6, 3.9))
    grid = Grid.parse(notches.attrs["grid"]) if "grid" in notches.attrs else Grid(size, size)
    size, (right, bottom) = max(grid.rows, grid.columns), far_corner(grid)
    scale = _board(ax, size, notches["points"], "viridis", "Mean points")
    if grid.is_rectangle:
        ax.hlines(range(grid.rows + 1), 0, right, colours.GRID, linewidth=0.7)
        ax.vlines(range(grid.columns + 1), 0, bottom, colours.GRID, linewidth=0.7)
    else:
        cells = [grid.corners(cell) for cell in grid.cells]
        ax.add_collection(PolyCollection(cells, facecolor=colours.BOARD, edgecolor=colours.GRID, linewidth=0.7))
    if grid.sides != 4:  # only squares lie in rows and columns that an axis could number
        ax.set(xticks=[], yticks=[], xlabel="", ylabel="")
    places = [Place(*place) for place in notches[["row", "column", "port"]].to_numpy().tolist()]
    x, y = np.transpose([grid.point(place) for place in places])
    area = (2.2 * mpl.rcParams["lines.markersize"] * min(2, 7 / size)) ** 2
    ax.scatter(
        x,
        y,
        area,
        notches["points"],
        cmap=scale.cmap,
        edgecolors=colours.INK,
        linewidths=0.4,
        zorder=3,
    )
    sure = _how_sure(notches["high"] - notches["points"])
    ax.set(xlim=(-0.3, right + 0.3), ylim=(bottom + 0.3, -0.3), title=f"Starting notches, {sure}")
    return finish(ax, notches.reset_index())


def _how_sure(margins: "pd.Series[float]") -> str:
    return f"intervals up to ±{margins.max():.2g}" if margins.notna().all() else "from too few games for intervals"


def _board(ax: Axes, size: int, values: "pd.Series[float]", colour_map: str, label: str) -> ScalarMappable:
    """Axes that read as a board, and a colour bar for `values`."""
    scale = ScalarMappable(
        Normalize(values.min(), values.max()), "Greys" if palette() != colours.PLAYERS else colour_map
    )
    ax.figure.colorbar(scale, cax=ax.inset_axes((1.04, 0, 0.045, 1)), label=label)
    lines = range(0, size, 1 + size // 15)
    ax.set_xticks([line + 0.5 for line in lines], map(str, lines))
    ax.set_yticks([line + 0.5 for line in lines], map(str, lines))
    ax.set(xlim=(0, size), ylim=(size, 0), aspect="equal", frame_on=False, xlabel="Column", ylabel="Row")
    ax.tick_params(length=0)
    ax.grid(visible=False)
    return scale
