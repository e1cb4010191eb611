"""Tables for documents."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from tsurolab.errors import BadValue, TooLarge, amount, as_list, one_of, shown, whole_number
from tsurolab.formats import maths
from tsurolab.formats.cells import (
    Cell,
    Picture,
    column_for_reading,
    for_csv,
    for_reading,
    in_python,
    is_missing,
    is_number,
    is_sympy,
    with_powers,
)
from tsurolab.formats.frames import as_frame, is_default
from tsurolab.formats.lengths import TEXT_WIDTH_MM, millimetres
from tsurolab.formats.table_markup import MM_A_LETTER, WRITERS, Table
from tsurolab.runner.files import PathLike, as_path, write_file
from tsurolab.tiles.tile import Tile

MOST_PICTURES = 5000
_SUFFIXES = {".tex": "latex", ".md": "markdown", ".csv": "csv", ".typ": "typst", ".html": "html"}


def table_text(
    table: Any,
    format: str = "markdown",
    digits: int = 6,
    *,
    columns: Sequence[str] | None = None,
    exact_digits: int | None = 24,
    pictures: bool | Sequence[str] = False,
    picture_mm: float = 8,
    long: bool = False,
    width: str | None = None,
) -> str:
    r"""A table or a result, as text to put in a document.

    Fractions, sympy expressions, intervals and very large or small numbers are set as mathematics. A string is always
    set as text, and so is any value that has no notation. CSV keeps every value exact.

    Parameters
    ----------
    table : DataFrame, Series, dict, list or result
        A game gives a row for each move, and a result with no table of its own a row for each of its figures. The
        index is a column, unless it is a DataFrame's default of 0, 1, 2, ... with no name.
    format : {"markdown", "latex", "typst", "html", "csv"}
        LaTeX needs the package booktabs.
    digits : int
        Significant digits of a number that is rounded, from 1 to 17.
    columns : list of str, optional
        The columns to keep, in order, beside the index.
    exact_digits : int or None
        A whole number with more digits than this, or a fraction with such a part, is rounded and marked with ≈.
        None keeps them all exact.
    pictures : bool or list of str
        True draws each `Tile`, and the tiles of `tile_table`. A list names the columns to draw, which may hold tiles'
        texts. LaTeX then needs the package tikz. CSV keeps the text.
    picture_mm : float
        The width of each picture.
    long : bool
        In LaTeX, write a `longtable`, which runs over several pages and needs the package of that name.
    width : str, optional
        The width of the column that a LaTeX or Typst table must fit, such as "8.6cm", as for `save_chart`. It decides
        what wraps and whether the type is smaller. The default is the 120 mm of LaTeX's `article`.

    Returns
    -------
    str
        The table alone, with no caption and no document around it.

    Examples
    --------
    >>> import tsurolab as tl
    >>> print(tl.table_text(tl.loop_distribution(1, 2), "latex"))
    \begin{tabular}{rr}
    \toprule
    loops & probability \\
    \midrule
    0 & $\displaystyle \frac{48}{49}$ \\ \addlinespace
    1 & $\displaystyle \frac{1}{49}$ \\
    \bottomrule
    \end{tabular}
    >>> print(tl.table_text({"tiles": [tl.tile_polynomial(4, 1)]}))
    | tiles   |
    | ------- |
    | $q + 1$ |
    """
    one_of("format", format, *_SUFFIXES.values())
    one_of("long", long, True, False)
    digits, picture_mm = whole_number("digits", digits, 1, 17), amount("picture_mm", picture_mm, 3, 200)
    exact_digits = None if exact_digits is None else whole_number("exact_digits", exact_digits, 1, 10**6)
    width_mm = millimetres(width) or TEXT_WIDTH_MM
    frame = as_frame(table, columns, summary=format != "csv")
    levels = [] if is_default(frame.index) else list(map(frame.index.get_level_values, range(frame.index.nlevels)))
    labels = [*(level.name for level in levels), *frame.columns]
    given = [*(level.tolist() for level in levels), *(frame.iloc[:, at].tolist() for at in range(frame.shape[1]))]
    values = [list(map(in_python, column)) for column in given]
    drawn = _drawn_columns(pictures, labels, values, frame)
    if format == "csv":
        text = io.StringIO()
        rows = [map(_name, labels), *zip(*values, strict=True)]
        csv.writer(text, lineterminator="\n").writerows(map(for_csv, row) for row in rows)
        return text.getvalue()
    read, right = [], []
    for at, (label, column) in enumerate(zip(labels, values, strict=True)):
        filled = [value for value in column if not is_missing(value)]
        right.append(bool(filled) and all(map(is_number, filled)))
        if at in drawn:
            column = [_picture(value, frame.attrs.get("sides"), picture_mm) for value in column]
        cells = column_for_reading(column, digits, exact_digits)
        if label in frame.attrs.get("powers_of_ten", ()):
            cells = [with_powers(v) if isinstance(v, str) else cell for v, cell in zip(column, cells, strict=True)]
        head: Cell = for_reading(label, digits, exact_digits) if is_sympy(label) else [_name(label)]
        read.append(
            [[_picture(label, None, picture_mm)] if pictures is True and isinstance(label, Tile) else head, *cells]
        )
    widest = max(20, maths.WIDEST + (width_mm - TEXT_WIDTH_MM) / MM_A_LETTER)
    body = [[_loosened(cell, widest) for cell in row] for row in zip(*read, strict=True)]
    return WRITERS[format](Table(body, right, bool(long), width_mm))


def save_table(
    table: Any,
    path: PathLike,
    digits: int = 6,
    *,
    columns: Sequence[str] | None = None,
    exact_digits: int | None = 24,
    pictures: bool | Sequence[str] = False,
    picture_mm: float = 8,
    long: bool = False,
    width: str | None = None,
) -> Path:
    """Save `table_text` in the format that the file's suffix asks for.

    Parameters
    ----------
    table : DataFrame, Series, dict, list or result
        As for `table_text`.
    path : str or Path
        It ends in .tex, .typ, .md, .html or .csv. The file is written whole or not at all.
    digits, columns, exact_digits, pictures, picture_mm, long, width
        As for `table_text`.

    Returns
    -------
    Path
        The file that was written.

    Examples
    --------
    >>> import tempfile, tsurolab as tl
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     tl.save_table(tl.tile_table(), f"{folder}/tiles.tex", pictures=True, long=True).name
    'tiles.tex'
    """
    suffix = as_path(path).suffix.lower()
    one_of("a table's file suffix", suffix, *_SUFFIXES)
    looks: dict[str, Any] = {"exact_digits": exact_digits, "pictures": pictures, "picture_mm": picture_mm, "long": long}
    return write_file(path, table_text(table, _SUFFIXES[suffix], digits, columns=columns, width=width, **looks))


def _loosened(cell: Cell, widest: float) -> Cell:
    return [maths.loosened(piece, widest) if isinstance(piece, tuple) else piece for piece in cell]


def _name(label: object) -> str:
    if type(label) is tuple:
        return " ".join(filter(None, map(_name, label)))
    return "" if label is None else str(label)


def _drawn_columns(pictures: object, labels: list[Any], values: list[list[Any]], frame: pd.DataFrame) -> set[int]:
    names = list(map(_name, labels))
    if isinstance(pictures, bool):
        texts = frame.attrs.get("tiles", ("tile",))
        drawn = {
            at for at, name in enumerate(names) if pictures and (name in texts or any(map(_has_picture, values[at])))
        }
        if pictures and not drawn and not any(isinstance(label, Tile) for label in labels):
            raise BadValue("the table has no tiles to draw; name the columns that hold their texts, as pictures=[...]")
    else:
        wanted = list(map(_name, as_list("pictures", pictures, "column names")))
        if unknown := [name for name in wanted if name not in names]:
            raise BadValue(f"pictures names {shown(unknown[0])}, but the table's columns are {shown(names, 200)}")
        drawn = {at for at, name in enumerate(names) if name in wanted}
    if (count := len(drawn) * len(frame)) > MOST_PICTURES:
        raise TooLarge(f"{count:,} pictures are more than the limit of {MOST_PICTURES:,}; give fewer rows")
    return drawn


def _has_picture(value: object) -> bool:
    return any(map(_has_picture, value)) if type(value) is list else hasattr(value, "_repr_drawing_")


def _picture(value: Any, sides: int | None, width_mm: float) -> Any:
    """A tile's picture. Anything else, such as the word "total" in a column of tiles, is left as it is."""
    if type(value) is list:
        return [_picture(part, sides, width_mm) for part in value]
    if isinstance(value, str):
        try:
            tile = Tile.parse(value, sides or 4)
        except BadValue:
            return value
        if sides == 0 or (sides is None and len(tile.mates) != 8 and "/" not in value):
            raise BadValue(f"the text {shown(value)} does not say how many sides its tile has; put Tile objects there")
        value = tile
    return Picture(value._repr_drawing_(), width_mm) if _has_picture(value) else value
