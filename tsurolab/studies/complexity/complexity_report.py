"""Every measure of one game's size, in one table."""

import math
import random
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from tsurolab.analysis.counting.aids import aids_of, conventions
from tsurolab.analysis.counting.allis import AllisMeasures, allis_measures
from tsurolab.analysis.counting.exact import count_games, count_positions
from tsurolab.analysis.counting.importance_sampling import METHODS, TreeSize, tree_size
from tsurolab.analysis.counting.superset_sampling import StateSpace, state_space
from tsurolab.analysis.merging import UnsafeEquality
from tsurolab.errors import BadValue, TooLarge, shown, whole_number
from tsurolab.games.played import walk
from tsurolab.games.protocol import CHANCE, Game, State, as_state
from tsurolab.runner.arguments import formerly
from tsurolab.runner.files import PathLike
from tsurolab.runner.identity import in_folder
from tsurolab.stats import Z_95
from tsurolab.studies import play
from tsurolab.studies.complexity.stored import stored_state_space, stored_sweeps

EXACT_MEMORY_MB = 100
EXACT_LOG10 = 8.5  # an exact count is tried if the games or the positions seem to be fewer than this


class _Row(NamedTuple):
    measure: str
    result: str
    standing: str
    method: str
    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    log10: bool = True


@dataclass(frozen=True, repr=False, eq=False)
class Complexity:
    """The measures of one game. `table` has a row for each, and `report["games"]` is one row.

    The columns are the `result` in words, its `standing` and `method`, and the numbers `value`, `low` and `high`,
    which are logarithms to base 10 where `log10` is true. Intervals are at 95%.

    >>> import tsurolab as tl
    >>> tl.complexity(tl.Tsuro(size=1, open_pool=True), samples=100)["games"].result
    '5,880'
    """

    game: str
    meaning: str
    table: pd.DataFrame

    def __getitem__(self, measure: str) -> "pd.Series[Any]":
        if measure not in self.table.index:
            raise BadValue(f"there is no measure {shown(measure)}; these are: {'; '.join(self.table.index)}")
        return self.table.iloc[list(self.table.index).index(measure)]

    def __repr__(self) -> str:
        width, lines = (
            max(map(len, self.table.index)) + 2,
            [self.game, *textwrap.wrap(f"Counted: {self.meaning}.", 110)],
        )
        for measure, row in self.table.iterrows():
            lines += ["", f"{measure:<{width}}{row.result}  [{row.standing}]"]
            lines += textwrap.wrap(row.method, 110, initial_indent="    ", subsequent_indent="    ")
        return "\n".join(lines)

    def summary(self) -> pd.DataFrame:
        """The columns that are in words."""
        return self.table[["result", "standing", "method"]]

    def _repr_html_(self) -> str:
        words = self.summary().reset_index()
        words.loc[len(words)] = ["counted", self.game, "", self.meaning]
        with pd.option_context("display.max_colwidth", None):
            return words.to_html(index=False, justify="left", border=0).replace("<td>", '<td style="text-align:left">')


