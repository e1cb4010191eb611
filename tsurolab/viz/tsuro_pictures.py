"""Boards and Tsuro positions, in the units of `Grid.centre`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tsurolab.errors import TooLarge
from tsurolab.games.path_board import Grid, Place, Square, crossings
from tsurolab.games.path_game import MOST_TILES
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.tiles.tile import Path, Tile
from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Curve, Drawing, Label, Point, Shape, moved, polygon, rectangle
from tsurolab.viz.tile_pictures import tile_shapes
from tsurolab.viz.tsuro_wires import wire_shapes

LARGEST_DRAWN = 200
MARGIN = 0.5
HAND_SCALE = 0.58
TSURO_GRID = Grid(6, 6)


def place_point(place: Place, inwards: float = 0) -> Point:
    """Where a place lies on a flat board of Tsuro tiles, of any size."""
    return TSURO_GRID.point(place, inwards)


def board_shapes(grid: Grid, board: Mapping[Square, Tile], trails: Mapping[Place, str] | None = None) -> list[Shape]:
    """The grid, its notches and its tiles. The path that enters by each place of `trails` takes that colour."""
    if max(grid.rows, grid.columns) > LARGEST_DRAWN:
        raise TooLarge(f"a board of {grid.rows} by {grid.columns} is too large to draw; the limit is {LARGEST_DRAWN}")
    shapes, rim = _rectangle_shapes(grid) if grid.is_rectangle else _cell_shapes(grid)
    for row in range(grid.rows if grid.sides == 4 else 0):
        shapes += [Label((-0.33, row + 0.5), str(row), 0.19, colours.FAINT)]
    for column in range(grid.columns if grid.sides == 4 else 0):
        shapes += [Label((column + 0.5, -0.33), str(column), 0.19, colours.FAINT)]
    highlights: defaultdict[Square, dict[Path, str]] = defaultdict(dict)
    for start, colour in (trails or {}).items():
        for way_in, way_out in crossings(board, start, grid.across):
            highlights[way_in.square][min(way_in.port, way_out.port), max(way_in.port, way_out.port)] = colour
    tiles = []
    for cell, tile in board.items():
        (x, y), scale = grid.centre(cell), -1 if grid.is_upside_down(cell) else 1
        drawn = tile_shapes(tile, highlights[cell], colours.IDLE_PATH if trails else colours.PATH)
        tiles.append(moved(drawn, (x - scale / 2, y - scale / 2), scale))
    # All the faces go first, so that no tile's edge cuts its neighbour's paths.
    shapes += [tile[0] for tile in tiles] + rim
    shapes += [Curve(grid.point(notch), ((grid.point(notch, -0.09),),), colours.PATH, 0.04) for notch in grid.notches]
    return shapes + [shape for tile in tiles for shape in tile[1:]]


def far_corner(grid: Grid) -> Point:
    """The right and the bottom of a grid's picture, holes included."""
    if grid.sides == 4:
        return grid.columns, float(grid.rows)
    right, bottom = map(
        max, zip(*(at for cell in replace(grid, holes=()).cells for at in grid.corners(cell)), strict=True)
    )
    return right, bottom


def margin_and_scale(grid: Grid) -> tuple[float, float]:
    """Only squares have their numbers in the margin, and other cells are smaller."""
    return (MARGIN, 64) if grid.sides == 4 else (0.25, 90)


def _rectangle_shapes(grid: Grid) -> tuple[list[Shape], list[Shape]]:
    """As `_cell_shapes`, in a shape a row and column: a game's board may be large, and is drawn at every move."""
    size = grid.columns, grid.rows
    shapes: list[Shape] = [rectangle((0, 0), size, colours.BOARD)]
    shapes += [Curve((0, row), (((grid.columns, row),),), colours.GRID, 0.012) for row in range(grid.rows)]
    shapes += [Curve((column, 0), (((column, grid.rows),),), colours.GRID, 0.012) for column in range(grid.columns)]
    return shapes, [rectangle((0, 0), size, None, colours.PATH, 0.025)]


def _cell_shapes(grid: Grid) -> tuple[list[Shape], list[Shape]]:
    """The empty cells, and their rim. Edges that are joined have matching arrows, as a topologist draws them."""
    shapes: list[Shape] = [polygon(grid.corners(cell), colours.BOARD, colours.GRID, 0.012) for cell in grid.cells]
    rim: list[Shape] = []
    for cell in grid.cells:
        corners = grid.corners(cell)
        for side, (start, end) in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True)):
            if grid.neighbour(cell, side) is None:
                rim.append(Curve(start, ((end,),), colours.PATH, 0.025, cap="round"))
        if grid.sides != 4:
            shapes.append(Label(grid.centre(cell), f"{cell[0]},{cell[1]}", 0.03 * grid.sides, colours.FAINT))
    height, width = grid.periods
    for x in (-0.13, width + 0.13) if width else ():
        rim.append(_arrowhead(complex(x, grid.rows / 2), -1j))
    for y in (-0.13, height + 0.13) if height else ():
        rim += [_arrowhead(complex(grid.columns / 2 + ahead, y), 1) for ahead in (-0.06, 0.06)]
    return shapes, rim


