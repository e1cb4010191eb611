"""Tsuro on any grid, with any box and any size of hand."""

import hashlib
import pickle
import random
import shutil
import warnings
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import tsurolab as tl
from tsurolab.analysis.random_play.playouts import random_move
from tsurolab.games.tsuro import bitset_kernel, kernel, packing
from tsurolab.games.variants import PythonRulesWarning
from tsurolab.tiles.grid import Grid

pytestmark = pytest.mark.filterwarnings("error::tsurolab.games.variants.PythonRulesWarning")

HEXAGONS = dict.fromkeys(tl.all_tiles(6, 1), 2)
LARGE = [
    Grid.squares(6, 6),
    Grid.squares(3, 7, holes=[(1, 1), (1, 4)]),
    Grid.squares(5, 4, "cylinder"),
    Grid.squares(5, 5, "torus", [(2, 2)]),
    Grid.squares(4, 4, points=3),
    Grid.squares(4, 5, points=(3, 1, 3, 1)),
    Grid.hexagons(3, points=1),
    Grid.hexagons(3, [(2, 2)]),
    Grid.triangles(5),
    Grid.triangles(4, points=3),
    Grid.squares(2, 9, points=5),
]
SMALL = [
    Grid.squares(1, 3),
    Grid.squares(2, 2, holes=[(0, 0)]),
    Grid.squares(3, 1, "cylinder"),
    Grid.squares(2, 2, "torus", [(1, 1)], points=1),
    Grid.hexagons(2, [(0, 0), (0, 1), (1, 2), (1, 0)], points=1),
    Grid.triangles(2),
]


def random_tile(grid, rng, loose):
    ports = rng.sample(range(grid.ports), grid.ports)
    paired = grid.ports - grid.ports % 2 - 2 * (loose and rng.random() < 0.3)
    parts = [ports[at : at + 2] for at in range(0, paired, 2)] + [[port] for port in ports[paired:]]
    return tl.Tile.from_pairs(parts, grid.sides, points=grid.points)


def random_game(seed, small=False):
    rng, grids = random.Random(seed), SMALL if small else LARGE
    grid, players = grids[seed % len(grids)], 2 if small else rng.randint(2, 8)
    options = {"suicide": rng.random() < 0.3, "open_pool": rng.random() < (0.5 if small else 0.2)}
    if not options["open_pool"]:
        options["hand"] = rng.randint(1, 2 if small else 5)
        options["spoils"] = None if small else rng.choice([None, "swap", "pick"])
    count = rng.randint(0, 1 if small else 12) + players * options.get("hand", 2)
    kinds = [random_tile(grid, rng, seed % 3 == 0) for _ in range(rng.randint(1, 3 if small else 2 * count))]
    return tl.Tsuro(players, grid=grid, tiles=rng.choices(kinds, k=count), **options)


def states_of(game, seed):
    rng, states = random.Random(seed), [game.start()]
    while not states[-1].is_over:
        states.append(states[-1].after(random_move(states[-1], rng)))
    return states


def seated(game, seed):
    return game.start(random.Random(seed).sample(game.grid.notches, 2))


@cache
def expectimax(state):
    if state.is_over:
        return state.points()[0]
    if state.player == tl.CHANCE:
        return sum(odds * expectimax(state.after(move)) for move, odds in state.chances())
    return (min if state.player else max)(expectimax(state.after(move)) for move in state.legal_moves())


