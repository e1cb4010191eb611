"""A box of very many tiles, and its board. A tuple of either would make every move cost by its size."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, repeat
from typing import Any

from tsurolab.errors import BadValue, TooLarge
from tsurolab.games.path_board import Square, short_text
from tsurolab.tiles.tile import Tile

MOST_LISTED = 50_000_000


@dataclass(frozen=True, repr=False)
class LargeMix(Sequence[Tile]):
    """A sorted sequence of least rotations, as `TileMix` is, kept as the copies of each."""

    counts: tuple[tuple[Tile, int], ...]

    @classmethod
    def of(cls, copies: Mapping[Tile, int]) -> "LargeMix":
        return cls(tuple(sorted((tile, count) for tile, count in copies.items() if count)))

    @cached_property
    def copies(self) -> Mapping[Tile, int]:
        return dict(self.counts)

    @cached_property
    def _ends(self) -> list[int]:
        return [0, *accumulate(count for _, count in self.counts)]

    def __len__(self) -> int:
        return self._ends[-1]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(at := range(len(self))[index], range):
            return tuple(self[position] for position in at)
        return self.counts[bisect_right(self._ends, at) - 1][0]

    def __iter__(self) -> Iterator[Tile]:
        if len(self) > MOST_LISTED:
            raise TooLarge(f"{len(self):,} tiles are too many to take one by one; the limit is {MOST_LISTED:,}")
        return chain.from_iterable(repeat(tile, count) for tile, count in self.counts)

    def __contains__(self, tile: object) -> bool:
        return self.count(tile) > 0

    def count(self, tile: object) -> int:
        return self.copies.get(tile, 0) if isinstance(tile, Tile) else 0

    def __repr__(self) -> str:
        return ",".join(f"{short_text(tile)}*{count}" for tile, count in self.counts)

    @property
    def has_repeats(self) -> bool:
        return len(self.counts) < len(self)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:  # each position hashes its game
        return hash(self.counts)

    @cached_property
    def is_own_mirror_image(self) -> bool:
        return all(self.count(tile.mirrored().canonical()) == count for tile, count in self.counts)

    def less(self, laid: Iterable[Tile], *held: Iterable[Tile]) -> "LargeMix":
        """As `TileMix.less`. `laid` may also be {tile: copies}."""
        spare = dict(self.counts)
        for tile, count in chain(Counter(laid).items(), zip(chain(*held), repeat(1))):
            spare[kind] = left = spare.get(kind := tile.canonical(), 0) - count
            if left < 0:
                raise BadValue(f"{kind} is used more often than the box allows, which holds {self.count(kind):,}")
        return LargeMix(tuple((tile, count) for tile, count in spare.items() if count))


def kinds_of(tiles: Sequence[Tile]) -> Iterable[Tile]:
    """Each different tile once, in order."""
    return tiles.copies if type(tiles) is LargeMix else dict.fromkeys(tiles)


def counted(tiles: Sequence[Tile]) -> Mapping[Tile, int]:
    """{tile: copies}."""
    return tiles.copies if type(tiles) is LargeMix else Counter(tiles)


class LargeBoard(Mapping[Square, Tile]):
    """{square: tile}. Boards of one game share the tiles that were set up, and the rows in which they agree since."""

    def __init__(self, tiles: Mapping[Square, Tile]) -> None:
        self._first = dict(tiles)
        self._rows: dict[int, dict[int, Tile]] = {}
        self.copies = Counter(tiles.values())
        """Of each tile as laid."""
        self.code = sum(map(hash, tiles.items()))
        self._length = len(tiles)

    def with_tile(self, square: Square, tile: Tile) -> "LargeBoard":
        board, (row, column) = object.__new__(LargeBoard), square
        board._first, board._rows = self._first, self._rows | {row: self._rows.get(row, {}) | {column: tile}}
        board.copies, board.code, board._length = self.copies.copy(), self.code + hash((square, tile)), len(self) + 1
        board.copies[tile] += 1
        return board

    def get(self, square: Any, default: Any = None) -> Any:
        if (tile := self._first.get(square)) is not None:
            return tile
        is_square = isinstance(square, tuple) and len(square) == 2
        return self._rows[square[0]].get(square[1], default) if is_square and square[0] in self._rows else default

    def __getitem__(self, square: Square) -> Tile:
        tile: Tile | None = self.get(square)
        if tile is None:
            raise KeyError(square)
        return tile

    def __iter__(self) -> Iterator[Square]:
        return iter(sorted(chain(self._first, ((row, column) for row in self._rows for column in self._rows[row]))))

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LargeBoard) and (self.code != other.code or self._first is other._first):
            return self.code == other.code and self._rows == other._rows
        return super().__eq__(other)

    def __repr__(self) -> str:
        return f"<board of {len(self):,} tiles>"


class LargeLaid(Sequence[tuple[Square, Tile]]):
    """A `LargeBoard` as a position's `laid`: its squares and tiles, in the order of the squares."""

    def __init__(self, board: Mapping[Square, Tile]) -> None:
        self.board = board if isinstance(board, LargeBoard) else LargeBoard(board)

    @cached_property
    def _items(self) -> tuple[tuple[Square, Tile], ...]:
        return tuple(self.board.items())

    def equality_key(self) -> object:
        return self._items

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[tuple[Square, Tile]]:
        return iter(self.board.items())

    def __len__(self) -> int:
        return len(self.board)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LargeLaid) and self.board == other.board

    def __hash__(self) -> int:
        return hash(self.board.code)


def as_laid(box: object, board: Mapping[Square, Tile]) -> Any:
    """A board as a position holds it. The box decides how, so that equal positions hold it alike."""
    return LargeLaid(board) if type(box) is LargeMix else tuple(sorted(board.items()))
