"""Tumbleweed on boards of any shape, and with komi."""

import pickle
import random
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import tsurolab as tl
from tsurolab.games.tumbleweed.game import RULES
from tsurolab.studies.solved.setups import setups_table, solve_setups

NAMES = tl.Tumbleweed(3).board.names
RING = [name for name in tl.Tumbleweed(2).board.names if name != "b2"]


def random_game(seed, cells=(4, 15)):
    rng = random.Random(seed)
    options = {name: rng.random() < 0.5 for name in ("voluntary_pass", "suicide")}
    options |= {"capture_delay": rng.random() < 0.2, "rules": rng.choice(RULES[:2] if seed % 4 == 0 else RULES[:1])}
    names = NAMES if cells[1] > 7 else ["b2", "b3", "c2", "c3", "c4", "d2", "d3", "a1", "c5"]
    return tl.Tumbleweed(3, playable=rng.sample(names, rng.randint(*cells)), komi=rng.randint(-7, 7) / 2, **options)


@cache
def minimax(state):
    """Seat 0's lead with best play, by the Python rules alone."""
    if state.is_over:
        return state.score[0] - state.score[1]
    values = [minimax(state.after(move)) * (-1 if state.swaps_seats(move) else 1) for move in state.legal_moves()]
    return max(values) if state.player == 0 else min(values)


@cache
def games_from(state):
    return sum(games_from(state.after(move)) for move in state.legal_moves()) or 1


def reachable(start):
    seen, layer, depth = {start}, {start}, 0
    while layer := {state.after(move) for state in layer for move in state.legal_moves()} - seen:
        seen, depth = seen | layer, depth + 1
    return seen


def test_komi_is_added_to_whites_score_and_decides_the_winner():
    for komi, winners in [(0, (0,)), (0.5, (0,)), (1, (0, 1)), (1.5, (1,)), (99, (1,)), (-2, (0,))]:
        end = tl.Tumbleweed(2, komi=komi).start("c1", "c2").play("b1").play("pass").play("pass")
        assert (end.score, end.winners, end.measures()) == ((2, 1 + komi), winners, {"margin": 1 - komi})


def test_a_wall_blocks_sight_and_a_board_with_no_centre_has_no_neutral_stack():
    state = tl.Tumbleweed(2, playable=RING).start("b1", "c2")
    assert set(state.placements()) == {"a1", "c1"} and (None, 2) not in state.stacks.values()
    assert tl.Tumbleweed(2, playable=RING).start(neutral="a1").stacks["a1"] == (None, 2)
    assert tl.perft(tl.Tumbleweed(2, playable=RING), 1) == 6 * 5


def test_one_shape_is_one_game_however_it_is_given():
    assert tl.Tumbleweed(2, playable=[*RING, "b2"], komi=0.0) == tl.Tumbleweed(2)
    game = tl.Tumbleweed(2, playable=np.array([(1, 0), (-1, 0), (0, 0)]), komi=Fraction(1, 2))
    assert (
        game
        == tl.Tumbleweed(2, playable={"b1", "b2", "b3"}, komi=0.5)
        == eval(repr(game), vars(tl) | {"Tumbleweed": tl.Tumbleweed})
    )
    assert replace(game, komi=2).start("b1", "b3").score == (1, 3)


@pytest.mark.parametrize("seed", range(40))
def test_the_kernel_keeps_to_the_rules(seed, hold_kernel_to_rules):
    hold_kernel_to_rules(random_game(seed).start(), seed)


@pytest.mark.parametrize("seed", range(24))
def test_the_solver_agrees_with_minimax(seed):
    game = random_game(seed, (4, 5))
    setup = game.start()
    for state in (setup, setup.after(random.Random(seed).choice(setup.legal_moves())).after("white")):
        lead = minimax(state)
        for options in ({}, {"margin": False}, {"kernel": False}):
            solution = tl.solve(state, **options)
            assert solution.value == (1 + np.sign(lead)) / 2, (state, options)
            if state.phase == "play":
                assert solution.margin_bounds[0] <= lead <= solution.margin_bounds[1]
                assert solution.margin == lead or options == {"margin": False}
            elif not options:
                assert abs(solution.margin) == abs(lead)


