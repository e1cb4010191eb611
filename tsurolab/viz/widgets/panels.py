"""What stands beside a board: the seats with their hands, and the words and icons of an event."""

from collections.abc import Callable, Mapping, Sequence

from tsurolab.analysis.playing.mcts import legal_move
from tsurolab.games.path_state import PathState
from tsurolab.games.protocol import State
from tsurolab.games.seas.pieces import Die
from tsurolab.games.tumbleweed.stacks import COLOURS
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.tiles.tile import Tile
from tsurolab.viz import colours
from tsurolab.viz.widgets.events import Event, Out
from tsurolab.viz.widgets.frame import counted
from tsurolab.viz.widgets.markup import Child, tag, thumbnail

# On a face of three by three, numbered in reading order.
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))

Seats = list[tuple[Sequence[Tile], str]]  # for each, the tiles on show and a note


def badge(state: object, seat: int) -> Child:
    """A seat's pawn, or its colour in Tumbleweed."""
    if isinstance(state, TumbleweedState) and state.phase == "play":
        colour = (colours.RED_STACK, colours.WHITE_STACK)[seat]
        return tag("span", "seat", style=f"background:{colour}", title=COLOURS[seat])
    if not isinstance(state, PathState):
        return None
    colour = colours.PLAYERS[seat]
    return tag("span", "seat", str(seat), style=f"background:{colour};color:{colours.readable_on(colour)}")


def seats_of(state: PathState, outs: Mapping[int, Out], is_secret: Callable[[int], bool], reader: int | None) -> Seats:
    seats: Seats = []
    for seat, hand in enumerate(state.hands):
        notes = {
            "you": seat == reader,
            counted(len(hand), "tile"): hand and is_secret(seat),
            "wins": seat in state.winners,
            f"out: {outs[seat].why}" if seat in outs else "out": seat not in state.survivors,
            "dragon": seat == getattr(state, "dragon", None),
        }
        seats.append((() if is_secret(seat) else hand, ", ".join(note for note, applies in notes.items() if applies)))
    return seats


def seat_rows(state: PathState, seats: Seats, turn: int | None) -> Child:
    """A row for each seat. That of the seat whose `turn` it is stands out."""
    rows = (
        tag(
            "div",
            "hand small" + " turn" * (seat == turn),
            badge(state, seat),
            map(thumbnail, hand),
            tag("span", "", note),
        )
        for seat, (hand, note) in enumerate(seats)
    )
    return tag("div", "hands", rows)


def move_words(state: State, move: str) -> Child:
    """A move's text, or if it lays a tile, that tile with the mover's path."""
    pawn = state.pawns[state.player] if isinstance(state, PathState) else None
    if not isinstance(state, PathState) or pawn is None or not isinstance(tile := legal_move(state, move), Tile):
        return move
    turned = state.game.grid.is_upside_down(pawn.square)
    return tag("span", "inline small", thumbnail(tile, pawn.port, colours.PLAYERS[state.player], turned))


def event_words(state: object, event: Event) -> Child:
    """An event with its dice or its tile."""
    icon: Child = None
    if isinstance(event.dice, Die):
        pips = (tag("circle", "", cx=pip % 3 + 1, cy=pip // 3 + 1, r=0.38) for pip in _PIPS[event.dice.value - 1])
        icon = tag("svg", "die", pips, viewBox="0 0 4 4", role="img", aria_label=f"a die that shows {event.dice.value}")
    elif event.dice is not None:
        icon = tag("span", "die", str(event.dice.total), role="img", aria_label=f"dice that total {event.dice.total}")
    elif event.laid is not None and isinstance(state, PathState):
        icon = thumbnail(event.laid[1], turned=state.game.grid.is_upside_down(event.laid[0]))
    lines = [tag("div", "", event.text), *(tag("div", "detail", line) for line in event.details)]
    pawn = badge(state, event.seat) if isinstance(state, PathState) else None
    return tag("div", "event", pawn, tag("div", "words", lines), icon)
