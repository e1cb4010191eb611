"""A checkpoint is resumed only by the same work."""

import shutil
import sqlite3
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, fields
from functools import partial

import numpy as np
import pytest

import tsurolab as tl
from tsurolab.analysis.playing import matches
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.checkpoints import Checkpoint
from tsurolab.runner.chunks import run_chunks

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore::tsurolab.games.variants.PythonRulesWarning")

SIZE_2 = tl.Tumbleweed(size=2).start(red="c1", white="c2")


def pick(state, index):
    return state.legal_moves()[index]


class Plain:
    def __init__(self, index):
        self.choose = partial(pick, index=index)


def namesake(index):
    class RandomAgent(tl.RandomAgent):
        def choose(self, state):
            return pick(state, index)

    return RandomAgent()


def match(agent, checkpoint=None):
    agents = {"mine": agent, "random": tl.RandomAgent()}
    return tl.play_matches(tl.Tumbleweed(3), agents, 6, checkpoint=checkpoint).values.tolist()


@pytest.mark.parametrize(
    "agent", [Plain, namesake, lambda index: partial(pick, index=index), lambda index: lambda state: pick(state, index)]
)
def test_an_agent_of_your_own_is_resumed_only_under_its_name(agent, tmp_path):
    plain, named = tmp_path / "plain", tl.NamedRun(tmp_path / "named", "last move")
    old = match(agent(-1))
    assert old == match(agent(-1), plain) == match(agent(-1), named) != match(agent(0))
    before = plain.read_bytes()
    with pytest.raises(tl.BadFile, match=r"cannot tell whether the agent 'mine' has changed.*NamedRun"):
        match(agent(0), plain)
    assert plain.read_bytes() == before
    for other in (tl.NamedRun(named.path, "first move"), named.path):
        with pytest.raises(tl.BadFile, match="name was 'last move'"):
            match(agent(0), other)
    assert match(agent(0), named) == old  # on the user's word


def test_our_agent_does_not_resume_the_work_of_its_namesake(tmp_path):
    match(namesake(0), tmp_path / "run")
    with pytest.raises(tl.BadFile, match="your own agents"):
        match(tl.RandomAgent(), tmp_path / "run")


def test_an_agent_that_failed_before_any_work_was_kept_may_try_again(tmp_path):
    with pytest.raises(IndexError):
        match(Plain(1000), tmp_path / "run")
    assert match(Plain(0), tmp_path / "run") == match(Plain(0))


def test_stored_tournaments_resume_and_that_of_a_users_agent_needs_a_name(root, tmp_path, monkeypatch):
    def mine(state):
        return pick(state, 0)

    ours, own = (shutil.copy(root / f"tests/samples/tournament-1{end}.sqlite", tmp_path) for end in ("", "-own-agent"))
    built_in = partial(tl.play_matches, tl.Tumbleweed(3), [tl.GreedyAgent(), tl.RandomAgent()], 6)
    fresh_ours, fresh_own = built_in(), match(mine)
    monkeypatch.setattr(matches, "play_out", None)  # so that no game can be played again
    assert built_in(checkpoint=ours).equals(fresh_ours)
    with pytest.raises(tl.BadFile, match="cannot tell"):
        match(mine, own)
    with pytest.warns(UserWarning, match="kept on your word"):
        assert match(mine, tl.NamedRun(own, "one")) == fresh_own
    assert match(mine, tl.NamedRun(own, "one")) == fresh_own
    with pytest.raises(tl.BadFile, match="name was 'one' and is now 'two'"):
        match(mine, tl.NamedRun(own, "two"))


class WithoutB1(TumbleweedState):
    def legal_moves(self):
        return [move for move in super().legal_moves() if move != "b1"] or super().legal_moves()


VARIANT = WithoutB1(**{field.name: getattr(SIZE_2, field.name) for field in fields(SIZE_2)})


@pytest.mark.parametrize(
    "call", [partial(tl.perft, depth=3), partial(tl.count_positions, depth=3), partial(tl.simulate, games=4), tl.solve]
)
def test_a_subclass_and_its_parent_do_not_share_a_checkpoint(call, tmp_path):
    for file, (first, second) in enumerate([(SIZE_2, VARIANT), (VARIANT, SIZE_2)]):
        call(first, kernel=False, checkpoint=tmp_path / str(file))
        with pytest.raises(tl.BadFile, match="other settings"):
            call(second, kernel=False, checkpoint=tmp_path / str(file))


