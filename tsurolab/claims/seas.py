"""Claims about Tsuro of the Seas, and about house rules."""

import math
from fractions import Fraction
from functools import cache, partial
from itertools import product

import numpy as np
import pandas as pd

from tsurolab import viz
from tsurolab.analysis.house_rules import compare_rules
from tsurolab.analysis.house_rules.comparison import estimate_of, games_under
from tsurolab.analysis.random_play import simulate
from tsurolab.analysis.random_play.summary import mean_and_error
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, How, Run, all_of, exact, sampled
from tsurolab.claims.random_play import TWO_ENGINES, by_both_engines, random_games
from tsurolab.games.parsing import parse_state
from tsurolab.games.protocol import Game, as_state
from tsurolab.games.seas.game import Seas
from tsurolab.games.seas.state import SeasState
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.studies.house_rules import notch_points, square_risks, stored_comparison
from tsurolab.studies.house_rules.runs import PARTS, PLAYOUTS, SEED, stored_parts, studies, unverified_variants
from tsurolab.theory.seas.cycle import find_cycle

GAMES, PYTHON_GAMES = 40_000, 80
TOO_SURE = "a standard error under half of what its parts show"
ROUNDING = 1e-5  # more than a stored mean can have lost
SHIPS, HANDS = [(0, 3, 0), (6, 6, 4)], [["05-14-27-36"], ["04-15-26-37"]]
AROUND = ["1,3 gold1 N", "0,2 gold2 N", "5,5 gold3 N", "0,4 gold5 N"]
ACT = Fraction(16, 36)

# Set-ups with seat 0 on notch 0,3,0, and the chance that it sinks before its first tile. See docs/findings/seas.md.
FIRST_TILE = {
    "surrounded": ("daikaiju lie on three sides of its square", Seas(), AROUND, ACT * Fraction(2, 6)),
    "dice-reach-the-edge": (
        "daikaiju lie on three sides of its square, and the dice name the lines 0 to 5",
        Seas(dice=range(6)),
        AROUND,
        ACT * (Fraction(2, 6) + Fraction(1, 6) / 32),
    ),
    "blocked": (
        "a daikaiju lies on its square",
        Seas(),
        ["0,3 gold1 N", "3,1 gold2 N", "3,5 gold3 N", "5,3 gold4 N"],
        1 - ACT * Fraction(4, 6),
    ),
}


def claims() -> list[Claim]:
    derived = "a derivation, and the Python rules"
    return [
        Claim.of(_acting_rolls, "seas.acting-rolls", Basis.TWO_WAYS, derived),
        *(
            Claim(
                f"seas.first-tile.{name}",
                f"Where {setting}, a ship sinks before its first tile with probability {chance}.",
                Basis.TWO_WAYS,
                "a derivation, the Python rules' whole tree, and the kernel's random games",
                partial(_first_tile, name),
            )
            for name, (setting, _, _, chance) in FIRST_TILE.items()
        ),
        Claim.of(
            _one_daikaiju, "seas.first-tile.one-daikaiju", Basis.TWO_WAYS, "a derivation, and the kernel's random games"
        ),
        Claim.of(_cycles, "seas.infinite-tree", Basis.TWO_WAYS, "a construction, and its replay from the moves' texts"),
        *(
            Claim(
                f"seas.{players}-ships.{measure.replace('_', '-')}",
                f"Uniformly random play by {players} ships: the mean {meaning}.",
                Basis.ESTIMATE,
                TWO_ENGINES,
                partial(by_both_engines, Seas(players), PYTHON_GAMES, GAMES, measure),
                full=players != 4,
            )
            for players in (2, 4, 8)
            for measure, meaning in {
                "length": "number of tiles laid",
                "branching": "number of legal placements",
                "lost_edge": "number of ships lost at the edge",
                "lost_rammed": "number of ships that sail into a daikaiju",
                "lost_crushed": "number of ships that a daikaiju steps onto",
                "lost_blocked": "number of ships blocked by a daikaiju",
            }.items()
        ),
        *(
            Claim(
                f"seas.spoils.{spoils}",
                f"Uniformly random Tsuro for 8 players with spoils={spoils!r}: the mean length.",
                Basis.ESTIMATE,
                TWO_ENGINES,
                partial(by_both_engines, Tsuro(8, spoils=spoils), PYTHON_GAMES, GAMES, "length"),
                full=True,
            )
            for spoils in ("swap", "pick")
        ),
        *(
            Claim(
                f"seas.stored.{name}",
                f"The stored comparison {name} follows from its {PARTS} parts, of which the first is played again.",
                Basis.ESTIMATE,
                "a stored run, and its first games from their seed; in the full run, a fifth as many new games too",
                partial(_stored, name),
            )
            for name in studies()
        ),
    ]


