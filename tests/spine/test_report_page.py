import html
import json
import shlex
import shutil
import signal
from dataclasses import replace
from pathlib import Path

import pytest

import tsurolab as tl
from tsurolab.claims.claim import Finding, Headline, How, exact
from tsurolab.claims.report import Checked, Drawn, NotRun

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"/>'


def checked(name, basis, finding):
    return Checked(name, f"What {name} says.", basis, f"Source of {name}", finding, 0)


@pytest.fixture
def report():
    outcomes = (
        checked("tiles.theirs", "published", exact(10**90, 10**90).by(How.RECOMPUTED)),
        checked("solved.read", "ours, two ways", exact(1, 1).by(How.READ)),
        checked("paths.wrong", "ours, two ways", exact(1, 2).by(How.WITNESS)),
        Drawn("tiles.chart", "A chart.", {"svg": SVG, "csv": b"a\n1\n"}),
    )
    headlines = (
        Headline("There are 10^90.", "By counting.", "tiles.chart", ("tiles.*",)),
        Headline("It is 1.", "By a witness.", "paths.chart", ("tiles.theirs", "paths.wrong")),
    )
    return tl.Report(outcomes, 7, False, 1, headlines)


def test_the_page_goes_from_the_verdict_to_the_findings_the_sources_and_the_table(report):
    page = report.html()
    landmarks = ["1 of 3 claims failed", "There are 10<sup>90</sup>.", "<img", "Not confirmed: It is 1."]
    landmarks += ["other people's results", "Source of tiles.theirs", "Our checks of ourselves"]
    landmarks += ['id="paths.wrong"', 'id="tiles.theirs"', 'id="solved.read"', "Machine"]
    places = [page.index(text) for text in landmarks]
    assert places == sorted(places) and "solved.read" not in page[places[4] : places[6]]


def test_what_was_only_read_is_not_counted_as_passed(report):
    sound = replace(report, outcomes=report.outcomes[:2], headlines=())
    assert sound.passed and sound.table.status.tolist() == ["PASS", "READ"]
    assert "1 claim passed" in sound.html() and "1 PASS, 0 FAIL, 1 only read" in sound.text()


def test_text_in_a_report_stays_text():
    text = '"><script>{{ 7 * 7 }}'
    row = Checked(text, text, text, text, Finding(text, text, False).by(How.WITNESS, text), 0, (text,))
    outcomes = row, Drawn(text, text, {"svg": b"", "csv": b""}), NotRun(text, text)
    report = tl.Report(outcomes, 1, False, 0, (Headline(text, text, text, ("*",)),), (text,))
    for page in (report._repr_html_(), report.html()):
        assert "<script" not in page and html.unescape(page).count("{{ 7 * 7 }}") == html.unescape(page).count(text) > 8


def test_a_rows_call_repeats_it_and_the_json_holds_the_same_results(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = json.loads(cli("reproduce", "--only", "tiles.count,tiles.up-to", "--seed", 5, "--json")[1])
    assert printed == json.loads(Path("results/results.json").read_text(encoding="utf-8"))
    assert [finding["status"] for finding in printed["findings"]] == ["PASS"]
    assert html.escape(printed["machine"]) in Path("results/report.html").read_text(encoding="utf-8")
    again = json.loads(cli(*shlex.split(printed["claims"][0]["call"])[1:], "--json")[1])
    assert (again["seed"], again["findings"]) == (5, [])
    assert [row | {"seconds": 0} for row in again["claims"]] == [printed["claims"][0] | {"seconds": 0}]
    assert printed == json.loads(Path("results/results.json").read_text(encoding="utf-8"))


def test_the_json_keeps_what_the_first_release_wrote(root):
    old = json.loads((root / "tests/samples/report-1.json").read_text())
    new = tl.reproduce(only="tiles.count").as_dict()
    assert old.keys() <= new.keys() and (old["format"], old["version"]) == (new["format"], new["version"])
    assert list((old["claims"][0] | {"seconds": 0}).items()) == list((new["claims"][0] | {"seconds": 0}).items())[:8]


@pytest.mark.parametrize(("step", "kept"), [("write_bytes", "old"), ("replace", "new")])
def test_ctrl_c_while_saving_leaves_one_whole_report(step, kept, report, tmp_path, monkeypatch):
    def contents(folder):
        return {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}

    for folder in ("old", "out"):
        replace(report, seed=1).save(tmp_path / folder)
    report.save(tmp_path / "new")
    done, real = [], getattr(Path, step)

    def interrupted(*arguments):
        done.append(real(*arguments))
        if len(done) == 3:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Path, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        report.save(tmp_path / "out")
    assert contents("out") == contents(kept)


@pytest.mark.slow
def test_the_page_fits_a_phone_and_asks_for_no_other_file(report, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is absent")
    address, asked = report.save(tmp_path).as_uri(), []
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(viewport={"width": 340, "height": 640})
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        assert page.evaluate("[...document.links].every(a => !a.hash || document.getElementById(a.hash.slice(1)))")
    assert [url for url in asked if not url.startswith("data:")] == [address]
