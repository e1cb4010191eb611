"""Claims about the reduction that shows Tumbleweed with walls to be PSPACE-hard."""

from functools import partial
from itertools import product
from random import Random

from tsurolab import viz
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, How, Run, all_of, exact
from tsurolab.reductions import FormulaGame, all_gadgets, cell_bound, playable_cells, reduce
from tsurolab.reductions.opponents import OPPONENTS
from tsurolab.studies.reduction import (
    SCALING_SIZES,
    larger_games,
    random_qbf,
    small_games,
    stored,
    tally,
    three_cnf,
    trial_sets,
    try_game,
)

BOTH_WAYS = "the formula's solver, against whole games on the compiled boards"
EXAMPLE = FormulaGame([[1, 3], [2, 3]])
QUICK_QBFS, ALL_QBFS = 100, 500
PLAYED_AGAIN = 2


def claims() -> list[Claim]:
    won = "the board is certified, and the predicted side beats a random, a greedy, a skipping and a cheating opponent"
    return [
        Claim(
            "reduction.translation",
            "A seeded QBF is true exactly when True wins its positive CNF game.",
            Basis.TWO_WAYS,
            "evaluating the QBF, against solving the game",
            _translation,
        ),
        Claim(
            "reduction.gadgets",
            "Each gadget behaves as the proof says, on every board that its small position can reach "
            "(a crossing, within the four placements that its facts speak of).",
            Basis.TWO_WAYS,
            "the proof, against exhaustive search under the rules",
            _gadgets,
        ),
        Claim(
            "reduction.read-back",
            "Every positive CNF game on up to three variables is read back from its board alone.",
            Basis.TWO_WAYS,
            "the compiler, against a certificate that shares no layout code",
            lambda run: _read_back(run, small_games()),
        ),
        Claim(
            "reduction.million-cells",
            "A game of 25 variables and 25 clauses of three compiles, and is read back from its board.",
            Basis.TWO_WAYS,
            "the compiler, against the certificate",
            lambda run: _read_back(run, [three_cnf(25, run.seed)]),
        ),
        Claim(
            "reduction.size",
            "The most playable cells for three variables and two clauses; all are within the polynomial bound.",
            Basis.TWO_WAYS,
            "a count without building, against the built boards",
            _size,
        ),
        Claim("reduction.winner", f"On six games, true and false, {won}.", Basis.TWO_WAYS, BOTH_WAYS, _winner),
        Claim(
            "reduction.wrong-clock",
            "With the clocks one move shorter or longer, the certificate refuses and the strategy is beaten.",
            Basis.TWO_WAYS,
            "the certificate, against whole games under the rules",
            _wrong_clock,
        ),
        Claim.of(_scaling, "reduction.stored-sizes", Basis.TWO_WAYS, "the built boards as stored, against the layout"),
        Claim.of(_stored_trials, "reduction.stored-trials", Basis.TWO_WAYS, BOTH_WAYS),
        *(
            Claim(f"reduction.trial.{name}", statement, Basis.TWO_WAYS, BOTH_WAYS, partial(_trial, name), full=True)
            for name, statement in (
                ("small", f"On every game of up to three variables, {won}."),
                ("larger", f"On 200 seeded games of 4 to 7 variables, {won}."),
                ("short-clocks", "With short clocks, no board of 30 true games is certified, and White beats Red."),
                ("long-clocks", "With long clocks, no board of 30 false games is certified, and Red beats some."),
            )
        ),
    ]


def headlines() -> list[Headline]:
    return [
        Headline(
            "Tumbleweed from any stacks, on any size of board, is PSPACE-complete, even without neutral stacks.",
            "By two written proofs, which this run does not check; Lear Bahack proved such a theorem first, with "
            "neutral stacks. This run searches each gadget, reads boards back as their formulas, and plays on them.",
            "reduction.board",
            ("reduction.gadgets", "reduction.read-back", "reduction.winner", "full_board.*"),
        )
    ]


def charts() -> list[Exhibit]:
    return [
        Exhibit(
            "reduction.board",
            f"The board of {EXAMPLE}. Every blank cell is a neutral 6-stack.",
            lambda _: viz.plot_reduction(reduce(EXAMPLE)),
        ),
        Exhibit(
            "reduction.gadget-boards", "Each gadget, in the position that is searched.", lambda _: viz.plot_gadgets()
        ),
        Exhibit(
            "reduction.race",
            f"The race on the board of {EXAMPLE}. White moves first, and each side's moves are numbered.",
            lambda _: viz.plot_race(reduce(EXAMPLE)),
        ),
        Exhibit(
            "reduction.growth",
            "Playable cells and CPU time against the formula's size, from a stored run.",
            lambda _: viz.plot_reduction_growth(),
        ),
    ]


def _share(what: str, total: int, found: int) -> Finding:
    return exact(f"{total:,} {what}", f"{found:,} {what}", what="these cases")


