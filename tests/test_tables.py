"""Mathematics, results and pictures in tables, and b-files."""

import csv
import io
import itertools
import json
import pickle
import re
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import assume, example, given
from hypothesis import strategies as st
from sympy.abc import k, n, q

import tsurolab as tl
from tests.test_export import TILE, page_pixels, pdflatex, run
from tsurolab.games.counting_aids import Bound

READ = ("latex", "typst", "markdown", "html")
# A value, and how one would type it in LaTeX and in Typst, without spaces.
TYPED = [
    (2 * q**3 - q + 6, "2q^{3}-q+6", "2q^(3)-q+6"),
    (Fraction(-3, 49), r"-\frac{3}{49}", "-frac(3,49)"),
    (-5 * q / (7 * (q - 1) ** 2), r"-\frac{5q}{7\left(q-1\right)^{2}}", r"-frac(5q,7lr(\(q-1\))^(2))"),
    (2 * 3**n, r"2\cdot3^{n}", "2⋅3^(n)"),
    (sympy.sqrt(sympy.Symbol("alpha_1")), r"\sqrt{\alpha_{1}}", "sqrt(\u03b1_(1))"),
    (sympy.binomial(2 * n, n), r"\left({2n\atopn}\right)", "binom(2n,n)"),
    (sympy.factorial2(2 * n - 1), r"\left(2n-1\right)!!", r"lr(\(2n-1\))!!"),
    (sympy.Sum(k + 1, (k, 1, n)), r"\sum_{k=1}^{n}\left(k+1\right)", r"sum_(k=1)^(n)lr(\(k+1\))"),
    (sympy.log(sympy.Abs(q)), r"\mathop{\mathrm{log}}\nolimits\left(\left\vertq\right\vert\right)", None),
    (sympy.floor(n) + sympy.ceiling(q) <= sympy.pi * sympy.Symbol("size"), None, None),
    (sympy.Interval.Ropen(0, sympy.oo), r"\left[0,\infty\right)", r"lr(\[0\,∞\))"),
    (pd.Interval(0.4999999, 0.5000001), r"\left(0.499999,0.500001\right]", r"lr(\(0.499999\,0.500001\])"),  # outwards
    (10**40, r"1\times10^{40}", "1×10^(40)"),
    (2**100, r"\approx1.26765\times10^{30}", "≈1.26765×10^(30)"),
    (Fraction(1, 3 * 10**400), r"\approx3.33333\times10^{-401}", "≈3.33333×10^(-401)"),
    (Decimal("-1.5e5000"), r"-1.5\times10^{5000}", "-1.5×10^(5000)"),
    (sympy.expand((q + 7) ** 15) / sympy.expand((q - 9) ** 14), None, None),
]
UNTYPED = ["q**3", "$x^2$", "10^2", r"\frac{1}{2}", sympy.Symbol(r"\input{absent}") + 1, sympy.Matrix([[q]]), sympy.nan]


def column(*values):
    return pd.DataFrame({"x": np.fromiter(values, object)})


@pytest.mark.parametrize(("value", "latex", "typst"), TYPED)
def test_a_value_is_set_as_mathematics(value, latex, typst):
    for form, expected in (("latex", latex), ("markdown", latex), ("typst", typst)):
        (formula,) = re.findall(r"\$(?:\\displaystyle|(display\())?(.*)(?(1)\))\$", tl.table_text(column(value), form))
        assert expected in (None, formula[1].replace(" ", ""))
    assert ElementTree.fromstring(tl.table_text(column(value), "html")).find("tr/td/math") is not None


@pytest.mark.parametrize("value", UNTYPED, ids=str)
def test_a_string_or_a_value_with_no_notation_is_text(value):
    (cell,) = ElementTree.fromstring(tl.table_text(column(value), "html")).iter("td")
    assert (cell.text, len(cell)) == (str(value), 0)
    assert not re.search(r"(?<!\\)\$|\\input|\\frac", tl.table_text(column(value), "latex"))


def as_python(node):
    """MathML read by the rules of school algebra: what stands side by side is multiplied."""
    parts = [as_python(child) for child in node]
    if node.tag in ("mn", "mi", "mo"):
        return {"−": "-", "⋅": "*", "i": "I"}.get(node.text, node.text)
    if node.tag in ("mrow", "math"):
        return re.sub(r"(?<=[\w)]) (?=[\w(])", "*", " ".join(parts))
    return {"mfrac": "((%s)/(%s))", "msup": "%s**(%s)", "msqrt": "(%s)**(1/2)"}[node.tag] % tuple(parts)


EXPRESSIONS = st.recursive(
    st.sampled_from([q, n, *map(sympy.Rational, ("2", "-3", "5/7", "-1/2"))]),
    lambda inner: st.one_of(
        st.builds(sympy.Add, inner, inner, evaluate=st.booleans()),
        st.builds(sympy.Mul, inner, inner, evaluate=st.booleans()),
        st.builds(sympy.Pow, inner, st.sampled_from([-2, -1, 3, n, -n, sympy.S.Half])),
    ),
    max_leaves=12,
)


