"""Claims about solved boards."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any

import pandas as pd

from tsurolab import viz
from tsurolab.analysis.solving import solve
from tsurolab.claims.claim import Basis, Claim, Exhibit, Finding, Headline, How, Run, all_of, exact
from tsurolab.errors import BadFile
from tsurolab.games.protocol import State, after_moves
from tsurolab.games.tsuro.game import Tsuro
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.studies.crosschecks.solvers.tsuro import Search
from tsurolab.studies.solved import solved_setups
from tsurolab.studies.solved.setups import (
    has_margin,
    program_of,
    representatives,
    setups_table,
    solve_setups,
    start_of,
    stored_runs,
)
from tsurolab.theory import Pruning

AFRESH = "the stored runs, and a search made now with other move ordering and hashing"
PYTHON = "the compiled search, and alpha-beta on the Python rules with every pass and placement"
LINES = "two stored runs, whose best lines are replayed by the rules"
INDEPENDENT = "the stored results, and an independent check run now, which shares no rules or search with the solver"
LINE_ERRORS = "a best line that is illegal, or that ends on another result"
OPENING = 3  # tiles of a slow set-up's best line on 4 by 4, after which the rest is solved in a moment


def claims() -> list[Claim]:
    listed = [
        (_size_two, "tumbleweed-2", PYTHON, False),
        (_size_three_winners, "tumbleweed-3.winners", "the solver now, and an independent check's stored run", False),
        (_size_three_checked, "tumbleweed-3.reproved", INDEPENDENT, True),
        (_size_three_stored, "tumbleweed-3.stored", LINES, False),
        (_size_three_margins, "tumbleweed-3.margins", AFRESH, False),
        (_pie_rule, "tumbleweed-3.pie", "the least stored margin, and a search from before the set-up", True),
        (_two_by_two, "tsuro-2", AFRESH, False),
        (_three_by_three, "tsuro-3.stored", LINES, False),
        (_three_by_three_afresh, "tsuro-3.winners", f"{INDEPENDENT}; in the full run, the solver too", False),
        (_four_by_four, "tsuro-4.settled", INDEPENDENT, False),
        (_four_by_four_slow, "tsuro-4.slow", "stored best lines, and the independent check run now from there", False),
    ]
    return [Claim.of(check, f"solved.{name}", Basis.TWO_WAYS, source, full) for check, name, source, full in listed]


def headlines() -> list[Headline]:
    return [
        Headline(
            "In Tumbleweed on size 3, Red wins from all 29 set-ups with best play, by as little as one cell.",
            "This run proves each margin again. An independent check, which tries every reply, found the same.",
            "solved.tumbleweed-3.map",
            ("solved.tumbleweed-3.winners", "solved.tumbleweed-3.margins"),
        ),
        Headline(
            "In open-pool Tsuro on 3 by 3 the first player wins, unless starting at a corner against a side square.",
            "Two programs that share no rules or search solved all 69 starts, and one does so again in this run.",
            "solved.tsuro-3.map",
            ("solved.tsuro-3.stored", "solved.tsuro-3.winners"),
        ),
    ]


def charts() -> list[Exhibit]:
    return [
        Exhibit(
            "solved.tumbleweed-3.map",
            "Tumbleweed, size 3: Red's margin with best play, written on White's first cell.",
            lambda run: viz.plot_solved_setups(3),
        ),
        Exhibit(
            "solved.tsuro-3.map",
            "Two-player open-pool Tsuro, 3 by 3: who wins with best play, marked on the second player's notch.",
            lambda run: viz.plot_solved_setups(3, "tsuro"),
        ),
    ]


def _pairs(game: Tumbleweed | Tsuro) -> list[tuple[str, str]]:
    return list(dict.fromkeys(representatives(game).values()))


def _solve_all(run: Run, game: Tumbleweed | Tsuro, margin: bool = True, kernel: bool = True) -> list[object]:
    """Each set-up's margin where there is one, and else its value."""
    pruning = Pruning(seed=run.seed_for("solved") if kernel else 0)
    starts = (start_of(game, pair) for pair in _pairs(game))
    found = (solve(start, margin=margin, seconds=math.inf, pruning=pruning, kernel=kernel) for start in starts)
    return [one.margin if margin and one.margin_bounds else one.value for one in found]


