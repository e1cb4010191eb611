from functools import partial


def one_cell(data, caught):
    data["reduction/scaling"]["scaling"][-1]["cells"] += 1


def one_more(name, keys, data, caught):
    for key in keys:
        data["reduction/trials"]["trials"][name][key] += 1


def one_more_case(data, caught):
    trial = data["reduction/tsuro"]["tsuro"]["trials"]["three-variables"]
    trial |= {key: count + 1 for key, count in trial.items()}


def a_break_changes_the_winner(data, caught):
    data["reduction/tsuro"]["tsuro"]["breaks"]["No wire from b to r"]["wrong"] = True


ALL = ["formulas", "certified", "beat random", "beat greedy", "beat skipper", "beat cheater"]
FORGERIES = [
    ("reduction.stored-sizes", one_cell),
    ("reduction.stored-trials", partial(one_more, "larger", ALL)),
    ("reduction.stored-trials", partial(one_more, "small", ["true"])),
    ("reduction.stored-trials", partial(one_more, "short clocks", ["beat cheater"])),
    ("reduction.stored-trials", partial(one_more, "long clocks", ["beat cheater"])),
    ("tsuro_reduction.stored-trials", one_more_case),
    ("tsuro_reduction.broken", a_break_changes_the_winner),
]