def headlines() -> list[Headline]:
    def skill() -> str:
        rows = stored_comparison("skill-4").table.loc["searcher_points"]
        points = {rules: "{mean:.0%} ({low:.0%} to {high:.0%})".format_map(row) for rules, row in rows.iterrows()}
        return (
            "The monsters of Tsuro of the Seas, the daikaiju, blunt skill: a searching player among three random ones "
            f"takes {points['daikaiju']} of the points with them, and {points['no daikaiju']} without."
        )

    known = "2,000 stored games under each rule set, with 95% intervals. This run plays the first 100 again."
    return [Headline(skill, known, "seas.skill", ("seas.stored.skill-4",))]


def charts() -> list[Exhibit]:
    def games(run: Run, **sets: Seas) -> dict[str, pd.DataFrame]:
        return {name: run.once(random_games, game, GAMES, True) for name, game in sets.items()}

    ships = {f"{players} ships": Seas(players) for players in (2, 4, 8)}
    shown = ["length", "lost_edge", "lost_blocked", "points_0"]
    return [
        Exhibit(
            "seas.losses",
            "The Seas under uniformly random play: how ships are lost.",
            lambda run: viz.plot_losses(games(run, **ships)),
        ),
        Exhibit(
            "seas.lengths",
            "The Seas under uniformly random play: tiles laid in a game.",
            lambda run: viz.plot_lengths(games(run, **ships, **{"4 ships, no daikaiju": Seas(4, daikaiju=False)})),
            full=True,
        ),
        Exhibit(
            "seas.notches",
            "Four ships under uniformly random play: the mean points of whoever starts on each notch.",
            lambda run: viz.plot_notch_points(notch_points(Seas(4), 3 * GAMES, run.seed, run.workers)),
        ),
        Exhibit(
            "seas.squares",
            "Four ships under uniformly random play: the share of tiles on each square that were a lost ship's last.",
            lambda run: viz.plot_square_risks(square_risks(Seas(4), GAMES, run.seed, run.workers)),
            full=True,
        ),
        Exhibit(
            "seas.unverified",
            "Four ships under uniformly random play, with each unverified choice made another way.",
            lambda run: viz.plot_comparison(
                compare_rules(unverified_variants(Seas(4)), shown, GAMES // 2, run.seed, run.workers)
            ),
        ),
        Exhibit(
            "seas.skill",
            "A stored run: the points of one searcher against three random players. With no skill they would be 0.25.",
            lambda run: viz.plot_comparison(stored_comparison("skill-4").only("searcher_points")),
        ),
        Exhibit(
            "seas.house-rules",
            "A stored run: each seat's points in uniformly random Tsuro for four, under each house rule.",
            lambda run: viz.plot_comparison(
                stored_comparison("tsuro-random").only(*(f"points_{seat}" for seat in range(4)))
            ),
        ),
    ]


def _acting_rolls(run: Run) -> Finding:
    """The daikaiju act on 16 of the 36 rolls."""
    state = Seas().start(SHIPS, HANDS, AROUND)
    counted = Fraction(sum(6 <= gold + blue <= 8 for gold, blue in product(range(1, 7), repeat=2)), 36)
    return exact(ACT, counted, sum(odds for roll, odds in state.chances() if state.after(roll).phase == "die"))


def sinks_before_laying(start: SeasState) -> Fraction:
    """The chance that the mover's ship is lost before the next tile is laid, summed over the tree."""

    @cache
    def chance(state: SeasState) -> Fraction:
        if state.pawns[start.mover] is None or state.phase == "lay":
            return Fraction(state.pawns[start.mover] is None)
        return sum((odds * chance(state.after(move)) for move, odds in state.chances()), Fraction(0))

    return chance(start)


def _sunk_at_once(run: Run, start: SeasState, games: int) -> tuple[float, float]:
    played = simulate(start, games, run.seed_for(str(start)), run.workers)
    return mean_and_error(played["length"] == 0)


def _first_tile(name: str, run: Run) -> Finding:
    _, game, daikaiju, chance = FIRST_TILE[name]
    start = game.start(SHIPS, HANDS, daikaiju)
    return all_of(
        exact(chance, sinks_before_laying(start), what="the Python rules' chance"),
        sampled((float(chance), 0), _sunk_at_once(run, start, GAMES), what="the kernel's"),
    )


def _one_daikaiju(run: Run) -> Finding:
    """One daikaiju, placed by the dice, sinks a ship on a middle notch before its first tile once in 243 games."""
    chance = Fraction(2, 36) * ACT * Fraction(1, 6)
    return sampled((float(chance), 0), _sunk_at_once(run, Seas(at_start=1, minimum=0).start(SHIPS, HANDS), 4 * GAMES))


def _cycles(run: Run) -> Finding:
    """For 2 to 8 ships a game can come back to a position with positive probability, so the tree is infinite."""
    return exact(list(range(2, 9)), [players for players in range(2, 9) if cycle_replays(Seas(players))])


def cycle_replays(game: Seas) -> bool:
    """Whether `find_cycle` gives moves that are each among the legal ones, and that come back to a position."""
    if (cycle := find_cycle(game)) is None:
        return False
    states = [game.start()]
    for text in cycle.moves:
        moves = {str(move): move for move in states[-1].legal_moves()}
        if text not in moves:
            return False
        states.append(states[-1].after(moves[text]))
    again = parse_state(str(states[-1])) == states[cycle.lead_in]
    return again and cycle.lead_in < len(cycle.moves) and cycle.probability > 0


def _first_part(run: Run, game: Game, games: int, play: str) -> pd.DataFrame:
    return games_under(as_state(game, passes=False), games // PARTS, SEED, play, PLAYOUTS, workers=run.workers)


def _stored(name: str, run: Run) -> Finding:
    (rule_sets, games, play), parts = studies()[name], stored_parts(name)
    rows = stored_comparison(name).table.to_dict("index")
    headline = "searcher_points" if play == "one searcher" else "points_0"
    faults, findings = [], []
    for (measure, label), means in parts.items():
        row, played = rows[measure, label], run.once(_first_part, rule_sets[label], games, play)
        first = estimate_of(played, measure, measure).mean
        whole = np.average(means, weights=parts["length", label] if measure == "branching" else None)
        spread = np.std(means, ddof=1) / math.sqrt(PARTS)
        holds = {
            "its first part": abs(first - means[0]) <= ROUNDING,
            "its mean": abs(whole - row["mean"]) <= ROUNDING and (row["games"], len(means)) == (games, PARTS),
            # A searcher that takes each seat in turn evens the parts out, so they may vary less than the error says.
            "its error": np.isnan(row["low"]) or 1 / 4 < spread / row["se"] < 2,
        }
        faults += [f"{measure} under {label}: {what} is wrong" for what, held in holds.items() if not held]
        if measure == headline:
            error = row["se"] * math.sqrt(PARTS - 1)  # of the first part's distance from the whole
            findings.append(sampled((row["mean"], 0), (first, error), what=f"{headline}, through its other parts"))
    if run.full:
        findings.append(_against_new_games(name, run))
    agreed = f"{len(parts)} means agree"
    catches = (("a mean, alone or with its first part", 2 * ROUNDING), *all_of(*findings).catches, (TOO_SURE, 0))
    found = (
        faults[0] if faults else next((f"{one.found}, not {one.expected}" for one in findings if not one.passed), "")
    )
    return Finding(agreed, found or agreed, not found and bool(findings), How.SPOT_CHECKED, catches)


def _against_new_games(name: str, run: Run) -> Finding:
    rule_sets, games, play = studies()[name]
    wanted = ["searcher_points"] if play == "one searcher" else ["length", "points_0"]
    fresh = compare_rules(rule_sets, wanted, games // 5, run.seed_for(name), run.workers, play=play, playouts=PLAYOUTS)
    old, new = (found.only(*wanted).table for found in (stored_comparison(name), fresh))
    return all_of(
        *(sampled((old["mean"][at], old["se"][at]), (new["mean"][at], new["se"][at]), what=at[0]) for at in old.index)
    )
