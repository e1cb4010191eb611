"""The line of play in any result, so that whatever takes a game takes them all."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import chain, pairwise
from typing import Any

from tsurolab.errors import BadValue, as_list, shown
from tsurolab.games.protocol import CHANCE, Move, State, as_state


class Played(list[State]):
    """Every position of a game. It also has the `moves`, as two of them may lead to one position."""

    forfeit = ""  # why the mover in the last position lost there, if it did
    lost_on_time = False

    def __init__(self, states: Iterable[State] = ()) -> None:
        super().__init__(states)
        self.moves: list[Move] = []
        self.swapped = False  # whether the players changed seats, under the pie rule

    @property
    def final(self) -> State:
        return self[-1]

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats. After a forfeit, they are all the others that were still in."""
        final = self.final
        return tuple(seat for seat in final.survivors if seat != final.player) if self.forfeit else final.winners

    def points(self) -> tuple[Fraction, ...]:
        """Each seat's points, after a forfeit too."""
        if not self.forfeit:
            return self.final.points()
        return tuple(Fraction(seat in self.winners, len(self.winners) or 1) for seat in range(self.final.seats))

    @property
    def branchings(self) -> list[int]:
        """The number of legal moves at each placement."""
        turns = zip(self, self.moves, strict=False)
        return [len(state.legal_moves()) for state, move in turns if state.is_placement(move)]


def walk(state: State, choose: Callable[[list[Move]], Move], most: int) -> Iterator[tuple[State, list[Move], Move]]:
    """Each position of one game, with its legal moves and the one chosen, for at `most` so many moves."""
    for _ in range(most):
        if not (moves := state.legal_moves()):
            return
        yield state, moves, (move := choose(moves))
        state = state.after(move)


def start_and_moves(game: Any) -> tuple[State, list[Move]]:
    """Of a record, successive positions, a solution's line, a witness, a cycle, a play-out or a widget's game.

    A result that holds only a position, such as a reduction, is a game of no moves.
    """
    found = getattr(game, "witness", game)
    found = getattr(found, "record", found)
    moves = getattr(found, "line", getattr(found, "moves", ()))
    if hasattr(found, "draws"):
        return _witnessed(found)
    if getattr(found, "start", None) is not None and not callable(found.start):
        return as_state(found.start), list(moves)
    if hasattr(found, "state"):
        return as_state(found), []
    wanted = "positions, or a result that holds a game, such as a record from read_game"
    if not (states := list(map(as_state, as_list("game", getattr(found, "states", found), wanted)))):
        raise BadValue(f"game must be a list of {wanted}, not {shown(game)}")
    return states[0], [_move(*pair, moves[ply : ply + 1], ply) for ply, pair in enumerate(pairwise(states))]


def _move(before: State, after: State, recorded: Iterable[Move], ply: int) -> Move:
    """The recorded move is checked too, as a list may have been changed since."""
    legal, texts = before.legal_moves(), set(map(str, recorded))
    for move in chain((move for move in legal if str(move) in texts), legal):
        if before.after(move) == after:
            return move
    raise BadValue(f"no legal move leads from position {ply} of the game to position {ply + 1}")


def _witnessed(witness: Any) -> tuple[State, list[Move]]:
    """A witness lists its draws apart from its tiles."""
    state = start = witness.game.start(pawns=witness.starts)
    tiles, draws, moves = iter(witness.tiles), iter(witness.draws), list[Move]()
    for _ in range(len(witness.tiles) + len(witness.draws)):
        moves.append(f"draw {next(draws)}" if state.player == CHANCE else str(next(tiles)))
        state = state.play(moves[-1])
    return start, moves
