"""The compiled search for play: principal variation search, with iterative deepening, under an evaluation function.

It does not search a move whose static value is far off (futility pruning), so it proves nothing.
Two players take turns, and every value is the mover's. A game takes part through two callbacks on a record, which is
a run of 64-bit words that begins with the header below.

- `expand(rules, record, out)` lists the moves worth trying, at least one, as `entry` packs them, each with the static
  value of the position that it leads to. It returns their number. One such call is a *node*.
- `play(rules, record, move)` changes the record, its header included.
"""

from collections.abc import Callable
from typing import Any

from tsurolab.games.kernels import Words, copy_words
from tsurolab.runner.bits import Pointer, prefetch, words_at
from tsurolab.runner.jit import compiled_lean, inline, inner

UNIT = 256  # the value of one point of margin
INFINITY = 1 << 33

# A record's header. A game that is OVER has a SCORE. `expand` sets WINNING to a move that wins at once, or NO_MOVE.
HASH, OVER, SCORE, WINNING, HEADER = range(5)
MOVE_BITS = 21
NO_MOVE = (1 << MOVE_BITS) - 1

# The words of a run: its shape, where it stopped, and the best that it has found, with a line of LENGTH moves.
RECORD_WORDS, PLY_WORDS, PLY, NODES, FINISHED_DEPTH, VALUE, LENGTH, LINE = range(8)
MOST_DEPTH = 40
QUIESCENCE_PLIES = 4
PLIES = MOST_DEPTH + QUIESCENCE_PLIES + 2
RUN_WORDS = LINE + PLIES
BETWEEN_DEPTHS = -1  # as the PLY of a run

# Each ply of the stack holds a frame, a record and its moves.
_ALPHA, _BETA, _DEPTH, _FLOOR, _BEST, _MOVE, _HINT, _KILLER, _COUNT, _TRIED, _PLAYED, _LENGTH, _LINE = range(13)
RECORD = _LINE + PLIES + 5

_PENDING = INFINITY + 1  # in place of a value: a child has been set up, and must be searched first
_LOWER, _UPPER = 1, 2  # what a value in the table is known to be; both if it is exact
_VALUE_SHIFT = MOVE_BITS + 8


@inline
def entry(move: int, value: int, is_capture: bool) -> int:
    """A move in one word. Entries sort by value."""
    return (value << 1 | is_capture) << MOVE_BITS | move


@inline
def _value_of(packed: int) -> int:
    return packed >> MOVE_BITS + 1


@inline
def _swing(depth: int) -> int:
    """How far a search of this depth is taken to move a static value, at most."""
    return UNIT * (3 * depth - 2) // 2 if depth > 1 else 0


@inline
def _slot(table: Pointer, slots: int, record: Pointer) -> Pointer:
    return words_at(table, 2 * (record[HASH] & slots - 1))


@inline
def _bring_forward(moves: Pointer, frame: Pointer) -> int:
    """The next move to try: the table's, then the best by static value, with the killer move no later than third."""
    first, wanted = frame[_TRIED], NO_MOVE
    if first == 0:
        wanted = frame[_HINT]
    elif first == 2:
        wanted = frame[_KILLER]
    chosen, top = first, moves[first]
    for number in range(first, frame[_COUNT]):
        if moves[number] & NO_MOVE == wanted:
            chosen = number
            break
        if moves[number] > top:
            chosen, top = number, moves[number]
    moves[first], moves[chosen] = moves[chosen], moves[first]
    frame[_TRIED] += 1
    return int(moves[first])


@inline
def _frontier(moves: Pointer, frame: Pointer) -> None:
    """At the last ply a quiet move has its static value. Only the captures that promise more are left to search."""
    quiet, captures = entry(NO_MOVE, -INFINITY, False), 0
    deeper = frame[_DEPTH] > 1 - QUIESCENCE_PLIES
    for number in range(frame[_COUNT]):
        if deeper and moves[number] >> MOVE_BITS & 1:
            moves[captures], captures = moves[number], captures + 1
        else:
            quiet = max(quiet, moves[number])
    frame[_COUNT], frame[_BEST], frame[_MOVE] = captures, _value_of(quiet), quiet & NO_MOVE
    frame[_ALPHA] = max(frame[_ALPHA], frame[_BEST])
    frame[_LINE], frame[_LENGTH] = frame[_MOVE], 1


@inline
def _ask(child: Pointer, alpha: int, beta: int, depth: int) -> int:
    child[_ALPHA], child[_BETA], child[_DEPTH] = -beta, -alpha, depth
    return _PENDING


@inline
def _take(frame: Pointer, child: Pointer, value: int) -> int:
    """Take in a child's value, unless it did so well in a null window that it needs the full one."""
    alpha, beta = frame[_ALPHA], frame[_BETA]
    if alpha < value < beta and child[_FLOOR] > -beta:
        return _ask(child, alpha, beta, frame[_DEPTH] - 1)
    if value > frame[_BEST]:
        frame[_BEST] = value
    if value > alpha:
        frame[_ALPHA], frame[_MOVE] = value, frame[_PLAYED]
        frame[_LINE], frame[_LENGTH] = frame[_PLAYED], 1 + child[_LENGTH]
        copy_words(words_at(child, _LINE), words_at(frame, _LINE + 1), child[_LENGTH])
    return 0


