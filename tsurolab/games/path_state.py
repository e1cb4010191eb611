"""What a position of Tsuro and a position of the Seas have in common."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tsurolab.errors import BadValue, IllegalMove, shown
from tsurolab.games.path_board import Grid, Place, Square, fitting_tile
from tsurolab.games.path_large import LargeLaid, LargeMix, as_laid
from tsurolab.games.path_moves import Draw, Hands, Tiles, Trade, joined, listed, without
from tsurolab.games.protocol import CHANCE, Move
from tsurolab.games.variants import Subclassable
from tsurolab.tiles.tile import Tile

if TYPE_CHECKING:
    import numpy as np

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def with_odds(ways: Mapping[T, int]) -> list[tuple[T, Fraction]]:
    """Each outcome with its probability, from the number of equally likely ways to get it."""
    total = sum(ways.values())
    odds = {count: Fraction(count, total) for count in set(ways.values())}
    return [(outcome, odds[count]) for outcome, count in ways.items()]


class Winners:
    """Lets a variant override the field `winners` with a property: its `rule`, for a game that has just ended.

    A position's own attribute hides this descriptor, so only `super().winners` and `_settled_as_variant` reach it.
    """

    def __init__(self, rule: Callable[[Any], Any] | None = None) -> None:
        self.rule = rule

    def __get__(self, state: Any, owner: type | None = None) -> Any:
        if state is None:
            return ()  # the field's default
        return vars(state)["winners"] if self.rule is None else self.rule(state)


class PathState(Subclassable, built_in=True):
    """Pawns on a grid of tiles, and hands. Each game's dataclass declares these fields."""

    _wrapped = (*Subclassable._wrapped, "chances", "after", "redealt")

    if TYPE_CHECKING:
        game: Any
        laid: tuple[tuple[Square, Tile], ...] | LargeLaid
        pawns: tuple[Place | None, ...]
        hands: Hands
        mover: int
        trade: Trade | None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if isinstance(rule := inspect.getattr_static(cls, "winners", None), property):
            cls.winners = Winners(rule.fget)  # type: ignore[method-assign, assignment]

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    def _listed(self) -> list[Move]:
        moves = super()._listed()
        if self.player != CHANCE:
            return moves
        odds = dict(self.chances())
        return [move for move in moves if odds.get(move)]

    def _agreed_chances(self) -> list[tuple[Move, Fraction]]:
        """The legal outcomes, in the proportions of their chances: any other is drawn or thrown again."""
        odds = dict(self.chances())
        legal = self._agreed_legal_moves() if self.player == CHANCE else []
        total = sum(Fraction(odds[move]) for move in legal)
        return [(move, Fraction(odds[move]) / total) for move in legal]

    def _agreed_after(self, move: Move) -> Self:
        return self.after(move)._settled_as_variant()

    def _agreed_redealt(self, seat: int, rng: "np.random.Generator") -> Self:
        state = self.redealt(seat, rng)
        return state if self.winners else state._settled_as_variant()

    def _settled_as_variant(self) -> Self:
        """With its winners, if the variant's rules end the game here. By default those still in play share the win."""
        if self._agreed_legal_moves():
            return self
        state = self if self.winners else self._won_by(self.survivors)
        rule = inspect.getattr_static(type(self), "winners")
        if not (winners := tuple(sorted(rule.__get__(state))) if isinstance(rule, Winners) else state.winners):
            raise BadValue(f"{type(self).__name__}.winners names no seat in a finished game; a draw names several")
        return state._won_by(winners)

    def _won_by(self, winners: tuple[int, ...]) -> Self:
        return replace(self, winners=winners)  # type: ignore[type-var]

    @property
    def board(self) -> Mapping[Square, Tile]:
        """{(row, column): tile as laid}."""
        return self.laid.board if type(self.laid) is LargeLaid else MappingProxyType(dict(self.laid))

    def is_placement(self, move: Move) -> bool:
        return isinstance(move, Tile)

    def setup_of(self, move: Move) -> Mapping[str, str]:
        return {f"notch_{self.mover}": str(move)} if isinstance(move, Place) else {}

    def standing(self, seat: int) -> float:
        """The opponents that are out. Being out oneself is worse than any number of them."""
        survivors = self.survivors
        return self.seats - len(survivors) - (0 if seat in survivors else self.seats + 1)

    @property
    def _pawn(self) -> Place:
        pawn = self.pawns[self.mover]
        assert pawn is not None
        return pawn

    def _board_with(self, tile: Tile) -> Mapping[Square, Tile]:
        if type(self.laid) is LargeLaid:
            return self.laid.board.with_tile(self._pawn.square, tile)
        return dict((*self.laid, (self._pawn.square, tile)))

    def _hands_with(self, seat: int, tile: Tile, *given: Tile) -> Hands:
        return replaced(self.hands, seat, joined(without(self.hands[seat], *given), [tile]))

    def _hands_without(self, laid: Tile) -> Hands:
        return replaced(self.hands, self.mover, without(self.hands[self.mover], laid.canonical()))

    @staticmethod
    def _spoils(hands: Hands, pawns: tuple[Place | None, ...]) -> tuple[Hands, Tiles]:
        """The hands once those of the players who are out are emptied, and the tiles that were in them."""
        seats = list(zip(hands, pawns, strict=True))
        return tuple(hand if pawn else () for hand, pawn in seats), joined(*(hand for hand, pawn in seats if not pawn))

    def _round_from(self, seat: int) -> list[int]:
        """The seats still in play, in turn from `seat`."""
        return sorted(self.survivors, key=lambda other: (other - seat) % self.seats)

    def _free_notches(self) -> list[Place]:
        return [notch for notch in self.game.grid.notches if notch not in self.pawns]

    def _checked_notch(self, move: object) -> Place:
        move = tuple(move.tolist()) if getattr(move, "ndim", 0) == 1 else move  # type: ignore[attr-defined]
        if "," not in str(move) or str(move).strip()[:1].isalpha():
            raise IllegalMove(f"seat {self.mover} must first choose a notch, as in '0,0,1', not {shown(str(move))}")
        grid: Grid = self.game.grid
        place = grid.place(move)
        if grid.holds(grid.across(place)):
            by_a_hole = " or by a hole" if grid.holes else ""
            raise IllegalMove(f"{place} is not a notch: a pawn starts on a port at the board's edge{by_a_hole}")
        if place in self.pawns:
            raise IllegalMove(f"notch {place} is taken by seat {self.pawns.index(place)}; choose a free one")
        return place

    def _checked_draw(self, move: object, drawer: int, top: Tiles) -> Draw:
        words = str(move).split()
        if len(words) != 2 or words[0] != "draw":
            raise IllegalMove(f"seat {drawer} draws next, as in 'draw {top[0]}', not {shown(str(move))}")
        return Draw(fitting_tile(self.game.grid, words[1]).canonical())

    def _checked_tile(self, move: object) -> Tile:
        if str(move).strip()[:1].isalpha() or "," in str(move).partition("/")[0]:
            raise IllegalMove(f"seat {self.mover} must lay a tile now, and {shown(str(move))} is not one")
        return fitting_tile(self.game.grid, move)

    def _not_in_hand(self, tile: Tile) -> IllegalMove:
        hand = listed(self.hands[self.mover])
        return IllegalMove(f"{tile} is no orientation of a tile in seat {self.mover}'s hand ({hand})")

    def _redeal(self, seat: int, hidden: list[Tiles], rng: "np.random.Generator") -> tuple[dict[str, Any], list[Tiles]]:
        """The hands and the trade, and some more `hidden` groups of tiles, with all that `seat` cannot see mixed."""
        trade, hands = self.trade, list(self.hands)
        others = [other for other in range(self.seats) if other != seat]
        unseen_trade = trade is not None and trade.seat != seat
        traded = [trade.offered, trade.given] if trade and unseen_trade else []
        held = joined(*traded, *(hands[other] for other in others))
        unseen: Sequence[Tile]
        pile: object = hidden[0] if hidden else ()
        if isinstance(pile, LargeMix):  # too many to shuffle, so only what is held is drawn: the pile is the rest
            unseen, hidden = LargeMix.of(Counter(pile.copies) + Counter(held)), []
            order = iter(rng.choice(len(unseen), len(held), replace=False).tolist())
        else:
            unseen = joined(*hidden, held)
            order = iter(rng.permutation(len(unseen)).tolist())

        def dealt(groups: Iterable[Tiles]) -> Iterator[Tiles]:
            return (joined(unseen[next(order)] for _ in group) for group in groups)

        for other, hand in zip(others, dealt(self.hands[other] for other in others), strict=True):
            hands[other] = hand
        if trade and unseen_trade:
            offered, given = dealt(traded)
            taken = rng.permutation(len(hands[trade.seat]))[: len(trade.taken)].tolist()
            trade = Trade(trade.seat, offered, joined(hands[trade.seat][index] for index in taken), given)
        return {"hands": tuple(hands), "trade": trade}, list(dealt(hidden))

    def _imaged(self, turns: int, mirrored: bool, image: Callable[[Place], Place]) -> dict[str, Any]:
        """The shared fields under one of the game's `symmetries`."""
        laid = (
            (image(Place(*square, 0)).square, (tile.mirrored() if mirrored else tile)) for square, tile in self.laid
        )
        trade = self.trade
        if trade is not None:
            trade = Trade(trade.seat, *(held_image(t, mirrored) for t in (trade.offered, trade.taken, trade.given)))
        return {
            "laid": as_laid(self.game.tiles, {square: tile.rotated(turns) for square, tile in laid}),
            "pawns": tuple(pawn and image(pawn) for pawn in self.pawns),
            "hands": tuple(held_image(hand, mirrored) for hand in self.hands),
            "trade": trade,
        }


def held_image(tiles: Tiles, mirrored: bool) -> Tiles:
    """Tiles that are off the board, as a mirror shows them."""
    return joined(tile.mirrored().canonical() for tile in tiles) if mirrored else tiles
