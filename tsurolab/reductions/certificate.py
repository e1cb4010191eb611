"""Reading a formula back from a board, and checking the premises under which its winner is the formula's."""

import json
from dataclasses import dataclass, field
from itertools import pairwise
from typing import overload

from tsurolab.errors import BadValue, shown
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.games.tumbleweed.board import Axial, cell_count
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.reductions.formula_game import FormulaGame
from tsurolab.reductions.full_board.certificate import FullBoardCertificate, certify_full_board
from tsurolab.reductions.sight import SightGraph, around, crossings, moves_from, seen_from
from tsurolab.reductions.survey import Survey, check_rules
from tsurolab.reductions.tsuro.certificate import TsuroCertificate, certify_tsuro
from tsurolab.runner.progress import progress

VERSION = 1
DIODE_MOVES = 2


@dataclass(frozen=True, repr=False)
class Certificate:
    """What `certify` measured on a board. Red wins the board exactly when True wins `formula`.

    Variables and clauses count from 1, and cells are given by name.
    """

    formula: FormulaGame
    route_cost: int | None
    """T: Red's moves from a variable to the key of a clause that holds it. None where no clause has a variable."""
    clock_moves: int | None
    """White's moves to take a key, T + 1. None where there is no clause."""
    cheapest_cheat: int | None
    """The fewest moves from a variable to the key of a clause that does not hold it, if there is any way."""
    chamber_size: int
    prize_size: int
    outside: int
    """The cells that are not wall, chamber or prize."""
    variable_cells: tuple[str, ...]
    key_cells: tuple[str, ...]
    routes: dict[tuple[int, int], tuple[str, ...]]
    """For each (variable, clause) that occurs, the T cells on which Red places."""
    crossings: dict[str, int]
    """For each crossing, the cost of the cheapest route that turns there."""
    sight: SightGraph = field(compare=False)
    """The networkx graph of wire cells (q, r) and the lines of sight (q, r, axis) that they lie on."""

    @property
    def premises(self) -> dict[str, str]:
        """Each premise of the proof, and what was found."""
        variables, keys = len(self.variable_cells), len(self.key_cells)
        cheat = f"; any other costs at least {self.cheapest_cheat}" if self.cheapest_cheat else "; no other exists"
        turn = min(self.crossings.values(), default=0)
        return {
            "rules": "the ordinary rules, with Red to move",
            "stacks": "every stack that is not wall belongs to one gadget",
            "walls": "every empty cell belongs to one gadget",
            "variables": f"{variables}, an odd number, each touching only its own stacks",
            "diodes": f"{self.formula.variables}, each with at most one wire",
            "keys": f"{keys}, and no line of sight passes through one",
            "routes": f"{len(self.routes)}, each of {self.route_cost} moves{cheat}" if self.routes else "none",
            "wires": "every wire cell lies along a route",
            "crossings": f"{len(self.crossings)}; a route that turns at one costs at least {turn}" if turn else "none",
            "clocks": f"{keys}, each of {self.clock_moves} moves" if keys else "none",
            "chambers": f"{variables} of {self.chamber_size:,} cells, against {self.outside:,} cells outside",
            "prize": f"one room of {self.prize_size:,} cells that joins every key's gate" if keys else "none",
        }

    def to_json(self) -> str:
        """Everything but the graph, as JSON."""
        numbers = ("route_cost", "clock_moves", "cheapest_cheat", "chamber_size", "prize_size", "outside")
        record = {
            "format": "tsurolab reduction certificate",
            "version": VERSION,
            "variables": self.formula.variables,
            "clauses": self.formula.clauses,
            "premises": self.premises,
            **{name: getattr(self, name) for name in (*numbers, "variable_cells", "key_cells", "crossings")},
            "routes": [{"variable": v, "clause": c, "cells": cells} for (v, c), cells in self.routes.items()],
        }
        return "{\n" + ",\n".join(f"  {json.dumps(key)}: {json.dumps(item)}" for key, item in record.items()) + "\n}\n"

    def __repr__(self) -> str:
        formula = str(self.formula)
        title = f"Red wins exactly when True wins {formula if len(formula) <= 200 else formula[:197] + '...'}"
        return "\n".join([title, *(f"  {premise:<10} {found}" for premise, found in self.premises.items())])


@overload
def certify(state: TumbleweedState) -> Certificate | FullBoardCertificate: ...
@overload
def certify(state: TsuroState) -> TsuroCertificate: ...
def certify(state: TumbleweedState | TsuroState) -> Certificate | FullBoardCertificate | TsuroCertificate:
    """Check, from a board alone, every premise of the proof that it has its formula's winner.

    The formula is not solved. A board that fails raises `NotCertified`, which names the premise and the cells.

    Parameters
    ----------
    state
        A position of Tumbleweed or Tsuro, such as `reduce` builds.

    Returns
    -------
    Certificate, FullBoardCertificate or TsuroCertificate
        Its `formula` is the one that was read back from the board.

    Examples
    --------
    >>> import tsurolab as tl
    >>> certificate = tl.certify(tl.reduce(tl.FormulaGame([[1, 2], [1, 3]])).state)
    >>> certificate.formula, certificate.route_cost, certificate.clock_moves
    (FormulaGame([[1, 2], [1, 3]]), 8, 9)
    """
    if isinstance(state, TsuroState):
        return certify_tsuro(state)
    if not isinstance(state, TumbleweedState):
        raise BadValue(f"certify takes a Tumbleweed or Tsuro state, such as reduce(formula).state, not {shown(state)}")
    check_rules(state)
    if 2 * sum(state.stack_counts) > cell_count(state.game.size):  # a walled board has few Red and White stacks
        return certify_full_board(state)
    survey = Survey(state)
    _check_variables(survey)
    cost, routes, cheat = _routes(survey)
    turns = _turn_costs(survey, routes)
    _check_wires(survey, routes)
    chamber, prize, outside = _room_sizes(survey)
    clauses: list[list[int]] = [[] for _ in survey.keys]
    for variable, clause in routes:
        clauses[clause - 1].append(variable)
    return Certificate(
        formula=FormulaGame(clauses, variables=sum(bool(variable.diode) for variable in survey.variables)),
        route_cost=cost,
        clock_moves=_clock_moves(survey, cost),
        cheapest_cheat=cheat,
        chamber_size=chamber,
        prize_size=prize,
        outside=outside,
        variable_cells=tuple(survey.name(variable.cell) for variable in survey.variables),
        key_cells=tuple(survey.name(key.cell) for key in survey.keys),
        routes={pair: tuple(map(survey.name, route)) for pair, route in sorted(routes.items())},
        crossings={survey.name(cell): turn for cell, turn in turns.items()},
        sight=survey.graph,
    )


