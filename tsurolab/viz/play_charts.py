"""Charts of agents' games."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tsurolab.errors import BadValue, one_of, whole_number
from tsurolab.studies.play.findings import with_truth
from tsurolab.studies.play.stored import stored, stored_fairness
from tsurolab.viz import colours
from tsurolab.viz.charts import axes, chart, checked_table, checked_tables, finish, literal, palette

MARKERS = "osD^v<>p"
_LEVEL: dict[str, Any] = {"color": colours.FAINT, "linewidth": 0.8, "linestyle": "-", "zorder": 1}


def players_of(table: pd.DataFrame) -> str:
    """Who played a table's games."""
    if "engine" in table.attrs:
        return f"the engine with {table.attrs['engine']}"
    return f"MCTS with {playouts:,} playouts" if (playouts := table.attrs["playouts"]) else "random play"


def _reach(table: pd.DataFrame, column: str, low: str = "low", high: str = "high") -> Any:
    return np.abs([table[column] - table[low], table[high] - table[column]])


@chart
def plot_standings(table: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """The ratings from a `tournament`, with 95% intervals.

    >>> import tsurolab as tl
    >>> len(plot_standings(tl.tournament(tl.Tsuro(), [tl.GreedyAgent(), tl.RandomAgent()], games=4)).numbers)
    2
    """
    checked_table(table, "tournament", "rating", "rating_low", "rating_high")
    ax, places = axes(ax, (5.6, 1.2 + 0.3 * len(table))), np.arange(len(table))
    ax.errorbar(table["rating"], places, xerr=_reach(table, "rating", "rating_low", "rating_high"), fmt="o", capsize=3)
    ax.set_yticks(places, [literal(name) for name in table.index])
    ax.set(xlabel="Rating on the Elo scale, with 95% interval", ylim=(len(table) - 0.5, -0.5))
    return finish(ax, table.reset_index())


@chart
def plot_review(table: pd.DataFrame, mistakes: int = 3, *, ax: Axes | None = None) -> Figure:
    """The evaluation after each move, from `review`, with the worst `mistakes` marked.

    >>> import tsurolab as tl
    >>> states = tl.play_game(tl.Tumbleweed(size=3).start(red="e1", white="a3"), [tl.RandomAgent()] * 2)
    >>> figure = plot_review(tl.review(states, playouts=100))
    """
    checked_table(table, "review", "player", "move", "share_0", "best", "loss")
    ax, shares = axes(ax), table.filter(like="share_")
    seats = len(shares.columns)
    for seat in range(1 if seats == 2 else seats):
        ax.plot(table.index, shares[f"share_{seat}"], label=f"seat {seat}")
    ax.axhline(1 / seats, **_LEVEL)
    worst = table[table["loss"] > 0].nlargest(whole_number("mistakes", mistakes), "loss")
    for rank, (ply, player, move, best, loss) in enumerate(worst[["player", "move", "best", "loss"]].itertuples(), 1):
        at = ply, float(shares[f"share_{0 if seats == 2 else player}"][ply])
        label = literal(f"ply {ply}, seat {player}: {move} lost {loss:.1%} against {best}")
        ax.plot(*at, "o", markersize=2.8 * ax.lines[0].get_markersize(), color="white", markeredgecolor=colours.INK)
        ax.plot(
            *at,
            linestyle="",
            marker=f"${rank}$",
            markersize=1.5 * ax.lines[0].get_markersize(),
            markeredgewidth=0,
            color=colours.INK,
            label=label,
        )
    what = "chance of winning" if "engine" in table.attrs else "share, by the search"
    ax.set(xlabel="Ply", ylabel=f"Seat 0's {what}" if seats == 2 else what.capitalize())
    ax.margins(y=0.12)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="upper left", bbox_to_anchor=(0, -0.18), ncols=1 if seats == 2 else 2, fontsize="small")
    return finish(ax, table.reset_index())


