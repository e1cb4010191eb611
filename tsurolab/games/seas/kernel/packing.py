"""From a position of the Seas to its kernel's arrays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.games.kernels import CHOICES, PLAYER, SURVIVORS, Packed, Words, bit_set
from tsurolab.games.path_board import Grid, Place, Square
from tsurolab.games.path_kernel import (
    EDGE,
    FIRST_POINT,
    PLACEMENT_CODES,
    PLACEMENTS,
    TILE_NUMBERS,
    TILES,
    link_table,
    placement_words,
    point_of,
)
from tsurolab.games.path_moves import HAND, Draw
from tsurolab.games.path_swaps import DONE, trade_move
from tsurolab.games.seas.components import COMPASS, TURN
from tsurolab.games.seas.kernel import layout as at
from tsurolab.games.seas.kernel.turn import KERNEL
from tsurolab.games.seas.pieces import CAUSES, PHASES, Daikaiju, Die, Roll, Spawn
from tsurolab.tiles.tile import Tile

if TYPE_CHECKING:
    from tsurolab.games.seas.game import Seas
    from tsurolab.games.seas.state import SeasState


def pack(state: "SeasState") -> Packed | str:
    """The position's arrays, or why the kernel does not take it."""
    game = state.game
    if game.size > at.LARGEST_SIZE:
        return f"the kernel takes boards up to size {at.LARGEST_SIZE}"
    rules = _rules(game).copy()
    board = np.zeros(at.TOP + 3 * rules[at.DEPTH] + len(game.tiles) // 4 + 1, np.int64)
    _pack_turn(state, board)
    _pack_sea(state, board)
    _pack_tiles(state, board, int(rules[at.DEPTH]))
    return Packed(KERNEL, rules, board, partial(_text, game), 4e-6)


def cell_of(grid: Grid, square: Square) -> int:
    return point_of(grid, Place(*square, 0)) >> 3


def square_of(grid: Grid, cell: Any) -> Any:
    """The row and the column of a cell, or of an array of cells."""
    return divmod(cell - (FIRST_POINT >> 3), grid.columns)


def _bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in members)


def _fill(words: Words, start: int, kind: type, values: Sequence[int] | NDArray[np.int16]) -> None:
    words[start:].view(kind)[: len(values)] = values


