"""What the algorithms may know of a game beyond its rules. All of it is optional."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tsurolab.errors import BadValue, shown
from tsurolab.games.counting_aids import CountingAids
from tsurolab.games.protocol import Adopted, Move, State
from tsurolab.games.variants import Subclassable
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Prover
from tsurolab.theory.pruning import Pruning

if TYPE_CHECKING:
    from tsurolab.search.heuristic import Heuristic

SEATS = ("seat 0", "seat 1")


class Estimator(NamedTuple):
    """An evaluation function on a kernel's boards, for a game of two that is won on score."""

    share: Callable[[Any, Any], float]  # compiled, of (rules, board): a guess at seat 0's share, exact at the end
    step: float  # the share that changes hands with one cell


class Theory:
    """What is known of a game from the position `state` on. This class knows nothing: see `register_theory`.

    >>> class NimTheory(Theory):
    ...     sides = ("Left", "Right")
    ...     def evaluate(self, state, seat):
    ...         return (state.heap % 3 == 0) == (state.player != seat)
    """

    sides = SEATS  # what a solution calls the seats
    most_margin: int | None = None  # in a game without chance that is won on `final_score`, the most that it can be
    has_chance = True  # False spares the solver a proof that an even position is a sure draw
    equality_is_safe = False  # whether `==` is known to leave out nothing that affects play
    text_is_whole = False  # whether a position's text alone identifies it in the solver's checkpoint

    def __init__(self, state: Any) -> None:
        self.state = state

    def counting_aids(self) -> CountingAids:
        """Bounds and hints for counting. By default, those of the position's own method of this name."""
        own = getattr(self.state.inner if isinstance(self.state, Adopted) else self.state, "counting_aids", None)
        return CountingAids(self.state) if own is None else own()

    def evaluate(self, state: Any, seat: int) -> float:
        """The heuristic value of a position for a seat, which a greedy agent goes by. Only the order of values matters.

        By default it is `standing`. A variant that inherits that may be won in another way, so only its end is judged.
        """
        variant = isinstance(state, Subclassable) and not state._has_built_in_rules
        if variant and type(state).standing is state._parent.standing:
            return State.standing(state, seat)
        value: float = state.standing(seat)
        return value

    def ordering_score(self, state: Any, seat: int) -> float:
        """The solver's move ordering. It cannot change a value, so here any `standing` will do."""
        return state.standing(seat) if type(self).evaluate is Theory.evaluate else self.evaluate(state, seat)

    def estimator(self) -> Estimator | None:
        """What lets tree search on a kernel cut a playout short. It needs `most_margin`."""
        return None

    def heuristic(self) -> "Heuristic | None":
        """What lets the engine search by alpha-beta, in a game of two that is won on score."""
        return None

    def is_endgame(self, state: Any) -> bool:
        """Whether the engine should try the `prover` on a position, as that may well settle it in a moment."""
        return False

    def final_score(self, state: Any) -> int:
        """Seat 0's lead in a finished game: above 0 for a win, and 0 for a draw."""
        winners = set(state.winners)
        if not winners or not winners <= {0, 1}:
            raise BadValue(
                f"a finished game has seat 0, seat 1 or both as winners, but {shown(state)} has {state.winners}"
            )
        return (0 in winners) - (1 in winners)

    def prover(self, pruning: Pruning, limits: Limits) -> Prover | None:
        """A faster search than the general one, for the positions that it `takes`."""
        return None

    def sides_at(self, state: Any) -> tuple[str, str]:
        """What to call the seats in this position."""
        return self.sides

    def margin_bounds(self, state: Any, line: tuple[Move, ...], low: int, high: int) -> tuple[float, float]:
        """Bounds on seat 0's lead as bounds on that of the first of `sides`. `line` is best play, if known."""
        return low, high

    def longest_defences(self, state: Any, moves: list[Move]) -> list[Move]:
        """Moves that all lose, with those first that look likely to hold out, and so make a more telling line."""
        return moves
