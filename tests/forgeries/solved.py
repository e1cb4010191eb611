import random
from functools import partial

import tsurolab as tl
from tsurolab.games.protocol import after_moves
from tsurolab.studies import store
from tsurolab.studies.solved.setups import start_of


def line_to(start, opening, wanted):
    """A random game that ends as the forger wants."""
    rng = random.Random(1)
    while True:
        state, line = after_moves(start, opening), list(opening)
        while not state.is_over:
            line.append(str(rng.choice(state.legal_moves())))
            state = state.play(line[-1])
        if wanted(state):
            return " ".join(line)


def rows_of(data, board, pair):
    return [row for name in store.index(f"solved/{board}_") for row in data[name]["setups"] if row["setup"] == [*pair]]


def margin(size, change, data, caught):
    table = tl.solved_setups(size)
    *pair, true = table.loc[table["margin"].idxmin(), ["red", "white", "margin"]]
    forged = int(true) + change
    line = line_to(tl.Tumbleweed(size).start(*pair), [], lambda end: end.measures()["margin"] == forged)
    for row in rows_of(data, f"tumbleweed_{size}", pair):
        if row["margin_bounds"][0] == row["margin_bounds"][1] or forged < 0:
            row |= {"margin_bounds": [forged] * 2, "bounds": [str(int(forged > 0))] * 2, "line": row["line"] and line}


def flip(data, size, setup, kept=0):
    pair, forged = (setup["first"], setup["second"]), int(setup["value"] != 1)
    start = start_of(tl.Tsuro(size=size, open_pool=True), pair)
    line = line_to(start, setup["line"].split()[:kept], lambda end: end.points()[0] == forged)
    for row in rows_of(data, f"tsuro_{size}", pair):
        row |= {"bounds": [str(forged)] * 2, "line": line} if row["finished"] else {"bounds": ["0", "1"]}


def winner(size, data, caught):
    flip(data, size, tl.solved_setups(size, "tsuro").query("programs == 2").iloc[-1])


def slow_winners(data, caught):
    """One each way, so that the totals stay. The second is among those that the last run solved."""
    slow = tl.solved_setups(4, "tsuro").query("programs == 1")
    last = [" ".join(row["setup"]) for row in data["solved/tsuro_4_run5"]["setups"] if row["finished"]]
    flip(data, 4, slow.query("winner == 'first'").iloc[0], kept=3)
    flip(data, 4, slow[(slow["first"] + " " + slow["second"]).isin(last)].iloc[0], kept=1)


def cut_line(name, data, caught):
    row = data[f"solved/{name}"]["setups"][-1]
    row["line"] = row["line"].rpartition(" ")[0]


FORGERIES = [
    ("solved.tumbleweed-2", partial(margin, 2, -2)),
    ("solved.tumbleweed-3.margins", partial(margin, 3, 1)),
    ("solved.tumbleweed-3.winners", partial(margin, 3, -2)),
    ("solved.tumbleweed-3.stored", partial(cut_line, "tumbleweed_3_run2")),
    ("solved.tsuro-2", partial(winner, 2)),
    ("solved.tsuro-3.winners", partial(winner, 3)),
    ("solved.tsuro-3.stored", partial(cut_line, "tsuro_3_run1")),
    ("solved.tsuro-4.settled", partial(winner, 4)),
    ("solved.tsuro-4.slow", slow_winners),
]
