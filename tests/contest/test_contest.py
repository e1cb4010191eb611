"""The contest protocol, with real processes at the other end."""

import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import tsurolab as tl
from tsurolab.formats.contest import contest_moves, filling_move, is_settled

pytestmark = pytest.mark.skipif(os.name != "posix", reason="other programs are not played on Windows")

ENTRY = Path(__file__).with_name("entry.py")
SMALL = tl.Tumbleweed(3, suicide=False)
START = tl.Tumbleweed(6, suicide=False).start(red="j2", white="d7")


def running(folder):
    return [path.stem for path in folder.glob("*.log") if psutil.pid_exists(int(path.stem))]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def entry(tmp_path):
    """Makes agents of entry.py, and then checks that no process which it logged is left."""
    yield lambda *words, seconds=60: tl.ExternalAgent(
        [sys.executable, "-S", ENTRY, tmp_path, *map(str, words)], seconds
    )
    assert list(tmp_path.glob("*.log")) and running(tmp_path) == []


def test_each_side_hears_the_game_until_it_is_settled(entry, tmp_path):
    bot = entry(6)
    game = tl.play_game(START, [bot, bot])
    assert game.final.is_over and game.forfeit == "" and game.winners == game.final.winners
    white, red = sorted((path.read_text().split() for path in tmp_path.glob("*.log")), key=lambda log: "Start" in log)
    assert red[:3] == ["B2", "I8", "Start"] and white[:3] == ["B2", "I8", red[3]] and red[-1] == white[-1] == "Quit"
    for path in tmp_path.glob("*.log"):
        heard = tl.read_game(path, size=6, cells="diagonals")
        assert len(heard.moves) > 30 and list(heard.moves) == game.moves[: len(heard.moves)]


@pytest.mark.parametrize("reply", ["j1", "j3", "k2", "i2"])
def test_white_is_told_which_red_stack_came_first(entry, tmp_path, reply):
    tl.play_game(START, [lambda state: reply, entry(6, "exit")])
    assert next(tmp_path.glob("*.log")).read_text().split() == ["B2", "I8", tl.rename_cell(reply, 6, "diagonals")]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crash", "crashed with exit code 1, after writing 'out of cheese'"),
        ("signal", "crashed with signal 9"),
        ("exit", "ended before the game did"),
        ("flood", "flooded its output"),
        ("blank", "flooded its output"),
        ("log", "flooded its standard error"),
        ("illegal", "played F6, which is illegal: f6 sees"),
        ("bytes", "which is no move"),
    ],
)
def test_a_fault_loses_the_game_with_its_reason(entry, tmp_path, fault, reason):
    game = tl.play_game(START, ["random", entry(6, fault, 2)])
    assert reason in game.forfeit and game.winners == (0,) and game.points() == (1, 0) and len(game.moves) == 3
    record = tl.read_game(tl.write_game(game, tmp_path / "game.json"))
    assert record.result == "Red wins by forfeit" and record.details["forfeit"] == game.forfeit


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["hang", "slow"])
def test_the_clock_is_for_the_whole_game(entry, fault):
    game = tl.play_game(START, [entry(6, fault, seconds=2), "random"])
    assert game.forfeit == "ran out of time, with 2 s for the whole game" and game.winners == (1,)
    assert len(game.moves) in ((0,) if fault == "hang" else (2, 4, 6, 8))
    assert tl.Stepper(game, evaluation=None).record.result == "White wins on time"


@pytest.mark.slow
@pytest.mark.parametrize("random_setups", [True, False])
def test_a_tournament_counts_forfeits_and_resumes_with_them(entry, tmp_path, random_setups):
    agents = {"sound": entry(3), "broken": entry(3, "crash")}
    options = {"random_setups": random_setups, "checkpoint": tl.NamedRun(tmp_path / "run", "first")}
    games = tl.play_matches(SMALL, agents, 4, workers=2, **options)
    assert games["forfeited_by"].tolist() == ["broken"] * 4 and games["points"].tolist() == [1, 0, 1, 0]
    started = len(list(tmp_path.glob("*.log")))
    table = tl.tournament(SMALL, agents, 4, **options)
    assert table["forfeits"].to_dict() == {"sound": 0, "broken": 4} and len(list(tmp_path.glob("*.log"))) == started
    assert table.attrs["forfeits"] == {"broken crashed with exit code 1, after writing 'out of cheese'": 4}
    assert tl.standings(games, by_opponent=True)["forfeits"].to_dict() == {
        ("broken", "sound"): 4,
        ("sound", "broken"): 0,
    }


@pytest.mark.slow
def test_an_entry_that_knows_no_pass_is_spared_the_end_of_the_game(entry):
    games = tl.play_matches(tl.Tumbleweed(6, suicide=False, voluntary_pass=False), [entry(6), "greedy"], 6)
    assert set(games["reason"]) == {""}
    assert "at a pass" in tl.play_game(START, [lambda state: "pass", entry(6)]).forfeit


@pytest.mark.slow
def test_a_settled_game_is_filled_in_to_its_solved_margin():
    found = 0
    for seed in range(40):
        game = tl.play_game(tl.Tumbleweed(3, suicide=False, voluntary_pass=False), ["random", "random"], seed)
        state = next(filter(is_settled, game[2:]), game.final)
        found += not state.is_over
        red, white = tl.play_game(state, [filling_move] * 2).final.score
        assert red - white == tl.solve(state, pruning=tl.Pruning(settled=False)).margin
    assert found > 20


