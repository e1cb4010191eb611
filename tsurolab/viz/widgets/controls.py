"""How each game's moves are offered: spots on the picture, and buttons beside it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tsurolab.games.path_board import Grid, Place, follow
from tsurolab.games.path_moves import Pick, Swap
from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import Move, State
from tsurolab.games.tumbleweed.stacks import RED
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState
from tsurolab.tiles.tile import Tile
from tsurolab.viz import colours
from tsurolab.viz.tumbleweed_pictures import MOST_DRAWN, cell_point
from tsurolab.viz.widgets.frame import counted
from tsurolab.viz.widgets.marks import mark_size, on_cell, outline
from tsurolab.viz.widgets.markup import Child, button, spot, tag, thumbnail

MOST_BUTTONS = 200


class Controls(NamedTuple):
    prompt: str = ""
    overlay: Child = None
    buttons: Child = None


def controls(state: State, red: str | None) -> Controls:
    """The mover's choices. In Tumbleweed's set-up, `red` is the cell already picked for Red."""
    if isinstance(state, TumbleweedState) and len(state.board) <= MOST_DRAWN:
        return _placing(state) if state.phase == "play" else _pie(state, red)
    moves = state.legal_moves()
    if isinstance(state, PathState) and isinstance(moves[0], Place):
        return _starting(state.game.grid, moves)
    if isinstance(state, PathState) and isinstance(moves[0], Tile):
        return _laying(state, moves)
    buttons = [_move_button(move) for move in moves[:MOST_BUTTONS]]
    rest = f" Type any of the other {len(moves) - MOST_BUTTONS:,}." if len(moves) > MOST_BUTTONS else ""
    trading = "Trade with the hand that went out: yours is on the left." if isinstance(moves[0], Swap) else ""
    return Controls(trading or f"Choose a move.{rest}", None, tag("div", "row offers scroll small", buttons))


def _starting(grid: Grid, places: Sequence[Place]) -> Controls:
    apart = math.dist(*grid.corners(places[0].square)[:2]) / (max(grid.ports_by_side) + 1)
    spots = [spot(grid.point(at, -0.03), min(0.12, 0.45 * apart), "legal fine", "move", str(at)) for at in places]
    return Controls("Click a notch to start from.", spots)


def _move_button(move: Move) -> Child:
    if isinstance(move, Swap):
        pair = tag("span", "row", thumbnail(move.mine), "⇄", thumbnail(move.theirs))
        return button(pair, "move", move, "tile", title=move)
    if isinstance(move, Pick):
        return button(thumbnail(move.tile), "move", move, "tile", title=move)
    return button(str(move), "move", str(move))


def _pie(state: TumbleweedState, red: str | None) -> Controls:
    if state.phase == "colour":
        buttons = tag("div", "row", button("Take Red", "move", "red"), button("Take White", "move", "white"))
        return Controls("Choose a colour. Red moves first.", None, buttons)
    spots = [
        spot(cell_point(cell), 0.42, "legal chosen" if name == red else "legal quiet", "set_up", name)
        for cell, name, code in zip(state.board.cells(), state.board.names, state.contents, strict=True)
        if not code
    ]
    prompt = f"Red starts on {red}. Click White's cell." if red else "Click Red's first cell, and then White's."
    return Controls(f"{prompt} The other player then chooses a colour.", spots)


def _placing(state: TumbleweedState) -> Controls:
    legal, (reds, whites) = state.open_cells[state.player].tolist(), state.sight().tolist()
    spots, dots, heights = [], [], []
    for index, (cell, name) in enumerate(zip(state.board.cells(), state.board.names, strict=True)):
        (x, y), hint = cell_point(cell), f"{name} sees {reds[index]} Red, {whites[index]} White"
        stacked = state.contents[index]
        classes = ("legal quiet" if not stacked else "legal") if legal[index] else ""
        spots.append(spot((x, y), 0.48, classes, "move", name, hint))
        if legal[index] and not stacked:
            dots.append((round(100 * x), round(100 * y)))
            heights.append(str((reds if state.player == RED else whites)[index]))
    # Two elements for them all, in hundredths: browsers place letters badly at font sizes below one.
    xs, ys = " ".join(str(x) for x, _ in dots), " ".join(str(y + 12) for _, y in dots)
    marks = tag("path", "dot", d="".join(f"M{x} {y}h0" for x, y in dots)), tag("text", "height", heights, x=xs, y=ys)
    passing = button("Pass", "move", PASS, disabled=PASS not in state.legal_moves())
    prompt = f"{counted(sum(legal), 'placement')}. Blue shows where, and how tall the stack would be."
    return Controls(
        prompt if any(legal) else "You cannot place, so pass.",
        [tag("g", "", marks, transform="scale(0.01)"), tag("g", "", spots)],
        tag("div", "row", passing),
    )


def _laying(state: PathState, legal: Sequence[Tile]) -> Controls:
    pawn, colour = state.pawns[state.mover], colours.PLAYERS[state.mover]
    assert pawn is not None
    held = state.hands[state.mover] or getattr(state, "pile", ())  # an open pool has no hands

    grid = state.game.grid

    def offer(tile: Tile) -> Child:
        x, y = grid.point(follow({**state.board, pawn.square: tile}, pawn, grid.across))
        classes, turned = "tile legal" if tile in legal else "tile barred", grid.is_upside_down(pawn.square)
        return button(thumbnail(tile, pawn.port, colour, turned), "move", tile, classes, data_stop=f"{x:.3f} {y:.3f}")

    rows = [tag("div", "turns", map(offer, tile.orientations())) for tile in dict.fromkeys(held)]
    overlay = [
        on_cell(grid, pawn.square, "ghost"),
        outline(grid, pawn.square, "faced"),
        tag("circle", "stop", r=0.17 * mark_size(grid), visibility="hidden"),
    ]
    barred = " Faded ones are against the rules." if sum(len(t.orientations()) for t in set(held)) > len(legal) else ""
    buttons = tag("div", "row offers scroll small" if len(rows) > 4 else "stack", rows)
    return Controls(f"Click a tile to lay it as shown.{barred}", overlay, buttons)
