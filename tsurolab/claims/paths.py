"""Claims about paths and loops on tiled boards."""

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from tsurolab import paths, viz
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, How, Run, all_of, exact, near, sampled
from tsurolab.games.path_board import Place
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.paths.uniform_matrix import DIGIT_BITS, PAIRINGS, loops_in_all_tilings
from tsurolab.studies import store
from tsurolab.studies.crosschecks import paths as second
from tsurolab.studies.paths.runs import stored_means, stored_sample, stored_witnesses
from tsurolab.tiles import all_tiles

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BOARDS = 300_000
# From the proof in the write-up: for 2 to 8 players, with hands and then with an open pool.
SHORTEST_GAMES = [1, 1, 2, 2, 2, 2, 3, 1, 1, 2, 2, 3, 3, 3]
FREE = "With an independent, uniform pairing on each square"
CHECKED = "a stored witness, checked by the Python rules"

PICTURES = {
    "all_survive": "A game in which all eight pawns survive. Pawns are at their starts; tiles carry move numbers.",
    "longest_path": "The longest path from a notch with the 35 tiles.",
    "most_loops": "The most closed loops with the 35 tiles.",
}


def claims() -> list[Claim]:
    two_ways = [
        ("tiny-boards", f"{FREE}, 1 by 2 has 1/49 loops on average and 2 by 2 has 27988/300125.",
         "listing boards, and the transfer matrix", _tiny_boards),
        ("four-by-four", f"{FREE}, the mean number of loops on 4 by 4.",
         "summing over single loops, and the transfer matrix", _four_by_four),
        ("six-by-six", f"{FREE}, 6 by 6 has 1.832049170379 loops on average.",
         "the transfer matrix, and sampling", _six_by_six),
        ("eight-by-eight", f"{FREE}, 8 by 8 has 3.582221533708 loops on average, and the stored table is right.",
         "the stored table, the transfer matrix (for width 8, modulo 2^40), and sampling", _eight_by_eight),
        ("strips", f"{FREE}, long strips have 5/231 loops a square at width 1, and 0.0396997 at width 2.",
         "generating functions from the transfer matrix, and summing over single loops", _strips),
        ("one-path", f"{FREE}, where a path ends and how long it is: the law on 1 by 2, and the mean length on 3 by 3.",
         "a transfer matrix, against listing and sampling", _one_path),
        ("box-loops", "The 35 tiles, laid at random on 6 by 6, make 1.57 loops on average, as in our stored sample.",
         "sampling with the Python board, and with the kernel", _box_loops),
        ("all-survive", "All eight players can win a game of 35 tiles, with a legal deal and draws.",
         f"annealing, and {CHECKED}", _all_survive),
        ("longest-path", "The longest path from a notch with the 35 tiles has 115 crossings, and that is optimal.",
         f"{CHECKED}; a bound by counting tiles, and as an assignment problem", _longest_path),
        ("most-loops", "The 35 tiles make at most 22 closed loops, and can make 22.",
         f"{CHECKED}; a Lagrangian search, which the full run repeats with a second program", _most_loops),
        ("shortest-game", "The shortest games for 2 to 8 players take 1, 1, 2, 2, 2, 2, 3 tiles; with an open pool, "
         "1, 1, 2, 2, 3, 3, 3.", "stored games, checked by the Python rules; a proof, and exhaustive search",
         _shortest_games),
        ("one-tile", "One tile can put out all 8 pawns, or 6 if its player stays in. Neither can be beaten.",
         "stored witnesses, checked by the Python rules, and counting ports", _one_tile),
    ]  # fmt: skip
    return [
        *(Claim(f"paths.{name}", text, Basis.TWO_WAYS, source, check) for name, text, source, check in two_ways),
        Claim(
            "paths.six-by-six-again",
            "The mean number of loops on 6 by 6 is the same fraction by a second program.",
            Basis.TWO_WAYS,
            "two programs for the transfer matrix, which share its argument but no code",
            lambda run: _agree("fractions", second.second_mean_loops(6), paths.expected_loops(6, 6)),
            full=True,
        ),
        Claim(
            "paths.eight-by-eight-again",
            "The stored means for width 8 are what the transfer matrix gives.",
            Basis.TWO_WAYS,
            "the stored table, whose other widths agree with it, and a fresh run",
            lambda run: _agree("fractions", stored_means()[7], paths.loops_by_length(8, 8)[1:]).by(How.RECOMPUTED),
            full=True,
        ),
        Claim(
            "paths.most-loops-again",
            "No board of the 35 tiles has 23 loops, by a second program.",
            Basis.TWO_WAYS,
            "two programs for the Lagrangian search, which share its argument and multipliers but no code",
            _most_loops_again,
            full=True,
        ),
    ]


