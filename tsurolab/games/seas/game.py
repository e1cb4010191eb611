"""The options of Tsuro of the Seas, and its starting positions."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

from tsurolab.errors import BadFile, BadValue, as_list, one_of, whole_number
from tsurolab.games.path_board import Square
from tsurolab.games.path_game import MOST_TILES, PathGame, mix_of
from tsurolab.games.path_moves import HAND, Trade
from tsurolab.games.path_setup import (
    GivenHands,
    Pawns,
    check_notch_order,
    checked_board,
    checked_hands,
    checked_places,
    held_tiles,
)
from tsurolab.games.seas import components, notation
from tsurolab.games.seas.components import COMPASS, Row, daikaiju_faces, numbers
from tsurolab.games.seas.pieces import COLOURS, SET_UP, Daikaiju, Layer, Spawn, in_order, read_daikaiju
from tsurolab.games.seas.state import SeasState
from tsurolab.tiles.tile import Tile

LARGEST_SIZE = 1000

Monsters = Iterable[tuple[int, int, str, str] | str]


@dataclass(frozen=True, repr=False)
class Seas(PathGame):
    """The rules of Tsuro of the Seas: Tsuro with ships, and monsters called daikaiju that move by dice.

    The options from `tiles` on are unverified: their defaults rest on one secondary source or on our reading. The
    manual's page on the Seas gives the rules.

    Parameters
    ----------
    players
        From 2 to 8.
    size
        Squares a side. `dice` must fit.
    daikaiju
        False plays without monsters and dice.
    suicide
        Whether every placement is legal, even one that sinks the mover's ship.
    spoils
        With "swap", whoever puts a ship out may trade tiles with its hand. None forbids that.
    act_on
        The totals of two dice on which the daikaiju act.
    at_start, minimum
        The daikaiju at set-up, by default six to four as the players grow, and the number that they are topped up to.
    tiles
        The box, as {tile: copies} or a list. By default it has 56.
    faces
        For each rotation number, what the die values 1 to 5 do to a daikaiju that faces north: a step to N, E, S or W,
        or R for a quarter turn.
    clockwise
        The way that R turns.
    dice
        The row or column that each die value names.
    spawn_destroys
        Whether a new daikaiju destroys a tile and its ships. If not, the dice are rolled again.
    daikaiju_return
        Whether one that leaves play returns to the supply.
    sink_at_once
        Whether a ship sinks as soon as a daikaiju enters the square that it faces.
    top_up_at_once
        If False, which one source favours, topping up takes the place of the next player's roll.
    same_wake
        Whether two ships sent the same way along one wake "sink" or "share" it.

    References
    ----------
    The tiles, faces and dice are those of the program jthvai/incomplete-mcts (CC0).

    Examples
    --------
    >>> import tsurolab as tl
    >>> game = tl.Seas(players=4, daikaiju=False)
    >>> game, len(game.tiles), len(set(game.tiles))
    (Seas(players=4, daikaiju=False), 56, 35)
    """

    _built_in = True
    _read = staticmethod(notation.read)

    players: int = 2
    _: KW_ONLY
    size: int = 7
    daikaiju: bool = True
    suicide: bool = False
    spoils: str | None = "swap"
    act_on: Any = Row((6, 7, 8))  # noqa: RUF009
    at_start: int | None = None
    minimum: int = 3
    tiles: Any = components.TILES  # {tile: copies}, or a list of tiles
    faces: Any = components.FACES  # {rotation number: five of N, E, S, W and R}, or a list of faces
    clockwise: bool = components.CLOCKWISE  # which way R turns a daikaiju
    dice: Any = components.DICE  # the row or column that each die value names
    spawn_destroys: bool = True  # else the dice are rolled again for a square with a tile
    daikaiju_return: bool = True  # to the supply, after they leave play
    sink_at_once: bool = False  # as soon as a daikaiju enters the square that a ship faces
    top_up_at_once: bool = True  # else in place of the next roll
    same_wake: str = "sink"  # or "share": what two ships do that are sent the same way along one wake

    def __post_init__(self) -> None:
        if components.DAMAGE:
            raise BadFile(components.DAMAGE)
        self._check_shared_options(LARGEST_SIZE)
        self._keep_tiles(mix_of(self.tiles, MOST_TILES), HAND)
        if isinstance(self.spoils, str) and self.spoils == "pick":
            raise BadValue("spoils='pick' gives a hand to the dragon's holder, and the Seas has no dragon tile")
        self._keep_choice("spoils", "swap", None)
        self._keep_choice("same_wake", "sink", "share")
        self._keep("faces", daikaiju_faces(self.faces))
        self._keep("dice", numbers("dice", self.dice, 0, LARGEST_SIZE))
        self._keep("act_on", Row(sorted(set(numbers("act_on", self.act_on, 2, 12)))))
        self._keep("minimum", whole_number("minimum", self.minimum, 0, 2 * components.MOST_FACES))
        if self.at_start is not None:
            self._keep("at_start", whole_number("at_start", self.at_start, 0, len(COLOURS) * len(self.faces)))
        self._check_fit()

    def _check_fit(self) -> None:
        if len(self.dice) != 6:
            raise BadValue(f"dice must give a row or column for each of the 6 die values, not {len(self.dice)}")
        if self.daikaiju and max(self.dice) >= self.size:
            raise BadValue(
                f"dice names line {max(self.dice)}, but a board of size {self.size} has the rows and columns 0 to "
                f"{self.size - 1}; give other dice=, or daikaiju=False"
            )
        if self.daikaiju and self.daikaiju_at_start < self.minimum:
            raise BadValue(
                f"the game would start with {self.daikaiju_at_start} daikaiju, fewer than minimum={self.minimum}; "
                "raise at_start or lower minimum"
            )

    @property
    def daikaiju_at_start(self) -> int:
        if not self.daikaiju:
            return 0
        return (6 if self.players <= 4 else 5 if self.players <= 6 else 4) if self.at_start is None else self.at_start

    @cached_property
    def daikaiju_names(self) -> tuple[str, ...]:
        """All the daikaiju in the box, in the order of movement."""
        faces = len(self.faces) if self.daikaiju else 0
        return tuple(f"{colour}{number + 1}" for number in range(faces) for colour in COLOURS)

    @cached_property
    def dice_squares(self) -> Mapping[Square, int]:
        """How many of the 36 throws of the gold and the blue die name each square."""
        return dict(sorted(Counter((row, column) for row in self.dice for column in self.dice).items()))

    @cached_property
    def spawns(self) -> Mapping[tuple[Square, str], list[Spawn]]:
        places = product(self.dice_squares, self.daikaiju_names)
        return {(square, name): [Spawn(Daikaiju(*square, name, way)) for way in COMPASS] for square, name in places}

    @cached_property
    def symmetries(self) -> list[tuple[int, bool]]:
        """The quarter turns and reflections that leave the rules as they are. A daikaiju has no mirror image."""
        centred = sorted(self.dice) == sorted(self.size - 1 - line for line in self.dice)
        mirrors = not self.daikaiju and self.tiles.is_own_mirror_image
        turns = range(4 if centred or not self.daikaiju else 1)
        return [(turn, mirrored) for mirrored in (False, True)[: 1 + mirrors] for turn in turns]

    def start(
        self, pawns: Pawns | None = None, hands: GivenHands | None = None, daikaiju: Monsters | None = None
    ) -> SeasState:
        """The start of a game. Chance places the daikaiju and deals, and the players choose notches, unless given.

        >>> state = Seas().start(pawns=[(0, 0, 0), (6, 6, 4)], daikaiju=["1,1 gold1 N", "3,3 blue1 E", "5,2 gold4 S"])
        >>> state.phase, len(state.daikaiju)
        ('deal', 3)
        """
        ships, monsters = [None] * self.players if pawns is None else pawns, () if daikaiju is None else daikaiju
        state = self.arranged({}, ships, hands, monsters, "setup")
        if hands is not None and not all(state.hands):
            raise BadValue(f"seat {state.hands.index(())} has an empty hand; a hand starts with 1 to {HAND} tiles")
        return state.set_up() if daikaiju is None else state.to_dealing()

    def position(
        self,
        board: Mapping[Square, Tile | str],
        pawns: Pawns,
        hands: GivenHands,
        daikaiju: Monsters = (),
        player: int | None = None,
        rolled: bool = False,
        bottom: Iterable[Tile | str] = (),
    ) -> SeasState:
        """Any position after the set-up: {(row, column): tile as laid}, and by seat the ships (None if out) and hands.

        It is the start of the turn of `player`, by default the first in play. With `rolled=True` the dice are done.
        `bottom` lists the destroyed tiles under the rest of the pile, from the top down.

        >>> hands = [["05-14-27-36"], ["04-15-26-37"]]
        >>> state = Seas().position({}, [(0, 3, 0), (6, 6, 4)], hands, ["1,3 gold1 N"], rolled=True)
        >>> state.play("05-14-27-36").losses[0]
        Loss(cause='rammed', square=(0, 3))
        """
        one_of("rolled", rolled, True, False)
        layers = [Layer(held_tiles(self.grid, [tile]), seen=True) for tile in as_list("bottom", bottom, "tiles")]
        state = self.arranged(board, pawns, hands, daikaiju, "roll", layers)
        if len(state.survivors) <= 1:
            return replace(state, phase="over", winners=state.survivors or tuple(range(self.players)))
        if player is not None:
            one_of("player", player, *state.survivors)
        seat = state.survivors[0] if player is None else int(player)
        return replace(state, mover=seat).to_laying() if rolled else state.turn_of(seat)

    def arranged(
        self,
        board: Mapping[Square, Tile | str],
        pawns: Pawns,
        hands: GivenHands | None,
        daikaiju: Monsters,
        phase: str,
        bottom: Sequence[Layer] = (),
        trade: Trade | None = None,
    ) -> SeasState:
        """The pieces, put in place and checked. The rest of the box is shuffled on top of `bottom`."""
        tiles = checked_board(self.grid, board)
        ships = checked_places(self.grid, self.players, tiles, pawns, shared=self.same_wake == "share")
        held = checked_hands(self.grid, self.players, hands, HAND)
        if phase in SET_UP:
            check_notch_order(ships)
        for seat, ship in enumerate(ships):
            if ship is None and held[seat] and phase not in SET_UP:
                raise BadValue(f"seat {seat} is out, so its hand must be empty")
            if ship is not None and self.grid.holds(ship.across()) and ship.across().square not in tiles:
                raise BadValue(f"{ship} is neither a notch on the board's edge nor the end of a wake")
        top = self.tiles.less(tiles.values(), *held, *(layer.tiles for layer in bottom), trade.left if trade else ())
        layers = (Layer(top), *bottom) if top else tuple(bottom)
        monsters = self._checked_daikaiju(tiles, daikaiju)
        laid, losses = tuple(sorted(tiles.items())), (None,) * self.players
        return SeasState(self, laid, ships, held, layers, monsters, phase, trade=trade, losses=losses)

    def _checked_daikaiju(self, board: Mapping[Square, Tile], given: Monsters) -> tuple[Daikaiju, ...]:
        given = as_list("daikaiju", given, "texts such as '2,4 gold1 N'")
        monsters = [read_daikaiju(monster, self.grid, self.daikaiju_names) for monster in given]
        for number, monster in enumerate(monsters):
            if monster.name in (other.name for other in monsters[:number]):
                raise BadValue(f"{monster.name} is on the board twice; the box holds one")
            if monster.square in board or monster.square in (other.square for other in monsters[:number]):
                raise BadValue(f"{monster} is on a tile or another daikaiju; each needs a square to itself")
        return in_order(monsters)
