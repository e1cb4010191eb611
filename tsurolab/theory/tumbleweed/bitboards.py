"""Tumbleweed for the compiled search: bitboards of the cells still in play.

Stacks that are settled enter only through what the cells in play see of them. docs/findings/pruning.md has proofs.
"""

from numba.cpython.unsafe.numbers import leading_zeros

from tsurolab.runner.bits import Pointer, lowest_bit, popcount, shift_right, words_at
from tsurolab.runner.jit import inline, inner
from tsurolab.search.alphabeta import HIGH, KEY, LOW, ORDER, SEAT, searcher

MOST_CELLS = 62
NAME_BITS = 24
PASS = -1

# The rules' words. NAME tells apart the subboards that share a transposition table. UNSURE cells may end with no owner.
# DOMINANCE_MASK and BOARD are places in a record. RAYS holds six bitboards a cell, the first three towards higher bits;
# the symmetries follow.
CELLS, NAME, UNSURE, DOMINANCE_MASK, BOARD, SETTLED, SUICIDE, SYMMETRIES, RAYS = range(9)
# A board's words: each colour's stacks, all stacks, three bits of height, and for each colour and direction the cells
# that such a stack shows itself to.
OWNED, STACKS, HEIGHT, SEEN, BOARD_WORDS = 0, 2, 3, 6, 18

Six = tuple[int, int, int, int, int, int]  # a bitboard for each direction
Counts = tuple[int, int, int]  # a number from 0 to 6 for each cell, as bitboards of ones, twos and fours


