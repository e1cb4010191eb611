"""Pictures of the Tsuro reduction: the board as its wires, and the graph behind it."""

from collections import defaultdict
from collections.abc import Iterable

from tsurolab.errors import BadValue, one_of, shown
from tsurolab.games.path_board import crossings
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.reductions.base import Part
from tsurolab.reductions.tsuro.compiler import TsuroReduction
from tsurolab.reductions.tsuro.graph import BLUE, NAMES, RED, B, E, F, Graph, R, Run, Switch
from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Curve, Drawing, Label, Point, Shape, rectangle
from tsurolab.viz.tsuro_wires import path_line, tile_close_up, wire_shapes

PAWN_COLOURS = (colours.RED_STACK, colours.PLAYERS[0])

# Each family of parts: its name in a legend, its colour, and its kinds.
_FAMILIES = (
    ("Tracks, forks, merges", "#222222", ("track", "variable", "choice")),
    ("Strips", "#e69f00", ("literal", "clause", "clauses", "sink")),
    ("Cables", "#56b4e9", ("cable",)),
    ("Middle", "#cc79a7", ("middle",)),
    ("Bridge", "#8c510a", ("bridge",)),
    ("Prize", "#009e73", ("prize",)),
    ("Clock", "#6a3d9a", ("clock",)),
)
PART_COLOURS = {kind: colour for _, colour, kinds in _FAMILIES for kind in kinds}


def _pawn(seat: int, at: Point, radius: float) -> list[Shape]:
    return [Circle(at, radius, PAWN_COLOURS[seat]), Label(at, NAMES[seat][0], 1.3 * radius, colours.PAPER, bold=True)]


def tsuro_reduction_picture(
    reduction: TsuroReduction, state: TsuroState | None = None, graph: bool = False, columns: range | None = None
) -> Drawing:
    """The board's wires, with each hole in the colour of its part. With a `state`, also the ways walked since.

    `graph=True` draws instead the graph that the wires make, and `columns=range(9)` the tiles of those columns.
    """
    one_of("graph", graph, True, False)
    if graph:
        return graph_picture(reduction)
    start, state = reduction.state, reduction.state if state is None else state
    if not isinstance(state, TsuroState) or state.game != start.game:
        raise BadValue(f"state must be a position reached from this reduction's, not {shown(state)}")
    if columns is not None:
        holes = {(r, c): PART_COLOURS[part.kind] for part in reduction.parts for r, c in part.cells.tolist()}
        return tile_close_up(state.board, holes, columns)
    shapes, (left, top, width, height) = wire_shapes(start.board, [])
    size = width / 62
    for part in reduction.parts:
        shapes += [rectangle((column, row), (1, 1), PART_COLOURS[part.kind]) for row, column in part.cells.tolist()]
    for seat, (first, pawn) in enumerate(zip(start.pawns, state.pawns, strict=True)):
        if first and (steps := list(crossings(state.board, first))):
            shapes.append(path_line(steps, PAWN_COLOURS[seat], max(0.3, size / 8)))
        if pawn:  # its mark hangs below its square, and hides no switch
            x, y = pawn.column + 0.5, pawn.row + 0.5
            shapes.append(Curve((x, y), (((x, y + 1.4 * size),),), PAWN_COLOURS[seat], size / 8))
            shapes += _pawn(seat, (x, y + 1.4 * size), 0.55 * size)
    shapes += _names(reduction.parts, top - 0.8 * size, size)
    at, line = left + size, top + height + size
    for name, colour, _ in _FAMILIES:
        shapes.append(rectangle((at, line - size / 2), (size, size), colour))
        shapes.append(Label((at + 1.4 * size, line), name, size, anchor="start"))
        at += (3.2 + 0.52 * len(name)) * size
    box = left - size / 2, top - 1.8 * size, width + size, height + 3.8 * size
    return Drawing(box, shapes, 800 / box[2], f"the Tsuro board of {shown(reduction.formula.in_words(), 200)}")


def _names(parts: Iterable[Part], row: float, size: float) -> list[Shape]:
    """A name above each round and each large part, but for any that would overlap."""
    labels, taken = list[Shape](), -float("inf")
    named = [
        part for part in parts if part.kind in ("variable", "choice", "sink", "middle", "bridge", "clock", "prize")
    ]
    for middle, name in sorted((float(part.cells[:, 1].mean()) + 0.5, part.name.split()[-1]) for part in named):
        if middle - 0.32 * size * len(name) > taken:
            labels.append(Label((middle, row), name, size))
            taken = middle + 0.32 * size * len(name)
    return labels


