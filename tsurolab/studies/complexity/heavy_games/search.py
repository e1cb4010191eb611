"""A beam search of the random tree of `checker.py` for its heaviest leaves."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.jit import compiled
from tsurolab.studies.complexity.heavy_games import checker
from tsurolab.studies.complexity.heavy_games.boards import (
    FEATURES,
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

KEPT = 3


def heaviest(
    start: TumbleweedState, table: Array, values: Array, seed: int, fork_every: int, width: int
) -> list[tuple[float, str]]:
    """The natural log of the weight, and the forks, of a few leaves. `width` games go on from each fork."""
    rules, boards, keys = Rules.of(start), first_board(start)[None], np.array([checker.mixed(seed)], np.uint64)
    clocks, weights = np.array([[1 + start.player, 0]]), np.zeros(1)
    paths, leaves, placements = [""], list[tuple[float, str]](), fork_every - 1
    while paths:
        prospects = _advance(rules, boards, clocks, keys, weights, placements, table, values)
        ended = np.isnan(prospects)
        leaves = sorted([*leaves, *((weights[game], paths[game]) for game in np.flatnonzero(ended))])[-KEPT:]
        parents = np.argsort(-weights - prospects, kind="stable")[: min(width, np.count_nonzero(~ended))].repeat(2)
        sides = np.arange(len(parents), dtype=np.uint64) % 2
        boards, clocks, keys = boards[parents], clocks[parents], keys[parents] ^ sides
        weights, placements = weights[parents] - np.log(2), fork_every
        paths = [paths[parent] + "01"[side] for parent, side in zip(parents.tolist(), sides.tolist(), strict=True)]
    return leaves[::-1]


def certificate(
    start: TumbleweedState, table: Array, seed: int, fork_every: int, forks: Iterable[str]
) -> dict[str, Any]:
    """All that `checker.lower_bound` reads."""
    columns, stride = np.flatnonzero(table.any(axis=0)), Rules.of(start).stride
    tree = checker.RandomTree(start, table, stride, fork_every)
    return {
        "start": str(start),
        "seed": seed,
        "fork_every": fork_every,
        "games": [{"forks": path, "moves": " ".join(next(tree.leaves(seed, path))[0])} for path in forks],
        "stride": stride,
        "columns": " ".join(map(str, columns)),
        "table": [" ".join(map(str, row)) for row in table[:, columns]],
    }


@compiled
def _advance(
    rules: Rules,
    boards: Array,
    clocks: Array,
    keys: Array,
    weights: Array,
    placements: int,
    table: Array,
    values: Array,
) -> Array:
    """Play on in place. `clocks` holds each mover and height gained. Returns each value, or NaN for a finished game."""
    terms, odds = np.empty((len(rules.rim), MOST_TERMS), np.int16), np.empty(len(rules.rim), np.int64)
    prospects = np.full(len(boards), np.nan)
    for game in range(len(boards)):
        board, gained = boards[game], clocks[game, 1]
        seat, count = find_moves(rules, board, clocks[game, 0])
        for _ in range(placements):
            if count:
                total = weigh(rules, board, seat, count, table[min(gained // rules.stride, STAGES - 1)], terms, odds)
                keys[game], move = draw(keys[game], odds, total)
                weights[game] += np.log(total / odds[move])
                gained += place(rules, board, seat, rules.cells[move])
                seat, count = find_moves(rules, board, 3 - seat)
        clocks[game, 0], clocks[game, 1] = seat, gained
        if count:
            features, knot = np.zeros(FEATURES, np.float32), min(gained // rules.stride, STAGES - 1)
            describe(rules, board, seat, features)
            part, prospects[game] = min(1, gained / rules.stride - knot), 0
            for k in range(FEATURES):
                prospects[game] += features[k] * (values[knot, k] * (1 - part) + values[knot + 1, k] * part)
    return prospects
