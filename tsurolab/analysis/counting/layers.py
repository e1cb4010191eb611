"""What exact counts share, on a kernel or on the readable rules: layers of moves, limits, and a watch for cycles."""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tsurolab.runner.chunks import stop_if_abandoned


class Layer(NamedTuple):
    """What there is after exactly so many moves. A count of games fills in one pair, and one of positions the other."""

    sequences: int = 0
    ended: int = 0  # complete games
    positions: int = 0
    new: int = 0  # positions that fewer moves do not reach


class OverBudget(Exception):
    """The argument names the limit that was met."""


class Repeating(Exception):
    """The layers have begun to repeat, so some game never ends."""


@dataclass
class Budget:
    memory_mb: float
    seconds: float | None
    bar: Any = None
    began: float = field(default_factory=time.monotonic)

    def spend(self, held_bytes: float, positions: int = 0) -> None:
        stop_if_abandoned()
        if self.bar is not None:
            self.bar.update(positions)
        if held_bytes > self.memory_mb * 1e6:
            raise OverBudget(f"memory_mb={self.memory_mb:g}")
        if self.seconds is not None and time.monotonic() - self.began > self.seconds:
            raise OverBudget(f"seconds={self.seconds:g}")


class CycleWatch:
    """Brent's method: each layer is compared with the latest one whose number is a power of two."""

    def __init__(self) -> None:
        self._kept: object = None

    def check(self, ply: int, layer: object) -> None:
        if layer == self._kept:
            raise Repeating
        if ply & ply - 1 == 0:
            self._kept = layer
