"""A recorded game: where it began, its moves, and how it ended."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from tsurolab.errors import BadValue, IllegalMove, TooLarge, TsurolabError, as_list, one_of, shown, whole_number
from tsurolab.formats.limits import MOST_CELLS_KEPT, MOST_MOVES, within
from tsurolab.games.played import Played, start_and_moves
from tsurolab.games.protocol import Game, Move, State, as_state
from tsurolab.games.tumbleweed.state import TumbleweedState

EARLY_ENDINGS = ("resign", "timeout", "draw", "abandoned")


class IllegalRecordedMove(IllegalMove):
    """An illegal move, with its number from 1, for a reader to add its line to."""

    number = 0
    rule = ""


@dataclass(frozen=True, init=False, repr=False)
class GameRecord:
    """A game played from `start`. Every move is checked against the rules.

    `moves` are texts, and `states` has the position before each and the one after the last. `players` are names, by
    seat. `ending` is "finished" or "unfinished", or one of "resign", "timeout", "draw" and "abandoned" where the game
    stopped early. After a resignation or time-out the mover loses, unless `winners` says otherwise. `details` keeps
    what else the source said, such as dates.

    >>> import tsurolab as tl
    >>> record = GameRecord(tl.Tumbleweed(size=2).start(red="c1", white="c2"), ["b1"], ending="resign")
    >>> len(record.states), record.final.score, record.winners
    (2, (2, 1), (0,))
    """

    start: State
    moves: tuple[str, ...]
    players: tuple[str, ...]
    title: str
    ending: str
    winners: tuple[int, ...]
    details: Mapping[str, Any] = field(compare=False)
    states: tuple[State, ...] = field(compare=False)

    def __init__(
        self,
        start: Game | State,
        moves: Iterable[Move] = (),
        *,
        players: Iterable[str] | None = (),
        title: str | None = "",
        ending: str | None = None,
        winners: Iterable[int] | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> None:
        states, texts = _replayed(as_state(start), _in_order("moves", moves, "moves"))
        try:
            details = {} if details is None else dict(details)
        except (TypeError, ValueError):
            raise BadValue(f"details must be a dict, not {shown(details)}") from None
        vars(self).update(start=states[0], moves=tuple(texts), states=tuple(states), details=details)
        self._describe(players, title, ending, winners)

    def _describe(
        self, players: Iterable[str] | None, title: str | None, ending: str | None, winners: Iterable[int] | None
    ) -> None:
        seats = self.final.seats
        names = () if players is None else tuple(map(_encodable, _in_order("players", players, "names")))
        if len(names) not in (0, seats):
            raise BadValue(f"players must name each of the {seats} seats, or none, not {shown(players)}")
        ending, winners = _outcome(self.final, ending, winners)
        vars(self).update(players=names if any(names) else (), title=_encodable(title), ending=ending, winners=winners)

    @property
    def final(self) -> State:
        """The position after the last move."""
        return self.states[-1]

    def seat_name(self, seat: int) -> str:
        """A seat's colour or number, after its player's name if that is known."""
        seat = whole_number("seat", seat, 0, self.start.seats - 1)
        plain = ("Red", "White")[seat] if isinstance(self.start, TumbleweedState) else f"seat {seat}"
        return f"{self.players[seat]} ({plain})" if self.players and self.players[seat] else plain

    @property
    def result(self) -> str:
        """How the game ended, in words."""
        if not self.winners:
            return self.ending
        if self.ending == "draw":
            return "a draw by agreement"
        names = " and ".join(map(self.seat_name, self.winners))
        resigned = " by forfeit" if "forfeit" in self.details else " by resignation"
        how = {"resign": resigned, "timeout": " on time"}.get(self.ending, "")
        return f"{names} {'wins' if len(self.winners) == 1 else 'share the win'}{how}"

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<GameRecord{title}: {len(self.moves)} move{'s' * (len(self.moves) != 1)}, {self.result}>"

    def _repr_svg_(self) -> str | None:
        draw: Callable[[], str | None] = getattr(self.final, "_repr_svg_", lambda: None)
        return draw()


def as_record(game: Any) -> GameRecord:
    """The record of any result that holds a game."""
    if isinstance(game, Played) and game.forfeit:
        ending = "timeout" if game.lost_on_time else "resign"
        return GameRecord(*start_and_moves(game), ending=ending, details={"forfeit": game.forfeit})
    return game if isinstance(game, GameRecord) else GameRecord(*start_and_moves(game))


def described(
    record: GameRecord, players: Sequence[str], title: str, ending: str | None, winners: Iterable[int] | None
) -> GameRecord:
    """The same moves with other names and another ending, without playing them again."""
    other = copy(record)
    other._describe(players, title, ending, winners)
    return other


def _in_order(name: str, value: object, of: str) -> list[Any]:
    if isinstance(value, set | frozenset) and len(value) > 1:
        raise BadValue(f"{name} must be a list of {of}, not a set, which has no order")
    return as_list(name, value, of)


def _encodable(name: object) -> str:
    if name is None or (not isinstance(name, str) and str(name) in ("nan", "<NA>")):  # a table's empty cell
        return ""
    return str(name).encode(errors="replace").decode()  # JSON can spell half a surrogate pair, which no file can hold


def _replayed(start: State, moves: list[Move]) -> tuple[list[State], list[str]]:
    within(len(moves), MOST_MOVES, "moves in a game")
    tumbleweed = isinstance(start, TumbleweedState)
    if isinstance(start, TumbleweedState):
        within(len(start.board) * len(moves), MOST_CELLS_KEPT, "cells in all the positions of the game")
    states, texts = [start], []
    for number, move in enumerate(moves, start=1):
        if hasattr(start, "pawns") and (isinstance(move, list) or getattr(move, "ndim", 0) == 1):
            move = tuple(as_list("a place", move))
        text = ",".join(map(str, move)) if type(move) is tuple and hasattr(start, "pawns") else str(move).strip()
        try:
            states.append(states[-1].play(move))
        except TooLarge:
            raise
        except TsurolabError as error:
            illegal = IllegalRecordedMove(f"move {number} ({shown(text)}): {error}")
            illegal.number, illegal.rule = number, str(error)
            raise illegal from None
        texts.append(text.rstrip("x+").replace(" ", "") if tumbleweed else _spelled(text, *states[-2:]))
    return states, texts


def _spelled(text: str, before: State, after: State) -> str:
    """A legal move in the game's own spelling, so that a record does not depend on how it was typed."""
    moves = {str(move): move for move in before.legal_moves()}
    if text in moves:
        return text
    alike = [own for own in moves if own.lower().split() == text.lower().split()]
    found = alike or [own for own, move in moves.items() if before.after(move) == after]
    return found[0] if len(found) == 1 else text


def _outcome(final: State, ending: str | None, winners: Iterable[int] | None) -> tuple[str, tuple[int, ...]]:
    by_rules = "finished" if final.is_over else "unfinished"
    ending = by_rules if ending is None else ending
    one_of("ending", ending, "finished", "unfinished", *EARLY_ENDINGS)
    if ending != by_rules and (final.is_over or ending == "finished"):
        raise BadValue(f"the ending is given as {ending!r}, but by the rules the moves leave the game {by_rules}")
    listed = () if winners is None else as_list("winners", winners, "seats")
    given = None if winners is None else {whole_number("a winner", seat, 0, final.seats - 1) for seat in listed}
    if ending in ("resign", "timeout"):
        seats = set(final.survivors) - {final.player} if given is None else given
        if not 0 < len(seats) < len(final.survivors):
            raise BadValue(f"after {ending!r}, winners must name some of the players but not all")
    else:
        seats = set({"finished": final.winners, "draw": final.survivors}.get(ending, ()))
        if given is not None and given != seats:
            raise BadValue(f"the winners are given as {sorted(given)}, but the game's end makes them {sorted(seats)}")
    return str(ending), tuple(sorted(seats))