def _arrowhead(middle: complex, heading: complex) -> Curve:
    left, tip, right = (middle + 0.07 * heading * corner for corner in (-1 - 1j, 1, -1 + 1j))
    return Curve((left.real, left.imag), (((tip.real, tip.imag),), ((right.real, right.imag),)), colours.INK, 0.03)


def pawn_shapes(seat: int, at: Point, radius: float = 0.145) -> list[Shape]:
    colour = colours.PLAYERS[seat]
    return [
        Circle(at, radius, colour, colours.INK, 0.018),
        Label(at, str(seat), 1.35 * radius, colours.readable_on(colour), bold=True),
    ]


def seat_panel(hands: Sequence[Sequence[Tile]], notes: Sequence[str]) -> list[Shape]:
    """A row for each seat, 0.75 high: its pawn, its hand and a note."""
    shapes: list[Shape] = []
    for seat, (hand, note) in enumerate(zip(hands, notes, strict=True)):
        middle = 0.75 * seat + 0.375
        shapes += pawn_shapes(seat, (0.15, middle))
        for number, tile in enumerate(hand):
            shapes += moved(tile_shapes(tile), (0.42 + 0.65 * number, middle - HAND_SCALE / 2), HAND_SCALE)
        shapes += [Label((0.45 + 0.65 * len(hand), middle), note, 0.19, anchor="start")] if note else []
    return shapes


def offer_shapes(tiles: Sequence[Tile]) -> list[Shape]:
    """The tiles on offer in a trade, three to a row."""
    shapes: list[Shape] = [Label((0.42, 0.2), "on offer" if tiles else "nothing on offer", 0.19, anchor="start")]
    for number, tile in enumerate(tiles):
        shapes += moved(tile_shapes(tile), (0.42 + 0.65 * (number % 3), 0.4 + 0.65 * (number // 3)), HAND_SCALE)
    return shapes


def tsuro_picture(state: TsuroState, hands: bool = True) -> Drawing:
    """The board with each pawn's trail, and beside it the hands unless `hands=False`.

    Of a board with over a thousand tiles it shows the pawns, and the paths from the empty squares among the tiles.
    """
    grid = state.game.grid
    pawns = {seat: pawn for seat, pawn in enumerate(state.pawns) if pawn}
    if len(state.laid) > MOST_TILES and grid.is_standard and state.game.has_tsuro_tiles:
        return _large_picture(state, pawns)
    shapes = board_shapes(grid, state.board, {grid.across(p): colours.PLAYERS[seat] for seat, p in pawns.items()})
    radius = 0.145 if grid.sides == 4 else 0.1
    for seat, pawn in pawns.items():
        shapes += pawn_shapes(seat, grid.point(pawn, 0.04 if grid.sides == 4 else 0), radius)
    (right, height), (margin, scale) = far_corner(grid), margin_and_scale(grid)
    width = right + margin + 0.25
    if hands:
        notes = [_note(state, seat) for seat in range(state.seats)]
        panel, rows = seat_panel(state.hands, notes), 0.75 * state.seats
        wide = max(0.9 + 0.65 * len(hand) + 0.115 * len(note) for hand, note in zip(state.hands, notes, strict=True))
        if state.trade is not None:
            panel += moved(offer_shapes(state.trade.offered), (0, rows))
            wide, rows = max(wide, 2.95), rows + 0.4 + 0.65 * -(-len(state.trade.left) // 3)
        shapes += moved(panel, (right + 0.4, 0), shrink := 64 / scale)
        width, height = width + wide * shrink + 0.2 * (shrink < 1), max(height, rows * shrink)
    title = f"Tsuro for {state.seats} players, after {len(state.laid)} tiles"
    return Drawing((-margin, -margin, width, height + margin + 0.25), shapes, min(scale, 900 / width), title)


def _large_picture(state: TsuroState, pawns: Mapping[int, Place]) -> Drawing:
    shapes, (left, top, width, height) = wire_shapes(state.board, [pawn.square for pawn in pawns.values()])
    radius = max(width, height) / 110
    shapes += [shape for seat, pawn in pawns.items() for shape in pawn_shapes(seat, place_point(pawn), radius)]
    box = left - radius, top - radius, width + 2 * radius, height + 2 * radius
    return Drawing(
        box, shapes, 1000 / max(box[2:]), f"Tsuro for {state.seats} players, after {len(state.laid):,} tiles"
    )


def _note(state: TsuroState, seat: int) -> str:
    doing = "to move" if state.trade is None else "picks" if state.game.spoils == "pick" else "trades"
    notes = {
        "out": seat not in state.survivors,
        "wins": seat in state.winners,
        doing: seat == state.player and not state.is_over,
        "draws": seat == state.drawer,
        "dragon": seat == state.dragon,
    }
    return ", ".join(note for note, applies in notes.items() if applies)
