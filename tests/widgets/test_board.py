import random
import re
from dataclasses import dataclass

import pytest

import tsurolab as tl

START = tl.Tumbleweed(size=3).start(red="e1", white="a3")


@dataclass(frozen=True)
class Nim(tl.State):
    heap: int
    player: int = 0

    def legal_moves(self):
        return [f"<take {take}>" for take in (1, 2) if take <= self.heap]

    def after(self, move):
        return Nim(self.heap - int(move[-2]), 1 - self.player)

    @property
    def winners(self):
        return () if self.heap else (1 - self.player,)


def legal_on(page):
    barred = page.offered("move", "tl-barred")
    spots = set(page.offered("move", "tl-spot")) - set(page.offered("move", "tl-legal"))
    return {move for move in page.offered("move") if move and move not in barred and move not in spots}


@pytest.mark.parametrize(
    ("game", "seed", "kind"),
    [
        (START, 0, "pass"),
        (tl.Tumbleweed(size=3, voluntary_pass=False, suicide=False).start(red="e1", white="a3"), 0, "e2"),
        (tl.Tsuro(2, size=3, open_pool=True), 0, "0"),
        (tl.Tsuro(8, size=3, spoils="swap"), 0, "swap"),
        (tl.Tsuro(4, size=4, spoils="pick", tiles=tl.all_tiles()[-13:]), 0, "pick"),
        (tl.Tsuro(3, grid=tl.Grid.triangles(3), tiles=dict.fromkeys(tl.all_tiles(3, 2), 3), hand=5), 0, "draw"),
        (tl.Tsuro(2, size=3, tiles=tl.all_tiles(4, 2, loose_ends=True)[::9], hand=1), 0, "draw"),
        (tl.Seas(4), 0, "die"),
        (Nim(7), 0, "<take"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_whole_game_by_clicks_offers_exactly_the_legal_moves(screen, game, seed, kind):
    board, rng, before = tl.GameBoard(game, seed=seed), random.Random(seed), []
    page = screen(board)
    while page.settle() or not board.state.is_over:
        assert legal_on(page) == set(map(str, board.state.legal_moves()))
        before += [board.state] * (len(board.state.legal_moves()) > 1)  # a forced move is no decision
        page.click("move", rng.choice(sorted(legal_on(page))))
    assert any(move.startswith(kind) for move in board.moves)
    assert legal_on(page) == set() and board.record.final == board.state
    assert any(words in page.text for words in ("wins", "share the win", "A draw"))
    for state in before[:-4:-1]:
        page.click("take_back")
        assert board.state == state


def test_an_illegal_click_names_the_rule_and_changes_nothing(screen):
    start = tl.Tsuro().start([(0, 0, 0), (5, 5, 4)], [["01-23-46-57"], ["05-14-27-36"]])
    page = screen(board := tl.GameBoard(start))
    page.click("move", page.offered("move", "tl-barred")[0])
    assert "puts your own pawn out" in page.text and board.state == start and page.offered("take_back") == []
    with pytest.raises(tl.IllegalMove, match="puts your own pawn out"):
        board.play("01-23-46-57")


def test_hands_stay_hidden_from_the_reader_and_from_the_opponent(screen):
    seen = []

    def spy(state):
        seen.append(state.hands[0])
        return state.legal_moves()[-1]

    board = tl.GameBoard(tl.Tsuro(), spy, seed=3)
    board.play((0, 3, 0))
    mine, theirs = board.state.hands
    shown = board._html + tl.picture(board).svg()
    assert seen and mine not in seen
    assert all(str(tile) in shown for tile in mine) and not any(str(tile) in shown for tile in theirs)
    assert all(str(tile) in tl.GameBoard(board.state, spy, open_hands=True)._html for tile in theirs)


def test_undo_keeps_the_luck_and_a_new_game_changes_it(screen):
    board = tl.GameBoard(tl.Seas(), lambda state: state.legal_moves()[0], seed=1)
    dealt = board.state
    board.play("3,0,7")
    first = board.state
    board.undo()
    board.undo()
    assert board.state == dealt
    board.play("3,0,7")
    assert board.state == first
    screen(board).click("restart")
    assert board.state != dealt and tl.GameBoard(tl.Seas(), seed=1).state == dealt


@pytest.mark.parametrize(("colour", "seat"), [("red", 1), ("white", 0)])
def test_under_the_pie_rule_the_reader_gets_the_other_colour(screen, colour, seat):
    board = tl.GameBoard(tl.Tumbleweed(size=3), lambda s: colour if s.phase == "colour" else s.legal_moves()[0])
    page = screen(board)
    for cell in ("c1", "c1", "e1", "a3"):
        page.click("set_up", cell)
    assert board.moves[:2] == ("e1,a3", colour) and board.seat == board.state.player == seat
    page.click("take_back")
    assert board.seat == 0 and board.state.phase == "setup"


def test_the_search_answers_and_may_move_first():
    board = tl.GameBoard(START, "mcts", seat=1, seed=4)
    assert board.state.player == 1 and board.state.score == (2, 1)
    assert board.moves == (tl.MCTS(seed=4).choose(START),)


def test_an_opponent_that_fails_loses_nothing(screen):
    page = screen(board := tl.GameBoard(START, lambda state: "c3"))
    page.click("move", "e2")
    assert "the opponent chose 'c3', which is illegal" in page.text and board.moves == ("e2",)
    with pytest.raises(tl.IllegalMove, match="not your turn"):
        board.play("a2")
    page.send("opponent", "greedy")
    assert len(board.moves) == 2


def test_the_state_can_be_set_and_observed():
    board, states = tl.GameBoard(tl.Tsuro(4), "random", seat=3), []
    board.observe(lambda change: states.append(change.new), "state")
    board.state = START
    assert states == [board.state] and board.record.start == START and board.seat == board.state.player == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "tsuro"}, "neither a game nor a position"),
        ({"game": START, "opponent": "strong"}, "'random' or 'greedy' or 'mcts'"),
        ({"game": START, "opponent": tl.RandomAgent}, "must be an agent"),
        ({"game": START, "pace": -1}, "pace must be"),
        ({"game": START, "seat": 2}, "seat must be"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(tl.BadValue, match=cause):
        tl.GameBoard(**arguments)


def test_the_view_catches_up_one_event_at_a_time_and_gives_nothing_away(screen):
    board = tl.GameBoard(tl.Tsuro(4).start([(0, 2, 0), (2, 5, 2), (5, 3, 4), (3, 0, 6)]), "greedy", seed=1)
    page = screen(board)
    page.click("move", page.offered("move", "tl-legal")[0])
    assert len(board.state.board) == 4 and board.state.player == 0
    for seat in range(3):
        assert f"Seat {seat} lays" in page.text and f"Seat {seat + 1} lays" not in page.text
        assert f"Seat {seat}'s turn" in page.text and legal_on(page) == set()
        assert page.elements[0]["data-more"] == "1300"
        page.send("more", page.elements[0]["data-revision"])
    assert "Seat 0 to move (you)" in page.text and legal_on(page) and "data-more" not in page.elements[0]
    page.click("event", 2)
    assert "earlier position" in page.text and "data-more" not in page.elements[0] and len(board.state.board) == 4
    page.click("take_back")
    assert not board.state.board and "lays" not in page.text and legal_on(page)


def test_a_slow_opponents_earlier_moves_show_while_it_thinks():
    def opponent(state):
        if state.board:
            assert "data-more" in board._html[:80]  # so the view does not pass for the last
            shown.append(re.findall(r"Seat (\d) lays", board._html)[-1])
        return state.legal_moves()[0]

    shown, start = [], tl.Tsuro(4).start([(0, 2, 0), (2, 5, 2), (5, 3, 4), (3, 0, 6)])
    board = tl.GameBoard(start, opponent, pace=1e-9)
    board.play(board.state.legal_moves()[0])
    assert shown == ["0", "1", "2"]


def test_taking_back_passes_over_forced_moves(screen):
    start = tl.Tumbleweed(size=2, voluntary_pass=False).start(red="c1", white="a2")
    page = screen(board := tl.GameBoard(start, lambda state: state.legal_moves()[0]))
    while len(board.state.legal_moves()) > 1:
        decision = board.state
        board.play(board.state.legal_moves()[0])
    board.play(*board.state.legal_moves())
    page.click("take_back")
    assert board.state == decision


def test_the_end_of_the_game_opens_no_hand_in_its_earlier_events(screen):
    page = screen(board := tl.GameBoard(tl.Tsuro(), "greedy", pace=0))
    board.play("0,3,0")
    theirs = board.state.hands[1]
    while not board.state.is_over:
        board.play(board.state.legal_moves()[0])
    page.click("event", 2)
    assert "3 tiles" in page.text and board._html.count('class="tl-hand ') == 2
    assert not any(str(tile) in board._html.partition("tl-hands")[2] for tile in theirs)
