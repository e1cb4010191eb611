"""Monte Carlo tree search (UCT) on the kernels' common shape.

Where nothing is hidden, a node's children stand in one block, chance outcomes included. Where something is, each
playout begins with a determinization, which deals it afresh, so the moves on offer vary: children are then found by
hashing, and chance is left out of the tree, as it could reveal an opponent's draw.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.analysis.playing.uct_nodes import (
    MEAN,
    NO_NODE,
    NODE,
    PLAYED,
    ROOT,
    TOTAL,
    Floats,
    Nodes,
    begin_node,
    most_visited,
    root_of_log,
    select,
    slot_of,
)
from tsurolab.games.kernels import CHANCE, CHOICES, PLAYER, Kernel, Packed, Words, copy_words
from tsurolab.games.protocol import State
from tsurolab.runner.bits import Pointer, popcount, words_at
from tsurolab.runner.chunks import stop_if_abandoned
from tsurolab.runner.jit import compiled_lean, inline, inner
from tsurolab.runner.randomness import below, mix, next_word
from tsurolab.search.limits import Limits
from tsurolab.theory.lookup import theory_of

ANY_MOVE = -(2**31)
MOST_NODES = 2**22  # 170 MB; a full tree stops growing and the playouts go on
SLICE_SECONDS, FIRST_SLICE_SECONDS = 0.05, 1e-4
VISITS_TO_EXPAND = 2
USED, STREAM, RECENT = range(3)  # the words that carry a search from one slice to the next

# For playouts to the end, which score from 0 to 1. Estimates differ by a few cells, so there it is one cell's share.
EXPLORATION = 0.6
# With estimates, a move starts from its history: its mean whenever it was among a playout's first few.
HISTORY_PLIES, HISTORY_VISITS = 4, 3.0


class KernelTree:
    """The memory for searches of one game with one setting. `horizon` is None for playouts to the end."""

    def __init__(self, state: State, packed: Packed, hidden: bool, playouts: int, horizon: int | None) -> None:
        self.packed, self.hidden, self.playouts = packed, hidden, playouts
        self.horizon, self._exploration, self.estimator = -1, EXPLORATION, theory_of(state).estimator()
        if horizon is not None and self.estimator:
            self.horizon, self._exploration = horizon, self.estimator.step
        # A hashed node costs about as much as a short playout, so there the tree grows only by the root of the search.
        self._ripe = max(VISITS_TO_EXPAND, math.isqrt(playouts) if hidden else 0)
        self._seats = state.seats
        self._grower = _grower(packed.kernel, self.estimator.share if self.estimator else _no_estimate)
        self._board, self._carried = packed.board.copy(), np.zeros(RECENT + HISTORY_PLIES, np.int64)
        self._slice = max(1, int(SLICE_SECONDS / packed.cost))
        self._history = np.empty((1 if self.horizon < 0 else 8 << len(packed.board).bit_length(), 3))
        self._allocate(int(packed.board[CHOICES]))

    def _allocate(self, choices: int) -> None:
        wanted = min(self.playouts, 32 * self._ripe) if self.hidden else self.playouts * (32 + len(self._board))
        room = min(MOST_NODES, wanted)
        self._nodes = np.empty(1 + choices + room, NODE)
        self._slots = np.empty(4 << room.bit_length() if self.hidden else 0, np.int32)
        self._totals = np.empty((1 + choices, self._seats))
        self._memory = self._board, self._nodes, self._slots, self._history, self._totals, self._carried

    def search(self, board: Words, stream: int, only: int = ANY_MOVE, bar: Any = None) -> int:
        """Search afresh from `board`, through the move `only` if given. Returns the number of the best root move."""
        if board[CHOICES] >= len(self._totals):
            self._allocate(2 * int(board[CHOICES]))
        self._carried[USED], self._carried[STREAM] = 0, stream
        for done in range(0, self.playouts, self._slice):
            stop_if_abandoned()
            count = min(self._slice, self.playouts - done)
            best = self._grow(board, only, count)
            if bar is not None:
                bar.update(count)
        return best

    def search_within(self, stream: int, only: int, limits: Limits) -> None:
        """Search afresh from the packed position until a limit is met. A playout counts as a node."""
        self._carried[USED], self._carried[STREAM] = 0, stream
        for count in limits.slices(1 + int(FIRST_SLICE_SECONDS / self.packed.cost)):
            self._grow(self.packed.board, only, count)
            limits.spend(count)

    def _grow(self, board: Words, only: int, playouts: int) -> int:
        settings = only, self.horizon, self._exploration, self._ripe, playouts
        return self._grower(self.packed.rules, board, *self._memory, *settings)

    def code_of(self, text: str | None) -> int:
        """The kernel's code for a legal move of the packed position."""
        if text is None:
            return ANY_MOVE
        self._carried[USED] = 0
        self._grow(self.packed.board, ANY_MOVE, 0)
        return self.move(1 + self.results()[0].index(text))

    def move(self, number: int) -> int:
        return int(self._nodes[number]["move"])

    def share(self, number: int, seat: int) -> float:
        return float(self._totals[number, seat] / self._nodes[number]["visits"])

    def results(self) -> tuple[list[str], Words, Floats]:
        """The root moves' texts, visits and each seat's total. At a chance node, one row for all the outcomes."""
        count = int(self._nodes[ROOT]["count"])
        if self._nodes[ROOT]["seat"] == CHANCE:
            return [""], np.array([self.playouts]), self._totals.sum(axis=0, keepdims=True)
        moves = self._nodes[1 : 1 + count]
        texts = [self.packed.text(code) for code in moves["move"].tolist()]
        return texts, moves["visits"].astype(np.int64), self._totals[1 : 1 + count].copy()


