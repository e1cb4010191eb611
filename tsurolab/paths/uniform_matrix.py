"""The transfer matrix for loops on a rectangle of independent, uniform pairings: the one case that is compiled.

It carries the exact law of the frontier's state. One square is crossed in two sparse steps,
because a pairing of eight ports is a choice of arcs among the four entry ports and then of the rest.
The square's left and top sides count as a single side 0, which keeps a third of the states.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import TooLarge, whole_number
from tsurolab.paths.frontier import Codes, Frontier, Strand, count_states, cross
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.progress import progress
from tsurolab.tiles import all_pairings

PAIRINGS = 105
WIDEST = 8
WIDEST_DISTRIBUTION = 6
MOST_BYTES = 2 * 10**9
DIGIT_BITS = 40  # whole numbers are rows of such digits, which leaves room to add millions of them

ENTRIES = (0, 1, 6, 7)
ENTRY_ARCS = [
    arcs
    for count in range(3)
    for arcs in combinations(combinations(ENTRIES, 2), count)
    if len({port for arc in arcs for port in arc}) == 2 * count
]

Counts = NDArray[np.int64]  # by state, loops closed and digit


class Block(NamedTuple):
    """Entries of a sparse matrix: each of `rows` goes to its own target in `ways` ways, closing `loops`."""

    rows: slice
    targets: NDArray[np.int32]
    ways: int
    loops: int


class Matrix(NamedTuple):
    states: int
    halfway_states: int
    enter: list[Block]
    leave: list[Block]
    leave_row: list[Block]
    closing: list[tuple[slice, int]]  # the loops that these states close, summed over the pairings


def uniform_mean_loops(rows: int, columns: int) -> Fraction:
    width, length = checked_strip(rows, columns, WIDEST)
    return loops_by_length(width, length)[-1]


def loops_by_length(width: int, length: int) -> list[Fraction]:
    """`expected_loops(n, width)` for each n from 0 to `length`, in one pass.

    >>> [str(mean) for mean in loops_by_length(1, 3)]
    ['0', '0', '1/49', '72/1715']
    """
    width, length = whole_number("width", width, 1), whole_number("length", length)
    checked_strip(width, width, WIDEST)
    _refuse_if_heavy(width, length, 1)
    totals = enumerate(loops_in_all_tilings(width, length))
    return [Fraction(total, PAIRINGS ** (width * rows)) for rows, total in totals]


def loops_in_all_tilings(width: int, length: int, last_digit: bool = False) -> list[int]:
    """For each number of rows up to `length`. With `last_digit`, modulo 2**DIGIT_BITS, which is far quicker."""
    matrix = _matrix(width)
    totals, total = [0], 0
    for square, counts in zip(range(width * length), _counts(width, length, False, last_digit), strict=False):
        total = total * PAIRINGS + sum(loops * _whole(counts[rows, 0]) for rows, loops in matrix.closing)
        if square % width == width - 1:
            totals.append(total % 2**DIGIT_BITS if last_digit else total)
    return totals


def uniform_loop_law(rows: int, columns: int) -> dict[int, Fraction]:
    width, length = checked_strip(rows, columns, WIDEST_DISTRIBUTION)
    _refuse_if_heavy(width, length, 2 * width * length)
    for counts in _counts(width, length, by_loops=True):
        last = counts
    return {loops: Fraction(_whole(last[:, loops]), PAIRINGS ** (width * length)) for loops in range(last.shape[1])}


def checked_strip(rows: int, columns: int, widest: int) -> tuple[int, int]:
    """A board's shorter and longer side, unless it is too wide."""
    width, length = sorted((whole_number("rows", rows, 1), whole_number("columns", columns, 1)))
    if width > widest:
        states = f"{count_states(width + 1):,}" if width < 30 else f"over 10^{int(log10(count_states(30)))}"
        raise TooLarge(
            f"a board {width:,} squares wide has {states} frontier states, and this exact method holds "
            f"{count_states(widest + 1):,} (width {widest}); estimate it with "
            f"sample_boards({rows}, {columns}, independent=True)"
        )
    return width, length


def _refuse_if_heavy(width: int, length: int, columns: int) -> None:
    states = count_states(width + 1)
    digits = 7 * width * length // DIGIT_BITS + 1
    if 8 * digits * (states * columns + 10 * length) > MOST_BYTES:
        raise TooLarge(
            f"exact counts for {states:,} frontier states over {length:,} rows would pass {MOST_BYTES // 10**9} GB; "
            f"estimate them with sample_boards({length}, {width}, independent=True)"
        )


