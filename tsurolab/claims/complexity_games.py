"""Claims about the estimated and bounded numbers of games."""

import math
from functools import partial
from typing import Any

import numpy as np

from tsurolab.analysis import counting
from tsurolab.analysis.counting.weights import Weights, summary_of
from tsurolab.claims.claim import Basis, Claim, Finding, How, Run, all_of, exact, near, sampled
from tsurolab.games import Tsuro, Tumbleweed, parse_state
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.stats import Z_95
from tsurolab.studies.complexity.heavy_games import checker
from tsurolab.studies.complexity.heavy_games.training import first_scores
from tsurolab.studies.complexity.runs import CALIBRATION, SIZE_8_STRIDE
from tsurolab.studies.complexity.stochastic_beam.games import Sweeps
from tsurolab.studies.complexity.stored import stored
from tsurolab.studies.crosschecks.counts.tumbleweed_games import estimate_games
from tsurolab.studies.crosschecks.counts.tumbleweed_tree_bound import enclosure

SIZE_8_FLOOR, SIZE_8_CEILING = 950, 1826
MARKOV = math.log10(20)
REPLAYED_SEEDS = 20


def claims() -> list[Claim]:
    return [
        Claim.of(
            _tsuro_2_by_2, "complexity.tsuro-2-by-2", Basis.TWO_WAYS, "an exact count, and Knuth's estimate", full=True
        ),
        *(
            Claim(
                f"complexity.{name}",
                f"The stored numbers of games of Tsuro {how}, by two methods, against a fresh estimate.",
                Basis.TWO_WAYS,
                "resampling, and Knuth's estimator",
                partial(_tsuro_tree, name),
            )
            for name, how in (
                ("tsuro-2-one-deal", "for two, for one deal"),
                ("tsuro-2", "for two, with chance"),
                ("tsuro-open-pool", "with an open pool"),
                ("tsuro-8-one-deal", "for eight, for one deal"),
                ("tsuro-8", "for eight, with chance"),
            )
        ),
        Claim.of(_size_3, "complexity.games-of-size-3", Basis.ESTIMATE, "the stochastic beam estimator"),
        Claim.of(_size_8, "complexity.tumbleweed-8", Basis.TWO_WAYS, "a compiled search, and the Python rules"),
        Claim.of(_at_most, "complexity.tumbleweed-8-at-most", Basis.TWO_WAYS, "exact sums, and an integral"),
        Claim.of(_both_bounds_hold, "complexity.bounds-on-known-counts", Basis.TWO_WAYS, "exact counts"),
        Claim.of(_small_runs, "complexity.runs-on-tumbleweed", Basis.ESTIMATE, "three estimators"),
        Claim(
            "complexity.recount-of-size-8",
            f"Fresh probes by other rules code find at least 10^{SIZE_8_FLOOR} games on size 8, with 95% confidence.",
            Basis.ESTIMATE,
            "guided probes with resampling, and Markov's inequality",
            _size_8_again,
            full=True,
        ),
        *(
            Claim(
                f"complexity.coverage-of-{'-'.join(game.lower().replace(',', '').split())}",
                f"{game}: the stored counts of intervals that held follow from the list of the seeds that missed, and "
                f"the first {REPLAYED_SEEDS} seeds give the same again.",
                Basis.TWO_WAYS,
                "an exact count, and each estimator",
                partial(_coverage, game),
            )
            for game in CALIBRATION
        ),
        Claim.of(_calibration, "complexity.calibration", Basis.TWO_WAYS, "exact counts of three games", full=True),
    ]


def size_8() -> TumbleweedState:
    return Tumbleweed(8, voluntary_pass=False).start(red="o2", white="i8")


def as_mean(log10: float, interval: tuple[float, float] | list[float] | None) -> tuple[float, float]:
    """An estimate with no interval agrees with nothing."""
    return log10, math.nan if interval is None else (interval[1] - interval[0]) / 2 / Z_95


def _follows(kept: dict[str, Any]) -> Finding:
    """Whether a stored lower bound is a twentieth of its estimate."""
    return near(kept["lower_bound"], kept["log10"] - MARKOV, 1e-6, what="log10 of a bound alone")