@pytest.mark.slow
@given(EXPRESSIONS)
@example(sympy.Mul(q, sympy.Mul(q, -3, evaluate=False), evaluate=False))
def test_a_formula_keeps_its_value(value):
    at = {q: sympy.Rational(13, 11), n: 3}
    assume((expected := value.subs(at).doit()).is_finite and not value.is_Integer)
    shown = as_python(ElementTree.fromstring(tl.table_text(column(value), "html")).find("tr/td/math"))
    stored = list(csv.reader(io.StringIO(tl.table_text(column(value), "csv"))))[1][0]
    for text in (shown, stored):
        assert complex(sympy.sympify(text).subs(at)) == pytest.approx(complex(expected))


def test_a_wide_fraction_keeps_its_value_with_a_slash():
    value = tl.strip_loops(2).generating_function
    shown = as_python(ElementTree.fromstring(tl.table_text(value, "html")).find("tr/td/math"))
    assert ") / (" in shown and sympy.cancel(sympy.sympify(shown) - value) == 0


def test_csv_is_exact():
    values = [(10**5000 * q, Fraction(1, 3)), -(q**2), Decimal("1.000000000000000000001"), 0.1 + 0.2, 3**60]
    found = [row[0] for row in csv.reader(io.StringIO(tl.table_text(column(*values), "csv", digits=2)))][1:]
    assert found == [f"(1{'0' * 5000}*q, 1/3)", "(-q**2)", "1.000000000000000000001", "0.30000000000000004", str(3**60)]


def test_latex_and_typst_compile_it_all_within_the_page(tmp_path):
    table = column(*(value for value, *_ in TYPED), *UNTYPED, 7**300)
    tl.save_table(table, tmp_path / "table.tex", long=True)
    tl.save_table(column(7**300), tmp_path / "whole.tex", exact_digits=None)
    pdf = pdflatex(tmp_path, r"\usepackage{booktabs,longtable}", r"\input{table}\par\noindent\input{whole}")
    assert "Overfull" not in (tmp_path / "main.log").read_text(errors="replace")
    text = run("pdftotext", "-layout", pdf, "-")
    assert r"\input{absent}" in text and str(7**300) in re.sub(r"[\s,]", "", text)
    typst = pytest.importorskip("typst", reason="the papers extra is not installed")
    path = tl.save_table(table, tmp_path / "table.typ")
    assert len(json.loads(typst.query(str(path), "math.equation"))) == len(TYPED) + 1


def test_a_table_of_long_formulas_fits_a_journals_column(tmp_path):
    below = tl.tile_polynomial()
    formulas = [(below - q**6) / (2 * below), sympy.expand(below**2 + 1) / (4 * below**2), sympy.expand(below**2) ** 3]
    table = {
        "n": [1, 2, 3],
        "chance": formulas,
        "at 0": [Fraction(4423, 6912)] * 3,
        "at 1": [Fraction(38714, 42875)] * 3,
    }
    for width, overfull in ((None, True), ("246pt", False)):
        tl.save_table(table, tmp_path / "table.tex", width=width)
        pdflatex(tmp_path, r"\usepackage{booktabs}\textwidth=246pt", r"\noindent\input{table}")
        assert ("Overfull" in (tmp_path / "main.log").read_text(errors="replace")) == overfull
    with pytest.raises(tl.TsurolabError, match="a length such as"):
        tl.table_text(table, width=246)


def test_the_powers_in_a_complexity_report_are_raised():
    table = pd.DataFrame({"result": ["≥ 10^1,093, <b>^d, 110^2, 10^-0.5."], "standing": "10^2", "method": "", "low": 1})
    table.attrs["powers_of_ten"] = ("result", "method")
    report = tl.Complexity("", "", table)
    assert "≥ $10^{1093}$, &lt;b&gt;^d, 110^2, $10^{- 0.5}$. | 10^2" in tl.table_text(report)
    assert ["low" in tl.table_text(report, form) for form in ("markdown", "csv")] == [False, True]


@pytest.mark.parametrize(
    ("result", "lines"),
    [
        (lambda: tl.path_distribution(1, 1, (0, 0, 7)), ["end,length,probability", '"0,0,0",1,1/7']),
        (lambda: tl.loop_lengths(1, 2), ["length,mean loops", "2,1/49"]),
        (lambda: tl.block_pairings(1, 1, ["01-23-45-67"]), ["tile,ways", "01-23-45-67,1"]),
        (lambda: {(None, 1): 2**70, ("a", 2): 0.5}, [",,value", f",1,{2**70}", "a,2,0.5"]),
        (lambda: {"n": [1, 2], "p": [2**70 + 1, None]}, ["n,p", f"1,{2**70 + 1}", "2,"]),
        (lambda: [{"n": 2**60 + 1}, {"p": 0.5}], ["n,p", f"{2**60 + 1},", ",0.5"]),
        (lambda: [Fraction(1, 2), 3], [",value", "0,1/2", "1,3"]),
        (lambda: [TILE], ["tile", str(TILE)]),
        (lambda: {"length": Bound(n**2, 9, "why")}, [",expression,value,derivation,log10"]),
        (lambda: sympy.Matrix([[1, q]]), ["0,1", "1,q"]),
        (lambda: column(5).style, ["x", "5"]),
    ],
)
def test_a_result_is_taken_as_it_is(result, lines):
    assert tl.table_text(result(), "csv").splitlines()[: len(lines)] == lines


