"""What the engine's stored games say: the summaries that the manual, the paper and the claims quote."""

import numpy as np
import pandas as pd

from tsurolab.analysis.playing.ratings import standings
from tsurolab.stats import Z_95
from tsurolab.studies.play.fairness_maps import summarised
from tsurolab.studies.play.stored import stored
from tsurolab.studies.solved import solved_setups


def pooled(table: pd.DataFrame) -> dict[str, float]:
    """Red's mean points and margin over the set-ups of a table of margins, with errors that take those as given."""
    margins = np.array(table["margins"].tolist(), float)
    found: dict[str, float] = {"setups": len(margins), "games": margins.shape[1]}
    for name, values in (("points", (1 + np.sign(margins)) / 2), ("margin", margins)):
        found |= {name: values.mean(), f"{name}_se": np.sqrt(values.var(axis=1, ddof=1).mean() / values.size)}
    return found


def with_truth(table: pd.DataFrame) -> pd.DataFrame:
    """A map of size 3, with each set-up's solved `margin`."""
    return table.merge(solved_setups(3, every=True)[["red", "white", "margin"]])


def against_truth() -> pd.DataFrame:
    """For each strength on size 3: how the map's margins follow the solved ones, and how often Red is found to win."""
    rows, survey = {}, stored("survey-3")
    for nodes, games in [*stored("ladder").groupby("nodes"), (survey.attrs["playouts"], survey)]:
        table = with_truth(summarised(games))
        rows[nodes] = pooled(games) | {
            "correlation": table["mean_margin"].corr(table["margin"], "spearman"),
            "error": (table["mean_margin"] - table["margin"]).abs().mean(),
            "held": table["margin"].between(table["margin_low"], table["margin_high"]).sum(),
            "red_ahead": (table["mean_margin"] > 0).sum(),
        }
    return pd.DataFrame(rows.values(), pd.Index(rows, name="nodes"))


def two_strengths(size: int) -> pd.DataFrame:
    """The set-ups that were played again with more nodes: each one's margins, `quick` and `strong`."""
    again = stored("stronger").query("size == @size").rename(columns={"margins": "strong"})
    return again[["red", "white", "strong"]].merge(stored(f"survey-{size}").rename(columns={"margins": "quick"}))


def agreement(size: int) -> dict[str, float]:
    """The correlation of two strengths' mean margins, with Fisher's 95% interval, and the most that noise allows."""
    table = two_strengths(size)
    quick, strong = (np.array(table[name].tolist(), float) for name in ("quick", "strong"))
    means = quick.mean(axis=1), strong.mean(axis=1)
    noise = [games.var(axis=1, ddof=1).mean() / games.shape[1] for games in (quick, strong)]
    correlation = np.corrcoef(*means)[0, 1]
    low, high = np.tanh(np.arctanh(correlation) + np.array([-1, 1]) * Z_95 / np.sqrt(len(table) - 3))
    return {
        "size": size,
        "setups": len(table),
        "games": strong.shape[1],
        "correlation": correlation,
        "low": low,
        "high": high,
        "ceiling": np.sqrt(np.prod([1 - part / mean.var(ddof=1) for part, mean in zip(noise, means, strict=True)])),
        "gap": np.sqrt(np.mean((means[0] - means[1]) ** 2)),
        "noise_gap": np.sqrt(sum(noise)),
        "same_side": np.mean(np.sign(means[0]) == np.sign(means[1])),
    }


def group(by: str, nodes: int) -> dict[str, float]:
    """Red's means over the set-ups of size 8 chosen by "people" or by "lot", with a set-up as the unit of the error."""
    table = summarised(stored("chosen").query("by == @by and nodes == @nodes"))
    margins = table["mean_margin"]
    return {
        "setups": len(table),
        "points": table["points"].mean(),
        "margin": margins.mean(),
        "se": np.std(margins, ddof=1) / len(table) ** 0.5,
    }


def calibration(forecasts: pd.DataFrame) -> pd.DataFrame:
    """By tenths of Red's chance: its mean, and the share that Red `won`, with a game as the unit of the error."""
    rows = forecasts.reset_index(names="unit").explode("chances").dropna()
    rows["win"] = rows["chances"].astype(float) / 1000
    rows["tenth"], rows["miss"] = (rows["chances"].astype(int) // 100).clip(upper=9), rows["points"] - rows["win"]
    table = rows.groupby("tenth").agg(forecasts=("win", "size"), win=("win", "mean"), won=("points", "mean"))
    rows["miss"] -= rows.groupby("tenth")["miss"].transform("mean")
    squares = rows.groupby(["tenth", "unit"])["miss"].sum() ** 2
    return table.assign(se=np.sqrt(squares.groupby("tenth").sum()) / table["forecasts"])


def matches() -> pd.DataFrame:
    """The stored matches, each with the agent's points and their 95% interval."""
    table, rows = stored("strength"), []
    for results in table["results"]:
        numbers = np.arange(len(results))
        odd = numbers % 2
        games = {"round": numbers // 2, "first": odd, "second": 1 - odd, "points": abs(odd - np.array(results))}
        rows.append(standings(pd.DataFrame(games)).loc[0, "games":"high"])
    return table.drop(columns="results").join(pd.DataFrame(rows, table.index))
