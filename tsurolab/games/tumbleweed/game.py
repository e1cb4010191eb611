"""Tumbleweed's options, and its starting positions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from tsurolab.errors import BadValue, as_list, one_of, shown, whole_number
from tsurolab.games.text import Readable, rare_option
from tsurolab.games.tumbleweed import notation
from tsurolab.games.tumbleweed.board import (
    LARGEST_SIZE,
    MOST_TABLED,
    OFF,
    Board,
    Cell,
    axial,
    cell_count,
    cell_name,
    open_board,
)
from tsurolab.games.tumbleweed.stacks import RED, WALL, Stack, checked_stack, encode
from tsurolab.games.tumbleweed.state import TumbleweedState

MOST_KOMI = 10_000
RULES = ("standard", "abstract-play", "abstract-play-2024-02", "abstract-play-2024-01")


def _checked_komi(komi: Any) -> float:
    is_number = isinstance(komi, Real) and not isinstance(komi, bool)
    if not (is_number and abs(komi) <= MOST_KOMI) or 2 * komi % 1:
        raise BadValue(f"komi must be a whole number or a half within ±{MOST_KOMI:,}, not {shown(komi)}")
    return float(komi) if komi % 1 else int(komi)


def read_komi(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise BadValue(f"komi must be a number such as 3 or 2.5, not {shown(text)}") from None


@dataclass(frozen=True, repr=False)
class Tumbleweed(Readable):
    """Tumbleweed, on a hexagonal board with `size` cells a side.

    Parameters
    ----------
    size
        The cells along a side. Size 8 is the usual board.
    voluntary_pass
        If false, a player may pass only when no placement is legal.
    suicide
        If false, a player may not place on a cell that sees more of the opponent's stacks than of their own.
    capture_delay
        If true, a player may not place where the opponent just placed.
    rules
        "abstract-play" scores and ends the game as that site does. Its earlier rules are "abstract-play-2024-02", where
        steady scores end no game, and "abstract-play-2024-01", where Red may pass first too.
    playable
        The cells of a board of another shape, by name or by axial coordinates. The rest of the hexagon is wall, which
        blocks sight.
    komi
        Points added to White's score: a whole number or a half, which rules out draws. It may be negative.

    Examples
    --------
    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=8).start(red="o2", white="i8").play("j2")
    >>> state.stacks["j2"], state.score, state.player
    ((0, 1), (2, 1), 1)
    >>> tl.Tumbleweed(size=2, playable=["a1", "a2", "b2", "c1"], komi=0.5).start(red="a1", white="c1").score
    (1, 1.5)
    """

    _built_in = True
    _read = staticmethod(notation.read)
    _komi = 0  # what the rules add: a subclass that has a `komi` of its own adds that itself
    players: ClassVar[int] = 2

    size: int = 8
    _: KW_ONLY
    voluntary_pass: bool = True
    suicide: bool = True
    capture_delay: bool = False
    rules: str = "standard"
    playable: Iterable[Cell] | None = rare_option(None, lambda text: text.split(","), ",".join)
    komi: float = rare_option(0, read_komi)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", whole_number("size", self.size, 2, LARGEST_SIZE))
        for name in ("voluntary_pass", "suicide", "capture_delay"):
            one_of(name, getattr(self, name), True, False)
            object.__setattr__(self, name, bool(getattr(self, name)))
        one_of("rules", self.rules, *RULES)
        object.__setattr__(self, "rules", str(self.rules))
        if self.playable is not None:
            object.__setattr__(self, "playable", self.board.names if self.board.walled else None)
        if next(kind for kind in type(self).__mro__ if "komi" in vars(kind)) is Tumbleweed:
            for name in ("komi", "_komi"):
                object.__setattr__(self, name, _checked_komi(self.komi))

    @property
    def board(self) -> Board:
        """The playable cells."""
        return open_board(self.size) if self.playable is None else self._shape

    @cached_property
    def _shape(self) -> Board:
        cells = as_list("playable", self.playable, "cells", keys=True)
        board = Board(self.size, [axial(self.size, cell) for cell in cells])
        if len(board) - (board.index((0, 0)) != OFF) < 2:
            raise BadValue("playable needs two cells besides the centre, for Red and White to start on")
        return board

    def _playable(self, cell: Cell, what: str) -> int:
        if (index := self.board.index(cell)) == OFF:
            raise BadValue(f"{what} cannot stand on {cell_name(self.size, axial(self.size, cell))}: it is not playable")
        return index

    @property
    def abstract_play(self) -> bool:
        return self.rules != "standard"

    @property
    def bans_first_pass(self) -> bool:
        return self.rules in ("abstract-play", "abstract-play-2024-02")

    @property
    def ends_when_steady(self) -> bool:
        return self.rules == "abstract-play"

    def start(self, red: Cell | None = None, white: Cell | None = None, neutral: Cell | None = None) -> TumbleweedState:
        """The position after a set-up, with Red to move. With no `red` and `white`, it begins with the pie rule.

        The neutral 2-stack stands on `neutral`, or else in the centre. A board with no centre has none unless asked.
        To start without it on any other board, use `position`.
        """
        board = self.board
        contents = bytearray(len(board))
        if (index := board.index((0, 0)) if neutral is None else self._playable(neutral, "the neutral stack")) != OFF:
            contents[index] = encode(None, 2)
        if len(board) - (index != OFF) < 2:
            raise BadValue("the neutral stack must leave two playable cells, for Red and White to start on")
        state = TumbleweedState(self, board, bytes(contents), phase="setup")
        if red is None and white is None:
            return state
        if red is None or white is None:
            raise BadValue("give both red= and white=, or neither to begin with the pie rule")
        cells = self._playable(red, "Red's first stack"), self._playable(white, "White's first stack")
        return state.play(",".join(map(board.name, cells))).after("red")

    def position(
        self,
        stacks: Mapping[str, Stack] | Mapping[tuple[int, int], Stack],
        player: int = RED,
        playable: Iterable[Cell] | None = None,
    ) -> TumbleweedState:
        """A position of the generalised game: any stacks, as {cell: (seat or None, height)}.

        A cell is a name or axial coordinates. Given `playable`, every cell that is neither in it nor in `stacks` is
        wall: a neutral 6-stack that takes no memory.

        >>> Tumbleweed(size=2).position({"b1": (0, 1)}, playable=["b2", "b3"]).placements()
        ['b2', 'b3']
        """
        if not hasattr(stacks, "items"):
            raise BadValue(f"stacks must map each cell to (owner, height), not {shown(stacks)}")
        codes = {axial(self.size, cell): checked_stack(stack) for cell, stack in stacks.items()}
        if len(codes) < len(stacks):
            raise BadValue("stacks names one cell twice")
        listed = [] if playable is None else as_list("playable", playable, "cells", keys=True)
        cells = [axial(self.size, cell) for cell in listed]
        for cell in [*cells, *codes] if self.playable else ():
            if codes.get(cell) != WALL:
                self._playable(cell, "a stack")
        if playable is None:
            board = self.board
            wall = [cell for cell, code in codes.items() if code == WALL and board.index(cell) != OFF]
            board = board.without(wall) if wall else board
        else:
            board = Board(self.size, [cell for cell in [*cells, *codes] if codes.get(cell) != WALL])
        codes = {cell: code for cell, code in codes.items() if code != WALL}
        contents = np.zeros(len(board), np.uint8)
        contents[board.indices(*np.array(list(codes), np.int64).reshape(-1, 2).T)] = list(codes.values())
        return TumbleweedState(self, board, contents.tobytes(), whole_number("player", player, 0, 1))

    def setup_columns(self) -> Mapping[str, Sequence[str]]:
        names = self.board.names if self.playable or cell_count(self.size) <= MOST_TABLED else ()
        return {"red": names, "white": names}


def _set_attribute(game: Tumbleweed, name: str, value: object, frozen: Any = Tumbleweed.__setattr__) -> None:
    """Frozen, except that a subclass may set a `komi` of its own, as it could before that was an option."""
    (object.__setattr__ if name == "komi" and type(game) is not Tumbleweed else frozen)(game, name, value)


Tumbleweed.__setattr__ = _set_attribute  # type: ignore[method-assign, assignment]
