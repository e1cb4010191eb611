"""Each widget in real JupyterLab: click, and ask the kernel what happened.

Set TSUROLAB_SCREENSHOTS to a folder to keep a picture of each in the light and the dark theme.
"""

import os
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from tests.widgets.jupyter_driver import CHROMIUM, jupyterlab
from tsurolab.viz.tsuro_reduction import PART_COLOURS

pytestmark = pytest.mark.slow

TUMBLEWEED = 'tl.Tumbleweed(size=8).start(red="o2", white="i8")'
SMALL = 'tl.Tumbleweed(size=2).start(red="c1", white="c2")'


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    if CHROMIUM is None:
        pytest.skip("the widgets are tested in Chromium, and there is none on PATH")
    pytest.importorskip("playwright", reason="Playwright drives the browser")
    with jupyterlab(tmp_path_factory.mktemp("jupyter")) as lab:
        yield lab


@pytest.fixture
def lab(running):
    yield running
    # However many changes it has been through, the page must be what Python wrote last.
    if running.widget.count() and not running.widget.locator("canvas").count():
        running.page.mouse.move(0, 0)
        same = """(root, html) => {
            const page = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstChild;
            return page.isEqualNode(root.lastChild);
        }"""
        assert running.widget.evaluate(same, running.python("w._html"))
    errors, running.errors[:] = [error for error in running.errors if "blob:" in error], []  # ours load as blobs
    assert errors == []
    assert [url for url in running.requests if not url.startswith((running.address, "blob:", "data:"))] == []


def keep(lab, name, pointing_at=None):
    if folder := os.environ.get("TSUROLAB_SCREENSHOTS"):
        for theme in ("Dark", "Light"):
            lab.theme(theme)
            if pointing_at:
                lab.widget.locator(pointing_at).first.hover()
            lab.widget.screenshot(path=Path(folder, f"{name}_{theme.lower()}.png"), caret="initial")


def test_the_explorer_filters_sorts_turns_and_names_a_drawing(lab):
    lab.show("tl.TileExplorer()")
    assert lab.widget.locator("[data-act=pick]").count() == 35
    lab.choose("u_turns", "0")
    lab.choose("sort", "crossings")
    lab.press("ascending")
    tiles = lab.python("[(tile.u_turns, tile.crossings) for tile in w.tiles]")
    assert tiles == sorted(tiles, reverse=True) and tiles[0] == (0, 6)
    assert lab.widget.locator("[data-act=pick]").count() == len(tiles) < 35
    lab.click("[data-act=pick]")
    assert lab.python("str(w.tile)") == "04-15-26-37"
    lab.press("Show all")
    assert lab.widget.locator("select[name=u_turns]").input_value() == ""

    lab.press("Draw one")
    for port in "041235":
        lab.click(f"[data-act=port][data-value='{port}']")
    assert lab.python("w.tile") is None and lab.text(".tl-status") == "1 of the 35 still fit"
    for port in "76":
        lab.click(f"[data-act=port][data-value='{port}']")
    assert lab.python("str(w.tile), str(tl.all_tiles()[w.number])") == ("04-12-35-67", "01-26-34-57")
    keep(lab, "explorer")
    lab.press("Turn ↻")
    assert lab.python("str(w.tile)") == "01-26-34-57"
    lab.press("Mirror")
    assert lab.python("str(w.tile)") == "01-24-37-56"


def test_the_explorer_takes_several_values_and_glues(lab):
    lab.show("tl.TileExplorer(points=(3, 0, 3, 0), rotate=False)")
    lab.choose("crossings", "0")
    lab.choose("crossings", "or 3")
    assert lab.python("[tile.crossings for tile in w.tiles]") == [0, 0, 0, 3, 0, 0]
    lab.press("Put on top")
    lab.press("Put below")
    assert lab.python("w.glued == (w.tiles[0], 1)") and "close 1 loop" in lab.text(".tl-made")
    keep(lab, "explorer_gluing")
    lab.choose("crossings", "without 0")
    assert lab.widget.locator("[data-act=pick]").count() == 1


