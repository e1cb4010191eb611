"""What every algorithm may ask of a game."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final, Self, TypeAlias

from tsurolab.errors import BadValue, IllegalMove, one_of, shown

if TYPE_CHECKING:
    import numpy as np

    from tsurolab.games.kernels import Packed

CHANCE: Final = -1  # the player of a chance node

Move: TypeAlias = Any  # any hashable value whose str() is its text


class Game(ABC):
    """The rules of a game, with its options.

    >>> import tsurolab as tl
    >>> isinstance(tl.Tsuro(players=3), Game)
    True
    """

    @abstractmethod
    def start(self) -> "State":
        """The position before any move, set-up included."""

    def setup_columns(self) -> Mapping[str, Sequence[str]]:
        """The parts of a set-up, each with the values that it can take."""
        return {}


class State(ABC):
    """A position of any game. It is immutable and hashable, and holds the mover and all else that affects later play.

    A game of your own is a frozen dataclass that defines `player`, `winners`, `legal_moves` and `after`. The rest have
    defaults.

    Attributes
    ----------
    player
        The seat to move, from 0, or `CHANCE`. Ask `is_over` first.
    winners
        The winning seats of a finished game: several in a shared win or a draw.

    Examples
    --------
    >>> import tsurolab as tl
    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class Nim(tl.State):
    ...     heap: int
    ...     player: int = 0
    ...     def legal_moves(self):
    ...         return [take for take in (1, 2) if take <= self.heap]
    ...     def after(self, take):
    ...         return Nim(self.heap - take, 1 - self.player)
    ...     @property
    ...     def winners(self):
    ...         return () if self.heap else (1 - self.player,)
    >>> Nim(3).play("2").play(1).winners
    (1,)
    """

    if TYPE_CHECKING:  # left undefined, so that a subclass may make each a field or a property

        @property
        def player(self) -> int:
            """The seat to move, from 0, or CHANCE. It means nothing once the game is over."""

        @property
        def winners(self) -> tuple[int, ...]:
            """The winning seats: several in a shared win or a draw, and none before the end."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """The mover's choices, or the outcomes of a chance node; none once the game is over."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The position after one of `legal_moves()`, unchecked. Algorithms call this; people call `play`."""

    def play(self, move: Move) -> Self:
        """The position after a move or its text. An illegal move is refused."""
        moves = self.legal_moves()
        if hasattr(move, "tolist"):  # numpy's number or array
            move = tuple(move.tolist()) if getattr(move, "ndim", 1) else move.tolist()
        for legal in moves:
            if (legal == move) is True or str(legal) == str(move).strip():
                return self.after(legal)
        if not moves:
            raise IllegalMove(f"the game is over, so {shown(move)} cannot be played")
        raise IllegalMove(f"{shown(move)} is not among the legal moves {shown([str(m) for m in moves], 200)}")

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return not self.legal_moves()

    def chances(self) -> list[tuple[Move, Fraction]]:
        """At a chance node, each outcome with its exact probability. By default they are equally likely."""
        outcomes = self.legal_moves() if self.player == CHANCE else []
        return [(outcome, Fraction(1, len(outcomes))) for outcome in outcomes]

    @property
    def seats(self) -> int:
        """The number of players: that of `self.game.players` if there is one, and else two."""
        return int(getattr(getattr(self, "game", None), "players", 2))

    @property
    def survivors(self) -> tuple[int, ...]:
        """The seats that have not been put out."""
        return tuple(range(self.seats))

    def points(self) -> tuple[Fraction, ...]:
        """Each seat's points: 1/k for each of k winners."""
        winners = self.winners
        if winners and max(winners) >= self.seats:
            raise BadValue(f"seat {max(winners)} wins a game of {self.seats} seats: give its positions `seats`")
        return tuple(Fraction(1, len(winners)) if seat in winners else Fraction(0) for seat in range(self.seats))

    def is_placement(self, move: Move) -> bool:
        """Whether a legal move counts towards a game's length. Set-up, passes, trades and chance do not."""
        return self.player != CHANCE

    def setup_of(self, move: Move) -> Mapping[str, str]:
        """What a legal move settles of the game's `setup_columns`."""
        return {}

    def swaps_seats(self, move: Move) -> bool:
        """Whether the two players change seats with a legal move, as under the pie rule."""
        return False

    def measures(self) -> Mapping[str, float]:
        """What `simulate` records of a final position, beside its winners. Each changes by whole numbers in a game."""
        return {}

    def standing(self, seat: int) -> float:
        """The heuristic value: how good the position looks for a seat. Only the order of values matters."""
        return float(self.points()[seat]) - 1 / self.seats if self.is_over else 0.0

    def without_voluntary_passes(self) -> Self:
        """The same position, in the game where only a player with no other move may pass."""
        return self

    def images(self) -> list[Self]:
        """The position under each symmetry of the rules, itself first."""
        return [self]

    def redealt(self, seat: int, rng: "np.random.Generator") -> Self:
        """A determinization: a position that looks the same to `seat`, with all that is hidden from it dealt afresh."""
        return self

    def packed(self) -> "Packed | None":
        """The position as flat arrays for the game's kernel, if it has one."""
        return None


