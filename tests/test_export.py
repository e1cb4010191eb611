import csv
import doctest
import html.parser
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from fractions import Fraction
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
import sympy
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from PIL import Image

import tsurolab as tl
from tsurolab.viz.charts import STYLES, axes, chart, chart_files, finish, literal
from tsurolab.viz.drawing import Label
from tsurolab.viz.patterns import look, named_lines

CHARTS = [name for name in dir(tl.viz) if name.startswith("plot_")]
TILE = tl.Tile.parse("04-12-35-67")
NAMES = [
    '=HYPERLINK("x")',
    "@SUM(1)",
    r"\input{absent} $\bad{$ 50% #1 & ~^_",
    "[2em] <script>alert(1)</script>",
    '#panic("x") *b* `c` | d',
    "Zoë -- two\nlines",
]
TABLE = pd.DataFrame({"name": NAMES, "games": range(-1, 5)})


def run(program, *arguments, folder=None):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([program, *map(str, arguments)], cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def pdflatex(folder, preamble, body):
    if not run("kpsewhich", "article.cls") or subprocess.run(["kpsewhich", "tikz.sty", "booktabs.sty"]).returncode:
        pytest.skip("TeX is installed without TikZ or booktabs")
    (folder / "main.tex").write_text(rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}")
    run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "main.tex", folder=folder)
    return folder / "main.pdf"


def pixels(source, size=None):
    image = Image.open(io.BytesIO(source) if isinstance(source, bytes) else source).convert("RGB")
    return np.asarray(image.resize(size, Image.Resampling.BOX) if size else image).astype(int)


def page_pixels(pdf, size=None):
    run("pdftoppm", "-r", 150, "-png", "-singlefile", pdf, pdf.with_suffix(""))
    return pixels(pdf.with_suffix(".png"), size)


def type_sizes(pdf):
    streams = re.findall(
        rb"/Length \d+ 0 R /Filter /FlateDecode >>\s*stream\n(.*?)endstream", pdf.read_bytes(), re.DOTALL
    )
    return {float(size) for stream in streams for size in re.findall(rb"([\d.]+) Tf", zlib.decompress(stream))}


def assert_nothing_is_clipped(pdf):
    page = page_pixels(pdf)
    assert min(edge.min() for edge in (page[0], page[-1], page[:, 0], page[:, -1])) > 240


def assert_reads_without_colour(ax):
    series = {(look(line), mpl.colors.to_hex(line.get_color())) for line in named_lines(ax)}
    assert len({pattern for pattern, _ in series}) == len(series)
    bars = [found[0] for found in ax.containers if isinstance(found, BarContainer) and found.get_label()[:1] != "_"]
    assert len({bar.get_hatch() for bar in bars}) == len(bars)
    for scale in (found for found in [*ax.images, *ax.collections] if found.get_array() is not None):
        lightness = scale.get_cmap()(np.linspace(0, 1, 9))[:, :3] @ [0.299, 0.587, 0.114]
        assert len(set(np.sign(np.diff(lightness)))) == 1


class CalledError(Exception):
    pass


def example_call(name, monkeypatch):
    """The arguments with which a chart's docstring first calls it."""
    function = getattr(tl.viz, name)

    def stop(*arguments, **options):
        raise CalledError(arguments, options)

    names = {**vars(inspect.getmodule(inspect.unwrap(function))), name: stop}
    with monkeypatch.context() as patch:
        patch.setattr(tl, name, stop)
        try:
            for example in doctest.DocTestParser().get_examples(function.__doc__):
                exec(example.source, names)
        except CalledError as called:
            return called.args
    return (), {}


