"""What is known of Tumbleweed's size: proved bounds, and hints for counting."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from tsurolab.games.counting_aids import Bound, CountingAids, Guide, PositionKey, Superset
from tsurolab.games.tumbleweed.stacks import STEADY_LIMIT
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.theory.tumbleweed.position_key import position_key, tallest
from tsurolab.theory.tumbleweed.proposal import guide

MOST_BOUNDED_CELLS = 20_000  # past this the exact value of a bound takes too long to write down
MOST_GUIDED_CELLS = 5_000  # so that a feature fits in a short

_RISES = (
    "A stack only grows, and never past the number of lines that its cell looks along: 3 in a corner, 4 on an edge "
    "and 6 elsewhere. Call a cell's room the height that it can still gain."
)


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
