"""What `solve` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import pandas as pd

from tsurolab.games.protocol import Move, State
from tsurolab.theory.base import SEATS


@dataclass(frozen=True, repr=False)
class Solution:
    """What is proved about a position when both players play as well as possible.

    A field is None where it is not proved: it never holds a guess. `finished` says whether the values that were asked
    for are proved, and the bounds hold either way.

    >>> import tsurolab as tl
    >>> solution = tl.solve(tl.Tumbleweed(size=2).start(red="c1", white="a2"), margin=False)
    >>> solution.finished, solution.value, solution.winners, solution.margin
    (True, Fraction(1, 1), (0,), None)
    """

    finished: bool
    bounds: tuple[Fraction, Fraction]  # on the value
    winners: tuple[int, ...] | None  # None also where chance decides
    line: tuple[Move, ...] = ()  # best play, up to the end, the first chance node or the time limit
    margin_bounds: tuple[float, float] | None = None  # in a game that is won on score
    moves: Mapping[str, "Solution"] = field(default_factory=dict)  # by text, if each move's value was asked for
    best_moves: tuple[str, ...] | None = None  # those of `moves` that are proved as good as any
    nodes: int = 0  # positions made, those of earlier runs with the same checkpoint included
    seconds: float = field(default=0.0, compare=False)
    sides: tuple[str, str] = SEATS  # what to call the seats
    start: State | None = field(default=None, compare=False)  # the position that was solved
    reason: str | None = field(default=None, compare=False)  # why it is unfinished, where more time would not help
    margin_side: str = field(default="Red", compare=False)  # whose lead the margin is

    @property
    def value(self) -> Fraction | None:
        """Seat 0's expected points: 1 for a win, 1/2 for a draw, 0 for a loss."""
        return self.bounds[0] if self.bounds[0] == self.bounds[1] else None

    @property
    def margin(self) -> float | None:
        """The first side's final lead: in Tumbleweed, Red's score less White's, komi included."""
        bounds = self.margin_bounds
        return bounds[0] if bounds and bounds[0] == bounds[1] else None

    def table(self) -> pd.DataFrame:
        """The value of each move, a row a move. It is empty unless `solve` had `each_move=True`."""
        rows = [
            {"move": text, "value": after.value, "margin": after.margin, "finished": after.finished}
            for text, after in self.moves.items()
        ]
        table = pd.DataFrame(rows, columns=["move", "value", "margin", "finished"])
        table = table.astype({"margin": "Float64" if self.margin_bounds and self.margin_bounds[0] % 1 else "Int64"})
        table["best"] = None if self.best_moves is None else table["move"].isin(self.best_moves)
        return table if self.margin_bounds else table.drop(columns="margin")

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON can hold them: moves and fractions become text."""
        return {
            "finished": self.finished,
            "value": None if self.value is None else str(self.value),
            "bounds": [str(bound) for bound in self.bounds],
            "winners": None if self.winners is None else list(self.winners),
            "margin": self.margin,
            "margin_bounds": self.margin_bounds and list(self.margin_bounds),
            "line": [str(move) for move in self.line],
            "nodes": self.nodes,
            "moves": {text: after.to_dict() for text, after in self.moves.items()},
            "best_moves": None if self.best_moves is None else list(self.best_moves),
        } | ({"reason": self.reason} if self.reason else {})

    @property
    def verdict(self) -> str:
        """The outcome in a few words."""
        if self.value is None:
            words = f"{self.sides[0]} gets between {self.bounds[0]} and {self.bounds[1]} point"
        elif self.winners is None:
            words = f"{self.sides[0]} expects {self.value} of a point"
        else:
            words = "a draw" if len(self.winners) == 2 else f"{self.sides[self.winners[0]]} wins"
        if self.margin_bounds:
            low, high = self.margin_bounds
            size = f"is {low:+}" if low == high else f"lies between {low:+} and {high:+}"
            words += f"; {self.margin_side}'s margin {size}"
        return words

    def report(self) -> str:
        """The outcome, the line, the work and any values of moves, as the command line prints them."""
        lines = [f"{'Solved' if self.finished else 'Unfinished'}: {self.verdict}."]
        lines += [f"Reason: {self.reason}."] if self.reason else []
        lines += [f"Best line: {' '.join(map(str, self.line))}"] if self.line else []
        lines.append(f"{self.nodes:,} nodes in {self.seconds:.1f} s")
        return "\n".join([*lines, self.table().to_string(index=False)] if self.moves else lines)

    def __repr__(self) -> str:
        line = f"; line {' '.join(map(str, self.line))}" if self.line else ""
        work = f"{self.nodes:,} nodes" + (f"; {self.reason}" if self.reason else "")
        return f"<{'Solution' if self.finished else 'Unfinished'}: {self.verdict}{line}; {work}>"
