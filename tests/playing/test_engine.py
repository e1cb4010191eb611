"""The engine, held against the Python rules, the solver and other people's puzzles."""

import random
import signal
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import tsurolab as tl
from tsurolab.search import deepening
from tsurolab.search.heuristic import Lookahead
from tsurolab.search.limits import Limits
from tsurolab.theory.tumbleweed import patterns
from tsurolab.theory.tumbleweed.lookahead import BOARD, TumbleweedHeuristic

PUZZLES = Path(__file__).resolve().parents[3] / "shared" / "outside" / "tumbleweed_puzzles.txt"
RING = [cell for cell in tl.Tumbleweed(3).board.names if cell not in ("c3", "a1")]
GAMES = [
    tl.Tumbleweed(3),
    tl.Tumbleweed(3, voluntary_pass=False, komi=2.5),
    tl.Tumbleweed(3, suicide=False, komi=-3),
    tl.Tumbleweed(3, capture_delay=True, suicide=False),
    tl.Tumbleweed(3, rules="abstract-play", komi=1),
    tl.Tumbleweed(3, playable=RING, capture_delay=True, voluntary_pass=False),
]


def random_game(game, seed):
    return [state for state in tl.play_game(game, ["random", "random"], seed) if state.phase == "play"]


def static_value(state):
    """The mover's margin, from views that are found by walking the board."""
    board, counts = state.board, np.zeros((len(state.board), 6), int)
    for cell, direction in np.ndindex(len(board), 6):
        other, near = board.neighbours[cell, direction], 3
        while other >= 0 and not state.contents[other]:
            other, near = board.neighbours[other, direction], 0
        counts[cell, near + (0 if other < 0 else (state.contents[other] >> 3) % 3)] += 1
    numbers = patterns.numbers(np.array(list(state.contents)), counts)
    total = patterns.stored_evaluation().weights[patterns.SWAPPED[numbers] if state.player else numbers].sum()
    return total / deepening.UNIT + state.game.komi * (1 if state.player else -1)


@pytest.mark.parametrize("game", [*GAMES, tl.Tumbleweed(5)], ids=str)
def test_records_follow_the_python_rules(game):
    for seed in range(8):
        played = tl.play_game(game, ["random", "random"], seed)
        for state, move, after in list(zip(played, played.moves, played[1:], strict=False))[2:]:
            heuristic = TumbleweedHeuristic(state)
            record = heuristic.record(state)
            heuristic.play(record, heuristic.code(move))
            assert record[BOARD:].tolist() == heuristic.record(after)[BOARD:].tolist()
            if record[deepening.OVER]:
                assert after.is_over
                assert record[deepening.SCORE] / deepening.UNIT == after.measures()["margin"] * (1 - 2 * after.player)
            else:  # where nobody can place, the search takes two passes to notice
                assert not after._stopped


@pytest.mark.parametrize("game", [GAMES[1], GAMES[5], tl.Tumbleweed(6)], ids=str)
def test_one_sweep_values_a_move_as_the_position_after_it_is_valued(game):
    checked = 0
    for state in random_game(game, 1)[:12] + random_game(game, 2)[:12]:
        heuristic = TumbleweedHeuristic(state)
        record = heuristic.record(state)
        line = Lookahead(heuristic, record, 1).best(record, Limits(nodes=1))
        if line.depth == len(line.moves) == 1 and not state.is_over:
            assert line.margin == -static_value(state.play(heuristic.move(line.moves[0])))
            checked += 1
    assert checked >= 5


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_under_any_rules_it_beats_random_play_and_its_lines_are_legal(game):
    engine = tl.Engine(nodes=300)
    assert tl.tournament(game, {"engine": engine, "random": "random"}, 10).loc["engine", "points"] >= 0.8
    for state in random_game(game, 3)[:-1:2]:
        table = engine.analyse(state)
        assert sorted(table.index) == sorted(state.legal_moves())
        assert table["win"].is_monotonic_decreasing
        for line in table["line"]:
            end = state
            for move in line:
                end = end.play(move)


@pytest.mark.parametrize("game", [GAMES[0], GAMES[1], GAMES[2]], ids=str)
def test_endgames_get_the_solvers_values(game):
    engine = tl.Engine(nodes=3_000_000)
    for seed in range(4):
        state = random_game(replace(game, voluntary_pass=False), seed)[12 + seed]
        state = replace(state, game=game)
        truth, table = tl.solve(state, each_move=True), engine.analyse(state)
        assert engine.choose(state) in truth.best_moves
        assert table["proved"].all()
        for move, after in truth.moves.items():
            assert table.loc[move, "margin"] == after.margin * (1 - 2 * state.player)
            assert table.loc[move, "win"] == (1 - after.value if state.player else after.value)


@pytest.mark.slow
def test_it_solves_the_puzzles():
    if not PUZZLES.exists():
        pytest.skip("the puzzles of antonTobi/tumbleweed-legacy have no licence, so they are not part of the project")
    for state in map(tl.parse_state, PUZZLES.read_text().splitlines()):
        assert tl.solve(state.play(tl.Engine(nodes=500_000).choose(state)), margin=False).winners == (0,)