@pytest.mark.parametrize("use_kernel", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_perft_matches_another_engine(use_kernel):
    box = {"01-26-34-57": 2, "05-14-27-36": 1, "02-13-46-57": 2}
    assert tl.perft(tl.Tsuro(open_pool=True, grid=Grid.squares(2, 3), tiles=box), 5, kernel=use_kernel) == 12_662
    assert tl.perft(tl.Tsuro(open_pool=True, grid=Grid.hexagons(2), tiles=HEXAGONS), 5, kernel=use_kernel) == 148_572


@pytest.mark.parametrize("seed", range(110))
def test_the_kernel_keeps_to_the_rules(seed, hold_kernel_to_rules):
    hold_kernel_to_rules(random_game(seed).start(), seed)


@pytest.mark.parametrize("game", [tl.Tsuro(2), tl.Tsuro(8), tl.Tsuro(3, open_pool=True, suicide=True)])
def test_both_kernels_play_the_same_games(game, monkeypatch):
    assert game.start().packed().kernel is bitset_kernel.KERNEL
    expected = tl.simulate(game, 3000, seed=1)
    monkeypatch.setattr(packing, "_as_bitsets", packing.as_lists)
    assert game.start().packed().kernel is kernel.KERNEL
    assert tl.simulate(game, 3000, seed=1).equals(expected)


def test_games_with_spoils_keep_the_seeds_of_the_first_release():
    games = [tl.simulate(game, 3000, seed=1) for game in (tl.Tsuro(5, spoils="swap"), tl.Tsuro(8, spoils="pick"))]
    assert [hashlib.md5(table.to_csv(lineterminator="\n").encode()).hexdigest()[:8] for table in games] == [
        "a80d1854",
        "ac68a12d",
    ]


def test_a_tile_is_drawn_by_its_copies():
    # Seat 0 must lay the tile that it was dealt, and only the first of these puts it out at once.
    game = tl.Tsuro(grid=Grid.squares(1, 2), hand=1, tiles={"01-23-45-67": 30, "05-14-27-36": 10})
    games = tl.simulate(game.start([(0, 0, 7), (0, 1, 0)]), 20_000, seed=1)
    assert abs((games.length == 1).mean() - 0.75) < 4 * (0.75 * 0.25 / 20_000) ** 0.5


@pytest.mark.parametrize("seed", range(18))
def test_counts_and_bounds_agree_with_brute_force(seed):
    game = random_game(seed, small=True)
    start = game.start() if len(game.grid.notches) < 9 else seated(game, seed)
    seen, layer, games = {start}, Counter([start]), 0
    while layer:
        games, before, layer = games + sum(ways for state, ways in layer.items() if state.is_over), layer, Counter()
        for state, ways in before.items():
            for move in state.legal_moves():
                layer[state.after(move)] += ways
        seen |= layer.keys()
    bounds = tl.upper_bounds(start)
    assert tl.count_positions(start) == len(seen) <= bounds["positions"].value
    assert tl.count_games(start) == games <= bounds["games"].value
    assert max(len(state.laid) for state in seen) <= bounds["length"].value


@pytest.mark.parametrize("seed", range(18))
def test_the_solver_agrees_with_expectimax(seed):
    start = seated(random_game(seed, small=True), seed)
    assert tl.solve(start).value == expectimax(start)


@pytest.mark.slow
@pytest.mark.parametrize("grid", [Grid.hexagons(2, points=1), Grid.squares(2, 4, "cylinder"), Grid.triangles(3)])
def test_the_solver_agrees_with_minimax_late_in_longer_games(grid):
    rng = random.Random(1)
    game = tl.Tsuro(grid=grid, open_pool=True, tiles=[random_tile(grid, rng, False) for _ in range(3)] * 3)
    late = [s for seed in range(60) for s in states_of(game, seed) if len(grid.cells) - len(s.laid) == 4][:15]
    assert [tl.solve(state).value for state in late] == list(map(expectimax, late))
    assert len({expectimax(state) for state in late if not state.is_over}) > 1


@pytest.mark.parametrize("seed", range(22))
def test_a_symmetry_takes_a_game_to_a_game(seed):
    game = random_game(seed)
    if seed % 2:  # so that there are mirror images too
        game = replace(game, tiles=[*game.tiles, *(tile.mirrored() for tile in game.tiles)])
    states = states_of(game, seed)
    for state, after in list(pairwise(states))[-4:]:
        assert state.images()[0] == state
        for one, other in zip(state.images(), after.images(), strict=True):
            assert other in map(one.after, one.legal_moves())


@pytest.mark.parametrize("seed", range(22))
@pytest.mark.filterwarnings("error")
def test_a_variant_is_drawn_saved_and_read_back(seed, tmp_path):
    game = random_game(seed)
    states = states_of(game, seed)
    assert eval(repr(game), {"Tsuro": tl.Tsuro, "Grid": Grid}) == game == pickle.loads(pickle.dumps(game))
    assert all(tl.parse_state(str(state)) == state == pickle.loads(pickle.dumps(state)) for state in states[::3])
    assert tl.picture(states[-2]).svg().count("<circle") >= len(states[-2].survivors)
    for name in ("game.json", "game.txt"):
        tl.write_game(states, tmp_path / name)
        assert list(tl.read_game(tmp_path / name).states) == states


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(22))
def test_tree_search_plays_any_variant_and_sees_no_hidden_tile(seed):
    states = states_of(random_game(seed), seed)
    for state in [state for state in states if state.player != tl.CHANCE and not state.is_over][-6:]:
        move = tl.MCTS(60, seed=1).choose(state)
        assert move in state.legal_moves()
        assert move == tl.MCTS(60, seed=1).choose(state.redealt(state.player, np.random.default_rng(seed)))


