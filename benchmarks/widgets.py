"""How long a click takes to be answered in JupyterLab: python benchmarks/widgets.py [WORD OF A CASE]

Needs Chromium on PATH, and a quiet machine. The browser's clock runs from the release of the mouse button until the
first frame of Python's answer has been painted. The opponents have replied by then.
The first click counts too.
"""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.widgets.jupyter_driver import CHROMIUM, Lab, jupyterlab

CLICKS = 8
TARGET_MS = 100

POSITIONS = """
def crowded(game, placements):
    for seed in range(1000):
        for state in tl.play_game(game, [tl.RandomAgent(seed)] * game.start().seats, seed=seed):
            if len(state.board) >= placements and state.player == 0 and not state.is_over:
                return state

start = tl.Tumbleweed(size=8).start(red="o2", white="i8")
states = tl.play_game(start.without_voluntary_passes(), [tl.RandomAgent(1)] * 2)
"""
LAY, UNDO = ".tl-legal[data-act=move]", "[data-act=take_back]"
UNFOLD, FOLD = "[aria-expanded=false]", "[aria-expanded=true]:not([data-value='0'])"
# A name, the widget, what to click, and what to click afterwards to take that back.
CASES = [
    ("Tile explorer", "tl.TileExplorer()", "[data-act=pick]", None),
    ("Tumbleweed 8, opening, against MCTS", "tl.GameBoard(start, 'mcts')", LAY, None),
    ("Tumbleweed 8, after 160 moves, against MCTS", "tl.GameBoard(states[160], 'mcts')", LAY, UNDO),
    ("Tsuro, 8 players, 16 tiles down, against MCTS", "tl.GameBoard(crowded(tl.Tsuro(8), 16), 'mcts')", LAY, UNDO),
    ("Seas, 4 ships, 16 tiles down, against MCTS", "tl.GameBoard(crowded(tl.Seas(4), 16), 'mcts')", LAY, UNDO),
    ("Stepper, a whole game of Tumbleweed 8", "tl.Stepper(states, step=160)", "[data-key=ArrowRight]", None),
    ("Game tree, Tumbleweed 8, opening a node", "tl.GameTree(start)", UNFOLD, FOLD),
    ("Reduction of (x1 or x2) and (x2 or x3)", "tl.ReductionViewer(tl.FormulaGame([[1, 2], [2, 3]]))", None, None),
]
STOPWATCH = """() => {
    window.answer = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("a click got no answer in 30 s")), 30000);
        const view = document.querySelector(".tl-view");
        view.addEventListener("pointerup", ({ timeStamp }) => {
            const watcher = new MutationObserver(() => {
                watcher.disconnect();
                requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
            });
            watcher.observe(view, { attributeFilter: ["data-revision"] });
        }, { once: true, capture: true });
    });
}"""


def milliseconds(lab: Lab, selector: str | None, number: int) -> float:
    if selector is None:
        point = lab.on_map("w.reduction.strategy(w.state)")
    else:
        targets = lab.widget.locator(selector)
        target = targets.nth(5 * number % targets.count())
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lab.page.evaluate(STOPWATCH)
    lab.page.mouse.click(*point)
    taken: float = lab.page.evaluate("window.answer")
    lab.settle()
    assert not lab.text(".tl-problem"), lab.text(".tl-problem")
    return taken


def main() -> None:
    if CHROMIUM is None:
        sys.exit("this needs chromium on PATH")
    with tempfile.TemporaryDirectory() as home, jupyterlab(Path(home)) as lab:
        lab.python("None", POSITIONS)
        print(f"{f'Milliseconds, over {CLICKS} clicks':50} median slowest  target {TARGET_MS}")
        for name, call, selector, take_back in CASES:
            if not all(word.lower() in name.lower() for word in sys.argv[1:]):
                continue
            lab.show(call)
            times = []
            for number in range(CLICKS):
                times.append(milliseconds(lab, selector, number))
                if take_back:
                    lab.click(take_back)
            verdict = "met" if max(times) <= TARGET_MS else "MISSED"
            print(f"{name:50} {statistics.median(times):6.0f} {max(times):7.0f}  {verdict}", flush=True)


if __name__ == "__main__":
    main()