@inner
def _no_estimate(rules: Pointer, board: Pointer) -> float:
    return 0.5


@cache
def _grower(kernel: Kernel, estimate: Callable[[Pointer, Pointer], float]) -> Callable[..., int]:
    nth, draw, play, winners, redeal = kernel.nth, kernel.draw, kernel.play, kernel.winners, kernel.redeal

    @inner
    def expand(rules: Pointer, board: Pointer, nodes: Nodes, parent: int, first: int, word: int, prior: float) -> None:
        nodes[parent]["first"], nodes[parent]["count"] = first, board[CHOICES]
        for n in range(board[CHOICES]):  # shuffled, so that ties fall at random
            word, pick = next_word(word)
            begin_node(nodes[first + n], parent, board[PLAYER], 0, prior)
            other = nodes[first + below(pick, n + 1)]
            nodes[first + n]["move"], other["move"] = other["move"], nth(rules, board, n)

    @inline
    def select_on_offer(
        rules: Pointer, board: Pointer, nodes: Nodes, slots: NDArray[np.int32], parent: int, used: int, word: int
    ) -> int:
        """The best child among the moves of this deal. One that is new gets the number `used`."""
        seat, choices, best, chosen = board[PLAYER], board[CHOICES], -1.0, 0
        n = below(word, choices)
        for _ in range(choices):
            n = n + 1 if n + 1 < choices else 0
            move = nth(rules, board, n)
            slot = slot_of(nodes, slots, parent, seat, move)
            if not slots[slot]:
                slots[slot] = used
                begin_node(nodes[used], parent, seat, move, 0.0)
                return used
            node = nodes[slots[slot]]
            node["count"] += 1
            bound = node["total"] * node["weight"] + EXPLORATION * root_of_log(node["count"]) * node["radius"]
            best, chosen = max(best, bound), slots[slot] if bound > best else chosen
        return chosen

    @compiled_lean
    def grow(
        rules_array: Words,
        start_array: Words,
        board_array: Words,
        nodes: Nodes,
        slots: NDArray[np.int32],
        history: Floats,
        totals: Floats,
        carried: Words,
        only: int,
        horizon: int,
        exploration: float,
        visits_to_expand: int,
        playouts: int,
    ) -> int:
        rules, start, board = words_at(rules_array, 0), words_at(start_array, 0), words_at(board_array, 0)
        hidden, cut = len(slots) > 0, horizon >= 0
        prior = HISTORY_VISITS if cut else 0.0
        used, stream = carried[USED], carried[STREAM]
        if not used:
            stream, word = next_word(mix(stream))
            for slot in range(len(slots)):
                slots[slot] = 0
            for entry in range(len(history)):
                history[entry, PLAYED], history[entry, TOTAL], history[entry, MEAN] = 0, 0, 1
            for number in range(1 + start[CHOICES]):
                for seat in range(totals.shape[1]):
                    totals[number, seat] = 0
            begin_node(nodes[ROOT], NO_NODE, start[PLAYER], 0, prior)
            used = 1
            if not (hidden and start[PLAYER] == CHANCE):
                expand(rules, start, nodes, ROOT, used, word, prior)
                used += start[CHOICES]
            if only != ANY_MOVE:
                nodes[ROOT]["count"], nodes[1]["move"] = 1, only
        for _ in range(playouts):
            copy_words(start, board, len(start_array))
            if hidden and start[PLAYER] != CHANCE:
                stream = redeal(rules, board, start[PLAYER], stream)
            leaf, row, plies, beyond, inside = ROOT, 0, 0, 0, True
            while board[CHOICES]:
                stream, word = next_word(stream)
                seat = board[PLAYER]
                if inside and not (hidden and seat == CHANCE):
                    node = nodes[leaf]
                    if not node["first"]:
                        ripe = node["visits"] >= visits_to_expand or leaf == ROOT
                        inside = ripe and used + (1 if hidden else board[CHOICES]) <= len(nodes)
                        if inside and not hidden:
                            expand(rules, board, nodes, leaf, used, word, prior)
                            used += board[CHOICES]
                if seat == CHANCE:
                    move = draw(rules, board, word)
                    if inside and not hidden:
                        leaf = nodes[leaf]["first"]
                        while nodes[leaf]["move"] != move:
                            leaf += 1
                elif inside:
                    if nodes[leaf]["first"]:
                        leaf = select(nodes, leaf, history, prior, exploration)
                    else:
                        leaf = select_on_offer(rules, board, nodes, slots, leaf, used, word)
                        used += leaf == used
                    move, row = nodes[leaf]["move"], row if plies else leaf
                elif beyond == horizon:
                    break
                else:
                    move, beyond = nth(rules, board, below(word, board[CHOICES])), beyond + 1
                if plies < HISTORY_PLIES:
                    carried[RECENT + plies] = 2 * move + (seat & 1)
                plies += 1
                play(rules, board, move)
            won = 0 if cut else winners(rules, board)
            share = estimate(rules, board) if cut else 1 / max(1, popcount(won))
            for seat in range(totals.shape[1]):
                totals[row, seat] += _share_of(seat, cut, won, share)
            for ply in range(min(plies, HISTORY_PLIES) if cut else 0):
                entry = carried[RECENT + ply] & len(history) - 1
                history[entry, PLAYED] += 1
                history[entry, TOTAL] += _share_of(entry & 1, cut, won, share)
                history[entry, MEAN] = history[entry, TOTAL] / history[entry, PLAYED]
            while leaf != NO_NODE:
                node = nodes[leaf]
                node["visits"] += 1
                node["total"] += _share_of(node["seat"] & 7, cut, won, share)
                node["weight"], node["radius"] = 1 / (node["visits"] + prior), 1 / math.sqrt(node["visits"] + cut)
                leaf = node["parent"]
        carried[USED], carried[STREAM] = used, stream
        return most_visited(nodes)

    return grow


@inline
def _share_of(seat: int, cut: bool, won: int, share: float) -> float:
    """A seat's part of a playout: `share` is seat 0's if the playout was cut, and else each winner's."""
    if cut:
        return 1 - share if seat else share
    return share * (won >> seat & 1)
