"""The shape that every game's compiled kernel has, so that a bulk algorithm is written once.

A kernel works on two flat arrays of 64-bit words, passed as pointers: `rules`, which never changes, and `board`, which
`play` changes in place and a plain copy duplicates. An algorithm is a closure over a `Kernel`, made once for each game:

    @cache
    def algorithm(kernel):
        nth, play = kernel.nth, kernel.play

        @compiled_lean
        def run(rules_array, board_array):
            rules, board = words_at(rules_array, 0), words_at(board_array, 0)
            ...
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tsurolab.games.protocol import CHANCE
from tsurolab.runner.bits import Pointer, nth_bit, popcount
from tsurolab.runner.jit import inline

__all__ = [
    "CHANCE",
    "CHOICES",
    "HEADER",
    "PLAYER",
    "SURVIVORS",
    "Kernel",
    "Packed",
    "Words",
    "bit_set",
    "copy_words",
    "nth_member",
]

Words = NDArray[np.int64]

# Every board begins with these words, which `play` keeps up to date.
PLAYER = 0  # a seat, or CHANCE
CHOICES = 1  # legal moves, or distinct chance outcomes; 0 exactly when the game is over
SURVIVORS = 2  # a bit for each seat that has not been put out
HEADER = 3


class Kernel(NamedTuple):
    """A game's compiled calls. Each takes `rules` and `board` first. A move is an integer code."""

    nth: Callable[[Pointer, Pointer, int], int]  # (n): legal move or chance outcome number n, for n below CHOICES
    draw: Callable[[Pointer, Pointer, int], int]  # (random word): a chance outcome, by its probability
    play: Callable[[Pointer, Pointer, int], bool]  # (move): plays it, and says whether it was a placement
    winners: Callable[[Pointer, Pointer], int]  # a bit for each winner of a finished game
    column: Callable[[Pointer, Pointer, int], int]  # (n): the set-up columns (-1: unknown), then the measures, floored
    redeal: Callable[[Pointer, Pointer, int, int], int]  # (seat, stream): as State.redealt; returns the stream


class Packed(NamedTuple):
    """A position ready for its kernel."""

    kernel: Kernel
    rules: Words
    board: Words
    text: Callable[[int], str]  # a move's text, from its code
    cost: float  # roughly the seconds that a random game takes, to size chunks of work
    is_new: bool = False  # whether the first release played this game by the Python rules, as its checkpoints then do


def bit_set(members: ArrayLike) -> Words:
    """A row of truth values as a set of bits, in at least one word."""
    flags = np.asarray(members, bool)
    padded = np.concatenate([flags, np.zeros(-len(flags) % 64 if len(flags) else 64, bool)])  # np.pad is far slower
    return np.packbits(padded, bitorder="little").view(np.int64)


@inline
def copy_words(source: Pointer, target: Pointer, count: int) -> None:
    for word in range(count):
        target[word] = source[word]


@inline
def nth_member(members: Pointer, words: int, n: int) -> int:
    """Member number n of a set of bits. It has no branch on the data, which random play would mispredict."""
    found = skipped = total = 0
    for word in range(words - 1):
        total += popcount(members[word])
        beyond = n >= total
        found += beyond
        skipped = total if beyond else skipped
    return 64 * found + nth_bit(members[found], n - skipped)