def test_a_distribution_is_still_a_dict():
    law = tl.loop_distribution(1, 2)
    assert law == {0: Fraction(48, 49), 1: Fraction(1, 49)}
    assert "<td>48/49</td>" in law._repr_html_()
    assert tl.table_text(pickle.loads(pickle.dumps(law))) == tl.table_text(law)


def test_each_class_that_shows_a_table_has_one_to_export():
    """`test_a_public_call` exports what each call returns. This finds the classes that no call there reaches."""
    shown = [
        kind for name in tl.__all__ if isinstance(kind := getattr(tl, name), type) and hasattr(kind, "_repr_html_")
    ]
    assert tl.Report in shown
    for kind in set(shown) - {tl.Animation}:
        assert {"to_frame", "table", "numbers"} & {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}, kind


@pytest.mark.parametrize("form", ["tex", "typ"])
def test_tiles_stand_in_a_table_at_their_size(form, tmp_path):
    table = tl.tile_table(tiles=[TILE])
    path = tl.save_table(table, tmp_path / f"table.{form}", columns=["tile"], pictures=True, picture_mm=20)
    if form == "tex":
        pdf = pdflatex(tmp_path, r"\usepackage{booktabs,tikz}", r"\input{table}")
    else:
        pytest.importorskip("typst").compile(str(path), output=str(pdf := tmp_path / "main.pdf"))
    page = page_pixels(pdf)
    rows, columns = np.nonzero(page[..., 0] - page[..., 2] > 20)  # only the tile has colour
    assert np.array([np.ptp(columns), np.ptp(rows)]) * 25.4 / 150 == pytest.approx([19, 19], abs=0.5)  # less its margin


def test_a_tile_is_drawn_only_on_request_and_in_its_own_shape():
    hexagons = tl.tile_table(6, 2, planar=True)[["tile"]].head(1)
    as_objects = column(tl.Tile.parse(hexagons.tile[0], sides=6)).rename(columns={"x": "tile"})
    for form in READ:
        assert tl.table_text(hexagons, form, pictures=True) == tl.table_text(as_objects, form, pictures=True)
        assert (
            tl.table_text(hexagons, form)
            == tl.table_text(as_objects, form)
            != tl.table_text(hexagons, form, pictures=True)
        )
    assert tl.table_text(hexagons, "csv", pictures=True) == tl.table_text(hexagons, "csv")
    assert tl.table_text(column(str(TILE), "all", (TILE, TILE)), pictures=["x"]).count("<img") == 3
    with pytest.raises(tl.BadValue, match="how many sides"):
        tl.table_text(column(hexagons.tile[0]), pictures=["x"])
    with pytest.raises(tl.BadValue, match="no tiles"):
        tl.table_text(column(1), pictures=True)


@pytest.mark.parametrize(
    ("sequence", "offset", "text"),
    [
        ([1, -2, 10**5000], None, f"0 1\n1 -2\n2 1{'0' * 5000}\n"),
        (iter([sympy.Integer(5), np.int8(7)]), -1, "-1 5\n0 7\n"),
        ({3: 2**70, 4: Fraction(8)}, None, f"3 {2**70}\n4 8\n"),
        (pd.Series([14, 28], index=[1, 2]), None, "1 14\n2 28\n"),
        (3 * q**2 + 1, None, "0 1\n1 0\n2 3\n"),
        (tl.Count(7, [1, 6]), None, "0 1\n1 6\n"),
    ],
    ids=itertools.count(),
)
def test_a_b_file(sequence, offset, text, tmp_path):
    path = tl.save_b_file(sequence, tmp_path / "b.txt", offset, comment="Zoë\r\n9 9")
    assert path.read_bytes() == b"# Zo\\xeb\n# 9 9\n" + text.encode()


@pytest.mark.parametrize(
    ("sequence", "cause"),
    [
        ([], "one or more"),
        ("123", "one or more"),
        ([1, 2.0], "term 1 .* may have lost digits"),
        ([True], "term 0"),
        ([Fraction(1, 2)], "term 0"),
        ({1: 1, 3: 1}, "3 follows 1"),
        ({"a": 1}, "indexed by whole numbers"),
        (1 / (1 - q), "no polynomial"),
        (pd.DataFrame({"a": [1], "b": [2]}), "one column"),
        (itertools.count(), "limit"),
    ],
)
def test_what_is_no_integer_sequence_leaves_the_file_whole(sequence, cause, tmp_path):
    (path := tmp_path / "b.txt").write_text("mine")
    with pytest.raises(tl.TsurolabError, match=cause):
        tl.save_b_file(sequence, path)
    assert path.read_text() == "mine"
