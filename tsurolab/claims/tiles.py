"""Claims about tiles."""

import math
from collections import Counter
from functools import partial
from itertools import product
from typing import Any

import sympy

from tsurolab import viz
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, Run, all_of, exact, reference
from tsurolab.tiles import Tile, all_pairings, all_tiles, block_pairings, count_tiles

LISTED_PORTS = 12  # terms this small are also found by listing

# Each sequence's tiles, and the arguments of count_tiles for its term n.
SEQUENCES: dict[str, tuple[str, Any]] = {
    "A132100": ("Squares with n points a side, up to rotation", lambda n: {"points": n}),
    "A132104": ("Squares with n points a side, up to reflection too", lambda n: {"points": n, "flip": True}),
    "A132101": ("Digons with n points a side, up to rotation", lambda n: {"sides": 2, "points": n}),
    "A132103": ("Digons with n points a side, up to reflection too", lambda n: {"sides": 2, "points": n, "flip": True}),
    "A132102": ("n-gons with two points a side, up to rotation", lambda n: {"sides": n}),
    "A132105": ("n-gons with two points a side, up to reflection too", lambda n: {"sides": n, "flip": True}),
    "A289191": (
        "n-gons with two points a side and no U-turn, up to rotation",
        lambda n: {"sides": n, "u_turns": False},
    ),
    "A007769": ("Diagrams of n chords, up to rotation", lambda n: {"sides": 2 * n, "points": 1}),
    "A054499": ("Diagrams of n chords, up to reflection too", lambda n: {"sides": 2 * n, "points": 1, "flip": True}),
    "A289269": (
        "n-gons with two points a side and no U-turn, up to reflection too",
        lambda n: {"sides": n, "u_turns": False, "flip": True},
    ),
    "A053871": (
        "Pairings of n-gons with two points a side and no U-turn",
        lambda n: {"sides": n, "u_turns": False, "rotate": False},
    ),
    "A054357": ("Planar n-gons with two points a side, up to rotation", lambda n: {"sides": n, "planar": True}),
    "A175954": (
        "Planar n-gons with one point a side and loose ends, up to rotation",
        lambda n: {"sides": n, "points": 1, "planar": True, "loose_ends": True},
    ),
    "A185100": (
        "Planar n-gons with one point a side and loose ends, up to reflection too",
        lambda n: {"sides": n, "points": 1, "planar": True, "loose_ends": True, "flip": True},
    ),
}
_FILES = {
    "tiling.json": ("A289269", "A067311", "A053871", "A227545", "A008828"),
    "families.json": ("A054357", "A175954", "A185100", "tantrix"),
}

UNPUBLISHED = "We have not found this published."
# Our own sequences: the tiles, their options, and the terms for 0, 1, 2, ... points a side.
OURS: dict[str, tuple[str, dict[str, Any], list[int]]] = {
    "planar-squares": ("Planar squares", {"planar": True}, [1, 1, 6, 38, 378, 4262]),
    "planar-hexagons": ("Planar hexagons", {"sides": 6, "planar": True}, [1, 2, 28, 838, 34848]),
    "loose-ends": ("Squares with loose ends", {"loose_ends": True}, [1, 5, 214, 35400]),
    "two-colours": ("Squares with paths of two colours", {"colours": 2}, [1, 6, 466, 167564]),
}
HEXAGON_CROSSINGS = [28, 85, 170, 246, 280, 277, 238, 182, 124, 81, 44, 24, 12, 5, 2, 1]