def test_tumbleweed_against_an_agent(lab):
    lab.show(f'tl.GameBoard({TUMBLEWEED}, "greedy")')
    offered = lab.widget.locator(".tl-legal[data-act=move]").evaluate_all("all => all.map(e => e.dataset.value)")
    assert offered == lab.python("w.state.placements()")
    lab.click("[data-value=j2]")
    assert lab.python("w.state.stacks['j2'], w.state.score, w.state.player") == ((0, 1), (2, 2), 0)
    assert lab.widget.get_attribute("title").startswith("j2 sees 1 Red")
    lab.click("[data-value=h8]")
    assert "replacing its 2-stack takes 3" in lab.text(".tl-problem") and lab.python("len(w.moves)") == 2
    keep(lab, "tumbleweed")
    with lab.answered():
        lab.widget.get_by_role("button", name="Undo").press("Enter")
    assert lab.python(f"w.state == {TUMBLEWEED}") and lab.text(".tl-problem") == ""
    assert lab.widget.evaluate("root => root.querySelector(':focus:not(:disabled)') !== null")  # Undo is now disabled

    with lab.answered():
        lab.widget.locator(".tl-typed").fill("o3")
        lab.page.keyboard.press("Enter")
    with lab.answered():
        lab.widget.locator(".tl-legal[data-value=o1]").focus()
        lab.page.keyboard.press("Enter")
    assert lab.python("w.moves[::2]") == ("o3", "o1")
    with lab.answered():
        lab.python("None", "w.undo()")
    assert lab.widget.locator("[data-act=event].tl-plain").count() == 2


def test_a_click_selects_the_cell_and_is_acknowledged_once(lab):
    lab.show(f"tl.GameBoard({SMALL})")
    lab.python("None", "acts = []; w.on_msg(lambda _, message, buffers: acts.append(message['act']))")
    lab.page.evaluate("jupyterapp.commands.execute('notebook:insert-cell-below')")
    notebook = "jupyterapp.shell.currentWidget.content"
    lab.page.wait_for_function(f"{notebook}.activeCell.node.contains(document.activeElement)")
    assert lab.page.evaluate(f"{notebook}.activeCellIndex") == 1
    lab.click("[data-value=b1]")
    lab.press("Undo")
    assert lab.page.evaluate(f"{notebook}.activeCellIndex") == 0
    assert lab.python("acts[:3]") == ["move", "nothing", "take_back"]


def test_the_pie_rule_and_a_change_of_opponent(lab):
    lab.show("tl.GameBoard(tl.Tumbleweed(size=3))")
    lab.click("[data-value=e1]")
    lab.click("[data-value=a3]")
    lab.press("Take White")
    lab.choose("opponent", "random")
    lab.press("Pass")
    assert lab.python("w.moves[:3], len(w.moves), w.state.stacks['a3']") == (("e1,a3", "white", "pass"), 4, (1, 1))


@pytest.mark.parametrize("game", ["Tsuro", "Seas"])
def test_a_tile_game_from_notch_to_tile(lab, game):
    lab.show(f'tl.GameBoard(tl.{game}(players=3), "greedy", seed=2, pace=0.02)')
    lab.click("[data-value='0,3,0']")
    assert lab.python("tuple(w.state.pawns[0])") == (0, 3, 0)
    for _ in range(2):
        offered = lab.widget.locator(".tl-tile.tl-legal").evaluate_all("all => all.map(e => e.dataset.value)")
        assert sorted(offered) == lab.python("list(map(str, w.state.legal_moves()))")
        row, column, _ = lab.python("tuple(w.state.pawns[0])")
        lab.widget.locator(".tl-tile.tl-legal").first.hover()
        assert lab.widget.locator(".tl-ghost title").text_content() == offered[0]
        lab.click(".tl-tile.tl-legal")
        assert lab.python(f"str(w.state.board[{row}, {column}])") == offered[0]
    keep(lab, game.lower(), ".tl-tile.tl-legal")
    lab.press("Undo")
    assert lab.python(f"tuple(w.state.pawns[0])[:2], ({row}, {column}) in w.state.board") == ((row, column), False)


BOARD = ".tl-figure > svg"
FOUR = "tl.Tsuro(4).start([(0, 2, 0), (2, 5, 2), (5, 3, 4), (3, 0, 6)])"
FILM = """(root) => {
    window.film = [];
    const text = (selector) => root.querySelector(selector).innerText;
    const all = (selector) => [...root.querySelectorAll(selector)];
    new MutationObserver(() => film.push({
        at: performance.now(),
        status: text(".tl-status"),
        told: text(".tl-happened"),
        tiles: all(".tl-figure path[fill='#f1e6cc']").flatMap((face) => face.getAttribute("d").match(/Z/g)).length,
        routes: all(".tl-route").map((route) => route.dataset.seat),
        offers: all(".tl-tile").length,
    })).observe(root.lastChild, { attributeFilter: ["data-revision"] });
}"""


