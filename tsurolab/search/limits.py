"""Search limits: the time, memory and nodes that any search or exact count may take."""

import math
import numbers
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import numpy as np

from tsurolab.errors import BadValue, TooLarge, shown
from tsurolab.runner.progress import progress
from tsurolab.runner.resources import check_memory
from tsurolab.runner.tasks import stop_if_abandoned

MEGABYTE = 2**20  # the unit of every `memory_mb`
SAVE_SECONDS = 10.0
GROWTH = 0.25  # of the memory held, between two looks at what is free
SLICE_SECONDS = 0.05
BAR_NODES = 200  # between two updates of the progress bar
BAR_SECONDS = 0.1  # a shorter search makes no bar, which in a notebook could cost more than the search


class Stopped(Exception):
    """A limit was met, which the message names. What has been proved so far still holds."""


def positive(name: str, value: object) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and value > 0:  # type: ignore[operator]
        try:
            return float(value)
        except OverflowError:
            return math.inf
    raise BadValue(f"{name} must be a number above 0, not {shown(value)}")


class Limits:
    """Counts a search's work against its limits, and meanwhile shows progress and saves the work now and then."""

    def __init__(self, seconds: float | None = None, memory_mb: float = math.inf, nodes: float = math.inf) -> None:
        self._seconds = math.inf if seconds is None else positive("seconds", seconds)
        self.memory_mb = positive("memory_mb", memory_mb)
        self.memory = int(min(self.memory_mb, 2.0**30) * MEGABYTE)  # bytes
        self.nodes, self._most_nodes = 0, nodes
        self.obstacle: str | None = None  # why a search gave up, where more time would not help
        self.save: Callable[[], None] = lambda: None
        self._began = self._saved = time.monotonic()
        self._held = 0.0  # bytes, at the last look at the free memory
        self._bar: Any = None
        self._next_shown = math.inf

    @property
    def deadline(self) -> float:
        """When time is up, by `time.monotonic`."""
        return self._began + self._seconds

    @property
    def nodes_left(self) -> float:
        return self._most_nodes - self.nodes

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def is_spent(self) -> bool:
        return self.nodes >= self._most_nodes or time.monotonic() - self._began >= self._seconds

    def spend(self, nodes: int, strictly: bool = False) -> None:
        """Count work. `strictly` raises `Stopped` as soon as there has been too much, with no look at the clock."""
        self.nodes += nodes
        if strictly and self.nodes > self._most_nodes:
            raise Stopped(f"nodes={self._most_nodes}")
        if self.nodes >= self._next_shown:
            self._next_shown = self.nodes + BAR_NODES
            if self._bar is not None:
                self._bar.update(self.nodes - self._bar.n)
            elif time.monotonic() - self._opened > BAR_SECONDS:
                self._bar = progress(self._label, unit=self._unit)

    def check(self) -> None:
        """Raise `Stopped` at the limit of time or nodes."""
        if self.is_spent:
            raise Stopped(f"seconds={self._seconds:g}" if self.nodes_left > 0 else f"nodes={self._most_nodes}")
        if time.monotonic() - self._saved >= SAVE_SECONDS:
            self.save()
            self._saved = time.monotonic()

    def hold(self, held_bytes: float, nodes: int = 0) -> None:
        """Spend and check, for work that cannot drop anything from memory, and so must stop once that is full."""
        stop_if_abandoned()
        self.spend(nodes)
        if held_bytes > self.memory:
            raise Stopped(f"memory_mb={self.memory_mb:g}")
        if held_bytes > self._held * (1 + GROWTH):
            try:
                check_memory("going on", int(held_bytes * (1 + GROWTH) - self._held))
            except TooLarge as error:
                raise Stopped(f"this machine's memory ({error})") from None
            self._held = held_bytes
        self.check()

    def slices(self, first: int) -> Iterator[int]:
        """How many nodes to give each call of a compiled search, until a limit is met. The caller spends them.

        By the pace so far, a call takes at most half of the time left, and is too short to hold up Ctrl-C.
        """
        nodes = float(first)
        while True:
            stop_if_abandoned()
            began, before = time.monotonic(), self.nodes
            yield int(max(1, min(nodes, self.nodes_left)))
            if self.is_spent:
                return
            pace = (self.nodes - before) / max(time.monotonic() - began, 1e-6)
            nodes = max(first, min(8 * nodes, pace * min(SLICE_SECONDS, self.seconds_left / 2)))

    def part(self, share: float) -> AbstractContextManager[None]:
        """Tighter limits: this share of the time and the nodes that are left."""
        return self.at_most(float(np.ceil(share * self.nodes_left)), share * self.seconds_left)

    @contextmanager
    def showing(self, label: str, unit: str = "nodes") -> Iterator["Limits"]:
        """With a progress bar."""
        self._label, self._unit, self._next_shown, self._opened = label, unit, 0, time.monotonic()
        try:
            yield self
        finally:
            if self._bar is not None:
                self._bar.close()
                self._bar = None

    @contextmanager
    def at_most(self, nodes: float = math.inf, seconds: float = math.inf) -> Iterator[None]:
        """Tighter limits for a part of the search."""
        most_nodes, allowed = self._most_nodes, self._seconds
        self._most_nodes = min(most_nodes, self.nodes + nodes)
        self._seconds = min(allowed, time.monotonic() - self._began + seconds)
        try:
            yield
        finally:
            self._most_nodes, self._seconds = most_nodes, allowed

    def carry_over(self, nodes: int) -> None:
        """Count the work of earlier runs, but not against this run's limit."""
        self.nodes += nodes
        self._most_nodes += nodes

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """Time that goes on compiling is not the search's."""
        start = time.monotonic()
        yield
        self._began += time.monotonic() - start
