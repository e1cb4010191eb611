from functools import partial


def last_term(file, name, data, caught):
    data[f"reference/{file}"][name]["terms"][-1] += 1


def mean_length(data, caught):
    data["reference/tsuro_statistics"]["by_players"]["2"]["length"]["mean"] += caught[""]


def tsuro_legal_move(data, caught):
    data["reference/tsuro_games.jsonl"][-1]["turns"][0]["legal"].pop()


def tumbleweed_legal_moves(data, caught):
    data["reference/tumbleweed_games.jsonl"][-1]["legal"][-1] += 1


def perft(data, caught):
    data["reference/tumbleweed_perft"][0]["counts"][-1] += 1


def score(number, data, caught):
    data[f"reference/abstract_play_record_{number}"]["header"]["players"][1]["score"] += 1


FORGERIES = [
    ("tiles.A132100", partial(last_term, "oeis", "A132100")),
    ("tiles.A054357", partial(last_term, "families", "A054357")),
    ("grids.A302484", partial(last_term, "tiling", "A302484")),
    ("tsuro.2-players.length", mean_length),
    ("tsuro.replays", tsuro_legal_move),
    ("tumbleweed.replays", tumbleweed_legal_moves),
    ("tumbleweed.perft.6-k1-a6", perft),
    *(("tumbleweed.exports", partial(score, number)) for number in (1, 2)),
]
