"""Every public call, with one argument at a time made wrong, empty, or a numpy value."""

# ruff: noqa: C408
import inspect
import re
import warnings
from functools import cache
from operator import attrgetter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tsurolab as tl
from tsurolab.reductions.lean import find_lake

TILE = "01-26-34-57"
TUMBLEWEED = tl.Tumbleweed(2)
POSITION = TUMBLEWEED.start("a1", "c2")
TSURO = tl.Tsuro(2, size=2)
FORMULA = tl.FormulaGame([[1]])
TSURO_REDUCTION = tl.reduce(tl.QBF([], []), to="tsuro")
NOTCHES = [(0, 0, 0), (1, 1, 4)]

WRONG = [None, "x", "", b"x", -1, 2.5, float("nan"), True, [], [None], ["x"], {}, {"x": "y"}, object(), pd.NA]
WRONG += [np.array([]), np.array([1, 2]), np.zeros((2, 2)), pd.Series([0.5]), pd.DataFrame(), pd.DataFrame({"x": [1]})]
WRONG += [tl.Tumbleweed, TUMBLEWEED, tl.Tsuro(2, size=1, open_pool=True).start()]

# What the library hands back, or a user inherits from. Nobody builds these from arguments.
NOT_CALLED = """Agent Animation BurnsideSum Certificate Comparison Complexity Count CountingAids Drawing Extreme Gadget
    BaseReduction FullBoardCertificate FullBoardReduction LeanProof TsuroCertificate TsuroReduction
    Game Part Reduction Report Route SeasState Solution State StateSpace Theory TileList TreeSize TsuroState
    TumbleweedState Daikaiju Place CHANCE""".split()  # noqa: SIM905


@cache
def made(name):
    """The result of a sound call, as an argument for others."""
    function, arguments = sound_call(name)
    return function(**arguments)


def later(name):
    return lambda: made(name)


def sample(name):
    return {"path": tl.sample_file(name)}


def written(writer):
    return {"path": lambda: made.__wrapped__(writer) or "out.json"}