def _table(game: Tumbleweed | Tsuro) -> pd.DataFrame:
    """The stored results, which are refused if the runs contradict themselves or each other."""
    name, copies = type(game).__name__.lower(), Counter(representatives(game).values())
    runs = stored_runs(game.size, name)
    for stored in runs:
        for row in stored["setups"]:
            low, high = (stored["margin"] and row["margin_bounds"]) or row["bounds"]
            if (stored["size"], row["copies"], row["finished"]) != (game.size, copies[*row["setup"]], low == high):
                raise BadFile(f"the run of `{stored['command']}` describes the set-up {row['setup']} wrongly")
    if [tuple(row["setup"]) for row in runs[0]["setups"]] != list(copies):
        raise BadFile(f"the run of `{runs[0]['command']}` does not list each set-up")
    return setups_table(runs)


def _stored_results(game: Tumbleweed | Tsuro) -> list[object]:
    return list(_table(game)["margin" if isinstance(game, Tumbleweed) else "value"].tolist())


def _agreeing(expected: list[object], *others: list[object]) -> Finding:
    same = sum(len(set(results)) == 1 for results in zip(expected, *others, strict=True))
    return exact(f"{len(expected)} set-ups agree", f"{same} set-ups agree", what="a set-up's result")


def _size_three_stored(run: Run) -> Finding:
    """The exact margins of the 29 set-ups of size 3 are confirmed, and their lines end on them."""
    return _lines(Tumbleweed(3))


def _has_margin(run: Run, pair: tuple[str, str], margin: int) -> bool:
    return has_margin(Tumbleweed(3).start(*pair), margin, Pruning(seed=run.seed_for("solved")))


def _size_three_margins(run: Run) -> Finding:
    """The exact margins of the 29 set-ups of size 3."""
    stored = _stored_results(Tumbleweed(3))
    rows = zip(_pairs(Tumbleweed(3)), stored, strict=True)
    proved = [margin if run.once(_has_margin, pair, margin) else None for pair, margin in rows]
    return _agreeing(stored, proved).by(How.RECOMPUTED)


def _size_two(run: Run) -> Finding:
    """On size 2, Red wins all seven cells from every set-up."""
    game = Tumbleweed(2)
    found = (run.once(_solve_all, game, True, kernel) for kernel in (True, False))
    return exact([7] * 3, _stored_results(game), *found).by(How.RECOMPUTED)


def _size_three_winners(run: Run) -> Finding:
    """On size 3, Red wins all 29 set-ups."""
    second = next(stored for stored in stored_runs(3) if program_of(stored) == "second")
    found = _values(second), _table(Tumbleweed(3))["value"].tolist(), run.once(_solve_all, Tumbleweed(3), False)
    return exact(29, *(values.count(1) for values in found)).by(How.RECOMPUTED)


def _values(stored: dict[str, Any]) -> list[object]:
    return [Fraction(row["bounds"][0]) if row["finished"] else None for row in stored["setups"]]


def _size_three_checked(run: Run) -> Finding:
    """On size 3, Red wins all 29 set-ups against every legal placement and pass."""
    found = solve_setups(Tumbleweed(3), margin=False, seconds=math.inf, second_program=True)
    return exact(29, _values(found).count(1)).by(How.RECOMPUTED)


def _pie_rule(run: Run) -> Finding:
    """Under the pie rule on size 3, the player who chooses a colour takes Red and wins by one stack."""
    found = solve(Tumbleweed(3), seconds=math.inf)
    least, chooser = int(solved_setups(3)["margin"].abs().min()), f"seat {found.winners and found.winners[0]}"
    return all_of(exact(1, least, found.margin), exact("seat 1", chooser)).by(How.RECOMPUTED)


def _end(start: State, line: str) -> object:
    """The margin on which a line ends, where there is one, and else its value."""
    end = after_moves(start, line.split())
    return end.measures().get("margin", end.points()[0]) if end.is_over else None


