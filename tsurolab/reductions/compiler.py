"""From a formula to a Tumbleweed position."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np

from tsurolab.errors import BadValue, one_of, whole_number
from tsurolab.games.tumbleweed.board import MOST_CELLS, Axial, Board
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.stacks import RED, WHITE, encode
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.reductions.base import BaseReduction
from tsurolab.reductions.base import Part as Part
from tsurolab.reductions.commentary import Commentary
from tsurolab.reductions.formula_game import FormulaGame
from tsurolab.reductions.full_board.reduction import FullBoardReduction
from tsurolab.reductions.layout import Layout, corridor, smallest_hexagon
from tsurolab.reductions.network import Numbers
from tsurolab.reductions.qbf import QBF
from tsurolab.reductions.size import CELL_LIMIT, formula_game, refuse_if_large
from tsurolab.reductions.strategy import Strategy
from tsurolab.reductions.tsuro.compiler import TsuroReduction, reduce_to_tsuro


class Reduction(BaseReduction[TumbleweedState]):
    """A formula and its position: Red, who moves first, wins `state` exactly when True wins `formula`.

    `route_cost` is T, the moves that Red needs from a variable to a key, and `chamber_size` is V. `reduce` makes one.
    """

    seat_names = ("Red", "White")
    formula: FormulaGame

    def __init__(self, formula: FormulaGame, layout: Layout) -> None:
        self.formula, self._layout = formula, layout
        self.route_cost, self.chamber_size = layout.route_cost, layout.chamber_size
        cells = layout.cells()
        self._centre, size = smallest_hexagon(cells)
        board = Board(size, cells - self._centre)
        contents = np.zeros(len(board), np.uint8)
        stacked = np.array(list(layout.stacks)) - self._centre
        contents[board.indices(*stacked.T)] = [encode(*stack) for stack in layout.stacks.values()]
        self.state = TumbleweedState(Tumbleweed(size=size), board, contents.tobytes())

    @cached_property
    def winner(self) -> int:
        """The seat that wins, 0 for Red or 1 for White. Finding it solves the formula."""
        return RED if self.formula.true_wins() else WHITE

    def strategy(self, state: TumbleweedState) -> str:
        """The proof's move for the player to move in `state`, a position reached from `self.state`.

        The winner cannot lose if it has made all its moves so. For the loser it is a legal move on the same plan.
        While variables are unclaimed, it solves the formula.
        """
        if self._checked(state).passes == 2:
            raise BadValue("the game is over, so there is no move to make")
        return self._strategy.move(state)

    def comment(self, state: TumbleweedState, move: Any) -> str:
        """One line on what it means for the formula to play `move` in `state`."""
        return self._commentary.comment(self._checked(state), state.play(move))

    def reason(self, final: TumbleweedState) -> str:
        """Why a finished game ended as it did."""
        if not self._checked(final).is_over:
            raise BadValue("the game is not over yet")
        return self._commentary.reason(final)

    def _checked(self, state: TumbleweedState) -> TumbleweedState:
        if not isinstance(state, TumbleweedState) or state.board != self.state.board:
            raise BadValue("the strategy plays only positions reached from this reduction's state")
        return state

    @cached_property
    def _commentary(self) -> Commentary:
        return Commentary(self.formula, self.state.board, self.parts)

    @cached_property
    def _strategy(self) -> Strategy:
        return Strategy(self.formula, self._layout, self.state.board, self._centre)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The named parts, which cover the playable cells. Large ones come first, so they can be drawn in order.

        The kinds are "chamber", "prize", "wire", "clock", "diode", "gate", "variable" and "key".
        """
        order = ("chamber", "prize", "wire", "clock", "diode", "gate", "variable", "key")
        parts = (Part(kind, name, np.array(cells) - self._centre) for kind, name, cells in self._parts() if len(cells))
        return tuple(sorted(parts, key=lambda part: order.index(part.kind)))

    def _parts(self) -> Iterator[tuple[str, str, list[Axial] | Numbers]]:
        layout = self._layout
        for index, variable in enumerate(layout.variables):
            name = "spare" if variable.spare else f"x{index + 1}"
            fixed = [cell for cell, (owner, _) in variable.stacks.items() if owner is not None]
            yield "variable", name, [variable.cell, *fixed]
            yield "gate", f"gate of {name}", [variable.gate]
            yield "chamber", f"chamber of {name}", layout.chambers[index]
            yield "diode", f"diode of {name}", variable.diode
            yield "wire", f"bus of {name}", layout.variable_buses.get(index, [])
        for (index, clause), bends in layout.wires.items():
            yield "wire", f"wire from x{index + 1} to C{clause + 1}", [bends[0], *corridor(bends)]
        for clause, key in enumerate(layout.keys):
            yield "wire", f"bus of C{clause + 1}", layout.clause_buses.get(clause, [])
            yield "key", f"C{clause + 1}", [key.cell]
            yield "clock", f"clock of C{clause + 1}", key.zigzag
            yield "gate", f"gate of C{clause + 1}", [cell for cell in key.stacks if cell != key.zigzag[0]]
        if layout.prize:
            yield "prize", "prize", layout.prize.from_gate(0)

    def __repr__(self) -> str:
        return (
            f"<Reduction of {self.formula.variables:,} variables and {len(self.formula.clauses):,} clauses: "
            f"{len(self.state.board):,} playable cells on a board of size {self.state.game.size:,}>"
        )


