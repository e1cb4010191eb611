"""Chunks of uniformly random games: once on the protocol, and once on the kernels."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tsurolab.analysis.runs import FromStart, Runner, may_use_kernel
from tsurolab.errors import BadValue, one_of, shown, whole_number
from tsurolab.games.kernels import CHOICES, PLAYER, SURVIVORS, Kernel, Packed, Words, copy_words
from tsurolab.games.protocol import CHANCE, Game, Move, State, as_state
from tsurolab.runner.bits import Pointer, ints_at, popcount, words_at
from tsurolab.runner.chunks import Chunk, seed_key, stop_if_abandoned
from tsurolab.runner.files import PathLike
from tsurolab.runner.jit import compiled_lean, inline
from tsurolab.runner.randomness import below, next_word, open_stream

CHUNK_SECONDS = 0.02
PYTHON_CHUNK = 4
MASK_SEATS = 31  # the bits of WINNERS; a winner beyond them is a pair (column, seat) in the chunk's "high_winners"
SPACING = 16  # words around a thread's board, so that no other thread writes to its cache lines

# A chunk's "games" has these rows and a column a game. The set-up columns and the measures follow.
LENGTH, WINNERS, CHOICES_LOW, CHOICES_HIGH, EXTRAS = range(5)
# Its "moves" has a row for each placement number, with these sums over the games that got so far.
GAMES, BRANCHING, BRANCHING_SQUARED, PUT_OUT, PUT_OUT_SQUARED, SUMS = range(6)


def random_move(state: State, rng: random.Random) -> Move:
    """A uniform choice among the legal moves, or a chance outcome by its probability."""
    if state.player != CHANCE:
        if not (moves := state.legal_moves()):
            raise BadValue(f"{shown(str(state))} has no legal move: end the game there, or give the mover a pass")
        return rng.choice(moves)
    outcomes, odds = zip(*state.chances(), strict=True)
    return rng.choices(outcomes, odds)[0]


@dataclass(frozen=True)
class RandomGames(FromStart):
    """The task that plays games number `first` to `first + count - 1`. A game depends only on `key` and its number."""

    start: State
    key: int
    use_kernel: bool = True
    by_move: bool = False

    @classmethod
    def of(
        cls,
        game: Game | State,
        seed: int,
        passes: bool,
        kernel: bool,
        by_move: bool = False,
        checkpoint: PathLike | None = None,
    ) -> Self:
        one_of("kernel", kernel, True, False)
        start = as_state(game, passes)
        return cls(start, seed_key(seed), kernel and may_use_kernel(start, checkpoint), by_move)

    def description(self, games: int, seed: int) -> dict[Any, Any]:
        start = self.start
        return {"start": str(start), "seats": start.seats, "games": games, "seed": int(seed), "engine": self.engine}

    def chunks(self, games: int, settings: Mapping[str, object], label: str, runner: Runner) -> Iterator[Chunk]:
        size = PYTHON_CHUNK if self.packed is None else max(1, int(CHUNK_SECONDS / self.packed.cost))
        return runner.chunks(self, games, size, self.start, settings, label=label, any_size=True)

    def __call__(self, first: int, count: int) -> Chunk:
        games = np.empty((EXTRAS + len(self.setup) + len(self.measures), count), np.int32)
        high: list[tuple[int, int]] = []
        moves = (
            self._in_python(first, games, high) if self.packed is None else self._compiled(self.packed, first, games)
        )
        if self.by_move:
            return {"moves": moves}
        return {"games": games, "high_winners": np.array(high)} if high else {"games": games}

    def _compiled(self, packed: Packed, first: int, games: NDArray[np.int32]) -> Words:
        run = _kernel_games(packed.kernel)
        board = np.empty(len(packed.board) + 2 * SPACING, np.int64)[SPACING:-SPACING]
        longest = 1024 if self.by_move else 0
        while True:
            moves = np.zeros((longest, SUMS), np.int64)
            run(packed.rules, packed.board, board, self.key, first, games, moves)
            needed = int(games[LENGTH].max()) if self.by_move else 0
            if needed <= longest:
                return moves[:needed]
            longest = needed

    def _in_python(self, first: int, games: NDArray[np.int32], high: list[tuple[int, int]]) -> Words:
        moves: list[Words] = []
        for column, row in enumerate(games.T):
            rng, state = random.Random(f"{self.key} {first + column}"), self.start
            setup: dict[str, str] = {}
            turns = []
            while not state.is_over:
                stop_if_abandoned()
                move = random_move(state, rng)
                setup |= state.setup_of(move)
                if state.is_placement(move):
                    turns.append((len(state.legal_moves()), len(state.survivors)))
                state = state.after(move)
            choices = sum(branching for branching, _ in turns)
            winners = sorted({whole_number("a winning seat", seat) for seat in state.winners})
            high += [(column, seat) for seat in winners if seat >= MASK_SEATS]
            mask = sum(1 << seat for seat in winners if seat < MASK_SEATS)
            row[:EXTRAS] = len(turns), mask, choices % 2**31, choices >> 31
            known = [labels.index(setup[name]) if name in setup else -1 for name, labels in self.setup.items()]
            row[EXTRAS:] = [*known, *self.measured(state)]
            if self.by_move:
                moves += [np.zeros(SUMS, np.int64) for _ in turns[len(moves) :]]
                left = [len(self.start.survivors), *(alive for _, alive in turns[1:]), len(state.survivors)]
                for sums, (branching, _), before, after in zip(moves, turns, left, left[1:], strict=False):
                    sums += (1, branching, branching**2, before - after, before**2 - after**2)
        return np.array(moves, np.int64).reshape(-1, SUMS)


@cache
def _kernel_games(kernel: Kernel) -> Callable[..., None]:
    nth, draw, play, winners, column = kernel.nth, kernel.draw, kernel.play, kernel.winners, kernel.column

    @compiled_lean
    def random_games(
        rules_array: Words,
        start: Words,
        board_array: Words,
        key: int,
        first: int,
        games: NDArray[np.int32],
        moves: Words,
    ) -> None:
        rules, board, table = words_at(rules_array, 0), words_at(board_array, 0), ints_at(games, 0)
        rows, count = games.shape
        for game in range(count):
            copy_words(words_at(start, 0), board, len(start))
            stream = open_stream(key, first + game)
            length = total = 0
            alive = popcount(board[SURVIVORS])
            while board[CHOICES]:
                stream, word = next_word(stream)
                choices, survivors = board[CHOICES], board[SURVIVORS]
                chance = board[PLAYER] == CHANCE
                if play(rules, board, draw(rules, board, word) if chance else nth(rules, board, below(word, choices))):
                    if length < len(moves):
                        if length:
                            alive = _count_losses(words_at(moves, SUMS * (length - 1)), alive, survivors)
                        sums = words_at(moves, SUMS * length)
                        sums[GAMES] += 1
                        sums[BRANCHING] += choices
                        sums[BRANCHING_SQUARED] += choices * choices
                    length, total = length + 1, total + choices
            if 0 < length <= len(moves):
                _count_losses(words_at(moves, SUMS * (length - 1)), alive, board[SURVIVORS])
            table[LENGTH * count + game], table[WINNERS * count + game] = length, winners(rules, board)
            table[CHOICES_LOW * count + game], table[CHOICES_HIGH * count + game] = total & 2**31 - 1, total >> 31
            for row in range(EXTRAS, rows):
                table[row * count + game] = column(rules, board, row - EXTRAS)

    return random_games


@inline
def _count_losses(sums: Pointer, before: int, survivors: int) -> int:
    after = popcount(survivors)
    sums[PUT_OUT] += before - after
    sums[PUT_OUT_SQUARED] += before * before - after * after
    return after