@chart
def plot_accuracy(table: pd.DataFrame | None = None, *, ax: Axes | None = None) -> Figure:
    """How often the search finds a best move as its playouts grow, from `search_accuracy` or the stored run.

    >>> "playouts" in plot_accuracy().numbers
    True
    """
    given = stored("accuracy") if table is None else table
    numbers = checked_table(given, "search_accuracy", "found", "low", "high")
    ax, numbers = axes(ax, (5.6, 4)), numbers.reset_index()
    cases = numbers.groupby(numbers.get("case", np.full(len(numbers), "search")), sort=False)
    for number, (case, rows) in enumerate(cases):
        searched, colour = rows[rows["playouts"] > 0], palette()[number % 8]
        label = literal(f"{case} ({rows['positions'].iloc[0]:,} positions)")
        ax.plot(searched["playouts"], searched["found"], marker=MARKERS[number % 8], color=colour, label=label)
        ax.fill_between(searched["playouts"], searched["low"], searched["high"], color=colour, alpha=0.15, linewidth=0)
        for chance in rows.loc[rows["playouts"] == 0, "found"]:
            ax.plot(
                0.02, chance, MARKERS[number % 8], color=colour, fillstyle="none", transform=ax.get_yaxis_transform()
            )
    ax.plot([], [], "o", color=colours.FAINT, fillstyle="none", label="a random move")
    ax.set(xscale="log", xlabel="Playouts", ylabel="A best move found, with 95% band", ylim=(0, 1.02))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right", fontsize="small")
    return finish(ax, numbers)


@chart
def plot_fairness_and_truth(*, ax: Axes | None = None) -> Figure:
    """For each set-up of size 3, Red's mean margin in the stored self-play, beside the margin of perfect play.

    >>> len(plot_fairness_and_truth().numbers)
    29
    """
    played = stored_fairness(3)
    table, ax = with_truth(played).sort_values(["margin", "mean_margin"], ignore_index=True), axes(ax)
    ax.hlines(table["margin"], table.index - 0.5, table.index + 0.5, colours.INK, label="perfect play")
    reach = _reach(table, "mean_margin", "margin_low", "margin_high")
    ax.errorbar(table.index, table["mean_margin"], reach, fmt="o", elinewidth=0.8, label="self-play, 95% interval")
    ax.axhline(0, **_LEVEL)
    ax.set(xlabel="Set-up: Red's cell and White's", ylabel="Red's margin", xlim=(-0.5, len(table) - 0.5))
    ax.set_title(f"Size 3: {players_of(played)}, {played['games'].iloc[0]:,} games each")
    ax.set_xticks(table.index, table["red"] + "," + table["white"], rotation=90, fontsize="small")
    ax.grid(False, axis="x")
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend(loc="upper left")
    return finish(ax, table)


def _different_notches(values: pd.DataFrame) -> list[str]:
    names = values.reset_index().query("kind == 'notch'")["name"]
    top = [name for name in names if name.startswith("0,") and name.endswith((",0", ",1"))]
    return list(values.attrs.get("notches", top[: len(top) // 2]))


@chart
def plot_start_values(
    values: pd.DataFrame | Mapping[str, pd.DataFrame], kind: str = "tile", *, ax: Axes | None = None
) -> Figure:
    """What each "seat", "notch" or "tile" is worth in Tsuro, from one table of `start_values` or {label: table}.

    Notches that are turns or reflections of each other are drawn once. On the usual board that leaves half a side.

    >>> import tsurolab as tl
    >>> len(plot_start_values(tl.stored_start_values(2, "random"), "notch").numbers)
    6
    """
    one_of("kind", kind, "seat", "notch", "tile")
    tables = checked_tables(values, "start_values", "points", "low", "high", about=("players", "playouts"))
    drawn = [table.reset_index().assign(series=name or players_of(table)) for name, table in tables.items()]
    drawn = [rows[rows["kind"] == kind].set_index("name") for rows in drawn]
    if any(rows.empty for rows in drawn):
        raise BadValue(f"these games have no values of a {kind}")
    names = list(dict.fromkeys(name for rows in drawn for name in rows.index))
    if kind == "notch":
        shown = set().union(*map(_different_notches, tables.values()))
        names = [name for name in names if name in shown]
    elif kind == "tile":
        names = list(drawn[0]["points"].reindex(names).sort_values(ascending=False).index)
    ax, drawn = axes(ax, (5.6, 1.6 + 0.15 * len(names))), [rows.reindex(names) for rows in drawn]
    for number, rows in enumerate(drawn):
        places = np.arange(len(names)) + 0.5 * (number - (len(drawn) - 1) / 2) / len(drawn)
        look: dict[str, Any] = {
            "fmt": MARKERS[number % 8],
            "elinewidth": 0.9,
            "label": literal(rows["series"].dropna().iloc[0]),
        }
        ax.errorbar(rows["points"], places, xerr=_reach(rows, "points"), **look)
    for players in {table.attrs["players"] for table in tables.values()}:
        ax.axvline(1 / players, **_LEVEL)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="Mean points, with 95% interval", ylim=(len(names) - 0.5, -0.5))
    notch = "Notch" if any("notches" in table.attrs for table in tables.values()) else "Notch, from corner to middle"
    ax.set_ylabel({"seat": "Seat", "notch": notch, "tile": "Tile in the opening hand"}[kind])
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return finish(ax, pd.concat(drawn).reset_index())
