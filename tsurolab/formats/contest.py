"""The contest protocol for Tumbleweed, from both ends: the judge's and a player's.

A player reads Red's first cell, White's, and then `Start` or Red's first move. It then prints a move and reads one,
until `Quit`. Cells are named by diagonals. It is CodeCup 2027's, as the entry WyattAu/tumbleweed describes it.
"""

import math
import numbers
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from tsurolab.analysis.playing.agents import RandomAgent, Seeded, turn_to_move
from tsurolab.errors import BadValue, Forfeit, TsurolabError, as_list, shown
from tsurolab.formats.cell_names import rename_cell
from tsurolab.games.protocol import State, has_rules_of
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.stacks import RED, WHITE
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState
from tsurolab.runner.programs import Program
from tsurolab.theory.pruning import Pruning
from tsurolab.theory.tumbleweed.settled import static_analysis

START, QUIT = "Start", "Quit"
RESERVE = 0.1  # of a player's clock, for what passes outside its search


def _spoken(move: str, game: Tumbleweed) -> str:
    return move if move == PASS else rename_cell(move, game.size, "diagonals")


def _heard(line: str, game: Tumbleweed) -> str:
    return PASS if line.lower() == PASS else rename_cell(line, game.size, "rows")


def clock(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real) or not 0 < float(seconds) < math.inf:
        raise BadValue(f"seconds must be a number above 0, for the whole game, not {shown(seconds)}")
    return float(seconds)


def is_settled(state: TumbleweedState) -> bool:
    """Whether the contest's judge would end the game, as every cell is sure. Only without suicide is it ever so."""
    if state.game.suicide or state.game.abstract_play or not has_rules_of(state, TumbleweedState):
        return False
    found = static_analysis(state, Pruning(), lambda: None)
    return bool((found.worst == found.best).all())


def filling_move(state: TumbleweedState) -> str:
    """In a settled game, a move towards holding every cell that is sure to be the mover's."""
    moves, stacks = state.legal_moves(), state.stacks
    return next((move for move in moves if move not in stacks or stacks[move][0] != state.player), moves[0])


