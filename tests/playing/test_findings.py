"""Self-play, fairness, Tsuro's starts, reviews and the stored runs."""

import json
import random
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest

import tsurolab as tl
from tsurolab.analysis.playing.accuracy import random_positions
from tsurolab.claims.claim import reference
from tsurolab.claims.play import headlines
from tsurolab.search.deepening import OVER, SCORE
from tsurolab.search.heuristic import Lookahead
from tsurolab.search.limits import Limits
from tsurolab.studies.play import findings, fitting, runs, stored
from tsurolab.studies.play.engine_games import MAP_NOISE, EngineGames, drawn_start, game_dice, played
from tsurolab.studies.play.fairness_maps import listed_setups
from tsurolab.theory.tumbleweed import patterns
from tsurolab.theory.tumbleweed.lookahead import TumbleweedHeuristic
from tsurolab.viz.drawing import Drawing, Label


def agree(one, other):
    return (abs(one["mean"] - other["mean"]) <= 4 * np.hypot(one["se"], other["se"]) + 1e-12).all()


@pytest.mark.parametrize("game", [tl.Tumbleweed(3), tl.Tsuro(3), tl.Seas(2)], ids=repr)
def test_self_play_without_search_is_random_play(game):
    games, simulated = tl.self_play(game, 3000, playouts=0, seed=1), tl.simulate(game, 3000, seed=1)
    assert list(games) == list(simulated)
    assert agree(tl.summarise(games), tl.summarise(simulated))


def test_compiled_self_play_is_the_public_agent_against_itself():
    game = tl.Tumbleweed(3, voluntary_pass=False)
    matches = tl.play_matches(game.start(red="e1", white="e2"), [tl.MCTS(30), tl.MCTS(30)], 60, workers=1)
    summary = tl.summarise(tl.self_play(game.start(red="e1", white="e2"), 1000, 30, workers=1))
    by_rules = matches.rename(columns={"points": "points_0"})[["length", "points_0"]].agg(["mean", "sem"]).T
    assert agree(summary.loc[by_rules.index], by_rules.rename(columns={"sem": "se"}))


def test_self_play_without_a_kernel(monkeypatch):
    game = tl.Tsuro(2, size=2)
    compiled = tl.self_play(game, 2000, 4, workers=1)
    monkeypatch.setattr(tl.TsuroState, "packed", lambda state: None)
    readable = tl.self_play(game, 150, 4, workers=1)
    assert list(readable) == list(compiled) and readable["notch_1"].nunique() == 16
    assert agree(tl.summarise(readable), tl.summarise(compiled))


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_set_ups_are_counted_as_burnsides_lemma_counts_them(size):
    # Besides the centre, three mirrors fix the cells of a diagonal, and three fix every other cell of a line.
    fixed = [3 * size * (size - 1)] + 3 * [2 * (size - 1)] + 3 * [2 * ((size - 1) // 2)]
    assert len(listed_setups(tl.Tumbleweed(size), None)) == sum(cells * (cells - 1) for cells in fixed) / 12


def test_a_map_of_random_play_has_the_exact_odds():
    @cache
    def odds(state):
        moves = state.legal_moves()
        return sum(odds(state.after(move)) for move in moves) * Fraction(1, len(moves)) if moves else state.points()[0]

    game = tl.Tumbleweed(2, voluntary_pass=False)
    table = tl.fairness(game, red="a2", games=5000, playouts=0, workers=1)
    exact = [float(odds(game.start(red="a2", white=white))) for white in table["white"]]
    assert table["points"].tolist() == pytest.approx(exact, abs=4 * 0.5 / 5000**0.5)
    assert len(table) == 5 and table["points"].nunique() == 3


def test_resigning_rarely_changes_a_result():
    # With one game a set-up and one seed, the two tables hold the same games.
    resigned, finished = (
        tl.fairness(tl.Tumbleweed(4), None, 1, 300, resign=resign, workers=1) for resign in (True, False)
    )
    assert (resigned["points"] != finished["points"]).mean() < 0.06


def test_peoples_set_ups_are_fairer_than_most(outside):
    lines = (outside / "tumbleweed_openings.jsonl").read_text().splitlines()
    chosen = sorted({",".join(json.loads(line)["setup"]) for line in lines})
    start = tl.Tumbleweed(8).start()
    drawn = np.random.default_rng(1).choice(start.legal_moves(), 60)
    by_people, by_lot = (
        [abs(tl.MCTS(3000).evaluate(start.play(s).play("red"))[0] - 0.5) for s in some] for some in (chosen, drawn)
    )
    assert np.mean(by_people) < np.mean(by_lot)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"red": "c3"}, "neutral"),
        ({"red": "z9"}, "off the board"),
        ({"setups": "e1,e2"}, "list of set-ups"),
        ({"setups": ["e1"]}, "a set-up is"),
        ({"setups": ["e1,e1"]}, "different"),
        ({"games": 0}, "games"),
        ({"engine": "mcts"}, "an engine"),
        ({"engine": tl.Engine(), "playouts": 5}, "playouts or an engine"),
        ({"game": tl.Tsuro()}, "Tumbleweed"),
        ({"game": tl.Tumbleweed(500)}, "too many"),
    ],
)
def test_bad_maps(options, cause):
    with pytest.raises(tl.TsurolabError, match=cause):
        tl.fairness(**{"game": tl.Tumbleweed(3), **options})


