"""Tumbleweed for the engine's search: lines of sight kept up to date, and the values of all moves in one sweep."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import TooLarge
from tsurolab.games.kernels import Words
from tsurolab.games.protocol import Move
from tsurolab.games.tumbleweed.board import OFF, Board
from tsurolab.games.tumbleweed.stacks import STEADY_LIMIT
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState
from tsurolab.runner.bits import Pointer, bytes_at, ints_at, shorts_at, words_at
from tsurolab.runner.jit import compiled_lean, inline, inner
from tsurolab.runner.randomness import below, mix, next_word
from tsurolab.search.deepening import HASH, HEADER, NO_MOVE, OVER, SCORE, UNIT, WINNING, deepener, entry
from tsurolab.search.heuristic import Heuristic
from tsurolab.theory.tumbleweed import patterns
from tsurolab.theory.tumbleweed.patterns import (
    CAPTURE,
    CHANGED,
    GAIN,
    KIND,
    NEAR,
    NEEDLESS,
    PATTERNS,
    PLACED,
    QUIET,
    ROW,
    STACK_SHIFT,
    SUICIDE,
    WORTH,
)

# rules: these words, and then four words a cell: six ints for its neighbours and one for the noise on a move there.
# After those comes the sweep's working space, likewise. The cell one past the last stands for the wall, and for a pass.
CELLS, TABLES, VOLUNTARY_PASS, LEAST_LEGAL, LEAST_TRIED, CAPTURE_DELAY, TERRITORY, STEADY_ENDS, KOMI = range(9)
NEIGHBOURS = 16
_NOISE = _TOTAL = 6

# record: the search's header, these words, and then a word a cell: a byte for each view, and a short for its pattern
SEAT, PASSES, DELAYED, OPENING, STEADY, SCORES, STACKS_HASH, BOARD = range(HEADER, HEADER + 8)

_VIEWS = (1 << STACK_SHIFT) - 1
_OWNER_SHIFT = STACK_SHIFT + 3
_LEADS = np.sign(patterns.SEEN[0] - patterns.SEEN[1]).astype(np.int8)
LEAST_SPREAD = 0.25  # the fit has no komi and so hardly a draw, which makes it too sure of a very small lead
NOISE = UNIT // 16
MOST_CELLS = NO_MOVE - 1


@inline
def _pattern(record: Pointer, cell: int) -> int:
    return int(shorts_at(record, BOARD)[4 * cell + 3])


@inner
def _scores(rules: Pointer, record: Pointer) -> int:
    """Red's score in the low half of a word, and White's in the high half, before komi."""
    red = white = 0
    for cell in range(rules[CELLS]):
        owner = _pattern(record, cell) >> _OWNER_SHIFT
        lead = bytes_at(_LEADS, 0)[_pattern(record, cell)] if rules[TERRITORY] and not owner else 0
        red += (owner == 1) | (lead > 0)
        white += (owner == 2) | (lead < 0)
    return red | white << 32


@inline
def _lead(rules: Pointer, record: Pointer) -> int:
    """The mover's value, if the game ended now."""
    both = _scores(rules, record)
    return int((UNIT * ((both & 0xFFFFFFFF) - (both >> 32)) - rules[KOMI]) * (1 - 2 * record[SEAT]))


