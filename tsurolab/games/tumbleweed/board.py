"""The hexagonal board: cell names, neighbours and lines of sight."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadValue, TooLarge, shown, whole_number

Axial = tuple[int, int]  # (q, r): the centre is (0, 0), east is (1, 0) and south-east is (0, 1)
Cell = str | Axial
Indices = NDArray[np.int64]

DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # E, SE, SW, W, NW, NE
OFF = -1  # the neighbour beyond the edge, or in the wall
LARGEST_SIZE = 1_000_000
MOST_CELLS = 20_000_000  # playable ones; the wall costs nothing


def cell_count(size: int) -> int:
    return 3 * size * (size - 1) + 1


def row_span(size: int, r: int) -> range:
    """The q of each cell in a row, from left to right."""
    return range(1 - size - min(r, 0), size - max(r, 0))


@lru_cache(maxsize=65536)
def _row_letters(number: int) -> str:
    return _row_letters((number - 1) // 26) + chr(ord("a") + (number - 1) % 26) if number else ""


def cell_name(size: int, cell: Axial) -> str:
    """A letter for the row, from `a` at the bottom, and a number from 1 at the row's left end."""
    q, r = cell
    return f"{_row_letters(size - r)}{q + size + min(r, 0)}"


def axial(size: int, cell: Cell) -> Axial:
    """The coordinates of a cell, given by name or by coordinates. A cell off the board is refused."""
    if isinstance(cell, tuple) and len(cell) == 2:
        q, r = (whole_number("a coordinate", value, 1 - size, size - 1) for value in cell)
        if abs(q + r) >= size:
            raise BadValue(f"{cell} is off the board: on size {size}, q + r runs from {1 - size} to {size - 1}")
        return q, r
    match = re.fullmatch(r"([a-z]{1,6})([0-9]{1,9})", cell.strip()) if isinstance(cell, str) else None
    if not match:
        raise BadValue(
            f"{shown(cell)} is not a cell: write a row's small letter and a number, as in {cell_name(size, (0, 0))}"
        )
    r = size - sum((ord(letter) - ord("a") + 1) * 26**power for power, letter in enumerate(reversed(match[1])))
    if r <= -size:
        raise BadValue(f"{cell} is off the board: on size {size} the rows are a to {_row_letters(2 * size - 1)}")
    span = row_span(size, r)
    if not 1 <= int(match[2]) <= len(span):
        raise BadValue(f"{cell} is off the board: on size {size} that row has {match[1]}1 to {match[1]}{len(span)}")
    return span[int(match[2]) - 1], r


class Board:
    """The playable cells, numbered in reading order. Every other cell is wall: a neutral 6-stack that never changes."""

    def __init__(self, size: int, cells: Iterable[Axial] | Indices) -> None:
        self.size = size
        pairs = np.array(cells if isinstance(cells, np.ndarray) else list(cells), np.int64).reshape(-1, 2)
        self._keys, first = np.unique(self._key(pairs[:, 0], pairs[:, 1]), return_index=True)
        self.q: Indices = pairs[first, 0]
        self.r: Indices = pairs[first, 1]
        self._hash = hash((size, self._keys.tobytes()))

    def __len__(self) -> int:
        return len(self._keys)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Board) and self.size == other.size and np.array_equal(self._keys, other._keys)
        )

    def equality_key(self) -> tuple[int, bytes]:
        return self.size, self._keys.tobytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.size, np.column_stack([self.q, self.r]))

    def _key(self, q: Any, r: Any) -> Any:
        return r * 4 * self.size + q

    @property
    def walled(self) -> bool:
        return len(self) < cell_count(self.size)

    def cells(self) -> Iterator[Axial]:
        return zip(self.q.tolist(), self.r.tolist(), strict=True)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(cell_name(self.size, cell) for cell in self.cells())

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    def index(self, cell: Cell) -> int:
        """A cell's number, or OFF if it is wall."""
        known = self._by_name.get(cell) if isinstance(cell, str) else None
        return int(self.indices(*axial(self.size, cell))) if known is None else known

    def indices(self, q: Any, r: Any) -> Indices:
        """The number of the cell at each of these coordinates, or OFF."""
        keys = self._key(q, r)
        if not len(self):
            return np.full(np.shape(keys), OFF)
        found = np.minimum(np.searchsorted(self._keys, keys), len(self) - 1)
        return np.where(self._keys[found] == keys, found, OFF)

    @cached_property
    def neighbours(self) -> Indices:
        """For each cell, the next one in each of the six directions."""
        return np.column_stack([self.indices(self.q + dq, self.r + dr) for dq, dr in DIRECTIONS])

    @cached_property
    def _walk(self) -> tuple[Indices, Indices]:
        """Every line in both senses, end to end with OFF between; and the six steps before each cell's visits."""
        walks = []
        for direction, keys in enumerate([(self.q, self.r), (self.r, self.q), (self.r, self.q + self.r)]):
            order = np.lexsort(keys)
            starts = np.flatnonzero(self.neighbours[order, direction + 3] == OFF)
            line = np.insert(order, [*starts, len(order)], OFF)
            walks += [line, line[::-1]]
        walk = np.concatenate(walks)
        visits = np.argsort(walk, kind="stable")[len(walk) - 6 * len(self) :]
        return walk, np.ascontiguousarray(visits.reshape(-1, 6).T) - 1

    def first_seen(self, contents: NDArray[np.uint8], wall: int) -> NDArray[np.uint8]:
        """Six rows: the first non-zero entry of `contents` that each cell sees along each line, or else `wall`."""
        walk, before = self._walk
        met = np.append(contents, np.uint8(wall))[walk]
        last_stack = np.maximum.accumulate(np.arange(len(walk)) * (met != 0))
        return met[last_stack[before]]

    @cached_property
    def symmetries(self) -> list[Indices]:
        """The turns and reflections that keep the playable cells, identity first: for each, where every cell goes."""
        found = []
        for q, r in ((self.q, self.r), (self.r, self.q)):
            for _ in range(6):
                found.append(self.indices(q, r))
                q, r = -r, q + r
        return [to for to in found if OFF not in to]


@lru_cache(maxsize=16)
def open_board(size: int) -> Board:
    """The ordinary board, with no wall."""
    if cell_count(size) > MOST_CELLS:
        raise TooLarge(f"size {size:,} has {cell_count(size):,} cells, and at most {MOST_CELLS:,} may be playable")
    q, r = np.meshgrid(np.arange(1 - size, size), np.arange(1 - size, size))
    inside = abs(q + r) < size
    return Board(size, np.column_stack([q[inside], r[inside]]))
