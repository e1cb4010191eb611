"""Pictures of a compiled board and of its gadgets. The wall is left blank."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadValue, one_of
from tsurolab.games.tumbleweed.board import DIRECTIONS, OFF, Axial
from tsurolab.games.tumbleweed.stacks import RED, WHITE, decode
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.reductions.compiler import Part, Reduction
from tsurolab.reductions.gadgets import Gadget
from tsurolab.reductions.strategy import held
from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Curve, Drawing, Label, Point, Shape, rectangle
from tsurolab.viz.tumbleweed_pictures import ROW_HEIGHT, cell_point, hexagon, stack_shapes

Cells = NDArray[np.int64]
Box = tuple[float, float, float, float]

PART_COLOURS = {  # parts that touch differ in lightness too, for greyscale
    "variable": "#f0e442",
    "diode": "#e69f00",
    "wire": "#8fd0f5",
    "key": "#862a6c",
    "clock": "#2aa884",
    "gate": "#7a6a58",
    "chamber": "#eadfc4",
    "prize": "#d9d4ec",
}
ROOMS = ("chamber", "prize")
MOST_HEXAGONS = 4_000
_SECOND_CHAMBER = "#dfd1ad"  # from afar, the wall between two chambers is too thin to see
_OWNER_COLOURS = {RED: colours.RED_STACK, WHITE: colours.WHITE_STACK, None: colours.NEUTRAL_STACK}


def reduction_picture(reduction: Reduction, state: TumbleweedState | None = None, rooms: bool = True) -> Drawing:
    """The board with its parts coloured and named, at the start or in `state`. `rooms=False` leaves out the rooms."""
    one_of("rooms", rooms, True, False)
    state = reduction.state if state is None else state
    if not isinstance(state, TumbleweedState) or state.board != reduction.state.board:
        raise BadValue("state= must be a position reached from this reduction's state")
    shapes, (left, top, width, height) = board_shapes(reduction, state, rooms)
    if width < (least := max(14, 0.7 * height)):
        left, width = left - (least - width) / 2, least
    kinds = [kind for kind in PART_COLOURS if rooms or kind not in ROOMS]
    size = width / 46
    swatches = {**{kind: PART_COLOURS[kind] for kind in kinds}, "wall": colours.PAPER}
    x, y = left + (width - size * sum(2.0 + 0.62 * len(kind) for kind in swatches) * 0.9) / 2, top + height + size
    for kind, colour in swatches.items():
        shapes.append(rectangle((x, y - 0.45 * size), (0.9 * size, 0.9 * size), colour, colours.FAINT, size / 25))
        shapes.append(Label((x + 1.15 * size, y), kind, 0.85 * size, anchor="start"))
        x += 0.9 * size * (2.0 + 0.62 * len(kind))
    height += 2.2 * size
    return Drawing((left, top, width, height), shapes, min(26, 800 / width, 900 / height), repr(reduction)[1:-1])


def board_shapes(
    reduction: Reduction, state: TumbleweedState, rooms: bool, numbers: Mapping[int, int] | None = None
) -> tuple[list[Shape], Box]:
    """The parts, their stacks and their names. Given `numbers` for some cells, stacks show those, not their heights."""
    parts = [part for part in reduction.parts if rooms or part.kind not in ROOMS]
    cells = np.concatenate([part.cells for part in parts])
    xs, ys = cells[:, 0] + cells[:, 1] / 2, cells[:, 1] * ROW_HEIGHT
    margin = 1.5 + float(np.ptp(xs)) / 60
    box = (xs.min() - margin, ys.min() - margin, np.ptp(xs) + 2 * margin, np.ptp(ys) + 2 * margin)
    detailed = len(cells) <= MOST_HEXAGONS
    shapes: list[Shape] = []
    stacks: list[Shape] = []
    names: list[Shape] = []
    for number, part in enumerate(parts):
        indices = state.board.indices(*part.cells.T)
        codes, colour = np.frombuffer(state.contents, np.uint8)[indices], PART_COLOURS[part.kind]
        if part.kind == "chamber" and number % 2 and not detailed:
            colour = _SECOND_CHAMBER
        if detailed or part.kind not in (*ROOMS, "wire", "clock"):
            shapes += [hexagon((q, r), colour, colours.PAPER) for q, r in part.cells.tolist()]
        else:
            shapes += _blocks(part.cells, colour) if part.kind in ROOMS else [_stroke(part.cells, colour)]
        if part.kind in ROOMS and not (detailed and codes.any()):  # a name would hide the stacks
            names.append(_room_name(part, box[2]))
        if part.kind in ROOMS and not detailed:
            stacks += _blocks(part.cells[held(codes, RED)], colours.RED_STACK)
            stacks += _blocks(part.cells[held(codes, WHITE)], colours.GRID)
            continue
        for (q, r), index in zip(part.cells[codes > 0].tolist(), indices[codes > 0].tolist(), strict=True):
            owner, height = decode(state.contents[index])
            if numbers is None:
                stacks += stack_shapes((q, r), (owner, height))
            else:
                stacks += _numbered((q, r), _OWNER_COLOURS[owner], None if owner is None else numbers.get(index))
    names += [*_gadget_names(parts, "variable", box[2]), *_gadget_names(parts, "key", box[2])]
    return [*shapes, *stacks, *names], (float(box[0]), float(box[1]), float(box[2]), float(box[3]))


def _numbered(cell: Axial, colour: str, number: int | None) -> list[Shape]:
    if number is None:
        return [Circle(cell_point(cell), 0.3, colour, colours.INK, 0.04)]
    label = Label(cell_point(cell), str(number), 0.8 if number < 10 else 0.55, colours.readable_on(colour), bold=True)
    return [Circle(cell_point(cell), 0.52, colour, colours.INK, 0.05), label]


def _stroke(cells: Cells, colour: str) -> Shape:
    """A corridor, as a line through its ends and bends."""
    bends = np.flatnonzero(np.diff(cells, 2, axis=0).any(axis=1)) + 1
    points = [cell_point((q, r)) for q, r in cells[[0, *bends, -1]].tolist()]
    return Curve(points[0], tuple((point,) for point in points[1:]), colour, 1, cap="round")


def _blocks(cells: Cells, colour: str) -> list[Shape]:
    """A room as a few rectangles: unbroken pieces of rows, merged where they lie one under another."""
    cells = cells[np.lexsort(cells.T)]
    starts = np.flatnonzero((np.diff(cells, axis=0, prepend=cells[:1]) != (1, 0)).any(axis=1))
    blocks: list[list[int]] = []
    growing: dict[tuple[int, int, int], list[int]] = {}
    for (q, r), length in zip(cells[starts].tolist(), np.diff(starts, append=len(cells)).tolist(), strict=True):
        left = 2 * q + r  # in half cells
        above = [key for shift in (-1, 0, 1) if (key := (left + shift, length, r - 1)) in growing]
        if above:
            block = growing.pop(above[0])
            block[3] += 1
        else:
            blocks.append(block := [left, length, r, 1])
        growing[block[0], length, r] = block
    return [
        rectangle((left / 2 - 0.5, (r - 0.6) * ROW_HEIGHT), (length, (rows + 0.2) * ROW_HEIGHT), colour)
        for left, length, r, rows in blocks
    ]


def _gadget_names(parts: list[Part], kind: str, width: float) -> Iterator[Shape]:
    """A variable's name stands east of it and a key's west, as large as the gap to the next one allows."""
    row = [(part.name, cell_point(tuple(part.cells[0].tolist()))) for part in parts if part.kind == kind]
    side = 1 if kind == "variable" else -1
    for name, (x, y) in row:
        gap = min((ahead for _, (other, _) in row if (ahead := side * (other - x)) > 0), default=12)
        size = max(0.85 if len(name) < 5 else 0.7, min(width / 65, (gap - 3.5) / (0.7 * len(name))))
        extra = max(0, size - 0.85)
        at = x + side * (0.75 + min(extra, 0.7)), y - side * extra * 0.5
        yield Label(at, name, size, anchor="start" if side > 0 else "end", bold=True)


def _room_name(part: Part, width: float) -> Shape:
    rows, counts = np.unique(part.cells[:, 1], return_counts=True)
    block = rows[counts == np.bincount(counts, weights=counts).argmax()]
    row = int(block[len(block) // 2])
    columns = part.cells[part.cells[:, 1] == row, 0]
    text = part.name.removeprefix("chamber of ")
    at = float(np.median(columns)) + row / 2, row * ROW_HEIGHT
    return Label(at, text, min(width / 28, 1.15 * len(columns) / max(3, len(text))), bold=True)


_LABEL_KINDS = {"x": "variable", "d1": "diode", "d2": "diode", "door": "chamber"}


def gadget_picture(gadget: Gadget) -> Drawing:
    """A gadget's small position close up, with the cells that its facts speak of named."""
    board = gadget.state.board
    cells = list(board.cells())
    labels = {board.index(cell): label for label, cell in gadget.labels.items()}
    usual = {"chamber": "chamber", "prize": "prize", "clock": "clock"}.get(gadget.name, "wire")
    shapes: list[Shape] = []
    spots: list[Point] = []
    for index, (cell, code) in enumerate(zip(cells, gadget.state.contents, strict=True)):
        word = labels.get(index, "").partition(" ")[0]
        kind = _LABEL_KINDS.get(word, word if word in PART_COLOURS else "gate" if code & 7 == 1 else usual)
        shapes.append(hexagon(cell, colours.BOARD if code & 7 == 6 else PART_COLOURS[kind]))
        shapes += stack_shapes(cell, decode(code)) if code else []
    for index, label in labels.items():
        (q, r), stacked = cells[index], bool(gadget.state.contents[index])
        if not stacked:
            shapes.append(Label(cell_point((q, r)), label, 0.32, colours.PAPER if "key" in label else colours.INK))
            continue
        # A stack's name stands in the wall beside it, or failing that above or below.
        order = (0, 3, 2, 4, 1, 5)
        dq, dr = next(DIRECTIONS[d] for d in order if board.neighbours[index, d] == OFF)
        x, y = cell_point((q + dq, r + dr))
        east = dq + dr / 2 > 0
        shapes.append(
            Label((x + (-0.4 if east else 0.4), y - 0.1 * dr), label, 0.34, anchor="start" if east else "end")
        )
        spots.append((x + (0.2 if east else -0.2), y - 0.4 * dr))
    xs, ys = zip(*map(cell_point, cells), *spots, strict=True)
    box = min(xs) - 0.7, min(ys) - 0.7, max(xs) - min(xs) + 1.4, max(ys) - min(ys) + 1.4
    return Drawing(box, shapes, 46, f"the {gadget.name} gadget")
