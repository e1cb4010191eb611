"""Claims about the reduction that shows Tsuro to be PSPACE-hard."""

from collections.abc import Iterable
from functools import partial

from tsurolab import viz
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, How, Run, all_of, exact
from tsurolab.reductions import reduce
from tsurolab.studies import tsuro_hardness as study
from tsurolab.studies.reduction import stored
from tsurolab.studies.tsuro_hardness import ASYMMETRIC, BREAKS, DIFFER, ONE_WAY, SMALLEST, TRIALS, agrees

EXAMPLE = DIFFER[0]
SEARCH = "evaluating the formula, against a search of the board that knows only the rules"
RULES = "the proof, against whole games under the rules"
CYCLES = "listing the graph's cycles, against a search of the board"
SLOW_TRIAL = "three-variables"  # each of its cases takes seconds
SOURCES = {"played": RULES, "reached": RULES, "hands": RULES, "one-player": CYCLES}


def claims() -> list[Claim]:
    listed = [
        (_solved, "solved", SEARCH, False),
        (_played, "played", RULES, False),
        (_reached, "reached", RULES, False),
        (_hands, "hands", RULES, False),
        (_one_player, "one-player", CYCLES, False),
        (_size, "size", "the layout's arithmetic, against the tiles on each board", False),
        (_broken, "broken", "the certificate, against a search that knows only the rules", False),
        (_stored_trials, "stored-trials", "the stored counts, against the cases listed afresh", False),
    ]
    return [
        *(Claim.of(check, f"tsuro_reduction.{name}", Basis.TWO_WAYS, how, full) for check, name, how, full in listed),
        *(
            Claim(
                f"tsuro_reduction.trial-{name}",
                f"{cases}: the board behaves as the proof says in every case.",
                Basis.TWO_WAYS,
                SOURCES.get(name, SEARCH),
                partial(_trial, name),
                full=True,
            )
            for name, cases in TRIALS.items()
        ),
    ]


def headlines() -> list[Headline]:
    return [
        Headline(
            "Two-player Tsuro with an open pool, on any size of board, is PSPACE-complete, even with one kind of tile.",
            "By a written proof, whose main step is checked in Lean. This run checks neither. It builds the boards of "
            "small formulas, reads each back, and searches them under the rules.",
            "tsuro_reduction.graph",
            ("tsuro_reduction.solved", "tsuro_reduction.played", "tsuro_reduction.broken"),
        )
    ]


def charts() -> list[Exhibit]:
    return [
        Exhibit(
            "tsuro_reduction.graph",
            f'The graph of "{EXAMPLE.in_words()}".',
            lambda _: viz.plot_tsuro_reduction(reduce(EXAMPLE, to="tsuro"), graph=True),
        ),
        Exhibit(
            "tsuro_reduction.board",
            "Its board. The coloured squares are empty, and the pawns' trails are left out.",
            lambda _: viz.plot_tsuro_reduction(reduce(EXAMPLE, to="tsuro")),
        ),
        Exhibit("tsuro_reduction.growth", "How the boards grow.", lambda _: viz.plot_tsuro_reduction_growth()),
    ]


def _all(what: str, results: Iterable[bool]) -> Finding:
    found = list(results)
    return exact(f"{len(found):,} {what}", f"{sum(found):,} {what}", what="these cases")


def _tile(run: Run) -> object:
    return ASYMMETRIC[run.seed % len(ASYMMETRIC)]


def _solved(run: Run) -> Finding:
    """The Tsuro boards of a true and a false formula, with all 35 tiles and with one, are read back as their formulas,
    and Red wins just the true one's."""
    return _all("agree", (agrees(formula, tiles) for formula in SMALLEST for tiles in (None, _tile(run))))


def _played(run: Run) -> Finding:
    """The proof's strategy beats each kind of opponent, as Red and as Blue."""
    return _all("won", (won for formula in SMALLEST for won in study.games_won(formula, [run.seed])))


def _reached(_: Run) -> Finding:
    """A legal game leads from an empty board to a formula's position."""
    return _all("reached", [study.is_reached(reduce(SMALLEST[0], to="tsuro"))])


def _hands(run: Run) -> Finding:
    """With hands and a pile of one kind of tile, the same side wins."""
    return _all("won", (study.wins_with_hands(formula, _tile(run), run.seed) for formula in SMALLEST))


def _one_player(_: Run) -> Finding:
    """On up to four vertices, one pawn can visit every hole of a graph's board exactly when the graph has a
    Hamiltonian cycle."""
    return _all("agree", (study.finds_cycle(g) == study.is_hamiltonian(g) for g in study.graphs_of_degree_three(4)))


def _size(_: Run) -> Finding:
    """No board for one variable and one clause has over 2,000 tiles."""
    # `limit` is held against the arithmetic before any tile is laid.
    boards = (reduce(formula, 2000, to="tsuro", tiles=ONE_WAY).state.board for formula in study.one_clause())
    return _all("within", (len(board) <= 2000 for board in boards))


def _outcomes(_: Run) -> dict[str, dict[str, object]]:
    return {name: dict(zip(("premise", "wrong"), fault.outcome(), strict=True)) for name, fault in BREAKS.items()}


def _broken(run: Run) -> Finding:
    """Each way of breaking the construction is refused by the certificate, and all but one change a winner."""
    found, kept = run.once(_outcomes), stored("tsuro")["breaks"]
    return all_of(
        _all("refused", (bool(outcome["premise"]) for outcome in found.values())),
        exact(f"{len(BREAKS) - 1} change", f"{sum(bool(outcome['wrong']) for outcome in found.values())} change"),
        _all("as stored", (found.get(name) == kept.get(name) for name in found.keys() | kept.keys())),
    ).by(How.RECOMPUTED)


def _recounted(run: Run, name: str) -> dict[str, int]:
    """A trial's counts if the proof is right, which one of its cases is tried to see."""
    answers, checks = zip(*study.trial_cases(name), strict=True)
    failed = name != SLOW_TRIAL and not checks[run.seed_for(name) % len(checks)]()
    return {"cases": len(answers), "true": sum(answers), "passed": len(answers) - failed}


def _stored_trials(run: Run) -> Finding:
    """The stored trials have the right numbers of cases and of true ones, and every case passed."""
    kept = stored("tsuro")["trials"]
    catches = "any change to a count; a failure stored as a pass, only in the one case tried of each quick trial"
    return _all("trials agree", (kept[name] == run.once(_recounted, name) for name in TRIALS)).by(
        How.SPOT_CHECKED, catches
    )


def _trial(name: str, _: Run) -> Finding:
    kept, found = stored("tsuro")["trials"][name], study.trial(name)
    counts = f"{kept['cases']} pass, {kept['true']} true", f"{found['passed']} pass, {found['true']} true"
    return exact(*counts).by(How.RECOMPUTED)