def test_every_game_has_a_grid_and_one_board_is_one_game():
    assert (tl.Tsuro().start().game.grid.rows, tl.Tsuro(size=4).grid.columns) == (6, 4)
    assert tl.Tsuro(grid=Grid.squares(4, 4), hand=3) == tl.Tsuro(size=4) == tl.Tsuro(grid=tl.Tsuro(size=4).grid)
    assert replace(tl.Tsuro(), size=4) == tl.Tsuro(size=4) == replace(tl.Tsuro(), grid=Grid.squares(4, 4))
    assert replace(pickle.loads(pickle.dumps(tl.Tsuro(size=5))), size=6) == tl.Tsuro()
    assert repr(tl.Tsuro(grid=Grid.hexagons(2))) == "Tsuro(players=2, grid=Grid.hexagons(2))"
    assert len(tl.Tsuro(grid=Grid.hexagons(2)).tiles) == 1799
    assert tl.Tsuro(grid=Grid.hexagons(2), tiles=HEXAGONS).grid.points == 1


def test_a_hole_and_a_loose_end_put_a_pawn_out_and_a_cylinder_does_not():
    def after(grid, tile):
        game = tl.Tsuro(grid=grid, open_pool=True, suicide=True, tiles={tile: 2})
        return game.start([(0, 1, 0), (1, 0, 4)]).play(tile).pawns[0]

    assert after(Grid.squares(2, 3), "03-12-45-67") == (0, 2, 6)
    assert after(Grid.squares(2, 3, holes=[(0, 2)]), "03-12-45-67") is None
    assert after(Grid.squares(2, 3), "(0)-12-(3)-45-67") is None
    assert after(Grid.squares(2, 2, "cylinder"), "03-12-45-67") == (0, 0, 6)


def test_a_released_checkpoint_of_a_repeated_tile_goes_on_by_the_python_rules(root, tmp_path):
    game = tl.Tsuro(size=2, tiles={"01-26-34-57": 3, "05-14-27-36": 2, "02-13-46-57": 2})
    old = shutil.copy(root / "tests" / "samples" / "repeated-tiles-1.sqlite", tmp_path)
    with pytest.warns(PythonRulesWarning, match="an earlier release"):
        assert tl.simulate(game, 8, seed=1, checkpoint=old).length.tolist() == [4, 3, 4, 2, 2, 4, 4, 4]
    for _ in range(2):
        assert tl.simulate(game, 8, seed=1, checkpoint=tmp_path / "new").attrs["engine"] == "kernel"


def test_falling_back_on_the_python_rules_is_said_once_with_the_reason():
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        game = tl.Tsuro(grid=Grid.squares(70, 71))
        assert len(tl.simulate(game, 2)) == 2 and tl.perft(seated(game, 0), 1) == 35
        tl.simulate(tl.Tsuro(size=71), 1, kernel=False)
    assert [(one.category, one.filename) for one in said] == [(PythonRulesWarning, __file__)]
    assert "at most 4,094 cells" in str(said[0].message)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 4, "hand": 9}, "35 tiles are too few to deal: 4 hands take 36"),
        ({"players": 7, "grid": Grid.hexagons(1), "tiles": HEXAGONS, "hand": 1}, "7 players need a notch each.* has 6"),
        ({"grid": Grid.squares(3, 3, "torus")}, "a torus has no edge"),
        ({"grid": Grid.hexagons(2), "tiles": tl.Tsuro().tiles}, "has 4 sides, and does not fit a hexagon"),
        ({"grid": Grid.squares(2, 3), "tiles": ["01-23", "01-23-45-67"]}, "01-23 does not fit"),
        ({"grid": Grid.squares(2, 3, points=1), "tiles": tl.all_tiles()}, "does not fit a cell"),
        ({"grid": Grid.triangles(3, points=1)}, "3 ports, which no tile pairs up"),
        ({"tiles": {"01c0-23c1-45c0-67c0": 9}}, "has colours"),
        ({"grid": (3, 4)}, "grid must be a Grid"),
        ({"hand": 0}, "hand must be"),
        ({"hand": 2, "open_pool": True}, "no hands"),
    ],
)
def test_bad_options_are_refused_by_name(options, message):
    with pytest.raises(tl.BadValue, match=message):
        tl.Tsuro(**options)


def test_a_start_in_a_hole_or_off_the_edge_is_refused():
    game = tl.Tsuro(grid=Grid.squares(3, 3, "cylinder", [(1, 1)]))
    for place, message in (((1, 1, 0), "is a hole"), ((1, 0, 7), "neither a notch")):
        with pytest.raises(tl.BadValue, match=message):
            game.start([place, (0, 0, 0)])
    with pytest.raises(tl.BadValue, match="square board"):
        tl.shortest_game(game)
