"""`tsurolab contest`."""

import sys
import time
from typing import Annotated, Any

import typer

from tsurolab.cli.output import Seed

LEAST_SECONDS = 0.001


def command(
    size: Annotated[int, typer.Option(help="The board's size.")] = 6,
    suicide: Annotated[bool, typer.Option(help="Allow suicide, which the contest forbids.")] = False,
    seconds: Annotated[float, typer.Option(help="The time for the whole game, start-up included.")] = 30,
    agent: Annotated[
        str | None, typer.Option(help="Play as this agent, such as greedy or mcts:500, which ignores the clock.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Play one game of Tumbleweed by the contest protocol, on standard input and output.

    Example: printf 'B2\\nI8\\nStart\\nQuit\\n' | tsurolab contest --seconds 30
    """
    began = time.monotonic() - time.process_time()  # Python itself took a while to start
    import tsurolab as tl
    from tsurolab.analysis.playing.matches import as_agent
    from tsurolab.formats.contest import clock, contest_moves

    game, seconds = tl.Tumbleweed(size, suicide=suicide), clock(seconds)
    named: Any = None if agent is None else as_agent(agent, seed, "--agent")
    if named is None:
        tl.Engine(nodes=1).choose(game.start("a1", "a2"))  # loading the compiled search is part of the start-up

    def choose(state: tl.State, seconds: float) -> str:
        return str((named or tl.Engine(max(seconds, LEAST_SECONDS), seed=seed)).choose(state))

    for move in contest_moves(game, sys.stdin, choose, seconds - (time.monotonic() - began)):
        print(move, flush=True)
