"""Solving every set-up of a small board, and the stored results of doing so."""

import json
import math
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, fields
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tsurolab.analysis.solving.expectimax import Expectimax
from tsurolab.analysis.solving.solver import MEMORY_MB, limited, solve
from tsurolab.errors import BadFile, BadValue, TooLarge, one_of, shown, whole_number
from tsurolab.games.fingerprints import fingerprint
from tsurolab.games.parsing import parse_state
from tsurolab.games.protocol import State, as_state, has_rules_of
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.games.tumbleweed.board import cell_count
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.checkpoints import Checkpoint
from tsurolab.runner.files import PathLike, as_path
from tsurolab.runner.progress import tracked
from tsurolab.search.limits import Limits
from tsurolab.studies import store
from tsurolab.studies.crosschecks.solvers.results import check_tsuro, check_tumbleweed
from tsurolab.theory.lookup import theory_of
from tsurolab.theory.pruning import Pruning

LARGEST_SIZE = 8

Pair = tuple[str, str]  # Red's cell and White's, or the two notches
Run = dict[str, Any]


def representatives(game: Tumbleweed | Tsuro) -> dict[Pair, Pair]:
    """For every set-up, the first in reading order among its turns and reflections."""
    if not (isinstance(game, Tumbleweed) or (isinstance(game, Tsuro) and game.open_pool and game.players == 2)):
        raise BadValue(f"set-ups are solved for Tumbleweed and two-player open-pool Tsuro, not {shown(game)}")
    if game.size > LARGEST_SIZE:
        raise TooLarge(f"the set-ups of size {game.size} are far too large to solve")
    if isinstance(game, Tumbleweed):
        board = game.start().board
        names = board.names
        maps = [{name: names[to[cell]] for cell, name in enumerate(names)} for to in board.symmetries]
        places = [name for name in names if name not in game.start().stacks]
    else:
        maps = [{str(notch): str(image(notch)) for notch in game.grid.notches} for *_, image in game.symmetries]
        places = list(maps[0])
    if not (has_rules_of(game.start(), TumbleweedState) or has_rules_of(game.start(), TsuroState)):
        maps = maps[:1]  # a subclass's rules need not be symmetric
    found: dict[Pair, Pair] = {}
    for first, second in permutations(places, 2):
        for to in maps:
            found.setdefault((to[first], to[second]), (first, second))
    return found


def start_of(game: Tumbleweed | Tsuro, pair: Pair) -> State:
    return game.start(*pair) if isinstance(game, Tumbleweed) else game.start(pawns=pair)


def solve_setups(
    game: Tumbleweed | Tsuro,
    *,
    margin: bool = True,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = MEMORY_MB,
    checkpoint: PathLike | None = None,
    pruning: Pruning | None = None,
    second_program: bool = False,
    only: Sequence[str] = (),
) -> Run:
    """Solve each set-up up to symmetry, with a table of its own, and return what a file in data/solved holds.

    The limits are for each set-up. `checkpoint` keeps the finished ones, and a file beside it the one in hand.
    `second_program=True` uses the independent checks in place of the solver. They keep no set-up in hand, and the
    one for Tumbleweed is told the margins of the first stored run, and proves them or fails to. `only` picks set-ups,
    each written as in "e1 c4"; a turned or mirrored one picks the set-up that stands for it.
    """
    one_of("second_program", second_program, True, False)
    standing_for = representatives(game)
    copies = Counter(standing_for.values())
    picked = dict.fromkeys(_picked(text, standing_for) for text in ([only] if isinstance(only, str) else only))
    name = type(game).__name__.lower()
    options = {"margin": margin, "seconds": seconds, "nodes": nodes, "memory_mb": memory_mb}
    method = asdict(pruning or Pruning())
    if second_program:
        _refuse_other_rules(game, pruning or Pruning())
    head = store.header("solved") | {"game": name, "size": game.size, "start": str(game.start())}
    head |= {"program": "second"} if second_program else {}
    rows = []
    settings = {"work": "solve set-ups", "margin": margin, "program": program_of(head), **method}
    wanted = [(number, pair) for number, pair in enumerate(copies) if not picked or pair in picked]
    with ExitStack() as stack:
        saved = None
        if checkpoint is not None:
            saved = Checkpoint(checkpoint, settings | {"start": fingerprint(game.start())})
            stack.callback(saved.close)
        for number, pair in tracked(wanted, "solving set-ups", "set-ups"):
            row = json.loads(saved[number]["row"].item()) if saved is not None and number in saved.finished else {}
            if not row or (second_program and row["nodes"] > (nodes or math.inf)):  # the command must remake the row
                own = None if checkpoint is None else Path(f"{as_path(checkpoint)}.{number}")
                started = time.process_time()
                if second_program:
                    with limited(seconds, nodes, memory_mb) as limits:
                        found = _checked(game, pair, margin, method["seed"], limits)
                else:
                    found = solve(start_of(game, pair), checkpoint=own, pruning=pruning, **options).to_dict()  # type: ignore[arg-type]
                row = {"setup": list(pair), "copies": copies[pair]}
                row |= {key: found[key] for key in ("finished", "bounds", "margin_bounds", "nodes")}
                row |= {"cpu_seconds": round(time.process_time() - started, 2), "line": " ".join(found["line"])}
                if saved is not None and own is not None and row["finished"]:
                    saved[number] = {"row": np.array(json.dumps(row))}
                    own.unlink(missing_ok=True)
            rows.append(row)
    command = _command(game, options, method)
    flags = " --independent-check" * second_program + "".join(f" --only '{' '.join(pair)}'" for pair in picked)
    command = command and command + flags
    return head | {"command": command, "margin": margin, "pruning": method, "setups": rows}


