"""The comparisons behind `data/seas`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tsurolab.analysis.house_rules.comparison import (
    Comparison,
    Estimate,
    compare_rules,
    estimate_of,
    games_under,
    tabulated,
)
from tsurolab.errors import BadValue, one_of, shown
from tsurolab.games.protocol import Game, as_state
from tsurolab.games.seas.game import Seas
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.studies import store
from tsurolab.tiles.listing import all_tiles

PLAYOUTS, SEARCHED_GAMES, SEED = 100, 2000, 1
PARTS = 20


def unverified_variants(game: Seas) -> dict[str, Seas]:
    """A game of the Seas, and then that game with each unverified choice made another way, for `compare_rules`.

    >>> import tsurolab as tl
    >>> unverified_variants(tl.Seas(players=4))["blocked ships sink at once"]
    Seas(players=4, sink_at_once=True)
    """
    if not isinstance(game, Seas) or not game.daikaiju or game.size != Seas.size:
        raise BadValue(f"unverified_variants takes a game of the Seas with daikaiju, on 7 by 7, not {shown(game)}")
    tiles = sorted(all_tiles(), key=lambda tile: tile.crossings)
    repeats = len(Seas.tiles) - len(tiles)
    changes: dict[str, dict[str, Any]] = {
        "as given": {},
        "repeat the least crossed tiles": {"tiles": tiles + tiles[:repeats]},
        "repeat the most crossed tiles": {"tiles": tiles + tiles[-repeats:]},
        "faces in the order N, S, E, W": {"faces": [("NSEWR" * 2)[5 - number : 10 - number] for number in range(1, 6)]},
        "daikaiju turn clockwise": {"clockwise": True},
        "dice name lines 0 to 5": {"dice": range(6)},
        "dice skip the middle line": {"dice": (0, 1, 2, 4, 5, 6)},
        "new daikaiju spare tiles": {"spawn_destroys": False},
        "daikaiju never return": {"daikaiju_return": False},
        "blocked ships sink at once": {"sink_at_once": True},
        "top-up replaces the roll": {"top_up_at_once": False},
        "ships share a wake": {"same_wake": "share"},
    }
    return {label: replace(game, **options) for label, options in changes.items()}


class Study(NamedTuple):
    rule_sets: Mapping[str, Game]
    games: int
    play: str


def studies() -> dict[str, Study]:
    tsuro = {
        "Tsuro": Tsuro(4),
        "swap": Tsuro(4, spoils="swap"),
        "pick": Tsuro(4, spoils="pick"),
        "suicide": Tsuro(4, suicide=True),
    }
    seas = {"the Seas": Seas(4), "no trades": Seas(4, spoils=None), "suicide": Seas(4, suicide=True)}
    found = {
        f"skill-{n}": Study(
            {"daikaiju": Seas(n), "no daikaiju": Seas(n, daikaiju=False), "Tsuro": Tsuro(n)},
            SEARCHED_GAMES,
            "one searcher",
        )
        for n in (2, 4, 8)
    }
    for name, rule_sets in (("tsuro", tsuro), ("seas", seas)):
        found[f"{name}-random"] = Study(rule_sets, 1_000_000, "random")
        found[f"{name}-one-searcher"] = Study(rule_sets, SEARCHED_GAMES, "one searcher")
    found["tsuro-search"] = Study(tsuro, 2 * SEARCHED_GAMES, "search")
    return found | {"unverified-skill": Study(unverified_variants(Seas(4)), SEARCHED_GAMES, "one searcher")}


def stored_comparison(name: str) -> Comparison:
    """A comparison that was run beforehand, by `compare_rules`. The manual's page on rule sets lists them.

    >>> stored_comparison("skill-2").method
    '2,000 games a rule set, MCTS with 100 playouts in one seat, taken in turn, against random play, seed 1'
    """
    one_of("name", name, *studies())
    return store.read(f"seas/{name}", comparison_in)


def comparison_in(record: store.Record) -> Comparison:
    return tabulated({(measure, label): Estimate(*row) for measure, label, *row in record["rows"]}, record["method"])


def stored_parts(name: str) -> dict[tuple[str, str], list[float]]:
    """For each measure and rule set of a stored comparison, the mean of each twentieth of its games, in order."""

    def decode(record: store.Record) -> dict[tuple[str, str], list[float]]:
        rows = zip(record["rows"], record["parts"], strict=True)
        return {(row[0], row[1]): [float(mean) for mean in parts.split()] for row, parts in rows}

    return store.read(f"seas/{name}", decode)


def _record(name: str, bulk: store.Bulk) -> store.Record:
    rule_sets, games, play = studies()[name]
    # One folder of checkpoints, so that studies which share a rule set play its games once.
    options, size = bulk("seas"), games // PARTS
    result = compare_rules(rule_sets, None, games, SEED, play=play, playouts=PLAYOUTS, **options)
    columns = ["measure", "rules", *Estimate._fields]
    rows = result.table.assign(trusted=result.table["low"].notna()).reset_index()[columns].round(8).to_numpy().tolist()
    parts = {}
    for label, game in rule_sets.items():
        played = games_under(as_state(game, passes=False), games, SEED, play, PLAYOUTS, **options)
        for measure in result.table.index.unique("measure"):
            means = (
                estimate_of(played[first : first + size], measure, measure).mean for first in range(0, games, size)
            )
            parts[measure, label] = " ".join(f"{mean:.7g}" for mean in means)
    about = {"command": store.command(f"seas/{name}"), "method": result.method, "columns": columns}
    return about | {"rows": rows, "parts": [parts[row[0], row[1]] for row in rows]}


RUNS = {f"seas/{name}": partial(_record, name) for name in studies()}