@inline
def _sweep_cell(rules: Pointer, record: Pointer, table: Pointer, cell: int, first: int) -> None:
    """Credit what this cell would gain to the moves that would come into its view, along three of the directions."""
    neighbours, sums = ints_at(rules, NEIGHBOURS), ints_at(rules, NEIGHBOURS + 4 * rules[CELLS] + 4)
    pattern, views = _pattern(record, cell), bytes_at(record, BOARD + cell)
    gains, see_through = shorts_at(table, pattern * ROW // 4), -int(pattern <= _VIEWS)
    for direction in range(first, first + 3):
        beyond = sums[8 * neighbours[8 * cell + direction] + direction] & see_through
        sums[8 * cell + direction] = beyond + gains[2 * views[direction] + 1]
        sums[8 * neighbours[8 * cell + (direction + 3) % 6] + _TOTAL] += beyond + gains[2 * views[direction]]


@inline
def _listed(rules: Pointer, record: Pointer, table: Pointer, value: int, least: int, out: Pointer) -> int:
    neighbours, sums = ints_at(rules, NEIGHBOURS), ints_at(rules, NEIGHBOURS + 4 * rules[CELLS] + 4)
    count, delayed = 0, record[DELAYED]
    for cell in range(rules[CELLS]):
        row = shorts_at(table, _pattern(record, cell) * ROW // 4)
        gain = row[GAIN] + sums[8 * cell + _TOTAL] + neighbours[8 * cell + _NOISE]
        out[count] = entry(cell, value + gain, row[KIND] == CAPTURE)
        count += (row[KIND] >= least) & (cell != delayed)
    return count


@inner
def _expand(rules: Pointer, record: Pointer, out: Pointer) -> int:
    cells: int = rules[CELLS]
    table = words_at(rules, rules[TABLES] + record[SEAT] * PATTERNS * ROW // 4)
    sums, value = ints_at(rules, NEIGHBOURS + 4 * cells + 4), rules[KOMI] * (2 * record[SEAT] - 1)
    sums[8 * cells + _TOTAL] = 0
    for cell in range(cells):
        value += shorts_at(table, 0)[_pattern(record, cell) * ROW + WORTH]
        sums[8 * cell + _TOTAL] = 0
    for cell in range(cells):  # the first three directions lead to later cells, and the others to earlier ones
        _sweep_cell(rules, record, table, cells - 1 - cell, 0)
        _sweep_cell(rules, record, table, cell, 3)
    count, may_pass = _listed(rules, record, table, value, rules[LEAST_TRIED], out), rules[VOLUNTARY_PASS]
    may_pass &= ~record[OPENING]
    if not count and not may_pass:
        count = _listed(rules, record, table, value, rules[LEAST_LEGAL], out)
    record[WINNING] = NO_MOVE
    if record[PASSES] and (may_pass or not count):  # a second pass ends the game
        value = _lead(rules, record)
        record[WINNING] = cells if value > 0 else NO_MOVE
    if not count or record[WINNING] == cells:
        out[count], count = entry(cells, value, False), count + 1
    return count


@inline
def _place(rules: Pointer, record: Pointer, cell: int, seat: int) -> None:
    neighbours, views, shorts = ints_at(rules, NEIGHBOURS), bytes_at(record, BOARD), shorts_at(record, BOARD)
    old = _pattern(record, cell)
    shorts[4 * cell + 3] = new = shorts_at(rules, rules[TABLES])[(seat * PATTERNS + old) * ROW + PLACED]
    record[STACKS_HASH] ^= mix(cell << 5 | old >> STACK_SHIFT) ^ mix(cell << 5 | new >> STACK_SHIFT)
    if old >> _OWNER_SHIFT == 1 + seat:
        return
    for direction in range(6):
        other, view = neighbours[8 * cell + direction], NEAR + 1 + seat
        while other != rules[CELLS]:
            old = _pattern(record, other)
            changed = shorts_at(CHANGED, 0)[(old & _VIEWS) << 6 | views[8 * other + direction] << 3 | view]
            shorts[4 * other + 3], views[8 * other + direction] = old & ~_VIEWS | changed, view
            if old > _VIEWS:
                break
            other, view = neighbours[8 * other + direction], 1 + seat


@inner
def _play(rules: Pointer, record: Pointer, move: int) -> None:
    is_pass = move == rules[CELLS]
    if not is_pass:
        _place(rules, record, move, record[SEAT])
    record[SEAT], record[OPENING], record[PASSES] = 1 - record[SEAT], 0, record[PASSES] + 1 if is_pass else 0
    record[DELAYED] = move if rules[CAPTURE_DELAY] and not is_pass else OFF
    if rules[STEADY_ENDS]:
        both = _scores(rules, record)
        record[STEADY] = record[STEADY] + 1 if record[STEADY] == STEADY_LIMIT or both == record[SCORES] else 1
        record[SCORES] = both
    record[OVER] = record[PASSES] == 2 or record[STEADY] > STEADY_LIMIT
    record[SCORE] = _lead(rules, record) if record[OVER] else 0
    rest = ((record[DELAYED] + 1 << 5 | record[STEADY]) << 2 | record[PASSES]) << 1 | record[SEAT]
    record[HASH] = record[STACKS_HASH] ^ mix(~rest)


@compiled_lean
def _play_in_place(rules: Words, record: Words, move: int) -> None:
    _play(words_at(rules, 0), words_at(record, 0), move)


@compiled_lean
def _fill_in(rule_words: Words, record_words: Words, stacks: NDArray[np.uint8]) -> None:
    """A record's board, from the stacks."""
    rules, record, cells = words_at(rule_words, 0), words_at(record_words, 0), len(stacks)
    neighbours, views, shorts = ints_at(rules, NEIGHBOURS), bytes_at(record, BOARD), shorts_at(record, BOARD)
    for cell in range(cells):
        shorts[4 * cell + 3] = stacks[cell] << STACK_SHIFT
        record[STACKS_HASH] ^= mix(cell << 5 | stacks[cell])
    for direction in range(6):
        for step in range(cells):
            cell = step if direction < 3 else cells - 1 - step
            before, old = neighbours[8 * cell + (direction + 3) % 6], _pattern(record, cell)
            if before == cells or stacks[before]:
                view = NEAR + (0 if before == cells else (stacks[before] >> 3) % 3)
            else:
                view = views[8 * before + direction] % NEAR
            views[8 * cell + direction] = view
            shorts[4 * cell + 3] = old & ~_VIEWS | shorts_at(CHANGED, 0)[(old & _VIEWS) << 6 | view]
    record[SCORES], record[HASH] = _scores(rules, record), record[STACKS_HASH]


@compiled_lean
def _draw_noise(rule_words: Words, stream: int, most: int) -> None:
    neighbours = ints_at(rule_words, NEIGHBOURS)
    for cell in range(rule_words[CELLS]):
        stream, word = next_word(stream)
        neighbours[8 * cell + _NOISE] = below(word, 2 * most + 1) - most


@lru_cache(maxsize=8)
def _geometry(board: Board) -> Words:
    board.check_memory("the engine on a board", 1500)
    ints = np.zeros((2 * len(board) + 2, 8), np.int32)
    ints[: len(board), :6] = np.where(board.neighbours == OFF, len(board), board.neighbours)
    return np.concatenate([np.zeros(NEIGHBOURS, np.int64), ints.ravel().view(np.int64)])


class TumbleweedHeuristic(Heuristic):
    deepen = staticmethod(deepener(_expand, _play))

    def __init__(
        self, state: TumbleweedState, evaluation: patterns.Evaluation | None = None, ends_early: bool = True
    ) -> None:
        """Without `ends_early`, a player passes only for want of a useful move, and never to end the game."""
        game, self._board = state.game, state.board
        if len(state.board) > MOST_CELLS:
            raise TooLarge(f"the engine takes at most {MOST_CELLS:,} playable cells, not {len(state.board):,}")
        self._evaluation = evaluation or patterns.stored_evaluation()
        self._tables = self._evaluation.tables  # `rules` points into them, so they must live as long
        self.rules, self.most_moves = _geometry(state.board).copy(), len(state.board) + 1
        # Under capture_delay a suicide cannot be taken at once, so it may be a good move.
        legal = SUICIDE if game.suicide else NEEDLESS
        tried = legal if game.capture_delay else QUIET
        self.rules[: KOMI + 1] = (
            len(state.board),
            (self._tables.ctypes.data - self.rules.ctypes.data) // 8,  # too large to copy for each move
            game.voluntary_pass and ends_early,
            legal if ends_early else tried,
            tried,
            game.capture_delay,
            game.abstract_play,
            game.ends_when_steady and state.steady > STEADY_LIMIT // 2,  # further off, it is not worth its cost
            round(UNIT * game.komi),
        )

    def takes(self, state: TumbleweedState) -> bool:
        return state.phase == "play"

    def record(self, state: TumbleweedState) -> Words:
        record = np.zeros(BOARD + len(state.board), np.int64)
        delayed = OFF if state.delayed is None else state.delayed
        record[SEAT:SCORES] = state.player, state.passes, delayed, state.opening, state.steady
        _fill_in(self.rules, record, np.frombuffer(state.contents, np.uint8))
        return record

    def play(self, record: Words, move: int) -> None:
        _play_in_place(self.rules, record, move)

    def vary(self, seed: int, record: Words, most: int = NOISE) -> None:
        _draw_noise(self.rules, seed % 2**63 ^ record.item(HASH), most)

    def code(self, move: str) -> int:
        return len(self._board) if move == PASS else self._board.index(move)

    def line(self, codes: list[int]) -> list[Move]:
        """Passes at its end are left out, as the rules may have ended the game before them."""
        end = max((ply for ply, code in enumerate(codes) if code != len(self._board)), default=0)
        return [self.move(code) for code in codes[: end + 1]]

    def move(self, code: int) -> str:
        return PASS if code == len(self._board) else self._board.name(code)

    def patterns(self, record: Words) -> NDArray[np.int16]:
        return record[BOARD:].view(np.int16)[3::4]

    def undecided(self, record: Words) -> int:
        return int(np.count_nonzero(patterns.CONTESTED[self.patterns(record)]))

    def spread(self, record: Words) -> float:
        return max(LEAST_SPREAD, float(self._evaluation.spread(self.undecided(record))))