SEAS = {"game": tl.Seas(2)}
# A sound and cheap value for an argument of that name, and then for one call. A lambda is made when it is needed.
USUAL = {
    **dict(game=TUMBLEWEED, state=POSITION, subject=POSITION, start=POSITION, formula=FORMULA, tile=TILE, seed=1),
    **dict(games=4, samples=100, playouts=2, boards=4, workers=1, size=2, rows=2, columns=2, width=2, length=2),
    **dict(
        sides=4, points=1, seat=0, notch=(0, 0, 0), path="out.json", agents=lambda: [tl.RandomAgent(), tl.GreedyAgent()]
    ),
    "grid": tl.Grid.squares(2, 2),
    **dict(reduction=later("reduce"), witness=later("BoardWitness"), table=later("tile_table"), moves=later("by_move")),
}
SPECIAL = {
    "all_survive": dict(game=TSURO, seconds=100),
    "animate": dict(game=[POSITION, POSITION.play("a2")]),
    "best_board": dict(objective=lambda: lambda board: 0, steps=2),
    "best_game": dict(objective=attrgetter("player"), game=TSURO, beam=1, tries=1),
    "board_graph": dict(board={(0, 0): tl.Tile.parse(TILE)}),
    "block_pairings": dict(rows=1, tiles=[TILE]),
    "BoardWitness": dict(question="most_loops", board=later("TiledBoard"), box=[TILE]),
    "calibrate": dict(game=POSITION, seeds=1),
    "certify": dict(state=lambda: made("reduce").state),
    "chart_style": dict(style="slide"),
    "compare_rules": dict(rule_sets=[TSURO, tl.Tsuro(3, size=2)], measures=["length"]),
    "count_games": dict(game=POSITION, depth=2),
    "count_positions": dict(game=POSITION, depth=2),
    "count_tiles": dict(points=[1, 0, 1, 2], by="symmetry", u_turns=False, colours=2, where=None),
    "ExternalAgent": dict(command=["./bot", "--fast"], seconds=5),
    "fairest_setups": dict(size=6),
    "fairness": dict(red="a1", games=2),
    "find_cycle": dict(game=tl.Seas(2, daikaiju=False)),
    "FormulaGame": dict(clauses=[[1, 2]], variables=2),
    "from_openspiel": dict(game="tic_tac_toe"),
    "Grid": dict(holes=[(0, 1)]),
    "GameRecord": dict(moves=["a2", "pass"], players=["A", "B"]),
    "GameWitness": lambda: {
        name: getattr(made("shortest_game").witness, name) for name in ("question", "game", "starts", "tiles", "draws")
    },
    "most_put_out": dict(game=TSURO),
    "NamedRun": dict(name="first"),
    "notch_points": dict(game=TSURO),
    "parse_state": dict(text=str(POSITION)),
    "perft": dict(game=POSITION, depth=2),
    "play_game": dict(agents=[lambda state: state.legal_moves()[0]] * 2),  # seeded agents would go on from call to call
    "plot_accuracy": dict(table=None),
    "plot_comparison": dict(comparison=later("compare_rules")),
    "plot_convergence": dict(size=8),
    "plot_fairness": dict(table=later("fairness")),
    "plot_lengths": dict(games=later("simulate")),
    "plot_loops_per_square": dict(widest=2),
    "plot_losses": dict(games=lambda: tl.simulate(tl.Seas(2), 4)),
    "plot_notch_points": dict(notches=later("notch_points")),
    "plot_reduction": dict(state=None),
    "plot_review": dict(table=later("review"), mistakes=1),
    "plot_solved_setups": dict(game="tumbleweed"),
    "plot_square_risks": dict(risks=later("square_risks")),
    "plot_standings": dict(table=later("standings")),
    "plot_start_values": dict(values=later("start_values")),
    "plot_tile_counts": dict(most_points=2, sides=[3, 4]),
    "plot_tiles": dict(tiles=[TILE]),
    "plot_tsuro_reduction": dict(reduction=lambda: TSURO_REDUCTION, state=None, graph=True),
    "plot_tsuro_reduction_growth": dict(variables=[3, 4]),
    "prove": dict(formula=later("QBF"), state=None, tiles=None),
    "QBF": dict(prefix=[("e", [1])], clauses=[[1]]),
    "random_tiles": dict(count=2, planar=True),
    "read_components": written("write_components"),
    "read_formula": sample("formula.cnf"),
    "read_game": {**sample("tumbleweed_game.json"), "size": None},
    "read_games": {**sample("tumbleweed_game.json"), "size": None},
    "read_qbf": sample("formula.qdimacs"),
    "read_tiles": {**sample("tiles.csv"), "points": 2},
    "read_witnesses": written("write_witnesses"),
    "register_theory": lambda: dict(positions=type("Mine", (tl.State,), {}), theory=tl.Theory),
    "rename_cell": dict(cell="a1", to="diagonals"),
    "reproduce": dict(only=["tiles.pairings"]),
    "review": dict(game=later("GameRecord")),
    "sample_file": dict(name="tiles.csv"),
    "save_b_file": dict(sequence=[1, 2, 35], offset=1),
    "save_chart": dict(figure=later("plot_tiles"), path="out.svg", width=None),
    "save_picture": dict(path="out.svg", width="8cm"),
    "save_table": dict(path="out.tex", columns=["tile"], digits=3, width="8cm"),
    "save_tile_sheets": dict(tiles=[TILE], path="out.pdf"),
    "search_accuracy": dict(positions=[POSITION], playouts=[2]),
    "Seas": dict(players=2, size=7, act_on=[6, 7], dice=[1, 2, 3, 3, 4, 5], at_start=5, minimum=3),
    "shortest_game": dict(game=TSURO),
    "solve": dict(game=POSITION),
    "solved_setups": dict(game="tumbleweed"),
    "square_risks": SEAS,
    "standings": dict(matches=later("play_matches")),
    "start_values": dict(game=TSURO),
    "Stepper": dict(game=later("GameRecord"), start=None, step=1),
    "stored_comparison": dict(name="skill-2"),
    "stored_fairness": dict(size=6),
    "stored_start_values": dict(players=2),
    "stored_witnesses": dict(name="longest_path"),
    "summarise": dict(games=later("simulate")),
    "table_text": dict(columns=["tile"], digits=3, width="8cm"),
    "Tile": dict(mates=[1, 0, 3, 2]),
    "tile_polynomial": dict(by="u_turns", loose_ends=True),
    "TiledBoard": dict(rows=[[TILE]], grid=None),
    "tree_size": dict(game=POSITION),
    "Tsuro": dict(players=2, tiles=[str(tile) for tile in tl.all_tiles()]),
    "unverified_variants": SEAS,
    "write_components": SEAS,
    "write_game": dict(game=later("GameRecord")),
    "write_tiles": dict(tiles=[TILE], path="out.txt"),
    "write_witnesses": dict(found=lambda: [made("BoardWitness")]),
}
# Methods, as "Class.method", with the object that they are called on.
METHODS = {
    "FormulaGame.true_wins": dict(self=FORMULA),
    "GameRecord.seat_name": dict(self=later("GameRecord")),
    "GreedyAgent.choose": dict(self=tl.GreedyAgent()),
    "Grid.hexagons": dict(holes=[(0, 1)]),
    "Grid.parse": dict(text="squares:2x3/torus"),
    "Grid.place": dict(self=tl.Grid.hexagons(2), given=(1, 1, 11)),
    "Grid.squares": dict(wrap="torus", holes=[(0, 1)]),
    "Grid.triangles": dict(holes=[(0, 1)]),
    "Engine.analyse": dict(self=tl.Engine(nodes=2), moves=None),
    "Engine.choose": dict(self=tl.Engine(nodes=2)),
    "MCTS.analyse": dict(self=tl.MCTS(2)),
    "MCTS.choose": dict(self=tl.MCTS(2)),
    "MCTS.evaluate": dict(self=tl.MCTS(2), move="a2"),
    "QBF.is_true": dict(self=later("QBF")),
    "RandomAgent.choose": dict(self=tl.RandomAgent()),
    "Reduction.strategy": dict(self=later("reduce"), state=lambda: made("reduce").state),
    "Seas.position": dict(self=tl.Seas(2), board={}, pawns=[(0, 0, 0), (0, 1, 0)], hands=[[TILE], []], daikaiju=[]),
    "Seas.start": dict(self=tl.Seas(2, daikaiju=False), pawns=[(0, 0, 0), (0, 1, 0)]),
    "SeasState.play": dict(self=tl.Seas(2, daikaiju=False).start(), move=f"draw {TILE}"),
    "Tile.above": dict(self=tl.Tile.parse(TILE), other=tl.Tile.parse(TILE)),
    "Tile.beside": dict(self=tl.Tile.parse(TILE), other=tl.Tile.parse(TILE)),
    "Tile.canonical": dict(self=tl.Tile.parse(TILE)),
    "Tile.from_pairs": dict(pairs=[(0, 1), (2, 3)], colours=[0, 1]),
    "Tile.parse": dict(text=TILE, points=2),
    "Tile.rotated": dict(self=tl.Tile.parse(TILE), turns=1),
    "TiledBoard.from_squares": dict(tiles={(0, 0): TILE}),
    "TiledBoard.from_state": dict(state=TSURO.start()),
    "TiledBoard.path_from": dict(self=later("TiledBoard")),
    "TiledBoard.random": {},
    "TileExplorer.filter": dict(self=later("TileExplorer"), crossings=[0, 1]),
    "Tsuro.position": dict(self=TSURO, board={}, pawns=NOTCHES, hands=[[TILE], ["01-23-45-67"]], player=0),
    "Tsuro.start": dict(self=TSURO, pawns=NOTCHES),
    "TsuroReduction.comment": dict(self=TSURO_REDUCTION, state=TSURO_REDUCTION.state, move=TILE),
    "TsuroReduction.reason": dict(self=TSURO_REDUCTION, final=lambda: tl.play_out(TSURO_REDUCTION).final),
    "TsuroReduction.strategy": dict(self=TSURO_REDUCTION, state=TSURO_REDUCTION.state),
    "TsuroState.play": dict(self=TSURO.start(), move=f"draw {TILE}"),
    "Tumbleweed.position": dict(self=TUMBLEWEED, stacks={"a1": (0, 1)}, player=1, playable=["a1", "a2"]),
    "Tumbleweed.start": dict(self=TUMBLEWEED, red="a1", white="c2"),
    "TumbleweedState.play": dict(self=POSITION, move="a2"),
    "TumbleweedState.sees": dict(self=POSITION, cell="a2"),
}


