"""Searches for extreme games of Tsuro. Each takes a game, with its size, players, tiles and rules."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tsurolab.errors import BadValue, TooLarge, TsurolabError, one_of, shown, whole_number
from tsurolab.games.path_board import Place
from tsurolab.games.protocol import has_rules_of
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.paths.dealing import witness_of
from tsurolab.paths.greedy_game import greedy_placements
from tsurolab.paths.limits import checked_objective, deadline_after
from tsurolab.paths.short_games import OutOfTime, ShortGames
from tsurolab.paths.survival import surviving_game
from tsurolab.paths.witness import CUSTOM, Extreme, GameWitness
from tsurolab.runner.progress import progress
from tsurolab.tiles import Tile

LARGEST_SIZE = 20
SURVIVAL_TRIES = 40
SEARCHED = "an exhaustive search finds no shorter game"


class Line(NamedTuple):
    score: float
    state: TsuroState
    tiles: tuple[Tile, ...]


def all_survive(game: Tsuro, *, seconds: float = 60, seed: int = 0) -> Extreme:
    """The most tiles that can be laid with every pawn still in, by annealing. If that is all of them, everyone wins.

    With hands, the witness has a legal deal and draws.

    >>> all_survive(Tsuro(players=2, size=3)).value
    8
    """
    game, deadline = _checked(game), deadline_after(seconds)
    bound, proof = survival_bound(game)
    rng = np.random.default_rng(whole_number("seed", seed))
    games = []
    for _ in range(SURVIVAL_TRIES):
        starts, line, late = surviving_game(game, bound, rng, deadline)
        games.append((starts, line))
        if late or len(line) == bound:
            break
    witness = witness_of("all_survive", game, *max(games, key=lambda found: len(found[1])))
    return Extreme(witness, witness.value, bound, proof, late)


def shortest_game(game: Tsuro, *, seconds: float = 60) -> Extreme:
    """A legal game with the fewest tiles, over all notches and deals, by exhaustive search.

    If time runs out, the witness is a greedy game, and the bound is as far as the search got.

    >>> found = shortest_game(Tsuro(players=3))
    >>> found.value, found.optimal
    (1, True)
    """
    game, deadline = _checked(game), deadline_after(seconds)
    bound, none_yet = 1, True
    with progress("short games", None, "boards") as bar:
        search = ShortGames(game, deadline, bar)
        with suppress(OutOfTime):
            for length in range(1, len(game.tiles) + 1):
                for starts, line in search.of_length(length):
                    none_yet = False
                    with suppress(TsurolabError):  # the search leaves the deal open, and there may be none
                        return Extreme(witness_of("shortest_game", game, starts, line), length, bound, SEARCHED)
                bound += none_yet
    end = next(placement for placement in greedy_placements(game) if placement.after.is_over)
    witness = witness_of("shortest_game", game, end.starts, end.tiles)
    return Extreme(witness, witness.value, bound, SEARCHED, witness.value != bound and time.monotonic() > deadline)


def most_put_out(game: Tsuro, *, mover_survives: bool = False, seconds: float = 60) -> Extreme:
    """The most pawns that one tile can put out in a legal game, looking at games of up to four tiles and a greedy one.

    The player's own pawn counts, unless `mover_survives=True` says that it must stay in. If no player can, as on a
    board of one square, there is no witness.

    >>> most_put_out(Tsuro(players=3), mover_survives=True).value
    2
    """
    game, deadline = _checked(game), deadline_after(seconds)
    one_of("mover_survives", mover_survives, True, False)
    question = "one_tile_mover_survives" if mover_survives else "one_tile"
    bound, proof = put_out_bound(game, mover_survives)
    best, goal = None, 0
    with progress("short games", None, "boards") as bar, suppress(OutOfTime):
        for length in range(1, 5):
            while goal <= bound:
                search = ShortGames(game, deadline, bar, goal, suicides=not mover_survives)
                if (witness := _first_legal(question, search, length)) is None:
                    break
                best, goal = witness, (witness.value or 0) + 1
    late = goal <= bound and time.monotonic() > deadline
    if goal <= bound:
        for one in greedy_placements(game):
            if one.put_out >= goal and (not mover_survives or one.before.player in one.after.survivors):
                best, goal = witness_of(question, game, one.starts, one.tiles), one.put_out + 1
    return Extreme(best, best.value if best else None, bound, proof, late and goal <= bound)


def best_game(
    objective: Callable[[TsuroState], float],
    game: Tsuro,
    *,
    beam: int = 10,
    tries: int = 5,
    seconds: float = 60,
    seed: int = 0,
) -> Extreme:
    """A legal game that reaches a position with a high `objective(state)`, by beam search. It proves nothing.

    Each of the `tries` starts from random notches, and keeps the `beam` best positions after each tile. The objective
    sees positions with an open pool; with hands, a deal that suits the game is found afterwards.

    >>> best_game(lambda state: len(state.laid), Tsuro(size=2), tries=1).value
    4
    """
    game, deadline, score = _checked(game), deadline_after(seconds), checked_objective(objective)
    beam, tries = whole_number("beam", beam, 1), whole_number("tries", tries, 1)
    rng = np.random.default_rng(whole_number("seed", seed))
    starts = (replace(game, open_pool=True).start(pawns=_random_starts(game, rng)) for _ in range(tries))
    best, late = None, False
    with progress("beam search", None, "positions") as bar:
        for start, line in ((root, found) for root in starts for found in _beam(root, score, beam, rng)):
            if best is None or line.score > best[1].score:
                best = [pawn for pawn in start.pawns if pawn], line
            bar.update()
            if late := time.monotonic() > deadline:
                break
    assert best is not None
    return Extreme(witness_of(CUSTOM, game, best[0], best[1].tiles), best[1].score, timed_out=late)


def survival_bound(game: Tsuro) -> tuple[int, str]:
    if len(game.tiles) < len(game.grid.cells):
        return len(game.tiles), f"there are only {len(game.tiles)} tiles"
    return len(game.grid.cells) - 1, "a pawn that is in faces an empty square"


def put_out_bound(game: Tsuro, mover_survives: bool) -> tuple[int, str]:
    if not mover_survives:
        return game.players, f"there are only {game.players} pawns"
    if game.players - 1 <= game.grid.ports - 2:
        return game.players - 1, "that is every other pawn"
    return game.grid.ports - 2, f"the mover's own path takes two of the tile's {game.grid.ports} ports"


def game_bound(witness: GameWitness, deadline: float) -> tuple[int, str]:
    """The bound for a witness's question, proved afresh."""
    game = _checked(witness.game)
    if witness.question == "all_survive":
        return survival_bound(game)
    if witness.question != "shortest_game":
        return put_out_bound(game, witness.question == "one_tile_mover_survives")
    bound = 1
    with progress("short games", None, "boards") as bar, suppress(OutOfTime):
        search = ShortGames(game, deadline, bar)
        while bound < len(witness.tiles) and not any(search.of_length(bound)):
            bound += 1
    return bound, SEARCHED


