"""The lower bound that stored games certify."""

import math

import numpy as np
import pytest

import tsurolab as tl
from tsurolab.studies.complexity.heavy_games import checker
from tsurolab.studies.complexity.heavy_games.search import certificate, heaviest
from tsurolab.studies.complexity.heavy_games.training import trained

SIZE_2 = tl.Tumbleweed(2, voluntary_pass=False).start("c1", "c2")


def test_the_random_numbers_are_splitmix_64():
    assert checker.mixed(0) == 0xE220A8397B1DCDAF  # the generator's first output from the state 0


def test_the_leaves_weigh_the_number_of_games_on_average():
    start = SIZE_2.game.position({"c1": (0, 1), "a2": (1, 1)}, playable=["c2", "b1", "b2"])
    table = np.random.default_rng(1).integers(-3, 4, (2, checker.COLUMNS))
    tree = checker.RandomTree(start, table, 4, 3)
    sums = [sum(weight for _, weight in tree.leaves(seed)) for seed in range(300)]
    error = np.std(np.array(sums, float)) / math.sqrt(len(sums))
    assert abs(np.mean(sums) - tl.count_games(start, kernel=False)) < 4 * error < 0.25 * np.mean(sums)


@pytest.fixture(scope="module")
def run():
    table, values = trained(SIZE_2, 60, 1)
    logs, forks = zip(*heaviest(SIZE_2, table, values, 1, 4, 10), strict=True)
    return certificate(SIZE_2, table, 1, 4, forks[:1]), logs[0] / math.log(10)


@pytest.mark.slow
def test_the_checker_finds_the_search_s_weight_and_refuses_other_games(run):
    run, weight = run
    assert checker.lower_bound(run) == pytest.approx(weight - math.log10(20), abs=1e-3)
    assert checker.lower_bound(run | {"games": run["games"] * 2}) == checker.lower_bound(run)
    with pytest.raises(tl.BadFile, match="stored game 1 is not"):
        checker.lower_bound(run | {"seed": 2})


@pytest.mark.slow
@pytest.mark.parametrize("left", [None, 14, 18])
def test_the_bound_holds_as_often_as_it_claims(left, endgame):
    """With training and search as on size 8. Markov's inequality also says that a half holds half of the time."""
    start = SIZE_2 if left is None else endgame(tl.Tumbleweed(3, voluntary_pass=False), left, seed=3)
    (table, values), truth = trained(start, 100, 1), math.log(tl.count_games(start))
    found = [[log for log, _ in heaviest(start, table, values, seed, 8, 100)] for seed in range(1_000)]
    over = np.array([np.logaddexp.reduce(logs) for logs in found]) - truth
    print(round(math.exp(truth)), (over > math.log(20)).sum(), (over > math.log(2)).sum(), np.exp(over).mean())
    assert (over > math.log(20)).mean() <= 0.05 and (over > math.log(2)).mean() <= 0.5
    assert 0.5 < np.exp(over).mean() < 1.2
