"""Tsuro on flat arrays, for any grid, box and size of hand. All that depends on those is in tables.

A *kind* is the number of a tile among the box's different tiles. A hand is a sorted list of kinds, and the pile is a
count of each, so nothing is ever shuffled.
"""

from tsurolab.games.kernels import CHANCE, CHOICES, HEADER, PLAYER, SURVIVORS, Kernel, nth_member
from tsurolab.games.path_kernel import FIRST_POINT, end_of_path, first_from, join
from tsurolab.runner.bits import Pointer, bytes_at, lowest_bit, popcount, shorts_at, words_at
from tsurolab.runner.jit import inline, inner
from tsurolab.runner.randomness import below, next_word

# rules: these words, the point of each notch, and the table. A name in _AT is where a part of the board begins.
PLAYERS, SUICIDE, OPEN_POOL, NOTCHES, NOTCH_WORDS, FREE_NOTCHES_AT, TILES = range(7)
SPOILS, HAND, HAND_WORDS, TRADE_WORDS, KIND_WORDS, TURNS, PORT_MASK, PATHS, MATE_WORDS, ENTRY_WORDS = range(7, 17)
HANDS_AT, TRADE_AT, COPIES_AT, KINDS_AT, LEGAL_AT, AT_HAND_AT, TABLE, NOTCH_POINTS = range(17, 25)
NO_SPOILS, SWAPS, PICKS = range(3)
# The table has an entry for each placement, 8 * kind + orientation: each port's mate, the paths, and 1 if it exists.

# board: these words, the path links, and the parts that `rules` points to. PILE counts tiles, and KINDS different ones.
MOVER, DRAWER, DRAGON, PILE, SHORT, LAID, SEATED, WINNERS, STARTS = range(HEADER, HEADER + 9)
KINDS, TRADING, LINKS = range(STARTS + 8, STARTS + 11)
OFFERED, GIVEN, UNTRADED = range(3)  # the lists of a trade. The last is the part of the trader's hand that was theirs.
NOBODY = -1
END = 0x7FFF  # fills a list after its last kind

# Moves: DRAW or PICK + a kind, NOTCH + a notch's number, LAY + a placement, DONE, or SWAP + MOST_KINDS * mine + theirs.
MOST_KINDS = 4096
DRAW, NOTCH, LAY, PICK, DONE, SWAP = 128, 1 << 13, 1 << 16, 1 << 17, 1 << 18, 1 << 24


@inline
def _insert(kinds: Pointer, room: int, kind: int) -> None:
    before = -1
    for at in range(room):  # with no branch for random play to mispredict
        kinds[at], before = max(before, min(kinds[at], kind)), kinds[at]


@inline
def _remove(kinds: Pointer, room: int, kind: int) -> None:
    for at in range(room):
        kinds[at] = kinds[at + (kinds[at] >= kind)]


@inline
def _length(kinds: Pointer) -> int:
    length = 0
    while kinds[length] != END:
        length += 1
    return length


@inline
def _hand(rules: Pointer, board: Pointer, seat: int) -> Pointer:
    return shorts_at(board, rules[HANDS_AT] + seat * rules[HAND_WORDS])


@inline
def _traded(rules: Pointer, board: Pointer, part: int) -> Pointer:
    return shorts_at(board, rules[TRADE_AT] + part * rules[TRADE_WORDS])


@inline
def _add_to_pile(rules: Pointer, board: Pointer, kind: int, copies: int) -> None:
    before = board[rules[COPIES_AT] + kind]
    changed = (before == 0) | (before + copies == 0)
    board[rules[COPIES_AT] + kind] = before + copies
    board[rules[KINDS_AT] + (kind >> 6)] ^= changed << (kind & 63)
    board[KINDS] += changed * copies
    board[PILE] += copies


@inner
def _empty_into_pile(rules: Pointer, board: Pointer, kinds: Pointer) -> int:
    """Returns how many tiles the list held."""
    length = _length(kinds)
    for at in range(length):
        _add_to_pile(rules, board, kinds[at], 1)
        kinds[at] = END
    return length


