"""Charts of how large games are, and of how far the estimators can be trusted. All draw on the stored runs."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator, PercentFormatter, ScalarFormatter

from tsurolab.errors import one_of
from tsurolab.stats import binomial_interval
from tsurolab.studies.complexity.stored import stored
from tsurolab.studies.complexity.table import complexity_table
from tsurolab.viz.charts import axes, chart, finish, palette

_METHODS = {"knuth": ("Knuth", "o"), "resampling": ("Resampling", "s"), "guided": ("Guided", "^")}
_SOURCES = (
    "Sources. Ours (bold): tsurolab. Positions of Connect Four: OEIS A212693; of Chess and Go: Tromp.\n"
    "All other figures: the table “Board game complexity” at fact-index.com."
)


@chart
def plot_complexity(*, ax: Axes | None = None) -> Figure:
    """Our games beside Connect Four, Checkers, Othello, Chess, Shogi and Go: positions, and Allis's b^d.

    >>> "Go" in set(plot_complexity().numbers.game)
    True
    """
    table, ax = complexity_table().reset_index(), axes(ax, (6.4, 4.6))
    first, second = palette()[:2]
    series: tuple[tuple[str, Any, dict[str, Any], float], ...] = (
        ("Positions", table.positions.where(~table.at_most), {"marker": "s", "color": first}, 0.17),
        ("Positions, at most", table.positions.where(table.at_most), {"marker": "<", "color": first, "mfc": "w"}, 0.17),
        ("$b^d$, published, or our strong play", table["b^d"], {"marker": "o", "color": second}, -0.17),
        ("$b^d$, random play", table["b^d_random"], {"marker": "o", "color": second, "mfc": "w"}, -0.17),
    )
    for label, values, style, shift in series:
        ax.plot(values, table.index + shift, linestyle="none", label=label, **style)
    for row in table.index:
        trees = table.loc[row, ["b^d", "b^d_random"]].dropna().to_numpy(float)
        for value, text, shift in (
            (table.positions[row], f"{(np.ceil if table.at_most[row] else round)(table.positions[row]):.0f}", 0.17),
            (trees.max(), " / ".join(f"{tree:.0f}" for tree in sorted(trees)), -0.17),
        ):
            ax.annotate(text, (value, row + shift), (5, 0), textcoords="offset points", va="center", size="x-small")
    ax.set(xscale="log", xlim=(6, 1600), ylim=(-0.6, len(table) - 0.4), xticks=[10, 20, 50, 100, 200, 500, 1000])
    ax.xaxis.set(major_formatter=ScalarFormatter(), minor_locator=NullLocator())
    ax.set_yticks(table.index, table.game)
    for tick, ours in zip(ax.get_yticklabels(), table.ours, strict=True):
        tick.set_fontweight("bold" if ours else "normal")
    ax.set_yticks(np.arange(len(table)) + 0.5, minor=True)
    ax.tick_params(axis="y", which="both", length=0)
    ax.grid(False, axis="y")
    ax.grid(True, axis="y", which="minor")
    ax.set_xlabel("Power of ten")
    ax.annotate(_SOURCES, (1, 0), (0, -3), xycoords=(ax.transAxes, ax.xaxis.label), textcoords="offset points",
                ha="right", va="top", size="x-small")  # fmt: skip
    ax.legend(
        loc="center right", bbox_to_anchor=(1, 0.26), fontsize="small", frameon=True, edgecolor="none", framealpha=1
    )
    return finish(ax, table)


@chart
def plot_calibration(*, ax: Axes | None = None) -> Figure:
    """How often the 95% intervals held the exact count, and how often the lower bounds did, over 200 seeds.

    >>> bool((plot_calibration().numbers.coverage >= 0.9).all())
    True
    """
    table = pd.DataFrame([{"game": run["game"], **run["result"]} for run in stored("calibration").values()])
    table["coverage"], table["bound_held"] = table.covered / table.seeds, 1 - table.bound_failed / table.seeds
    table[["low", "high"]] = [binomial_interval(k, n, 0.025) for k, n in zip(table.covered, table.seeds, strict=True)]
    ax, rows, (first, second) = axes(ax, (6.0, 3.2)), -table.index, palette()[:2]
    errors = (table.coverage - table.low, table.high - table.coverage)
    bars = ax.errorbar(table.coverage, rows, xerr=errors, fmt="o", color=first, label="Interval held the truth")
    (bounds,) = ax.plot(table.bound_held, rows, "D", color=second, mfc="w", label="Lower bound held")
    ax.axvline(0.95, color="black", linewidth=0.8, linestyle="--")
    ax.set_yticks(rows, [f"{row.game}: {_METHODS[str(row.method)][0]}" for row in table.itertuples()])
    ax.set(xlim=(0.85, 1.005), xticks=[0.85, 0.9, 0.95, 1], xlabel="Share of 200 seeds, with its own 95% interval")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    stated = Line2D([], [], color="black", linewidth=0.8, linestyle="--", label="Stated")
    ax.legend(handles=[bars, bounds, stated], loc="lower right", bbox_to_anchor=(1, 1), ncols=3, fontsize="small")
    return finish(ax, table)


@chart
def plot_convergence(size: int = 8, *, ax: Axes | None = None) -> Figure:
    """Each estimator's 95% lower bound on Tumbleweed's games as the samples grow, on size 3 or 8.

    On size 8 a line marks the bound that stored games certify.

    >>> len(plot_convergence(3).numbers)
    9
    """
    one_of("size", size, 3, 8)
    runs = [run["result"] for name, run in stored("trees").items() if name.startswith(f"tumbleweed-{size}-")]
    table = pd.DataFrame(runs)[["method", "samples", "log10", "lower_bound", "effective_samples", "largest_weight"]]
    table, ax = table.sort_values(["method", "samples"], ignore_index=True), axes(ax)
    for method, (label, marker) in reversed(_METHODS.items()):
        rows = table[table.method == method]
        ax.plot(rows.samples, rows.lower_bound, marker=marker, label=label)
    for run in (run for name, run in stored("heavy_games").items() if name == f"tumbleweed-{size}"):
        ax.axhline(run["result"]["lower_bound"], color="black", linewidth=0.8, label="Certified by stored games")
    ax.set(xscale="log", xlabel="Samples", ylabel="Complete games, at least (power of ten)")
    ax.set_title(f"Tumbleweed, size {size}: bounds that each hold with 95% confidence")
    ax.legend()
    return finish(ax, table)
