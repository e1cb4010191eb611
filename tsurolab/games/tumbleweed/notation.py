"""Reading a Tumbleweed position from its text."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tsurolab.errors import BadValue, one_of, whole_number
from tsurolab.games.text import Fields
from tsurolab.games.tumbleweed.board import OFF
from tsurolab.games.tumbleweed.board_text import read_board
from tsurolab.games.tumbleweed.stacks import EMPTY, RED, STEADY_LIMIT, WHITE, encode
from tsurolab.games.tumbleweed.state import TumbleweedState

if TYPE_CHECKING:
    from tsurolab.games.tumbleweed.game import Tumbleweed


def read(kind: "type[Tumbleweed]", fields: Fields) -> TumbleweedState:
    game = kind(**fields.options(kind))
    board, contents = read_board(game.size, fields.text("board").upper())
    if game.playable and OFF in game.board.indices(board.q, board.r):
        raise BadValue("the board has a cell that is not among playable=")
    state = TumbleweedState(
        game,
        board,
        contents,
        player=whole_number("player", fields.number("player") or 0, 0, 1),
        phase=fields.text("phase", "play"),
        passes=whole_number("passes", fields.number("passes") or 0, 0, 2),
        opening=fields.switch("opening"),
        steady=whole_number("steady", fields.number("steady") or 1, 1, STEADY_LIMIT + 1),
    )
    one_of("phase", state.phase, "setup", "colour", "play")
    if (state.opening and not game.bans_first_pass) or (state.steady > 1 and not game.ends_when_steady):
        raise BadValue("opening= and steady= belong to rules=abstract-play")
    if state.phase != "play":
        _check_pie_rule(state)
    if delayed := fields.text("delayed", ""):
        index = board.index(delayed)
        if not game.capture_delay or index == OFF or delayed not in replace(state, steady=1).placements():
            raise BadValue(f"delayed={delayed} needs capture_delay=True, and a cell where the mover could place")
        state = replace(state, delayed=index)
    return state


def _check_pie_rule(state: TumbleweedState) -> None:
    answering = state.phase == "colour"
    has_neutral = encode(None, 2) in state.contents or state.game.board.index((0, 0)) != OFF
    wanted = [encode(RED, 1), encode(WHITE, 1)] * answering + [encode(None, 2)] * has_neutral
    fresh = TumbleweedState(state.game, state.game.board, state.contents, int(answering), state.phase)
    if state != fresh or sorted(state.contents.translate(None, bytes([EMPTY]))) != wanted:
        raise BadValue(f"phase={state.phase} has player={int(answering)}, and only the stacks of the set-up so far")