@inline
def _random_kind(rules: Pointer, board: Pointer, word: int) -> int:
    n = below(word, board[PILE])
    if board[PILE] == board[KINDS]:
        return nth_member(words_at(board, rules[KINDS_AT]), rules[KIND_WORDS], n)
    kind, copies = 0, words_at(board, rules[COPIES_AT])
    while n >= copies[kind]:
        n -= copies[kind]
        kind += 1
    return kind


@inline
def _different(kinds: Pointer, room: int, out: Pointer) -> int:
    count = 0
    for at in range(room):
        out[count] = kinds[at]
        count += kinds[at] != kinds[at + 1]
    return count


@inner
def _begin_turn(rules: Pointer, board: Pointer) -> None:
    seat = board[MOVER]
    if board[SEATED] < rules[PLAYERS]:
        board[PLAYER], board[CHOICES] = seat, rules[NOTCHES] - seat
        return
    kinds, count = shorts_at(board, rules[AT_HAND_AT]), 0
    if rules[OPEN_POOL]:
        for word in range(rules[KIND_WORDS]):
            members = board[rules[KINDS_AT] + word]
            while members:
                kinds[count], count = 64 * word + lowest_bit(members), count + 1
                members ^= 1 << lowest_bit(members)
    else:
        while _hand(rules, board, seat)[0] == END:
            seat = first_from(board[SURVIVORS], seat + 1)
        count = _different(_hand(rules, board, seat), rules[HAND], kinds)
    links, legal, choices = shorts_at(board, LINKS), shorts_at(board, rules[LEGAL_AT]), 0
    point, mask, table, size = links[seat], rules[PORT_MASK], words_at(rules, rules[TABLE]), rules[ENTRY_WORDS]
    for may_die in range(rules[SUICIDE], 2):
        for turn in range(rules[TURNS]):
            for at in range(count):
                legal[choices] = placement = 8 * kinds[at] + turn
                mates = bytes_at(table, size * placement)
                choices += mates[8 * size - 1] & (may_die | (end_of_path(links, point, mates, mask) >= FIRST_POINT))
        if choices:
            break
    board[MOVER], board[PLAYER], board[CHOICES] = seat, seat, choices


@inline
def end_turn(rules: Pointer, board: Pointer, out: int) -> None:
    """After a tile is laid, and the seats in `out` have lost their pawns."""
    seat, before = board[MOVER], board[SURVIVORS]
    board[LAID] += 1
    board[SURVIVORS] = survivors = before & ~out
    board[SHORT] = (board[SHORT] | (1 - rules[OPEN_POOL]) << seat) & survivors
    if popcount(survivors) <= 1 or board[LAID] == rules[TILES]:
        board[WINNERS], board[CHOICES] = survivors if survivors else before, 0
    else:
        board[MOVER] = first_from(survivors, seat + 1)


@inline
def _lay(rules: Pointer, board: Pointer, placement: int) -> int:
    """Returns the seats that are put out."""
    seat, links = board[MOVER], shorts_at(board, LINKS)
    if rules[OPEN_POOL]:
        _add_to_pile(rules, board, placement >> 3, -1)
    else:
        _remove(_hand(rules, board, seat), rules[HAND], placement >> 3)
    paths = bytes_at(rules, rules[TABLE] + rules[ENTRY_WORDS] * placement + rules[MATE_WORDS])
    out = join(links, links[seat] & ~rules[PORT_MASK], paths, rules[PATHS])
    end_turn(rules, board, out)
    return out


@inline
def _give(rules: Pointer, board: Pointer, seat: int, kind: int) -> None:
    hand = _hand(rules, board, seat)
    _insert(hand, rules[HAND], kind)
    board[SHORT] ^= (hand[rules[HAND] - 1] != END) << seat


