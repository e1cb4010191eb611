"""A position of Tumbleweed as a number in mixed radix, cut into words: a digit for each cell, and one for the counters.

A cell's radix is set by the tallest stack that it can hold, so a position of size 3 can fit in one word.
"""

from collections.abc import Sequence

import numpy as np

from tsurolab.games.counting_aids import PositionKey
from tsurolab.games.kernels import PLAYER
from tsurolab.games.tumbleweed import kernel
from tsurolab.games.tumbleweed.board import OFF, Indices
from tsurolab.games.tumbleweed.stacks import STEADY_LIMIT
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.bits import Pointer, words_at, wrapping_product, wrapping_sum
from tsurolab.runner.jit import inline

# The key's rules: the kernel's own words; the number of images; each counter's place value in the counters' digit;
# and then, for the counters and for each cell in turn, an entry for each image.
IMAGES, PHASE, PASSES, OPENING, STEADY, DELAYED, ENTRIES = range(kernel.NEIGHBOURS, kernel.NEIGHBOURS + 7)
WORD, PLACE_VALUE, CELL, ENTRY = range(4)  # where the digit goes in that image, and where the cell does

# By a stack's code. Red's digits are odd, White's even, and neutral ones negative.
_DIGITS = np.array([(0, 2 * h - 1, 2 * h, -h)[owner] for owner in range(4) for h in range(8)], np.int64)


def tallest(state: TumbleweedState) -> Indices:
    """The highest stack that could yet be put on each cell: one for each of its lines, or that of a set-up."""
    heights: Indices = np.maximum((state.board.neighbours != OFF).sum(axis=1), state.phase == "setup")
    return heights


def position_key(state: TumbleweedState, symmetries: Sequence[Indices]) -> PositionKey | None:
    """The keys of a position's images under `symmetries`, each of which says where every cell goes."""
    if (packed := state.packed()) is None:
        return None
    game, to = state.game, np.array(symmetries, np.int64).reshape(len(symmetries), -1)
    digits = np.zeros_like(to)
    np.put_along_axis(digits, to, _DIGITS[np.frombuffer(state.contents, np.uint8)], axis=1)
    highest = np.maximum(2 * tallest(state), digits.max(axis=0))
    cases = [
        2,  # a turn of the pie rule is told from the other by its stacks
        2 if state.phase != "play" else 1,
        3 if game.voluntary_pass or game.abstract_play or state.passes else 1,
        2 if game.bans_first_pass or state.opening else 1,
        STEADY_LIMIT + 2 if game.ends_when_steady else 1,
        len(state.board) + 1 if game.capture_delay or state.delayed is not None else 1,
    ]
    *values, radix = np.cumprod(cases).tolist()
    values = [value * (count > 1) for value, count in zip(values, cases[1:], strict=True)]
    word, value = _places([radix, *(highest + 1 - digits.min(axis=0, initial=0)).tolist()])
    words, places = int(word[-1]) + 1, np.pad(to + 1, ((0, 0), (1, 0)))
    first_words = words * np.arange(len(to))[:, None]
    entries = np.stack([first_words + word[places], value[places], places], axis=-1).transpose(1, 0, 2)

    delayed = 0 if state.delayed is None else 1 + to[:, state.delayed]
    counters = np.dot(values[:-1], [state.phase != "play", state.passes, state.opening, state.steady])
    digits = np.column_stack([np.full(len(to), state.player + counters) + values[-1] * delayed, digits])
    start = np.zeros(words * len(to), np.int64)
    np.add.at(start, first_words + word, digits * value)
    rules = np.concatenate([packed.rules[: kernel.NEIGHBOURS], [len(to), *values], entries.ravel()])
    return PositionKey(words, _update, tuple(start.tolist()), rules)


def _places(radices: list[int]) -> tuple[Indices, Indices]:
    """Each digit's word and place value. Words wrap round, so all their 64 bits serve."""
    words, values, word, value = [], [], 0, 1
    for radix in radices:
        if value * radix > 2**64:
            word, value = word + 1, 1
        words.append(word)
        values.append(value % 2**64)
        value *= radix
    return np.array(words), np.array(values, np.uint64).view(np.int64)


@inline
def _counters(rules: Pointer, board: Pointer) -> int:
    digit = board[PLAYER] + rules[PHASE] * (board[kernel.PHASE] != kernel.PLAY)
    digit += rules[PASSES] * board[kernel.PASSES] + rules[OPENING] * board[kernel.OPENING]
    digit += rules[STEADY] * board[kernel.STEADY]
    return int(digit)


@inline
def _entries(rules: Pointer, cell: int) -> Pointer:
    """A cell's entries, or for OFF those of the counters."""
    return words_at(rules, ENTRIES + (1 + cell) * rules[IMAGES] * ENTRY)


@inline
def _add(keys: Pointer, entry: Pointer, change: int) -> None:
    keys[entry[WORD]] = wrapping_sum(keys[entry[WORD]], wrapping_product(change, entry[PLACE_VALUE]))


@inline
def _restack(rules: Pointer, parent: Pointer, child: Pointer, cell: int, keys: Pointer) -> None:
    digits, entries = words_at(_DIGITS, 0), _entries(rules, cell)
    before, after = kernel.cells_of(rules, parent)[cell], kernel.cells_of(rules, child)[cell]
    change = digits[after >> kernel.STACK] - digits[before >> kernel.STACK]
    for image in range(rules[IMAGES]):
        _add(keys, words_at(entries, image * ENTRY), change)


@inline
def _update(rules: Pointer, parent: Pointer, move: int, child: Pointer, keys: Pointer) -> None:
    change, entries = _counters(rules, child) - _counters(rules, parent), _entries(rules, OFF)
    for image in range(rules[IMAGES]):
        _add(keys, words_at(entries, image * ENTRY), change)
    if rules[DELAYED]:
        before, after = _entries(rules, parent[kernel.DELAYED]), _entries(rules, child[kernel.DELAYED])
        for at in range(0, rules[IMAGES] * ENTRY, ENTRY):
            _add(keys, words_at(entries, at), rules[DELAYED] * (after[at + CELL] - before[at + CELL]))
    if move >= rules[kernel.CELLS]:
        red, move = divmod(move, rules[kernel.CELLS])
        _restack(rules, parent, child, red - 1, keys)
    if move >= 0:
        _restack(rules, parent, child, move, keys)