def middle(lab, selector):
    box = lab.widget.locator(selector).first.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def play_to_the_end(lab):
    """Click moves that are on offer, and check the verdict on the screen."""
    rng, offers = random.Random(1), lab.widget.locator(".tl-legal[data-act=move]")
    others = lab.widget.locator("button[data-act=move]:enabled:not(.tl-barred)")
    while (choices := offers if offers.count() else others).count():
        with lab.answered():
            choices.nth(rng.randrange(choices.count())).click()
        assert lab.text(".tl-problem") == ""
    winners, verdict = lab.python("w.state.winners"), lab.text(".tl-status")
    assert winners and re.search("wins|share the win|A draw", verdict)
    assert ("(you)" in verdict) == (winners == (your_seat(lab),))


def your_seat(lab):
    name = re.search(r"You are (Red|White|seat \d)", lab.text(".tl-who"))[1]
    return int({"Red": 0, "White": 1}.get(name, name[-1]))


def test_the_others_moves_come_one_at_a_time_and_can_be_stepped_through(lab):
    lab.show(f'tl.GameBoard({FOUR}, "greedy", seed=1, pace=0.3)')
    assert lab.text(".tl-status") == "Seat 0 to move (you)" and your_seat(lab) == 0
    assert abs(middle(lab, ".tl-you") - middle(lab, ".tl-figure circle[fill='#0072b2']")) < 30
    lab.widget.evaluate(FILM)
    lab.click(".tl-tile.tl-legal")
    film = lab.page.evaluate("film")
    assert [frame["status"] for frame in film] == [
        "Seat 0's turn (you)",
        "Seat 1's turn",
        "Seat 2's turn",
        "Seat 0 to move (you)",
    ]
    for seat, frame in enumerate(film):
        assert f"Seat {seat} lays a tile" in frame["told"] and frame["routes"] == [str(seat)]
        assert frame["tiles"] == seat + 1 and bool(frame["offers"]) == (seat == 3)
    assert all(later["at"] - frame["at"] > 350 for frame, later in pairwise(film))
    keep(lab, "following")

    lab.press("Previous event")
    with lab.answered():
        lab.page.keyboard.press("ArrowLeft")
    assert lab.page.evaluate("film.at(-1).tiles") == 2 and "Seat 1 lays" in lab.text("[aria-current]")
    assert abs(middle(lab, ".tl-route") - middle(lab, ".tl-laid")) < 32  # half a square
    lab.click(".tl-events button")
    assert lab.page.evaluate("film.at(-1).tiles") == 1 and "earlier position" in lab.text(".tl-side")
    lab.press("Play on")
    assert lab.text(".tl-status") == "Seat 0 to move (you)"
    lab.press("Undo")
    assert lab.page.evaluate("film.at(-1).tiles") == 0 and "No moves yet" in lab.text(".tl-under")


def test_a_collision_on_anothers_move_is_explained(lab):
    pawns, hands = [(0, 0, 0), (0, 0, 7), (5, 5, 4)], [["07-12-34-56"], ["05-14-27-36"], ["04-15-26-37"]]
    lab.show(f"tl.GameBoard(tl.Tsuro(3).start({pawns}, {hands}), 'random', seat=1, pace=0)")
    assert "your piece is out: it collided with seat 0, on seat 0's move" in lab.text(".tl-who")
    assert lab.text(".tl-status") == "Seat 2 wins" and lab.widget.locator(".tl-out").count() == 2


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_the_seas_to_the_end_with_dice_daikaiju_and_reasons(lab, theme):
    lab.theme(theme)
    lab.show('tl.GameBoard(tl.Seas(4), "greedy", seed=2, pace=0)')
    play_to_the_end(lab)
    words = {"edge": "off the edge", "rammed": "into a daikaiju", "same_wake": "collided", "surfaced": "new daikaiju"}
    causes, rows = lab.python("[loss and loss.cause for loss in w.state.losses]"), lab.widget.locator(".tl-hand")
    for cause, row in zip(causes, rows.all_inner_texts(), strict=True):
        assert re.search(f"out: .*{words.get(cause, cause)}.*, on (its own|seat \\d's) " if cause else "wins", row)
    assert lab.widget.locator(".tl-out").count() == sum(map(bool, causes)) >= 3
    with lab.answered():
        lab.widget.locator(".tl-events button", has_text=re.compile("steps .* destroys")).last.click()
    told = lab.text(".tl-happened")
    assert re.search(r"rolls [678] with two dice: the daikaiju act", told)
    assert f"The die shows {lab.widget.locator('.tl-happened svg.tl-die circle').count()}:" in told
    assert lab.widget.locator(".tl-arrow").count() == len(re.findall(r"\d steps", told))
    assert lab.widget.locator(".tl-destroyed").count() == told.count("destroys")
    keep(lab, "daikaiju")


