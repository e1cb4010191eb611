"""Proves who wins two-player Tsuro once no tile is left to draw, which with an open pool is from the start."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from tsurolab.games.kernels import CHOICES, PLAYER, Packed, Words
from tsurolab.games.path_board import PORTS, Place, follow
from tsurolab.games.path_large import counted
from tsurolab.games.protocol import CHANCE
from tsurolab.games.tsuro import kernel
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.runner.bits import Pointer, words_at
from tsurolab.runner.jit import inner
from tsurolab.search.alphabeta import HIGH, KEY, LOW, MOST_MOVES, ORDER, SEAT
from tsurolab.search.driver import CompiledProver
from tsurolab.search.kernel_search import KernelProver
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Bounds, Prover, Score
from tsurolab.theory.pruning import Pruning
from tsurolab.theory.tsuro import bitboards
from tsurolab.tiles.grid import MOST_CELLS
from tsurolab.tiles.tile import Tile

MOST_PLIES = 31  # for the plain search, whose stack holds a whole board for each move


def _unlaid(state: TsuroState) -> list[Tile]:
    return sorted([*state.pile, *state.hands[0], *state.hands[1]])


def prover_for(root: TsuroState, pruning: Pruning, limits: Limits) -> Prover | None:
    """The quickest compiled search that has room for the empty cells and the tiles."""
    game, unlaid = root.game, len(root.game.tiles) - len(root.laid)
    if game.size**2 > MOST_CELLS:
        return None
    empty = len(game.grid.cells) - len(root.laid)
    if game.has_tsuro_tiles and empty <= bitboards.MOST_SQUARES and unlaid <= bitboards.MOST_TILES:
        return TsuroProver(root, pruning, limits)
    at_hand = len(counted(root.pile)) if game.open_pool else game.hand
    if min(empty, unlaid) > MOST_PLIES or at_hand * game.grid.sides > MOST_MOVES or (packed := root.packed()) is None:
        return None
    return PlainTsuroProver(root, packed, min(empty, unlaid), pruning, limits)


def _has_no_draws(state: TsuroState) -> bool:
    laying = state.player != CHANCE and state.trade is None and None not in state.pawns and not state.is_over
    return laying and (state.game.open_pool or not state.pile)


@inner
def _assess(rules: Pointer, record: Pointer) -> None:
    """A player likes to leave the other few moves."""
    board = words_at(record, KEY)
    record[SEAT], record[LOW], record[HIGH] = board[PLAYER], -1, 1
    record[ORDER] = 64 * board[CHOICES] * (1 - 2 * board[PLAYER])
    if board[CHOICES] == 0:
        record[LOW] = record[HIGH] = (board[kernel.WINNERS] & 1) - (board[kernel.WINNERS] >> 1)


class PlainTsuroProver(KernelProver):
    """For any grid and tiles."""

    def __init__(self, root: TsuroState, packed: Packed, plies: int, pruning: Pruning, limits: Limits) -> None:
        super().__init__(packed, _assess, 1, MOST_MOVES, plies + 1, limits, pruning.seed)

    def takes(self, state: TsuroState) -> bool:
        return _has_no_draws(state)


class TsuroProver(CompiledProver):
    """For Tsuro's own tiles, where positions that differ only in the tiles laid are searched once."""

    def __init__(self, root: TsuroState, pruning: Pruning, limits: Limits) -> None:
        empty = sorted(set(root.game.grid.squares()) - set(root.board))
        self._squares = {square: number for number, square in enumerate(empty, start=1)}
        self._tiles = _unlaid(root)
        placements = np.zeros((len(self._tiles), 4, PORTS), np.uint8)
        for row, tile in zip(placements, self._tiles, strict=True):
            row[: len(tile.orientations())] = [turned.mates for turned in tile.orientations()]
        self._rules = np.concatenate([[len(empty), root.game.suicide], placements.ravel().view(np.int64)])
        self._width = bitboards.LINKS + 1 + len(empty)
        plies = 2 * len(empty) + 2
        shape = self._width - KEY, 0, self._width
        super().__init__(bitboards.search, shape, plies * (4 * len(self._tiles) + 1), plies, limits, pruning.seed)

    def takes(self, state: TsuroState) -> bool:
        return _has_no_draws(state)

    def narrow(self, state: TsuroState, alpha: Score, beta: Score) -> Bounds:
        return self.bisect(self._rules, self._record(state), -1, 1, alpha, beta)

    def _record(self, state: TsuroState) -> Words:
        record, board = np.zeros(self._width, np.int64), state.board
        hands = [state.pile] * 2 if state.game.open_pool else state.hands
        # Of several copies of one tile, seat 0 holds the first and seat 1 the last.
        record[bitboards.HANDS] = self._mask(hands[0], range(len(self._tiles)))
        record[bitboards.HANDS + 1] = self._mask(
            hands[1], range(len(self._tiles))[:: 1 if state.game.open_pool else -1]
        )
        links = record[bitboards.LINKS :].view(np.uint8)
        record[SEAT] = links[bitboards.MOVER] = state.player
        across = state.game.grid.across
        for square in self._squares.keys() - board.keys():
            for port in range(PORTS):
                place = Place(*square, port)
                links[self._end(place)] = self._end(follow(board, across(place), across))
        for seat, pawn in enumerate(state.pawns):
            assert pawn is not None
            links[bitboards.PAWN + seat], links[self._end(pawn)] = self._end(pawn), bitboards.PAWN + seat
        return record

    def _end(self, place: Place) -> int:
        number = self._squares.get(place.square)
        return bitboards.OFF_BOARD if number is None else PORTS * number + place.port

    def _mask(self, hand: Iterable[Tile], order: Iterable[int]) -> int:
        wanted, mask = Counter(hand), 0
        for number in order:
            if wanted[self._tiles[number]] > 0:
                wanted[self._tiles[number]] -= 1
                mask |= 1 << number
        return mask
