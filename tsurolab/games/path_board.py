"""Paths on a board of tiles. A board is {(row, column): tile}."""

from collections.abc import Callable, Iterator, Mapping

from tsurolab.errors import BadValue, shown
from tsurolab.tiles.grid import Grid as Grid  # released pickles look for Grid and Place here
from tsurolab.tiles.grid import Place as Place
from tsurolab.tiles.tile import Tile

Square = tuple[int, int]
Across = Callable[[Place], Place]

PORTS = 8


def square_tile(given: object) -> Tile:
    """A tile of these games, from a Tile or its text."""
    tile = given if isinstance(given, Tile) else Tile.parse(given)  # type: ignore[arg-type]
    if (tile.sides, tile.points) != (4, 2):
        raise BadValue(f"{tile} is not a square tile with two ports a side, such as 04-12-35-67")
    if tile.colours or tile.loose_ends:
        raise BadValue(f"{tile} has colours or loose ends, which the tiles of these games have not")
    return tile


def fitting_tile(grid: Grid, given: object) -> Tile:
    """A tile that can be laid in a game on this grid, from a Tile or its text."""
    tile = grid.tile(given)
    if tile.points != grid.points:
        if (grid.sides, grid.points) == (4, 2):
            square_tile(tile)
        raise BadValue(f"{tile} has points={tile.points}, and does not fit a cell of {shown(grid)}")
    if tile.colours:
        raise BadValue(f"{tile} has colours, which the tiles of these games have not")
    return tile


def short_text(tile: Tile) -> str:
    """A tile's text without its ports by side, which the grid gives."""
    return str(tile).partition("/")[0]


def crossings(
    board: Mapping[Square, Tile], start: Place, across: Across = Place.across
) -> Iterator[tuple[Place, Place]]:
    """The way in and the way out of each tile on the path from `start`, which stops at a loose end.

    A closed loop is gone round once. Beyond a flat board of Tsuro tiles, give the grid's own `across`.
    """
    place = start
    while (tile := board.get((place.row, place.column))) is not None and (port := tile.mates[place.port]) != place.port:
        way_out = Place(place.row, place.column, port)
        yield place, way_out
        place = across(way_out)
        if place == start:
            return


def follow(board: Mapping[Square, Tile], start: Place, across: Across = Place.across) -> Place:
    """Where the path from `start` first faces a loose end or a cell with no tile, which may lie off the board.

    On a closed loop it comes back to `start`.
    """
    place = start
    for _, way_out in crossings(board, start, across):
        place = across(way_out)
    return place
