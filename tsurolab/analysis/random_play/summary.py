"""Means and standard errors of random play."""

import re

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tsurolab.errors import BadValue, shown, whole_number

MOST_SEATS = 10_000  # the summary has a row for each


def summarise(games: pd.DataFrame) -> pd.DataFrame:
    """Give the mean of each measure of some games, with its standard error.

    Parameters
    ----------
    games
        A table from `simulate` or `self_play`.

    Returns
    -------
    pandas.DataFrame
        A row a measure, with its `mean` and standard error `se`. `branching` here is all legal moves over all
        placements, so long games weigh more than in the mean of that column. `shared_win` is the share of games with
        several winners, and `points_0` is seat 0's mean, where each of k winners gets 1/k.

    Examples
    --------
    >>> import tsurolab as tl
    >>> summary = tl.summarise(tl.simulate(tl.Tsuro(players=2), games=20_000, seed=1))
    >>> list(summary.index), round(summary["mean"]["length"])
    (['length', 'branching', 'shared_win', 'points_0', 'points_1', 'survivors'], 22)
    """
    if not isinstance(games, pd.DataFrame) or not {"length", "branching", "winners"} <= set(games) or len(games) < 2:
        raise BadValue("games must be at least two rows from simulate, with length, branching and winners")
    if not all(pd.api.types.is_numeric_dtype(games[name].infer_objects()) for name in ("length", "branching")):
        raise BadValue("the columns length and branching must hold numbers")
    length = games["length"].to_numpy(float)
    choices = np.nan_to_num(games["branching"].to_numpy(float)) * length
    branching = choices.sum() / length.sum() if length.any() else np.nan
    rows = {
        "length": mean_and_error(length),
        # The delta method: a ratio's error is that of the residuals about it.
        "branching": (branching, mean_and_error(choices - branching * length)[1] / (length.mean() or np.nan)),
    }
    try:
        codes, distinct = pd.factorize(games["winners"], use_na_sentinel=False)
    except TypeError:  # JSON and Parquet give lists back
        codes, distinct = pd.factorize(games["winners"].map(_seats))
    outcomes = [_seats(winners) for winners in distinct]
    rows["shared_win"] = mean_and_error(np.array([len(winners) > 1 for winners in outcomes])[codes])
    for seat in range(max(games.attrs.get("seats", 0), *(1 + max(winners, default=0) for winners in outcomes))):
        points = np.array([1 / len(winners) if seat in winners else 0 for winners in outcomes])
        rows[f"points_{seat}"] = mean_and_error(points[codes])
    for name in games.select_dtypes(["number", "bool"]):
        rows.setdefault(str(name), mean_and_error(games[name]))
    return pd.DataFrame(rows.values(), index=pd.Index(rows, name="measure"), columns=["mean", "se"])


def _seats(winners: object) -> tuple[int, ...]:
    """From a tuple or a list, or from the text that a CSV file holds."""
    if isinstance(winners, str) and re.fullmatch(r"[(\[][0-9, ]{0,4000}[)\]]", winners):
        return _seats([int(seat) for seat in re.findall("[0-9]+", winners)])
    if not isinstance(winners, tuple | list | np.ndarray):
        raise BadValue(f"winners holds tuples of seats such as (0, 1), not {shown(winners)}")
    return tuple(whole_number("a winning seat", seat, 0, MOST_SEATS) for seat in winners)


def mean_and_error(values: ArrayLike) -> tuple[float, float]:
    """The mean of independent samples, and its standard error."""
    samples = np.asarray(values, float)
    return float(samples.mean()), float(samples.std(ddof=1) / np.sqrt(len(samples)))
