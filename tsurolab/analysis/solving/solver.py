"""`solve`: picks a search, keeps it within its limits, and turns its bounds into a `Solution`."""

import math
import random
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

import numpy as np

from tsurolab.analysis.merging import check_equality
from tsurolab.analysis.solving.expectimax import Expectimax
from tsurolab.analysis.solving.solution import Solution
from tsurolab.errors import BadValue, TooLarge, one_of, shown, whole_number
from tsurolab.games.fingerprints import fingerprint
from tsurolab.games.played import walk
from tsurolab.games.protocol import CHANCE, Game, Move, State, as_state
from tsurolab.games.variants import warn_of_python_rules
from tsurolab.runner.arguments import formerly
from tsurolab.runner.checkpoints import Checkpoint
from tsurolab.runner.files import PathLike
from tsurolab.runner.identity import Sampled
from tsurolab.search.limits import Limits
from tsurolab.search.prover import Bounds, Score, is_settled
from tsurolab.theory.lookup import theory_of
from tsurolab.theory.pruning import Pruning

SECONDS = 60.0
MEMORY_MB = 512
TOO_LARGE_SECONDS = 2.0  # even such a position may have a quick win
PROBE_NODES = 2000  # for a shallow probe of a move
CHECKPOINT_LAYOUT = 1  # of keys and entries


@formerly(state="game")
def solve(
    game: Game | State,
    *,
    margin: bool = True,
    each_move: bool = False,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = MEMORY_MB,
    checkpoint: PathLike | None = None,
    pruning: Pruning | None = None,
    kernel: bool = True,
) -> Solution:
    """Find who wins a position of a two-player game under best play, with every hand shown.

    Parameters
    ----------
    game
        A position, or a game from its set-up on.
    margin
        Whether to find by how much a Tumbleweed position is won. Asking only who wins is cheaper.
    each_move
        Whether to solve the position after every legal move too.
    seconds, nodes
        Limits on the time (`math.inf` for none) and on the positions made. Given neither, the limit is a minute, and a
        position far too large raises `TooLarge`.
    memory_mb
        The most that the transposition table may take.
    checkpoint
        A file that lets a later call go on with the work.
    pruning
        A `Pruning`, to switch some of Tumbleweed's short cuts off.
    kernel
        False searches with the Python rules alone, which is far slower and serves as a check.

    Returns
    -------
    Solution
        The `value`, `winners`, `margin` and a `line` of best play. At a limit it is not `finished`, and holds proved
        bounds and no guess.

    Examples
    --------
    >>> import tsurolab as tl
    >>> solution = tl.solve(tl.Tumbleweed(size=2).start(red="c1", white="c2"), each_move=True)
    >>> solution.winners, solution.margin, solution.best_moves
    ((0,), 7, ('b1',))
    """
    given = _two_player_state(game)
    root = as_state(theory_of(given).counting_aids().safe_to_merge())
    for name, switch in (("margin", margin), ("each_move", each_move), ("kernel", kernel)):
        one_of(name, switch, True, False)
    if not isinstance(pruning, Pruning | None):
        raise BadValue(f"pruning must be a Pruning, such as tl.Pruning(seed=1), not {shown(pruning)}")
    check_equality(root, counting=False)
    started = time.monotonic()
    with ExitStack() as stack:
        limits = stack.enter_context(limited(seconds, nodes, memory_mb))
        prover = Expectimax(theory_of(root), pruning or Pruning(), limits, bool(kernel))
        with limits.at_most(seconds=TOO_LARGE_SECONDS):
            too_large = seconds is None and nodes is None and prover.is_too_large(root)
        if kernel and not (too_large or prover.is_compiled) and root.packed() is not None:
            warn_of_python_rules(root, "no compiled search takes this position")
        if checkpoint is not None:
            stack.enter_context(_resuming(checkpoint, root, prover, bool(kernel)))
        solver = _Solver(prover, prover.top if margin else 1)
        if too_large:
            with limits.at_most(seconds=TOO_LARGE_SECONDS):
                probe = solver.solution(root, with_line=False)
            if not probe.finished:
                advice = limits.obstacle or "give a limit in seconds to search it anyway"
                raise TooLarge(f"this position is far too large to solve ({probe.verdict}): {advice}")
        solution = solver.solution(root)
        if each_move:
            solution = solver.with_moves(root, solution)
        reason = None if solution.finished else limits.obstacle
        return replace(solution, nodes=limits.nodes, seconds=time.monotonic() - started, start=given, reason=reason)


def _two_player_state(subject: State | Game) -> State:
    state = as_state(subject)
    if state.seats != 2:
        raise BadValue(f"only games of two players can be solved, and this one has {state.seats}")
    try:
        hash(state)
    except TypeError as error:
        raise BadValue(f"a position must be immutable and hashable to be solved ({error})") from error
    return state


def limited(seconds: float | None, nodes: int | None, memory_mb: float) -> AbstractContextManager[Limits]:
    most = math.inf if nodes is None else whole_number("nodes", nodes, 1)
    return Limits(SECONDS if seconds is None and nodes is None else seconds, memory_mb, most).showing("solving")


