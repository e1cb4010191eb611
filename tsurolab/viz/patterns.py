"""Dashes, markers and hatching, so that no two series of a chart differ by their colour alone."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from tsurolab.viz.colours import readable_on

DASHES = ("-", "--", "-.", ":", (0, (8, 2)), (0, (3, 1, 1, 1, 1, 1)), (0, (1, 3)), (0, (6, 1.5, 3, 1.5)))
MARKERS = "osD^v<>pPX*h"
HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----", "||||", "oo")


def look(line: Line2D) -> tuple[object, ...]:
    """All of a line that is left in black and white."""
    hollow = line.get_fillstyle() == "none" or to_hex(line.get_markerfacecolor()) == "#ffffff"
    # matplotlib has no public getter for a pattern of dashes, and calls all of one's own "--".
    dashes = repr(vars(line)["_unscaled_dash_pattern"]) if line.get_linestyle() != "None" else None
    return dashes, str(line.get_marker()), hollow, line.get_linewidth()


def named_lines(ax: Axes) -> list[Line2D]:
    """The lines that a legend would list."""
    handles = ax.get_legend_handles_labels()[0]
    lines = [handle.lines[0] if isinstance(handle, ErrorbarContainer) else handle for handle in handles]
    return [line for line in lines if isinstance(line, Line2D)]


def add_patterns(ax: Axes) -> None:
    """A series that looks like an earlier one gets a pattern of its own, in the plot and in the legend."""
    legend, taken = ax.get_legend(), dict[tuple[object, ...], str]()
    lines, named = [*ax.lines, *(legend.findobj(Line2D) if legend else [])], named_lines(ax)
    for line in named:
        before, colour = look(line), to_hex(line.get_color())
        if taken.setdefault(before, colour) == colour:
            continue
        alike = [other for other in lines if (look(other), to_hex(other.get_color())) == (before, colour)]
        alike += [other for other in lines if other not in ax.lines and to_hex(other.get_color()) == colour]
        changes: list[dict[str, Any]] = [{"linestyle": dashes} for dashes in DASHES if line.get_marker() == "None"]
        changes += [{"marker": marker} for marker in MARKERS]
        for change in changes:
            line.set(**change)
            if all(look(other) != look(line) for other in named if other is not line):
                break
        for other in alike:
            if "marker" not in change or other.get_marker() != "None" or line.get_linestyle() != "None":
                other.set(**change)
    bars = [found for found in ax.containers if isinstance(found, BarContainer) and found.patches]
    bars = [found for found in bars if not str(found.get_label()).startswith("_")]
    if any(found.patches[0].get_hatch() for found in bars):
        return
    keys = [key for key in (legend.legend_handles if legend else []) if isinstance(key, Rectangle)]
    for number, found in enumerate(bars[1:], start=1):
        colour = to_hex(found.patches[0].get_facecolor())
        for bar in [*found.patches, *(key for key in keys if to_hex(key.get_facecolor()) == colour)]:
            bar.set(
                hatch=HATCHES[number % len(HATCHES)], edgecolor=readable_on(colour), linewidth=0, hatch_linewidth=0.5
            )
