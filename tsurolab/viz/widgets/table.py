"""A match as the reader follows it. The game runs ahead to the reader's next turn, and the view catches up."""

from collections.abc import Callable
from itertools import takewhile

from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import CHANCE, Move, State
from tsurolab.viz.widgets.controls import Controls, controls
from tsurolab.viz.widgets.events import Event, Out, event_of, seat_name
from tsurolab.viz.widgets.frame import board_picture, number_in
from tsurolab.viz.widgets.marks import event_marks, pawn_marks
from tsurolab.viz.widgets.markup import Child, button, figure, tag
from tsurolab.viz.widgets.match import Match, Moment
from tsurolab.viz.widgets.panels import Seats, badge, event_words, seat_rows, seats_of

LISTED = 100  # events: a longer list slows every click


class Table(Match):
    """A match with its events, of which the first `_shown` are on the board. It is part of a widget, and is none."""

    def __init__(
        self, start: State, seat: int, choose: Callable[[State], Move] | None, seed: int, open_hands: bool, pace: float
    ) -> None:
        self._open_hands, self._pace = open_hands, pace
        self._earlier_outs: dict[int, Out] = {}  # where a match begins in the middle of a game
        super().__init__(start, seat, choose, seed)

    def _begin(self, first: Moment) -> None:
        super()._begin(first)
        self._events: list[tuple[Moment, Event]] = []  # each after the moment before it
        self._shown = self._seen = 0  # the list ends at the latest event seen, so that it gives nothing away
        self._running = True
        self._red: tuple[State, str] | None = None  # the first half of a Tumbleweed set-up

    def _advance(self, move: Move) -> None:
        before, own = self._now, self._readers_turn
        super()._advance(move)
        event = event_of(before.state, self._plies[-1], self._now.state)
        if own and not isinstance(before.state, PathState):
            event.beats = 0
        if not event.minor:
            self._events.append((before, event))
        if own:
            self._go(len(self._events), running=True)
        while self._behind and not (self._shown and self._pause):
            self._go(self._shown + 1, running=True)

    def _go(self, shown: int, running: bool = False) -> None:
        self._shown, self._running = max(0, min(shown, len(self._events))), running
        self._seen = min(max(self._seen, self._shown), len(self._events))

    @property
    def _behind(self) -> bool:
        return self._shown < len(self._events)

    @property
    def _unfinished(self) -> bool:
        return self._running and self._behind

    @property
    def _pause(self) -> float:
        return self._pace * (self._events[self._shown - 1][1].beats if self._shown else 0.5)

    def _do_more(self, _: str) -> None:
        self._go(self._shown + 1, running=True)

    def _do_play_on(self, _: str) -> None:
        self._do_more(_)  # which answers only the browser's timer

    def _do_event(self, number: str) -> None:
        self._go(number_in(number))

    def _do_events_by(self, count: str) -> None:
        self._go(self._shown + number_in(count))

    def _do_undo(self, _: str) -> None:
        super()._do_undo(_)
        self._events = [entry for entry in self._events if entry[0].length < self._now.length]
        self._go(len(self._events), running=True)

    def _do_take_back(self, _: str) -> None:
        """To the last move at which the reader had a choice."""
        self._do_undo(_)
        while self._turns and len(self._now.state.legal_moves()) == 1:
            self._do_undo(_)

    def _do_set_up(self, cell: str) -> None:
        red, self._red = self._picked, None
        if red is None:
            self._red = self._now.state, cell
        elif red != cell:
            self._take_turn(f"{red},{cell}")

    @property
    def _picked(self) -> str | None:
        return self._red[1] if self._red and self._red[0] is self._now.state else None

    def _moment(self, shown: int) -> Moment:
        return self._events[shown][0] if shown < len(self._events) else self._now

    def _outs(self, shown: int) -> dict[int, Out]:
        return self._earlier_outs | {seat: out for _, event in self._events[:shown] for seat, out in event.outs.items()}

    def _seats(self, state: PathState, shown: int) -> Seats:
        reader = None if self._choose is None else self._now.seat
        is_open = self._open_hands or reader is None or state.is_over
        return seats_of(state, self._outs(shown), lambda seat: not is_open and seat != reader, reader)

    def _table(self, head: Child, problem: Child) -> Child:
        """The board and all beside it, with the widget's own controls at the `head`."""
        moment, events = self._moment(self._shown), [event for _, event in self._events[: self._shown]]
        state, last = moment.state, events[-1] if events else None
        reader = None if self._choose is None else moment.seat
        offered = controls(state, self._picked) if self._readers_turn and not self._behind else Controls()
        if self._behind and last is not None:
            turn, name = last.seat, seat_name(self._moment(self._shown - 1).state, last.seat)
            status = f"{name}'s turn{' (you)' * (turn == self._moment(self._shown - 1).seat and reader is not None)}"
        else:
            turn, status = (CHANCE if state.is_over else state.player), self._status_at(moment)
        waiting = "" if self._running else "This is an earlier position. Step on, or press ▸| to go back to the game."
        marks = event_marks(state, last), offered.overlay, pawn_marks(state, self._outs(self._shown), reader)
        board = figure(board_picture(state), *marks)
        # All that has happened in this turn: in the Seas, the dice and the daikaiju come before the tile.
        latest = list(takewhile(lambda event: last and event.seat == last.seat, events[:-6:-1]))[::-1]
        tiles = isinstance(state, PathState)
        side = [
            head,
            tag(
                "div",
                "row",
                badge(state, turn) if turn != CHANCE else None,
                tag("div", "status", status, role="status"),
            ),
            self._who(moment) if reader is not None else None,
            tag("div", "happened", (event_words(state, event) for event in latest), role="status") if tiles else None,
            tag("div", "note", waiting if self._behind else offered.prompt),
            tag("div", "", offered.buttons),
            problem,
            seat_rows(state, self._seats(state, self._shown), turn) if isinstance(state, PathState) else None,
        ]
        typed = tag("input", "typed", type="text", data_act="move", placeholder="or type a move", aria_label="A move")
        if tiles:  # the list stays put, however many tiles are on offer
            return tag(
                "div", "columns", tag("div", "stack under", board, self._list()), tag("div", "side", side, typed)
            )
        return tag("div", "columns", board, tag("div", "side", side[:3], self._list(), side[3:], typed))

    def _who(self, moment: Moment) -> Child:
        state, seat = moment.state, moment.seat
        name, out = seat_name(state, seat).replace("Seat", "seat"), self._outs(self._shown).get(seat)
        words = f"You are {name}." if out is None else f"You are {name}, and your piece is out: {out.why}."
        return tag("div", "who", badge(state, seat), tag("span", "", words))

    def _list(self) -> Child:
        shown, total = self._shown, len(self._events)
        first = max(0, min(self._seen - LISTED, shown - 1))
        entries = [
            button(event_words(before.state, event), "event", n, "plain", aria_current="step" if n == shown else None)
            for n, (before, event) in enumerate(self._events[first : min(first + LISTED, self._seen)], first + 1)
        ]
        steps = [
            button("◂", "events_by", -1, aria_label="Previous event", data_key="ArrowLeft"),
            button("▸", "events_by", 1, aria_label="Next event", data_key="ArrowRight"),
            button("▸|", "event", total, "main" * self._behind, aria_label="Latest event"),
            button("Pause", "events_by", 0)
            if self._unfinished
            else button("Play on", "play_on", disabled=not self._behind),
            tag("span", "note", f"Event {shown:,} of {total:,}" if total else "No moves yet."),
        ]
        return [tag("div", "row", steps), tag("div", "events scroll", entries)]
