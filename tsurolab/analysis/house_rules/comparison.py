"""One call that compares rule sets."""

import hashlib
import html
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tsurolab.analysis.playing.selfplay import search_against_random, self_play
from tsurolab.analysis.random_play.simulation import simulate
from tsurolab.analysis.random_play.summary import mean_and_error, summarise
from tsurolab.errors import BadValue, as_list, one_of, rounded, shown, whole_number
from tsurolab.games.fingerprints import fingerprint
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.games.text import Readable
from tsurolab.runner.files import PathLike
from tsurolab.runner.identity import in_folder
from tsurolab.runner.resources import check_memory
from tsurolab.stats import FEWEST_GAMES, varies_enough, with_error, z_score

Measure = str | Callable[[pd.DataFrame], ArrayLike]
RuleSets = Mapping[str, Game | State] | Sequence[Game | State]

GAME_BYTES = 90  # a game's row, and what is worked out from it
PLAY = {
    "random": "uniformly random play",
    "search": "MCTS with {playouts:,} playouts in every seat",
    "one searcher": "MCTS with {playouts:,} playouts in one seat, taken in turn, against random play",
}


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """The result of `compare_rules`. A notebook shows its table and its chart.

    `table` has a row for each measure and rule set: the `games` counted, the `mean`, its standard error `se` and its
    interval `low` to `high`; and the `change` from the first rule set, from `change_low` to `change_high`. Each
    interval holds by itself, not all at once. It is missing where under 10 games differ from the usual value, or
    under 30 are counted. `labels` names the rule sets in their order; one that lacks a measure has no row for it.

    >>> import tsurolab as tl
    >>> list(tl.compare_rules([tl.Tsuro(), tl.Tsuro(suicide=True)], "length", games=100).table)
    ['games', 'mean', 'se', 'low', 'high', 'change', 'change_low', 'change_high']
    """

    table: pd.DataFrame
    method: str
    confidence: float = 0.95
    labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", tuple(self.labels or self.table.index.unique("rules")))

    def only(self, *measures: str) -> "Comparison":
        """The same comparison on some of its measures."""
        for measure in measures:
            one_of("a measure", measure, *self.table.index.unique("measure"))
        return replace(self, table=self.table.loc[list(dict.fromkeys(measures))])

    def summary(self) -> pd.DataFrame:
        """A row a rule set and a column a measure, each as text: the mean ± half its interval."""
        means, margins = self.table["mean"], self.table["high"] - self.table["mean"]
        cells = pd.Series(map(partial(with_error, bare_digits=4), means, margins), self.table.index)
        cells_by_rules = cells.unstack("measure").reindex(list(self.labels)).fillna("")
        return cells_by_rules[self.table.index.unique("measure")].rename_axis(index=None, columns=None)

    @property
    def caption(self) -> str:
        rare = ", unless too few games varied" * bool(self.table["low"].isna().any())
        return f"Means ± half a {self.confidence * 100:g}% interval{rare}. {self.method}."

    def __repr__(self) -> str:
        return f"{self.summary().to_string()}\n{self.caption}"

    def _repr_html_(self) -> str:
        from tsurolab.viz.house_rules_charts import inline_image, plot_comparison

        table = self.summary().to_html(border=0)
        return f"{table}<p>{html.escape(self.caption)}</p>{inline_image(plot_comparison(self))}"


class Estimate(NamedTuple):
    games: int
    mean: float
    se: float
    trusted: bool


