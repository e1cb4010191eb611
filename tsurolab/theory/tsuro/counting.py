"""What is known of Tsuro's size: proved bounds, and hints for counting."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import comb, factorial, perm

import numpy as np

from tsurolab.games.counting_aids import Bound, CountingAids, PositionKey, Superset
from tsurolab.games.kernels import CHANCE, CHOICES, PLAYER, SURVIVORS
from tsurolab.games.path_game import MOST_TILES
from tsurolab.games.path_kernel import FIRST_POINT
from tsurolab.games.path_large import counted
from tsurolab.games.tsuro import bitset_kernel, kernel
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.runner.bits import Pointer, bytes_at, popcount, shorts_at
from tsurolab.runner.jit import inline
from tsurolab.tiles.tile import Tile

MOST_BOUNDED_LENGTH = 1000  # past this the exact value of a bound takes too long to work out

_LED = (
    "A tile is laid only where a pawn has led, so the notches and the sequence of tiles as laid fix every square. "
    "There are k! e(k) sequences of k tiles, where e(k) is the coefficient of x^k in the product of "
    "1 + (orientations) x over the tiles not yet laid."
)


def tile_sequences(tiles: Iterable[Tile] | Mapping[Tile, int], longest: int | None = None) -> list[int]:
    """For each k, the sequences of k of these tiles, each in one of its orientations."""
    sums, by_turns = [1], Counter[int]()
    for tile, copies in Counter(tiles).items():
        by_turns[len(tile.orientations())] += copies
    for turns, copies in by_turns.items():
        ways = [comb(copies, k) * turns**k for k in range(1 + min(copies, copies if longest is None else longest))]
        sums = np.convolve(np.array(sums, object), np.array(ways, object)).tolist()
    return [factorial(k) * total for k, total in enumerate(sums[: None if longest is None else longest + 1])]


class TsuroAids(CountingAids):
    state: TsuroState

    @property
    def _trades(self) -> bool:
        return self.state.game.spoils is not None

    def bounds(self) -> Mapping[str, Bound]:
        import sympy

        state, game, n = self.state, self.state.game, sympy.Symbol("n")
        unlaid = Counter(counted(state.pile)) + Counter(tile for hand in state.hands for tile in hand)
        tiles, players, hand, grid = unlaid.total(), game.players, game.hand, game.grid
        any_size = grid.is_standard and grid.rows == grid.columns and tiles <= MOST_TILES and state == game.start()
        cells = n**2 if any_size else grid.rows * grid.columns if grid.is_rectangle else len(grid.cells)
        length = sympy.Min(cells - len(state.laid), tiles)
        found = {"length": (length, "Each placement fills a square and uses up a tile.")}
        if self._trades or not (any_size or length <= MOST_BOUNDED_LENGTH):
            return {"length": Bound(length, int(length.subs(n, game.size)), found["length"][1])}
        sequences = tile_sequences(unlaid, None if any_size else int(length))
        unseated = state.pawns.count(None) if state.choosing_notches else 0
        free = (8 * n if any_size else len(grid.notches)) - players + 1
        notches = sympy.Mul(*(free + seat for seat in range(unseated)))
        offered, lengths = grid.sides * hand, range(len(sequences))

        def by_length(values: list[int]) -> object:
            """The value for the longest game, on each size of board."""
            if not any_size:
                return sympy.Integer(values[int(length)])
            small = [(values[size**2], sympy.Eq(n, size)) for size in range(1, tiles) if size**2 < tiles]
            return sympy.Piecewise(*small, (values[tiles], True))

        hands = [1 if game.open_pool else _most_hands(players, hand, tiles - k) for k in lengths]
        weighted = [count * ways for count, ways in zip(sequences, hands, strict=True)]
        totals = [unseated * hands[0] + total for total in accumulate(weighted)]
        why = "" if game.open_pool else _HANDS.format(hand=hand)
        found["positions"] = notches * by_length(totals), f"{_LED} Sum over k, and add the set-up.{why}"
        most = sequences if game.open_pool else [min(count, offered**k) for k, count in enumerate(sequences)]
        why = f"{_LED} No complete game begins another, so each extends to its own sequence of the greatest length."
        if game.open_pool:
            found["games"] = notches * by_length(most), why
        else:
            why += f" A hand also offers at most {offered} moves."
            found["games for one deal"] = notches * by_length(most), why
            games = [_most_draws(players, hand, tiles, k) * offered**k for k in lengths]
            found["games"] = notches * by_length(games), _DRAWS.format(hand=hand, offered=offered)
        return {
            name: Bound(expression, int(sympy.S(expression).subs(n, game.size)), why)
            for name, (expression, why) in found.items()
        }

    def position_key(self) -> PositionKey | None:
        game, packed = self.state.game, self.state.packed()
        if self._trades or packed is None:
            return None
        rules, hands = packed.rules, 0 if game.open_pool else game.players
        if packed.kernel is bitset_kernel.KERNEL:
            layout = [bitset_kernel.HANDS, hands, bitset_kernel.LINKS, 0]
        else:
            layout = [rules[kernel.HANDS_AT], hands * rules[kernel.HAND_WORDS], kernel.LINKS, 1]
        words = int(layout[1] + -(-(_FLAGS + 2 * game.players + (1 + layout[3]) * len(game.grid.cells)) // 8))
        key_rules = np.array([game.players, rules[kernel.PORT_MASK], *layout], np.int64)
        return PositionKey(words, _update_key, (0,) * words, key_rules)

    def superset(self) -> Superset | None:
        from tsurolab.theory.tsuro.superset import Records

        return Records(self.state) if not self._trades and Records.covers(self.state) else None


_HANDS = (
    " The sequence also fixes the size of each hand after each draw, and at most {hand} draws a player lie between two "
    "placements; each tile left is in the pile or in one hand, and a hand has at most {hand}."
)
_DRAWS = (
    "A tree has no more leaves than the greatest product of the branching along a line. A hand offers at most "
    "{offered} moves. Each draw shrinks the pile, and before the game ends at most {hand}(players - 2) tiles go back "
    "into it."
)


def _most_hands(players: int, hand: int, tiles: int) -> int:
    one_hand = sum(comb(tiles, held) for held in range(hand + 1))
    by_hand = int(one_hand**players)
    by_tile = int((players + 1) ** min(tiles, by_hand.bit_length()))  # a greater power could not be the lesser bound
    return (hand * players + 1) * min(by_tile, by_hand)


def _most_draws(players: int, hand: int, tiles: int, placements: int) -> int:
    return int(max(1, tiles) ** (hand * (players - 2))) * perm(tiles, min(tiles, 2 * hand + placements))


# A key: the hands' words; these bytes; a short for each pawn; and for each cell a byte, or a short if it is _WIDE.
_FLAGS = 4
_PLAYERS, _PORT_MASK, _HANDS_AT, _HAND_WORDS, _LINKS_AT, _WIDE = range(6)  # its rules


@inline
def _update_key(rules: Pointer, parent: Pointer, move: int, child: Pointer, key: Pointer) -> None:
    players, hands = rules[_PLAYERS], rules[_HAND_WORDS]
    for word in range(hands):
        key[word] = child[rules[_HANDS_AT] + word]
    flags, pawns, links = bytes_at(key, hands), shorts_at(key, hands), shorts_at(child, rules[_LINKS_AT])
    flags[0], flags[1] = 1 + child[kernel.MOVER], child[kernel.WINNERS]
    flags[2] = 1 + child[kernel.DRAWER] if child[PLAYER] == CHANCE else 0
    flags[3] = 1 + child[kernel.DRAGON] if child[CHOICES] else 0
    for seat in range(child[kernel.SEATED]):
        pawns[_FLAGS // 2 + seat] = links[seat] if child[SURVIVORS] >> seat & 1 else 0
    if child[kernel.LAID] > parent[kernel.LAID]:
        point = shorts_at(parent, rules[_LINKS_AT])[parent[PLAYER]]
        cell = point - max(FIRST_POINT, rules[_PORT_MASK] + 1) >> popcount(rules[_PORT_MASK])
        if rules[_WIDE]:
            pawns[_FLAGS // 2 + players + cell] = 1 + move - kernel.LAY
        else:
            flags[_FLAGS + 2 * players + cell] = 1 + move
