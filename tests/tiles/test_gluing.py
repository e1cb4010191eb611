"""Gluing, against the connected components of a graph of all the small tiles' paths."""

from collections import Counter
from itertools import product

import networkx as nx
import pytest

import tsurolab as tl
from tsurolab.tiles import blocks


def by_graph(board):
    """The large tile and its loops, from rows of tiles of one shape. None if two colours clash."""
    across, down = board[0][0].ports_by_side[:2]
    rows, columns = len(board), len(board[0])

    def border(top, left, bottom, right):
        tops, lefts = list(range(left * across, right * across)), list(range(top * down, bottom * down))
        sides = [("h", top, tops), ("v", right, lefts), ("h", bottom, tops[::-1]), ("v", left, lefts[::-1])]
        return [(way, line, at) for way, line, places in sides for at in places]

    graph, colours = nx.MultiGraph(), {}
    for row, column in product(range(rows), range(columns)):
        tile, points = board[row][column], border(row, column, row + 1, column + 1)
        graph.add_edges_from((points[a], points[b]) for a, b in tile.paths)
        for point, colour in zip(points, tile.colours, strict=False):
            if colour is not None and colours.setdefault(point, colour) != colour:
                return None
    outside, parts = border(0, 0, rows, columns), list(nx.connected_components(graph))
    ends = ([port for port, point in enumerate(outside) if point in part] for part in parts)
    paths = [pair for pair in ends if len(pair) == 2]
    loose = [(port,) for port in range(len(outside)) if not any(port in path for path in paths)]
    shades = [colours[outside[a]] for a, _ in paths] if colours else None
    tile = tl.Tile.from_pairs(paths + loose, points=(columns * across, rows * down) * 2, colours=shades)
    return tile, sum(all(graph.degree(point) == 2 for point in part) for part in parts)


@pytest.mark.parametrize(("points", "loose_ends", "colours"), list(product([2, (3, 1, 3, 1)], [False, True], [1, 2])))
def test_two_tiles(points, loose_ends, colours):
    tiles = tl.random_tiles(points=points, loose_ends=loose_ends, colours=colours, rotate=False, count=12)
    for a, b in product(tiles, repeat=2):
        for glue, expected in ((a.beside, by_graph([[a, b]])), (a.above, by_graph([[a], [b]]))):
            if expected is None:
                with pytest.raises(tl.BadValue, match=r"port \d of the first tile has colour"):
                    glue(b)
            else:
                assert glue(b) == expected


def test_tiles_of_different_shapes():
    # Two strands cross, and a cap below joins them.
    crossing, cap = tl.Tile.parse("02-13/2,0,2,0"), tl.Tile.parse("01/2,0,0,0")
    assert crossing.above(cap) == (cap, 0)
    nothing, loops = cap.rotated(2).above(cap)
    assert (nothing.mates, loops) == ((), 1)


def test_the_motzkin_diagrams_are_a_monoid():
    diagrams = tl.all_pairings(points=(2, 0, 2, 0), planar=True, loose_ends=True)
    assert len(diagrams) == 9
    for a, b, c in product(diagrams, repeat=3):
        (ab, first), (bc, second) = a.above(b), b.above(c)
        (left, third), (right, fourth) = ab.above(c), a.above(bc)
        assert ab in diagrams and (left, first + third) == (right, second + fourth)


@pytest.mark.parametrize(
    ("rows", "columns", "texts"),
    [
        (1, 1, ["01-26-34-57"]),
        (2, 3, ["01-23"]),
        (3, 2, ["01-(2)-(3)/2,0,2,0"]),
        (2, 2, ["01-26-34-57", "05-14-27-36"]),
        (2, 2, ["01c0-23c7", "02c7-(1)-(3)", "(0)-(1)-(2)-(3)"]),
        (1, 3, ["03c1-12c0/2,0,2,0"]),
        (2, 1, ["03c1-12c0/2,0,2,0", "01c0-23c1/2,0,2,0"]),
    ],
)
def test_blocks_against_every_laying(rows, columns, texts):
    laid = {turned for text in texts for turned in tl.Tile.parse(text).orientations()}
    boards = product(product(laid, repeat=columns), repeat=rows)
    assert tl.block_pairings(rows, columns, texts) == Counter(made[0] for made in map(by_graph, boards) if made)


def test_ways_beyond_a_machine_word():
    # Of the three Brauer diagrams on two strands, two are permutations, and a product is one only if all are.
    made = tl.block_pairings(70, 1, tl.all_pairings(points=(2, 0, 2, 0)))
    assert sorted(made.values()) == [2**69, 2**69, 3**70 - 2**70]


def test_colours_that_never_match():
    assert tl.block_pairings(3, 3, ["01c0-23c1-45c2/1,2,1,2"]) == {}


def test_a_block_that_makes_too_many_tiles(monkeypatch):
    monkeypatch.setattr(blocks, "MOST_HELD", 16_000)
    with pytest.raises(tl.TooLarge, match="more than 1,000 tiles"):
        tl.block_pairings(1, 2)


SQUARE, TRUCHET = tl.Tile.parse("01-26-34-57"), tl.Tile.parse("01-23")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SQUARE.beside(TRUCHET), "right side has 2 ports, and the second's left side has 1"),
        (lambda: TRUCHET.above(SQUARE), "bottom side has 1 ports?, and the second's top side has 2"),
        (lambda: SQUARE.above(tl.all_tiles(6, 1)[0]), "four sides"),
        (lambda: SQUARE.above(3), "other must be a Tile"),
        (lambda: TRUCHET.above(tl.Tile.parse("01c0-23c0")), "plain ones"),
        (lambda: tl.block_pairings(1, 2, [SQUARE, TRUCHET]), "same ports by side"),
        (lambda: tl.block_pairings(1, 2, []), "one or more"),
        (lambda: tl.block_pairings(1, 2, [TRUCHET, "01c0-23c0"]), "plain ones"),
        (lambda: tl.block_pairings(0, 2), "rows must be"),
        (lambda: tl.block_pairings(3, 3), "gluings"),
        (lambda: tl.Seas(tiles=["01-23-45-(6)-(7)"] * 35), "colours or loose ends"),
        (lambda: tl.Tsuro(tiles=["01c0-23c0-45c0-67c1"] * 35), "has colours"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(tl.TsurolabError, match=message):
        call()
