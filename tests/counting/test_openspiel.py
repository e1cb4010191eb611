import math
import pickle
from fractions import Fraction

import pytest

import tsurolab as tl
from tsurolab.claims.claim import reference
from tsurolab.games.openspiel import OpenSpielState

pyspiel = pytest.importorskip("pyspiel")


def leaves(state):
    return sum(leaves(state.child(action)) for action in state.legal_actions()) or 1


def test_tic_tac_toe():
    game = tl.from_openspiel("tic_tac_toe")
    assert (tl.count_positions(game), tl.count_games(game)) == (5478, 255_168)
    low, high = tl.tree_size(game, 1000, seed=1, confidence=0.999).interval
    assert low < math.log10(255_168) < high


def test_connect_four_by_move():
    found = tl.count_positions(tl.from_openspiel("connect_four"), 7)
    assert list(found.by_move) == reference("oeis.json")["A212693"]["terms"][:8]


@pytest.mark.parametrize(
    "name", ["kuhn_poker", "pig(horizon=5,diceoutcomes=2)", "nim(pile_sizes=1;2;3)", "tiny_hanabi"]
)
def test_games_match_a_walk_of_openspiel_s_own_tree(name):
    assert tl.count_games(tl.from_openspiel(name)) == leaves(pyspiel.load_game(name).new_initial_state())


def test_chance_moves_and_winners():
    state = tl.from_openspiel(pyspiel.load_game("kuhn_poker")).start()
    assert (state.player, [odds for _, odds in state.chances()]) == (tl.CHANCE, [Fraction(1, 3)] * 3)
    for move in ("Deal:0", "Deal:2", "Pass", "Pass"):
        state = state.play(move)
    assert (state.is_over, state.winners, pickle.loads(pickle.dumps(state))) == (True, (1,), state)
    with pytest.raises(tl.BadValue, match="hidden information"):
        state.redealt(0, None)
    with pytest.raises(tl.IllegalMove):
        tl.from_openspiel("tic_tac_toe").start().play("x(0,0)").play("o(0,0)")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("tic_tac_tow", "did you mean tic_tac_toe"), ("matrix_rps", "not turn-based"), ("nim(heaps=2)", "cannot load")],
)
def test_what_cannot_be_adapted_is_refused_in_one_line(name, cause, capfd):
    with pytest.raises(tl.BadValue, match=cause):
        tl.from_openspiel(name)
    assert not capfd.readouterr().err


class FirstTwoMoves(OpenSpielState):
    def legal_moves(self):
        return super().legal_moves()[:2]


def test_a_subclass_is_counted_by_its_own_rules():
    def cut_leaves(state):
        return sum(cut_leaves(state.child(action)) for action in state.legal_actions()[:2]) or 1

    game = tl.from_openspiel("tic_tac_toe")
    start, games = FirstTwoMoves(game, game.start().inner), cut_leaves(game.start().inner)
    assert tl.count_games(start) == games
    low, high = tl.tree_size(start, 1000, seed=1, confidence=0.999).interval
    assert low < math.log10(games) < high


def test_a_subclass_keeps_its_rules_on_the_way_to_a_cluster():
    game = tl.from_openspiel("tic_tac_toe")
    sent = pickle.loads(pickle.dumps(FirstTwoMoves(game, game.start().inner).play(0)))
    assert sent.legal_moves() == [1, 2]
