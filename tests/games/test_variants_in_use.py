"""Variants given to calls that were written for the usual games."""

from collections import Counter

import numpy as np
import pytest

import tsurolab as tl

BOX = tl.all_tiles()
HUGE = {BOX[3]: 3 * 10**9, BOX[20]: 10**9}


def test_a_huge_box_is_dealt_afresh_by_its_odds_and_gives_nothing_away():
    game, pawns = tl.Tsuro(size=2, tiles=HUGE), [(0, 0, 0), (1, 1, 2)]
    one, other = (game.start(pawns, [[BOX[3]] * 3, [theirs] * 3]) for theirs in HUGE)
    dealt = [one.redealt(0, np.random.default_rng(seed)) for seed in range(400)]
    assert dealt == [other.redealt(0, np.random.default_rng(seed)) for seed in range(400)]
    assert {state.hands[0] for state in dealt} == {one.hands[0]}
    seen = Counter(tile for state in dealt for tile in state.hands[1])
    assert seen.total() == 1200
    assert seen[BOX[20]] == pytest.approx(300, abs=60)  # four standard errors
    assert tl.play_game(game, [tl.RandomAgent(0), tl.RandomAgent(1)]).final.is_over


def test_bounds_take_a_huge_box():
    bounds = tl.analysis.upper_bounds(tl.Tsuro(size=2, tiles=HUGE))
    assert (bounds["length"].value, bounds["games for one deal"].value) == (4, 16 * 15 * 12**4)
    assert list(tl.analysis.upper_bounds(tl.Tsuro(size=200, tiles=HUGE))) == ["length"]


def test_a_list_of_rule_sets_may_differ_late_in_their_text():
    comparison = tl.compare_rules([tl.Tumbleweed(2), tl.Tumbleweed(2, komi=0.5)], "length", games=2)
    assert comparison.labels == ("Tumbleweed(size=2)", "Tumbleweed(size=2, komi=0.5)")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "different"),
    [
        (tl.Tsuro(size=3), 3),
        (tl.Tsuro(grid=tl.Grid(2, 3)), 5),  # 20 notches and 4 symmetries
        (tl.Tsuro(grid=tl.Grid.hexagons(2), tiles=dict.fromkeys(tl.all_tiles(6, 1), 2)), 2),
        (tl.Tsuro(size=2, tiles={next(t for t in BOX if t.mirrored().canonical() != t): 6}), 4),  # no reflections
    ],
)
def test_the_chart_of_start_values_has_each_different_notch(game, different):
    values = tl.studies.start_values(game, games=200, playouts=0)
    drawn = tl.viz.plot_start_values(values, "notch").numbers
    assert len(drawn) == different
    assert set(drawn["points"]) == set(values.loc["notch", "points"])


@pytest.mark.slow
@pytest.mark.parametrize("grid", [tl.Grid(2, 5), tl.Grid.triangles(3), tl.Grid.squares(3, 3, points=1)])
def test_notch_points_are_drawn_on_their_own_grid(grid):
    game = tl.Tsuro(grid=grid, open_pool=True)
    ax = tl.viz.plot_notch_points(tl.studies.notch_points(game, games=500)).axes[0]
    places = np.array([grid.point(notch) for notch in grid.notches])
    assert np.allclose(ax.collections[-1].get_offsets(), places)
    assert (places.max(axis=0) < (ax.get_xlim()[1], ax.get_ylim()[0])).all()