@pytest.mark.parametrize("name", CHARTS)
@pytest.mark.slow
def test_every_chart(name, monkeypatch, tmp_path):
    arguments, options = example_call(name, monkeypatch)
    function = getattr(tl.viz, name)
    figure = function(*arguments, **options)
    assert isinstance(figure, Figure)
    assert len(figure.numbers)

    pdf, numbers = tl.save_chart(figure, tmp_path / "chart.pdf")
    assert len(list(csv.reader(io.StringIO(numbers.read_text())))) == len(figure.numbers) + 1
    assert b"/Type3" not in pdf.read_bytes()
    assert pdf.read_bytes().count(b"/FontFile2") == pdf.read_bytes().count(b"/Type /FontDescriptor")
    with mpl.rc_context({"axes.linewidth": 3, "savefig.bbox": "tight", "xtick.color": "red"}):
        again = chart_files(function(*arguments, **options), ("pdf",))
    assert again == {"pdf": pdf.read_bytes(), "csv": numbers.read_bytes()}

    monkeypatch.setitem(STYLES["greyscale"], "savefig.dpi", 72)  # enough to see any colour
    grey = pixels(tl.save_chart(figure, tmp_path / "grey.png", style="greyscale")[0])
    assert np.ptp(grey, axis=2).max() <= 1 < np.ptp(grey)

    for panel in figure.findobj(Axes):
        assert_reads_without_colour(panel)
    try:
        narrow = tl.save_chart(figure, tmp_path / "narrow.pdf", width="85mm")[0]
    except tl.BadValue as error:  # a chart too crowded for a column says what width it needs, and a page must do
        needs = int(re.search(r"it fits in (\d+) mm", str(error))[1])
        assert needs <= 140
        narrow = tl.save_chart(figure, tmp_path / "narrow.pdf", width_mm=needs)[0]
    assert type_sizes(narrow) <= type_sizes(pdf)
    assert_nothing_is_clipped(narrow)

    with tl.chart_style("slide"):
        own = Figure()
        left, right = own.subplots(1, 2)
        before = len(left.get_children()), len(right.get_children())
        assert function(*arguments, **options, ax=right) is own
    assert len(left.get_children()) == before[0]
    assert len(right.get_children()) > before[1]


def test_a_chart_gives_the_same_bytes_each_time_and_in_another_process(tmp_path):
    figure = tl.plot_crossings()
    figure._repr_png_()
    first = chart_files(figure)
    assert chart_files(figure) == first
    script = "import sys, tsurolab as tl; tl.save_chart(tl.plot_crossings(), sys.argv[1])"
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "c"], check=True, env={**os.environ, "PYTHONHASHSEED": "7"}
    )
    assert {path.suffix[1:]: path.read_bytes() for path in tmp_path.iterdir()} == first
    assert b"<text" not in first["svg"]  # letters are outlines, so no font is needed


def test_a_notebook_gets_a_small_picture_that_looks_the_same():
    figure, full = tl.plot_tile_counts(), io.BytesIO()
    figure.savefig(full, format="png", dpi=150)
    small = figure._repr_png_()[0]
    assert len(small) < len(full.getvalue()) / 2
    assert np.abs(pixels(small) - pixels(full.getvalue())).max() <= 8


def test_poppler_finds_the_fonts_embedded_and_the_slide_style_is_larger(tmp_path):
    figure = tl.plot_crossings()
    fonts = run("pdffonts", tl.save_chart(figure, tmp_path / "a.pdf")[0]).splitlines()[2:]
    assert fonts
    assert all(re.search(r"TrueType +\S+ +yes", font) for font in fonts)
    paper, slide = (pixels(tl.save_chart(figure, tmp_path / "a.png", style)[0]) for style in ("paper", "slide"))
    assert len(slide) > 1.5 * len(paper)


def test_names_stay_text_in_a_chart_and_its_csv(tmp_path):
    @chart
    def plot_names(*, ax=None):
        ax = axes(ax)
        for name in [*NAMES, "_hidden"]:
            ax.plot([0, 1], label=literal(name))
        ax.legend()
        return finish(ax, TABLE)

    pdf, numbers = tl.save_chart(plot_names(), tmp_path / "names.pdf")
    rows = list(csv.reader(io.StringIO(numbers.read_text())))[1:]
    assert rows[:3] == [["'" + NAMES[0], "-1"], ["'" + NAMES[1], "0"], [NAMES[2], "1"]]
    text = run("pdftotext", "-layout", pdf, "-")
    assert NAMES[2] in text
    assert "_hidden" in text


def test_a_charts_numbers_do_not_replace_another_table(tmp_path):
    mine = tl.write_tiles([TILE], tmp_path / "tiles.csv")
    with pytest.raises(tl.BadValue, match=r"would replace .*tiles\.csv"):
        tl.save_chart(tl.plot_crossings(), tmp_path / "tiles.svg")
    assert (list(tmp_path.iterdir()), tl.read_tiles(mine, warn=False)) == ([mine], [TILE])
    (tmp_path / "tiles.png").touch()
    assert tl.save_chart(tl.plot_crossings(), tmp_path / "tiles.svg")[1].read_text().startswith("crossings")


