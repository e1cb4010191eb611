"""For the pictures of the rules: the library's drawings, side by side and annotated."""

from dataclasses import replace

import tsurolab as tl
from tsurolab.games.tumbleweed.board import axial
from tsurolab.viz import colours
from tsurolab.viz.drawing import Curve, Label, moved
from tsurolab.viz.tsuro_pictures import board_shapes, pawn_shapes, place_point
from tsurolab.viz.tumbleweed_pictures import cell_point

MARKED = "#9fd3f2"


def side_by_side(subjects, **options):
    """One drawing of {caption: subject}. Each is scaled to a height of 1."""
    shapes, x = [], 0
    for caption, subject in subjects.items():
        drawing = tl.picture(subject, **options)
        left, top, width, height = drawing.box
        shapes += moved(drawing.shapes, (x - left / height, -top / height), 1 / height)
        shapes.append(Label((x + width / height / 2, 1.06), caption, 0.065))
        x += width / height + 0.06
    return tl.Drawing((-0.03, -0.03, x, 1.17), shapes, min(320, 740 / x), "; ".join(subjects))


def with_trails(before, tile):
    """The Tsuro position after a tile, with the trails of the pawns that it put out too."""
    after, pawns = before.play(tile), list(zip(before.pawns, colours.PLAYERS, strict=False))
    trails = dict(pawns) | {pawn.across(): colour for pawn, colour in pawns}
    shapes = board_shapes(after.game.grid, after.board, trails)
    shapes += [shape for seat in after.survivors for shape in pawn_shapes(seat, place_point(after.pawns[seat], 0.04))]
    return replace(tl.picture(after, hands=False), shapes=shapes)


def sight_lines(state, cell, seen):
    """A Tumbleweed position, with lines from a marked cell to the stacks that it sees."""
    drawing = tl.picture(state, fills={cell: MARKED}, caption=False)
    start, *ends = (cell_point(axial(state.game.size, name)) for name in (cell, *seen))
    lines = [Curve(start, ((end,),), colours.PLAYERS[0], 0.08, cap="round") for end in ends]
    cells = len(state.board)  # the lines lie over the cells and under the stacks
    return replace(drawing, shapes=drawing.shapes[:cells] + lines + drawing.shapes[cells:])
