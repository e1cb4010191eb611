"""The exact solver, as the engine uses it near the end of a game."""

from typing import Any

from tsurolab.games.protocol import Move, State
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Bounds, Prover, Score, is_settled
from tsurolab.theory.base import Theory

CALL_NODES = 300  # what the work before each of the solver's searches counts as


class Endgame:
    """Proves the mover's lead, as far as the limits allow. Who wins is settled first, and then the margin."""

    def __init__(self, state: State, theory: Theory, prover: Prover, limits: Limits) -> None:
        self._state, self._theory, self._prover, self._limits = state, theory, prover, limits
        self._sign, self._top = 1 if state.player == 0 else -1, theory.most_margin or 1
        self._windows = sorted({1, self._top})

    def improved(self, move: Move) -> Move:
        """This move, unless another is proved to be better."""
        for window in self._windows:
            bounds = self._narrow(self._state, -window, window)
            if not is_settled(bounds, -window, window):
                break
            best = min(bounds[0], window)
            if best <= -window:  # nothing could be worse
                continue
            for other in dict.fromkeys([move, *self._prover.candidates(self._state)]):
                low, high = self._narrow(self._state.after(other), best - 1, best)
                if low >= best:
                    move = other
                if high >= best:
                    break
        return move

    def bounds(self, moves: list[Move]) -> dict[Move, Bounds]:
        """Bounds on the lead after each move. The likeliest should come first, and those never reached are left out."""
        found: dict[Move, Bounds] = {}
        for window, share in [(1, 0.25), *((window, 1) for window in self._windows)]:
            for move in moves:
                if self._limits.is_spent:
                    return found
                low, high = found.get(move, (-self._top, self._top))
                if not is_settled((low, high), -window, window):
                    with self._limits.part(share):  # at first, no hard move may hold up the rest
                        new = self._narrow(self._state.after(move), -window, window)
                    found[move] = max(low, new[0]), min(high, new[1])
        return found

    def margins(self, bounds: Bounds) -> tuple[float, float]:
        """Bounds on the mover's lead, as bounds on the margin that the players count."""
        low, high = self._theory.margin_bounds(self._state, (), *map(int, self._turned(*bounds)))
        return self._turned(low, high)

    def _turned(self, low: Any, high: Any) -> tuple[Any, Any]:
        return (low, high) if self._sign == 1 else (-high, -low)

    def _narrow(self, state: State, alpha: Score, beta: Score) -> Bounds:
        if state.is_over:
            return self._turned(*[self._theory.final_score(state)] * 2)
        if self._limits.is_spent or not self._prover.takes(state):
            return -self._top, self._top
        self._limits.spend(CALL_NODES)
        return self._turned(*self._prover.narrow(state, *self._turned(alpha, beta)))
