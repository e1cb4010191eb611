"""Tiles on sheets of paper, to print and cut out."""

from collections.abc import Iterable
from pathlib import Path

from tsurolab.errors import BadValue, TooLarge, amount, one_of
from tsurolab.runner.files import PathLike, as_path, write_file
from tsurolab.runner.progress import tracked
from tsurolab.tiles.tile import Tile, as_tiles
from tsurolab.viz import colours
from tsurolab.viz.drawing import Curve, Drawing, Label, Point, Shape, moved
from tsurolab.viz.greyscale import grey_shapes
from tsurolab.viz.picture_files import pdf_pages
from tsurolab.viz.tile_pictures import MOST_DRAWN, tile_shapes

# All lengths are millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0)}
MARGIN = 14
FOOT = 12
RULER = 50


def save_tile_sheets(
    tiles: Iterable[Tile | str], path: PathLike, *, tile_mm: float = 45, paper: str = "a4", greyscale: bool = False
) -> Path:
    """Save any tiles, repeats included, as a PDF to print at 100% and cut. `paper` is "a4", "letter" or "a3".

    Square tiles are `tile_mm` a side and touch, so that one cut between two crop marks serves a whole row. Other
    shapes fit a circle `tile_mm` across, and are cut along their outlines.

    >>> import tempfile, tsurolab as tl
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_tile_sheets(tl.all_tiles(), f"{folder}/box.pdf").read_bytes().count(b"/Type /Page ")
    2
    """
    one_of("a sheet's file suffix", as_path(path).suffix.lower(), ".pdf")
    one_of("paper", paper, *PAPERS)
    one_of("greyscale", greyscale, True, False)
    width, height = PAPERS[paper]
    side = amount("tile_mm", tile_mm, 5, width - 2 * MARGIN)
    listed = as_tiles(tiles, copies=True)
    if not listed:
        raise BadValue("there are no tiles to print")
    if len(listed) > MOST_DRAWN:
        raise TooLarge(f"{len(listed):,} tiles are too many to print at once; the limit is {MOST_DRAWN:,}")
    square = all(tile.sides == 4 for tile in listed)
    step = side if square else side + 2
    columns, rows = max(1, int((width - 2 * MARGIN) // step)), int((height - 2 * MARGIN - FOOT) // step)
    pages = [listed[at : at + columns * rows] for at in range(0, len(listed), columns * rows)]
    left = (width - columns * step) / 2

    def sheet(number: int, page: list[Tile]) -> Drawing:
        placed = [
            moved(tile_shapes(tile), (left + at % columns * step, MARGIN + at // columns * step), side)
            for at, tile in enumerate(page)
        ]
        shapes = [tile[0] for tile in placed] + [shape for tile in placed for shape in tile[1:]]
        if square:
            shapes += _crop_marks(left, side, min(columns, len(page)), -(-len(page) // columns))
        note = f"Sheet {number} of {len(pages)}: {len(page)} of {len(listed)} tiles, {side:g} mm"
        shapes += _foot(width, height - MARGIN, note)
        return Drawing((0, 0, width, height), grey_shapes(shapes) if greyscale else shapes)

    sheets = (sheet(number, page) for number, page in enumerate(tracked(pages, "sheets", "pages"), start=1))
    return write_file(path, pdf_pages(sheets, width))


def _line(start: Point, end: Point) -> Shape:
    return Curve(start, ((end,),), colours.INK, 0.15)


def _crop_marks(left: float, side: float, columns: int, rows: int) -> list[Shape]:
    right, bottom = left + columns * side, MARGIN + rows * side
    marks = []
    for x in (left + column * side for column in range(columns + 1)):
        marks += [_line((x, MARGIN - 2), (x, MARGIN - 7)), _line((x, bottom + 2), (x, bottom + 7))]
    for y in (MARGIN + row * side for row in range(rows + 1)):
        marks += [_line((left - 2, y), (left - 7, y)), _line((right + 2, y), (right + 7, y))]
    return marks


def _foot(width: float, y: float, note: str) -> list[Shape]:
    """A ruler, which shows whether the printer has shrunk the page."""
    ticks = [_line((MARGIN + x, y), (MARGIN + x, y - 2)) for x in range(0, RULER + 1, 10)]
    return [
        _line((MARGIN, y), (MARGIN + RULER, y)),
        *ticks,
        Label((MARGIN + RULER + 3, y - 1), f"{RULER} mm when printed at 100%", 2.8, anchor="start"),
        Label((width - MARGIN, y - 1), note, 2.8, anchor="end"),
    ]
