"""Random play against plain C, two workers against one, perft, memory and start-up: python benchmarks/spine.py

Needs a C compiler and a quiet machine. Each ratio is the median of rounds in which the two sides take turns.
"""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import tsurolab as tl

ROUNDS = 5
CASES = [
    ("Tsuro, 2 players", tl.Tsuro(2), "tsuro", 2, 1_000_000),
    ("Tsuro, 8 players", tl.Tsuro(8), "tsuro", 8, 500_000),
    ("Tumbleweed, size 8", tl.Tumbleweed(8), "tumbleweed", 8, 40_000),
]
PEAK_MEMORY = """
import resource, sys, tsurolab as tl
games = tl.simulate(tl.Tsuro(8), games=10_000_000, seed=1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def report(measure: str, values: list[float], unit: str, target: str) -> None:
    spread = f"({min(values):.2f} to {max(values):.2f})" if len(values) > 1 else ""
    print(f"{measure:64} {statistics.median(values):6.2f} {unit:5} {spread:16} {target}", flush=True)


def against_c(folder: str) -> None:
    for name, game, source, option, games in CASES:
        program = Path(folder, source)
        output("cc", "-O3", "-march=native", Path(__file__).parent / "baseline" / f"{source}.c", "-lm", "-o", program)
        play = partial(tl.simulate, game, games, seed=1)
        assert play(workers=1).equals(play(workers=2)), "the workers changed the result"
        rates, ratios, gains = [], [], []
        for _ in range(ROUNDS):
            baseline = json.loads(output(program, option, games // 2))["games_per_second"]
            one, two = seconds(partial(play, workers=1)), seconds(partial(play, workers=2))
            rates.append(games / one)
            ratios.append(games / one / baseline)
            gains.append(one / two)
        report(
            f"{name}: {statistics.median(rates):,.0f} games a second, against the C", ratios, "times", "must 1, aim 2"
        )
        report(f"{name}: two workers against one", gains, "times", "must 1.7, aim 1.9")


def stopping(work: str) -> float:
    """Seconds from Ctrl-C, in the middle of endless work, until the process has ended."""
    code = f"import signal, tsurolab as tl; signal.signal(signal.SIGINT, signal.default_int_handler); {work}"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as child:
        time.sleep(3)
        child.send_signal(signal.SIGINT)
        return seconds(child.wait)


def first_use() -> float:
    """Seconds for all the code of the first notebook, in a new process with nothing compiled."""
    cells = json.loads((Path(__file__).parent.parent / "notebooks" / "01_a_tour.ipynb").read_text("utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    with tempfile.TemporaryDirectory() as folder:
        empty = {"cwd": folder, "env": os.environ | {"NUMBA_CACHE_DIR": folder, "MPLBACKEND": "agg"}}
        return seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True, capture_output=True, **empty))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        against_c(folder)
    for red, white in (("o1", "l9"), ("o2", "i8"), ("h7", "h9")):
        count = partial(tl.perft, tl.Tumbleweed(8).start(red, white), 5)
        name = f"perft 5 from {red}, {white}: {count():,}"
        report(name, [seconds(count) for _ in range(ROUNDS)], "s", "must 2, aim 0.3")
    peak = int(output(sys.executable, "-c", PEAK_MEMORY))
    report("Peak memory, ten million 8-player Tsuro games", [peak / 1e9], "GB", "must 1")
    start = partial(output, sys.executable, "-c", "import tsurolab; assert len(tsurolab.all_tiles()) == 35")
    report(
        "Start Python, import and list the 35 tiles", [seconds(start) for _ in range(ROUNDS)], "s", "must 1, aim 0.3"
    )
    report("The tour's calls, with nothing compiled", [first_use() for _ in range(3)], "s", "must 32, aim 10")
    report("List the 508,277 squares with four points a side", [seconds(partial(tl.all_tiles, 4, 4))], "s", "must 10")
    endless = ["tl.by_move(tl.Tsuro(), 10**12)", "tl.perft(tl.Tumbleweed().start('o2', 'i8'), 12)"]
    report("Stop after Ctrl-C", [stopping(work) for work in endless], "s", "must 1")


if __name__ == "__main__":
    main()