def is_called(name):
    thing = getattr(tl, name)
    return name not in NOT_CALLED and not (inspect.isclass(thing) and issubclass(thing, Exception))


NAMES = [*filter(is_called, tl.__all__), *METHODS]


def parameters(function):
    return [
        p.name
        for p in inspect.signature(function).parameters.values()
        if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    ]


def sound_call(name):
    def value(given):
        return given() if getattr(given, "__name__", "") == "<lambda>" else given

    function, special = attrgetter(name)(tl), dict(value({**SPECIAL, **METHODS}.get(name, {})))
    if "self" in special:
        function = getattr(value(special.pop("self")), function.__name__)
    usual = {parameter: USUAL[parameter] for parameter in parameters(function) if parameter in USUAL}
    return function, {parameter: value(given) for parameter, given in (usual | special).items()}


def outcome(function, arguments, check=id):
    """What a user would see of the result."""
    try:
        result = function(**arguments)
        if hasattr(result, "__enter__"):
            with result:
                pass
    except tl.TsurolabError as error:
        return error
    check(result)
    result = result.read_bytes() if isinstance(result, Path) else getattr(result, "numbers", result)
    return re.sub(
        r"0x\w+|[\d.e-]+ s\b|seconds=[\d.e-]+", "", result.to_csv() if hasattr(result, "to_csv") else repr(result)
    )