@inline
def seat_pawn(rules: Pointer, board: Pointer, links: Pointer, notch: int) -> None:
    seat, point = board[MOVER], rules[NOTCH_POINTS + notch]
    links[seat], links[point] = point, seat
    board[rules[FREE_NOTCHES_AT] + (notch >> 6)] ^= 1 << (notch & 63)
    board[STARTS + seat], board[SEATED] = notch, seat + 1
    board[MOVER] = seat + 1 if seat + 1 < rules[PLAYERS] else 0


@inline
def goes_to_draw(board: Pointer, seat: int) -> bool:
    """Find who draws next, round from `seat`. If the pile is empty, they take the dragon."""
    board[DRAGON] = NOBODY
    if board[SHORT] and seat != NOBODY:
        short = first_from(board[SHORT], seat)
        if board[PILE]:
            board[DRAWER], board[PLAYER] = short, CHANCE
            return True
        board[DRAGON] = short
    return False


@inner
def _nth_trade(rules: Pointer, board: Pointer, n: int) -> int:
    """Move number n of a trade; or, for n = -1, how many there are."""
    offered, mine, count = _traded(rules, board, OFFERED), _traded(rules, board, UNTRADED), 0
    picks = rules[SPOILS] == PICKS
    for own in range(1 if picks else _length(mine)):
        for other in range(_length(offered) if picks or mine[own] != mine[own + 1] else 0):
            if offered[other] != offered[other + 1] and (picks or offered[other] != mine[own]):
                if count == n:
                    return int(offered[other] + (PICK if picks else SWAP + MOST_KINDS * mine[own]))
                count += 1
    return DONE if n >= 0 else count + 1 - picks


@inner
def _open_trade(rules: Pointer, board: Pointer, seat: int, out: int) -> int:
    """Put the hands of those who are `out` on offer. Returns who may trade first."""
    offered, room = _traded(rules, board, OFFERED), rules[PLAYERS] * rules[HAND]
    for other in range(rules[PLAYERS]):
        hand = _hand(rules, board, other)
        for at in range(_length(hand) if out >> other & 1 else 0):
            _insert(offered, room, hand[at])
            hand[at] = END
    if rules[SPOILS] == PICKS:
        return first_from(board[SHORT], board[DRAGON]) if board[DRAGON] != NOBODY and board[SHORT] else NOBODY
    _copy_hand(rules, board, seat)
    return seat if _hand(rules, board, seat)[0] != END else NOBODY


@inline
def _copy_hand(rules: Pointer, board: Pointer, seat: int) -> None:
    for at in range(rules[HAND]):
        _traded(rules, board, UNTRADED)[at] = _hand(rules, board, seat)[at]


@inner
def _trade(rules: Pointer, board: Pointer, seat: int, move: int) -> int:
    """Returns who trades next."""
    offered, room, theirs = _traded(rules, board, OFFERED), rules[PLAYERS] * rules[HAND], move % MOST_KINDS
    if move == DONE:
        return NOBODY
    _remove(offered, room, theirs)
    if move < SWAP:
        _give(rules, board, seat, theirs)
        return first_from(board[SHORT], seat + 1) if board[SHORT] else NOBODY
    mine = (move - SWAP) // MOST_KINDS
    _remove(_traded(rules, board, UNTRADED), rules[HAND], mine)
    _insert(_traded(rules, board, GIVEN), rules[HAND], mine)
    _remove(_hand(rules, board, seat), rules[HAND], mine)
    _insert(_hand(rules, board, seat), rules[HAND], theirs)
    return seat


@inner
def _goes_to_trade(rules: Pointer, board: Pointer, trader: int) -> bool:
    offered, given = _traded(rules, board, OFFERED), _traded(rules, board, GIVEN)
    board[TRADING] = trader != NOBODY and min(offered[0], given[0]) != END
    if board[TRADING]:
        board[PLAYER], board[CHOICES] = trader, _nth_trade(rules, board, -1)
    else:
        _empty_into_pile(rules, board, offered)
        _empty_into_pile(rules, board, given)
    return bool(board[TRADING])


