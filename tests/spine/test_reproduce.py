import html
import json
import os
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

import tsurolab as tl
from tsurolab.claims.catalogue import TOPICS, items_of
from tsurolab.claims.claim import Claim, Finding, sampled
from tsurolab.claims.report import Checked, Drawn, NotRun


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
    assert set(claims.status) <= {"PASS", "READ"}
    charts = [item.name.replace(".", "-") for item in items if not isinstance(item, Claim)]
    files = {f"{name}.{suffix}" for name in charts for suffix in ("svg", "pdf", "png", "csv")}
    assert set(os.listdir(tmp_path / "out")) == files | {"claims.csv", "report.html"}
    page = (tmp_path / "out/report.html").read_text()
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


def test_text_in_a_report_stays_text():
    text = '"><script>{{ 7 * 7 }}'
    checked = Checked(text, text, text, text, Finding(text, text, False), 0)
    report = tl.Report((checked, Drawn(text, text, {"svg": b"", "csv": b""}), NotRun(text, text)), 1, False, 0)
    for page, places in ((report._repr_html_(), 8), (report.html(), 11)):
        assert "<script" not in page and html.unescape(page).count(text) == places


def test_four_combined_standard_errors():
    assert sampled((0, 3), (19.9, 4)).passed
    assert not sampled((0, 3), (20.1, 4)).passed
    assert not sampled((0, 3), (float("nan"), 4)).passed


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
