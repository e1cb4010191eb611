"""The symmetries of a grid, and the count of full boards up to them by Burnside's lemma."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from tsurolab.errors import TooLarge, instance_of, one_of, whole_number
from tsurolab.tiles.grid import Cell, Grid, Place
from tsurolab.tiles.grid_tiles import Tiles, amounts
from tsurolab.tiles.symmetry import Symmetry, symmetries
from tsurolab.tiles.tile import Tile

MOST_IMAGES = 2 * 10**6  # cells times shifts
MOST_STEPS = 10**7


class GridSymmetry(NamedTuple):
    """Each cell goes to `cells[cell]`, where its tile is mirrored and turned by `turn`, which moves it by `ports`."""

    cells: Mapping[Cell, Cell]
    turn: Symmetry
    ports: list[int]

    def place(self, place: Place) -> Place:
        return Place(*self.cells[place.square], self.ports[place.port])

    def tile(self, tile: Tile) -> Tile:
        return _turned(tile, self.turn)


def grid_symmetries(grid: Grid, flip: bool = False, shifts: bool = True) -> Iterator[GridSymmetry]:
    """The rotations that leave a grid and its holes as they are, identity first, and its reflections if `flip`.

    On a cylinder or torus each comes with every shift, or with `shifts=False` leaves the seams where they are.
    """
    cells, (height, width) = grid.cells, grid.periods
    if shifts and len(cells) * (height or 1) * (width or 1) > MOST_IMAGES:
        raise TooLarge(f"{grid!r} has too many shifts to try: cells times shifts may be up to {MOST_IMAGES:,}")
    held = set(cells)
    for turn in symmetries(grid.sides, flip, grid.points):
        if grid.wrap and turn.turns % 2 and height != width:
            continue
        turned = [grid.image(Place(*cell, 0), *turn).square for cell in cells]
        # Holes can leave a shape whose middle is not the grid's, or triangles that a half turn exchanges.
        for images in [turned, [(-1 - row, -column) for row, column in turned]][: 1 + (grid.sides == 3)]:
            slides: list[Iterable[int]] = [
                range(period if shifts else 1) if period else [min(c[n] for c in cells) - min(c[n] for c in images)]
                for n, period in enumerate(grid.periods)
            ]
            for down, right in product(*slides):
                moved = [(_round(row + down, height), _round(column + right, width)) for row, column in images]
                if held.issuperset(moved) and not grid.is_upside_down((down, right)):
                    yield GridSymmetry(dict(zip(cells, moved, strict=True)), turn, turn.ports(grid.sides, grid.points))


def count_boards(
    grid: Grid, tiles: Tiles = None, flip: bool = False, each_once: bool = False, *, shifts: bool = True
) -> int:
    """Count the ways to fill a grid with tiles, where two are the same if a rotation takes one to the other.

    Parameters
    ----------
    grid
        A `Grid`.
    tiles
        By default all that fit, such as the 35. A tile may lie in any orientation, and is never turned over.
    flip
        Whether the grid's reflections count as symmetries too.
    each_once
        Whether a tile lies on at most one cell for each time that it is listed, or as {tile: copies} says.
    shifts
        Whether the shifts of a cylinder or torus count as symmetries.

    Returns
    -------
    int
        The exact count, by Burnside's lemma.

    References
    ----------
    Kagey and Keehn, arXiv:2311.13072, and The On-Line Encyclopedia of Integer Sequences: A295223.

    Examples
    --------
    >>> import tsurolab as tl
    >>> [tl.count_boards(tl.Grid.squares(2, 2), ["01-23-47-56"], flip=flip) for flip in (False, True)]
    [70, 43]
    >>> tl.count_boards(tl.Grid.squares(2, 2, wrap="torus"), ["01-23"])
    4
    """
    for name, switch in {"flip": flip, "each_once": each_once, "shifts": shifts}.items():
        one_of(name, switch, True, False)
    grid, given = amounts(instance_of("grid", grid, Grid), tiles)
    stock: Counter[Tile] = Counter()
    for tile, copies in given:
        stock[tile.canonical()] += whole_number(f"the copies of {tile}", copies)
    kinds = Counter((one.turn, _cycles(one.cells)) for one in grid_symmetries(grid, flip, shifts))
    rotations = Counter({kind: count for kind, count in kinds.items() if not kind[0].mirrored})

    def orbits(group: Counter[tuple[Symmetry, tuple[tuple[int, int], ...]]], stock: Counter[Tile]) -> int:
        fixed = sum(count * _fixed_boards(turn, cycles, +stock, each_once) for (turn, cycles), count in group.items())
        return fixed // group.total()

    mirror = next((turn for turn, _ in kinds if turn.mirrored), None)
    if mirror is None:
        return orbits(rotations, stock)
    # A reflection merges two boards only if these tiles can make both.
    both = stock & Counter({_turned(tile, mirror).canonical(): copies for tile, copies in stock.items()})
    return orbits(kinds, both) + (0 if both == stock else orbits(rotations, stock) - orbits(rotations, both))


def _round(number: int, period: int) -> int:
    return number % period if period else number


def _turned(tile: Tile, turn: Symmetry) -> Tile:
    tile = tile.mirrored() if turn.mirrored else tile
    return tile.rotated(turn.turns) if turn.turns % tile.sides else tile


def _cycles(images: Mapping[Cell, Cell]) -> tuple[tuple[int, int], ...]:
    """Each length of cycle, and how many cycles have it."""
    left, lengths = dict(images), Counter[int]()
    while left:
        cell, length = left.popitem()[1], 1
        while cell in left:
            cell, length = left.pop(cell), length + 1
        lengths[length] += 1
    return tuple(sorted(lengths.items()))


def _fixed_boards(turn: Symmetry, cycles: tuple[tuple[int, int], ...], stock: Counter[Tile], limited: bool) -> int:
    """One tile settles a whole cycle of cells, and must come back as it was after going round."""
    powers = [
        turn if turn.mirrored and length % 2 else Symmetry(0 if turn.mirrored else turn.turns * length)
        for length, _ in cycles
    ]
    # A reflection lays a tile and its mirror image by turns, so they share their copies.
    groups: Counter[tuple[int, tuple[int, ...]]] = Counter()
    for pair in {frozenset({tile, _turned(tile, turn).canonical()}) for tile in stock}:
        laid = [one for tile in pair for one in tile.orientations()]
        ways = tuple(sum(_turned(one, power) == one for one in laid) for power in powers)
        groups[sum(stock[tile] for tile in pair), ways] += 1
    if not limited:
        return prod(
            sum(ways[n] * alike for (_, ways), alike in groups.items()) ** count for n, (_, count) in enumerate(cycles)
        )

    @cache
    def choices(left: tuple[int, ...], copies: int, ways: tuple[int, ...]) -> list[tuple[tuple[int, ...], int]]:
        """The cycles of each length that are left after a group takes some, and in how many ways."""
        most = (min(count, copies // length) for count, (length, _) in zip(left, cycles, strict=True))
        return [
            (tuple(map(int.__sub__, left, taken)), prod(map(comb, left, taken)) * prod(map(pow, ways, taken)))
            for taken in product(*(range(count + 1) for count in most))
            if sum(count * length for count, (length, _) in zip(taken, cycles, strict=True)) <= copies
        ]

    start = tuple(count for _, count in cycles)
    steps = sum(alike * len(choices(start, *group)) for group, alike in groups.items()) * prod(n + 1 for n in start)
    if steps > MOST_STEPS:
        raise TooLarge(f"each_once would take {steps:,} steps for this grid and these copies; the limit is 10^7")
    boards = Counter({start: 1})
    for group in groups.elements():
        before, boards = boards, Counter()
        for left, count in before.items():
            for after, number in choices(left, *group):
                boards[after] += count * number
    return boards[(0,) * len(cycles)]
