"""Placements a second in variants of Tsuro, against plain C in the standard game: python benchmarks/variants.py

Needs a C compiler and a quiet machine. Each ratio is the median of rounds in which the two sides take turns.
"""

import json
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from spine import ROUNDS, output, report, seconds

import tsurolab as tl
from tsurolab.games.tsuro import packing

TILES = tl.all_tiles()
GAMES = 300_000
CASES = {
    "One tile repeated": tl.Tsuro(tiles=[*TILES, TILES[0]]),
    "Two of each tile": tl.Tsuro(tiles=dict.fromkeys(TILES, 2)),
    "Hands of five": tl.Tsuro(hand=5),
    "A rectangle, 5 by 7": tl.Tsuro(grid=tl.Grid.squares(5, 7)),
    "Holes": tl.Tsuro(grid=tl.Grid.squares(6, 6, holes=[(2, 2), (3, 3)])),
    "A cylinder, with two of each tile": tl.Tsuro(grid=tl.Grid.squares(6, 6, "cylinder"), tiles=2 * list(TILES)),
    "37 hexagons, and 8 of each of their 5 tiles": tl.Tsuro(
        grid=tl.Grid.hexagons(4), tiles=8 * list(tl.all_tiles(6, 1))
    ),
    "37 hexagons with two ports a side, and 1,799 tiles": tl.Tsuro(grid=tl.Grid.hexagons(4)),
    "36 triangles, and 6 of each of their 7 tiles": tl.Tsuro(
        grid=tl.Grid.triangles(6), tiles=6 * list(tl.all_tiles(3))
    ),
    "8 players who swap spoils": tl.Tsuro(8, spoils="swap"),
    "The standard game, on its own kernel": tl.Tsuro(),
}


def against_c(program: Path, name: str, game: tl.Tsuro) -> None:
    play = partial(tl.simulate, game, GAMES, seed=1, workers=1)
    placements, ratios = play().length.sum(), []
    for _ in range(ROUNDS):
        baseline = json.loads(output(program, game.players, GAMES // 2))
        ratios.append(placements / seconds(play) / (baseline["games_per_second"] * baseline["mean_length"]))
    report(name, ratios, "times", "must 0.25, aim 0.75")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "tsuro")
        output("cc", "-O3", "-march=native", Path(__file__).parent / "baseline" / "tsuro.c", "-lm", "-o", program)
        for name, game in CASES.items():
            against_c(program, name, game)
        with patch.object(packing, "_as_bitsets", packing.as_lists):
            against_c(program, "The standard game, on the kernel for variants", tl.Tsuro())


if __name__ == "__main__":
    main()
