"""Games as users write them: with no text form, with many seats, or with a slip."""

import io
from dataclasses import dataclass, replace

import pandas as pd
import pytest

import tsurolab as tl


class Nim:
    """Inherits nothing, and has no text form."""

    def __init__(self, heap, player=0):
        self.heap, self.player = heap, player

    is_over = property(lambda self: not self.heap)
    winners = property(lambda self: [1 - self.player])

    def legal_moves(self):
        return [take for take in (1, 2) if take <= self.heap]

    def play(self, take):
        return type(self)(self.heap - take, 1 - self.player)


@dataclass(frozen=True)
class Raffle(tl.State):
    """Seat 0 names the seat that shares the win with it."""

    tickets: int
    winners: tuple = ()
    player = 0

    def legal_moves(self):
        return [] if self.winners else list(range(1, self.tickets))

    def after(self, seat):
        return replace(self, winners=(0, seat))


CALLS = [
    lambda state, path: tl.perft(state, 7, checkpoint=path),
    lambda state, path: tl.simulate(state, 9, checkpoint=path).length.tolist(),
]


@pytest.mark.parametrize("call", CALLS)
def test_a_checkpoint_knows_a_position_with_no_text(call, tmp_path):
    first, again = Nim(10), Nim(10)
    assert call(first, tmp_path / "run") == call(again, tmp_path / "run") == call(first, None)
    first.heap = 11  # another position at the same address
    with pytest.raises(tl.BadFile, match="other settings"):
        call(first, tmp_path / "run")


@pytest.mark.parametrize("call", CALLS)
def test_a_checkpoint_notices_an_edited_rule(call, tmp_path, monkeypatch):
    monkeypatch.setattr(Nim, "__str__", lambda self: "a heap")
    call(Nim(10), tmp_path / "run")
    monkeypatch.setattr(Nim, "legal_moves", lambda self: [take for take in (1, 3) if take <= self.heap])
    with pytest.raises(tl.BadFile, match="other settings"):
        call(Nim(10), tmp_path / "run")


def test_a_second_opinion_does_not_resume_from_the_first(tmp_path):
    tl.perft(Nim(5), 3, checkpoint=tmp_path / "run")
    with pytest.raises(tl.BadFile, match="kernel was True"):
        tl.perft(Nim(5), 3, kernel=False, checkpoint=tmp_path / "run")


def test_many_seats(tmp_path):
    games = tl.simulate(Raffle(70), 900, seed=1)
    assert set(games.winners) == {(0, seat) for seat in range(1, 70)}
    assert tl.summarise(games)["mean"].filter(like="points").sum() == pytest.approx(1)
    for _ in range(2):
        assert tl.simulate(Raffle(70), 20, seed=1, checkpoint=tmp_path / "run").equals(games[:20])
    with pytest.raises(tl.BadValue, match="seat 5 wins a game of 2 seats"):
        Raffle(70).play(5).points()


def test_seats_and_chance_without_inheriting():
    assert tl.simulate(type("Three", (Nim,), {"seats": 3})(4), 2).attrs["seats"] == 3
    assert tl.perft(Nim(4, tl.CHANCE), 1) == 2


@pytest.mark.parametrize(
    ("parent", "members", "message"),
    [
        (Nim, {"is_over": lambda self: not self.heap}, "is_over is a method"),
        (Nim, {"play": lambda self, take: None}, "must return a new position"),
        (Nim, {"legal_moves": lambda self: []}, "has no legal move"),
        (Nim, {"winners": ["Red"]}, "a winning seat must be"),
        (
            Raffle,
            {"measures": lambda self: {"share": 0.5 if self.winners else 0}},
            "the measure share must be a whole number",
        ),
        (Raffle, {"measures": lambda self: dict.fromkeys(map(str, self.winners), 1)}, "the same names"),
    ],
)
def test_a_slip_is_named(parent, members, message):
    with pytest.raises(tl.BadValue, match=message):
        tl.simulate(type("Slip", (parent,), members)(4), 2)


def test_saved_games_can_be_summarised():
    games = tl.simulate(Raffle(3), 20, seed=1)
    for saved in (pd.read_csv(io.StringIO(games.to_csv(index=False))), pd.read_json(io.StringIO(games.to_json()))):
        pd.testing.assert_frame_equal(tl.summarise(saved), tl.summarise(games))
    with pytest.raises(tl.BadValue, match="tuples of seats"):
        tl.summarise(games.assign(winners=None))


def test_perft_of_a_tree_too_wide_to_cut(monkeypatch):
    monkeypatch.setattr("tsurolab.analysis.random_play.perft_count.MOST_BRANCHES", 3)
    assert tl.perft(Nim(20), 6) == 2**6
