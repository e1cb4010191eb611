"""Counting tiles by Burnside's lemma: the mean, over the symmetries, of the pairings that each one fixes."""

import math
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from tsurolab.errors import BadValue, one_of
from tsurolab.tiles.family import Family, Options, PointsLike
from tsurolab.tiles.fixed_points import Subgroup, fixed, fixed_by_each
from tsurolab.tiles.listing import listing

if TYPE_CHECKING:
    import pandas as pd

By = Literal["crossings", "u_turns", "symmetry"]


@dataclass(frozen=True, repr=False)
class BurnsideSum:
    """The working behind a count of tiles: each symmetry's name, with the pairings that it fixes.

    >>> print(count_tiles(working=True))
    identity          105
    rotation by 90°     5
    rotation by 180°   25
    rotation by 270°    5
    tiles: 140 / 4 = 35
    """

    fixed: tuple[tuple[str, int], ...]

    @property
    def count(self) -> int:
        """The number of tiles."""
        count, remainder = divmod(sum(fixed for _, fixed in self.fixed), len(self.fixed))
        assert remainder == 0, "Burnside's sum is a multiple of the group's order"
        return count

    @property
    def table(self) -> "pd.DataFrame":
        """A row a symmetry, with exact integers."""
        import pandas as pd

        return pd.DataFrame(self.fixed, columns=["symmetry", "pairings fixed"], dtype=object)

    @property
    def expression(self) -> Any:
        """The sum as a sympy equation."""
        import sympy

        total = sympy.Add(*(fixed for _, fixed in self.fixed), evaluate=False)
        mean = sympy.Mul(total, sympy.Pow(len(self.fixed), -1, evaluate=False), evaluate=False)
        return sympy.Eq(mean, self.count, evaluate=False)

    def _summary(self) -> str:
        return f"tiles: {_digits(self.count * len(self.fixed))} / {len(self.fixed)} = {_digits(self.count)}"

    def __repr__(self) -> str:
        left, right = max(len(name) for name, _ in self.fixed), len(_digits(self.fixed[0][1]))
        return "\n".join([*(f"{name:{left}}  {_digits(n):>{right}}" for name, n in self.fixed), self._summary()])

    def _repr_html_(self) -> str:
        rows = "".join(f"<tr><td>{name}</td><td>{_digits(n)}</td></tr>" for name, n in self.fixed)
        return f"<table><tr><th>symmetry</th><th>pairings fixed</th></tr>{rows}</table><p>{self._summary()}</p>"


@overload
def count_tiles(
    sides: int = 4,
    points: PointsLike = 2,
    flip: bool = False,
    *,
    by: None = None,
    working: Literal[False] = False,
    **options: Unpack[Options],
) -> int: ...
@overload
def count_tiles(
    sides: int = 4, points: PointsLike = 2, flip: bool = False, *, working: Literal[True], **options: Unpack[Options]
) -> BurnsideSum: ...
@overload
def count_tiles(
    sides: int = 4, points: PointsLike = 2, flip: bool = False, *, by: By, **options: Unpack[Options]
) -> "pd.Series[Any]": ...
def count_tiles(
    sides: int = 4,
    points: PointsLike = 2,
    flip: bool = False,
    *,
    by: By | None = None,
    working: bool = False,
    **options: Unpack[Options],
) -> "int | BurnsideSum | pd.Series[Any]":
    """Count exactly the tiles that `all_tiles` would list, by Burnside's lemma.

    Parameters
    ----------
    sides, points, flip
        The family, as for `all_tiles`.
    by
        "crossings", "u_turns" or "symmetry", to split the count by that.
    working
        Whether to return the whole sum.
    **options
        Its other options: `rotate`, `u_turns`, `planar`, `loose_ends`, `colours` and `where`. Only a count with `where`
        has to list the family.

    Returns
    -------
    int
        With `by`, a Series of exact integers with a row for each value that occurs. With `working`, a `BurnsideSum`.

    References
    ----------
    The On-Line Encyclopedia of Integer Sequences: A132100 (squares, up to rotation) and A132104 (up to reflection too).

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.count_tiles(), tl.count_tiles(flip=True), tl.count_tiles(u_turns=False), tl.count_tiles(points=3)
    (35, 30, 22, 2688)
    >>> tl.count_tiles(6, 1, planar=True, by="symmetry").to_dict()
    {'D2': 1, 'D3': 1}
    """
    family = Family(sides, points, flip, **options)
    one_of("working", working, True, False)
    one_of("by", by, None, "crossings", "u_turns", "symmetry")
    if working and (by or family.where):
        raise BadValue("working=True shows the sum behind one plain count, so it takes neither by nor where")
    if by:
        import pandas as pd

        return pd.Series(dict(sorted(_refined(family, by).items())), dtype=object, name="tiles").rename_axis(by)
    if family.where:
        return len(listing(family))
    _refuse_if_slow(family, None)
    names = (symmetry.name(family.sides) for symmetry in family.group)
    result = BurnsideSum(tuple(zip(names, fixed_by_each(family), strict=True)))
    return result if working else result.count


