"""Tsuro with its own tiles, none twice, in hands of three and with no spoils. Hands and the pile are then sets of bits.

It plays the same games as `kernel.py` from the same seed, and is kept as it is about twice as quick.
"""

from tsurolab.games.kernels import CHANCE, CHOICES, PLAYER, SURVIVORS, Kernel, nth_member
from tsurolab.games.path_kernel import first_from, lay, placements_of, safe_placements, tile_of
from tsurolab.games.path_moves import HAND
from tsurolab.games.tsuro.kernel import (
    DRAGON,
    DRAW,
    DRAWER,
    FREE_NOTCHES_AT,
    MOVER,
    NOBODY,
    NOTCH_WORDS,
    NOTCHES,
    OPEN_POOL,
    PILE,
    PLAYERS,
    SEATED,
    SHORT,
    STARTS,
    SUICIDE,
    WINNERS,
    column,
    end_turn,
    goes_to_draw,
    seat_pawn,
    winners,
)
from tsurolab.runner.bits import Pointer, lowest_bit, nth_bit, popcount, shorts_at, words_at
from tsurolab.runner.jit import inline, inner
from tsurolab.runner.randomness import below, next_word

# The board begins as that of `kernel.py`. These words follow, then the path links, and then the set of free notches.
LEGAL = STARTS + 8
HANDS = LEGAL + 2
LINKS = HANDS + 8

# Moves: a placement's code, DRAW + a tile's number, or NOTCH + a notch's number.
NOTCH = 192


@inline
def _begin_turn(rules: Pointer, board: Pointer) -> None:
    seat = board[MOVER]
    if board[SEATED] < rules[PLAYERS]:
        board[PLAYER], board[CHOICES] = seat, rules[NOTCHES] - seat
        return
    tiles = board[PILE] if rules[OPEN_POOL] else board[HANDS + seat]
    while not tiles:
        seat = first_from(board[SURVIVORS], seat + 1)
        tiles = board[HANDS + seat]
    low, high = placements_of(tiles)
    if not rules[SUICIDE]:
        links = shorts_at(board, LINKS)
        safe_low, safe_high = safe_placements(links, links[seat], low, high)
        if safe_low | safe_high:
            low, high = safe_low, safe_high
    board[LEGAL], board[LEGAL + 1] = low, high
    board[MOVER], board[PLAYER], board[CHOICES] = seat, seat, popcount(low) + popcount(high)


@inline
def _lay(rules: Pointer, board: Pointer, placement: int) -> None:
    seat, links, kept = board[MOVER], shorts_at(board, LINKS), ~(1 << tile_of(placement))
    board[HANDS + seat] &= kept
    board[PILE] &= kept
    out = lay(links, links[seat] & ~7, placement)
    end_turn(rules, board, out)
    while out:
        board[PILE] |= board[HANDS + lowest_bit(out)]
        board[HANDS + lowest_bit(out)] = 0
        out &= out - 1


@inline
def nth(rules: Pointer, board: Pointer, n: int) -> int:
    if board[PLAYER] == CHANCE:
        return DRAW + nth_bit(board[PILE], n)
    if board[SEATED] < rules[PLAYERS]:
        return NOTCH + nth_member(words_at(board, rules[FREE_NOTCHES_AT]), rules[NOTCH_WORDS], n)
    return nth_member(words_at(board, LEGAL), 2, n)


@inline
def draw(rules: Pointer, board: Pointer, word: int) -> int:
    return DRAW + nth_bit(board[PILE], below(word, board[CHOICES]))


@inline
def play(rules: Pointer, board: Pointer, move: int) -> bool:
    seat = board[MOVER]
    if board[PLAYER] == CHANCE:
        seat = board[DRAWER]
        board[HANDS + seat] = hand = board[HANDS + seat] | 1 << move - DRAW
        board[SHORT] ^= (popcount(hand) == HAND) << seat
        board[PILE] ^= 1 << move - DRAW
        seat += 1
    elif board[SEATED] < rules[PLAYERS]:
        seat_pawn(rules, board, shorts_at(board, LINKS), move - NOTCH)
        seat = NOBODY
    else:
        _lay(rules, board, move)
        if board[WINNERS]:
            return True
        seat = seat if board[DRAGON] == NOBODY else board[DRAGON]
    if goes_to_draw(board, seat):
        board[CHOICES] = popcount(board[PILE])
    else:
        _begin_turn(rules, board)
    return move < DRAW


@inner
def redeal(rules: Pointer, board: Pointer, seat: int, stream: int) -> int:
    unseen = board[PILE]
    for other in range(rules[PLAYERS]):
        unseen |= board[HANDS + other] if other != seat else 0
    for other in range(rules[PLAYERS]):
        if other != seat:
            hand = 0
            for _ in range(popcount(board[HANDS + other])):
                stream, word = next_word(stream)
                tile = 1 << nth_bit(unseen, below(word, popcount(unseen)))
                hand, unseen = hand | tile, unseen ^ tile
            board[HANDS + other] = hand
    board[PILE] = unseen
    if board[CHOICES] and board[PLAYER] != CHANCE:
        _begin_turn(rules, board)
    return stream


KERNEL = Kernel(nth, draw, play, winners, column, redeal)
