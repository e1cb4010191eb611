"""The review of a recorded game."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from tsurolab.analysis.playing.engine import Engine, Verdict
from tsurolab.analysis.playing.mcts import MCTS, legal_move
from tsurolab.errors import BadValue, shown
from tsurolab.games.played import start_and_moves
from tsurolab.games.protocol import CHANCE, Move, State
from tsurolab.runner.chunks import Chunk, run_chunks, seed_key
from tsurolab.theory.lookup import theory_of

PLAYOUTS, NODES = 2000, 20_000


def review(
    game: Any,
    playouts: int | Engine | None = None,
    seed: int = 0,
    workers: int | None = None,
    *,
    engine: Engine | None = None,
) -> pd.DataFrame:
    """Go through a game, and find each move's value and a better move. These are a search's opinions, and no proofs.

    The search first chooses its own move. Then that and the move played are valued afresh and with equal effort, so
    that neither is flattered by having been picked. It knows only what the mover could see.

    Parameters
    ----------
    game : list of State, or any result that holds a game
        The game, such as `play_game` or `read_game` gives.
    playouts : int, optional
        Review with `MCTS(playouts)`, whose shares in Tumbleweed are parts of the board. An `Engine` may stand here too.
    seed : int
        Takes the place of the search's own seed.
    workers : int, optional
        The number of threads.
    engine : Engine, optional
        Review with this engine. Given neither, Tumbleweed gets `Engine(nodes=20_000)` and other games 2,000 playouts.

    Returns
    -------
    pandas.DataFrame
        A row for each move of a player, by ply: move number n leads to position number n. `share_0`, `share_1`, ... are
        the seats' chances of winning after it. `best` is the better move, if one was found, and `loss` is how much more
        it would have kept for the mover, so `.nlargest(3, "loss")` lists the three worst mistakes. An engine adds seat
        0's expected `margin` after the move, and the `line` that `best` begins.

    Examples
    --------
    >>> import tsurolab as tl
    >>> states = tl.play_game(tl.Tumbleweed(size=3).start(red="e1", white="a3"), ["random", "random"])
    >>> list(tl.review(states, engine=tl.Engine(nodes=500)))
    ['player', 'move', 'share_0', 'share_1', 'best', 'loss', 'margin', 'line']
    """
    (state, moves), turns = start_and_moves(game), []
    seats, agent, key = state.seats, _reviewer(state, playouts, engine), seed_key(seed) % 2**64
    for ply, given in enumerate(moves, start=1):
        move = legal_move(state, given)
        # Positions alone do not say which colour was taken under the pie rule, so there is nothing to judge.
        unsaid = isinstance(game, Iterable) and any(map(state.swaps_seats, state.legal_moves()))
        if state.player != CHANCE and not unsaid:
            turns.append((ply, state, move))
        state = state.after(move)

    def judge(number: int, _: int) -> Chunk:
        ply, state, move = turns[number]
        search = agent.reseeded(key + ply)
        played, best = _weigh(search, state, move)
        loss = best.shares[state.player] - played.shares[state.player]
        if not loss > 0:
            best, loss = played, 0.0
        # After the pie rule's swap, a seat means the other player.
        swaps = state.swaps_seats(move)
        margin = played.margin if state.player == swaps else -played.margin
        numbers = np.array([*played.shares[:: -1 if swaps else 1], loss, margin])
        return {"numbers": numbers, "line": np.array([str(step) for step in (best.move, *best.line)])}

    chunks, rows = run_chunks(judge, len(turns), 1, label="review", unit="moves", workers=workers), []
    for (_, state, move), chunk in zip(turns, list(chunks), strict=True):
        (*shares, loss, margin), line = chunk["numbers"], tuple(chunk["line"].tolist())
        rows.append((state.player, str(move), *shares, line[0], loss, margin, line))
    columns = ["player", "move", *(f"share_{seat}" for seat in range(seats)), "best", "loss", "margin", "line"]
    frame = pd.DataFrame(rows, pd.Index([turn[0] for turn in turns], name="ply"), columns)
    if isinstance(agent, MCTS):
        frame = frame.drop(columns=["margin", "line"])
        frame.attrs = {"playouts": agent.playouts, "seed": int(seed)}
    else:
        frame.attrs = {"playouts": agent.nodes, "engine": str(agent), "seed": int(seed)}
    return frame


def _reviewer(start: State, playouts: int | Engine | None, engine: Engine | None) -> Engine | MCTS:
    if engine is not None and not (isinstance(engine, Engine) and playouts is None):
        raise BadValue(f"give playouts or an engine such as tl.Engine(seconds=0.1), not engine={shown(engine)}")
    if playouts is not None:
        return playouts if isinstance(playouts, Engine) else MCTS(playouts)
    return engine or (Engine(nodes=NODES) if theory_of(start).heuristic() else MCTS(PLAYOUTS))


def _weigh(search: Engine | MCTS, state: State, move: Move) -> tuple[Verdict, Verdict]:
    """Verdicts on the move played and on the search's own choice."""
    best = search.choose(state)
    moves = list(dict.fromkeys([move, best]))
    if isinstance(search, MCTS):
        found = {each: Verdict(each, search.evaluate(state, each)) for each in moves}
    else:
        found = {verdict.move: verdict for verdict in search._verdicts(state, moves)}
    return found[move], found[best]
