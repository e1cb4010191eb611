"""Claims about the estimated numbers of positions."""

import math
from functools import partial

import numpy as np

from tsurolab.analysis import counting
from tsurolab.analysis.counting.aids import aids_of
from tsurolab.claims.claim import Basis, Claim, Finding, How, Run, all_of, exact, near, sampled
from tsurolab.claims.complexity_games import as_mean
from tsurolab.games import Tsuro, Tumbleweed, parse_state
from tsurolab.games.protocol import after_moves
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.chunks import seed_key
from tsurolab.stats import binomial_interval
from tsurolab.studies.complexity.stored import as_state_space, stored
from tsurolab.studies.crosschecks.counts.tsuro_positions import estimate_positions
from tsurolab.studies.crosschecks.counts.tumbleweed_positions import classify_boards
from tsurolab.theory.tumbleweed import retrograde
from tsurolab.theory.tumbleweed.superset import NODES, Boards

TAIL = 3e-5  # that of four standard errors
LEAST_SPREAD = 1.0  # of a population's estimate, over its mean: a few skewed ones often show less than there is


def claims() -> list[Claim]:
    return [
        Claim.of(_witnesses, "complexity.witnesses", Basis.ESTIMATE, "stored runs, replayed by the Python rules"),
        *(
            Claim(
                f"complexity.positions-of-{name}",
                f"Both stored numbers of positions of {kind} Tsuro, against a fresh estimate by the independent check.",
                Basis.TWO_WAYS,
                "samples of a superset, and probes of the tree",
                partial(_tsuro, kind == "open-pool"),
            )
            for name, kind in (("tsuro", "two-player"), ("open-pool", "open-pool"))
        ),
        Claim.of(_size_3, "complexity.positions-of-size-3", Basis.ESTIMATE, "samples of a superset"),
        Claim.of(_larger_sizes, "complexity.positions-of-larger-sizes", Basis.ESTIMATE, "samples of a superset"),
        Claim.of(
            _size_2,
            "complexity.tumbleweed-2-positions",
            Basis.TWO_WAYS,
            "a forward count, and backward search from samples",
            full=True,
        ),
    ]


def _witnesses(run: Run) -> Finding:
    """The sampled supersets have their stored sizes, and the stored games to sampled positions are legal."""
    findings = []
    for kept in stored("state_spaces").values():
        space, start = as_state_space(kept), parse_state(kept["start"])
        superset, ends = aids_of(start).superset(), {after_moves(start, moves) for moves in space.witnesses}
        assert superset is not None
        same = (superset.size, superset.known) == (space.superset, space.known)
        sizes = (f"10^{math.log10(size):.2f}" for size in (space.superset, superset.size))
        findings += [Finding(next(sizes), next(sizes), same), exact(min(5, space.reachable), len(ends))]
    return all_of(*findings).by(How.WITNESS, "any error in the size of a superset, and any illegal move")


def _tsuro(open_pool: bool, run: Run) -> Finding:
    name = "tsuro-open-pool" if open_pool else "tsuro-2"
    space, again = as_state_space(stored("state_spaces")[name]), stored("recounts")[name]["result"]
    fresh = run.once(_probed_positions, open_pool)
    return all_of(
        sampled(as_mean(space.log10 or math.nan, space.interval), fresh, what="log10 of the positions"),
        sampled(as_mean(again["log10"], again["interval"]), fresh, what="log10 of the recount"),
    ).by(How.SPOT_CHECKED)


def _probed_positions(run: Run, open_pool: bool) -> tuple[float, float]:
    seeds = [run.seed_for(f"positions {number}") for number in range(60 if run.full else 10)]
    found = np.array([estimate_positions(Tsuro(open_pool=open_pool), 400, seed) for seed in seeds])
    spread = max(LEAST_SPREAD, float(found.std(ddof=1) / found.mean()))
    return math.log10(found.mean()), spread / math.sqrt(len(found)) / math.log(10)


def _size_3(run: Run) -> Finding:
    """Both stored numbers of positions of Tumbleweed on size 3, against the share of fresh samples that is not refuted.
    The full run classifies its samples with the independent check."""
    space, again = as_state_space(stored("state_spaces")["tumbleweed-3"]), stored("recounts")["tumbleweed-3"]["result"]
    low, high = run.once(_fresh_size_3)
    middle, half = (low + high) / 2, (high - low) / 2
    logs = (space.log10 or math.nan, again["log10"])
    return all_of(*(near(log, middle, half, what="log10 of the positions") for log in logs)).by(How.SPOT_CHECKED)


def _fresh_size_3(run: Run) -> tuple[float, float]:
    if not run.full:  # four in five of those are reachable, which is well within the error
        low, high = (
            math.log10(share * Boards(Tumbleweed(3, voluntary_pass=False)).size) for share in _unrefuted(run, 3)
        )
        return low, high
    boards, reachable, undecided = classify_boards(3, 6_000, run.seed_for("size 3 positions"), NODES)
    return counting.StateSpace(boards, 0, 6_000, reachable, undecided, 1 - 2 * TAIL, 0, (), "", "").interval


class _Unrefuted(Boards):
    """Leaves out the beam search, which takes long, and can only turn an undecided sample into a reachable one."""

    def game_reaching(self, state: TumbleweedState, search: retrograde.Search) -> list[str] | None:
        return (
            [] if (found := search.run(state.contents, state.player, state.passes)) is not None and not found else None
        )


def _larger_sizes(run: Run) -> Finding:
    """The share of Tumbleweed's boards on sizes 4 to 8 that is not refuted, which gives each interval's upper end,
    against fresh samples. Five stored games each stand for the lower ends on sizes 4 and 5."""
    findings = []
    for size in (4, 5, 6, 8):
        space, (low, high) = as_state_space(stored("state_spaces")[f"tumbleweed-{size}"]), run.once(_unrefuted, size)
        share = (space.reachable + space.undecided) / space.samples
        findings.append(near(100 * share, 50 * (low + high), 50 * (high - low), what=f"size {size}'s percentage"))
    return all_of(*findings).by(How.SPOT_CHECKED)


def _unrefuted(run: Run, size: int) -> tuple[float, float]:
    boards, samples = _Unrefuted(Tumbleweed(size, voluntary_pass=False)), 2_500 if size == 3 else 10_000
    left = sum(1 for _ in boards.candidates(seed_key(run.seed_for(f"boards {size}")), 0, samples))
    return binomial_interval(left, samples, TAIL)


def _size_2(run: Run) -> Finding:
    """Sampling a superset finds the exact number of positions of Tumbleweed on size 2."""
    space = counting.state_space(Tumbleweed(2), 200_000, run.seed_for("size 2"), run.workers)
    share = (counting.count_positions(Tumbleweed(2)) - space.known) / space.superset
    low, high = binomial_interval(space.reachable, space.samples, TAIL)
    found = near(100 * share, 50 * (low + high), 50 * (high - low), what="the reachable share, in percent")
    return all_of(found, exact(0, space.undecided, what="the undecided samples"))
