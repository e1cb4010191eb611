"""Claims about the engine and tree search, and about what their games say."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tsurolab import studies, viz
from tsurolab.analysis import playing
from tsurolab.analysis.playing.accuracy import random_positions
from tsurolab.analysis.random_play import simulate, summarise
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, How, Run, all_of, exact, reference, sampled
from tsurolab.formats import read_game, sample_file
from tsurolab.games import Game, State, Tsuro, Tumbleweed
from tsurolab.stats import with_error
from tsurolab.studies import store
from tsurolab.studies.play import findings, runs
from tsurolab.studies.play.engine_games import MAP_NOISE, EngineGames, Setup, drawn_start, game_dice, played
from tsurolab.studies.play.fairness_maps import summarised
from tsurolab.studies.play.stored import rules_of, stored
from tsurolab.theory.tumbleweed.lookahead import TumbleweedHeuristic
from tsurolab.theory.tumbleweed.patterns import Evaluation

MAPS = {4: "g2", 5: "i2", 6: "k2", 8: "o2"}  # Red's cell, beside a corner
# Each file of margins: what it holds, and the games that a default run plays again from each of its settings.
MARGINS = {
    **{f"survey-{size}": (f"the map of size {size}", 3 if size in (3, 8) else 10) for size in runs.MAPS},
    **{f"fairest-{size}": (f"the fairest set-ups of size {size}", 2 if size == 8 else 4) for size in runs.ROUNDS},
    "ladder": ("size 3 with fewer nodes", 5),
    "stronger": ("set-ups played again with ten times the nodes", 3),
    "chosen": ("the set-ups that people choose on size 8, and others drawn by lot", 2),
}
FULL = 20  # times as many games in a full run
LEAST_CORRELATION, WIDEST_GAP = 0.7, 0.1
QUOTED_STARTS: dict[str, int | str] = {
    "the first seat": 0,
    "the last seat": -1,
    "the corner notch": "0,0,0",
    "the middle notch": "0,2,1",
}
REPLAYED = "the stored games, some of which are played again from their seeds"


def claims() -> list[Claim]:
    def estimate(name: str, statement: str, source: str, check: Callable[..., Finding], *arguments: Any) -> Claim:
        return Claim(f"play.{name}", statement, Basis.ESTIMATE, source, partial(check, *arguments))

    fresh = "the stored games, and fewer fresh ones"
    return [
        Claim.of(_evaluation, "play.evaluation", Basis.ESTIMATE, REPLAYED),
        *(
            estimate(
                f"strength.{name}",
                f"In {rules_of(game)}, {agent} takes most of the points against {opponent}, with 95% confidence.",
                REPLAYED,
                _strength,
                name,
            )
            for name, (game, agent, opponent, _) in runs.MATCHES.items()
        ),
        Claim.of(_calibration, "play.calibration", Basis.ESTIMATE, REPLAYED),
        *(
            estimate(name, f"Red's margins in the engine's self-play: {title}.", REPLAYED, _margins, name)
            for name, (title, _) in MARGINS.items()
        ),
        Claim.of(_against_truth, "play.fairness-and-truth", Basis.TWO_WAYS, "self-play, and the solver's margins"),
        Claim.of(_seats, "play.tsuro-seats", Basis.OTHER_ENGINE, "helenhu96/Tsuro"),
        Claim.of(
            _tiles,
            "play.tsuro-tiles",
            Basis.TWO_WAYS,
            "stored games sorted by their deals, and fresh games that give the first seat that tile",
        ),
        *(
            estimate(
                f"starts-{play}-{players}",
                f"What seats and notches are worth among {players} players of Tsuro, under {play} play.",
                fresh,
                _starts,
                play,
                players,
            )
            for play in ("random", "strong")
            for players in runs.STRONG_STARTS
        ),
        Claim.of(_lengths, "play.lengths", Basis.ESTIMATE, fresh),
        Claim.of(_accuracy, "play.accuracy", Basis.ESTIMATE, "the stored positions, and fewer fresh ones"),
    ]


def headlines() -> list[Headline]:
    def truth() -> str:
        table = findings.against_truth()
        row, quick = table.iloc[-1], table["correlation"][runs.QUICK]
        return (
            f"On Tumbleweed's solved size 3, the engine's self-play finds the true winner of {row['red_ahead']:.0f} of "
            f"the {row['setups']:.0f} set-ups, and ranks their margins with a correlation of {row['correlation']:.2f}. "
            f"That is with {table.index[-1]:,} nodes a move. With the {runs.QUICK:,} of our larger maps it is "
            f"{quick:.2f}, so those describe this player, and not best play."
        )

    def people() -> str:
        theirs, others = (findings.group(by, runs.QUICK) for by in ("people", "lot"))
        margins = [with_error(found["margin"], found["se"]) for found in (theirs, others)]
        return (
            f"On size 8, the set-ups that people choose most give Red a mean margin of {margins[0]} cells in the "
            f"engine's self-play with {runs.QUICK:,} nodes a move, and set-ups drawn by lot {margins[1]} (one standard "
            "error). The result for a single set-up is less sure, and holds for this player alone."
        )

    known = "Stored games of the engine against itself, with its solver off. This run plays some of them again."
    return [
        Headline(truth, known, "play.truth", ("play.fairness-and-truth",)),
        Headline(people, known, "play.fairness.size-8", ("play.chosen",)),
    ]


def charts() -> list[Exhibit]:
    def fairness_map(size: int, run: Run) -> Any:
        return viz.plot_fairness(studies.stored_fairness(size, MAPS[size]))

    def starts(kind: str, players: int, run: Run) -> Any:
        tables = {f"{play} play": studies.stored_start_values(players, play) for play in ("strong", "random")}
        return viz.plot_start_values(tables, kind)

    return [
        *(
            Exhibit(
                f"play.fairness.size-{size}",
                f"Red's mean margin from {red} for each White cell, from stored self-play. Bold intervals hold 0. "
                "They describe this player, and not best play.",
                partial(fairness_map, size),
                full=size in (5, 6),
            )
            for size, red in MAPS.items()
        ),
        Exhibit("play.truth", "Stored self-play against perfect play.", lambda run: viz.plot_fairness_and_truth()),
        Exhibit("play.best-moves", "Tree search on solved positions, as stored.", lambda run: viz.plot_accuracy()),
        *(
            Exhibit(
                f"play.tsuro-{kind}-values",
                f"What each {kind} is worth among {players} players of Tsuro, as stored. Strong is 300 playouts.",
                partial(starts, kind, players),
                full=kind != "tile",
            )
            for kind, players in (("tile", 2), ("notch", 2), ("seat", 8))
        ),
        Exhibit("play.review", "The review of a sample game of Tumbleweed.", _review, full=True),
    ]


def _replays(games: int) -> str:
    return f"any change to the {games} replayed games"


def _margin(run: Run, size: int, nodes: int, seed: int, setup: Setup, number: int) -> int:
    task = EngineGames(Tumbleweed(size, voluntary_pass=False).start(), playing.Engine(nodes=nodes), seed, (), 1)
    return int(task.game(setup, number)[1])


def _margins(name: str, run: Run) -> Finding:
    table, dice, kept, again = stored(name), random.Random(run.seed_for(name)), [], []
    if "nodes" not in table:
        table = table.assign(size=table.attrs["size"], nodes=table.attrs["playouts"], seed=table.attrs["seed"])
    for settings, rows in table.groupby(["size", "nodes", "seed", table["margins"].map(len)]):
        for _, row in rows.sample(
            MARGINS[name][1] * (FULL if run.full else 1), replace=True, random_state=dice.getrandbits(32)
        ).iterrows():
            number = dice.randrange(len(row["margins"]))
            kept.append(row["margins"][number])
            again.append(run.once(_margin, *np.array(settings[:3]).tolist(), (row["red"], row["white"]), number))
    return exact(kept, again).by(How.SPOT_CHECKED, _replays(len(kept)))


def _against_truth(run: Run) -> Finding:
    """On size 3, the map's margins have a rank correlation of at least 0.7 with the solved ones."""
    table = findings.with_truth(summarised(stored("survey-3")))
    correlation = table["mean_margin"].corr(table["margin"], "spearman")
    ranked = Finding(f"at least {LEAST_CORRELATION}", f"{correlation:.2f}", bool(correlation >= LEAST_CORRELATION))
    replayed = _margins("survey-3", run)
    return all_of(ranked, replayed).by(How.SPOT_CHECKED, replayed.smallest_error)


