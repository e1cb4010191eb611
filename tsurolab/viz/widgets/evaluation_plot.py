"""The stepper's chart: a line's evaluation move by move, with a numbered flag on each of the worst mistakes."""

import math
from collections.abc import Iterator

from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Curve, Drawing, Label, Point, Shape, rectangle
from tsurolab.viz.widgets.lines import Line
from tsurolab.viz.widgets.markup import Child, spot, tag

WIDTH, HEIGHT, FLAG = 300, 120, 8  # in pixels
FLAGGED = 5
MISTAKE = "#7b1fa2"
_SERIES_COLOURS = {"Red": colours.RED_STACK, "Red's margin": colours.RED_STACK, "White": colours.FAINT}


def plot(line: Line, step: int) -> Drawing:
    """The series against the move number, with a cursor at `step`."""
    values = [value for series in line.series.values() for value in series.values() if math.isfinite(value)]
    low, high = (0.0, 1.0) if line.shares else (min([0.0, *values]), max([0.0, *values]))
    high, last = high if high > low else low + 1, max(len(line.moves), 1)

    def point(number: int, value: float) -> Point:
        return WIDTH * number / last, HEIGHT * (high - value) / (high - low)

    level = 1 / max(len(line.series), 2) if line.shares else 0.0
    shapes: list[Shape] = [rectangle((0, 0), (WIDTH, HEIGHT), colours.BOARD, colours.GRID, 1)]
    shapes.append(Curve(point(0, level), ((point(last, level),),), colours.GRID, 1))
    for value in dict.fromkeys((low, high)):
        shapes.append(Label((-5, point(0, value)[1]), f"{value:.3g}", 11, colours.FAINT, "end"))
    for x, text in ((0.0, "0"), (WIDTH / 2, "move"), (WIDTH, str(len(line.moves)))):
        shapes.append(Label((x, HEIGHT + 11), text, 11, colours.FAINT))
    shapes.append(Curve(point(step, low), ((point(step, high),),), colours.INK, 1))
    for rank, (number, (x, y)) in enumerate(_flags(line).items(), 1):
        shapes.append(Curve((x, y), ((point(number, high),), (point(number, low),)), MISTAKE, 0.8))
        shapes += [Circle((x, y), FLAG, MISTAKE), Label((x, y), str(rank), 11, colours.PAPER, bold=True)]
    x, y = 0.0, HEIGHT + 28.0
    for index, (name, series) in enumerate(line.series.items()):
        colour = _SERIES_COLOURS.get(name, colours.PLAYERS[index % len(colours.PLAYERS)])
        points = {number: point(number, series[number]) for number in sorted(series) if math.isfinite(series[number])}
        if path := list(points.values()):
            shapes.append(Curve(path[0], tuple((p,) for p in path), colour, 2, cap="round"))
        shapes += [Circle(points[step], 3.5, colour)] if step in points else []
        x, y = (0, y + 16) if x + 22 + 6.5 * len(name) > WIDTH and x else (x, y)
        shapes += [Curve((x, y), (((x + 12, y),),), colour, 3), Label((x + 16, y), name, 11, anchor="start")]
        x += 30 + 6.5 * len(name)
    top = -32 if line.mistakes else -12
    return Drawing((-44, top, WIDTH + 60, y + 12 - top), shapes, 1, "the evaluation, move by move")


def _flags(line: Line) -> dict[int, Point]:
    """Where the worst mistakes' numbers stand above the plot, worst first. Neighbours make way for each other."""
    worst, gap, xs = line.worst(FLAGGED), 2 * FLAG + 2, dict[int, float]()
    for later, step in zip(reversed(range(len(worst))), sorted(worst), strict=True):
        wanted = max([WIDTH * step / len(line.moves), *(x + gap for x in xs.values())])
        xs[step] = min(wanted, WIDTH - later * gap)
    return {step: (xs[step], -20) for step in worst}


def spots_on_plot(line: Line) -> Iterator[Child]:
    """Unseen strips across the plot, each of which jumps to its move, and the flags, which lead to their mistakes."""
    last = len(line.moves)
    every, width = -(-(last + 1) // 100), WIDTH / max(last, 1)
    size = {"width": every * width, "height": HEIGHT}
    for step in range(0, last + 1, every):
        yield tag("rect", "spot", x=(step - every / 2) * width, **size, data_act="step", data_value=step)
    for step, at in _flags(line).items():
        yield spot(at, FLAG, "legal quiet", "step", str(step - 1), f"The mistake at move {step}")