def _counts(width: int, length: int, by_loops: bool, last_digit: bool = False) -> Iterator[Counts]:
    """How many tilings lead to each state: before the first square, and after each."""
    matrix = _matrix(width)
    counts = np.zeros((matrix.states, 1, 1), np.int64)
    counts[0] = 1
    yield counts
    with progress("transfer matrix", width * length, "squares") as bar:
        for square in range(1, width * length + 1):
            tilings = PAIRINGS**square
            _, columns, digits = counts.shape
            halfway = np.zeros((matrix.halfway_states, columns + 2 * by_loops, digits), np.int64)
            for block in matrix.enter:
                _add(halfway, counts[block.rows], block.targets, block.ways, block.loops * by_loops)
            while by_loops and not halfway[:, -1].any():
                halfway = np.ascontiguousarray(halfway[:, :-1])
            digits = 1 if last_digit else tilings.bit_length() // DIGIT_BITS + 1
            counts = np.zeros((matrix.states, halfway.shape[1], digits), np.int64)
            for block in matrix.leave if square % width else matrix.leave_row:
                _add(counts, halfway[block.rows], block.targets, block.ways, 0)
            _carry(counts)
            if last_digit:
                counts &= 2**DIGIT_BITS - 1
            elif sum(_whole(column[None]) for column in counts.sum(axis=0)) != tilings:
                raise ArithmeticError("the transfer matrix lost count of the tilings")
            bar.update()
            yield counts


@compiled_lean
def _add(new: Counts, old: Counts, targets: NDArray[np.int32], ways: int, loops: int) -> None:
    for row in range(old.shape[0]):
        target = targets[row]
        for column in range(old.shape[1]):
            for digit in range(old.shape[2]):
                new[target, column + loops, digit] += ways * old[row, column, digit]


@compiled_lean
def _carry(counts: Counts) -> None:
    for row in range(counts.shape[0]):
        for column in range(counts.shape[1]):
            for digit in range(counts.shape[2] - 1):
                counts[row, column, digit + 1] += counts[row, column, digit] >> DIGIT_BITS
                counts[row, column, digit] &= (1 << DIGIT_BITS) - 1


def _whole(numbers: Counts) -> int:
    """The sum of numbers that are written as rows of digits."""
    return sum(digit << (DIGIT_BITS * place) for place, digit in enumerate(numbers.sum(axis=0).tolist()))


@lru_cache(maxsize=1)
def _matrix(width: int) -> Matrix:
    frontier = Frontier(width, 1)
    codes = frontier.states(4)
    # Halfway across a square, a state also says how many arcs join entry ports. They leave fewer ends at side 0.
    halfway = [codes, frontier.states(2), frontier.states(0)]
    first = np.cumsum([0, *map(len, halfway)]).tolist()
    matrix = Matrix(len(codes), first[-1], [], [], [], [])

    def block(rows: slice, among: Codes, targets: Codes, offset: int, ways: int, loops: int = 0) -> Block:
        return Block(rows, (np.searchsorted(among, targets) + offset).astype(np.int32), ways, loops)

    with progress("frontier states", len(codes) + first[-1], "states") as bar:
        for strands, rows, distant in frontier.groups(codes):
            outcomes: Counter[tuple[int, int, int]] = Counter()
            for arcs in ENTRY_ARCS:
                unused = {port: 0 for port in ENTRIES if all(port not in arc for arc in arcs)}
                after, loops = cross(strands, [ENTRIES], arcs, unused)
                outcomes[len(arcs), frontier.code(after), loops] += 1
            for (joined, code, loops), ways in outcomes.items():
                matrix.enter.append(block(rows, halfway[joined], distant + code, first[joined], ways, loops))
            closed = sum(ways * loops * len(_other_arcs(joined)) for (joined, _, loops), ways in outcomes.items())
            if closed:
                matrix.closing.append((rows, closed))
            bar.update(len(distant))
        for joined, states in enumerate(halfway):
            for strands, rows, distant in frontier.groups(states):
                moved = frontier.shifted(distant)
                rows = slice(rows.start + first[joined], rows.stop + first[joined])
                for blocks, last in ((matrix.leave, False), (matrix.leave_row, True)):
                    for code, ways in _exits(frontier, strands, joined, last).items():
                        blocks.append(block(rows, codes, moved + code, 0, ways))
                bar.update(len(distant))
    return matrix


def _exits(frontier: Frontier, strands: list[Strand], joined: int, last: bool) -> Counter[int]:
    """Where the strands at side 0 can go. The right side joins the next square's top, and the bottom goes last."""
    names = dict.fromkeys((4, 5), frontier.sides) | dict.fromkeys(() if last else (2, 3), 1)
    outcomes = (cross(strands, [ENTRIES[2 * joined :]], arcs, names)[0] for arcs in _other_arcs(joined))
    return Counter(frontier.code((a - 1, b - 1) for a, b in after) for after in outcomes)


@lru_cache
def _other_arcs(joined: int) -> list[list[Strand]]:
    """The ways to finish a pairing in which the first `joined` pairs of entry ports, and no others, are arcs."""
    fixed = [(0, 1), (6, 7)][:joined]
    return [
        [arc for arc in tile.paths if arc not in fixed]
        for tile in all_pairings()
        if [arc for arc in tile.paths if set(arc) <= set(ENTRIES)] == fixed
    ]
