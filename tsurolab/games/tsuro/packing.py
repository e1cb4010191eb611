"""From a Tsuro state to a kernel's arrays."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tsurolab.games.kernels import CHOICES, PLAYER, SURVIVORS, Packed, Words, bit_set
from tsurolab.games.path_board import Place
from tsurolab.games.path_kernel import (
    FIRST_POINT,
    PLACEMENTS,
    TILE_NUMBERS,
    TILES,
    link_table,
    placement_words,
    point_of,
    port_bits,
)
from tsurolab.games.path_large import counted, kinds_of
from tsurolab.games.path_moves import HAND, Done, Draw, Pick, Swap, Trade, without
from tsurolab.games.tsuro import bitset_kernel, kernel
from tsurolab.tiles.grid import MOST_CELLS, Grid
from tsurolab.tiles.tile import Tile

if TYPE_CHECKING:
    from tsurolab.games.tsuro.game import Tsuro
    from tsurolab.games.tsuro.state import TsuroState

MOST_POINTS = 2**15  # a link is a short
MOST_PORT_BITS = 7  # and a port is a byte


class Tables(NamedTuple):
    """What all positions of a game share."""

    rules: Words
    words: int  # of a board
    bits: int  # of a port
    kinds: Mapping[Tile, int]
    placements: Mapping[Tile, int]
    notches: Mapping[Place | None, int]
    decoded: Sequence[Tile | None]  # the tile of each placement


def pack(state: "TsuroState") -> Packed | str:
    """The position's arrays, or why no kernel takes it."""
    game = state.game
    if isinstance(tables := tables_of(game), str):
        return tables
    fits_bitsets = game.hand == HAND and not (game.spoils or game.tiles.has_repeats) and game.has_tsuro_tiles
    return (_as_bitsets if fits_bitsets else as_lists)(state, tables)


def as_lists(state: "TsuroState", tables: Tables) -> Packed:
    game, rules, moves = state.game, tables.rules, state.legal_moves()
    board = _board(state, tables, len(moves), tables.words, kernel.LINKS, rules[kernel.FREE_NOTCHES_AT])

    def write(at: int, numbers: Iterable[int], words: int = 0) -> None:
        shorts, listed = board[at:].view(np.int16), sorted(numbers)
        shorts[: 4 * words] = kernel.END
        shorts[: len(listed)] = listed

    for seat, hand in enumerate(state.hands):
        size = rules[kernel.HAND_WORDS]
        write(rules[kernel.HANDS_AT] + seat * size, map(tables.kinds.__getitem__, hand), size)
    trade = state.trade or Trade(0, ())
    untraded = without(state.hands[trade.seat], *trade.taken) if state.trade else ()
    for part, tiles in enumerate((trade.offered, trade.given, untraded) if game.spoils else ()):
        size = rules[kernel.TRADE_WORDS]
        write(rules[kernel.TRADE_AT] + part * size, map(tables.kinds.__getitem__, tiles), size)
    copies = board[rules[kernel.COPIES_AT] :][: len(tables.kinds)]
    for tile, count in counted(state.pile).items():
        copies[tables.kinds[tile]] = count
    board[rules[kernel.KINDS_AT] :][: rules[kernel.KIND_WORDS]] = bit_set(copies)
    board[[kernel.PILE, kernel.KINDS, kernel.TRADING]] = copies.sum(), np.count_nonzero(copies), bool(state.trade)
    legal = sorted((tables.placements[move] for move in moves if isinstance(move, Tile)), key=lambda n: (n % 8, n))
    board[rules[kernel.LEGAL_AT] :].view(np.int16)[: len(legal)] = legal
    turns = min(len(game.tiles), len(game.grid.cells), 100)
    cost = 2e-9 * len(board) + turns * (5e-8 + 4e-9 * rules[kernel.TURNS] * _most_at_hand(game))
    return Packed(kernel.KERNEL, rules, board, partial(_text, game.grid, tables), cost, game.tiles.has_repeats)