def test_numbers_in_tables():
    table = pd.DataFrame(
        {"n": [10**5000, 7], "p": [Fraction(1, 49), None], "x": [-1.23456789e-9, 12345.678]}, dtype=object
    )
    table.index = pd.Index([2, 8], name="size")
    assert tl.table_text(table, "csv").splitlines() == [
        "size,n,p,x",
        f"2,1{'0' * 5000},1/49,-1.23456789e-09",
        "8,7,,12345.678",
    ]
    lines = tl.table_text(table, digits=3, exact_digits=None).splitlines()
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    assert cells[2] == ["2", "100" + ",000" * 1666, r"$\displaystyle \frac{1}{49}$", r"$- 1.23 \times 10^{- 9}$"]
    assert cells[3] == ["8", "7", "–", r"$1.23 \times 10^{4}$"]


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (pd.DataFrame({"mean": {2: 5, 4: 6, 6: 7}}), [",mean", "2,5", "4,6", "6,7"]),
        (pd.DataFrame({"mean": [5, 6]}, index=range(1, 3)), [",mean", "1,5", "2,6"]),
        (pd.DataFrame({"mean": [5, 6]}).rename_axis("seat"), ["seat,mean", "0,5", "1,6"]),
        (pd.DataFrame({"mean": {(0, 1): 5, (0, 2): 6}}), [",,mean", "0,1,5", "0,2,6"]),
        (pd.Series({0: 5, 1: 6}), [",0", "0,5", "1,6"]),
        (pd.Series({3: 5, 1: 6}, name="mean"), [",mean", "3,5", "1,6"]),
        (pd.DataFrame({"mean": [5, 6]}), ["mean", "5", "6"]),
    ],
)
def test_a_table_keeps_any_index_but_the_default(table, lines, tmp_path):
    assert tl.save_table(table, tmp_path / "a.csv").read_text().splitlines() == lines


def test_panels_keep_an_index_that_has_a_name():
    for ax in Figure().subplots(2):
        figure = finish(ax, pd.DataFrame({"mean": [5]}, index=pd.Index([8], name="length")))
    assert tl.table_text(figure.numbers, "csv").splitlines() == ["length,mean,panel", "8,5,0", "8,5,1"]


def test_numpy_and_sympy_values_in_a_table_are_exact():
    cells = {"n": sympy.Integer(10**20 + 1), "p": sympy.Rational(1, 3), "path": np.arange(2000), "x": 0}
    table = pd.DataFrame([cells])
    text = tl.table_text(table, columns=table.columns[:3])
    assert r"100,000,000,000,000,000,001 | $\displaystyle \frac{1}{3}$ | (0, 1, 2, 3, 4," in text


@pytest.mark.parametrize("name", ["x" * 300, "x" * 300 + "/a", "\ud800"], ids=["long", "long folder", "no text"])
def test_a_name_that_no_file_can_have(name, tmp_path):
    for write, what, suffix in (
        (tl.save_chart, tl.plot_crossings(), ".svg"),
        (tl.save_table, TABLE, ".csv"),
        (tl.save_picture, TILE, ".svg"),
        (tl.write_tiles, [TILE], ".txt"),
    ):
        with pytest.raises(tl.BadFile):
            write(what, tmp_path / (name + suffix))


def test_names_stay_text_in_markdown_and_html():
    class Cells(html.parser.HTMLParser):
        def __init__(self, page):
            super().__init__()
            self.tags, self.cells = set(), []
            self.feed(page)

        def handle_starttag(self, tag, attributes):
            self.tags.add(tag)
            self.cells += [""] * (tag == "td")

        def handle_data(self, data):
            if self.cells:
                self.cells[-1] += data

    mistune = pytest.importorskip("mistune", reason="mistune, with which Jupyter exports Markdown, is not installed")
    for page in (tl.table_text(TABLE, "html"), mistune.html(tl.table_text(TABLE, "markdown"))):
        found = Cells(page)
        assert found.tags <= {"table", "thead", "tbody", "tr", "th", "td", "span"}
        assert [cell.strip() for cell in found.cells[::2]] == [name.replace("\n", " ") for name in NAMES]


def test_names_stay_text_in_typst(tmp_path):
    typst = pytest.importorskip("typst", reason="the papers extra is not installed")
    path = tl.save_table(TABLE, tmp_path / "table.typ")
    (table,) = json.loads(typst.query(str(path), "table"))
    cells = [child["body"]["text"] for child in table["children"] if child["func"] == "cell"]
    assert cells[::2] == [name.replace("\n", " ") for name in NAMES]


