"""Estimates of the number of positions: count a superset exactly, sample it uniformly, and classify the samples."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tsurolab.analysis.counting.aids import aids_of, conventions
from tsurolab.analysis.runs import Runner
from tsurolab.errors import BadValue, whole_number
from tsurolab.games.counting_aids import Superset
from tsurolab.games.protocol import Game, State, after_moves, as_state
from tsurolab.runner.chunks import Chunk, seed_key, stop_if_abandoned
from tsurolab.runner.files import PathLike
from tsurolab.stats import binomial_interval, checked_confidence

WITNESSES = 5  # kept in the result; every one is replayed


@dataclass(frozen=True, repr=False)
class StateSpace:
    """An estimate of the number of reachable positions. `log10` and `interval` are logarithms to base 10.

    Of `samples` uniform members of a set of `superset` in all, `reachable` were reached by a game that was replayed
    under the Python rules, `undecided` were left open, and the rest were proved unreachable. The low end of the
    exact binomial `interval` takes the undecided as unreachable, and the high end as reachable. `log10` takes half of
    them, and is None if they outnumber the reachable or no sample was reached. `witnesses` holds the first few games.

    >>> import tsurolab as tl
    >>> space = tl.state_space(tl.Tsuro(size=1, open_pool=True), samples=100)
    >>> space.samples == space.reachable + space.undecided + space.unreachable
    True
    """

    superset: int
    known: int  # positions outside the superset, counted exactly
    samples: int
    reachable: int
    undecided: int
    confidence: float
    seed: int
    witnesses: tuple[tuple[str, ...], ...]
    description: str
    meaning: str

    @property
    def unreachable(self) -> int:
        return self.samples - self.reachable - self.undecided

    @property
    def log10(self) -> float | None:
        settled = self.reachable >= max(1, self.undecided)
        return self._scaled((self.reachable + self.undecided / 2) / self.samples) if settled else None

    @property
    def interval(self) -> tuple[float, float]:
        low, high = binomial_interval(self.reachable, self.samples, (1 - self.confidence) / 2, self.undecided)
        return self._scaled(low), self._scaled(high)

    @property
    def span(self) -> str:
        """The interval in words, rounded outwards, for where there is no central figure."""
        low, high = math.floor(self.interval[0] * 100) / 100, math.ceil(self.interval[1] * 100) / 100
        return f"between 10^{low:.2f} and 10^{high:.2f}" if self.reachable else f"at most 10^{high:.2f}"

    def _scaled(self, share: float) -> float:
        numerator, denominator = share.as_integer_ratio()
        scaled = max(self.known * denominator + self.superset * numerator, denominator)
        return math.log10(scaled) - math.log10(denominator)

    @property
    def how(self) -> str:
        return (
            f"{self.samples:,} uniform samples of 10^{math.log10(self.superset):.2f} {self.description}, seed "
            f"{self.seed}: {self.reachable:,} reachable, {self.undecided:,} undecided, {self.unreachable:,} unreachable"
        )

    def __repr__(self) -> str:
        (low, high), sure = self.interval, f"{self.confidence * 100:g}%"
        why = "too many samples are undecided to say more" if self.reachable else "no sample was reached"
        headline = f"{self.span.capitalize()} positions, with {sure} confidence; {why}"
        if self.log10 is not None:
            headline = f"About 10^{self.log10:.2f} positions ({sure} interval 10^{low:.2f} to 10^{high:.2f})"
        return f"{headline}.\nMethod: {self.how}.\nCounted: {self.meaning}."


def state_space(
    game: Game | State,
    samples: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    *,
    passes: bool = False,
    confidence: float = 0.95,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> StateSpace:
    """Estimate the number of positions that play can reach, where `count_positions` would take too long.

    It samples a superset whose size is known exactly, and finds the share that is reachable, as Tromp did for chess.

    Parameters
    ----------
    game
        A game that supplies such a superset. Tumbleweed under the standard rules does, and so does Tsuro for two.
    samples
        How many members of the superset to try. By default it samples for a few seconds.
    seed
        It alone fixes the result.
    passes
        Whether a player who could place may pass instead.
    confidence
        That of the interval.
    workers, client, checkpoint
        Threads, a Dask cluster, and a file to resume from, as for `simulate`. None of them changes the result.

    Returns
    -------
    StateSpace
        The estimate `log10` and its `interval`, as logarithms to base 10.

    References
    ----------
    John Tromp, Chess Position Ranking, https://github.com/tromp/ChessPositionRanking.

    Examples
    --------
    >>> import tsurolab as tl
    >>> game = tl.Tsuro(size=1, open_pool=True)
    >>> low, high = tl.state_space(game, samples=2000, seed=1, confidence=0.999).interval
    >>> 10**low < tl.count_positions(game) < 10**high
    True
    """
    start, confidence = as_state(game, passes), checked_confidence(confidence)
    superset = aids_of(start).superset()
    if superset is None:
        raise BadValue(
            "no superset of these positions is known. There is one from the start of Tumbleweed under the standard "
            "rules on the whole hexagon, and of Tsuro for two on a square board with hands of three and no repeated "
            "or other tiles; a game of your own can supply one through counting_aids()"
        )
    samples = whole_number("samples", superset.samples if samples is None else samples, 1, 2**62)
    reachable = undecided = 0
    witnesses: list[tuple[str, ...]] = []
    task, runner = partial(_classify, start, superset, seed_key(seed)), Runner(workers, client, checkpoint)
    settings = {"seed": int(seed)}
    for chunk in runner.chunks(task, samples, superset.chunk, start, settings, label="state space", unit="samples"):
        reachable, undecided = reachable + int(chunk["reachable"]), undecided + int(chunk["undecided"])
        witnesses += [tuple(moves.split("\n")) for moves in chunk["witnesses"].tolist()][: WITNESSES - len(witnesses)]
    return StateSpace(
        superset.size,
        superset.known,
        samples,
        reachable,
        undecided,
        confidence,
        int(seed),
        tuple(witnesses),
        superset.description,
        conventions(passes),
    )


def _classify(start: State, superset: Superset, key: int, first: int, count: int) -> Chunk:
    reachable, undecided, witnesses = 0, 0, list[str]()
    for candidate in superset.candidates(key, first, count):
        stop_if_abandoned()
        if candidate is None:
            undecided += 1
            continue
        position, moves = candidate
        if after_moves(start, moves) != position:
            raise RuntimeError(f"the moves {moves} do not reach the position that they were given for:\n{position}")
        reachable += 1
        witnesses += ["\n".join(moves)][: WITNESSES - len(witnesses)]
    return {"reachable": np.array(reachable), "undecided": np.array(undecided), "witnesses": np.array(witnesses, str)}