def _lines(game: Tumbleweed | Tsuro) -> Finding:
    runs = stored_runs(game.size, type(game).__name__.lower())[:2]
    ends = [[_end(start_of(game, tuple(row["setup"])), row["line"]) for row in stored["setups"]] for stored in runs]
    counted = exact(f"{len(_pairs(game))} confirmed", f"{_table(game)['confirmed'].sum()} confirmed")
    return all_of(counted, _agreeing(_stored_results(game), *ends)).by(How.SPOT_CHECKED, LINE_ERRORS)


def _squares(game: Tsuro) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    return [(game.grid.place(first).square, game.grid.place(second).square) for first, second in _pairs(game)]


def _two_by_two(run: Run) -> Finding:
    """Open-pool Tsuro on 2 by 2 is a draw, unless both pawns face one square, when the first player wins."""
    game = Tsuro(size=2, open_pool=True)
    stated: list[object] = [1 if first == second else 0.5 for first, second in _squares(game)]
    return _agreeing(stated, _stored_results(game), run.once(_solve_all, game)).by(How.RECOMPUTED)


def _three_by_three(run: Run) -> Finding:
    """In open-pool Tsuro on 3 by 3 the first player wins, unless starting at a corner against a side square."""
    game = Tsuro(size=3, open_pool=True)
    stated: list[object] = [0 if sum(first) % 2 < sum(second) % 2 else 1 for first, second in _squares(game)]
    stored = _agreeing(stated, *map(_values, stored_runs(3, "tsuro")))
    return all_of(stored, _lines(game)).by(How.SPOT_CHECKED, LINE_ERRORS)


def _checked(run: Run, game: Tsuro, *pairs: str) -> list[object]:
    pruning = Pruning(run.seed_for("solved"))
    return _values(solve_setups(game, seconds=math.inf, pruning=pruning, second_program=True, only=pairs))


def _three_by_three_afresh(run: Run) -> Finding:
    """The winner of open-pool Tsuro on 3 by 3 from each of the 69 pairs of notches."""
    game = Tsuro(size=3, open_pool=True)
    found = [run.once(_checked, game), *([_solve_all(run, game)] if run.full else [])]
    return _agreeing(_stored_results(game), *found).by(How.RECOMPUTED)


def _four_by_four(run: Run) -> Finding:
    """On 4 by 4, the winner from each of the 44 pairs of notches that both programs have solved."""
    game = Tsuro(size=4, open_pool=True)
    settled = _table(game).query("programs == 2")
    if len(settled) != 44:  # and a slow one among them would take minutes
        return exact("44 set-ups", f"{len(settled)} set-ups").by(How.RECOMPUTED)
    found = run.once(_checked, game, *(settled["first"] + " " + settled["second"]))
    return _agreeing(list(settled["value"]), found).by(How.RECOMPUTED)


def _value_on_line(run: Run, pair: tuple[str, str], line: str) -> float | None:
    """The first player's points with best play after a line's first tiles, or at least before its last."""
    laid = line.split()[:-1][:OPENING]
    search = Search(4, pair, run.seed_for("solved"))
    gets = [search.mover_gets(laid, draw_will_do, 10**7) for draw_will_do in (False, True)]
    return None if None in gets else abs(len(laid) % 2 - gets.count(True) / 2)


def _four_by_four_slow(run: Run) -> Finding:
    """On 4 by 4, the first player wins from 12 more pairs of notches and the second from 12, which took minutes."""
    game = Tsuro(size=4, open_pool=True)
    slow = _table(game).query("programs < 2 and winner != 'open'")
    lines = list(zip(zip(slow["first"], slow["second"], strict=True), slow["line"], strict=True))
    ends = [_end(start_of(game, pair), line) for pair, line in lines]
    later: list[object] = [run.once(_value_on_line, pair, line) for pair, line in lines]
    counts = exact([12, 12, 0], [int(sum(slow["winner"] == winner)) for winner in ("first", "second", "draw")])
    catches = f"a wrong winner, unless the error lies in the first {OPENING} tiles of its best line"
    return all_of(_agreeing(list(slow["value"]), ends, later), counts).by(How.SPOT_CHECKED, catches)
