"""A board to play on."""

import math
import numbers
import time

from tsurolab.analysis.playing.agents import AnyAgent
from tsurolab.analysis.playing.engine import Engine
from tsurolab.analysis.playing.matches import AGENTS, as_agent
from tsurolab.analysis.playing.mcts import MCTS
from tsurolab.errors import BadValue, one_of, shown, whole_number
from tsurolab.formats.contest import ExternalAgent
from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.viz.drawing import Drawing, moved
from tsurolab.viz.tsuro_pictures import seat_panel
from tsurolab.viz.widgets.frame import board_picture, captioned, counted
from tsurolab.viz.widgets.markup import Child, button, menu, tag
from tsurolab.viz.widgets.match import MatchFrame, Moment
from tsurolab.viz.widgets.table import Table

NOBODY, OWN = "nobody", "own"
QUICK = (NOBODY, "random", "greedy", "mcts")  # they answer before the reader's own move could be shown


class GameBoard(Table, MatchFrame):
    """A game to play by clicking: Tsuro, the Seas, Tumbleweed or your own.

    The others' moves and the dice are shown one at a time, and kept in a list that you can step through. In Python
    nothing waits for that: `state` is always the position at your next turn.

    Parameters
    ----------
    game
        A game, or a position from which to play on.
    opponent
        Who plays the other seats: "engine", "random", "greedy", "mcts", "mcts:500", any agent, or a function of the
        position. With None, you play every seat.
    seat
        Your seat, from 0.
    seed
        It fixes the dice, the draws and a named opponent, unless that one plays by the clock, as "engine" does.
    open_hands
        Whether you see the opponent's tiles.
    pace
        How slowly the moves are shown: 2 takes twice as long, and 0 goes straight to your next turn.

    Examples
    --------
    >>> import tsurolab as tl
    >>> board = tl.GameBoard(tl.Tumbleweed(size=8).start(red="o2", white="i8"), opponent="greedy")
    >>> board.play("j2")
    >>> board.state.score, board.moves[0]
    ((2, 2), 'j2')
    >>> board.undo()
    >>> board.state.score
    (1, 1)
    """

    def __init__(
        self,
        game: Game | State,
        opponent: AnyAgent | str | None = None,
        *,
        seat: int = 0,
        seed: int = 0,
        open_hands: bool = False,
        pace: float = 1,
    ) -> None:
        start = as_state(game)
        one_of("open_hands", open_hands, True, False)
        in_menu = isinstance(opponent, str) and opponent in AGENTS
        own = None if in_menu or opponent is None else as_agent(opponent, seed, "opponent")
        if isinstance(pace, bool) or not isinstance(pace, numbers.Real) or not 0 <= float(pace) < math.inf:
            raise BadValue(f"pace must be a number of 0 or more, not {shown(pace)}")
        seat, seed = whole_number("seat", seat, 0, start.seats - 1), whole_number("seed", seed)
        super().__init__(start, seat, None, seed, open_hands, float(pace))
        self._own: AnyAgent | None = own
        self._shown_at: float = 0
        self._thinking: bool = False  # whether the view is one that the opponent's move will soon replace
        with self._changing():
            self._do_opponent(str(opponent) if in_menu else NOBODY if opponent is None else OWN)

    @property
    def state(self) -> State:
        """The latest position. Setting it begins a game from there."""
        return self._now.state

    @state.setter
    def state(self, position: Game | State) -> None:
        start = as_state(position)
        with self._changing():
            self._begin(Moment(start, min(self.seat, start.seats - 1)))
            self._answer()

    def _do_opponent(self, name: str) -> None:
        agent = as_agent(name, self._seed) if name in AGENTS else self._own if name == OWN else None
        self._opponent, self._choose = name, getattr(agent, "choose", agent)  # type: ignore[arg-type]
        if isinstance(agent, MCTS) and self.state.packed() is not None:
            MCTS(playouts=1).evaluate(self.state)  # compile now, and not at the first click
        self._answer()
        if isinstance(agent, Engine) and self._readers_turn:
            Engine(nodes=1).choose(self.state)

    def _before_thinking(self) -> None:
        """Keep the events coming while a slow opponent has several moves to make."""
        if self._opponent in QUICK or not self._revision:
            return
        if self._behind:
            if time.monotonic() - self._shown_at < self._pause:
                return
            self._do_more("")
        self._thinking = True
        try:
            self._show()
        finally:
            self._thinking = False

    @property
    def _unfinished(self) -> bool:
        return self._thinking or super()._unfinished

    def _show(self) -> None:
        self._shown_at = time.monotonic()
        if isinstance(self._own, ExternalAgent) and self.state.is_over:
            self._own.close()
        super()._show()

    def _do_restart(self, _: str) -> None:
        self._seed += 1
        super()._do_restart(_)

    def _view(self) -> Child:
        own = {OWN: getattr(self._own, "__name__", type(self._own).__name__)} if self._own is not None else {}
        opponents = {NOBODY: "nobody", **{name: name for name in AGENTS}, **own}
        head = button("Undo", "take_back", disabled=not self._turns), button("New game", "restart")
        against = menu("against", "opponent", opponents, self._opponent)
        return self._table(tag("div", "row", head, against), self._problem_line())

    def _still(self) -> Drawing:
        state, drawing = self.state, board_picture(self.state)
        if isinstance(state, PathState):
            (left, top, width, height), seats = drawing.box, self._seats(state, len(self._events))
            hands, notes = [hand for hand, _ in seats], [note.partition(":")[0] for _, note in seats]
            shapes = [*drawing.shapes, *moved(seat_panel(hands, notes), (left + width + 0.1, top + 0.5))]
            width += max(0.8 + 0.65 * len(hand) + 0.115 * len(note) for hand, note in zip(hands, notes, strict=True))
            box = left, top, width, max(height, 0.75 * len(seats) + 0.6)
            drawing = Drawing(box, shapes, drawing.scale, drawing.title)
        return captioned(drawing, f"After {counted(len(self._plies), 'move')}. {self._status()}.")

    def __repr__(self) -> str:
        return f"<GameBoard after {counted(len(self._plies), 'move')}: {self._status()}>"
