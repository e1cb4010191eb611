"""Fitting the engine's evaluation of Tumbleweed by self-play, from nothing but who controls each cell.

Each generation plays games with the weights so far. A position's target is its TD(λ) return over the search's values,
and ridge regression moves the weights towards the targets. Patterns are also pooled in coarser groups, so that a rare
one learns from its like. Last, fresh games give the logistic curve from a margin to a chance of winning.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.runner.progress import tracked
from tsurolab.search.deepening import OVER, SCORE, UNIT
from tsurolab.search.heuristic import Lookahead
from tsurolab.search.limits import Limits
from tsurolab.studies.store import Bulk, Record, command
from tsurolab.theory.tumbleweed import patterns
from tsurolab.theory.tumbleweed.lookahead import SEAT, TumbleweedHeuristic
from tsurolab.theory.tumbleweed.patterns import COUNTS, HEIGHT, OWNER, PATTERNS, SEEN, Evaluation

# Games, and nodes a move.
GENERATIONS = ((300, 20), (500, 30), (600, 50), (800, 50), (1000, 100), (1500, 100), (2000, 150), (2500, 200))
CURVE_GAMES, CURVE_NODES = 900, 1000
SIZES = (3, 4, 5, 5, 6, 6, 6, 7, 8)
LAMBDA, DAMPING = 0.8, 100.0
EXPLORING, EXPLORING_NOISE = 0.08, 4 * UNIT  # so that the fit also meets the poor moves that a search must refute

Floats = NDArray[np.float64]


class Turn(NamedTuple):
    """A position of a game, as its mover sees it."""

    patterns: NDArray[np.int16]  # with the mover as Red
    value: float  # by the search
    contested: int
    explores: bool  # whether another move than the search's was played


def played(
    evaluation: Evaluation, size: int, nodes: int, exploring: float, dice: random.Random
) -> tuple[list[Turn], float]:
    """The turns of a game from a set-up drawn by lot, and Red's final margin. Red has every other turn."""
    start = Tumbleweed(size).start()
    state = Tumbleweed(size).start(*dice.sample([cell for cell in start.board.names if cell not in start.stacks], 2))
    heuristic, turns = TumbleweedHeuristic(state, evaluation, ends_early=False), []
    record = heuristic.record(state)
    while not record[OVER]:
        heuristic.vary(dice.getrandbits(62), record)
        line = chosen = Lookahead(heuristic, record, nodes).best(record, Limits(nodes=nodes))
        if dice.random() < exploring:
            heuristic.vary(dice.getrandbits(62), record, EXPLORING_NOISE)
            chosen = Lookahead(heuristic, record, 1).best(record, Limits(nodes=1))
        seen = heuristic.patterns(record)
        seen = (patterns.SWAPPED[seen] if record[SEAT] else seen).astype(np.int16)
        turns.append(Turn(seen, line.margin, heuristic.undecided(record), chosen.moves[0] != line.moves[0]))
        heuristic.play(record, chosen.moves[0])
    return turns, record[SCORE] / UNIT * (-1) ** len(turns)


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
    sizes = tracked(dice.choices(SIZES, k=games), "self-play", "games")
    samples = [sample for size in sizes for sample in _targets(*played(evaluation, size, nodes, EXPLORING, dice))]
    rows, targets = zip(*samples, strict=True)
    cells, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    counts, groups = sparse.csr_array((np.ones(len(cells)), cells, ends), (len(rows), PATTERNS)), _groups()
    counts.sum_duplicates()
    errors = np.array(targets) - counts @ weights
    step = lsqr(aslinearoperator(counts) @ aslinearoperator(groups), errors, DAMPING, iter_lim=120)[0]
    return np.asarray(weights + groups @ step)


def forecasts(evaluation: Evaluation, size: int, nodes: int, seed: int) -> Floats:
    """For each contested turn of one game: the mover's expected margin, the contested cells, and the points won."""
    turns, margin = played(evaluation, size, nodes, 0, random.Random(seed))
    rows = [(turn.value, turn.contested, (1 + np.sign(margin) * (-1) ** ply) / 2) for ply, turn in enumerate(turns)]
    return np.array([row for row in rows if row[1]]).reshape(-1, 3)


def fitted_curve(evaluation: Evaluation, games: int, nodes: int, dice: random.Random) -> Evaluation:
    """The evaluation with the coefficients of greatest likelihood."""
    from scipy.optimize import minimize

    sizes = tracked(dice.choices(SIZES, k=games), "calibrating", "games")
    margins, contested, points = np.vstack([forecasts(evaluation, n, nodes, dice.getrandbits(62)) for n in sizes]).T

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
