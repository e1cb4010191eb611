"""The engine's strength and timekeeping, on one core: python benchmarks/engine.py [baseline] [tenfold] [clock]

`baseline` plays `baseline/sparring.cpp`, which needs a C++ compiler. That program is limited by nodes, so its limit is
set anew after each round, to give it the CPU time for a placement that the engine took. `--puzzles FILE` also tries
a file of positions, one a line, in each of which Red moves and wins.
"""

import argparse
import ctypes
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import tsurolab as tl


class Timed:
    """An agent, with the CPU time of each of its placements."""

    def __init__(self, choose):
        self._choose, self.times = choose, []

    def choose(self, state):
        began = time.thread_time()
        move = self._choose(state)
        if move != "pass":
            self.times.append(time.thread_time() - began)
        return move


class Baseline:
    def __init__(self, folder):
        source, library = Path(__file__).parent / "baseline" / "sparring.cpp", Path(folder) / "sparring.so"
        flags = ["-std=c++17", "-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["c++", *flags, source, "-o", library], check=True)
        self._choose, self.nodes = ctypes.CDLL(str(library)).choose, 10_000

    def choose(self, state):
        codes = np.frombuffer(state.contents, np.uint8)
        board = (codes >> 3).tobytes(), (codes & 7).tobytes()
        cell = self._choose(state.game.size, *board, 1 + state.player, ctypes.c_long(self.nodes))
        return "pass" if cell < 0 else state.board.names[cell]


def against_baseline(baseline, size, seconds, games):
    engine, other, rounds = Timed(tl.Engine(seconds).choose), Timed(baseline.choose), []
    for number in range(-3, games // 2):  # the first three rounds only compile and set the limit
        if number == 0:
            engine.times, other.times, rounds = [], [], []
        marks = len(engine.times), len(other.times)
        played = tl.play_matches(tl.Tumbleweed(size), {"engine": engine, "baseline": other}, 2, seed=number + 3)
        rounds.append(played.assign(round=number))
        ratio = np.mean(engine.times[marks[0] :]) / np.mean(other.times[marks[1] :])
        baseline.nodes = int(baseline.nodes * np.clip(ratio, 0.5, 2))
    row = tl.standings(pd.concat(rounds)).loc["engine"]
    times = f"{1e3 * np.mean(engine.times):.1f} ms of CPU a placement, against {1e3 * np.mean(other.times):.1f}"
    print(f"size {size}: {score(row)} against the baseline, with {times}", flush=True)


def score(row):
    return f"{row['points']:.1%} ({row['low']:.1%} to {row['high']:.1%}) in {row['games']:.0f} games"


def tenfold(seconds, games):
    agents = {"long": tl.Engine(10 * seconds), "short": tl.Engine(seconds)}
    row = tl.tournament(tl.Tumbleweed(6), agents, games, seed=1, workers=1).loc["long"]
    print(f"size 6: {10 * seconds:g} s a move takes {score(row)} against {seconds:g} s", flush=True)


def clock():
    print(f"{'milliseconds of a move':<24}{'limit':>6}{'median':>8}{'95%':>8}{'most':>8}{'most CPU':>10}")
    for game in (tl.Tumbleweed(6), tl.Tumbleweed(8), tl.Tsuro(4), tl.Seas(4)):
        played = [tl.play_game(game, ["greedy"] * game.players, seed) for seed in range(3)]
        turns = [state for states in played for state in states[2:-1] if state.player != tl.CHANCE]
        for seconds in (0.003, 0.03):
            engine, times = Timed(tl.Engine(seconds).choose), []
            for state in [turns[0], *turns[:: 1 + len(turns) // 60]]:
                began = time.perf_counter()
                engine.choose(state)
                times.append(time.perf_counter() - began)
            figures = "".join(f"{each:>8.1f}" for each in 1e3 * np.quantile(times[1:], [0.5, 0.95, 1]))
            figures += f"{1e3 * max(engine.times[1:]):>10.1f}"
            print(f"{type(game).__name__ + ', size ' + str(game.size):<24}{1e3 * seconds:>6g}{figures}", flush=True)


def puzzles(path):
    states = [tl.parse_state(line) for line in path.read_text().splitlines()]
    for engine in (tl.Engine(1), tl.Engine(0.1), tl.Engine(0.1, solver=False)):
        solved = sum(tl.solve(state.play(engine.choose(state)), margin=False).winners == (0,) for state in states)
        print(f"{solved} of {len(states)} puzzles by {engine}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["baseline", "tenfold", "clock"])
    parser.add_argument("--seconds", type=float, default=0.005)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--sizes", type=int, nargs="+", default=[6, 8])
    parser.add_argument("--puzzles", type=Path)
    given = parser.parse_args()
    if "baseline" in given.parts:
        with tempfile.TemporaryDirectory() as folder:
            for size in given.sizes:
                against_baseline(Baseline(tempfile.mkdtemp(dir=folder)), size, given.seconds, given.games)
    if "tenfold" in given.parts:
        tenfold(given.seconds, given.games // 2)
    if "clock" in given.parts:
        clock()
    if given.puzzles:
        puzzles(given.puzzles)