def test_latex_sets_a_table_and_labels_as_text(tmp_path):
    tl.save_table(TABLE.assign(p=1.5e-7), tmp_path / "table.tex")
    tl.save_picture([TILE] * 2, tmp_path / "tiles.tex", labels=NAMES[2:4])
    text = run("pdftotext", pdflatex(tmp_path, r"\usepackage{tikz,booktabs}", r"\input{table}\par\input{tiles}"), "-")
    assert text.count(r"\input{absent}") == text.count("[2em]") == 2
    assert "#panic(" in text


def test_a_chart_and_a_wordy_table_fit_a_latex_page(tmp_path):
    figure = tl.plot_crossings()
    before = chart_files(figure)
    pdf, _ = tl.save_chart(figure, tmp_path / "chart.pdf", width_mm=120)
    assert "340.157 x" in run("pdfinfo", pdf)  # 120 mm, in points
    assert chart_files(figure) == before
    words = {"result": "10^26.84 (10^26.81 to 10^26.87)", "method": "a few words, many times. " * 9, "n": 10**6, "x": 1}
    table = pd.DataFrame([words] * 2, index=pd.Index(["games, at least", "[2em]"], name="measure"))
    table.attrs["powers_of_ten"] = ["result"]
    tl.save_table(table, tmp_path / "table.tex", columns=["n", "result", "method"])
    body = r"\parindent0pt\includegraphics{chart}\par\input{table}"
    text = run("pdftotext", "-layout", pdflatex(tmp_path, r"\usepackage{graphicx,booktabs}", body), "-")
    assert "Overfull" not in (tmp_path / "main.log").read_text(errors="replace")
    assert re.search(r"measure +n +result +method\n", text) and text.count("26.84") == 2
    assert not set("^\u02c6") & set(text)


@pytest.mark.parametrize("name", ["tsuro", "seas", "tumbleweed"])
def test_a_compact_svg_has_fewer_elements_and_looks_the_same(name, tmp_path):
    drawing = tl.picture(tl.read_game(tl.sample_file(f"{name}_game.json")).states[-4])
    plain, compact = drawing.svg(), drawing.svg(compact=True)
    assert compact.count("<") < plain.count("<") - 30
    for stem, text in (("plain", plain), ("compact", compact)):
        (tmp_path / f"{stem}.svg").write_text(text)
        run("rsvg-convert", "-o", tmp_path / f"{stem}.png", tmp_path / f"{stem}.svg")
    assert np.abs(pixels(tmp_path / "plain.png") - pixels(tmp_path / "compact.png")).max() < 64  # edges blend anew


def test_names_stay_text_in_svg(tmp_path):
    drawing = tl.Drawing((0, 0, 1, 1), [Label((0, 0), name) for name in NAMES], title=NAMES[3])
    svg = ElementTree.parse(tl.save_picture(drawing, tmp_path / "names.svg"))
    assert [element.text for element in svg.iterfind(".//{*}text")] == NAMES


@pytest.mark.parametrize("name", ["tile", "tsuro", "seas", "tumbleweed"])
def test_svg_pdf_and_tikz_show_the_same_picture(name, tmp_path):
    subject = TILE if name == "tile" else tl.read_game(tl.sample_file(f"{name}_game.json")).states[-4]
    for suffix in ("svg", "pdf", "tex"):
        path = tl.save_picture(subject, tmp_path / f"p.{suffix}", width_mm=100)
        assert path.read_bytes() == tl.save_picture(subject, tmp_path / f"q.{suffix}", width_mm=100).read_bytes()
    assert "283.465 x" in run("pdfinfo", tmp_path / "p.pdf")  # 100 mm, in points
    run("rsvg-convert", "-w", 600, "-o", tmp_path / "svg.png", tmp_path / "p.svg")
    fit = r"\setbox0\hbox{\input{p}\unskip}\pdfpagewidth\wd0\pdfpageheight\ht0\hoffset-1in\voffset-1in\shipout\box0"
    size = (40, 40)
    svg = pixels(tmp_path / "svg.png", size)
    upside_down = np.abs(svg - svg[::-1]).mean()  # TeX's letters differ, but by far less than that
    for pdf in (tmp_path / "p.pdf", pdflatex(tmp_path, r"\usepackage{tikz}", fit)):
        assert np.abs(page_pixels(pdf, size) - svg).mean() < upside_down / 3


