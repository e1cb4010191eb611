"""Every large tile that a rectangle of tiles can make, by dynamic programming: equal parts are glued on only once."""

import gc
import struct
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadValue, TooLarge, whole_number
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.keyed import Keyed
from tsurolab.runner.progress import tracked
from tsurolab.tiles.gluing import seam
from tsurolab.tiles.listing import all_tiles
from tsurolab.tiles.tile import Tile, as_tiles, trusted_tile

MOST_WORK = 10**10  # gluings in one step times their ports: some minutes
MOST_HELD = 80_000_000  # large tiles times their ports: about 1.5 GB
CHUNK = 500_000  # gluings between two chances for Ctrl-C
LOOSE = -(2**15)

Rows = NDArray[np.int16]


class Blocks(NamedTuple):
    """Tiles of one shape. A row has each port's mate, and then, if there are colours, each port's colour or -1."""

    rows: Rows
    ways: NDArray[Any]
    ports_by_side: tuple[int, ...]


def block_pairings(rows: int, columns: int, tiles: Iterable[Tile | str] | None = None) -> dict[Tile, int]:
    """Find each large tile that a block of squares can make, and the number of ways to make it.

    Closed loops are dropped. With coloured tiles, a way counts only if the colours agree wherever two paths meet.

    Parameters
    ----------
    rows, columns
        The size of the block.
    tiles
        Each square holds any orientation of any of these. By default they are the 35.

    Returns
    -------
    dict
        {large tile: ways}.

    Examples
    --------
    >>> import tsurolab as tl
    >>> made = tl.block_pairings(1, 2)
    >>> len(made), sum(made.values()) == 105**2
    (4275, True)
    """
    rows, columns = whole_number("rows", rows, 1, 100), whole_number("columns", columns, 1, 100)
    if isinstance(tiles, Mapping):
        raise BadValue("tiles must be a list: a block repeats each tile freely, and takes no copies or weights")
    laid = sorted(
        {turned for tile in (all_tiles() if tiles is None else as_tiles(tiles)) for turned in tile.orientations()}
    )
    if len({tile.ports_by_side for tile in laid}) != 1 or laid[0].sides != 4:
        raise BadValue("tiles must be one or more four-sided tiles, all with the same ports by side")
    whole_number("the block's ports", (rows + columns) * len(laid[0].mates) // 2, 0, 10_000)
    palette = sorted({colour for tile in laid for colour in tile.colours if colour is not None})
    if palette and any(tile.paths and not tile.colours for tile in laid):
        raise BadValue("some of the tiles have coloured paths, and others have plain ones")
    numbers: dict[int | None, int] = {colour: number for number, colour in enumerate(palette)}
    table = [
        [*tile.mates, *(numbers.get(colour, -1) for colour in (tile.colours or [None] * len(tile.mates)) if palette)]
        for tile in laid
    ]
    kind = np.int64 if len(laid) ** (rows * columns) < 2**63 else object
    square = Blocks(np.array(table, np.int16), np.ones(len(laid), kind), laid[0].ports_by_side)
    tall = rows >= columns  # strips along the shorter side have the fewest pairings
    strip = reduce(lambda a, b: _products(a, b, tall), [square] * min(rows, columns))
    block = reduce(lambda a, b: _products(a, b, not tall), [strip] * max(rows, columns))

    collecting = gc.isenabled()
    gc.disable()  # a million new tiles would set off collections that find nothing, and take as long again
    try:
        return Keyed(_as_tiles(block, palette), ("tile",), "ways")
    finally:
        if collecting:
            gc.enable()


def _as_tiles(block: Blocks, palette: list[int]) -> dict[Tile, int]:
    ports, made = sum(block.ports_by_side), dict[Tile, int]()
    points = block.ports_by_side if len(set(block.ports_by_side)) > 1 else ports // 4
    rows = struct.iter_unpack(f"{block.rows.shape[1]}h", block.rows.data) if ports else [()]
    found = zip(rows, block.ways.tolist(), strict=True)
    if not palette:
        return {trusted_tile(mates, 4, points): ways for mates, ways in found}
    for row, ways in found:  # a path that ran into a loose end has kept its colour until now
        colours = tuple(None if row[port] == port else palette[row[ports + port]] for port in range(ports))
        tile = trusted_tile(row[:ports], 4, points, colours)
        made[tile] = made.get(tile, 0) + ways
    return made


def _products(first: Blocks, second: Blocks, beside: bool) -> Blocks:
    """Each of the first glued to each of the second."""
    joint = seam(first.ports_by_side, second.ports_by_side, beside)
    shift, pairs = sum(first.ports_by_side), len(first.rows) * len(second.rows)
    ports, width = shift + sum(second.ports_by_side), len(joint.outer) * (1 + (first.rows.shape[1] > shift))
    advice = "give a smaller block or fewer tiles, or draw random boards and call as_tile"
    if pairs * ports > MOST_WORK:
        raise TooLarge(
            f"a step of this block takes {pairs:,} gluings, and the most is {MOST_WORK // ports:,}; {advice}"
        )
    most, step = MOST_HELD // max(width, 16), max(1, CHUNK // max(len(second.rows), 1))
    room = min(pairs, most + step * len(second.rows)) + 1
    rows, ways = np.empty((room, width), np.int16), np.zeros(room, first.ways.dtype)
    slots, count = np.zeros(1 << room.bit_length(), np.int32), 0
    onward = np.array([joint.across[p] if p in joint.across else ~joint.outer[p] for p in range(ports)], np.int16)
    (firsts, first_ways), (seconds, second_ways) = _leads(first, 0, onward), _leads(second, shift, onward)
    outer, both = np.array(list(joint.outer), np.uint16), np.zeros((2, ports), np.int16)
    for start in tracked(range(0, len(firsts), step), "gluing", "chunks"):
        places = np.empty((len(some := firsts[start : start + step]), len(seconds)), np.int32)
        count = _glue_all(some, seconds, onward, outer, both, rows, slots, count, places)
        if count > most:
            raise TooLarge(f"this block makes more than {most:,} tiles, which is the most that is held; {advice}")
        np.add.at(ways, places.ravel(), np.outer(first_ways[start : start + step], second_ways).ravel())
    return Blocks(rows[:count], ways[:count], joint.ports_by_side)


def _leads(blocks: Blocks, shift: int, onward: Rows) -> tuple[Rows, NDArray[Any]]:
    """For each tile: `onward` of each port's mate, or LOOSE; and then any colours. Also its ways."""
    ports = sum(blocks.ports_by_side)
    leads = blocks.rows.reshape(len(blocks.rows), 1 + (blocks.rows.shape[1] > ports), ports).copy()
    leads[:, 0] = np.where(leads[:, 0] == np.arange(ports), LOOSE, onward[leads[:, 0] + shift])
    # Tiles that differ only at the seam make much the same large tiles, which then stay in the processor's cache.
    order = np.lexsort([np.arange(len(leads)), *np.minimum(leads[:, 0], 0).T[onward[shift : shift + ports] < 0]])
    return leads[order], blocks.ways[order]


@compiled_lean
def _glue_all(
    firsts: Rows,
    seconds: Rows,
    onward: Rows,
    outer: NDArray[np.uint16],
    both: Rows,
    rows: Rows,
    slots: NDArray[np.int32],
    count: int,
    places: NDArray[np.int32],
) -> int:
    """`gluing.glued` for every pair. New results join the `count` of `rows`, which the hash table `slots` indexes.

    `onward` has the port across the seam, or the complement of an outer port's new number. `places` gets each result's
    row, or the last row, which is spare, where colours clash. Unsigned indices spare numba its test for negative ones.
    """
    leads, colours, shift, coloured = both[0], both[1], firsts.shape[2], firsts.shape[1] > 1
    for i in range(len(firsts)):
        for j in range(len(seconds)):
            for layer in range(firsts.shape[1]):
                for port in range(shift if j == 0 else 0):
                    both[layer, port] = firsts[i, layer, port]
                for port in range(seconds.shape[2]):
                    both[layer, np.uint64(shift + port)] = seconds[j, layer, port]
            row, key, clash = rows[count], 0, False
            for port in range(shift if coloured else 0):
                if onward[port] >= 0 and min(colours[port], colours[onward[port]]) >= 0:
                    clash |= colours[port] != colours[onward[port]]
            if clash:
                places[i, j] = len(rows) - 1
                continue
            for number in range(len(outer)):
                end = leads[outer[number]]
                while end >= 0:
                    end = leads[np.uint64(end)]
                row[number] = mate = number if end == LOOSE else ~end
                key = key * 1_000_003 + mate
                if coloured:
                    row[len(outer) + number] = colours[outer[number]]
                    key = key * 31 + colours[outer[number]]
            slot = key * 0x2545F4914F6CDD1D >> 32 & len(slots) - 1
            while slots[slot]:
                known, differs = rows[slots[slot] - 1], 0
                for column in range(len(row)):
                    differs |= known[column] ^ row[column]
                if not differs:
                    break
                slot = slot + 1 & len(slots) - 1
            if not slots[slot]:
                count += 1
                slots[slot] = count
            places[i, j] = slots[slot] - 1
    return count
