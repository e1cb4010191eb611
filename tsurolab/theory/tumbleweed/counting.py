"""What is known of Tumbleweed's size: proved bounds, and hints for counting."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from tsurolab.games.counting_aids import Bound, CountingAids, Guide, PositionKey, Superset
from tsurolab.games.tumbleweed.board import OFF
from tsurolab.games.tumbleweed.stacks import EMPTY, STEADY_LIMIT, decode
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.theory.tumbleweed.position_key import position_key, tallest
from tsurolab.theory.tumbleweed.proposal import guide
from tsurolab.theory.tumbleweed.tree_bound import Kind, most_games, most_games_with_set_up

MOST_BOUNDED_CELLS = 20_000  # past this the exact value of a bound takes too long to write down
MOST_ROOM = 2_000  # size 11; past this the bound by lines of sight takes seconds
MOST_GUIDED_CELLS = 5_000  # so that a feature fits in a short

_RISES = (
    "A stack only grows, and never past the number of lines that its cell looks along: 3 in a corner, 4 on an edge "
    "and 6 elsewhere. Call a cell's room the height that it can still gain."
)
_BY_SIGHT = (
    "The players alternate until one must pass, and the other then plays alone. Only one of them can place on a stack "
    "at least half as tall as its cell has lines, and a player alone can raise a stack only when its sight has grown. "
    "Count the orders of the cells that this leaves, for every choice of the heights that each cell takes."
)


def games_by_sight(state: TumbleweedState) -> int | None:
    """The bound of `tree_bound.py` on the games from a position, or None under rules that its proof does not cover.

    Komi and the scoring change only who wins, and Abstract Play's endings only cut games short.
    """
    game = state.game
    if game.voluntary_pass or game.capture_delay or not game.suicide:
        return None
    lines = (state.board.neighbours != OFF).sum(axis=1).tolist()
    stacks = ((None, 0) if code == EMPTY else decode(code) for code in state.contents)
    cells = Counter(Kind(seen, height, owner is not None) for seen, (owner, height) in zip(lines, stacks, strict=True))
    most = (most_games_with_set_up if state.phase == "setup" else most_games)(tuple(sorted(cells.items())))
    return most if state.phase == "play" else 2 * most


class TumbleweedAids(CountingAids):
    state: TumbleweedState

    def bounds(self) -> Mapping[str, Bound]:
        import sympy

        state, game, n = self.state, self.state.game, sympy.Symbol("n")
        rooms: Mapping[int, Any]
        if state.board.walled or state.phase != "setup" or state != game.start():
            rooms = Counter(np.maximum(0, tallest(state) - (np.frombuffer(state.contents, np.uint8) & 7)).tolist())
            cells = sympy.Integer(len(state.board))
        else:  # the centre's neutral 2-stack leaves it the room of an edge cell
            rooms, cells = {3: 6, 4: 6 * n - 11, 6: 3 * n**2 - 9 * n + 6}, 3 * n**2 - 3 * n + 1
        room = sympy.expand(sum(rise * count for rise, count in rooms.items()))
        length = room - 2 * (state.phase == "setup")
        shortest = f"{_RISES} Each placement uses up some room, and the set-up uses up 2."
        if len(state.board) > MOST_BOUNDED_CELLS:
            return {"length": Bound(length, int(sympy.S(length).subs(n, game.size)), shortest)}

        counted_passes = game.voluntary_pass or game.abstract_play or state.passes
        extras = 2 * (3 if counted_passes else 1) * (2 * (STEADY_LIMIT + 1) if game.abstract_play else 1)
        boards = sympy.Mul(*(sympy.Integer(1 + 2 * rise) ** count for rise, count in rooms.items()))
        free = cells - 1 if any(state.contents) else cells
        pie_rule = {"setup": 1 + free * (free - 1), "colour": 1, "play": 0}[state.phase]
        positions = extras * (cells + 1 if game.capture_delay else 1) * boards + pie_rule

        orders = sympy.factorial(room) / sympy.Mul(*(sympy.factorial(rise) ** count for rise, count in rooms.items()))
        games = orders * (1 if state.phase == "play" else 2) * (2 ** (length + 1) if game.voluntary_pass else 1)
        derivations = {
            "positions": (
                positions,
                f"{_RISES} A cell with room k stays as it is or takes one of 2k stacks. Multiply over the cells, and "
                "by the cases of the mover and of any counter that the options keep; add the pie rule's positions.",
            ),
            "length": (length, shortest),
            "games": (
                games,
                f"{_RISES} Write a game as the word of its cells. A cell with room k occurs at most k times, and no "
                "complete game begins another, so each extends to its own ordering of that multiset of cells. The "
                "choice of colour doubles this, and voluntary passes double it for each placement and once more.",
            ),
        }
        return {
            name: Bound(expression, int(sympy.S(expression).subs(n, game.size)), why)
            for name, (expression, why) in derivations.items()
        }

    def sharper_bounds(self) -> Mapping[str, Bound]:
        import sympy

        plain = self.bounds()
        if "games" not in plain or plain["length"].value > MOST_ROOM or not (most := games_by_sight(self.state)):
            return {}
        zeros = max(0, int(math.log10(most)) - 2)  # three digits are enough to show
        digits = -(-most // 10**zeros)
        shown = sympy.Mul(digits, sympy.Pow(10, zeros, evaluate=False), evaluate=False)
        bound = Bound(shown, digits * 10**zeros, _BY_SIGHT)
        return {"games": bound} if bound.value < plain["games"].value else {}

    def guide(self) -> Guide | None:
        cells = len(self.state.board)
        return None if cells > MOST_GUIDED_CELLS else guide(cells**2 if self.state.phase == "setup" else cells + 2)

    def position_key(self) -> PositionKey | None:
        return position_key(self.state, [np.arange(len(self.state.board))])

    def symmetric_key(self) -> PositionKey | None:
        return position_key(self.state, self.state.board.symmetries)

    def superset(self) -> Superset | None:
        from tsurolab.theory.tumbleweed.superset import Boards

        game = self.state.game
        plain = game.suicide and not game.capture_delay and not game.abstract_play and not game.playable
        return Boards(game) if plain and self.state.phase == "setup" and self.state == game.start() else None
