"""The search for any two-player game on the protocol: alpha-beta, with exact fractions at chance nodes.

It uses iterative deepening. Each step searches twice, scoring the horizon first as lost for seat 0 and then as won,
which proves a lower and an upper bound. So it has an answer whenever it is stopped, even in a game with no end.
After each step a search with no horizon gets a turn, since that is the quickest where the game is short enough.
"""

import json
import random
import sys
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from tsurolab.errors import BadValue, shown
from tsurolab.games.protocol import CHANCE, Move, State
from tsurolab.runner.checkpoints import Chunk
from tsurolab.search.limits import Limits, Stopped
from tsurolab.search.prover import Bounds, Prover, Score, is_settled
from tsurolab.theory.base import Theory
from tsurolab.theory.pruning import Pruning

FIRST_DEPTH = 4
PLUNGE = 4  # nodes for the search with no horizon, to each node of the two before it
ENTRY_BYTES = 3000  # allowed for each position that is kept: ours take about half of it
SAVED_POSITIONS = 3000

Call = tuple[State, Score, Score, int]  # a position, alpha, beta and the plies left
Steps = Generator[Call, Score, Score]


class Expectimax(Prover):
    """With `kernel`, it hands over each position that the theory's own prover takes."""

    def __init__(self, theory: Theory, pruning: Pruning, limits: Limits, kernel: bool) -> None:
        super().__init__(limits)
        self.theory, self.pruning, self._root = theory, pruning, theory.state
        self._faster = theory.prover(pruning, limits) if kernel else None
        self.is_compiled = self._faster is not None
        self.top = 1 if theory.most_margin is None else theory.most_margin
        self._room = max(16, limits.memory // ENTRY_BYTES // 2)
        self._proved: dict[State, Bounds] = {}  # the transposition table
        self._supposed: dict[tuple[State, int], tuple[int, Score, Score]] = {}  # true for a horizon, up to a depth
        self._horizon = self._horizons_met = self._depth = 0
        self._rng = random.Random(pruning.seed)

    def narrow(self, state: State, alpha: Score, beta: Score) -> Bounds:
        if self._faster and self._faster.takes(state):
            return self._faster.narrow(state, alpha, beta)
        depth = FIRST_DEPTH
        with suppress(Stopped):
            while not is_settled(self._known(state), alpha, beta):
                before = self.limits.nodes
                self._run((state, alpha, beta, depth), -self.top)
                self._run((state, alpha, beta, depth), self.top)
                with self.limits.at_most(PLUNGE * (self.limits.nodes - before)), suppress(Stopped):
                    self._run((state, alpha, beta, sys.maxsize), self.top)
                depth *= 2
        if not (is_settled(self._known(state), alpha, beta) or self.limits.is_spent or self.limits.obstacle):
            self.limits.obstacle = f"lines of more than {self._room:,} moves do not fit in memory_mb"
        return self._known(state)

    def candidates(self, state: State) -> list[Move]:
        return self._faster.candidates(state) if self._faster and self._faster.takes(state) else state.legal_moves()

    def is_too_large(self, state: State) -> bool:
        return self._faster.is_too_large(state) if self._faster else super().is_too_large(state)

    def _known(self, state: State) -> Bounds:
        if state.is_over:
            if abs(score := self.theory.final_score(state)) > self.top:
                raise BadValue(f"the final_score {score} of {shown(state)} is beyond the theory's most_margin")
            return score, score
        return self._proved.get(state, (-self.top, self.top))

    def _run(self, call: Call, horizon: int) -> None:
        """Each search yields the searches that it needs, so a long game cannot overflow Python's stack."""
        self._depth, self._horizon = call[3], horizon
        self._supposed.clear()
        stack: list[Steps] = [self._search(*call)]
        score: Any = None
        while stack:
            try:
                call = stack[-1].send(score)
            except StopIteration as end:
                stack.pop()
                score = end.value
            else:
                if len(stack) > self._room:
                    raise Stopped
                stack.append(self._search(*call))
                score = None

    def _search(self, state: State, alpha: Score, beta: Score, depth: int) -> Steps:
        """A score between alpha and beta is exact, and one at or beyond them is a bound."""
        alpha, beta = max(alpha, -self.top), min(beta, self.top)
        low, high = self._known(state)
        if not is_settled((low, high), alpha, beta) and self._faster and self._faster.takes(state):
            low, high = self._faster.narrow(state, alpha, beta)
            self._learn(state, low, high)
            if not is_settled((low, high), alpha, beta):
                raise Stopped
        if is_settled((low, high), alpha, beta):
            return high if high <= alpha else low
        reached, *supposed = self._supposed.get((state, self._horizon), (0, self._horizon, self._horizon))
        if reached >= depth and is_settled((supposed[0], supposed[1]), alpha, beta):
            self._horizons_met += 1
            return min(max(supposed[1] if supposed[1] <= alpha else supposed[0], low), high)
        if depth == 0:
            self._horizons_met += 1
            return low if self._horizon < 0 else high

        before = self._horizons_met
        expand = self._average if state.player == CHANCE else self._choose
        score = min(max((yield from expand(state, alpha, beta, depth)), low), high)
        found = score if score > alpha else low, score if score < beta else high
        if self._horizons_met == before:
            self._learn(state, *found)
        else:
            self._learn(state, *((found[0], high) if self._horizon < 0 else (low, found[1])))
            self._keep(self._supposed, (state, self._horizon), (depth, *found))
        return score

    def _choose(self, state: State, alpha: Score, beta: Score, depth: int) -> Steps:
        sign = 1 if state.player == 0 else -1
        floor, ceiling = (alpha, beta) if sign == 1 else (-beta, -alpha)
        best: Score = -self.top
        before = self._horizons_met
        for child, swapped in self._children(state, depth):
            side = -sign if swapped else sign
            window = (max(floor, best), ceiling) if side == 1 else (-ceiling, -max(floor, best))
            self._horizon *= side * sign  # after a change of seats, what was lost for seat 0 is won for it
            best = max(best, side * (yield child, *window, depth - 1))
            self._horizon *= side * sign
            if best >= ceiling:
                break
            if best > floor and self._horizons_met == before:  # kept at once, in case the search is stopped
                self._learn(state, *((best, self.top) if sign == 1 else (-self.top, -best)))
        return sign * best

    def _average(self, state: State, alpha: Score, beta: Score, depth: int) -> Steps:
        """Stops once the outcomes still to come cannot bring the mean back between alpha and beta."""
        if self.theory.most_margin is not None:  # the mean margin does not say how often a side wins
            raise BadValue("a game with chance cannot be solved for a margin: register a Theory with no most_margin")
        total, rest = Fraction(0), Fraction(self.top)
        for outcome, chance in state.chances():
            if chance:
                rest -= chance * self.top
                floor, ceiling = (alpha - total - rest) / chance, (beta - total + rest) / chance
                score = yield self._after(state, outcome), floor, ceiling, depth - 1
                total += chance * score
                if score <= floor:
                    return total + rest
                if score >= ceiling:
                    return total - rest
        return total

    def _children(self, state: State, depth: int) -> list[tuple[State, bool]]:
        """Each next position, and whether the seats have changed; those that look best for the mover first."""
        children: dict[tuple[State, bool], float] = {}
        order = self.theory.ordering_score
        symmetric = self.pruning.symmetry and self._depth - depth < 2 and state.images().count(state) > 1
        for move in state.legal_moves():
            child, swapped = self._after(state, move), state.swaps_seats(move)
            if not (symmetric and any((image, swapped) in children for image in child.images())):
                children[child, swapped] = self._rng.random() if self.pruning.seed else order(child, state.player)
        return sorted(children, key=children.__getitem__, reverse=True)

    def _after(self, state: State, move: Move) -> State:
        self.limits.check()
        self.limits.spend(1)
        return state.after(move)

    def _learn(self, state: State, low: Score, high: Score) -> None:
        known = self._proved.pop(state, (-self.top, self.top))
        self._keep(self._proved, state, (max(low, known[0]), min(high, known[1])))

    def _keep(self, table: dict[Any, Any], key: object, entry: object) -> None:
        if len(table) >= self._room:
            for old in list(islice(table, self._room // 4)):
                if old != self._root:
                    del table[old]
        table[key] = entry

    def saved(self) -> Chunk:
        """The bounds nearest the root, each with the row of its parent and the move from there."""
        rows: list[tuple[int, str, str, str]] = []
        queue, seen = deque([(-1, "", self._root)]), {self._root}
        made = 0
        while queue and made < SAVED_POSITIONS:
            parent, text, state = queue.popleft()
            low, high = self._known(state)
            rows.append((parent, text, str(low), str(high)))
            if (state in self._proved or parent < 0) and low < high:
                for move in state.legal_moves()[:SAVED_POSITIONS]:
                    made += 1
                    if (child := state.after(move)) in self._proved and child not in seen:
                        seen.add(child)
                        queue.append((len(rows) - 1, str(move), child))
        rows += [(parent, text, *map(str, self._known(state))) for parent, text, state in queue]  # type: ignore[misc]
        return {"bounds": np.array(json.dumps(rows)), **(self._faster.saved() if self._faster else {})}

    def restore(self, chunk: Chunk) -> None:
        states: list[State] = []
        for parent, text, low, high in json.loads(chunk["bounds"].item()):
            states.append(self._root if parent < 0 else states[parent].play(text))
            self._learn(states[-1], _number(low), _number(high))
        if self._faster:
            self._faster.restore(chunk)


def _number(text: str) -> Score:
    return Fraction(text) if "/" in text else int(text)
