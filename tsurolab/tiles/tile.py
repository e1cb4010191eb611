"""One tile: a pairing of the ports around a polygon."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from numbers import Integral
from typing import Any

from tsurolab.errors import BadValue, as_list, instance_of, one_of, shown, whole_number
from tsurolab.tiles.gluing import glued, seam
from tsurolab.tiles.symmetry import Points, Symmetry, side_of_each_port, symmetries

Path = tuple[int, int]
Colours = tuple[int | None, ...]

_PATH_TEXT = re.compile(r"(?:(\d)(\d)|(\d{1,9}):(\d{1,9}))(?:c(\d{1,18}))?|\((\d{1,9})\)", re.ASCII)


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Tile:
    """A tile as it lies: points on its edge, the ports, joined in pairs by paths.

    Ports are numbered clockwise from the top side's left one. Two orientations of a tile are unequal, and `canonical`
    gives the one that names it. `parse` and `from_pairs` also make tiles with coloured paths, and tiles whose sides
    have different numbers of ports.

    Parameters
    ----------
    mates
        `mates[p]` is the port that is joined to port p. A port that is its own mate is a loose end.
    sides
        How many sides the tile has.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tile = tl.Tile.parse("04-12-35-67")
    >>> tile.mates
    (4, 2, 1, 5, 0, 3, 7, 6)
    >>> print(tile.rotated(), tile.canonical())
    01-26-34-57 01-26-34-57
    """

    mates: tuple[int, ...]
    sides: int = 4

    def __post_init__(self) -> None:
        if isinstance(self.mates, str):
            raise BadValue(f"Tile takes each port's mate, not {shown(self.mates)}; Tile.parse reads text")
        given = as_list("mates", self.mates, "ports")
        mates = tuple([_port(mate, len(given)) for mate in given])
        sides = whole_number("sides", self.sides, 1 if mates else 0)
        if mates and len(mates) % sides:
            raise BadValue(f"{len(mates)} ports cannot be shared evenly among {sides} sides")
        for port, mate in enumerate(mates):
            if mates[mate] != port:
                raise BadValue(
                    f"{shown(mates)} is no pairing: port {port} leads to {mate}, and {mate} to {mates[mate]}"
                )
        object.__setattr__(self, "mates", mates)
        object.__setattr__(self, "sides", sides)

    @classmethod
    def from_pairs(
        cls,
        pairs: Iterable[Iterable[int]],
        sides: int = 4,
        *,
        points: int | Iterable[int] | None = None,
        colours: Iterable[int] | None = None,
    ) -> "Tile":
        """The tile with these paths, each a pair of ports. A port alone, such as `(6,)`, is a loose end.

        `points` lists the ports by side, if the sides differ. `colours` has a number from 0 for each pair.

        >>> Tile.from_pairs([(0, 3), (1,), (2,)], points=(2, 0, 2, 0), colours=[1])
        Tile.parse('03c1-(1)-(2)/2,0,2,0')
        """
        try:
            parts = [tuple(part) for part in pairs]
        except TypeError:
            parts = [()]
        if not all(len(part) in (1, 2) for part in parts):
            raise BadValue(f"a tile's paths are pairs of ports, not {shown(pairs)}")
        mates = [-1] * sum(map(len, parts))
        for part in parts:
            for port, mate in zip(part, reversed(part), strict=True):
                if mates[_port(port, len(mates))] >= 0:
                    raise BadValue(f"port {port} is used twice; each of 0 to {len(mates) - 1} must be used once")
                mates[port] = mate
        if points is None and colours is None:
            return cls(tuple(mates), sides)
        sides, points = checked_shape(sides, Tile(tuple(mates), sides).points if points is None else points)
        if (ports := sides * points if isinstance(points, int) else sum(points)) != len(mates):
            raise BadValue(f"points={shown(points)} makes {ports} ports, but the tile has {len(mates)}")
        paths, by_port = [part for part in parts if len(part) == 2], {}
        if colours is not None:
            if len(given := as_list("colours", colours, "numbers")) != len(paths):
                raise BadValue(f"there are {len(paths)} paths, but {len(given)} colours")
            by_port = {port: whole_number("a colour", c) for path, c in zip(paths, given, strict=True) for port in path}
        return trusted_tile(tuple(map(int, mates)), sides, points, tuple(map(by_port.get, range(ports))))

    @classmethod
    def parse(cls, text: str, sides: int = 4, *, points: int | Iterable[int] | None = None) -> "Tile":
        """Read `04-12-35-67`. Past ten ports, a colon parts the two ends of a path: `0:11-1:2-...`.

        `(6)` is a loose end, and `04c2` a path of colour 2. Where the sides differ, the text ends in the ports by
        side, as in `05-14-23/3,0,3,0`, or `points` gives them.
        """
        body, slash, shape = text.strip().partition("/") if isinstance(text, str) else ("", "", "")
        found = [_PATH_TEXT.fullmatch(part.strip()) for part in body.split("-")]
        try:
            if not all(found):
                raise BadValue("write its paths as pairs of ports, as in 04-12-35-67")
            if slash:
                if not re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9})*", shape := shape.replace(" ", "")):
                    raise BadValue("after the slash come its ports by side, as in 05-14-23/3,0,3,0")
                written = tuple(map(int, shape.split(",")))
                if points is not None and checked_shape(sides, points) != checked_shape(sides, written):
                    raise BadValue(f"its ports by side are not points={shown(points)}")
                points = written
            pairs = [[int(port) for port in part.group(1, 2, 3, 4, 6) if port] for part in found if part]
            colours = [int(part[5]) for part in found if part and part[5]]
            return cls.from_pairs(pairs, sides, points=points, colours=colours or None)
        except BadValue as error:
            raise BadValue(f"{shown(text)} is not a tile: {error}") from None

    def __str__(self) -> str:
        colon = ":" if len(self.mates) > 10 else ""
        return "-".join([f"{a}{colon}{b}" if a < b else f"({a})" for a, b in enumerate(self.mates) if a <= b])

    def __repr__(self) -> str:
        return f"Tile.parse('{self}'{'' if self.sides == 4 else f', sides={self.sides}'})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile, (self.mates, self.sides)

    def _repr_svg_(self) -> str:
        from tsurolab.viz import picture

        return picture(self).svg()

    def _repr_drawing_(self) -> Any:
        """For a cell of a table."""
        from tsurolab.viz import picture

        return picture(self, ports=False)

    @property
    def points(self) -> Points:
        """Ports on each side: one number, or `ports_by_side` if the sides differ."""
        return len(self.mates) // max(self.sides, 1)

    @property
    def ports_by_side(self) -> tuple[int, ...]:
        """The number of ports on each side, clockwise from the top."""
        return (len(self.mates) // max(self.sides, 1),) * self.sides

    @property
    def colours(self) -> Colours:
        """The colour of the path at each port, or None at a loose end. Empty if no path has a colour."""
        return ()

    @property
    def paths(self) -> tuple[Path, ...]:
        """The pairs of ports, in order. A loose end is no path."""
        return tuple((port, mate) for port, mate in enumerate(self.mates) if port < mate)

    def rotated(self, turns: int = 1) -> "Tile":
        """The tile turned clockwise by that many sides."""
        return image(self, Symmetry(whole_number("turns", turns, -(2**63))))

    def mirrored(self) -> "Tile":
        """The tile with left and right exchanged."""
        return image(self, Symmetry(0, True))

    def orientations(self) -> tuple["Tile", ...]:
        """The rotations that keep `ports_by_side` and look different, in order."""
        return _orientations(self)

    def canonical(self, flip: bool = False) -> "Tile":
        """The least rotation; with `flip`, of the tile or its mirror image."""
        one_of("flip", flip, True, False)
        least = _orientations(self)[0]
        return min((least, *reflections(self))) if flip else least

    def beside(self, other: "Tile") -> tuple["Tile", int]:
        """The larger tile made by gluing `other` to the right of this one, and the number of loops that close.

        The sides that meet need equally many ports, and the paths that meet need the same colour.

        >>> Tile.parse("01-23-45-67").beside(Tile.parse("05-14-23-67"))
        (Tile.parse('0:1-2:7-3:6-4:5-8:9-10:11/4,2,4,2'), 1)
        """
        return _glued(self, other, beside=True)

    def above(self, other: "Tile") -> tuple["Tile", int]:
        """As `beside`, with `other` below. With ports on top and bottom only, this multiplies Brauer diagrams.

        >>> cups = Tile.parse("01-23", points=(2, 0, 2, 0))
        >>> cups.above(cups) == (cups, 1)
        True
        """
        return _glued(self, other, beside=False)

    @property
    def symmetry_group(self) -> str:
        """`Cn` if n rotations leave the tile as it is, and `Dn` if n reflections do too."""
        turns = max(self.sides, 1) if isinstance(self.points, int) else len(symmetries(self.sides, False, self.points))
        return f"{'D' if self in reflections(self) else 'C'}{turns // len(self.orientations())}"

    @property
    def crossing_paths(self) -> tuple[tuple[Path, Path], ...]:
        """The pairs of paths whose ends alternate around the tile, so that they must cross."""
        return tuple((one, other) for one, other in combinations(self.paths, 2) if other[0] < one[1] < other[1])

    @property
    def crossings(self) -> int:
        """How many pairs of paths cross."""
        return len(self.crossing_paths)

    @property
    def u_turns(self) -> int:
        """Paths that return to their own side."""
        side = side_of_each_port(self.ports_by_side)
        return sum(side[a] == side[b] for a, b in self.paths)

    @property
    def straights(self) -> int:
        """Paths between opposite sides."""
        side = side_of_each_port(self.ports_by_side)
        return sum(2 * (side[b] - side[a]) == self.sides for a, b in self.paths)

    @property
    def turns(self) -> int:
        """Paths between two sides that are not opposite."""
        return len(self.paths) - self.u_turns - self.straights

    @property
    def loose_ends(self) -> int:
        """Ports that lead nowhere."""
        return sum(port == mate for port, mate in enumerate(self.mates))


@dataclass(frozen=True, slots=True, repr=False)
class GeneralTile(Tile):
    """A tile with colours, or with sides that differ. Only `trusted_tile` makes one.

    Tile itself has two fields only, as the games hash and compare it millions of times, and checkpoints digest it.
    """

    points: Points = 0
    colours: Colours = ()

    def __post_init__(self) -> None:
        pass

    @property
    def ports_by_side(self) -> tuple[int, ...]:
        return (self.points,) * self.sides if isinstance(self.points, int) else self.points

    def __str__(self) -> str:
        parts = Tile.__str__(self).split("-")
        if self.colours:
            colours = (self.colours[port] for port, mate in enumerate(self.mates) if port <= mate)
            parts = [part if c is None else f"{part}c{c}" for part, c in zip(parts, colours, strict=True)]
        return "-".join(parts) + ("" if isinstance(self.points, int) else f"/{','.join(map(str, self.points))}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Tile.parse, (str(self), self.sides)

    def __lt__(self, other: Tile) -> bool:
        return _order(self) < _order(other) if isinstance(other, Tile) else NotImplemented

    def __gt__(self, other: Tile) -> bool:
        return _order(self) > _order(other) if isinstance(other, Tile) else NotImplemented

    def __le__(self, other: Tile) -> bool:
        return self == other or self < other

    def __ge__(self, other: Tile) -> bool:
        return self == other or self > other


def checked_shape(sides: object, points: object) -> tuple[int, Points]:
    """A user's `sides` and `points`. A list of ports by side sets the number of sides, unless that was changed."""
    count = whole_number("sides", sides)
    if isinstance(points, str) or not isinstance(points, Iterable):
        return count, whole_number("points", points)
    by_side = tuple(whole_number("points", ports) for ports in as_list("points", points, "ports by side"))
    if not by_side or count not in (4, len(by_side)):
        raise BadValue(f"points={shown(points)} lists {len(by_side)} sides, but sides={count}")
    return len(by_side), by_side if len(set(by_side)) > 1 else by_side[0]


