"""Pictures of a full board and of its gadgets. The 6-stacks, which never change, are drawn as plain ground."""

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadValue, one_of
from tsurolab.games.tumbleweed.stacks import RED, WHITE, decode, encode
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.reductions.full_board.reduction import FullBoardReduction
from tsurolab.reductions.gadgets import Gadget
from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Curve, Drawing, Label, Shape, rectangle
from tsurolab.viz.reduction import MOST_HEXAGONS, PART_COLOURS
from tsurolab.viz.tumbleweed_pictures import ROW_HEIGHT, cell_point, hexagon, stack_shapes

LEGEND = {
    "Red 6-stack": "#f3c9ba",
    "White 6-stack": "#f1efea",
    "claim": PART_COLOURS["variable"],
    "wire": PART_COLOURS["wire"],
    "clause": PART_COLOURS["key"],
    "taken by White": colours.FAINT,  # on a board too large to show its stacks
}
_COLOURS = list(LEGEND.values())
_RED_6, _WHITE_6, _CLAIM, _WIRE, _CLAUSE, _TAKEN = range(6)
_KINDS = {"wire": _WIRE, "clause": _CLAUSE, "definition": _CLAUSE}


def full_board_picture(
    reduction: FullBoardReduction, state: TumbleweedState | None = None, whole: bool = True
) -> Drawing:
    """The board with its rows and clauses named, at the start or in `state`. `whole=False` shows the rows close up."""
    one_of("whole", whole, True, False)
    state = reduction.state if state is None else state
    if not isinstance(state, TumbleweedState) or state.board != reduction.state.board:
        raise BadValue("state= must be a position reached from this reduction's state")
    kinds = _ground(state)
    names: list[Shape] = []
    for part in reduction.parts:
        kind = _KINDS.get(part.kind, _CLAIM)
        kinds[state.board.indices(*part.cells.T)] = kind
        for x, y in map(cell_point, map(tuple, part.cells.tolist())):
            if kind == _CLAIM:
                names.append(Label((x - 0.7, y), part.name, 0.85, anchor="end", bold=True))
            elif part.kind == "clause":
                names.append(Label((x + 0.6, y), part.name, 0.7, anchor="start", bold=True))
    drawing = _drawing(state, kinds, None if whole else (5, 2), repr(reduction)[1:-1])
    left, top, width, height = drawing.box
    size, ground = width / 54, {shape.stroke for shape in drawing.shapes if isinstance(shape, Curve)}
    legend = dict(list(LEGEND.items())[: None if colours.FAINT in ground else _TAKEN])
    x, y = left + (width - size * sum(2.0 + 0.55 * len(name) for name in legend)) / 2, top + height + size
    for name, colour in legend.items():
        names.append(rectangle((x, y - 0.45 * size), (0.9 * size, 0.9 * size), colour, colours.FAINT, size / 25))
        names.append(Label((x + 1.15 * size, y), name, 0.85 * size, anchor="start"))
        x += size * (2.0 + 0.55 * len(name))
    return Drawing((left, top, width, height + 2.2 * size), [*drawing.shapes, *names], drawing.scale, drawing.title)


def gadget_picture(gadget: Gadget) -> Drawing:
    """A gadget close up, with the cells that it touches."""
    state, kinds = gadget.state, _ground(gadget.state)
    kinds[np.frombuffer(state.contents, np.uint8) & 7 < 6] = _WIRE
    for label, cell in gadget.labels.items():
        kinds[state.board.index(cell)] = _CLAIM if label.startswith("claim") else _CLAUSE
    return _drawing(state, kinds, (1, 1), f"the {gadget.name} gadget")


def _ground(state: TumbleweedState) -> NDArray[np.int64]:
    return np.where(np.frombuffer(state.contents, np.uint8) == encode(RED, 6), _RED_6, _WHITE_6)


def _drawing(state: TumbleweedState, kinds: NDArray[np.int64], margins: tuple[int, int] | None, title: str) -> Drawing:
    """The whole board, or the gadgets with so many columns to their west and east."""
    q, r, live = state.board.q, state.board.r, kinds >= _CLAIM
    shown = np.arange(len(q))
    if margins and live.any():
        columns = (q >= q[live].min() - margins[0]) & (q <= q[live].max() + margins[1])
        shown = np.flatnonzero(columns & (r >= r[live].min() - 1) & (r <= r[live].max() + 1))
    cells = list(zip(q[shown].tolist(), r[shown].tolist(), strict=True)) if len(shown) <= MOST_HEXAGONS else []
    shapes: list[Shape] = [
        hexagon(cell, _COLOURS[kinds[index]], colours.PAPER) for cell, index in zip(cells, shown, strict=False)
    ]
    for cell, index in zip(cells, shown.tolist(), strict=False):
        shapes += stack_shapes(cell, decode(state.contents[index])) if live[index] else []
    if not cells:
        taken = live & (np.frombuffer(state.contents, np.uint8) >= encode(WHITE, 0))
        shapes = _runs(q[shown], r[shown], np.where(taken, _TAKEN, kinds)[shown])
    xs, ys = q[shown] + r[shown] / 2, r[shown] * ROW_HEIGHT
    box = float(xs.min()) - 0.7, float(ys.min()) - 0.7, float(np.ptp(xs)) + 1.4, float(np.ptp(ys)) + 1.4
    return Drawing(box, shapes, min(40, 800 / box[2]), title)


def _runs(q: NDArray[np.int64], r: NDArray[np.int64], kinds: NDArray[np.int64]) -> list[Shape]:
    """Cells in reading order, as one stroke for each run of one kind along a line."""
    starts = np.flatnonzero((np.diff(r, prepend=r[0] - 1) != 0) | (np.diff(kinds, prepend=-1) != 0))
    shapes: list[Shape] = []
    for first, last in sorted(zip(starts, [*starts[1:] - 1, len(q) - 1], strict=True), key=lambda run: kinds[run[0]]):
        start, end = (cell_point((int(q[index]), int(r[index]))) for index in (first, last))
        colour = _COLOURS[kinds[first]]
        shapes.append(Circle(start, 0.55, colour) if start == end else Curve(start, ((end,),), colour, 1, cap="round"))
    return shapes