@dataclass(frozen=True)
class ExternalAgent(Seeded):
    """Another program that plays Tumbleweed through the contest protocol, with `seconds` for a whole game.

    It is started afresh for each game, and ended with all that it started. If it crashes, runs out of time, floods its
    output or plays illegally, it forfeits that game.

    Parameters
    ----------
    command
        A list of the program and its arguments. It goes through no shell.
    seconds
        The real time for all its moves of one game, its start-up included.
    seed
        The protocol has no pie rule, so where the agent must choose a set-up or a colour, this draws one by lot.

    References
    ----------
    The protocol is that of CodeCup 2027, as the notes of the entry github.com/WyattAu/tumbleweed describe it.

    Examples
    --------
    >>> import sys
    >>> import tsurolab as tl
    >>> broken = tl.ExternalAgent([sys.executable, "-c", "print('Z9')"], seconds=30)
    >>> game = tl.play_game(tl.Tumbleweed(size=6).start(red="j2", white="d7"), [broken, "random"])
    >>> game.winners, game.forfeit
    ((1,), "printed 'Z9', which is no move: Z9 is off the board of size 6")
    """

    command: Sequence[str | os.PathLike[str]]
    seconds: float = 30
    _: KW_ONLY
    seed: int = 0
    # By colour, its program until the game is settled, and the position after its last move.
    _playing: dict[int, tuple[Program | None, TumbleweedState]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )
    _history: list[Sequence[State]] = field(default_factory=list, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        words = as_list("command", self.command, "a program and its arguments, such as ['./bot', '--fast']")
        words = [os.fspath(word) if isinstance(word, os.PathLike) else word for word in words]
        if not words or not all(isinstance(word, str) and "\0" not in word for word in words):
            raise BadValue(f"command must list a program and its arguments, each as text, not {shown(self.command)}")
        object.__setattr__(self, "command", tuple(words))
        object.__setattr__(self, "seconds", clock(self.seconds))

    @property
    def __name__(self) -> str:
        """What a tournament's table calls it."""
        return " ".join(os.path.basename(word) or str(word) for word in self.command)

    @contextmanager
    def for_game(self, positions: Sequence[State]) -> Iterator[Self]:
        """A copy that plays one game, whose `positions` grow as it is played. Its program ends with the block."""
        player = self.reseeded(self.seed)
        player._history.append(positions)
        try:
            yield player
        finally:
            player.close()

    def close(self) -> None:
        """End the game in progress. Only one who calls `choose` directly needs this."""
        while self._playing:
            self._dismiss(self._playing.popitem()[1][0])

    def choose(self, state: State) -> str:
        """The program's move. The position must begin a game, or come one move after the program's last."""
        state = turn_to_move(state)
        if not isinstance(state, TumbleweedState):
            raise BadValue(f"the contest protocol is for Tumbleweed alone, not for a {type(state).__name__}")
        if state.phase != "play":
            return str(RandomAgent(int(self._rng.integers(2**63))).choose(state))
        program, last = self._playing.pop(state.player, (None, None))
        try:
            if last is None or (reply := _move_between(last, state)) is None:
                self._dismiss(program)
                lines = self._opening(state)
                program = Program(list(map(str, self.command)), self.seconds)
            else:
                lines = [_spoken(reply, state.game)]
                if program and is_settled(state):
                    self._dismiss(program)
                    program = None
            move = _answer(program, lines, state) if program else filling_move(state)
        except BaseException:
            if program:
                program.close()
            raise
        self._playing[state.player] = program, state.after(move)
        return move

    @staticmethod
    def _dismiss(program: Program | None) -> None:
        if program:
            program.close([QUIT])

    def _opening(self, state: TumbleweedState) -> list[str]:
        """The three lines that begin a game. With no history, either of Red's two stacks may be called the first."""
        before = self._history[0][-2:-1] if self._history and state.player == WHITE else ()
        earlier = next((found for found in before if isinstance(found, TumbleweedState)), state)
        reds, whites = ([cell for cell, own in earlier.stacks.items() if own == (seat, 1)] for seat in (RED, WHITE))
        for red in reds[:2] if len(whites) == 1 else ():
            start = state.game.start(red, whites[0])
            if third := START if start == state else _move_between(start, state):
                return [word if word == START else _spoken(word, state.game) for word in (red, whites[0], third)]
        raise BadValue(
            "the contest protocol tells a program a set-up, with the neutral stack in the centre, and then each move. "
            f"It cannot take a move back, or begin at {shown(str(state), 200)}"
        )


def _move_between(before: TumbleweedState, after: TumbleweedState) -> str | None:
    changed = [cell for cell, stack in after.stacks.items() - before.stacks.items()] or [PASS]
    return changed[0] if changed[0] in before.legal_moves() and before.after(changed[0]) == after else None


def _answer(program: Program, lines: list[str], state: TumbleweedState) -> str:
    try:
        return _checked(program.ask(lines), state)
    except Forfeit as fault:
        if PASS in lines or not state.placements():
            raise Forfeit(f"{fault} (at a pass, which a contest's entry may not know)", fault.on_time) from None
        raise


def _checked(line: str, state: TumbleweedState) -> str:
    try:
        move = _heard(line, state.game)
    except TsurolabError as error:
        raise Forfeit(f"printed {shown(line)}, which is no move: {error}") from None
    try:
        state.play(move)
    except TsurolabError as error:
        raise Forfeit(f"played {line}, which is illegal: {error}") from None
    return move


def contest_moves(
    game: Tumbleweed, lines: Iterable[str], choose: Callable[[TumbleweedState, float], str], seconds: float
) -> Iterator[str]:
    """A player's answers to the judge's lines, within `seconds` in all. `choose` is told the seconds for its move.

    The contest knows no pass, so under its ban on suicide the player passes only when it must.
    """
    left, cells, state = (1 - RESERVE) * seconds, list[str](), None
    for number, line in enumerate(map(str.strip, lines), start=1):
        began = time.monotonic()
        if line.lower() == QUIT.lower():
            return
        try:
            if not line:
                continue
            if state is None:
                cells.append(_heard(line, game))
                state = game.start(*cells) if len(cells) == 2 else None
                continue
            if line.lower() != START.lower() or state != game.start(*cells):
                state = state.play(_heard(line, game))
        except TsurolabError as error:
            raise BadValue(f"line {number} ({shown(line)}): {error}") from None
        if state.is_over:
            continue
        # Games are decided well before the board is full, so this is more than an even share of the time.
        share = max(left, 0) / (4 + (len(state.board) - sum(state.stack_counts)) / 4)
        move = choose(state if game.suicide else state.without_voluntary_passes(), share)
        state = state.after(move)
        yield _spoken(move, game)
        left -= time.monotonic() - began
