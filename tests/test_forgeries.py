"""Each stored result is forged in turn, in a copy of `data/`, and a claim of the default run must fail.

`forgeries/TOPIC.py` lists `FORGERIES`: pairs of a claim's name and a function `forge(data, caught)`. `data["solved/x"]`
is a file's JSON, to change in place. `caught[what]` is the smallest error that the claim says it catches.
"""

import json
import runpy
import shutil
from functools import cache
from pathlib import Path

import pytest

from tsurolab.claims.catalogue import items_of
from tsurolab.claims.checking import outcome_of
from tsurolab.claims.claim import Run
from tsurolab.claims.report import NotRun
from tsurolab.runner.resources import data_path

pytestmark = pytest.mark.slow

FORGERIES = [
    pytest.param(name, forge, id=f"{name}-{getattr(forge, 'func', forge).__name__}")
    for file in sorted((Path(__file__).parent / "forgeries").glob("*.py"))
    for name, forge in runpy.run_path(str(file))["FORGERIES"]
]
RUN = Run(workers=1)  # shared, so that work which reads no stored file is done once


class Data(dict):
    """The files of `data/` by name, each read when first asked for."""

    @staticmethod
    def file(name):
        return name if name.endswith(".jsonl") else f"{name}.json"

    @classmethod
    def original(cls, name):
        text = data_path(cls.file(name)).read_text(encoding="utf-8")
        return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)

    def __missing__(self, name):
        return self.setdefault(name, self.original(name))

    def changed(self):
        return {
            self.file(name): "\n".join(map(json.dumps, record if name.endswith(".jsonl") else [record]))
            for name, record in self.items()
            if record != self.original(name)
        }


def checked(name):
    RUN.forget_stored()
    (claim,) = (item for item in items_of(name.partition(".")[0]) if item.name == name)
    assert not claim.full, "the default run must catch it"
    outcome = outcome_of(claim, RUN)
    if isinstance(outcome, NotRun):
        pytest.skip(outcome.reason)
    return outcome


honest = cache(checked)


@cache
def forged_files(name, forge):
    data = Data()
    forge(data, dict(honest(name).finding.catches))
    return data.changed()


@pytest.mark.parametrize(("name", "forge"), FORGERIES)
def test_a_forged_result_fails_its_claim(name, forge, tmp_path, monkeypatch):
    assert honest(name).status == "PASS", honest(name)
    files = forged_files(name, forge)
    copy = shutil.copytree(data_path(""), tmp_path / "data")
    for file, text in files.items():
        (copy / file).write_text(text, encoding="utf-8")
    monkeypatch.setattr("tsurolab.studies.store.data_path", copy.joinpath)
    outcome = checked(name)
    assert outcome.status == "FAIL", outcome
    # A forgery that merely breaks the file shows nothing. A false witness is refused as a BadFile.
    assert outcome.finding.how or (
        outcome.finding.found.startswith("BadFile") and "witness" in honest(name).finding.how
    )


NO_RESULTS = ("index.json", "samples/", "seas/components.json", "reference/README.md")


def test_every_stored_file_is_forged_and_read_by_the_claim_that_fails():
    stored = {path.relative_to(data_path("")).as_posix() for path in data_path("").rglob("*") if path.is_file()}
    for name, forge in (forgery.values for forgery in FORGERIES):
        stored -= set(forged_files(name, forge)) & set(honest(name).files)
    assert not sorted(file for file in stored if not file.startswith(NO_RESULTS))
