"""Games between agents, and tournaments."""

import random
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields, is_dataclass
from itertools import combinations, count
from typing import Any, cast

import numpy as np
import pandas as pd

from tsurolab.analysis.playing.agents import AnyAgent, GreedyAgent, RandomAgent
from tsurolab.analysis.playing.engine import Engine
from tsurolab.analysis.playing.mcts import MCTS, legal_move
from tsurolab.analysis.playing.python_uct import LONGEST_GAME, endless
from tsurolab.analysis.playing.ratings import standings
from tsurolab.analysis.random_play.playouts import random_move
from tsurolab.analysis.runs import Runner
from tsurolab.errors import BadValue, Forfeit, IllegalMove, TsurolabError, as_list, one_of, shown, whole_number
from tsurolab.games.played import Played
from tsurolab.games.protocol import CHANCE, Game, Move, State, as_state
from tsurolab.runner.chunks import Chunk, seed_key, stop_if_abandoned
from tsurolab.runner.files import PathLike
from tsurolab.runner.identity import Unchecked
from tsurolab.runner.progress import progress
from tsurolab.runner.resources import check_memory

Entrants = Mapping[str, AnyAgent | str] | Sequence[AnyAgent | str]

AGENTS: dict[str, Any] = {"random": RandomAgent, "greedy": GreedyAgent, "mcts": MCTS, "engine": Engine}
GAME_BYTES = 210  # while the table is built


def as_agent(agent: Any, seed: int = 0, argument: str = "an agent") -> AnyAgent:
    """An agent as it is, or a new one with this seed from one of the names that `play_game` lists."""
    if isinstance(agent, str):
        name, colon, effort = agent.strip().lower().partition(":")
        if name in AGENTS and not colon:
            return cast(AnyAgent, AGENTS[name](seed=seed))
        if name in ("mcts", "engine") and effort.isdecimal() and len(effort) < 20:
            return MCTS(int(effort), seed) if name == "mcts" else Engine(nodes=int(effort), seed=seed)
        if name == "engine" and re.fullmatch(r"[0-9]*\.?[0-9]+s", effort):
            return Engine(float(effort[:-1]), seed=seed)
        names = " or ".join(map(repr, AGENTS))
        efforts = "or mcts:PLAYOUTS, as in mcts:500, or engine:NODES or engine:0.05s"
        raise BadValue(f"{argument} is named {names}, {efforts}, not {shown(agent)}")
    if isinstance(agent, type):
        raise BadValue(f"{argument} must be an agent such as tl.MCTS(), not the class {agent.__name__}: call it first")
    if not callable(getattr(agent, "choose", agent)) or isinstance(agent, np.ndarray):  # which has a `choose` too
        raise BadValue(f"{shown(agent)} is no agent: {argument} is a name, has choose(state), or is a function")
    return cast(AnyAgent, agent)


def play_game(game: Game | State, agents: Sequence[AnyAgent | str], seed: int = 0) -> Played:
    """Play one game between agents, and give a list of its positions.

    An agent is shown a position in which all that is hidden from it has been dealt afresh, so it cannot peek. Under
    the pie rule, the agents change seats if the second takes the first one's colour.

    Parameters
    ----------
    game
        A game, or a position from which to play on.
    agents
        For each seat an agent, a function of the position, or a name such as "random", "greedy", "mcts" or, for 500
        playouts, "mcts:500".
    seed
        It fixes what chance and the named agents do.

    Returns
    -------
    list
        Every position, from the first. The list also has the `moves`, the `winners` and each seat's `points()`. An
        agent that raises `Forfeit` loses there and then, and the list's `forfeit` is the reason.

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.play_game(tl.Tsuro(players=2), ["greedy", tl.RandomAgent()], seed=1)[-1].is_over
    True
    """
    start = as_state(game)
    if len(agents := as_list("agents", agents, "agents")) != start.seats:
        raise BadValue(f"agents must be a list with one for each of the {start.seats} seats, not {shown(agents)}")
    seated = [as_agent(agent, seed_key(seed, seat) % 2**64) for seat, agent in enumerate(agents)]
    with progress("playing", unit="moves") as bar:
        return play_out(start, seated, int(seed), bar=bar)


def setup_decisions(start: State) -> int:
    """How many moves the players make, from here, to finish the set-up."""
    state, dice, decisions = start, random.Random(0), 0
    while not state.is_over:
        move = random_move(state, dice)
        if state.player != CHANCE:
            if not (state.setup_of(move) or any(map(state.swaps_seats, state.legal_moves()))):
                break
            decisions += 1
        state = state.after(move)
    return decisions


