"""What a widget lays over a position's picture: an event, the reader's pawn, and a move beside a better one."""

import cmath
from collections.abc import Iterator, Mapping

from tsurolab.analysis.playing.mcts import legal_move
from tsurolab.games.path_board import Grid, Place, Square
from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import State
from tsurolab.games.tumbleweed.board import axial
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.tiles.tile import Tile
from tsurolab.viz import colours
from tsurolab.viz.drawing import Curve, Point
from tsurolab.viz.tile_pictures import path_curve
from tsurolab.viz.tumbleweed_pictures import MOST_DRAWN, cell_point
from tsurolab.viz.widgets.events import Event, Out, Route, event_of
from tsurolab.viz.widgets.markup import Child, tag, thumbnail


def cell_ring(state: object, move: str, classes: str = "") -> Child:
    """In Tumbleweed, a ring round the cell of a move."""
    if not isinstance(state, TumbleweedState) or len(state.board) > MOST_DRAWN:
        return None
    if (cell := move.rstrip("x+")) not in state.board.names:
        return None
    x, y = cell_point(axial(state.game.size, cell))
    return tag("circle", f"mark {classes}", cx=x, cy=y, r=0.46, data_cell=cell)


def mark_size(grid: Grid) -> float:
    """Hexagons and triangles are smaller than squares, and so are their pawns."""
    return 1 if grid.sides == 4 else 0.7


def outline(grid: Grid, cell: Square, classes: str) -> Child:
    return tag("polygon", f"mark {classes}", points=" ".join(f"{x:.3f},{y:.3f}" for x, y in grid.corners(cell)))


def on_cell(grid: Grid, cell: Square, classes: str, content: Child = None) -> Child:
    """A group in which a tile's thumbnail covers a cell."""
    x, y = grid.centre(cell)
    return tag("g", classes, content, transform=f"translate({x - 0.5:.3f} {y - 0.5:.3f}) scale(0.01)")


def _route(grid: Grid, board: Mapping[Square, Tile], route: Route) -> str:
    """An SVG path along the very curves that the tiles are drawn with."""
    steps = []
    for way_in, way_out in route:
        curve: Curve = path_curve(
            board[way_in.square], (min(way_in.port, way_out.port), max(way_in.port, way_out.port))
        )
        points = [curve.start, *(point for segment in curve.segments for point in segment)]
        (x, y), scale = grid.centre(way_in.square), -1 if grid.is_upside_down(way_in.square) else 1
        first, *rest = (f"{x + scale * (a - 0.5):.3f} {y + scale * (b - 0.5):.3f}" for a, b in points)
        steps.append(f"M{first}C{' '.join(rest)}")
    return "".join(steps)


def _routes(grid: Grid, board: Mapping[Square, Tile], routes: Mapping[int, Route]) -> Iterator[Child]:
    for seat, route in routes.items():
        if route:
            colour, (x, y) = colours.PLAYERS[seat], grid.point(route[0][0])
            yield tag(
                "path",
                "route",
                d=_route(grid, board, route),
                stroke=colour,
                stroke_width=0.22 * mark_size(grid),
                data_seat=seat,
            )
            yield tag("circle", "origin", cx=x, cy=y, r=0.07 * mark_size(grid), stroke=colour)


def _arrow(start: Point, end: Point) -> Child:
    """From the middle of one square to just inside the next."""
    tail, head = complex(*start), complex(*end)
    tip, back = tail + 0.62 * (head - tail), 0.2 * (tail - head)
    points = [tail, tip, tip + back * cmath.rect(1, 0.6), tip, tip + back * cmath.rect(1, -0.6)]
    way = "M" + "L".join(f"{point.real:.3f} {point.imag:.3f}" for point in points)
    return [tag("path", "casing", d=way), tag("path", "arrow", d=way)]


def event_marks(state: object, event: Event | None) -> Child:
    """On the position after an event: the tile, the paths taken, the daikaiju's steps and what they destroyed."""
    if event is None or not isinstance(state, PathState):
        return cell_ring(state, event.cell) if event else None
    grid = state.game.grid
    return [
        outline(grid, event.laid[0], "laid") if event.laid else None,
        _routes(grid, state.board, event.routes),
        (outline(grid, old, "stirred") for old, new in event.daikaiju if old == new),
        (outline(grid, square, "destroyed") for square in event.destroyed),
        (_arrow(grid.centre(old), grid.centre(new)) for old, new in event.daikaiju if old != new),
    ]


def pawn_marks(state: object, outs: Mapping[int, Out], reader: int | None) -> Child:
    """A crossed pawn where each went out, and a ring and a word at the reader's own."""
    if not isinstance(state, PathState):
        return None
    grid, marks = state.game.grid, list[Child]()
    places: list[Place | None] = list(state.pawns)
    for seat, out in outs.items():
        if out.place is not None:
            places[seat], (x, y) = out.place, grid.point(out.place)
            shapes = tag("circle", "", r=0.15), tag("path", "", d="M-.08 -.08l.16 .16m0 -.16l-.16 .16")
            there = f"translate({x:.3f} {y:.3f}) scale({mark_size(grid)})"
            marks.append(tag("g", "out", shapes, transform=there, stroke=colours.PLAYERS[seat], data_seat=seat))
    if reader is not None and (place := places[reader]) is not None:
        x, y = grid.point(place)
        # In hundredths, as browsers place letters badly at font sizes below one.
        there = f"translate({x:.3f} {y:.3f}) scale({mark_size(grid) / 100:g})"
        marks.append(tag("text", "you", "you", y=45 if y < 0.2 else -30, transform=there))
    return marks


def is_marked(state: State, move: str) -> bool:
    """Whether `better_marks` can show a move. A pass or a trade has no place on the board."""
    if isinstance(state, PathState):
        return isinstance(legal_move(state, move), Tile | Place)
    return cell_ring(state, move) is not None


def better_marks(state: State, played: str, better: str) -> Child:
    """On the position before a mistake, the better move as it would be made. In Tumbleweed, the one played too."""
    if not isinstance(state, PathState):
        return [cell_ring(state, played, "played"), cell_ring(state, better, "better")]
    grid, after = state.game.grid, state.play(better)
    event = event_of(state, better, after)
    if event.laid is None:
        new = [pawn for pawn, old in zip(after.pawns, state.pawns, strict=True) if pawn and pawn != old]
        return [tag("circle", "mark better", cx=x, cy=y, r=0.17) for x, y in map(grid.point, new)]
    square, tile = event.laid
    return [
        on_cell(grid, square, "proposed", thumbnail(tile, turned=grid.is_upside_down(square))),
        outline(grid, square, "better"),
        _routes(grid, after.board, event.routes),
        pawn_marks(state, event.outs, None),
    ]
