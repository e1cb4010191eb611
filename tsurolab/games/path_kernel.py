"""Paths on a grid, for kernels. Only the two ends of each path are kept, so no path is ever walked.

`links` is an array of shorts. A point is a port of a cell: its low bits are the port, and none is below
FIRST_POINT. For a point of an empty cell, `links` gives the other end of the path that leaves the cell there:
another such point, a pawn's seat, or EDGE. For a seat it gives the pawn's point.
The tables here are those of Tsuro's own tiles.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tsurolab.games.path_board import PORTS, Grid, Place, Square
from tsurolab.runner.bits import Pointer, bytes_at, lowest_bit, words_at
from tsurolab.runner.jit import inline, inner
from tsurolab.tiles.listing import all_tiles
from tsurolab.tiles.tile import Tile

EDGE = 8
FIRST_POINT = 16
LARGEST_SIZE = 63  # its points still fit in a short

# A set of tiles is a word with a bit for each of these. A set of placements is two words: bit t of the first and
# second is tile t's first and second orientation, and bit 35 + t its third and fourth. They fit as the 20 tiles with
# four orientations come first.
TILES = tuple(sorted(all_tiles(), key=lambda tile: -len(tile.orientations())))
TILE_COUNT = len(TILES)
TILE_NUMBERS = {tile: number for number, tile in enumerate(TILES)}
PLACEMENTS = {
    64 * (turn % 2) + TILE_COUNT * (turn // 2) + number: turned
    for number, tile in enumerate(TILES)
    for turn, turned in enumerate(tile.orientations())
}
PLACEMENT_CODES = {tile: code for code, tile in PLACEMENTS.items()}


def _placement_set(codes: list[int]) -> list[int]:
    return [sum(1 << code % 64 for code in codes if code // 64 == word) for word in range(2)]


def _tables() -> tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int64]]:
    mates, paths = np.zeros((128, PORTS), np.int8), np.zeros((128, PORTS), np.int8)
    for code, tile in PLACEMENTS.items():
        mates[code], paths[code] = tile.mates, np.ravel(tile.paths)
    leads = np.zeros((PORTS, 2, 16, 2), np.int64)
    for port, way_out in np.ndindex(PORTS, PORTS):
        placements = _placement_set([code for code, tile in PLACEMENTS.items() if tile.mates[port] == way_out])
        leads[port, way_out // 4, np.arange(16) >> way_out % 4 & 1 == 1] |= placements
    return mates, paths, leads


_MATES, _PATHS, _LEADS = _tables()
_ALL_LOW, _ALL_HIGH = _placement_set(list(PLACEMENTS))


@inline
def placements_of(tiles: int) -> tuple[int, int]:
    """Every orientation of a set of tiles."""
    both = tiles | tiles << TILE_COUNT
    return both & _ALL_LOW, both & _ALL_HIGH


@inline
def tile_of(placement: int) -> int:
    bit = placement & 63
    return bit - TILE_COUNT if bit >= TILE_COUNT else bit


@inline
def mates_of(placement: int) -> Pointer:
    return bytes_at(_MATES, placement)


@inline
def first_from(seats: int, seat: int) -> int:
    """The first of a set of seats, going round from `seat`."""
    return (seat + lowest_bit((seats | seats << 8) >> seat)) & 7


@inline
def leading_to(port: int, ways_out: int) -> tuple[int, int]:
    """The placements that join `port` to one of a set of ports."""
    low, high = (
        words_at(_LEADS, 64 * port + 2 * (ways_out & 15)),
        words_at(_LEADS, 64 * port + 32 + 2 * (ways_out >> 4)),
    )
    return low[0] | high[0], low[1] | high[1]


@inline
def end_of_path(links: Pointer, point: int, mates: Pointer, port_mask: int) -> int:
    """Where the path from a point would end, with a tile on its cell."""
    cell = point & ~port_mask
    end: int = links[cell | mates[point & port_mask]]
    while end & ~port_mask == cell:
        end = links[cell | mates[end & port_mask]]
    return end


@inner
def _drop_fatal(links: Pointer, point: int, placements: int, doubtful: int, offset: int) -> int:
    while doubtful:
        bit = lowest_bit(doubtful)
        doubtful &= doubtful - 1
        placements &= ~((end_of_path(links, point, mates_of(offset + bit), 7) < FIRST_POINT) << bit)
    return placements


@inline
def safe_placements(links: Pointer, point: int, low: int, high: int) -> tuple[int, int]:
    """Those of a set of placements that take the pawn at `point` to an empty square."""
    square = point & ~7
    fatal = returning = 0
    for port in range(PORTS):
        end = links[square + port]
        fatal |= (end < FIRST_POINT) << port
        returning |= (end & ~7 == square) << port
    fatal_low, fatal_high = leading_to(point & 7, fatal)
    back_low, back_high = leading_to(point & 7, returning)
    low, high = low & ~fatal_low, high & ~fatal_high
    if low & back_low | high & back_high:  # rare: the path comes back to this square
        low, high = (
            _drop_fatal(links, point, low, low & back_low, 0),
            _drop_fatal(links, point, high, high & back_high, 64),
        )
    return low, high


@inline
def join(links: Pointer, cell: int, ports: Pointer, paths: int) -> int:
    """Join pairs of ports on the cell whose first point is `cell`. Returns the seats whose paths are now closed."""
    closed = 0
    for path in range(paths):
        one, other = links[cell + ports[2 * path]], links[cell + ports[2 * path + 1]]
        links[one], links[other] = other, one
        closed |= (1 << (one & 15) | 1 << (other & 15)) * (one | other < FIRST_POINT)
    return closed & (1 << EDGE) - 1


@inline
def lay(links: Pointer, square: int, placement: int) -> int:
    return join(links, square, bytes_at(_PATHS, placement), 4)


def port_bits(ports: int) -> int:
    return (ports - 1).bit_length()


@lru_cache(maxsize=16)
def _first_points(grid: Grid, bits: int) -> dict[Square, int]:
    return {cell: max(FIRST_POINT, 1 << bits) + (number << bits) for number, cell in enumerate(grid.cells)}


def point_of(grid: Grid, place: Place, bits: int = 3) -> int:
    return _first_points(grid, bits)[place.square] + place.port


@lru_cache(maxsize=16)
def _across(grid: Grid, bits: int) -> NDArray[np.intp]:
    """The `links` of an empty board."""
    firsts = np.array(list(_first_points(grid, bits).values()))
    cell, port = np.divmod(grid.facing, grid.ports)
    links = np.full(firsts[-1] + (1 << bits), EDGE)
    links[firsts[:, None] + np.arange(grid.ports)] = np.where(grid.facing < 0, EDGE, firsts[cell] + port)
    return links


def link_table(
    grid: Grid, board: Mapping[Square, Tile], pawns: Sequence[Place | None], bits: int = 3
) -> NDArray[np.int16]:
    """The `links` of a position, with so many `bits` for a port."""
    across, ports = _across(grid, bits), np.arange(grid.ports)
    firsts = np.fromiter(map(_first_points(grid, bits).__getitem__, board), np.intp, len(board))[:, None]
    mates = np.frombuffer(b"".join([bytes(tile.mates) for tile in board.values()]), np.uint8).reshape(-1, grid.ports)
    onward = np.arange(len(across))  # where a path that enters at a point goes next
    onward[firsts + ports] = np.where(mates == ports, EDGE, across[firsts + mates])
    for _ in range((mates.size // 2 + 1).bit_length()):  # each round doubles the stride
        onward = onward[onward]
    links: NDArray[np.int16] = onward[across].astype(np.int16)
    links[firsts + ports] = EDGE
    for seat, pawn in enumerate(pawns):
        if pawn is not None:
            links[seat] = point = point_of(grid, pawn, bits)
            links[point] = seat
    return links


def placement_words(placements: Iterable[Tile]) -> list[int]:
    """Tiles as laid, as the two words of a set of placements."""
    return _placement_set([PLACEMENT_CODES[tile] for tile in placements])