def play_out(start: State, agents: Sequence[AnyAgent], seed: int, at_random: int = 0, bar: Any = None) -> Played:
    """A game whose first `at_random` decisions are made by lot. Those change nobody's seat."""
    game, state, dice, rng = Played([start]), start, random.Random(seed), np.random.default_rng(seed)
    with ExitStack() as stack:
        agents = [stack.enter_context(a.for_game(game)) if hasattr(a, "for_game") else a for a in agents]
        while not state.is_over:
            stop_if_abandoned()
            if len(game.moves) == LONGEST_GAME:
                raise endless(state)
            if state.player == CHANCE or at_random:
                move = random_move(state, dice)
                at_random -= state.player != CHANCE
            else:
                try:
                    move = _ask(agents[state.player ^ game.swapped], state, rng)
                except Forfeit as fault:
                    game.forfeit, game.lost_on_time = str(fault) or "gave no reason", fault.on_time
                    break
                game.swapped ^= state.swaps_seats(move)
            state = state.after(move)
            game.moves.append(move)
            game.append(state)
            if bar is not None:
                bar.update(1)
    return game


def _ask(agent: Any, state: State, rng: np.random.Generator) -> Move:
    answer = getattr(agent, "choose", agent)(state.redealt(state.player, rng))
    try:
        return legal_move(state, answer)
    except TsurolabError as error:
        raise IllegalMove(f"{_name(agent)} chose {shown(answer)} in {state}: {error}") from error


def _name(agent: Any) -> str:
    """A function's name, or a class's with the settings that are not its defaults."""
    name = agent if isinstance(agent, str) else getattr(agent, "__name__", type(agent).__name__)
    if not is_dataclass(agent) or hasattr(agent, "__name__"):
        return name
    values = {field.name: (getattr(agent, field.name, None), field.default) for field in fields(agent) if field.repr}
    values.pop("seed", None)
    settings = [
        f"{key}={value!r}" for key, (value, usual) in values.items() if key == "playouts" or repr(value) != repr(usual)
    ]
    return f"{name}({', '.join(settings)})" if settings else name


def _by_name(agents: Entrants) -> dict[str, AnyAgent]:
    if len(agents := agents if isinstance(agents, Mapping) else as_list("agents", agents, "agents")) < 2:
        raise BadValue(f"a tournament takes a list or a dict of at least two agents, not {shown(agents)}")
    entries = agents.items() if isinstance(agents, Mapping) else [(_name(agent), agent) for agent in agents]
    named: dict[str, AnyAgent] = {}
    for name, agent in entries:
        labels = (f"{name} {copy}" if copy > 1 else str(name) for copy in count(1))
        named[next(label for label in labels if label not in named)] = as_agent(agent)
    return named


