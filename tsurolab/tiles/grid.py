"""The grids that tiles are laid on: their cells, neighbours and notches, and where each is drawn.

A cell is (row, column), from 0 at the top left. A hexagon has a flat top, and its rows rise to the right. A triangle
points down, as its tile is drawn, where row + column is even. The other triangles hold their tile turned half round.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadValue, TooLarge, as_list, one_of, shown, whole_number
from tsurolab.tiles.symmetry import Points, Symmetry, side_of_each_port
from tsurolab.tiles.tile import Tile, checked_shape

Cell = tuple[int, int]
Point = tuple[float, float]  # x to the right, y downwards

MOST_CELLS = 10**5  # for work that visits every cell
MOST_POINTS = 1000
NAMES = {4: "square", 6: "hexagon", 3: "triangle"}
# By the number of sides: the step in (row, column) across each side, clockwise from the top.
_STEPS = {
    4: ((-1, 0), (0, 1), (1, 0), (0, -1)),
    6: ((-1, 0), (0, 1), (1, 1), (1, 0), (0, -1), (-1, -1)),
    3: ((-1, 0), (0, 1), (0, -1)),
}
_TEXT = re.compile(
    r"(?:squares:(?P<rows>N)x(?P<columns>N)(?:/(?P<wrap>cylinder|torus))?|(?P<shape>hexagons|triangles):(?P<size>N))"
    r"(?:/holes:(?P<holes>N,N(?:\+N,N)*))?(?:/points:(?P<points>N(?:,N)*))?".replace("N", "[0-9]{1,9}")
)


@lru_cache(maxsize=64)
def _crossings(ports_by_side: tuple[int, ...]) -> tuple[tuple[int, int, int], ...]:
    """For each port, the step to the next cell and the port that it meets there."""
    sides = len(ports_by_side)
    met = (side if sides % 2 else (side + sides // 2) % sides for side in range(sides))
    return tuple(
        (*_STEPS[sides][side], sum(ports_by_side[: other + 1]) - 1 - number)
        for side, other in enumerate(met)
        for number in range(ports_by_side[side])
    )


_STANDARD = _crossings((2, 2, 2, 2))


class Place(NamedTuple):
    """A port of a cell. A pawn's place is the empty cell that it faces, and the port by which it will enter.

    >>> print(Place(0, 1, 4).across())
    1,1,1
    """

    row: int
    column: int
    port: int

    def __str__(self) -> str:
        return f"{self.row},{self.column},{self.port}"

    @property
    def square(self) -> Cell:
        return self.row, self.column

    def across(self) -> "Place":
        """The same point as a port of the next square, on a flat board of Tsuro tiles. `Grid.across` serves all."""
        down, right, port = _STANDARD[self.port]
        return Place(self.row + down, self.column + right, port)


class _AlsoCells:
    """`Grid.squares(5, 7)` makes a grid, and `grid.squares()` lists the cells of one."""

    def __init__(self, make: Callable[..., "Grid"]) -> None:
        self.make = make

    @overload
    def __get__(self, grid: None, owner: type) -> Callable[..., "Grid"]: ...
    @overload
    def __get__(self, grid: "Grid", owner: type) -> Callable[[], list[Cell]]: ...
    def __get__(self, grid: "Grid | None", owner: type) -> Any:
        return self.make if grid is None else lambda: list(grid.cells)


@dataclass(frozen=True, repr=False)
class Grid:
    """The cells of a board, and how they meet. `Grid.squares`, `Grid.hexagons` and `Grid.triangles` make one.

    Parameters
    ----------
    rows, columns
        Its extent. A cell is a (row, column).
    sides
        The number of sides of a cell.
    wrap
        "cylinder" joins the left and right edges, and "torus" also the top and bottom.
    holes
        Cells that are missing. A path that enters one ends, as at the edge.
    points
        The ports on each side. Left at 2, it is taken from the tiles of each call.

    Examples
    --------
    >>> import tsurolab as tl
    >>> grid = tl.Grid.squares(5, 7, wrap="cylinder", holes=[(2, 2)])
    >>> len(grid.cells), len(grid.notches), grid.across(tl.Place(0, 6, 2))
    (34, 36, Place(row=0, column=0, port=7))
    >>> print(grid.text)
    squares:5x7/cylinder/holes:2,2
    """

    rows: int
    columns: int
    sides: int = 4
    wrap: str | None = None
    holes: tuple[Cell, ...] = ()
    points: Points = 2

    def __post_init__(self) -> None:
        def keep(name: str, value: object) -> None:
            object.__setattr__(self, name, value)

        keep("rows", whole_number("rows", self.rows, 1))
        keep("columns", whole_number("columns", self.columns, 1))
        keep("sides", whole_number("sides", self.sides))
        one_of("sides", self.sides, *NAMES)
        one_of("wrap", self.wrap, *((None, "cylinder", "torus") if self.sides == 4 else (None,)))
        if self.sides != 4 and (self.columns != 2 * self._size - 1 or (self.sides == 6 and self.rows != self.columns)):
            raise BadValue(f"for a grid with sides={self.sides}, use Grid.{NAMES[self.sides]}s(size)")
        sides, points = checked_shape(self.sides, self.points)
        keep("points", points)
        if sides != self.sides or not 0 < self.ports <= MOST_POINTS:
            raise BadValue(f"points={shown(points)} must give 1 to {MOST_POINTS} ports to {self.sides} sides")
        if holes := as_list("holes", () if self.holes is None else self.holes, "cells"):
            whole = replace(self, holes=())
            keep("holes", tuple(sorted({whole._hole(hole) for hole in holes})))
            if len(self._gaps) == self.rows * self.columns:
                raise BadValue("the holes leave no cell")
        else:
            keep("holes", ())
        if not isinstance(points, int) and self.sides != 3:
            for side, other in enumerate(points[self.sides // 2 :]):
                if points[side] != other and any(self.neighbour(cell, side) for cell in self.cells):
                    raise BadValue(f"with points={points}, a side of {points[side]} ports would meet one of {other}")

    @_AlsoCells
    @staticmethod
    def squares(
        rows: int, columns: int, wrap: str | None = None, holes: Iterable[Cell] = (), *, points: Points = 2
    ) -> "Grid":
        """A rectangle. `wrap="cylinder"` joins its left edge to its right, and "torus" also its top to its bottom."""
        return Grid(rows, columns, 4, wrap, holes, points)  # type: ignore[arg-type]

    @staticmethod
    def hexagons(size: int, holes: Iterable[Cell] = (), *, points: Points = 2) -> "Grid":
        """A hexagon with `size` hexagons along each side. The middle one is (size - 1, size - 1)."""
        across = 2 * whole_number("size", size, 1, 150) - 1
        return Grid(across, across, 6, None, holes, points)  # type: ignore[arg-type]

    @staticmethod
    def triangles(size: int, holes: Iterable[Cell] = (), *, points: Points = 2) -> "Grid":
        """A triangle of `size` rows of triangles, pointing down. Row r begins at column r."""
        size = whole_number("size", size, 1, 200)
        return Grid(size, 2 * size - 1, 3, None, holes, points)  # type: ignore[arg-type]

    @staticmethod
    def parse(text: str) -> "Grid":
        """Read a grid's `text`, such as `hexagons:3/points:1` or `squares:4x4/torus/holes:0,0+1,2`."""
        if not (found := _TEXT.fullmatch(text.strip().lower()) if isinstance(text, str) else None):
            raise BadValue(f"{shown(text)} is not a grid: write it as in hexagons:3 or squares:4x4/torus/holes:0,0+1,2")
        by_side = tuple(map(int, (found["points"] or "2").split(",")))
        make = getattr(Grid, found["shape"] or "squares")
        size = [int(found["size"])] if found["shape"] else [int(found["rows"]), int(found["columns"]), found["wrap"]]
        holes = found["holes"].split("+") if found["holes"] else ()
        return make(*size, holes, points=by_side if by_side[1:] else by_side[0])  # type: ignore[no-any-return]

    @property
    def text(self) -> str:
        """One word for files and command lines, which `Grid.parse` reads."""
        size = f"{self.rows}x{self.columns}" if self.sides == 4 else self._size
        holes = "+".join(f"{row},{column}" for row, column in self.holes)
        points = "" if self.points == 2 else f"points:{re.sub('[( )]', '', str(self.points))}"
        return "/".join(filter(None, [f"{NAMES[self.sides]}s:{size}", self.wrap, holes and f"holes:{holes}", points]))

    def __repr__(self) -> str:
        if self.is_standard:
            return f"Grid(rows={self.rows}, columns={self.columns})"
        size = f"{self.rows}, {self.columns}" if self.sides == 4 else self._size
        options = {"wrap": self.wrap, "holes": list(self.holes), "points": self.points != 2 and self.points}
        given = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return f"Grid.{NAMES[self.sides]}s({size}{given})"

    def __reduce__(self) -> tuple[Any, ...]:  # without the cached tables
        return Grid, (self.rows, self.columns, self.sides, self.wrap, self.holes, self.points)

    def _repr_svg_(self) -> str:
        from tsurolab.viz import picture

        return picture(self).svg()

    @property
    def is_rectangle(self) -> bool:
        """Whether it is a flat rectangle of squares with no holes."""
        return self.sides == 4 and not self.wrap and not self.holes

    @property
    def is_standard(self) -> bool:
        """Whether it is such a rectangle for Tsuro's tiles, with two ports a side."""
        return self.is_rectangle and self.points == 2

    @property
    def periods(self) -> Cell:
        """After how many rows, and how many columns, the grid comes round again. 0 where it does not."""
        return self.rows * (self.wrap == "torus"), self.columns * bool(self.wrap)

    @property
    def ports_by_side(self) -> tuple[int, ...]:
        return (self.points,) * self.sides if isinstance(self.points, int) else self.points

    @property
    def ports(self) -> int:
        """The number of ports on a cell."""
        return sum(self.ports_by_side)

    @cached_property
    def side_of(self) -> tuple[int, ...]:
        """The side of each port."""
        return side_of_each_port(self.ports_by_side)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells in reading order, without the holes."""
        if self.rows * self.columns > MOST_CELLS:
            raise TooLarge(f"a board may have at most {MOST_CELLS:,} {NAMES[self.sides]}s")
        return tuple(cell for cell in product(range(self.rows), range(self.columns)) if cell not in self._gaps)

    @cached_property
    def notches(self) -> tuple[Place, ...]:
        """The ports on the edge or beside a hole, in order."""
        near: Iterable[Cell] = self.cells if self._gaps else self._rim()
        return tuple(
            Place(row, column, port)
            for row, column in near
            for closed in [[not self.neighbour((row, column), side) for side in range(self.sides)]]
            for port, side in enumerate(self.side_of)
            if closed[side]
        )

    @cached_property
    def facing(self) -> NDArray[np.intp]:
        """`across` as a table for compiled code, by cell number and port. At a notch it holds -1.

        Cells are numbered as in `cells`, and an entry is `ports * cell + port`.
        """
        number: dict[Cell | None, int] = {cell: n for n, cell in enumerate(self.cells)}
        by_side = [[number.get(self.neighbour(cell, side), -1) for side in range(self.sides)] for cell in self.cells]
        beyond = np.array(by_side)[:, self.side_of]
        table = np.where(beyond < 0, -1, self.ports * beyond + [port for _, _, port in self._crossings])
        table.flags.writeable = False
        return table

    def holds(self, place: Place | Cell) -> bool:
        """Whether a place or a cell is on the grid."""
        inside = 0 <= place[0] < self.rows and 0 <= place[1] < self.columns
        return inside and not (self._gaps and place[:2] in self._gaps)

    def neighbour(self, cell: Cell, side: int) -> Cell | None:
        """The cell beyond a side, or None at the edge or a hole."""
        beyond = self._step(*cell, *_STEPS[self.sides][side])
        return beyond if self.holds(beyond) else None

    def across(self, place: Place) -> Place:
        """The same point, as a port of the next cell. From a notch, that is off the grid."""
        row, column, port = place
        down, right, port = self._crossings[port]
        if self.wrap or self.sides == 3:
            return Place(*self._step(row, column, down, right), port)
        return tuple.__new__(Place, (row + down, column + right, port))  # twice as quick, in the inner loop of a path

    def image(self, place: Place, turns: int, mirrored: bool) -> Place:
        """Where a place goes when the grid is mirrored from left to right, and then turned clockwise by sides.

        `grid_symmetries` lists those that leave the grid as it is.
        """
        row, column, port = place
        last_row, last_column = self.rows - 1, self.columns - 1
        if mirrored:
            row, column = row + (last_column // 2 - column) * (self.sides == 6), last_column - column
        for _ in range(turns):
            if self.sides == 4:
                row, column, last_row, last_column = column, last_row - row, last_column, last_row
            elif self.sides == 6:
                row, column = column, column - row + last_row // 2
            else:
                row, column = (column - row) // 2, last_column - row - (row + column + 1) // 2
        return Place(row, column, _port_images(turns, bool(mirrored), self.sides, self.points)[port])

    def square(self, given: object) -> Cell:
        """A cell of this grid, from (row, column) or its text."""
        row, column = _numbers(given, "a square", "row", "column")
        cell = whole_number("a row", row, 0, self.rows - 1), whole_number("a column", column, 0, self.columns - 1)
        if cell in self._gaps:
            raise BadValue(f"{cell} is {'a hole in' if cell in self.holes else 'outside'} {shown(self)}")
        return cell

    def place(self, given: object) -> Place:
        """A place on this grid, from (row, column, port) or its text."""
        row, column, port = _numbers(given, "a place", "row", "column", "port")
        return Place(*self.square((row, column)), whole_number("a port", port, 0, len(self.side_of) - 1))

    def tile(self, given: object) -> Tile:
        """A tile with as many sides as a cell, from a Tile or its text."""
        points = None if isinstance(self.points, int) else self.points
        tile = given if isinstance(given, Tile) else Tile.parse(given, self.sides, points=points)  # type: ignore[arg-type]
        if tile.sides != self.sides:
            raise BadValue(f"{tile} has {tile.sides} sides, and does not fit a {NAMES[self.sides]}")
        return tile

    def fitted(self, tiles: Sequence[Tile]) -> "Grid":
        """This grid with the ports of these tiles, which must all have the same, and its own unless those are 2."""
        shapes = {tile.points: tile for tile in reversed(tiles)}
        model = shapes.get(self.points) or next(iter(tiles), None)
        if model is not None and len(shapes) > 1:
            odd = next(tile for tile in tiles if tile.points != model.points)
            raise BadValue(f"{odd} does not fit with {model}: its points a side are {odd.points}, not {model.points}")
        if model is None or model.points == self.points:
            return self
        if self.points != 2:
            raise BadValue(f"{model} has points={model.points}, and does not fit a cell of {shown(self)}")
        return replace(self, points=model.points)

    def is_upside_down(self, cell: Cell) -> bool:
        """Whether a tile on this cell is drawn turned half round."""
        return self.sides == 3 and sum(cell) % 2 == 1

    def centre(self, cell: Cell) -> Point:
        """Where a cell is drawn. A square is one unit wide, and the corners of other cells lie on a unit diameter."""
        row, column = cell
        if self.sides == 6:
            return 0.5 + 0.75 * column, math.sqrt(0.75) * (row + (self._size - column) / 2)
        if self.sides == 3:
            return math.sqrt(0.75) * (column + 1) / 2, 0.75 * row + (0.5 if self.is_upside_down(cell) else 0.25)
        return column + 0.5, row + 0.5

    def corners(self, cell: Cell) -> list[Point]:
        """A cell's corners, clockwise from the start of side 0."""
        (x, y), sign = self.centre(cell), -1 if self.is_upside_down(cell) else 1
        return [(x + sign * right, y + sign * down) for right, down in _corners(self.sides)]

    def point(self, place: Place, inwards: float = 0) -> Point:
        """Where a place is drawn, or a point that far into its cell."""
        side, corners = self.side_of[place.port], self.corners(place.square)
        start, end = complex(*corners[side]), complex(*corners[(side + 1) % self.sides])
        along = (place.port - self.side_of.index(side) + 1) / (self.ports_by_side[side] + 1)
        at = start + (end - start) * (along + 1j * inwards / abs(end - start))
        return at.real, at.imag

    @property
    def _size(self) -> int:
        return self.rows if self.sides == 3 else (self.rows + 1) // 2

    @cached_property
    def _crossings(self) -> tuple[tuple[int, int, int], ...]:
        return _crossings(self.ports_by_side)

    @cached_property
    def _gaps(self) -> frozenset[Cell]:
        """The holes, and the corners that a hexagon or triangle leaves of its rows and columns."""
        if self.sides == 4:
            return frozenset(self.holes)
        box = product(range(self.rows), range(self.columns))
        if self.sides == 6:
            return frozenset((r, c) for r, c in box if abs(r - c) >= self._size).union(self.holes)
        return frozenset((r, c) for r, c in box if not r <= c < self.columns - r).union(self.holes)

    def _rim(self) -> Iterable[Cell]:
        for row in range(self.rows):
            columns = range(self.columns) if row in (0, self.rows - 1) else sorted({0, self.columns - 1})
            yield from ((row, column) for column in columns)

    def _step(self, row: int, column: int, down: int, right: int) -> Cell:
        if self.sides == 3 and (row + column) % 2:
            return row - down, column - right
        row, column = row + down, column + right
        return row % self.rows if self.wrap == "torus" else row, column % self.columns if self.wrap else column

    def _hole(self, given: object) -> Cell:
        try:
            return self.square(given)
        except BadValue as error:
            raise BadValue(f"the hole {shown(given)} is not a cell of the grid: {error}") from None


@lru_cache
def _corners(sides: int) -> list[Point]:
    radius = math.sqrt(0.5) if sides == 4 else 0.5
    angles = (math.pi * (2 * corner - 1) / sides for corner in range(sides))
    return [(round(radius * math.sin(angle), 12), round(-radius * math.cos(angle), 12)) for angle in angles]


@lru_cache(maxsize=256)
def _port_images(turns: int, mirrored: bool, sides: int, points: Points) -> list[int]:
    return Symmetry(turns, mirrored).ports(sides, points)


def _numbers(given: object, what: str, *names: str) -> list[object]:
    parts = given.strip().strip("()").split(",") if isinstance(given, str) else given
    if not isinstance(parts, Iterable) or len(parts := as_list(what, parts, "numbers")) != len(names):
        raise BadValue(f"{what} is ({', '.join(names)}), not {shown(given)}")
    return [int(part) if isinstance(part, str) and re.fullmatch(r"\s*[0-9]{1,17}\s*", part) else part for part in parts]
