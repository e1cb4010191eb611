import math

import numpy as np
import pytest

import tsurolab as tl
from tsurolab.studies.complexity.stored import as_state_space, stored
from tsurolab.studies.crosschecks.counts.tsuro_positions import estimate_positions
from tsurolab.studies.crosschecks.counts.tumbleweed_games import estimate_games
from tsurolab.studies.crosschecks.counts.tumbleweed_positions import YES, classify_boards, geometry, verdict

TILES = sorted(tl.all_tiles(), key=lambda tile: len(tile.orientations()))


def assert_mean(estimates, truth):
    error = np.std(estimates) / math.sqrt(len(estimates))
    assert abs(np.mean(estimates) - truth) < 4 * error < 0.15 * truth


@pytest.mark.parametrize(
    ("game", "notches"),
    [
        (tl.Tsuro(size=2, open_pool=True, tiles=[TILES[n] for n in (1, 3, 7, 22)]), None),
        (tl.Tsuro(size=2, tiles=[TILES[n] for n in (0, 1, 2, 3, 4, 8)]), None),
        (tl.Tsuro(size=3, tiles=[*TILES[:5], TILES[8], TILES[20], TILES[25]]), [(0, 1, 0), (1, 2, 3)]),
    ],
    ids=["pool", "hands", "draws"],
)
def test_the_recount_of_tsuro_finds_exact_counts(game, notches):
    start = game.start(notches)
    before_any_tile = (0 if game.open_pool else 6) + (0 if notches else 2)
    truth = tl.count_positions(start) - tl.count_positions(start, before_any_tile)
    assert_mean([estimate_positions(game, 300, seed, notches) for seed in range(20)], truth)


def test_the_recount_of_tumbleweed_finds_the_exact_count():
    start = tl.Tumbleweed(2).start(red="c1", white="c2")
    assert_mean(np.exp(estimate_games(start, 60, 200, 1, 2)), 617_724)


def test_the_recount_of_tumbleweed_s_positions_finds_the_exact_count_on_size_2(endgame):
    game, shape = tl.Tumbleweed(2), geometry(2)
    boards, reachable, undecided = classify_boards(2, 30_000, 1, 100_000)
    assert abs(reachable - 30_000 * tl.count_positions(game) / boards) < 3 * math.sqrt(reachable)
    assert undecided == 0
    for seed in range(20):  # most of these end with one colour wiped out
        state = endgame(game, 0, seed)
        board = np.array([state.stacks[name][1] * (1 - 2 * state.stacks[name][0]) for name in shape.names])
        assert verdict(board, 1 - 2 * state.player, shape.rays, shape.lines, 10_000) == YES


def test_the_manual_quotes_the_stored_runs(root):
    page, trees = (root / "docs/findings/complexity.md").read_text(encoding="utf-8"), stored("trees")
    runs = [run["result"] for name, run in trees.items() if name.startswith("tsuro") and name.endswith("resampling")]
    runs += [stored("heavy_games")["tumbleweed-8"]["result"]]
    runs += [trees["tumbleweed-8-guided-100000"]["result"], stored("sweeps")["tumbleweed-3"]["result"]]
    runs += [run["result"] for run in stored("recounts").values()]
    spaces = [as_state_space(stored("state_spaces")[name]) for name in ("tsuro-2", "tsuro-open-pool", "tumbleweed-3")]
    for run in runs + [{"log10": space.log10, "interval": space.interval} for space in spaces]:
        if run.get("interval"):
            assert "{:.2f} ({:.2f} to {:.2f})".format(run["log10"], *run["interval"]) in page
        else:
            assert f"at least {math.floor(10 * run['lower_bound']) / 10}" in page
    for name in ("tumbleweed-4", "tumbleweed-5"):
        assert as_state_space(stored("state_spaces")[name]).span.replace("10^", "") in page


def test_the_stored_recounts_bear_out_the_headlines():
    recounts = {name: run["result"] for name, run in stored("recounts").items()}
    for name in ("tsuro-2", "tsuro-open-pool", "tumbleweed-3"):
        low, high = as_state_space(stored("state_spaces")[name]).interval
        assert max(low, recounts[name]["interval"][0]) < min(high, recounts[name]["interval"][1])
    headline = stored("trees")["tumbleweed-8-guided-100000"]["result"]["lower_bound"]
    assert recounts["tumbleweed-8"]["lower_bound"] > headline