def _tsuro_2_by_2(run: Run) -> Finding:
    """Open-pool Tsuro on 2 by 2 from notches 0,0,0 and 1,1,4 has 2,175,785 games."""
    start = Tsuro(size=2, open_pool=True).start([(0, 0, 0), (1, 1, 4)])
    count = counting.count_games(start)
    size = counting.tree_size(start, 1_000_000, run.seed_for("tsuro 2 by 2"), run.workers, method="knuth")
    estimate = sampled((math.log10(count), 0), as_mean(size.log10, size.interval), what="log10 of the estimate")
    return all_of(exact(2_175_785, int(count), what="the count"), estimate)


def _tsuro_tree(name: str, run: Run) -> Finding:
    fresh, findings, what = run.once(_fresh_tsuro, name), [], "log10 of the games"
    for method in ("knuth", "resampling"):
        kept = stored("trees")[f"{name}-{method}"]["result"]
        if kept["interval"] is None:  # then the mean is good to a power of ten or so, as Markov's bound allows
            findings.append(near(kept["log10"], fresh[0], 1.5, what=what))
        else:
            findings.append(sampled(as_mean(kept["log10"], kept["interval"]), fresh, what=what))
        findings.append(_follows(kept))
    return all_of(*findings).by(How.SPOT_CHECKED)


def _fresh_tsuro(run: Run, name: str) -> tuple[float, float]:
    game, seed = Tsuro(8 if "8" in name else 2, open_pool="pool" in name), run.seed_for(name)
    size = counting.tree_size(game, 100_000, seed, run.workers, one_deal=name.endswith("one-deal"))
    return size.log10, math.sqrt(1 / size.effective_samples - 1 / size.estimates) / math.log(10)


def _size_3(run: Run) -> Finding:
    """The games of Tumbleweed on size 3 follow from the stored beams, and a newly trained network finds as many."""
    kept, findings = stored("sweeps")["tumbleweed-3"], []
    for part in (kept["result"], *kept["narrower"]):
        weights = Weights()
        weights.add(summary_of(np.ravel(part["by_network"]) * math.log(10)))
        findings += [near(part["log10"], weights.log10, 1e-6, what="log10 of a mean alone")]
        findings += [near(part["log10"], run.once(_fresh_size_3), 0.4 if run.full else 1, what="log10 of the games")]
    return all_of(*findings).by(How.SPOT_CHECKED)


def _fresh_size_3(run: Run) -> float:
    sizes = (60, 300, (2_000,) * 7) if run.full else (20, 100, (500,) * 5)
    beams = Sweeps(Tumbleweed(3, voluntary_pass=False).start(), run.seed_for("size 3 games"), *sizes)
    return math.log10(np.median(beams.estimates(0)))  # narrow beams are too skewed for a mean of so few


def _size_8(run: Run) -> Finding:
    """The stored games certify the 95% lower bound on Tumbleweed's games on size 8 from o2, i8. No other stored run
    claims more, so they certify those too."""
    kept = stored("heavy_games")["tumbleweed-8"]
    bound, searched = checker.lower_bound(kept), np.array(kept["result"]["log10_weights"]) * math.log(10)
    others = [other["result"] for name, other in stored("trees").items() if name.startswith("tumbleweed-8")]
    best = max(other["lower_bound"] for other in (*others, stored("recounts")["tumbleweed-8"]["result"]))
    spare = (("log10 of the best other bound, upwards", math.floor(bound - best) + 1),)
    return all_of(
        Finding(
            "from o2, i8", "from o2, i8" if (same := parse_state(kept["start"]) == size_8()) else "from elsewhere", same
        ),
        near(kept["result"]["lower_bound"], bound, 1e-6, what="log10 of the bound"),
        near(float(np.logaddexp.reduce(searched)) / math.log(10) - MARKOV, bound, 1e-6, what="log10 of the bound"),
        Finding(f"others under 10^{math.floor(bound)}", f"10^{math.floor(best)}", best <= bound, catches=spare),
    ).by(How.WITNESS)


def _at_most(run: Run) -> Finding:
    """Tumbleweed on size 8 from o2, i8 has at most 10^1826 games, by the theorem on heights and lines of sight."""
    bound, (low, high) = counting.upper_bounds(size_8(), sharp=True)["games"].log10, enclosure(size_8())
    return all_of(
        exact(SIZE_8_CEILING, math.ceil(bound), math.ceil(high), what="the power of ten"),
        Finding(f"at least 10^{low:.2f}", f"10^{bound:.2f}", low <= bound),
    )