@inline
def _leave(table: Pointer, slots: int, frame: Pointer) -> int:
    best, record = frame[_BEST], words_at(frame, RECORD)
    known = _LOWER * (best > frame[_FLOOR]) | _UPPER * (best < frame[_BETA])
    slot, depth = _slot(table, slots, record), frame[_DEPTH] + QUIESCENCE_PLIES
    slot[0], slot[1] = record[HASH], ((best << 6 | depth) << 2 | known) << MOVE_BITS | frame[_MOVE]
    if best >= frame[_BETA]:
        frame[_KILLER] = frame[_MOVE]
    return int(best)


def deepener(expand: Callable[..., int], play: Callable[..., None]) -> Any:
    """The search for one game: `deepen(rules, table, stack, run, depth, nodes)`.

    The root's record is in the stack's first ply. The search deepens up to `depth`, and returns whether it got there.
    Once past depth 1, it stops after so many more `nodes`, and goes on from there when called again.
    """

    @inner
    def enter(rules: Pointer, table: Pointer, slots: int, frame: Pointer, run: Pointer) -> int:
        """A position's value, if that needs no search. Otherwise its moves are listed."""
        record, depth, alpha, beta = words_at(frame, RECORD), frame[_DEPTH], frame[_ALPHA], frame[_BETA]
        frame[_LENGTH], frame[_FLOOR], frame[_HINT] = 0, alpha, NO_MOVE
        if record[OVER]:
            return int(record[SCORE])
        slot, is_scout = _slot(table, slots, record), beta - alpha == 1
        if slot[0] == record[HASH] and slot[1]:
            value, known = slot[1] >> _VALUE_SHIFT, slot[1] >> MOVE_BITS
            enough = is_scout and known >> 2 & 63 >= depth + QUIESCENCE_PLIES
            if enough and known & (_LOWER if value >= beta else _UPPER):
                return int(value)
            frame[_HINT] = slot[1] & NO_MOVE
        moves = words_at(record, run[RECORD_WORDS])
        frame[_COUNT] = expand(rules, record, moves)
        frame[_TRIED], frame[_BEST], frame[_MOVE] = 0, -INFINITY, frame[_HINT]
        run[NODES] += 1
        if depth <= 1:
            _frontier(moves, frame)
        elif is_scout:
            top = moves[0]
            for number in range(frame[_COUNT]):
                top = max(top, moves[number])
            if _value_of(top) - _swing(depth) >= beta:  # reverse futility pruning
                return int(beta)
        return _PENDING

    @inner
    def try_next(rules: Pointer, table: Pointer, slots: int, frame: Pointer, run: Pointer) -> int:
        """Set up the next child, or else give the position's value."""
        alpha, beta, depth, record = frame[_ALPHA], frame[_BETA], frame[_DEPTH], words_at(frame, RECORD)
        is_scout, child = beta - frame[_FLOOR] == 1, words_at(frame, run[PLY_WORDS])
        while alpha < beta and frame[_TRIED] < frame[_COUNT]:
            number = frame[_TRIED]
            move = _bring_forward(words_at(record, run[RECORD_WORDS]), frame)
            hope = _value_of(move) + _swing(depth)
            if hope <= alpha and (is_scout or depth <= 1) and move & NO_MOVE != frame[_HINT]:  # futility pruning
                frame[_BEST] = max(frame[_BEST], hope)
                if number > 2:
                    break
                continue
            frame[_PLAYED] = move & NO_MOVE
            copy_words(record, words_at(child, RECORD), run[RECORD_WORDS])
            play(rules, words_at(child, RECORD), frame[_PLAYED])
            prefetch(_slot(table, slots, words_at(child, RECORD)))
            return _ask(child, alpha, beta if number == 0 or depth <= 1 else alpha + 1, depth - 1)
        return _leave(table, slots, frame)

    @compiled_lean
    def deepen(rule_words: Words, entries: Words, plies: Words, run_words: Words, depth: int, nodes: int) -> bool:
        rules, table, root = words_at(rule_words, 0), words_at(entries, 0), words_at(plies, 0)
        run, slots = words_at(run_words, 0), len(entries)
        ply, width, stop = run[PLY], run[PLY_WORDS], run[NODES] + nodes
        while ply != BETWEEN_DEPTHS or run[FINISHED_DEPTH] < depth:
            if ply == BETWEEN_DEPTHS:
                ply, root[_ALPHA], root[_BETA], root[_DEPTH] = 0, -INFINITY, INFINITY, run[FINISHED_DEPTH] + 1
            if run[NODES] >= stop and run[FINISHED_DEPTH]:
                run[PLY] = ply
                return False
            frame = words_at(root, ply * width)
            value = enter(rules, table, slots, frame, run)
            if value == _PENDING:
                value = try_next(rules, table, slots, frame, run)
            while value != _PENDING and ply:
                ply, child, frame = ply - 1, frame, words_at(frame, -width)
                value = _take(frame, child, -value) or try_next(rules, table, slots, frame, run)
            if ply == 0 and (root[_LENGTH] or value != _PENDING) and (value != _PENDING or root[_DEPTH] > 1):
                run[VALUE], run[LENGTH] = root[_BEST] if root[_LENGTH] else value, root[_LENGTH]
                copy_words(words_at(root, _LINE), words_at(run, LINE), root[_LENGTH])
            if value == _PENDING:
                ply += 1
            else:
                ply, run[FINISHED_DEPTH] = BETWEEN_DEPTHS, root[_DEPTH]
        run[PLY] = BETWEEN_DEPTHS
        return True

    return deepen
