import random
import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

from tsurolab.analysis.random_play.playouts import random_move
from tsurolab.cli.app import main
from tsurolab.games.kernels import CHOICES, PLAYER, SURVIVORS
from tsurolab.reductions.lean import find_lake
from tsurolab.runner.bits import words_at
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.partial_checkpoints import PartialCheckpoint

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def outside():
    """Other people's files, which have no licence and so are kept beside the checkout."""
    folder = ROOT.parent / "shared" / "outside"
    if not folder.is_dir():
        pytest.skip("other people's files are not distributed with the project, and are absent here")
    return folder


@pytest.fixture
def cli(capsys):
    """`cli("reproduce", "--list")` gives (exit code, output, errors)."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def start_cluster():
    """`with start_cluster(workers) as client` runs Dask in separate processes."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "memory_limit": None}
    options |= {"env": {"PYTHONPATH": str(ROOT)}, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}

    @contextmanager
    def start(workers):
        with (
            distributed.LocalCluster(n_workers=workers, threads_per_worker=1, processes=True, **options) as cluster,
            distributed.Client(cluster, timeout=300) as client,
        ):
            yield client

    return start


class Steps:
    """The steps that tasks took afresh, not from their notes. A step ends wherever a task could write a page."""

    class Stopped(Exception):
        pass

    taken, limit, a_page = 0, None, 4

    def stop(self, run, after):
        self.limit = self.taken + after
        with pytest.raises(self.Stopped):
            run()
        self.limit = None

    def of(self, run):
        """The result of a run, and its steps."""
        before = self.taken
        return run(), self.taken - before

    def resumed(self, run, folder, shares=(0.1, 0.3, 0.3, 0.2)):
        """The result of `run(checkpoint=)` stopped again and again, where each stop must lose less than a page."""
        whole = self.of(lambda: run(checkpoint=folder / "whole"))[1]
        before, path = self.taken, folder / "run"
        assert whole > 2 * len(shares) * self.a_page
        for share in shares:
            self.stop(lambda: run(checkpoint=path), int(share * whole))
        found = run(checkpoint=path)
        assert whole <= self.taken - before <= whole + len(shares) * (self.a_page - 1)
        assert self.pages(path) == 0
        return found

    @staticmethod
    def pages(path):
        with closing(sqlite3.connect(path)) as db:
            return db.execute("SELECT count(*) FROM chunks WHERE number < 0").fetchone()[0]


@pytest.fixture
def steps(monkeypatch):
    """Pages of notes are cut by steps and not by the clock, and a run can be stopped at any step."""
    steps = Steps()

    def due(notes):
        if not notes.are_kept:
            return False
        if steps.limit is not None and steps.taken >= steps.limit:
            raise steps.Stopped
        steps.taken += 1
        notes.steps = getattr(notes, "steps", 0) + 1
        return notes.steps % steps.a_page == 0

    monkeypatch.setattr(PartialCheckpoint, "due", property(due))
    monkeypatch.setattr("tsurolab.runner.chunks.CHUNKS_AHEAD", 1)  # or a stopped run's next task would take steps
    return steps


@cache
def _one_call(kernel):
    nth, play, winners, column = kernel.nth, kernel.play, kernel.winners, kernel.column

    @compiled_lean
    def call(name, rules_array, board_array, argument):
        rules, board = words_at(rules_array, 0), words_at(board_array, 0)
        if name == 0:
            return nth(rules, board, argument)
        if name == 1:
            return 1 if play(rules, board, argument) else 0
        return winners(rules, board) if name == 2 else column(rules, board, argument)

    return call


@pytest.fixture(scope="session")
def hold_kernel_to_rules():
    """`hold(state, seed)` plays a random game on both at once, and compares them before every move."""

    def hold(state, seed):
        rng, packed = random.Random(seed), state.packed()
        call, board = _one_call(packed.kernel), packed.board.copy()
        while True:
            codes = {packed.text(c): c for c in (call(0, packed.rules, board, n) for n in range(board[CHOICES]))}
            assert len(codes) == board[CHOICES], state
            assert set(codes) == set(map(str, state.legal_moves())), state
            assert board[SURVIVORS] == sum(1 << seat for seat in state.survivors), state
            if state.is_over:
                break
            assert board[PLAYER] == state.player, state
            move = random_move(state, rng)
            assert call(1, packed.rules, board, codes[str(move)]) == state.is_placement(move), state
            state = state.play(str(move))
            if rng.random() < 0.03:  # packing must work in mid-game too
                packed = state.packed()
                board = np.array(packed.board)
        assert call(2, packed.rules, board, 0) == sum(1 << seat for seat in state.winners), state
        first = len(state.game.setup_columns())
        for number, value in enumerate(state.measures().values(), first):
            assert call(3, packed.rules, board, number) == value // 1, state
        return state

    return hold


def pytest_runtest_setup(item):
    if item.get_closest_marker("lean") and find_lake() is None:
        pytest.skip("Lean is absent; make proofs fetches it and runs this test")
