import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tsurolab as tl
from tsurolab.claims.catalogue import TOPICS, headlines_of, items_of
from tsurolab.claims.checking import outcome_of
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, How, Run, all_of, exact, near, sampled
from tsurolab.runner import resources
from tsurolab.studies.paths.runs import stored_sample
from tsurolab.studies.store import recording_reads


@pytest.mark.slow
def test_the_default_run_passes_and_writes_everything(root, tmp_path):
    command = [sys.executable, "-m", "tsurolab", "reproduce", "--out", "out", "--seed", "1"]
    environment = {**os.environ, "PYTHONPATH": str(root)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.split()[:6] == ["claim", "source", "expected", "found", "status", "time"]
    items = [item for topic in TOPICS for item in items_of(topic) if not item.full]
    claims = pd.read_csv(tmp_path / "out/claims.csv")
    not_run = [line.split(": ")[1] for line in done.stdout.splitlines() if line.startswith("Not run")]
    assert sorted([*claims.claim, *not_run]) == sorted(item.name for item in items if isinstance(item, Claim))
    assert set(claims.status) == {"PASS"}
    assert "not stated" not in set(claims.catches)
    results = json.loads((tmp_path / "out/results.json").read_text(encoding="utf-8"))
    assert len(results["findings"]) == sum(len(headlines_of(topic)) for topic in TOPICS)
    charts = [item.name.replace(".", "-") for item in items if not isinstance(item, Claim)]
    files = {f"{name}.{suffix}" for name in charts for suffix in ("svg", "pdf", "png", "csv")}
    assert set(os.listdir(tmp_path / "out")) == files | {"claims.csv", "report.html", "results.json"}
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert page.count("<img") == len(charts) and "seed 1" in page and f"tsurolab {tl.__version__}" in page


def test_a_broken_rule_of_tsuro_fails(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tl.TsuroState, "_is_safe", lambda state, tile: True)
    code, out, _ = cli("reproduce", "--out", tmp_path, "--only", "tsuro.replays")
    assert code == 1 and "FAIL" in out
    assert pd.read_csv(tmp_path / "claims.csv").status.tolist() == ["FAIL"]


def test_a_broken_rule_of_tumbleweed_fails(cli, tmp_path, monkeypatch):
    after = tl.TumbleweedState.after
    monkeypatch.setattr(tl.TumbleweedState, "after", lambda state, move: replace(after(state, move), delayed=None))
    code, out, _ = cli("reproduce", "--out", tmp_path, "--only", "tumbleweed.perft.6-f5", "--json")
    assert code == 1
    assert [claim["status"] for claim in json.loads(out)["claims"]] == ["PASS", "FAIL"]  # without the delay, and with


def test_a_claim_that_raises_fails_alone(monkeypatch):
    monkeypatch.setattr("tsurolab.claims.tiles.all_pairings", lambda: 1 / 0)
    table = tl.reproduce(only=["tiles.pairings", "tiles.count"]).table
    assert table.status.tolist() == ["FAIL", "PASS"] and "ZeroDivisionError" in table.found[0]


def test_four_combined_standard_errors():
    assert sampled((0, 3), (19.9, 4)).passed
    assert not sampled((0, 3), (20.1, 4)).passed
    assert not sampled((0, 3), (float("nan"), 4)).passed


@given(st.floats(-1e3, 1e3), st.floats(-1, 1), st.floats(1e-6, 1e3))
def test_the_smallest_error_is_caught_either_way_and_is_near_the_least_that_is(found, gap, tolerance):
    expected = found + gap * tolerance
    ((_, size),) = near(expected, found, tolerance).catches
    assert not near(expected + size, found, tolerance).passed and not near(expected - size, found, tolerance).passed
    assert size <= 1.11 * (1 + abs(gap)) * tolerance


def test_several_findings_are_as_weak_as_the_weakest():
    parts = exact(1, 1).by(How.RECOMPUTED), near(0, 0, 0.5, what="a").by(How.SPOT_CHECKED)
    whole = all_of(*parts, near(0, 0, 2e-5, what="b").by(How.WITNESS), near(0, 0, 2, what="a").by(How.WITNESS))
    assert (whole.how, whole.smallest_error) == (How.SPOT_CHECKED, "2.1 in a; 0.000021 in b")
    assert all_of(exact(1, 1), Finding("", "", True)).smallest_error == "not stated"


def test_a_claim_that_reads_a_stored_result_passes_only_if_it_says_how_it_checked():
    def boards(run):
        return stored_sample()["boards"]

    run = Run()
    silent = Claim("a.b", "", Basis.ESTIMATE, "", lambda run: exact(10**7, run.once(boards)))
    for outcome in (outcome_of(silent, run), outcome_of(silent, run)):  # the second reads through `once`
        assert (outcome.status, outcome.files) == ("READ", ("paths/box_sample.json",))
        assert outcome.finding.smallest_error == "nothing"
    assert outcome_of(replace(silent, check=lambda run: silent.check(run).by(How.WITNESS)), run).status == "PASS"


def test_listing_reads_no_file_and_each_headline_has_its_claims_and_a_chart_of_its_own():
    with recording_reads() as files:
        items = [item for topic in TOPICS for item in items_of(topic) if not item.full]
        headlines = [headline for topic in TOPICS for headline in headlines_of(topic)]
    assert not files
    assert all(headline.rests_on([item.name for item in items if isinstance(item, Claim)]) for headline in headlines)
    charts = [headline.chart for headline in headlines]
    assert len(set(charts)) == len(charts) and set(charts) <= {item.name for item in items if isinstance(item, Exhibit)}


@pytest.mark.parametrize("damage", [None, "", '{"A054357": {"offset": 0, "terms": 5}}'])
def test_a_damaged_file_fails_its_own_claims_by_name(damage, cli, root, tmp_path, monkeypatch):
    file = shutil.copytree(root / "data", tmp_path / "data") / "reference/families.json"
    monkeypatch.setattr(resources, "shipped", lambda folder: tmp_path / folder)
    file.unlink() if damage is None else file.write_text(damage)
    code, out, _ = cli("reproduce", "--out", tmp_path, "--only", "tiles.count,tiles.A054357,tiles.A053871", "--json")
    rows = {row["claim"]: row for row in json.loads(out)["claims"]}
    assert code == 1 and "families.json" in rows.pop("tiles.A054357")["found"]
    assert [row["status"] for row in rows.values()] == ["PASS", "PASS"]


@pytest.mark.slow
def test_damaged_pieces_of_the_seas_leave_the_other_games(root, tmp_path):
    for folder in ("tsurolab", "data"):
        shutil.copytree(root / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "data/seas/components.json").write_text("{")
    command = [sys.executable, "-m", "tsurolab", "reproduce", "--json", "--only", "tiles.count,seas,tumbleweed.exports"]
    done = subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": ""}, capture_output=True, text=True)
    rows = json.loads(done.stdout)["claims"]
    assert (done.returncode, [row["status"] for row in rows]) == (1, ["PASS", "PASS", "FAIL"])
    assert "components.json" in rows[-1]["found"]


def test_names_are_unique_and_say_their_topic():
    names = [(topic, item.name) for topic in TOPICS for item in items_of(topic)]
    assert len(set(names)) == len(names)
    assert all(name.startswith(f"{topic}.") for topic, name in names)


def test_long_claims_wait_for_full(cli):
    assert "four-points" not in cli("reproduce", "--list", "--only", "tiles")[1]
    assert "four-points" in cli("reproduce", "--list", "--only", "tiles", "--full")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reproduce", "--only", "chess960"], "nothing matches 'chess960'"),
        (["reproduce", "--seed", "x"], "--seed"),
        (["reproduce", "--workers", "0"], "workers must be"),
        (["reproduce", "--only", "tiles", "--out", __file__], "it is a file"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(cli, arguments, message):
    code, out, errors = cli(*arguments)
    assert (code, out, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_every_command_has_an_example(cli):
    from tsurolab.cli.app import COMMANDS

    for name in COMMANDS:
        code, out, _ = cli(name, "--help")
        assert code == 0 and "Example" in out and f"tsurolab {name}" in out
