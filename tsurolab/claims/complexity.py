"""Claims about how large the games are. Those on estimated games and positions are in modules of their own."""

import math
from functools import cache

from tsurolab import viz
from tsurolab.analysis import counting
from tsurolab.analysis.counting.allis import AllisMeasures
from tsurolab.claims import complexity_games, complexity_positions
from tsurolab.claims.claim import (
    Basis,
    Claim,
    Exhibit,
    Finding,
    Headline,
    How,
    Run,
    all_of,
    exact,
    near,
    reference,
    sampled,
)
from tsurolab.games import State, Tumbleweed, from_openspiel
from tsurolab.studies.complexity.runs import ALLIS
from tsurolab.studies.complexity.stored import as_state_space, stored

CONNECT_FOUR = 4_531_985_219_092  # the sum of all the terms of OEIS A212693
SIZE_3_WITHIN_10 = 107_743_023  # from benchmarks/baseline/positions.c


def claims() -> list[Claim]:
    return [
        Claim.of(
            _tic_tac_toe,
            "complexity.tic-tac-toe",
            Basis.PUBLISHED,
            "positions as in OpenSpiel's get_all_states_test.py; games as commonly quoted",
        ),
        Claim.of(_connect_four, "complexity.connect-four", Basis.PUBLISHED, "OEIS A212693"),
        Claim.of(
            _size_2, "complexity.tumbleweed-2", Basis.TWO_WAYS, "merging transpositions layer by layer, and recursion"
        ),
        Claim.of(
            _size_3_exact,
            "complexity.tumbleweed-3-exact",
            Basis.TWO_WAYS,
            "stored counts on the kernel, and benchmarks/baseline/positions.c",
        ),
        Claim.of(_allis, "complexity.length-and-branching", Basis.ESTIMATE, "uniformly random games"),
        *complexity_games.claims(),
        *complexity_positions.claims(),
    ]


def charts() -> list[Exhibit]:
    return [
        Exhibit(
            "complexity.games", "Our games beside six others, from stored runs.", lambda run: viz.plot_complexity()
        ),
        Exhibit(
            "complexity.coverage",
            "The estimators on known games, from a stored run.",
            lambda run: viz.plot_calibration(),
        ),
        Exhibit(
            "complexity.convergence", "Lower bounds on size 8, from stored runs.", lambda run: viz.plot_convergence()
        ),
    ]


def headlines() -> list[Headline]:
    def one_deal() -> str:
        run = stored("trees")["tsuro-2-one-deal-resampling"]["result"]
        return "Two-player Tsuro has 10^{:.2f} games for one deal ({:.2f} to {:.2f}).".format(
            run["log10"], *run["interval"]
        )

    def positions() -> str:
        space = as_state_space(stored("state_spaces")["tsuro-2"])
        return "Two-player Tsuro has 10^{:.1f} positions ({:.2f} to {:.2f}).".format(
            space.log10 or math.nan, *space.interval
        )

    def size_8() -> str:
        low = math.floor(stored("heavy_games")["tumbleweed-8"]["result"]["lower_bound"])
        high = math.ceil(counting.upper_bounds(complexity_games.size_8(), sharp=True)["games"].log10)
        return f"Tumbleweed on size 8 has between 10^{low} and 10^{high} games from o2, i8, without voluntary passes."

    return [
        Headline(
            one_deal,
            "Two estimators agree. The chart shows how often their 95% intervals hold where the count is known.",
            "complexity.coverage",
            ("complexity.tsuro-2-one-deal", "complexity.coverage-of-*"),
        ),
        Headline(
            positions,
            "Samples of a larger set that is counted exactly agree with an independent check that probes the tree.",
            "complexity.games",
            ("complexity.positions-of-tsuro", "complexity.witnesses"),
        ),
        Headline(
            size_8,
            "Three stored games certify the lower bound with 95% confidence, and the upper bound is proved.",
            "complexity.convergence",
            ("complexity.tumbleweed-8", "complexity.tumbleweed-8-at-most"),
        ),
    ]


def _tic_tac_toe(run: Run) -> Finding:
    """Tic-tac-toe, through OpenSpiel, has 5,478 positions and 255,168 games."""
    game = from_openspiel("tic_tac_toe")
    return exact([5478, 255_168], [int(counting.count_positions(game)), int(counting.count_games(game))])


def _connect_four(run: Run) -> Finding:
    """Connect Four's positions after each number of moves, to 6, or to 8 in the full run; and the total in our chart.

    The chart's other published figures are only cited.
    """
    depth = 8 if run.full else 6
    found = run.once(_connect_four_layers, depth)
    return all_of(
        exact(reference("oeis.json")["A212693"]["terms"][: depth + 1], found, what="those layers"),
        near(
            stored("published")["Connect Four"]["positions"], math.log10(CONNECT_FOUR), 5e-4, what="log10 of the total"
        ),
    ).by(How.SPOT_CHECKED)


def _connect_four_layers(run: Run, depth: int) -> list[int]:
    return list(counting.count_positions(from_openspiel("connect_four"), depth).by_move)


def _size_2(run: Run) -> Finding:
    """Tumbleweed on size 2 from c1, c2 has 617,724 games, and 341,116,671 with voluntary passes."""

    @cache
    def games(state: State) -> int:
        return sum(games(state.after(move)) for move in state.legal_moves()) or 1

    start = Tumbleweed(2).start(red="c1", white="c2")
    layered = [int(counting.count_games(start, passes=passes, kernel=run.full)) for passes in (False, True)]
    return exact([617_724, 341_116_671], layered, [games(start.without_voluntary_passes()), games(start)])


def _size_3_exact(run: Run) -> Finding:
    """Tumbleweed on size 3 from e1, a2 has 107,743,023 positions within 10 moves. Its layers to move 5 are found
    afresh, or to move 8 in the full run; the later ones, and the count within 11 moves, are only read."""
    runs = {kept["result"]["depth"]: kept["result"] for kept in stored("exact").values()}
    layers = run.once(_size_3_layers)
    return all_of(
        exact(SIZE_3_WITHIN_10, runs[10]["positions"], what="the count within 10 moves"),
        exact(layers, *(kept["by_move"][: len(layers)] for kept in runs.values()), what="the first layers"),
    ).by(How.SPOT_CHECKED)


def _size_3_layers(run: Run) -> list[int]:
    start, depth = Tumbleweed(3).start("e1", "a2"), 8 if run.full else 5
    return list(counting.count_positions(start, depth, kernel=run.full, workers=run.workers).by_move)


def _allis(run: Run) -> Finding:
    """The stored mean length d and branching b of each game under random play, which give b^d, against fresh games."""
    findings = []
    for name, kept in stored("allis").items():
        fresh = vars(run.once(_fresh_allis, name))
        for what in ("length", "branching"):
            pairs = ((measures[what], measures[f"{what}_se"]) for measures in (kept["result"], fresh))
            findings.append(sampled(*pairs, what=f"a mean {what}"))
    return all_of(*findings).by(How.SPOT_CHECKED)


def _fresh_allis(run: Run, name: str) -> AllisMeasures:
    games = 5_000 if isinstance(ALLIS[name], Tumbleweed) else 20_000
    return counting.allis_measures(ALLIS[name], games, run.seed_for(f"allis {name}"), run.workers)