def headlines() -> list[Headline]:
    return [
        Headline(sentence, known, f"paths.{name}-witness", (f"paths.{name}",))
        for name, sentence, known in (
            (
                "longest-path",
                "The 35 tiles on 6 by 6 make a path of at most 115 crossings.",
                "This board has 115, and counting the tiles' arcs shows that none has more.",
            ),
            (
                "most-loops",
                "The 35 tiles on 6 by 6 make at most 22 closed loops.",
                "This board has 22, and an exhaustive search, repeated in this run, finds none with more.",
            ),
            (
                "all-survive",
                "All eight pawns can survive a legal game of Tsuro.",
                "The rules replay this game, with its deal and draws.",
            ),
        )
    ]


def charts() -> list[Exhibit]:
    return [
        Exhibit(
            "paths.loop-counts", "Loops with the real box, and with independent pairings.", partial(_compared, "loops")
        ),
        Exhibit("paths.path-lengths", "The longest path in the same two models.", partial(_compared, "longest_path")),
        Exhibit("paths.loops-per-square", "Loops per square on strips.", lambda run: viz.plot_loops_per_square()),
        *(
            Exhibit(f"paths.{name.replace('_', '-')}-witness", text, partial(_drawn, name))
            for name, text in PICTURES.items()
        ),
    ]


def _compared(measure: str, run: Run) -> "Figure":
    return viz.plot_box_against_independent(measure, boards=BOARDS, seed=run.seed_for(measure), workers=run.workers)


def _drawn(name: str, run: Run) -> "Figure":
    return viz.plot_witness(stored_witnesses(name)[0])


def _decimals(means: list[Fraction]) -> list[str]:
    return [f"{float(mean):.12f}" for mean in means]


def _mean(values: Any) -> tuple[float, float]:
    return float(np.mean(values)), float(np.std(values, ddof=1) / np.sqrt(len(values)))


def _sample(run: Run, size: int, independent: bool = True) -> Any:
    seed = run.seed_for(f"boards {size} {independent}")
    return paths.sample_boards(size, size, independent=independent, boards=BOARDS, seed=seed, workers=run.workers)


def _agree(what: str, first: object, other: object) -> Finding:
    return exact(f"equal {what}", f"{'equal' if first == other else 'unequal'} {what}")


def _tiny_boards(run: Run) -> Finding:
    listed = [second.listed_loops(rows, 2) for rows in (1, 2)]
    means = [sum(loops * chance for loops, chance in law.items()) for law in listed]
    return all_of(
        exact([Fraction(1, 49), Fraction(27988, 300125)], means, [paths.expected_loops(rows, 2) for rows in (1, 2)]),
        _agree("laws", listed, [paths.loop_distribution(rows, 2) for rows in (1, 2)]),
    )


def _four_by_four(run: Run) -> Finding:
    return exact(sum(paths.loop_lengths(4, 4).values()), paths.expected_loops(4, 4))


def _six_by_six(run: Run) -> Finding:
    mean = paths.expected_loops(6, 6)
    return all_of(
        exact(["1.832049170379"], _decimals([mean]), what="its 12 decimals"),
        sampled((float(mean), 0), _mean(_sample(run, 6).loops), what="the sampled mean"),
    )


def _totals(run: Run, width: int) -> list[int]:
    return loops_in_all_tilings(width, 8, last_digit=width == 8)[1:]


def _eight_by_eight(run: Run) -> Finding:
    means = stored_means()
    totals = [[mean * PAIRINGS ** (w * n) for n, mean in enumerate(row, 1)] for w, row in enumerate(means, 1)]
    totals[7] = [total % 2**DIGIT_BITS for total in totals[7]]
    return all_of(
        exact(["3.582221533708"], _decimals(means[7][7:])),
        sampled((float(means[7][7]), 0), _mean(run.once(_sample, 8).loops)),
        _agree("tables", totals, [run.once(_totals, width) for width in range(1, 9)]),
        _agree("transposes", means, [list(column) for column in zip(*means, strict=True)]),
    ).by(How.RECOMPUTED, "any error, but for a chance of 1 in 10^12 on 8 by 8")


