"""The compiled search on a game's own kernel, with no pruning but alpha-beta's: every legal move is tried."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from tsurolab.games.kernels import CHOICES, Kernel, Packed
from tsurolab.runner.bits import Pointer, words_at
from tsurolab.runner.jit import inner
from tsurolab.search.alphabeta import KEY, searcher
from tsurolab.search.driver import CompiledProver
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Bounds, Score

Assess = Callable[[Pointer, Pointer], None]


@cache
def _search_on(kernel: Kernel, assess: Assess) -> Any:
    nth, play = kernel.nth, kernel.play

    @inner
    def moves(rules: Pointer, record: Pointer, out: Pointer) -> int:
        board = words_at(record, KEY)
        for number in range(board[CHOICES]):
            out[number] = nth(rules, board, number)
        return int(board[CHOICES])

    @inner
    def play_move(rules: Pointer, record: Pointer, move: int) -> None:
        play(rules, words_at(record, KEY), move)

    return searcher(moves, play_move, assess)


class KernelProver(CompiledProver):
    """A record's key is the kernel's whole board. Scores lie within `top` of 0, and no position has over `moves`."""

    def __init__(
        self, root: Packed, assess: Assess, top: int, moves: int, plies: int, limits: Limits, seed: int
    ) -> None:
        words, self._top = len(root.board), top
        super().__init__(_search_on(root.kernel, assess), (words, 0, KEY + words), plies * moves, plies, limits, seed)

    def narrow(self, state: Any, alpha: Score, beta: Score) -> Bounds:
        packed = state.packed()
        record = np.concatenate([np.zeros(KEY, np.int64), packed.board])
        return self.bisect(packed.rules, record, -self._top, self._top, alpha, beta)
