"""The long runs behind `data/play`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from tsurolab.analysis.playing.accuracy import random_positions, search_accuracy
from tsurolab.analysis.playing.agents import GreedyAgent, RandomAgent
from tsurolab.analysis.playing.matches import play_matches
from tsurolab.analysis.playing.mcts import MCTS
from tsurolab.analysis.playing.ratings import standings
from tsurolab.analysis.playing.selfplay import self_play
from tsurolab.analysis.random_play.summary import summarise
from tsurolab.games import Seas, Tsuro, Tumbleweed
from tsurolab.stats import wilson
from tsurolab.studies.play.fairness_maps import fairness
from tsurolab.studies.play.fitting import fit
from tsurolab.studies.play.stored import record_of, rules_of, stored
from tsurolab.studies.play.tsuro_starts import start_values
from tsurolab.studies.store import Bulk, Record, command

QUICK, STRONG = 300, 1000  # playouts
# By size: Red's cell if there is only one, the games of a set-up, and the playouts.
MAPS = {3: (None, 200, QUICK), 4: (None, 400, QUICK), 5: (None, 150, 100), 6: (None, 100, 100), 8: ("o2", 100, 100)}
# By size: the set-ups and the games of each in every round. All rounds but the last pick the set-ups of the next.
ROUNDS = {
    4: ((40, 60), (16, 200), (8, 400), (5, 600)),
    5: ((64, 30), (24, 100), (10, 250), (5, 500)),
    6: ((80, 24), (32, 70), (10, 200), (5, 400)),
    8: ((36, 18), (14, 50), (6, 120), (4, 300)),
}
RANDOM_STARTS, STRONG_STARTS = 2_000_000, {2: 60_000, 4: 20_000, 8: 20_000}  # games; by players


def fairness_map(size: int, bulk: Bulk) -> pd.DataFrame:
    red, games, playouts = MAPS[size]
    table = fairness(Tumbleweed(size), red, games, playouts, seed=1, **bulk("games")).drop(columns=["low", "high"])
    table.attrs["red"] = red
    return table


def fairest(size: int, bulk: Bulk) -> pd.DataFrame:
    table = stored(f"survey-{size}").drop(columns="games").rename(columns={"points": "survey"})
    table["shortlist"], played = table["survey"], 0  # the map's weaker search only picks the first round
    for seed, (setups, games) in enumerate(ROUNDS[size], 2):
        table = _nearest_even(table, table["shortlist"], setups)
        found = fairness(Tumbleweed(size), None, games, STRONG, seed, setups=_setups(table), **bulk(f"round-{seed}"))
        if seed <= len(ROUNDS[size]):
            table["shortlist"] = (played * table["shortlist"] + games * found["points"]) / (played + games)
            played += games
    table = table.join(found.drop(columns=["red", "white"]))
    table.attrs = {**found.attrs, "shortlisted": ROUNDS[size][0][0], "shortlist_games": played}
    return table


def _nearest_even(table: pd.DataFrame, points: "pd.Series[float]", count: int) -> pd.DataFrame:
    shuffled = points.sample(frac=1, random_state=1)  # ties are many, and reading order would favour the edge
    return table.loc[(shuffled - 0.5).abs().round(9).sort_values(kind="stable").index[:count]].reset_index(drop=True)


def _setups(table: pd.DataFrame) -> list[str]:
    return list(table["red"] + "," + table["white"])


def ladder(bulk: Bulk) -> pd.DataFrame:
    """Size 3, where Red wins every set-up: how near each search comes to showing that."""
    rows = []
    for playouts, games in {0: 1000, 100: 40, STRONG: 20, 10_000: 6}.items():
        points = fairness(Tumbleweed(3), None, games, playouts, seed=4, **bulk(str(playouts)))["points"]
        rows.append(
            (playouts, games * len(points), points.mean(), *map(float, wilson(points.mean(), games * len(points))))
        )
    return pd.DataFrame(rows, columns=["playouts", "games", "points", "low", "high"]).set_index("playouts")


def starts(players: int, games: int, playouts: int, bulk: Bulk) -> pd.DataFrame:
    return start_values(Tsuro(players), games, playouts, seed=1, **bulk("games"))


def lengths(bulk: Bulk) -> pd.DataFrame:
    runs: list[tuple[Any, int]] = [
        (Tumbleweed(size), games) for size, games in {3: 400, 4: 200, 5: 100, 6: 60, 8: 30}.items()
    ]
    runs += [(Tsuro(players), 200) for players in (2, 4, 8)]
    runs += [(Seas(players), 60) for players in (2, 4, 8)]
    rows = {}
    for number, (game, games) in enumerate(runs):
        summary = summarise(self_play(game, games, STRONG, seed=1, **bulk(str(number))))
        rows[rules_of(game)] = [STRONG, games, *summary.loc[["length", "branching"]].to_numpy().ravel()]
    columns = ["playouts", "games", "length", "length_se", "branching", "branching_se"]
    return pd.DataFrame(rows.values(), pd.Index(rows, name="game"), columns)


def strength(bulk: Bulk) -> pd.DataFrame:
    six, search = Tumbleweed(6), MCTS(STRONG)
    matches: list[tuple[Any, Any, Any, int]] = [
        (six, search, RandomAgent(), 400),
        (six, search, GreedyAgent(), 200),
        (Tsuro(2), search, RandomAgent(), 1000),
        (Tsuro(2), search, GreedyAgent(), 400),
        (six, search, MCTS(QUICK), 30),
        (six, MCTS(QUICK), MCTS(100), 30),
        (six, MCTS(100), GreedyAgent(), 30),
        (six, MCTS(STRONG, horizon=None), GreedyAgent(), 10),
        (Tsuro(2), MCTS(QUICK), RandomAgent(), 100),
    ]
    rows = []
    for number, (game, agent, opponent, games) in enumerate(matches):
        played = play_matches(game, [agent, opponent], games, seed=1, **bulk(str(number)))
        row = standings(played, by_opponent=True).loc[[played["first"][0]]]
        rows.append(row.reset_index().assign(game=rules_of(game)))
    table = pd.concat(rows).set_index(["game", "agent", "opponent"])
    table.attrs = {"seed": 1}
    return table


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
    **{f"survey-{size}": partial(fairness_map, size) for size in MAPS},
    **{f"fairest-{size}": partial(fairest, size) for size in ROUNDS},
    **{f"starts-random-{players}": partial(starts, players, RANDOM_STARTS, 0) for players in STRONG_STARTS},
    **{f"starts-strong-{players}": partial(starts, players, games, QUICK) for players, games in STRONG_STARTS.items()},
    "ladder": ladder,
    "lengths": lengths,
    "strength": strength,
    "accuracy": accuracy,
}


def _record(name: str, bulk: Bulk) -> Record:
    table = TABLES[name](lambda part: bulk(f"{name}-{part}"))
    table.attrs["command"] = command(f"play/{name}")
    return record_of(table)


RUNS = {f"play/{name}": partial(_record, name) for name in TABLES} | {"play/evaluation": fit}
