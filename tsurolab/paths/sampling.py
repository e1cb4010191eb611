"""Random boards in bulk: from a box of tiles, or with an independent tile on each cell."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tsurolab.errors import BadValue, one_of, rounded, whole_number
from tsurolab.paths.board import checked_notch
from tsurolab.paths.box import Box
from tsurolab.paths.kernel import Numbers, Tables, box_tables, join_arcs, longest_from_notch, packed, tables
from tsurolab.paths.sizes import SIX_BY_SIX, or_rows_and_columns
from tsurolab.paths.weights import TileLaw
from tsurolab.runner.bits import shift_right, wrapping_product
from tsurolab.runner.chunks import Chunk, run_chunks, seed_key
from tsurolab.runner.files import PathLike
from tsurolab.runner.jit import compiled_lean, inline
from tsurolab.runner.randomness import below, next_word, open_stream
from tsurolab.runner.resources import check_memory
from tsurolab.tiles.grid import Grid
from tsurolab.tiles.grid_tiles import Tiles

BYTES_A_BOARD = 36  # its row, in a chunk and again in the table
SQUARES_IN_CHUNK = 2_000_000
CERTAIN = 2**62
BY_WEIGHT, WHOLE_BOX, PART_OF_BOX = range(3)


@or_rows_and_columns
def sample_boards(
    grid: Grid = SIX_BY_SIX,
    tiles: Tiles = None,
    *,
    independent: bool = False,
    boards: int = 100_000,
    notch: tuple[int, int, int] | str | None = None,
    seed: int = 0,
    workers: int | None = None,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """Lay a shuffled box of tiles on a grid many times, and measure the paths and loops of each board.

    The order and the orientations are uniform. With too few tiles the empty cells are uniform too, and with too many a
    uniform subset is laid.

    Parameters
    ----------
    grid
        A `Grid`. Two numbers, `rows, columns`, may stand for it.
    tiles
        The box, as a list or {tile: copies}. By default it has one of each tile that fits.
    independent
        If True, each cell instead draws by weight, as in `expected_loops`.
    boards
        How many boards.
    notch
        Where the path that is measured begins. By default, the first notch.
    seed
        It alone fixes the result.
    workers, client, checkpoint
        Threads, a Dask cluster, and a file to resume from, as for `simulate`. None of them changes the result.

    Returns
    -------
    pandas.DataFrame
        A row a board: `loops`; `longest_path`, the length of the longest path from any notch; and the `length` and
        `end` of the path from `notch`. `end` is a notch's text, or "empty" where the path meets an empty cell or a
        loose end. A grid with no notch has only `loops`.

    Examples
    --------
    >>> import tsurolab as tl
    >>> boards = tl.sample_boards(boards=1000, seed=1)
    >>> list(boards), bool(1 < boards.loops.mean() < 2)
    (['loops', 'longest_path', 'length', 'end'], True)
    """
    one_of("independent", independent, True, False)
    if independent:
        law = TileLaw.checked(grid, tiles)
        if law.ring:
            raise BadValue("sampling needs weights that are fractions, with no symbols")
        grid, t, stock, draw = law.grid, tables(law.grid, [*law.weights]), _alias_table(law), BY_WEIGHT
        named = "independent" + ("" if tiles is None else f" {law.weights}")
    else:
        box = Box.checked(grid, tiles)
        grid, t, stock, named = box.grid, box_tables(box), packed(box), " ".join(map(str, box.tiles))
        # On a standard board the whole box is shuffled, so that seeds keep their results.
        draw = PART_OF_BOX if len(stock) > len(grid.cells) and not grid.is_standard else WHOLE_BOX
    notches = grid.notches
    start = next(iter(notches), None) if notch is None else checked_notch(grid, notch)
    boards = whole_number("boards", boards, 1)
    check_memory(f"a table of {rounded(boards)} boards", BYTES_A_BOARD * boards)
    task = _RandomBoards(t, stock, draw, notches.index(start) if start else 0, seed_key(seed))
    settings = {"rows": grid.rows, "columns": grid.columns, "tiles": named, "notch": str(start), "seed": int(seed)}
    settings |= {} if grid.is_standard else {"grid": grid.text}
    chunks = run_chunks(
        task,
        boards,
        max(1, SQUARES_IN_CHUNK // (len(stock) if draw == WHOLE_BOX else len(grid.cells))),
        label="random boards",
        unit="boards",
        workers=workers,
        client=client,
        checkpoint=checkpoint,
        settings=settings,
    )
    loops, longest, length, end = np.concatenate([chunk["boards"] for chunk in chunks], axis=1)
    ends = pd.Categorical.from_codes(end, pd.Index([*map(str, notches), "empty"]))
    paths = {"longest_path": longest, "length": length, "end": ends} if notches else {}
    frame = pd.DataFrame({"loops": loops, **paths}, copy=False)
    frame.attrs = dict(settings.items())
    return frame


def _alias_table(law: TileLaw) -> Numbers:
    """Walker's alias method: for each tile, the chance of keeping it when it is drawn, and the tile to take if not."""
    shares = [Fraction(weight * len(law.weights), law.total) for weight in law.weights.values()]
    small, large = ([n for n, share in enumerate(shares) if (share < 1) == side] for side in (True, False))
    table = np.full((len(shares), 2), CERTAIN)
    while small:
        tile, other = small.pop(), large[-1]
        table[tile] = int(shares[tile] * CERTAIN), other
        shares[other] -= 1 - shares[tile]
        if shares[other] < 1:
            small.append(large.pop())
    return table.ravel()