def key_words(cells: int) -> int:
    return -(-(NAME_BITS + 1 + 2 * cells) // 64)


def mask_words(cells: int) -> int:
    return -(-5 * cells // 64)


@inline
def _seen(board: Pointer, colour: int) -> Six:
    seen = words_at(board, SEEN + 6 * colour)
    return seen[0], seen[1], seen[2], seen[3], seen[4], seen[5]


@inline
def _count(masks: Six) -> Counts:
    a, b, c, d, e, f = masks
    ones, twos = a ^ b ^ c, a & b | c & (a ^ b)
    more_ones, more_twos = d ^ e ^ f, d & e | f & (d ^ e)
    carry = ones & more_ones
    return ones ^ more_ones, twos ^ more_twos ^ carry, twos & more_twos | carry & (twos ^ more_twos)


@inline
def _above(x: Counts, y: Counts) -> int:
    low = x[1] & ~y[1] | ~(x[1] ^ y[1]) & x[0] & ~y[0]
    return x[2] & ~y[2] | ~(x[2] ^ y[2]) & low


@inline
def _total(counts: Counts) -> int:
    return popcount(counts[0]) + 2 * popcount(counts[1]) + 4 * popcount(counts[2])


@inline
def _upward(ray: int, stacks: int) -> int:
    blockers = ray & stacks
    return ray & (blockers ^ (blockers - 1))


@inline
def _downward(ray: int, stacks: int) -> int:
    nearest: int = 63 - leading_zeros(ray & stacks | 1)
    return ray & -1 << nearest


@inline
def _views(rules: Pointer, cell: int, stacks: int) -> Six:
    """The cells that see `cell`, by direction."""
    rays = words_at(rules, RAYS + 6 * cell)
    return (
        _upward(rays[0], stacks),
        _upward(rays[1], stacks),
        _upward(rays[2], stacks),
        _downward(rays[3], stacks),
        _downward(rays[4], stacks),
        _downward(rays[5], stacks),
    )


@inline
def _placements(rules: Pointer, own: Counts, other: Counts, heights: Counts) -> int:
    barred: int = _above(other, own) & rules[SUICIDE]
    return _above(own, heights) & ~barred


@inner
def _reach(rules: Pointer, board: Pointer, colour: int) -> tuple[int, int]:
    """The cells that `colour` could ever hold, and those that the opponent is sure to take."""
    heights = board[HEIGHT], board[HEIGHT + 1], board[HEIGHT + 2]
    reach, (a, b, c, d, e, f), other = board[OWNED + colour], _seen(board, colour), _seen(board, 1 - colour)
    while True:
        most = _count((a, b, c, d, e, f))
        sure = _count((other[0] & ~a, other[1] & ~b, other[2] & ~c, other[3] & ~d, other[4] & ~e, other[5] & ~f))
        new = _placements(rules, most, sure, heights) & ~reach
        if new == 0:
            return reach, _above(sure, most) & _above(sure, heights)
        reach |= new
        while new:
            views = _views(rules, lowest_bit(new), board[STACKS])
            a, b, c, d, e, f = a | views[0], b | views[1], c | views[2], d | views[3], e | views[4], f | views[5]
            new &= new - 1


@inner
def _moves(rules: Pointer, record: Pointer, out: Pointer) -> int:
    board, seat = words_at(record, rules[BOARD]), record[SEAT]
    own = _count(_seen(board, seat))
    heights = board[HEIGHT], board[HEIGHT + 1], board[HEIGHT + 2]
    cells = _placements(rules, own, _count(_seen(board, 1 - seat)), heights)
    out[0], count = PASS, 0
    while cells:
        cell = lowest_bit(cells)
        out[count] = cell << 3 | own[0] >> cell & 1 | (own[1] >> cell & 1) << 1 | (own[2] >> cell & 1) << 2
        cells &= cells - 1
        count += 1
    return max(count, 1)


@inner
def _play(rules: Pointer, record: Pointer, move: int) -> None:
    board, seat = words_at(record, rules[BOARD]), record[SEAT]
    record[SEAT] = 1 - seat
    if move == PASS:
        return
    cell = move >> 3
    board[OWNED + seat] |= 1 << cell
    board[OWNED + 1 - seat] &= ~(1 << cell)
    board[STACKS] |= 1 << cell
    for bit in range(3):
        board[HEIGHT + bit] = board[HEIGHT + bit] & ~(1 << cell) | (move >> bit & 1) << cell
    views = _views(rules, cell, board[STACKS])
    for direction in range(6):
        board[SEEN + 6 * seat + direction] |= views[direction]
        board[SEEN + 6 * (1 - seat) + direction] &= ~views[direction]


@inner
def _image(rules: Pointer, symmetry: int, mask: int) -> int:
    """A bitboard under one of the symmetries; number -1 leaves it alone."""
    if symmetry < 0:
        return mask
    images, image = words_at(rules, RAYS + (6 + symmetry) * rules[CELLS]), 0
    while mask:
        image |= images[lowest_bit(mask)]
        mask &= mask - 1
    return image


@inline
def _append(words: Pointer, start: int, mask: int, bits: int) -> None:
    words[start >> 6] |= mask << (start & 63)
    if (start & 63) + bits > 64:
        words[(start >> 6) + 1] = shift_right(mask, 64 - (start & 63))


@inner
def _write_key(rules: Pointer, record: Pointer) -> None:
    """The key says who owns each cell. The dominance mask has a bit for each level that Red has or White lacks."""
    board, key, cells = words_at(record, rules[BOARD]), words_at(record, KEY), rules[CELLS]
    red, white, chosen = board[OWNED], board[OWNED + 1], -1
    least = red, white
    if 2 * popcount(board[STACKS]) <= cells:  # fuller boards seldom meet their own images
        for symmetry in range(rules[SYMMETRIES]):
            image = _image(rules, symmetry, red)
            if image <= least[0] and (image, _image(rules, symmetry, white)) < least:
                least, chosen = (image, _image(rules, symmetry, white)), symmetry
    for word in range(rules[BOARD] - KEY):
        key[word] = 0
    key[0] = rules[NAME] << 1 | record[SEAT]
    _append(key, NAME_BITS + 1, least[0], cells)
    _append(key, NAME_BITS + 1 + cells, least[1], cells)
    ones, twos, fours = board[HEIGHT], board[HEIGHT + 1], board[HEIGHT + 2]
    start = 64 * (rules[DOMINANCE_MASK] - KEY)
    for tall in (twos | fours, ones & twos | fours, fours, fours & (ones | twos), fours & twos):
        _append(key, start, _image(rules, chosen, red & tall | white & ~tall), cells)
        start += cells


@inner
def _assess(rules: Pointer, record: Pointer) -> None:
    board, cells = words_at(record, rules[BOARD]), rules[CELLS]
    red, white = board[OWNED], board[OWNED + 1]
    record[LOW], record[HIGH] = -cells, cells
    if rules[SETTLED]:
        unsure = rules[UNSURE] & ~red & ~white
        red_reach, red_loses = _reach(rules, board, 0)
        white_reach, white_loses = _reach(rules, board, 1)
        record[LOW] += 2 * (cells - popcount(white_reach & ~white_loses)) - popcount(
            unsure & ~white_reach & ~white_loses
        )
        record[HIGH] -= 2 * (cells - popcount(red_reach & ~red_loses)) - popcount(unsure & ~red_reach & ~red_loses)
        settled = red & ~white_reach | white & ~red_reach  # these count as 6-stacks
        board[HEIGHT] &= ~settled
        board[HEIGHT + 1] |= settled
        board[HEIGHT + 2] |= settled
    heights = board[HEIGHT], board[HEIGHT + 1], board[HEIGHT + 2]
    red_sight, white_sight = _count(_seen(board, 0)), _count(_seen(board, 1))
    if _above(red_sight, heights) | _above(white_sight, heights) == 0:
        record[LOW] = record[HIGH] = popcount(red) - popcount(white)
    if record[LOW] < record[HIGH]:
        red_takes = _above(red_sight, heights) & ~_above(white_sight, red_sight)
        white_takes = _above(white_sight, heights) & ~_above(red_sight, white_sight)
        control = popcount((red | red_takes) & ~white_takes) - popcount((white | white_takes) & ~red_takes)
        record[ORDER] = 16 * (4 * control + _total(red_sight) - _total(white_sight) + record[LOW] + record[HIGH])
        _write_key(rules, record)


search = searcher(_moves, _play, _assess)
