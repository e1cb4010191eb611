"""Claims about boards on grids of any shape."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, factorial, prod
from typing import Any

from tsurolab import paths
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Run, all_of, exact, reference, sampled
from tsurolab.tiles import Grid, Tile, all_pairings, all_tiles, count_boards

TRUCHET = "01-23"
NEW = "We did not find this published."
# For each published count of n by n boards: its tiles, in words too, and whether reflections count.
BOARD_COUNTS = {
    "A302484": (["01-23-47-56"], "one tile with four orientations and a diagonal mirror", True),
    "A367532": (["01-23-47-56"], "one tile with four orientations", False),
    "A054247": (["01-23-45-67", "05-14-27-36"], "two fully symmetric tiles", True),
}


def claims() -> list[Claim]:
    two_ways = [
        ("truchet", "Random Truchet tiles on 3 by 3 make 17/64 loops on average, and 447/256 on a torus.",
         "listing boards, and the transfer matrix", _truchet),
        ("one-square-torus", "One uniform pairing on a 1 by 1 torus makes 176/105 loops on average.",
         "listing boards, and the transfer matrix", _one_square_torus),
        ("hexagons", "Uniform pairings with one point a side make 0.062621867 loops on average on 7 hexagons, and "
         "0.304095676 on 19.",
         "the transfer matrix, summing over single loops, and sampling", _hexagons),
        ("boxed-boards", "The 35 tiles, each at most once, fill 1 by 1, 2 by 2 and 3 by 3 in 35, 24,730,110 and "
         "105,384,447,216,921,600 ways, up to rotation.",
         "count_boards, and a sum over the tiles chosen", _boxed_boards),
        ("hexagon-boards", "The five hexagons with one point a side fill 1, 7 and 19 cells in 5, 28,480,730 and "
         "3,694,729,700,133,362,954,250 ways, up to rotation.",
         "count_boards, and Burnside's sum in closed form", _hexagon_boards),
    ]  # fmt: skip
    return [
        *(
            Claim(
                f"grids.{name}",
                f"n by n boards of {tiles}, up to rotation{' and reflection' * flip}.",
                Basis.PUBLISHED,
                f"OEIS {name}",
                partial(_board_counts, name),
            )
            for name, (_, tiles, flip) in BOARD_COUNTS.items()
        ),
        Claim(
            "grids.tori",
            "n by n tori of Truchet tiles, and of a tile with no symmetry, up to shifts, rotation and reflection.",
            Basis.PUBLISHED,
            "OEIS A295223 and A368138",
            _tori,
        ),
        *(Claim(f"grids.{name}", f"{text} {NEW}", Basis.TWO_WAYS, way, check) for name, text, way, check in two_ways),
    ]


def charts() -> list[Exhibit]:
    return []


def listed_boards(grid: Grid, tiles: Mapping[str, Any] | None) -> Iterator[tuple[paths.TiledBoard, Fraction]]:
    """Every board with its probability, when each cell draws a tile by weight and turns it at random."""
    weights = {grid.tile(tile): Fraction(weight) for tile, weight in (tiles or {}).items()}
    turned = {one: weight / len(tile.orientations()) for tile, weight in weights.items() for one in tile.orientations()}
    turned = turned or dict.fromkeys(all_pairings(grid.sides, grid.points), Fraction(1))
    every = sum(turned.values(), Fraction(0)) ** len(grid.cells)
    for laid in product(turned, repeat=len(grid.cells)):
        board = paths.TiledBoard.from_squares(grid, dict(zip(grid.cells, laid, strict=True)))
        yield board, prod(turned[tile] for tile in laid) / every


def _board_counts(name: str, run: Run) -> Finding:
    sequence, (tiles, _, flip) = reference("tiling.json")[name], BOARD_COUNTS[name]
    terms = sequence["terms"][1 - sequence["offset"] :]
    return exact(terms, [count_boards(Grid.squares(n, n), tiles, flip) for n in range(1, len(terms) + 1)])


def _tori(run: Run) -> Finding:
    chiral = Tile.parse("02-15-36-47")
    published: list[tuple[list[Tile | str], list[int]]] = [
        ([TRUCHET], [1, 4, 18, 669, 170440, 238773358]),
        ([chiral, chiral.mirrored()], [1, 154, 1864192, 2199026796168, 188894659314785812480]),
    ]
    tori = [Grid.squares(n, n, "torus") for n in range(1, 7)]
    return all_of(
        *(
            exact(terms, [count_boards(grid, tiles, flip=True) for grid in tori[: len(terms)]])
            for tiles, terms in published
        )
    )


def _boxed_boards(run: Run) -> Finding:
    def ways(cells: int) -> int:
        """Of the 35 tiles, 5 lie in one way, 10 in two and 20 in four. No rotation fixes a board of several."""
        chosen = ((a, b, cells - a - b) for a in range(cells + 1) for b in range(cells + 1 - a))
        return factorial(cells) * sum(comb(5, a) * comb(10, b) * 2**b * comb(20, c) * 4**c for a, b, c in chosen) // 4

    counted = [count_boards(Grid.squares(n, n), each_once=True) for n in (1, 2, 3)]
    return exact([35, 24_730_110, 105_384_447_216_921_600], counted, [len(all_tiles()), ways(4), ways(9)])


def _hexagon_boards(run: Run) -> Finding:
    # Each rotation's order, and how many of the 15 pairings it fixes on the middle cell.
    rotations = [(1, 15), (6, 1), (3, 3), (2, 7), (3, 3), (6, 1)]
    summed = [sum(middle * 15 ** (others // order) for order, middle in rotations) // 6 for others in (0, 6, 18)]
    counted = [count_boards(Grid.hexagons(size, points=1)) for size in (1, 2, 3)]
    return exact([5, 28_480_730, 3_694_729_700_133_362_954_250], counted, summed)


def _listed(expected: Fraction, grid: Grid, tiles: Mapping[str, int] | None) -> Finding:
    listed = sum(len(board.loops) * chance for board, chance in listed_boards(grid, tiles))
    return exact(expected, listed, paths.expected_loops(grid, tiles))


def _truchet(run: Run) -> Finding:
    return all_of(
        _listed(Fraction(17, 64), Grid.squares(3, 3), {TRUCHET: 1}),
        _listed(Fraction(447, 256), Grid.squares(3, 3, "torus"), {TRUCHET: 1}),
    )


def _one_square_torus(run: Run) -> Finding:
    return _listed(Fraction(176, 105), Grid.squares(1, 1, "torus"), None)


def _decimals(means: list[Fraction]) -> list[str]:
    return [f"{float(mean):.9f}" for mean in means]


def _hexagons(run: Run) -> Finding:
    grids = [Grid.hexagons(size, points=1) for size in (2, 3)]
    means = [paths.expected_loops(grid) for grid in grids]
    summed = [sum(paths.loop_lengths(grid).values(), Fraction(0)) for grid in grids]
    loops = paths.sample_boards(grids[1], independent=True, seed=run.seed_for("hexagons"), workers=run.workers).loops
    return all_of(
        exact(["0.062621867", "0.304095676"], _decimals(means), _decimals(summed), what="their 9 decimals"),
        sampled((float(means[1]), 0), (loops.mean(), loops.std() / len(loops) ** 0.5), what="the sampled mean"),
    )
