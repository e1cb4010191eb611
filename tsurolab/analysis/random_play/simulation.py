"""Random play as DataFrames: a row a game, or a row a move number."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tsurolab.analysis.random_play import playouts
from tsurolab.analysis.random_play.playouts import RandomGames
from tsurolab.analysis.runs import Runner
from tsurolab.errors import TooLarge, rounded, whole_number
from tsurolab.games.protocol import Game, State
from tsurolab.runner.files import PathLike
from tsurolab.runner.resources import check_memory

MOST_ROWS = 200_000_000  # 6 to 8 GB
ROW_BYTES = 20  # length, winners and branching


def simulate(
    game: Game | State,
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    passes: bool = False,
    kernel: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """Play games in which every move is picked at random, and give a table with a row for each game.

    Each legal move is equally likely, and each draw or roll of the dice has its true probability.

    Parameters
    ----------
    game
        A game, whose set-up is then random too, or a position from which to play on.
    games
        How many games to play.
    seed
        It alone fixes the result, whatever the `workers` or the `client`.
    workers
        How many threads to use. By default, one for each core.
    passes
        Whether a player who could place may pass instead.
    kernel
        False plays by the Python rules: far slower, with other random numbers, as a second opinion.
    client
        A Dask client, to play on a cluster.
    checkpoint
        A file that keeps the finished work, so that the same call goes on from there after an interruption.

    Returns
    -------
    pandas.DataFrame
        Its columns are the set-up; `length`, the placements made; `winners`, a tuple of seats; `branching`, the mean
        number of legal moves at those placements; and the game's own measures, such as `survivors` or `margin`.

    Examples
    --------
    >>> import tsurolab as tl
    >>> list(tl.simulate(tl.Tsuro(players=2), games=100, seed=1))
    ['notch_0', 'notch_1', 'length', 'winners', 'branching', 'survivors']
    """
    task = RandomGames.of(game, seed, passes, kernel, checkpoint=checkpoint)
    if (games := whole_number("games", games, 1)) > MOST_ROWS:
        raise TooLarge(
            f"{rounded(games)} games are too many rows to hold (at most {MOST_ROWS:,}); by_move takes any number"
        )
    check_memory(f"a table of {games:,} games", games * (ROW_BYTES + 2 * len(task.setup) + 4 * len(task.measures)))
    setup = {name: np.empty(games, np.min_scalar_type(-len(labels) - 2)) for name, labels in task.setup.items()}
    measures = {name: np.empty(games, np.int32) for name in task.measures}
    length, winners, branching = np.empty(games, np.int32), np.empty(games, object), np.empty(games)
    first, description = 0, task.description(games, seed)
    for chunk in task.chunks(games, description, "random games", Runner(workers, client, checkpoint)):
        table = chunk["games"]
        rows = slice(first, first := first + table.shape[1])
        length[rows] = table[playouts.LENGTH]
        winners[rows] = seat_tuples(table[playouts.WINNERS])
        for row, seat in chunk.get("high_winners", np.empty(0)).tolist():
            winners[rows.start + row] += (seat,)
        with np.errstate(invalid="ignore"):  # a game with no placement has no branching
            branching[rows] = (table[playouts.CHOICES_HIGH] * 2.0**31 + table[playouts.CHOICES_LOW]) / length[rows]
        for values, found in zip([*setup.values(), *measures.values()], table[playouts.EXTRAS :], strict=True):
            values[rows] = found
    columns: dict[str, Any] = {
        name: pd.Categorical.from_codes(codes, pd.Index(task.setup[name]), validate=False)
        for name, codes in setup.items()
        if codes[0] >= 0  # a set-up made before the start is no part of these games
    }
    columns |= {"length": length, "winners": pd.Series(winners, dtype=object, copy=False), "branching": branching}
    columns |= {name: measures[name] + part if part else measures[name] for name, part in task.measures.items()}
    frame = pd.DataFrame(columns, copy=False)
    frame.attrs = description
    return frame


def by_move(
    game: Game | State,
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    passes: bool = False,
    kernel: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """The games of `simulate` with the same arguments, as a row for each placement number from 1.

    `games` counts those that made this placement, and `reached` is their share. `branching` is their mean number of
    legal moves at it. `survival` is the share of all players, in all games, who are still in until the next
    placement or the end. A column ending in `_se` is a standard error.

    >>> import tsurolab as tl
    >>> by_move(tl.Tsuro(players=2), games=100, seed=1).reached.loc[1].item()
    1.0
    """
    task = RandomGames.of(game, seed, passes, kernel, by_move=True, checkpoint=checkpoint)
    sums, games = np.zeros((0, playouts.SUMS)), whole_number("games", games, 1, 2**62)
    description = task.description(games, seed)
    for chunk in task.chunks(games, description, "random games by move", Runner(workers, client, checkpoint)):
        moves = chunk["moves"]
        sums = np.pad(sums, ((0, max(0, len(moves) - len(sums))), (0, 0)))
        sums[: len(moves)] += moves
    reached, seats, alive = sums[:, playouts.GAMES], task.start.seats, len(task.start.survivors)
    branching, branching_se = _mean(sums[:, playouts.BRANCHING], sums[:, playouts.BRANCHING_SQUARED], reached)
    left = games * alive - sums[:, playouts.PUT_OUT].cumsum()
    left_squared = games * alive**2 - sums[:, playouts.PUT_OUT_SQUARED].cumsum()
    survival, survival_se = _mean(left / seats, left_squared / seats**2, np.full(len(sums), games))
    frame = pd.DataFrame(
        {
            "games": reached.astype(np.int64),
            "reached": reached / games,
            "branching": branching,
            "branching_se": branching_se,
            "survival": survival,
            "survival_se": survival_se,
        },
        index=pd.RangeIndex(1, len(sums) + 1, name="move"),
    )
    frame.attrs = description
    return frame


def _seats(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)


_SEAT_TUPLES = np.fromiter(map(_seats, range(256)), object)


def seat_tuples(masks: NDArray[Any]) -> NDArray[np.object_]:
    # Rows share their tuples, so the column costs a pointer a game.
    return _SEAT_TUPLES.take(masks) if masks.max() < 256 else np.fromiter(map(_seats, masks.tolist()), object)


def _mean(total: NDArray[Any], squares: NDArray[Any], count: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    mean = total / count
    variance = np.maximum(squares / count - mean**2, 0)
    return mean, np.sqrt(variance / np.where(count > 1, count - 1, np.nan))
