"""The Python rules of Tsuro."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Self

from tsurolab.errors import IllegalMove, shown
from tsurolab.games.path_board import Place, Square, follow
from tsurolab.games.path_game import TileMix
from tsurolab.games.path_large import LargeLaid, as_laid, counted, kinds_of
from tsurolab.games.path_moves import HAND, Done, Draw, Hands, Pick, Swap, Tiles, Trade, without
from tsurolab.games.path_setup import shared_fields
from tsurolab.games.path_state import PathState, Winners, replaced, with_odds
from tsurolab.games.protocol import CHANCE
from tsurolab.tiles.listing import all_tiles
from tsurolab.tiles.tile import Tile

if TYPE_CHECKING:
    import numpy as np

    from tsurolab.games.kernels import Packed
    from tsurolab.games.tsuro.game import Tsuro

__all__ = ["BOX", "HAND", "Draw", "TsuroState"]

BOX = TileMix(all_tiles())

TsuroMove = Place | Tile | Draw | Swap | Pick | Done


@dataclass(frozen=True, repr=False)
class TsuroState(PathState, built_in=True):
    """A position of Tsuro, from `Tsuro.start` or `Tsuro.position`. A move is a notch, a tile, a draw or a trade.

    >>> import tsurolab as tl
    >>> state = tl.Tsuro(players=2).start()
    >>> state.player == tl.CHANCE, state.chances()[0][1]
    (True, Fraction(1, 35))
    >>> state.play("draw 01-23-46-57").hands
    ((Tile.parse('01-23-46-57'),), ())
    """

    game: "Tsuro"
    laid: tuple[tuple[Square, Tile], ...] | LargeLaid  # in the order of the squares
    pawns: tuple[Place | None, ...]  # None before a notch is chosen, and once the pawn is out
    hands: Hands  # least rotations, sorted
    mover: int = 0  # who acts once the draws are done
    drawer: int | None = None  # who gets the next tile, at a chance node
    dragon: int | None = None
    winners: tuple[int, ...] = Winners()  # type: ignore[assignment]
    trade: Trade | None = None  # with `spoils`, between an elimination and the draws

    def __str__(self) -> str:
        own = {"drawer": self.drawer, "dragon": self.dragon, "winners": ",".join(map(str, self.winners))}
        return self._written("tsuro", shared_fields(self) | own)

    @property
    def player(self) -> int:
        if self.trade is not None:
            return self.trade.seat
        return self.mover if self.drawer is None else CHANCE

    @cached_property
    def pile(self) -> Tiles:
        """The tiles that are neither laid nor held nor on offer, sorted. With an open pool, these are the pool."""
        laid = self.laid.board.copies if type(self.laid) is LargeLaid else self.board.values()
        left: Tiles = self.game.tiles.less(laid, *self.hands, self.trade.left if self.trade else ())
        return left

    @property
    def choosing_notches(self) -> bool:
        return not self.laid and None in self.pawns

    @property
    def survivors(self) -> tuple[int, ...]:
        return tuple(seat for seat, pawn in enumerate(self.pawns) if pawn is not None or not self.laid)

    @property
    def nothing_left_to_play(self) -> bool:
        return len(self.survivors) <= 1 or len(self.laid) == len(self.game.tiles)

    def legal_moves(self) -> list[TsuroMove]:
        if self.is_over:
            return []
        if self.drawer is not None:
            return [Draw(tile) for tile in kinds_of(self.pile)]
        if self.trade is not None and self.game.spoils == "pick":
            return [Pick(tile) for tile in dict.fromkeys(self.trade.offered)]
        if self.trade is not None:
            return list(self.trade.swaps(self.hands[self.trade.seat]))
        if self.choosing_notches:
            return list(self._free_notches())
        placements = sorted({turned for tile in kinds_of(self._at_hand) for turned in tile.orientations()})
        safe = [] if self.game.suicide else [tile for tile in placements if self._is_safe(tile)]
        return list(safe or placements)

    def chances(self) -> list[tuple[TsuroMove, Fraction]]:
        return with_odds({Draw(tile): n for tile, n in counted(() if self.drawer is None else self.pile).items()})

    @property
    def _at_hand(self) -> Tiles:
        return self.pile if self.game.open_pool else self.hands[self.mover]

    def _is_safe(self, tile: Tile) -> bool:
        # A pawn that meets another goes on along that one's trail, so it too ends at the edge.
        return self._moved(self._board_with(tile), self._pawn) is not None

    def _moved(self, board: Mapping[Square, Tile], pawn: Place) -> Place | None:
        """Where a pawn's path takes it, unless that is the edge, a hole or a loose end."""
        grid = self.game.grid
        end = follow(board, pawn, grid.across)
        return end if grid.holds(end) and board.get(end[:2]) is None else None

    def after(self, move: TsuroMove) -> Self:
        if isinstance(move, Draw):
            assert self.drawer is not None
            return replace(self, hands=self._hands_with(self.drawer, move.tile))._drawing_from(self.drawer + 1)
        if isinstance(move, Tile):
            return self._after_laying(move)
        if isinstance(move, Place):
            pawns = replaced(self.pawns, self.mover, move)
            return replace(self, pawns=pawns, mover=(self.mover + 1) % self.game.players)
        trade = self.trade
        assert trade is not None
        if isinstance(move, Swap):
            return replace(self, hands=self._hands_with(trade.seat, move.theirs, move.mine), trade=trade.after(move))
        if isinstance(move, Pick):
            state = replace(self, hands=self._hands_with(trade.seat, move.tile), trade=None)
            return state._picking_from(trade.seat + 1, without(trade.offered, move.tile))
        return replace(self, trade=None)._drawing_from(trade.seat if self.dragon is None else self.dragon)

    def _after_laying(self, tile: Tile) -> Self:
        board = self._board_with(tile)
        pawns = tuple(pawn and self._moved(board, pawn) for pawn in self.pawns)
        held = self.hands if self.game.open_pool else self._hands_without(tile)
        hands, spoils = self._spoils(held, pawns)
        state = type(self)(self.game, as_laid(self.game.tiles, board), pawns, hands, self.mover, **self._own_fields())
        if state.nothing_left_to_play:
            return replace(state, winners=state.survivors or self.survivors)
        state = replace(state, mover=state._round_from(self.mover + 1)[0])
        if self.game.open_pool:
            return state
        if self.game.spoils == "swap" and spoils and hands[self.mover]:
            dragon = None if self.dragon is None else state._first_short(self.dragon)
            return replace(state, trade=Trade(self.mover, spoils), dragon=dragon)
        if self.game.spoils == "pick" and self.dragon is not None:
            return state._picking_from(self.dragon, spoils)
        return state._drawing_from(self.mover if self.dragon is None else self.dragon)

    def _first_short(self, seat: int) -> int | None:
        return next((other for other in self._round_from(seat) if len(self.hands[other]) < self.game.hand), None)

    def _picking_from(self, seat: int, offered: Tiles) -> Self:
        short = self._first_short(seat)
        return replace(self, trade=Trade(short, offered)) if offered and short is not None else self._drawing_from(seat)

    def _drawing_from(self, seat: int) -> Self:
        short = self._first_short(seat)
        if short is not None and self.pile:
            return replace(self, drawer=short, dragon=None)
        # Only a position set up by hand can leave a player with no tile while others hold some.
        mover = next(other for other in self._round_from(self.mover) if self.hands[other])
        return replace(self, drawer=None, dragon=short, mover=mover)

    def _checked(self, move: object) -> TsuroMove:
        if self.is_over:
            raise IllegalMove(f"the game is over, so {shown(move)} cannot be played")
        if self.drawer is not None:
            draw = self._checked_draw(move, self.drawer, self.pile)
            if draw.tile not in self.pile:
                raise IllegalMove(f"{draw.tile} cannot be drawn: it is on the board or in a hand, not in the pile")
            return draw
        if self.trade is not None and self.game.spoils == "pick":
            return self.trade.checked_pick(self.game.grid, move)
        if self.trade is not None:
            return self.trade.checked_swap(self.game.grid, self.hands[self.trade.seat], move)
        if self.choosing_notches:
            return self._checked_notch(move)
        return self._checked_placement(self._checked_tile(move))

    def _checked_placement(self, tile: Tile) -> Tile:
        if tile.canonical() not in self._at_hand:
            if tile.canonical() not in self.game.tiles:
                raise IllegalMove(f"{tile} is not among this game's tiles")
            if self.game.open_pool:
                raise IllegalMove(f"{tile} is already on the board, and each tile is laid only once")
            raise self._not_in_hand(tile)
        if not (self.game.suicide or self._is_safe(tile) or tile in self.legal_moves()):
            raise IllegalMove(
                f"{tile} puts your own pawn out, which is allowed only when every placement does; "
                f"{self.legal_moves()[0]} does not"
            )
        return tile

    def measures(self) -> Mapping[str, int]:
        return {"survivors": len(self.survivors)}

    def images(self) -> list[Self]:
        if not (self._has_built_in_rules or self.symmetric):
            return [self]
        return [replace(self, **self._imaged(*symmetry)) for symmetry in self.game.symmetries]

    def redealt(self, seat: int, rng: "np.random.Generator") -> Self:
        if self.game.open_pool and type(self.laid) is LargeLaid:  # nothing is hidden
            return self
        return replace(self, **self._redeal(seat, [self.pile], rng)[0])

    def _packed(self) -> "Packed | str":
        from tsurolab.games.tsuro.packing import pack

        return pack(self)
