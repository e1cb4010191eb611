"""A superset of the positions of two-player Tsuro, and a test that decides every member.

A record is two notches, a sequence of different tiles as laid, and a number that picks the hands. Playing the tiles in
order, each where the mover's pawn has led, gives at most one position. Every position with a tile on the board has a
record; one with a pawn out may have several, as that pawn's notch is forgotten, and then only the first counts.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.games.counting_aids import Superset
from tsurolab.games.kernels import Words
from tsurolab.games.path_board import Place, Square, crossings, follow
from tsurolab.games.path_kernel import LARGEST_SIZE, PLACEMENTS, TILE_COUNT, lay, link_table, point_of
from tsurolab.games.path_moves import HAND
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.runner.bits import shorts_at, words_at
from tsurolab.runner.chunks import stop_if_abandoned
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.randomness import below, next_word, open_stream, unit_float
from tsurolab.tiles.tile import Tile

_CODES = {tile: code for code, tile in PLACEMENTS.items()}
_TURNS = (4, 2, 1)  # a record's mix says how many of its tiles have each of these numbers of orientations
_NUMBER, _LENGTH, _NOTCHES, _TILES = 0, 1, 2, 4  # the columns of a record that the kernel lets through


class Records(Superset):
    description = "records (two notches, a sequence of tiles as laid, and hands)"

    @staticmethod
    def covers(state: TsuroState) -> bool:
        game = state.game
        pawns = None if None in state.pawns else state.pawns
        plain = game.players == 2 and game.size <= LARGEST_SIZE and game.has_usual_pieces and not game.tiles.has_repeats
        return plain and not state.laid and not any(state.hands) and state == game.start(pawns)

    def __init__(self, start: TsuroState) -> None:
        self.start, game, tiles = start, start.game, len(start.pile)
        self._groups = [[tile for tile in start.pile if len(tile.orientations()) == turns] for turns in _TURNS]
        self._free = None in start.pawns
        self._notches: Sequence[Place] = game.grid.notches if self._free else [pawn for pawn in start.pawns if pawn]
        notches = len(self._notches)
        pairs = notches * (notches - 1) if self._free else 1
        # Each mix of tiles, with the number of records that have it.
        self._mixes = {
            mix: pairs * _sequences(self._groups, mix) * self._most_hands(sum(mix))
            for mix in product(*(range(len(group) + 1) for group in self._groups))
            if 1 <= sum(mix) <= game.size**2
        }
        self.size = sum(self._mixes.values())
        dealt = (
            [1]
            if game.open_pool
            else [comb(tiles, (n + 1) // 2) * comb(tiles - (n + 1) // 2, n // 2) for n in range(2 * HAND + 1)]
        )
        self.known = sum(dealt[:-1]) + dealt[-1] * (1 + notches + pairs if self._free else 1)
        # The share of records that outlast their tiles falls quickly with the number of squares.
        self.chunk = min(500_000, int(50 * 1.7 ** min(game.size**2, tiles)))
        self.samples = 20 * self.chunk

    def candidates(self, key: int, first: int, count: int) -> Iterator[tuple[TsuroState, list[str]] | None]:
        links, points, mixes, shares, turned, firsts = self._tables
        found = np.empty((256, _TILES + TILE_COUNT), np.int64)
        sample, left = first, np.empty(TILE_COUNT + 6, np.int64)
        while sample < first + count:
            span = (key, sample, first + count, int(self._free))
            sample, rows = _survivors(span, links, links.copy(), points, mixes, shares, turned, firsts, left, found)
            for row in found[:rows].tolist():
                stop_if_abandoned()
                notches = tuple(self._notches[number] for number in row[_NOTCHES:_TILES])
                tiles = [PLACEMENTS[code] for code in row[_TILES : _TILES + row[_LENGTH]]]
                if reached := self._reach(notches, tiles, random.Random(f"{key} {row[_NUMBER]}")):
                    yield reached

    @cached_property
    def _tables(self) -> tuple[Any, ...]:
        grid = self.start.game.grid
        mixes = sorted(self._mixes, key=self._mixes.__getitem__, reverse=True)
        shares = np.array([total / self.size for total in accumulate(self._mixes[mix] for mix in mixes)])
        points = np.array([point_of(grid, notch) for notch in self._notches])
        turned = np.array(
            [[_CODES[way] for way in (tile.orientations() * 4)[:4]] for group in self._groups for tile in group]
        )
        firsts = np.array([0, *accumulate(map(len, self._groups))])
        return link_table(grid, {}, []), points, np.array(mixes), shares, turned, firsts

    def _hand_sizes(self, laid: int) -> list[tuple[int, int]]:
        """The last mover's and the other's hand once so many tiles are laid: before the draw, and after it if any."""
        if self.start.game.open_pool:
            return [(0, 0)]
        left = len(self.start.pile) - laid
        if left >= 2 * HAND:
            return [(HAND - 1, HAND), (HAND, HAND)]
        return [(left // 2, left - left // 2)]

    def _hand_choices(self, laid: int, playing: tuple[bool, bool]) -> dict[tuple[int, int], int]:
        """The ways to fill the hands of those still playing, by the sizes of the hands."""
        sizes, left = self._hand_sizes(laid), len(self.start.pile) - laid
        if not all(playing):
            sizes = [(sizes[0][0] * playing[0], sizes[0][1] * playing[1])]
        return {(mine, theirs): comb(left, mine) * comb(left - mine, theirs) for mine, theirs in sizes}

    def _most_hands(self, laid: int) -> int:
        room = laid < self.start.game.size**2  # a full board leaves nobody in
        return sum(self._hand_choices(laid, (room, room)).values())

    def _reach(
        self, notches: tuple[Place, ...], tiles: list[Tile], rng: random.Random
    ) -> tuple[TsuroState, list[str]] | None:
        """The position of a record whose pawns both last until its final tile, and a game that reaches it."""
        game, last = self.start.game, (len(tiles) - 1) % 2
        board: dict[Square, Tile] = {}
        for turn, tile in enumerate(tiles):
            board[follow(board, notches[turn % 2]).square] = tile
        pawns = tuple(end if game.grid.holds(end := follow(board, notch)) else None for notch in notches)
        playing = (pawns[last] is not None, pawns[1 - last] is not None)

        number, choices = rng.randrange(self._most_hands(len(tiles))), self._hand_choices(len(tiles), playing)
        sizes = next(
            (size for size, end in zip(choices, accumulate(choices.values()), strict=True) if number < end), None
        )
        if sizes is None:
            return None
        unlaid = sorted(set(self.start.pile) - {tile.canonical() for tile in tiles})
        rng.shuffle(unlaid)
        mine, theirs = unlaid[: sizes[0]], unlaid[sizes[0] : sum(sizes)]

        trails = {notch: [way_in.square for way_in, _ in crossings(board, notch)] for notch in self._notches}
        dead_ends = [notch for notch in self._notches if not game.grid.holds(follow(board, notch))]
        rivals = [[notch] if pawn or not self._free else dead_ends for notch, pawn in zip(notches, pawns, strict=True)]
        for pair in product(*rivals):
            final = _last_square(len(board), [trails[notch] for notch in pair], pawns) if pair[0] != pair[1] else None
            held = final and self._hands_that_allow(board, final, pair[last], mine, theirs, unlaid)
            if held:
                return self._witness(board, notches, tiles, pawns, (mine, theirs), held) if pair == notches else None
        return None

    def _hands_that_allow(
        self,
        board: dict[Square, Tile],
        square: Square,
        notch: Place,
        mine: list[Tile],
        theirs: list[Tile],
        unlaid: list[Tile],
    ) -> tuple[list[Tile], list[Tile]] | None:
        """What the last mover and the other could have held besides the last tile, for it to be legal."""
        game, (my_size, their_size) = self.start.game, self._hand_sizes(len(board))[0]

        def fatal(tile: Tile) -> bool:
            return not any(game.grid.holds(follow(board | {square: turned}, notch)) for turned in tile.orientations())

        spare = [tile for tile in unlaid if tile not in mine and tile not in theirs]
        if not game.suicide and not game.grid.holds(follow(board, notch)):  # legal only if every placement was fatal
            allowed = [tile for tile in spare if fatal(tile)]
            if not fatal(board[square]) or len(allowed) < (len(spare) if game.open_pool else my_size):
                return None
            spare = allowed + [tile for tile in spare if tile not in allowed]
        mine = mine + spare[: max(0, my_size - len(mine))]
        return mine, theirs + [tile for tile in spare if tile not in mine][: their_size - len(theirs)]

    def _witness(
        self,
        board: dict[Square, Tile],
        notches: tuple[Place, ...],
        tiles: list[Tile],
        pawns: tuple[Place | None, ...],
        kept: tuple[list[Tile], list[Tile]],
        held: tuple[list[Tile], list[Tile]],
    ) -> tuple[TsuroState, list[str]]:
        """The position as the record describes it, and the game in which each player draws tiles as they are needed."""
        game, last = self.start.game, (len(tiles) - 1) % 2
        queues = [[tile.canonical() for tile in tiles[seat::2]] + held[seat != last] for seat in range(2)]
        draws = [[] if game.open_pool else [f"draw {tile}" for tile in queue] for queue in queues]
        moves = [draw for turn in range(HAND) for seat in range(2) for draw in draws[seat][turn : turn + 1]]
        moves += map(str, notches) if self._free else []
        for turn, tile in enumerate(tiles):
            moves += [str(tile), *draws[turn % 2][HAND + turn // 2 :][:1]]
        survivors = tuple(seat for seat in range(2) if pawns[seat])
        over, sizes = len(survivors) < 2 or len(tiles) == len(self.start.pile), self._hand_sizes(len(tiles))
        drawing = not over and len(sizes) == 2 and len(kept[0]) < HAND
        return replace(
            self.start,
            laid=tuple(sorted(board.items())),
            pawns=pawns,
            hands=tuple(tuple(sorted(kept[seat != last])) for seat in range(2)),
            mover=last if over else 1 - last,
            drawer=last if drawing else None,
            dragon=None if over or game.open_pool or len(sizes) == 2 else len(self.start.pile) % 2,
            winners=(survivors or (0, 1)) if over else (),
        ), moves


def _sequences(groups: list[list[Tile]], mix: tuple[int, ...]) -> int:
    """The sequences of different tiles as laid with so many from each group."""
    count, placed = 1, 0
    for group, taken in zip(groups, mix, strict=True):
        for number in range(taken):
            placed += 1
            count = count * placed * (len(group) - number) * len(group[0].orientations()) // (number + 1)
    return count


def _last_square(tiles: int, trails: list[list[Square]], pawns: tuple[Place | None, ...]) -> Square | None:
    """The square filled last, if pawns on these trails lay all the tiles in turn and neither goes out before that."""
    if len({*trails[0], *trails[1]}) < tiles:
        return None
    filled: set[Square] = set()
    square = None
    for turn in range(tiles):
        faced = [next((square for square in trail if square not in filled), None) for trail in trails]
        square = faced[turn % 2]
        if square is None or not (faced[1 - turn % 2] or pawns[1 - turn % 2]):
            return None
        filled.add(square)
    return square


@compiled_lean
def _survivors(
    span: tuple[int, int, int, int],
    empty: NDArray[np.int16],
    links_array: NDArray[np.int16],
    points: Words,
    mixes: Words,
    shares: NDArray[np.float64],
    turned: Words,
    firsts: Words,
    left: Words,
    found: Words,
) -> tuple[int, int]:
    """Draw records a tile at a time, and drop each once a pawn is out early. Returns the next sample, and rows."""
    key, sample, end, free = span
    links, rows = shorts_at(links_array, 0), 0
    wanted, taken = words_at(left, TILE_COUNT), words_at(left, TILE_COUNT + 3)
    while sample < end and rows < len(found):
        for word in range(len(empty) // 4):
            words_at(links_array, 0)[word] = words_at(empty, 0)[word]
        for tile in range(TILE_COUNT):
            left[tile] = tile
        stream, word = next_word(open_stream(key, sample))
        mix, record, target = 0, found[rows], unit_float(word)
        while shares[mix] <= target:
            mix += 1
        for group in range(3):
            wanted[group], taken[group] = mixes[mix, group], firsts[group]
        length = wanted[0] + wanted[1] + wanted[2]
        stream, word = next_word(stream)
        pair = below(word, len(points) * (len(points) - 1)) * free
        one, other = pair // (len(points) - 1), pair % (len(points) - 1)
        record[_NUMBER], record[_LENGTH] = sample, length
        record[_NOTCHES], record[_NOTCHES + 1] = one, other + (other >= one)
        for seat in range(2):
            point = points[record[_NOTCHES + seat]]
            links[seat], links[point] = point, seat
        for turn in range(length):
            stream, word = next_word(stream)
            place = below(word, length - turn)
            group = (place >= wanted[0]) + (place >= wanted[0] + wanted[1])
            stream, word = next_word(stream)
            choice = below(word, 4 * (firsts[group + 1] - taken[group]))
            slot = taken[group] + (choice >> 2)
            tile, left[slot] = left[slot], left[taken[group]]
            wanted[group], taken[group] = wanted[group] - 1, taken[group] + 1
            record[_TILES + turn] = turned[tile, choice & 3]
            if turn == length - 1:
                rows += 1
            elif lay(links, links[turn & 1] & ~7, record[_TILES + turn]):
                break
        sample += 1
    return sample, rows
