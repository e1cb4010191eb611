"""A Tumbleweed endgame as a sum of independent regions."""

import numpy as np
import pandas as pd

from tsurolab.analysis.solving.solver import MEMORY_MB, limited
from tsurolab.errors import BadValue, TooLarge, shown
from tsurolab.games.protocol import has_rules_of
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.search.limits import Stopped
from tsurolab.theory.pruning import Pruning
from tsurolab.theory.tumbleweed.prover import Part, TumbleweedProver, has_standard_value


def solve_regions(
    state: TumbleweedState, *, seconds: float | None = None, nodes: int | None = None, memory_mb: float = MEMORY_MB
) -> pd.DataFrame:
    """Split a Tumbleweed position into regions that cannot affect each other, and solve each one alone.

    `red_first` and `white_first` are Red's margin on a region's `cells` with that colour to move there, and are missing
    where a limit was met; `low` and `high` bound both. The first row, "settled", holds the cells whose total no move
    can change. The position's margin lies between the sums of the two columns, less any komi, unless the last move
    was a pass.

    >>> import tsurolab as tl
    >>> stacks = {"c1": (0, 6), "c3": (1, 6), "a1": (0, 6)}
    >>> state = tl.Tumbleweed(size=3).position(stacks, playable=["c2", "a2"])
    >>> solve_regions(state)[["cells", "red_first", "white_first"]]
                        cells  red_first  white_first
    region
    settled  (c1, c3, a1, a2)          2            2
    1                   (c2,)          1           -1
    """
    if not isinstance(state, TumbleweedState) or state.phase != "play":
        raise BadValue(f"regions need a Tumbleweed position after the set-up, not {shown(state)}")
    if not has_rules_of(state, TumbleweedState):
        raise BadValue("regions need not be independent under a subclass's rules; solve takes such a position")
    if not has_standard_value(state):
        raise BadValue("regions are not independent under capture_delay=True or Abstract Play's rules")
    if state.passes == 2:
        raise BadValue("the game has ended with two passes, so no region is left to play")
    with limited(seconds, nodes, memory_mb) as limits:
        prover = TumbleweedProver(state, Pruning(), limits)
        try:
            found = prover.analysis(state)
        except Stopped:
            raise TooLarge("time ran out before the regions of this board were found") from None
        regions, fixed = found.undecided(found.regions())
        parts = [prover.part(found, cells) for cells in regions]
    settled = np.setdiff1d(np.arange(len(state.board)), [cell for cells in regions for cell in cells])
    parts.insert(0, Part(tuple(settled.tolist()), (fixed, fixed), (fixed, fixed)))
    rows = [
        {
            "cells": tuple(state.board.names[cell] for cell in part.cells),
            "red_first": part.red_first[0] if part.red_first[0] == part.red_first[1] else None,
            "white_first": part.white_first[0] if part.white_first[0] == part.white_first[1] else None,
            "low": part.white_first[0],
            "high": part.red_first[1],
        }
        for part in parts
    ]
    index = pd.Index(["settled", *range(1, len(parts))], name="region")
    return pd.DataFrame(rows, index).astype({"red_first": "Int64", "white_first": "Int64"})