def test_start_values_agree_with_games_that_force_the_start():
    game = tl.Tsuro(2)
    values = tl.start_values(game, 100_000, playouts=0, seed=1, workers=1)
    for tile in (values["points"]["tile"].idxmin(), values["points"]["tile"].idxmax()):
        forced = tl.summarise(tl.simulate(game.start().play(f"draw {tile}"), 50_000, seed=1)).loc["points_0"]
        found = values.loc[("tile", tile)]
        # The forced tile is always the first seat's, which is worth a little in itself.
        assert abs(found["points"] + values["points"]["seat", "0"] - 0.5 - forced["mean"]) < 4 * np.hypot(
            found["se"], forced["se"]
        )
    games = tl.simulate(game, 200_000, seed=1)
    corner = games[games["notch_1"].isin(["0,0,0", "0,0,7", "0,5,1", "0,5,2", "5,0,5", "5,0,6", "5,5,3", "5,5,4"])]
    seat_1 = tl.summarise(corner).loc["points_1"]
    assert values["points"]["notch", "5,5,4"] + values["points"]["seat", "1"] - 0.5 == pytest.approx(
        seat_1["mean"], abs=0.016
    )
    assert values["cases"]["tile"].sum() == 6 * 100_000
    other_engine = reference("tsuro_statistics.json")["by_players"]["2"]["win_share_by_seat"][0]
    assert agree(values.loc[("seat", "0")].rename({"points": "mean"}), other_engine)


def test_the_errors_of_start_values_are_their_spread():
    runs = [tl.start_values(tl.Tsuro(4), 1500, 0, seed, workers=1) for seed in range(12)]
    spread = np.var([run["points"] for run in runs], axis=0, ddof=1) / np.mean([run["se"] ** 2 for run in runs], axis=0)
    assert spread[-35:].mean() == pytest.approx(1, abs=0.25)


@pytest.mark.slow
def test_the_search_nears_the_solver():
    table = tl.search_accuracy(random_positions(tl.Tumbleweed(3), 16, 50, seed=1), [5, 3000], margin=True)
    assert table["found"][3000] > 0.8 > table["found"][5] and table["low"][3000] > table["high"][0]


def test_a_review_finds_the_move_that_threw_the_game():
    game = tl.Tumbleweed(3, voluntary_pass=False)
    state = game.start(red="e1", white="e2")
    states = [state]
    for ply in range(1, 13):
        if ply == 7:  # the solver's worst move
            margins = {move: found.margin for move, found in tl.solve(state, each_move=True).moves.items()}
            move = min(margins, key=margins.get)
            assert max(margins.values()) - margins[move] >= 4
        else:
            move = tl.MCTS(20_000).choose(state)
        states.append(state := state.play(move))
    table = tl.review(states, playouts=5000, workers=1)
    assert table["loss"].idxmax() == 7
    assert margins[table["best"][7]] > margins[table["move"][7]]
    assert tl.plot_review(table).axes[0].get_legend().get_texts()[1].get_text().startswith("ply 7, seat 0")


@pytest.mark.parametrize("name", ["tsuro_game.json", "tumbleweed_game.json", "tumbleweed_abstract_play.json"])
def test_a_record_and_its_positions_get_the_same_review(name):
    record = tl.read_game(tl.sample_file(name))
    by_record, by_states = tl.review(record, playouts=10), tl.review(record.states, playouts=10, workers=1)
    assert by_states.equals(by_record.loc[by_states.index]) and len(by_record) - len(by_states) <= 1
    assert by_record["move"].tolist() == [str(record.moves[ply - 1]) for ply in by_record.index]
    assert by_record.filter(like="share").sum(axis=1).tolist() == pytest.approx([1] * len(by_record))


def test_bad_reviews():
    state = tl.Tumbleweed(3).start(red="e1", white="e2")
    for game, cause in (([], "list of positions"), ("game.json", "read_game"), ([state, state], "no legal move")):
        with pytest.raises(tl.BadValue, match=cause):
            tl.review(game)
    assert tl.review([state]).empty