def _translation(run: Run) -> Finding:
    qbfs = [random_qbf(run.seed_for("qbfs") + index) for index in range(ALL_QBFS if run.full else QUICK_QBFS)]
    return _share("agree", len(qbfs), sum(qbf.is_true() == qbf.to_game().true_wins() for qbf in qbfs))


def _gadgets(_: Run) -> Finding:
    facts = [holds for gadget in all_gadgets().values() for holds in gadget.search().facts.values()]
    return _share("facts hold", len(facts), sum(facts))


def _is_read_back(_: Run, game: FormulaGame, clock_error: int) -> bool:
    return bool(try_game(game, clock_error, opponents=())["certified"][0])


def _read_back(run: Run, games: list[FormulaGame]) -> Finding:
    return _share("read back", len(games), sum(run.once(_is_read_back, game, 0) for game in games))


def two_clause_games() -> list[FormulaGame]:
    """Every game of three variables and two clauses."""
    clauses = [[variable for variable in (1, 2, 3) if bits >> (variable - 1) & 1] for bits in range(8)]
    return [FormulaGame(pair, 3) for pair in product(clauses, repeat=2)]


def _size(_: Run) -> Finding:
    games, bound = two_clause_games(), cell_bound()
    built = [len(reduce(game).state.board) for game in games]
    within = sum(cells <= int(bound(3, 2, game.occurrences)) for cells, game in zip(built, games, strict=True))
    return all_of(exact(max(map(playable_cells, games)), max(built)), _share("within the bound", len(games), within))


def _all_won(totals: dict[str, int]) -> Finding:
    formulas, won = totals["formulas"], sum(totals[f"beat {opponent}"] for opponent in OPPONENTS)
    return all_of(_share("certified", formulas, totals["certified"]), _share("won", len(OPPONENTS) * formulas, won))


def _winner(run: Run) -> Finding:
    modest = (game for game in larger_games(run.seed) if playable_cells(game) < 2500)
    true = next(game for game in modest if game.true_wins())
    false = next(game for game in modest if not game.true_wins())
    return _all_won(tally([EXAMPLE, FormulaGame([[2], [1]]), FormulaGame([[1]]), FormulaGame([[1], []]), true, false]))


def _wrong_clock(_: Run) -> Finding:
    tallies = tally([EXAMPLE], clock_error=-1), tally([FormulaGame([[2], [1]])], clock_error=1)
    refused, beaten = (sum(1 - totals[name] for totals in tallies) for name in ("certified", "beat cheater"))
    return all_of(_share("refused", 2, refused), _share("beaten", 2, beaten))


def _scaling(_: Run) -> Finding:
    """The stored numbers of playable cells, for 3 to 45 variables and as many clauses of three."""
    kept, counted = stored("scaling"), [(size, playable_cells(three_cnf(size))) for size in SCALING_SIZES]
    finding = exact(counted, [(row["variables"], row["cells"]) for row in kept])
    return finding.by(How.RECOMPUTED, "any error in the cells, and none in the times, which depend on the machine")


def _recounted(run: Run) -> dict[str, dict[str, int]]:
    """Each trial's counts. Where the proof gives every game's winner, a few boards are played to see."""
    counts = {}
    for name, (games, error) in trial_sets().items():
        if error > 0:  # the proof does not say how many of these the strategy wins
            counts[name] = tally(games, error)
            continue
        chosen = Random(run.seed_for(name)).sample(games, PLAYED_AGAIN)
        played = {key: won for key, won in tally(chosen, error).items() if key.startswith("beat")}
        counts[name] = {
            "formulas": len(games),
            "true": sum(game.true_wins() for game in games),
            "certified": sum(run.once(_is_read_back, game, error) for game in games),
            **({} if error else {"cells": sum(map(playable_cells, games))}),
            **{key: won * len(games) // PLAYED_AGAIN for key, won in played.items()},
        }
    return counts


def _stored_trials(run: Run) -> Finding:
    """The stored trials have the right numbers of boards, of true ones, of certified ones and of games won."""
    kept = stored("trials")
    same = [kept[name][key] == count for name, counts in run.once(_recounted).items() for key, count in counts.items()]
    catches = f"any change to these counts; a loss stored as a win, only on {PLAYED_AGAIN} boards of each set"
    return _share("counts agree", len(same), sum(same)).by(How.SPOT_CHECKED, catches)


def _trial(name: str, _: Run) -> Finding:
    name = name.replace("-", " ")
    games, error = trial_sets()[name]
    totals = tally(games, error)
    if not error:
        return _all_won(totals)
    expected, found = (len(games) - counts["beat cheater"] for counts in (stored("trials")[name], totals))
    refused = _share("refused", len(games), len(games) - totals["certified"])
    return all_of(refused, _share("beaten", expected, found)).by(How.RECOMPUTED)
