"""Runs the compiled search in short slices, and owns its transposition table."""

import math
from contextlib import suppress
from typing import Any

import numpy as np
from numba import typeof

from tsurolab.errors import TooLarge
from tsurolab.games.kernels import Words
from tsurolab.runner.checkpoints import Chunk
from tsurolab.runner.chunks import seed_key
from tsurolab.runner.resources import check_memory
from tsurolab.search import alphabeta as ab
from tsurolab.search.limits import Limits, Stopped
from tsurolab.search.prover import Prover, Score

SLICE = 100_000  # nodes between two looks at the clock
HURRIED_SECONDS, FIRST_SLICE = 0.25, 500  # with less time left, slices follow the clock
FIRST_ENTRIES = 1 << 10
GROWTH = 8
KEPT_ENTRIES = 200_000  # in a checkpoint: those that took most work
REFILL_ROWS = 1 << 20


class CompiledProver(Prover):
    """One transposition table and one stack, for records of one shape.

    The table starts small, so that an easy position costs little, and grows to a fixed size that the memory limit sets.
    From then on a new entry takes the place of an old one.
    """

    def __init__(
        self,
        search: Any,
        shape: tuple[int, int, int],
        stack_records: int,
        plies: int,
        limits: Limits,
        seed: int = 0,
        dominance: bool = False,
    ) -> None:
        keys, masks, self.width = shape
        super().__init__(limits)
        self._search = search
        self._run = np.zeros(ab.RUN_WORDS + ab.MOST_MOVES, np.int64)
        self._run[[ab.KEY_WORDS, ab.MASK_WORDS, ab.RECORD_WORDS, ab.DOMINANCE]] = *shape, dominance
        if seed:
            self._run[[ab.SALT, ab.NOISE]] = seed_key(seed), 63
        self._stack = np.empty((stack_records + 1) * self.width, np.int64)
        self._path = np.empty((plies + 2) * ab.PATH_WORDS, np.int64)
        # While the table grows, the old one is still there.
        room = limits.memory * GROWTH // (GROWTH + 1) // (8 * (keys + masks + 1))
        self._sizes = [max(ab.BUCKET, 1 << room.bit_length() >> 1)]
        while self._sizes[-1] >= FIRST_ENTRIES * GROWTH:
            self._sizes.append(self._sizes[-1] // GROWTH)
        self._table = np.zeros((self._sizes.pop(), keys + masks + 1), np.int64)

    def prepare(self) -> None:
        words = typeof(self._run)
        self._search.compile((words, typeof(self._table), words, words, words, typeof(0)))
        ab.refill(self._table, self._table[:0], self._run)

    def bisect(self, rules: Words, record: Words, low: int, high: int, alpha: Score, beta: Score) -> tuple[int, int]:
        """Close in on a record's score until it is known, or lies outside (alpha, beta), or a limit is met."""
        with suppress(Stopped):
            while low < high and low < beta and high > alpha:
                first, last = max(low, math.floor(alpha)) + 1, min(high, math.ceil(beta))
                # Who wins is settled first, in case time runs out.
                target = 1 if first <= 1 <= last else 0 if first <= 0 == last else (first + last) // 2
                if self._at_least(rules, record, target):
                    low = target
                else:
                    high = target - 1
        return low, high

    def _at_least(self, rules: Words, record: Words, target: int) -> bool:
        """Can seat 0 make sure of `target`? Raises `Stopped` at a limit."""
        self._stack[: self.width] = record
        self._run[ab.TARGET], self._run[ab.ANSWER] = target, ab.START
        with self.limits.uncounted():
            answer = self._search(rules, self._table, self._stack, self._path, self._run, 0)
        slices = self.limits.slices(FIRST_SLICE)
        while answer == ab.OPEN:
            self.limits.check()
            self._grow()
            before = int(self._run[ab.NODES])
            nodes = int(min(SLICE, 2 * len(self._table) if self._sizes else SLICE, self.limits.nodes_left))
            if self.limits.seconds_left < HURRIED_SECONDS:
                nodes = min(nodes, next(slices, 1))
            answer = self._search(rules, self._table, self._stack, self._path, self._run, nodes)
            self.limits.spend(int(self._run[ab.NODES]) - before)
        return bool(answer == ab.YES)

    def saved(self) -> Chunk:
        work = (self._table[:, -1] & ab.WORK_BITS).astype(np.uint8)
        at_least = np.bincount(work, minlength=256)[::-1].cumsum()[::-1]
        least = max(1, int(np.argmax(at_least <= KEPT_ENTRIES)))
        return {"table": self._table[work >= least]}

    def restore(self, chunk: Chunk) -> None:
        entries = chunk["table"]
        self._run[ab.STORES] += len(entries)
        self._grow()
        with self.limits.uncounted():
            ab.refill(self._table, np.ascontiguousarray(entries), self._run)

    def _grow(self) -> None:
        while self._sizes and 2 * self._run[ab.STORES] > len(self._table):
            try:
                check_memory("the table", 8 * self._sizes[-1] * self._table.shape[1])
                table = np.zeros((self._sizes.pop(), self._table.shape[1]), np.int64)
            except (TooLarge, MemoryError):  # the machine has less than the limit allows
                self._sizes.clear()
                return
            for first in range(0, len(self._table), REFILL_ROWS):
                with self.limits.uncounted():
                    ab.refill(table, self._table[first : first + REFILL_ROWS], self._run)
            self._table = table