@lru_cache(maxsize=64)
def _rules(game: "Seas") -> Words:
    grid, rules = game.grid, np.zeros(at.RULES_WORDS, np.int64)
    throws = [cell_of(grid, (row, column)) for row in game.dice for column in game.dice] if game.daikaiju else []
    options = {
        at.PLAYERS: game.players,
        at.SUICIDE: game.suicide,
        at.SWAPS: game.spoils == "swap",
        at.WITH_DAIKAIJU: game.daikaiju,
        at.ACT_ON: _bits(game.act_on),
        at.AT_START: game.daikaiju_at_start,
        at.MINIMUM: game.minimum,
        at.DEPTH: max(Counter(game.tiles).values()),
        at.TURN: 1 if game.clockwise else 3,
        at.SPAWN_DESTROYS: game.spawn_destroys,
        at.COME_BACK: game.daikaiju_return,
        at.SINK_AT_ONCE: game.sink_at_once,
        at.TOP_UP_AT_ONCE: game.top_up_at_once,
        at.SHARE_WAKES: game.same_wake == "share",
        at.NOTCHES: len(grid.notches),
        at.GROUNDS: _bits(set(throws)),
    }
    rules[list(options)] = list(options.values())
    _fill(rules, at.THROWS, np.int8, throws)
    for piece in range(len(game.daikaiju_names)):
        _fill(rules, at.FACES + piece, np.int8, [0, *map((COMPASS + TURN).index, game.faces[piece // 2])])
    _fill(rules, at.NOTCH_POINTS, np.int16, [point_of(grid, notch) for notch in grid.notches])
    _fill(rules, at.ACROSS, np.int16, link_table(grid, {}, []))
    return rules


def _pack_turn(state: "SeasState", board: Words) -> None:
    moves = state.legal_moves()
    board[[PLAYER, CHOICES, SURVIVORS]] = state.player, len(moves), _bits(state.survivors)
    board[[at.PHASE, at.WINNERS]] = PHASES.index(state.phase), _bits(state.winners)
    board[at.MOVER] = state.mover if state.drawer is None else state.drawer
    board[at.FREE_NOTCHES] = bit_set([notch not in state.pawns for notch in state.game.grid.notches])[0]
    if state.phase == "lay":
        board[at.LEGAL : at.LEGAL + 2] = placement_words(move for move in moves if isinstance(move, Tile))
    _fill(board, at.STARTS, np.int16, [-1] * 8)


def _pack_sea(state: "SeasState", board: Words) -> None:
    grid = state.game.grid
    _fill(board, at.LINKS, np.int16, [EDGE] * at.POINTS)
    _fill(board, at.LINKS, np.int16, link_table(grid, state.board, []))
    _fill(board, at.SHIPS, np.int16, [point_of(grid, ship) if ship else at.NOWHERE for ship in state.pawns])
    for square, tile in state.laid:
        board[at.TILED] |= 1 << cell_of(grid, square)
        board[at.LAID :].view(np.int8)[cell_of(grid, square)] = PLACEMENT_CODES[tile]
    for monster in state.daikaiju:
        cell = cell_of(grid, monster.square)
        board[at.LAIRS] |= 1 << cell
        board[at.AT_SEA] |= 1 << monster.rank
        board[at.MONSTERS :].view(np.int16)[monster.rank] = 4 * cell + COMPASS.index(monster.facing)
    board[at.SUPPLY] = _bits(map(state.game.daikaiju_names.index, state.supply))
    for seat, loss in enumerate(state.losses):
        if loss is not None:
            board[at.LOSSES :].view(np.int16)[seat] = 8 * cell_of(grid, loss.square) + 1 + CAUSES.index(loss.cause)
            board[at.TALLY] += 1 << 4 * CAUSES.index(loss.cause)


def _pack_tiles(state: "SeasState", board: Words, depth: int) -> None:
    def bag(start: int, tiles: Iterable[Tile]) -> None:
        for tile, count in Counter(tiles).items():
            board[start : start + count] |= 1 << TILE_NUMBERS[tile]

    for seat, hand in enumerate(state.hands):
        bag(at.HANDS + HAND * seat, hand)
    if state.trade is not None:
        bag(at.TOP + depth, state.trade.offered)
        bag(at.TAKEN, state.trade.taken)
        bag(at.GIVEN, state.trade.given)
    for top in state.layers[:1]:
        bag(at.TOP, top.tiles)
        board[[at.TOP_COUNT, at.TOP_SEEN]] = len(top.tiles), top.seen
    queue = [
        TILE_NUMBERS[tile] | at.SEEN * layer.seen | at.LAST_OF_LAYER * (number == len(layer.tiles))
        for layer in state.layers[1:]
        for number, tile in enumerate(layer.tiles, 1)
    ]
    _fill(board, at.TOP + 3 * depth, np.int16, queue)
    board[at.QUEUED] = len(queue)


def _text(game: "Seas", move: int) -> str:
    if move >= at.SPAWN:
        row, column = square_of(game.grid, (move - at.SPAWN) // 64)
        return str(Spawn(Daikaiju(row, column, game.daikaiju_names[move // 4 % 16], COMPASS[move % 4])))
    if move >= DONE:
        return str(trade_move(move))
    if move >= at.ROLL:
        return str(Die(move - at.DIE) if move >= at.DIE else Roll(move - at.ROLL))
    if move >= at.NOTCH:
        return str(game.grid.notches[move - at.NOTCH])
    return str(Draw(TILES[move - at.DRAW]) if move >= at.DRAW else PLACEMENTS[move])
