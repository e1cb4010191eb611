"""Allis's measures: the mean length d of a game, its mean branching b, and b^d."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from tsurolab.analysis.random_play import playouts
from tsurolab.analysis.runs import Runner
from tsurolab.errors import whole_number
from tsurolab.games.protocol import Game, State
from tsurolab.runner.files import PathLike


@dataclass(frozen=True)
class AllisMeasures:
    """Means over games, with standard errors. `log10` is that of b^d: a convention, which estimates no count.

    >>> AllisMeasures(length=80, length_se=0, branching=35, branching_se=0, log10_se=0, games=1).log10
    123.5...
    """

    length: float
    length_se: float
    branching: float
    branching_se: float
    log10_se: float
    games: int

    @property
    def log10(self) -> float:
        return self.length * math.log10(self.branching) if self.length else 0.0


def allis_measures(
    game: Game | State,
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    passes: bool = False,
    kernel: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> AllisMeasures:
    """Length in placements, and legal moves per placement, over the games of `simulate` with the same arguments.

    >>> import tsurolab as tl
    >>> measures = allis_measures(tl.Tsuro(players=2), games=20_000, seed=1)
    >>> round(measures.length), round(measures.branching), round(measures.log10)
    (22, 6, 17)
    """
    task = playouts.RandomGames.of(game, seed, passes, kernel, checkpoint=checkpoint)
    games = whole_number("games", games, 2)
    sums, products, settings = np.zeros(2), np.zeros((2, 2)), {"seed": int(seed), "engine": task.engine}
    for chunk in task.chunks(games, settings, "Allis's measures", Runner(workers, client, checkpoint)):
        table = chunk["games"].astype(float)
        pairs = np.array([table[playouts.LENGTH], table[playouts.CHOICES_HIGH] * 2**31 + table[playouts.CHOICES_LOW]])
        sums, products = sums + pairs.sum(axis=1), products + np.einsum("ig,jg->ij", pairs, pairs)
    length, choices = means = sums / games
    if not length:
        return AllisMeasures(0.0, 0.0, math.nan, math.nan, 0.0, games)
    branching, covariance = choices / length, (products / games - np.outer(means, means)) / (games - 1)

    def error(*gradient: float) -> float:
        """The delta method, from the gradient in mean length and mean total of choices."""
        return math.sqrt(max(0.0, np.array(gradient) @ covariance @ np.array(gradient)))

    return AllisMeasures(
        float(length),
        error(1, 0),
        float(branching),
        error(-branching / length, 1 / length),
        error(math.log(branching) - 1, 1 / branching) / math.log(10),
        games,
    )