@dataclass(frozen=True)
class _RandomBoards:
    tables: Tables
    stock: Numbers
    draw: int
    notch: int
    key: int

    def __call__(self, first: int, count: int) -> Chunk:
        own = self.tables._replace(far=self.tables.far.copy(), length=self.tables.length.copy())
        found = np.empty((4, count), np.int32)
        board, taken = np.zeros((2, max(len(self.stock), len(own.points))), np.int64)
        _sample(found, own, self.stock.copy(), board, taken, self.draw, self.notch, self.key, first)
        return {"boards": found}


@inline
def _draw(stream: int, count: int) -> tuple[int, int, int]:
    """The stream one step on, a number below `count`, and the random bits that are left over."""
    stream, word = next_word(stream)
    return stream, below(word, count), wrapping_product(word, count)


@compiled_lean
def _sample(
    found: NDArray[np.int32],
    t: Tables,
    stock: Numbers,
    board: Numbers,
    taken: Numbers,
    draw: int,
    notch: int,
    key: int,
    first: int,
) -> None:
    cells, turns = len(t.points), t.turned.shape[1]
    for sample in range(found.shape[1]):
        stream = open_stream(key, first + sample)
        if draw == BY_WEIGHT:
            for place in range(cells):
                stream, tile, rest = _draw(stream, len(t.arcs))
                swapped = shift_right(rest, 2) >= stock[2 * tile]
                board[place] = tile + swapped * (stock[2 * tile + 1] - tile)
        elif draw == WHOLE_BOX:
            for place in range(len(stock)):  # a Fisher-Yates shuffle
                stream, other, rest = _draw(stream, place + 1)
                board[place] = board[other]
                board[other] = t.turned[stock[place], below(rest, turns)]
        else:
            for place in range(cells):  # its first steps only
                stream, ahead, rest = _draw(stream, len(stock) - place)
                taken[place] = other = place + ahead
                stock[place], stock[other] = stock[other], stock[place]
                board[place] = t.turned[stock[place], below(rest, turns)]
            for place in range(cells - 1, -1, -1):  # undone, so that no sample depends on the one before
                stock[place], stock[taken[place]] = stock[taken[place]], stock[place]
        found[0, sample] = join_arcs(board, t)
        found[1, sample] = longest_from_notch(t)
        found[2, sample] = t.length[notch]
        found[3, sample] = min(t.far[notch], t.notches) if t.length[notch] else t.notches
