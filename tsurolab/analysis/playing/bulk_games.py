"""Chunks of games in which tree search plays: once on the kernels, and once on the protocol."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tsurolab.analysis.playing.agents import RandomAgent
from tsurolab.analysis.playing.kernel_uct import ANY_MOVE, KernelTree
from tsurolab.analysis.playing.matches import play_out, setup_decisions
from tsurolab.analysis.playing.mcts import MCTS, hides_something
from tsurolab.analysis.runs import FromStart
from tsurolab.games.kernels import CHANCE, CHOICES, PLAYER, Kernel, Packed, Words
from tsurolab.games.protocol import State, after_moves
from tsurolab.runner.bits import words_at
from tsurolab.runner.chunks import Chunk
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.randomness import below, next_word

CHUNK_SECONDS = 0.1
ALWAYS = 2**62

# A player resigns when two searches in a row put them behind by this part of the board, less a cell for every few
# plies played, and by at least this many cells.
FIRST_LEAD, PLIES_A_CELL, LEAST_LEAD = 0.35, 4, 3

# A game's row: these, the set-up columns, the measures, and then the codes of its first few plies.
LENGTH, WINNERS, BRANCHING, PLIES, AT_RANDOM, STREAM, EXTRAS = range(7)


@dataclass(frozen=True)
class SearchedGames(FromStart):
    """The task that plays games number `first` to `first + count - 1`. With `playouts=0` they are random games.

    A game begins with one of the `openings`, which take turns. What is left of the set-up is drawn by lot.
    """

    start: State
    key: int
    playouts: int
    openings: tuple[tuple[str, ...], ...] = ((),)
    each: int = 1  # games in a row with one opening
    kept_plies: int = 0
    resign: bool = False
    alone: bool = False  # whether only one seat searches, each in turn, and the others play at random
    use_kernel: bool = True

    @cached_property
    def extras(self) -> list[str]:
        return [*self.setup, *self.measures]

    @cached_property
    def _at_random(self) -> int:
        return setup_decisions(after_moves(self.start, self.openings[0])) if self.playouts else ALWAYS

    @property
    def chunk_size(self) -> int:
        if self.packed is None:
            return 1
        return max(1, int(CHUNK_SECONDS / (5e-6 + self.packed.cost * (1 + 5 * self.playouts))))

    def text(self, code: int) -> str:
        """The text of a kept ply. Without a kernel, its code is its place among the start's moves, as for a deal."""
        return str(self.start.legal_moves()[code]) if self.packed is None else self.packed.text(code)

    def __call__(self, first: int, count: int) -> Chunk:
        rows = np.zeros((count, EXTRAS + len(self.extras) + self.kept_plies), np.int64)
        rows[:, STREAM] = np.random.PCG64(self.key % 2**64).advance(first).random_raw(count) >> 1
        rows[:, AT_RANDOM] = self._at_random
        openings = np.arange(first, first + count) // self.each % len(self.openings)
        for opening in np.unique(openings).tolist():
            state, seats = after_moves(self.start, self.openings[opening]), range(self.start.seats)
            games = [
                (rows[game], [(first + game) % len(seats)] if self.alone else seats)
                for game in np.flatnonzero(openings == opening).tolist()
            ]
            if not self.use_kernel or (packed := state.packed()) is None:
                for row, searchers in games:
                    self._in_python(state, row, searchers)
            else:
                self._compiled(state, packed, games)
        return {"games": rows}

    def _compiled(self, state: State, packed: Packed, games: Sequence[tuple[Words, Sequence[int]]]) -> None:
        advance, extras = advancer(packed.kernel), len(self.extras)
        tree = KernelTree(state, packed, hides_something(state), self.playouts, MCTS.horizon)
        cells = 1 / tree.estimator.step if tree.estimator and self.resign else 0
        for row, searchers in games:
            board, move, last = packed.board.copy(), ANY_MOVE, 0.0
            while advance(packed.rules, board, row, extras, move):
                if self.alone and board[PLAYER] not in searchers:
                    move, row[AT_RANDOM] = ANY_MOVE, 1
                    continue
                best = tree.search(board, ~row.item(STREAM))
                move = tree.move(best)
                if cells:
                    lead = cells * (2 * tree.share(best, 0) - 1)
                    decisive = max(LEAST_LEAD, FIRST_LEAD * cells - row.item(PLIES) / PLIES_A_CELL)
                    if min(lead, last) >= decisive or max(lead, last) <= -decisive:
                        row[WINNERS] = 1 << (lead < 0)
                        break
                    last = lead

    def _in_python(self, state: State, row: Words, searchers: Sequence[int]) -> None:
        seed = row.item(STREAM)
        agent = MCTS(self.playouts, seed) if self.playouts else RandomAgent()
        agents = [agent if seat in searchers else RandomAgent(seed + 2 + seat) for seat in range(state.seats)]
        game = play_out(state, agents, seed + 1 if self.alone else seed ^ 1, self._at_random)
        end, branchings = game.final, game.branchings
        row[:PLIES] = len(branchings), sum(1 << seat for seat in end.winners), sum(branchings)
        setup = {
            name: label
            for before, move in zip(game, game.moves, strict=False)
            for name, label in before.setup_of(move).items()
        }
        known = [labels.index(setup[name]) if name in setup else -1 for name, labels in self.setup.items()]
        kept = [self.start.legal_moves().index(move) for move in game.moves[: self.kept_plies]]
        row[EXTRAS:] = [*known, *self.measured(end), *kept]


@cache
def advancer(kernel: Kernel) -> Callable[..., bool]:
    """The compiled step from one search to the next, which keeps a game's row up to date."""
    nth, draw, play, winners, column = kernel.nth, kernel.draw, kernel.play, kernel.winners, kernel.column

    @compiled_lean
    def advance(rules_array: Words, board_array: Words, row: Words, extras: int, move: int) -> bool:
        """Play `move`, if any, and all that follows it with no need of a search. Says whether the game goes on."""
        rules, board = words_at(rules_array, 0), words_at(board_array, 0)
        while board[CHOICES]:
            row[STREAM], word = next_word(row[STREAM])
            choices = board[CHOICES]
            if board[PLAYER] == CHANCE:
                move = draw(rules, board, word)
            elif move == ANY_MOVE:
                if choices > 1 and row[AT_RANDOM] <= 0:
                    return True
                move = nth(rules, board, below(word, choices))
                row[AT_RANDOM] -= 1
            if EXTRAS + extras + row[PLIES] < len(row):
                row[EXTRAS + extras + row[PLIES]] = move
            row[PLIES] += 1
            if play(rules, board, move):
                row[LENGTH] += 1
                row[BRANCHING] += choices
            move = ANY_MOVE
        row[WINNERS] = winners(rules, board)
        for extra in range(extras):
            row[EXTRAS + extra] = column(rules, board, extra)
        return False

    return advance
