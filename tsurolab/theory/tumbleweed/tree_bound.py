"""A proved bound on Tumbleweed's games, from how heights and lines of sight limit the moves.

It needs forced passes only, suicide allowed and no capture delay. The proof is in `papers/complexity.typ`. In outline:

1. A placement never gives the opponent a new move. So the players alternate, and from the first pass one plays alone.
2. Only one player can place on a stack at least half as tall as its cell has lines. While they alternate, that halves
   the games for each such placement.
3. For a player alone, a cell's sight only grows. So its placements fall in disjoint spans of time, which others fix.

Each cell gets a polynomial, in x for the placements while the players alternate and in y for the rest. There are at
most the sum of (m + 1)! n! [x^m y^n] games, in the product of these polynomials. All arithmetic here is exact.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from math import comb, factorial, isqrt, lcm, prod
from typing import NamedTuple


class Kind(NamedTuple):
    """All that the bound asks of a cell."""

    lines: int
    height: int
    owned: bool  # by Red or White


Kinds = tuple[tuple[Kind, int], ...]  # each with its number of cells


def polynomial(kind: Kind) -> dict[tuple[int, int], Fraction]:
    """{(i, j): the coefficient of x^i y^j}, summed over the heights that the cell might take in the two parts."""
    terms: dict[tuple[int, int], Fraction] = {}
    for i in range(max(0, kind.lines - kind.height) + 1):
        for heights in combinations(range(kind.height + 1, kind.lines + 1), i):
            *covered, last = kind.height, *heights
            alternating = Fraction(1, factorial(i) * 2 ** sum(2 * height >= kind.lines for height in covered))
            for j in range((room := max(0, kind.lines - last)) + 1):
                alone = Fraction(1, j**j if kind.owned or i or not j else j * (j - 1) ** (j - 1))
                terms[i, j] = terms.get((i, j), 0) + comb(room, j) * alternating * alone
    return terms


@lru_cache(maxsize=256)
def most_games(kinds: Kinds) -> int:
    """A bound on the games from any position with these cells, once the colours are chosen.

    The product Q has no negative coefficient. So for any x and y, the terms with m and n in given ranges sum to at most
    Q(x, y) times the largest (m + 1)! / x^m and the largest n! / y^n there.
    """
    room = sum(max(0, kind.lines - kind.height) * count for kind, count in kinds)
    total, spans = 0, [range(k * k, min((k + 1) ** 2, room + 1)) for k in range(isqrt(room) + 1)]
    peaks = [_peak(span, 0) for span in spans]
    for first in spans:
        x, over_x, under_x = _peak(first, 1)
        for second, (y, over_y, under_y) in zip(spans, peaks, strict=True):
            if first.start + second.start <= room:
                product = prod(_value(kind, x, y) ** count for kind, count in kinds)
                scale = _BITS * sum(count for _, count in kinds)
                total += _ceiling(_ceiling(product, 1 << scale) * over_x * over_y, under_x * under_y)
    return total


def most_games_with_set_up(kinds: Kinds) -> int:
    """The same, summed over the ways to put the set-up's two 1-stacks on empty cells, with no choice of colour."""
    cells, total = Counter(dict(kinds)), 0
    for red in (kind for kind in cells if not kind.height):
        rest = cells - Counter([red])
        for white in (kind for kind in rest if not kind.height):
            after = rest - Counter([white]) + Counter(Kind(kind.lines, 1, True) for kind in (red, white))
            total += cells[red] * rest[white] * most_games(tuple(sorted(after.items())))
    return total


_BITS = 16  # a polynomial's value is rounded up to this many binary places


def _ceiling(over: int, under: int) -> int:
    return -(-over // under)


def _peak(span: range, extra: int) -> tuple[int, int, int]:
    """A point t amid the span, and the largest (m + extra)! / t^m in it. That is log-convex, so it is at an end."""
    t = (span[0] + span[-1] + 1) // 2
    m = max(span[0], span[-1], key=lambda m: Fraction(factorial(m + extra), t**m))
    return t, factorial(m + extra), t**m


@cache
def _whole_terms(kind: Kind) -> tuple[int, list[tuple[int, int, int]]]:
    terms = polynomial(kind)
    under = lcm(*(coefficient.denominator for coefficient in terms.values()))
    return under, [(i, j, int(coefficient * under)) for (i, j), coefficient in terms.items()]


@lru_cache(maxsize=8192)
def _value(kind: Kind, x: int, y: int) -> int:
    under, terms = _whole_terms(kind)
    return _ceiling(sum(over * x**i * y**j for i, j, over in terms) << _BITS, under)