Routes = dict[tuple[int, int], list[Axial]]


def _check_variables(survey: Survey) -> None:
    cells = [variable.cell for variable in survey.variables]
    if len(cells) % 2 == 0:
        survey.refuse("variables", f"their number must be odd, and is {len(cells)}", cells)
    if len(bare := [variable.cell for variable in survey.variables if not variable.diode]) > 1:
        survey.refuse("diodes", "only one variable, the spare, may lack a diode", bare)


def _routes(survey: Survey) -> tuple[int | None, Routes, int | None]:
    """The cost T, the one route of that cost for each occurrence, and the least cost of any other way to a key."""
    cost, routes, cheats = None, Routes(), []
    diodes = {number: variable.diode for number, variable in enumerate(survey.variables, 1) if variable.diode}
    with progress("certifying", len(survey.keys), "clauses") as bar:
        for clause, key in enumerate(survey.keys, 1):
            bar.update()
            left = moves_from(survey.graph, [key.cell])
            costs = {number: DIODE_MOVES + left[diode[1]] for number, diode in diodes.items() if diode[1] in left}
            if not costs:
                continue
            nearest = min(costs, key=costs.__getitem__)
            if cost not in (None, costs[nearest]):
                cause = f"the cheapest route to one key costs {cost}, and to another {costs[nearest]}"
                survey.refuse("routes", cause, [diodes[nearest][1], key.cell])
            cost = costs[nearest]
            cheats += [moves for moves in costs.values() if moves > cost]
            for number in (number for number, moves in costs.items() if moves == cost):
                route = list(diodes[number])
                while route[-1] != key.cell:
                    steps = [cell for cell in seen_from(survey.graph, route[-1]) if left[cell] < left[route[-1]]]
                    if len(steps) > 1:
                        survey.refuse("routes", f"a wire can be followed in two ways that cost {cost}", steps)
                    route += steps
                routes[number, clause] = route
    return cost, routes, min(cheats, default=None)


def _turn_costs(survey: Survey, routes: Routes) -> dict[Axial, int]:
    """No route may place on a crossing or beside one, so each turn there costs more than a route."""
    cells = crossings(survey.wires)
    placed = {cell for route in routes.values() for cell in route}
    for cell in cells:
        if near := placed.intersection([cell, *around(cell)]):
            survey.refuse("crossings", "a route turns at a crossing, or beside it, at no extra cost", sorted(near))
    done = moves_from(survey.graph, {route[1] for route in routes.values()})
    left = moves_from(survey.graph, [key.cell for key in survey.keys])
    return {cell: DIODE_MOVES + done[cell] + left[cell] for cell in cells if cell in done and cell in left}


def _check_wires(survey: Survey, routes: Routes) -> None:
    idle = set(survey.wires)
    for route in routes.values():
        for (q, r), (q1, r1) in pairwise(route[1:]):
            length = max(abs(q1 - q), abs(r1 - r))
            idle -= {(q + (q1 - q) * step // length, r + (r1 - r) * step // length) for step in range(length + 1)}
    if idle:
        survey.refuse("wires", "empty cells of the network lie along no route", sorted(idle))


def _clock_moves(survey: Survey, cost: int | None) -> int | None:
    if not survey.keys:
        return None
    wanted = (cost or max(1, len(survey.keys[0].clock))) + 1
    for key in survey.keys:
        if len(key.clock) + 1 != wanted:
            cause = f"White takes this key in {len(key.clock) + 1} moves, and must need exactly {wanted}"
            survey.refuse("clocks", cause, [key.cell, *key.clock[:1]])
    return wanted


def _room_sizes(survey: Survey) -> tuple[int, int, int]:
    sizes = [survey.rooms.sizes[survey.room(variable.door)] for variable in survey.variables]
    prize = survey.rooms.sizes[survey.room(survey.keys[0].door)] if survey.keys else 0
    outside = len(survey.stacks) + sum(survey.rooms.sizes) - sum(sizes) - prize
    usual = max(set(sizes), key=sizes.count)
    for variable, size in zip(survey.variables, sizes, strict=True):
        if size != usual:
            survey.refuse("chambers", f"one chamber has {size:,} cells and another {usual:,}", [variable.gate])
    if usual <= outside:
        cause = f"a chamber has {usual:,} cells, and must outweigh the {outside:,} outside"
        survey.refuse("chambers", cause, [variable.gate for variable in survey.variables])
    if survey.keys and prize != 2 * usual:
        cause = f"the prize has {prize:,} cells, and must equal two chambers, {2 * usual:,}"
        survey.refuse("prize", cause, [key.gate for key in survey.keys])
    return usual, prize, outside
