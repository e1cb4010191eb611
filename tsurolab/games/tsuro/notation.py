"""Reading a Tsuro position from its text."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tsurolab.errors import BadValue
from tsurolab.games.path_moves import Trade
from tsurolab.games.path_setup import read_pieces, read_trade, read_winners
from tsurolab.games.text import Fields
from tsurolab.games.tsuro.state import TsuroState

if TYPE_CHECKING:
    from tsurolab.games.tsuro.game import Tsuro


def read(kind: "type[Tsuro]", fields: Fields) -> TsuroState:
    game = kind(**fields.options(kind))
    board, pawns, hands = read_pieces(fields, game.grid)
    mover, drawer, dragon = fields.number("mover"), fields.number("drawer"), fields.number("dragon")
    trade = read_trade(fields, game.grid, hands)
    state = game.arranged(board, pawns, hands, mover if drawer is None and trade is None else None, dragon)
    if trade is not None:
        state = _trading(replace(state, drawer=drawer), state.mover if mover is None else mover, trade)
    elif drawer is not None:
        state = _drawing(state, state.mover if mover is None else mover, drawer)
    elif not game.open_pool and not state.laid and not all(state.hands):
        raise BadValue("a player has no tile yet, so the position needs drawer=")
    return replace(state, winners=read_winners(fields, state))


def _trading(state: TsuroState, mover: int, trade: Trade) -> TsuroState:
    seats_fit = {mover, trade.seat} <= set(state.survivors) and len(state.hands[trade.seat]) < state.game.hand
    if not (state.game.spoils and state.laid and seats_fit) or state.is_over or state.drawer is not None:
        raise BadValue("trade= needs spoils=, a tile just laid, no drawer, and a seat in play that is short of a tile")
    if state.game.spoils == "pick" and (trade.given or state.dragon is not None):
        raise BadValue("with spoils=pick a trade has only tiles on offer, and nobody holds the dragon meanwhile")
    state.game.tiles.less(state.board.values(), *state.hands, trade.left)
    return replace(state, mover=mover, trade=trade)


def _drawing(state: TsuroState, mover: int, drawer: int) -> TsuroState:
    can_draw = not (state.is_over or state.game.open_pool) and state.pile and state.dragon is None
    if not can_draw or drawer not in state.survivors or len(state.hands[drawer]) == state.game.hand:
        raise BadValue(f"drawer={drawer} needs a pile, no dragon, and a seat in play that is short of a tile")
    if mover not in state.survivors or (state.choosing_notches and mover != state.mover):
        raise BadValue(f"seat {mover} cannot be the next to move")
    return replace(state, mover=mover, drawer=drawer)
