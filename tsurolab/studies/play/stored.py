"""The results of long runs, as kept in `data/play`."""

from dataclasses import fields
from typing import Any

import pandas as pd

from tsurolab.errors import BadValue, one_of, whole_number
from tsurolab.games import Game, Seas, Tsuro, Tumbleweed
from tsurolab.games.protocol import as_state
from tsurolab.games.tumbleweed.board import Cell
from tsurolab.runner.files import PathLike
from tsurolab.studies import store
from tsurolab.studies.play.fairness_maps import least_image, listed_setups, looked_up, summarised


def stored(name: str, path: PathLike | None = None) -> pd.DataFrame:
    """The table in `data/play/NAME.json`, with its `attrs`."""
    return store.read(f"play/{name}", _table, path)


def _table(record: store.Record) -> pd.DataFrame:
    table = pd.DataFrame(record["rows"], columns=record["columns"])
    table = table.set_index(record["index"]) if record["index"] else table
    table.attrs = dict(record["about"])
    return table


def record_of(table: pd.DataFrame) -> store.Record:
    index = [name for name in table.index.names if name]
    flat = table.reset_index(drop=not index).round(6)
    return {"about": table.attrs, "index": index, "columns": list(flat), "rows": flat.to_dict("split")["data"]}


def _numbered(family: str, what: str, number: int) -> pd.DataFrame:
    known = sorted(int(name.rpartition("-")[2]) for name in store.index(f"play/{family}-"))
    if whole_number(what, number) not in known:
        raise BadValue(f"results are stored for {what} {', '.join(map(str, known))}, and not for {number}")
    return stored(f"{family}-{int(number)}")


def stored_fairness(size: int, red: Cell | None = None) -> pd.DataFrame:
    """The stored run of `fairness` on a board size: each set-up up to symmetry, or each White cell for one `red`.

    A map and its intervals describe the engine that made it, and not perfect play. Beyond size 3 that has 1,000 nodes
    a move, and ten times as many shift a set-up's margin by about a cell on size 4, and three on size 6.

    >>> len(stored_fairness(4, red="g1"))
    35
    """
    table, game = summarised(_numbered("survey", "size", size)), Tumbleweed(size)
    if red is None:
        return table
    wanted = listed_setups(game, red)
    try:
        return looked_up(table, wanted, [least_image(game.board, setup) for setup in wanted])
    except KeyError:
        covered = f"{table.attrs['red']} and its turns and reflections"
        raise BadValue(f"on size {size} the stored map has Red on {covered}; run fairness for {red}") from None


def fairest_setups(size: int) -> pd.DataFrame:
    """The set-ups of a board size that came nearest to even in the stored runs.

    `survey` is Red's points in the map of all set-ups, and `shortlist` in the longer round that picked these.
    The other columns, as in `fairness`, come from fresh games, which had no part in the picking or the order.
    They hold for the engine with 1,000 nodes alone: under other play, or perfect play, these may be far from even.

    >>> list(fairest_setups(4))[:9]
    ['red', 'white', 'survey', 'shortlist', 'games', 'points', 'low', 'high', 'mean_margin']
    """
    return summarised(_numbered("fairest", "size", size))


def stored_start_values(players: int, play: str = "strong") -> pd.DataFrame:
    """The stored run of `start_values` for Tsuro, under "strong" or "random" play.

    >>> stored_start_values(2, "random").attrs["playouts"]
    0
    """
    one_of("play", play, "strong", "random")
    return _numbered(f"starts-{play}", "players", players)


def strong_play(game: Game) -> dict[str, Any] | None:
    """A game's length and branching in the stored run of `self_play`, or None if there is none for these rules.

    >>> sorted(strong_play(Tumbleweed(size=4)))
    ['branching', 'branching_se', 'games', 'length', 'length_se', 'playouts']
    """
    if not isinstance(game, Game | None):  # a position of a user's may have no game
        as_state(game)  # which refuses what is neither a game nor a position
    rows = stored("lengths").to_dict("index")
    found = rows.get(rules_of(game))
    return None if found is None else {str(name): value for name, value in found.items()}


def rules_of(game: Game) -> str:
    """A game's name, and its size, players and any unusual options. Self-play never passes, so that one is left out."""
    if not isinstance(game, Tumbleweed | Tsuro | Seas) or type(game) not in (Tumbleweed, Tsuro, Seas):
        return ""
    usual, names = type(game)(), {field.name for field in fields(game)} - {"voluntary_pass"}
    named = {"players", "size", *(name for name in names if getattr(game, name) != getattr(usual, name))}
    return " ".join([type(game).__name__, *(f"{name}={getattr(game, name)}" for name in sorted(named))])
