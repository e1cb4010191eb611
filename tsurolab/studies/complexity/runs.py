"""The long runs behind `data/complexity`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from tsurolab.analysis.counting.allis import allis_measures
from tsurolab.analysis.counting.calibration import calibrate
from tsurolab.analysis.counting.exact import count_positions
from tsurolab.analysis.counting.importance_sampling import METHODS, tree_size, why_no_interval
from tsurolab.analysis.counting.superset_sampling import StateSpace, state_space
from tsurolab.analysis.counting.weights import Weights, summary_of
from tsurolab.games import Game, Seas, State, Tsuro, Tumbleweed, from_openspiel
from tsurolab.games.protocol import as_state
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.chunks import run_chunks
from tsurolab.runner.version import VERSION
from tsurolab.studies import store
from tsurolab.studies.complexity.heavy_games.checker import lower_bound
from tsurolab.studies.complexity.heavy_games.search import certificate, heaviest
from tsurolab.studies.complexity.heavy_games.training import trained
from tsurolab.studies.complexity.stochastic_beam.games import Sweeps
from tsurolab.studies.crosschecks.counts.tsuro_positions import estimate_positions
from tsurolab.studies.crosschecks.counts.tumbleweed_games import estimate_games
from tsurolab.studies.crosschecks.counts.tumbleweed_positions import classify_boards
from tsurolab.theory.tumbleweed.superset import NODES

SEED = 1
EXACT_MEMORY_MB = 11_000
SIZE_8_STRIDE = 13  # that of `tree_size`
Subject = Game | State
Run = Callable[..., dict[str, Any]]

ALLIS: dict[str, Game] = {
    **{f"tsuro-{players}": Tsuro(players) for players in (2, 4, 8)},
    "tsuro-open-pool": Tsuro(open_pool=True),
    "seas-2": Seas(2),
    **{f"tumbleweed-{size}": Tumbleweed(size) for size in (3, 6, 8)},
}

# Each with the samples that a method takes for each seed. The last method is the game's default.
CALIBRATION: dict[str, tuple[Callable[[], Subject], dict[str, int]]] = {
    "Tic-tac-toe": (lambda: from_openspiel("tic_tac_toe"), {"knuth": 400, "resampling": 400}),
    "Tumbleweed, size 2": (
        lambda: Tumbleweed(2).start("c1", "c2"),
        {"knuth": 10_000, "resampling": 10_000, "guided": 2_000},
    ),
    "Open-pool Tsuro, 2 by 2": (
        lambda: Tsuro(size=2, open_pool=True).start([(0, 0, 0), (1, 1, 4)]),
        {"knuth": 2_000, "resampling": 2_000},
    ),
}


def runs() -> Iterator[tuple[str, Run]]:
    """Each run, named `file/run`."""
    for name, game in ALLIS.items():
        yield f"allis/{name}", partial(_allis, game, 20_000 if isinstance(game, Tumbleweed) else 100_000)

    for name, game, one_deal in (
        ("tsuro-2", Tsuro(2), False),
        ("tsuro-2-one-deal", Tsuro(2), True),
        ("tsuro-open-pool", Tsuro(open_pool=True), False),
        ("tsuro-8", Tsuro(8), False),
        ("tsuro-8-one-deal", Tsuro(8), True),
    ):
        yield f"trees/{name}-knuth", partial(_tree, game, 1_000_000, "knuth", one_deal)
        yield f"trees/{name}-resampling", partial(_tree, game, 200_000, "resampling", one_deal)
    for method in METHODS:
        for samples in (1_000, 10_000, 100_000):
            start = Tumbleweed(8).start(red="o2", white="i8")
            yield f"trees/tumbleweed-8-{method}-{samples}", partial(_tree, start, samples, method, False)
            yield f"trees/tumbleweed-3-{method}-{samples}", partial(_tree, Tumbleweed(3), samples, method, False)
    yield "heavy_games/tumbleweed-8", partial(_heavy_games, Tumbleweed(8).start(red="o2", white="i8"), 700, 10, 10_000)
    yield "sweeps/tumbleweed-3", partial(_stochastic_beam, Tumbleweed(3), 6, 4, (8_000, 1_000, 32_000))

    yield "state_spaces/tsuro-2", partial(_space, Tsuro(2), 400_000_000)
    yield "state_spaces/tsuro-open-pool", partial(_space, Tsuro(open_pool=True), 300_000_000)
    for size, samples in ((3, 12_000), (4, 40_000), (5, 100_000), (6, 100_000), (8, 100_000)):
        yield f"state_spaces/tumbleweed-{size}", partial(_space, Tumbleweed(size), samples)

    for depth in (10, 11):
        yield f"exact/tumbleweed-3-depth-{depth}", partial(_exact, Tumbleweed(3).start(red="e1", white="a2"), depth)

    yield "recounts/tsuro-2", partial(_check_tsuro, Tsuro(2), 40, 1_500)
    yield "recounts/tsuro-open-pool", partial(_check_tsuro, Tsuro(open_pool=True), 40, 2_500)
    yield "recounts/tumbleweed-3", partial(_check_size_3, 20_000)
    yield "recounts/tumbleweed-8", partial(_check_size_8, 10, 8_000)

    for name, (subject, methods) in CALIBRATION.items():
        for method, samples in methods.items():
            slug = "-".join(name.lower().replace(",", "").split())
            yield f"calibration/{slug}-{method}", partial(_calibration, name, subject, samples, method)


def _allis(game: Game, games: int, **options: Any) -> dict[str, Any]:
    return {"game": repr(game), "result": asdict(allis_measures(game, games, SEED, **options))}


def _tree(subject: Subject, samples: int, method: str, one_deal: bool, **options: Any) -> dict[str, Any]:
    size = tree_size(subject, samples, SEED, method=method, one_deal=one_deal, **options)
    return {"start": str(as_state(subject, False)), "result": asdict(size)}


def _heavy_games(start: TumbleweedState, rounds: int, fork_every: int, width: int, **options: Any) -> dict[str, Any]:
    """The bound is the checker's. The search's own figure, from other rules code, is kept beside it."""
    start = start.without_voluntary_passes()
    table, values = trained(start, rounds, SEED)
    logs, forks = zip(*heaviest(start, table, values, SEED, fork_every, width), strict=True)
    run = certificate(start, table, SEED, fork_every, forks)
    found = {"lower_bound": lower_bound(run), "log10_weights": [log / math.log(10) for log in logs]}
    return {"rounds": rounds, "width": width, "result": found, **run}


def _stochastic_beam(
    game: Tumbleweed, networks: int, beams: int, widths: tuple[int, ...], **options: Any
) -> dict[str, Any]:
    """The result is from the widest beams. The others show whether the estimate still grows with the width."""
    repeated = tuple(width for width in widths for _ in range(beams))
    task = Sweeps(game.start().without_voluntary_passes(), SEED, 100, 400, repeated)
    settings = {"task": repr(task)}
    chunks = run_chunks(task, networks, 1, label="sweeps", unit="networks", settings=settings, **options)
    logs = np.log(np.concatenate([chunk["estimates"] for chunk in chunks]))

    def mean(width: int) -> dict[str, Any]:
        part, weights = logs[:, np.array(repeated) == width], Weights()
        weights.add(summary_of(part.ravel()))
        reason = why_no_interval(weights, None, None, -math.inf, 0.95)
        return {
            "width": width,
            "log10": weights.log10,
            "interval": None if reason else weights.interval(0.95),
            "reason": reason,
            "lower_bound": weights.log10 - math.log10(20),
            "effective_samples": weights.effective,
            "largest_weight": weights.largest,
            "by_network": (part / math.log(10)).tolist(),
        }

    pilot = {"pilots": task.pilots, "pilot_width": task.pilot_width}
    *narrower, widest = map(mean, sorted(widths))
    return {"start": str(task.start), **pilot, "result": widest, "narrower": narrower}


def _space(game: Game, samples: int, **options: Any) -> dict[str, Any]:
    space = state_space(game, samples, SEED, **options)
    texts = {"superset": str(space.superset), "witnesses": ["; ".join(moves) for moves in space.witnesses]}
    return {"start": str(as_state(game, False)), "result": asdict(space) | texts}


def _exact(start: State, depth: int, **options: Any) -> dict[str, Any]:
    count = count_positions(start, depth, memory_mb=EXACT_MEMORY_MB, **options)
    result = {"depth": depth, "positions": int(count), "by_move": count.by_move, "meaning": count.meaning}
    return {"start": str(as_state(start, False)), "seed": None, "result": result}


def _check_tsuro(game: Tsuro, populations: int, probes: int, **options: Any) -> dict[str, Any]:
    """The positions before the first tile are left out, as they are too few to change a digit."""
    weights = Weights()
    weights.add(summary_of(np.log([estimate_positions(game, probes, SEED + n) for n in range(populations)])))
    found = {"log10": weights.log10, "interval": weights.interval(0.95), "effective_samples": weights.effective}
    return {"game": repr(game), "result": {"populations": populations, "samples": populations * probes, **found}}


def _check_size_3(samples: int, **options: Any) -> dict[str, Any]:
    boards, reachable, undecided = classify_boards(3, samples, SEED, NODES)
    space = StateSpace(boards, 0, samples, reachable, undecided, 0.95, SEED, (), "", "")
    counts = {"superset": str(boards), "samples": samples, "reachable": reachable, "undecided": undecided}
    result = {**counts, "log10": space.log10, "interval": space.interval}
    return {"game": repr(Tumbleweed(3, voluntary_pass=False)), "result": result}


def _check_size_8(populations: int, probes: int, **options: Any) -> dict[str, Any]:
    start = Tumbleweed(8).start(red="o2", white="i8")
    logs, weights = np.array(estimate_games(start, populations, probes, SEED, SIZE_8_STRIDE)), Weights()
    weights.add(summary_of(logs))
    found = {"log10": weights.log10, "lower_bound": weights.log10 - math.log10(20)}
    found |= {"least": logs.min() / math.log(10), "most": logs.max() / math.log(10)}
    result = {"populations": populations, "samples": populations * probes, **found}
    return {"start": str(start.without_voluntary_passes()), "result": result}


def _calibration(
    name: str, subject: Callable[[], Subject], samples: int, method: str, **options: Any
) -> dict[str, Any]:
    trials = calibrate(subject(), 200, samples, options["workers"], method=method)
    counts = {"seeds": len(trials), "covered": int(trials.covered.sum()), "no_interval": int(trials.low.isna().sum())}
    counts["bound_failed"] = int((~trials.bound_held).sum())
    result = {"method": method, "samples": samples, **counts}
    return {"game": name, "seed": "0 to 199", "result": result, "missed": trials.seed[~trials.covered].tolist()}


def _record(name: str, run: Run, bulk: store.Bulk) -> store.Record:
    about = {"command": store.command(f"complexity/{name}"), "seed": SEED, "tsurolab": VERSION}
    return {"results": {name.partition("/")[2]: about | run(**bulk(f"{name}.checkpoint"))}}


RUNS = {f"complexity/{name}": partial(_record, name, run) for name, run in runs()}