def test_a_stored_survey_begins_as_it_would_today():
    table = tl.stored_fairness(4).head(1)
    again = tl.fairness(tl.Tumbleweed(4), None, runs.MAPS[4][1], seed=1, setups=table[["red", "white"]].values.tolist())
    pd.testing.assert_frame_equal(again, table)


@pytest.mark.parametrize("game", [tl.Tumbleweed(4, komi=1.5), tl.Tumbleweed(3, suicide=False, capture_delay=True)])
def test_the_engines_own_games_are_legal_and_scored_by_the_rules(game):
    state = game.start("a1", "b2")
    turns, margin = played(state, tl.Engine(nodes=30), random.Random(1), exploring=0.3)
    for turn in turns:
        state = state if state.is_over and turn.move == "pass" else state.play(turn.move)
    assert state.is_over and state.measures()["margin"] == margin


def test_the_engines_map_of_size_2_is_the_solved_one():
    game = tl.Tumbleweed(2, komi=2.5)
    table = tl.fairness(game, red="a1", games=2, engine=tl.Engine(nodes=1000))
    assert table["mean_margin"].tolist() == [tl.solve(game.start("a1", white)).margin for white in table["white"]]
    assert table["points"].tolist() == (table["mean_margin"] > 0).tolist()


@pytest.mark.parametrize("options", [{}, {"playouts": 0}])
def test_a_map_of_a_shape_shares_only_the_shapes_symmetries(options):
    ring = [cell for cell in tl.Tumbleweed(3).board.names if cell not in ("c3", "c1")]
    game = tl.Tumbleweed(3, playable=ring, komi=0.5)
    # One mirror is left, and it fixes c2, c4 and c5.
    assert len(listed_setups(game, None)) == (17 * 16 + 3 * 2) / 2
    table = tl.fairness(game, red="c5", games=3, **options)
    points = table.set_index("white")["points"]
    assert len(table) == 16 and points["a1"] == points["e1"]
    assert "komi 0.5" in tl.plot_fairness(table).axes[0].get_title("left")
    with pytest.raises(tl.BadValue, match="not playable"):
        tl.fairness(game, red="c1", **options)


def test_the_engine_maps_a_variant_by_its_own_rules():
    class Misere(tl.games.TumbleweedState):
        @property
        def winners(self):
            return tuple(1 - seat for seat in super().winners)

    class MisereGame(tl.Tumbleweed):
        def start(self, *cells):
            return Misere.of(super().start(*cells))

    table = tl.fairness(MisereGame(2), setups=["c1,c2"], games=3, engine=tl.Engine(nodes=20))
    assert (table["points"].item() < 0.5) == (table["mean_margin"].item() > 0)


@pytest.mark.slow
def test_fitting_improves_on_counting_control():
    weights, dice = patterns.control_weights().astype(float), random.Random(1)
    fitted = fitting.improved(weights, 300, 10, dice)
    old, new = (patterns.Evaluation(np.rint(256 * each).astype(np.int64)) for each in (weights, fitted))
    leads = []
    for number in range(60):
        start = drawn_start(5, dice)
        sides = [TumbleweedHeuristic(start, each) for each in ((old, new) if number % 2 else (new, old))]
        record, ply = sides[0].record(start), 0
        while not record[OVER]:
            side, ply = sides[ply % 2], ply + 1
            side.play(record, Lookahead(side, record, 10).best(record, Limits(nodes=10)).moves[0])
        leads.append(record[SCORE] * (-1) ** (ply + number))
    assert np.mean(leads) > 3 * np.std(leads) / 60**0.5
    curve = fitting.fitted_curve(new, 30, 10, dice)
    assert 0 < curve.spread(1) < curve.spread(50)


def test_calibration_counts_a_game_as_one_unit():
    games = pd.DataFrame({"points": [1, 0, 1], "chances": [[550] * 4, [550] * 4, [1000]]})
    table = findings.calibration(games)
    assert table.loc[5].tolist() == pytest.approx([8, 0.55, 0.5, 0.5 / 2**0.5]) and list(table.index) == [5, 9]


def test_the_report_and_the_maps_say_that_a_map_is_not_best_play():
    truth = headlines()[0].sentence()
    assert all(words in truth for words in ("0.93", "100,000 nodes", "0.79", "not best play"))
    assert "not perfect play" in tl.plot_fairness(tl.stored_fairness(4, "g1")).axes[0].get_title("left")