@pytest.mark.parametrize(
    ("grid", "tiles"),
    [
        ("hexagons(3, holes=[(2, 2)])", "dict.fromkeys(tl.all_tiles(6, 2)[::60], 1)"),
        ("triangles(4)", "dict.fromkeys(tl.all_tiles(3, 2), 4)"),
        ("squares(3, 5, wrap='cylinder')", "tl.all_tiles()"),
    ],
    ids=["hexagons", "triangles", "cylinder"],
)
def test_tsuro_on_another_grid_is_played_and_stepped_through(lab, grid, tiles):
    lab.show(f"tl.GameBoard(tl.Tsuro(3, grid=tl.Grid.{grid}, tiles={tiles}, hand=4), 'greedy', seed=1, pace=0)")
    assert lab.widget.locator(".tl-spot").count() == lab.python("len(w.state.game.grid.notches)")
    notch = middle(lab, ".tl-spot >> nth=9") - middle(lab, BOARD)
    lab.click(".tl-spot >> nth=9")
    pawn = ".tl-figure circle[fill='#0072b2']"
    assert abs(middle(lab, pawn) - middle(lab, BOARD) - notch) < 6
    assert lab.widget.locator(".tl-hand svg").count() == 4

    keep(lab, grid.partition("(")[0], ".tl-tile.tl-legal")
    lab.widget.locator(".tl-tile.tl-legal").first.hover()
    assert abs(middle(lab, ".tl-ghost svg > path >> nth=1") - middle(lab, ".tl-faced")) < 2  # and the same way up
    promised = middle(lab, ".tl-stop") - middle(lab, BOARD)
    lab.click(".tl-tile.tl-legal")
    lab.click(".tl-events button >> nth=3")
    assert abs(middle(lab, pawn) - middle(lab, BOARD) - promised) < 4
    lab.press("Latest event")
    play_to_the_end(lab)
    keep(lab, f"{grid.partition('(')[0]}_end")

    ending = lab.widget.locator(".tl-hand", has_text="out:").all_inner_texts()
    lab.show("tl.Stepper(w, evaluation=None)")
    lab.press("Last")
    stepped = lab.widget.locator(".tl-hand", has_text="out:").all_inner_texts()
    assert ending and stepped == [row.replace("you, ", "") for row in ending]


def test_tumbleweed_with_komi_on_a_shape_against_the_engine(lab):
    cells = "[cell for cell in tl.Tumbleweed(3).start().board.names if cell not in ('a1', 'c3', 'e3')]"
    lab.show(f'tl.GameBoard(tl.Tumbleweed(3, playable={cells}, komi=1.5), "engine:500")')
    assert lab.widget.locator("[data-act=set_up]").count() == 16
    lab.click("[data-value=e1]")
    lab.click("[data-value=a3]")
    play_to_the_end(lab)
    red, white = lab.python("w.state.stack_counts")
    assert re.search(f"Red {red}, White {white + 1.5}.*komi", lab.widget.locator(".tl-figure").text_content())
    keep(lab, "komi")


