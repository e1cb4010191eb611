"""Tumbleweed on flat arrays. Each cell remembers what it sees, and each colour the set of cells where it can place."""

from tsurolab.games.kernels import CHOICES, HEADER, PLAYER, Kernel, nth_member
from tsurolab.games.tumbleweed.board import OFF
from tsurolab.games.tumbleweed.stacks import STEADY_LIMIT
from tsurolab.runner.bits import Pointer, ints_at, popcount, words_at
from tsurolab.runner.jit import inline, inner

# rules: these words, then eight ints a cell, of which the first six are its neighbours
CELLS, WORDS, VOLUNTARY_PASS, NO_SUICIDE, CAPTURE_DELAY, ABSTRACT_PLAY = range(6)
BANS_FIRST_PASS, ENDS_WHEN_STEADY, NEUTRAL, KOMI, NEIGHBOURS = range(6, 11)  # KOMI is doubled

# board: these words, then Red's and White's sets of open cells (WORDS each), then an int a cell
PHASE, PASSES, DELAYED, OPENING, STEADY, SCORES, RED_START, WHITE_START, PLACEMENTS, OPEN = range(HEADER, HEADER + 10)
PLAY, SETUP, COLOUR = range(3)

# A cell's int: a bit for each direction in which it sees Red, the same for White from bit 8, and from bit 16 its stack.
STACK = 16
OWNER = 19  # 1 for Red, 2 for White, 3 for neutral

# Moves: a cell's number, one of these, or CELLS * (1 + red) + white for a set-up.
PASS, TAKE_RED, TAKE_WHITE = -1, -2, -3


@inline
def cells_of(rules: Pointer, board: Pointer) -> Pointer:
    return ints_at(board, OPEN + 2 * rules[WORDS])


@inline
def open_cells(rules: Pointer, board: Pointer, seat: int) -> Pointer:
    return words_at(board, OPEN + seat * rules[WORDS])


@inline
def seen_by(value: int, seat: int) -> int:
    """How many of a colour's stacks a cell sees, from the cell's int."""
    return popcount(value >> 8 * seat & 63)


@inline
def height_of(value: int) -> int:
    return value >> STACK & 7


@inline
def _refresh(red_open: Pointer, white_open: Pointer, no_suicide: int, cell: int, value: int) -> None:
    red, white, height = seen_by(value, 0), seen_by(value, 1), height_of(value)
    red_may, white_may = red > height, white > height
    if no_suicide:
        red_may, white_may = red_may and red >= white, white_may and white >= red
    word, bit = cell >> 6, cell & 63
    red_open[word] = red_open[word] & ~(1 << bit) | red_may << bit
    white_open[word] = white_open[word] & ~(1 << bit) | white_may << bit


@inline
def _place(rules: Pointer, board: Pointer, cell: int, seat: int, height: int) -> None:
    cells, neighbours, no_suicide = cells_of(rules, board), ints_at(rules, NEIGHBOURS), rules[NO_SUICIDE]
    red_open, white_open = open_cells(rules, board, 0), open_cells(rules, board, 1)
    before = cells[cell]
    value = before & 0xFFFF | height << STACK | seat + 1 << OWNER
    cells[cell] = value
    _refresh(red_open, white_open, no_suicide, cell, value)
    if before >> OWNER == seat + 1:  # about half of all moves reinforce, and change nobody's view
        return
    for direction in range(6):
        hidden, shown = ~(0x101 << direction), 1 << direction + 8 * seat
        other = neighbours[8 * cell + direction]
        while other != OFF:
            value = cells[other] & hidden | shown
            cells[other] = value
            _refresh(red_open, white_open, no_suicide, other, value)
            if value >> STACK:
                break
            other = neighbours[8 * other + direction]


@inline
def _count(members: Pointer, words: int) -> int:
    count = 0
    for word in range(words):
        count += popcount(members[word])
    return count


@inner
def scores(rules: Pointer, board: Pointer) -> int:
    """Red's score in the low half of a word, and White's in the high half."""
    cells, red, white = cells_of(rules, board), 0, 0
    for cell in range(rules[CELLS]):
        value = cells[cell]
        lead = seen_by(value, 0) - seen_by(value, 1) if rules[ABSTRACT_PLAY] and not value >> STACK else 0
        red += (value >> OWNER == 1) | (lead > 0)
        white += (value >> OWNER == 2) | (lead < 0)
    return red | white << 32


