"""How fair Tumbleweed's set-ups are."""

from collections.abc import Iterable
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from tsurolab.analysis.playing.bulk_games import SearchedGames
from tsurolab.analysis.playing.engine import Engine
from tsurolab.analysis.playing.selfplay import MOST_GAMES, checked_playouts, points_of, run
from tsurolab.analysis.runs import Runner
from tsurolab.errors import BadValue, TooLarge, as_list, one_of, shown, whole_number
from tsurolab.games.protocol import has_rules_of
from tsurolab.games.tumbleweed.board import Board, Cell, axial, cell_name
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.chunks import seed_key
from tsurolab.runner.files import PathLike
from tsurolab.stats import student_quantile, wilson
from tsurolab.studies.play.engine_games import EngineGames, Setup

LARGEST_SIZE = 20
PLAYOUTS, NODES = 300, 1000


def fairness(
    game: Tumbleweed,
    red: Cell | None = None,
    games: int = 32,
    playouts: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    *,
    engine: Engine | None = None,
    setups: Iterable[str | tuple[Cell, Cell]] | None = None,
    resign: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """Red's mean `points` and its `mean_margin` from each set-up, in `games` games of an `engine` against itself.

    Given `red`, there is a row for each White cell. Given `setups`, such as `["o2,i8"]`, there is a row for each of
    those. With neither, there is one for each set-up up to symmetry. Set-ups that are turns or reflections of each
    other share their games, except under a subclass's rules. `low` and `high` bound a 95% interval for the points, and
    `margin_low` and `margin_high` for the margin: for this player, and not for perfect play. If all of a set-up's games
    end alike, the margin's interval has no width, which proves nothing.

    The engine is by default `Engine(nodes=1000)`. It plays to the end, without its solver, and with noise on its
    moves so that the games try many openings. `playouts` has `MCTS(playouts)` play instead, or with 0 random moves,
    and gives no margins. That player resigns when far behind, unless `resign=False`. For a subclass the default is 300
    playouts, and nobody resigns. `seed` takes the place of the engine's own.

    The set-up nearest to even was partly lucky to get there, and another strength may find it several cells from even.
    Measure it again, with another seed and more nodes, before you quote it.

    >>> import tsurolab as tl
    >>> table = fairness(tl.Tumbleweed(size=3), red="e1", games=4)
    >>> len(table), list(table)
    (17, ['red', 'white', 'games', 'points', 'low', 'high', 'mean_margin', 'margin_low', 'margin_high'])
    """
    if not isinstance(game, Tumbleweed):
        raise BadValue(f"fairness takes a game of Tumbleweed, such as Tumbleweed(size=5), not {shown(game)}")
    if game.size > LARGEST_SIZE:
        raise TooLarge(f"size {game.size:,} has too many set-ups to play out; the limit is size {LARGEST_SIZE}")
    games = whole_number("games", games, 1)
    one_of("resign", resign, True, False)
    if engine is not None and not (isinstance(engine, Engine) and playouts is None):
        raise BadValue(f"give playouts or an engine such as tl.Engine(nodes=5000), not engine={shown(engine)}")
    wanted = listed_setups(game, red, setups)
    start = game.start().without_voluntary_passes()
    built_in = has_rules_of(start, TumbleweedState)
    images = [least_image(game.board, setup) if built_in else setup for setup in wanted]
    played = sorted(set(images))
    if games * len(played) > MOST_GAMES:
        raise TooLarge(f"{len(played):,} set-ups with games={shown(games)} each pass the limit of {MOST_GAMES:,} games")
    table, runner = pd.DataFrame(played, columns=["red", "white"]), Runner(workers, client, checkpoint)
    about: dict[Any, Any]
    if engine is None and (playouts is not None or not built_in):
        playouts, resign = checked_playouts(PLAYOUTS if playouts is None else playouts), bool(resign) and built_in
        openings = tuple((",".join(setup), "red") for setup in played)
        task = SearchedGames(start, seed_key(seed), playouts, openings, games, resign=resign)
        points = points_of(run(task, games * len(played), *runner), 2)[:, 0]
        table = table.assign(games=games, points=points.reshape(-1, games).mean(axis=1))
        about = {"playouts": playouts, "resign": resign}
    else:
        engine = engine or Engine(nodes=NODES)
        points, margins = engine_results(start, played, games, engine, whole_number("seed", seed), runner)
        table = summarised(table.assign(margins=list(margins))).assign(points=points.mean(axis=1))
        about = engine_attrs(engine)
    table.attrs = {"size": game.size, "seed": int(seed), **about}
    table.attrs |= {name: value for name in ("playable", "komi") if (value := getattr(game, name))}
    return looked_up(table, wanted, images)


def engine_attrs(engine: Engine) -> dict[Any, Any]:
    effort = [f"{engine.nodes:,} nodes"] if engine.nodes else []
    effort += [f"{engine.seconds:g} s"] if engine.seconds else []
    return {"playouts": engine.nodes, "resign": False, "engine": " or ".join(effort)}


def engine_results(
    start: TumbleweedState, setups: list[Setup], games: int, engine: Engine, seed: int, runner: Runner
) -> Any:
    """Red's points and Red's margins, each with a row for a set-up and a column for a game."""
    task, settings = EngineGames(start, engine, seed, tuple(setups), games), {"seed": seed, "setups": setups}
    settings |= {"each": games, "engine": str(engine.reseeded(0))}
    chunks = runner.chunks(task, games * len(setups), 4, start, settings, label="self-play", any_size=True)
    return np.concatenate([chunk["games"] for chunk in chunks]).T.reshape(2, -1, games)


def summarised(table: pd.DataFrame) -> pd.DataFrame:
    """A table with a list of Red's `margins` in each row, with that replaced by its means and Student's interval."""
    rows = []
    for margins in map(np.array, table["margins"]):
        count, mean = len(margins), margins.mean()
        reach = student_quantile(0.975, count - 1) * margins.std(ddof=1) / count**0.5 if count > 1 else np.nan
        rows.append((count, (1 + np.sign(margins).mean()) / 2, mean, mean - reach, mean + reach))
    found = pd.DataFrame(rows, table.index, ["games", "points", "mean_margin", "margin_low", "margin_high"])
    joined = table.drop(columns="margins").join(found)
    joined.attrs = dict(table.attrs)
    return with_intervals(joined)


def with_intervals(table: pd.DataFrame) -> pd.DataFrame:
    table = table.drop(columns=["low", "high"], errors="ignore")
    for place, (name, ends) in enumerate(zip(("low", "high"), wilson(table["points"], table["games"]), strict=True), 1):
        table.insert(list(table).index("points") + place, name, ends)
    return table


def listed_setups(
    game: Tumbleweed, red: Cell | None, setups: Iterable[str | tuple[Cell, Cell]] | None = None
) -> list[Setup]:
    """The rows that `fairness` is asked for."""
    board = game.board
    free = [name for number, name in enumerate(board.names) if number != board.index((0, 0))]
    if setups is not None:
        if red is not None or not (given := as_list("setups", setups, "set-ups such as ['a1,a2']")):
            raise BadValue(f"give either red= or a list of set-ups such as ['a1,a2'], not setups={shown(setups)}")
        return [_checked(game, setup) for setup in given]
    if red is not None:
        name = cell_name(game.size, axial(game.size, red))
        return [_checked(game, (name, white)) for white in free if white != name]
    if not has_rules_of(game.start(), TumbleweedState):
        return list(permutations(free, 2))
    reds = [name for name in free if all(to[board.index(name)] >= board.index(name) for to in board.symmetries)]
    pairs = [(name, white) for name in reds for white in free if white != name]
    return [setup for setup in pairs if least_image(board, setup) == setup]


def _checked(game: Tumbleweed, setup: object) -> Setup:
    cells = setup.split(",") if isinstance(setup, str) else as_list("a set-up", setup, "two cells")
    if len(cells) != 2:
        raise BadValue(f"a set-up is Red's cell and White's, as in 'a1,a2', not {shown(setup)}")
    board = game.start(*cells).board
    return board.names[board.index(cells[0])], board.names[board.index(cells[1])]


def least_image(board: Board, setup: Setup) -> Setup:
    """Of a set-up's turns and reflections, the first in reading order."""
    red, white = min((to[board.index(setup[0])], to[board.index(setup[1])]) for to in board.symmetries)
    return board.names[red], board.names[white]


def looked_up(played: pd.DataFrame, wanted: list[Setup], images: list[Setup]) -> pd.DataFrame:
    """A row with its interval for each set-up wanted, from the row of its image in a table of those played."""
    found = played.set_index(["red", "white"]).loc[pd.MultiIndex.from_tuples(images)].reset_index(drop=True)
    table = with_intervals(pd.DataFrame(wanted, columns=["red", "white"]).join(found))
    table.attrs = dict(played.attrs)
    return table