def test_a_review_leads_from_the_chart_to_a_side_line_and_back(lab):
    lab.python("None", "game = tl.play_game(tl.Tumbleweed(3).start('e1', 'a3'), ['random'] * 2, seed=1)")
    lab.show("tl.Stepper(game, engine=(engine := tl.Engine(nodes=500)))")
    ply, played, better = lab.python(
        "next(tl.review(game, engine=engine).nlargest(1, 'loss')[['move', 'best']].itertuples(name=None))"
    )
    lab.press(f"The mistake at move {ply}")
    assert f"plays {played}. Better is {better}" in lab.text(".tl-advice")
    ring = middle(lab, ".tl-better") - middle(lab, BOARD)
    keep(lab, "review")
    lab.press("Try a move of your own")
    assert abs(middle(lab, f".tl-spot[data-value={better}]") - middle(lab, BOARD) - ring) < 2
    lab.click(f".tl-spot[data-value={better}]")
    reply = lab.python(f"engine.choose(game[{ply - 1}].play({better!r}))")
    assert reply in lab.text("[aria-current]") and "The engine would play" in lab.text(".tl-opinion")
    keep(lab, "side_line")
    play_to_the_end(lab)
    lab.press("Back to the game")
    assert lab.python(f"w.state == game[{ply - 1}], w.side_line") == (True, None) and lab.text(".tl-advice")


def test_the_stepper_by_button_key_slider_and_plot(lab):
    lab.python("None", 'record = tl.read_game(tl.sample_file("tumbleweed_abstract_play.json"))')
    lab.show("tl.Stepper(record, evaluation=lambda state: state.score[0] - state.score[1])")
    last = lab.python("len(record.moves)")
    lab.press("Forward")
    with lab.answered():
        lab.page.keyboard.press("ArrowRight")
    assert lab.python("w.step, w.state == record.states[2]") == (2, True)
    lab.press("Last")
    assert lab.python("w.state == record.final") and lab.widget.locator(".tl-slider").input_value() == str(last)
    lab.click("rect[data-value='20']")
    red, white = lab.python("record.states[20].score")
    assert lab.python("w.step") == 20 and lab.text(".tl-verdict") == f"Value: {red - white}."
    keep(lab, "stepper")
    lab.widget.locator(".tl-slider").focus()
    for _ in range(7):  # faster than Python answers
        lab.page.keyboard.press("ArrowLeft")
    lab.widget.get_by_text(f"Move 13 of {last}").wait_for()
    assert lab.python("w.step") == 13
    box = lab.widget.locator(".tl-slider").bounding_box()
    lab.page.mouse.move(box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] - 20, box["y"], steps=10)
    lab.page.mouse.up()
    lab.widget.get_by_text(f"Before {last} moves").wait_for()
    assert lab.python("w.step") == 0


def test_the_tree_opens_a_node_at_a_time(lab):
    lab.show(f"tl.GameTree({SMALL})")
    assert lab.text(".tl-size") == "617,724"
    for path in ("b1", "b1 b3", "b1 b3 a1", "b1 b3 a1 a2"):
        lab.click(f"[data-path='{path}'] .tl-fold")
    shown = [
        int(text.replace(",", ""))
        for text in lab.widget.locator("[data-path^='b1 b3 a1 a2 '] .tl-size").all_inner_texts()
    ]
    assert len(shown) > 1 and sum(shown) == 617_724
    assert lab.python("[w.graph().nodes[node]['games'] for node in w.graph()[w.path]]") == shown
    lab.click("[data-path='b1 b3 a1'] [data-act=select]")
    assert lab.python("w.path, w.state.stacks['a1']") == (("b1", "b3", "a1"), (0, 1))
    keep(lab, "tree")
    lab.click("[data-path='b1'] .tl-fold")
    assert lab.python("list(w.graph())") == [(), ("b1",)]


def test_the_reduction_pans_zooms_and_beats_the_reader(lab):
    lab.show("tl.ReductionViewer(tl.FormulaGame([[1, 2], [2, 3]]))")
    whole, (x, y) = lab.map_view(), lab.on_map("w.cell('x1')")
    lab.page.mouse.move(x, y)
    assert lab.text(".tl-tip").startswith("variable x1: ")
    keep(lab, "reduction")
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.page.mouse.move(x + 60, y + 30, steps=2)
    lab.page.mouse.up()
    assert lab.on_map("w.cell('x1')") == pytest.approx((x + 60, y + 30), abs=1.5)
    assert lab.python("len(w.moves)") == 1  # a drag is no click
    lab.page.mouse.wheel(0, -100)
    lab.widget.locator(f"canvas:not([data-zoom='{whole[2]!r}'])").wait_for()
    assert lab.map_view()[2] > whole[2]

    lab.widget.get_by_label("Go to a part").select_option(label="x1")
    assert lab.map_view()[2] == 30
    with lab.answered():
        lab.page.mouse.click(*lab.on_map("w.cell('x1')"))
    assert lab.python("w.claims") == {"x1": 1, "x2": 0, "x3": 0}
    keep(lab, "gadget")
    lab.widget.get_by_role("button", name="Fit").click()
    assert lab.map_view() == whole
    lab.press("Play to the end")
    assert lab.python("w.state.winners") == (0,) and lab.text(".tl-status").startswith("Red wins")
    assert lab.map_view() == whole
    lab.press("Undo")
    assert lab.python("len(w.moves)") == 3


