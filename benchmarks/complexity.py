"""The cost of counting: python benchmarks/complexity.py. Times are CPU times on one thread, the best of five."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import tsurolab as tl

SIZE_8 = tl.Tumbleweed(size=8).start(red="o2", white="i8")
TARGET = 1.3


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def count_within(memory_mb: int) -> None:
    try:
        tl.count_positions(SIZE_8, memory_mb=memory_mb)
    except tl.UnfinishedCount as error:
        print(f"  exact to move {len(error.so_far.by_move) - 1}", end=", ")


def main() -> None:
    print(f"A Knuth probe over a random game of simulate (target: at most {TARGET})")
    for name, subject, games in (
        ("Tsuro, 2 players", tl.Tsuro(2), 150_000),
        ("Tsuro, 8 players", tl.Tsuro(8), 100_000),
        ("Tumbleweed, size 8", SIZE_8, 6_000),
    ):
        probes = partial(tl.tree_size, subject, games, workers=1, method="knuth")
        plays = partial(tl.simulate, subject, games, workers=1)
        probe, play = map(min, zip(*[(seconds(probes), seconds(plays)) for _ in range(5)], strict=True))
        print(f"  {name}: {probe / games * 1e6:.2f} us / {play / games * 1e6:.2f} us = {probe / play:.2f}")

    print("Peak memory of tree_size on Tumbleweed, size 2")
    for method in ("knuth", "resampling"):
        estimate = partial(tl.tree_size, tl.Tumbleweed(2), workers=1, method=method)
        estimate(100)
        peaks = [f"{peak_mb(partial(estimate, n)):.1f} MB for {n:,}" for n in (400_000, 1_200_000)]
        print(f"  {method}: {', '.join(peaks)} samples")

    print("Peak memory of count_positions on Tumbleweed, size 8")
    tl.count_positions(SIZE_8, 1)
    for limit in (20, 200):
        print(f"{peak_mb(partial(count_within, limit)):.0f} MB under a limit of {limit}")


if __name__ == "__main__":
    main()
