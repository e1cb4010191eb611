"""Saving a picture of a tile, a list of tiles or a position."""

import io
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from tsurolab.errors import BadValue, one_of
from tsurolab.formats.lengths import MM_AN_INCH, TEXT_WIDTH_MM, millimetres
from tsurolab.runner.files import PathLike, as_path, write_file
from tsurolab.viz.charts import chart_files, chart_style
from tsurolab.viz.drawing import Drawing
from tsurolab.viz.greyscale import grey_shapes
from tsurolab.viz.pictures import picture

PIXELS_A_MM = 96 / MM_AN_INCH  # on screen


def drawing_figure(drawing: Drawing, width_mm: float) -> Figure:
    """A figure that the drawing fills exactly."""
    inches = width_mm / MM_AN_INCH
    figure = Figure(figsize=(inches, inches * drawing.box[3] / drawing.box[2]), facecolor="white")
    drawing.draw(figure.add_axes((0, 0, 1, 1)))
    return figure


def pdf_pages(drawings: Iterable[Drawing], width_mm: float) -> bytes:
    """A PDF with a page for each drawing."""
    buffer = io.BytesIO()
    with chart_style("paper"), PdfPages(buffer, metadata={"CreationDate": None}) as pages:
        for drawing in drawings:
            pages.savefig(drawing_figure(drawing, width_mm))
    return buffer.getvalue()


def save_picture(
    subject: object,
    path: PathLike,
    *,
    width: str | None = None,
    width_mm: float | None = None,
    greyscale: bool = False,
    **options: Any,
) -> Path:
    """Save the picture of a tile, a list of tiles or a position.

    Parameters
    ----------
    subject : object
        Anything that `picture` draws.
    path : str or Path
        It ends in .svg, .pdf or .png; or in .tex or .tikz for TikZ, which LaTeX sets in the document's own type.
    width : str, optional
        A length such as "8.6cm", as for `save_chart`. By default it is as wide as on screen, but on paper at most
        120 mm. Its letters grow and shrink with it.
    width_mm : float, optional
        The same, as a number of millimetres.
    greyscale : bool
        Replace each colour by the grey that is as light.
    **options
        They go to `picture`.

    Returns
    -------
    Path
        The file that was written.

    Examples
    --------
    >>> import tempfile, tsurolab as tl
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     tl.save_picture(tl.Tile.parse("04-12-35-67"), f"{folder}/tile.tex", width_mm=20).read_text()[:19]
    '\\\\begin{tikzpicture}'
    """
    suffix = as_path(path).suffix.lower()
    one_of("a picture's file suffix", suffix, ".svg", ".pdf", ".png", ".tex", ".tikz")
    one_of("greyscale", greyscale, True, False)
    drawing = picture(subject, **options)
    if greyscale:
        drawing = replace(drawing, shapes=grey_shapes(drawing.shapes))
    if (width_mm := millimetres(width, width_mm)) is not None:
        drawing = replace(drawing, scale=width_mm * PIXELS_A_MM / drawing.box[2])
    if suffix == ".svg":
        return write_file(path, drawing.svg())
    width_mm = width_mm or min(drawing.box[2] * drawing.scale / PIXELS_A_MM, TEXT_WIDTH_MM)
    if (height_mm := width_mm * drawing.box[3] / drawing.box[2]) > 5000:  # the most that TeX and PDF readers take
        raise BadValue(f"the picture would be {height_mm:,.0f} mm high; give more columns or a smaller width_mm")
    if suffix == ".pdf":
        return write_file(path, pdf_pages([drawing], width_mm))
    if suffix == ".png":
        with chart_style("paper"):
            return write_file(path, chart_files(drawing_figure(drawing, width_mm), ("png",))["png"])
    return write_file(path, drawing.tikz(width_mm))
