"""Tiled boards with their paths in colour, and witnesses."""

import colorsys
from collections.abc import Mapping

from tsurolab.errors import BadValue, one_of, shown
from tsurolab.games.path_board import Grid, Place
from tsurolab.paths.board import TiledBoard
from tsurolab.paths.witness import BoardWitness, Extreme, GameWitness
from tsurolab.viz import colours
from tsurolab.viz.drawing import Drawing, Label, Shape, rectangle
from tsurolab.viz.tsuro_pictures import board_shapes, far_corner, margin_and_scale, pawn_shapes

GOLDEN_TURN = 0.381966  # hues this far apart never repeat, and neighbours in the order differ most
SHADES = ((0.42, 0.9), (0.68, 0.95), (0.3, 0.75))  # lightness and saturation


def route_colour(number: int) -> str:
    rgb = colorsys.hls_to_rgb((0.57 + number * GOLDEN_TURN) % 1, *SHADES[number % len(SHADES)])
    return "#" + bytes(round(255 * part) for part in rgb).hex()


def grid_picture(grid: Grid) -> Drawing:
    """The empty cells, with their rows and columns."""
    return _drawing(TiledBoard.from_squares(grid, {}), {}, [], repr(grid))


def board_picture(board: TiledBoard, show: str = "all") -> Drawing:
    """Each route in its own colour. `show` may also be "paths", "loops" or "longest", which leaves the rest plain."""
    one_of("show", show, "all", "paths", "loops", "longest")
    longest = (board.longest_path,) if board.longest_path else ()
    routes = {"all": board.paths + board.loops, "paths": board.paths, "loops": board.loops, "longest": longest}[show]
    by_length = sorted(routes, key=lambda route: -route.length)
    trails = {route.ends[0]: route_colour(number) for number, route in enumerate(by_length)}
    return _drawing(board, trails, [], repr(board).strip("<>"))


def board_witness_picture(witness: BoardWitness, show: str | None = None) -> Drawing:
    """The board, with what its question counts in colour."""
    asked = {"longest_path": "longest", "most_loops": "loops"}.get(witness.question, "all")
    return board_picture(witness.board, show or asked)


def game_witness_picture(witness: GameWitness) -> Drawing:
    """The last position. Each pawn is drawn on its notch with its trail, and each tile has its move number."""
    marks: list[Shape] = []
    for number, state in enumerate(witness.states[:-1], start=1):
        pawn = state.pawns[state.player]
        assert pawn is not None
        x, y = witness.game.grid.corners(pawn.square)[0]
        marks += [rectangle((x + 0.02, y + 0.02), (0.24, 0.18), colours.PAPER)]
        marks += [Label((x + 0.14, y + 0.11), str(number), 0.165)]
    for seat, start in enumerate(witness.starts):
        marks += pawn_shapes(seat, witness.game.grid.point(start, -0.08))
    trails = dict(zip(witness.starts, colours.PLAYERS, strict=False))
    return _drawing(witness.board, trails, marks, f"a game of {len(witness.tiles)} tiles")


def extreme_picture(found: Extreme) -> Drawing:
    if found.witness is None:
        raise BadValue(f"there is nothing to draw: {shown(found)}")
    if isinstance(found.witness, BoardWitness):
        return board_witness_picture(found.witness)
    return game_witness_picture(found.witness)


def _drawing(board: TiledBoard, trails: Mapping[Place, str], marks: list[Shape], title: str) -> Drawing:
    grid = board.grid
    shapes = board_shapes(grid, board.tiles, trails) + marks
    (right, bottom), (margin, scale) = far_corner(grid), margin_and_scale(grid)
    width, height = right + margin + 0.25, bottom + margin + 0.25
    return Drawing((-margin, -margin, width, height), shapes, min(scale, 900 / width), title)
