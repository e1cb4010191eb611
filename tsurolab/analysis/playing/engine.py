"""The engine: the strongest search that we have for each game, within a limit of time or nodes."""

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tsurolab.analysis.playing.agents import Seeded, turn_to_move
from tsurolab.analysis.playing.endgames import Endgame
from tsurolab.analysis.playing.mcts import MOST_PLAYOUTS, grow, hides_something, legal_move, offers_swap, winning_passes
from tsurolab.errors import BadValue, as_list, one_of, whole_number
from tsurolab.games.protocol import Move, State
from tsurolab.search.heuristic import Heuristic, Line, Lookahead
from tsurolab.search.limits import Limits, positive
from tsurolab.theory.base import Theory
from tsurolab.theory.lookup import theory_of
from tsurolab.theory.pruning import Pruning

if TYPE_CHECKING:
    import pandas as pd

SECONDS = 0.1
NODES_A_SECOND = 500_000  # only to size tables and samples beforehand
SOLVER_NODES, SOLVER_SHARE, SOLVER_MB = 10_000, 0.75, 256  # with fewer nodes, the solver is not worth starting
ANSWER_SECONDS, TABLE_SECONDS = 0.0003, 0.001  # kept back from the search, for the work that follows it
UNSURE = 0.001  # only a proof gives a chance nearer to 0 or 1

_prepared: set[object] = set()  # the rules whose searches this process has compiled


class Verdict(NamedTuple):
    """What the engine makes of a move. Seats are those before it."""

    move: Move
    shares: tuple[float, ...]  # each seat's expected points
    margin: float = math.nan  # the mover's
    line: tuple[Move, ...] = ()  # what follows the move
    proved: bool = False


