"""The page that `Animation.save` writes, in a real Chromium with no network."""

import pytest

import tsurolab as tl
from tests.widgets.jupyter_driver import CHROMIUM, FLAGS

pytestmark = pytest.mark.slow
TITLE = '</script></title><img src=x onerror="alert(1)"> {{ 6 * 7 }} & Zoë'
SHAPES = "svg => [...svg.querySelectorAll('path, circle, text')].map(shape => shape.outerHTML).slice(1)"


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("the page is tested in Chromium, and there is none on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.mark.parametrize("name", ["tsuro", "seas", "tumbleweed"])
def test_a_game_is_played_paused_and_stepped(name, browser, tmp_path):
    whole = tl.read_game(tl.sample_file(f"{name}_game.json"))
    animation = tl.animate(tl.GameRecord(whole.start, whole.moves[:60], title=TITLE), seconds=2)
    path, frames = animation.save(tmp_path / "game.html"), len(animation.states)
    context = browser.new_context(offline=True)
    page, other, requests, faults = context.new_page(), context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(path.as_uri())

    def shows(frame):
        other.set_content(tl.picture(animation.states[frame]).svg())
        assert page.eval_on_selector("#board svg", SHAPES) == other.eval_on_selector("svg", SHAPES) != []
        assert page.text_content("#caption") == animation.captions[frame]
        assert page.text_content("#count") == f"{frame + 1} of {frames}"

    def press(button):
        page.get_by_role("button", name=button).click()

    assert page.title() == page.text_content("h1") == TITLE
    for button, seconds, frame in [
        ("Back", 0, 0),
        ("Next", 9, 1),
        ("Play", 5, 3),
        ("Pause", 9, 3),
        ("Back", 0, 2),
        ("Last", 0, frames - 1),
        ("Play", 3, 1),  # from the end, it starts again
        ("First", 9, 0),
    ]:
        press(button)
        page.clock.run_for(1000 * seconds)
        shows(frame)
    page.locator("#frame").fill(str(frames - 2))
    page.keyboard.press("ArrowLeft")
    shows(frames - 3)
    page.keyboard.press("Space")
    page.clock.run_for(9000)
    shows(frames - 1)
    assert page.text_content("#play") == "Play"
    assert (requests, faults) == ([path.as_uri()], [])
    context.close()