def as_tiles(tiles: object, *, copies: bool = False) -> list[Tile]:
    """Any collection of tiles or their texts, as a list. A dict gives its keys, or is `{tile: copies}`."""
    given = as_list("tiles", tiles, "tiles", keys=True)
    if copies and isinstance(tiles, Mapping) and all(isinstance(count, Integral) for count in tiles.values()):
        given = [tile for tile, count in tiles.items() for _ in range(whole_number("copies", count, 0, 10_000))]
    return [tile if isinstance(tile, Tile) else Tile.parse(tile) for tile in given]


def trusted_tile(mates: tuple[int, ...], sides: int, points: Points = 0, colours: Colours = ()) -> Tile:
    """A tile from parts known to be sound: checking would take most of a long listing's time."""
    if colours or isinstance(points, tuple):
        colours = colours if colours.count(None) < len(colours) else ()
        if isinstance(points, tuple) and len(set(points)) > 1:
            return GeneralTile(mates, sides, points, colours)
        if colours:
            return GeneralTile(mates, sides, len(mates) // sides, colours)
    tile = object.__new__(Tile)
    _set_mates(tile, mates)
    _set_sides(tile, sides)
    return tile


_set_mates, _set_sides = (vars(Tile)[slot].__set__ for slot in ("mates", "sides"))  # the quickest way past `frozen`


def _port(given: object, ports: int) -> int:
    return given if type(given) is int and 0 <= given < ports else whole_number("a port", given, 0, ports - 1)


def _order(tile: Tile) -> tuple[object, ...]:
    return tile.mates, tile.sides, tile.ports_by_side, tile.colours


def image(tile: Tile, symmetry: Symmetry) -> Tile:
    to = symmetry.ports(tile.sides, points := tile.points)
    mates = [0] * len(to)
    for port, mate in enumerate(tile.mates):
        mates[to[port]] = to[mate]
    if not isinstance(tile, GeneralTile):
        return trusted_tile(tuple(mates), tile.sides)
    colours = tuple(colour for _, colour in sorted(zip(to, tile.colours, strict=False)))
    return GeneralTile(tuple(mates), tile.sides, symmetry.moved(points), colours)


@lru_cache(maxsize=4096)
def _orientations(tile: Tile) -> tuple[Tile, ...]:
    return tuple(sorted({image(tile, rotation) for rotation in symmetries(tile.sides, False, tile.points)}))


def reflections(tile: Tile) -> tuple[Tile, ...]:
    """The mirror images that keep `ports_by_side`, in order. Some shapes have none."""
    mirror, points = Symmetry(0, True), tile.points
    if isinstance(points, tuple) and not (mirror := symmetries(tile.sides, True, points)[-1]).mirrored:
        return ()
    return _orientations(image(tile, mirror))


def _glued(first: Tile, second: Tile, beside: bool) -> tuple[Tile, int]:
    joint = seam(first.ports_by_side, instance_of("other", second, Tile).ports_by_side, beside)
    shift = len(first.mates)
    colours: Colours = ()
    mates, loops = glued([*first.mates, *(mate + shift for mate in second.mates)], joint)
    if first.colours or second.colours:
        if any(tile.paths and not tile.colours for tile in (first, second)):
            raise BadValue(f"one of {first} and {second} has coloured paths, and the other has plain ones")
        at = dict(enumerate(first.colours)) | dict(enumerate(second.colours, shift))
        for port, other in joint.across.items():
            if len({at.get(port), at.get(other)} - {None}) > 1:
                raise BadValue(
                    f"the sides do not match: port {port} of the first tile has colour {at[port]}, "
                    f"and meets colour {at[other]} at port {other - shift} of the second"
                )
        colours = tuple(None if mates[number] == number else at[port] for port, number in joint.outer.items())
    return trusted_tile(mates, 4, joint.ports_by_side, colours), loops
