from functools import partial

from tsurolab.studies.house_rules.runs import PARTS, studies


def shift(record, number, changes):
    parts = [float(mean) + change for mean, change in zip(record["parts"][number].split(), changes, strict=True)]
    record["parts"][number] = " ".join(map(str, parts))
    record["rows"][number][3] += sum(changes) / PARTS


def every_part(name, data, caught):
    shift(data[f"seas/{name}"], -1, [caught["a mean, alone or with its first part"]] * PARTS)


def mean_alone(data, caught):
    data["seas/tsuro-random"]["rows"][0][3] -= caught["a mean, alone or with its first part"]


def parts_not_played_again(data, caught):
    change = -caught["searcher_points, through its other parts"] * PARTS / (PARTS - 1)
    shift(data["seas/skill-4"], 0, [0] + [change] * (PARTS - 1))


def narrow_interval(data, caught):
    data["seas/skill-4"]["rows"][0][4] /= 4


FORGERIES = [
    *((f"seas.stored.{name}", partial(every_part, name)) for name in studies()),
    ("seas.stored.tsuro-random", mean_alone),
    ("seas.stored.skill-4", parts_not_played_again),
    ("seas.stored.skill-4", narrow_interval),
]