@dataclass(frozen=True)
class Engine(Seeded):
    """The strongest player in the library, for any game on the protocol.

    In Tumbleweed it searches by alpha-beta, under an evaluation that was fitted by self-play, and tries the exact
    solver near the end. In other games it uses Monte Carlo tree search, and in open-pool Tsuro the solver too. It never
    sees a hidden tile. It keeps nothing from one call to the next.

    Parameters
    ----------
    seconds : float, optional
        The time for each call, by the clock; 0.1 if there is no other limit. The first call for a game also compiles.
    nodes : int, optional
        The work for each call: positions whose moves are valued, or playouts. With this limit alone, the same position
        and seed always give the same answer. With both limits, the first that is met ends the search.
    seed : int
        Decides among moves that are nearly equal.
    solver : bool
        Whether to try the exact solver.

    Examples
    --------
    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=2).start(red="c1", white="c2")
    >>> tl.Engine(nodes=20_000).choose(state)
    'b1'
    >>> tl.Engine(nodes=20_000).analyse(state)[["win", "margin", "proved"]].to_dict("index")["b1"]
    {'win': 1.0, 'margin': 7.0, 'proved': True}
    """

    seconds: float | None = None
    nodes: int | None = None
    seed: int = 0
    _: KW_ONLY
    solver: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.nodes is not None:
            object.__setattr__(self, "nodes", whole_number("nodes", self.nodes, 1, 10**15))
        if self.seconds is not None or self.nodes is None:
            object.__setattr__(self, "seconds", SECONDS if self.seconds is None else positive("seconds", self.seconds))
        if self.seconds == math.inf and self.nodes is None:
            raise BadValue("with seconds=inf the engine would never move: give a finite time, or nodes too")
        one_of("solver", self.solver, True, False)

    def choose(self, state: State) -> Move:
        """The move to make. It puts all its effort into finding the best, and so looks deeper than `analyse`."""
        state, theory, limits = self._begin(state, ANSWER_SECONDS)
        if theory.heuristic() is None and len(moves := state.legal_moves()) == 1:
            return moves[0]
        endgame = self._endgame(state, theory, limits)
        with limits.part(1 - SOLVER_SHARE if endgame else 1):
            found = self._search(state, theory, None, limits, each=False)[0]
        return endgame.improved(found.move) if endgame and not found.proved else found.move

    def analyse(self, state: State, moves: Iterable[Move] | None = None) -> "pd.DataFrame":
        """A row for each legal move, or for each of `moves`, best first.

        `win` is the mover's chance of winning, with a shared win counted in part. `margin` is the mover's expected
        final lead, komi included, in a game that has one. `line` is the play expected, from the move on. `proved` says
        whether `win` is exact. Of the pie rule's set-ups, only a sample is searched unless `moves` names them.
        """
        import pandas as pd

        state = turn_to_move(state)
        if moves is not None:
            moves = list(dict.fromkeys(legal_move(state, move) for move in as_list("moves", moves, "moves")))
            if not moves:
                raise BadValue("moves is empty: name at least one, or leave it out for all")
        found = self._verdicts(state, moves)
        columns = {
            "win": [verdict.shares[state.player] for verdict in found],
            "margin": [verdict.margin for verdict in found],
            "line": [tuple(map(str, (verdict.move, *verdict.line))) for verdict in found],
            "proved": [verdict.proved for verdict in found],
        }
        return pd.DataFrame(columns, pd.Index([str(verdict.move) for verdict in found], name="move"))

    def _verdicts(self, state: State, moves: list[Move] | None = None) -> list[Verdict]:
        state, theory, limits = self._begin(state, TABLE_SECONDS)
        endgame = self._endgame(state, theory, limits)
        with limits.part(1 - SOLVER_SHARE if endgame else 1):
            found = self._search(state, theory, moves, limits, each=True)
        if endgame is None:
            return found
        bounds = endgame.bounds([verdict.move for verdict in found])
        found = [_within(v, *endgame.margins(bounds[v.move]), state.player) if v.move in bounds else v for v in found]
        return _ranked(found, state.player)

    def _begin(self, subject: State, reserve: float) -> tuple[State, Theory, Limits]:
        limits = Limits(
            self.seconds and max(self.seconds - reserve, self.seconds / 2), SOLVER_MB, self.nodes or math.inf
        )
        state = turn_to_move(subject)
        theory = theory_of(state)
        if (rules := (type(state), theory.state.game if theory.text_is_whole else None, self.solver)) not in _prepared:
            with limits.uncounted():
                self._search(state, theory, None, Limits(nodes=1), each=False)
                solvable = self.solver and state.seats == 2 and not hides_something(state)
                if solvable and (prover := theory.prover(Pruning(), limits)):
                    prover.prepare()
            _prepared.add(rules)
        return state, theory, limits

    def _endgame(self, state: State, theory: Theory, limits: Limits) -> Endgame | None:
        if not (
            self.solver and min(self.nodes or math.inf, NODES_A_SECOND * (self.seconds or math.inf)) >= SOLVER_NODES
        ):
            return None
        prover = theory.prover(Pruning(), limits) if theory.is_endgame(state) else None
        return Endgame(state, theory, prover, limits) if prover else None

    def _search(
        self, state: State, theory: Theory, moves: list[Move] | None, limits: Limits, each: bool
    ) -> list[Verdict]:
        """Verdicts, best first: on `each` move, or on as few as it takes to find the best."""
        heuristic = theory.heuristic()
        if heuristic and heuristic.takes(state):
            found = self._by_alpha_beta(state, heuristic, moves, limits, each)
        elif offers_swap(state):
            found = self._one_by_one(state, moves or state.legal_moves(), limits)
        elif state.setup_of((legal := moves or state.legal_moves())[0]) and offers_swap(state.after(legal[0])):
            # Set-ups far outnumber what can be searched.
            count = min(len(legal), 1 + math.isqrt(nodes_in(limits)) // 8)
            sample = np.random.default_rng(self.seed).choice(len(legal), count, replace=False)
            found = self._one_by_one(state, moves or [legal[number] for number in sample], limits)
        else:
            found = self._by_playouts(state, legal, limits, each)
        return _ranked(found, state.player)

    def _by_alpha_beta(
        self, state: State, heuristic: Heuristic, moves: list[Move] | None, limits: Limits, each: bool
    ) -> list[Verdict]:
        record = heuristic.record(state)
        heuristic.vary(self.seed, record)
        search, spread = Lookahead(heuristic, record, nodes_in(limits)), heuristic.spread(record)

        def verdict(line: Line) -> Verdict:
            move, *rest = heuristic.line(line.moves)
            if line.depth == 1 and state.after(move).is_over:
                return Verdict(move, tuple(map(float, state.after(move).points())), line.margin, proved=True)
            win = min(max(0.5 + 0.5 * math.tanh(line.margin / spread / 2), UNSURE), 1 - UNSURE)
            return Verdict(move, _shares(win, state.player), line.margin, tuple(rest))

        if not each:
            return [verdict(search.best(record, limits))]
        codes = [heuristic.code(move) for move in moves or state.legal_moves()]
        return [verdict(line) for line in search.each(record, codes, limits)]

    def _by_playouts(self, state: State, moves: list[Move], limits: Limits, each: bool) -> list[Verdict]:
        rng = np.random.default_rng(self.seed)
        dealt = state.redealt(state.player, rng)
        searched = dealt.without_voluntary_passes()
        if not each and (winning := winning_passes(dealt, searched)):
            return self._one_by_one(dealt, winning, limits)
        allowed = searched.legal_moves()
        together = allowed if len(allowed) > 1 and set(allowed) <= set(moves) else []
        apart, found = [move for move in moves if move not in together and (each or move in allowed)], []
        for number, move in enumerate(apart):
            with limits.part(1 / (len(apart) - number + len(together))):
                found += self._tree(searched if move in allowed else dealt, [move], dealt is not state, limits, rng)
        return found + (self._tree(searched, together, dealt is not state, limits, rng) if together else [])

    @staticmethod
    def _tree(state: State, moves: list[Move], hidden: bool, limits: Limits, rng: np.random.Generator) -> list[Verdict]:
        found = grow(state, moves, hidden, min(nodes_in(limits), MOST_PLAYOUTS), rng, limits=limits)
        return [Verdict(found.moves[n], tuple(found.shares[n].tolist())) for n in found.ranking(state.player)]

    def _one_by_one(self, state: State, moves: list[Move], limits: Limits) -> list[Verdict]:
        """A search of its own after each move, for those that no tree can follow, as under the pie rule."""
        children, replies, found = [state.after(move) for move in moves], {}, []
        distinct = dict.fromkeys(children)
        for number, child in enumerate(distinct):
            if child.is_over:
                replies[child] = Verdict(None, tuple(map(float, child.points())), proved=True)
            else:
                with limits.part(1 / (len(distinct) - number)):
                    replies[child] = self._search(child, theory_of(child), None, limits, each=False)[0]
        for move, child in zip(moves, children, strict=True):
            reply, swaps = replies[child], state.swaps_seats(move)
            margin = reply.margin if (child.player == state.player) != swaps else -reply.margin
            line = () if child.is_over else (reply.move, *reply.line)
            found.append(Verdict(move, reply.shares[:: -1 if swaps else 1], margin, line, child.is_over))
        return found


def nodes_in(limits: Limits) -> int:
    return max(1, int(min(limits.nodes_left, NODES_A_SECOND * limits.seconds_left)))


def _shares(win: float, seat: int) -> tuple[float, float]:
    return (1 - win, win) if seat else (win, 1 - win)


def _ranked(found: list[Verdict], seat: int) -> list[Verdict]:
    """Best first. Moves that no playout reached, and so have no value, come last."""
    keys = np.nan_to_num([(-verdict.margin, -verdict.shares[seat]) for verdict in found], nan=1.0)
    return [found[number] for number in np.lexsort(keys.T)]


def _within(verdict: Verdict, low: float, high: float, seat: int) -> Verdict:
    """A verdict that keeps to proved bounds on its margin."""
    least, most = (0.5 + 0.5 * float(np.sign(bound)) for bound in (low, high))
    win = least if least == most else min(max(verdict.shares[seat], least), most)
    margin = float(np.clip(verdict.margin, low, high))
    return verdict._replace(shares=_shares(win, seat), margin=margin, proved=least == most)
