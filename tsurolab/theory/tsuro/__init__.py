"""What is known of Tsuro. Each part is loaded when it is asked for."""

from tsurolab.games.counting_aids import CountingAids
from tsurolab.games.protocol import Move, has_rules_of
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Prover
from tsurolab.theory.base import Theory
from tsurolab.theory.pruning import Pruning

ENDGAME_SQUARES = 20  # empty ones


def theory(state: TsuroState) -> Theory:
    return TsuroTheory(state) if has_rules_of(state, TsuroState) else VariantTheory(state)


class VariantTheory(Theory):
    """What can change no value, and so suits any subclass."""

    def longest_defences(self, state: TsuroState, moves: list[Move]) -> list[Move]:
        """Last come those that leave a pawn out, or both facing one square."""
        return sorted(moves, key=lambda move: len({pawn.square for pawn in state.after(move).pawns if pawn}) < 2)


class TsuroTheory(VariantTheory):
    text_is_whole = True

    def __init__(self, state: TsuroState) -> None:
        super().__init__(state)
        self.has_chance = not state.game.open_pool

    def counting_aids(self) -> CountingAids:
        from tsurolab.theory.tsuro.counting import TsuroAids

        return TsuroAids(self.state)

    def is_endgame(self, state: TsuroState) -> bool:
        laying = state.game.open_pool and state.seats == 2 and None not in state.pawns
        return laying and len(state.game.grid.squares()) - len(state.board) <= ENDGAME_SQUARES

    def prover(self, pruning: Pruning, limits: Limits) -> Prover | None:
        from tsurolab.theory.tsuro.prover import prover_for

        return prover_for(self.state, pruning, limits)