def _as_bitsets(state: "TsuroState", tables: Tables) -> Packed:
    def bits(tiles: Iterable[Tile]) -> int:
        return _bits(TILE_NUMBERS[tile] for tile in tiles)

    moves, rules = state.legal_moves(), tables.rules[: tables.rules[kernel.TABLE]].copy()
    rules[kernel.FREE_NOTCHES_AT] += bitset_kernel.LINKS - kernel.LINKS
    free = rules[kernel.FREE_NOTCHES_AT]
    board = _board(state, tables, len(moves), free + rules[kernel.NOTCH_WORDS], bitset_kernel.LINKS, free)
    board[kernel.PILE] = bits(state.pile)
    board[bitset_kernel.LEGAL :][:2] = placement_words(move for move in moves if isinstance(move, Tile))
    board[bitset_kernel.HANDS :][: state.seats] = [bits(hand) for hand in state.hands]
    return Packed(
        bitset_kernel.KERNEL, rules, board, partial(_bitset_text, state.game.grid), 1.5e-6 + 1e-9 * len(board)
    )


def _board(state: "TsuroState", tables: Tables, choices: int, words: int, links_at: int, notches_at: int) -> Words:
    """A board with the parts that both kernels have."""
    game, board = state.game, np.zeros(words, np.int64)
    board[[PLAYER, CHOICES, SURVIVORS]] = state.player, choices, _bits(state.survivors)
    board[[kernel.MOVER, kernel.DRAWER]] = state.mover, state.drawer or 0
    board[kernel.DRAGON] = kernel.NOBODY if state.dragon is None else state.dragon
    board[[kernel.LAID, kernel.WINNERS]] = len(state.laid), _bits(state.winners)
    if not game.open_pool:
        board[kernel.SHORT] = _bits(seat for seat in state.survivors if len(state.hands[seat]) < game.hand)
    board[kernel.SEATED] = state.mover if state.choosing_notches else state.seats
    board[kernel.STARTS :][:8] = -1
    links = link_table(game.grid, state.board, state.pawns, tables.bits)
    board[links_at:].view(np.int16)[: len(links)] = links
    free = np.ones(len(tables.notches), bool)
    free[[tables.notches[pawn] for pawn in state.pawns if pawn in tables.notches]] = False
    board[notches_at:][: tables.rules[kernel.NOTCH_WORDS]] = bit_set(free)
    return board


