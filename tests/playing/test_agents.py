"""The three agents, on our games and on games of a user's own."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import tsurolab as tl
from tsurolab.analysis.playing import kernel_uct as kernel_tree
from tsurolab.analysis.playing import python_uct as readable_tree
from tsurolab.analysis.playing.accuracy import random_positions
from tsurolab.analysis.random_play.playouts import random_move


@dataclass(frozen=True)
class Nim(tl.State):
    heap: int
    player: int = 0

    def legal_moves(self):
        return [take for take in (1, 2) if take <= self.heap]

    def after(self, take):
        return Nim(self.heap - take, 1 - self.player)

    @property
    def winners(self):
        return () if self.heap else (1 - self.player,)


@dataclass(frozen=True)
class Bet(tl.State):
    """Seat 0 takes a draw, or sees a coin that shows heads 1 time in 4 and then calls it. So looking always wins."""

    story: tuple = ()

    @property
    def player(self):
        return tl.CHANCE if self.story == ("look",) else 0

    def legal_moves(self):
        if self.story == ("draw",) or len(self.story) == 3:
            return []
        return ["heads", "tails"] if self.story else ["draw", "look"]

    def chances(self):
        return [("heads", Fraction(1, 4)), ("tails", Fraction(3, 4))]

    def after(self, move):
        return Bet((*self.story, move))

    @property
    def winners(self):
        return (0, 1) if self.story == ("draw",) else (int(self.story[1] != self.story[2]),) if self.is_over else ()


def agents(seed):
    return [tl.RandomAgent(seed), tl.GreedyAgent(seed), tl.MCTS(200, seed)]


def test_the_random_agent_is_uniform():
    state, agent = tl.Tumbleweed(3).start(red="e1", white="a3"), tl.RandomAgent(1)
    counts = Counter(agent.choose(state) for _ in range(3000))
    assert set(counts) == set(state.legal_moves())
    assert all(abs(count - 3000 / len(counts)) < 4 * (3000 / len(counts)) ** 0.5 for count in counts.values())


def test_greedy_takes_each_best_territory_in_tumbleweed():
    def lead(state, seat):
        owners = [owner for owner, _ in state.stacks.values()]
        sights = [state.sees(cell) for cell in state.board.names if cell not in state.stacks]
        return owners.count(seat) - owners.count(1 - seat) + sum(np.sign(s[seat] - s[1 - seat]) for s in sights)

    ties = 0
    for state in random_positions(tl.Tumbleweed(3), 5, 8, seed=1):
        leads = {move: lead(state.play(move), state.player) for move in state.legal_moves()}
        best = {move for move in leads if leads[move] == max(leads.values())}
        assert {tl.GreedyAgent(seed).choose(state) for seed in range(30)} == best
        ties += len(best) > 1
    assert ties


def test_greedy_puts_out_all_it_can_in_tsuro():
    chances = 0
    for state in random_positions(tl.Tsuro(8), 14, 40, seed=1):
        left = {move: state.play(move).survivors for move in state.legal_moves()}
        counts = {len(seats) for seats in left.values() if state.player in seats}
        if len(counts) > 1:
            chances += 1
            assert len(left[tl.GreedyAgent().choose(state)]) == min(counts)
    assert chances > 3


@pytest.mark.parametrize("game", [tl.Tsuro(3), tl.Seas(3)], ids=["tsuro", "seas"])
def test_hidden_hands_change_nothing_that_an_agent_does(game):
    positions = [state for state in random_positions(game, 4, 8, seed=2) if len(state.survivors) == 3]
    assert len(positions) > 2
    for state in positions:
        me = state.player
        hands = list(state.hands)
        hands[me - 1], hands[me - 2] = hands[me - 2], hands[me - 1]
        twins = [replace(state, hands=tuple(hands)), state.redealt(me, np.random.default_rng(1))]
        for twin in twins:
            assert twin.hands != state.hands and twin.hands[me] == state.hands[me]
            assert [agent.choose(twin) for agent in agents(5)] == [agent.choose(state) for agent in agents(5)]
            pd.testing.assert_frame_equal(tl.MCTS(300, 5).analyse(twin), tl.MCTS(300, 5).analyse(state))


def test_hidden_hands_change_nothing_in_the_search_without_a_kernel(monkeypatch):
    monkeypatch.setattr(tl.TsuroState, "packed", lambda state: None)
    (state,) = random_positions(tl.Tsuro(2, size=3), 2, 1, seed=2)
    twin = state.redealt(state.player, np.random.default_rng(1))
    assert twin != state
    pd.testing.assert_frame_equal(tl.MCTS(60, 5).analyse(twin), tl.MCTS(60, 5).analyse(state))


def test_an_agent_that_peeks_sees_other_hands_than_the_real_ones():
    seen = []

    def peek(state):
        seen.append(state)
        return state.legal_moves()[0]

    states = tl.play_game(tl.Tsuro(2), [peek, tl.RandomAgent()], seed=3)
    real = [state for state in states if state.player == 0 and not state.is_over]
    assert [(s.laid, s.pawns, s.hands[0]) for s in seen] == [(s.laid, s.pawns, s.hands[0]) for s in real]
    assert all(shown.hands[1] != state.hands[1] for shown, state in zip(seen[:3], real[:3], strict=True))


def test_the_search_solves_nim():
    assert [tl.MCTS(500, 1).choose(Nim(heap)) for heap in (4, 5, 7, 8)] == [1, 2, 1, 2]


def test_the_search_uses_what_chance_has_shown():
    # Calling blind would win three times in four at best.
    assert tl.MCTS(2000, 1).choose(Bet()) == "look"
    assert tl.MCTS(2000, 1).evaluate(Bet())[0] > 0.95
    assert tl.MCTS(2000, 1).evaluate(Bet(("look",)))[0] > 0.95


def test_both_searches_agree_on_tsuro(monkeypatch):
    (state,) = random_positions(tl.Tsuro(2, size=3), 2, 1, seed=2)
    move = state.legal_moves()[0]
    compiled = [tl.MCTS(400, seed).evaluate(state, move)[0] for seed in range(40)]
    monkeypatch.setattr(tl.TsuroState, "packed", lambda state: None)
    readable = np.mean([tl.MCTS(400, seed).evaluate(state, move)[0] for seed in range(3)])
    assert 0.05 < readable < 0.95
    assert readable == pytest.approx(np.mean(compiled), abs=4 * np.std(compiled) / 3**0.5)


def test_the_compiled_estimate_counts_the_controlled_cells():
    for state in [
        *random_positions(tl.Tumbleweed(4), 12, 10, seed=1),
        *random_positions(tl.Tumbleweed(6), 90, 5, seed=1),
    ]:
        move = state.legal_moves()[0]
        owners = list(tl.control(state.play(move)).values())
        share = (owners.count(0) + owners.count(None) / 2) / len(owners)
        assert tl.MCTS(1, horizon=0).evaluate(state, move) == pytest.approx((share, 1 - share))


def test_control_is_who_can_place_and_not_be_replaced():
    for state in random_positions(tl.Tumbleweed(3), 9, 12, seed=1):
        for cell, seat in tl.control(state).items():
            holds = []
            for colour in (0, 1):
                turn = replace(state, player=colour)
                if cell in turn.placements() and cell not in turn.play(cell).placements():
                    holds.append(colour)
            assert seat == (holds[0] if len(holds) == 1 else state.stacks.get(cell, (None,))[0])


def test_the_search_passes_only_to_win_at_once():
    ahead = tl.Tumbleweed(3).position({"e1": (0, 1), "e2": (0, 1), "a1": (1, 1)}, player=1).play("pass")
    behind = replace(ahead, player=1)
    assert tl.MCTS(100).choose(ahead) == "pass"
    assert "pass" not in tl.MCTS(100).analyse(behind).index
    assert "pass" in tl.MCTS(100, passes=True).analyse(behind).index
    assert tl.MCTS(100).evaluate(behind, "pass") == pytest.approx((10 / 19, 9 / 19))
    assert tl.review([ahead, ahead.play("e3")], 2000)["loss"].tolist() == [0]  # one way to win is as good as another


def test_the_pie_rule():
    start = tl.Tumbleweed(6).start()
    # A cell near the middle sees far more than a corner.
    assert [tl.GreedyAgent().choose(start.play(setup)) for setup in ("g4,k1", "k1,g4")] == ["red", "white"]
    assert tl.MCTS(1000).choose(start.play("g4,k1")) == "red"
    assert tl.MCTS(1000).evaluate(start.play("g4,k1"), "white")[1] < 0.45
    offers = tl.MCTS(1000).analyse(start)
    assert offers["share"].max() <= 0.5 and offers["share"].iloc[0] > 0.48 > offers["share"].iloc[-1]


@pytest.mark.parametrize(
    "game",
    [
        tl.Tumbleweed(3, rules="abstract-play", capture_delay=True, suicide=False),
        tl.Tsuro(5, size=4, suicide=True),
        tl.Tsuro(2, size=3, open_pool=True),
        tl.Seas(4),
    ],
    ids=repr,
)
def test_every_position_of_a_game_has_a_move_and_an_evaluation(game):
    state, dice = game.start(), random.Random(1)
    while not state.is_over:
        assert sum(tl.MCTS(5).evaluate(state)) == pytest.approx(1)
        if state.player != tl.CHANCE:
            assert tl.MCTS(20).choose(state) in state.legal_moves()
            assert tl.GreedyAgent().choose(state) in state.legal_moves()
        state = state.after(random_move(state, dice))
    assert tl.MCTS(horizon=None).evaluate(state) == tuple(map(float, state.points()))


@pytest.mark.parametrize("game", [tl.Tumbleweed(4), tl.Tsuro(2)], ids=["tumbleweed", "tsuro"])
def test_slices_change_nothing_and_a_full_tree_plays_on(game, monkeypatch):
    (state,) = random_positions(game, 2, 1, seed=1)
    whole = tl.MCTS(3000, 1).analyse(state)
    monkeypatch.setattr(kernel_tree, "SLICE_SECONDS", 1e-4)
    pd.testing.assert_frame_equal(tl.MCTS(3000, 1).analyse(state), whole)
    monkeypatch.setattr(kernel_tree, "MOST_NODES", 50)
    assert tl.MCTS(3000, 1).analyse(state)["visits"].sum() == whole["visits"].sum() == 3000


def test_a_game_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(readable_tree, "LONGEST_GAME", 20)
    with pytest.raises(tl.TooLarge, match="did not end"):
        tl.MCTS(5).choose(Nim(1000))


@pytest.mark.parametrize("agent", agents(0), ids=repr)
def test_no_move_is_chosen_where_there_is_none(agent):
    for state, cause in ((Nim(0), "over"), (tl.Tsuro().start(), "chance"), ("j2", "neither a game nor a position")):
        with pytest.raises(tl.BadValue, match=cause):
            agent.choose(state)


@pytest.mark.parametrize(
    "options", [{"playouts": 0}, {"playouts": 1e3}, {"seed": -1}, {"horizon": "2"}, {"passes": "no"}]
)
def test_bad_settings(options):
    with pytest.raises(tl.BadValue, match=next(iter(options))):
        tl.MCTS(**options)
