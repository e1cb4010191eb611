"""Checks a lower bound on Tumbleweed's games from a few stored ones, with the Python rules and exact arithmetic.

A seed fixes a random tree. A game draws each placement with odds from a table, and its weight is divided by that
placement's probability. Every few placements it forks into two that draw apart, each with half of the weight. For any
fixed table, the leaves' weights sum on average to the number of games. So by Markov's inequality, a twentieth of the
weight of any leaves is a lower bound with 95% confidence. It does not matter how those leaves were found.

It does matter how the table was: one fitted to the seed can certify a false bound, and nothing here would notice.
"""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadFile
from tsurolab.games.parsing import parse_state
from tsurolab.games.tumbleweed.board import OFF
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState

CASES = 2 * 3 * 7 * 7 * 7  # of a cell: on the rim or not, its owner, its height, and what it sees of each colour
COLUMNS = 3 * CASES + 6 * 3 * 2 * 21


class RandomTree:
    """`table` has a row of scores for each `stride` of height that the stacks gain."""

    def __init__(self, start: TumbleweedState, table: NDArray[np.int64], stride: int, fork_every: int) -> None:
        self.start, self.table, self.stride, self.fork_every = start, table, stride, fork_every
        self.odds = cache(self._odds)

    def leaves(self, seed: int, forks: str | None = None) -> Iterator[tuple[list[str], Fraction]]:
        """Each game with its weight; or only the one that takes the side, 0 or 1, that `forks` gives at each fork."""
        waiting = [(self.start, mixed(seed), list[str](), 1, Fraction(1))]
        while waiting:
            state, key, moves, number, weight = waiting.pop()
            if state.is_over:
                yield moves, weight
            elif not (odds := self.odds(state)):
                waiting.append((state.play(PASS), key, [*moves, PASS], number, weight))
            else:
                ends, (fork, rest) = np.cumsum(list(odds.values())).tolist(), divmod(number, self.fork_every)
                for side in "0" if rest else "01" if forks is None else forks[fork - 1 : fork]:
                    drawn = mixed(key ^ (side == "1"))
                    move = next(move for move, end in zip(odds, ends, strict=True) if drawn % ends[-1] < end)
                    share = Fraction(ends[-1], odds[move]) / (1 if rest else 2)
                    waiting.append((state.play(move), drawn, [*moves, move], number + 1, weight * share))

    def _odds(self, state: TumbleweedState) -> dict[str, int]:
        """Positive odds for each placement. They must depend on the position alone: nothing else here matters."""
        seats, codes = [state.player, 1 - state.player], np.frombuffer(state.contents, np.uint8).astype(int)
        owner, height = (codes >> 3 == 1 + seats[0]) + 2 * (codes >> 3 == 1 + seats[1]), codes & 7
        rim, (mine, theirs) = (state.board.neighbours == OFF).any(axis=1), state.sight()[seats].astype(int)
        case = (((rim * 3 + owner) * 7 + height) * 7 + mine) * 7 + theirs
        gained = height.sum() - sum(code & 7 for code in self.start.contents)
        row, scores = self.table[min(gained // self.stride, len(self.table) - 1)], {}
        for move in state.placements():
            cell, (more, fewer) = state.board.index(move), state.after(move).sight()[seats]
            change, near = more - mine + theirs - fewer, state.board.neighbours[cell]
            kind = ((mine[cell] - 1) * 3 + owner[cell]) * 2 + rim[cell]
            beside = 3 * CASES + 21 * kind + (7 * owner + height)[near[near != OFF]]
            scores[move] = int(row[case[cell]] + row[(change * CASES + case)[change > 0]].sum() + row[beside].sum())
        top = max(scores.values(), default=0)  # the odds halve for each 16 below it
        return {move: 1 + ((32 - (top - score) % 16) << 16 >> (top - score) // 16) for move, score in scores.items()}


def mixed(key: int) -> int:
    """A step of SplitMix64."""
    key = (key + 0x9E3779B97F4A7C15) % 2**64
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    key = (key ^ key >> 27) * 0x94D049BB133111EB % 2**64
    return key ^ key >> 31


def tree_of(run: Mapping[str, Any]) -> RandomTree:
    start, table = parse_state(run["start"]), np.zeros((len(run["table"]), COLUMNS), np.int64)
    assert isinstance(start, TumbleweedState)
    table[:, list(map(int, run["columns"].split()))] = [list(map(int, row.split())) for row in run["table"]]
    return RandomTree(start.without_voluntary_passes(), table, run["stride"], run["fork_every"])


def lower_bound(run: Mapping[str, Any]) -> float:
    """The log to base 10 of the 95% lower bound that the `games` of a stored run certify."""
    tree, weights = tree_of(run), {}
    for number, game in enumerate(run["games"], 1):
        found = list(tree.leaves(run["seed"], game["forks"]))
        if [moves for moves, _ in found] != [game["moves"].split()]:
            raise BadFile(f"stored game {number} is not the one that its seed and forks draw")
        weights[tuple(found[0][0])] = found[0][1]  # by its moves, so that no leaf counts twice
    return math.log10(max(1, sum(weights.values()) // 20))
