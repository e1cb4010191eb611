"""perft: the number of move sequences of a given length."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from tsurolab.analysis.runs import Runner, may_use_kernel
from tsurolab.errors import one_of, whole_number
from tsurolab.games.kernels import CHOICES, Kernel, Packed, Words, copy_words
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.runner.arguments import formerly
from tsurolab.runner.bits import words_at
from tsurolab.runner.chunks import Chunk, stop_if_abandoned, task_notes
from tsurolab.runner.files import PathLike
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.resources import check_memory

DEEPEST = 10_000
BRANCHES = 32  # a deep tree is cut into at least this many, where it has them
BRANCHES_A_PLY = 3  # a shallow one into fewer, as packing each costs more than counting it
MOST_BRANCHES = 100_000  # and never into more, as each is held in memory
CHUNKS = 1024  # beyond so many branches, several share a chunk
BURST_WORDS = 20_000_000  # a kernel returns to Python after copying about this much, to hear Ctrl-C


@formerly(state="game")
def perft(
    game: Game | State,
    depth: int,
    *,
    passes: bool = False,
    kernel: bool = True,
    workers: int | None = None,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> int:
    """Count exactly the sequences of `depth` moves from a position. Games that end sooner do not count.

    Parameters
    ----------
    game
        A game, from its set-up on, or a position.
    depth
        How many moves. A forced pass is one, and so is each chance outcome.
    passes
        Whether a player who could place may pass instead.
    kernel
        False counts by the Python rules, as a second opinion.
    workers, client, checkpoint
        Threads, a Dask cluster, and a file to resume from, as for `simulate`. None of them changes the result.

    Returns
    -------
    int
        The number of sequences.

    Examples
    --------
    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=8).start(red="o1", white="l9")
    >>> [tl.perft(state, depth) for depth in range(5)]
    [1, 20, 634, 23197, 1119773]
    """
    one_of("kernel", kernel, True, False)
    start, depth = as_state(game, passes), whole_number("depth", depth, 0, DEEPEST)
    branches, left = [start], depth
    while left > 2 and 0 < len(branches) < min(BRANCHES, BRANCHES_A_PLY * depth):
        if sum(len(branch.legal_moves()) for branch in branches) > MOST_BRANCHES:
            break
        branches, left = [branch.after(move) for branch in branches for move in branch.legal_moves()], left - 1
    if left == 0:
        return 1
    use_kernel = kernel and may_use_kernel(start, checkpoint)
    if use_kernel:
        start.packed()  # so that any warning comes from the caller's own thread
    task, size = partial(_count, branches, left, use_kernel), max(1, len(branches) // CHUNKS)
    runner, settings = Runner(workers, client, checkpoint), {"depth": depth, "kernel": bool(kernel)}
    chunks = runner.chunks(task, len(branches), size, start, settings, label="perft", unit="branches")
    return sum(int(chunk["count"].item()) for chunk in chunks)


def _count(branches: list[State], depth: int, use_kernel: bool, first: int, count: int) -> Chunk:
    saved, begun, total, tried = task_notes(), first, 0, [0]
    for record in saved:
        begun, total, tried = int(record["branch"]), int(record["count"].item(), 16), record["tried"].tolist()
    for number in range(begun, first + count):
        packed = branches[number].packed() if use_kernel else None
        for found in _in_python(branches[number], depth, tried) if packed is None else _compiled(packed, depth, tried):
            total += found
            stop_if_abandoned()
            if saved.due:
                saved.replace({"branch": np.array(number), "count": np.array(hex(total)), "tried": np.array(tried)})
        tried = [0]
    return {"count": np.array(str(total))}  # as digits, since it may pass 64 bits


def _in_python(start: State, depth: int, tried: list[int]) -> Iterator[int]:
    """Counts to be added up. `tried` is where the search stands: the moves taken so far at each level of its stack."""
    stack = [(start, start.legal_moves())]
    for taken in tried[:-1]:
        state, moves = stack[-1]
        stack.append((child := state.after(moves[taken - 1]), child.legal_moves()))
    while tried:
        state, moves = stack[-1]
        if len(tried) == depth or tried[-1] == len(moves):
            found = len(moves) if len(tried) == depth else 0
            del stack[-1], tried[-1]
            yield found
        else:
            stack.append((child := state.after(moves[tried[-1]]), child.legal_moves()))
            tried[-1:] = tried[-1] + 1, 0


def _compiled(packed: Packed, depth: int, tried: list[int]) -> Iterator[int]:
    """As `_in_python`."""
    if depth == 1 and tried:
        tried.clear()
        yield int(packed.board[CHOICES])
    check_memory(f"perft to depth {depth:,} on this board", depth * packed.board.nbytes)
    boards, taken = np.empty((depth, len(packed.board)), np.int64), np.zeros(depth, np.int64)
    boards[0] = packed.board
    for level, moves in enumerate(tried[:-1]):
        taken[level] = moves - 1
        _search(packed.kernel)(packed.rules, boards, taken, level, 1)
    taken[: len(tried)] = tried
    while tried:
        steps = 1 + BURST_WORDS // boards.shape[1]
        level, found = _search(packed.kernel)(packed.rules, boards, taken, len(tried) - 1, steps)
        tried[:] = taken[: level + 1].tolist()
        yield found


@cache
def _search(kernel: Kernel) -> Callable[..., tuple[int, int]]:
    nth, play = kernel.nth, kernel.play

    @compiled_lean
    def search(rules_array: Words, boards: Words, tried_array: Words, level: int, steps: int) -> tuple[int, int]:
        """Go on with a depth-first search whose stack is `boards`. The last move is counted, never played."""
        rules, tried = words_at(rules_array, 0), words_at(tried_array, 0)
        depth, words = boards.shape
        found = 0
        while level >= 0 and steps:
            board, child = words_at(boards, level * words), words_at(boards, (level + 1) * words)
            if tried[level] == board[CHOICES]:
                level -= 1
                continue
            copy_words(board, child, words)
            play(rules, child, nth(rules, board, tried[level]))
            tried[level] += 1
            steps -= 1
            if level + 2 == depth:
                found += child[CHOICES]
            else:
                level += 1
                tried[level] = 0
        return level, found

    return search
