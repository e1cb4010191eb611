"""Bounds and hints that a game may give the counting methods beyond its rules. All of them are optional."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tsurolab.games.protocol import Move, State

if TYPE_CHECKING:
    from tsurolab.games.kernels import Words
    from tsurolab.runner.bits import Pointer


class Bound(NamedTuple):
    """A proved upper bound: a sympy `expression`, in the board size n where it has a symbol, and its `value` here.

    >>> Bound(9, 9, "each move fills one of nine squares").log10
    0.954...
    """

    expression: Any
    value: int
    derivation: str

    @property
    def log10(self) -> float:
        return math.log10(self.value) if self.value else -math.inf


class Guide(NamedTuple):
    """Features of a kernel's boards and moves, on which a pilot run fits a proposal distribution."""

    features: int
    describe: "Callable[[Pointer, Pointer, Pointer], None]"  # (rules, board, out): adds to `features` zeroed shorts
    # (rules, board, moves, kinds): writes each legal move's code, and its kind
    list_moves: "Callable[[Pointer, Pointer, Pointer, Pointer], None]"
    most_moves: int
    first_guess: tuple[float, ...]  # for each kind, the log of its weight before any learning
    progress: tuple[int, ...]  # for each kind, how much of the game it uses up: probes are compared at equal progress


class PositionKey(NamedTuple):
    """A few words that are equal for two of a kernel's boards exactly when the positions are equal."""

    words: int
    # (rules, parent, move, child, key): turns the parent's key into the child's. The first key is `start`.
    update: "Callable[[Pointer, Pointer, int, Pointer, Pointer], None]"
    start: tuple[int, ...]
    rules: "Words | None" = None  # what `update` is given in place of the kernel's rules, if it needs tables of its own


class Superset(ABC):
    """A set of exactly known `size` with a member for each reachable position, `known` of them aside.

    `theory/tsuro/superset.py` and `theory/tumbleweed/superset.py` are the models.
    """

    size: int
    description: str
    known: int = 0  # positions that are counted exactly and are not in the set, such as those of the set-up
    chunk: int = 100  # samples that take about a tenth of a second
    samples: int = 2_000  # samples that take a few seconds

    @abstractmethod
    def candidates(self, key: int, first: int, count: int) -> Iterator[tuple[State, list[str]] | None]:
        """Draw uniform samples number `first` to `first + count - 1`, as a function of these arguments alone.

        Yield a position and the moves that reach it for each reachable sample, None for each undecided one, and
        nothing for one that is proved unreachable.
        """


class CountingAids:
    """Hints for counting. A `Theory`, or the position itself, returns a subclass of this from `counting_aids()`.

    >>> class NimAids(CountingAids):
    ...     def bounds(self):
    ...         return {"length": Bound(self.state.heap, self.state.heap, "each move takes at least one")}
    """

    endless: str | None = None  # why a game could go on for ever, if it could: its tree is then infinite
    note: str = ""  # anything that a reader of the counts should know

    def __init__(self, state: Any) -> None:
        self.state = state

    def bounds(self) -> Mapping[str, Bound]:
        """Proved bounds from this position on: any of `positions`, `length`, `games` and `games for one deal`."""
        return {}

    def sharper_bounds(self) -> Mapping[str, Bound]:
        """Any that are smaller than those of `bounds`, but take longer to find or have no short formula."""
        return {}

    def guide(self) -> Guide | None:
        return None

    def position_key(self) -> PositionKey | None:
        return None

    def symmetric_key(self) -> PositionKey | None:
        """A key whose `start` and `update` hold the keys of all the position's `images`, one after another."""
        return None

    def superset(self) -> Superset | None:
        return None

    def bare_moves(self, state: Any) -> Sequence[Move]:
        """The legal moves of any later position, in order, for a probe that will only hand one of them to `after`."""
        moves: list[Move] = state.legal_moves()
        return moves

    def safe_to_merge(self) -> State:
        """The position in a form where equal positions are sure to have the same future."""
        state: State = self.state
        return state
