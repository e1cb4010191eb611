"""Witnesses: boards and games that show a value can be reached. Only the Python rules check them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tsurolab.errors import BadValue, IllegalMove, TsurolabError, as_list, one_of, shown
from tsurolab.games.path_board import Place, square_tile
from tsurolab.games.protocol import CHANCE
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.paths.board import TiledBoard, checked_notch
from tsurolab.paths.box import Box
from tsurolab.tiles import Tile

BOARD_QUESTIONS = {"longest_path": "tile crossings on the longest path from a notch", "most_loops": "closed loops"}
GAME_QUESTIONS = {
    "all_survive": "tiles laid with every pawn still in",
    "shortest_game": "tiles in a whole game",
    "one_tile": "pawns put out by one tile",
    "one_tile_mover_survives": "pawns put out by one tile whose player stays in",
}
CUSTOM = "custom"


class _Drawn:
    def _repr_svg_(self) -> str:
        from tsurolab.viz import picture

        return picture(self).svg()


@dataclass(frozen=True)
class BoardWitness(_Drawn):
    """A board that uses the tiles of `box` (by default one of each) as fully as it can. A false one cannot be made.

    `value` is measured on the board. `prices`, if any, are the Lagrange multipliers with which `prove_bound` bounds
    the loops.

    >>> BoardWitness("most_loops", TiledBoard([["01-23-45-67", "01-23-45-67"]]))
    Traceback (most recent call last):
    ...
    tsurolab.errors.BadValue: square (0, 1): ...
    """

    question: str
    board: TiledBoard
    box: Iterable[Tile | str] | None = field(default=None, repr=False)
    prices: dict[str, int] | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        one_of("question", self.question, *BOARD_QUESTIONS, CUSTOM)
        if not isinstance(self.board, TiledBoard):
            object.__setattr__(self, "board", TiledBoard(self.board))
        box = Box.checked(self.board.grid, self.box)
        object.__setattr__(self, "box", box.tiles)
        stock, left, empties = Counter(box.tiles), Counter(box.tiles), box.empties
        for square in box.grid.cells:
            if (tile := self.board.tiles.get(square)) is None:
                if (empties := empties - 1) < 0:
                    raise BadValue(f"square {square}: one empty square too many; the tiles leave {box.empties}")
            elif left[tile.canonical()]:
                left[tile.canonical()] -= 1
            else:
                held = stock[tile.canonical()]
                raise BadValue(f"square {square}: {tile} is one too many; the box holds {held}, however turned")

    @property
    def value(self) -> int | None:
        if self.question == "longest_path":
            return path.length if (path := self.board.longest_path) else 0
        return len(self.board.loops) if self.question == "most_loops" else None


@dataclass(frozen=True, repr=False)
class GameWitness(_Drawn):
    """A legal game of Tsuro, or the start of one. A false one cannot be made.

    `starts` has each seat's notch, and `tiles` the tiles as laid, in order. With hands, `draws` has every tile drawn,
    in order, from the deal on. `states` has the position before the first tile and after each, with its draws done.

    >>> game = GameWitness("shortest_game", Tsuro(open_pool=True), [(0, 1, 0), (0, 1, 1)], ["04-15-26-37"])
    Traceback (most recent call last):
    ...
    tsurolab.errors.BadValue: move 1 (04-15-26-37): the game is not over after this, the last tile
    """

    question: str
    game: Tsuro
    starts: tuple[Place, ...]
    tiles: tuple[Tile, ...]
    draws: tuple[Tile, ...] = ()
    states: tuple[TsuroState, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        one_of("question", self.question, *GAME_QUESTIONS, CUSTOM)
        if not isinstance(self.game, Tsuro):
            raise BadValue(f"game must be a Tsuro game, not {shown(self.game)}")
        if not self.game.has_usual_pieces:
            raise BadValue("a witness needs a square board, hands of three and tiles from among the 35")
        if self.game.spoils:
            raise BadValue("a witness holds no trades; leave out spoils")
        starts = _each("starts", "start of seat", 0, self.starts, lambda notch: checked_notch(self.game.grid, notch))
        object.__setattr__(self, "starts", starts)
        tiles = as_list("tiles", self.tiles)
        object.__setattr__(self, "states", tuple(self._replay(tiles)))
        object.__setattr__(self, "tiles", tuple(map(square_tile, tiles)))
        last = f"move {len(self.tiles)} ({self.tiles[-1]})" if self.tiles else "with no tile laid"
        if self.question == "shortest_game" and not self.states[-1].is_over:
            raise BadValue(f"{last}: the game is not over after this, the last tile")
        if self.question.startswith("one_tile") and not self.tiles:
            raise BadValue(f"{last}: no pawn is put out")
        if self.question == "one_tile_mover_survives" and self.states[-2].player not in self.states[-1].survivors:
            raise BadValue(f"{last}: seat {self.states[-2].player} puts its own pawn out")

    def __repr__(self) -> str:
        return f"<{self.question} witness: {self.game!r}, tiles laid: {len(self.tiles)}>"

    def _replay(self, tiles: list[Any]) -> Iterable[TsuroState]:
        object.__setattr__(self, "draws", _each("draws", "draw", 1, self.draws, square_tile))
        draws = enumerate(self.draws, start=1)

        def drawn(state: TsuroState, when: str) -> TsuroState:
            while state.player == CHANCE and not state.is_over:
                number, tile = next(draws, (0, None))
                if tile is None:
                    raise IllegalMove(f"{when}: seat {state.drawer} must draw, but the draws have run out")
                state = _played(state, f"draw {tile}", f"draw {number} ({when})")
            return state

        state = drawn(self.game.start(pawns=self.starts), "in the deal")
        yield state
        for number, tile in enumerate(tiles, start=1):
            state = _played(state, tile, f"move {number}")
            if self.question == "all_survive" and None in state.pawns:
                raise BadValue(f"move {number} ({tile}): seat {state.pawns.index(None)} is put out")
            yield (state := drawn(state, f"after move {number}"))
        for number, tile in draws:
            raise IllegalMove(f"draw {number} ({tile}): nobody is left to draw it")

    @property
    def board(self) -> TiledBoard:
        """The board after the last tile."""
        return TiledBoard.from_state(self.states[-1])

    @property
    def value(self) -> int | None:
        if self.question.startswith("one_tile"):
            return len(self.states[-2].survivors) - len(self.states[-1].survivors)
        return None if self.question == CUSTOM else len(self.tiles)


Witness = BoardWitness | GameWitness


@dataclass(frozen=True, repr=False)
class Extreme:
    """What a search found: a `witness` that reaches `value`, and a `bound` that nothing can beat, with its `proof`.

    `timed_out` says that the search was cut short, so that this is only its best so far. There is no witness only
    where the question has no answer, and a user's own objective has no bound.

    >>> from tsurolab import longest_path
    >>> found = longest_path(2, 2)
    >>> found.value, found.bound, found.optimal, found.timed_out
    (9, 9, True, False)
    """

    witness: Witness | None
    value: float | None
    bound: int | None = None
    proof: str = ""
    timed_out: bool = False

    @property
    def optimal(self) -> bool:
        """Whether the witness meets the proved bound."""
        return self.value is not None and self.value == self.bound

    def __repr__(self) -> str:
        found = "nothing found"
        if self.witness is not None:
            counted = (BOARD_QUESTIONS | GAME_QUESTIONS).get(self.witness.question, "objective")
            found = f"{counted}: {self.value:g}"
        status = "optimal" if self.optimal else "best so far, out of time" if self.timed_out else "not proved optimal"
        bound = "" if self.bound is None else f"; bound {self.bound}: {self.proof}"
        return f"{found} ({status}{bound})"


def _played(state: TsuroState, move: Any, where: str) -> TsuroState:
    try:
        return state.play(move)
    except TsurolabError as error:
        raise type(error)(f"{where}: {error}") from None


def _each(name: str, item: str, first: int, given: Any, read: Any) -> tuple[Any, ...]:
    items = []
    for number, entry in enumerate(as_list(name, given), start=first):
        try:
            items.append(read(entry))
        except BadValue as error:
            raise BadValue(f"{item} {number}: {error}") from None
    return tuple(items)