def test_half_a_point_stays_in_tables():
    game = tl.Tumbleweed(2, komi=6.5)
    assert tl.solve(game.start("c1", "c2"), each_move=True).table().margin.max() == 0.5
    assert setups_table([solve_setups(game)]).margin.tolist() == [0.5] * 3
    for kernel in (True, False):
        plain, ours = (tl.simulate(tl.Tumbleweed(2, komi=komi), 20, kernel=kernel) for komi in (0, -1.5))
        assert (ours.margin == plain.margin + 1.5).all()
        assert (ours.winners == ours.margin.map(lambda margin: (int(margin < 0),))).all()
    searched = tl.self_play(game, 4, 5)
    assert (searched.winners == searched.margin.map(lambda margin: (int(margin < 0),))).all()
    assert (searched.margin % 1 == 0.5).all()


@pytest.mark.parametrize("seed", range(16))
def test_counts_and_bounds_hold_on_any_shape(seed):
    start = random_game(seed, (3, 5)).start()
    positions, bounds = reachable(start), tl.upper_bounds(start, passes=True)
    assert tl.count_positions(start, passes=True) == len(positions) <= bounds["positions"].value
    assert tl.count_games(start, passes=True) == games_from(start) <= bounds["games"].value
    assert tl.simulate(start, 200).length.max() <= bounds["length"].value
    classes = {frozenset(state.images()) for state in positions}
    assert tl.count_positions(start, passes=True, symmetry=True) == len(classes)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", ["game.json", "game.txt"])
def test_a_variant_is_saved_and_read_back(seed, name, tmp_path):
    game = random_game(seed) if seed % 2 else tl.Tumbleweed(3, komi=seed - 2.5)
    rng, states = random.Random(seed), [game.start()]
    while not states[-1].is_over:
        states.append(states[-1].after(rng.choice(states[-1].legal_moves())))
    assert all(tl.parse_state(str(state)) == state == pickle.loads(pickle.dumps(state)) for state in states)
    tl.write_game(states, tmp_path / name)
    assert list(tl.read_game(tmp_path / name).states) == states


@pytest.mark.parametrize("heading", ["Komi: 2.5", "komi = 2,5", '[Komi "2.5"]'])
def test_a_typed_list_may_give_komi(heading, tmp_path):
    (tmp_path / "game.txt").write_text(f"{heading}\no2 i8 j2")
    assert tl.read_game(tmp_path / "game.txt").final.score == (2, 3.5)


def test_a_subclass_with_a_komi_of_its_own_is_not_given_it_twice():
    @dataclass(frozen=True)
    class Mine(tl.Tumbleweed):
        komi: float = 2.25

    assert Mine(2).start("c1", "c2").score == (1, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.Tumbleweed(2, playable=RING).start("b2", "c1"), "Red's first stack cannot stand on b2"),
        (lambda: tl.Tumbleweed(2, playable=RING).start().play("c1,b2"), "b2 is not playable"),
        (lambda: tl.Tumbleweed(2, playable=RING).start(neutral="b2"), "neutral stack cannot stand on b2"),
        (lambda: tl.Tumbleweed(2, playable=RING).position({"b2": (0, 1)}), "cannot stand on b2"),
        (lambda: tl.Tumbleweed(2, playable=["b2", "c1"]), "two cells besides the centre"),
        (lambda: tl.Tumbleweed(2, playable=["a1", "z9"]), "z9 is off the board"),
        (lambda: tl.Tumbleweed(2, playable="a1"), "playable"),
        *((lambda k=k: tl.Tumbleweed(2, komi=k), "komi must be") for k in (0.3, "2", True, float("nan"), 10**6, None)),
        (
            lambda: tl.certify(replace(s := tl.reduce(tl.FormulaGame([[1]])).state, game=replace(s.game, komi=1))),
            "rules",
        ),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(tl.TsurolabError, match=message):
        call()
