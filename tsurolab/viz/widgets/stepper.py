"""The stepper."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd

from tsurolab.analysis.playing.engine import Engine
from tsurolab.analysis.playing.reviews import NODES
from tsurolab.errors import BadValue, IllegalMove, instance_of, whole_number
from tsurolab.formats.record import GameRecord
from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import CHANCE, Game, Move, State
from tsurolab.runner.arguments import formerly
from tsurolab.viz.drawing import Drawing, moved
from tsurolab.viz.widgets.evaluation_plot import FLAGGED, plot, spots_on_plot
from tsurolab.viz.widgets.events import Event, Out, event_of, seat_name
from tsurolab.viz.widgets.frame import WidgetFrame, board_picture, captioned, counted, number_in, position_picture
from tsurolab.viz.widgets.lines import Evaluation, line_of
from tsurolab.viz.widgets.marks import better_marks, event_marks, is_marked, pawn_marks
from tsurolab.viz.widgets.markup import Child, button, figure, tag
from tsurolab.viz.widgets.match import outcome
from tsurolab.viz.widgets.panels import event_words, move_words, seat_rows, seats_of
from tsurolab.viz.widgets.table import Table

LISTED = 100  # moves to a page: a longer list slows every click


class Stepper(WidgetFrame):
    """A line of play, move by move, with its evaluation and its worst mistakes.

    From any position you can play a side line, which the engine answers, and then go back to the game.

    Parameters
    ----------
    game
        A list of positions, any result that holds a game, a record's file, a tiled board, or a list of moves.
    start
        The position from which a list of moves is played.
    evaluation
        By default a solution shows its proved value, a witness what it counts, and a game its `review`. It may instead
        be "search" for that review, "solve" for the exact value of each position that is small enough, a function of
        the position, or None.
    step
        How many moves have been made at first.
    playouts, seed, engine
        As for `review`, but a game that it reviews by playouts gets 1,000. The engine also answers in side lines.

    Examples
    --------
    >>> import tsurolab as tl
    >>> start = tl.Tumbleweed(size=2).start(red="c1", white="c2")
    >>> stepper = tl.Stepper(["b1", "b3"], start=start, evaluation=lambda state: state.score[0])
    >>> stepper.step = 1
    >>> stepper.state.score, stepper.evaluation.value.tolist()
    ((2, 1), [1.0, 2.0, 2.0])
    """

    _observed = ("step", "state")

    @formerly(subject="game")
    def __init__(
        self,
        game: Any,
        start: Game | State | None = None,
        *,
        evaluation: Evaluation = "auto",
        step: int = 0,
        playouts: int | None = None,
        seed: int = 0,
        engine: Engine | None = None,
    ) -> None:
        line = line_of(game, start, evaluation, {"playouts": playouts, "seed": seed, "engine": engine})
        answering = Engine(nodes=NODES) if engine is None else instance_of("engine", engine, Engine)
        super().__init__()
        self._line, self._step, self._engine = line, 0, answering.reseeded(seed)
        self._side: Table | None = None
        self.step = step

    @property
    def step(self) -> int:
        """How many of the game's moves have been made. It can be set, and -1 is the end."""
        return self._step

    @step.setter
    def step(self, number: int) -> None:
        count = len(self._line.states)
        number = whole_number("step", number, -count, count - 1) % count
        with self._changing():
            self._step, self._side = number, None

    @property
    def state(self) -> Any:
        """The position at `step`, or the side line's latest. For a witness that is only a board, a `TiledBoard`."""
        return self._line.states[self._step] if self._side is None else self._side._now.state

    @property
    def side_line(self) -> GameRecord | None:
        """While you play a side line, the game as it would then have gone, from its start. Otherwise None."""
        with self._lock:
            if self._side is None or (record := self._line.record) is None:
                return None
            return GameRecord(record.start, [*record.moves[: self._step], *self._side.moves])

    def play(self, move: Move) -> None:
        """Make a move in a side line, which begins at `step` if there is none. The engine answers."""
        with self._changing():
            self._do_branch(move)

    def back(self) -> None:
        """Leave the side line for the position of the game at which it began."""
        self.step = self._step

    @property
    def record(self) -> GameRecord | None:
        """The whole game, or None for a tiled board."""
        return self._line.record

    @property
    def evaluation(self) -> pd.DataFrame:
        """A row a step: the `move` that led there, and the numbers plotted. `attrs["method"]` says what they are."""
        line = self._line
        table = pd.DataFrame({"move": ["", *line.moves]}).rename_axis("step")
        for name, values in line.series.items():
            table[name] = pd.Series(values, dtype=float)
        table.attrs["method"] = line.method
        return table

    def _action(self, act: str) -> Callable[..., None]:
        """The controls of a side line's board are its own."""
        action: Callable[..., None] | None = getattr(self._side, f"_do_{act}", None)
        return action or super()._action(act)

    @property
    def _unfinished(self) -> bool:
        return self._side is not None and self._side._unfinished

    @property
    def _pause(self) -> float:
        return 0 if self._side is None else self._side._pause

    @property
    def _decision(self) -> int | None:
        """The first step from this one at which a player is to move."""
        states = self._line.states if self._line.record else ()
        steps = range(self._step, len(states))
        return next((step for step in steps if not states[step].is_over and states[step].player != CHANCE), None)

    def _do_branch(self, move: Move) -> None:
        """Go on in a side line with this move, if there is one. An illegal first move begins none."""
        if self._side is not None:
            return self._side._take_turn(move)
        if (step := self._decision) is None:
            raise IllegalMove("no player is to move from here on") if self.record else BadValue("a board has no moves")
        state = self._line.states[step]
        side = Table(state, state.player, self._engine.choose, self._engine.seed, True, 1)
        side._earlier_outs = self._outs(step)
        if not (isinstance(move, str) and not move):
            side._take_turn(move)
        self._step, self._side = step, side

    def _do_step(self, number: str) -> None:
        self._step, self._side = max(0, min(number_in(number), len(self._line.moves))), None

    def _do_by(self, moves: str) -> None:
        self._do_step(str(self._step + number_in(moves)))

    def _status(self) -> str:
        moves, step = self._line.moves, self._step
        return (
            f"Move {step:,} of {len(moves):,}: {moves[step - 1]}" if step else f"Before {counted(len(moves), 'move')}"
        )

    def _verdict(self) -> str:
        line, step = self._line, self._step
        valued = step  # a review has no row for a draw or a roll
        while line.record and valued and line.states[valued - 1].player == CHANCE:
            if any(valued in values for values in line.series.values()):
                break
            valued -= 1
        known = {name: values[valued] for name, values in line.series.items() if valued in values}
        words = ", ".join(f"{name}: {value:{'.2f' if line.shares else 'g'}}" for name, value in known.items())
        words = f"after move {valued}: {words}" if words and valued < step else words
        remark = line.mistakes[step].remark if step in line.mistakes else ""
        return " ".join(filter(None, [words and f"{words[0].upper()}{words[1:]}.", remark]))

    def _event(self, step: int) -> Event | None:
        line = self._line
        if not step or line.record is None:
            return None
        return event_of(line.states[step - 1], line.moves[step - 1], line.states[step])

    @cached_property
    def _outs_by_step(self) -> dict[int, dict[int, Out]]:
        counts = [len(state.survivors) for state in self._line.states if isinstance(state, PathState)]
        events = {step: self._event(step) for step in range(1, len(counts)) if counts[step] < counts[step - 1]}
        return {step: event.outs for step, event in events.items() if event}

    def _outs(self, step: int) -> dict[int, Out]:
        return {seat: out for at, outs in self._outs_by_step.items() if at <= step for seat, out in outs.items()}

    def _mistakes(self) -> Child:
        """The worst mistakes, and what can be done about one that has just been made, or comes next."""
        line, step = self._line, self._step
        worst = [
            button(
                [
                    tag("span", "seat flag", str(rank)),
                    f" move {number}, −{line.mistakes[number].loss:.2f}".removesuffix(".00"),
                ],
                "step",
                number - 1,
                "main" * (number == step + 1),
            )
            for rank, number in enumerate(line.worst(FLAGGED), 1)
        ]
        words: Child = None
        actions = [button("Try a move of your own", "branch", disabled=self._decision is None)]
        if mistake := line.mistakes.get(step + 1):
            name = seat_name(self.state, self.state.player)
            played, better = (move_words(self.state, move) for move in (line.moves[step], mistake.better))
            where = ", which is green on the board." if is_marked(self.state, mistake.better) else "."
            words = [f"Next, {name} plays ", played, ". Better is ", better, where]
            actions.append(button("Play the better move", "branch", mistake.better))
        if step in line.mistakes:
            actions.append(button(f"What was better than move {step}?", "step", step - 1))
        return [
            tag("div", "row", tag("span", "note", "Worst mistakes"), worst) if worst else None,
            tag("div", "advice", words),
            tag("div", "row", actions) if line.record else None,
        ]

    def _side_view(self, side: Table) -> Child:
        leave = (
            button("Back to the game", "step", self._step, "main"),
            button("Undo", "take_back", disabled=not side._turns),
        )
        head = [
            tag("div", "row", leave),
            tag("div", "verdict", f"A side line, after move {self._step:,} of the game. The engine answers you."),
        ]
        opinion = _opinion(self._engine, self.state) if side._readers_turn and not side._behind else ""
        return side._table(head, [tag("div", "opinion", opinion), self._problem_line()])

    def _view(self) -> Child:
        if self._side is not None:
            return self._side_view(self._side)
        line, step, last, state = self._line, self._step, len(self._line.moves), self.state
        event, mistake = self._event(step), line.mistakes.get(step + 1)
        outs = self._outs(step)
        # A button at the end stays enabled, or it would lose the focus that the arrow keys need.
        slider = tag(
            "input", "slider", type="range", min=0, max=last, value=step, data_act="step", aria_label="Move number"
        )
        buttons = [
            button("|◂", "step", 0, aria_label="First"),
            button("◂", "by", -1, aria_label="Back", data_key="ArrowLeft"),
            button("▸", "by", 1, aria_label="Forward", data_key="ArrowRight"),
            button("▸|", "step", last, aria_label="Last"),
        ]
        first = step // LISTED * LISTED
        moves = (
            button(
                [tag("span", "note", f"{number}. "), line.moves[number - 1], " ?" * (number in line.mistakes)],
                "step",
                number,
                "plain",
                aria_current="step" if number == step else None,
            )
            for number in range(max(first, 1), min(first + LISTED, last + 1))
        )
        side = tag(
            "div",
            "side",
            tag("div", "row", buttons, slider),
            tag("div", "", tag("div", "status", self._status(), role="status"), tag("div", "note", line.title)),
            figure(plot(line, step), spots_on_plot(line)) if line.series else None,
            tag("div", "", tag("div", "verdict", self._verdict() or "\xa0"), tag("div", "note", line.method)),
            self._mistakes(),
            tag("div", "moves scroll", moves),
            self._problem_line(),
        )
        marks = better_marks(state, line.moves[step], mistake.better) if mistake else event_marks(state, event)
        board: list[Child] = [figure(board_picture(state, **line.look), marks, pawn_marks(state, outs, None))]
        if line.record is not None:
            told = event_words(line.states[step - 1], event) if event else None
            board.append(tag("div", "happened", told, tag("div", "note", f"{outcome(state)}.")))
        if isinstance(state, PathState):
            turn = None if state.is_over else state.player
            board.append(seat_rows(state, seats_of(state, outs, lambda _: False, None), turn))
        return tag("div", "columns", tag("div", "stack under", board), side)

    def _still(self) -> Drawing:
        line, drawing = self._line, position_picture(self.state, **self._line.look)
        if self._side is not None:
            return captioned(drawing, f"A side line, after move {self._step:,} of the game. {self._side._status()}.")
        if line.series:
            (left, top, width, height), chart = drawing.box, plot(line, self._step)
            scale = 1 / drawing.scale
            corner = left + width - scale * chart.box[0], top + scale * (10 - chart.box[1])
            box = left, top, width + scale * chart.box[2], max(height, scale * (chart.box[3] + 10))
            drawing = Drawing(box, [*drawing.shapes, *moved(chart.shapes, corner, scale)], drawing.scale, drawing.title)
        method = line.method + " Flags rank the worst mistakes." * bool(line.mistakes)
        return captioned(drawing, line.title, f"{self._status()}. {self._verdict()}", method)

    def __repr__(self) -> str:
        return f"<Stepper at move {self._step:,} of {len(self._line.moves):,}>"


@lru_cache(maxsize=16)
def _opinion(engine: Engine, state: State) -> Child:
    move = engine.choose(state)
    win, proved = engine.analyse(state, [move]).iloc[0][["win", "proved"]]
    chance = f", and puts your chance at {win:.2f}: {'proved' if proved else 'an opinion'}."
    return ["The engine would play ", move_words(state, str(move)), chance]
