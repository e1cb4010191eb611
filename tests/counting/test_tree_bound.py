"""The proved bound on Tumbleweed's games: each lemma against brute force, and the whole against exact counts."""

import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import tsurolab as tl
from tsurolab.studies.crosschecks.counts.tumbleweed_tree_bound import enclosure
from tsurolab.theory.tumbleweed.counting import games_by_sight
from tsurolab.theory.tumbleweed.tree_bound import Kind, most_games, polynomial


def random_position(rng, cells, **rules):
    """Any stacks, neutral ones too, on the cells nearest to a random point of size 3, often with holes."""
    game, (q, r) = tl.Tumbleweed(3, voluntary_pass=False, **rules), (rng.gauss(0, 0.6), rng.gauss(0, 0.6))
    near = sorted(game.start().board.cells(), key=lambda c: math.hypot(c[0] - q + (c[1] - r) / 2, 0.87 * (c[1] - r)))
    playable, empty = rng.sample(near[: cells + 1], cells), rng.choice((0, 0.1, 0.5))
    stacks = {c: (rng.choice((0, 0, 0, 1, 1, None)), rng.randint(1, 3)) for c in playable if rng.random() > empty}
    return game.position(stacks, rng.randrange(2), playable)


def orders(start, alone):
    """{the set of (cell, height) placed: the orders that do it}, with no pass, or with only the mover placing."""
    found, layer = Counter(), Counter({(start, frozenset()): 1})
    while 0 < len(layer) < 300:  # each layer holds all the orders of its sets
        later = Counter()
        for (state, placed), ways in layer.items():
            found[placed] += ways
            for cell in state.placements():
                after = state.after(cell)
                assert not alone or not after.placements()
                later[after.after("pass") if alone else after, placed | {(cell, after.stacks[cell][1])}] += ways
        layer = later
    return found


def by_cell(state, placed):
    for cell, count in Counter(cell for cell, _ in placed).items():
        owner, height = state.stacks.get(cell, (None, 0))
        lines = int((state.board.neighbours[state.board.index(cell)] >= 0).sum())
        yield count, owner, lines, [height, *sorted(new for at, new in placed if at == cell)][:-1]


@pytest.mark.parametrize("positions", [25, pytest.param(300, marks=pytest.mark.slow)])
def test_the_lemma_on_alternating_play(positions):
    rng, closest = random.Random(1), 0
    for _ in range(positions):
        state = random_position(rng, rng.randint(4, 7))
        for placed, ways in orders(state, alone=False).items():
            m, share = len(placed), Fraction(ways)
            for count, _, lines, covered in by_cell(state, placed):
                share *= math.factorial(count) * 2 ** sum(2 * height >= lines for height in covered)
            assert share <= math.prod(range(m, 0, -2)) ** 2 * (1 + m % 2) <= math.factorial(m + 1), state
            closest = max(closest, (m > 1) * share / math.prod(range(m, 0, -2)) ** 2 / (1 + m % 2))
    assert closest > 0.4


@pytest.mark.parametrize("positions", [10, pytest.param(80, marks=pytest.mark.slow)])
def test_the_lemma_on_a_player_alone(positions):
    rng, closest = random.Random(2), 0
    while positions:
        state = random_position(rng, rng.randint(6, 11))
        if state.after("pass").placements():
            continue
        positions -= 1
        for placed, ways in orders(state, alone=True).items():
            share = Fraction(ways, math.factorial(len(placed)))
            for j, owner, _, _ in by_cell(state, placed):
                share *= j**j if owner is not None else j * (j - 1) ** (j - 1)
            assert share <= 1, state
            closest = max(closest, share * (len(placed) > len(dict(placed))))
    assert closest > 0.6


@pytest.mark.parametrize("rules", [{}, {"komi": 1.5}, {"rules": "abstract-play"}], ids=str)
def test_endgames_lie_under_the_bound(rules):
    @cache
    def games(state):
        return sum(games(state.after(move)) for move in state.legal_moves()) or 1

    rng = random.Random(3)
    for _ in range(15):
        state = random_position(rng, rng.randint(1, 5), **rules)
        assert games(state) <= min(games_by_sight(state), tl.upper_bounds(state, sharp=True)["games"].value)


@pytest.mark.parametrize("playable", [None, ["a1", "a2", "b1", "c2"], ["a1", "c2"], ["a1", "b1", "b2", "c1"]])
def test_the_set_up_is_a_sum_over_its_positions(playable):
    start = tl.Tumbleweed(2, voluntary_pass=False, playable=playable).start()
    assert games_by_sight(start) == sum(games_by_sight(start.after(move)) for move in start.legal_moves())
    assert tl.count_games(start, kernel=playable is None) <= games_by_sight(start)


@pytest.mark.parametrize("rules", [{"suicide": False}, {"capture_delay": True}, {"voluntary_pass": True}], ids=str)
def test_rules_outside_the_proof_keep_the_plain_bound(rules):
    state = tl.Tumbleweed(4, **{"voluntary_pass": False} | rules).start("a1", "a4")
    assert games_by_sight(state) is None
    assert "multiset" in tl.upper_bounds(state, passes=state.game.voluntary_pass, sharp=True)["games"].derivation


def test_the_sum_taken_term_by_term_lies_under_the_bound_and_in_the_enclosure():
    kinds, terms = ((Kind(3, 0, False), 4), (Kind(3, 1, True), 2), (Kind(6, 2, False), 1)), {(0, 0): 1}
    for factor in (polynomial(kind) for kind, count in kinds for _ in range(count)):
        terms, earlier = Counter(), terms
        for (m, n), a in earlier.items():
            for (i, j), b in factor.items():
                terms[m + i, n + j] += a * b
    total = sum(math.factorial(m + 1) * math.factorial(n) * a for (m, n), a in terms.items())
    low, high = enclosure(tl.Tumbleweed(2).start("c1", "c2"), 0.1)
    assert total <= most_games(kinds) < 20 * total and low < math.log10(total) < high < low + 0.1


def test_size_8():
    bound = tl.upper_bounds(tl.Tumbleweed(8).start("o2", "i8"), sharp=True)["games"]
    low, high = enclosure(tl.Tumbleweed(8).start("o2", "i8"))
    assert (
        low < bound.log10
        and math.ceil(bound.log10) == math.ceil(high) == 1826
        and bound.expression.doit() == bound.value
    )


def test_the_sharp_bound_is_given_when_asked_for():
    plain, sharp = (tl.upper_bounds(tl.Tumbleweed(4), sharp=sharp) for sharp in (False, True))
    assert sharp["games"].log10 < plain["games"].log10 - 10 and sharp["length"] == plain["length"]
