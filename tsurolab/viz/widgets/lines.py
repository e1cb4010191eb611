"""What a stepper steps through: a recorded game, a solved line or a witness, each with its evaluation."""

import numbers
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tsurolab.analysis.playing.mcts import legal_move
from tsurolab.analysis.playing.reviews import review
from tsurolab.analysis.solving.solution import Solution
from tsurolab.analysis.solving.solver import solve
from tsurolab.errors import BadValue, one_of, shown
from tsurolab.formats.game_files import read_game
from tsurolab.formats.record import GameRecord, as_record
from tsurolab.games.played import Played
from tsurolab.games.protocol import CHANCE, Game, State, as_state
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.paths.board import TiledBoard
from tsurolab.paths.witness import BoardWitness, Extreme, GameWitness
from tsurolab.theory.lookup import theory_of
from tsurolab.viz.widgets.events import seat_name

Evaluation = str | Callable[[Any], float] | None

PLAYOUTS = 1000
SOLVER_SECONDS = 15  # for each position; one that needs more is left without a value
# A smaller loss is within a search's noise.
LEAST_SHARE_LOST, LEAST_CHANCE_LOST = 0.02, 0.05


class Mistake(NamedTuple):
    """A better move than the one played, and how much more it would have kept for the mover, in the chart's units."""

    better: str
    loss: float
    remark: str


@dataclass
class Line:
    """Positions, and the moves between them. `series` and `mistakes` are keyed by step, and may have gaps."""

    states: Sequence[Any]
    moves: Sequence[str]
    title: str = ""
    method: str = ""  # how the series were found, and how sure they are
    series: dict[str, dict[int, float]] = field(default_factory=dict)
    mistakes: dict[int, Mistake] = field(default_factory=dict)
    shares: bool = False  # whether the series run from 0 to 1
    record: GameRecord | None = None  # of a game; a tiled board has none
    look: dict[str, str] = field(default_factory=dict)  # options of each position's picture

    def worst(self, count: int) -> list[int]:
        """The steps of the largest mistakes, worst first."""
        return sorted(self.mistakes, key=lambda step: (-self.mistakes[step].loss, step))[:count]

    def measure(self, name: str, function: Callable[[Any], object]) -> None:
        values = [function(state) for state in self.states]
        for value in values:
            if not isinstance(value, numbers.Real):
                raise BadValue(f"an evaluation must give a number for each position, not {shown(value)}")
        self.series[name] = dict(enumerate(map(float, values)))  # type: ignore[arg-type]


def line_of(subject: Any, start: Game | State | None, evaluation: Evaluation, search: dict[str, Any]) -> Line:
    """`search` has the options of `review`."""
    if not callable(evaluation):
        one_of("evaluation", evaluation, "auto", "search", "solve", None)
    title = ""
    if isinstance(subject, list) and subject and isinstance(subject[0], BoardWitness | GameWitness):
        if len(subject) > 1:
            raise BadValue(f"this is a list of {len(subject)} witnesses: choose one, as with [0]")
        (subject,) = subject
    if isinstance(subject, Extreme):
        if subject.witness is None:
            raise BadValue(f"there is no witness to step through: {subject!r}")
        subject, title = subject.witness, repr(subject)
    if isinstance(subject, BoardWitness | TiledBoard):
        if evaluation in ("search", "solve"):
            raise BadValue(f"a tiled board has no players, so evaluation={evaluation!r} does not apply")
        board = subject if isinstance(subject, TiledBoard) else subject.board
        line = _tile_by_tile(board, getattr(subject, "question", ""))
    else:
        record = _record(subject, start)
        names = " against ".join(map(record.seat_name, range(len(record.players))))
        result = "" if record.ending == "unfinished" else f"Result: {record.result}"
        line = Line(record.states, record.moves, ". ".join(filter(None, [record.title, names, result])), record=record)
    line.title = title or (subject.verdict if isinstance(subject, Solution) else line.title)
    if callable(evaluation):
        line.measure(getattr(evaluation, "__name__", "value").replace("<lambda>", "value"), evaluation)
    elif evaluation == "auto" and isinstance(subject, BoardWitness | TiledBoard):
        line.measure("longest path", lambda board: board.longest_path.length if board.longest_path else 0)
        line.measure("closed loops", lambda board: len(board.loops))
        line.method = "Counted on the board."
    elif evaluation == "auto" and isinstance(subject, GameWitness):
        line.measure("pawns in", lambda state: len(state.survivors))
        line.method = "Counted on the board. Every move was checked against the rules."
    elif evaluation == "auto" and isinstance(subject, Solution):
        _as_proved(line, subject)
    elif evaluation == "solve":
        _solve_each(line)
    elif evaluation is not None:
        _search_each(line, search)
    if isinstance(subject, list | tuple) and not isinstance(subject, Played) and start is None:
        # Positions alone do not say which colour was taken under the pie rule.
        for step, state in enumerate(line.states[:-1], start=1):
            if getattr(state, "phase", "") == "colour":
                line.moves = [*line.moves[: step - 1], "red or white", *line.moves[step:]]
                line.mistakes.pop(step, None)
    return line


