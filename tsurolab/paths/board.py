"""A board of tiles, and the paths and loops on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from tsurolab.errors import BadValue, as_list, instance_of, shown, whole_number
from tsurolab.games.path_board import Grid, Place, Square, crossings
from tsurolab.paths.box import Box
from tsurolab.paths.sizes import SIX_BY_SIX, or_rows_and_columns
from tsurolab.tiles import Tile
from tsurolab.tiles.grid_tiles import Tiles
from tsurolab.tiles.symmetry import symmetries

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, repr=False)
class Route:
    """One path or closed loop: its way in and way out of each tile that it crosses.

    >>> TiledBoard([["04-12-35-67", "01-23-45-67"]]).loops
    ()
    >>> TiledBoard([["04-12-35-67", "01-23-45-67"]]).longest_path
    <path of length 3 from 0,0,1 to 0,0,5>
    """

    crossings: tuple[tuple[Place, Place], ...]
    grid: Grid = field(default=SIX_BY_SIX, compare=False)  # for how its ports meet

    def __repr__(self) -> str:
        start, end = self.ends
        if self.closed:
            return f"<loop of length {self.length} through {start}>"
        return f"<path of length {self.length} from {start} to {end}>"

    @property
    def length(self) -> int:
        """The tile crossings that it makes."""
        return len(self.crossings)

    @property
    def ends(self) -> tuple[Place, Place]:
        """The port by which it enters its first tile, and the port by which it leaves its last."""
        return self.crossings[0][0], self.crossings[-1][1]

    @property
    def closed(self) -> bool:
        return self.grid.across(self.ends[1]) == self.ends[0]


@dataclass(frozen=True, init=False, repr=False)
class TiledBoard:
    """Tiles laid on a grid, with the paths and loops that they make. It has no players.

    Any tile may be used any number of times. Paths join whatever their colours.

    Parameters
    ----------
    rows
        Rows of tiles or their texts, with None where a cell is empty or missing.
    grid
        By default, a rectangle of squares.

    Examples
    --------
    >>> import tsurolab as tl
    >>> board = tl.TiledBoard([["01-23-45-67", "01-23-45-67"], ["05-14-27-36", None]])
    >>> board
    <2 by 2 board: 3 tiles, 8 paths, 1 loop>
    >>> board.loops[0].length, board.pairing[1, 0, 4]
    (2, Place(row=1, column=0, port=5))
    """

    rows: tuple[tuple[Tile | None, ...], ...]
    grid: Grid = SIX_BY_SIX

    def __init__(self, rows: Iterable[Iterable[Tile | str | None]], grid: Grid | None = None) -> None:
        given = [as_list("a row", row, "tiles") for row in as_list("rows", rows, "rows of tiles")]
        if not given or not given[0]:
            raise BadValue("a board needs at least one square")
        for number, row in enumerate(given):
            if len(row) != len(given[0]):
                raise BadValue(f"row {number} has {len(row)} squares, but row 0 has {len(given[0])}")
        grid = Grid(len(given), len(given[0])) if grid is None else instance_of("grid", grid, Grid)
        if (len(given), len(given[0])) != (grid.rows, grid.columns):
            raise BadValue(f"{grid!r} takes {grid.rows} rows of {grid.columns}, not {len(given)} of {len(given[0])}")
        cells = (((r, c), tile) for r, row in enumerate(given) for c, tile in enumerate(row))
        self._keep(*_checked(grid, {cell: tile for cell, tile in cells if tile is not None}))

    def _keep(self, grid: Grid, tiles: Mapping[Square, Tile | None]) -> None:
        rows = tuple(tuple(tiles.get((row, column)) for column in range(grid.columns)) for row in range(grid.rows))
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "grid", grid)

    @classmethod
    @or_rows_and_columns
    def from_squares(cls, grid: Grid, tiles: Mapping[Square, Tile | str]) -> "TiledBoard":
        """A board on any grid, from {(row, column): tile}. `rows, columns` may stand for the grid."""
        if not isinstance(tiles, Mapping):
            raise BadValue(f"tiles must map each (row, column) to a tile, not {shown(tiles)}")
        laid = {grid.square(cell): tile for cell, tile in tiles.items()}
        return trusted_board(
            *_checked(grid, {cell: laid[cell] for cell in grid.cells if laid.get(cell) is not None}), cls
        )

    @classmethod
    def from_state(cls, state: Any) -> "TiledBoard":
        """The tiles of a position in Tsuro or Tsuro of the Seas."""
        grid = getattr(getattr(state, "game", None), "grid", None)
        if not isinstance(grid, Grid):
            raise BadValue(f"give a position of a tile game, not {shown(state)}")
        return cls.from_squares(grid, state.board)

    @classmethod
    @or_rows_and_columns
    def random(cls, grid: Grid = SIX_BY_SIX, tiles: Tiles = None, *, seed: int = 0) -> "TiledBoard":
        """The tiles (by default one of each that fits) shuffled, turned and laid. Cells stay empty if they run out."""
        box, rng = Box.checked(grid, tiles), np.random.default_rng(whole_number("seed", seed))
        order = rng.permutation(len(box.tiles) + box.empties).tolist()
        laid = {cell: box.tiles[n] for cell, n in zip(grid.cells, order, strict=False) if n < len(box.tiles)}
        turns = [turn.turns for turn in symmetries(grid.sides, False, box.grid.points)]
        turned = {cell: tile.rotated(turns[rng.integers(len(turns))]) for cell, tile in laid.items()}
        return trusted_board(box.grid, turned, cls)

    def __repr__(self) -> str:
        counts = (len(self.tiles), "tile"), (len(self.paths), "path"), (len(self.loops), "loop")
        words = ", ".join(f"{count} {noun}{'' if count == 1 else 's'}" for count, noun in counts)
        grid = self.grid
        return f"<{f'{grid.rows} by {grid.columns} board' if grid.is_rectangle else f'board on {grid.text}'}: {words}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return TiledBoard, (self.rows, self.grid)

    def _repr_svg_(self) -> str:
        from tsurolab.viz import picture

        return picture(self).svg()

    @cached_property
    def tiles(self) -> Mapping[Square, Tile]:
        """{(row, column): tile as laid}, in reading order."""
        squares = (((r, c), tile) for r, row in enumerate(self.rows) for c, tile in enumerate(row))
        return MappingProxyType({square: tile for square, tile in squares if tile is not None})

    @cached_property
    def paths(self) -> tuple[Route, ...]:
        """The open paths. Each ends at notches, empty cells or loose ends, and starts from a notch if it has one."""
        joined, grid = set(self._ports), self.grid
        ends = [place for place in self._ports if grid.across(place) not in joined]
        return self._routes(sorted(ends, key=lambda place: grid.holds(grid.across(place))), set())

    @cached_property
    def loops(self) -> tuple[Route, ...]:
        """The closed loops."""
        seen = {place for path in self.paths for crossing in path.crossings for place in crossing}
        return self._routes(self._ports, seen)

    @property
    def longest_path(self) -> Route | None:
        """The longest path from a notch, which may end at an empty square. None if no notch is on a tile."""
        from_notches = (path for path in self.paths if not self.grid.holds(self.grid.across(path.ends[0])))
        return max(from_notches, key=lambda path: path.length, default=None)

    @property
    def pairing(self) -> dict[Place, Place]:
        """The notch to which each notch is joined. Those whose path stops short are left out."""
        joined = [path.ends for path in self.paths if not self.grid.holds(self.grid.across(path.ends[1]))]
        return dict(sorted([*joined, *((end, start) for start, end in joined)]))

    def path_from(self, notch: tuple[int, int, int] | str) -> Route | None:
        """The path from a notch, given as (row, column, port). None if there is no arc from it."""
        steps = tuple(crossings(self.tiles, checked_notch(self.grid, notch), self.grid.across))
        return Route(steps, self.grid) if steps else None

    def as_tile(self) -> Tile:
        """A full rectangle as one large tile, which joins the notches as the board does. The loops are forgotten.

        >>> print(TiledBoard([["01-23", "01-23"]]).as_tile())
        03-12-45/2,1,2,1
        """
        if not self.grid.is_rectangle:
            raise BadValue(f"only a flat rectangle with no holes is a tile, and {self.grid!r} is not one")
        if empty := next((cell for cell in self.grid.cells if cell not in self.tiles), None):
            raise BadValue(f"only a full board is a tile, and square {empty} is empty")
        strips = (reduce(lambda left, right: left.beside(right)[0], filter(None, row)) for row in self.rows)
        return reduce(lambda upper, lower: upper.above(lower)[0], strips)

    def graph(self) -> "nx.MultiGraph[Place]":
        """A networkx graph with a node for each point and an edge for each arc. Its components are the routes."""
        from tsurolab.games.path_graph import arc_graph

        return arc_graph(self.grid, self.tiles)

    @cached_property
    def _ports(self) -> list[Place]:
        """Those at which an arc ends."""
        tiles = self.tiles.items()
        return [Place(*cell, port) for cell, tile in tiles for port, mate in enumerate(tile.mates) if port != mate]

    def _routes(self, starts: list[Place], seen: set[Place]) -> tuple[Route, ...]:
        routes = []
        for start in starts:
            if start not in seen:
                routes.append(Route(tuple(crossings(self.tiles, start, self.grid.across)), self.grid))
                seen.update(*routes[-1].crossings)
        return tuple(routes)


def trusted_board(grid: Grid, tiles: Mapping[Square, Tile | None], kind: type[TiledBoard] = TiledBoard) -> TiledBoard:
    """A board of tiles that are known to fit."""
    board = object.__new__(kind)
    board._keep(grid, tiles)
    return board


def checked_notch(grid: Grid, notch: object) -> Place:
    place = grid.place(notch)
    if grid.holds(grid.across(place)):
        raise BadValue(f"{place} is not a notch: that port is not on the board's edge")
    return place


def _checked(grid: Grid, given: Mapping[Square, object]) -> tuple[Grid, dict[Square, Tile]]:
    """The grid with the ports of these tiles, and the tiles."""
    tiles: dict[Square, Tile] = {}
    for cell, text in given.items():
        try:
            tiles[cell if grid.holds(cell) else grid.square(cell)] = tile = grid.tile(text)
            if tile.points != grid.points:
                grid = grid.fitted([next(iter(tiles.values())), tile])
        except BadValue as error:
            raise BadValue(f"square {cell}: {error}") from None
    return grid, tiles
