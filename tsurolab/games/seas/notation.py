"""Reading a position of the Seas from its text.

`bottom` lists the layers under the top of the pile, parted by `/`; a `!` marks a tile that all saw destroyed.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from tsurolab.errors import BadValue, one_of, shown
from tsurolab.games.path_board import Grid
from tsurolab.games.path_moves import HAND
from tsurolab.games.path_setup import (
    by_seat,
    read_pieces,
    read_tiles_text,
    read_trade,
    read_winners,
)
from tsurolab.games.seas.pieces import CAUSES, PHASES, SET_UP, Layer, Loss
from tsurolab.games.seas.state import SeasState
from tsurolab.games.text import Fields

if TYPE_CHECKING:
    from tsurolab.games.seas.game import Seas


def read(kind: "type[Seas]", fields: Fields) -> SeasState:
    at_start = fields.number("at_start")
    options = fields.options(kind)
    if options.get("spoils") == "None":
        options["spoils"] = None
    game = kind(**options, at_start=at_start)
    board, pawns, hands = read_pieces(fields, game.grid)
    phase, mover = fields.text("phase"), fields.number("mover") or 0
    one_of("phase", phase, *PHASES)
    one_of("mover", mover, *range(game.players))
    bottom = [_layer(game.grid, text) for text in _parts(fields, "bottom")]
    state = game.arranged(
        board, pawns, hands, _parts(fields, "monsters"), phase, bottom, read_trade(fields, game.grid, hands)
    )
    state = replace(state, mover=mover, gone=_gone(state, _parts(fields, "gone", ",")))
    if losses := _parts(fields, "losses"):
        by_seat("losses", losses, game.players)
        state = replace(state, losses=tuple(_loss(state, seat, text) for seat, text in enumerate(losses)))
    if not _fits(state):
        raise BadValue(f"phase={phase} with mover={mover} does not fit the ships, tiles and daikaiju of the position")
    if phase == "over":
        state = replace(state, winners=state.survivors or tuple(range(game.players)))
    return replace(state, winners=read_winners(fields, state))


def _parts(fields: Fields, name: str, separator: str = "/") -> list[str]:
    return [part for part in fields.text(name, "").split(separator) if part]


def _layer(grid: Grid, text: str) -> Layer:
    layer = Layer(read_tiles_text(grid, text.removesuffix("!")), seen=text.endswith("!"))
    if not layer.tiles or (layer.seen and len(layer.tiles) > 1):
        raise BadValue(f"a layer of the pile is a list of tiles, or one tile and a '!', not {shown(text)}")
    return layer


def _gone(state: SeasState, names: list[str]) -> tuple[str, ...]:
    if names and (state.game.daikaiju_return or not set(names) <= set(state.supply)):
        raise BadValue("gone= needs daikaiju_return=False, and names daikaiju that are not on the board")
    return tuple(sorted(set(names)))


def _loss(state: SeasState, seat: int, text: str) -> Loss | None:
    if text == "-":
        return None
    cause, _, square = text.partition(":")
    one_of("the cause of a loss", cause, *CAUSES)
    if seat in state.survivors:
        raise BadValue(f"seat {seat} is still in play, so it has no loss")
    return Loss(cause, state.game.grid.square(square))


def _fits(state: SeasState) -> bool:
    """Whether the step that `phase` names can be taken."""
    phase, game, hand, ship = state.phase, state.game, state.hands[state.mover], state.pawns[state.mover]
    if (phase == "trade") != (state.trade is not None):
        return False
    if phase in SET_UP:
        if state.laid or len(state.layers) > 1 or any(layer.seen for layer in state.layers):
            return False
        if phase == "notch":
            return state == state.to_dealing()
        sizes = [len(held) for held in state.hands]
        if phase == "deal":
            return state.mover == 0 and sizes == sorted(sizes, reverse=True) and sizes[0] - 1 <= sizes[-1] < HAND
        return state.mover == 0 and any(sizes) == all(sizes) and state == state.set_up()
    no_tile = not (state.layers or any(state.hands))
    if len(state.survivors) <= 1 or phase == "over":
        return phase == "over" and (len(state.survivors) <= 1 or no_tile)
    if phase == "spawn":  # the mover's own ship may just have been lost
        return state.can_spawn
    if ship is None or no_tile:
        return False
    if phase == "lay":
        return state == state.to_laying()
    if phase == "draw":
        return len(hand) < HAND and bool(state.layers)
    if state.trade is not None:
        return game.spoils == "swap" and state.trade.seat == state.mover
    return game.daikaiju
