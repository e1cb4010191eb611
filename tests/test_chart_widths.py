"""Charts in a journal's column. `test_every_chart` holds each chart of the library to the same checks."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import tsurolab as tl
from tests.test_export import assert_nothing_is_clipped, assert_reads_without_colour, pdflatex, run, type_sizes
from tsurolab.viz.charts import axes, chart, chart_files, finish
from tsurolab.viz.patterns import look

TITLE = "A title that is a good deal longer than a column of any journal is wide"
NAMES = [f"The series number {number}, with a name that goes on and on" for number in range(3)]


@chart
def plot_wordy(*, ax=None):
    ax = axes(ax)
    for number, name in enumerate(NAMES):
        ax.plot(np.arange(5) * 10_000, np.arange(5) * number, label=name)
    ax.set(title=TITLE, ylabel="A label that is longer than the plot is tall")
    ax.legend()
    return finish(ax, pd.DataFrame({"name": NAMES}))


def words_on(pdf):
    """Each word that poppler finds, with its box."""
    found = re.findall(
        r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', run("pdftotext", "-bbox", pdf, "-")
    )
    return [(word, *map(float, box)) for *box, word in found]


@pytest.mark.parametrize("width", ["3in", "76.2mm", "7.62 cm", "216bp", "216.81pt", "18.0675pc"])
def test_a_width_in_each_unit(width, tmp_path):
    figure = Figure()
    figure.add_subplot().set_axis_off()
    (pdf,) = tl.save_chart(figure, tmp_path / "a.pdf", width=width)
    assert float(re.search(r"Page size: +([\d.]+)", run("pdfinfo", pdf))[1]) == pytest.approx(216, abs=0.01)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:constrained_layout not applied")
def test_a_wordy_chart_keeps_its_words_and_type_in_a_column(tmp_path):
    figure = plot_wordy()
    figure.axes[0].set_xlabel("My own change")
    before = chart_files(figure, ("pdf",))
    wide = tl.save_chart(figure, tmp_path / "wide.pdf")[0]
    narrow = tl.save_chart(figure, tmp_path / "narrow.pdf", width="60mm")[0]
    assert chart_files(figure, ("pdf",)) == before
    assert type_sizes(narrow) == type_sizes(wide) == {9}
    assert_nothing_is_clipped(narrow)
    words = words_on(narrow)
    assert {*f"{TITLE} My own change {' '.join(NAMES)}".split()} <= {word for word, *_ in words}
    for number, (word, x0, y0, x1, y1) in enumerate(words):  # a font's box is a little taller than its lines are apart
        assert not [w for w, a, b, c, d in words[:number] if a < x1 and x0 < c and b + 2 < y1 and y0 + 2 < d], word
    figure.set_size_inches(60 / 25.4, 1.5)  # only made smaller, it is clipped
    with pytest.raises(AssertionError):
        assert_nothing_is_clipped(tl.save_chart(figure, tmp_path / "shrunk.pdf")[0])


@pytest.mark.slow
def test_a_chart_fills_a_column_in_latex_and_typst(tmp_path):
    tl.save_chart(tl.plot_crossings(), tmp_path / "chart", width="167.5pt")
    body = r"\twocolumn\typeout{column \the\columnwidth}\noindent\includegraphics{chart.pdf}"
    assert "pairings" in run("pdftotext", pdflatex(tmp_path, r"\usepackage{graphicx}", body), "-")
    log = (tmp_path / "main.log").read_text(errors="replace")
    assert "column 167.5pt" in log and not re.search(r"Overfull \\hbox \((?!0\.0)", log)
    (tmp_path / "main.typ").write_text('#context [#metadata(measure(image("chart.svg")).width.pt()) <w>]')
    found = pytest.importorskip("typst").query(str(tmp_path / "main.typ"), "<w>", field="value", one=True)
    assert float(found) == pytest.approx(167.5 * 72 / 72.27, abs=0.01)


@pytest.mark.slow
def test_too_small_a_width_is_refused_with_one_that_will_do(tmp_path):
    (path := tmp_path / "chart.pdf").write_text("mine")
    with pytest.raises(tl.BadValue, match=r"30 mm is too small .* it fits in \d+ mm") as error:
        tl.save_chart(tl.plot_crossings(), path, width="3cm")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("mine", [path])
    tl.save_chart(tl.plot_crossings(), path, width=str(error.value).rpartition("fits in ")[2])


def test_a_sheet_gets_fewer_columns_and_still_fits_a_page(tmp_path):
    pdf, _ = tl.save_chart(tl.plot_tiles(), tmp_path / "tiles.pdf", width="85mm")
    width, height = map(float, re.search(r"Page size: +([\d.]+) x ([\d.]+)", run("pdfinfo", pdf)).groups())
    assert width < height < 190 / 25.4 * 72  # in its own seven columns, it is wider than tall


@pytest.mark.parametrize("width", [85, "85", "85px", "-3in", "0mm", "40in", r"\columnwidth"])
def test_what_is_no_width(width, tmp_path):
    with pytest.raises(tl.BadValue, match="width must be"):
        tl.save_chart(Figure(), tmp_path / "a.pdf", width=width)


def test_a_chart_stays_whole_if_its_numbers_cannot_be_written(tmp_path):
    (path := tmp_path / "chart.svg").write_text("mine")
    (tmp_path / "chart.csv").mkdir()
    with pytest.raises(tl.BadFile, match=r"chart\.csv: it is a directory"):
        tl.save_chart(plot_wordy(), path)
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("mine", 2)


def test_series_differ_by_more_than_colour_and_the_legend_agrees():
    ax = Figure().add_subplot()
    for number in range(3):
        ax.plot([0, number], label=f"line {number}")
        ax.plot([0, number], "o", label=f"points {number}")
        ax.bar([number], [1], label=f"bar {number}")
    legend = ax.legend()
    with pytest.raises(AssertionError):
        assert_reads_without_colour(ax)
    finish(ax, pd.DataFrame())
    assert_reads_without_colour(ax)
    keys = legend.legend_handles
    assert list(map(look, keys[:6])) == list(map(look, ax.lines))
    assert [key.get_hatch() for key in keys[6:]] == [bar.get_hatch() for bar in ax.patches]