def graph_points(graph: Graph) -> dict[Switch | int, Point]:
    """Where each switch and each seat's start is drawn. Along a track, x is the time at which a pawn arrives."""
    leaving: defaultdict[Switch | int, list[Run]] = defaultdict(list)
    for run in graph.runs:
        leaving[run.tail].append(run)
    points: dict[Switch | int, Point] = {RED: (0, -3.4), BLUE: (0, 3.4)}
    for seat in (RED, BLUE):
        waiting: list[Switch | int] = [seat]
        while waiting:
            x, y = points[tail := waiting.pop()]
            for branch, run in enumerate(run for run in leaving[tail] if graph.kinds[run.part] != "cable"):
                assert run.head is not None
                is_fork, on_track = graph.kinds[run.part] in ("variable", "choice"), run.head[1] == "merge"
                row = y + 1.6 * branch - 0.8 if is_fork else points[seat][1] if on_track else y
                if run.head not in points:
                    points[run.head] = x + run.length + (tail != seat), row
                    waiting += [] if run.head in (R, B) else [run.head]
    end = points[R][0] + 0.5
    points |= {R: (end, -3.4), B: (end, 3.4), F: (end + 1.6, -1.5), E: (end + 1.6, 1.5)}
    source, sink = ([s for s in group if s not in points] for group in (graph.groups[0], graph.groups[-2]))
    step = min(0.5, (end - 2) / (len(source) + len(sink) + 2))  # cables cross this line at multiples of a half
    points |= {switch: (end - 1.25 - step * number, 0) for number, switch in enumerate(source)}
    return points | {switch: (1.25 + step * number, 0) for number, switch in enumerate(sink[::-1])}


def graph_picture(reduction: TsuroReduction) -> Drawing:
    """The switches, and the runs between them. A long run is a line with its number of holes."""
    graph, points = reduction.graph, graph_points(reduction.graph)
    lines, marks = list[Shape](), list[Shape]()
    for run in graph.runs:
        kind, (x0, y0) = graph.kinds[run.part], points[run.tail]
        x1, y1 = points[run.head] if run.head else (x0 + (2.6 if kind == "clock" else -2.6), y0)
        colour = PART_COLOURS[kind]
        if kind == "cable":
            bend = (0.0, 0.0) if y0 * y1 <= 0 and y0 != y1 else (-1.8 if y0 > 0 else 1.8,) * 2
            handles = (x0, (y0 + y1) / 2 + bend[0]), (x1, (y0 + y1) / 2 + bend[1])
            lines.insert(0, Curve((x0, y0), ((*handles, (x1, y1)),), colour, 0.035))
        elif kind == "bridge":
            lines.append(Curve((x0, y0), (((x0 - 1, y0), (x1 + 1, y1), (x1, y1)),), colour, 0.09))
            marks.append(Label((x0 - 1.85, y0 + 0.35), f"bridge: {run.length:,}", 0.3, colour, "end"))
        elif run.head is None:
            lines.append(Curve((x0, y0), (((x1, y1),),), colour, 0.09))
            marks.append(Label(((x0 + x1) / 2, y0 - 0.3), f"{kind}: {run.length:,}", 0.3, colour))
        else:
            first = x0 + isinstance(run.tail, tuple)
            plain = [(first + number, y0) for number in range(run.length)]
            lines.append(Curve((x0, y0), tuple((point,) for point in [*plain, (x1, y1)]), colour, 0.05))
            marks += [Circle(point, 0.08, colours.PAPER, colour, 0.04) for point in plain]
    strips: defaultdict[str, list[Point]] = defaultdict(list)
    for switch in (switch for group in graph.groups for switch in group):
        kind, (x, y) = graph.kinds[switch[0]], points[switch]
        marks.append(Circle((x, y), 0.13, PART_COLOURS[kind]))
        if kind == "middle":
            marks.append(Label((x + 0.15, y + (0.4 if y > 0 else -0.4)), str(switch[1]), 0.36, bold=True))
        elif kind not in ("variable", "choice"):
            strips[switch[0]].append((x, y))
    for name, ((x, y), *others) in strips.items():
        x, y = (x + others[-1][0]) / 2 if others else x, y + (0.4 if y >= 0 else -0.4)
        marks.append(rectangle((x - 0.085 * len(name), y - 0.16), (0.17 * len(name), 0.32), colours.PAPER))
        marks.append(Label((x, y), name, 0.28))
    marks += [shape for seat in (RED, BLUE) for shape in _pawn(seat, points[seat], 0.26)]
    box = -1.4, -5, points[E][0] + 4.3, 10
    return Drawing(box, lines + marks, min(50, 800 / box[2]), f"the graph of {shown(reduction.formula.in_words())}")