@contextmanager
def _resuming(path: PathLike, root: State, prover: Expectimax, kernel: bool) -> Iterator[None]:
    sample = [] if prover.theory.text_is_whole else _sample(root)
    settings = {"work": "solve", "layout": CHECKPOINT_LAYOUT, "position": str(root), "a game from there": sample}
    if isinstance(rules := fingerprint(root), Sampled):
        settings["rules"] = rules
    with closing(Checkpoint(path, settings | asdict(prover.pruning) | {"kernel": kernel})) as saved:
        if 0 in saved.finished:
            prover.restore(chunk := saved[0])
            prover.limits.carry_over(int(chunk["nodes"]))

        def save() -> None:
            saved[0] = {"nodes": np.array(prover.limits.nodes), **prover.saved()}

        prover.limits.save = save
        try:
            yield
        finally:
            save()


def _sample(state: State) -> list[str]:
    """Some random moves, to tell apart positions of a user's game that print alike."""
    rng = random.Random(0)
    turns = walk(state, lambda moves: rng.choice(sorted(moves, key=str)), 100)
    return [f"{move} of {len(moves)}" for _, moves, move in turns]


class _Solver:
    """Scores beyond `window` either way are not told apart."""

    def __init__(self, prover: Expectimax, window: int) -> None:
        self._prover, self._window, self._limits, self._theory = prover, window, prover.limits, prover.theory

    def solution(self, state: State, with_line: bool = True) -> Solution:
        before = self._limits.nodes
        bounds = self._prover.narrow(state, -self._window, self._window)
        finished = is_settled(bounds, -self._window, self._window)
        line = self._line(state, max(-self._window, min(self._window, bounds[0]))) if finished and with_line else ()
        margins, sides = None, self._theory.sides_at(state)
        if self._theory.most_margin is not None:
            margins = self._theory.margin_bounds(state, line, int(bounds[0]), int(bounds[1]))
            finished &= not with_line or self._window == 1 or margins[0] == margins[1]
        low, high = (Fraction(1 + max(-1, min(1, bound)), 2) for bound in bounds)
        winners: tuple[int, ...] | None = (0,) if low == 1 else (1,) if high == 0 else None
        if low == high == Fraction(1, 2) and self._is_sure_draw(state, line):
            winners = (0, 1)
        nodes = self._limits.nodes - before
        return Solution(
            finished,
            (low, high),
            winners,
            line,
            margins,
            nodes=nodes,
            sides=sides,
            start=state,
            margin_side=self._theory.sides[0],
        )

    def with_moves(self, state: State, solution: Solution) -> Solution:
        """Each move's result is told from the seats as they are before it."""
        moves: dict[str, Solution] = {}
        for move in state.legal_moves():
            if self._limits.is_spent:
                return replace(solution, finished=False, moves=moves)
            after = self.solution(state.after(move))
            if state.swaps_seats(move):
                winners = after.winners and tuple(sorted(1 - seat for seat in after.winners))
                after = replace(after, bounds=(1 - after.bounds[1], 1 - after.bounds[0]), winners=winners)
            moves[str(move)] = replace(after, sides=solution.sides)
        finished = solution.finished and all(after.finished for after in moves.values())
        best = None
        if finished and state.player != CHANCE:
            best = tuple(text for text, after in moves.items() if self._merit(after) == self._merit(solution))
        return replace(solution, finished=finished, moves=moves, best_moves=best)

    def _merit(self, solution: Solution) -> tuple[Any, ...]:
        return solution.value, abs(solution.margin or 0) if self._window > 1 else 0

    def _line(self, state: State, score: Score) -> tuple[Move, ...]:
        line, seen = [], {state}
        while not state.is_over and state.player != CHANCE and (found := self._best_move(state, score, seen)):
            line.append(found[0])
            score = -score if state.swaps_seats(found[0]) else score
            state = found[1]
            seen.add(state)
        return tuple(line)

    def _best_move(self, state: State, score: Score, seen: set[State]) -> tuple[Move, State] | None:
        """A move that keeps `score`. A shallow probe of each comes first, as one is often known already."""
        sign = 1 if state.player == 0 else -1
        moves = self._prover.candidates(state)
        is_lost = sign * score == -self._window
        if is_lost:
            moves = self._theory.longest_defences(state, moves)
        for allowance in (PROBE_NODES, math.inf):
            undecided = []
            for move in moves:
                if self._limits.is_spent:
                    return None
                child, side = state.after(move), -sign if state.swaps_seats(move) else sign
                if child in seen:
                    continue
                if is_lost:  # nothing could be worse
                    return move, child
                with self._limits.at_most(allowance):
                    low, high = self._for_mover(child, side, sign * score)
                if low >= sign * score:
                    return move, child
                if high >= sign * score:
                    undecided.append(move)
            moves = undecided
        return None

    def _for_mover(self, child: State, side: int, wanted: Score) -> Bounds:
        if side == 1:
            return self._prover.narrow(child, wanted - 1, wanted)
        low, high = self._prover.narrow(child, -wanted, 1 - wanted)
        return -high, -low

    def _is_sure_draw(self, state: State, line: tuple[Move, ...]) -> bool:
        """Whether best play from a position of score 0 ends in a draw however chance falls."""
        if not self._theory.has_chance:
            return True
        waiting, seen = [(state, line)], {state}
        while waiting:
            state, line = waiting.pop()
            for move in line:
                state = state.after(move)
            if not state.is_over and state.player != CHANCE:
                return False
            for outcome, chance in state.chances():
                if chance and (child := state.after(outcome)) not in seen:
                    if self._prover.narrow(child, -1, 1) != (0, 0):
                        return False
                    seen.add(child)
                    waiting.append((child, self._line(child, 0)))
        return True
