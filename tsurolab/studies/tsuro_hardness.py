"""The evidence for the Tsuro reduction: formulas to search, ways to break the board, and the theorem's consequences."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations, product
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from tsurolab.games.protocol import CHANCE
from tsurolab.games.tsuro.state import BOX, TsuroState
from tsurolab.reductions.opponents import OPPONENTS, play_out
from tsurolab.reductions.qbf import QBF
from tsurolab.reductions.survey import NotCertified
from tsurolab.reductions.tsuro.certificate import certify_tsuro
from tsurolab.reductions.tsuro.compiler import TsuroReduction, pool_kinds, position, reduce_to_tsuro, switch_ports
from tsurolab.reductions.tsuro.graph import BLUE, RED, B, DeletionGame, E, F, Graph, R, Run, Switch, formula_graph
from tsurolab.reductions.tsuro.layout import Layout
from tsurolab.reductions.tsuro.search import winners
from tsurolab.studies import store

ASYMMETRIC = [tile for tile in BOX if len(tile.orientations()) > 1]
SYMMETRIC = [tile for tile in BOX if tile not in ASYMMETRIC]
ONE_WAY = "01-23-46-57"  # with this tile alone, no pawn can go from one branch of a switch to the other
MOST_VERTICES = 7


def qbf(quantifiers: str, *clauses: list[int]) -> QBF:
    """A formula with one letter, e or a, for each of the variables 1, 2, ..."""
    return QBF([(letter, [variable]) for variable, letter in enumerate(quantifiers, 1)], clauses)


SMALLEST = [qbf("e", [1]), qbf("a", [1])]
DIFFER = [qbf("ae", [1, 2], [-1, -2]), qbf("ea", [1, 2], [-1, -2])]


def small_formulas(variables: int = 2) -> list[QBF]:
    """Every prefix of up to so many variables, with every set of up to two clauses that name no variable twice."""
    formulas = []
    for n in range(variables + 1):
        clauses = [[s * x for x, s in enumerate(signs, 1) if s] for signs in product((0, 1, -1), repeat=n)]
        sets = [chosen for count in range(3) for chosen in combinations(clauses, count)]
        formulas += [qbf("".join(letters), *chosen) for letters in product("ea", repeat=n) for chosen in sets]
    return formulas


def one_clause() -> list[QBF]:
    """Every formula of one variable and one clause."""
    return [qbf(letter, clause) for letter in "ea" for clause in ([], [1], [-1], [1, -1])]


def random_formula(variables: int, clauses: int, seed: int, width: int = 3) -> QBF:
    """Random quantifiers, and clauses of `width` different variables."""
    rng, width = np.random.default_rng(seed), min(width, variables)
    literals = ((rng.choice(variables, width, replace=False) + 1) * rng.choice([-1, 1], width) for _ in range(clauses))
    return qbf("".join(rng.choice(["e", "a"], variables)), *(clause.tolist() for clause in literals))


def search_sets() -> dict[str, list[tuple[QBF, Any]]]:
    """The formulas whose boards are searched, each with its pool."""
    least, seeded = small_formulas(1), [random_formula(3, 2, seed, width=2) for seed in range(20)]
    three = [f for value in (True, False) for f in [f for f in seeded if f.is_true() == value][:2]]
    return {
        "one-variable": list(product(least, [None])),
        "two-variables": list(product(small_formulas()[len(least) :: 5], [None])),
        "three-variables": list(product(three, [None])),
        "one-tile": list(product(SMALLEST + DIFFER, ASYMMETRIC)),
        "symmetric-pairs": list(product(SMALLEST, combinations(SYMMETRIC, 2))),
    }


def agrees(formula: QBF, tiles: Any = None) -> bool:
    """Whether the board is read back as the formula, and exhaustive search gives it the formula's winner."""
    state = reduce_to_tsuro(formula, tiles, None).state
    return certify_tsuro(state).formula == formula and winners(state) == ((RED,) if formula.is_true() else (BLUE,))


def board_of(graph: Graph, tiles: Any = None, turned: bool = False) -> TsuroState:
    stem, one, other = switch_ports(kinds := pool_kinds(tiles))
    return position(Layout(graph, (one, stem, other) if turned else (stem, one, other)), kinds)


def _edited(edit: Callable[[Run], Run | None], formula: QBF, tiles: Any) -> TsuroState:
    graph = formula_graph(DeletionGame(formula))
    return board_of(replace(graph, runs=[edited for run in graph.runs if (edited := edit(run))]), tiles)


def _scaled(**factors: float) -> Callable[[QBF, Any], TsuroState]:
    """Each run of a part so named is scaled, and keeps at least one hole."""

    def edit(run: Run) -> Run:
        factor = factors.get(run.part.split()[0])
        return run if factor is None else run._replace(length=max(1, round(factor * run.length)))

    return partial(_edited, edit)


