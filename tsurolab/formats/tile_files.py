"""Lists of tiles, in the spellings that people use."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from string import ascii_uppercase

from tsurolab.errors import BadFile, BadValue, TooLarge, one_of, whole_number
from tsurolab.formats.json_text import Located, line_of
from tsurolab.formats.limits import MOST_BYTES, MOST_PORTS, MOST_TILES, within
from tsurolab.formats.sources import reading as reading_file
from tsurolab.formats.tile_rows import Row, tile_rows
from tsurolab.runner.files import PathLike, as_path, read_text, write_file
from tsurolab.tiles.listing import all_tiles
from tsurolab.tiles.tile import GeneralTile, Tile, as_tiles, trusted_tile

# Where each of our ports lies on a square tile: its side, and then its end of that side.
PORT_NAMES = (
    "top-left",
    "top-right",
    "right-top",
    "right-bottom",
    "bottom-right",
    "bottom-left",
    "left-bottom",
    "left-top",
)
MOST_PORTS_LISTED = 12  # beyond this, a full set has too many tiles for a list of the missing ones to help
Mates = tuple[int, ...]


class TileList(list[Tile]):
    """The tiles of a file, as laid and in order. `reading` says whether its rows were "pairs" or a "permutation".

    >>> tiles = TileList(Tile.parse(text) for text in ["01-23-46-57", "01-23-45-67", "02-13-45-67"])
    >>> tiles.duplicates, len(tiles.missing)
    ({Tile.parse('01-23-46-57'): [0, 2]}, 33)
    """

    reading = "pairs"

    @property
    def duplicates(self) -> dict[Tile, list[int]]:
        """For each tile that occurs more than once in any rotation, its places in the list, from 0."""
        least = {tile: tile.canonical() for tile in set(self)}
        places: dict[Tile, list[int]] = {}
        for place, tile in enumerate(self):
            places.setdefault(least[tile], []).append(place)
        return {tile: found for tile, found in places.items() if len(found) > 1}

    @property
    def missing(self) -> list[Tile]:
        """The tiles of the full set, the 35 for Tsuro's shape, that occur in no rotation."""
        if self and len(self[0].mates) > MOST_PORTS_LISTED:
            raise TooLarge(f"missing tiles are listed only for tiles of at most {MOST_PORTS_LISTED} ports")
        present = {tile.canonical() for tile in set(self)}
        full = all_tiles(sides=self[0].sides, points=self[0].points) if self else all_tiles()
        return [tile for tile in full if tile not in present]


def read_tiles(
    path: PathLike,
    *,
    reading: str | None = None,
    first_port: int | str = 0,
    clockwise: bool = True,
    sides: int = 4,
    points: int = 2,
    warn: bool = True,
) -> TileList:
    """Read the tiles in a text, CSV or JSON file.

    Ports may be numbers from 0 or from 1, or letters. A column, member or line that is not used always gets a
    `FileWarning`.

    Parameters
    ----------
    path
        The file.
    reading
        A bare row of ports may be consecutive "pairs" or a "permutation", whose entry i is the mate of port i. By
        default we take the reading that fits every row; where both do, the one without duplicates; and else refuse.
    first_port
        Where the file's first port lies, by our number for it or a name such as "bottom-left".
    clockwise
        Which way its other ports follow.
    sides, points
        The polygon, and the ports on each side.
    warn
        Whether duplicates and missing tiles get a warning.

    Returns
    -------
    TileList
        A list of the tiles as they were written, which also has `duplicates` and `missing`.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tiles = tl.read_tiles(tl.sample_file("tiles_permutations.txt"))
    >>> len(tiles), tiles.reading, tiles.missing
    (35, 'permutation', [])
    """
    one_of("reading", reading, "pairs", "permutation", None)
    one_of("warn", warn, True, False, None)
    ours = _numbering(first_port, clockwise, sides, points)
    text = read_text(path, MOST_BYTES)
    with reading_file(path) as report:
        rows, tiles = _read(text, reading, ours, int(sides), report)
        if warn:
            _report(tiles, [row for row in rows for _ in range(row.copies)], report)
    return tiles


