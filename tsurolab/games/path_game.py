"""What the options of Tsuro and of the Seas have in common."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from tsurolab.errors import BadValue, as_list, one_of, shown, whole_number
from tsurolab.games.path_board import Grid, short_text, square_tile
from tsurolab.games.path_large import LargeMix
from tsurolab.games.path_moves import Tiles
from tsurolab.games.path_state import held_image
from tsurolab.games.text import Readable, read_number
from tsurolab.games.variants import attributes
from tsurolab.tiles.tile import Tile

MOST_TILES = 1000  # that are kept one by one. Tsuro takes more, as a LargeMix


class TileMix(tuple[Tile, ...]):
    """Every tile in the box, sorted, as least rotations. Its str() is a text that `tile_mix` reads."""

    def __str__(self) -> str:
        return ",".join(short_text(tile) + f"*{count}" * (count > 1) for tile, count in Counter(self).items())

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # each position hashes its game
        return hash(tuple(self))

    @cached_property
    def is_own_mirror_image(self) -> bool:
        return held_image(self, mirrored=True) == self

    @property
    def has_repeats(self) -> bool:
        return len(self._copies) < len(self)

    @cached_property
    def _copies(self) -> Mapping[tuple[int, ...], int]:  # by mates, which hash far faster than tiles
        return Counter(tile.mates for tile in self)

    def less(self, laid: Iterable[Tile], *held: Tiles) -> Tiles:
        """What is left in the box beside the tiles laid and groups of least rotations. Too many copies are refused."""
        spare = dict(self._copies)
        for tile in chain(map(Tile.canonical, laid), *held):
            spare[tile.mates] = spare.get(tile.mates, 0) - 1
            if spare[tile.mates] < 0:
                copies = self.count(tile)
                times = {0: "once", 1: "twice"}.get(copies, f"{copies + 1} times")
                raise BadValue(f"{tile} is used {times}, in some orientation; the box holds {copies or 'none'}")
        left = []
        for tile in self:
            if spare[tile.mates]:
                spare[tile.mates] -= 1
                left.append(tile)
        return tuple(left)


def tile_mix(given: object) -> TileMix:
    """`mix_of`, up to the size that is kept tile by tile."""
    mix = mix_of(given, MOST_TILES)
    assert isinstance(mix, TileMix)
    return mix


def mix_of(given: object, most: int, read: Callable[[object], Tile] = square_tile) -> TileMix | LargeMix:
    """From {tile: copies}, a list of tiles with repeats, or text such as `01-23-45-67*2,02-13-46-57`."""
    if isinstance(given, TileMix):
        return given
    counts: Iterable[tuple[object, object]]
    if isinstance(given, LargeMix):
        counts = given.counts
    elif isinstance(given, str):
        entries = (entry.partition("*") for entry in given.split(","))
        counts = [(tile, read_number("a tile's copies", count.strip()) if star else 1) for tile, star, count in entries]
    elif hasattr(given, "items") and not isinstance(next(iter(getattr(given, "array", ())), None), Tile | str):
        counts = given.items()  # a mapping, or a Series of counts: one of tiles is a list
    elif isinstance(given, Iterable):
        counts = ((tile, 1) for tile in as_list("tiles", given, "tiles"))
    else:
        raise BadValue(f"tiles must be {{tile: copies}} or a list of tiles, not {shown(given)}")
    copies, total = Counter[Tile](), 0
    for tile, count in counts:
        copies[read(tile).canonical()] += (number := whole_number(f"the copies of {tile}", count, 0, most))
        if (total := total + number) > most:
            raise BadValue(f"a tile mix holds at most {most:,} tiles")
    return LargeMix.of(copies) if total > MOST_TILES else TileMix(sorted(copies.elements()))


class PathGame(Readable):
    """A game of pawns and tiles on a grid. Each game's dataclass declares these options."""

    if TYPE_CHECKING:
        players: int
        size: int
        tiles: Any

    def _keep(self, option: str, value: object) -> None:
        object.__setattr__(self, option, value)

    def _check_shared_options(
        self,
        largest_size: int,
    ) -> None:
        self._keep("players", whole_number("players", self.players, 2, 8))
        self._keep("size", whole_number("size", self.size, 1, largest_size))
        for name, default in self._defaults().items():
            if isinstance(default, bool):
                one_of(name, getattr(self, name), True, False)
                self._keep(name, bool(getattr(self, name)))

    def _keep_tiles(self, tiles: TileMix | LargeMix, hand: int) -> None:
        self._keep("tiles", tiles)
        if len(self.tiles) < (needed := hand * self.players):
            raise BadValue(f"{len(self.tiles)} tiles are too few to deal: {self.players} hands take {needed}")
        if not self.tiles:
            raise BadValue("tiles holds no tile")

    def _keep_choice(self, option: str, *allowed: str | None) -> None:
        one_of(option, value := getattr(self, option), *allowed)
        self._keep(option, allowed[allowed.index(value)])

    def _defaults(self) -> dict[str, Any]:
        return {option.name: option.default for option in fields(self)}  # type: ignore[arg-type]

    def __repr__(self) -> str:
        values = {name: str(value) if name == "tiles" else value for name, value in self._changed().items()}
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in values.items())})"

    def __getstate__(self) -> dict[str, Any]:
        return attributes(self)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.size, self.size)

    def setup_columns(self) -> Mapping[str, Sequence[str]]:
        notches = [str(notch) for notch in self.grid.notches]
        return {f"notch_{seat}": notches for seat in range(self.players)}