def _cut(tail: Switch, head: Switch) -> Callable[[QBF, Any], TsuroState]:
    return partial(_edited, lambda run: None if (run.tail, run.head) == (tail, head) else run)


def _unpadded(run: Run) -> Run:
    return run._replace(length=0) if run.head and run.head[1] == "merge" else run


def _late(run: Run) -> Run:
    return run._replace(length=run.length + 4) if run.head == R and run.tail != B else run


def _rounds_reversed(formula: QBF, tiles: Any) -> TsuroState:
    game = DeletionGame(formula)
    game.rounds.reverse()
    return board_of(formula_graph(game), tiles)


def _cables_reversed(formula: QBF, tiles: Any) -> TsuroState:
    """The cables meet the strip of x1 true in the opposite order."""
    groups = formula_graph(DeletionGame(formula)).groups
    strip = [switch for group in groups for switch in group if switch[0] == "x1 true"]
    other: dict[Any, Any] = dict(zip(strip, strip[::-1], strict=True))

    def edit(run: Run) -> Run:
        moved = run._replace(tail=other.get(run.tail, run.tail), head=other.get(run.head, run.head))
        return moved if run.part.startswith("cable") else run

    return _edited(edit, formula, tiles)


def _stems_turned(formula: QBF, tiles: Any) -> TsuroState:
    return board_of(formula_graph(DeletionGame(formula)), tiles, turned=True)


class Break(NamedTuple):
    """A fault in the construction, and a formula and pool on which to try it."""

    build: Callable[[QBF, Any], TsuroState]
    formula: QBF
    tiles: str | None = None

    def outcome(self) -> tuple[str | None, bool]:
        """The premise by which the certificate refuses the board, and whether its winner is wrong."""
        state, premise = self.build(self.formula, self.tiles), None
        try:
            certify_tsuro(state)
        except NotCertified as refusal:
            premise = refusal.premise
        return premise, winners(state) != ((RED,) if self.formula.is_true() else (BLUE,))


TRUE, FALSE = SMALLEST
CONTRADICTION = qbf("e", [1], [-1])
BREAKS = {
    "Cables of one hole": Break(_scaled(cable=0), CONTRADICTION),
    "A bridge of one hole": Break(_scaled(bridge=0), TRUE),
    "The bridge's length moved to the prize": Break(_scaled(bridge=0, prize=2), qbf("a", [1, -1])),
    "A prize of one hole": Break(_scaled(prize=0), TRUE),
    "A clock of half the length": Break(_scaled(clock=0.5), FALSE),
    "A clock of twice the length": Break(_scaled(clock=2), TRUE),
    "No wire from r to f": Break(_cut(R, F), TRUE),
    "No wire from b to e": Break(_cut(B, E), FALSE),
    "No wire from f to e": Break(_cut(F, E), qbf("e", *[[1]] * 4), ONE_WAY),
    "No wire from b to r": Break(_cut(B, R), CONTRADICTION),  # the proof uses it, but no winner is known to change
    "Strips of unequal length": Break(partial(_edited, _unpadded), qbf("ea", [1], [2])),
    "Red's track four holes longer": Break(partial(_edited, _late), TRUE),
    "The rounds in reverse order": Break(_rounds_reversed, CONTRADICTION),
    "A cable that leaves before one enters": Break(_cables_reversed, TRUE, ONE_WAY),
    "A stem and a branch exchanged": Break(_stems_turned, FALSE, ONE_WAY),
}


def with_hands(state: TsuroState) -> TsuroState:
    """An open-pool position whose pool has one kind of tile, as a position with full hands and a pile of that kind."""
    hand = [state.pile[0]] * 3
    return replace(state.game, open_pool=False).position(state.board, state.pawns, [hand, hand])


def hamiltonian_board(graph: "nx.Graph[int]") -> TsuroState:
    """Red can make as many safe moves as the graph has vertices exactly when it has a Hamiltonian cycle.

    The graph has degrees up to three, and a vertex of degree two. Blue only counts: it is walled off, with one safe
    move fewer. So Red wins exactly in that case.
    """
    split = next(vertex for vertex, degree in graph.degree if degree == 2)
    first, last = (("vertex", vertex) for vertex in graph[split])
    runs = [Run("start", RED, first, 1), Run("end", last, None, 1), Run("count", BLUE, ("count", 0), len(graph) - 1)]
    runs += [Run("edge", ("vertex", one), ("vertex", other)) for one, other in graph.edges if split not in (one, other)]
    return board_of(Graph([[("count", 0), *(("vertex", vertex) for vertex in graph if vertex != split)]], runs))


