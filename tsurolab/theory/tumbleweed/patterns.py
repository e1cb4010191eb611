"""The engine's evaluation of Tumbleweed: a sum over the cells, each of which adds the weight of its pattern.

A cell has a *view* in each direction: whose stack it sees there, if anyone's, and whether that is next to it, so that
nothing can ever come between. Its *pattern* is its own stack and how many views it has of each kind. The weights are
fitted by self-play, so that their sum is the final margin, before komi, of the player to move.
"""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadFile
from tsurolab.games.kernels import Words
from tsurolab.runner.resources import data_path

# A view is the owner's code, or 0 for a neutral stack or the edge, plus NEAR if that is next to the cell.
FAR_NOBODY, FAR_RED, FAR_WHITE, NEAR, NEAR_RED, NEAR_WHITE = range(6)
VIEWS = np.array([np.bincount(six, minlength=6) for six in combinations_with_replacement(range(6), 6)])
POWERS = 7 ** np.arange(6)
_NUMBERS = np.zeros(7**6, np.int16)
_NUMBERS[VIEWS @ POWERS] = np.arange(len(VIEWS))

# A pattern's number is its stack's byte, and below that the number of its row of VIEWS.
STACK_SHIFT = 9
PATTERNS = 32 << STACK_SHIFT
_STACKS, _ROWS = np.divmod(np.arange(PATTERNS), 1 << STACK_SHIFT)
OWNER, HEIGHT, COUNTS = _STACKS >> 3, _STACKS & 7, VIEWS[_ROWS % len(VIEWS)]
SEEN = np.array([COUNTS[:, FAR_RED] + COUNTS[:, NEAR_RED], COUNTS[:, FAR_WHITE] + COUNTS[:, NEAR_WHITE]])
EXISTS = (len(VIEWS) > _ROWS) & ((OWNER == 0) == (HEIGHT == 0)) & (HEIGHT < 7)
# Contested are the stacks that can be captured, and the empty cells that see both colours or neither.
_CAPTURES = (SEEN[0] > HEIGHT) & (OWNER != 1) | (SEEN[1] > HEIGHT) & (OWNER != 2)
CONTESTED = np.where(OWNER == 0, (SEEN[0] > 0) == (SEEN[1] > 0), _CAPTURES)

# What a placement on a cell would be. A needless one reinforces a stack that one more line could not threaten.
ILLEGAL, SUICIDE, NEEDLESS, QUIET, CAPTURE = range(5)
# A mover's table has a row of shorts for each pattern. The first twelve are, for each view, the gain if a stack of the
# mover's took its place: next to the cell, and further off. Then come the pattern's value and a placement's own gain.
WORTH, GAIN, KIND, PLACED, ROW = range(12, 17)


def numbers(stacks: Words, counts: Words) -> Words:
    """The numbers of the patterns with these stacks and these counts of views."""
    return np.asarray(stacks << STACK_SHIFT | _NUMBERS[counts @ POWERS])


def _changed_views() -> NDArray[np.int16]:
    """For a row of VIEWS, an old view and a new one: the row that results."""
    keys = (VIEWS @ POWERS)[:, None, None] - POWERS[:, None] + POWERS
    table = np.zeros((1 << STACK_SHIFT, 8, 8), np.int16)
    table[: len(VIEWS), :6, :6] = _NUMBERS[keys * (VIEWS > 0)[:, :, None]]
    return table


CHANGED = _changed_views()
SWAPPED = numbers(np.array([0, 2, 1, 3])[OWNER] << 3 | HEIGHT, COUNTS[:, [0, 2, 1, 3, 5, 4]])  # with colours exchanged


def tables(weights: Words) -> NDArray[np.int16]:
    """Red's table and White's, from each pattern's weight with Red to move."""
    both = np.zeros((2, PATTERNS, ROW), np.int16)
    for seat, (table, worth) in enumerate(zip(both, (-weights[SWAPPED], -weights), strict=True)):
        own, other = SEEN[seat], SEEN[1 - seat]
        changed = CHANGED[_ROWS, :6][:, :, [NEAR_RED + seat, FAR_RED + seat]].reshape(-1, 12)
        table[:, :WORTH] = worth[_STACKS[:, None] << STACK_SHIFT | changed] - worth[:, None]
        table[:, PLACED] = placed = (1 + seat << 3 | own) << STACK_SHIFT | _ROWS
        table[:, WORTH], table[:, GAIN] = worth, worth[placed] - worth
        is_own = 1 + seat == OWNER
        kinds = own <= HEIGHT, own < other, is_own & (other < HEIGHT), is_own | (OWNER == 0)
        table[:, KIND] = np.select(kinds, (ILLEGAL, SUICIDE, NEEDLESS, QUIET), CAPTURE)
    return both


def control_weights() -> Words:
    """Each pattern's controller, as 1 for Red and -1 for White. Fitting starts from here."""
    lead = np.sign(SEEN[0] - SEEN[1]) * (SEEN.max(axis=0) > HEIGHT)
    return np.array(np.where(lead, lead, np.array([0, 1, -1, 0])[OWNER]), np.int64)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Each pattern's weight with Red to move, in the search's units, and the coefficients of `spread`."""

    weights: Words
    coefficients: tuple[float, ...] = (1.0, 0.0, 1.0)

    @cached_property
    def tables(self) -> NDArray[np.int16]:
        return tables(self.weights)

    def spread(self, contested: Any) -> Any:
        """The lead that multiplies the odds of winning by e, where so many cells are contested."""
        least, factor, power = self.coefficients
        return least + factor * contested**power

    def record(self) -> dict[str, Any]:
        return {"spread": list(self.coefficients), "weights": self.weights[EXISTS].reshape(-1, len(VIEWS)).tolist()}

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Evaluation":
        weights, (least, factor, power) = np.zeros(PATTERNS, np.int64), map(float, record["spread"])
        weights[EXISTS] = np.concatenate(record["weights"])
        return cls(weights, (least, factor, power))


@cache
def stored_evaluation() -> Evaluation:
    """What `tsurolab remake play/evaluation` fitted."""
    path = data_path("play/evaluation.json")
    try:
        return Evaluation.of(json.loads(path.read_bytes()))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise BadFile(f"cannot read the engine's evaluation in {path}: {error}") from error
