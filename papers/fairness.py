"""The numbers and figures of fairness.typ."""

import json
from pathlib import Path

import numpy as np

import tsurolab as tl
from tsurolab.studies.play import findings, fitting, runs
from tsurolab.studies.play.fairness_maps import summarised
from tsurolab.studies.play.stored import stored
from tsurolab.theory.tumbleweed.patterns import EXISTS


def records(table):
    return table.reset_index().to_dict("records")


def survey(size):
    table, summary = stored(f"survey-{size}"), tl.stored_fairness(size)
    errors = table["margins"].map(lambda margins: np.var(margins, ddof=1) / len(margins))
    noise = errors.mean() / summary["mean_margin"].var()
    return {"size": size, "nodes": table.attrs["playouts"], "noise": noise, **findings.pooled(table)}


def chosen():
    table = summarised(stored("chosen"))
    people = table[table["by"] == "people"]
    return {
        "quick": records(people[people["nodes"] == runs.QUICK]),
        "strong": records(people[people["nodes"] == runs.STRONG]),
        "people": [findings.group("people", nodes) for nodes in (runs.QUICK, runs.STRONG)],
        "lot": findings.group("lot", runs.QUICK),
    }


def starts(players, play):
    values = tl.stored_start_values(players, play)
    seats, notches, tiles = (values.loc[kind] for kind in ("seat", "notch", "tile"))
    rows = {
        "first": seats.iloc[0],
        "last": seats.iloc[-1],
        "corner": notches.loc["0,0,0"],
        "middle": notches.loc["0,2,1"],
    }
    ranked = records(tiles.sort_values("points"))
    spread = {"worst": ranked[0], "best": ranked[-1], "spread": tiles["points"].std(), "noise": tiles["se"].mean()}
    return {**values.attrs, **{name: row.to_dict() for name, row in rows.items()}, **spread}


def build(out: Path) -> None:
    forecasts = stored("forecasts")
    numbers = {
        "nodes": {"quick": runs.QUICK, "strong": runs.STRONG},
        "weights": int(EXISTS.sum()),
        "fit": {"generations": len(fitting.GENERATIONS), "games": sum(games for games, _ in fitting.GENERATIONS)},
        "strength": records(findings.matches()),
        "calibration": records(findings.calibration(forecasts)),
        "forecast_games": len(forecasts),
        "truth": records(findings.against_truth()),
        "surveys": [survey(size) for size in runs.MAPS],
        "agreement": [findings.agreement(size) for size in runs.STRONGER],
        "fairest": [{"size": size, **row} for size in runs.ROUNDS for row in records(tl.fairest_setups(size))],
        "chosen": chosen(),
        "starts": [starts(players, play) for players in runs.STRONG_STARTS for play in ("random", "strong")],
        "lengths": records(stored("lengths")),
    }
    (out / "numbers.json").write_text(json.dumps(numbers, default=int))
    two = {f"{play} play": tl.stored_start_values(2, play) for play in ("random", "strong")}
    figures = {
        "truth": tl.plot_fairness_and_truth(),
        "map-4": tl.plot_fairness(tl.stored_fairness(4, "g1")),
        "map-8": tl.plot_fairness(tl.stored_fairness(8, "o2")),
        "tiles": tl.plot_start_values(two, "tile"),
    }
    for name, figure in figures.items():
        tl.save_chart(figure, out / f"{name}.svg")