def _evaluation(run: Run) -> Finding:
    """The engine's weights play the first stored games of size 5 again, and its curve gives the first forecast."""
    evaluation, survey = store.read("play/evaluation", Evaluation.of), stored("survey-5")
    red, white, margins = survey.iloc[0]
    start, engine = Tumbleweed(5).start(red, white), playing.Engine(nodes=survey.attrs["playouts"])
    dice = (game_dice(survey.attrs["seed"], (red, white), number) for number in range(len(margins)))
    again = [int(played(start, engine, each, evaluation, first_noise=MAP_NOISE)[1]) for each in dice]

    first = stored("forecasts").iloc[0]
    start = drawn_start(int(first["size"]), runs.forecast_dice(first["size"], first["game"]))
    heuristic = TumbleweedHeuristic(start, evaluation)
    odds = playing.Engine(nodes=runs.QUICK).analyse(start)["margin"].iloc[0] / heuristic.spread(heuristic.record(start))
    found = all_of(exact(margins, again), exact(first["chances"][0], round(1000 / (1 + math.exp(-odds)))))
    return found.by(How.SPOT_CHECKED, f"a change that alters one of {len(again)} games, or that forecast by 0.001")


def _forecast(run: Run, size: int, number: int) -> tuple[float, list[int]]:
    return runs.forecast_game(size, number)


