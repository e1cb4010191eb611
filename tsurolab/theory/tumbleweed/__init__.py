"""What is known of Tumbleweed. Each part is loaded when it is asked for."""

from typing import TYPE_CHECKING

from tsurolab.games.counting_aids import CountingAids
from tsurolab.games.protocol import Move, has_rules_of
from tsurolab.games.tumbleweed.stacks import COLOURS, EMPTY, RED, WHITE
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Prover
from tsurolab.theory.base import Estimator, Theory
from tsurolab.theory.pruning import Pruning
from tsurolab.theory.tumbleweed.komi import KomiProver, margins_between, whole_lead

if TYPE_CHECKING:
    from tsurolab.theory.tumbleweed.lookahead import TumbleweedHeuristic

ENDGAME_CELLS, ENDGAME_BOARD = 19, 1000  # contested cells, and all cells
PLAIN_ENDGAME_CELLS = 8  # empty ones
PIE_SIDES = ("the player who sets up", "the player who chooses a colour")
SCORING = ("winners", "score", "stack_counts", "territory")


def theory(state: TumbleweedState) -> Theory:
    return TumbleweedTheory(state) if has_rules_of(state, TumbleweedState) else VariantTheory(state)


class VariantTheory(Theory):
    """What suits any subclass: the colours, and a margin unless it scores or wins in another way."""

    sides = COLOURS

    def __init__(self, state: TumbleweedState) -> None:
        super().__init__(state)
        if all(getattr(type(state), name) is getattr(TumbleweedState, name) for name in SCORING):
            self.most_margin = whole_lead(len(state.board) + abs(state.game._komi))

    def final_score(self, state: TumbleweedState) -> int:
        if self.most_margin is None:
            return super().final_score(state)
        return whole_lead(state.score[RED] - state.score[WHITE])

    def sides_at(self, state: TumbleweedState) -> tuple[str, str]:
        return COLOURS if state.phase == "play" else PIE_SIDES

    def margin_bounds(self, state: TumbleweedState, line: tuple[Move, ...], low: int, high: int) -> tuple[float, float]:
        """Before the colours are chosen, the line says who will be Red."""
        for move in line:
            if state.phase == "play":
                break
            low, high = (-high, -low) if state.swaps_seats(move) else (low, high)
            state = state.after(move)
        if state.phase != "play":
            low, high = min(low, -high), max(high, -low)
        return margins_between(low, high, state.game._komi)


class TumbleweedTheory(VariantTheory):
    has_chance, text_is_whole = False, True

    def counting_aids(self) -> CountingAids:
        from tsurolab.theory.tumbleweed.counting import TumbleweedAids

        return TumbleweedAids(self.state)

    def estimator(self) -> Estimator:
        from tsurolab.theory.tumbleweed.evaluation import red_share

        return Estimator(red_share, 1 / (self.most_margin or 1))

    def heuristic(self) -> "TumbleweedHeuristic":
        from tsurolab.theory.tumbleweed.lookahead import TumbleweedHeuristic

        return TumbleweedHeuristic(self.state)

    def is_endgame(self, state: TumbleweedState) -> bool:
        if state.phase != "play" or len(state.board) > ENDGAME_BOARD:
            return False
        if state.game.capture_delay or state.game.abstract_play:  # there the solver must play out all territory
            return state.contents.count(EMPTY) <= PLAIN_ENDGAME_CELLS
        heuristic = self.heuristic()
        return heuristic.undecided(heuristic.record(state)) <= ENDGAME_CELLS

    def prover(self, pruning: Pruning, limits: Limits) -> Prover | None:
        from tsurolab.theory.tumbleweed.plain_prover import MOST_CELLS, PlainProver
        from tsurolab.theory.tumbleweed.prover import TumbleweedProver, has_standard_value

        if not has_standard_value(self.state) and len(self.state.board) > MOST_CELLS:
            return None
        prover = (TumbleweedProver if has_standard_value(self.state) else PlainProver)(self.state, pruning, limits)
        return KomiProver(prover, self.state.game.komi) if self.state.game.komi else prover
