"""Proves margins before komi: region by region where that is enough, and else by one search of several."""

import json
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from tsurolab.games.tumbleweed.stacks import EMPTY, RED, WHITE
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState
from tsurolab.runner.checkpoints import Chunk
from tsurolab.search.driver import CompiledProver
from tsurolab.search.limits import Limits, Stopped
from tsurolab.search.prover import Bounds, Score, is_settled
from tsurolab.theory.pruning import Pruning
from tsurolab.theory.tumbleweed import bitboards
from tsurolab.theory.tumbleweed.settled import Cells, StaticAnalysis, static_analysis
from tsurolab.theory.tumbleweed.subboards import Subboards

TOO_LARGE_EMPTY_CELLS = 30  # in one region
QUICK_ANALYSIS_CELLS = 2000  # a board this small is analysed even when time is up


class Part(NamedTuple):
    """A region, with proved bounds on its margin for each colour moving first."""

    cells: Cells
    red_first: tuple[int, int]
    white_first: tuple[int, int]

    @property
    def is_hot(self) -> bool:
        """Whether it may matter who starts there."""
        return self.white_first[0] < self.red_first[1]


def has_standard_value(state: TumbleweedState) -> bool:
    """Whether the pruning rules are proved for this game's options."""
    return not (state.game.capture_delay or state.game.abstract_play)


class TumbleweedProver(CompiledProver):
    def __init__(self, root: TumbleweedState, pruning: Pruning, limits: Limits) -> None:
        self.pruning = pruning
        most = min(len(root.board), bitboards.MOST_CELLS)
        self._subboards = Subboards(most, pruning)
        plies = 12 * most + 2  # six placements a cell, and a pass before each
        super().__init__(
            bitboards.search, self._subboards.shape, plies * most, plies, limits, pruning.seed, pruning.dominance
        )
        self._solved: dict[bytes, tuple[int, int]] = {}

    def takes(self, state: TumbleweedState) -> bool:
        return state.phase == "play"

    def narrow(self, state: TumbleweedState, alpha: Score, beta: Score) -> Bounds:
        now = state.stack_counts[RED] - state.stack_counts[WHITE]
        if state.is_over:
            return now, now
        if not (state.passes and PASS in state.legal_moves()):
            return self._played_out(state, alpha, beta)
        # The opponent has passed, so the mover may end the game as it stands.
        if state.player == RED:
            low, high = self._played_out(state, max(alpha, now), beta)
            return max(low, now), max(high, now)
        low, high = self._played_out(state, alpha, min(beta, now))
        return min(low, now), min(high, now)

    def analysis(self, state: TumbleweedState) -> StaticAnalysis:
        return static_analysis(
            state, self.pruning, self.limits.check if len(state.board) > QUICK_ANALYSIS_CELLS else lambda: None
        )

    def _played_out(self, state: TumbleweedState, alpha: Score, beta: Score) -> tuple[int, int]:
        try:
            found = self.analysis(state)
        except Stopped:
            return -len(state.board), len(state.board)
        low, high = int(found.worst.sum()), int(found.best.sum())
        if alpha >= beta or is_settled((low, high), alpha, beta):
            return low, high
        regions = found.regions() if self.pruning.regions else [tuple(np.flatnonzero(found.in_play).tolist())]
        undecided, fixed = found.undecided(regions)
        # The largest region is left to the joint search, which asks less of it than its two exact margins.
        largest = undecided.pop()
        parts = [self.part(found, cells) for cells in undecided] + [Part(largest, *[found.bounds(largest)] * 2)]
        if sum(len(part.cells) for part in parts if part.is_hot) > bitboards.MOST_CELLS:
            parts[-1] = self.part(found, largest)
        hot = [part for part in parts if part.is_hot]
        fixed += sum(part.white_first[0] for part in parts if not part.is_hot)
        joint = tuple(sorted(cell for part in hot for cell in part.cells))
        low, high = _sum_bounds(hot, state.player)
        low, high = self._region_bounds(found, joint, state.player, (low, high), alpha - fixed, beta - fixed)
        return fixed + low, fixed + high

    def part(self, found: StaticAnalysis, cells: Cells) -> Part:
        whole = -len(cells), len(cells)
        return Part(
            cells, *(self._region_bounds(found, cells, seat, found.bounds(cells), *whole) for seat in (RED, WHITE))
        )

    def _region_bounds(
        self, found: StaticAnalysis, cells: Cells, seat: int, known: tuple[int, int], alpha: Score, beta: Score
    ) -> tuple[int, int]:
        out_of_time = len(found.board) > QUICK_ANALYSIS_CELLS and self.limits.is_spent
        if is_settled(known, alpha, beta) or out_of_time:
            return known
        if len(cells) > bitboards.MOST_CELLS:
            self.limits.obstacle = (
                f"{len(cells):,} cells must be searched together, and the compiled search holds "
                f"{bitboards.MOST_CELLS}; kernel=False with a limit in seconds searches them slowly"
            )
            return known
        rules, record = self._subboards.cut(found, cells, seat)
        if (name := record.tobytes() + rules[bitboards.NAME].tobytes()) in self._solved:
            return self._solved[name]
        low, high = self.bisect(rules, record, *known, alpha, beta)
        if low == high:
            self._solved[name] = low, high
        return low, high

    def candidates(self, state: TumbleweedState) -> list[str]:
        """Placements that take a disputed cell come first, and a pass comes last."""
        moves = state.legal_moves()
        if state.phase != "play":
            return moves
        own, other = state.sight().astype(int)[:: 1 if state.player == RED else -1]
        codes = np.frombuffer(state.contents, np.uint8)
        gains = codes >> 3 != 1 + state.player
        merit = 8 * (own >= other) + 4 * (other > (codes & 7)) + 2 * (own == other) + gains
        return sorted(moves, key=lambda move: 1 if move == PASS else -merit[state.board.index(move)])

    def is_too_large(self, state: TumbleweedState) -> bool:
        if state.phase != "play":
            return state.contents.count(EMPTY) > TOO_LARGE_EMPTY_CELLS
        with suppress(Stopped):
            found = self.analysis(state)
            return any(
                len(cells) > bitboards.MOST_CELLS
                or sum(found.contents[cell] == EMPTY for cell in cells) > TOO_LARGE_EMPTY_CELLS
                for cells in found.regions()
            )
        return True

    def saved(self) -> Chunk:
        return {**super().saved(), "frames": np.array(json.dumps(list(self._subboards.numbers)))}

    def restore(self, chunk: Chunk) -> None:
        self._subboards.numbers = {name: number for number, name in enumerate(json.loads(chunk["frames"].item()))}
        super().restore(chunk)


def _sum_bounds(parts: list[Part], mover: int) -> tuple[int, int]:
    """Milnor's inequalities: a player can start in one region and answer in each of the others."""
    low, high = sum(part.white_first[0] for part in parts), sum(part.red_first[1] for part in parts)
    if mover == RED:
        return low + max((part.red_first[0] - part.white_first[0] for part in parts), default=0), high
    return low, high + min((part.white_first[1] - part.red_first[1] for part in parts), default=0)
