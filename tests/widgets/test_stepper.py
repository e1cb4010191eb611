import pytest

import tsurolab as tl

SMALL = tl.Tumbleweed(size=2).start(red="c1", white="c2")


def random_game(start, seed=1):
    return tl.play_game(start, [tl.RandomAgent(seed)] * 2)


def test_a_file_a_record_and_its_positions_give_the_same_steps(screen):
    path = tl.sample_file("tumbleweed_abstract_play.json")
    record = tl.read_game(path)
    for subject in (path, str(path), record, record.states[2:9]):
        stepper = tl.Stepper(subject, evaluation=None, step=-1)
        screen(stepper).click("by", -1)
        assert stepper.state == (record.states[7] if isinstance(subject, tuple) else record.states[-2])
    assert record.result in screen(tl.Stepper(record, evaluation=None)).text


def test_a_game_shows_the_review_and_calls_it_an_opinion(screen):
    states = random_game(tl.Tumbleweed(size=3).start(red="e1", white="a3"))
    stepper, review = tl.Stepper(states, playouts=200, seed=5), tl.review(states, playouts=200, seed=5)
    assert stepper.evaluation["Red"].iloc[1:].tolist() == review["share_0"].tolist()
    stepper.step = worst = int(review["loss"].idxmax())
    assert f"The search prefers {review['best'][worst]}" in screen(stepper).text
    assert "no proof" in screen(stepper).text and "no proof" in stepper.evaluation.attrs["method"]


@pytest.mark.parametrize("start", [SMALL, tl.Tumbleweed(size=2).start()], ids=["set up", "pie rule"])
@pytest.mark.parametrize("margin", [True, False])
def test_the_value_along_a_solved_line_is_that_of_each_position(start, margin):
    solution = tl.solve(start, margin=margin)
    stepper = tl.Stepper(solution)
    for step, shown in stepper.evaluation.iloc[:, 1].items():
        stepper.step = step
        afresh = tl.solve(stepper.state)
        assert shown == (afresh.value if solution.margin is None else afresh.margin)
    assert stepper.state.is_over


def test_an_unfinished_solution_claims_no_value():
    start = tl.Tumbleweed(size=4).start(red="g1", white="a4")
    table = tl.Stepper(tl.solve(start, nodes=100)).evaluation
    assert list(table) == ["move"] and "not proved" in table.attrs["method"]


def test_solving_each_position_finds_the_mistake(screen):
    stepper = tl.Stepper(["pass", "b3"], SMALL, evaluation="solve", step=1)
    margins = stepper.evaluation["Red's margin"].tolist()
    assert margins == [7, -7, -7] and "A mistake: b1 was best." in screen(stepper).text


def test_a_witness_shows_what_it_counts(screen):
    board = tl.TiledBoard([["01-23-45-67", "01-23-45-67"], ["05-14-27-36", None]])
    stepper = tl.Stepper(tl.BoardWitness("most_loops", board, box=board.tiles.values()), step=-1)
    assert stepper.evaluation["closed loops"].tolist() == [0, 0, 1, 1] and stepper.state == board

    states = random_game(tl.Tsuro(2).start([(0, 1, 0), (5, 4, 4)]))
    moves = tl.Stepper(states, evaluation=None).evaluation["move"].tolist()[1:]
    draws, tiles = [m[5:] for m in moves if m.startswith("draw")], [m for m in moves if not m.startswith("draw")]
    witness = tl.GameWitness("shortest_game", tl.Tsuro(2), [(0, 1, 0), (5, 4, 4)], tiles, draws)
    stepper = tl.Stepper(tl.Extreme(witness, witness.value), step=-1)
    assert stepper.evaluation["pawns in"].tolist() == [len(state.survivors) for state in states]
    assert "tiles" in tl.picture(tl.Stepper(tl.stored_witnesses("longest_path")[0])).title
    assert stepper.state == states[-1] and "not proved optimal" in screen(stepper).text


def test_no_colour_has_a_share_before_the_colours_are_chosen():
    first = tl.Tumbleweed(size=2).start()
    table = tl.Stepper([first, first.play("c1,c2"), SMALL, SMALL.play("b1")], playouts=20).evaluation
    assert table["move"].tolist() == ["", "c1,c2", "red or white", "b1"]
    assert table["Red"].isna().tolist() == [True, True, False, False]


def test_a_game_of_no_moves_and_odd_values_still_show():
    assert "Before 0 moves" in tl.picture(tl.Stepper([SMALL])).svg()
    assert "nan" not in tl.Stepper(["b1"], SMALL, evaluation=lambda state: float("inf"))._html


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tl.Stepper(["b1"]), "moves with start="),
        (lambda: tl.Stepper(tl.solve(SMALL), SMALL.play("pass")), "not the position that was solved"),
        (lambda: tl.Stepper(["a1"], SMALL), "move 1"),
        (lambda: tl.Stepper([SMALL, SMALL]), "no legal move leads"),
        (lambda: tl.Stepper([SMALL], evaluation="best"), "evaluation must be"),
        (lambda: tl.Stepper([SMALL], evaluation=str), "must give a number"),
        (lambda: tl.Stepper([SMALL], evaluation=None, step=1), "step must be"),
        (lambda: tl.Stepper(tl.stored_witnesses("one_tile")), "choose one"),
        (lambda: tl.Stepper("no such file.json"), "cannot read"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(tl.TsurolabError, match=cause):
        call()


def test_the_flags_lead_to_the_reviews_worst_mistakes(screen):
    states = random_game(tl.Tumbleweed(size=4).start(red="g1", white="a3"))[:30]
    engine = tl.Engine(nodes=300)
    worst = tl.review(states, engine=engine).query("loss >= 0.05").nlargest(5, "loss")
    page = screen(stepper := tl.Stepper(states, engine=engine))
    flags = [int(value) for value in page.offered("step", "tl-legal")]
    assert flags == [ply - 1 for ply in worst.index] and len(flags) > 2
    page.click("step", flags[0])
    rings = {e["class"].split()[-1]: e["data-cell"] for e in page.elements if "data-cell" in e}
    assert rings == {"tl-played": worst["move"].iloc[0], "tl-better": worst["best"].iloc[0]}
    assert stepper.state == states[flags[0]]


def test_a_side_line_leaves_the_game_as_it_was(screen):
    engine = tl.Engine(nodes=300)
    page = screen(stepper := tl.Stepper(["pass", "b3"], SMALL, evaluation=None, engine=engine))
    with pytest.raises(tl.IllegalMove):
        stepper.play("a1")
    assert stepper.side_line is None
    stepper.play("b1")
    assert stepper.side_line.moves == ("b1", engine.choose(SMALL.play("b1")))
    assert stepper.state == stepper.side_line.final and "side line" in tl.picture(stepper).svg()
    page.click("take_back")
    assert stepper.side_line.moves == ()
    stepper.back()
    assert stepper.side_line is None and stepper.state == SMALL and stepper.record.moves == ("pass", "b3")


@pytest.mark.slow
def test_a_side_line_begins_at_the_next_decision_and_not_after_the_end(screen):
    states = random_game(tl.Tsuro(2))
    page = screen(stepper := tl.Stepper(states, evaluation=None, engine=tl.Engine(nodes=50)))
    page.click("branch")
    assert stepper.step == 6 and "Click a notch" in page.text
    stepper.step = -1
    assert page.offered("branch") == []
    with pytest.raises(tl.IllegalMove, match="no player is to move"):
        stepper.play("0,0,0")
