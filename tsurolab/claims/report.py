"""What a run of `reproduce` found, as text, CSV, JSON and HTML."""

import base64
import html
import json
import os
import platform
import re
import textwrap
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from tsurolab.claims.catalogue import TITLES
from tsurolab.claims.claim import TOLERANCE, Basis, Finding, Headline, How
from tsurolab.runner.files import PathLike, as_path, write_files
from tsurolab.runner.version import VERSION

_KEY = (
    "published: printed at the source. another engine: computed by someone else's program. "
    "ours, two ways: computed here by two independent methods. our estimate: sampled here. "
    f"± is one standard error, and a sampled claim passes within {TOLERANCE} combined standard errors. "
    "READ: stored values were only held against each other."
)
_COLUMNS = ["claim", "statement", "basis", "source", "expected", "found", "status", "seconds"]
_COLUMNS += ["checked", "catches", "reads", "call"]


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

    def row(self, options: str) -> list[object]:
        about, finding = (self.name, self.statement, self.basis, self.source), self.finding
        result = finding.expected, finding.found, self.status, round(self.seconds, 3)
        checked = (str(finding.how), finding.smallest_error) if finding.how else ("not checked", "nothing")
        return [*about, *result, *checked, "; ".join(self.files), f"tsurolab reproduce --only {self.name} {options}"]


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


class Setting(NamedTuple):
    """When and on what a report was made."""

    date: str
    machine: str
    versions: dict[str, str]


def this_run() -> Setting:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):  # only here does Linux name the model
        processor = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())[0]
    machine = f"{processor}, {os.cpu_count()} cores, {platform.system()} on {platform.machine()}"
    libraries = {name: version(name) for name in ("numpy", "numba", "pandas", "sympy", "networkx", "matplotlib")}
    versions = {"tsurolab": VERSION, "Python": platform.python_version(), **libraries}
    return Setting(f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", machine, versions)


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
    headlines: tuple[Headline, ...] = ()
    only: tuple[str, ...] = ()
    setting: Setting | None = None

    @property
    def table(self) -> pd.DataFrame:
        """A row a claim. A chart that could not be drawn is a row too, and fails."""
        options = f"--seed {self.seed}{' --full' * self.full} --out again"  # which leaves this report in its place
        return pd.DataFrame([o.row(options) for o in self.outcomes if isinstance(o, Checked)], columns=_COLUMNS)

    @property
    def passed(self) -> bool:
        """Whether no claim failed."""
        return all(outcome.finding.passed for outcome in self.outcomes if isinstance(outcome, Checked))

    @property
    def _charts(self) -> list[Drawn]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Drawn)]

    def summary(self) -> pd.DataFrame:
        """The columns of `table` that fit on a page."""
        return self.table[["claim", "expected", "found", "status"]]

    def _summary(self) -> list[str]:
        status = Counter(self.table["status"])
        return [
            *(f"Not run: {o.name}: {o.reason}" for o in self.outcomes if isinstance(o, NotRun)),
            *(f"Failed: {o.name}" for o in self.outcomes if isinstance(o, Checked) and not o.finding.passed),
            f"{status['PASS']} PASS, {status['FAIL']} FAIL, {status['READ']} only read, {len(self._charts)} charts, "
            f"in {self.seconds:.1f} s with seed {self.seed}.",
        ]

    def _findings(self) -> list[dict[str, Any]]:
        """Each headline, which stands only as well as the weakest of its claims."""
        table, findings = self.table.set_index("claim"), []
        for headline in self.headlines:
            rows = table.loc[headline.rests_on(list(table.index))]
            findings.append(
                {
                    "sentence": headline.sentence,
                    "known": headline.known,
                    "status": _worst(list(rows["status"])),
                    "checked": [str(how) for how in How if how in set(rows["checked"])],
                    "claims": list(rows.index),
                    "chart": headline.chart,
                }
            )
        return findings

    def as_dict(self) -> dict[str, Any]:
        """The report as plain data, for JSON."""
        return {
            "format": "tsurolab report",
            "version": 1,
            "passed": self.passed,
            "seed": self.seed,
            "full": self.full,
            "only": list(self.only),
            "seconds": round(self.seconds, 3),
            **(self.setting or Setting("not recorded", "not recorded", this_run().versions))._asdict(),
            "findings": self._findings(),
            "claims": self.table.to_dict("records"),
            "charts": [chart.name for chart in self._charts],
            "not_run": {o.name: o.reason for o in self.outcomes if isinstance(o, NotRun)},
        }

    def text(self, width: int = 140) -> str:
        """The table for a terminal. A long list is cut here, and is whole in `table` and claims.csv."""
        rows: list[tuple[str, ...]] = [("claim", "source", "expected", "found", "status", "time", "checked")]
        for row in self.table.to_dict("records"):
            values = [_short(row[side], 2000 if row["status"] == "FAIL" else 40) for side in ("expected", "found")]
            checked = f"{row['checked']}; catches {row['catches']}"
            source, time = f"{row['basis']}: {row['source']}", f"{row['seconds']:.1f} s"
            rows.append((row["claim"], source, *values, row["status"], time, checked))
        names = max(len(row[0]) for row in rows)
        room = max(60, width - names - 25)
        widths = [names, room * 3 // 10, room // 5, room // 5, 6, 7, room * 3 // 10]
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
        """One page that needs no other file: the verdict, the findings, every claim and chart, and the machine."""
        return self._rendered(page=True)

    def _rendered(self, page: bool) -> str:
        loader = jinja2.PackageLoader("tsurolab.claims", "")
        environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
        environment.filters |= {"short": _short, "worst": _worst, "raised": _raised}
        environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
        results = self.as_dict()
        for row in results["claims"]:
            row["topic"] = row["claim"].partition(".")[0]
            row["theirs"] = row["basis"] in (Basis.PUBLISHED, Basis.OTHER_ENGINE)
        values = {"hows": list(How), "titles": TITLES, "tolerance": TOLERANCE, "key": _KEY, "summary": self._summary()}
        charts = {chart.name: chart for chart in self._charts}
        return environment.get_template("report.html").render(page=page, run=results, charts=charts, **values)

    def save(self, out: PathLike) -> Path:
        """Write `report.html`, `results.json`, `claims.csv`, and each chart as SVG, PDF, PNG and CSV.

        Returns the page's path. If it is interrupted, the folder keeps the report that it had.
        """
        files: dict[str, str | bytes] = {
            "report.html": self.html(),
            "results.json": json.dumps(self.as_dict(), indent=1, ensure_ascii=False) + "\n",
            "claims.csv": self.table.to_csv(index=False, lineterminator="\n"),
        }
        for chart in self._charts:
            files |= {f"{chart.file_name}.{suffix}": content for suffix, content in chart.files.items()}
        write_files({as_path(out) / name: content for name, content in files.items()})
        return as_path(out) / "report.html"


def _worst(statuses: list[str]) -> str:
    return min(statuses, key=["FAIL", "READ", "PASS"].index)


def _raised(text: str) -> str:
    """Text as HTML, with 10^26.8 as a power."""
    return re.sub(r"(?<=\d)\^(-?\d+(?:\.\d+)?)", r"<sup>\1</sup>", html.escape(text))


def _short(text: str, most: int) -> str:
    """The first values of a long list. A number is never cut: part of one would read as another."""
    values = text.split("; ")
    kept = max(1, sum(len("; ".join(values[:count])) <= most for count in range(1, len(values) + 1)))
    return text if kept == len(values) else f"{'; '.join(values[:kept])}; and {len(values) - kept} more"
