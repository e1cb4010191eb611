"""Checks of a position that a user sets up, and its text, for both tile games.

In the text, seats are parted by `/`, and `-` stands for no pawn or no tiles.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tsurolab.errors import BadValue, as_list, shown
from tsurolab.games.path_board import Grid, Place, Square, fitting_tile, short_text
from tsurolab.games.path_moves import Hands, Tiles, Trade, joined
from tsurolab.games.path_state import PathState
from tsurolab.games.text import Fields, read_number
from tsurolab.tiles.tile import Tile

Pawns = Sequence[tuple[int, int, int] | str | None]
GivenHands = Sequence[Iterable[Tile | str]]


def by_seat(name: str, given: Any, players: int) -> list[Any]:
    if len(items := as_list(name, given)) != players:
        raise BadValue(f"{name} must have an entry for each of the {players} players, not {shown(given)}")
    return items


def checked_board(grid: Grid, board: Mapping[Square, Tile | str]) -> dict[Square, Tile]:
    if not hasattr(board, "items"):
        raise BadValue(f"board must map each (row, column) to a tile, not {shown(board)}")
    return {grid.square(square): fitting_tile(grid, tile) for square, tile in board.items()}


def checked_places(
    grid: Grid, players: int, board: Mapping[Square, Tile], pawns: Pawns, shared: bool = False
) -> tuple[Place | None, ...]:
    """Pawns that each face an empty square, from a place of their own unless places may be `shared`."""
    places = tuple(None if pawn is None else grid.place(pawn) for pawn in by_seat("pawns", pawns, players))
    for seat, place in enumerate(places):
        if place is not None and place in places[:seat] and not (shared and grid.holds(grid.across(place))):
            raise BadValue(f"seats {places.index(place)} and {seat} are both at {place}; each needs its own place")
        if place is not None and place.square in board:
            raise BadValue(f"seat {seat} at {place} faces a tile; a pawn faces an empty square")
    return places


def check_notch_order(places: tuple[Place | None, ...]) -> None:
    if None in places and any(places[(seat := places.index(None)) :]):
        raise BadValue(f"seat {seat} has no notch, but a later seat has; notches are chosen in turn")


def held_tiles(grid: Grid, tiles: object, what: str = "a hand") -> Tiles:
    return joined(fitting_tile(grid, tile).canonical() for tile in as_list(what, tiles, "tiles"))


def checked_hands(grid: Grid, players: int, hands: GivenHands | None, most: int) -> Hands:
    held = (
        ((),) * players if hands is None else tuple(held_tiles(grid, hand) for hand in by_seat("hands", hands, players))
    )
    for seat, hand in enumerate(held):
        if len(hand) > most:
            raise BadValue(f"seat {seat} holds {len(hand)} tiles; a hand holds at most {most}")
    return held


def tiles_text(tiles: Tiles) -> str:
    return ",".join(map(short_text, tiles)) or "-"


def read_tiles_text(grid: Grid, text: str) -> Tiles:
    return held_tiles(grid, [] if text == "-" else text.split(","))


def shared_fields(state: PathState) -> dict[str, object]:
    trade = state.trade
    groups = () if trade is None else (trade.offered, trade.taken, trade.given)
    return {
        "board": "/".join(f"{row},{column}:{short_text(tile)}" for (row, column), tile in state.laid),
        "pawns": "/".join(str(pawn or "-") for pawn in state.pawns),
        "hands": "/".join(map(tiles_text, state.hands)) if any(state.hands) else None,
        "trade": trade and "/".join([str(trade.seat), *map(tiles_text, groups)]),
        "mover": state.mover,
    }


def read_pieces(fields: Fields, grid: Grid) -> tuple[dict[Square, Tile | str], Pawns, list[Tiles] | None]:
    """The board, the pawns and the hands."""
    laid = [entry.partition(":") for entry in fields.text("board", "").split("/") if entry]
    board: dict[Square, Tile | str] = {grid.square(square): tile for square, _, tile in laid}
    if len(board) < len(laid):
        raise BadValue("the board has two tiles on one square")
    pawns = [None if pawn == "-" else pawn for pawn in fields.text("pawns").split("/")]
    held = fields.text("hands", "")
    return board, pawns, [read_tiles_text(grid, hand) for hand in held.split("/")] if held else None


def read_trade(fields: Fields, grid: Grid, hands: Sequence[Tiles] | None) -> Trade | None:
    if not (text := fields.text("trade", "")):
        return None
    seat, *groups = text.split("/")
    if len(groups) != 3:
        raise BadValue(f"a trade is SEAT/OFFERED/TAKEN/GIVEN, not {shown(text)}")
    trade = Trade(read_number("the trading seat", seat), *(read_tiles_text(grid, group) for group in groups))
    hand = hands[trade.seat] if hands and trade.seat < len(hands) else ()
    held = all(trade.taken.count(tile) <= hand.count(tile) for tile in trade.taken)
    if not (held and trade.left and len(trade.taken) == len(trade.given)):
        raise BadValue("a trade needs tiles to trade, and for each tile given, one taken that is in the seat's hand")
    return trade


def read_winners(fields: Fields, state: PathState) -> tuple[int, ...]:
    """The winners, which must fit the position. With no pawn left, only the text knows who went out last."""
    if not (text := fields.text("winners", "")):
        return state.winners
    winners = tuple(sorted({read_number("a winner", seat) for seat in text.split(",")}))
    last_out = not state.survivors and len(winners) > 1 and winners[-1] < state.seats
    if winners != state.winners and not last_out:
        raise BadValue(f"winners={shown(text)} does not fit the pawns and tiles that are left")
    return winners
