"""Actor-critic training of the table of scores, towards games of the greatest entropy.

The reward of a placement is minus the log of its probability, so a game's return is the log of its weight. The critic
is a linear value function, which later steers the search. Poor training only weakens the bound, so long as it never
sees the random numbers of the checker's tree.
"""

import math

import numpy as np

from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.jit import compiled
from tsurolab.runner.progress import tracked
from tsurolab.studies.complexity.heavy_games.boards import (
    FEATURES,
    KNOTS,
    MOST_TERMS,
    STAGES,
    Array,
    Rules,
    describe,
    draw,
    find_moves,
    first_board,
    place,
    weigh,
)
from tsurolab.studies.complexity.heavy_games.checker import CASES, COLUMNS

GAMES, SAMPLED = 32, 8  # games in a round; one position in 8 shapes the critic's step
WARM_UP = 30  # rounds of the critic alone
RATE, ACTOR_LAMBDA, CRITIC_LAMBDA, RIDGE = 0.025, 0.97, 0.98, 400
UNITS = 16 / math.log(2)  # of score, in a natural log of the odds


def first_scores() -> Array:
    """A placement is exp(2) times less likely for each height that it skips."""
    _, _, height, mine, theirs = np.indices((2, 3, 7, 7, 7)).reshape(5, -1)
    scores = np.zeros((STAGES, COLUMNS))
    scores[:, :CASES] = -2 * UNITS * np.maximum(0, mine - height - 1) * (mine + theirs <= 6)
    return scores


def trained(start: TumbleweedState, rounds: int, seed: int) -> tuple[Array, Array]:
    """The table of scores, and the value function's coefficients at each knot."""
    rules, board, rng = Rules.of(start), first_board(start), np.random.default_rng(seed)
    scores, values, longest = first_scores(), np.zeros((KNOTS, FEATURES), np.float32), 6 * len(start.board)
    terms = np.zeros((longest, len(start.board), MOST_TERMS), np.int16)
    smoothing = np.exp(-abs(np.subtract.outer(np.arange(STAGES), np.arange(STAGES))) / 3)
    mean, square = np.zeros((2, *scores.shape))  # of the gradient, as in Adam
    for number in tracked(range(rounds), "training the odds", "rounds"):
        table, actor, critic = scores.round().astype(np.int32), np.zeros_like(scores), np.zeros_like(values)
        seen, decay = [], 1.0 if number < 10 else CRITIC_LAMBDA
        for game, key in enumerate(rng.integers(2**64, size=GAMES, dtype=np.uint64)):
            found = _learn(rules, board.copy(), 1 + start.player, key, table, values, decay, terms, actor, critic)
            seen.append([part[game % SAMPLED :: SAMPLED] for part in found])
        features, times = map(np.concatenate, zip(*seen, strict=True))
        step = 0.6 if number < WARM_UP else max(0.03, 0.25 * 0.99 ** (number - WARM_UP))
        for knot in range(KNOTS):
            near = abs(times - knot) < 1
            rows = features[near] * np.sqrt(SAMPLED * (1 - abs(times[near, None] - knot)))
            used = np.flatnonzero(rows.any(axis=0) | (critic[knot] != 0))
            rows = rows[:, used]
            values[knot, used] += step * np.linalg.solve(rows.T @ rows + RIDGE * np.eye(len(used)), critic[knot, used])
        if number >= WARM_UP:
            actor = smoothing @ actor
            mean, square = 0.8 * mean + 0.2 * actor, 0.99 * square + 0.01 * actor**2
            spread = np.sqrt(square / (1 - 0.99 ** (number - WARM_UP + 1))) + 3
            scores += UNITS * RATE * min(1, 2 - 2 * number / rounds) * mean / spread
    return scores.round().astype(np.int32), values


@compiled
def _learn(
    rules: Rules,
    board: Array,
    seat: int,
    key: np.uint64,
    table: Array,
    values: Array,
    decay: float,
    terms: Array,
    actor: Array,
    critic: Array,
) -> tuple[Array, Array]:
    """Play a game, and add to the two gradients. Returns its positions' features, and their places among the knots."""
    features, times = np.zeros((len(terms), FEATURES), np.float32), np.zeros(len(terms), np.float32)
    odds, played, length, gained = np.empty(terms.shape[:2], np.int64), np.zeros((len(terms), 3), np.int64), 0, 0
    while True:
        seat, count = find_moves(rules, board, seat)
        if not count:
            break
        describe(rules, board, seat, features[length])
        times[length] = min(gained / rules.stride, STAGES)
        row = table[min(gained // rules.stride, STAGES - 1)]
        total = weigh(rules, board, seat, count, row, terms[length], odds[length])
        key, move = draw(key, odds[length], total)
        played[length, 0], played[length, 1], played[length, 2] = count, total, move
        gained, seat, length = gained + place(rules, board, seat, rules.cells[move]), 3 - seat, length + 1
    later, advantage, error = 0.0, 0.0, 0.0
    for turn in range(length - 1, -1, -1):
        count, total, chosen = played[turn, 0], played[turn, 1], played[turn, 2]
        knot, value = min(int(times[turn]), STAGES - 1), 0.0
        part = times[turn] - knot
        for k in range(FEATURES):
            value += features[turn, k] * (values[knot, k] * (1 - part) + values[knot + 1, k] * part)
        surprise, later = np.log(total / odds[turn, chosen]) + later - value, value
        advantage, error = surprise + ACTOR_LAMBDA * advantage, surprise + decay * error
        for k in range(FEATURES):
            critic[knot, k] += features[turn, k] * error * (1 - part)
        for k in range(FEATURES):
            critic[knot + 1, k] += features[turn, k] * error * part
        for move in range(count):
            share = (move == chosen) - odds[turn, move] / total
            if abs(share) > 3e-4:
                for term in range(1, terms[turn, move, 0]):
                    actor[knot, terms[turn, move, term]] += advantage * share
    return features[:length], times[:length]
