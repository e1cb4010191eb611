"""Having Lean check that a Tsuro board has a formula's winner."""

from tsurolab.errors import TooLarge, instance_of
from tsurolab.games.path_large import counted
from tsurolab.games.protocol import has_rules_of
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.reductions.lean import ask_lean, formula_words
from tsurolab.reductions.qbf import QBF
from tsurolab.reductions.survey import NotCertified
from tsurolab.reductions.tsuro.compiler import reduce_to_tsuro
from tsurolab.reductions.tsuro.hints import Hints, position_words

TILE_LIMIT = 200_000

# By the names in `proofs/Tsurolab/Tsuro/Checker.lean`.
CAUSES = {
    "formula": "each variable must have one quantifier",
    "pawns": "each pawn must face the first hole of its track",
    "holes": "each hole must be an empty square of the board",
    "wires": "every tile of the pool must take a pawn along a wire to a neighbouring hole, or off the board",
    "switches": "the pool must lead from each way into a hole to each way out",
    "turns": "an honest pawn must be due at each hole of its walk on one turn",
    "tracks": "each track must be a path that parts only at its forks",
    "rounds": "the forks must be the formula's quantifiers in order, and then Blue's choice of a clause",
    "cables": "a pawn that leaves its track must be too late to hinder the other",
    "core": "the clock must outlast the core together with the bridge or the prize",
    "middle": "the tracks must end in a cycle of four switches that joins the bridge and the clock",
    "clock": "it must be a dead end that only the bridge and the prize together outlast",
    "routes": "a cable must lead along each arc of the formula's deletion game",
    "strips": "no cable may join two strips that the formula does not",
}


def checked_board(formula: QBF, state: object, limit: int | None, tiles: object) -> TsuroState:
    """The board that Lean has accepted: `state`, or if that is None the reduction's own."""
    given = None if state is None else instance_of("state", state, TsuroState)
    limit = TILE_LIMIT if limit is None else limit
    reduction = reduce_to_tsuro(formula, tiles, limit)
    board, hints = given or reduction.state, Hints(reduction)
    if len(board.laid) > limit:
        raise TooLarge(f"Lean would have to check a board of {len(board.laid):,} tiles, and the limit is {limit:,}")
    _check_rules(board, len(hints.holes))
    (failed,) = ask_lean("tsuro", "check", position_words(board), formula_words(formula), hints.words())
    if failed:
        raise NotCertified(failed[0], CAUSES[failed[0]])
    return board


def _check_rules(state: TsuroState, holes: int) -> None:
    """What makes this a position of the Lean game, whose pool never runs out. Each move fills one of the holes."""
    game = state.game
    if not (has_rules_of(state, TsuroState) and game.has_usual_pieces and game.open_pool and game.players == 2):
        raise NotCertified("rules", "the proof is for the ordinary rules, with two players and an open pool")
    if None in state.pawns or state.player != 0:
        raise NotCertified("rules", "both pawns must be on the board, with seat 0 to move")
    if (fewest := min(counted(state.pile).values(), default=0)) <= holes:
        raise NotCertified(
            "pool", f"it must have more of each tile than the {holes:,} holes, and has {fewest:,} of one"
        )
