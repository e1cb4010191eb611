"""What the solver asks of a search."""

import math
import random
from abc import ABC, abstractmethod
from fractions import Fraction
from itertools import accumulate
from typing import Any

from tsurolab.games.played import walk
from tsurolab.games.protocol import Move
from tsurolab.runner.checkpoints import Chunk
from tsurolab.search.limits import Limits

Score = int | Fraction  # seat 0's lead: the margin, in a game that has one, and else its points less seat 1's
Bounds = tuple[Score, Score]

TOO_LARGE_DIGITS = 17  # in the product of the choices along one game


class Prover(ABC):
    """Proves bounds on the scores of one position and those that follow from it, remembering what it has learnt."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits

    @abstractmethod
    def narrow(self, state: Any, alpha: Score, beta: Score) -> Bounds:
        """Proved bounds that meet, or lie at or beyond alpha or beta. At a limit, the best bounds so far."""

    @abstractmethod
    def saved(self) -> Chunk:
        """The best of what has been learnt, for a checkpoint."""

    @abstractmethod
    def restore(self, chunk: Chunk) -> None:
        """Learn what `saved` gave."""

    def prepare(self) -> None:  # noqa: B027
        """Compile now, rather than in the first search that needs it."""

    def takes(self, state: Any) -> bool:
        """Whether this search can be given the position."""
        return True

    def candidates(self, state: Any) -> list[Move]:
        """The legal moves, in the order in which to try them."""
        return list(state.legal_moves())

    def is_too_large(self, state: Any) -> bool:
        """Whether only luck could settle the position, judging by the choices met in a few random games."""
        rng = random.Random(0)
        games = ((math.log10(len(moves)) for _, moves, _ in walk(state, rng.choice, 1000)) for _ in range(3))
        return any(digits > TOO_LARGE_DIGITS for game in games for digits in accumulate(game))


def is_settled(bounds: Bounds, alpha: Score, beta: Score) -> bool:
    return bounds[0] == bounds[1] or bounds[0] >= beta or bounds[1] <= alpha
