from fractions import Fraction
from functools import partial

import tsurolab as tl


def box_mean(measure, what, data, caught):
    data["paths/box_sample"][measure][0] -= caught[f"the stored mean of {what}"]


def box_error(data, caught):
    data["paths/box_sample"]["loops"][1] *= 1 - caught["a stored error's ratio to the fresh sample's"]


def other_rules(data, caught):
    data["witnesses/all_survive"]["rules"]["suicide"] = True


def one_more_loop(width, rows, data, caught):
    """In one of all the tilings."""
    means = data["paths/expected_loops"]["means"]
    forged = Fraction(means[width - 1][rows - 1]) + Fraction(1, 105 ** (width * rows))
    means[width - 1][rows - 1] = means[rows - 1][width - 1] = str(forged)


def one_better(name, change, data, caught):
    witness = data[f"witnesses/{name}"]
    witness = witness.get("more", [witness])[-1]
    witness["value"] += change
    witness["bound"] += change


def true_but_not_best(data, caught):
    """The rules accept this witness, so only the bound can show that it falls short."""
    witness = data["witnesses/most_loops"]
    row = witness["board"][2]
    row[2], row[3] = row[3], row[2]
    witness["value"] = witness["bound"] = len(tl.TiledBoard(witness["board"]).loops)


def tiles_exchanged(data, caught):
    tiles = data["witnesses/all_survive"]["tiles"]
    tiles[-2:] = tiles[:-3:-1]


FORGERIES = [
    ("paths.box-loops", box_error),
    ("paths.all-survive", other_rules),
    ("paths.box-loops", partial(box_mean, "loops", "loops")),
    ("paths.box-loops", partial(box_mean, "longest_path", "longest paths")),
    ("paths.eight-by-eight", partial(one_more_loop, 8, 8)),
    ("paths.eight-by-eight", partial(one_more_loop, 7, 5)),
    ("paths.longest-path", partial(one_better, "longest_path", 1)),
    ("paths.most-loops", partial(one_better, "most_loops", 1)),
    ("paths.most-loops", true_but_not_best),
    ("paths.one-tile", partial(one_better, "one_tile", 1)),
    ("paths.shortest-game", partial(one_better, "shortest_game", -1)),
    ("paths.all-survive", tiles_exchanged),
]
