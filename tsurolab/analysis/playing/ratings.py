"""Win rates and ratings from the games of a tournament."""

from collections import Counter

import numpy as np
import pandas as pd

from tsurolab.errors import BadValue, one_of
from tsurolab.stats import Z_95, wilson

ELO = 400 / np.log(10)  # rating points for each unit of log odds


def standings(matches: pd.DataFrame, by_opponent: bool = False) -> pd.DataFrame:
    """From the rows of `play_matches`, a row an agent, best first; or with `by_opponent`, a row for each pairing.

    `points` is the mean a game, between `low` and `high` with 95% confidence. `rating` is on the Elo scale, about a
    mean of 0: the Bradley-Terry fit, after one drawn game is added to each pairing so that a clean sweep stays
    finite. Where the two games of a round tend to go the same way, they count as less than two. A forfeit is a loss.
    Where the rows name any, `forfeits` counts each agent's, and `attrs["forfeits"]` counts them by reason.

    >>> games = pd.DataFrame({"round": [0, 0], "first": ["a", "b"], "second": ["b", "a"], "points": [1.0, 0.5]})
    >>> standings(games)["points"].to_dict()
    {'a': 0.75, 'b': 0.25}
    """
    one_of("by_opponent", by_opponent, True, False)
    if (
        not isinstance(matches, pd.DataFrame)
        or not {"round", "first", "second", "points"} <= set(matches)
        or matches.empty
    ):
        raise BadValue("standings takes rows from play_matches, with round, first, second and points")
    points = pd.to_numeric(matches["points"], errors="coerce").astype(float)
    if not points.between(0, 1).all() or matches[["round", "first", "second"]].isna().any(axis=None):
        raise BadValue("each row of matches needs its round, first and second, and the first's points from 0 to 1")
    matches = matches.assign(points=points)
    sides = pd.concat(
        [
            matches.rename(columns={"first": "agent", "second": "opponent"}),
            matches.rename(columns={"second": "agent", "first": "opponent"}).assign(points=1 - matches["points"]),
        ]
    )
    pairings = pd.DataFrame(
        [
            (*names, len(rows), rows["points"].mean(), _independent_games(rows))
            for names, rows in sides.groupby(["agent", "opponent"])
        ],
        columns=["agent", "opponent", "games", "points", "worth"],
    )
    if by_opponent:
        table = pairings.set_index(["agent", "opponent"])
    else:
        table = sides.groupby("agent").agg(games=("points", "size"), points=("points", "mean"))
        # A mean of means has the variance of this many games.
        spread = (pairings["games"] ** 2 / pairings["worth"]).groupby(pairings["agent"]).sum()
        table["worth"] = table["games"] ** 2 / spread
    table["low"], table["high"] = wilson(table["points"], table.pop("worth"))
    if not by_opponent:
        table = table.join(_ratings(pairings)).sort_values("rating", ascending=False, kind="stable")
    table.attrs = dict(matches.attrs)
    if {"forfeited_by", "reason"} <= set(matches):
        lost = sides[sides["forfeited_by"] == sides["agent"]]
        table["forfeits"] = lost.groupby(list(table.index.names)).size().reindex(table.index, fill_value=0)
        table.attrs["forfeits"] = dict(
            Counter(f"{a} {why}" for a, why in zip(lost["agent"], lost["reason"], strict=True))
        )
    return table


def _independent_games(rows: pd.DataFrame) -> float:
    """How many independent games tell as much as these, and at most their number."""
    mean = rows["points"].mean()
    between_rounds = ((rows["points"] - mean).groupby(rows["round"].to_numpy()).sum() ** 2).sum()
    if not between_rounds:
        return len(rows)
    return float(len(rows) * min(1, len(rows) * mean * (1 - mean) / between_rounds))


def _ratings(pairings: pd.DataFrame) -> pd.DataFrame:
    worth = pairings.pivot(index="agent", columns="opponent", values="worth")
    points = pairings.pivot(index="agent", columns="opponent", values="points")
    games, won = np.nan_to_num(worth.to_numpy() + 1), np.nan_to_num((points * worth).to_numpy() + 0.5)
    strength = np.zeros(len(games))
    for _ in range(200):  # Newton's method, in steps short enough not to overshoot
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weights = games * expected * (1 - expected)
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rcond=1e-12, hermitian=True)
        step = covariance @ (won - games * expected).sum(axis=1)
        strength += step / max(1, abs(step).max())
        if abs(step).max() < 1e-10:
            break
    rating, reach = ELO * (strength - strength.mean()), Z_95 * ELO * np.sqrt(covariance.diagonal())
    return pd.DataFrame({"rating": rating, "rating_low": rating - reach, "rating_high": rating + reach}, worth.index)
