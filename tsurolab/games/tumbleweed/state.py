"""The Python rules of Tumbleweed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import IllegalMove, TooLarge, shown
from tsurolab.games.tumbleweed.board import MOST_TABLED, OFF, Board, Cell, Indices
from tsurolab.games.tumbleweed.board_text import write_board
from tsurolab.games.tumbleweed.stacks import (
    COLOURS,
    EMPTY,
    RED,
    STEADY_LIMIT,
    WALL,
    WHITE,
    Stack,
    WalledStacks,
    decode,
    encode,
)
from tsurolab.games.variants import LISTING, Subclassable, attributes, depth, restored

if TYPE_CHECKING:
    from tsurolab.games.kernels import Packed
    from tsurolab.games.tumbleweed.game import Tumbleweed

PASS = "pass"
MOST_SETUPS = 10_000_000
LINES_COST = 32  # following the lines of a stack costs about this many cells of `sight`, times the size


@dataclass(frozen=True, repr=False)
class TumbleweedState(Subclassable, built_in=True):
    """A position of Tumbleweed, from `Tumbleweed.start` or `Tumbleweed.position`. Its moves are strings.

    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=2).start(red="c1", white="c2")
    >>> state.legal_moves(), state.sees("b2")
    (['b1', 'pass'], (1, 1))
    """

    game: "Tumbleweed"
    board: Board
    contents: bytes
    player: int = RED
    phase: str = "play"  # under the pie rule, first "setup" and then "colour"
    passes: int = 0  # in a row; not counted where that could never matter
    delayed: int | None = None  # the cell that only capture_delay keeps the mover from
    opening: bool = False  # Abstract Play: Red has yet to move
    steady: int = 1  # Abstract Play: positions in a row with these scores

    def __str__(self) -> str:
        return self._written(
            "tumbleweed",
            {
                "board": write_board(self.board, self._codes),
                "player": self.player,
                "phase": None if self.phase == "play" else self.phase,
                "passes": self.passes or None,
                "delayed": None if self.delayed is None else self.board.name(self.delayed),
                "opening": self.opening or None,
                "steady": None if self.steady == 1 else self.steady,
            },
        )

    @property
    def stacks(self) -> Mapping[str, Stack]:
        """{cell: (seat or None, height)} for every stack."""
        if self.board.walled:
            return WalledStacks(self.board, self.contents)
        cells = (self._codes != EMPTY).nonzero()[0]
        return dict(zip(self.board.names_of(cells), map(decode, self._codes[cells].tolist()), strict=True))

    def sees(self, cell: Cell) -> tuple[int, int]:
        """How many Red stacks and White stacks a playable cell sees."""
        index = self.board.index(cell)
        return (0, 0) if index == OFF else self._sees(index)

    def _sees(self, index: int) -> tuple[int, int]:
        if self._is_variant and self._overrides("sight") and not self._overrides("sees"):
            red, white = self.sight()[:, index].tolist()
            return red, white
        if self.board.is_vast:
            ends = [self.contents[line[-1]] for line in self.board.lines_from(index, self._codes) if len(line)]
            owners = [decode(code)[0] for code in ends if code != EMPTY]
            return owners.count(RED), owners.count(WHITE)
        owners = []
        for direction, cell in enumerate(self.board.neighbours[index].tolist()):
            while cell != OFF and self.contents[cell] == EMPTY:
                cell = self.board.neighbours.item(cell, direction)
            if cell != OFF:
                owners.append(decode(self.contents[cell])[0])
        return owners.count(RED), owners.count(WHITE)

    def sight(self) -> NDArray[np.uint8]:
        """What `sees` gives, for all the playable cells at once: a row for Red and a row for White."""
        if self._is_variant and self._overrides("sees") and not self._overrides("sight"):
            return np.array([self.sees(cell) for cell in self.board.names], np.uint8).reshape(-1, 2).T
        owners = self.board.first_seen(self._codes, WALL) >> 3
        return np.array([(owners == 1 + seat).sum(axis=0, dtype=np.uint8) for seat in (RED, WHITE)])

    def _overrides(self, name: str) -> bool:
        return getattr(type(self), name) is not getattr(TumbleweedState, name)

    @property
    def _codes(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.contents, np.uint8)

    def _few_stacks(self) -> Indices | None:
        """The cells of Red's and White's stacks, if it is quicker to follow their lines than to look at every cell."""
        if not self.board.is_vast or any(map(self._overrides, ("sees", "sight", "open_cells"))):
            return None
        cells = (self._codes != EMPTY).nonzero()[0]
        cells = cells[self._codes[cells] >> 3 <= 1 + WHITE]
        cost = LINES_COST if len(self.board) <= MOST_TABLED else 3  # beyond that, `sight` takes too much memory
        return cells if cost * len(cells) * self.game.size < len(self.board) else None

    def _sight_from(self, stacks: Indices) -> tuple[Indices, NDArray[np.uint8]]:
        """The cells that see any of these stacks, in order, and their columns of `sight`."""
        lines: list[list[Indices]] = [[stacks[:0]], [stacks[:0]]]
        for stack in stacks.tolist():
            lines[(self.contents[stack] >> 3) - 1] += self.board.lines_from(stack, self._codes)
        red, white = map(np.concatenate, lines)
        cells, columns = np.unique(np.append(red, white), return_inverse=True)
        sight = [np.bincount(part, minlength=len(cells)) for part in np.split(columns, [len(red)])]
        return cells, np.array(sight, np.uint8)

    def _allowed(self, sight: NDArray[np.uint8], codes: NDArray[np.uint8], delayed: Any) -> NDArray[np.bool_]:
        allowed = sight > (codes & 7)
        if not self.game.suicide:
            allowed &= sight >= sight[::-1]
        if self.delayed is not None:
            allowed[self.player, delayed] = False
        allowed.flags.writeable = False
        return allowed

    @cached_property
    def open_cells(self) -> NDArray[np.bool_]:
        """For each colour, whether it could place on each playable cell now."""
        return self._allowed(self.sight(), self._codes, self.delayed)

    @cached_property
    def _open_in_sight(self) -> tuple[Indices, Indices] | None:
        """For each colour, the numbers of its `open_cells`, on a vast board with few stacks."""
        if (stacks := self._few_stacks()) is None:
            return None
        cells, sight = self._sight_from(stacks)
        red, white = self._allowed(sight, self._codes[cells], cells == self.delayed)
        return cells[red], cells[white]

    def _open_to(self, seat: int) -> Indices:
        if self.board.is_vast and self._open_in_sight is not None:
            return self._open_in_sight[seat]
        cells: Indices = self.open_cells[seat].nonzero()[0]
        return cells

    @property
    def _stopped(self) -> bool:
        return self.passes == 2 or self.steady > STEADY_LIMIT

    @property
    def is_over(self) -> bool:
        if self.phase != "play" or self.game.abstract_play:
            return self._stopped
        if self._is_variant and depth.get() != LISTING:
            return self._stopped or self._variant_is_blocked()
        return self._stopped or not (len(self._open_to(self.player)) or len(self._open_to(1 - self.player)))

    def _variant_is_blocked(self) -> bool:
        """Whether neither player can do more than pass, by the variant's own moves."""
        return self._listed() == [PASS] and replace(self.after(PASS), passes=0)._listed() in ([], [PASS])

    def _listed(self) -> list[str]:
        moves = super()._listed()
        if moves or (self.game.voluntary_pass and not self.opening):
            return moves
        # The variant has ruled out every placement, so a pass is forced, unless it rules that out too.
        free = replace(self, game=_with_voluntary_pass(self.game, True), opening=False)
        return [PASS] if PASS in free._listed() else []

    def placements(self) -> list[str]:
        """The cells where the mover may place."""
        if self.phase != "play" or self._stopped:
            return []
        return self.board.names_of(self._open_to(self.player))

    def legal_moves(self) -> list[str]:
        if self.phase == "setup":
            empty = self.contents.count(EMPTY)
            if (count := empty * (empty - 1)) > MOST_SETUPS:
                raise TooLarge(f"{count:,} set-ups are too many to list; play one, or give start() red= and white=")
            free = self.board.names_of(np.flatnonzero(self._codes == EMPTY))
            return [f"{red},{white}" for red, white in permutations(free, 2)]
        if self.phase == "colour":
            return ["red", "white"]
        moves = self.placements()
        may_pass = (self.game.voluntary_pass and not self.opening) or not moves
        # A variant's `is_over` asks for these moves.
        return [*moves, PASS] if may_pass and not (self._stopped if self._is_variant else self.is_over) else moves

    def after(self, move: str) -> Self:
        if self.phase == "setup":
            contents = bytearray(self.contents)
            for seat, cell in enumerate(move.split(",")):
                contents[self.board.index(cell)] = encode(seat, 1)
            return replace(self, contents=bytes(contents), phase="colour", player=1)
        if self.phase == "colour":
            return replace(self, phase="play", player=RED, opening=self.game.bans_first_pass)
        game, opponent, own = self.game, 1 - self.player, self._own_fields()
        if move == PASS:
            # After a forced pass the opponent must place, so the pass leaves no trace.
            counted = game.voluntary_pass or game.abstract_play or self.passes
            state = type(self)(
                game, self.board, self.contents, opponent, passes=self.passes + 1 if counted else 0, **own
            )
        else:
            index, contents = self.board.index(move), bytearray(self.contents)
            seen = self.sees(move) if self._is_variant else self._sees(index)
            contents[index] = encode(self.player, seen[self.player])
            state = type(self)(game, self.board, bytes(contents), opponent, **own)
            if game.capture_delay and state._broken_rule(index) is None:
                state = replace(state, delayed=index)
        if game.ends_when_steady and (self.steady == STEADY_LIMIT or state.score == self.score):
            state = replace(state, steady=self.steady + 1)
        return state

    def _checked(self, move: object) -> str:
        if not isinstance(move, str):
            raise IllegalMove(f"a Tumbleweed move is a text such as 'j2' or 'pass', not {shown(move)}")
        text = move.strip()
        if self.phase == "setup":
            return self._checked_setup(text)
        if self.phase == "colour":
            broken = None if text in ("red", "white") else f"choose a colour, red or white, not {shown(move)}"
        elif self._stopped:
            broken = f"the game is over, so {shown(move)} cannot be played"
        else:
            # Abstract Play ends a capture with x and a reinforcement with +.
            text = text[:-1] if text.endswith(("x", "+")) and text[-2:-1].isdigit() else text
            broken = self._broken_pass_rule() if text == PASS else self._broken_placement_rule(text)
            if (broken or text == PASS) and self.is_over:
                broken = f"the game is over, as neither player can place, so {text} cannot be played"
        if broken:
            raise IllegalMove(broken)
        return text

    def _checked_setup(self, text: str) -> str:
        cells = text.split(",")
        if len(cells) != 2:
            raise IllegalMove(f"the set-up comes first: Red's cell and White's, as in 'a1,a2', not {shown(text)}")
        red, white = (self.board.index(cell) for cell in cells)
        if red == white != OFF:
            raise IllegalMove(f"Red and White start on two different cells, not both on {self.board.name(red)}")
        for cell, index in zip(cells, (red, white), strict=True):
            if index == OFF:
                raise IllegalMove(f"{cell.strip()} is not playable; start on any other cell")
        for index in (red, white):
            if self.contents[index] != EMPTY:
                raise IllegalMove(f"{self.board.name(index)} holds the neutral stack; start on any other cell")
        return text

    def _broken_pass_rule(self) -> str | None:
        if (self.game.voluntary_pass and not self.opening) or not len(self._open_to(self.player)):
            return None
        if self.opening:
            return "under Abstract Play's rules Red may not pass on its first move"
        return f"with voluntary_pass=False, {COLOURS[self.player]} may pass only when no placement is legal"

    def _broken_placement_rule(self, cell: str) -> str | None:
        index = self.board.index(cell)
        broken = "is wall: a neutral 6-stack can never be replaced" if index == OFF else self._broken_rule(index)
        return broken and f"{cell} {broken}"

    def _broken_rule(self, index: int) -> str | None:
        seen, height = self._sees(index), self.contents[index] & 7
        yours, theirs = seen[self.player], seen[1 - self.player]
        if height == 6:
            return "holds a 6-stack, which can never be replaced"
        if yours <= height:
            need = f"replacing its {height}-stack takes {height + 1}" if height else "placing there takes at least 1"
            return f"sees {yours} of your stacks; {need}"
        if not self.game.suicide and theirs > yours:
            return f"sees {yours} of your stacks and {theirs} of your opponent's, which suicide=False forbids"
        if index == self.delayed:
            return "is where your opponent just placed, which capture_delay=True forbids"
        return None

    @property
    def stack_counts(self) -> tuple[int, int]:
        """How many stacks Red and White have."""
        owners = self._codes >> 3
        return int(np.count_nonzero(owners == 1 + RED)), int(np.count_nonzero(owners == 1 + WHITE))

    @cached_property
    def territory(self) -> tuple[int, int]:
        """For each colour, its stacks and the empty cells that see more of its stacks than of the opponent's."""
        few = self._few_stacks()
        cells, sight = (slice(None), self.sight()) if few is None else self._sight_from(few)
        red, white = sight[:, self._codes[cells] == EMPTY]
        stacks = self.stack_counts
        return stacks[RED] + int((red > white).sum()), stacks[WHITE] + int((white > red).sum())

    @property
    def score(self) -> tuple[int, float]:
        """Red's and White's stacks, or under Abstract Play's rules their territory. White's includes any komi."""
        red, white = self.territory if self.game.abstract_play else self.stack_counts
        return red, white + self.game._komi

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        score = self.score
        return tuple(seat for seat in (RED, WHITE) if score[seat] == max(score))

    def is_placement(self, move: str) -> bool:
        return self.phase == "play" and move != PASS

    def setup_of(self, move: str) -> Mapping[str, str]:
        return dict(zip(("red", "white"), move.split(","), strict=True)) if self.phase == "setup" else {}

    def swaps_seats(self, move: str) -> bool:
        return self.phase == "colour" and move == "red"

    def measures(self) -> Mapping[str, float]:
        red, white = self.score
        return {"margin": red - white}

    def standing(self, seat: int) -> float:
        return (self.territory[RED] - self.territory[WHITE] - self.game._komi) * (1 if seat == RED else -1)

    def without_voluntary_passes(self) -> Self:
        return replace(self, game=_with_voluntary_pass(self.game, False))

    def images(self) -> list[Self]:
        if not (self._has_built_in_rules or self.symmetric):
            return [self]
        images = []
        for to in self.board.symmetries:
            contents = np.empty_like(self._codes)
            contents[to] = self._codes
            delayed = None if self.delayed is None else int(to[self.delayed])
            images.append(replace(self, contents=contents.tobytes(), delayed=delayed))
        return images

    def _packed(self) -> "Packed | str":
        from tsurolab.games.tumbleweed.packing import pack

        return pack(self)


def _with_voluntary_pass(game: "Tumbleweed", allowed: bool) -> "Tumbleweed":
    # Not `replace`, since a subclass of the game may have an `__init__` of its own.
    changed: Tumbleweed = restored(type(game), attributes(game) | {"voluntary_pass": allowed})
    return changed