def listed_tiles(source: str | Located, warn: Callable[[str], None]) -> TileList:
    """The square tiles in a file's text, or in one of its JSON values."""
    return _read(source, None, list(range(len(PORT_NAMES))), 4, warn)[1]


def _numbering(first_port: int | str, clockwise: bool, sides: int, points: int) -> list[int]:
    """Our number for each of a file's ports."""
    one_of("clockwise", clockwise, True, False)
    ports = whole_number("sides", sides, 1) * whole_number("points", points, 1)
    within(ports, MOST_PORTS, "ports on a tile")
    if ports % 2:
        raise BadValue(f"{sides} sides with {points} points each make an odd number of ports, which cannot be paired")
    if isinstance(first_port, str):
        one_of("first_port", first_port, *(PORT_NAMES if (sides, points) == (4, 2) else range(ports)))
        first_port = PORT_NAMES.index(first_port)
    first = whole_number("first_port", first_port, 0, ports - 1)
    return [(first + (port if clockwise else -port)) % ports for port in range(ports)]


def _from_zero(rows: list[Row], ports: int) -> list[Mates]:
    """Each row's ports, counted from 0. Every row must name each port once, and count as most others do."""
    earliest = {row.ports: row for row in reversed(rows)}
    has_zero = {names: 0 in map(int, names) for names in earliest if names[0].isdigit()}
    votes = Counter(has_zero.get(row.ports) for row in rows)
    first = int(votes[False] > votes[True])
    numbers = {}
    for names in dict.fromkeys(row.ports for row in rows):
        numbers[names] = tuple(int(p) - first if p.isdigit() else ord(p) - ord("a") for p in names)
        if absent := sorted(set(range(ports)) - set(numbers[names])):
            named = [str(p + first) if names[0].isdigit() else chr(ord("A") + p) for p in (0, ports - 1, *absent)]
            raise BadFile(
                f"line {line_of(earliest[names].source)}: {' '.join(names).upper()} lacks port "
                f"{' and '.join(named[2:6])}; a tile in this file names each of {named[0]} to {named[1]} once"
            )
    return [numbers[row.ports] for row in rows]


def _is_permutation(row: Mates) -> bool:
    return all(mate != port and row[mate] == port for port, mate in enumerate(row))


def _tile(row: Mates, paired: bool, ours: list[int], sides: int) -> Tile:
    mates = [0] * len(ours)
    for a, b in zip(row[::2], row[1::2], strict=True) if paired else enumerate(row):
        mates[ours[a]], mates[ours[b]] = ours[b], ours[a]
    return trusted_tile(tuple(mates), sides)


def _read(
    source: str | Located, reading: str | None, ours: list[int], sides: int, warn: Callable[[str], None]
) -> tuple[list[Row], TileList]:
    if reading is None and isinstance(source, str):
        stated = re.search(r"^#[^\S\n]*+reading:[^\S\n]*+(pairs|permutation)", source.lower(), re.MULTILINE)
        reading = stated[1] if stated else None
    rows = tile_rows(source, len(ours), warn)
    numbers = _from_zero(rows, len(ours))
    bare = [at for at, row in enumerate(rows) if not row.paired]
    misfits = [at for at in bare if not _is_permutation(numbers[at])]

    def read(how: str, skip: int = 0, once: bool = False) -> TileList:
        tiles = TileList()
        tiles.reading = how
        for row, found in zip(rows[skip:], numbers[skip:], strict=True):
            tiles += [_tile(found, row.paired or how == "pairs", ours, sides)] * (1 if once else row.copies)
        return tiles

    # A table of permutations under the header 0,1,2,... would otherwise pass for pairs.
    headed = misfits == [0] and len(bare) > 1 and numbers[0] == tuple(range(len(ours)))
    if headed and reading != "pairs":
        only_so = read("pairs", once=True).duplicates and not read("permutation", 1, once=True).duplicates
        if reading or only_so:
            return rows[1:], read("permutation", 1)
    if reading == "permutation" and (misfits or not bare):
        row = rows[misfits[0] if misfits else 0]
        cause = "is written as pairs" if row.paired else "is not one: a port's mate must lead back to it"
        raise BadFile(f"line {line_of(row.source)}: with reading='permutation', {' '.join(row.ports).upper()} {cause}")
    if reading is None and misfits and len(bare) > 2 * len(misfits):
        warn(
            f"read as pairs, because line {line_of(rows[misfits[0]].source)} is no permutation. Most rows are, so "
            "that line may be mistyped; give reading='pairs' if it is not"
        )
    if reading or misfits or not bare:
        return rows, read(reading or "pairs")
    pairs, permutation = read("pairs", once=True), read("permutation", once=True)
    if pairs == permutation or bool(pairs.duplicates) != bool(permutation.duplicates):
        return rows, read("permutation" if pairs.duplicates and not permutation.duplicates else "pairs")
    at = next(at for at in bare if pairs[at] != permutation[at])
    raise BadFile(
        f"every row reads both as pairs and as a permutation, {'each with' if pairs.duplicates else 'without'} "
        f"duplicates. Line {line_of(rows[at].source)}, {' '.join(rows[at].ports).upper()}, is {pairs[at]} as pairs "
        f"and {permutation[at]} as a permutation; say which with reading='pairs' or reading='permutation' (--reading)"
    )