def _record(subject: Any, start: Game | State | None) -> GameRecord:
    if start is None:
        if isinstance(subject, Solution) and subject.start is None:
            raise BadValue("give the position that was solved, as start=")
        if isinstance(subject, list | tuple) and not all(hasattr(state, "legal_moves") for state in subject):
            raise BadValue(f"give a list of positions, or moves with start=; not {shown(subject)}")
        return read_game(subject) if isinstance(subject, str | os.PathLike) else as_record(subject)
    if isinstance(subject, str | os.PathLike | GameRecord | GameWitness):
        raise BadValue("start= goes with a list of moves or a solution; a record or a witness has its own")
    if isinstance(subject, Solution) and subject.start not in (None, as_state(start)):
        raise BadValue("start= is not the position that was solved, so the solution proves nothing about it")
    return GameRecord(start, subject.line if isinstance(subject, Solution) else getattr(subject, "moves", subject))


def _tile_by_tile(board: TiledBoard, question: str) -> Line:
    path = board.longest_path if question == "longest_path" else None
    order = list(dict.fromkeys([*(way_in.square for way_in, _ in (path.crossings if path else ())), *board.tiles]))
    states = [
        TiledBoard.from_squares(board.grid, {at: board.tiles[at] for at in order[:count]})
        for count in range(len(order) + 1)
    ]
    look = {"longest_path": {"show": "longest"}, "most_loops": {"show": "loops"}}.get(question, {})
    return Line(states, [f"{board.tiles[at]} on {at[0]},{at[1]}" for at in order], look=look)


def _names(line: Line) -> list[str]:
    """Each seat's name. In Tumbleweed a series belongs to a colour, whoever takes it."""
    last = line.states[-1]
    return ["Red", "White"] if isinstance(last, TumbleweedState) else [seat_name(last, s) for s in range(last.seats)]


def _note_proof(line: Line, step: int, value: float | None, margin: float | None) -> None:
    if margin is not None:
        line.series.setdefault("Red's margin", {})[step] = margin
    elif value is not None:
        line.series.setdefault("seat 0's points", {})[step] = value
    line.shares = "Red's margin" not in line.series


def _as_proved(line: Line, solution: Solution) -> None:
    if not solution.finished:
        line.method = "The search was cut short, so this line is not proved to be best."
        return
    value = None if solution.value is None else float(solution.value)
    for step, state in enumerate(line.states):
        _note_proof(line, step, value, solution.margin)
        if value is not None and step < len(line.moves) and state.swaps_seats(legal_move(state, line.moves[step])):
            value = 1 - value
    line.method = "Proved by exact search. Best play keeps the value."


def _solve_each(line: Line) -> None:
    # From the end, where positions are easy, until one is too hard.
    for step in reversed(range(len(line.states))):
        solution = solve(line.states[step], seconds=SOLVER_SECONDS)
        if not solution.finished:
            break
        _note_proof(line, step, None if solution.value is None else float(solution.value), solution.margin)
        values = next(iter(line.series.values()))
        state = line.states[step]
        chosen = state.player != CHANCE and getattr(state, "phase", "") not in ("setup", "colour")
        if chosen and solution.line and (loss := abs(values.get(step + 1, values[step]) - values[step])):
            line.mistakes[step + 1] = Mistake(str(solution.line[0]), loss, f"A mistake: {solution.line[0]} was best.")
    gaps = any(0 not in values for values in line.series.values()) or not line.series
    line.method = "Proved by exact search, with every hand shown."
    line.method += (
        f" A position with no value was not solved in {SOLVER_SECONDS} s, or comes before one." if gaps else ""
    )


def _search_each(line: Line, search: dict[str, Any]) -> None:
    if search["playouts"] is None and search["engine"] is None and not theory_of(line.states[0]).heuristic():
        search = search | {"playouts": PLAYOUTS}
    table = review(line.record, **search)
    engine = table.attrs.get("engine")
    of_board = isinstance(line.states[0], TumbleweedState) and not engine
    what = "share of the board" if of_board else "chance of winning (a shared win counts in part)"
    how = f"tl.{engine}" if engine else f"{table.attrs['playouts']:,} MCTS playouts"
    table = table.loc[[getattr(line.states[step], "phase", "") != "colour" for step in table.index]]  # no colours yet
    for seat, name in enumerate(_names(line)):
        line.series[name] = dict(zip(table.index.tolist(), table[f"share_{seat}"].tolist(), strict=True))
    for step, best, loss in zip(table.index.tolist(), table["best"], table["loss"], strict=True):
        if loss >= (LEAST_SHARE_LOST if of_board else LEAST_CHANCE_LOST):
            line.mistakes[step] = Mistake(
                best, loss, f"The search prefers {best} to {line.moves[step - 1]}, by {loss:.2f}."
            )
    line.shares = True
    line.method = f"Each side's {what} after a move, by {how}: an opinion, and no proof."
