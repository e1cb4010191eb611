"""Positions kept as the move that first led to each, and played again when they are needed."""

import zlib
from array import array

from tsurolab.games.fingerprints import without_addresses
from tsurolab.games.protocol import Move, State

BYTES_A_POSITION = 20  # three arrays, with their room to grow


class OtherMoves(Exception):
    """A position does not list the move that was played from it, in the same place."""


class Lineage:
    """Positions are numbered as they are met, from 0 for the start. Those in `held` need no play."""

    def __init__(self, start: State) -> None:
        self.parents, self.places, self.texts = array("q", [-1]), array("I", [0]), array("I", [0])
        self.held: dict[int, State] = {}
        self._start = start
        self._line: dict[int, tuple[State, list[Move]]] = {}  # of play, to the parent of the last position asked for

    def __len__(self) -> int:
        return len(self.parents)

    def add(self, parent: int, place: int, move: Move) -> None:
        self.parents.append(parent)
        self.places.append(place)
        self.texts.append(_checksum(move))

    def position(self, number: int) -> State:
        """Neighbours in number share most of their line, so each costs little more than one move."""
        missing, line = [], self._line
        while number and number not in line and number not in self.held:
            missing.append(number)
            number = self.parents[number]
        state = line[number][0] if number in line else self.held.get(number, self._start)
        while missing and line and next(reversed(line)) != number:
            line.popitem()
        for child in reversed(missing):
            if number not in line:
                line[number] = state, state.legal_moves()
            moves, place = line[number][1], self.places[child]
            if place >= len(moves) or _checksum(moves[place]) != self.texts[child]:
                raise OtherMoves
            state, number = state.after(moves[place]), child
        return state

    @property
    def in_memory(self) -> int:
        return len(self.held) + len(self._line)


def _checksum(move: Move) -> int:
    return zlib.crc32(without_addresses(str(move)).encode(errors="replace"))
