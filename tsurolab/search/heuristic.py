"""What the search for play asks of a game, and the memory in which that search runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tsurolab.games.kernels import Words
from tsurolab.games.protocol import Move
from tsurolab.search import deepening as dp
from tsurolab.search.limits import Limits

MOST_SLOTS = 1 << 22  # 64 MB
FIRST_SLICE = 8000  # moves valued before the first look at the clock: about 0.1 ms
LEAST_DEPTH = 4  # where nothing is fought over


class Heuristic(ABC):
    """A game's evaluation function, with the records and the compiled search of `deepening`. Moves there are codes."""

    deepen: Callable[..., bool]
    rules: Words
    most_moves: int

    @abstractmethod
    def takes(self, state: Any) -> bool:
        """Whether the position has a record. From there on, the two players must take turns."""

    @abstractmethod
    def record(self, state: Any) -> Words:
        """The position as the search holds it."""

    @abstractmethod
    def play(self, record: Words, move: int) -> None:
        """Change a record by a move."""

    @abstractmethod
    def vary(self, seed: int, record: Words) -> None:
        """Put a little noise on each move's static value, for searches from this record, in place of any so far."""

    @abstractmethod
    def code(self, move: Any) -> int:
        """A move's code."""

    @abstractmethod
    def line(self, codes: list[int]) -> list[Move]:
        """The moves that a line's codes stand for."""

    @abstractmethod
    def undecided(self, record: Words) -> int:
        """Roughly how many points are still fought over."""

    @abstractmethod
    def spread(self, record: Words) -> float:
        """The lead that multiplies the odds of winning from here by e."""


class Line(NamedTuple):
    """What a search expects: the first mover's margin, and the codes of the moves that lead to it."""

    margin: float
    moves: list[int]
    depth: int


class Lookahead:
    """One stack and one transposition table, for searches of about so many `nodes` in all."""

    def __init__(self, heuristic: Heuristic, record: Words, nodes: float) -> None:
        self._heuristic = heuristic
        self._table = np.zeros((1 << int(min(nodes, MOST_SLOTS - 1)).bit_length(), 2), np.int64)
        self._stack = np.empty((dp.PLIES + 1, dp.RECORD + len(record) + heuristic.most_moves + 1), np.int64)
        self._stack[:, : dp.RECORD] = 0
        self._root = self._stack[0, dp.RECORD : dp.RECORD + len(record)]
        self._run = np.zeros(dp.RUN_WORDS, np.int64)
        self._run[: dp.PLY] = len(record), self._stack.shape[1]

    def best(self, record: Words, limits: Limits) -> Line:
        """The best line within the limits. The first ply is searched whatever they are."""
        self._deepen(record, 1, self._deep_enough(record), limits)
        if (winning := int(self._root[dp.WINNING])) != dp.NO_MOVE:
            return self._after(record, winning, 0, limits) or self._line()
        return self._line()

    def each(self, record: Words, moves: list[int], limits: Limits) -> list[Line]:
        """The best line through each of these moves, all to the greatest depth that the limits allow."""
        lines: list[Line] = []
        for depth in range(1, self._deep_enough(record)):
            deeper = []
            for move in moves:
                if lines and limits.is_spent:
                    return lines
                if (line := self._after(record, move, depth, limits)) is None:
                    return lines
                deeper.append(line)
            lines = deeper
        return lines

    def _deep_enough(self, record: Words) -> int:
        return min(dp.MOST_DEPTH, LEAST_DEPTH + 2 * self._heuristic.undecided(record))

    def _after(self, record: Words, move: int, depth: int, limits: Limits) -> Line | None:
        child = record.copy()
        self._heuristic.play(child, move)
        if child[dp.OVER]:
            return Line(-child.item(dp.SCORE) / dp.UNIT, [move], 1)
        if not self._deepen(child, depth, depth, limits):
            return None
        reply = self._line()
        return Line(-reply.margin, [move, *reply.moves], 1 + depth)

    def _deepen(self, record: Words, first: int, last: int, limits: Limits) -> bool:
        heuristic, run = self._heuristic, self._run
        self._root[:] = record
        run[dp.PLY : dp.LINE] = dp.BETWEEN_DEPTHS, 0, first - 1, 0, 0
        for nodes in limits.slices(1 + FIRST_SLICE // heuristic.most_moves):
            run[dp.NODES] = 0
            finished = heuristic.deepen(heuristic.rules, self._table, self._stack, run, last, nodes)
            limits.spend(run.item(dp.NODES))
            if finished:
                break
        return finished

    def _line(self) -> Line:
        moves = self._run[dp.LINE : dp.LINE + self._run[dp.LENGTH]].tolist()
        return Line(self._run.item(dp.VALUE) / dp.UNIT, moves, self._run.item(dp.FINISHED_DEPTH))