def test_a_map_shows_half_cells_and_keeps_a_shapes_names_clear_of_its_figures(monkeypatch):
    game = tl.Tumbleweed(2, playable=["a1", "a2", "b2", "c1"], komi=0.5)
    table = tl.fairness(game, "a1", games=2, workers=1).assign(mean_margin=0.5)
    labels = []
    monkeypatch.setattr(Drawing, "draw", lambda self, ax: labels.extend(s for s in self.shapes if isinstance(s, Label)))
    tl.plot_fairness(table)
    figures, names = ([label.at for label in labels if label.text in wanted] for wanted in (["0.5"], ["a2", "c1"]))
    assert len(figures) == len(names) == 2
    assert all(np.hypot(*np.subtract(a, b)) > 0.25 for a in figures for b in names)


def test_the_limits_that_the_manual_quotes():
    assert findings.against_truth()["held"].tolist() == [9, 8, 11, 17, 26]
    for size, quoted in ((6, (13, 4)), (4, (37, 16))):
        tenths = findings.calibration(stored.stored("forecasts").query(f"size == {size}"))
        gaps = (tenths["win"] - tenths["won"]).abs()
        assert (round(100 * gaps.max()), round(100 * tenths["se"][gaps.idxmax()])) == quoted


def test_a_maps_games_try_many_openings():
    setup = "o2", "i8"
    start, engine = tl.Tumbleweed(8, voluntary_pass=False).start(*setup), tl.Engine(nodes=100)
    task = EngineGames(tl.Tumbleweed(8, voluntary_pass=False).start(), engine, 1, (setup,), 12)
    games = [played(start, engine, game_dice(1, setup, n), first_noise=MAP_NOISE) for n in range(12)]
    assert [margin for _, margin in games] == task(0, 12)["games"][:, 1].tolist()
    assert len({tuple(turn.move for turn in turns) for turns, _ in games}) == 12
    assert len({tuple(turn.move for turn in turns[:4]) for turns, _ in games}) > 4


def test_each_part_of_a_stored_run_has_its_own_checkpoint(monkeypatch, tmp_path):
    small = {"CHOSEN": ("o2,i8",), "QUICK": 1, "CHOSEN_GAMES": {1: 3}, "OTHER_SETUPS": 1, "OTHER_GAMES": 2}
    for name, value in small.items():
        monkeypatch.setattr(runs, name, value)
    table = runs.chosen(lambda part: {"workers": 1, "checkpoint": tmp_path / part})
    assert table["margins"].map(len).tolist() == [3, 2]


def test_stored_maps_are_turned_to_fit():
    top, bottom = (tl.stored_fairness(5, red).set_index("white")["points"] for red in ("i2", "a2"))
    assert [top[cell] for cell in ("h1", "c4", "e9")] == [bottom[cell] for cell in ("b1", "g4", "e9")]
    for call, cause in ((lambda: tl.stored_fairness(7), "4, 5, 6, 8"), (lambda: tl.stored_fairness(8, "h7"), "o2")):
        with pytest.raises(tl.BadValue, match=cause):
            call()


def test_strong_play_is_stored_only_for_the_rules_that_were_played():
    assert tl.strong_play(tl.Tumbleweed(6, voluntary_pass=False)) == tl.strong_play(tl.Tumbleweed(6)) is not None
    assert tl.strong_play(tl.Tsuro(4))["length"] > tl.strong_play(tl.Tsuro(2))["length"]
    others = [
        tl.Tumbleweed(6, suicide=False),
        tl.Tumbleweed(7),
        tl.Tsuro(2, open_pool=True),
        tl.Seas(2, daikaiju=False),
        None,
    ]
    assert [tl.strong_play(game) for game in others] == [None] * 5


def test_the_first_format_of_table_still_opens(root, tmp_path):
    sample = root / "tests/samples/play-table-1.json"
    table = stored.stored("ladder", sample)
    assert table.loc[("seat", "1")].tolist() == [10, 0.25] and table.attrs == {"playouts": 0}
    for text in (sample.read_text()[:-9], sample.read_text().replace('"version": 1', '"version": 2'), "[]"):
        (tmp_path / "bad.json").write_text(text)
        with pytest.raises(tl.BadFile, match=r"cannot read .*bad\.json"):
            stored.stored("ladder", tmp_path / "bad.json")


def test_charts_refuse_other_tables():
    for plot in (
        tl.plot_fairness,
        tl.plot_review,
        tl.plot_standings,
        tl.plot_accuracy,
        tl.plot_start_values,
        tl.plot_control,
    ):
        with pytest.raises(tl.BadValue):
            plot(pd.DataFrame({"points": [1]}))
    with pytest.raises(tl.BadValue, match="one Red cell"):
        tl.plot_fairness(tl.stored_fairness(3))
