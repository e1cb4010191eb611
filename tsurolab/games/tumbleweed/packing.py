"""From a Tumbleweed state to its kernel's arrays."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from tsurolab.games.kernels import CHOICES, PLAYER, SURVIVORS, Packed, Words, bit_set
from tsurolab.games.tumbleweed import kernel
from tsurolab.games.tumbleweed.board import OFF, Board
from tsurolab.games.tumbleweed.stacks import EMPTY, RED, WALL, WHITE

if TYPE_CHECKING:
    from tsurolab.games.tumbleweed.state import TumbleweedState

_PHASES = {"play": kernel.PLAY, "setup": kernel.SETUP, "colour": kernel.COLOUR}
_TEXTS = {kernel.PASS: "pass", kernel.TAKE_RED: "red", kernel.TAKE_WHITE: "white"}
_TRAVELLED = (0, 3, 1, 4, 2, 5)  # the direction from the seen stack to the cell, for each row of first_seen


def pack(state: "TumbleweedState") -> Packed:
    game, cells = state.game, len(state.board)
    state.board.check_memory("a kernel for a board", 450)
    words = max(1, -(-cells // 64))
    codes = np.frombuffer(state.contents, np.uint8)
    neutral = int(codes.argmax()) if state.phase == "setup" and codes.any() else cells
    options = [game.voluntary_pass, not game.suicide, game.capture_delay, game.abstract_play]
    options += [game.bans_first_pass, game.ends_when_steady]
    neighbours = np.hstack([state.board.neighbours, np.zeros((cells, 2), np.int64)]).astype(np.int32)
    rules = np.concatenate([[cells, words, *options, neutral, int(2 * game.komi)], neighbours.ravel().view(np.int64)])

    values = np.zeros(cells + cells % 2, np.int32)
    values[:cells] = codes.astype(np.int32) << kernel.STACK
    for direction, seen in zip(_TRAVELLED, state.board.first_seen(codes, WALL), strict=True):
        for seat in (RED, WHITE):
            values[:cells] |= (seen >> 3 == 1 + seat).astype(np.int32) << direction + 8 * seat
    sets = [bit_set(allowed) for allowed in state.open_cells]
    board = np.concatenate([_header(state), *sets, values.view(np.int64)])
    cost = 1e-7 * max(cells, 1) * (1 + words / 30 + game.abstract_play * cells / 30)
    return Packed(kernel.KERNEL, rules, board, partial(_text, state.board), cost)


def _header(state: "TumbleweedState") -> Words:
    free = state.contents.count(EMPTY)
    red, white = state.territory if state.game.ends_when_steady and state.phase == "play" else (0, 0)
    header = np.zeros(kernel.OPEN, np.int64)
    header[[PLAYER, SURVIVORS]] = state.player, 0b11
    header[CHOICES] = free * (free - 1) if state.phase == "setup" else len(state.legal_moves())
    header[kernel.PLACEMENTS] = state.open_cells[state.player].sum() if state.phase == "play" else 0
    header[[kernel.PHASE, kernel.PASSES]] = _PHASES[state.phase], state.passes
    header[[kernel.OPENING, kernel.STEADY, kernel.SCORES]] = state.opening, state.steady, red | white << 32
    header[kernel.DELAYED] = OFF if state.delayed is None else state.delayed
    header[[kernel.RED_START, kernel.WHITE_START]] = -1
    return header


def _text(board: Board, move: int) -> str:
    if move < 0:
        return _TEXTS[move]
    red, cell = divmod(move, len(board))
    return f"{board.name(red - 1)},{board.name(cell)}" if red else board.name(cell)