def test_the_command_goes_through_no_shell(entry, tmp_path):
    words = f"$HOME ; touch {tmp_path / 'ran'} *"
    tl.play_game(START, [entry(6, "exit", 1, words), "random"])
    assert next(tmp_path.glob("*.log")).read_text().splitlines()[0] == words and not (tmp_path / "ran").exists()


def test_choose_follows_a_game_and_cannot_take_a_move_back(entry):
    bot = entry(6)
    answered = START.play(bot.choose(START)).play("d6")
    assert bot.choose(answered) in answered.placements()
    with pytest.raises(tl.BadValue, match="cannot take a move back"):
        bot.choose(answered)
    assert bot.choose(START) in START.placements()
    bot.close()


def test_on_a_board_the_program_ends_with_the_game(entry, tmp_path):
    board = tl.GameBoard(tl.Tumbleweed(2, voluntary_pass=False).start("c1", "a2"), entry(2), seat=1)
    assert len(running(tmp_path)) == 1
    board.state = tl.play_game(SMALL, ["random"] * 2).final
    assert running(tmp_path) == []


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_an_interrupted_tournament(entry, tmp_path, root, ending):
    program = subprocess.list2cmdline(entry(3, "hang").command)
    words = ["tournament", "tumbleweed", "random", "--size=3", "--seconds=600", "--workers=1", f"--program={program}"]
    with subprocess.Popen([sys.executable, "-m", "tsurolab", *words], cwd=root) as judge:
        try:
            until((tmp_path / "hanging").exists)
            assert len(running(tmp_path)) == 3
        finally:
            judge.send_signal(ending)
    until(lambda: not running(tmp_path))


def test_the_tournament_command_prints_the_reasons(entry, cli):
    program = subprocess.list2cmdline(entry(3, "exit").command)
    code, output, _ = cli("tournament", "tumbleweed", "random", "--size=3", "--games=2", "--program", program)
    assert code == 0 and "Forfeited 2: " in output and "ended before the game did" in output


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tl.ExternalAgent("./bot --fast"), "must be a list of a program and its arguments"),
        (lambda: tl.ExternalAgent([]), "must list a program"),
        (lambda: tl.ExternalAgent(["./bot", 3]), "each as text"),
        (lambda: tl.ExternalAgent(["./bot"], seconds=0), "seconds must be"),
        (lambda: tl.tournament(SMALL, [tl.ExternalAgent(["./absent"]), "random"], 2), "cannot run './absent': No such"),
        (lambda: tl.play_game(tl.Tsuro(), [tl.ExternalAgent(["./bot"]), "random"]), "Tumbleweed alone"),
        (lambda: tl.ExternalAgent(["./bot"]).choose(SMALL.start("a1", "a2", neutral="a3")), "in the centre"),
    ],
)
def test_the_users_own_mistake_is_an_error_and_no_forfeit(call, cause):
    with pytest.raises(tl.BadValue, match=cause):
        call()


def test_our_player_follows_a_dialogue():
    asked = []

    def choose(state, seconds):
        asked.append(state)
        return ["g5", "g4"][len(asked) - 1]

    assert list(contest_moves(START.game, ["B2\r\n", "I8", "", "Start", "I9", "Quit", "A1"], choose, 30)) == [
        "E5",
        "D5",
    ]
    assert asked == [state.without_voluntary_passes() for state in (START, START.play("g5").play("c6"))]


@pytest.mark.parametrize(
    ("lines", "cause"), [("B2 B2", "line 2"), ("B2 I8 F6", "line 3 ('F6')"), ("B2 I8 Start Start", "line 4")]
)
def test_our_player_names_a_bad_line(cli, monkeypatch, lines, cause):
    monkeypatch.setattr(sys, "stdin", io.StringIO(lines.replace(" ", "\n")))
    code, _, errors = cli("contest", "--agent=random")
    assert code == 2 and cause in errors


@pytest.mark.slow
def test_our_engine_enters_a_contest_and_beats_a_simple_entry(entry, root, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(root))
    command = [sys.executable, "-m", "tsurolab", "contest", "--size=4"]
    first = subprocess.run([*command, "--seconds=1"], input="A1\nG7\nStart\nQuit\n", capture_output=True, text=True)
    assert first.returncode == 0 and len(first.stdout.split()) == 1  # and now it is compiled
    ours = tl.ExternalAgent([*command, "--seconds=8"], seconds=60)  # the slack is for a busy machine
    game = tl.play_game(
        tl.Tumbleweed(4, suicide=False, voluntary_pass=False).start("f2", "b4"), [entry(4, "passes"), ours]
    )
    assert game.forfeit == "" and game.winners == (1,)


def test_our_player_shares_out_less_than_its_clock(monkeypatch):
    now, lines = [0.0], ["B2", "I8", "Start"]
    monkeypatch.setattr("tsurolab.formats.contest.time", SimpleNamespace(monotonic=lambda: now[0]))

    def choose(state, seconds):
        now[0] += seconds
        after = state.play(move := tl.RandomAgent().choose(state))
        for reply in after.legal_moves()[:1]:
            lines.append(reply if reply == "pass" else tl.rename_cell(reply, 6, "diagonals"))
        return move

    assert len(list(contest_moves(START.game, lines, choose, 30))) > 40 and 20 < now[0] < 27
