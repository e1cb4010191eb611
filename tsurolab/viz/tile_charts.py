"""Charts of tiles."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Unpack

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from tsurolab.errors import BadValue, as_list, whole_number
from tsurolab.tiles import all_tiles, count_tiles, repairing_graph
from tsurolab.tiles.family import Options, PointsLike
from tsurolab.tiles.tile import Tile, as_tiles
from tsurolab.viz import colours
from tsurolab.viz.charts import axes, chart, draw_sheet, finish, palette
from tsurolab.viz.drawing import Curve, Drawing, Label, Shape, moved
from tsurolab.viz.tile_pictures import tile_shapes, tile_sheet


@chart
def plot_tiles(tiles: Sequence[Tile | str] | None = None, columns: int = 7, *, ax: Axes | None = None) -> Figure:
    """A catalogue of tiles, by default the 35.

    >>> len(plot_tiles().numbers)
    35
    """
    shown = all_tiles() if tiles is None else as_tiles(tiles)
    sheet = tile_sheet(shown, columns)
    ax = axes(ax, (0.8 * sheet.box[2], 0.8 * sheet.box[3]))
    draw_sheet(ax, partial(tile_sheet, shown), max(1, min(int(columns), len(shown))))
    rows = [(str(tile), len(tile.orientations()), tile.symmetry_group, tile.crossings) for tile in shown]
    return finish(ax, pd.DataFrame(rows, columns=["tile", "orientations", "symmetry", "crossings"]))


@chart
def plot_tile_counts(most_points: int = 8, sides: Sequence[int] = (3, 4, 6), *, ax: Axes | None = None) -> Figure:
    """Tiles up to rotation, as the points on a side grow. An odd number of ports gives no tile, and no mark.

    >>> plot_tile_counts(2, sides=[4]).numbers.tiles.tolist()
    [2, 35]
    """
    names = {2: "digon", 3: "triangle", 4: "square", 5: "pentagon", 6: "hexagon"}
    rows = []
    most_points = whole_number("most_points", most_points, 1, 1000)
    shapes = list(dict.fromkeys(whole_number("sides", count, 1) for count in as_list("sides", sides, "numbers")))
    if not shapes:
        raise BadValue("sides must list at least one number of sides")
    if most_points == 1 and (odd := [count for count in shapes if count % 2]) == shapes:
        raise BadValue(f"with most_points=1 and sides={odd} the number of ports is odd, so there is no tile to count")
    ax = axes(ax)
    for number, count in enumerate(count for count in shapes if most_points > 1 or count % 2 == 0):
        counts = {points: count_tiles(count, points) for points in range(1, most_points + 1)}
        counts = {points: tiles for points, tiles in counts.items() if tiles}
        rows += [(count, points, tiles) for points, tiles in counts.items()]
        logs = [math.log10(tiles) for tiles in counts.values()]
        ax.plot(list(counts), logs, marker="^sho"[number % 4], label=names.get(count, f"{count} sides"))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda power, _: f"$10^{{{power:.0f}}}$"))
    ax.set(xlabel="Points on a side", ylabel="Tiles up to rotation (exact)")
    ax.legend()
    return finish(ax, pd.DataFrame(rows, columns=["sides", "points", "tiles"], dtype=object))


@chart
def plot_crossings(
    sides: int = 4, points: PointsLike = 2, flip: bool = False, *, ax: Axes | None = None, **options: Unpack[Options]
) -> Figure:
    """Pairings and tiles by their number of crossings, for any family that `count_tiles` takes.

    >>> plot_crossings().numbers.pairings.tolist()
    [14, 28, 28, 20, 10, 4, 1]
    """
    ax = axes(ax)
    laid: Options = {**options, "rotate": False}
    counts = {
        "pairings": count_tiles(sides, points, by="crossings", **laid),
        "tiles": count_tiles(sides, points, flip, by="crossings", **options),
    }
    table = pd.DataFrame(counts).reset_index().infer_objects()
    for shift, name, colour in zip((-0.2, 0.2), counts, palette(), strict=False):
        label = f"the {total:,} {name}" if (total := counts[name].sum()) < 10**15 else name
        bars = ax.bar(table["crossings"] + shift, table[name].astype(float), 0.4, color=colour, label=label)
        if len(table) <= 8:
            ax.bar_label(bars, padding=1, size="small")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.xaxis.grid(False)
    ax.set(xlabel="Pairs of paths that cross", ylabel="Number (exact)")
    ax.legend()
    return finish(ax, table)


@chart
def plot_repairing_graph(*, ax: Axes | None = None) -> Figure:
    """The 35 tiles in rows by their crossings, joined where re-pairing two paths turns one into another.

    >>> len(plot_repairing_graph().numbers)
    157
    """
    graph = repairing_graph()
    at: dict[Tile, tuple[float, float]] = {}
    shapes: list[Shape] = []
    for crossings in range(7):
        row = [tile for tile in graph if tile.crossings == crossings]
        at |= {tile: (1.7 * (number - (len(row) - 1) / 2), 1.9 * crossings) for number, tile in enumerate(row)}
        shapes.append(Label((-7.4, 1.9 * crossings), str(crossings), 0.32))
    shapes.append(Label((-7.4, -0.85), "crossings", 0.32))
    for one, other in graph.edges:
        (x0, y0), (x1, y1) = at[one], at[other]
        # An edge within a row bows, so as not to hide behind the tiles between its ends.
        bow = 0.6 + 0.06 * abs(x1 - x0) if y0 == y1 and abs(x1 - x0) > 2 else 0
        segment = ((x0, y0 - bow), (x1, y1 - bow), (x1, y1))
        shapes.append(Curve((x0, y0), (segment,), colours.NEUTRAL_STACK, 0.018))
    for tile, (x, y) in at.items():
        shapes += moved(tile_shapes(tile), (x - 0.5, y - 0.5))
    ax = axes(ax, (6.4, 5.6))
    Drawing((-8.4, -1.2, 15.1, 13.3), shapes).draw(ax)
    return finish(ax, pd.DataFrame([(str(one), str(other)) for one, other in graph.edges], columns=["tile", "other"]))