def test_an_animation_has_a_frame_for_each_decision(tmp_path):
    whole = tl.read_game(tl.sample_file("tsuro_game.json"))
    record = tl.GameRecord(whole.start, whole.moves[:16], title=NAMES[2])
    frames = sum(state.player != tl.CHANCE for state in record.states[:-1]) + 1
    animation = tl.animate(record, seconds=0.2)
    gif = Image.open(animation.save(tmp_path / "game.gif"))
    assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (frames, 200, 0)
    gif.seek(frames - 1)
    assert {(255, 255, 255), (0x00, 0x72, 0xB2)} <= {colour for _, colour in gif.convert("RGB").getcolors()}
    assert re.search(rf"Pages: +{frames}\n", run("pdfinfo", animation.save(tmp_path / "game.pdf")))


def test_printed_tiles_have_their_stated_size(tmp_path):
    path = tl.save_tile_sheets([TILE] * 13, tmp_path / "box.pdf", tile_mm=60, paper="letter")
    assert re.search(r"Pages: +2\n.*\(letter\)", run("pdfinfo", path), re.DOTALL)
    page = page_pixels(path)
    rows, columns = np.nonzero(page[..., 0] - page[..., 2] > 20)  # only the tiles have colour
    assert np.array([np.ptp(columns), np.ptp(rows)]) * 25.4 / 150 == pytest.approx([180, 180], abs=1.2)
    hexagons = tl.save_tile_sheets(tl.all_tiles(sides=6, points=1), tmp_path / "hex.pdf", greyscale=True)
    assert np.ptp(page_pixels(hexagons), axis=2).max() <= 1


@pytest.mark.parametrize(
    "call",
    [
        lambda folder: tl.save_picture(TILE, folder / "a.docx"),
        lambda folder: tl.save_picture(TILE, folder / "a.pdf", width_mm=float("nan")),
        lambda folder: tl.save_picture(3, folder / "a.pdf"),
        lambda folder: tl.save_table([], folder / "a.csv"),
        lambda folder: tl.save_table(TABLE, folder / "a.tex", columns=["nmae"]),
        lambda folder: tl.save_table(TABLE, folder / "a.tex", columns="name"),
        lambda folder: tl.save_chart(tl.plot_crossings(), folder / "a.pdf", width_mm=0),
        lambda folder: tl.save_tile_sheets([], folder / "a.pdf"),
        lambda folder: tl.save_tile_sheets([TILE], folder / "a.pdf", tile_mm=500),
        lambda folder: tl.save_chart(TABLE, folder / "a.pdf"),
        lambda folder: tl.save_chart(tl.plot_crossings(), folder / "a.pdf", style="neon"),
        lambda folder: tl.animate([TILE]),
        lambda folder: tl.plot_tile_counts(1, sides=[3, 5]),
        lambda folder: tl.plot_tile_counts(sides=[]),
    ],
)
def test_bad_requests_write_nothing(call, tmp_path):
    with pytest.raises(tl.BadValue):
        call(tmp_path)
    assert not list(tmp_path.iterdir())


def test_decimal_points_line_up_within_the_digits_asked_for():
    table = pd.DataFrame({"points": [0.5, 0.53, 1.0, 0.0, -0.1], "mean": [1234.5, 0.25, 12.0, 1e-9, float("nan")]})
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in tl.table_text(table, digits=4).splitlines()]
    assert [row[0] for row in rows[2:]] == ["0.50", "0.53", "1.00", "0.00", "−0.10"]
    assert [row[1] for row in rows[2:]] == ["1,234", "0.25", "12.00", r"$1 \times 10^{- 9}$", "–"]


def test_a_board_with_labels_is_saved_at_a_width(tmp_path):
    state = tl.Tumbleweed(size=3).start(red="a1", white="e3")
    text = tl.save_picture(state, tmp_path / "a.svg", width="2in", labels={"b2": -3, "d3": "<7>"}).read_text()
    assert ">-3<" in text and ">&lt;7&gt;<" in text and re.search(r'<svg[^>]* width="192(\.0*)?"', text)
    with pytest.raises(tl.TsurolabError, match="c3 is not one"):
        tl.picture(state, labels={"c3": 1})
    with pytest.raises(tl.TsurolabError, match="labels must be"):
        tl.picture(state, labels=True)
