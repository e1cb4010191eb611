from functools import partial

from tsurolab.claims.play import MARGINS, QUOTED_STARTS
from tsurolab.studies.play.runs import MATCHES, STRONG_STARTS


def rows_of(data, name):
    """Each row of a table, with the place of each column."""
    table = data[f"play/{name}"]
    return table["rows"], {column: place for place, column in enumerate(table["columns"])}


def one_more_cell(name, only, data, caught):
    """In every game, or in those of one part of the file. Points and intervals are derived, and so follow."""
    rows, at = rows_of(data, name)
    for row in rows:
        if all(row[at[column]] == value for column, value in only.items()):
            row[at["margins"]] = [margin + 1 for margin in row[at["margins"]]]


def empty_cells_worth_less(data, caught):
    weights = data["play/evaluation"]["weights"]
    weights[0] = [round(0.98 * weight) for weight in weights[0]]


def surer_curve(data, caught):
    data["play/evaluation"]["spread"][1] *= 0.9


def bolder_forecasts(data, caught):
    rows, at = rows_of(data, "forecasts")
    for row in rows:
        row[at["chances"]] = [round(500 + 1.01 * (chance - 500)) for chance in row[at["chances"]]]


def first_game_turned(name, data, caught):
    rows, at = rows_of(data, "strength")
    (results,) = (row[at["results"]] for row in rows if row[at["match"]] == name)
    results[0] = 0.0 if results[0] else 1.0


def start_worth_more(file, kind, name, what, data, caught):
    rows, at = rows_of(data, file)
    (row,) = (row for row in rows if (row[at["kind"]], row[at["name"]]) == (kind, name))
    for column in ("points", "low", "high"):
        row[at[column]] += caught[what]


def longer_games(game, column, data, caught):
    rows, at = rows_of(data, "lengths")
    (row,) = (row for row in rows if row[at["game"]] == game)
    row[at[column]] += caught[f"a {column} of {game.split()[0]}"]


def less_accurate(data, caught):
    rows, at = rows_of(data, "accuracy")
    for row in rows:
        for column in ("found", "low", "high"):
            row[at[column]] -= caught["the share found"]


def starts(play, players):
    for what, place in QUOTED_STARTS.items():
        row = ("seat", str(place % players)) if isinstance(place, int) else ("notch", place)
        yield f"play.starts-{play}-{players}", partial(start_worth_more, f"starts-{play}-{players}", *row, what)


FORGERIES = [
    *((f"play.{name}", partial(one_more_cell, name, {})) for name in MARGINS),
    ("play.fairness-and-truth", partial(one_more_cell, "survey-3", {})),
    ("play.ladder", partial(one_more_cell, "ladder", {"nodes": 1000})),
    ("play.stronger", partial(one_more_cell, "stronger", {"size": 6})),
    ("play.chosen", partial(one_more_cell, "chosen", {"by": "lot"})),
    ("play.chosen", partial(one_more_cell, "chosen", {"nodes": 10_000})),
    ("play.evaluation", empty_cells_worth_less),
    ("play.evaluation", surer_curve),
    ("play.calibration", bolder_forecasts),
    *((f"play.strength.{name}", partial(first_game_turned, name)) for name in MATCHES),
    *(forgery for play in ("random", "strong") for players in STRONG_STARTS for forgery in starts(play, players)),
    ("play.tsuro-tiles", partial(start_worth_more, "starts-random-8", "tile", "01-23-45-67", "the tile's points")),
    ("play.lengths", partial(longer_games, "Tumbleweed players=2 size=8", "length")),
    ("play.lengths", partial(longer_games, "Tsuro players=2 size=6", "branching")),
    ("play.lengths", partial(longer_games, "Seas players=4 size=7", "length")),
    ("play.accuracy", less_accurate),
]
