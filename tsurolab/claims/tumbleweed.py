"""Claims about Tumbleweed."""

import json
from functools import partial
from typing import Any

from tsurolab import viz
from tsurolab.analysis.random_play import perft
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Run, exact, reference, replayed
from tsurolab.claims.random_play import TWO_ENGINES, by_both_engines, random_games, random_moves
from tsurolab.formats.abstract_play import read_abstract_play
from tsurolab.formats.json_text import json_values
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.state import TumbleweedState

ENGINES = "AbstractPlay/gameslib and antonTobi/tumbleweed-legacy"
GAMES = 20_000
PYTHON_GAMES = {3: 200, 6: 40, 8: 30}  # by size
PYTHON_DEPTH = 3
# The cases of tumbleweed_perft.json: the size, Red's cell, White's, and whether captures are delayed.
PERFT = [
    (6, "k1", "a6", False),
    (6, "f5", "g6", False),
    (6, "f5", "g6", True),
    (6, "j2", "c5", False),
    (6, "a1", "e7", False),
    (8, "o1", "l9", False),
    (8, "h7", "h9", False),
    (8, "e4", "k8", False),
]


def claims() -> list[Claim]:
    return [
        Claim.of(_replays, "tumbleweed.replays", Basis.OTHER_ENGINE, ENGINES),
        Claim.of(_exports, "tumbleweed.exports", Basis.OTHER_ENGINE, "AbstractPlay/gameslib"),
        *(
            Claim(
                f"tumbleweed.perft.{size}-{red}-{white}{'-delay' * delay}",
                f"Sequences of the first few placements on size {size} from Red {red} and White {white}"
                f"{', with capture delay' * delay}.",
                Basis.OTHER_ENGINE,
                ENGINES,
                partial(_perft, (size, red, white, delay)),
            )
            for size, red, white, delay in PERFT
        ),
        *(
            Claim(
                f"tumbleweed.size-{size}.{measure}",
                f"Uniformly random play on size {size}, from a random set-up and with no voluntary pass: {meaning}.",
                Basis.ESTIMATE,
                TWO_ENGINES,
                partial(by_both_engines, Tumbleweed(size), python, GAMES, measure),
            )
            for size, python in PYTHON_GAMES.items()
            for measure, meaning in (("length", "mean placements"), ("branching", "legal placements a turn"))
        ),
    ]


def charts() -> list[Exhibit]:
    def tables(run: Run, work: Any, *more: bool) -> dict[str, Any]:
        return {f"size {size}": run.once(work, Tumbleweed(size), GAMES, *more) for size in PYTHON_GAMES}

    policy = "Tumbleweed under uniformly random play, with no voluntary pass"
    return [
        Exhibit(
            "tumbleweed.branching",
            f"{policy}: legal placements at each turn, in the games that last so long.",
            lambda run: viz.plot_branching(tables(run, random_moves)),
        ),
        Exhibit(
            "tumbleweed.lengths",
            f"{policy}: placements in a game.",
            lambda run: viz.plot_lengths(tables(run, random_games, True)),
        ),
    ]


def _delayed(record: dict[str, Any]) -> bool:
    return "capture-delay" in record["variants"]


def recorded_start(record: dict[str, Any], rules: str = "standard") -> TumbleweedState:
    game = Tumbleweed(record["size"], capture_delay=_delayed(record), rules=rules)
    red, white = record["setup"]
    return game.start(red, white, record["neutral"])


def _perft(which: tuple[int, str, str, bool], run: Run) -> Finding:
    case = {(one["size"], *one["setup"], _delayed(one)): one for one in reference("tumbleweed_perft.json")}[which]
    start, depths = recorded_start(case), range(1, len(case["counts"]) + 1)
    compiled = [perft(start, depth, workers=run.workers) for depth in depths]
    python = [perft(start, depth, workers=1, kernel=False) for depth in depths[: None if run.full else PYTHON_DEPTH]]
    return exact(case["counts"], compiled, python + compiled[len(python) :])


def _replays(run: Run) -> Finding:
    """41 recorded games replay with as many legal placements at each move, and the same stacks and end."""
    return replayed("tumbleweed_games.jsonl", first_difference)


def _exports(run: Run) -> Finding:
    """Two games, as Abstract Play exports them, are read and replayed to that site's scores."""
    records = [reference(f"abstract_play_record_{number}.json") for number in (1, 2)]
    games = [read_abstract_play(next(json_values(json.dumps(record))), lambda _: None) for record in records]
    theirs = [[player["score"] for player in record["header"]["players"]] for record in records]
    return exact(theirs, [list(game.final.score) for game in games if isinstance(game.final, TumbleweedState)])


def first_difference(record: dict[str, Any]) -> str | None:
    """Where the Python rules first part from another engine's record of a game, if they do."""
    state = recorded_start(record, "abstract-play")
    for number, (move, legal) in enumerate(zip(record["moves"], record["legal"], strict=True), 1):
        if len(state.placements()) != legal:
            return f"move {number}: {len(state.placements())} legal placements, not {legal}"
        state = state.play(move)
    ours = {
        "gameover": state.is_over,
        "scores": list(state.score),
        "winner": [seat + 1 for seat in state.winners],
        "end": "double-pass" if state.passes == 2 else "no-score-change",
        "stacks": {cell: [3 if seat is None else seat + 1, height] for cell, (seat, height) in state.stacks.items()},
    }
    return next(
        (f"{name} is {value}, not {record[name]}" for name, value in ours.items() if value != record[name]), None
    )
