"""The numbers and figures of complexity.typ: stored runs, bounds, and the counts that take a moment."""

import json
import math
from pathlib import Path

import tsurolab as tl
from tsurolab.analysis.counting.allis import AllisMeasures
from tsurolab.studies.complexity.stored import as_state_space, stored
from tsurolab.studies.crosschecks.counts.tumbleweed_tree_bound import enclosure


def build(out: Path) -> None:
    spaces = {}
    for name, run in stored("state_spaces").items():
        space = as_state_space(run)
        counts = {"samples": space.samples, "reachable": space.reachable, "undecided": space.undecided}
        spaces[name] = {**counts, "superset": math.log10(space.superset), "log10": space.log10}
        spaces[name]["interval"] = space.interval
    games = {f"Tumbleweed, size {size}": tl.Tumbleweed(size) for size in (2, 3, 6, 8)}
    games |= {
        "Tsuro, open pool": tl.Tsuro(open_pool=True),
        "Tsuro, 2 players": tl.Tsuro(2),
        "Tsuro, 8 players": tl.Tsuro(8),
    }
    bounds = {}
    for name, game in games.items():
        found = tl.upper_bounds(game, sharp=True)
        bounds[name] = {key: math.ceil(bound.log10 * 10) / 10 for key, bound in found.items()}
        bounds[name]["length"] = found["length"].value
    start = tl.Tumbleweed(2).start(red="c1", white="c2")
    size_8, heavy = tl.Tumbleweed(8).start(red="o2", white="i8"), stored("heavy_games")["tumbleweed-8"]
    placements = sum(move != "pass" for move in heavy["games"][0]["moves"].split())
    low, high = enclosure(size_8)
    plain = tl.upper_bounds(size_8)["games"]
    numbers = {
        "heavy": {**heavy["result"], **{key: heavy[key] for key in ("fork_every", "width")}, "placements": placements},
        "at_most": math.ceil(100 * tl.upper_bounds(size_8, sharp=True)["games"].log10) / 100,
        "plain": math.ceil(100 * plain.log10) / 100,
        "enclosure": [math.floor(100 * low) / 100, math.ceil(100 * high) / 100],
        "spaces": spaces,
        "bounds": bounds,
        "trees": {name: run["result"] for name, run in stored("trees").items()},
        "recounts": {name: run["result"] for name, run in stored("recounts").items()},
        "sweeps": stored("sweeps")["tumbleweed-3"],
        "allis": {name: AllisMeasures(**run["result"]).log10 for name, run in stored("allis").items()},
        "random_length": stored("allis")["tumbleweed-8"]["result"]["length"],
        "calibration": [run["result"] for run in stored("calibration").values()],
        "size_2": {
            "games": int(tl.count_games(start, kernel=False)),
            "with_passes": int(tl.count_games(start, kernel=False, passes=True)),
            "positions": int(tl.count_positions(start, kernel=False)),
        },
    }
    (out / "numbers.json").write_text(json.dumps(numbers), encoding="utf-8")
    for name, draw in (
        ("games", tl.plot_complexity),
        ("coverage", tl.plot_calibration),
        ("bounds", tl.plot_convergence),
    ):
        tl.save_chart(draw(), out / f"{name}.svg")
