"""A position's bounds and hints for counting, and the words that say what was counted."""

from tsurolab.errors import one_of
from tsurolab.games.counting_aids import Bound, CountingAids
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.theory.lookup import theory_of


def aids_of(state: State) -> CountingAids:
    return theory_of(state).counting_aids()


def upper_bounds(game: Game | State, *, passes: bool = False, sharp: bool = False) -> dict[str, Bound]:
    """Proved upper bounds on `positions`, `length` in placements, and `games`, each with its derivation.

    From a game's start each `expression` is in the board size n. A game with no known bounds gives none.
    `sharp=True` takes the smallest bounds known, which may have no formula in n: Tumbleweed has one on its games.

    >>> import tsurolab as tl
    >>> length = upper_bounds(tl.Tumbleweed(size=8))["length"]
    >>> length.expression, length.value
    (18*n**2 - 30*n + 8, 920)
    """
    one_of("sharp", sharp, True, False)
    aids = aids_of(as_state(game, passes))
    return {**aids.bounds(), **(aids.sharper_bounds() if sharp else {})}


def conventions(passes: bool, one_deal: bool = False, symmetry: bool = False) -> str:
    """How a count treats passes, chance and symmetry."""
    return "; ".join(
        [
            "voluntary passes are moves" if passes else "voluntary passes are left out and a forced pass is a move",
            "chance does not branch: the count is the mean over its outcomes"
            if one_deal
            else "each chance outcome is a move",
            "positions that a symmetry exchanges count once" if symmetry else "symmetric positions count apart",
        ]
    )