def _report(tiles: TileList, rows: list[Row], warn: Callable[[str], None]) -> None:
    def some(items: list[str], count: int) -> str:
        return ", ".join(items) + (", ..." if count > len(items) else "")

    if duplicates := tiles.duplicates:
        listed = []
        for tile, places in list(duplicates.items())[:4]:
            lines = sorted({line_of(rows[place].source) for place in places[:4]})
            listed.append(f"{tile} {len(places)} times (line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))})")
        warn(f"duplicates, up to rotation: {some(listed, len(duplicates))}")
    if tiles and len(tiles[0].mates) <= MOST_PORTS_LISTED and (missing := tiles.missing):
        warn(f"{len(missing)} of the full set missing: {some([str(tile) for tile in missing[:4]], len(missing))}")


def write_tiles(tiles: Iterable[Tile | str], path: PathLike, *, spelling: str | None = None) -> Path:
    """Save tiles, one a line, in our port numbering.

    `spelling` is "dashes", "one-based", "pairs", "permutation", "letters", "brackets", "json" or "csv". By default
    it is "dashes", or what a name that ends in .csv, .json or .jsonl asks for.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     read_tiles(write_tiles(all_tiles(), f"{folder}/tiles.txt", spelling="letters")) == all_tiles()
    True
    """
    if not (listed := as_tiles(tiles, copies=True)):
        raise BadValue("tiles is empty, so there is nothing to write")
    within(len(listed), MOST_TILES, "tiles")
    if len({(tile.sides, tile.points) for tile in listed}) > 1:
        raise BadValue("the tiles of one file must have the same sides and points")
    if other := next((tile for tile in listed if type(tile) is GeneralTile or tile.loose_ends), None):
        raise BadValue(f"a tile file cannot hold loose ends, colours or sides that differ, as in {other}")
    by_suffix = {".csv": "csv", ".json": "json", ".jsonl": "json"}
    one_of("spelling", spelling, *_SPELLINGS, None)
    spelling = spelling or by_suffix.get(as_path(path).suffix.lower(), "dashes")
    if spelling == "letters" and len(listed[0].mates) > len(ascii_uppercase):
        raise BadValue("letters can name only 26 ports; choose another spelling")
    lines = [_SPELLINGS[spelling](tile) for tile in listed]
    if spelling == "permutation":
        lines.insert(0, "# reading: permutation")
    return write_file(path, "\n".join(["tile"] * (spelling == "csv") + lines) + "\n")


_SPELLINGS: dict[str, Callable[[Tile], str]] = {
    "dashes": str,
    "one-based": lambda tile: "-".join(f"{a + 1}{':' * (len(tile.mates) > 8)}{b + 1}" for a, b in tile.paths),
    "pairs": lambda tile: " ".join(f"{a} {b}" for a, b in tile.paths),
    "permutation": lambda tile: json.dumps(tile.mates),
    "letters": lambda tile: "".join(ascii_uppercase[a] + ascii_uppercase[b] for a, b in tile.paths),
    "brackets": lambda tile: "(" + " ".join(f"({a} {b})" for a, b in tile.paths) + ")",
    "json": lambda tile: json.dumps({"edges": tile.paths}),
    "csv": str,
}