def tile_polynomial(
    sides: int = 4, points: PointsLike = 2, flip: bool = False, *, by: By = "crossings", **options: Unpack[Options]
) -> Any:
    """Count tiles as a polynomial in q, in which the coefficient of q^k is the number with k crossings.

    Parameters
    ----------
    sides, points, flip
        The family, as for `all_tiles`.
    by
        What k counts: "crossings", "u_turns", or with "symmetry" the order of the group that fixes the tile.
    **options
        Its other options: `rotate`, `u_turns`, `planar`, `loose_ends`, `colours` and `where`.

    Returns
    -------
    sympy.Expr
        The counts of `count_tiles(by=...)`, as coefficients.

    References
    ----------
    The On-Line Encyclopedia of Integer Sequences: A067311 (pairings by their crossings).

    Examples
    --------
    >>> import tsurolab as tl
    >>> tl.tile_polynomial(6, 1, rotate=False)
    q**3 + 3*q**2 + 6*q + 5
    """
    import sympy

    one_of("by", by, "crossings", "u_turns", "symmetry")
    counts, q = _refined(Family(sides, points, flip, **options), by), sympy.Symbol("q")
    power = (lambda name: int(name[1:]) * (1 + (name[0] == "D"))) if by == "symmetry" else int
    return sympy.Add(*(count * q ** power(value) for value, count in counts.items()))


def _refined(family: Family, by: By) -> dict[Any, int]:
    if family.where:
        return Counter(getattr(tile, "symmetry_group" if by == "symmetry" else by) for tile in listing(family))
    _refuse_if_slow(family, by)
    if by == "symmetry":
        return _by_symmetry(family)
    # Kronecker substitution: at a power of 2 above every coefficient, a polynomial's value spells them all out.
    bits = fixed(family, Subgroup()).bit_length() + 1
    terms = fixed_by_each(family, u=1 << bits) if by == "u_turns" else fixed_by_each(family, q=1 << bits)
    value = sum(terms) // len(terms)
    counts = (value >> shift & (1 << bits) - 1 for shift in range(0, value.bit_length(), bits))
    return {power: count for power, count in enumerate(counts) if count}


def _by_symmetry(family: Family) -> dict[str, int]:
    """Möbius inversion: the pairings whose whole group is H are those that H fixes, less those of the larger groups."""
    turns = sum(not symmetry.mirrored for symmetry in family.shape_group)
    orders = [order for order in range(turns, 0, -1) if turns % order == 0]
    mirrors = {order: range(turns // order if len(family.shape_group) > turns else 0) for order in orders}
    merged_turns, merges_mirrors = turns if family.rotate else 1, family.group[-1].mirrored
    once = cache(lambda group: fixed(family, group))
    exactly: dict[Subgroup, int] = {}
    weights: Counter[str] = Counter()
    for order in orders:
        above = [larger for larger in orders if larger % order == 0]
        for mirror in (*mirrors[order], None):
            if mirror is None:
                groups = [Subgroup(larger, each) for larger in above for each in (*mirrors[larger], None)]
            else:
                groups = [Subgroup(larger, mirror % len(mirrors[larger])) for larger in above]
            count = once(Subgroup(order, mirror and mirror % 2)) - sum(exactly.get(group, 0) for group in groups)
            exactly[Subgroup(order, mirror)] = count
            # A tile has as many images as the symmetries that merge tiles, over those of them that fix it.
            mirrored = merges_mirrors and mirror is not None and (family.rotate or mirror == 0)
            weights[f"{'C' if mirror is None else 'D'}{order}"] += (
                count * math.gcd(order, merged_turns) * (1 + mirrored)
            )
    return {name: weight // len(family.group) for name, weight in weights.items() if weight}


def _refuse_if_slow(family: Family, by: By | None) -> None:
    """Each of these limits allows at most some minutes."""
    limits = [(500_000, "count_tiles")]
    if not family.u_turns:
        limits.append(
            (400, "a planar count with u_turns=False") if family.planar else (8000, "a count with u_turns=False")
        )
    if family.planar:
        limits.append((2000, "a planar count"))
    if by:
        limits.append((200 if by == "u_turns" else 2000, f"a count by {by}"))
    if by == "crossings" and not family.planar:
        symmetric = family.sides <= 100 and len(family.group) > 1
        limits.append((36, "unless rotate=False, a count by crossings") if symmetric else (100, "a count by crossings"))
    family.within(*min(limits))


def _digits(number: int) -> str:
    return f"{Decimal(number):,}"  # str() refuses integers of more than 4,300 digits