def _calibration(run: Run) -> Finding:
    """In games that no fit used, the engine's chance of winning is within 10 points of the share won, in each tenth."""
    table = stored("forecasts")
    tenths = findings.calibration(table)
    gap = (tenths["win"] - tenths["won"]).abs().max()
    rows = table.groupby("size").sample(FULL if run.full else 1, random_state=run.seed_for("forecasts") % 2**32)
    again = [run.once(_forecast, size, game) for size, game in rows[["size", "game"]].to_numpy().tolist()]
    same = sum(
        game == (points, chances) for game, points, chances in zip(again, rows["points"], rows["chances"], strict=True)
    )
    found = Finding(f"a gap of at most {WIDEST_GAP:.0%}", f"{gap:.1%}", bool(gap <= WIDEST_GAP))
    return all_of(found, exact(f"{len(rows)} games agree", f"{same} games agree")).by(
        How.SPOT_CHECKED, _replays(len(rows))
    )


def _match(run: Run, name: str, games: int) -> list[float]:
    return runs.match_points(name, games, workers=run.workers)


def _strength(name: str, run: Run) -> Finding:
    results, row = stored("strength")["results"][name], findings.matches().loc[name]
    games = len(results) if run.full else 20 if name.startswith("tsuro") else 2
    found = f"{row['points']:.1%} in {len(results)} games ({row['low']:.1%} to {row['high']:.1%})"
    ahead = Finding("over half", found, bool(row["low"].item() > 0.5))
    return all_of(ahead, exact(results[:games], run.once(_match, name, games))).by(How.SPOT_CHECKED, _replays(games))


def _start_values(run: Run, players: int, playouts: int, games: int) -> pd.DataFrame:
    return studies.start_values(Tsuro(players), games, playouts, run.seed_for("starts"), run.workers)


def _fresh_starts(play: str, players: int, run: Run) -> pd.DataFrame:
    playouts, games = (0, 50_000) if play == "random" else (runs.START_PLAYOUTS, 200)
    return run.once(_start_values, players, playouts, games * (FULL if run.full else 1))


