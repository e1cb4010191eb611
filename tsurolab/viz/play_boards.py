"""Tumbleweed boards coloured by what play says of each cell."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tsurolab.errors import BadValue, one_of
from tsurolab.games.tumbleweed.board import OFF, axial
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.stacks import COLOURS, RED, WHITE
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.theory.tumbleweed.evaluation import control
from tsurolab.viz import colours
from tsurolab.viz.charts import axes, chart, checked_table, finish
from tsurolab.viz.drawing import Label
from tsurolab.viz.play_charts import players_of
from tsurolab.viz.tumbleweed_pictures import cell_point, tumbleweed_picture

# Both darken from White to Red, so they read in greyscale too.
_WHITE_TO_RED = LinearSegmentedColormap.from_list(
    "white to red", ["#f2f8fd", "#b9d5ea", "#e3b76b", "#c8552a", "#701a0c"]
)
_CONTROLLED = {RED: "#d9704f", WHITE: "#fdfdfd", None: "#c9c3b4"}


@chart
def plot_fairness(table: pd.DataFrame, *, margin: bool | None = None, ax: Axes | None = None) -> Figure:
    """The fairness map of one Red cell, from `fairness` or `stored_fairness`: how Red fares with White on each cell.

    A cell shows Red's mean `margin`, where the table has it, or else Red's points in percent. Below that is its 95%
    interval, and it is bold where that holds an even game. Both describe the map's players, and not perfect play.

    >>> import tsurolab as tl
    >>> len(plot_fairness(tl.stored_fairness(4, red="g1")).numbers)
    35
    """
    checked_table(table, "fairness", "red", "white", "points", "low", "high", about=("size", "playouts"))
    if table["red"].nunique() != 1:
        raise BadValue("a fairness map shows one Red cell: give red= to fairness or stored_fairness")
    one_of("margin", margin, None, True, False)
    margin = bool(table.get("mean_margin", pd.Series([None])).notna().all()) if margin is None else margin
    columns = ["mean_margin", "margin_low", "margin_high"] if margin else ["points", "low", "high"]
    values = checked_table(table, "fairness with an engine", *columns)[columns].to_numpy(float)
    reach = max(1, abs(values[:, 0]).max())
    scale = ScalarMappable(Normalize(-reach, reach) if margin else Normalize(0, 1), _WHITE_TO_RED)
    fills = dict(zip(table["white"], map(to_hex, scale.to_rgba(values[:, 0])), strict=True))
    size, red = table.attrs["size"], table["red"].iloc[0]
    game = Tumbleweed(size, playable=table.attrs.get("playable"))
    neutral = {} if game.board.index((0, 0)) == OFF else {(0, 0): (None, 2)}
    drawing = tumbleweed_picture(game.position({axial(size, red): (RED, 1), **neutral}), fills, caption=False)
    if game.playable:  # each cell has its name where the figures go
        drawing.shapes[:] = [shape for shape in drawing.shapes if getattr(shape, "text", None) not in fills]
    digits = int(margin and table.attrs.get("komi", 0) % 1 != 0)  # or a sure win by half a cell would read as 0
    for white, row in zip(table["white"], values, strict=True):
        (x, y), ink = cell_point(axial(size, white)), colours.readable_on(fills[white])
        mean, low, high = (
            f"{value:z.{digits}f}".replace("-", "\N{MINUS SIGN}") for value in row * (1 if margin else 100)
        )
        if game.playable:
            drawing.shapes.append(Label((x, y - 0.39), white, 0.15, ink))
        even = row[1] <= (0 if margin else 0.5) <= row[2]
        drawing.shapes.append(Label((x, y - 0.13), mean, 0.27 if digits else 0.33, ink, bold=even))
        if low != "nan":  # one game gives no interval
            interval = f"{low}, {high}" if margin else f"{low}–{high}"
            drawing.shapes.append(Label((x, y + 0.19), interval, 0.14 if digits else 0.21, ink))
    width = min(3.2 + 0.55 * size, 12)
    ax = axes(ax, (width, 0.8 * width))
    drawing.draw(ax)
    games = f"{table['games'].iloc[0]:,} games a cell"
    komi = f", komi {table.attrs['komi']:g}" if "komi" in table.attrs else ""
    ax.set_title(f"Size {size}{komi}, Red on {red}: self-play, not perfect play\n{players_of(table)}, {games}")
    look: dict[str, Any] = (
        {"label": "Red's margin"} if margin else {"label": "Red's points", "format": PercentFormatter(1)}
    )
    ax.figure.colorbar(scale, ax.inset_axes((1.01, 0.2, 0.025, 0.6)), **look)
    return finish(ax, table)


@chart
def plot_control(state: TumbleweedState, *, ax: Axes | None = None) -> Figure:
    """A Tumbleweed position, with each cell in the colour of the player who has `control` of it.

    >>> import tsurolab as tl
    >>> len(plot_control(tl.Tumbleweed(size=4).start(red="g1", white="b3").play("d1")).numbers)
    37
    """
    owners = control(state)
    ax = axes(ax, (4.6, 4))
    tumbleweed_picture(state, {cell: _CONTROLLED[seat] for cell, seat in owners.items()}, caption=False).draw(ax)
    red, white, neither = (list(owners.values()).count(seat) for seat in _CONTROLLED)
    ax.set_title(f"Cells controlled: Red {red}, White {white}, neither {neither}")
    names = ["neither" if seat is None else COLOURS[seat] for seat in owners.values()]
    return finish(ax, pd.DataFrame({"cell": list(owners), "controller": names}))
