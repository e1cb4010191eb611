"""The invariants of tiles, as a table."""

from collections.abc import Iterable
from typing import Unpack

import pandas as pd

from tsurolab.errors import BadValue
from tsurolab.runner.progress import tracked
from tsurolab.tiles.family import Family, Options, PointsLike
from tsurolab.tiles.listing import MOST_TILES, listing
from tsurolab.tiles.tile import Tile, as_tiles, reflections


def tile_table(
    sides: int = 4,
    points: PointsLike = 2,
    flip: bool = False,
    *,
    tiles: Iterable[Tile | str] | None = None,
    limit: int = MOST_TILES,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Tabulate the properties of each tile of a family, or of your own tiles.

    Parameters
    ----------
    sides, points, flip
        The family, as for `all_tiles`.
    tiles
        Tiles or their texts, in place of a family.
    limit
        A family of more tiles than this, before `where`, is refused.
    **options
        Its other options: `rotate`, `u_turns`, `planar`, `loose_ends`, `colours` and `where`.

    Returns
    -------
    pandas.DataFrame
        A row a tile. `orientations` counts the rotations that look different, `symmetry` names the group that fixes the
        tile, and `mirror` is the least rotation of its mirror image. `crossings` counts the pairs of paths that must
        cross. `straights`, `turns` and `u_turns` count its paths to the opposite side, to any other side and to their
        own. `loose_ends` and `colours`, the number of different ones, are columns too if some tile has any.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.tile_table().crossings.value_counts().sort_index().tolist()
    [6, 8, 8, 6, 4, 2, 1]
    """
    family = Family(sides, points, flip, **options)
    if tiles is not None and (options or flip or (family.sides, family.points) != (4, 2)):
        raise BadValue("give either tiles or a family's options, not both")
    listed = listing(family, limit) if tiles is None else as_tiles(tiles)
    rows = [
        (
            str(tile),
            len(tile.orientations()),
            tile.symmetry_group,
            str((reflections(tile) or tile.mirrored().orientations())[0]),
            tile.crossings,
            tile.straights,
            tile.turns,
            tile.u_turns,
        )
        for tile in tracked(listed, "invariants", "tiles")
    ]
    columns = ["tile", "orientations", "symmetry", "mirror", "crossings", "straights", "turns", "u_turns"]
    table = pd.DataFrame(rows, columns=columns)
    if any(loose_ends := [tile.loose_ends for tile in listed]):
        table["loose_ends"] = loose_ends
    if any(tile.colours for tile in listed):
        table["colours"] = [len(set(tile.colours) - {None}) for tile in listed]
    shapes = {tile.sides for tile in listed}  # for `table_text` to draw them: a tile's text does not give its sides
    table.attrs = {"tiles": ("tile", "mirror"), "sides": shapes.pop() if len(shapes) == 1 else 0}
    return table