@inline
def margin(rules: Pointer, board: Pointer) -> int:
    """Red's lead before komi."""
    both = scores(rules, board)
    return (both & 0xFFFFFFFF) - (both >> 32)


@inline
def _begin_turn(rules: Pointer, board: Pointer, seat: int) -> None:
    placements = _count(open_cells(rules, board, seat), rules[WORDS])
    choices = placements + (rules[VOLUNTARY_PASS] & ~board[OPENING])
    if not placements:
        choices = 1 if rules[ABSTRACT_PLAY] or _count(open_cells(rules, board, 1 - seat), rules[WORDS]) else 0
    board[PLAYER], board[PLACEMENTS] = seat, placements
    board[CHOICES] = 0 if board[PASSES] == 2 or board[STEADY] > STEADY_LIMIT else choices


@inner
def _apply_variants(rules: Pointer, board: Pointer, opponent: int, move: int) -> None:
    cell = board[DELAYED]
    if cell != OFF:
        red_open, white_open = open_cells(rules, board, 0), open_cells(rules, board, 1)
        _refresh(red_open, white_open, rules[NO_SUICIDE], cell, cells_of(rules, board)[cell])
    board[DELAYED] = OFF
    if rules[CAPTURE_DELAY] and move >= 0:
        theirs = open_cells(rules, board, opponent)
        if theirs[move >> 6] >> (move & 63) & 1:
            theirs[move >> 6] ^= 1 << (move & 63)
            board[DELAYED] = move
    board[OPENING] = 0
    if rules[ENDS_WHEN_STEADY]:
        both = scores(rules, board)
        board[STEADY] = board[STEADY] + 1 if board[STEADY] == STEADY_LIMIT or both == board[SCORES] else 1
        board[SCORES] = both


@inner
def _play_pie_rule(rules: Pointer, board: Pointer, move: int) -> None:
    if board[PHASE] == SETUP:
        board[RED_START], board[WHITE_START] = move // rules[CELLS] - 1, move % rules[CELLS]
        for seat in range(2):
            _place(rules, board, board[RED_START + seat], seat, 1)
        board[PHASE], board[PLAYER], board[CHOICES] = COLOUR, 1, 2
    else:
        board[PHASE], board[OPENING] = PLAY, rules[BANS_FIRST_PASS]
        board[SCORES] = scores(rules, board) if rules[ENDS_WHEN_STEADY] else 0
        _begin_turn(rules, board, board[PLAYER] - 1)


@inline
def nth(rules: Pointer, board: Pointer, n: int) -> int:
    if n < board[PLACEMENTS]:
        return nth_member(open_cells(rules, board, board[PLAYER]), rules[WORDS], n)
    if board[PHASE] != SETUP:
        return PASS if board[PHASE] == PLAY else TAKE_RED - n
    cells: int = rules[CELLS]
    neutral: int = rules[NEUTRAL]  # past the last cell if there is none
    others = cells - 1 - (neutral < cells)
    red, white = n // others, n % others
    white += white >= red
    red += red >= neutral
    white += white >= neutral
    return cells * (1 + red) + white


@inline
def play(rules: Pointer, board: Pointer, move: int) -> bool:
    if board[PHASE] != PLAY:
        _play_pie_rule(rules, board, move)
        return False
    seat = board[PLAYER]
    if move == PASS:
        board[PASSES] += rules[VOLUNTARY_PASS] | rules[ABSTRACT_PLAY] | board[PASSES]
    else:
        board[PASSES] = 0
        _place(rules, board, move, seat, seen_by(cells_of(rules, board)[move], seat))
    if rules[CAPTURE_DELAY] | rules[ABSTRACT_PLAY]:
        _apply_variants(rules, board, 1 - seat, move)
    _begin_turn(rules, board, 1 - seat)
    return move != PASS


@inline
def winners(rules: Pointer, board: Pointer) -> int:
    lead: int = 2 * margin(rules, board) - rules[KOMI]
    return (lead >= 0) + 2 * (lead <= 0)


@inline
def column(rules: Pointer, board: Pointer, n: int) -> int:
    value: int = board[RED_START + n] if n < 2 else 2 * margin(rules, board) - rules[KOMI] >> 1
    return value


@inline
def _no_chance(rules: Pointer, board: Pointer, word: int) -> int:
    return PASS


@inline
def _nothing_hidden(rules: Pointer, board: Pointer, seat: int, stream: int) -> int:
    return stream


KERNEL = Kernel(nth, _no_chance, play, winners, column, _nothing_hidden)