def has_margin(start: State, margin: int, pruning: Pruning) -> bool:
    """Whether best play gives Red this margin, by a search that tells no others apart: half the work of `solve`."""
    theory = theory_of(start)
    with limited(math.inf, None, MEMORY_MB) as limits:
        root = as_state(theory.counting_aids().safe_to_merge())
        return Expectimax(theory_of(root), pruning, limits, True).narrow(root, margin - 1, margin + 1) == (
            margin,
            margin,
        )


def _picked(text: str, standing_for: dict[Pair, Pair]) -> Pair:
    for pair, representative in standing_for.items():
        if _parts(str(text)) == _parts(" ".join(pair)):
            return representative
    raise BadValue(f"{shown(text)} is no set-up of this board; write one as in {' '.join(next(iter(standing_for)))!r}")


def _parts(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _refuse_other_rules(game: Tumbleweed | Tsuro, pruning: Pruning) -> None:
    if game not in (Tumbleweed(2), Tumbleweed(3), *(Tsuro(size=size, open_pool=True) for size in (2, 3, 4))):
        raise BadValue(
            "the independent checks know only the usual rules: Tumbleweed 2 and 3, and Tsuro 2 by 2 to 4 by 4"
        )
    if pruning != Pruning(seed=pruning.seed if isinstance(game, Tsuro) else 0):
        raise BadValue("the independent checks have no pruning rule to leave out, and only Tsuro's takes a seed")


def _checked(game: Tumbleweed | Tsuro, pair: Pair, margin: bool, seed: int, limits: Limits) -> dict[str, Any]:
    if isinstance(game, Tsuro):
        return check_tsuro(start_of(game, pair), game.size, pair, seed, limits)
    claimed = next(row["margin_bounds"][0] for row in stored_runs(game.size)[0]["setups"] if row["setup"] == [*pair])
    return check_tumbleweed(game.size, *pair, claimed, margin, limits)


def _command(game: Tumbleweed | Tsuro, options: dict[str, Any], method: dict[str, Any]) -> str | None:
    """The command that repeats a run, where the game has its usual rules."""
    if game not in (Tumbleweed(max(2, game.size)), Tsuro(size=game.size, open_pool=True)):
        return None
    words = ["tsurolab solve", type(game).__name__.lower(), f"--size {game.size} --all-setups"]
    words += [] if options["margin"] else ["--winner-only"]
    defaults = {"seconds": None, "nodes": None, "memory_mb": MEMORY_MB, "seed": 0}
    for name, default in defaults.items():
        if (value := (options | method)[name]) != default:
            words.append(f"--{name.replace('_', '-')} {value if math.isinf(value) or value % 1 else int(value)}")
    return " ".join(words + [f"--without {rule.name}" for rule in fields(Pruning)[1:] if not method[rule.name]])


def stored_runs(size: int, game: str = "tumbleweed") -> list[Run]:
    """The stored runs for one board. The first has every set-up; a later one may have only some."""
    one_of("game", game, "tumbleweed", "tsuro")
    if not (names := store.index(f"solved/{game}_{whole_number('size', size, 1)}_")):
        sizes = sorted({name.split("_")[1] for name in store.index(f"solved/{game}_")})
        raise BadValue(f"no results are stored for {game} of size {size}, only for sizes {', '.join(sizes)}")
    return [store.read(name, lambda run: run) for name in names]


def remade_run(name: str, bulk: store.Bulk) -> Run:
    """Its settings are in the index, since some runs take a long list of set-ups."""
    (game, size, _), settings = name.removeprefix("solved/").split("_"), store.index()[name]["settings"]
    rules = Tumbleweed(int(size)) if game == "tumbleweed" else Tsuro(size=int(size), open_pool=True)
    options = {"seconds": math.inf, **settings, "pruning": Pruning(**settings["pruning"])}
    run = solve_setups(rules, checkpoint=bulk(f"{name}.checkpoint")["checkpoint"], **options)
    return run | {"command": store.command(name)}


def setups_table(runs: list[Run]) -> pd.DataFrame:
    """For each set-up, what at least two of the runs prove, or what a lone run does. Contradictions are refused."""
    _check_apart(runs)
    tumbleweed = runs[0]["game"] == "tumbleweed"
    sides = ("red", "white") if tumbleweed else ("first", "second")
    rows = []
    game: Any = parse_state(runs[0]["start"]).game if "komi=" in runs[0]["start"] else Tumbleweed()  # type: ignore[attr-defined]
    most_margin, number = cell_count(runs[0]["size"]) + abs(game.komi), float if game.komi % 1 else int
    measure, widest = ("margin_bounds", (-most_margin, most_margin)) if tumbleweed else ("bounds", (0, 1))
    needed = min(2, len(runs))
    for main in runs[0]["setups"]:
        found = [
            other | {"program": program_of(run)}
            for run in runs
            for other in run["setups"]
            if other["setup"] == main["setup"]
        ]
        least, most = _proved(found, measure, needed, widest)
        low, high = _proved(found, "bounds", needed, (0, 1))
        proofs = [other for other in found if least == most and set(map(Fraction, other[measure])) == {least}]
        row = dict(zip(sides, main["setup"], strict=True)) | {"copies": main["copies"]}
        row["winner"] = "open" if low < high else sides[0] if low == 1 else sides[1] if low == 0 else "draw"
        row["value"] = float(low) if low == high else math.nan
        if tumbleweed:
            row["margin"] = number(least) if least == most else None
        row["low"], row["high"] = map(number if tumbleweed else float, (least, most))
        row["confirmed"], row["programs"] = len(proofs) > 1, len({proof["program"] for proof in proofs})
        quoted = proofs[0] if proofs else main
        rows.append(row | {"nodes": quoted["nodes"], "line": quoted["line"] if low == high else ""})
    return pd.DataFrame(rows).astype({"margin": "Int64" if number is int else "Float64"} if tumbleweed else {})


def _check_apart(runs: list[Run]) -> None:
    """A run must not confirm itself, or a run of another board."""
    if len({run["start"] for run in runs}) > 1:
        raise BadFile("the runs are of different boards")
    if len({(program_of(run), run["margin"], *run["pruning"].items()) for run in runs}) < len(runs):
        raise BadFile("two of the runs have the same program and settings, so neither confirms the other")
    if any(len({tuple(row["setup"]) for row in run["setups"]}) < len(run["setups"]) for run in runs):
        raise BadFile("a run lists a set-up twice")


def program_of(run: Run) -> str:
    return str(run.get("program", "solver"))


def _proved(rows: list[dict[str, Any]], measure: str, needed: int, widest: tuple[int, int]) -> tuple[Fraction, ...]:
    """The closest bounds that `needed` of the rows reach."""
    lows, highs = (sorted(map(Fraction, [widest[end], *(row[measure][end] for row in rows)])) for end in (0, 1))
    if lows[-1] > highs[0]:
        raise BadFile(f"the runs contradict each other on set-up {' '.join(rows[0]['setup'])}")
    return lows[-needed], highs[needed - 1]


def solved_setups(size: int, game: str = "tumbleweed", *, every: bool = False) -> pd.DataFrame:
    """The stored result of each set-up of a small board, up to symmetry: `copies` says how many it stands for.

    `game` is "tumbleweed", or "tsuro" for the two-player open-pool game from a pair of notches. `winner` is "open"
    where the search met its limit; `low` and `high` bound the margin in Tumbleweed, and in Tsuro the first player's
    `value`. Only bounds that two runs proved are shown, and a stored exact result is `confirmed`. `programs` is 2
    where the solver and its independent check both proved it. `every=True` lists all set-ups, without the lines.

    >>> solved_setups(2)[["red", "white", "copies", "winner", "margin"]]
      red white  copies winner  margin
    0  c1    c2      12    red       7
    1  c1    b3      12    red       7
    2  c1    a2       6    red       7
    """
    one_of("every", every, True, False)
    table = setups_table(stored_runs(size, game))
    if not every:
        return table
    sides = list(table.columns[:2])
    pairs = representatives(Tumbleweed(size) if game == "tumbleweed" else Tsuro(size=size, open_pool=True))
    table = table.drop(columns=["copies", "nodes", "line"]).set_index(sides).loc[list(pairs.values())]
    return table.set_index(pd.MultiIndex.from_tuples(list(pairs), names=sides)).sort_index().reset_index()