def _both_bounds_hold(run: Run) -> Finding:
    """On size 2, the certified lower bound holds for at least 95 of 100 seeds, though every leaf is counted; and the
    proved bound is above the exact count."""
    start, games = Tumbleweed(2, voluntary_pass=False).start(red="c1", white="c2"), 617_724
    tree = checker.RandomTree(start, first_scores().round().astype(int), 2, 8)
    seeds = (run.seed_for(f"tree {number}") for number in range(100))
    held = sum(sum(weight for _, weight in tree.leaves(seed)) <= 20 * games for seed in seeds)
    most = counting.upper_bounds(start, sharp=True)["games"].value
    found = Finding(f"95 times; over {games:,}", f"{held} times; {most:.1e}", held >= 95 and most >= games)
    return found.by(How.RECOMPUTED, "a lower bound that fails more than 5 times in 100")


def _small_runs(run: Run) -> Finding:
    """The stored runs on Tumbleweed of 1,000 samples, and unguided ones of 10,000, come out the same from their seeds.
    No run on size 3 claims more games than a fresh beam finds."""
    findings, what = [], "log10 of a replayed run"
    for name, kept in stored("trees").items():
        if name.startswith("tumbleweed"):
            result = kept["result"]
            findings.append(_follows(result))
            if result["samples"] <= (1_000 if result["method"] == "guided" else 10_000):
                again = run.once(_replayed, kept["start"], result["samples"], result["seed"], result["method"])
                findings.append(near(result["log10"], again, 1e-6, what=what))
    best = max(kept["result"]["lower_bound"] for name, kept in stored("trees").items() if "tumbleweed-3" in name)
    most = run.once(_fresh_size_3) + 1
    spare = (("log10 of the best bound on size 3, upwards", math.floor(most - best) + 1),)
    whole = all_of(*findings, Finding("", "", best <= most, catches=spare))
    wrong = next((f"{one.found} for {one.expected}" for one in findings if not one.passed), "the same")
    expected = f"the same; under 10^{most:.1f}"
    return Finding(expected, f"{wrong}; 10^{best:.1f}", whole.passed, How.SPOT_CHECKED, whole.catches)


def _replayed(run: Run, start: str, samples: int, seed: int, method: str) -> float:
    return counting.tree_size(parse_state(start), samples, seed, run.workers, method=method).log10


def _size_8_again(run: Run) -> Finding:
    logs = estimate_games(size_8(), 5, 2_000, run.seed_for("recount"), SIZE_8_STRIDE)
    bound = float(np.logaddexp.reduce(logs)) / math.log(10) - math.log10(20 * len(logs))
    found = Finding(f"at least 10^{SIZE_8_FLOOR}", f"at least 10^{math.floor(bound)}", bound >= SIZE_8_FLOOR)
    return found.by(How.RECOMPUTED, f"a true count below 10^{SIZE_8_FLOOR}")


def _coverage(game: str, run: Run) -> Finding:
    findings = []
    for kept in (kept for kept in stored("calibration").values() if kept["game"] == game):
        result = kept["result"]
        missed, failed = run.once(_first_seeds, game, result["method"], result["samples"])
        findings += [
            exact(result["covered"], result["seeds"] - len(set(kept["missed"]))),
            exact(f"missed {[seed for seed in kept['missed'] if seed < REPLAYED_SEEDS]}", f"missed {missed}"),
            exact(failed, min(failed, result["bound_failed"])),
        ]
    return all_of(*findings).by(How.SPOT_CHECKED, f"any error in a count alone, or in the first {REPLAYED_SEEDS} seeds")


def _first_seeds(run: Run, game: str, method: str, samples: int) -> tuple[list[int], int]:
    trials = counting.calibrate(CALIBRATION[game][0](), REPLAYED_SEEDS, samples, run.workers, method=method)
    return trials.seed[~trials.covered].tolist(), int((~trials.bound_held).sum())


def _calibration(run: Run) -> Finding:
    """Over 200 seeds the 95% intervals hold the exact count at least 90% of the time, and the lower bounds 95%."""
    findings = []
    for name, (subject, methods) in CALIBRATION.items():
        seeds = [run.seed_for(f"{name} {number}") for number in range(200)]
        trials = counting.calibrate(subject(), seeds, [*methods.values()][-1], run.workers)
        covered, held = trials.covered.mean(), trials.bound_held.mean()
        findings.append(Finding("90% and 95%", f"{covered:.1%} and {held:.1%}", bool(covered >= 0.9 and held >= 0.95)))
    return all_of(*findings).by(How.RECOMPUTED, "intervals that hold under 90% of the time")