def _starts(play: str, players: int, run: Run) -> Finding:
    def quoted(table: Any, place: int | str) -> tuple[float, float]:
        row = table.loc["seat"].iloc[place] if isinstance(place, int) else table.loc["notch", place]
        return row["points"], row["se"]

    kept, fresh = studies.stored_start_values(players, play), _fresh_starts(play, players, run)
    parts = (sampled(quoted(kept, at), quoted(fresh, at), what=what) for what, at in QUOTED_STARTS.items())
    return all_of(*parts).by(How.SPOT_CHECKED)


def _seats(run: Run) -> Finding:
    """Under random play, the points of Tsuro's first and last seat, for 2, 4 and 8 players."""
    parts = []
    for players, theirs in reference("tsuro_statistics.json")["by_players"].items():
        ours = _fresh_starts("random", int(players), run).xs("seat")
        for seat in (0, -1) if players != "2" else (0,):
            share, row = theirs["win_share_by_seat"][seat], ours.iloc[seat]
            parts.append(sampled((share["mean"], share["se"]), (row["points"], row["se"]), what="a seat's points"))
    return all_of(*parts)


def _first_seat(run: Run, start: State) -> Any:
    return summarise(simulate(start, 100_000, run.seed_for(str(start)), run.workers)).loc["points_0"]


def _tiles(run: Run) -> Finding:
    """Under random play by eight, what it does to a player's points to be dealt the tile with four U-turns."""
    # Named in advance: the best or worst of 35 noisy values would be partly luck.
    tile, start = "01-23-45-67", Tsuro(8).start()
    kept = studies.stored_start_values(8, "random")
    forced, usual = run.once(_first_seat, start.play(f"draw {tile}")), run.once(_first_seat, start)
    change = forced["mean"] - usual["mean"], math.hypot(forced["se"], usual["se"])
    effect = kept["points"]["tile", tile] - 1 / 8, kept["se"]["tile", tile]
    return sampled(effect, change, what="the tile's points").by(How.SPOT_CHECKED)


def _self_play(run: Run, game: Game, games: int) -> Any:
    return playing.self_play(game, games, runs.PLAYOUTS, run.seed_for("lengths"), run.workers)


def _lengths(run: Run) -> Finding:
    """The stored length and branching of each game under tree search with 1,000 playouts."""
    parts = []
    for game, stored_games in runs.LENGTH_GAMES.items():
        kept, games = studies.strong_play(game) or {}, stored_games if run.full else stored_games // 30
        fresh = run.once(_self_play, game, games)
        for name in ("length", "branching"):
            # So few games cannot tell their own spread.
            error, mean = (
                kept[f"{name}_se"],
                np.average(fresh[name], weights=fresh["length"] if name != "length" else None),
            )
            found = mean, error * math.sqrt(stored_games / games)
            parts.append(sampled((kept[name], error), found, what=f"a {name} of {type(game).__name__}"))
    return all_of(*parts).by(How.SPOT_CHECKED)


def _fresh_accuracy(run: Run) -> pd.DataFrame:
    positions = random_positions(Tumbleweed(3), 12, 120 if run.full else 30, run.seed_for("accuracy"))
    return playing.search_accuracy(positions, [1000], run.seed, margin=True)


def _accuracy(run: Run) -> Finding:
    """How often tree search with 1,000 playouts keeps the solved margin, twelve random placements into size 3."""
    kept, fresh = stored("accuracy").xs("Tumbleweed size 3, best margin"), run.once(_fresh_accuracy)
    spread = 0.5  # the most that one position can have, since so few cannot tell it
    shares = ((table["found"][1000], spread / math.sqrt(table["positions"][1000])) for table in (kept, fresh))
    return sampled(*shares, what="the share found").by(How.SPOT_CHECKED)


def _review(run: Run) -> Any:
    record = read_game(sample_file("tumbleweed_game.json"))
    return viz.plot_review(playing.review(record, seed=run.seed, workers=run.workers))
