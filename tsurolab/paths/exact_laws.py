"""The exact laws of loops and paths on random boards. Each call checks its arguments and picks a transfer matrix."""

from fractions import Fraction
from typing import Any

from tsurolab.paths.board import checked_notch
from tsurolab.paths.sizes import or_rows_and_columns
from tsurolab.paths.transfer_matrix import TransferMatrix
from tsurolab.paths.uniform_matrix import PAIRINGS, uniform_loop_law, uniform_mean_loops
from tsurolab.paths.weights import TileLaw
from tsurolab.runner.keyed import Keyed
from tsurolab.tiles.grid import Grid, Place
from tsurolab.tiles.grid_tiles import Tiles


@or_rows_and_columns
def expected_loops(grid: Grid, tiles: Tiles = None) -> Any:
    """Find exactly the mean number of closed loops when each cell draws a tile, and turns it at random.

    Parameters
    ----------
    grid
        A `Grid`. Two numbers, `rows, columns`, may stand for it.
    tiles
        {tile: weight}, or a list of equally likely tiles. By default all pairings of a cell's ports are equally likely,
        as the 105 of a square.

    Returns
    -------
    Fraction
        Or a sympy expression, if a weight is one.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.expected_loops(1, 2), tl.expected_loops(2, 2)
    (Fraction(1, 49), Fraction(27988, 300125))
    >>> from sympy.abc import p
    >>> tl.expected_loops(tl.Grid.squares(2, 2), tiles={"01-23": p, "02-13": 1 - p})
    p**4/16
    """
    law = _unless_uniform(grid, tiles)
    return TransferMatrix(law).mean_loops() if law else uniform_mean_loops(grid.rows, grid.columns)


@or_rows_and_columns
def loop_distribution(grid: Grid, tiles: Tiles = None) -> dict[int, Fraction]:
    """The probability of each number of closed loops, on the random boards of `expected_loops`.

    >>> loop_distribution(1, 2)
    {0: Fraction(48, 49), 1: Fraction(1, 49)}
    >>> loop_distribution(Grid.squares(1, 1, wrap="torus"), ["01-23", "02-13"])
    {1: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    law = _unless_uniform(grid, tiles)
    found = TransferMatrix(law).loop_law() if law else uniform_loop_law(grid.rows, grid.columns)
    return Keyed(found, ("loops",), "probability")


@or_rows_and_columns
def path_distribution(
    grid: Grid, notch: tuple[int, int, int] | str, tiles: Tiles = None
) -> dict[tuple[Place | None, int], Fraction]:
    """The probability of each (end, length) for the path from `notch`, on the random boards of `expected_loops`.

    A notch is a (row, column, port). The end is None where the path stops at a loose end.

    >>> law = path_distribution(1, 2, (0, 0, 7))
    >>> law[(0, 0, 6), 1], law[(0, 1, 2), 2], sum(law.values())
    (Fraction(1, 7), Fraction(2, 49), Fraction(1, 1))
    """
    law = TileLaw.checked(grid, tiles)
    routes = TransferMatrix(law, route=True, start=checked_notch(law.grid, notch)).route_law()
    ordered = sorted(routes, key=lambda one: (one[0] or (), one[1]))
    return Keyed({(end, length): chance for end, length, chance in ordered}, ("end", "length"), "probability")


@or_rows_and_columns
def loop_lengths(grid: Grid, tiles: Tiles = None) -> dict[int, Fraction]:
    """The mean number of closed loops of each length, on the random boards of `expected_loops`.

    The means add up to `expected_loops`, which is found another way.

    >>> loop_lengths(1, 3)
    {2: Fraction(2, 49), 4: Fraction(2, 1715)}
    """
    routes = TransferMatrix(TileLaw.checked(grid, tiles), route=True).route_law()
    return Keyed({length: mean for _, length, mean in routes}, ("length",), "mean loops")


def _unless_uniform(grid: Grid, tiles: Tiles) -> TileLaw | None:
    """The law, or None for the 105 pairings on a rectangle, whose own matrix is compiled and far faster."""
    if grid.is_standard and tiles is None:
        return None
    law = TileLaw.checked(grid, tiles)
    uniform = (
        law.grid.is_standard and not law.ring and not law.has_loose_ends and [*law.weights.values()] == [1] * PAIRINGS
    )
    return None if uniform else law
