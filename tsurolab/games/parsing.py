"""Reading a position of any of the three games."""

from tsurolab.errors import BadValue, shown
from tsurolab.games.protocol import State
from tsurolab.games.seas.game import Seas
from tsurolab.games.text import VERSION, Readable
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.games.tumbleweed.game import Tumbleweed

_GAMES: dict[str, type[Readable]] = {"tsuro": Tsuro, "seas": Seas, "tumbleweed": Tumbleweed}


def parse_state(text: str) -> State:
    """Read a position back from the text that `str(state)` gave.

    Parameters
    ----------
    text
        One line, which holds the game's options too. Letter case makes no difference.

    Returns
    -------
    State
        A position of Tsuro, the Seas or Tumbleweed.

    Examples
    --------
    >>> import tsurolab as tl
    >>> state = tl.Tumbleweed(size=2).start(red="c1", white="c2")
    >>> print(state)
    tumbleweed/1 size=2 board=R1W1/.N2./.. player=0
    >>> tl.parse_state(str(state)) == state
    True
    """
    head, *_ = (text.lower().split(maxsplit=1) if isinstance(text, str) else None) or [""]
    if (game := _GAMES.get(head.partition("/")[0])) is None:
        starts = " or ".join(f"{name}/{VERSION}" for name in _GAMES)
        raise BadValue(f"{shown(text)} is not a position: its text begins with {starts}")
    return game._parse(text)