def test_it_passes_when_that_wins_at_once_and_komi_decides_whether_it_does():
    for komi, passes in ((0.5, True), (1.5, False)):
        state = tl.Tumbleweed(5, komi=komi).start("a1", "e4").play("a2").play("pass")
        engine = tl.Engine(nodes=500)
        assert (engine.choose(state) == "pass") == passes
        assert engine.analyse(state).loc["pass"].tolist() == [float(passes), 1 - komi, ("pass",), True]


def test_under_the_pie_rule_it_takes_the_better_colour_and_offers_an_even_set_up():
    engine, start = tl.Engine(nodes=20_000), tl.Tumbleweed(5).start()
    assert [engine.choose(start.play(setup)) for setup in ("e4,a1", "a1,e4")] == ["red", "white"]
    assert engine.choose(tl.Tumbleweed(5, komi=40).start().play("e4,a1")) == "white"
    offers = engine.analyse(start)
    assert (offers["win"] <= 0.5).all() and offers["win"].iloc[0] > 0.4
    assert list(engine.analyse(start, ["e4,a1"]).index) == ["e4,a1"]


def test_nodes_repeat_exactly_however_the_work_is_sliced(monkeypatch):
    state, engine = tl.Tumbleweed(6).start("k1", "c7"), tl.Engine(nodes=5000, seed=3)
    first = engine.analyse(state), engine.choose(state)
    monkeypatch.setattr("tsurolab.search.limits.SLICE_SECONDS", 0)
    monkeypatch.setattr("tsurolab.search.heuristic.FIRST_SLICE", 0)
    assert engine.analyse(state).equals(first[0]) and engine.choose(state) == first[1]
    assert not engine.reseeded(4).analyse(state).equals(first[0])


@pytest.mark.parametrize("game", [tl.Tsuro(3), pytest.param(tl.Seas(2), marks=pytest.mark.slow)], ids=str)
def test_it_sees_no_hidden_tile(game):
    turns = [state for state in tl.play_game(game, ["random"] * game.players, 2)[:-1] if state.player != tl.CHANCE]
    state, engine = turns[game.players + 1], tl.Engine(nodes=300)
    other = state.redealt(state.player, np.random.default_rng(5))
    assert other != state
    assert engine.analyse(other).equals(engine.analyse(state))


def test_it_solves_small_open_pool_tsuro():
    state = tl.play_game(tl.Tsuro(2, size=3, open_pool=True), ["greedy", "greedy"], 1)[4]
    truth, table = tl.solve(state, each_move=True), tl.Engine(nodes=1_000_000).analyse(state)
    wins = {move: 1 - after.value if state.player else after.value for move, after in truth.moves.items()}
    assert table["win"].to_dict() == wins and len(set(wins.values())) > 1


@dataclass(frozen=True)
class Nim(tl.State):
    heap: int
    player: int = 0

    @property
    def winners(self):
        return () if self.heap else (1 - self.player,)

    def legal_moves(self):
        return [take for take in (1, 2) if take <= self.heap]

    def after(self, move):
        return Nim(self.heap - move, 1 - self.player)


class NoCorners(tl.games.TumbleweedState):
    def legal_moves(self):
        return [move for move in super().legal_moves() if move not in ("a1", "c1")]


def test_it_plays_a_game_of_your_own_and_keeps_to_a_variants_rules():
    assert [tl.Engine(nodes=500).choose(Nim(heap)) for heap in (1, 4, 5, 7)] == [1, 1, 2, 1]
    assert tl.Engine(seconds=0.01).analyse(Nim(2)).index.tolist() == ["2", "1"]
    assert tl.play_game(NoCorners.of(tl.Tumbleweed(2)), ["engine:20", "engine:0.001s"])[-1].is_over
    state = NoCorners.of(tl.Tumbleweed(3).start("a2", "e2"))
    assert sorted(tl.Engine(nodes=20).analyse(state).index) == sorted(state.legal_moves())


def test_ctrl_c_stops_it():
    state = tl.Tumbleweed(8).start("o2", "i8")
    tl.Engine(nodes=1).choose(state)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        tl.Engine(seconds=60).choose(state)
    assert time.monotonic() - began < 20


def test_a_review_finds_the_move_that_threw_away_a_win():
    state = random.Random(0).choice([s for s in random_game(GAMES[1], 5)[8:14] if not s.is_over])
    truth = tl.solve(state, each_move=True, margin=False)
    worse = next(move for move in truth.moves if move not in truth.best_moves)
    table = tl.review([state, state.play(worse)], engine=tl.Engine(nodes=3_000_000))
    assert table["loss"].tolist() == [1] and table["best"].iloc[0] in truth.best_moves
    assert table["margin"].iloc[0] == tl.solve(state.play(worse)).margin
    with pytest.raises(tl.TsurolabError, match="playouts or an engine"):
        tl.review([state], 10, engine=tl.Engine())


@pytest.mark.parametrize("options", [{"seconds": 0}, {"seconds": float("inf")}, {"nodes": 0.5}, {"solver": "no"}])
def test_bad_limits_are_refused(options):
    with pytest.raises(tl.TsurolabError, match=next(iter(options))):
        tl.Engine(**options)
