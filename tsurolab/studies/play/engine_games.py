"""The engine against itself at Tumbleweed, on its own records and with no solver: for fitting it, and for maps."""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsurolab.analysis.playing.engine import Engine, nodes_in
from tsurolab.analysis.playing.matches import play_out
from tsurolab.games.protocol import has_rules_of
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.chunks import Chunk
from tsurolab.search.deepening import OVER, SCORE, UNIT
from tsurolab.search.heuristic import Lookahead
from tsurolab.search.limits import Limits
from tsurolab.theory.tumbleweed.lookahead import SEAT, TumbleweedHeuristic
from tsurolab.theory.tumbleweed.patterns import SWAPPED, Evaluation

Setup = tuple[str, str]  # Red's cell and White's

NOISE = UNIT // 4  # more than the engine's own, so that the games from one set-up differ
MAP_NOISE = 3 * UNIT  # with less, a set-up's games share one opening, and so its errors
EXPLORING_NOISE = 4 * UNIT


class Turn(NamedTuple):
    """A position of a game, as its mover sees it."""

    patterns: NDArray[np.int16]  # with the mover as Red
    value: float  # by the search
    contested: int
    move: str
    explores: bool  # whether that is not the search's move


def drawn_start(size: int, dice: random.Random) -> TumbleweedState:
    """The position after a set-up drawn by lot."""
    start = Tumbleweed(size).start()
    free = [cell for cell, stack in zip(start.board.names, start.contents, strict=True) if not stack]
    return Tumbleweed(size).start(*dice.sample(free, 2))


def played(
    start: TumbleweedState,
    engine: Engine,
    dice: random.Random,
    evaluation: Evaluation | None = None,
    exploring: float = 0,
    first_noise: int = NOISE,
) -> tuple[list[Turn], float]:
    """The turns of a game that Red begins, and Red's final margin. A player passes only for want of a useful move.

    `exploring` is the share of moves that are picked at a glance, under much noise. The noise on the other moves
    starts at `first_noise`, and fades to `NOISE` as the board fills.
    """
    heuristic = TumbleweedHeuristic(start, evaluation, ends_early=False)
    turns: list[Turn] = []
    record, cells = heuristic.record(start), len(start.board)

    def best(noise: int, limits: Limits) -> tuple[float, int]:
        heuristic.vary(dice.getrandbits(62), record, noise)
        line = Lookahead(heuristic, record, nodes_in(limits)).best(record, limits)
        return line.margin, line.moves[0]

    while not record[OVER]:
        noise = max(NOISE, first_noise * (cells - len(turns)) // cells)
        value, found = best(noise, Limits(engine.seconds, nodes=engine.nodes or math.inf))
        move = best(EXPLORING_NOISE, Limits(nodes=1))[1] if dice.random() < exploring else found
        seen = heuristic.patterns(record)
        seen = (SWAPPED[seen] if record[SEAT] else seen).astype(np.int16)
        turns.append(Turn(seen, value, heuristic.undecided(record), heuristic.move(move), move != found))
        heuristic.play(record, move)
    return turns, record.item(SCORE) / UNIT * (-1) ** len(turns)


def game_dice(seed: int, setup: Setup, number: int) -> random.Random:
    return random.Random(f"{seed} {','.join(setup)} {number}")


@dataclass(frozen=True)
class EngineGames:
    """The task that plays `each` games from every set-up. A game depends on its seed, set-up and number alone."""

    start: TumbleweedState
    engine: Engine
    seed: int
    setups: tuple[Setup, ...]
    each: int

    def game(self, setup: Setup, number: int) -> tuple[float, float]:
        """Red's points and margin."""
        state, dice = self.start.play(",".join(setup)).play("red"), game_dice(self.seed, setup, number)
        if has_rules_of(state, TumbleweedState):
            margin = played(state, self.engine, dice, first_noise=MAP_NOISE)[1]
            return (1 + np.sign(margin)) / 2, margin
        agents = [self.engine.reseeded(dice.getrandbits(62)) for _ in range(2)]
        end = play_out(state, agents, dice.getrandbits(62)).final
        return float(end.points()[0]), end.measures().get("margin", math.nan)

    def __call__(self, first: int, count: int) -> Chunk:
        numbers = range(first, first + count)
        return {"games": np.array([self.game(self.setups[n // self.each], n % self.each) for n in numbers])}
