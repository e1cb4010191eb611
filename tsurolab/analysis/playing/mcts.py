"""The Monte Carlo tree search agent."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tsurolab.analysis.playing import python_uct
from tsurolab.analysis.playing.agents import Seeded, turn_to_move
from tsurolab.analysis.playing.kernel_uct import KernelTree
from tsurolab.analysis.playing.uct_nodes import Floats
from tsurolab.errors import one_of, whole_number
from tsurolab.games.kernels import Words
from tsurolab.games.protocol import CHANCE, Move, State, as_state
from tsurolab.runner.progress import progress, tracked
from tsurolab.search.limits import Limits
from tsurolab.theory.lookup import theory_of

if TYPE_CHECKING:
    import pandas as pd

MOST_PLAYOUTS = 10**9


class Findings(NamedTuple):
    """What a search found for each root move."""

    moves: list[Move]
    visits: Words
    shares: Floats  # a column a seat; nan where there was no visit

    def ranking(self, seat: int) -> Words:
        return np.argsort(-(self.visits + np.where(self.visits, self.shares[:, seat], 0) / 2), kind="stable")


def hides_something(state: State) -> bool:
    """Whether the game keeps anything from a player."""
    return state.redealt(max(state.player, 0), np.random.default_rng(0)) is not state


@dataclass(frozen=True)
class MCTS(Seeded):
    """Monte Carlo tree search (UCT), with `playouts` playouts a move. It plays any game on the protocol.

    Each playout first deals afresh all that the mover cannot see (determinization). It follows the tree, and then plays
    at random to the end, where a seat's *share* is its points. In Tumbleweed it stops `horizon` plies beyond the tree,
    and a seat's share is the part of the board that it controls, with other cells split evenly. That plays far better
    than `horizon=None`, which plays to the end there too.

    Parameters
    ----------
    playouts : int
        The playouts for each call.
    seed : int
        The same seed and the same calls give the same answers.
    horizon : int or None
        In Tumbleweed, the random plies beyond the tree. `Engine` is far stronger there with any setting.
    passes : bool
        Whether to search passes by choice. Otherwise it makes one only where that wins at once.

    Examples
    --------
    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=3).start(red="e1", white="e2")
    >>> tl.MCTS(playouts=1000, seed=1).choose(state) in state.legal_moves()
    True
    """

    playouts: int = 1000
    seed: int = 0
    _: KW_ONLY
    horizon: int | None = 1
    passes: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "playouts", whole_number("playouts", self.playouts, 1, MOST_PLAYOUTS))
        if self.horizon is not None:
            object.__setattr__(self, "horizon", whole_number("horizon", self.horizon, 0, MOST_PLAYOUTS))
        one_of("passes", self.passes, True, False)

    def choose(self, state: State) -> Move:
        """The move with the most visits."""
        state = turn_to_move(state)
        if len(moves := state.legal_moves()) == 1:
            return moves[0]
        found = self._find(state, self.playouts)
        return found.moves[found.ranking(state.player)[0]]

    def analyse(self, state: State) -> "pd.DataFrame":
        """A row for each move searched, best first: its `visits`, and the mover's mean `share` in them."""
        import pandas as pd

        state = turn_to_move(state)
        found = self._find(state, self.playouts)
        return pd.DataFrame(
            {"visits": found.visits, "share": found.shares[:, state.player]},
            index=pd.Index(map(str, found.moves), name="move"),
        ).iloc[found.ranking(state.player)]

    def evaluate(self, state: State, move: Move | None = None) -> tuple[float, ...]:
        """Each seat's share after the best move, or after `move`, as far as the mover can see.

        Where chance moves next, all hands are taken as shown. At the end, shares are points, or in Tumbleweed
        the final score as parts of the board.
        """
        state = as_state(state)
        if move is not None:
            move = legal_move(turn_to_move(state), move)
        return self._shares(state, self.playouts, move)

    def _shares(self, state: State, playouts: int, only: Move | None = None) -> tuple[float, ...]:
        if not state.is_over:
            found = self._find(state, playouts, only)
            return tuple(found.shares[found.ranking(max(state.player, 0))[0]].tolist())
        theory = theory_of(state)
        if self.horizon is None or theory.estimator() is None:
            return tuple(map(float, state.points()))
        share = 0.5 + 0.5 * theory.margin_bounds(state, (), *[theory.final_score(state)] * 2)[0] / (
            theory.most_margin or 1
        )
        return share, 1 - share

    def _find(self, state: State, playouts: int, only: Move | None = None) -> Findings:
        hidden, searched = hides_something(state), state if self.passes else state.without_voluntary_passes()
        if state.player == CHANCE:
            return grow(searched, [None], hidden, playouts, self._rng, self.horizon)
        allowed = searched.legal_moves()
        moves = winning_passes(state, searched) or allowed if only is None else [only]
        if moves[0] not in allowed or offers_swap(state):
            return self._one_by_one(state, moves, playouts)
        if not hidden and offers_swap(state.after(moves[0])):
            # Set-ups far outnumber playouts, so a sample of them shares the search.
            sample = self._rng.permutation(len(moves))[: math.isqrt(playouts)]
            return self._one_by_one(state, [moves[number] for number in sample], playouts)
        return grow(searched, moves, hidden, playouts, self._rng, self.horizon)

    def _one_by_one(self, state: State, moves: list[Move], playouts: int) -> Findings:
        """A search of its own after each move, for the moves that a tree cannot follow: passes and the pie rule."""
        state = state.redealt(state.player, self._rng)
        each, children = max(1, playouts // len(moves)), [state.after(move) for move in moves]
        shares = {child: self._shares(child, each) for child in dict.fromkeys(children)}
        rows = [
            shares[child][:: -1 if state.swaps_seats(move) else 1] for move, child in zip(moves, children, strict=True)
        ]
        return Findings(moves, np.full(len(moves), each), np.array(rows))


def winning_passes(state: State, without_passes: State) -> list[Move]:
    """The passes by choice that win at once."""
    passes = () if without_passes is state else set(state.legal_moves()).difference(without_passes.legal_moves())
    return [move for move in passes if state.after(move).winners == (state.player,)]


def grow(
    state: State,
    moves: list[Move],
    hidden: bool,
    playouts: int,
    rng: np.random.Generator,
    horizon: int | None = None,
    limits: Limits | None = None,
) -> Findings:
    """One tree, for one move or for all. With `limits` it grows until one is met, and `playouts` only sizes it."""
    if (packed := state.packed()) is None:
        turns = tracked(range(playouts), "search", "playouts") if limits is None else _within(limits)
        visits, totals = python_uct.search(state, moves, hidden, turns, rng)
    else:
        tree, stream = KernelTree(state, packed, hidden, playouts, horizon), int(rng.integers(2**63))
        only = tree.code_of(str(moves[0]) if len(moves) == 1 and state.player != CHANCE else None)
        if limits is None:
            with progress("search", playouts, "playouts") as bar:
                tree.search(packed.board, stream, only, bar)
        else:
            tree.search_within(stream, only, limits)
        texts, visits, totals = tree.results()
        by_text = {str(move): move for move in moves}
        moves = [by_text.get(text) for text in texts]
    with np.errstate(invalid="ignore"):
        return Findings(moves, visits, totals / visits[:, None])


def _within(limits: Limits) -> Iterator[None]:
    while True:
        yield
        limits.spend(1)
        if limits.is_spent:
            return


def legal_move(state: State, given: Move) -> Move:
    """The member of `legal_moves()` that a move or its text stands for. An illegal one is refused by the rules."""
    moves, text = state.legal_moves(), str(given).strip()
    for move in moves:
        if str(move) == text:
            return move
    played = state.play(given)
    if isinstance(given, Hashable) and given in moves:  # several moves may lead to equal positions
        return moves[moves.index(given)]
    return next(move for move in moves if state.after(move) == played)


def offers_swap(state: State) -> bool:
    can_swap = type(state).swaps_seats is not State.swaps_seats
    return can_swap and any(map(state.swaps_seats, state.legal_moves()))
