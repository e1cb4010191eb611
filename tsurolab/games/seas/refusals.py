"""From what a person plays to a legal move of the Seas, or to the rule that it breaks."""

from typing import TYPE_CHECKING

from tsurolab.errors import IllegalMove, shown
from tsurolab.games.path_moves import Draw
from tsurolab.games.seas.pieces import Spawn, read_daikaiju
from tsurolab.tiles.tile import Tile

if TYPE_CHECKING:
    from tsurolab.games.seas.state import SeasMove, SeasState

_OBJECTIONS = {
    "edge": "takes your own ship to the edge",
    "loop": "closes your own wake into an endless loop",
    "rammed": "takes your own ship into a daikaiju",
    "same_wake": "sends two ships the same way along one wake",
}


def checked(state: "SeasState", move: object) -> "SeasMove":
    if state.is_over:
        raise IllegalMove(f"the game is over, so {shown(move)} cannot be played")
    if state.trade is not None:
        return state.trade.checked_swap(state.game.grid, state.hands[state.mover], move)
    if state.drawer is not None:
        return _draw(state, state._checked_draw(move, state.drawer, state.pile))
    if state.phase == "notch":
        return state._checked_notch(move)
    if state.phase == "lay":
        return _placement(state, state._checked_tile(move))
    if state.phase in ("setup", "spawn"):
        return _spawn(state, str(move))
    outcomes = state.legal_moves()
    for outcome in outcomes:
        if str(outcome).split() == str(move).split():
            return outcome
    what = f"seat {state.mover} rolls two dice" if state.phase == "roll" else "the daikaiju act on one die"
    raise IllegalMove(f"{what} next: '{outcomes[0]}' to '{outcomes[-1]}', not {shown(str(move))}")


def _draw(state: "SeasState", draw: Draw) -> Draw:
    if draw.tile not in state.pile:
        raise IllegalMove(f"{draw.tile} cannot be drawn: each copy is on the board or in a hand, not in the pile")
    if draw.tile not in state.layers[0].tiles:
        raise IllegalMove(f"{draw.tile} went to the bottom of the pile, and the tiles above it are drawn first")
    return draw


def _placement(state: "SeasState", tile: Tile) -> Tile:
    if tile.canonical() not in state.hands[state.mover]:
        raise state._not_in_hand(tile)
    if (objection := state.objection(tile)) and tile not in (legal := state.legal_moves()):
        raise IllegalMove(
            f"{tile} {_OBJECTIONS[objection]}, which is allowed only when no other placement exists; {legal[0]} is one"
        )
    return tile


def _spawn(state: "SeasState", text: str) -> Spawn:
    word, *rest = text.split() or [""]
    if word != "spawn":
        raise IllegalMove(f"a daikaiju is placed next, as in '{state.legal_moves()[0]}', not {shown(text)}")
    monster = read_daikaiju(" ".join(rest), state.game.grid, state.game.daikaiju_names)
    square = f"{monster.row},{monster.column}"
    if monster.name not in state.supply:
        where = "has left play for good" if monster.name in state.gone else "is already on the board"
        raise IllegalMove(f"{monster.name} {where}; the supply holds {', '.join(state.supply)}")
    if monster.square not in state.game.dice_squares:
        lines = sorted(set(state.game.dice))
        raise IllegalMove(f"the dice cannot name square {square}: they reach only the rows and columns {lines}")
    if monster.square not in state.spawning_grounds:
        raise IllegalMove(f"square {square} is taken, so the dice are rolled again")
    return Spawn(monster)
