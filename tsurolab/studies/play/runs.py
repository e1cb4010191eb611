"""The long runs behind `data/play`. Those of the engine keep each game's result, so that any can be played again."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tsurolab.analysis.playing.accuracy import random_positions, search_accuracy
from tsurolab.analysis.playing.engine import Engine
from tsurolab.analysis.playing.matches import play_matches
from tsurolab.analysis.playing.selfplay import self_play
from tsurolab.analysis.random_play.summary import summarise
from tsurolab.analysis.runs import Runner
from tsurolab.games import Seas, Tsuro, Tumbleweed
from tsurolab.runner.progress import tracked
from tsurolab.studies.play.engine_games import Setup, drawn_start, played
from tsurolab.studies.play.fairness_maps import engine_attrs, engine_results, least_image, listed_setups, summarised
from tsurolab.studies.play.fitting import fit
from tsurolab.studies.play.stored import record_of, rules_of, stored
from tsurolab.studies.play.tsuro_starts import start_values
from tsurolab.studies.store import Bulk, Record, command

QUICK, STRONG = 1000, 10_000  # nodes a move
# By size: Red's cell if there is only one, the games of a set-up, and the nodes.
MAPS = {3: (None, 6, 100_000), 4: (None, 60, QUICK), 5: (None, 24, QUICK), 6: (None, 16, QUICK), 8: ("o2", 20, QUICK)}
# By size: the set-ups and the games of each, in the round that picks the finalists and in the fresh one.
ROUNDS = {4: ((16, 100), (4, 300)), 5: ((16, 60), (4, 200)), 6: ((16, 50), (4, 150)), 8: ((10, 40), (3, 100))}
LADDER = {10: 100, 100: 100, QUICK: 100, STRONG: 30}  # nodes, and games of each set-up of size 3
STRONGER = {4: (40, 16), 6: (40, 12)}  # by size: the set-ups drawn by lot, and the games of each
# The set-ups of size 8 that people choose most often, according to alonamaloh/tumbleweed-play.
CHOSEN = ("n2,g9", "o2,i8", "o1,g9", "n2,j7", "o1,j7", "m3,g9", "n2,d9", "l4,d9")
CHOSEN_GAMES, OTHER_SETUPS, OTHER_GAMES = {QUICK: 80, STRONG: 24}, 40, 12
FORECAST_GAMES = {4: 240, 6: 200, 8: 80}  # by size
FORECAST_PLIES = 5  # from one forecast to the next: an odd number, so that both players make them
MATCHES: dict[str, tuple[Any, str, str, int]] = {
    "mcts": (Tumbleweed(6), "engine:100", "mcts:1000", 20),
    "tenfold": (Tumbleweed(6), "engine:1000", "engine:100", 100),
    "tenfold-again": (Tumbleweed(6), "engine:9000", "engine:900", 60),
    "tsuro-random": (Tsuro(2), "engine:1000", "random", 300),
    "tsuro-greedy": (Tsuro(2), "engine:1000", "greedy", 300),
}
PLAYOUTS, START_PLAYOUTS = 1000, 300  # of MCTS
LENGTH_GAMES: dict[Any, int] = {
    **{Tumbleweed(size): games for size, games in {3: 400, 4: 200, 5: 100, 6: 60, 8: 30}.items()},
    **{Tsuro(players): 200 for players in (2, 4, 8)},
    **{Seas(players): 60 for players in (2, 4, 8)},
}
RANDOM_STARTS, STRONG_STARTS = 2_000_000, {2: 60_000, 4: 20_000, 8: 20_000}  # games; by players


def margins_table(size: int, setups: list[Setup], games: int, nodes: int, seed: int, bulk: Bulk) -> pd.DataFrame:
    """A row for each set-up, with Red's margin in each game and all that it takes to play that again."""
    runner, engine = Runner(client=None, **bulk(f"{size}-{nodes}-{games}-{seed}")), Engine(nodes=nodes)
    margins = engine_results(Tumbleweed(size, voluntary_pass=False).start(), setups, games, engine, seed, runner)[1]
    table = pd.DataFrame(setups, columns=["red", "white"]).assign(margins=margins.astype(int).tolist())
    table.attrs = {"size": size, "seed": seed, **engine_attrs(engine)}
    return table


