"""Listing tiles: every pairing of the family, kept if no symmetry makes it smaller."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache
from itertools import product
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import TooLarge, whole_number
from tsurolab.runner.progress import progress, tracked
from tsurolab.tiles.family import Family, Filter, Options, PointsLike
from tsurolab.tiles.fixed_points import Subgroup, fixed, fixed_by_each
from tsurolab.tiles.tile import Tile, trusted_tile

MOST_TILES = 5_000_000  # about 1.3 GB
BLOCK_PORTS = 12  # the ways to pair this many are handled as one array
MOST_PORTS = 400  # beyond this a refusal gives the size roughly: the exact number would fill a screen

Pairings = NDArray[np.int16]
# The ports still free, in regions that no path may leave. Each is given as its side, or as 0 where U-turns are allowed.
Regions = tuple[tuple[int, ...], ...]
Rules = tuple[bool, bool, bool]  # u_turns, planar, loose_ends


def all_tiles(
    sides: int = 4,
    points: PointsLike = 2,
    flip: bool = False,
    *,
    rotate: bool = True,
    u_turns: bool = True,
    planar: bool = False,
    loose_ends: bool = False,
    colours: int = 1,
    where: Filter | None = None,
    limit: int = MOST_TILES,
) -> list[Tile]:
    """List every tile of a family. By default these are the 35 of Tsuro.

    Parameters
    ----------
    sides, points
        The polygon, and the ports on each side. `points` may instead list the ports by side, clockwise from the top.
    flip, rotate
        Whether mirror images, and rotations, count as the same tile. Only those that keep the ports by side do.
    u_turns
        Whether a path may return to its own side.
    planar
        Whether to leave out the tiles on which two paths cross.
    loose_ends
        Whether a port may lead nowhere.
    colours
        Each path has one of this many colours. A loose end has none.
    where
        A function of a tile, which keeps those for which it is true. It sees each tile as it would be listed.
    limit
        A family of more tiles than this, before `where`, is refused.

    Returns
    -------
    list of Tile
        Sorted. Of the images that count as the same tile, it has the least.

    Examples
    --------
    >>> import tsurolab as tl
    >>> len(tl.all_tiles()), len(tl.all_tiles(flip=True)), str(tl.all_tiles()[0])
    (35, 30, '01-23-45-67')
    >>> len(tl.all_tiles(6, 1, planar=True, colours=2))
    10
    """
    family = Family(
        sides,
        points,
        flip,
        rotate=rotate,
        u_turns=u_turns,
        planar=planar,
        loose_ends=loose_ends,
        colours=colours,
        where=where,
    )
    return listing(family, limit)


def all_pairings(
    sides: int = 4, points: PointsLike = 2, flip: bool = False, *, limit: int = MOST_TILES, **options: Unpack[Options]
) -> list[Tile]:
    """List all the tiles of a family in all their orientations: `all_tiles` with `rotate=False`.

    Parameters
    ----------
    sides, points, flip
        The family, as for `all_tiles`.
    limit
        A family of more tiles than this, before `where`, is refused.
    **options
        Its other options: `u_turns`, `planar`, `loose_ends`, `colours` and `where`.

    Returns
    -------
    list of Tile
        Sorted.

    Examples
    --------
    >>> import tsurolab as tl
    >>> len(tl.all_pairings()), len(tl.all_pairings(points=(3, 0, 3, 0), planar=True))
    (105, 5)
    """
    options.setdefault("rotate", False)
    return listing(Family(sides, points, flip, **options), limit)


def listing(family: Family, limit: int = MOST_TILES) -> list[Tile]:
    limit = whole_number("limit", limit)
    if family.ports % 2 and not family.loose_ends:
        return []
    _refuse_if_long(family, limit)
    group = [np.array(symmetry.ports(family.sides, family.points), np.int16) for symmetry in family.group[1:]]
    regions = ((0,) * family.ports if family.u_turns else family.side,) if family.ports else ()
    tiles: list[Tile] = []
    with ExitStack() as stack:
        bar = stack.enter_context(progress("tiles", None, "tiles")) if family.ports > BLOCK_PORTS else None
        rules = family.u_turns, family.planar, family.loose_ends
        for block in _gathered(_blocks(np.full(family.ports, -1, np.int16), regions, rules)):
            for to in group if family.ports else []:
                block = block[_no_greater(block, to)]
            tiles += [trusted_tile(tuple(mates), family.sides, family.points) for mates in block.tolist()]
            if bar is not None:
                bar.update(len(block))
    if family.colours > 1:
        moves = [to.tolist() for to in group]
        tiles = [
            each for tile in tracked(tiles, "colours", "tiles") for each in _colourings(tile, family.colours, moves)
        ]
    return tiles if family.where is None else list(filter(family.where, tracked(tiles, "filter", "tiles")))


def _refuse_if_long(family: Family, limit: int) -> None:
    whole_number("sides", family.sides, 0, 10**6)  # with no points, there are still its rotations to list
    if family.ports > MOST_PORTS:
        size = "over 10^400 pairings" if family.u_turns and not family.planar else f"tiles of over {MOST_PORTS} ports"
    elif fixed(family, Subgroup()) <= limit or (count := sum(fixed_by_each(family)) // len(family.group)) <= limit:
        return
    else:
        size = f"{count:,} {'tiles' if family.rotate or family.flip else 'pairings'}"
    raise TooLarge(
        f"sides={family.sides} and points={family.points} give {size}. "
        f"A listing holds at most limit={limit:,} tiles, of at most {MOST_PORTS} ports; "
        f"count_tiles counts far larger families{' without where=' * bool(family.where)}, and random_tiles samples them"
    )


def _no_greater(block: Pairings, to: Pairings) -> NDArray[np.bool_]:
    """Which pairings come no later in order than their image."""
    image = to[block[:, np.argsort(to)]]
    rows, first = np.arange(len(block)), (block != image).argmax(axis=1)
    return np.asarray(block[rows, first] <= image[rows, first])


def _colourings(tile: Tile, colours: int, group: list[list[int]]) -> Iterator[Tile]:
    """The colourings of a tile, in order, that no symmetry of its own makes smaller."""
    own = [to for to in group if all(tile.mates[to[port]] == to[mate] for port, mate in enumerate(tile.mates))]
    number = {port: number for number, path in enumerate(tile.paths) for port in path}
    paths = [number.get(port, -1) for port in range(len(tile.mates))]
    for chosen in product(*[range(colours)] * len(tile.paths), [None]):
        by_port = [chosen[path] for path in paths]
        if all(by_port <= [by_port[port] for port in to] for to in own):
            yield trusted_tile(tile.mates, tile.sides, tile.points, tuple(by_port))


def _gathered(blocks: Iterator[Pairings]) -> Iterator[Pairings]:
    """Small blocks joined into ones that are worth numpy's while."""
    held, rows = [], 0
    for block in blocks:
        held.append(block)
        if (rows := rows + len(block)) >= 10_000:
            yield np.concatenate(held)
            held, rows = [], 0
    if held:
        yield np.concatenate(held)


