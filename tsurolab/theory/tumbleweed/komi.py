"""Solving with komi. It moves every margin alike, so the best moves, and the pruning that finds them, stay the same."""

import math
from typing import Any

from tsurolab.games.protocol import Move
from tsurolab.runner.checkpoints import Chunk
from tsurolab.search.prover import Bounds, Prover, Score


def whole_lead(margin: float) -> int:
    """The solver's scores are whole numbers, with 0 for a draw, so a half is rounded away from 0."""
    return math.ceil(margin) if margin > 0 else math.floor(margin)


def margins_between(low: int, high: int, komi: float) -> tuple[float, float]:
    """The least and the most of the margins whose `whole_lead` lies from `low` to `high`."""
    if not komi % 1:
        return low, high
    return low - 0.5 if low > 0 else low + 0.5, high + 0.5 if high < 0 else high - 0.5


class KomiProver(Prover):
    """Proves leads after komi, by a search that proves them before it."""

    def __init__(self, search: Prover, komi: float) -> None:
        super().__init__(search.limits)
        self._search, self._komi = search, komi

    def narrow(self, state: Any, alpha: Score, beta: Score) -> Bounds:
        above, below = margins_between(math.ceil(beta), math.floor(alpha), self._komi)
        low, high = self._search.narrow(state, int(below + self._komi), int(above + self._komi))
        return whole_lead(low - self._komi), whole_lead(high - self._komi)

    def saved(self) -> Chunk:
        return self._search.saved()

    def restore(self, chunk: Chunk) -> None:
        self._search.restore(chunk)

    def prepare(self) -> None:
        self._search.prepare()

    def takes(self, state: Any) -> bool:
        return self._search.takes(state)

    def candidates(self, state: Any) -> list[Move]:
        return self._search.candidates(state)

    def is_too_large(self, state: Any) -> bool:
        return self._search.is_too_large(state)