def equivalents(value):
    """Other values that must mean the same."""
    if type(value) is int:
        return [np.int8(value), np.uint64(value)]
    if type(value) in (list, tuple):
        plain = all(type(item) in (int, str) for item in value)
        array = (
            [np.array(value)] if plain or all(type(item) is tuple and type(item[-1]) is int for item in value) else []
        )
        return [tuple(value), list(value), pd.Series(value, index=range(5, 5 + len(value))), *array]
    return []


def is_long(parameter, value):
    """Whether the value is sound, and asks for everything."""
    if parameter == "only":
        return repr(value) in ("'x'", "['x']", "''", "[]", "array([], dtype=float64)")
    return value is None and parameter in ("samples", "depth")


def hides_the_cause(error, parameter, value):
    """A wrong number's refusal must name the argument, or at least quote the number."""
    return type(value) in (int, float) and not any(word in str(error) for word in (parameter[:-1], str(value)))


def check_its_table(result):
    """Whatever a notebook shows as a table, or as a dict of results, is exported as it is."""
    shown = result._repr_html_() if hasattr(result, "_repr_html_") else ""
    if "<table" in (shown or "") or (isinstance(result, pd.Series | dict) and len(result)):
        for form in ("latex", "typst", "markdown", "html", "csv"):
            text = tl.table_text(result, form)
            assert text.count("\n") > isinstance(result, dict) and " at 0x" not in text


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_public_call(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if name == "from_openspiel":
        pytest.importorskip("pyspiel")
    if name == "prove" and find_lake() is None:
        pytest.skip("Lean is absent")
    function, sound = sound_call(name)
    right, faults = outcome(function, sound, check_its_table), []
    assert isinstance(right, str), right
    for parameter in dict.fromkeys([*parameters(function), *sound]):
        for value, same in [(v, False) for v in WRONG] + [
            (v, True) for v in equivalents(sound_call(name)[1].get(parameter))
        ]:
            if is_long(parameter, value):
                continue
            call = f"{parameter}={' '.join(repr(value).split())[:40]}"
            Path("x").is_dir() or Path("x").unlink(missing_ok=True)  # as a checkpoint, it is an earlier call's
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", tl.FileWarning)
                    found = outcome(function, sound_call(name)[1] | {parameter: value})
            except Exception as error:
                faults.append(f"{call} raises {error!r:.90}")
                continue
            if isinstance(found, Exception) and not same and hides_the_cause(found, parameter, value):
                faults.append(f"{call} is refused without its name: {found}")
            if same and str(found) != str(right):
                faults.append(f"{call} gives another result: {found!r:.90}")
    assert not faults, "\n".join(faults)