@formerly("game", "seed", "samples", "workers")
def complexity(
    game: Game | State,
    *,
    samples: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    passes: bool = False,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> Complexity:
    """Length, branching, positions and games: each exact where that is quick, and otherwise estimated and bounded.

    Parameters
    ----------
    game
        A game, from its set-up on, or a position.
    samples
        The random games for each estimate of the tree: by default 20,000, or 2,000 without a kernel.
    seed
        It alone fixes the result.
    passes
        Whether a player who could place may pass instead.
    workers, client
        Threads, and a Dask cluster, as for `simulate`. Neither changes the result.
    checkpoint
        A folder to resume from, which gets a file for each estimate.

    Returns
    -------
    Complexity
        A `table` with a row for each measure, its standing and its method. `report["games"]` is one row.

    Examples
    --------
    >>> import tsurolab as tl
    >>> report = tl.complexity(tl.Tsuro(players=2), seed=1, samples=1000)
    >>> report["length, at most"].result, report["games for one deal, at most"].standing
    ('35', 'proved')
    """
    start = as_state(game, passes)
    samples = whole_number("samples", (20_000 if start.packed() else 2_000) if samples is None else samples, 2)
    rows = _Measures(start, passes, samples, seed, workers, client, checkpoint).rows(game)
    table = pd.DataFrame(rows).set_index("measure")
    table.attrs["powers_of_ten"] = ("result", "method")  # for `table_text`, which leaves all other text as it is
    note = aids_of(start).note
    name = repr(game).splitlines()[0] if not isinstance(game, State) else " ".join(str(game).split())
    return Complexity(textwrap.shorten(name, 200), conventions(passes) + (note and f"; {note.rstrip('.')}"), table)


@dataclass(frozen=True)
class _Measures:
    start: State
    passes: bool
    samples: int
    seed: int
    workers: int | None
    client: Any
    checkpoint: PathLike | None

    def options(self, name: str) -> dict[str, Any]:
        file = in_folder(self.checkpoint, f"{name}.checkpoint")
        return dict(seed=self.seed, workers=self.workers, passes=self.passes, client=self.client, checkpoint=file)  # noqa: C408

    def rows(self, game: Game | State) -> Iterator[_Row]:
        aids = aids_of(self.start)
        bounds = aids.bounds()
        trees = list(self._trees(one_deal=False))
        small = min(trees[0].value, bounds["positions"].log10 if "positions" in bounds else math.inf) < EXACT_LOG10

        def proved(name: str, sharp: bool = False) -> Iterator[_Row]:
            if bound := (aids.sharper_bounds() if sharp else bounds).get(name):
                value = bound.value if name == "length" else bound.log10
                text = f"{bound.value:,}" if bound.value < 10**12 else f"10^{math.ceil(bound.log10 * 100) / 100:.2f}"
                measure = f"{name}, at most{' (sharp)' * sharp}"
                yield _Row(measure, text, "proved", bound.derivation, high=value, log10=name != "length")

        def exact(name: str, count: Any) -> Iterator[_Row]:
            with suppress(TooLarge, UnsafeEquality):
                if small:
                    found = count(self.start, passes=self.passes, memory_mb=EXACT_MEMORY_MB)
                    size, how = math.log10(found), "a count of each layer of moves, with equal positions merged"
                    yield _Row(name, f"{found:,}", "exact", how, size, size, size)

        yield from self._play(game)
        yield from proved("length")
        yield from exact("positions", partial(count_positions, workers=1))  # so that what fits is the same everywhere
        yield from self._positions()
        yield from proved("positions")
        if aids.endless:
            yield _Row("games", "infinitely many", "proved", aids.endless, math.inf, math.inf, math.inf)
        yield from exact("games", count_games)
        yield from self._stochastic_beam()
        yield from trees
        yield from proved("games")
        yield from proved("games", sharp=True)
        if self._has_chance():
            yield from self._trees(one_deal=True)
            yield from proved("games for one deal")

    def _play(self, game: Game | State) -> Iterator[_Row]:
        found = allis_measures(self.start, self.samples, **self.options("allis"))
        yield from _allis_rows("random play", f"{found.games:,} uniformly random games, seed {self.seed}", found)
        if isinstance(game, Game) and (strong := play.strong_play(game)):
            playouts, d, b = strong.pop("playouts"), strong["length"], strong["branching"]
            how = f"a stored run of {strong['games']:,} games of tree search with {playouts:,} playouts a move"
            # The covariance is not stored, and the sum of the two parts is the error at its worst.
            error = strong["length_se"] * math.log10(b) + d * strong["branching_se"] / b / math.log(10)
            yield from _allis_rows("strong play", how, AllisMeasures(**strong, log10_se=error))

    def _positions(self) -> Iterator[_Row]:
        space: StateSpace | None = stored_state_space(self.start)
        source = "a stored run of " if space else ""
        if space is None and aids_of(self.start).superset() is not None:
            space = state_space(self.start, **self.options("positions"))
        if space is None:
            return
        low, high = space.interval
        if space.log10 is None:
            low = low if space.reachable else math.nan
            yield _Row("positions, sampled", space.span, "95% bound", source + space.how, low=low, high=high)
        else:
            text = f"10^{space.log10:.2f} (10^{low:.2f} to 10^{high:.2f})"
            yield _Row("positions, sampled", text, "estimate", source + space.how, space.log10, low, high)

    def _stochastic_beam(self) -> Iterator[_Row]:
        run = stored_sweeps(self.start)
        if run is not None and (found := run["result"])["interval"]:
            networks = found["by_network"]
            low, high = found["interval"]
            how = (
                f"a stored run of {sum(map(len, networks))} stochastic beams that keep {found['width']:,} positions of "
                f"each total height, steered by {len(networks)} networks that were trained apart, seed {run['seed']}; "
                f"their interval, 10^{low:.2f} to 10^{high:.2f}, is not calibrated, and may be too short at the top"
            )
            yield _Row("games, sweeps", f"about 10^{found['log10']:.0f}", "estimate", how, found["log10"])

    def _trees(self, one_deal: bool) -> Iterator[_Row]:
        aids, name = aids_of(self.start), "games for one deal" if one_deal else "games"
        methods = list(METHODS)[: 1 if aids.endless else 3 if self.start.packed() and aids.guide() else 2]
        for method in methods:
            options = self.options(method + "-one-deal" * one_deal)
            size = tree_size(self.start, self.samples, method=method, one_deal=one_deal, **options)
            yield _tree_row(f"{name}, {'Knuth' if method == 'knuth' else method}", size)
        # The best of several bounds would be less sure than each, so the method is chosen beforehand.
        how = f"Markov's inequality: the last mean above, divided by 20 ({size.meaning})"
        text = f"10^{math.floor(size.lower_bound * 100) / 100:.2f}" if size.lower_bound > -math.inf else "0"
        yield _Row(f"{name}, at least", text, "95% bound", how, low=size.lower_bound)

    def _has_chance(self) -> bool:
        rng = random.Random(0)
        return any(state.player == CHANCE for _ in range(4) for state, _, _ in walk(self.start, rng.choice, 200))


def _allis_rows(play: str, how: str, found: AllisMeasures) -> Iterator[_Row]:
    z = round(Z_95, 2)  # as in the first release, whose numbers stand
    for name, mean, se, what in (
        ("length", found.length, found.length_se, "placements in a game"),
        ("branching", found.branching, found.branching_se, "legal moves at a placement"),
    ):
        low, high = mean - z * se, mean + z * se
        text = f"{mean:.2f} ({low:.2f} to {high:.2f})"
        yield _Row(f"{name}, {play}", text, "estimate", f"the mean of the {what}, over {how}", mean, low, high, False)
    value, low, high = found.log10, found.log10 - z * found.log10_se, found.log10 + z * found.log10_se
    why = "Allis's measure from the two means above. It compares with published figures, and estimates no count"
    yield _Row(f"b^d, {play}", f"10^{value:.2f} (10^{low:.2f} to 10^{high:.2f})", "convention", why, value, low, high)


def _tree_row(name: str, size: TreeSize) -> _Row:
    if size.interval is None:
        text = f"no interval; the samples' mean is 10^{size.log10:.1f}"
        return _Row(name, text, "not converged", f"{size.how}; {size.reason}", size.log10)
    text = "10^{:.3f} (10^{:.3f} to 10^{:.3f})".format(size.log10, *size.interval)
    return _Row(name, text, "estimate", size.how, size.log10, *size.interval)
