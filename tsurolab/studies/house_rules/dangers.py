"""Which notches and squares are dangerous under uniformly random play."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tsurolab.analysis.house_rules.comparison import seat_points
from tsurolab.analysis.random_play.playouts import random_move
from tsurolab.analysis.random_play.simulation import simulate
from tsurolab.analysis.runs import FromStart, Runner
from tsurolab.errors import BadValue, TooLarge, one_of, rounded, shown, whole_number
from tsurolab.games.kernels import CHANCE, CHOICES, PLAYER, SURVIVORS, Words, copy_words
from tsurolab.games.path_game import PathGame
from tsurolab.games.path_kernel import FIRST_POINT
from tsurolab.games.seas.game import Seas
from tsurolab.games.seas.kernel import layout as at
from tsurolab.games.seas.kernel.turn import draw, nth, play
from tsurolab.games.seas.pieces import CAUSES
from tsurolab.games.seas.state import SeasState
from tsurolab.runner.bits import shorts_at, words_at
from tsurolab.runner.chunks import Chunk, seed_key, stop_if_abandoned
from tsurolab.runner.files import PathLike
from tsurolab.runner.jit import compiled_lean
from tsurolab.runner.randomness import below, next_word, open_stream
from tsurolab.runner.resources import check_memory
from tsurolab.stats import FEWEST_EVENTS, varies_enough, z_score

LARGEST_SIZE = 100
START_BYTES = 60  # for each seat in each game, while notch_points groups them

# What one game adds for each square: the tiles laid there, and those of them that were a lost ship's last.
LAID, LAST = range(2)
Counts = NDArray[np.int32]


def notch_points(
    game: PathGame,
    games: int = 100_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    confidence: float = 0.95,
    **bulk: Any,
) -> pd.DataFrame:
    """The mean `points` of whoever starts on each notch, in any seat, with an interval, in Tsuro or the Seas.

    These are the games of `simulate` with the same arguments. `starts` counts those in which the notch was taken.

    >>> import tsurolab as tl
    >>> table = notch_points(tl.Tsuro(players=4), games=10_000, seed=1)
    >>> len(table), int(table.starts.sum())
    (48, 40000)
    """
    if not isinstance(game, PathGame):
        raise BadValue(f"notch_points takes a game of Tsuro or of the Seas, not {shown(game)}")
    games = whole_number("games", games, 1)
    check_memory(f"{rounded(games)} games", games * game.players * START_BYTES)
    z, played = z_score(confidence), simulate(game, games, seed, workers, **bulk)
    seats, notches = range(game.players), game.grid.notches
    points = pd.Series(np.concatenate([seat_points(played, seat) for seat in seats]))
    # A game takes a notch at most once, so each notch's samples are independent.
    groups = points.groupby(np.concatenate([played[f"notch_{seat}"].cat.codes for seat in seats]))
    found = groups.agg(["size", "mean", "sem", varies_enough]).reindex(range(len(notches)))
    margin = (z * found["sem"]).where(found["varies_enough"].eq(True))
    table = pd.DataFrame(notches).assign(
        starts=found["size"].fillna(0).astype(int),
        points=found["mean"],
        se=found["sem"],
        low=found["mean"] - margin,
        high=found["mean"] + margin,
    )
    table.index, table.attrs = pd.Index(map(str, notches), name="notch"), played.attrs
    if not (game.grid.is_standard and game.grid.rows == game.grid.columns):
        table.attrs["grid"] = game.grid.text  # for the chart
    return table


def square_risks(
    game: Seas,
    games: int = 100_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    confidence: float = 0.95,
    kernel: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """A row for each square of the Seas, from uniformly random games.

    `risk` is the share of the tiles laid there after which the captain's ship was lost before it laid another, with
    its standard error `se` and an interval. `laid` is the tiles laid there in a game, and each `lost_` column the
    ships lost there in a game by one cause. `kernel=False` plays by the Python rules, as a check.

    >>> import tsurolab as tl
    >>> table = square_risks(tl.Seas(players=4), games=3, kernel=False)
    >>> table.index.names, list(table)[:4]
    (FrozenList(['row', 'column']), ['laid', 'risk', 'se', 'low'])
    """
    if not isinstance(game, Seas):
        raise BadValue(f"square_risks takes a game of the Seas, not {shown(game)}")
    if game.size > LARGEST_SIZE:
        raise TooLarge(f"square_risks takes boards of size {LARGEST_SIZE} at most")
    one_of("kernel", kernel, True, False)
    z, games = z_score(confidence), whole_number("games", games, 2)
    task, runner = _Squares(game.start(), seed_key(seed), kernel), Runner(workers, client, checkpoint)
    settings = {"start": str(task.start), "seed": int(seed), "kernel": task.packed is not None}
    chunks = runner.chunks(task, games, 4000 if task.packed else 4, task.start, settings, label="square risks")
    laid, last, *losses, laid_squared, product, last_squared = sum(chunk["sums"] for chunk in chunks).astype(float)  # type: ignore[union-attr]
    with np.errstate(invalid="ignore", divide="ignore"):
        risk = last / laid
        # The delta method, over games: tiles laid on one square in one game are not independent.
        residuals = np.maximum(last_squared - 2 * risk * product + risk**2 * laid_squared, 0)
        se = np.sqrt(residuals * games / (games - 1)) / laid
    margin = np.where(np.minimum(last, laid - last) >= FEWEST_EVENTS, z * se, np.nan)
    columns = {"laid": laid / games, "risk": risk, "se": se, "low": risk - margin, "high": risk + margin}
    columns |= {f"lost_{cause}": lost / games for cause, lost in zip(CAUSES, losses, strict=True)}
    table = pd.DataFrame(columns, pd.MultiIndex.from_tuples(game.grid.squares(), names=["row", "column"]))
    table.attrs = {"games": games, **settings}  # type: ignore[dict-item]
    return table


@dataclass(frozen=True)
class _Squares(FromStart):
    start: SeasState
    key: int
    use_kernel: bool

    def __call__(self, first: int, count: int) -> Chunk:
        squares = self.start.game.size**2
        each, losses = np.zeros((2, count, squares), np.int32), np.zeros((len(CAUSES), squares), np.int32)
        if (packed := self.packed) is None:
            for number in range(count):
                self._by_python_rules(random.Random(f"{self.key} {first + number}"), each[:, number], losses)
        else:
            lasts = np.empty(self.start.seats, np.int64)
            _count_by_square(packed.rules, packed.board, packed.board.copy(), self.key, first, each, losses, lasts)
        laid, last = each
        products = [(one * other).sum(axis=0) for one, other in ((laid, laid), (laid, last), (last, last))]
        return {"sums": np.vstack([each.sum(axis=1), losses, products])}

    def _by_python_rules(self, rng: random.Random, counts: Counts, losses: Counts) -> None:
        state, size, lasts = self.start, self.start.game.size, {}
        while not state.is_over:
            stop_if_abandoned()
            if state.phase == "lay" and (ship := state.pawns[state.mover]):
                lasts[state.mover] = size * ship.row + ship.column
                counts[LAID, lasts[state.mover]] += 1
            state = state.after(random_move(state, rng))
        for seat, loss in enumerate(state.losses):
            if loss is not None:
                losses[CAUSES.index(loss.cause), size * loss.square[0] + loss.square[1]] += 1
                if seat in lasts:
                    counts[LAST, lasts[seat]] += 1


@compiled_lean
def _count_by_square(
    rules_array: Words,
    start: Words,
    board_array: Words,
    key: int,
    first: int,
    each: Counts,
    losses: Counts,
    lasts: Words,
) -> None:
    rules, board = words_at(rules_array, 0), words_at(board_array, 0)
    for game in range(each.shape[1]):
        copy_words(words_at(start, 0), board, len(start))
        stream = open_stream(key, first + game)
        for seat in range(len(lasts)):
            lasts[seat] = -1
        while board[CHOICES]:
            stream, word = next_word(stream)
            seat = board[PLAYER]
            if board[at.PHASE] == at.LAYING:
                lasts[seat] = shorts_at(board, at.SHIPS)[seat] - FIRST_POINT >> 3
                each[LAID, game, lasts[seat]] += 1
            move = draw(rules, board, word) if seat == CHANCE else nth(rules, board, below(word, board[CHOICES]))
            play(rules, board, move)
        for seat in range(len(lasts)):
            if not board[SURVIVORS] >> seat & 1:
                loss = shorts_at(board, at.LOSSES)[seat] - 1
                losses[loss & 7, loss - FIRST_POINT >> 3] += 1
                if lasts[seat] >= 0:
                    each[LAST, game, lasts[seat]] += 1