def claims() -> list[Claim]:
    both = "by listing and by Burnside's lemma"
    return [
        Claim(
            "tiles.pairings",
            "Eight ports can be paired in 105 ways.",
            Basis.TWO_WAYS,
            "7 × 5 × 3 × 1, and listing",
            lambda run: exact(math.prod(range(1, 8, 2)), len(set(all_pairings()))),
        ),
        Claim(
            "tiles.count",
            f"There are 35 tiles up to rotation, {both}.",
            Basis.PUBLISHED,
            "OEIS A132100",
            partial(_term, "A132100", 2),
        ),
        Claim(
            "tiles.up-to-reflection",
            f"There are 30 tiles up to rotation and reflection, {both}.",
            Basis.PUBLISHED,
            "OEIS A132104",
            partial(_term, "A132104", 2),
        ),
        Claim(
            "tiles.four-points",
            f"There are 508,277 squares with four points a side, {both}.",
            Basis.PUBLISHED,
            "OEIS A132100",
            partial(_term, "A132100", 4),
            full=True,
        ),
        *(
            Claim(
                f"tiles.{name}",
                f"{meaning}: every term that we hold by Burnside's lemma, and to {LISTED_PORTS} ports by listing.",
                Basis.PUBLISHED,
                f"OEIS {name}",
                partial(_sequence, name),
            )
            for name, (meaning, _) in SEQUENCES.items()
        ),
        Claim(
            "tiles.pairing-crossings",
            "The 105 pairings by their crossings, from 0 to 6.",
            Basis.TWO_WAYS,
            "the Touchard–Riordan formula, and listing",
            lambda run: exact(_touchard_riordan(4), _tally([tile.crossings for tile in all_pairings()])),
        ),
        Claim(
            "tiles.tile-crossings",
            "The 35 tiles by their crossings, from 0 to 6.",
            Basis.TWO_WAYS,
            "Burnside's lemma on chords of a circle, and listing",
            lambda run: exact(_crossings_by_burnside(), _tally([tile.crossings for tile in all_tiles()])),
        ),
        *(
            Claim(
                f"tiles.{name}",
                f"{meaning}, up to rotation, with 0, 1, 2, ... points a side. {UNPUBLISHED}",
                Basis.TWO_WAYS,
                "Burnside's lemma, and listing",
                partial(_ours, options, terms),
            )
            for name, (meaning, options, terms) in OURS.items()
        ),
        Claim(
            "tiles.hexagon-crossings",
            f"The 1,799 hexagons with two points a side by their crossings, from 0 to 15. {UNPUBLISHED}",
            Basis.TWO_WAYS,
            "Burnside's lemma, and listing",
            lambda run: _by_crossings(HEXAGON_CROSSINGS, sides=6),
        ),
        Claim(
            "tiles.A067311",
            "The pairings of ten ports by their crossings, by a transfer matrix and by listing.",
            Basis.PUBLISHED,
            "OEIS A067311",
            lambda run: _by_crossings(published("A067311")["terms"], sides=5, rotate=False),
        ),
        Claim(
            "tiles.tantrix",
            "Tantrix has 56 tiles, and 14 of them use three given colours.",
            Basis.PUBLISHED,
            "Baumeister and Rothe, arXiv:0711.1827",
            _tantrix,
        ),
        *(
            Claim(
                f"tiles.A227545{'-full' * full}",
                f"Idempotents of the Brauer monoid on up to {strands} strands, by gluing each diagram to itself.",
                Basis.PUBLISHED,
                "OEIS A227545",
                partial(_idempotents, strands),
                full=full,
            )
            for strands, full in ((6, False), (8, True))
        ),
        Claim(
            "tiles.A008828",
            "Pairs of planar pairings of up to ten ports, glued along them, by their loops.",
            Basis.PUBLISHED,
            "OEIS A008828",
            _meanders,
        ),
        Claim(
            "tiles.block-1-by-2",
            f"Two of the 35 tiles side by side make 4,275 of the 10,395 pairings of twelve ports. {UNPUBLISHED}",
            Basis.TWO_WAYS,
            "gluing compiled, and in plain Python",
            partial(_block, 1, 4275),
        ),
        Claim(
            "tiles.block-2-by-2",
            f"A block of 2 by 2 makes 978,129 of the 2,027,025 pairings of sixteen ports. {UNPUBLISHED}",
            Basis.TWO_WAYS,
            "compiled gluing, and the count of a separate program",
            partial(_block, 2, 978_129),
            full=True,
        ),
    ]


def headlines() -> list[Headline]:
    return [
        Headline(
            "There are 35 Tsuro tiles, and 30 up to reflection.",
            "Listing them and Burnside's lemma agree with each other, and with the OEIS.",
            "tiles.catalogue",
            ("tiles.count", "tiles.up-to-reflection"),
        )
    ]


