"""One call that draws anything."""

import inspect
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

from tsurolab.errors import BadValue, shown
from tsurolab.games.protocol import Game, position_in
from tsurolab.viz.drawing import Drawing

# A class's name, and the function in this package that draws it. Each is loaded when it is first needed.
_PAINTERS = {
    "Tile": "tile_pictures.tile_picture",
    "TsuroState": "tsuro_pictures.tsuro_picture",
    "Grid": "paths_pictures.grid_picture",
    "TiledBoard": "paths_pictures.board_picture",
    "BoardWitness": "paths_pictures.board_witness_picture",
    "GameWitness": "paths_pictures.game_witness_picture",
    "Extreme": "paths_pictures.extreme_picture",
    "SeasState": "seas_pictures.seas_picture",
    "TumbleweedState": "tumbleweed_pictures.tumbleweed_picture",
    "Reduction": "reduction.reduction_picture",
    "TsuroReduction": "tsuro_reduction.tsuro_reduction_picture",
    "Gadget": "reduction.gadget_picture",
    "FullBoardReduction": "full_board.full_board_picture",
    "FullBoardGadget": "full_board.gadget_picture",
}


def picture(subject: object, **options: Any) -> Drawing:
    """Draw a tile, a list of tiles, a position, a grid, a tiled board, a witness or a reduction.

    Parameters
    ----------
    subject
        What to draw. A played game is drawn at its last position, and a solution at the one that was solved.
    **options
        They depend on the subject: `ports` for a tile; `columns` and `labels` for a list; `hands` for Tsuro and the
        Seas; `caption`, `fills` as {cell: colour} and `labels` as {empty cell: text} for Tumbleweed; `show` for a
        tiled board. An unknown one is refused with those that there are.

    Returns
    -------
    Drawing
        A notebook shows it, and `save_picture` saves it. `.svg()` gives its text, and `.draw(ax)` puts it on matplotlib
        axes.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.picture(tl.all_tiles(), columns=7)
    <Drawing of 35 tiles>
    """
    if isinstance(subject, Drawing):
        return subject
    if hasattr(type(subject), "_picture"):  # a widget
        return subject._picture()  # type: ignore[attr-defined, no-any-return]
    found = next((_PAINTERS[kind.__name__] for kind in type(subject).__mro__ if kind.__name__ in _PAINTERS), None)
    if (
        found is None
        and (held := subject.start() if isinstance(subject, Game) else position_in(subject)) is not subject
    ):
        return picture(held, **options)
    if found is None and (isinstance(subject, str) or not isinstance(subject, Iterable)):
        raise BadValue(f"there is no picture of {shown(subject)}; give a tile, a list of tiles or a position")
    module, _, name = (found or "tile_pictures.tile_sheet").rpartition(".")
    painter: Callable[..., Drawing] = getattr(import_module(f"tsurolab.viz.{module}"), name)
    allowed = list(inspect.signature(painter).parameters)[1:]
    if unknown := [option for option in options if option not in allowed]:
        raise BadValue(f"this picture has no option {unknown[0]}; it takes {', '.join(allowed) or 'none'}")
    return painter(subject, **options)