def _together(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Tables of `margins_table` as one, with their settings as columns."""
    parts = [
        part.assign(size=part.attrs["size"], nodes=part.attrs["playouts"], seed=part.attrs["seed"]) for part in tables
    ]
    table = pd.concat(parts, ignore_index=True)
    table.attrs = {}
    return table


def survey(size: int, bulk: Bulk) -> pd.DataFrame:
    red, games, nodes = MAPS[size]
    game = Tumbleweed(size)
    setups = list(dict.fromkeys(least_image(game.board, setup) for setup in listed_setups(game, red)))
    table = margins_table(size, setups, games, nodes, 1, bulk)
    table.attrs["red"] = red
    return table


def fairest(size: int, bulk: Bulk) -> pd.DataFrame:
    """Set-ups are picked by their mean margins, which are less noisy than their points."""
    (shortlisted, games), (finalists, last_games) = ROUNDS[size]
    surveyed = _nearest_even(stored(f"survey-{size}"), shortlisted)
    picking = margins_table(size, setups_of(surveyed), games, QUICK, 2, bulk).assign(survey=surveyed["points"])
    picked = _nearest_even(picking, finalists)
    table = margins_table(size, setups_of(picked), last_games, QUICK, 3, bulk)
    table.insert(2, "survey", picked["survey"])
    table.insert(3, "shortlist", picked["points"])
    table.attrs |= {"shortlisted": shortlisted, "shortlist_games": games}
    return table


def _nearest_even(table: pd.DataFrame, count: int) -> pd.DataFrame:
    return summarised(table).sort_values("mean_margin", key=abs, kind="stable", ignore_index=True).head(count)


def setups_of(table: pd.DataFrame) -> list[Setup]:
    return list(zip(table["red"], table["white"], strict=True))


def ladder(bulk: Bulk) -> pd.DataFrame:
    """Size 3, which is solved, with fewer nodes than its survey has."""
    setups = listed_setups(Tumbleweed(3), None)
    return _together([margins_table(3, setups, games, nodes, 1, bulk) for nodes, games in LADDER.items()])


def stronger(bulk: Bulk) -> pd.DataFrame:
    """Some of the surveys' set-ups again, with ten times the nodes."""
    drawn = {
        size: random.Random(1).sample(listed_setups(Tumbleweed(size), None), n) for size, (n, _) in STRONGER.items()
    }
    return _together(
        [margins_table(size, drawn[size], games, STRONG, 4, bulk) for size, (_, games) in STRONGER.items()]
    )


def chosen(bulk: Bulk) -> pd.DataFrame:
    """People's set-ups at two strengths, and others drawn by lot."""
    theirs = [(red, white) for red, white in (setup.split(",") for setup in CHOSEN)]
    others = random.Random(1).sample(listed_setups(Tumbleweed(8), None), OTHER_SETUPS)
    tables = [
        margins_table(8, theirs, games, nodes, 5, bulk).assign(by="people") for nodes, games in CHOSEN_GAMES.items()
    ]
    return _together([*tables, margins_table(8, others, OTHER_GAMES, QUICK, 5, bulk).assign(by="lot")])


def forecast_dice(size: int, number: int) -> random.Random:
    return random.Random(f"forecasts {size} {number}")


def forecast_game(size: int, number: int) -> tuple[float, list[int]]:
    """Red's points in a game that no fit has used, and `analyse`'s chances for Red along it, in thousandths."""
    engine, dice = Engine(nodes=QUICK), forecast_dice(size, number)
    state, chances = drawn_start(size, dice), []
    turns, margin = played(state, engine, dice)
    for ply, turn in enumerate(turns):
        if state.is_over:
            break
        if turn.contested and ply % FORECAST_PLIES == number % FORECAST_PLIES:
            win = engine.analyse(state)["win"].iloc[0]
            chances.append(round(1000 * (1 - win if state.player else win)))
        state = state.after(turn.move)
    return float(1 + np.sign(margin)) / 2, chances


def forecasts(bulk: Bulk) -> pd.DataFrame:
    games = [(size, number) for size, count in FORECAST_GAMES.items() for number in range(count)]
    rows = [(*game, *forecast_game(*game)) for game in tracked(games, "forecasting", "games")]
    return pd.DataFrame(rows, columns=["size", "game", "points", "chances"])


def match_points(name: str, games: int, **options: Any) -> list[float]:
    """The first agent's points in each of a match's first games."""
    game, *agents, _ = MATCHES[name]
    points = play_matches(game, agents, games, seed=1, **options)["points"]
    return [float(1 - each if number % 2 else each) for number, each in enumerate(points)]


def strength(bulk: Bulk) -> pd.DataFrame:
    rows = [
        (name, rules_of(game), agent, opponent, match_points(name, games, **bulk(name)))
        for name, (game, agent, opponent, games) in MATCHES.items()
    ]
    return pd.DataFrame(rows, columns=["match", "game", "agent", "opponent", "results"]).set_index("match")


def starts(players: int, games: int, playouts: int, bulk: Bulk) -> pd.DataFrame:
    return start_values(Tsuro(players), games, playouts, seed=1, **bulk("games"))


def lengths(bulk: Bulk) -> pd.DataFrame:
    rows = {}
    for number, (game, games) in enumerate(LENGTH_GAMES.items()):
        summary = summarise(self_play(game, games, PLAYOUTS, seed=1, **bulk(str(number))))
        rows[rules_of(game)] = [PLAYOUTS, games, *summary.loc[["length", "branching"]].to_numpy().ravel()]
    columns = ["playouts", "games", "length", "length_se", "branching", "branching_se"]
    return pd.DataFrame(rows.values(), pd.Index(rows, name="game"), columns)


def accuracy(bulk: Bulk) -> pd.DataFrame:
    playouts = (10, 30, 100, 300, 1000, 3000, 10_000)
    cases = {
        "Tumbleweed size 3, best margin": (random_positions(Tumbleweed(3), 12, 120, seed=1), True),
        "Tumbleweed size 3, best result": (random_positions(Tumbleweed(3), 10, 300, seed=2), False),
        "Open-pool Tsuro 3 by 3, best result": (
            random_positions(Tsuro(2, size=3, open_pool=True), 3, 150, seed=1),
            False,
        ),
    }
    tables = {
        name: search_accuracy(states, playouts, seed=1, margin=margin) for name, (states, margin) in cases.items()
    }
    return pd.concat(tables, names=["case"])


TABLES: dict[str, Callable[[Bulk], pd.DataFrame]] = {
    **{f"survey-{size}": partial(survey, size) for size in MAPS},
    **{f"fairest-{size}": partial(fairest, size) for size in ROUNDS},
    **{f"starts-random-{players}": partial(starts, players, RANDOM_STARTS, 0) for players in STRONG_STARTS},
    **{
        f"starts-strong-{players}": partial(starts, players, games, START_PLAYOUTS)
        for players, games in STRONG_STARTS.items()
    },
    "ladder": ladder,
    "stronger": stronger,
    "chosen": chosen,
    "forecasts": forecasts,
    "lengths": lengths,
    "strength": strength,
    "accuracy": accuracy,
}


def _record(name: str, bulk: Bulk) -> Record:
    table = TABLES[name](lambda part: bulk(f"{name}-{part}"))
    table.attrs["command"] = command(f"play/{name}")
    return record_of(table)


RUNS = {f"play/{name}": partial(_record, name) for name in TABLES} | {"play/evaluation": fit}
