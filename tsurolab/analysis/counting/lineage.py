"""Positions kept as the move that first led to each, and played again when they are needed."""

import hashlib
from array import array

from tsurolab.games.digests import Digests
from tsurolab.games.fingerprints import steady
from tsurolab.games.protocol import Move, State
from tsurolab.runner.chunks import stop_if_abandoned

BYTES_A_POSITION = 24  # three arrays, with their room to grow


class OtherMoves(Exception):
    """No move of a position is the one that was played from it."""


class MovesAlike(Exception):
    """Two moves have one text, and there is no digest to say which was played."""


class Lineage:
    """Positions are numbered as they are met, from 0 for the start. Those in `held` need no play.

    A move is known by its `mark`: half the digest of the position that it leads to, or else a hash of its text. Its
    place among the legal moves only says where to look first, since a game may list them in any order.
    """

    def __init__(self, start: State, digests: Digests | None) -> None:
        self.parents, self.places, self.marks = array("q", [-1]), array("I", [0]), array("Q", [0])
        self.held: dict[int, State] = {}
        self._start, self._digests = start, digests
        self._line: dict[int, tuple[State, list[Move]]] = {}  # of play, to the parent of the last position asked for
        self._by_text: tuple[list[Move], dict[int, Move]] = [], {}

    def __len__(self) -> int:
        return len(self.parents)

    @property
    def in_memory(self) -> int:
        return len(self.held) + len(self._line)

    def add(self, parent: int, place: int, move: Move, digest: bytes | None) -> None:
        self.parents.append(parent)
        self.places.append(place)
        self.marks.append(_text_mark(move) if digest is None else _mark(digest))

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
            stop_if_abandoned()
            if number not in line:
                line[number] = state, state.legal_moves()
            state, number = self._child(*line[number], self.places[child], self.marks[child]), child
        return state

    def _child(self, state: State, moves: list[Move], place: int, mark: int) -> State:
        if self._digests is not None:
            for turn in range(len(moves)):
                if _mark(self._digests(child := state.after(moves[(place + turn) % len(moves)]))) == mark:
                    return child
            raise OtherMoves
        if self._by_text[0] is not moves:
            self._by_text = moves, {_text_mark(move): move for move in moves}
        if len(self._by_text[1]) < len(moves):
            raise MovesAlike
        if mark not in self._by_text[1]:
            raise OtherMoves
        return state.after(self._by_text[1][mark])


def _mark(digest: bytes) -> int:
    return int.from_bytes(digest[:8])


def _text_mark(move: Move) -> int:
    return _mark(hashlib.blake2b(steady(str(move)).encode(errors="replace")).digest())
