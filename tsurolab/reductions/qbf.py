"""Quantified Boolean formulas, and their translation to the positive CNF game."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from tsurolab.errors import BadValue, TooLarge, one_of, shown, whole_number
from tsurolab.reductions.formula_game import Clause, FormulaGame, as_clauses, dimacs_line
from tsurolab.reductions.formula_search import SEARCH_LIMIT, limited
from tsurolab.reductions.size import least_cells
from tsurolab.search.limits import Limits

MOST_OCCURRENCES = 200_000


@dataclass(frozen=True, init=False)
class QBF:
    """A quantified Boolean formula, such as "for all x1 there is x2: (x1 or x2) and (not x1 or not x2)".

    Variables are numbers from 1. As in QDIMACS, a variable in no block is existential and outermost.

    Parameters
    ----------
    prefix
        The blocks, outermost first: `("e", variables)` for "there is" and `("a", variables)` for "for all".
    clauses
        All must hold. A clause is a list of which one entry must be true, and -v is the negation of v.

    Examples
    --------
    >>> import tsurolab as tl
    >>> differ = [[1, 2], [-1, -2]]
    >>> tl.QBF([("a", [1]), ("e", [2])], differ).is_true(), tl.QBF([("e", [2]), ("a", [1])], differ).is_true()
    (True, False)
    """

    prefix: tuple[tuple[str, tuple[int, ...]], ...]
    clauses: tuple[Clause, ...]

    def __init__(self, prefix: Iterable[tuple[str, Iterable[int]]], clauses: Iterable[Iterable[int]]) -> None:
        tidy = as_clauses(clauses, signed=True)
        try:
            bound = [(quantifier, variable) for quantifier, block in prefix for variable in block]
        except (TypeError, ValueError):
            raise BadValue(f'a prefix lists blocks, as in [("a", [1]), ("e", [2, 3])], not {shown(prefix)}') from None
        quantifiers: dict[int, str] = {}
        for quantifier, variable in bound:
            one_of("a quantifier", quantifier, "e", "a")
            if whole_number("a variable", variable, 1) in quantifiers:
                raise BadValue(f"variable {variable} is quantified twice")
            quantifiers[int(variable)] = quantifier
        free = {abs(literal) for clause in tidy for literal in clause} - quantifiers.keys()
        quantifiers = dict.fromkeys(sorted(free), "e") | quantifiers
        blocks = groupby(quantifiers, key=quantifiers.__getitem__)
        object.__setattr__(self, "prefix", tuple((quantifier, tuple(block)) for quantifier, block in blocks))
        object.__setattr__(self, "clauses", tidy)

    def variables_in_order(self) -> list[tuple[int, bool]]:
        """Each variable, outermost first, and whether it is existential."""
        return [(variable, quantifier == "e") for quantifier, block in self.prefix for variable in block]

    def is_true(self, limit: int = SEARCH_LIMIT) -> bool:
        """The formula's value, by trying both values of each variable. Raises TooLarge after `limit` clauses."""
        rounds, limits = self.variables_in_order(), Limits(nodes=whole_number("limit", limit, 1))

        def value(depth: int, clauses: list[Clause]) -> bool:
            if not clauses or () in clauses:
                return not clauses
            variable, existential = rounds[depth]
            limits.spend(len(clauses), strictly=True)
            occurs = any(variable in clause or -variable in clause for clause in clauses)
            for true in (variable, -variable) if occurs else (variable,):
                rest = [tuple(x for x in clause if x != -true) for clause in clauses if true not in clause]
                if value(depth + 1, rest) == existential:
                    return existential
            return not existential

        with limited(limits):
            return value(0, list(self.clauses))

    def to_game(self) -> FormulaGame:
        """The positive CNF game that True wins exactly when this formula is true.

        Game variable 1 uses up True's first move. The i-th variable of the prefix becomes five, from 5i - 3 on:
        itself, its negation, the bar b that False must claim to keep the later clauses alive, and the two guards.

        >>> QBF([("e", [1])], [[-1]]).to_game()
        FormulaGame([[1], [2, 4, 5], [3, 4, 6], [2, 3, 4], [3, 4]])
        """
        rounds = self.variables_in_order()
        self._refuse_if_large(len(rounds), sum(existential for _, existential in rounds))
        clauses = [[1]]
        bars: list[int] = []
        claims: dict[int, int] = {}
        for index, (variable, existential) in enumerate(rounds):
            yes, no, bar, yes_guard, no_guard = range(5 * index + 2, 5 * index + 7)
            claims[variable], claims[-variable] = yes, no
            bars.append(bar)
            choice = [*(bars if existential else bars[:-1]), yes, no]
            clauses += [[*bars, yes, yes_guard], [*bars, no, no_guard], choice]
        clauses += [[*bars, *(claims[literal] for literal in clause)] for clause in self.clauses]
        return FormulaGame(clauses)

    def _refuse_if_large(self, n: int, existential: int) -> None:
        m = len(self.clauses)
        occurrences = 1 + 3 * n * (n + 1) // 2 + 5 * n + existential + m * n + sum(map(len, self.clauses))
        if occurrences > MOST_OCCURRENCES:
            raise TooLarge(
                f"this QBF becomes a game of {occurrences:,} occurrences, and the limit is {MOST_OCCURRENCES:,}; "
                f"its board would need at least {least_cells(5 * n + 1, 3 * n + m + 1, occurrences):,} playable cells"
            )

    def in_words(self) -> str:
        """The formula as a sentence.

        >>> QBF([("a", [1]), ("e", [2])], [[1, 2], [-2]]).in_words()
        'for all x1, there is x2: (x1 or x2) and (not x2)'
        """
        prefix = ", ".join(f"{'there is' if some else 'for all'} x{x}" for x, some in self.variables_in_order())
        clauses = (" or ".join(f"{'not ' * (x < 0)}x{abs(x)}" for x in clause) for clause in self.clauses)
        return (prefix and f"{prefix}: ") + (" and ".join(f"({clause or 'false'})" for clause in clauses) or "true")

    def to_dimacs(self) -> str:
        """The text of a QDIMACS file.

        >>> QBF([("a", [1])], [[1, -2]]).to_dimacs().splitlines()
        ['p cnf 2 1', 'e 2 0', 'a 1 0', '1 -2 0']
        """
        largest = max((variable for variable, _ in self.variables_in_order()), default=0)
        prefix = "".join(f"{quantifier} {dimacs_line(block)}" for quantifier, block in self.prefix)
        return f"p cnf {largest} {len(self.clauses)}\n{prefix}" + "".join(map(dimacs_line, self.clauses))
