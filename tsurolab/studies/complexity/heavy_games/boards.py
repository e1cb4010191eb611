"""The rules and the odds of `checker.py` again, compiled, for the training and the search."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tsurolab.games.tumbleweed.board import OFF
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.jit import inline, inner
from tsurolab.studies.complexity.heavy_games.checker import CASES

Array = NDArray[Any]

# A board has a row of cells for each of these. Rows 1 and 2 hold what a cell sees of the owners 1 (Red) and 2 (White).
OWNER, HEIGHT = 0, 3
STAGES = 16  # rows of the table of scores
KNOTS = STAGES + 1  # the value function is linear in the height gained between these
MOST_TERMS = 64  # of a placement's score, up to size 10


def _folded() -> tuple[Array, int]:
    """The value function's feature for each case of cell. It does not ask who is to move."""
    numbers: dict[tuple[int, ...], int] = {}
    fold = np.zeros(CASES, np.int32)
    for case, (rim, owner, height, *seen) in enumerate(np.ndindex(2, 3, 7, 7, 7)):
        if max(height, sum(seen)) <= (most := 4 if rim else 6):
            sight = (sorted(seen), seen, seen[::-1])[owner] if height < most else ()
            fold[case] = numbers.setdefault((rim, height, *sight), len(numbers))
    return fold, len(numbers)


# The features count the cells of each case, then the pairs of neighbours by heights and colours, then the moves.
FOLD, _PAIRS = _folded()
_MOVES = _PAIRS + 2 * 28
FEATURES = _MOVES + 3


class Rules(NamedTuple):
    """The tables of a board, and room to work in."""

    neighbours: Array
    rim: Array
    stride: int
    cases: Array
    cells: Array  # where the mover can place

    @classmethod
    def of(cls, start: TumbleweedState) -> Self:
        neighbours = start.board.neighbours.astype(np.int32)
        rim, stride = (neighbours == OFF).any(axis=1), -(-int((neighbours != OFF).sum()) // (STAGES + 4))
        return cls(neighbours, rim.astype(np.int32), stride, *np.zeros((2, len(neighbours) + 1), np.int32))


def first_board(start: TumbleweedState) -> Array:
    codes = np.frombuffer(start.contents, np.uint8)
    return np.array([(codes >> 3) % 3, *start.sight(), codes & 7], np.int8)


@inner
def find_moves(rules: Rules, board: Array, seat: int) -> tuple[int, int]:
    """Fill the rules' `cases` and `cells`. Returns the mover, after any pass, and the number of placements."""
    cases, cells, rim, count = rules.cases, rules.cells, rules.rim, 0
    for _ in range(2):
        for cell in range(len(rim)):
            owner, height = (board[OWNER, cell] == seat) + 2 * (board[OWNER, cell] == 3 - seat), board[HEIGHT, cell]
            cases[cell] = (((rim[cell] * 3 + owner) * 7 + height) * 7 + board[seat, cell]) * 7 + board[3 - seat, cell]
            cells[count] = cell
            count += board[seat, cell] > height
        if count:
            break
        seat = 3 - seat
    return seat, count


@inline
def _hidden(neighbours: Array, board: Array, cell: int, direction: int) -> int:
    """The owner of the stack that those in this direction see on the cell, or through it."""
    while cell != OFF and not board[HEIGHT, cell]:
        cell = neighbours[cell, (direction + 3) % 6]
    owner: int = 0 if cell == OFF else board[OWNER, cell]
    return owner


@inner
def weigh(rules: Rules, board: Array, seat: int, count: int, row: Array, terms: Array, odds: Array) -> int:
    """Fill each placement's `odds`, and its `terms`: their number, then their columns. Returns the sum of the odds."""
    neighbours, cases, top, total = rules.neighbours, rules.cases, -(2**31), 0
    for move in range(count):
        cell, used = rules.cells[move], 2
        terms[move, 1] = cases[cell]
        kind = ((board[seat, cell] - 1) * 3 + cases[cell] // 343 % 3) * 2 + rules.rim[cell]
        for direction in range(6):
            other = neighbours[cell, direction]
            if other == OFF:
                continue
            terms[move, used], used = 3 * CASES + 21 * kind + cases[other] // 49 % 21, used + 1
            was = _hidden(neighbours, board, cell, direction)
            while was != seat and other != OFF:
                terms[move, used], used = (2 if was else 1) * CASES + cases[other], used + 1
                other = OFF if board[HEIGHT, other] else neighbours[other, direction]
        terms[move, 0], score = used, 0
        for term in range(1, used):
            score += row[terms[move, term]]
        odds[move], top = score, max(top, score)
    for move in range(count):
        odds[move] = 1 + ((32 - (top - odds[move]) % 16) << 16 >> min(32, (top - odds[move]) // 16))
        total += odds[move]
    return total


@inner
def draw(key: np.uint64, odds: Array, total: int) -> tuple[np.uint64, int]:
    """The next key, and the number of the placement that it picks."""
    key += np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ key >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    key ^= key >> np.uint64(31)
    left, move = np.int64(key % np.uint64(total)), 0
    while left >= odds[move]:
        left, move = left - odds[move], move + 1
    return key, move


@inner
def place(rules: Rules, board: Array, seat: int, cell: int) -> int:
    """Returns the height gained."""
    for direction in range(6):
        was, other = _hidden(rules.neighbours, board, cell, direction), rules.neighbours[cell, direction]
        while other != OFF:
            board[was, other] -= was != 0
            board[seat, other] += 1
            other = OFF if board[HEIGHT, other] else rules.neighbours[other, direction]
    gain: int = board[seat, cell] - board[HEIGHT, cell]
    board[OWNER, cell], board[HEIGHT, cell] = seat, board[seat, cell]
    return gain


@inner
def describe(rules: Rules, board: Array, seat: int, features: Array) -> None:
    """Add to the value function's features, after `find_moves`."""
    steps, replies = 0, 0  # placements that gain 1
    for cell in range(len(rules.rim)):
        height = board[HEIGHT, cell]
        features[FOLD[rules.cases[cell]]] += 1
        steps, replies = steps + (board[seat, cell] == height + 1), replies + (board[3 - seat, cell] == height + 1)
        for direction in range(3):
            other = rules.neighbours[cell, direction]
            if other != OFF:
                high, low = max(height, board[HEIGHT, other]), min(height, board[HEIGHT, other])
                features[_PAIRS + high * (high + 1) + 2 * low + (board[OWNER, cell] == board[OWNER, other])] += 1
    features[_MOVES], features[_MOVES + 1] = 4 * np.log(steps + 0.3), 4 * np.log(replies + 0.3)
    features[_MOVES + 2] = abs(steps - replies) / 4