def _strips(run: Run) -> Finding:
    import sympy

    narrow, wide = paths.strip_loops(1), paths.strip_loops(2)
    # Two ratios of polynomials of degree 7 are equal if their first 15 terms are.
    z, terms = sympy.Symbol("z"), 15
    series = sum(sympy.Rational(sum(paths.loop_lengths(n, 2).values())) * z**n for n in range(1, terms))
    above, below = sympy.fraction(wide.generating_function)
    return all_of(
        exact(Fraction(1, 49) / (1 - Fraction(2, 35)), narrow.loops_per_square),
        exact("0.0396997", f"{float(wide.loops_per_square):.7f}"),
        _agree("series", sympy.rem(sympy.expand(series * below), z**terms), sympy.expand(above)),
    )


def _one_path(run: Run) -> Finding:
    notch = Place(0, 0, 0)
    mean = sum(length * chance for (_, length), chance in paths.path_distribution(3, 3, notch).items())
    return all_of(
        _agree("laws", second.listed_paths(1, 2, notch), paths.path_distribution(1, 2, notch)),
        sampled((float(mean), 0), _mean(_sample(run, 3).length), what="the mean length"),
    )


def _python_loops(run: Run) -> tuple[float, float]:
    tiles, first, boards = all_tiles(), run.seed_for("readable boards") << 32, 10_000 if run.full else 600
    return _mean([len(paths.TiledBoard.random(6, 6, tiles, seed=first + n).loops) for n in range(boards)])


def _box_loops(run: Run) -> Finding:
    boards, stored = run.once(_sample, 6, False), stored_sample()
    ratios = (stored[name][1] * stored["boards"] ** 0.5 / boards[name].std() for name in ("loops", "longest_path"))
    return all_of(
        sampled(stored["loops"], _mean(boards.loops), what="the stored mean of loops"),
        sampled(stored["longest_path"], _mean(boards.longest_path), what="the stored mean of longest paths"),
        sampled(run.once(_python_loops), _mean(boards.loops), what="the Python board's loops"),
        exact("1.57", f"{stored['loops'][0]:.2f}"),
        *(near(round(ratio, 3), 1, 0.01, what="a stored error's ratio to the fresh sample's") for ratio in ratios),
    ).by(How.SPOT_CHECKED)


def _as_noted(name: str, bounds: list[int]) -> Finding:
    """The bounds noted in a file of witnesses, whose games must have the usual rules."""
    noted = store.read(f"witnesses/{name}", lambda first: [one["bound"] for one in (first, *first.get("more", ()))])
    games = [witness.game for witness in stored_witnesses(name) if isinstance(witness, paths.GameWitness)]
    usual = [Tsuro(game.players, open_pool=game.open_pool) for game in games]
    return _agree("noted bounds and rules", (bounds, usual), (noted, games))


def _all_survive(run: Run) -> Finding:
    (witness,) = stored_witnesses("all_survive")
    assert isinstance(witness, paths.GameWitness)
    found = [len(witness.tiles), len(witness.draws), len(witness.states[-1].winners)]
    return all_of(exact([35, 35, 8], found), _as_noted("all_survive", [35])).by(How.WITNESS)


def _proved(name: str, expected: list[int]) -> Finding:
    found = [paths.prove_bound(witness, seconds=3600) for witness in stored_witnesses(name)]
    proved = exact(expected, [one.value for one in found], [one.bound for one in found])
    return all_of(proved, _as_noted(name, expected)).by(How.WITNESS)


def _longest_path(run: Run) -> Finding:
    return _proved("longest_path", [second.longest_path_by_counting()])


def _most_loops(run: Run) -> Finding:
    return _proved("most_loops", [22])


def _shortest_games(run: Run) -> Finding:
    return _proved("shortest_game", SHORTEST_GAMES)


def _one_tile(run: Run) -> Finding:
    return _proved("one_tile", [8, 6])


def _most_loops_again(run: Run) -> Finding:
    (witness,) = stored_witnesses("most_loops")
    assert isinstance(witness, paths.BoardWitness)
    possible = second.can_have_loops(6, [*all_tiles(), None], 23, witness.prices or {})
    return exact("none", "some" if possible else "none").by(How.RECOMPUTED)
