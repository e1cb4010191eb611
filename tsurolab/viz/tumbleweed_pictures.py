"""Tumbleweed positions. Neighbouring cells are one unit apart, with the centre at the origin."""

import math
import re
from collections.abc import Mapping

from tsurolab.errors import BadValue, TooLarge, shown
from tsurolab.games.tumbleweed.board import Axial, axial, cell_name, row_span
from tsurolab.games.tumbleweed.stacks import COLOURS, Stack, decode
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Drawing, Label, Point, Shape, polygon, rectangle

MOST_DRAWN = 10_000
ROW_HEIGHT = math.sqrt(3) / 2
_STACK_COLOURS = {0: colours.RED_STACK, 1: colours.WHITE_STACK, None: colours.NEUTRAL_STACK}


def cell_point(cell: Axial) -> Point:
    q, r = cell
    return q + r / 2, r * ROW_HEIGHT


def hexagon(cell: Axial, fill: str, stroke: str | None = colours.TILE_EDGE) -> Shape:
    (x, y), radius = cell_point(cell), 1 / math.sqrt(3)
    angles = [math.pi * corner / 3 for corner in range(6)]
    return polygon([(x + radius * math.sin(a), y - radius * math.cos(a)) for a in angles], fill, stroke, 0.025)


def stack_shapes(cell: Axial, stack: Stack) -> list[Shape]:
    at, colour = cell_point(cell), _STACK_COLOURS[stack[0]]
    return [
        Circle(at, 0.39, colour, colours.INK, 0.03),
        Label(at, str(stack[1]), 0.46, colours.readable_on(colour), bold=True),
    ]


def tumbleweed_picture(
    state: TumbleweedState,
    fills: Mapping[str, str] | None = None,
    caption: bool = True,
    labels: Mapping[str, object] | None = None,
) -> Drawing:
    """The board and its stacks. `fills` colours cells, and `labels` writes on empty ones. A wall is dark ground."""
    board, size = state.board, state.game.size
    if len(board) > MOST_DRAWN:
        raise TooLarge(f"{len(board):,} playable cells are too many to draw one by one; the limit is {MOST_DRAWN:,}")
    filled = {axial(size, cell): colour for cell, colour in (fills or {}).items()}
    if labels is not None and not hasattr(labels, "items"):
        raise BadValue(f"labels must be {{cell: text}}, not {shown(labels)}")
    texts = {axial(size, cell): str(text) for cell, text in (() if labels is None else labels.items())}
    empty = {cell for cell, code in zip(board.cells(), state.contents, strict=True) if not code}
    if taken := [cell for cell in texts if cell not in empty]:
        raise BadValue(f"labels go on empty cells, but {cell_name(size, taken[0])} is not one")
    xs, ys = zip(*map(cell_point, list(board.cells()) or [(0, 0)]), strict=True)
    left, top, width, height = min(xs) - 1.2, min(ys) - 0.8, max(xs) - min(xs) + 2.4, max(ys) - min(ys) + 1.6
    shapes: list[Shape] = [rectangle((left, top), (width, height), colours.WALL)] if board.walled else []
    shapes += [hexagon(cell, filled.get(cell, colours.CELL)) for cell in board.cells()]
    for cell, code in zip(board.cells(), state.contents, strict=True):
        if code:
            shapes += stack_shapes(cell, decode(code))
        elif cell in texts:
            fill = filled.get(cell, colours.CELL)
            ink = colours.readable_on(fill) if re.fullmatch("#[0-9a-fA-F]{6}", fill) else colours.INK
            shapes.append(Label(cell_point(cell), texts[cell], 1.3 / max(3, len(texts[cell])), ink))
        elif state.game.playable:  # its rows have no ends to count from
            shapes.append(Label(cell_point(cell), cell_name(size, cell), 0.28, colours.FAINT))
    if not board.walled:
        for r in range(1 - size, size):
            span = row_span(size, r)
            for q, beyond in ((span[0], -0.95), (span[-1], 0.95)):
                x, y = cell_point((q, r))
                shapes.append(Label((x + beyond, y), cell_name(size, (q, r)), 0.32, colours.FAINT))
        left, width = left - 0.2, width + 0.4
    if caption:
        text = _caption(state)
        shapes.append(Label((left + width / 2, top + height + 0.25), text, min(0.4, width / max(19, 0.6 * len(text)))))
        height += 0.7
    return Drawing(
        (left, top, width, height), shapes, min(40, max(32, 480 / width), 900 / width), f"Tumbleweed, size {size}"
    )


def _caption(state: TumbleweedState) -> str:
    if state.phase != "play":
        return "Seat 0 sets up" if state.phase == "setup" else "Seat 1 chooses a colour"
    red, white = state.score
    score = f"Red {red}, White {white}" + " with komi" * bool(state.game._komi)
    if not state.is_over:
        return f"{score}: {COLOURS[state.player]} to move"
    return f"{score}: " + ("a draw" if red == white else f"{COLOURS[state.winners[0]]} wins")