def compare_rules(
    rule_sets: RuleSets,
    measures: Measure | Sequence[Measure] | Mapping[str, Measure] | None = None,
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    play: str = "random",
    playouts: int = 200,
    confidence: float = 0.95,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> Comparison:
    """Play many games under each of several rule sets, and measure how each differs from the first.

    Parameters
    ----------
    rule_sets
        {label: game or position}, or a list.
    measures
        A measure is a name from `summarise`, or a function from the table of games to a number for each game (NaN
        leaves a game out). {label: measure} names them. By default they are all that the rule sets share.
    games
        How many to play under each rule set.
    seed
        It alone fixes the result. Each rule set has random numbers of its own, whatever the others are.
    play
        "random", "search" (`self_play`) or "one searcher" (`search_against_random`, which adds the measure
        `searcher_points`).
    playouts
        The search's random games for each move, where `play` has a search.
    confidence
        That of each interval.
    workers, client, checkpoint
        Threads, a Dask cluster, and a folder to resume from.

    Returns
    -------
    Comparison
        Its `table` has each mean and each change, with intervals. `plot_comparison` charts it.

    Examples
    --------
    >>> import tsurolab as tl
    >>> rules = {"published": tl.Tsuro(4), "suicide": tl.Tsuro(4, suicide=True)}
    >>> table = tl.compare_rules(rules, {"short": lambda games: games.length < 20}, seed=1).table
    >>> bool(table.change_low["short", "suicide"] > 0.5)
    True
    """
    one_of("play", play, *PLAY)
    z_score(confidence)
    starts, wanted = _labelled(rule_sets), _named(measures)
    games, seed = whole_number("games", games, 2), whole_number("seed", seed)
    playouts = whole_number("playouts", playouts, 1)
    check_memory(f"{rounded(games)} games", games * GAME_BYTES)
    offered = [_measures_of(start, play) for start in starts.values()]
    if wanted is None:
        wanted = {name: name for name in offered[0] if all(name in names for names in offered)}
    for measure in wanted.values():
        if isinstance(measure, str):
            one_of("a measure", measure, *dict.fromkeys(name for names in offered for name in names))
    found: dict[tuple[str, str], Estimate] = {}
    for (label, start), names in zip(starts.items(), offered, strict=True):
        played = games_under(start, games, seed, play, playouts, workers=workers, client=client, checkpoint=checkpoint)
        for name, measure in wanted.items():
            if callable(measure) or measure in names:
                found[name, label] = estimate_of(played, name, measure)
    rows = {(name, label): found[name, label] for name in wanted for label in starts if (name, label) in found}
    method = f"{games:,} games a rule set, {PLAY[play].format(playouts=playouts)}, seed {seed}"
    return tabulated(rows, method, confidence, tuple(starts))


def games_under(
    start: State, games: int, seed: int, play: str, playouts: int, checkpoint: PathLike | None = None, **options: Any
) -> pd.DataFrame:
    """The games that `compare_rules` plays under one rule set. Fewer games are the first of these."""
    digest = hashlib.sha256(f"{seed} {play} {fingerprint(start)}".encode()).hexdigest()[:12]
    options |= {"seed": int(digest, 16), "checkpoint": in_folder(checkpoint, f"{digest}.checkpoint")}
    if play == "random":
        return simulate(start, games, **options)
    return (self_play if play == "search" else search_against_random)(start, games, playouts, **options)


def tabulated(
    estimates: Mapping[tuple[str, str], Estimate], method: str, confidence: float = 0.95, labels: tuple[str, ...] = ()
) -> Comparison:
    z, rows, baseline = z_score(confidence), [], labels[0] if labels else next(iter(estimates))[1]
    for (measure, label), estimate in estimates.items():
        games, mean, se, trusted = estimate
        margin, change, spread = z * se if trusted else math.nan, math.nan, math.nan
        if label != baseline and (first := estimates.get((measure, baseline))) is not None:
            change = mean - first.mean
            sure = _error_is_known(estimate, first) and _error_is_known(first, estimate)
            spread = z * math.hypot(se, first.se) if sure else math.nan
        rows.append((games, mean, se, mean - margin, mean + margin, change, change - spread, change + spread))
    index = pd.MultiIndex.from_tuples(list(estimates), names=["measure", "rules"])
    columns = ["games", "mean", "se", "low", "high", "change", "change_low", "change_high"]
    return Comparison(pd.DataFrame(rows, index, columns), method, float(confidence), labels)


def _error_is_known(side: Estimate, other: Estimate) -> bool:
    """A side that hardly varies adds little error beside one that does, but only if it has about as many games."""
    return side.trusted or (other.trusted and side.games >= max(FEWEST_GAMES, other.games / 2))


def _labelled(rule_sets: RuleSets) -> dict[str, State]:
    if not (rule_sets := rule_sets if isinstance(rule_sets, Mapping) else as_list("rule_sets", rule_sets, "games")):
        raise BadValue(f"rule_sets must be {{label: game}} or a list of games, not {shown(rule_sets)}")
    entries = rule_sets.items() if isinstance(rule_sets, Mapping) else zip(_labels(rule_sets), rule_sets, strict=True)
    starts = {str(label): as_state(game, passes=False) for label, game in entries}
    if len(starts) < len(rule_sets):
        raise BadValue("two rule sets have the same label; give {label: game} with a label for each")
    return starts


def _labels(games: Sequence[Game | State]) -> list[str]:
    """Short ones, unless what tells two games apart would be cut off."""

    def in_full(game: Game | State) -> str:
        if not isinstance(game, Readable):
            return shown(game, 2000)
        return f"{type(game).__name__}({', '.join(f'{name}={value!r}' for name, value in game._changed().items())})"

    short = [shown(game) for game in games]
    return short if len(set(short)) == len(short) else [in_full(game) for game in games]


def _named(measures: Measure | Iterable[Measure] | Mapping[str, Measure] | None) -> dict[str, Measure] | None:
    if measures is None:
        return None
    listed: Any = [measures] if isinstance(measures, str) or not isinstance(measures, Iterable) else measures
    pairs = list(listed.items()) if isinstance(listed, Mapping) else [(getattr(m, "__name__", m), m) for m in listed]
    named = {str(name): measure for name, measure in pairs}
    if not named or not all(isinstance(measure, str) or callable(measure) for measure in named.values()):
        raise BadValue(f"a measure is a name such as 'length', or a function of the games, not {shown(measures)}")
    if len(named) < len(pairs):
        raise BadValue("two measures have the same name; give {label: measure} with a label for each")
    return named


def _measures_of(start: State, play: str) -> list[str]:
    points = [f"points_{seat}" for seat in range(start.seats)]
    return [
        *["searcher_points"] * (play == "one searcher"),
        "length",
        "branching",
        "shared_win",
        *points,
        *start.measures(),
    ]


def estimate_of(games: pd.DataFrame, name: str, measure: Measure) -> Estimate:
    if measure == "branching":  # a ratio over all placements, not a mean over games
        mean, se = summarise(games[["length", "winners", "branching"]]).T["branching"].tolist()
        return Estimate(len(games), mean, se, varies_enough(games["branching"].dropna()))
    values = _per_game(games, measure)
    if values.shape != (len(games),) or np.isinf(values).any():
        raise BadValue(f"the measure {shown(name)} must give one finite number, or NaN, for each game")
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return Estimate(len(values), float(values[0]) if len(values) else math.nan, math.nan, False)
    return Estimate(len(values), *mean_and_error(values), varies_enough(values))


def _per_game(games: pd.DataFrame, measure: Measure) -> np.ndarray[Any, Any]:
    if callable(measure):
        values = measure(games.copy(deep=False))
        try:
            return np.asarray(values, float)
        except (TypeError, ValueError):
            raise BadValue(f"a measure must give numbers, not {shown(values)}") from None
    if measure in games:
        return games[measure].to_numpy(float)
    if measure == "shared_win":
        return (games["winners"].map(len) > 1).to_numpy(float)
    return seat_points(games, int(measure.removeprefix("points_")))


def seat_points(games: pd.DataFrame, seat: int) -> np.ndarray[Any, Any]:
    """A seat's points in each game."""
    codes, outcomes = pd.factorize(games["winners"])
    return np.array([1 / len(winners) if seat in winners else 0.0 for winners in outcomes])[codes]