def _blocks(mates: Pairings, regions: Regions, rules: Rules, whole: int = BLOCK_PORTS) -> Iterator[Pairings]:
    """Every completion of a partial pairing, in order. Those of the last `whole` ports come from a table."""
    free = np.flatnonzero(mates < 0).astype(np.int16)
    if len(free) <= whole:
        rest = _table(regions, rules)
        block = np.tile(mates, (len(rest), 1))
        block[:, free] = free[rest]
        yield block
        return
    for mate, left in _first_mates(regions, *rules):
        longer = mates.copy()
        longer[[free[0], free[mate]]] = free[mate], free[0]
        yield from _blocks(longer, left, rules, whole)


@lru_cache(maxsize=1024)
def _table(regions: Regions, rules: Rules) -> Pairings:
    if not (ports := sum(map(len, regions))):
        return np.zeros((1, 0), np.int16)
    blocks = _blocks(np.full(ports, -1, np.int16), regions, rules, ports - 1)
    return np.concatenate([np.zeros((0, ports), np.int16), *blocks])


def _first_mates(regions: Regions, u_turns: bool, planar: bool, loose_ends: bool) -> Iterator[tuple[int, Regions]]:
    """Each mate of the first free port that leaves a pairing possible, and the regions then left."""
    first = regions[0]
    for mate in range(0 if loose_ends else 1, len(first)):
        if u_turns or not mate or first[mate] != first[0]:
            inside, outside = first[1:mate], first[mate + 1 :]
            parts = [part for part in ((inside, outside) if planar else (inside + outside,)) if part]
            if loose_ends or all(
                len(part) % 2 == 0 and (u_turns or 2 * max(Counter(part).values()) <= len(part)) for part in parts
            ):
                yield mate, (*parts, *regions[1:])
