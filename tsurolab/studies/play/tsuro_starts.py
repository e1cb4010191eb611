"""What a seat, a notch and a tile in the opening hand are worth in Tsuro."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tsurolab.analysis.playing.bulk_games import EXTRAS, SearchedGames
from tsurolab.analysis.playing.selfplay import checked_playouts, points_of, run
from tsurolab.analysis.playing.uct_nodes import Floats
from tsurolab.analysis.runs import may_use_kernel
from tsurolab.errors import BadValue, shown, whole_number
from tsurolab.games.protocol import CHANCE, has_rules_of
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.runner.chunks import seed_key
from tsurolab.runner.files import PathLike
from tsurolab.stats import Z_95


def start_values(
    game: Tsuro,
    games: int = 1000,
    playouts: int = 200,
    seed: int = 0,
    workers: int | None = None,
    *,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """The mean `points` of a player who has each seat, starts on each notch, or is dealt each tile.

    All seats play `MCTS(playouts)`, or at random with `playouts=0`. Notches and hands are given by lot, so a
    difference is their effect, and not that of who picks them. The index is the `kind` and the `name`. `cases` counts
    the players behind a row, `se` is its standard error, with a game as the unit, and `low` and `high` bound a 95%
    interval. Notches that are turns or reflections of each other share their cases, where the rules and
    the tiles have that symmetry.

    >>> import tsurolab as tl
    >>> values = start_values(tl.Tsuro(players=2), games=1000, playouts=0)
    >>> [len(values.loc[kind]) for kind in ("seat", "notch", "tile")]
    [2, 48, 35]
    """
    if not isinstance(game, Tsuro):
        raise BadValue(f"start_values takes a game of Tsuro, such as Tsuro(players=4), not {shown(game)}")
    start = dealt = game.start()
    drawers = []
    while dealt.player == CHANCE:
        drawers.append(dealt.drawer)
        dealt = dealt.after(dealt.legal_moves()[0])
    task = SearchedGames(
        start,
        seed_key(seed),
        checked_playouts(playouts),
        kept_plies=len(drawers),
        use_kernel=may_use_kernel(start, checkpoint),
    )
    rows = run(task, whole_number("games", games, 2), workers, client, checkpoint)
    points, seats = points_of(rows, game.players), np.arange(game.players)

    table = {("seat", str(seat)): _value(points, np.broadcast_to(seats == seat, points.shape)) for seat in seats}
    notches, starts = game.grid.notches, rows[:, EXTRAS : EXTRAS + game.players]
    symmetries = game.symmetries[: None if has_rules_of(start, TsuroState) else 1]
    kinds = [min(image(notch) for *_, image in symmetries) for notch in notches]
    values = {kind: _value(points, np.array([other == kind for other in kinds])[starts]) for kind in set(kinds)}
    table |= {("notch", str(notch)): values[kind] for notch, kind in zip(notches, kinds, strict=True)}
    draws = rows[:, EXTRAS + len(task.extras) :]
    for tile, code in sorted((task.text(code).split()[1], code) for code in np.unique(draws).tolist()):
        table["tile", tile] = _value(points, (draws == code) @ (np.array(drawers)[:, None] == seats))

    frame = pd.DataFrame(
        table.values(), pd.MultiIndex.from_tuples(table, names=["kind", "name"]), ["cases", "points", "se"]
    )
    frame["low"], frame["high"] = frame["points"] - Z_95 * frame["se"], frame["points"] + Z_95 * frame["se"]
    frame.attrs = {"players": game.players, "games": int(games), "playouts": task.playouts, "seed": int(seed)}
    if len(symmetries) < 8 or not (game.grid.is_standard and game.grid.rows == game.grid.columns):
        frame.attrs["notches"] = [str(kind) for kind in sorted(set(kinds))]  # those that differ, for the chart
    return frame


def _value(points: Floats, having: NDArray[np.bool_]) -> tuple[int, float, float]:
    """The cases, mean and standard error of the points of some players of each game."""
    totals, cases = (points * having).sum(axis=1), having.sum(axis=1)
    games = np.count_nonzero(cases)
    mean = totals.sum() / cases.sum() if games else np.nan
    # The players of one game share one point, so the error comes from each game's residual.
    squares = ((totals - mean * cases) ** 2).sum()
    return int(cases.sum()), mean, np.sqrt(squares * games / (games - 1)) / cases.sum() if games > 1 else np.nan
