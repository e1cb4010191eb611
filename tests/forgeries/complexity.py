import math
from functools import partial


def shift(result, by):
    """An estimate moves with its interval, its bound and its parts."""
    for name in {"log10", "lower_bound", "least", "most"} & result.keys():
        result[name] += by
    if result.get("interval"):
        result["interval"] = [end + by for end in result["interval"]]
    if "by_network" in result:
        result["by_network"] = [[beam + by for beam in beams] for beams in result["by_network"]]


def results(data, file):
    return data[f"complexity/{file}"]["results"]


def estimates(file, names, what, data, caught):
    for name in names:
        shift(results(data, file)[name]["result"], caught[what])


def allis(name, what, data, caught):
    results(data, "allis")[name]["result"][what] += caught[f"a mean {what}"]


def connect_four(data, caught):
    results(data, "published")["Connect Four"]["positions"] += caught["log10 of the total"]


def exact_layer(data, caught):
    for run in results(data, "exact").values():
        run["result"]["by_move"][5] += 1


def exact_total(data, caught):
    for run in results(data, "exact").values():
        run["result"]["by_move"][10] += 1
        run["result"]["positions"] += 1


def certified_bound(data, caught):
    result, by = results(data, "heavy_games")["tumbleweed-8"]["result"], 2 * caught["log10 of the bound"]
    result["lower_bound"] += by
    result["log10_weights"] = [weight + by for weight in result["log10_weights"]]


def certified_game(data, caught):
    """Two of Red's placements change places."""
    game = results(data, "heavy_games")["tumbleweed-8"]["games"][0]
    moves = game["moves"].split()
    moves[100], moves[102] = moves[102], moves[100]
    game["moves"] = " ".join(moves)


def other_bounds(data, caught):
    for file, name in (("trees", "tumbleweed-8-guided-100000"), ("recounts", "tumbleweed-8")):
        shift(results(data, file)[name]["result"], caught["log10 of the best other bound, upwards"])


def positions(name, data, caught):
    """Too many samples are called reachable, and the recount agrees."""
    result, by = results(data, "state_spaces")[name]["result"], caught["log10 of the positions"]
    for count in ("reachable", "undecided"):
        result[count] = math.ceil(result[count] * 10**by)
    shift(results(data, "recounts")[name]["result"], by)


def undecided(size, data, caught):
    result = results(data, "state_spaces")[f"tumbleweed-{size}"]["result"]
    result["undecided"] += math.ceil(result["samples"] * caught[f"size {size}'s percentage"] / 100)


def superset(data, caught):
    result = results(data, "state_spaces")["tsuro-2"]["result"]
    result["superset"] = str(int(result["superset"]) + 1)


def coverage(name, data, caught):
    run = results(data, "calibration")[name]
    run["missed"] = sorted(set(run["missed"]) ^ {7})
    run["result"]["covered"] = run["result"]["seeds"] - len(run["missed"])


GAMES, TSURO = "log10 of the games", ("tsuro-2-one-deal", "tsuro-2", "tsuro-open-pool", "tsuro-8-one-deal", "tsuro-8")
FORGERIES = [
    *((f"complexity.{n}", partial(estimates, "trees", (f"{n}-knuth", f"{n}-resampling"), GAMES)) for n in TSURO),
    ("complexity.games-of-size-3", partial(estimates, "sweeps", ["tumbleweed-3"], GAMES)),
    *(
        ("complexity.runs-on-tumbleweed", partial(estimates, "trees", [name], what))
        for name, what in (
            ("tumbleweed-8-guided-1000", "log10 of a replayed run"),
            ("tumbleweed-3-guided-100000", "log10 of the best bound on size 3, upwards"),
        )
    ),
    *(("complexity.tumbleweed-8", forge) for forge in (certified_bound, certified_game, other_bounds)),
    ("complexity.length-and-branching", partial(allis, "tumbleweed-8", "length")),
    ("complexity.length-and-branching", partial(allis, "seas-2", "branching")),
    ("complexity.connect-four", connect_four),
    ("complexity.tumbleweed-3-exact", exact_layer),
    ("complexity.tumbleweed-3-exact", exact_total),
    ("complexity.witnesses", superset),
    ("complexity.positions-of-tsuro", partial(positions, "tsuro-2")),
    ("complexity.positions-of-open-pool", partial(positions, "tsuro-open-pool")),
    ("complexity.positions-of-size-3", partial(positions, "tumbleweed-3")),
    *(("complexity.positions-of-larger-sizes", partial(undecided, size)) for size in (4, 5, 6, 8)),
    *(
        (f"complexity.coverage-of-{game}", partial(coverage, f"{game}-resampling"))
        for game in ("tic-tac-toe", "tumbleweed-size-2", "open-pool-tsuro-2-by-2")
    ),
]
