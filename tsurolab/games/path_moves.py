"""The moves that both tile games have, beside notches and tiles: draws and trades."""

from collections.abc import Iterable
from dataclasses import dataclass

from tsurolab.errors import IllegalMove, shown
from tsurolab.games.path_board import Grid, fitting_tile
from tsurolab.tiles.tile import Tile

HAND = 3  # by the rulebooks

Tiles = tuple[Tile, ...]
Hands = tuple[Tiles, ...]


def without(tiles: Iterable[Tile], *taken: Tile) -> Tiles:
    """The tiles, less one copy of each that is taken."""
    left = list(tiles)
    for tile in taken:
        left.remove(tile)
    return tuple(left)


def joined(*groups: Iterable[Tile]) -> Tiles:
    return tuple(sorted(tile for group in groups for tile in group))


@dataclass(frozen=True, order=True)
class Draw:
    """The chance outcome that gives a tile from the pile to the player who is drawing."""

    tile: Tile

    def __str__(self) -> str:
        return f"draw {self.tile}"


@dataclass(frozen=True, order=True)
class Swap:
    """One tile of the mover's for one of an eliminated hand."""

    mine: Tile
    theirs: Tile

    def __str__(self) -> str:
        return f"swap {self.mine} {self.theirs}"


@dataclass(frozen=True, order=True)
class Pick:
    """The tile that a player keeps from an eliminated hand."""

    tile: Tile

    def __str__(self) -> str:
        return f"pick {self.tile}"


@dataclass(frozen=True)
class Done:
    """The end of a trade."""

    def __str__(self) -> str:
        return "done"


@dataclass(frozen=True)
class Trade:
    """The hands of the players just put out, while one seat takes from them. A tile changes hands only once."""

    seat: int
    offered: Tiles
    taken: Tiles = ()  # by swaps, and now in the seat's hand
    given: Tiles = ()

    @property
    def left(self) -> Tiles:
        """What goes to the pile if the trade ends now."""
        return joined(self.offered, self.given)

    def swaps(self, hand: Tiles) -> list[Swap | Done]:
        mine, theirs = sorted(set(without(hand, *self.taken))), sorted(set(self.offered))
        return [*(Swap(one, other) for one in mine for other in theirs if one != other), Done()]

    def after(self, swap: Swap) -> "Trade":
        taken, given = joined(self.taken, [swap.theirs]), joined(self.given, [swap.mine])
        return Trade(self.seat, without(self.offered, swap.theirs), taken, given)

    def checked_swap(self, grid: Grid, hand: Tiles, move: object) -> Swap | Done:
        words = str(move).split()
        if words == ["done"]:
            return Done()
        if len(words) != 3 or words[0] != "swap":
            raise IllegalMove(f"seat {self.seat} is trading: 'swap MINE THEIRS' or 'done', not {shown(str(move))}")
        mine, theirs = (fitting_tile(grid, word).canonical() for word in words[1:])
        if mine not in hand:
            raise IllegalMove(f"{mine} is not in seat {self.seat}'s hand ({listed(hand)})")
        if mine not in without(hand, *self.taken) or (theirs in self.given and theirs not in self.offered):
            raise IllegalMove("a tile changes hands only once in a trade")
        if mine == theirs:
            raise IllegalMove(f"swapping {mine} for its like changes nothing")
        return Swap(mine, self._checked_offer(theirs))

    def checked_pick(self, grid: Grid, move: object) -> Pick:
        words = str(move).split()
        if len(words) != 2 or words[0] != "pick":
            raise IllegalMove(f"seat {self.seat} picks next, as in 'pick {self.offered[0]}', not {shown(str(move))}")
        return Pick(self._checked_offer(fitting_tile(grid, words[1]).canonical()))

    def _checked_offer(self, tile: Tile) -> Tile:
        if tile not in self.offered:
            raise IllegalMove(f"{tile} is not among the tiles on offer ({listed(self.offered)})")
        return tile


def listed(tiles: Iterable[Tile]) -> str:
    return ", ".join(map(str, tiles)) or "none"
