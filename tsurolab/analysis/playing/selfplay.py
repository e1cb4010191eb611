"""The search against itself or against random play, as a DataFrame with a row a game."""

from typing import Any

import numpy as np
import pandas as pd

from tsurolab.analysis.playing.bulk_games import BRANCHING, EXTRAS, LENGTH, WINNERS, SearchedGames
from tsurolab.analysis.playing.mcts import MOST_PLAYOUTS
from tsurolab.analysis.playing.uct_nodes import Floats
from tsurolab.analysis.random_play.simulation import seat_tuples
from tsurolab.analysis.runs import Runner
from tsurolab.errors import whole_number
from tsurolab.games.kernels import Words
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.runner.chunks import seed_key
from tsurolab.runner.files import PathLike
from tsurolab.runner.resources import check_memory

MOST_GAMES = 10_000_000
TABLE_BYTES = 60  # for a game's row of the DataFrame, while it is built
SEARCHER_BYTES = 270  # for all of a game of `search_against_random`, likewise


def self_play(
    game: Game | State,
    games: int = 100,
    playouts: int = 1000,
    seed: int = 0,
    workers: int | None = None,
    *,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """Games to the end with `MCTS(playouts)` in every seat, in the columns of `simulate`, so `summarise` takes them.

    As there, set-ups are drawn by lot and nobody passes by choice. `playouts=0` plays at random.

    >>> import tsurolab as tl
    >>> list(self_play(tl.Tumbleweed(size=3), games=4, playouts=100))
    ['red', 'white', 'length', 'winners', 'branching', 'margin']
    """
    task = SearchedGames(as_state(game, passes=False), seed_key(seed), checked_playouts(playouts))
    return games_table(task, run(task, games, workers, client, checkpoint), seed)


def search_against_random(
    game: Game | State,
    games: int = 1000,
    playouts: int = 200,
    seed: int = 0,
    workers: int | None = None,
    *,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """Games in which one seat plays `MCTS(playouts)` and all the others play at random. Set-ups are drawn by lot.

    The `searcher` takes each seat in turn, and `searcher_points` is its share of the win. The other columns are
    `length`, `winners`, `branching` and the game's own measures, as in `simulate`.

    >>> import tsurolab as tl
    >>> games = search_against_random(tl.Tsuro(players=2), games=100, playouts=50, seed=1)
    >>> bool(games.searcher_points.mean() > 0.6)
    True
    """
    start, total = as_state(game, passes=False), whole_number("games", games, 1, MOST_GAMES)
    check_memory(f"{total:,} games", total * SEARCHER_BYTES)
    task = SearchedGames(start, seed_key(seed), whole_number("playouts", playouts, 1, MOST_PLAYOUTS), alone=True)
    settings = {"seats": start.seats, "playouts": task.playouts, "seed": int(seed)}
    runner, size = Runner(workers, client, checkpoint), start.seats * task.chunk_size
    chunks = runner.chunks(task, total, size, start, settings, label="search against random", any_size=True)
    rows, seats = np.concatenate([chunk["games"] for chunk in chunks]), np.arange(total) % start.seats
    frame = games_table(task, rows, seed).drop(columns=list(task.setup), errors="ignore")
    frame.insert(0, "searcher", pd.Series(seats, dtype="category"))
    frame.insert(1, "searcher_points", points_of(rows, start.seats)[np.arange(total), seats])
    return frame


def games_table(task: SearchedGames, rows: Words, seed: int) -> pd.DataFrame:
    extras = dict(zip(task.extras, rows.T[EXTRAS:], strict=True))
    columns: dict[str, Any] = {
        name: pd.Categorical.from_codes(codes, pd.Index(labels))
        for name, labels in task.setup.items()
        if (codes := extras.pop(name))[0] >= 0  # a set-up made before the start is no part of these games
    }
    winners = seat_tuples(rows[:, WINNERS]).tolist()
    with np.errstate(invalid="ignore"):
        columns |= {"length": rows[:, LENGTH], "winners": winners, "branching": rows[:, BRANCHING] / rows[:, LENGTH]}
    frame = pd.DataFrame(columns | {name: extras[name] + task.measures[name] for name in extras})
    frame.attrs = {"start": str(task.start), "seats": task.start.seats, "playouts": task.playouts, "seed": int(seed)}
    return frame


def checked_playouts(playouts: int) -> int:
    return whole_number("playouts", playouts, 0, MOST_PLAYOUTS)


def run(task: SearchedGames, games: int, workers: int | None, client: Any, checkpoint: PathLike | None) -> Words:
    """A task's games, on the common runner."""
    total = whole_number("games", games, 1, MOST_GAMES)
    columns = EXTRAS + len(task.extras) + task.kept_plies
    check_memory(f"{total:,} games", total * (16 * columns + TABLE_BYTES))  # the chunks, and then all in one array
    settings: dict[str, object] = {"seed's key": task.key, "playouts": task.playouts, "resign": task.resign}
    settings |= {"openings": task.openings, "each": task.each, "kept plies": task.kept_plies}
    runner = Runner(workers, client, checkpoint)
    chunks = runner.chunks(task, total, task.chunk_size, task.start, settings, label="self-play", any_size=True)
    return np.concatenate([chunk["games"] for chunk in chunks])


def points_of(rows: Words, seats: int) -> Floats:
    """Each game's points, a column a seat."""
    won = rows[:, WINNERS, None] >> np.arange(seats) & 1
    points: Floats = won / won.sum(axis=1, keepdims=True).clip(1)  # a game may have no winner
    return points
