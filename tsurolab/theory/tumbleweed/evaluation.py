"""Who controls each cell of a Tumbleweed position: the evaluation function for playouts that are cut short."""

import numpy as np

from tsurolab.errors import BadValue, shown
from tsurolab.games.kernels import CHOICES
from tsurolab.games.tumbleweed import kernel as tumbleweed
from tsurolab.games.tumbleweed.stacks import RED, WHITE
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.bits import Pointer, bytes_at
from tsurolab.runner.jit import inner

_SIGNS = {RED: 1, WHITE: -1, None: 0}
_OWNERS = (None, RED, WHITE, None)  # by the two bits above a stack's height


def _controller(stack: int, red: int, white: int) -> int | None:
    if red != white and max(red, white) > stack & 7:
        return RED if red > white else WHITE
    return _OWNERS[stack >> 3]


def control(state: TumbleweedState) -> dict[str, int | None]:
    """For each playable cell of a Tumbleweed position, the seat that controls it, or None.

    A player controls a cell if they could place there a stack that the opponent could not then replace, whereas the
    opponent could not do the same: the cell sees more of their stacks than of the opponent's, and more than its
    height. Any other cell stays with the owner of its stack. This describes the position, and is no forecast.

    >>> import tsurolab as tl
    >>> cells = control(tl.Tumbleweed(size=2).start(red="c1", white="c2"))
    >>> cells["b1"], cells["b2"], cells["b3"]
    (0, None, 1)
    """
    if not isinstance(state, TumbleweedState):
        raise BadValue(f"control takes a position of Tumbleweed, not {shown(state)}")
    red, white = state.sight().tolist()
    return dict(zip(state.board.names, map(_controller, state.contents, red, white), strict=True))


_LEADS = np.array([_SIGNS[_controller(*index)] for index in np.ndindex(32, 8, 8)], np.int8)


@inner
def red_share(rules: Pointer, board: Pointer) -> float:
    cells, leads, lead = tumbleweed.cells_of(rules, board), bytes_at(_LEADS, 0), 0
    count: int = rules[tumbleweed.CELLS]
    for cell in range(count):
        value = cells[cell]
        lead += leads[
            value >> tumbleweed.STACK << 6 | tumbleweed.seen_by(value, RED) << 3 | tumbleweed.seen_by(value, WHITE)
        ]
    if not board[CHOICES]:
        lead = tumbleweed.margin(rules, board)
    komi: int = rules[tumbleweed.KOMI]
    return 0.5 + 0.25 * (2 * lead - komi) / max(count + (abs(komi) + 1 >> 1), 1)
