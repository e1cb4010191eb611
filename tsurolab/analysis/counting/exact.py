"""Exact counts of games and of positions."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tsurolab.analysis.counting.aids import aids_of, conventions
from tsurolab.analysis.counting.kernel_layers import kernel_layers
from tsurolab.analysis.counting.layers import Layer, Layers, Repeating
from tsurolab.analysis.counting.python_layers import python_layers
from tsurolab.analysis.merging import check_equality
from tsurolab.analysis.random_play.perft_count import MOST_BRANCHES
from tsurolab.analysis.runs import Runner, may_use_kernel
from tsurolab.errors import BadValue, TooLarge, one_of, whole_number
from tsurolab.games.openspiel import OpenSpielState
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.games.variants import warn_of_python_rules
from tsurolab.runner.arguments import formerly
from tsurolab.runner.chunks import Chunk, task_notes, worker_count
from tsurolab.runner.files import PathLike
from tsurolab.runner.owners import WorkerLost
from tsurolab.runner.partial_checkpoints import PartialCheckpoint
from tsurolab.search.limits import Limits, Stopped, positive

if TYPE_CHECKING:
    import pandas as pd

BRANCHES = 64  # a shared count is cut into at least this many, where the game has them


class Count(int):
    """An exact count: an int that also has `by_move`, a tuple from move 0, and `meaning`, what was counted.

    >>> import tsurolab as tl
    >>> count = tl.count_positions(tl.Tumbleweed(size=2).start(red="c1", white="c2"), depth=2)
    >>> count + 0, count.by_move
    (3, (1, 1, 1))
    """

    by_move: tuple[int, ...]
    meaning: str

    def __new__(cls, total: int, by_move: Sequence[int] = (), meaning: str = "") -> Self:
        count = super().__new__(cls, total)
        count.by_move, count.meaning = tuple(by_move), meaning
        return count

    def to_frame(self) -> "pd.DataFrame":
        """`by_move`, as a table of exact integers."""
        import pandas as pd

        return pd.DataFrame({"count": self.by_move}, dtype=object).rename_axis("moves")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"{self:,} {self.meaning}")


class UnfinishedCount(TooLarge):
    """A count met a limit or lost a worker. `so_far` is the exact Count up to the last move number that it finished.

    >>> import tsurolab as tl
    >>> try:
    ...     tl.count_positions(tl.Tumbleweed(size=8).start(red="o1", white="l9"), memory_mb=5)
    ... except UnfinishedCount as error:
    ...     print(error.so_far.by_move[:2])
    (1, 20)
    """

    def __init__(self, message: str, so_far: Count) -> None:
        super().__init__(message)
        self.so_far = so_far

    def __reduce__(self) -> tuple[Any, ...]:
        return UnfinishedCount, (str(self), self.so_far)


@formerly(state="game")
def count_games(
    game: Game | State,
    depth: int | None = None,
    *,
    passes: bool = False,
    symmetry: bool = False,
    memory_mb: float = 2000,
    seconds: float | None = None,
    kernel: bool = True,
    workers: int | None = None,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> Count:
    """The exact number of complete games from a position; `by_move[n]` counts those of exactly n moves.

    A forced pass is a move, and so is each chance outcome.

    Parameters
    ----------
    game
        A game, from its set-up on, or a position.
    depth
        Leaves out games of more moves than this.
    passes
        Whether a player who could place may pass instead.
    symmetry
        Merges symmetric positions to save memory. It never changes the count.
    memory_mb, seconds
        Limits. Past either it raises `UnfinishedCount`, whose `so_far` holds the layers that were finished.
    kernel
        False counts by the Python rules, as a second opinion.
    workers, client, checkpoint
        Threads, a Dask cluster, and a file to resume from. With any of them the tree is cut into branches that are
        counted apart, which takes less memory but merges no transposition between branches. Threads share `memory_mb`;
        on a cluster each task has it all.

    Returns
    -------
    Count
        An integer that also has `by_move`, and a `meaning` that says what was counted.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.count_games(tl.Tumbleweed(size=2).start(red="c1", white="c2"))
    617724
    """
    start = as_state(game, passes)
    aids = aids_of(start)
    if aids.endless and depth is None:
        raise TooLarge(f"the games are infinitely many, as {aids.endless}; give depth= to count the shorter ones")
    counter = _Counter(False, depth, passes, symmetry, kernel, memory_mb, seconds, aids.note)
    counter = replace(counter, kernel=kernel and may_use_kernel(start, checkpoint))
    check_equality(start := as_state(aids.safe_to_merge()), counting=True, depth=counter.depth)
    if workers is None and client is None and checkpoint is None:
        return counter.with_progress(start)
    return _by_branches(counter, start, Runner(workers, client, checkpoint))


@formerly(state="game")
def count_positions(
    game: Game | State,
    depth: int | None = None,
    *,
    passes: bool = False,
    symmetry: bool = False,
    memory_mb: float = 2000,
    seconds: float | None = None,
    kernel: bool = True,
    workers: int | None = None,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> Count:
    """The exact number of positions that can arise from a position, itself and the final ones included.

    A position includes the mover and all else that affects later play. `by_move[n]` counts those after exactly n
    moves, so it holds a position twice if games of two lengths reach it, and it stops once it begins to repeat.

    Parameters
    ----------
    game
        A game, from its set-up on, or a position.
    depth
        Leaves out positions that take more moves than this to reach.
    passes
        Whether a player who could place may pass instead.
    symmetry
        Counts once the positions that a turn or a reflection of the board exchanges.
    memory_mb, seconds
        Limits. Past either it raises `UnfinishedCount`, whose `so_far` holds the layers that were finished.
    kernel
        False counts by the Python rules, on one worker, as a second opinion.
    workers, client
        The positions are shared out by hash among so many threads, which share `memory_mb`, or among the workers of
        this Dask cluster, which have that much each.
    checkpoint
        A file to resume from, also under larger limits.

    Returns
    -------
    Count
        An integer that also has `by_move`, and a `meaning` that says what was counted.

    Examples
    --------
    >>> import tsurolab as tl
    >>> start = tl.Tumbleweed(size=2).start()
    >>> tl.count_positions(start, depth=1).by_move, tl.count_positions(start, depth=1, symmetry=True).by_move
    ((1, 30), (1, 3))
    """
    start = as_state(game, passes)
    counter = _Counter(True, depth, passes, symmetry, kernel, memory_mb, seconds, aids_of(start).note)
    counter = replace(counter, kernel=kernel and may_use_kernel(start, checkpoint))
    worker_count(workers)
    if isinstance(start, OpenSpielState):  # or else this would count histories
        start = start.by_text()
    check_equality(start, counting=True, depth=counter.depth)
    if counter.on_kernel(start):  # this process then only directs the shards, and writes the checkpoint
        counter, client = replace(counter, workers=workers, client=client), None
    if client is None and checkpoint is None:
        return counter.with_progress(start)
    task, runner = partial(counter.whole, start), Runner(None, client, checkpoint)
    (found,) = runner.chunks(task, 1, 1, start, counter.settings(start), label="counting positions", unit="counts")
    return Count(int(found["total"]), found["by_move"].tolist(), counter.meaning(counter.depth))


@dataclass(frozen=True)
class _Counter:
    positions: bool
    depth: int | None
    passes: bool
    symmetry: bool
    kernel: bool
    memory_mb: float
    seconds: float | None
    note: str
    workers: int | None = 1
    client: Any = None

    def __post_init__(self) -> None:
        one_of("symmetry", self.symmetry, True, False)
        one_of("kernel", self.kernel, True, False)
        if self.depth is not None:
            object.__setattr__(self, "depth", whole_number("depth", self.depth, 0, 2**62))
        object.__setattr__(self, "memory_mb", positive("memory_mb", self.memory_mb))
        if self.seconds is not None:
            object.__setattr__(self, "seconds", positive("seconds", self.seconds))

    @property
    def things(self) -> str:
        return "positions" if self.positions else "complete games"

    def settings(self, start: State) -> dict[str, object]:
        settings: dict[str, object] = {"depth": self.depth}
        if self.positions or self.symmetry:
            settings["symmetry"] = bool(self.symmetry)
        # A checkpoint of the first release says this for every count with symmetry, and must still match.
        return settings if self.on_kernel(start) and not self.symmetry else settings | {"engine": "readable rules"}

    def with_progress(self, start: State) -> Count:
        with Limits(self.seconds, self.memory_mb).showing(f"counting {self.things}", "moves") as limits:
            return self.count(start, limits, self.depth, PartialCheckpoint())

    def whole(self, start: State, first: int, count: int) -> Chunk:
        found = self.count(start, Limits(self.seconds, self.memory_mb), self.depth, task_notes())
        return {"total": np.array(int(found)), "by_move": np.array(found.by_move)}

    def branch(self, branches: list[State], depth: int | None, memory_mb: float, first: int, count: int) -> Chunk:
        found = self.count(branches[first], Limits(memory_mb=memory_mb), depth, task_notes())
        return {"by_move": np.array([hex(games) for games in found.by_move])}  # as digits, since they may pass 64 bits

    def count(self, start: State, limits: Limits, depth: int | None, saved: PartialCheckpoint) -> Count:
        layers: list[Layer] = []
        error = None
        try:
            with closing(self._layers(start, limits, saved, depth)) as found:
                for layer in islice(found, None if depth is None else depth + 1):
                    layers.append(layer)
        except Repeating:
            if not self.positions:
                raise TooLarge("a position can recur, so some game never ends; give depth= to count") from None
        except Stopped as limit:
            error = self.unfinished(str(limit), self._so_far(start, layers))
        except WorkerLost as worker:
            error = self._lost(str(worker), self._so_far(start, layers))
        if error is not None:
            raise error  # out here, so that no traceback keeps the positions in memory
        return self._summed(layers, self.depth)

    def _so_far(self, start: State, layers: list[Layer]) -> Count:
        layers = layers or [Layer(1, int(start.is_over), 1, 1)]
        return self._summed(layers, len(layers) - 1)

    def _lost(self, worker: str, so_far: Count) -> UnfinishedCount:
        return UnfinishedCount(
            f"a Dask worker was lost with its share of the positions ({worker}). The count is exact as far as move "
            f"{len(so_far.by_move) - 1}, with {so_far:,} {self.things}. With a checkpoint, the same call goes on",
            so_far,
        )

    def unfinished(self, limit: str, so_far: Count) -> UnfinishedCount:
        moves = len(so_far.by_move) - 1
        return UnfinishedCount(
            f"the count does not fit in {limit}. It is exact as far as move {moves}, with {so_far:,} {self.things}. "
            f"Raise the limit, give depth={moves}, or estimate with {'state_space' if self.positions else 'tree_size'}",
            so_far,
        )

    def meaning(self, depth: int | None) -> str:
        within = "" if depth is None else f" within {depth} moves"
        rules = conventions(self.passes, symmetry=self.symmetry and self.positions)
        return f"{self.things}{within} ({rules}{self.note and '; '}{self.note})"

    def _summed(self, layers: list[Layer], depth: int | None) -> Count:
        by_move = [layer.positions if self.positions else layer.ended for layer in layers]
        total = sum(layer.new for layer in layers) if self.positions else sum(by_move)
        return Count(total, by_move, self.meaning(depth))

    def on_kernel(self, start: State) -> bool:
        if not self.kernel or start.packed() is None:
            return False
        aids = aids_of(start)
        if (self.symmetry or self.positions) and not (aids.symmetric_key() if self.symmetry else aids.position_key()):
            how = " up to symmetry" * self.symmetry
            warn_of_python_rules(start, f"this game's kernel cannot tell which positions are equal{how}")
            return False
        return True

    def _layers(self, start: State, limits: Limits, saved: PartialCheckpoint, depth: int | None) -> Layers:
        if self.on_kernel(start):
            return kernel_layers(start, limits, saved, self.positions, self.symmetry, depth, self.workers, self.client)
        return python_layers(start, limits, saved, self.positions, self.symmetry, depth is None)


def _by_branches(counter: _Counter, start: State, runner: Runner) -> Count:
    if counter.seconds is not None:
        raise BadValue(
            "seconds= does not go with workers=, client= or checkpoint=; with a checkpoint, stop at any time"
        )
    ways, above = Counter({start: 1}), list[int]()
    while len(ways) < BRANCHES and len(above) < min(BRANCHES, BRANCHES if counter.depth is None else counter.depth):
        if sum(len(state.legal_moves()) for state in ways) > MOST_BRANCHES:
            break
        following: Counter[State] = Counter()
        for state, count in ways.items():
            for move in state.legal_moves():
                following[state.after(move)] += count
        if not following:
            break
        above.append(sum(count for state, count in ways.items() if state.is_over))
        ways = following
    share = counter.memory_mb / (1 if runner.client is not None else worker_count(runner.workers))
    task = partial(counter.branch, list(ways), None if counter.depth is None else counter.depth - len(above), share)
    settings = counter.settings(start)
    chunks = runner.chunks(task, len(ways), 1, start, settings, label="counting complete games", unit="branches")
    below: list[int] = []
    done = 0
    try:
        for chunk, count in zip(chunks, ways.values(), strict=True):
            found = [count * int(games, 16) for games in chunk["by_move"].tolist()]
            below, done = [a + b for a, b in zip_longest(below, found, fillvalue=0)], done + 1
    except UnfinishedCount:
        top = [*above, sum(count for state, count in ways.items() if state.is_over)]
        limit = f"memory_mb={counter.memory_mb:g} ({done} of {len(ways)} branches did)"
        raise counter.unfinished(limit, Count(sum(top), top, counter.meaning(len(above)))) from None
    return Count(sum(above) + sum(below), above + below, counter.meaning(counter.depth))