@overload
def reduce(formula: FormulaGame | QBF, limit: int | None = None, *, to: Literal["tumbleweed"] = ...) -> Reduction: ...
@overload
def reduce(formula: QBF, limit: int | None = None, *, to: Literal["tsuro"], tiles: Any = None) -> TsuroReduction: ...
@overload
def reduce(formula: QBF, limit: int | None = None, *, neutral: Literal[False]) -> FullBoardReduction: ...
@overload
def reduce(formula: FormulaGame | QBF, limit: int | None = None, *, neutral: bool) -> BaseReduction[Any]: ...
def reduce(
    formula: FormulaGame | QBF,
    limit: int | None = None,
    *,
    to: str = "tumbleweed",
    tiles: Any = None,
    neutral: bool = True,
) -> BaseReduction[Any]:
    """Build a position that seat 0, Red, wins exactly when a formula is true. The formula is not solved.

    Parameters
    ----------
    formula
        A `QBF`. By default a `FormulaGame` will do too, and a QBF is translated to one.
    limit
        A larger board is refused: by default ten million playable cells, or a million laid tiles.
    to
        "tumbleweed" or "tsuro".
    tiles
        For Tsuro, the kinds of tile in the open pool, by default all 35. The pool gets enough of each to fill the
        board.
    neutral
        For Tumbleweed, False gives a board that is full of Red and White stacks, with no neutral one.

    Returns
    -------
    BaseReduction
        Its `state` is an ordinary position, and its `strategy` the proof's move in any position that follows.

    References
    ----------
    Lear Bahack, "The Game of Tumbleweed is PSPACE-complete", arXiv:2206.09476 (2022), of which we have read only the
    abstract.

    Kyle Burke, "Complexity of Tsuro", on the blog Combinatorial Game Theory (2009), which guessed the result.

    Examples
    --------
    >>> import tsurolab as tl
    >>> reduction = tl.reduce(tl.FormulaGame([[1, 2], [2, 3]]))
    >>> reduction
    <Reduction of 3 variables and 2 clauses: 413 playable cells on a board of size 27>
    >>> state = reduction.state
    >>> while not state.is_over:
    ...     state = state.play(reduction.strategy(state))
    >>> state.winners
    (0,)
    >>> tl.reduce(tl.QBF([("e", [1])], [[1]]), to="tsuro")
    <Reduction of 1 variables and 1 clauses: 1,424 tiles and 114 holes on a Tsuro board of size 89>
    """
    one_of("to", to, "tumbleweed", "tsuro")
    one_of("neutral", neutral, True, False)
    if to == "tsuro":
        if not neutral:
            raise BadValue('neutral=False is for Tumbleweed, and cannot go with to="tsuro"')
        return reduce_to_tsuro(formula, tiles, limit)
    if tiles is not None:
        raise BadValue('tiles is the pool of a Tsuro board, and needs to="tsuro"')
    limit = CELL_LIMIT if limit is None else whole_number("limit", limit, 1, MOST_CELLS)
    if not neutral:
        return FullBoardReduction(formula, limit)
    game = formula_game(formula)
    refuse_if_large(game, limit)
    return Reduction(game, Layout(game))
