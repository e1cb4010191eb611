"""Claims about the reduction to Tumbleweed boards that hold Red and White stacks alone."""

from itertools import combinations, product

import numpy as np

from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Run, all_of, exact
from tsurolab.reductions import QBF, certify, full_board_gadgets, play_out, reduce
from tsurolab.reductions.full_board.search import can_win
from tsurolab.reductions.opponents import OPPONENTS

EXAMPLE = QBF([("a", [1]), ("e", [2, 3])], [[1, 2, 3], [-1, -2], [2, -3]])
QUICK_SOLVED, QUICK_PLAYED, ALL_PLAYED = 16, 2, 20


def claims() -> list[Claim]:
    return [
        Claim(
            "full_board.gadgets",
            "Each gadget of the board with no neutral stack behaves as the proof says, on every board that can follow.",
            Basis.TWO_WAYS,
            "the proof, against exhaustive search under the rules",
            _gadgets,
        ),
        Claim(
            "full_board.solved",
            "Red wins the board of a QBF exactly when it is true: all QBFs of at most two clauses on one variable, "
            "or in the full run on two.",
            Basis.TWO_WAYS,
            "evaluating the QBF, against minimax on its board",
            _solved,
        ),
        Claim(
            "full_board.played",
            "A seeded QBF is read back from its board alone, and the predicted side beats each kind of opponent.",
            Basis.TWO_WAYS,
            "evaluating the QBF, against the certificate and whole games under the rules",
            _played,
        ),
    ]


def charts() -> list[Exhibit]:
    return []


def small_qbfs() -> list[QBF]:
    """Every set of at most two clauses under each prefix of at most two variables. No clause holds both x and not x."""
    formulas = []
    for quantifiers in ("", "e", "a", "ee", "ea", "ae", "aa"):
        prefix = [(quantifier, [variable]) for variable, quantifier in enumerate(quantifiers, 1)]
        signs = product((0, 1, -1), repeat=len(prefix))
        clauses = [[sign * variable for variable, sign in enumerate(row, 1) if sign] for row in signs]
        formulas += [QBF(prefix, chosen) for count in range(3) for chosen in combinations(clauses, count)]
    return formulas


def three_qbf(size: int, seed: int) -> QBF:
    """`size` variables with random quantifiers, and as many random clauses of three."""
    rng = np.random.default_rng(seed)
    clauses = [(rng.choice(size, 3, replace=False) + 1) * rng.choice([-1, 1], 3) for _ in range(size)]
    return QBF([("ea"[rng.integers(2)], [variable]) for variable in range(1, size + 1)], clauses)


def _gadgets(_: Run) -> Finding:
    facts = [holds for gadget in full_board_gadgets().values() for holds in gadget.search().facts.values()]
    return exact(f"{len(facts)} facts hold", f"{sum(facts)} facts hold")


def _solved(run: Run) -> Finding:
    formulas = small_qbfs() if run.full else small_qbfs()[:QUICK_SOLVED]
    agree = sum(can_win(reduce(formula, neutral=False).state, 0) == formula.is_true() for formula in formulas)
    return exact(f"{len(formulas)} agree", f"{agree} agree", what="these cases")


def _played(run: Run) -> Finding:
    count, read, won = ALL_PLAYED if run.full else QUICK_PLAYED, 0, 0
    seeded = (
        three_qbf(3 + index % (4 if run.full else 1), run.seed_for("qbfs") + index) for index in range(100 * count)
    )
    for index in range(count):
        formula = next(formula for formula in seeded if formula.is_true() == (index % 2 == 0))
        reduction = reduce(formula, neutral=False)
        read += certify(reduction.state).formula == formula
        won += sum(play_out(reduction, opponent, index).final.winners == (index % 2,) for opponent in OPPONENTS)
    return all_of(
        exact(f"{count} read back", f"{read} read back", what="these cases"),
        exact(f"{count * len(OPPONENTS)} won", f"{won} won"),
    )