def test_a_tsuro_gadget_is_found_and_a_loss_is_explained(lab):
    def seen(square):
        """The page's point at a square, which must be on the canvas, and the colour painted there."""
        (x, y, zoom), canvas = lab.map_view(), lab.widget.locator("canvas")
        box = canvas.bounding_box()
        at = box["width"] / 2 + (square[1] - x) * zoom, box["height"] / 2 + (square[0] - y) * zoom
        assert 0 < at[0] < box["width"] and 0 < at[1] < box["height"] and zoom > 10
        pixel = canvas.evaluate("(c, [x, y]) => [...c.getContext('2d').getImageData(x, y, 1, 1).data]", at)
        return (box["x"] + at[0], box["y"] + at[1]), f"#{bytes(pixel[:3]).hex()}"

    lab.show("tl.ReductionViewer(tl.reduce(tl.QBF([('e', [1])], [[1]]), to='tsuro'), seat=0)")
    lab.widget.get_by_role("button", name="Go to prize").click()
    assert lab.text(".tl-tip").startswith("prize: ")
    assert seen(lab.python("w.cell('prize')"))[1] == PART_COLOURS["prize"]
    lab.press("Skip forced moves")
    with lab.answered():  # the view has come back to the fork by itself
        lab.page.mouse.click(*seen(lab.python("w.cell('x1 true')"))[0])
    assert "and so makes x1 false" in lab.text(".tl-latest")
    assert lab.text("[aria-label='Go to C1']").split() == ["C1", "false"]
    keep(lab, "tsuro_reduction")
    lab.press("Play to the end")
    assert lab.text(".tl-status") == "Blue wins" and "C1, which is false" in lab.text(".tl-verdict")


def test_names_from_a_file_stay_text(lab):
    name = "<img src=x onerror=window.ran=1><b>"
    lab.show(f"tl.Stepper(tl.GameRecord({SMALL}, ['b1'], players=[{name!r}, 'B'], title={name!r}), evaluation=None)")
    assert lab.text(".tl-side").count(name) == 2
    assert lab.widget.locator("img, b").count() == 0 and lab.page.evaluate("window.ran") is None


def test_the_controls_follow_the_theme(lab):
    def brightness(element, part):
        colour = lab.widget.locator(element).first.evaluate(f"e => getComputedStyle(e).{part}")
        return sum(map(float, re.findall(r"[\d.]+", colour)[:3])) / 3

    lab.show(f"tl.GameBoard({SMALL})")
    for theme, sign in (("Dark", 1), ("Light", -1)):
        lab.theme(theme)
        for element in (".tl-status", ".tl-button:enabled", "select"):
            assert sign * (brightness(element, "color") - brightness(".tl-button", "backgroundColor")) > 150


def test_a_click_is_followed_by_the_message_that_hurries_its_answer(lab):
    lab.show(f"tl.GameBoard({SMALL})")
    lab.python("None", "acts = []; w.on_msg(lambda _, message, __: acts.append(message['act']))")
    lab.press("Pass")
    assert lab.python("acts[1:]") == ["nothing"]


def test_a_host_such_as_marimo_may_call_the_second_argument_of_send(running, root):
    script = (root / "tsurolab/viz/widgets/frame.js").read_text(encoding="utf-8")
    host = """
        const sent = [];
        ask({ send: (message, callback) => { callback?.(); sent.push(message); } }, { act: "undo" });
        return sent;
    """
    assert running.page.evaluate(f"() => {{ {script} {host} }}") == [{"act": "undo"}]
