"""Tsuro's options, and its starting positions."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, partial
from operator import attrgetter
from typing import Any
from weakref import WeakValueDictionary

from tsurolab.errors import BadValue, instance_of, one_of, shown, whole_number
from tsurolab.games.path_board import Grid, Place, Square, fitting_tile, follow
from tsurolab.games.path_game import PathGame, TileMix, mix_of
from tsurolab.games.path_large import LargeMix, as_laid, kinds_of
from tsurolab.games.path_moves import HAND
from tsurolab.games.path_setup import GivenHands, Pawns, check_notch_order, checked_board, checked_hands, checked_places
from tsurolab.games.text import rare_option, read_number
from tsurolab.games.tsuro import notation
from tsurolab.games.tsuro.state import BOX, TsuroState
from tsurolab.tiles.burnside import count_tiles
from tsurolab.tiles.grid_symmetry import grid_symmetries
from tsurolab.tiles.listing import all_tiles
from tsurolab.tiles.tile import Tile

LARGEST_SIZE = 10_000
LARGEST_HAND = 1000
LARGEST_BOX = 10**10  # enough of each tile to fill the largest board


class _UsualSize(int):
    """The default size, which a grid outranks."""


_EVERY_TILE = TileMix(BOX)  # the default box, which is every tile that fits
_squares: "WeakValueDictionary[int, Grid]" = WeakValueDictionary()  # the grids that games have made from their `size`


@dataclass(frozen=True, repr=False)
class Tsuro(PathGame):
    """Tsuro: players lay tiles to move their pawns, and the last pawn on the board wins.

    Parameters
    ----------
    players
        From 2 to 8.
    size
        The squares along a side of the board.
    suicide
        If true, every placement is legal, even one that puts the mover's own pawn out.
    open_pool
        If true, there are no hands, and the mover takes any tile not yet laid: a game of perfect information.
    spoils
        What becomes of the hand of a player who is out. By default it goes to the pile. With "swap", whoever put that
        player out may first trade with it. With "pick", it goes round from the dragon's holder, and each player who is
        short of a tile picks one.
    tiles
        The box, as {tile: copies} or a list. By default it has one of each tile that fits the grid.
    grid
        A board of another shape, in place of `size`. It needs a notch for each player, so a torus needs a hole.
        Every game has this attribute, however its board was given.
    hand
        The tiles in a full hand.

    Examples
    --------
    >>> import tsurolab as tl
    >>> state = tl.Tsuro(players=2, open_pool=True).start(pawns=[(0, 1, 1), (0, 4, 0)])
    >>> state.play("04-12-35-67").pawns
    (Place(row=0, column=2, port=7), Place(row=0, column=4, port=0))
    >>> game = tl.Tsuro(players=3, grid=tl.Grid.hexagons(3), tiles=dict.fromkeys(tl.all_tiles(6, 1), 4), hand=2)
    >>> len(game.grid.cells), len(game.tiles)
    (19, 20)
    """

    _built_in = True
    _read = staticmethod(notation.read)

    players: int = 2
    _: KW_ONLY
    size: int = _UsualSize(6)
    suicide: bool = False
    open_pool: bool = False
    spoils: str | None = None
    tiles: Any = _EVERY_TILE
    grid: Grid = rare_option(None, Grid.parse, attrgetter("text"))  # noqa: RUF009
    hand: int = rare_option(HAND, partial(read_number, "hand"))

    def __post_init__(self) -> None:
        # `dataclasses.replace(game, size=4)` hands over the old size's grid too.
        follows_size = self.grid is None or (type(self.size) is not _UsualSize and self.grid is _square(self.grid))
        self._check_shared_options(LARGEST_SIZE)
        self._keep("hand", whole_number("hand", self.hand, 1, LARGEST_HAND))
        self._keep_choice("spoils", None, "swap", "pick")
        if self.open_pool and (self.spoils or self.hand != HAND):
            what = "are no spoils" if self.spoils else "is no hand="
            raise BadValue(f"with open_pool=True there are no hands, so there {what}")
        grid = Grid(self.size, self.size) if follows_size else instance_of("grid", self.grid, Grid)
        if self.tiles is _EVERY_TILE:
            tiles = BOX if (grid.sides, grid.points) == (4, 2) else _every_tile(grid)
        else:
            tiles = mix_of(self.tiles, LARGEST_BOX, grid.tile)
            grid = grid if follows_size else grid.fitted(list(kinds_of(tiles)))
        for tile in () if tiles is BOX and grid.is_standard else kinds_of(tiles):
            fitting_tile(grid, tile)
        self._keep("size", whole_number("a grid's rows or columns", max(grid.rows, grid.columns), 1, LARGEST_SIZE))
        self._keep("grid", _square(grid) or grid)
        self._keep_tiles(tiles, 0 if self.open_pool else self.hand)
        if not grid.is_standard and (notches := len(grid.notches)) < self.players:
            advice = ": a torus has no edge, so give it a hole for the pawns to start by" * (not notches)
            raise BadValue(f"{self.players} players need a notch each, and {shown(grid)} has {notches}{advice}")

    def __setstate__(self, held: dict[str, Any]) -> None:
        grid = held.get("grid") or Grid(held["size"], held["size"])
        vars(self).update(held, grid=_square(grid) or grid)

    def _changed(self) -> dict[str, Any]:
        options = super()._changed()
        options.pop("grid" if _square(self.grid) else "size", None)
        if "grid" in options and self._has_every_tile:
            options.pop("tiles", None)
        return options

    @cached_property
    def _has_every_tile(self) -> bool:
        pairings = not (self.tiles.has_repeats or any(tile.loose_ends for tile in self.tiles))
        return pairings and len(self.tiles) == count_tiles(self.grid.sides, self.grid.points)

    @cached_property
    def has_tsuro_tiles(self) -> bool:
        """Whether every tile is one of the 35."""
        return set(kinds_of(self.tiles)) <= set(BOX)

    @property
    def has_usual_pieces(self) -> bool:
        """Whether it has a square board, hands of three if any, and only tiles from among the 35."""
        return _square(self.grid) is not None and self.hand == HAND and self.has_tsuro_tiles

    @cached_property
    def symmetries(self) -> list[tuple[int, bool, Callable[[Place], Place]]]:
        """What leaves the grid and the box as they are: the turns, whether it mirrors first, and where a place goes."""
        flip = self.tiles.is_own_mirror_image
        if _square(self.grid):  # which may have too many cells to list
            ways = [(turns, mirrored) for mirrored in (False, True)[: 1 + flip] for turns in range(4)]
            return [
                (turns, mirrored, partial(self.grid.image, turns=turns, mirrored=mirrored)) for turns, mirrored in ways
            ]
        return [(*found.turn, found.place) for found in grid_symmetries(self.grid, flip)]

    def start(self, pawns: Pawns | None = None, hands: GivenHands | None = None) -> TsuroState:
        """The start of a game. Chance deals, and the players then choose notches, unless these are given."""
        state = self.arranged({}, [None] * self.players if pawns is None else pawns, hands)
        return self._dealt(state, by_chance=hands is None)

    def _dealt(self, state: TsuroState, by_chance: bool) -> TsuroState:
        if self.open_pool or all(state.hands):
            return state
        if not by_chance:
            raise BadValue(f"seat {state.hands.index(())} has an empty hand; a hand starts with 1 to {self.hand} tiles")
        return replace(state, drawer=0, dragon=None)

    def position(
        self,
        board: Mapping[Square, Tile | str],
        pawns: Pawns,
        hands: GivenHands | None = None,
        player: int | None = None,
        dragon: int | None = None,
    ) -> TsuroState:
        """Any position: {(row, column): tile as laid}, and by seat the pawns (None if out) and the hands.

        `player` is by default the first seat that can move. With no hands, chance deals them.

        >>> board = {(0, 0): "05-14-27-36"}
        >>> Tsuro(open_pool=True).position(board, [(1, 0, 0), (0, 1, 7)], player=1).player
        1
        """
        state = self.arranged(board, pawns, hands, player, dragon)
        return state if state.laid else self._dealt(state, by_chance=not any(state.hands))

    def arranged(
        self,
        board: Mapping[Square, Tile | str],
        pawns: Pawns,
        hands: GivenHands | None,
        player: int | None = None,
        dragon: int | None = None,
    ) -> TsuroState:
        """The pieces, put in place and checked, though the deal may be under way."""
        tiles, held = checked_board(self.grid, board), checked_hands(self.grid, self.players, hands, self.hand)
        player = None if player is None else whole_number("player", player, 0, self.players - 1)
        dragon = None if dragon is None else whole_number("dragon", dragon, 0, self.players - 1)
        places = self._checked_pawns(tiles, pawns)
        if self.open_pool and any(held):
            raise BadValue("with open_pool=True there are no hands")
        self.tiles.less(tiles.values(), *held)
        state = TsuroState(self, as_laid(self.tiles, tiles), places, held)
        if state.choosing_notches:
            ready = [places.index(None)]
        else:
            for seat, hand in enumerate(held):
                if hand and places[seat] is None:
                    raise BadValue(f"seat {seat} is out, so its hand must be empty")
            ready = [seat for seat in state.survivors if held[seat]] or list(state.survivors)
        if dragon is not None and (dragon not in state.survivors or len(held[dragon]) == self.hand or self.open_pool):
            raise BadValue(f"dragon must be a seat still in play that is short of a tile, not {shown(dragon)}")
        if not state.choosing_notches and state.nothing_left_to_play:
            return replace(state, mover=player or 0, winners=state.survivors or tuple(range(self.players)))
        if player is not None:
            one_of("player", player, *ready)
        state = replace(state, mover=ready[0] if player is None else player, dragon=dragon)
        if tiles and not self.open_pool and not any(held):
            return replace(state, drawer=state.mover, dragon=None)
        return state

    def _checked_pawns(self, board: Mapping[Square, Tile], pawns: Pawns) -> tuple[Place | None, ...]:
        places = checked_places(self.grid, self.players, board, pawns)
        if not board:
            check_notch_order(places)
        for place in places:
            if place is not None and self.grid.holds(follow(board, self.grid.across(place), self.grid.across)):
                raise BadValue(f"{place} is neither a notch on the board's edge nor the end of a path from one")
        return places


def _square(grid: object) -> Grid | None:
    """The one copy of a square board for Tsuro's tiles, or None for any other grid."""
    is_square = isinstance(grid, Grid) and grid.is_standard and grid.rows == grid.columns
    return _squares.setdefault(grid.rows, Grid(grid.rows, grid.rows)) if is_square else None  # type: ignore[attr-defined]


def _every_tile(grid: Grid) -> TileMix | LargeMix:
    if grid.ports % 2:
        raise BadValue(
            f"a cell of {shown(grid)} has {grid.ports} ports, which no tile pairs up; give tiles with loose ends"
        )
    return mix_of(all_tiles(grid.sides, grid.points), LARGEST_BOX, grid.tile)