def _checked(game: Tsuro) -> Tsuro:
    if not isinstance(game, Tsuro):
        raise BadValue(f"game must be a Tsuro game, such as Tsuro(players=8), not {shown(game)}")
    if not has_rules_of(game.start(), TsuroState):
        raise BadValue(f"these searches and their bounds assume Tsuro's own rules, which {type(game).__name__} changes")
    if game.size > LARGEST_SIZE:
        raise TooLarge(f"searches for games go up to size {LARGEST_SIZE}, not {game.size}")
    if not game.has_usual_pieces:
        raise BadValue("searches for games need a square board, hands of three and tiles from among the 35")
    if game.spoils:
        raise BadValue("searches for games do not trade tiles; leave out spoils")
    return game


def _first_legal(question: str, search: ShortGames, length: int) -> GameWitness | None:
    for starts, line in search.of_length(length):
        with suppress(TsurolabError):  # the search leaves the deal open, and there may be none
            return witness_of(question, search.game, starts, line)
    return None


def _random_starts(game: Tsuro, rng: np.random.Generator) -> tuple[Place, ...]:
    return tuple(game.grid.notches[n] for n in rng.permutation(len(game.grid.notches))[: game.players])


def _beam(
    start: TsuroState,
    score: Callable[[TsuroState], float],
    beam: int,
    rng: np.random.Generator,
) -> Iterator[Line]:
    """Every position that a beam search looks at."""
    level = [Line(score(start), start, ())]
    yield level[0]
    while level:
        children = []
        for _, state, line in level:
            moves = [move for move in state.legal_moves() if isinstance(move, Tile)]
            for n in rng.permutation(len(moves)):
                child = state.after(moves[n])
                children.append(Line(score(child), child, (*line, moves[n])))
                yield children[-1]
        # Positions with the same pawns and the same squares filled are much alike, so keep one of each.
        unlike: dict[object, Line] = {}
        for entry in sorted(children, key=lambda entry: entry.score, reverse=True):
            unlike.setdefault((entry.state.pawns, *entry.state.board), entry)
        level = list(unlike.values())[:beam]
