"""Monte Carlo tree search (UCT) on the game protocol, for games that have no kernel."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from tsurolab.analysis.playing.kernel_uct import EXPLORATION
from tsurolab.analysis.playing.uct_nodes import Floats
from tsurolab.analysis.random_play.playouts import random_move
from tsurolab.errors import TooLarge
from tsurolab.games.kernels import Words
from tsurolab.games.protocol import CHANCE, Move, State
from tsurolab.runner.chunks import stop_if_abandoned

LONGEST_GAME = 1_000_000  # plies


@dataclass(slots=True)
class _Node:
    totals: Floats  # of points, by seat
    visits: int = 0
    offers: int = 0
    children: dict[tuple[int, Move], "_Node"] = field(default_factory=dict)

    def bound(self, seat: int) -> float:
        mean = float(self.totals[seat]) / self.visits
        return mean + EXPLORATION * math.sqrt(math.log(self.offers + 2) / self.visits)


def endless(state: State) -> TooLarge:
    return TooLarge(f"a game of {type(state).__name__} did not end within {LONGEST_GAME:,} plies")


def search(
    start: State, moves: list[Move], hidden: bool, playouts: Iterable[object], rng: np.random.Generator
) -> tuple[Words, Floats]:
    """The visits and each seat's total for each of the root's `moves`. At a chance node, one row for them all."""
    root, dice = _Node(np.zeros(start.seats)), random.Random(int(rng.integers(2**63)))
    for _ in playouts:
        stop_if_abandoned()
        state = start.redealt(start.player, rng) if hidden and start.player != CHANCE else start
        path = [root]
        while not state.is_over and (path[-1].visits or len(path) == 1):
            if state.player == CHANCE:
                move = random_move(state, dice)
            else:
                offered = moves if len(path) == 1 and start.player != CHANCE else state.legal_moves()
                move = _select(path[-1], state.player, offered, dice)
            if not (hidden and state.player == CHANCE):  # an outcome could reveal an opponent's draw
                path.append(path[-1].children.setdefault((state.player, move), _Node(np.zeros(start.seats))))
            state = state.after(move)
        points = np.array(_played_out(state, dice).points(), float)
        for node in path:
            node.visits += 1
            node.totals += points
    unvisited = _Node(np.zeros(start.seats))
    nodes = [root] if start.player == CHANCE else [root.children.get((start.player, m), unvisited) for m in moves]
    return np.array([node.visits for node in nodes]), np.array([node.totals for node in nodes])


def _select(node: _Node, seat: int, moves: list[Move], dice: random.Random) -> Move:
    if untried := [move for move in moves if (seat, move) not in node.children]:
        return dice.choice(untried)
    for move in moves:
        node.children[seat, move].offers += 1
    return max(moves, key=lambda move: node.children[seat, move].bound(seat))


def _played_out(state: State, dice: random.Random) -> State:
    for _ in range(LONGEST_GAME):
        if state.is_over:
            return state
        state = state.after(random_move(state, dice))
    raise endless(state)
