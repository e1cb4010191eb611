"""`tsurolab tournament`."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from tsurolab.cli.output import Json, Seed, Workers, print_json
from tsurolab.errors import BadValue, one_of, shown
from tsurolab.formats.escapes import one_line


def command(
    game: Annotated[str, typer.Argument(help="tumbleweed, tsuro or seas.")],
    agents: Annotated[
        list[str] | None,
        typer.Argument(
            help="Two or more of random, greedy, mcts, mcts:PLAYOUTS, engine, engine:NODES and engine:0.05s. "
            "By default, the first three."
        ),
    ] = None,
    size: Annotated[int | None, typer.Option(help="The board's size. By default, the usual one.")] = None,
    players: Annotated[int | None, typer.Option(help="The seats in Tsuro or Seas. By default, two.")] = None,
    games: Annotated[int, typer.Option(help="The games of each pairing: an even number.")] = 20,
    choose_setups: Annotated[
        bool, typer.Option("--choose-setups", help="Let the agents choose set-ups, which are otherwise drawn by lot.")
    ] = False,
    program: Annotated[
        list[str] | None,
        typer.Option(help="Another Tumbleweed program that plays too, in quotes with its arguments. May be repeated."),
    ] = None,
    seconds: Annotated[float, typer.Option(help="The time of each --program for a whole game.")] = 30,
    suicide: Annotated[bool | None, typer.Option(help="Allow or forbid suicide. By default, as the rules do.")] = None,
    passes: Annotated[bool, typer.Option(help="Allow a pass where a placement is legal.")] = True,
    seed: Seed = 0,
    workers: Workers = None,
    checkpoint: Annotated[Path | None, typer.Option(help="A file from which an interrupted run resumes.")] = None,
    json: Json = False,
) -> None:
    """Play agents against each other with seats swapped, and print their points and ratings with 95% intervals.

    Example: tsurolab tournament tumbleweed mcts:1000 greedy random --size 5 --games 20
    """
    import tsurolab as tl
    from tsurolab.analysis.playing.matches import as_agent

    rules = _game(game.lower(), size, players, suicide, passes)
    entrants = [as_agent(name) for name in agents or ["mcts", "greedy", "random"]]
    entrants += [tl.ExternalAgent(_words(text), seconds) for text in program or ()]
    matches = tl.play_matches(
        rules, entrants, games, seed, workers, random_setups=not choose_setups, checkpoint=checkpoint
    )
    table, pairings = tl.standings(matches), tl.standings(matches, by_opponent=True)
    if json:
        results = {"standings": table, "pairings": pairings}
        about = {"game": repr(rules), "seed": seed} | ({"forfeits": table.attrs["forfeits"]} if program else {})
        print_json(about | {k: v.reset_index().to_dict("records") for k, v in results.items()})
        return
    digits: dict[Any, Any] = {
        name: ("{:.0f}" if "rating" in str(name) else "{:.3f}").format
        for name in table
        if name not in ("games", "forfeits")
    }
    print(f"{rules}: {games:,} games a pairing, seed {seed}. Intervals are 95%.\n")
    print(table.reset_index().to_string(index=False, formatters=digits), end="\n\n")
    print(pairings.reset_index().to_string(index=False, formatters=digits))
    for reason, count in table.attrs.get("forfeits", {}).items():
        print(f"Forfeited {count}: {one_line(reason)}")


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise BadValue(f"--program {shown(text)} cannot be split into arguments: {error}") from None


def _game(name: str, size: int | None, players: int | None, suicide: bool | None, passes: bool) -> Any:
    import tsurolab as tl

    one_of("the game", name, "tumbleweed", "tsuro", "seas")
    if name == "tumbleweed" and players not in (None, 2):
        raise BadValue(f"Tumbleweed has two players, not {players}")
    if name == "seas" and size is not None:
        raise BadValue("Tsuro of the Seas has one size of board; leave out --size")
    options = {"size": size, "players": None if name == "tumbleweed" else players, "suicide": suicide}
    options |= {"voluntary_pass": passes} if name == "tumbleweed" else {}
    return getattr(tl, name.title())(**{option: value for option, value in options.items() if value is not None})
