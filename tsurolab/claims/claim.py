"""What a claim is, and the ways in which one can pass."""

import fnmatch
import math
import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tsurolab.stats import with_error
from tsurolab.studies.store import record_reads, recording_reads
from tsurolab.studies.store import reference as reference

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")

TOLERANCE = 4  # combined standard errors: a true claim fails about once in 16,000 runs
_ANY = "any error"


class Basis(StrEnum):
    """Where a claim's expected value comes from."""

    PUBLISHED = "published"
    OTHER_ENGINE = "another engine"
    TWO_WAYS = "ours, two ways"
    ESTIMATE = "our estimate"


class How(StrEnum):
    """How a run checked a claim, strongest first."""

    RECOMPUTED = "recomputed"  # all of it, from the rules
    WITNESS = "verified from a witness"  # a stored game, board or certificate that implies it
    SPOT_CHECKED = "spot-checked"  # some of its parts were computed again, or a smaller sample was drawn
    READ = "only read"  # stored values against stored values, which is never called PASS


@dataclass(frozen=True)
class Run:
    """The settings of one run of `reproduce`."""

    seed: int = 1
    full: bool = False
    workers: int | None = None
    _results: dict[Hashable, tuple[Any, set[str]]] = field(default_factory=dict, compare=False)

    def once(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(run, *arguments)`, computed once in this run however many claims and charts ask for it."""
        if (work, arguments) not in self._results:
            with recording_reads() as files:
                self._results[work, arguments] = work(self, *arguments), files
        result: T
        result, files = self._results[work, arguments]
        record_reads(*files)
        return result

    def forget_stored(self) -> None:
        """Keep only the work that read no file of `data/`."""
        for key in [key for key, (_, files) in self._results.items() if files]:
            del self._results[key]

    def seed_for(self, purpose: str) -> int:
        """A seed of its own for each purpose, so that samples that are compared are independent."""
        return self.seed << 32 | zlib.crc32(purpose.encode())


@dataclass(frozen=True)
class Finding:
    """What a check found.

    Where `how` is not given, a check that read one of our stored results counts as only read, and any other as
    recomputed. `catches` pairs each thing checked with the smallest error in it that would fail, or with 0 where the
    words say it all.
    """

    expected: str
    found: str
    passed: bool
    how: How | None = None
    catches: tuple[tuple[str, float], ...] = ()

    def by(self, how: How, catches: str | None = None) -> Self:
        """This finding, with how it was checked, and perhaps with other words for the smallest error caught."""
        return replace(self, how=how, catches=self.catches if catches is None else ((catches, 0),))

    @property
    def smallest_error(self) -> str:
        words = (_error_text(what, size) for what, size in self.catches)
        return "nothing" if self.how == How.READ else "; ".join(words) or "not stated"


@dataclass(frozen=True)
class Claim:
    """`name` is `topic.something`. `source` says where it is published, or which two ways find it."""

    name: str
    statement: str
    basis: Basis
    source: str
    check: Callable[[Run], Finding]
    full: bool = False  # run only with --full, or when --only names it exactly

    @classmethod
    def of(cls, check: Callable[[Run], Finding], name: str, basis: Basis, source: str, full: bool = False) -> Self:
        """The claim that the docstring of `check` states."""
        return cls(name, " ".join((check.__doc__ or name).split()), basis, source, check, full)


@dataclass(frozen=True)
class Exhibit:
    """A chart of the report. `name` is `topic.something`."""

    name: str
    caption: str
    draw: Callable[[Run], "Figure"]
    full: bool = False


@dataclass(frozen=True)
class Headline:
    """A finding that opens the report, where all its `claims` were run.

    `known` says how it is known, `chart` names an `Exhibit`, and each of `claims` is a name or a pattern with `*`.
    A `sentence` that quotes a stored value is a function, so that listing it reads no file.
    """

    sentence: str | Callable[[], str]
    known: str
    chart: str
    claims: tuple[str, ...]

    def rests_on(self, names: Sequence[str]) -> list[str]:
        """Its claims among these, or none if any is missing."""
        found = [fnmatch.filter(names, pattern) for pattern in self.claims]
        return list(dict.fromkeys(chain(*found))) if all(found) else []


def exact(expected: object, *found: object, what: str = "") -> Finding:
    """Passes if each of `found` equals `expected`. `what` names the value, for a finding that has several."""
    wrong = [value for value in found if value != expected]
    catches = f"{_ANY} in {what}" if what else _ANY
    return Finding(_text(expected), _text((wrong or found)[0]), not wrong, catches=((catches, 0),))


def sampled(expected: tuple[float, float], found: tuple[float, float], *, what: str = "") -> Finding:
    """Each is (mean, standard error). Passes within four combined standard errors."""
    passed, catches = _within(expected[0], found[0], TOLERANCE * math.hypot(expected[1], found[1]), what)
    return Finding(with_error(*expected), with_error(*found), passed, catches=catches)


def near(expected: float, found: float, tolerance: float, *, what: str = "") -> Finding:
    """Passes if the two differ by at most `tolerance`."""
    passed, catches = _within(expected, found, tolerance, what)
    return Finding(f"{expected:,.10g}", f"{found:,.10g}", passed, catches=catches)


def _within(expected: float, found: float, tolerance: float, what: str) -> tuple[bool, tuple[tuple[str, float], ...]]:
    """Whether they agree, and the shift of either that is sure to part them, up or down, rounded up to two digits."""
    gap = abs(found - expected)
    if not 0 < (shift := gap + tolerance) < math.inf:
        return bool(gap <= tolerance), ((f"{_ANY} in {what}" if what else _ANY, 0),) * (shift == 0)
    digits = 1 - math.floor(math.log10(shift))
    steps = math.floor(shift * 10**digits + 1e-6) + 1  # a round shift may fall just short of a whole number
    return bool(gap <= tolerance), ((what, round(steps / 10**digits, digits)),)


def replayed(file: str, first_difference: Callable[[Any], str | None]) -> Finding:
    """Passes if our rules part from none of another engine's games, in a `reference` file."""
    records = reference(file)
    faults = [f"game {number}: {fault}" for number, game in enumerate(records, 1) if (fault := first_difference(game))]
    return exact(f"{len(records)} games agree", faults[0] if faults else f"{len(records)} games agree")


def all_of(*findings: Finding) -> Finding:
    """Several findings as one, which passes if they all do, and is as weak as the weakest of them."""
    expected, found = ("; ".join(getattr(finding, side) for finding in findings) for side in ("expected", "found"))
    hows = [finding.how for finding in findings if finding.how]
    how = max(hows, key=list(How).index) if 0 < len(hows) == len(findings) else None
    catches: dict[str, float] = {}
    for what, size in (pair for finding in findings for pair in finding.catches):
        catches[what] = max(size, catches.get(what, 0))
    if len(catches) > 1 or not all(finding.catches for finding in findings):
        catches.pop(_ANY, None)  # which would not be true of the whole
    passed = bool(findings) and all(finding.passed for finding in findings)
    return Finding(expected, found, passed, how, tuple(catches.items()))


def _error_text(what: str, size: float) -> str:
    if not size:
        return what
    number = f"{Decimal(f'{size:.12g}'):,f}"
    return f"{number} in {what}" if what else f"an error of {number}"


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_text, value))
    return f"{value:,}" if type(value) is int else str(value)
