"""What the widgets say of each move, against facts that are read from the positions in another way."""

import re
from collections import Counter

import networkx as nx
import pytest

import tsurolab as tl
from tsurolab.viz.widgets.events import event_of

STRAIGHT, U_TURNS = "05-14-27-36", "01-23-45-67"
VARIANTS = {
    "squares": tl.Tsuro(8, size=4),
    "torus": tl.Tsuro(6, grid=tl.Grid.squares(3, 4, wrap="torus", holes=[(1, 1)]), hand=2),
    "hexagons": tl.Tsuro(8, grid=tl.Grid.hexagons(2, points=1), tiles=dict.fromkeys(tl.all_tiles(6, 1), 6), hand=2),
    "triangles": tl.Tsuro(8, grid=tl.Grid.triangles(3), tiles=dict.fromkeys(tl.all_tiles(3, 2), 5)),
}


def events(game, seed):
    played = tl.play_game(game, ["random"] * game.players, seed)
    return [
        (a, move, b, event_of(a, str(move), b)) for a, move, b in zip(played, played.moves, played[1:], strict=False)
    ]


def joined_points(state):
    """A graph of the points that the tiles join. A point is the pair of places that meet there."""
    grid, graph = state.game.grid, nx.Graph()

    def point(place):
        return frozenset([place, grid.across(place)])

    for cell, tile in state.board.items():
        graph.add_edges_from([point(tl.Place(*cell, port)) for port in path] for path in tile.paths)
    return graph, point


@pytest.mark.slow
@pytest.mark.parametrize("game", VARIANTS.values(), ids=VARIANTS)
def test_a_pawn_is_said_to_collide_exactly_when_its_path_joins_anothers(game):
    causes = Counter()
    for seed in range(12):
        for before, _, after, event in events(game, seed):
            assert set(event.outs) == set(before.survivors) - set(after.survivors)
            for seat, out in event.outs.items():
                graph, point = joined_points(after)
                path = nx.node_connected_component(graph, point(before.pawns[seat]))
                met = [other for other in event.routes if other != seat and point(before.pawns[other]) in path]
                assert re.findall(r"collided with seat (\d)", out.why) == list(map(str, met))
                assert out.why.endswith("on its own move" if seat == before.mover else f"seat {before.mover}'s move")
                causes[out.why.split()[1]] += 1
            for seat in set(event.routes) - set(event.outs):
                route = event.routes[seat]
                assert (route[0][0], game.grid.across(route[-1][1])) == (before.pawns[seat], after.pawns[seat])
    assert set(causes) == {"collided", "ran"}


@pytest.mark.slow
def test_the_daikaijus_story_accounts_for_every_change():
    told = Counter()
    for seed in range(12):
        for before, move, after, event in events(tl.Seas(4), seed):
            words = " ".join([event.text, *event.details]).lower()
            assert words.count("the tile there") == len(before.board.keys() - after.board.keys())
            assert set(event.destroyed) >= before.board.keys() - after.board.keys()
            assert words.count(" is out: ") == len(before.survivors) - len(after.survivors)
            now = {monster.name: monster for monster in after.daikaiju}
            for old in before.daikaiju:
                name, new = f"{old.colour} {old.number}", now.get(old.name)
                if new is None:
                    assert re.search(f"destroys {name}|{name} steps \\w+, off the board", words)
                elif new.square != old.square:
                    assert re.search(f"{name} steps \\w+ to {new.row},{new.column}", words)
                elif new != old:
                    assert f"{name} turns to face {new.facing.lower()}" in words
            assert str(event.dice) == str(move) or not str(move).startswith(("roll", "die"))
            told.update(
                re.findall("the tile there|destroys gold|destroys blue|off the board|turns|crushed|blocked", words)
            )
    assert len(told) == 7


def test_a_ship_in_a_loop_is_told_so():
    game = tl.Seas(2, daikaiju=False)
    before = game.position({(2, 2): "02-13-45-67"}, [(3, 2, 0), (0, 0, 0)], [[U_TURNS], [STRAIGHT]], [])
    event = event_of(before, U_TURNS, before.play(U_TURNS))
    assert event.details == ["Seat 0 is out: it sailed into an endless loop, on its own move."]


@pytest.mark.parametrize(
    ("grid", "tile", "why"),
    [
        (tl.Grid.squares(2, 2), STRAIGHT, None),
        (tl.Grid.squares(2, 2), U_TURNS, "ran off the edge"),
        (tl.Grid.squares(2, 2, holes=[(1, 0)]), STRAIGHT, "ran into a hole"),
        (tl.Grid.squares(2, 2), tl.Tile(range(8)), "came to a loose end"),
    ],
)
def test_each_way_to_end_a_path_has_its_words(grid, tile, why):
    before = tl.Tsuro(grid=grid, tiles={tile: 4}, open_pool=True).start([(0, 0, 0), (1, 1, 4)])
    outs = event_of(before, str(tile), before.play(tile)).outs
    assert [out.why for out in outs.values()] == ([f"it {why}, on its own move"] if why else [])


def test_a_capture_is_named():
    before = tl.Tumbleweed(3).position({"c1": (0, 1), "c5": (0, 1), "c3": (1, 1)})
    assert event_of(before, "c3", before.play("c3")).text == "Red puts a 2-stack on c3, and captures White's 1."