def charts() -> list[Exhibit]:
    return [
        Exhibit("tiles.catalogue", "The 35 tiles, each in its least rotation.", lambda run: viz.plot_tiles()),
        Exhibit("tiles.growth", "Tiles as they grow, by Burnside's lemma.", lambda run: viz.plot_tile_counts()),
        Exhibit("tiles.crossings", "Pairings and tiles by their crossings.", lambda run: viz.plot_crossings()),
    ]


def published(name: str) -> Any:
    """Other people's counts of tiles, by their name."""
    return reference(next((file for file, names in _FILES.items() if name in names), "oeis.json"))[name]


def _term(name: str, n: int, run: Run) -> Finding:
    shape = SEQUENCES[name][1](n)
    return exact(published(name)["terms"][n], len(all_tiles(**shape)), count_tiles(**shape))


def _sequence(name: str, run: Run) -> Finding:
    sequence = published(name)
    shapes = [SEQUENCES[name][1](sequence["offset"] + n) for n in range(len(sequence["terms"]))]
    counted = [count_tiles(**shape) for shape in shapes]
    listed = [len(all_tiles(**s)) for s in shapes if s.get("sides", 4) * s.get("points", 2) <= LISTED_PORTS]
    return exact(sequence["terms"], counted, listed + counted[len(listed) :])


def _ours(options: dict[str, Any], terms: list[int], run: Run) -> Finding:
    terms = terms if run.full else terms[:-1]  # the last takes seconds to list
    families = [{"points": points, **options} for points in range(len(terms))]
    return exact(terms, [count_tiles(**each) for each in families], [len(all_tiles(**each)) for each in families])


def _by_crossings(expected: list[int], **family: Any) -> Finding:
    listed = _tally([tile.crossings for tile in all_tiles(**family)])
    return exact(expected, count_tiles(by="crossings", **family).tolist(), listed)


def _tantrix(run: Run) -> Finding:
    def in_the_box(tile: Tile) -> bool:
        return len(set(tile.colours)) == 3 and tile.straights < 3

    box = published("tantrix")
    found = [count_tiles(6, 1, colours=colours, where=in_the_box) for colours in (4, 3)]
    return exact([box["four_colours"], box["three_colours"]], found)


def _idempotents(strands: int, run: Run) -> Finding:
    monoids = (all_pairings(points=(n, 0, n, 0)) for n in range(strands + 1))
    found = [sum(tile.above(tile)[0] == tile for tile in monoid) for monoid in monoids]
    return exact(published("A227545")["terms"][: strands + 1], found)


def _meanders(run: Run) -> Finding:
    findings = []
    for paths, row in enumerate(published("A008828")["rows"], start=1):
        halves = all_pairings(points=(2 * paths, 0, 0, 0), planar=True)
        findings.append(exact(row, _tally([a.rotated(2).above(b)[1] - 1 for a, b in product(halves, repeat=2)])))
    return all_of(*findings)


def _block(rows: int, expected: int, run: Run) -> Finding:
    made = [block_pairings(rows, 2)]
    if rows == 1:
        made.append(Counter(a.beside(b)[0] for a, b in product(all_pairings(), repeat=2)))
    return exact(expected, *map(len, made))


def _tally(crossings: list[int]) -> list[int]:
    counts = Counter(crossings)
    return [counts[number] for number in range(max(counts) + 1)]


def _touchard_riordan(chords: int) -> list[int]:
    q = sympy.Symbol("q")
    total = sum(
        (-1) ** k * math.comb(2 * chords, chords + k) * q ** (k * (k - 1) // 2) for k in range(-chords, chords + 1)
    )
    return [int(count) for count in reversed(sympy.Poly(sympy.cancel(total / (1 - q) ** chords), q).all_coeffs())]


def _crossings_by_burnside() -> list[int]:
    """Uses nothing of the tiles package: its own pairings, rotations and test of crossing."""
    fixed = []
    for partition in sympy.utilities.iterables.multiset_partitions(8, 4):
        if all(len(chord) == 2 for chord in partition):
            crossings = sum((a < c < b) != (a < d < b) for a, b in partition for c, d in partition if a < c)
            for shift in (0, 2, 4, 6):
                if sorted(sorted((port + shift) % 8 for port in chord) for chord in partition) == partition:
                    fixed.append(crossings)
    return [count // 4 for count in _tally(fixed)]
