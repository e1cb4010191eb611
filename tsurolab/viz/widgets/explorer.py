"""The tile explorer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Unpack

import pandas as pd

from tsurolab.errors import BadValue, as_list, one_of, shown, whole_number
from tsurolab.tiles.family import Family, Options, PointsLike
from tsurolab.tiles.listing import listing
from tsurolab.tiles.table import tile_table
from tsurolab.tiles.tile import Path, Tile, image
from tsurolab.viz import colours
from tsurolab.viz.drawing import Drawing, Label, moved
from tsurolab.viz.tile_pictures import port_point, tile_shapes, tile_sheet
from tsurolab.viz.widgets.frame import WidgetFrame, captioned, counted, number_in
from tsurolab.viz.widgets.glue_panel import GluePanel
from tsurolab.viz.widgets.markup import Child, button, figure, menu, spot, tag, thumbnail

MOST_TILES = 20_000
PAGE = 70
ANY, KEEP = "", "*"  # a filter menu's values for no filter, and for the filter as it is


class TileExplorer(WidgetFrame):
    """A family of tiles to filter and sort by any invariant, one tile to turn, mirror or draw, and two to glue.

    Parameters
    ----------
    sides, points, flip, **options
        The family, as for `all_tiles`.
    invariants
        Columns of your own, as {name: function of a tile}, beside those of `tile_table`.

    Examples
    --------
    >>> import tsurolab as tl
    >>> explorer = tl.TileExplorer()
    >>> explorer.filter(crossings=0)
    >>> len(explorer.tiles)
    6
    >>> explorer.tile = "04-12-35-67"
    >>> print(explorer.number, explorer.tile.canonical())
    7 01-26-34-57
    """

    _observed = ("tile", "tiles", "glued")

    def __init__(
        self,
        sides: int = 4,
        points: PointsLike = 2,
        flip: bool = False,
        *,
        invariants: Mapping[str, Callable[[Tile], object]] | None = None,
        **options: Unpack[Options],
    ) -> None:
        family = Family(sides, points, flip, **options)
        tiles = listing(family, MOST_TILES)
        if not tiles or not family.ports:
            raise BadValue(f"there is no tile to explore with {family.sides} sides of {family.points} points")
        if not isinstance(invariants, Mapping | None) or not all(map(callable, (invariants or {}).values())):
            raise BadValue(f"invariants must map each name to a function of a tile, not {shown(invariants)}")
        table = tile_table(tiles=tiles)
        for name, invariant in (invariants or {}).items():
            if name in table:
                raise BadValue(f"{shown(name)} is a column of tile_table already; give your invariant another name")
            table[str(name)] = pd.Series([invariant(tile) for tile in tiles])
        super().__init__()
        self._all, self._numbers = tiles, {tile: number for number, tile in enumerate(tiles)}
        self._family, self._table = family, table
        self._columns: dict[str, list[Any]] = {str(name): table[name].tolist() for name in table}
        self._filters: dict[str, set[str]] = {}
        self._order, self._descending, self._page = "tile", False, 0
        self._paths: dict[Path, int] = {}  # each with its colour
        self._pen, self._colour = list[int](), 0  # the pen holds a path's first port
        self._glue = GluePanel(beside=family.sides == 4 and tiles[0].ports_by_side[1] > 0)
        self._hold(tiles[0])
        self._show()

    @property
    def tile(self) -> Tile | None:
        """The large tile, as it is turned now. None while a drawing is unfinished. It can be set."""
        return self._drawn() if self._family.loose_ends or 2 * len(self._paths) == self._family.ports else None

    @tile.setter
    def tile(self, given: Tile | str) -> None:
        tile = self._checked(given)
        with self._changing():
            self._hold(tile)

    @property
    def number(self) -> int | None:
        """Which tile the large one is: its index in `all_tiles` and `tile_table`. None if it is not of the family."""
        tile = self.tile
        return None if tile is None else self._numbers.get(min(image(tile, move) for move in self._family.group))

    @property
    def pair(self) -> tuple[Tile | None, Tile | None]:
        """The two tiles to be glued: the left or upper one first. It can be set, if the tiles have four sides."""
        return self._glue.pair

    @pair.setter
    def pair(self, given: Iterable[Tile | str]) -> None:
        tiles = [self._checked(tile) for tile in as_list("pair", given, "two tiles")]
        if len(tiles) != 2 or self._family.sides != 4:
            raise BadValue(f"pair must be two four-sided tiles, not {shown(given)}")
        with self._changing():
            self._glue.pair = tiles[0], tiles[1]

    @property
    def glued(self) -> tuple[Tile, int] | None:
        """The larger tile that `pair` makes, and the number of loops closed. None unless both are there, and match."""
        return self._glue.outcome()[0]

    @property
    def tiles(self) -> list[Tile]:
        """The tiles that pass the filters, in the order shown."""
        return [self._all[number] for number in self._listed()]

    @property
    def table(self) -> pd.DataFrame:
        """The invariants of `tiles`, a row a tile."""
        return self._table.iloc[self._listed()].copy()

    def filter(self, **wanted: object) -> None:
        """Show only the tiles whose invariants have these values, or one in a list. With none, show all."""
        for name in wanted:
            one_of("an invariant", name, *self._columns)
        with self._changing():
            self._page, self._filters = 0, {}
            for name, values in wanted.items():
                allowed = _values_meant(name, values, self._columns[name])
                self._filters[name] = {*map(str, allowed), *(str(v) for v in self._columns[name] if v in allowed)}

    def sort(self, by: str = "tile", descending: bool = False) -> None:
        """Order the tiles by an invariant."""
        one_of("by", by, *self._columns)
        one_of("descending", descending, True, False)
        with self._changing():
            self._order, self._descending, self._page = by, descending, 0

    def _listed(self) -> list[int]:
        numbers = list(range(len(self._all)))
        for name, values in self._filters.items():
            numbers = [number for number in numbers if str(self._columns[name][number]) in values]
        keys = range(len(self._all)) if self._order == "tile" else _sort_keys(self._columns[self._order])
        return sorted(numbers, key=keys.__getitem__, reverse=self._descending)

    def _checked(self, given: Tile | str) -> Tile:
        family = self._family
        points = None if isinstance(family.points, int) else family.points
        tile = given if isinstance(given, Tile) else Tile.parse(given, family.sides, points=points)
        if tile.ports_by_side != self._all[0].ports_by_side:
            raise BadValue(f"{tile} has another shape than the tiles here, such as {self._all[0]}")
        allowed = range(family.colours) if family.colours > 1 else [None]
        if any((tile.colours[a] if tile.colours else None) not in allowed for a, _ in tile.paths):
            raise BadValue(f"{tile} has other colours than the tiles here, such as {self._all[-1]}")
        if tile.loose_ends and not family.loose_ends:
            raise BadValue(f"{tile} has loose ends, and the tiles here have none")
        return tile

    def _hold(self, tile: Tile) -> None:
        self._paths, self._pen = {path: _colour_at(tile, path[0]) for path in tile.paths}, []

    def _drawn(self) -> Tile:
        """The paths so far, with a loose end at every other port."""
        family, used = self._family, {port for path in self._paths for port in path}
        parts = [*self._paths, *((port,) for port in range(family.ports) if port not in used)]
        shades = self._paths.values() if family.colours > 1 else None
        return Tile.from_pairs(parts, family.sides, points=family.points, colours=shades)

    def _fitting(self) -> set[int]:
        """The tiles that have all the paths drawn so far, in some orientation."""
        images = (symmetry.ports(self._family.sides, self._family.points) for symmetry in self._family.group)
        return {
            number
            for to in images
            for number, tile in enumerate(self._all)
            if all(tile.mates[to[a]] == to[b] and _colour_at(tile, to[a]) == c for (a, b), c in self._paths.items())
        }

    def _do_filter(self, value: str, name: str) -> None:
        one_of("an invariant", name, *self._columns)
        if value != KEEP:
            before = self._filters.pop(name, set())
            if value != ANY and (wanted := before ^ {value[1:]}):
                self._filters[name] = wanted
        self._page = 0

    def _do_unfilter(self, _: str) -> None:
        self._filters, self._page = {}, 0

    def _do_sort(self, name: str) -> None:
        one_of("by", name, *self._columns)
        self._order, self._page = name, 0

    def _do_reverse(self, _: str) -> None:
        self._descending, self._page = not self._descending, 0

    def _do_page(self, page: str) -> None:
        self._page = number_in(page)

    def _do_pick(self, number: str) -> None:
        self._hold(self._all[number_in(number)])

    def _do_turn(self, turns: str) -> None:
        if tile := self.tile:  # by the least angle that keeps the ports by side
            rotations = sum(not symmetry.mirrored for symmetry in self._family.shape_group)
            self._hold(tile.rotated(number_in(turns) * tile.sides // rotations))

    def _do_mirror(self, _: str) -> None:
        mirror = next((symmetry for symmetry in self._family.shape_group if symmetry.mirrored), None)
        if mirror and (tile := self.tile):
            self._hold(image(tile, mirror))

    def _do_clear(self, _: str) -> None:
        self._paths, self._pen = {}, []

    def _do_colour(self, text: str) -> None:
        self._colour = whole_number("a colour", number_in(text), 0, self._family.colours - 1)

    def _do_port(self, text: str) -> None:
        port = whole_number("a port", number_in(text), 0, self._family.ports - 1)
        if self.tile and not self._family.loose_ends:
            self._paths = {}
        self._paths = {path: colour for path, colour in self._paths.items() if port not in path}
        if not self._pen:
            self._pen = [port]
        elif (first := self._pen.pop()) != port:
            self._paths[min(first, port), max(first, port)] = self._colour

    def _do_put(self, place: str) -> None:
        first, second = self.pair
        self._glue.pair = (first, self.tile) if number_in(place) else (self.tile, second)

    def _do_glue(self, way: str) -> None:
        self._glue.beside = way == "beside"

    def _large(self) -> Drawing:
        family, shapes = self._family, tile_shapes(self._drawn(), dots=self._family.loose_ends)
        for port in range(family.ports):
            at = port_point(port, family.sides, family.points, -0.13)
            shapes.append(Label(at, str(port), min(0.09, 1.6 / family.ports), colours.FAINT))
        return Drawing((-0.21, -0.21, 1.42, 1.42), shapes, 185, str(self.tile or "an unfinished drawing"))

    def _identity(self) -> tuple[str, str]:
        tile, number, total = self.tile, self.number, len(self._all)
        step = f"Join port {self._pen[0]} to another." if self._pen else "Click two ports to join them."
        if tile is None:
            return f"{len(self._fitting()):,} of the {total:,} still fit", step
        if number is None:
            note = f"This is not one of the {total:,}."
        else:
            move = next(move for move in self._family.group if image(self._all[number], move) == tile)
            moves = ["mirrored"] * move.mirrored + [f"{counted(move.turns, 'turn')} clockwise"] * (move.turns > 0)
            how = f", {' and then '.join(moves)} from {self._all[number]}" if moves else ""
            note = f"Number {number} of the {total:,} (counted from 0){how}."
        return str(tile), f"{note} {step}" if self._family.loose_ends else note

    def _view(self) -> Child:
        glue = self._glue.view(ready=self.tile is not None) if self._family.sides == 4 else None
        return tag("div", "columns", tag("div", "stack wide", self._list_view()), self._tile_view()), glue

    def _list_view(self) -> Iterator[Child]:
        listed, names = self._listed(), {name: name for name in self._columns}
        filters = [self._filter_menu(name) for name in self._columns if name != "tile"]
        yield tag("div", "row", filters, button("Show all", "unfilter", disabled=not self._filters))
        pages = [
            button("Previous", "page", self._page - 1, disabled=self._page == 0),
            button("Next", "page", self._page + 1, disabled=(self._page + 1) * PAGE >= len(listed)),
        ]
        yield tag(
            "div",
            "row",
            menu("sort by", "sort", names, self._order),
            button("descending" if self._descending else "ascending", "reverse"),
            tag("span", "note", f"{len(listed):,} of {counted(len(self._all), 'tile')}"),
            pages if len(listed) > PAGE else None,
        )
        chosen, fitting = self.number, None if self.tile else self._fitting()
        yield tag(
            "div",
            "tiles scroll",
            (
                button(
                    [thumbnail(self._all[number]), self._caption(number)],
                    "pick",
                    number,
                    "tile" if fitting is None or number in fitting else "tile barred",
                    aria_current="true" if number == chosen else None,
                )
                for number in listed[self._page * PAGE : (self._page + 1) * PAGE]
            ),
        )

    def _caption(self, number: int) -> str:
        return f"no. {number}" if self._order == "tile" else str(self._columns[self._order][number])[:11]

    def _filter_menu(self, name: str) -> Child:
        column = self._columns[name]
        if name == "mirror" and name not in self._filters and len(column) > PAGE:  # it has a value for every tile
            return None
        texts = [str(column[number]) for number in sorted(range(len(column)), key=_sort_keys(column).__getitem__)]
        if name not in self._filters:
            return menu(name, "filter", {ANY: "any"} | {f"={text}": text for text in texts}, ANY, name)
        changes = {f"={text}": f"{'without' if text in self._filters[name] else 'or'} {text}" for text in texts}
        return menu(name, "filter", {ANY: "any", KEEP: self._wanted(name)} | changes, KEEP, name)

    def _wanted(self, name: str) -> str:
        return " or ".join(sorted(self._filters[name], key=lambda text: (len(text), text)))

    def _tile_view(self) -> Child:
        model, number, (status, note) = self._all[0], self.number, self._identity()
        radius = min(0.06, 0.8 / len(model.mates), 0.3 / (max(model.ports_by_side) + 1))
        kinds = [symmetry.mirrored for symmetry in self._family.shape_group[1:] if self.tile]
        shades = {str(colour): str(colour) for colour in range(self._family.colours)}
        ports = [
            spot(at, radius, "legal fine" + " chosen" * (port in self._pen), "port", str(port), f"port {port}")
            for port in range(len(model.mates))
            for at in [port_point(port, model.sides, model.points)]
        ]
        facts = (
            (tag("span", "note", name), tag("span", "", str(column[number])))
            for name, column in self._columns.items()
            if number is not None and name != "tile"
        )
        return tag(
            "div",
            "stack narrow",
            figure(self._large(), ports),
            tag(
                "div",
                "row",
                button("↺", "turn", -1, disabled=False not in kinds, aria_label="Turn anticlockwise"),
                button("Turn ↻", "turn", 1, disabled=False not in kinds),
                button("Mirror", "mirror", disabled=True not in kinds),
                button("Draw one", "clear"),
                menu("draw in colour", "colour", shades, str(self._colour)) if len(shades) > 1 else None,
            ),
            tag("div", "", tag("div", "status", status, role="status"), tag("div", "note", note)),
            self._problem_line(),
            tag("div", "facts", facts),
        )

    def _still(self) -> Drawing:
        listed = self._listed()
        first = listed[self._page * PAGE : (self._page + 1) * PAGE]
        sheet = tile_sheet([self._all[number] for number in first], 7, [self._caption(number) for number in first])
        left, top, width, height = sheet.box
        shapes = [*sheet.shapes, *moved(self._large().shapes, (left + width + 0.6, top + 0.5), 2.2)]
        height, gluing = max(height, 3.2), []
        if any(self.pair):
            panel, gluing = self._glue.drawing(), [self._glue.outcome()[1]]
            shapes += moved(panel.shapes, (left + 0.1, top + height + 0.2))
            height += panel.box[3] + 0.2
        drawing = Drawing((left, top, width + 3.4, height), shapes, 60, "tile explorer")
        filters = "".join(f", {name} {self._wanted(name)}" for name in self._filters)
        summary = f"{len(listed):,} of {counted(len(self._all), 'tile')}{filters}, sorted by {self._order}."
        return captioned(drawing, summary, ": ".join(self._identity()), *gluing)

    def __repr__(self) -> str:
        return f"<TileExplorer: {len(self._listed()):,} of {counted(len(self._all), 'tile')}, holding {self.tile}>"


def _colour_at(tile: Tile, port: int) -> int:
    return (tile.colours[port] or 0) if tile.colours else 0


def _values_meant(name: str, given: object, column: list[Any]) -> list[Any]:
    """One value or a collection of them. Where an invariant's own values are collections, one of those is one value."""
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    if is_one or (isinstance(given, tuple | frozenset) and any(type(value) is type(given) for value in column)):
        given = [given]
    return [value for value in as_list(name, given) if value is not pd.NA and not hasattr(value, "shape")]


def _sort_keys(column: list[Any]) -> list[Any]:
    """The values, or their texts if they have no order."""
    try:
        sorted(column)
    except TypeError:
        return list(map(str, column))
    return column
