"""What a run of `reproduce` found, as text, CSV and HTML."""

import base64
import platform
import textwrap
from dataclasses import dataclass
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from tsurolab.claims.claim import TOLERANCE, Finding, How
from tsurolab.runner.files import PathLike, as_path, write_file
from tsurolab.runner.version import VERSION

_KEY = (
    "published: printed at the source. another engine: computed by someone else's program. "
    "ours, two ways: computed here by two independent methods. our estimate: sampled here. "
    f"± is one standard error, and a sampled claim passes within {TOLERANCE} combined standard errors."
)


@dataclass(frozen=True)
class Checked:
    name: str
    statement: str
    basis: str
    source: str
    finding: Finding
    seconds: float
    files: tuple[str, ...] = ()  # those of `data/` that it read

    @property
    def status(self) -> str:
        return "FAIL" if not self.finding.passed else "READ" if self.finding.how == How.READ else "PASS"

    def row(self) -> list[object]:
        about, finding = (self.name, self.statement, self.basis, self.source), self.finding
        checked = str(finding.how or ""), finding.smallest_error
        return [*about, finding.expected, finding.found, self.status, round(self.seconds, 3), *checked]


@dataclass(frozen=True)
class Drawn:
    name: str
    caption: str
    files: dict[str, bytes]

    @property
    def file_name(self) -> str:
        return self.name.replace(".", "-")


@dataclass(frozen=True)
class NotRun:
    name: str
    reason: str


Outcome = Checked | Drawn | NotRun


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `reproduce`.

    >>> import tsurolab as tl
    >>> tl.reproduce(only="tiles.count").passed
    True
    """

    outcomes: tuple[Outcome, ...]
    seed: int
    full: bool
    seconds: float

    @property
    def table(self) -> pd.DataFrame:
        """A row a claim. A chart that could not be drawn is a row too, and fails."""
        columns = ["claim", "statement", "basis", "source", "expected", "found", "status", "seconds"]
        rows = [outcome.row() for outcome in self.outcomes if isinstance(outcome, Checked)]
        return pd.DataFrame(rows, columns=[*columns, "checked", "catches"])

    @property
    def passed(self) -> bool:
        """Whether no claim failed."""
        return all(outcome.finding.passed for outcome in self.outcomes if isinstance(outcome, Checked))

    @property
    def _charts(self) -> list[Drawn]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Drawn)]

    def _summary(self) -> list[str]:
        status = self.table["status"]
        return [
            *(f"Not run: {o.name}: {o.reason}" for o in self.outcomes if isinstance(o, NotRun)),
            f"{sum(status == 'PASS')} PASS, {sum(status == 'FAIL')} FAIL, {sum(status == 'READ')} only read, "
            f"{len(self._charts)} charts, in {self.seconds:.1f} s with seed {self.seed}.",
        ]

    def as_dict(self) -> dict[str, Any]:
        """The report as plain data, for JSON."""
        return {
            "format": "tsurolab report",
            "version": 1,
            "passed": self.passed,
            "seed": self.seed,
            "full": self.full,
            "seconds": round(self.seconds, 3),
            "versions": _versions(),
            "claims": self.table.to_dict("records"),
            "charts": [chart.name for chart in self._charts],
            "not_run": {o.name: o.reason for o in self.outcomes if isinstance(o, NotRun)},
        }

    def text(self, width: int = 140) -> str:
        """The table for a terminal. A long list is cut here, and is whole in `table` and claims.csv."""
        rows: list[tuple[str, ...]] = [("claim", "source", "expected", "found", "status", "time")]
        for row in self.table.to_dict("records"):
            values = [_short(row[side], 40 if row["status"] == "PASS" else 2000) for side in ("expected", "found")]
            rows.append(
                (row["claim"], f"{row['basis']}: {row['source']}", *values, row["status"], f"{row['seconds']:.1f} s")
            )
        names = max(len(row[0]) for row in rows)
        room = max(54, width - names - 23)
        widths = [names, room - 2 * (room * 3 // 10), room * 3 // 10, room * 3 // 10, 6, 7]
        lines = [
            "  ".join(part.ljust(size) for part, size in zip(line, widths, strict=True)).rstrip()
            for row in rows
            for line in zip_longest(*map(textwrap.wrap, row, widths), fillvalue="")
        ]
        return "\n".join([*lines, "", *textwrap.wrap(_KEY, width), *self._summary()])

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self._rendered(page=False)

    def html(self) -> str:
        """One page that needs no other file: the claims, the charts, the versions and the seed."""
        return self._rendered(page=True, charts=self._charts, versions=_versions())

    def _rendered(self, **values: object) -> str:
        loader = jinja2.PackageLoader("tsurolab.claims", "")
        environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
        environment.filters |= {"short": _short, "base64": lambda content: base64.b64encode(content).decode()}
        template, claims = environment.get_template("report.html"), self.table.to_dict("records")
        return template.render(report=self, claims=claims, summary=self._summary(), key=_KEY, **values)

    def save(self, out: PathLike) -> Path:
        """Write `claims.csv`, `report.html` and each chart as SVG, PDF, PNG and CSV. Returns the page's path."""
        folder = as_path(out)
        for chart in self._charts:
            for suffix, content in chart.files.items():
                write_file(folder / f"{chart.file_name}.{suffix}", content)
        write_file(folder / "claims.csv", self.table.to_csv(index=False, lineterminator="\n"))
        return write_file(folder / "report.html", self.html())


def _short(text: str, most: int) -> str:
    """The first values of a long list. A number is never cut: part of one would read as another."""
    values = text.split("; ")
    kept = max(1, sum(len("; ".join(values[:count])) <= most for count in range(1, len(values) + 1)))
    return text if kept == len(values) else f"{'; '.join(values[:kept])}; and {len(values) - kept} more"


def _versions() -> dict[str, str]:
    libraries = ("numpy", "numba", "pandas", "sympy", "networkx", "matplotlib")
    return {"tsurolab": VERSION, "Python": platform.python_version(), **{name: version(name) for name in libraries}}