@dataclass(frozen=True)
class Pile(tl.State):
    stones: int
    player: int = 0

    @property
    def winners(self):
        return () if self.stones else (1 - self.player,)

    def legal_moves(self):
        return [taken for taken in (1, 2) if taken <= self.stones]

    def after(self, move):
        return Pile(self.stones - move, 1 - self.player)


@pytest.mark.parametrize(
    "call",
    [
        partial(tl.perft, Pile(5), 3),
        partial(tl.perft, VARIANT, 3),
        partial(tl.solve, Pile(5)),
        partial(tl.compare_rules, [Pile(5)], "length", 4),
        partial(tl.complexity, Pile(5), samples=4),
    ],
)
def test_a_game_of_your_own_warns_each_time_that_it_resumes_with_no_name(call, tmp_path):
    for checkpoint in (tmp_path / "plain", *[tl.NamedRun(tmp_path / "named", "one")] * 2):
        call(checkpoint=checkpoint)
    with pytest.raises(tl.BadFile, match="name was 'one'"):
        call(checkpoint=tl.NamedRun(tmp_path / "named", "two"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        for _ in range(2):
            caught.clear()
            call(checkpoint=tmp_path / "plain")
            assert any("cannot tell whether the code of the game" in str(warning.message) for warning in caught)


def test_the_solver_notices_that_the_other_player_now_wins(tmp_path, monkeypatch):
    tl.solve(Pile(5), checkpoint=tmp_path / "run")
    monkeypatch.setattr(Pile, "winners", property(lambda pile: () if pile.stones else (pile.player,)))
    with pytest.raises(tl.BadFile, match="other settings"):
        tl.solve(Pile(5), checkpoint=tmp_path / "run")


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: tl.simulate(SIZE_2, 40, kernel=False, **options).values.tolist(),
        lambda **options: tl.allis_measures(SIZE_2, 40, kernel=False, **options).length,
        lambda **options: tl.tree_size(SIZE_2, 40, method="knuth", kernel=False, **options).log10,
    ],
)
def test_a_checkpoint_keeps_its_chunk_size(call, tmp_path, monkeypatch):
    def retune(size):
        for module in ("random_play.playouts", "counting.probes"):
            monkeypatch.setattr(f"tsurolab.analysis.{module}.PYTHON_CHUNK", size)

    retune(7)
    whole = call(checkpoint=tmp_path / "run")
    with closing(sqlite3.connect(tmp_path / "run")) as db, db:
        assert db.execute("DELETE FROM chunks WHERE number % 2").rowcount == 3
    retune(11)
    assert call(checkpoint=tmp_path / "run") == whole


def test_a_task_of_your_own_may_depend_on_its_chunk_size(tmp_path):
    run = partial(run_chunks, lambda *span: {"span": np.array(span)}, 4, label="spans", checkpoint=tmp_path / "run")
    list(run(2))
    with pytest.raises(tl.BadFile, match="chunk was 2 and is now 4"):
        list(run(4))


@pytest.mark.parametrize("seeds", [(1, 1), (1, 2)])
def test_two_runs_that_create_one_file_at_once(seeds, tmp_path, monkeypatch):
    path, both, connect = tmp_path / "run", threading.Barrier(2, timeout=60), sqlite3.connect

    def slow_to_create(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda statement: statement.startswith("CREATE") and time.sleep(0.1))
        return db

    def begin(number):
        both.wait()
        try:
            with closing(Checkpoint(path, {"seed": seeds[number]})) as saved:
                saved[number] = {"seed": np.array(seeds[number])}
        except tl.BadFile as error:
            assert "other settings (seed was" in str(error)

    monkeypatch.setattr(sqlite3, "connect", slow_to_create)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(begin, range(2)))
    with closing(Checkpoint(path, {}, hints=["seed"])) as saved:
        kept = saved.settings["seed"]
        assert [saved[number]["seed"] for number in saved.finished] == [kept] * seeds.count(kept)


def test_a_file_that_is_replaced_during_a_run_is_named_as_the_cause(tmp_path):
    saved = Checkpoint(tmp_path / "run", {})
    (tmp_path / "other").write_text("kept")
    (tmp_path / "other").replace(tmp_path / "run")
    saved[0] = {"value": np.array(1)}
    with pytest.raises(tl.BadFile, match="deleted or replaced"):
        saved.close()
    assert (tmp_path / "run").read_text() == "kept"


def test_a_file_of_one_byte_is_left_alone(tmp_path):
    (tmp_path / "run").write_text("7")
    with pytest.raises(tl.BadFile, match="no checkpoint"):
        Checkpoint(tmp_path / "run", {})
    assert (tmp_path / "run").read_text() == "7"
