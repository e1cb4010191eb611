"""The number of complete games by importance sampling, with bounds that hold even where it has not converged."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tsurolab.analysis.counting.aids import aids_of, conventions
from tsurolab.analysis.counting.knuth import Probes, Tree
from tsurolab.analysis.counting.pilot import tuned
from tsurolab.analysis.counting.sequential_monte_carlo import Populations
from tsurolab.analysis.counting.weights import Weights
from tsurolab.analysis.runs import may_use_kernel
from tsurolab.errors import BadValue, one_of, whole_number
from tsurolab.games.fingerprints import fingerprint
from tsurolab.games.protocol import Game, State, as_state
from tsurolab.runner.arguments import formerly
from tsurolab.runner.chunks import Chunk, open_checkpoint, run_chunks, seed_key, worker_count
from tsurolab.runner.files import PathLike
from tsurolab.runner.partial_checkpoints import FileStore, PartialCheckpoint
from tsurolab.stats import checked_confidence

METHODS = {
    "knuth": "random probes (Knuth)",
    "resampling": "random probes with resampling",
    "guided": "guided probes with resampling",
}
LABEL = "tree size"
POPULATIONS = 40
LARGEST_POPULATION, POPULATION_WORDS = 10_000, 2_000_000  # more samples make more populations, so memory stays flat
STAGES = 32  # in a random game, if it has so many moves
LONGEST_PROBE = 100_000

# An interval needs many estimates to carry the mean between them, or else a fair number that nearly all do.
MANY, HEAVIEST = 100, 0.04
FEW, EVEN = 20, 0.6
SURPRISE = 100  # an unbiased estimate is this many times too large at most once in as many tries


@dataclass(frozen=True, repr=False)
class TreeSize:
    """An estimate of the number of complete games. All sizes are logarithms to base 10.

    `log10` is the log of an unbiased estimate. `interval` is None where it would mislead, and `reason` then says why.
    `lower_bound` holds with the stated `confidence` in any case, by Markov's inequality. `upper_bound` is proved, or
    infinite. The mean is over `estimates` independent ones, single probes or whole populations: `effective_samples` is
    how many even ones they are worth, and `largest_weight` is the largest one's share of their sum.

    >>> import tsurolab as tl
    >>> size = tl.tree_size(tl.Tumbleweed(size=8).start(red="o2", white="i8"), samples=100, method="knuth")
    >>> size.interval, size.lower_bound > 700, round(size.upper_bound)
    (None, True, 1915)
    """

    log10: float
    interval: tuple[float, float] | None
    reason: str | None
    lower_bound: float
    upper_bound: float
    confidence: float
    method: str
    samples: int
    pilot_samples: int
    estimates: int
    effective_samples: float
    largest_weight: float
    seed: int
    meaning: str

    def __repr__(self) -> str:
        sure = f"{self.confidence * 100:g}%"
        if self.log10 == -math.inf:
            headline, detail = "No complete game was found.", f"There is no estimate: {self.reason}."
        elif self.interval is None:
            headline = f"At least 10^{_down(self.lower_bound)} complete games, with {sure} confidence."
            detail = f"The samples' mean is 10^{self.log10:.1f}, with no interval: {self.reason}."
        else:
            headline = "About 10^{:.3f} complete games ({} interval 10^{:.3f} to 10^{:.3f}).".format(
                self.log10, sure, *self.interval
            )
            detail = f"At least 10^{_down(self.lower_bound)} with {sure} confidence, by Markov's inequality alone."
        proved = f" At most 10^{-_down(-self.upper_bound)}, proved." if self.upper_bound < math.inf else ""
        return f"{headline}{proved}\n{detail}\nMethod: {self.how}.\nCounted: {self.meaning}."

    @property
    def how(self) -> str:
        pilot = f" after a pilot of {self.pilot_samples:,}" if self.pilot_samples else ""
        return (
            f"{self.samples:,} {METHODS[self.method]}{pilot}, seed {self.seed}; {self.estimates:,} independent "
            f"estimates are worth {self.effective_samples:,.1f}, the largest being {self.largest_weight:.1%} of them"
        )


def _down(bound: float) -> float:
    return math.floor(bound * 100) / 100 if math.isfinite(bound) else bound


@formerly(state="game")
def tree_size(
    game: Game | State,
    samples: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    *,
    method: str | None = None,
    passes: bool = False,
    one_deal: bool = False,
    depth: int | None = None,
    confidence: float = 0.95,
    kernel: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> TreeSize:
    """Estimate the number of complete games, where `count_games` would take too long, from random ones.

    Parameters
    ----------
    game
        A game, from its set-up on, or a position.
    samples
        About how many games to play: by default 100,000, or 4,000 without a kernel.
    seed
        It alone fixes the result.
    method
        Each is importance sampling: "knuth" (the mean product of the branching), "resampling" (sequential Monte Carlo)
        or "guided" (the same, from a proposal distribution that a separate pilot run tunes and fixes first). The
        default is the last that the game allows.
    passes
        Whether a player who could place may pass instead.
    one_deal
        If True, chance does not branch: the result is the mean number of games when its outcomes are fixed beforehand.
    depth
        Leaves out games of more moves.
    confidence
        That of the interval, and of the lower bound.
    kernel
        False plays by the Python rules.
    workers, client, checkpoint
        Threads, a Dask cluster, and a file to resume from, as for `simulate`. None of them changes the result.

    Returns
    -------
    TreeSize
        The estimate `log10`, its `interval`, and bounds, all as logarithms to base 10. Quote the estimate only if it
        has an interval.

    References
    ----------
    Donald E. Knuth, "Estimating the Efficiency of Backtrack Programs", Stanford report STAN-CS-74-442 (1974).

    Examples
    --------
    >>> import tsurolab as tl
    >>> import math
    >>> size = tl.tree_size(tl.Tumbleweed(size=2).start(red="c1", white="c2"), samples=100_000, seed=1, method="knuth")
    >>> size.interval[0] < math.log10(617_724) < size.interval[1]
    True
    """
    for name, flag in (("one_deal", one_deal), ("kernel", kernel)):
        one_of(name, flag, True, False)
    one_of("method", method, *METHODS, None)
    confidence, start = checked_confidence(confidence), as_state(game, passes)
    tree = Tree(start, bool(one_deal), bool(kernel) and may_use_kernel(start, checkpoint))
    aids, key = aids_of(tree.start), seed_key(seed)
    samples = whole_number("samples", (100_000 if tree.packed else 4_000) if samples is None else samples, 1, 2**62)
    depth = None if depth is None else whole_number("depth", depth, 0, 2**62)
    worker_count(workers)
    so = "games have no greatest length" if one_deal else "the games are infinitely many"  # a mean may yet be finite
    endless = f"{so}, as {aids.endless}" if aids.endless and depth is None else None
    proposal = aids.guide() if tree.packed and method in (None, "guided") else None
    method = method or ("knuth" if endless else "guided" if proposal and depth is None else "resampling")
    if method == "guided" and proposal is None:
        raise BadValue('this game has no guide, or no kernel to run it on; use method="resampling"')

    bounds = aids.bounds()
    bound = bounds.get("games for one deal" if one_deal else "games", bounds.get("games"))
    limit = depth if depth is not None else 2**62 if bound else LONGEST_PROBE
    named = None if checkpoint is None else fingerprint(tree.start)
    settings = {"start": named, "seed": int(seed), "method": method, "one deal": tree.one_deal}
    settings |= {"samples": samples, "depth": depth, "engine": tree.engine}
    pilot_samples, pilot_best = 0, -math.inf
    probes = Probes(tree, key, limit)
    task: Probes | Populations = probes
    count, chunk, size = samples, probes.chunk_size, 1
    if method != "knuth":
        task = _populations(tree, key, samples, limit, guess_depth=depth is None and not bound)
        count, chunk, size = round(samples / task.size), max(1, chunk // task.size // 2), task.size
        if proposal is not None:
            settings["guide"] = f"{proposal.features} features and {len(proposal.first_guess)} kinds of move"
            # The pilot learns from complete games, so there is none where games may be cut short.
            budget = samples if depth is None and bound else 0
            with _pilot_checkpoint(checkpoint, count, chunk, settings) as saved:
                task, pilot_samples, pilot_best = tuned(task, proposal, budget, seed_key(seed, purpose=1), saved)

    weights = Weights()
    unit = "probes" if method == "knuth" else "populations"
    for summary in run_chunks(
        task, count, chunk, label=LABEL, unit=unit, workers=workers, client=client, checkpoint=checkpoint,
        settings=settings, any_size=True,
    ):  # fmt: skip
        weights.add(summary)

    upper = bound.log10 if bound else math.inf
    reason = why_no_interval(weights, endless, None if depth is not None else task.depth, pilot_best, confidence)
    return TreeSize(
        log10=weights.log10,
        interval=None if reason else weights.interval(confidence),
        reason=reason,
        lower_bound=min(upper, max(weights.log10 + math.log10(1 - confidence), _least(weights, tree, depth))),
        upper_bound=upper,
        confidence=confidence,
        method=method,
        samples=count * size,
        pilot_samples=pilot_samples,
        estimates=count,
        effective_samples=weights.effective,
        largest_weight=weights.largest,
        seed=int(seed),
        meaning=("" if depth is None else f"games within {depth:,} moves; ") + conventions(passes, one_deal),
    )


def _populations(tree: Tree, key: int, samples: int, depth: int, guess_depth: bool) -> Populations:
    trial = Probes(tree, 0, depth)

    def longest_of(first: int, count: int) -> Chunk:
        return {"moves": np.array(trial.draw(first, count)[1])}

    # On the runner, as one game on a huge board takes minutes, and Ctrl-C must be heard.
    chunks = run_chunks(longest_of, 8, trial.chunk_size, label="trial games", workers=1)
    longest = max(int(chunk["moves"]) for chunk in chunks)
    largest = min(LARGEST_POPULATION, POPULATION_WORDS // len(tree.packed.board) if tree.packed else 1000)
    task = Populations(tree, key, depth, max(1, min(largest, samples // POPULATIONS)), max(1, longest // STAGES))
    # Resampling seeks out the longest games, so where none is known to be longest it must be stopped.
    return replace(task, depth=min(depth, 200 + 10 * longest)) if guess_depth else task


@contextmanager
def _pilot_checkpoint(
    checkpoint: PathLike | None, count: int, chunk: int, settings: dict[str, Any]
) -> Iterator[PartialCheckpoint]:
    if checkpoint is None:
        yield PartialCheckpoint()
        return
    with closing(open_checkpoint(checkpoint, LABEL, count, chunk, settings, any_size=True)) as file:
        store = FileStore(file, count, 1)
        yield PartialCheckpoint(store)
        store.clear(keep=1)


def _least(weights: Weights, tree: Tree, depth: int | None) -> float:
    """One game for certain if one was seen. A mean over deals may be less, if some deals' games never end in time."""
    return 0.0 if weights.total and not (tree.one_deal and (depth is not None or weights.cut)) else -math.inf


def why_no_interval(
    weights: Weights, endless: str | None, cut_at: int | None, pilot_best: float, sure: float
) -> str | None:
    if endless:
        return endless
    if weights.cut and cut_at is not None:
        return f"some games had not ended after {cut_at:,} moves and are left out, so the tree may be infinite"
    if not weights.total:
        return "no sample ended within the depth"
    many = weights.effective >= MANY and weights.largest <= HEAVIEST
    if weights.count < FEW:
        return f"an interval takes at least {FEW} samples"
    if not many and weights.effective < EVEN * weights.count:
        return (
            f"a few samples carry the mean (the largest has {weights.largest:.0%} of it), "
            "so it is likely to be far too low, and its error bar too short"
        )
    if pilot_best > weights.interval(sure)[1] + math.log10(SURPRISE):
        return f"the pilot run once found 10^{pilot_best:.1f}, so the samples may agree only in missing most games"
    return None
