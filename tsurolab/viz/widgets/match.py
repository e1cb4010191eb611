"""A game in progress between a reader and an opponent, and the widget that shows one."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tsurolab.analysis.random_play.playouts import random_move
from tsurolab.errors import Forfeit, IllegalMove, TooLarge, TsurolabError, shown
from tsurolab.formats.record import GameRecord
from tsurolab.games.protocol import CHANCE, Move, State
from tsurolab.viz.widgets.events import seat_name
from tsurolab.viz.widgets.frame import WidgetFrame

MOST_REPLIES = 100_000


@dataclass(frozen=True)
class Moment:
    """A position, the reader's seat in it, and how many moves led there."""

    state: State
    seat: int
    length: int = 0


def outcome(state: State) -> str:
    """Who won a finished game, or else who moves."""
    if not state.is_over:
        return f"{seat_name(state, state.player)} to move"
    names = [seat_name(state, seat) for seat in state.winners]
    if len(names) > 1:
        return "A draw" if state.seats == 2 else f"{', '.join(names[:-1])} and {names[-1]} share the win"
    return f"{names[0]} wins" if names else "Nobody wins"


class Match:
    """The reader has `seat` and `choose` plays the others. With no `choose`, the reader plays every seat."""

    def __init__(self, start: State, seat: int, choose: Callable[[State], Move] | None, seed: int) -> None:
        super().__init__()
        self._choose, self._seed = choose, seed
        self._begin(Moment(start, seat))

    @property
    def moves(self) -> tuple[str, ...]:
        """The text of every move so far, chance's included."""
        return tuple(self._plies)

    @property
    def seat(self) -> int:
        """Your seat. It changes when the players swap under the pie rule."""
        return self._now.seat

    def _begin(self, first: Moment) -> None:
        self._first = self._now = first
        self._plies: list[str] = []
        self._turns: list[Moment] = []  # before each of the reader's moves

    @property
    def _readers_turn(self) -> bool:
        state = self._now.state
        return not state.is_over and state.player != CHANCE and (self._choose is None or state.player == self.seat)

    def _take_turn(self, move: Move) -> None:
        before = self._now
        if not (self._readers_turn or before.state.is_over):
            raise IllegalMove(f"it is not your turn: {outcome(before.state)}")
        self._advance(move)
        self._turns.append(before)
        self._answer()

    def _advance(self, move: Move) -> None:
        state, seat = self._now.state, self.seat
        after = state.play(move)
        text = ",".join(map(str, move)) if type(move) is tuple and hasattr(state, "pawns") else str(move).strip()
        swapped = state.swaps_seats(text if isinstance(move, str) else move)
        self._plies.append(text)
        self._now = Moment(after, 1 - seat if swapped else seat, len(self._plies))

    def _answer(self) -> None:
        """Let chance and the opponent move, until the reader must or the game is over."""
        for _ in range(MOST_REPLIES):
            state = self._now.state
            if state.is_over or self._readers_turn:
                return
            if state.player == CHANCE:
                # Seeded by the move's number, so that taking a move back does not change one's luck.
                self._advance(random_move(state, random.Random(f"{self._seed} {len(self._plies)}")))
                continue
            assert self._choose is not None
            self._before_thinking()
            try:
                move = self._choose(state.redealt(state.player, np.random.default_rng([self._seed, len(self._plies)])))
            except Forfeit as fault:
                raise Forfeit(f"the opponent forfeits: it {fault}", fault.on_time) from None
            try:
                self._advance(move)
            except TsurolabError as error:
                raise IllegalMove(f"the opponent chose {shown(move)}, which is illegal: {error}") from None
        raise TooLarge(f"{MOST_REPLIES:,} moves have gone by without a turn for you")

    def _before_thinking(self) -> None:
        """A chance to show the last move before the opponent takes its time."""

    def _do_move(self, text: str) -> None:
        self._take_turn(text)

    def _do_undo(self, _: str) -> None:
        if self._turns:
            self._now = self._turns.pop()
            del self._plies[self._now.length :]

    def _do_restart(self, _: str) -> None:
        self._begin(self._first)
        self._answer()

    def _status(self) -> str:
        return self._status_at(self._now)

    def _status_at(self, moment: Moment) -> str:
        state, seat = moment.state, moment.seat
        if self._choose is None or (state.player == CHANCE and not state.is_over):
            return outcome(state)
        if state.is_over:
            return outcome(state) + " (you)" * (state.winners == (seat,))
        return outcome(state) + (" (you)" if state.player == seat else " (the opponent)")


class MatchFrame(Match, WidgetFrame):
    """A widget that is a match."""

    _observed = ("state",)

    @property
    def record(self) -> GameRecord:
        """The game so far, for `write_game`, `review` or a `Stepper`."""
        with self._lock:
            return GameRecord(self._first.state, self.moves)

    def play(self, move: Move) -> None:
        """Make a move as a click would. Chance and the opponent answer."""
        with self._changing():
            self._take_turn(move)

    def undo(self) -> None:
        """Take back your last move, and all that answered it."""
        with self._changing():
            self._do_undo("")
