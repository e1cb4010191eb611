"""Charts of the reduction: the board, the gadgets, the race, and how size and time grow."""

from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from tsurolab.errors import BadValue, shown, whole_number
from tsurolab.games.tumbleweed.stacks import COLOURS
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.reductions.compiler import Reduction
from tsurolab.reductions.gadgets import all_gadgets
from tsurolab.reductions.opponents import race
from tsurolab.reductions.size import cell_bound
from tsurolab.studies.reduction import stored
from tsurolab.viz.charts import axes, chart, draw_sheet, finish
from tsurolab.viz.drawing import Drawing, Label, Shape, moved
from tsurolab.viz.reduction import board_shapes, gadget_picture, reduction_picture

PAGE_INCHES = 6.4


def _checked(reduction: Reduction) -> Reduction:
    if not isinstance(reduction, Reduction):
        raise BadValue(f"this chart takes the result of reduce(formula), not {shown(reduction)}")
    return reduction


def _painted(drawing: Drawing, ax: Axes | None, numbers: pd.DataFrame) -> Figure:
    ax = axes(ax, (PAGE_INCHES, PAGE_INCHES * drawing.box[3] / drawing.box[2]))
    drawing.draw(ax)
    return finish(ax, numbers)


def _in_panels(panels: list[tuple[str, Drawing]], columns: int, ax: Axes | None, numbers: pd.DataFrame) -> Figure:
    sheet = partial(_sheet, panels, columns / 52)
    _, _, width, height = sheet(columns).box
    ax = axes(ax, (PAGE_INCHES, PAGE_INCHES * height / width))
    draw_sheet(ax, sheet, columns)
    return finish(ax, numbers)


def _sheet(panels: list[tuple[str, Drawing]], letters: float, columns: int) -> Drawing:
    """Drawings at one scale in a grid, each under its title, whose size is `letters` of a panel's width."""
    width, top = max(drawing.box[2] for _, drawing in panels), 0.0
    size = letters * width
    shapes: list[Shape] = []
    for first in range(0, len(panels), columns):
        row = panels[first : first + columns]
        for column, (title, drawing) in enumerate(row):
            middle = (column + 0.5) * width
            shapes.append(Label((middle, top + size), title, size))
            by = middle - drawing.box[0] - drawing.box[2] / 2, top + 1.7 * size - drawing.box[1]
            shapes += moved(drawing.shapes, by)
        top += max(drawing.box[3] for _, drawing in row) + 2.4 * size
    return Drawing((0, 0, columns * width, top), shapes)


@chart
def plot_reduction(
    reduction: Reduction, *, state: TumbleweedState | None = None, rooms: bool = True, ax: Axes | None = None
) -> Figure:
    """A compiled board with its parts coloured and named, at the start or in `state`. `rooms=False` omits the rooms.

    >>> import tsurolab as tl
    >>> plot_reduction(tl.reduce(tl.FormulaGame([[1, 2], [2, 3]]))).numbers.iloc[0].tolist()
    ['chamber', 'chamber of x1', np.int64(69)]
    """
    parts = [(part.kind, part.name, len(part.cells)) for part in _checked(reduction).parts]
    return _painted(
        reduction_picture(reduction, state, rooms), ax, pd.DataFrame(parts, columns=["kind", "part", "cells"])
    )


@chart
def plot_gadgets(*, ax: Axes | None = None) -> Figure:
    """Each gadget close up, in the small position on which it is searched.

    >>> len(plot_gadgets().numbers)
    9
    """
    gadgets = all_gadgets()
    panels = [(name.capitalize(), gadget_picture(gadget)) for name, gadget in gadgets.items()]
    numbers = pd.DataFrame({"gadget": list(gadgets), "cells": [len(g.state.board) for g in gadgets.values()]})
    return _in_panels(panels, 3, ax, numbers)


@chart
def plot_race(reduction: Reduction, *, steps: int = 9, ax: Axes | None = None) -> Figure:
    """The race for a key in up to `steps` panels, once the variables are claimed. Each side's moves are numbered.

    The winner plays the proof's strategy, and the loser takes the quickest way that it has.

    >>> import tsurolab as tl
    >>> plot_race(tl.reduce(tl.FormulaGame([[2], [1]]))).numbers.player.value_counts().to_dict()
    {'White': 9, 'Red': 8}
    """
    steps = whole_number("steps", steps, 1, 60)
    states = race(_checked(reduction))
    numbers: dict[int, int] = {}
    moves = []
    for ply, (before, after) in enumerate(pairwise(states)):
        changed = np.flatnonzero(np.frombuffer(before.contents, np.uint8) != np.frombuffer(after.contents, np.uint8))
        numbers |= dict.fromkeys(changed.tolist(), ply // 2 + 1)
        cell = before.board.names[int(changed[0])] if len(changed) else "pass"
        moves.append((ply // 2 + 1, COLOURS[before.player], cell))
    rounds = len(states) // 2
    panels = []
    for done in np.unique(np.linspace(rounds, 0, min(steps, rounds + 1)).round().astype(int)).tolist():
        shapes, box = board_shapes(reduction, states[min(2 * done, len(states) - 1)], False, numbers)
        title = f"After move {done}" if done else "The variables are claimed"
        title = f"Move {done}: {moves[-1][1]} takes the key" if done == rounds else title
        panels.append((title, Drawing(box, shapes)))
    columns = 3 if len(panels) > 4 else min(len(panels), 2)
    return _in_panels(panels, columns, ax, pd.DataFrame(moves, columns=["move", "player", "cell"]))


@chart
def plot_reduction_growth(*, ax: Axes | None = None) -> Figure:
    """Playable cells and CPU time for n variables and n random clauses of three, from the stored benchmark.

    >>> plot_reduction_growth().numbers.variables.tolist()[:3]
    [3, 5, 7]
    """
    table, bound = pd.DataFrame(stored("scaling")), cell_bound()
    table["bound"] = [int(bound(n, n, 3 * n)) for n in table["variables"].tolist()]
    ax = axes(ax, (PAGE_INCHES, 3))
    ax.set_axis_off()
    cells, time = ax.inset_axes((0, 0, 0.42, 1)), ax.inset_axes((0.58, 0, 0.42, 1))
    cells.plot(table["variables"], table["cells"], marker="o", label="Built")
    cells.plot(table["variables"], table["bound"], linestyle="--", label="Polynomial bound")
    for column, marker in (("certify", "o"), ("compile", "s")):
        time.plot(table["variables"], table[f"{column}_seconds"], marker=marker, label=column.capitalize())
    for panel, label in ((cells, "Playable cells"), (time, "CPU seconds")):
        panel.set(xscale="log", yscale="log", xlabel="Variables, and clauses of three", ylabel=label)
        panel.set_xticks([3, 5, 10, 25, 50])
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        panel.xaxis.set_minor_formatter(NullFormatter())
        panel.legend()
    return finish(ax, table)