@inline
def nth(rules: Pointer, board: Pointer, n: int) -> int:
    if board[PLAYER] == CHANCE:
        return DRAW + nth_member(words_at(board, rules[KINDS_AT]), rules[KIND_WORDS], n)
    if board[SEATED] < rules[PLAYERS]:
        return NOTCH + nth_member(words_at(board, rules[FREE_NOTCHES_AT]), rules[NOTCH_WORDS], n)
    return _nth_trade(rules, board, n) if board[TRADING] else int(LAY + shorts_at(board, rules[LEGAL_AT])[n])


@inline
def draw(rules: Pointer, board: Pointer, word: int) -> int:
    return DRAW + _random_kind(rules, board, word)


@inline
def play(rules: Pointer, board: Pointer, move: int) -> bool:
    seat, is_placement = board[PLAYER], LAY <= move < PICK
    first = seat if board[DRAGON] == NOBODY else board[DRAGON]  # to draw
    if seat == CHANCE:
        _add_to_pile(rules, board, move - DRAW, -1)
        _give(rules, board, board[DRAWER], move - DRAW)
        first = board[DRAWER] + 1
    elif move < LAY:
        seat_pawn(rules, board, shorts_at(board, LINKS), move - NOTCH)
        first = NOBODY
    elif is_placement:
        out = _lay(rules, board, move - LAY)
        has_spoils = out and rules[SPOILS] and not board[WINNERS]
        if has_spoils and _goes_to_trade(rules, board, _open_trade(rules, board, seat, out)):
            return True
        while out:
            _empty_into_pile(rules, board, _hand(rules, board, lowest_bit(out)))
            out &= out - 1
        if board[WINNERS]:
            return True
    else:
        if _goes_to_trade(rules, board, _trade(rules, board, seat, move)):
            return False
        first = seat + 1 if move < DONE else first
    if goes_to_draw(board, first):
        board[CHOICES] = board[KINDS]
    else:
        _begin_turn(rules, board)
    return is_placement


@inline
def winners(rules: Pointer, board: Pointer) -> int:
    seats: int = board[WINNERS]
    return seats


@inline
def column(rules: Pointer, board: Pointer, n: int) -> int:
    return board[STARTS + n] if n < rules[PLAYERS] else popcount(board[SURVIVORS])


@inner
def _deal(rules: Pointer, board: Pointer, kinds: Pointer, stream: int) -> int:
    """Fill a list afresh from the pile, to which its tiles have been added."""
    for length in range(_length(kinds)):
        stream, word = next_word(stream)
        kind = _random_kind(rules, board, word)
        _add_to_pile(rules, board, kind, -1)
        kinds[length] = END
        _insert(kinds, length + 1, kind)
    return stream


@inner
def redeal(rules: Pointer, board: Pointer, seat: int, stream: int) -> int:
    players, hidden_trade = rules[PLAYERS], board[TRADING] and seat != board[PLAYER]
    for dealing in range(2):
        for n in range(players + 2 * hidden_trade):
            kinds = _hand(rules, board, n) if n < players else _traded(rules, board, n - players)
            if n != seat and dealing:
                stream = _deal(rules, board, kinds, stream)
            for at in range(0 if n == seat or dealing else _length(kinds)):
                _add_to_pile(rules, board, kinds[at], 1)
    if hidden_trade:
        mine = _traded(rules, board, UNTRADED)
        _copy_hand(rules, board, board[PLAYER])
        for _ in range(_length(_traded(rules, board, GIVEN))):
            stream, word = next_word(stream)
            _remove(mine, rules[HAND], mine[below(word, _length(mine))])
    if board[TRADING]:
        board[CHOICES] = _nth_trade(rules, board, -1)
    elif board[PLAYER] == CHANCE:
        board[CHOICES] = board[KINDS]
    elif board[CHOICES]:
        _begin_turn(rules, board)
    return stream


KERNEL = Kernel(nth, draw, play, winners, column, redeal)
