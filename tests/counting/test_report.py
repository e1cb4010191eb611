import json
import math

import pytest

import tsurolab as tl
from tsurolab.claims.complexity import headlines
from tsurolab.studies.complexity.stored import as_state_space, stored


def test_a_game_of_your_own_gets_a_table(toys):
    report = tl.complexity(toys.Stairs(10), seed=1, samples=400)
    assert (report["games"].result, report["games"].standing) == ("89", "exact")
    assert report["games, at least"].low < math.log10(89)
    assert all(report.table.method.str.len() > 10)
    assert "89" in report._repr_html_()
    with pytest.raises(tl.BadValue, match="no measure 'size'"):
        report["size"]


def test_the_command_shows_tsuro_s_two_trees_and_strong_play(cli):
    code, out, _ = cli("complexity", "tsuro", "--samples", 2000, "--workers", 1, "--json")
    rows = {row["measure"]: row for row in json.loads(out)["measures"]}
    assert code == 0
    assert rows["games for one deal, at least"]["low"] < rows["games for one deal, at most"]["high"]
    assert rows["games for one deal, at most"]["high"] < rows["games, at least"]["low"]
    assert rows["length, strong play"]["value"] == tl.strong_play(tl.Tsuro())["length"]
    assert "stored run" in rows["positions, sampled"]["method"]


def test_the_command_takes_a_set_up(cli):
    code, out, _ = cli("complexity", "tumbleweed", "--size", 2, "--setup", "c1,c2", "--samples", 500, "--workers", 1)
    assert (code, "617,724  [exact]" in out) == (0, True)


@pytest.mark.parametrize(
    "arguments", [["chess"], ["tsuro", "--setup", "a1,a2"], ["tumbleweed", "--size", "1"], ["tsuro", "--samples", "0"]]
)
def test_bad_input_is_one_line(cli, arguments):
    code, out, errors = cli("complexity", *arguments)
    assert (code, out, errors.count("\n")) == (2, "", 1)


def test_a_headline_never_rounds_a_lower_bound_up(monkeypatch):
    runs = {"tumbleweed-8": {"result": {"lower_bound": 999.97}}}
    monkeypatch.setattr("tsurolab.claims.complexity.stored", lambda name: runs)
    assert "10^999 " in headlines()[-1].sentence()


def test_results_of_format_1_open(root):
    assert (
        as_state_space(stored("state_spaces", root / "tests/samples/complexity-results-1.json")["tsuro-2"]).interval[0]
        > 50
    )