@dataclass(frozen=True)
class _Matches:
    """The task that plays game number n: the pairings take turns, two games at a time."""

    start: State
    agents: tuple[AnyAgent, ...]
    key: int
    at_random: int

    def schedule(self, number: int) -> tuple[int, int, int]:
        """A game's round, and the agents that have the even and the odd seats."""
        pairings = list(combinations(range(len(self.agents)), 2))
        round_, pairing = divmod(number // 2, len(pairings))
        first, second = pairings[pairing][:: -1 if number % 2 else 1]
        return round_, first, second

    def __call__(self, first: int, games: int) -> Chunk:
        rows, forfeits = [], []
        for number in range(first, first + games):
            _, *sides = self.schedule(number)
            agents = [self._entrant(sides[seat % 2], number, seat) for seat in range(self.start.seats)]
            game = play_out(self.start, agents, self._seed(number // 2), self.at_random)
            rows.append([float(sum(game.points()[game.swapped :: 2])), len(game.branchings)])
            if game.forfeit:
                forfeits.append([number, sides[(game.final.player ^ game.swapped) % 2], game.forfeit])
        return {"games": np.array(rows)} | ({"forfeits": np.array(forfeits, str)} if forfeits else {})

    def _entrant(self, entry: int, number: int, seat: int) -> AnyAgent:
        agent: Any = self.agents[entry]
        return agent.reseeded(self._seed(number, seat + 1)) if hasattr(agent, "reseeded") else agent  # type: ignore[no-any-return]

    def _seed(self, *purpose: int) -> int:
        return int(np.random.SeedSequence(self.key % 2**64, spawn_key=purpose).generate_state(1, np.uint64)[0])


def play_matches(
    game: Game | State,
    agents: Entrants,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    *,
    random_setups: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """The games of a `tournament`, a row each: its `round`, who sat `first` and `second`, `points` and `length`.

    `points` are those of the agent that sat first, and `length` counts placements. If a game was forfeited, or another
    program plays, `forfeited_by` and `reason` say by whom and why; they are empty for a game that was played out.

    >>> import tsurolab as tl
    >>> list(play_matches(tl.Tsuro(players=2), [tl.GreedyAgent(), tl.RandomAgent()], games=2)["first"])
    ['GreedyAgent', 'RandomAgent']
    """
    start, named = as_state(game), _by_name(agents)
    if (games := whole_number("games", games, 2, 10**8)) % 2:
        raise BadValue(f"games must be even, as each is played again with seats swapped; {games} is not")
    if start.seats < 2 or start.is_over:
        raise BadValue("a tournament needs a game for two or more players that is not over")
    one_of("random_setups", random_setups, True, False)
    task = _Matches(start, tuple(named.values()), seed_key(seed), setup_decisions(start) if random_setups else 0)
    if workers is None and not all(hasattr(agent, "reseeded") for agent in task.agents):
        workers = 1  # such an agent is shared by all games, and may remember things
    names, total = list(named), games * len(named) * (len(named) - 1) // 2
    check_memory(f"a table of {total:,} games", total * GAME_BYTES)
    settings: dict[str, Any] = {
        "start": str(start),
        "agents": {name: _name(agent) for name, agent in named.items()},
        "order": names,
        "seed": int(seed),
        "random_setups": bool(random_setups),
    }
    if clocks := {
        name: agent.seconds for name, agent in named.items() if hasattr(agent, "for_game") and hasattr(agent, "seconds")
    }:
        settings["seconds a game"] = clocks
    # Any other agent, or a subclass, may play by any code.
    own = " or ".join(f"the agent {name!r}" for name, agent in named.items() if type(agent) not in AGENTS.values())
    saved = settings | ({"your own agents": Unchecked(own)} if own else {})
    chunks = list(Runner(workers, client, checkpoint).chunks(task, total, 2, start, saved, label="tournament"))
    points, length = np.concatenate([chunk["games"] for chunk in chunks]).T
    rows = [(round_, names[first], names[second]) for round_, first, second in map(task.schedule, range(total))]
    frame = pd.DataFrame(rows, columns=["round", "first", "second"]).assign(points=points, length=length.astype(int))
    forfeits = [row.tolist() for chunk in chunks for row in chunk.get("forfeits", ())]
    if forfeits or any(hasattr(agent, "for_game") for agent in task.agents):
        frame = frame.assign(forfeited_by="", reason="")
        for number, entry, reason in forfeits:
            frame.loc[int(number), ["forfeited_by", "reason"]] = [names[int(entry)], reason]
    frame.attrs.update(settings.items())
    return frame


def tournament(
    game: Game | State,
    agents: Entrants,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    *,
    random_setups: bool = True,
    client: Any = None,
    checkpoint: PathLike | None = None,
) -> pd.DataFrame:
    """Let every pair of agents play, and give their points and ratings, with 95% intervals.

    Games come in rounds of two, with the same set-up and deal and with seats swapped. With more than two seats, the two
    agents take every other one and add up their points.

    Parameters
    ----------
    game
        A game, or a position from which each game begins.
    agents
        A list of agents or of their names, as in `play_game`, or a dict of them by label.
    games
        How many games each pair plays: an even number.
    seed
        It fixes the set-ups and the deals, and takes the place of the agents' own seeds.
    workers
        How many games to play at once. By default one for each core, or just one if an agent has no `reseeded`.
    random_setups
        Whether set-ups are drawn by lot. False leaves them, and the pie rule, to the agents.
    client
        A Dask client, to play on a cluster.
    checkpoint
        A file that keeps the finished games, so that the same call goes on from there. With an agent of your own, or
        another program, it is resumed only if it is a `NamedRun`.

    Returns
    -------
    pandas.DataFrame
        The `standings`, a row an agent, best first. `play_matches` gives the games themselves.

    Examples
    --------
    >>> import tsurolab as tl
    >>> table = tl.tournament(tl.Tumbleweed(size=3), ["greedy", "random"], games=20)
    >>> list(table.index), list(table)
    (['greedy', 'random'], ['games', 'points', 'low', 'high', 'rating', 'rating_low', 'rating_high'])
    """
    options: dict[str, Any] = {"random_setups": random_setups, "client": client, "checkpoint": checkpoint}
    return standings(play_matches(game, agents, games, seed, workers, **options))
