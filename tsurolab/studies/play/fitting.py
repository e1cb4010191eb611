"""Fitting the engine's evaluation of Tumbleweed by self-play, from nothing but who controls each cell.

Each generation plays games with the weights so far. A position's target is its TD(λ) return over the search's values,
and ridge regression moves the weights towards the targets. Patterns are also pooled in coarser groups, so that a rare
one learns from its like. Last, fresh games give the logistic curve from a margin to a chance of winning.
"""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.analysis.playing.engine import Engine
from tsurolab.runner.progress import tracked
from tsurolab.search.deepening import UNIT
from tsurolab.studies.play.engine_games import Turn, drawn_start, played
from tsurolab.studies.store import Bulk, Record, command
from tsurolab.theory.tumbleweed import patterns
from tsurolab.theory.tumbleweed.patterns import COUNTS, HEIGHT, OWNER, PATTERNS, SEEN, Evaluation

# Games, and nodes a move.
GENERATIONS = ((300, 20), (500, 30), (600, 50), (800, 50), (1000, 100), (1500, 100))
CURVE_GAMES, CURVE_NODES = 700, 400
SIZES = (3, 4, 5, 5, 6, 6, 6, 7, 8)
LAMBDA, DAMPING = 0.8, 100.0
EXPLORING = 0.08  # so that the fit also meets the poor moves that a search must refute

Floats = NDArray[np.float64]


def _games(
    evaluation: Evaluation, games: int, nodes: int, dice: random.Random, exploring: float
) -> Iterator[tuple[list[Turn], float]]:
    for size in tracked(dice.choices(SIZES, k=games), "self-play", "games"):
        yield played(drawn_start(size, dice), Engine(nodes=nodes), dice, evaluation, exploring)


def _targets(turns: list[Turn], margin: float) -> Iterator[tuple[NDArray[np.int16], float]]:
    target = margin * (-1) ** len(turns)
    for turn in reversed(turns):
        target = turn.value if turn.explores else (1 - LAMBDA) * turn.value - LAMBDA * target
        yield turn.patterns, target


def _groups() -> Any:
    """A sparse matrix with a row for each pattern, and a column for each group. A larger entry is damped less."""
    from scipy import sparse

    red, white = SEEN
    groupings = [
        (2.0, [OWNER, *np.clip([red - white, red - HEIGHT, white - HEIGHT], -2, 2)]),
        (1.0, [OWNER, HEIGHT, red, white]),
        (1.0, [OWNER, *COUNTS.T[patterns.NEAR :]]),
        (0.7, [OWNER, *COUNTS.T]),
        (0.5, [np.arange(PATTERNS)]),
    ]
    members = [(scale, np.unique(keys, axis=1, return_inverse=True)[1].ravel()) for scale, keys in groupings]
    blocks = [sparse.csr_array((scale * patterns.EXISTS, (np.arange(PATTERNS), group))) for scale, group in members]
    return sparse.hstack(blocks, format="csr")


def improved(weights: Floats, games: int, nodes: int, dice: random.Random) -> Floats:
    """The weights, in cells, after one more generation."""
    from scipy import sparse
    from scipy.sparse.linalg import aslinearoperator, lsqr

    evaluation = Evaluation(np.rint(UNIT * weights).astype(np.int64))
    samples = [sample for game in _games(evaluation, games, nodes, dice, EXPLORING) for sample in _targets(*game)]
    rows, targets = zip(*samples, strict=True)
    cells, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    counts, groups = sparse.csr_array((np.ones(len(cells)), cells, ends), (len(rows), PATTERNS)), _groups()
    counts.sum_duplicates()
    errors = np.array(targets) - counts @ weights
    step = lsqr(aslinearoperator(counts) @ aslinearoperator(groups), errors, DAMPING, iter_lim=120)[0]
    return np.asarray(weights + groups @ step)


def _forecasts(turns: list[Turn], margin: float) -> list[tuple[float, int, float]]:
    """For each contested turn: the mover's expected margin, the contested cells, and the points won."""
    rows = [(turn.value, turn.contested, (1 + np.sign(margin) * (-1) ** ply) / 2) for ply, turn in enumerate(turns)]
    return [row for row in rows if row[1]]


def fitted_curve(evaluation: Evaluation, games: int, nodes: int, dice: random.Random) -> Evaluation:
    """The evaluation with the coefficients of greatest likelihood."""
    from scipy.optimize import minimize

    rows = [row for game in _games(evaluation, games, nodes, dice, 0) for row in _forecasts(*game)]
    margins, contested, points = np.array(rows).T

    def surprise(logs: Floats) -> float:
        odds = margins / Evaluation(evaluation.weights, tuple(np.exp(logs))).spread(contested)
        return float(np.mean(np.logaddexp(0, odds) - points * odds))

    return Evaluation(evaluation.weights, tuple(np.exp(minimize(surprise, [-1.0] * 3).x).round(4).tolist()))


def fit(bulk: Bulk) -> Record:
    weights, dice = patterns.control_weights().astype(float), random.Random(1)
    for games, nodes in GENERATIONS:
        weights = improved(weights, games, nodes, dice)
    evaluation = fitted_curve(Evaluation(np.rint(UNIT * weights).astype(np.int64)), CURVE_GAMES, CURVE_NODES, dice)
    return {"command": command("play/evaluation"), "generations": GENERATIONS} | evaluation.record()
