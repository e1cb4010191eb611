"""What a move did, in words and as places on the board. It is worked out from the positions before and after."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tsurolab.analysis.playing.mcts import legal_move
from tsurolab.games.path_board import Place, Square, crossings
from tsurolab.games.path_moves import Done, Draw, Pick, Swap
from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import CHANCE, State
from tsurolab.games.seas.pieces import NEW_DAIKAIJU, Daikaiju, Die, Roll, Spawn
from tsurolab.games.seas.state import SeasState
from tsurolab.games.tumbleweed.stacks import COLOURS
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState
from tsurolab.tiles.tile import Tile
from tsurolab.viz.widgets.frame import counted

Route = list[tuple[Place, Place]]  # the way in and the way out of each tile

_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_STEPS = {(-1, 0): "north", (0, 1): "east", (1, 0): "south", (0, -1): "west"}
_LOSSES = {
    "edge": "sailed off the edge",
    "loop": "sailed into an endless loop",
    "same_wake": "collided with another ship on one wake",
    "rammed": "sailed into a daikaiju",
    "crushed": "was crushed by a daikaiju",
    "surfaced": "was sunk by a new daikaiju",
    "blocked": "was blocked by a daikaiju",
}


class Out(NamedTuple):
    """Why a pawn went out and on whose move, and where it was last."""

    why: str
    place: Place | None


@dataclass
class Event:
    """One move, a player's or chance's. Its words give away no hidden tile."""

    seat: int  # whose turn it is part of
    text: str
    beats: float = 1  # how long it takes to follow, against the laying of a tile
    minor: bool = False  # a draw or a part of the deal, which a list may leave out
    details: list[str] = field(default_factory=list)
    cell: str = ""  # in Tumbleweed
    laid: tuple[Square, Tile] | None = None
    routes: dict[int, Route] = field(default_factory=dict)
    dice: Roll | Die | None = None
    daikaiju: list[tuple[Square, Square]] = field(default_factory=list)  # from and to, alike if it turned or is new
    destroyed: list[Square] = field(default_factory=list)
    outs: dict[int, Out] = field(default_factory=dict)


def seat_name(state: object, seat: int) -> str:
    if seat == CHANCE:
        return "Chance"
    return COLOURS[seat] if isinstance(state, TumbleweedState) and state.phase == "play" else f"Seat {seat}"


def event_of(before: State, move: str, after: State) -> Event:
    """What happened when `move` led from one position to the other."""
    if isinstance(before, PathState) and isinstance(after, PathState):
        event = _on_paths(before, move, after)
    elif isinstance(before, TumbleweedState) and isinstance(after, TumbleweedState):
        event = _on_hexagons(before, move, after)
    else:
        event = Event(before.player, f"{seat_name(before, before.player)}: {move}", 0.6)
    for seat in before.survivors:
        if seat not in after.survivors:
            event.outs[seat] = out = _out(before, after, seat, event)
            event.details.append(f"{seat_name(before, seat)} is out: {out.why}.")
            event.minor, event.beats = False, max(event.beats, 2)
    return event


def _on_hexagons(before: TumbleweedState, move: str, after: TumbleweedState) -> Event:
    name, cell = seat_name(before, before.player), move.rstrip("x+")
    if before.phase != "play":
        did = (
            "puts Red on {} and White on {}".format(*move.split(","))
            if "," in move
            else f"takes {move.title().replace(' Or ', ' or ')}"
        )
        return Event(before.player, f"{name} {did}.", 0)
    if move == PASS or cell not in after.stacks:
        return Event(before.player, f"{name} passes." if move == PASS else f"{name}: {move}", 0)
    text = f"{name} puts a {after.stacks[cell][1]}-stack on {cell}"
    if (old := before.stacks.get(cell)) is not None:
        owner = "the neutral" if old[0] is None else f"{COLOURS[old[0]]}'s"
        text += f", over its own {old[1]}" if old[0] == before.player else f", and captures {owner} {old[1]}"
    return Event(before.player, f"{text}.", 0, cell=cell)


def _on_paths(before: PathState, text: str, after: PathState) -> Event:
    seat, move = before.mover if before.player == CHANCE else before.player, legal_move(before, text)
    name = seat_name(before, seat)
    match move:
        case Tile():
            return _laying(before, move, after)
        case Place():
            return Event(seat, f"{name} starts at {move}.", 0.3)
        case Draw():
            drawer = getattr(before, "drawer", seat)
            return Event(drawer, f"Seat {drawer} draws a tile.", 0, minor=True)
        case Swap() | Pick():
            verb = "trades a tile with" if isinstance(move, Swap) else "picks a tile from"
            return Event(seat, f"{name} {verb} a hand that went out.", 0.5)
        case Done():
            return Event(seat, f"{name} ends the trade.", 0, minor=True)
        case Roll(total) if isinstance(after, SeasState):
            result = "the daikaiju act" if after.phase == "die" else "the daikaiju stay still"
            return Event(seat, f"{name} rolls {total} with two dice: {result}.", 0.6, dice=move)
        case Die(value) if isinstance(before, SeasState):
            if value != NEW_DAIKAIJU:
                return _moving(before, move)
            result = "a new daikaiju comes" if before.can_spawn else "no new daikaiju can be placed"
            return Event(seat, f"The die shows {value}: {result}, and none moves.", 0.8, dice=move)
        case Spawn(monster) if isinstance(before, SeasState) and isinstance(after, SeasState):
            event = Event(seat, "", 1.5, minor=before.phase == "setup", daikaiju=[(monster.square, monster.square)])
            did = f"appears on {_square(monster.square)}{_destruction(before, monster, after, event)}"
            few = f"There must be {before.game.minimum} daikaiju. " * (len(before.daikaiju) < before.game.minimum)
            event.text = f"{'' if event.minor else few}A new daikaiju, {_daikaiju(monster)}, {did}."
            return event
    return Event(seat, f"{seat_name(before, before.player)}: {text}")


def _laying(before: PathState, tile: Tile, after: PathState) -> Event:
    grid, mover = before.game.grid, before.pawns[before.mover]
    assert mover is not None
    text = f"Seat {before.mover} lays a tile on {_square(mover.square)}."
    event, board = Event(before.mover, text, 1.3, laid=(mover.square, tile)), after.board
    for seat, pawn in enumerate(before.pawns):
        if pawn is not None and pawn.square == mover.square:
            route = event.routes[seat] = []
            for crossing in crossings(board, pawn, grid.across):
                route.append(crossing)
                if _met(before, seat, route) is not None:
                    break
            if (end := after.pawns[seat]) is not None:
                event.details.append(f"Seat {seat} crosses {counted(len(route), 'tile')}, to {_square(end.square)}.")
    return event


def _met(state: PathState, seat: int, route: Route) -> int | None:
    """The pawn into which a route has run head on. Ships pass each other."""
    others = (other for other, pawn in enumerate(state.pawns) if other != seat and route and pawn == route[-1][1])
    return None if isinstance(state, SeasState) else next(others, None)


def _moving(before: SeasState, die: Die) -> Event:
    event, state = (
        Event(before.mover, f"The die shows {die.value}: each daikaiju steps or turns.", 2.5, dice=die),
        before,
    )
    for monster, moved, after in before.daikaiju_moves(die.value):
        way = _STEPS.get((moved.row - monster.row, moved.column - monster.column))
        if way is None:
            did = f"turns to face {_COMPASS[moved.facing]}"
        elif before.game.grid.holds(moved.square):
            did = f"steps {way} to {_square(moved.square)}{_destruction(state, moved, after, event)}"
        else:
            did = f"steps {way}, off the board"
        event.daikaiju.append((monster.square, moved.square))
        event.details.append(f"{_daikaiju(monster).capitalize()} {did}.")
        state = after
    return event


def _destruction(before: SeasState, monster: Daikaiju, after: SeasState, event: Event) -> str:
    square = monster.square
    victims = [_daikaiju(other) for other in before.daikaiju if other.square == square]
    victims += ["the tile there"] * (square in before.board and square not in after.board)
    for seat, ship in enumerate(before.pawns):
        if ship is not None and after.pawns[seat] is None and ship.across().square == square:
            victims.append(f"seat {seat}'s ship")
    event.destroyed += [square] * bool(victims)
    return f", and destroys {' and '.join(victims)}" if victims else ""


def _out(before: State, after: State, seat: int, event: Event) -> Out:
    whose = "its own" if seat == event.seat else "chance's" if event.seat == CHANCE else f"seat {event.seat}'s"
    when = f"on {whose} {'roll' if event.dice or event.daikaiju else 'move'}"
    if not isinstance(before, PathState):
        return Out(when, None)
    grid, route = before.game.grid, event.routes.get(seat, [])
    start = before.pawns[seat]
    place, beyond = (route[-1][1], grid.across(route[-1][1])) if route else (start, start)
    if isinstance(after, SeasState) and (loss := after.losses[seat]):
        why = _LOSSES.get(loss.cause, loss.cause)
    elif beyond is None or seat not in event.routes:
        why = "was put out by a house rule"
    elif (other := _met(before, seat, route)) is not None:
        why = f"collided with seat {other}"
    elif not grid.holds(beyond):
        why = "ran into a hole" if beyond.square in grid.holes else "ran off the edge"
    elif isinstance(after, PathState) and beyond.square in after.board:
        why = "ran into an endless loop" if route and beyond == start else "came to a loose end"
    else:
        why = "was put out by a house rule"
    return Out(f"it {why}, {when}", place)


def _square(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def _daikaiju(monster: Daikaiju) -> str:
    return f"{monster.colour} {monster.number}"