def graphs_of_degree_three(most: int) -> "Iterator[nx.Graph[int]]":
    """Each connected graph of up to `most` vertices, 7 at most, with degrees up to three and one of exactly two."""
    for graph in nx.graph_atlas_g():
        degrees = {degree for _, degree in graph.degree}
        if len(graph) <= most and 2 in degrees and max(degrees) <= 3 and nx.is_connected(graph):
            yield graph


def is_hamiltonian(graph: "nx.Graph[int]") -> bool:
    return any(len(cycle) == len(graph) for cycle in nx.simple_cycles(graph))


def finds_cycle(graph: "nx.Graph[int]") -> bool:
    return winners(hamiltonian_board(graph)) == (RED,)


def is_reached(reduction: TsuroReduction) -> bool:
    """Whether the rules, given the reduction's opening, lead from an empty board to its position."""
    start, tiles = reduction.opening()
    return not start.laid and reduce(TsuroState.play, tiles, start) == reduction.state


def winners_with_hands(reduction: TsuroReduction, seed: int) -> tuple[int, ...]:
    """Who wins a game with hands by the rules, when the proof's strategy meets random moves. Draws have one outcome."""
    state, twin, rng = with_hands(reduction.state), reduction.state, np.random.default_rng(seed)
    while not state.is_over:
        moves = state.legal_moves()
        move = reduction.strategy(twin) if state.player == reduction.winner else moves[rng.integers(len(moves))]
        state, twin = state.play(move), twin if state.player == CHANCE else twin.play(move)
    return state.winners


def wins_with_hands(formula: QBF, tile: Any, seed: int = 1) -> bool:
    """Whether the board with hands is read back as the formula, and the formula's side wins a game on it."""
    reduction = reduce_to_tsuro(formula, tile, None)
    read_back = certify_tsuro(with_hands(reduction.state)).formula
    return read_back == formula and winners_with_hands(reduction, seed) == (reduction.winner,)


def games_won(formula: QBF, seeds: Iterable[int]) -> list[bool]:
    """For each seed and each kind of opponent, whether the proof's strategy wins."""
    return [_played(formula, opponent, seed) for seed, opponent in product(seeds, OPPONENTS)]


def _played(formula: QBF, opponent: str, seed: int) -> bool:
    reduction = reduce_to_tsuro(formula, None, None)
    return play_out(reduction, opponent, seed).final.winners == (reduction.winner,)


def _cycle_agrees(graph: "nx.Graph[int]") -> bool:
    return finds_cycle(graph) == is_hamiltonian(graph)


def trial(name: str) -> dict[str, int]:
    """One of `TRIALS`: its cases, how many of them are true, and on how many the board agrees."""
    answers, checks = zip(*trial_cases(name), strict=True)
    return {"cases": len(answers), "true": sum(answers), "passed": sum(check() for check in checks)}


def trial_cases(name: str) -> list[tuple[bool, Callable[[], bool]]]:
    """Each case's right answer, and the work of seeing whether the board gives it."""
    if name == "one-player":
        return [(is_hamiltonian(g), partial(_cycle_agrees, g)) for g in graphs_of_degree_three(MOST_VERTICES)]
    if name == "played":
        return [(case[0].is_true(), partial(_played, *case)) for case in product(DIFFER, OPPONENTS, range(2))]
    consequences: dict[str, tuple[Callable[[QBF, Any], bool], list[tuple[QBF, Any]]]] = {
        "reached": (
            lambda formula, tiles: is_reached(reduce_to_tsuro(formula, tiles, None)),
            [*product(small_formulas(1) + DIFFER, [None]), *product(SMALLEST, [ONE_WAY])],
        ),
        "hands": (wins_with_hands, [*product(SMALLEST, ASYMMETRIC), *product(DIFFER, [ONE_WAY])]),
    }
    check, cases = consequences.get(name) or (agrees, search_sets()[name])
    return [(formula.is_true(), partial(check, formula, tiles)) for formula, tiles in cases]


TRIALS = {
    "one-variable": "Every formula of up to one variable and two clauses",
    "two-variables": "Every fifth formula of two variables and up to two clauses",
    "three-variables": "Seeded formulas of three variables and two clauses",
    "one-tile": "Four formulas, with each of the 30 asymmetric tiles alone",
    "symmetric-pairs": "Two formulas, with each pair of fully symmetric tiles",
    "played": "The strategy against four kinds of opponent, on two variables",
    "reached": "A legal game from an empty board to the position",
    "hands": "A game with hands, for each asymmetric tile",
    "one-player": "Hamiltonian cycles, in graphs of up to seven vertices",
}


def _evidence(_: store.Bulk) -> store.Record:
    breaks = {name: dict(zip(("premise", "wrong"), fault.outcome(), strict=True)) for name, fault in BREAKS.items()}
    found = {"trials": {name: trial(name) for name in TRIALS}, "breaks": breaks}
    return {"command": store.command("reduction/tsuro"), "tsuro": found}


RUNS = {"reduction/tsuro": _evidence}