@lru_cache(maxsize=32)
def tables_of(game: "Tsuro") -> Tables | str:
    grid, box = game.grid, list(kinds_of(game.tiles))
    bits = port_bits(grid.ports + any(tile.loose_ends for tile in box))
    most_cells = (MOST_POINTS - max(FIRST_POINT, 1 << bits)) >> bits
    if bits > MOST_PORT_BITS:
        return f"the kernel takes tiles of fewer than {2**MOST_PORT_BITS} ports"
    if grid.rows * grid.columns > MOST_CELLS or len(grid.cells) > most_cells:
        return f"the kernel takes at most {most_cells:,} cells with these tiles"
    if len(box) > kernel.MOST_KINDS:
        return f"the kernel takes at most {kernel.MOST_KINDS:,} different tiles"
    # Tsuro's own tiles, and the orientations of any, come in the bitset kernel's order, so that a seed means the same.
    kinds = TILES if game.has_tsuro_tiles else box
    turns = max(len(tile.orientations()) for tile in kinds)
    order = [*range(0, turns, 2), *range(1, turns, 2)]
    placements = {
        turned: 8 * kind + order.index(turn)
        for kind, tile in enumerate(kinds)
        for turn, turned in enumerate(tile.orientations())
    }
    paths = max(len(tile.paths) + tile.loose_ends for tile in box)
    mate_words, path_words = -(-grid.ports // 8), 2 * paths // 8 + 1
    table = np.zeros((8 * len(kinds), 8 * (mate_words + path_words)), np.int8)
    table[:, : grid.ports] = _mates(box[0])  # so that even a placement that does not exist has a path to follow
    decoded: list[Tile | None] = [None] * len(table)
    for tile, number in placements.items():
        mates = _mates(tile)
        ends = [end for port, mate in enumerate(mates) if port < mate for end in (port, mate)]
        table[number, : grid.ports], table[number, -1], decoded[number] = mates, 1, tile
        table[number, 8 * mate_words :][: 2 * paths] = ends + [grid.ports] * (2 * paths - len(ends))

    notches = [point_of(grid, notch, bits) for notch in grid.notches]
    rules = np.concatenate([np.zeros(kernel.NOTCH_POINTS, np.int64), notches, table.ravel().view(np.int64)])
    settings = {
        kernel.PLAYERS: game.players,
        kernel.SUICIDE: game.suicide,
        kernel.OPEN_POOL: game.open_pool,
        kernel.NOTCHES: len(notches),
        kernel.NOTCH_WORDS: -(-len(notches) // 64),
        kernel.TILES: len(game.tiles),
        kernel.SPOILS: (None, "swap", "pick").index(game.spoils),
        kernel.HAND: game.hand,
        kernel.HAND_WORDS: game.hand // 4 + 1,
        kernel.TRADE_WORDS: game.players * game.hand // 4 + 1 if game.spoils else 0,
        kernel.KIND_WORDS: -(-len(kinds) // 64),
        kernel.TURNS: turns,
        kernel.PORT_MASK: (1 << bits) - 1,
        kernel.PATHS: paths,
        kernel.MATE_WORDS: mate_words,
        kernel.ENTRY_WORDS: mate_words + path_words,
        kernel.TABLE: kernel.NOTCH_POINTS + len(notches),
    }
    rules[list(settings)] = list(settings.values())
    parts = {
        kernel.FREE_NOTCHES_AT: rules[kernel.NOTCH_WORDS],
        kernel.HANDS_AT: game.players * rules[kernel.HAND_WORDS],
        kernel.TRADE_AT: 3 * rules[kernel.TRADE_WORDS],
        kernel.COPIES_AT: len(kinds),
        kernel.KINDS_AT: rules[kernel.KIND_WORDS],
        kernel.LEGAL_AT: turns * _most_at_hand(game) // 4 + 1,
        kernel.AT_HAND_AT: _most_at_hand(game) // 4 + 1,
    }
    links = -(-len(link_table(grid, {}, [], bits)) // 4)
    *starts, words = np.cumsum([kernel.LINKS + links, *parts.values()]).tolist()
    rules[list(parts)] = starts
    numbers: dict[Place | None, int] = {notch: number for number, notch in enumerate(grid.notches)}
    return Tables(rules, words, bits, {tile: kind for kind, tile in enumerate(kinds)}, placements, numbers, decoded)


def _mates(tile: Tile) -> list[int]:
    """A loose end is joined to one port more, whose link is always the edge."""
    return [len(tile.mates) if port == mate else mate for port, mate in enumerate(tile.mates)]


def _most_at_hand(game: "Tsuro") -> int:
    return len(counted(game.tiles)) if game.open_pool else game.hand


def _bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in members)


def _text(grid: Grid, tables: Tables, move: int) -> str:
    def tile(kind: int) -> Tile:
        found = tables.decoded[8 * kind]
        assert found is not None
        return found

    if move >= kernel.SWAP:
        return str(Swap(*map(tile, divmod(move - kernel.SWAP, kernel.MOST_KINDS))))
    if move >= kernel.PICK:
        return str(Done() if move == kernel.DONE else Pick(tile(move - kernel.PICK)))
    if move >= kernel.LAY:
        return str(tables.decoded[move - kernel.LAY])
    return str(grid.notches[move - kernel.NOTCH] if move >= kernel.NOTCH else Draw(tile(move - kernel.DRAW)))


def _bitset_text(grid: Grid, move: int) -> str:
    if move >= bitset_kernel.NOTCH:
        return str(grid.notches[move - bitset_kernel.NOTCH])
    return str(Draw(TILES[move - kernel.DRAW]) if move >= kernel.DRAW else PLACEMENTS[move])
