"""Tumbleweed on the game's own kernel, with no pruning but alpha-beta's: every placement and every pass is tried.

It serves the options for which the other rules are not proved, and in tests it checks those rules.
"""

from tsurolab.games.kernels import CHOICES, PLAYER
from tsurolab.games.tumbleweed import kernel
from tsurolab.games.tumbleweed.packing import pack
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.bits import Pointer, words_at
from tsurolab.runner.jit import inner
from tsurolab.search.alphabeta import HIGH, KEY, LOW, ORDER, SEAT
from tsurolab.search.kernel_search import KernelProver
from tsurolab.search.limits import Limits
from tsurolab.theory.pruning import Pruning

MOST_CELLS = 255


@inner
def _assess(rules: Pointer, record: Pointer) -> None:
    board = words_at(record, KEY)
    record[SEAT], record[LOW], record[HIGH] = board[PLAYER], -rules[kernel.CELLS], rules[kernel.CELLS]
    margin = kernel.margin(rules, board)
    record[ORDER] = 16 * (margin - board[kernel.PLACEMENTS] * (2 * board[PLAYER] - 1))
    if board[CHOICES] == 0:
        record[LOW] = record[HIGH] = margin


class PlainProver(KernelProver):
    def __init__(self, root: TumbleweedState, pruning: Pruning, limits: Limits) -> None:
        cells = len(root.board)
        super().__init__(pack(root), _assess, cells, cells + 1, 12 * cells + 4, limits, pruning.seed)

    def takes(self, state: TumbleweedState) -> bool:
        return state.phase == "play"
