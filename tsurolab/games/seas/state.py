"""The rules of Tsuro of the Seas in Python: the reference implementation."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from tsurolab.games.counting_aids import CountingAids
from tsurolab.games.path_board import Place, Square
from tsurolab.games.path_moves import HAND, Done, Draw, Hands, Swap, Tiles, Trade, without
from tsurolab.games.path_setup import shared_fields, tiles_text
from tsurolab.games.path_state import PathState, Winners, held_image, replaced, with_odds
from tsurolab.games.protocol import CHANCE
from tsurolab.games.seas.components import COMPASS
from tsurolab.games.seas.pieces import CAUSES, NEW_DAIKAIJU, SET_UP, Daikaiju, Die, Layer, Loss, Roll, Spawn, in_order
from tsurolab.games.seas.refusals import checked
from tsurolab.games.seas.sailing import Voyage, sail
from tsurolab.tiles.tile import Tile

if TYPE_CHECKING:
    import numpy as np

    from tsurolab.games.kernels import Packed
    from tsurolab.games.seas.game import Seas

CHOSEN = ("notch", "lay", "trade", "over")  # chance decides the others

SeasMove = Place | Tile | Draw | Roll | Die | Spawn | Swap | Done


@dataclass(frozen=True, repr=False)
class SeasState(PathState, built_in=True):
    """A position of Tsuro of the Seas, from `Seas.start` or `Seas.position`.

    `phase` says what comes next: `setup` (a daikaiju), `deal` and `notch`; then in each turn `roll`, `die`, `spawn`,
    `lay`, `trade` and `draw`, as far as they are needed; and at last `over`.

    >>> import tsurolab as tl
    >>> state = tl.Seas(players=2).start()
    >>> state.phase, len(state.chances())
    ('setup', 1000)
    >>> state.play("spawn 2,4 gold1 N").daikaiju
    (Daikaiju(row=2, column=4, name='gold1', facing='N'),)
    """

    game: "Seas"
    laid: tuple[tuple[Square, Tile], ...]  # in the order of the squares
    pawns: tuple[Place | None, ...]  # None before a notch is chosen, and once the ship is out
    hands: Hands  # least rotations, sorted
    layers: tuple[Layer, ...]  # the pile, from the top
    daikaiju: tuple[Daikaiju, ...]  # in the order of movement
    phase: str
    mover: int = 0  # whose turn it is
    gone: tuple[str, ...] = ()  # daikaiju that cannot come back
    trade: Trade | None = None
    winners: tuple[int, ...] = Winners()  # type: ignore[assignment]
    # By seat. This is history, which cannot affect play, so positions that differ only here are equal.
    losses: tuple[Loss | None, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        bottom = self.layers if self.layers and self.layers[0].seen else self.layers[1:]
        return self._written(
            "seas",
            {
                **({} if self.game.spoils else {"spoils": "None"}),
                **shared_fields(self),
                "phase": self.phase,
                "monsters": "/".join(str(monster).replace(" ", ":") for monster in self.daikaiju),
                "gone": ",".join(self.gone),
                "bottom": "/".join(tiles_text(layer.tiles) + "!" * layer.seen for layer in bottom),
                "losses": "/".join(str(loss or "-") for loss in self.losses) if any(self.losses) else None,
                "winners": ",".join(map(str, self.winners)),
            },
        )

    @property
    def player(self) -> int:
        return self.mover if self.phase in CHOSEN else CHANCE

    @property
    def choosing_notches(self) -> bool:
        return self.phase in SET_UP and None in self.pawns

    @property
    def survivors(self) -> tuple[int, ...]:
        return tuple(seat for seat, ship in enumerate(self.pawns) if ship is not None or self.phase in SET_UP)

    @property
    def pile(self) -> Tiles:
        """The tiles left to draw, layer by layer from the top."""
        return tuple(tile for layer in self.layers for tile in layer.tiles)

    @property
    def drawer(self) -> int | None:
        """Who gets the next tile, if one is being drawn."""
        if self.phase == "deal":
            return min(range(self.seats), key=lambda seat: len(self.hands[seat]))
        return self.mover if self.phase == "draw" else None

    @property
    def supply(self) -> tuple[str, ...]:
        """The daikaiju that can be placed."""
        used = {monster.name for monster in self.daikaiju}.union(self.gone)
        return tuple(name for name in self.game.daikaiju_names if name not in used)

    @property
    def spawning_grounds(self) -> dict[Square, int]:
        """The squares where a new daikaiju can be placed, each with the throws of two dice that name it."""
        taken = self._lairs if self.game.spawn_destroys else self._lairs | self.board.keys()
        return {square: ways for square, ways in self.game.dice_squares.items() if square not in taken}

    @property
    def _lairs(self) -> set[Square]:
        return {monster.square for monster in self.daikaiju}

    def legal_moves(self) -> list[SeasMove]:
        if self.phase == "notch":
            return list(self._free_notches())
        if self.phase == "lay":
            placements = sorted({turned for tile in self.hands[self.mover] for turned in tile.orientations()})
            return list([tile for tile in placements if not self.objection(tile)] or placements)
        if self.trade is not None:
            return list(self.trade.swaps(self.hands[self.mover]))
        return list(self._ways())

    def chances(self) -> list[tuple[SeasMove, Fraction]]:
        return with_odds(self._ways())

    def _ways(self) -> Mapping[SeasMove, int]:
        """Each chance outcome, with the number of equally likely ways to get it."""
        if self.phase == "roll":
            return {Roll(total): 6 - abs(total - 7) for total in range(2, 13)}
        if self.phase == "die":
            return {Die(value): 1 for value in range(1, 7)}
        if self.phase in ("deal", "draw"):
            return Counter(map(Draw, self.layers[0].tiles))
        if self.phase in ("setup", "spawn"):
            supply, spawns = self.supply, self.game.spawns
            grounds = self.spawning_grounds.items()
            return {spawn: ways for square, ways in grounds for name in supply for spawn in spawns[square, name]}
        return {}

    def objection(self, tile: Tile) -> str | None:
        """Why a placement is allowed only when all are as bad: one of the first four causes of loss, or None."""
        if self.game.suicide:
            return None
        voyage = self._voyage(tile)
        return voyage.wrecked.get(self.mover) or ("same_wake" if voyage.in_file else None)

    def _voyage(self, tile: Tile) -> Voyage:
        return sail(self.game.grid, self._board_with(tile), self.pawns, self._lairs)

    def _checked(self, move: object) -> SeasMove:
        return checked(self, move)

    def _won_by(self, winners: tuple[int, ...]) -> Self:
        return replace(self, phase="over", trade=None, winners=winners)

    def after(self, move: SeasMove) -> Self:
        match move:
            case Roll(total):
                return replace(self, phase="die") if total in self.game.act_on else self.to_laying()
            case Die(value) if value == NEW_DAIKAIJU:
                return replace(self, phase="spawn") if self.can_spawn else self.to_laying()
            case Die(value):
                return self._after_moving(value)
            case Spawn(monster) if self.phase == "setup":
                return replace(self, daikaiju=in_order([*self.daikaiju, monster])).set_up()
            case Spawn(monster):
                state = self._entering(monster, "surfaced")._settled(self)
                return state if state.is_over else state._topping_up() or state.to_laying()
            case Draw(tile):
                return self._after_drawing(tile)
            case Tile():
                return self._after_laying(move)
            case Swap(mine, theirs):
                assert self.trade is not None
                return replace(self, hands=self._hands_with(self.mover, theirs, mine), trade=self.trade.after(move))
            case Done():
                assert self.trade is not None
                return replace(self, trade=None, layers=(*self.layers, Layer(self.trade.left)))._to_drawing()
        return replace(self, pawns=replaced(self.pawns, self.mover, move))._to_notches()

    # Each step of a game goes on to the next node at which a player or chance must decide.

    def set_up(self) -> Self:
        """From the first daikaiju, go on to whatever part of the set-up is still to be done."""
        if len(self.daikaiju) < self.game.daikaiju_at_start and self.can_spawn:
            return replace(self, phase="setup")
        return self.to_dealing()

    def to_dealing(self) -> Self:
        return self._to_notches() if all(self.hands) else replace(self, phase="deal")

    def _to_notches(self) -> Self:
        if None in self.pawns:
            return replace(self, phase="notch", mover=self.pawns.index(None))
        return self.turn_of(0)

    def turn_of(self, seat: int) -> Self:
        """The start of the turn of this seat, or else of the next that is still in play."""
        state = replace(self, phase="roll", mover=self._round_from(seat)[0])
        if not (self.layers or any(self.hands)):
            return replace(state, phase="over", winners=state.survivors)
        if not self.game.daikaiju:
            return state.to_laying()
        return state if self.game.top_up_at_once else state._topping_up() or state

    @property
    def can_spawn(self) -> bool:
        return bool(self.supply and self.spawning_grounds)

    def _topping_up(self) -> Self | None:
        return replace(self, phase="spawn") if len(self.daikaiju) < self.game.minimum and self.can_spawn else None

    def daikaiju_moves(self, die: int) -> Iterator[tuple[Daikaiju, Daikaiju, Self]]:
        """For a die of 1 to 5, each daikaiju in turn: as it was, as it is once it has moved, and the position then."""
        state = self
        for monster in self.daikaiju:
            if monster in state.daikaiju:  # else an earlier one has destroyed it
                moved = monster.after(self.game.faces[monster.number - 1], die, self.game.clockwise)
                if self.game.grid.holds(Place(*moved.square, 0)):
                    state = state._entering(moved, "crushed")
                else:
                    state = state._leaving([monster])
                yield monster, moved, state

    def _after_moving(self, die: int) -> Self:
        state = [self, *(state for _, _, state in self.daikaiju_moves(die))][-1]
        state = state._settled(self)
        if state.is_over:
            return state
        return (state._topping_up() if self.game.top_up_at_once else None) or state.to_laying()

    def _leaving(self, monsters: list[Daikaiju]) -> Self:
        gone = () if self.game.daikaiju_return else sorted([*self.gone, *(monster.name for monster in monsters)])
        return replace(self, daikaiju=tuple(m for m in self.daikaiju if m not in monsters), gone=tuple(gone))

    def _entering(self, monster: Daikaiju, attack: str) -> Self:
        """A daikaiju takes its square, and destroys what is there."""
        square = monster.square
        others = [other for other in self.daikaiju if other.name != monster.name]
        state = replace(self, daikaiju=in_order([*others, monster]))
        if square in self._lairs:  # it has only turned, or it meets another
            return state._leaving([other for other in others if other.square == square])
        if (tile := self.board.get(square)) is not None:
            laid = tuple(entry for entry in self.laid if entry[0] != square)
            state = replace(state, laid=laid, layers=(*self.layers, Layer((tile.canonical(),), seen=True)))
        for seat, ship in enumerate(self.pawns):
            if ship is not None and ship.across().square == square:
                state = state._sinking(seat, attack, square)
            elif ship is not None and ship.square == square and self.game.sink_at_once:
                state = state._sinking(seat, "blocked", square)
        return state

    def _sinking(self, seat: int, cause: str, square: Square) -> Self:
        losses = replaced(self.losses, seat, Loss(cause, square))
        return replace(self, pawns=replaced(self.pawns, seat, None), losses=losses)

    def _settled(self, before: Self, may_trade: bool = False) -> Self:
        """The end of one event, whose lost ships went out together: their hands leave, and the game may be over."""
        if self.pawns.count(None) == before.pawns.count(None):
            return self
        hands, spoils = self._spoils(self.hands, self.pawns)
        state = replace(self, hands=hands)
        if may_trade and spoils and state.hands[self.mover] and len(state.survivors) > 1:
            return replace(state, phase="trade", trade=Trade(self.mover, spoils))
        if spoils:
            state = replace(state, layers=(*self.layers, Layer(spoils)))
        if len(state.survivors) <= 1:
            return replace(state, phase="over", winners=state.survivors or before.survivors)
        return state

    def to_laying(self) -> Self:
        ship = self.pawns[self.mover]
        if ship is None or not self.hands[self.mover]:
            return self._to_drawing()
        if ship.square not in self._lairs:
            return replace(self, phase="lay")
        state = self._sinking(self.mover, "blocked", ship.square)._settled(self)
        return state if state.is_over else state.turn_of(self.mover + 1)

    def _after_laying(self, tile: Tile) -> Self:
        voyage = self._voyage(tile)
        state = replace(
            self,
            laid=tuple(sorted(self._board_with(tile).items())),
            pawns=tuple(voyage.ends.get(seat, ship) for seat, ship in enumerate(self.pawns)),
            hands=self._hands_without(tile),
        )
        collided = dict.fromkeys(voyage.in_file, "same_wake") if self.game.same_wake == "sink" else {}
        for seat, cause in (collided | voyage.wrecked).items():
            state = state._sinking(seat, cause, self._pawn.square)
        state = state._settled(self, may_trade=self.game.spoils == "swap")
        return state._to_drawing() if state.phase == "lay" else state

    def _to_drawing(self) -> Self:
        if self.pawns[self.mover] is not None and len(self.hands[self.mover]) < HAND and self.layers:
            return replace(self, phase="draw")
        return self.turn_of(self.mover + 1)

    def _after_drawing(self, tile: Tile) -> Self:
        seat, top = self.drawer, without(self.layers[0].tiles, tile)
        assert seat is not None
        hands = self._hands_with(seat, tile)
        state = replace(self, hands=hands, layers=(Layer(top), *self.layers[1:]) if top else self.layers[1:])
        if self.phase == "draw":
            return state._to_drawing()
        return state._to_notches() if all(len(hand) == HAND for hand in hands) else state

    def measures(self) -> Mapping[str, int]:
        lost = Counter(loss.cause for loss in self.losses if loss is not None)
        return {"survivors": len(self.survivors), **{f"lost_{cause}": lost[cause] for cause in CAUSES}}

    def images(self) -> list[Self]:
        if not (self._has_built_in_rules or self.symmetric):
            return [self]
        return [self._image(turns, mirrored) for turns, mirrored in self.game.symmetries]

    def _image(self, turns: int, mirrored: bool) -> Self:
        def moved(square: Square) -> Square:
            return self.game.grid.image(Place(*square, 0), turns, mirrored).square

        return replace(
            self,
            **self._imaged(turns, mirrored, lambda place: self.game.grid.image(place, turns, mirrored)),
            layers=tuple(Layer(held_image(tiles, mirrored), seen) for tiles, seen in self.layers),
            daikaiju=tuple(
                Daikaiju(*moved(monster.square), monster.name, COMPASS[(COMPASS.index(monster.facing) + turns) % 4])
                for monster in self.daikaiju
            ),
            losses=tuple(loss and Loss(loss.cause, moved(loss.square)) for loss in self.losses),
        )

    def redealt(self, seat: int, rng: "np.random.Generator") -> Self:
        """Destroyed tiles keep their places in the pile, since all saw them go. Other layers and hands are mixed."""
        held, hidden = self._redeal(seat, [layer.tiles for layer in self.layers if not layer.seen], rng)
        fresh = iter(hidden)
        return replace(self, **held, layers=tuple(layer if layer.seen else Layer(next(fresh)) for layer in self.layers))

    def counting_aids(self) -> CountingAids:
        from tsurolab.theory.seas.counting import SeasAids

        return SeasAids(self) if self._has_built_in_rules else CountingAids(self)

    def _packed(self) -> "Packed | str":
        from tsurolab.games.seas.kernel.packing import pack

        return pack(self)
