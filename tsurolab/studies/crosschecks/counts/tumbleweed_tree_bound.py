"""The bound of `theory/tumbleweed/tree_bound.py` computed again: as an integral, in floats that are rounded outwards.

As m! is the integral of x^m exp(-x), the theorem's sum is the integral of x Q(x, y) exp(-x - y) over x, y > 0. Both
x Q and the exponential are monotone, so the corners of a grid's squares enclose it.
"""

import math
from collections import Counter
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tsurolab.games.tumbleweed.state import TumbleweedState

Floats = NDArray[np.float64]

# Every sum below has positive terms, and every log is under 10^5. So the rounding of a few hundred steps, each to one
# part in 10^15, moves a log by far less than this.
_ROUNDING = 1e-6
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def enclosure(state: TumbleweedState, step: float = 2.0) -> tuple[float, float]:
    """Two logs to base 10, about 0.9 `step` apart, between which the theorem's sum lies for a position in play."""
    cells, kinds = set(state.board.cells()), Counter[tuple[int, int, bool]]()
    for name, (q, r) in zip(state.board.names, state.board.cells(), strict=True):
        owner, height = state.stacks.get(name, (None, 0))
        kinds[sum((q + dq, r + dr) in cells for dq, dr in _STEPS), height, owner is not None] += 1
    degree = 1 + sum(max(0, lines - height) * count for (lines, height, _), count in kinds.items())
    points = step * np.arange(1, math.ceil((3 * degree + 60) / step))
    logs = np.log(points)[:, None] - points[:, None] - points
    for kind, count in kinds.items():
        powers = points[:, None] ** np.arange(7)
        logs = logs + count * np.log(powers @ _coefficients(*kind) @ powers.T)
    top, square = logs.max(), 2 * math.log(-math.expm1(-step))  # the exponential's integral, from a square's low corner
    low = top + math.log(np.exp(logs - top).sum()) + square
    # Each point is also the high corner of a square. Off the grid, t = x + y passes the last point. There a term
    # x^i y^j of a cell is at most t^(i + j), and the bound that this gives falls at least as fast as exp(-t / 3).
    last, degrees = points[-1], np.add.outer(np.arange(7), np.arange(7))
    beyond = math.log(last) - last + math.log(3 * last + 9)
    beyond += sum(count * math.log((_coefficients(*kind) * last**degrees).sum()) for kind, count in kinds.items())
    high = float(np.logaddexp(low + 2 * step, beyond))
    return (low - _ROUNDING) / math.log(10), (high + _ROUNDING) / math.log(10)


def _coefficients(lines: int, height: int, owned: bool) -> Floats:
    """Each height above the cell's is skipped (0), or taken while the players alternate (1) or after that (2)."""
    table = np.zeros((7, 7))
    for parts in product((0, 1, 2), repeat=max(0, lines - height)):
        if (taken := [part for part in parts if part]) == sorted(taken):
            weight, below, i, j = 1.0, height, taken.count(1), taken.count(2)
            for level, part in enumerate(parts, height + 1):
                if part == 1:
                    weight, below = weight / (2 if below >= lines / 2 else 1), level
            spans = j if owned or i else max(0, j - 1)
            table[i, j] += weight / math.factorial(i) / spans**spans / (j if spans < j else 1)
    return table
