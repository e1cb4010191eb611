"""Solved boards: every set-up at a glance, and the regions of a Tumbleweed endgame."""

from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure

from tsurolab.games.path_board import Grid
from tsurolab.games.tumbleweed.board import axial, open_board
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.studies.solved import solve_regions, solved_setups
from tsurolab.viz import colours
from tsurolab.viz.charts import axes, chart, draw_sheet, finish, palette
from tsurolab.viz.drawing import Circle, Drawing, Label, Point, Shape, moved, rectangle
from tsurolab.viz.tsuro_pictures import place_point
from tsurolab.viz.tumbleweed_pictures import cell_point, hexagon, stack_shapes, tumbleweed_picture

_SHADES = (0, 2, 4, 3, 7)  # of the palette: none is near Red
_OUTCOMES = {"first": "first player wins", "second": "second player wins", "draw": "draw", "open": "open"}


def _tint(colour: str, strength: float) -> str:
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))


@chart
def plot_solved_setups(size: int = 3, game: str = "tumbleweed", *, ax: Axes | None = None) -> Figure:
    """The stored result of every set-up: a board for each first cell or notch, marked with the result of each second.

    >>> plot_solved_setups(3).numbers["margin"].min()
    np.int64(1)
    """
    table = solved_setups(size, game, every=True)
    firsts = list(solved_setups(size, game).iloc[:, 0].unique())
    table = table[table.iloc[:, 0].isin(firsts)].reset_index(drop=True)
    panel: Callable[[int, str, pd.DataFrame], list[Shape]] = _margins if game == "tumbleweed" else _outcomes
    step, height = (2 * size - 0.5, 1.74 * size + 0.4) if game == "tumbleweed" else (size + 0.9, size + 1.1)
    panels = [panel(size, first, table[table.iloc[:, 0] == first]) for first in firsts]
    outcomes = [name for name in _OUTCOMES if game == "tsuro" and name in set(table["winner"])]

    def sheet(columns: int) -> Drawing:
        shapes: list[Shape] = []
        for number, found in enumerate(panels):
            shapes += moved(found, (number % columns * step, number // columns * height))
        left, width, bottom = -step / 2, step * columns, (-(-len(panels) // columns) - 0.5) * height
        for line in [outcomes] * bool(outcomes) if columns > 1 else [[name] for name in outcomes]:
            shapes += _legend(line, left, width, bottom, step)
            bottom += 0.14 * step
        return Drawing((left, -height / 2 - 0.2, width, bottom + height / 2 + 0.2), shapes)

    _, _, width, tall = sheet(len(panels)).box
    ax = axes(ax, (inches := min(6.3, 2.3 * len(panels)), inches * (tall - 0.2) / width))
    draw_sheet(ax, sheet, len(panels))
    return finish(ax, table)


def _margins(size: int, red: str, rows: pd.DataFrame) -> list[Shape]:
    board, margins = open_board(size), dict(zip(rows["white"], rows["margin"].tolist(), strict=True))
    shapes: list[Shape] = []
    for name, cell in zip(board.names, board.cells(), strict=True):
        if name in margins:
            margin, (x, y) = margins[name], cell_point(cell)
            fill = _tint(palette()[1 if margin > 0 else 0], 0.9 * (abs(margin) / len(board)) ** 0.8)
            ink = colours.readable_on(fill)
            shapes += [hexagon(cell, fill), Label((x, y - 0.06), f"{margin:+}".replace("-", "−"), 0.34, ink, bold=True)]
            shapes.append(Label((x, y + 0.28), name, 0.21, ink))
        else:
            shapes += [hexagon(cell, colours.PAPER), *stack_shapes(cell, (0, 1) if name == red else (None, 2))]
    return [*shapes, Label((0, -0.87 * size - 0.12), f"Red on {red}", 0.36)]


def _mark(outcome: str, at: Point, radius: float) -> list[Shape]:
    """The letter, not the colour, carries the result."""
    fill = {"first": palette()[0], "second": _tint(palette()[1], 0.6)}.get(outcome, colours.PAPER)
    letter = {"first": "1", "second": "2", "draw": "=", "open": "?"}[outcome]
    return [Circle(at, radius, fill, colours.INK, 0.012), Label(at, letter, 1.4 * radius, colours.readable_on(fill))]


def _outcomes(size: int, first: str, rows: pd.DataFrame) -> list[Shape]:
    grid = Grid(size, size)
    shapes: list[Shape] = [rectangle((c, r), (1, 1), colours.BOARD, colours.GRID) for r, c in grid.squares()]
    for second, outcome in zip(rows["second"], rows["winner"], strict=True):
        shapes += _mark(outcome, place_point(grid.place(second)), 0.14)
    shapes.append(Label(place_point(grid.place(first)), "★", 0.42))
    shapes.append(Label((size / 2, -0.48), f"First pawn ★ on {first}", 0.062 * (size + 0.9)))
    return moved(shapes, (-size / 2, -size / 2))


def _legend(outcomes: list[str], left: float, width: float, y: float, step: float) -> list[Shape]:
    letter = 0.062 * step
    lengths = [letter * (3.2 + 0.52 * len(_OUTCOMES[outcome])) for outcome in outcomes]
    x, shapes = left + (width - sum(lengths)) / 2 + letter, []
    for outcome, length in zip(outcomes, lengths, strict=True):
        shapes += [*_mark(outcome, (x, y), 0.14), Label((x + 0.24, y), _OUTCOMES[outcome], letter, anchor="start")]
        x += length
    return shapes


@chart
def plot_regions(state: TumbleweedState, *, seconds: float | None = None, ax: Axes | None = None) -> Figure:
    """A Tumbleweed endgame with its independent regions shaded, and Red's margin in each with either colour first.

    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=2).position({"b1": (0, 6), "b3": (1, 6)}, playable=["b2"])
    >>> plot_regions(state).numbers["red_first"].tolist()
    [0, 1]
    """
    table = solve_regions(state, seconds=seconds)
    tints = {region: _tint(palette()[_SHADES[number % 5]], 0.45) for number, region in enumerate(table.index[1:])}
    board = tumbleweed_picture(state, {cell: tint for key, tint in tints.items() for cell in table["cells"][key]})
    left, top, width, height = board.box
    letter = max(0.3, min(width / 30, height / (1.6 * len(table) + 3)))
    columns = [left + width + letter * place for place in (2.5, 8, 14.5)]
    rows = [("Region", "Red first", "White first")]
    shapes = list(board.shapes)
    for region, row in table.iterrows():
        scores = ("open" if pd.isna(row[side]) else f"{row[side]:+}" for side in ("red_first", "white_first"))
        rows.append((str(region), *(score.replace("-", "−").replace("+0", "0") for score in scores)))  # type: ignore[arg-type]
        if region in tints:
            shapes.append(Circle((columns[0], top + 1.6 * letter * len(rows)), 0.7 * letter, tints[region]))
            x, y = cell_point(axial(state.game.size, row["cells"][0]))
            at = (x - 0.36, y - 0.36)
            shapes += [Circle(at, 0.24, colours.INK), Label(at, str(region), 0.32, colours.PAPER, bold=True)]
    for number, texts in enumerate(rows, start=1):
        y = top + 1.6 * letter * number
        shapes += [Label((x, y), text, letter) for x, text in zip(columns, texts, strict=True)]
    width, height = width + 18 * letter, max(height, 1.6 * letter * (len(rows) + 1))
    ax = axes(ax, (6.3, 6.3 * height / width))
    Drawing((left, top, width, height), shapes).draw(ax)
    return finish(ax, table.assign(cells=table["cells"].map(" ".join)).reset_index())