def after_moves(state: State, moves: Iterable[Move]) -> State:
    """The position after some moves or their texts, each checked by `play`."""
    for move in moves:
        state = state.play(move)
    return state


def has_rules_of(state: object, cls: type[State]) -> bool:
    """Whether a position and its game are sure to have just the rules of the built-in class `cls`.

    Any subclass may change a rule. Kernels, symmetries, bounds and pruning hold only where this is true.
    """
    return type(state) is cls and "_built_in" in vars(type(getattr(state, "game", None)))


@dataclass(frozen=True)
class Adopted(State):
    """A position of a class that has the protocol's calls but does not inherit from `State`."""

    inner: Any

    @property
    def player(self) -> int:
        return int(self.inner.player)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(sorted(self.inner.winners)) if self.is_over else ()

    @property
    def is_over(self) -> bool:
        return bool(self.inner.is_over)

    @property
    def game(self) -> Any:
        return getattr(self.inner, "game", None)

    @property
    def seats(self) -> int:
        return int(getattr(self.inner, "seats", super().seats))

    def legal_moves(self) -> list[Move]:
        if self.is_over:
            return []
        return [move for move, _ in self.chances()] if self.player == CHANCE else list(self.inner.legal_moves())

    def chances(self) -> list[tuple[Move, Fraction]]:
        if self.is_over or self.player != CHANCE:
            return []
        if hasattr(self.inner, "chances"):
            return list(self.inner.chances())
        outcomes = list(self.inner.legal_moves())
        return [(outcome, Fraction(1, len(outcomes))) for outcome in outcomes]

    def after(self, move: Move) -> Self:
        child = self.inner.play(move)
        if child is None:
            raise BadValue(f"{type(self.inner).__name__}.play must return a new position, and leave the old as it is")
        return type(self)(child)

    def __str__(self) -> str:
        return str(self.inner)


def position_in(result: Any) -> Any:
    """The position that a result stands for: the last of a game, the one solved, or a reduction's or widget's own."""
    found = getattr(result, "witness", result)
    if hasattr(found, "states"):
        return found.states[-1]
    return next((getattr(found, name) for name in ("state", "final", "start") if hasattr(found, name)), result)


def as_state(subject: Game | State, passes: bool = True) -> State:
    """Where an algorithm begins: a position, or a game's start. `passes=False` leaves out voluntary passes."""
    one_of("passes", passes, True, False)
    found: Any = subject
    if isinstance(found, type):
        raise BadValue(f"give a game or a position, not the class {found.__name__}: call it first")
    if not hasattr(found, "legal_moves"):
        found = found.start() if callable(getattr(found, "start", None)) else position_in(found)
    needs = ("player", "winners", "legal_moves", "play", "is_over")
    missing = [name for name in needs if not (hasattr(type(found), name) or hasattr(found, name))]
    if missing:
        raise BadValue(f"{shown(subject)} is neither a game nor a position: it has no {', '.join(missing)}")
    for name in ("player", "winners", "is_over"):
        if inspect.isfunction(getattr(type(found), name, None)):  # a method counts as true, so every game would be over
            raise BadValue(f"{type(found).__name__}.{name} is a method: make it a field or a property")
    state = found if isinstance(found, State) else Adopted(found)
    return state if passes else state.without_voluntary_passes()
