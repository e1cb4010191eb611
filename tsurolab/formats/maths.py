"""Mathematics in LaTeX, Typst and MathML, all three from one tree.

sympy has no printer for Typst, and its LaTeX printer copies a symbol's name as it stands, commands and all.
"""

import re
import unicodedata
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import Any

from tsurolab.formats.escapes import GREEK

Tree = tuple[Any, ...]  # a kind, and then its parts: trees, or plain letters and digits
WIDEST = 50  # letters, on LaTeX's plainest page
NOTATIONS = ("latex", "typst", "mathml")


def _operator(latex: str, typst: str, sign: str) -> tuple[str, str, str]:
    return latex, typst, f"<mo>{sign}</mo>"


def _fence(left: str, right: str, latex: tuple[str, str] | None = None) -> tuple[str, str, str]:
    opening, closing = latex or (left, right)
    return (
        rf"\left{opening}%s\right{closing}",
        rf"lr(\{left}%s\{right})",
        f"<mrow><mo>{left}</mo>%s<mo>{right}</mo></mrow>",
    )


_KINDS = {
    "number": ("%s", "%s", "<mn>%s</mn>"),
    "letter": ("%s", "%s", "<mi>%s</mi>"),
    "word": (r"\mathit{%s}", 'italic("%s")', "<mi>%s</mi>"),
    "function": (r"\mathop{\mathrm{%s}}\nolimits", 'op("%s")', "<mi>%s</mi>"),
    "fraction": (r"\frac{%s}{%s}", "frac(%s, %s)", "<mfrac>%s%s</mfrac>"),
    "power": ("%s^{%s}", "%s^(%s)", "<msup>%s%s</msup>"),
    "subscript": ("%s_{%s}", "%s_(%s)", "<msub>%s%s</msub>"),
    "root": (r"\sqrt{%s}", "sqrt(%s)", "<msqrt>%s</msqrt>"),
    "sum": (r"\sum_{%s}^{%s}", "sum_(%s)^(%s)", "<munderover><mo>∑</mo>%s%s</munderover>"),
    "product": (r"\prod_{%s}^{%s}", "product_(%s)^(%s)", "<munderover><mo>∏</mo>%s%s</munderover>"),
    "binomial": (
        r"\left({%s \atop %s}\right)",  # \binom would need amsmath
        "binom(%s, %s)",
        '<mrow><mo>(</mo><mfrac linethickness="0">%s%s</mfrac><mo>)</mo></mrow>',
    ),
    **{ends: _fence(*ends) for ends in ("()", "[]", "[)", "(]")},
    "Abs": _fence("|", "|", (r"\vert ", r"\vert ")),
    "floor": _fence("⌊", "⌋", (r"\lfloor ", r"\rfloor ")),
    "ceiling": _fence("⌈", "⌉", (r"\lceil ", r"\rceil ")),
    **{sign: _operator(sign, sign, sign) for sign in "+=!"},
    "-": _operator("-", "-", "−"),
    **{sign: _operator(sign, "\\" + sign, sign) for sign in ",/"},
    **{sign: (sign, "\\" + sign, f'<mo stretchy="false">{sign}</mo>') for sign in "()"},
    "<": _operator("<", "<", "&lt;"),
    ">": _operator(">", ">", "&gt;"),
    "<=": _operator(r"\le", "≤", "≤"),
    ">=": _operator(r"\ge", "≥", "≥"),
    "!=": _operator(r"\ne", "≠", "≠"),
    "≈": _operator(r"\approx", "≈", "≈"),
    "×": _operator(r"\times", "×", "×"),
    "·": _operator(r"\cdot", "⋅", "⋅"),
    "∞": (r"\infty", "∞", "<mi>∞</mi>"),
}
_CONSTANTS = {"Pi": "π", "Exp1": "e", "ImaginaryUnit": "i", "GoldenRatio": "φ", "EulerGamma": "γ"}  # noqa: RUF001
_GREEK_BY_NAME = {name.removeprefix("var"): letter for letter, name in GREEK.items()}


class NoNotation(Exception):
    """Something that is not among the kinds above, and is to be written as text."""


def written(tree: Tree | str, notation: str) -> str:
    if isinstance(tree, str):
        return tree
    kind, parts = tree[0], [written(part, notation) for part in tree[1:]]
    if kind == "row":
        return f"<mrow>{''.join(parts)}</mrow>" if notation == "mathml" else " ".join(parts)
    if kind == "letter" and notation == "latex" and parts[0] in GREEK:
        return "\\" + GREEK[parts[0]]
    return _KINDS[kind][NOTATIONS.index(notation)] % tuple(parts)


def letters(tree: Tree | str) -> float:
    """About how wide it is."""
    if isinstance(tree, str):
        return len(tree)
    kind, parts = tree[0], [letters(part) for part in tree[1:]]
    if kind in ("power", "subscript"):
        return parts[0] + 0.8 * parts[1]
    if kind in ("fraction", "binomial", "sum", "product"):
        return max(parts) + 1
    return sum(parts) + 2.2 * (kind not in ("row", "number", "letter", "word", "function"))


def loosened(tree: Tree, widest: float) -> Tree:
    """A wide fraction gets a slash, and wide brackets become plain ones, so that a line can break within them."""
    if letters(tree) <= widest:
        return tree
    if tree[0] == "fraction" and not tree[1][0] == tree[2][0] == "number":
        return "row", ("(",), loosened(tree[1], widest), (")",), ("/",), ("(",), loosened(tree[2], widest), (")",)
    if tree[0] == "()":
        return "row", ("(",), loosened(tree[1], widest), (")",)
    if tree[0] == "power" and tree[1][0] == "()":
        return "row", ("(",), loosened(tree[1][1], widest), ("power", (")",), tree[2])
    return ("row", *(loosened(part, widest) for part in tree[1:])) if tree[0] == "row" else tree


def _signed(negative: bool, tree: Tree) -> Tree:
    return ("row", ("-",), tree) if negative else tree


def exact(value: int | Fraction) -> Tree:
    """Decimal prints integers of any length, which str refuses to."""
    above, below = (("number", str(Decimal(abs(part)))) for part in (value.numerator, value.denominator))
    return _signed(value < 0, above if value.denominator == 1 else ("fraction", above, below))


def rounded(value: float | Decimal | Fraction, digits: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    """To so many significant digits, even far beyond the range of a float."""
    context = Context(digits, rounding, Emin=-(10**17), Emax=10**17)
    if isinstance(value, int | Fraction):
        return context.normalize(context.divide(value.numerator, value.denominator))
    return context.normalize(Decimal(str(value)))


def decimal(value: Decimal, digits: int) -> Tree:
    """With a power of ten where Python's "g" would have one."""
    if value.is_infinite():
        return _signed(value < 0, ("∞",))
    if -4 <= (power := value.adjusted()) < digits:
        return _signed(value < 0, ("number", f"{value.copy_abs():f}"))
    mantissa = f"{value.copy_abs():e}".partition("e")[0]
    return _signed(value < 0, ("row", ("number", mantissa), ("×",), ("power", ("number", "10"), exact(power))))


def interval(low: Any, high: Any, ends: str, digits: int) -> Tree:
    """Decimals are rounded outwards, so the interval that is printed holds the one that was given."""

    def end(value: Any, rounding: str) -> Tree:
        if isinstance(value, float) or getattr(value, "is_Float", False):
            return decimal(rounded(value, digits, rounding), digits)
        return exact(value) if isinstance(value, int) else expression(value, digits)

    return ends, ("row", end(low, ROUND_FLOOR), (",",), end(high, ROUND_CEILING))


def _symbol(name: str) -> Tree:
    """x, x1, x_1, p_max, alpha or a Greek letter."""
    found = re.fullmatch(r"([A-Za-z]+|[^\W\d_])(?:_?([0-9]+)|_([A-Za-z0-9]+))?", unicodedata.normalize("NFC", name))
    if not found or not (found[1].isascii() or found[1] in GREEK):
        raise NoNotation

    def part(text: str) -> Tree:
        text = _GREEK_BY_NAME.get(text, text)
        return "number" if text.isdigit() else "letter" if len(text) == 1 else "word", text

    return ("subscript", part(found[1]), part(below)) if (below := found[2] or found[3]) else part(found[1])


def expression(value: Any, digits: int) -> Tree:
    """A sympy expression. Its whole numbers and fractions are exact, and its decimals have `digits` digits."""
    import sympy

    def tree(e: Any) -> Tree:
        kind = type(e).__name__
        if isinstance(e, sympy.Poly):
            return tree(e.as_expr())
        if isinstance(e, sympy.Rational):
            return exact(Fraction(int(e.p), int(e.q)))
        if isinstance(e, sympy.Float) or e is sympy.oo or e is -sympy.oo:
            return decimal(rounded(e if e.is_finite else float(e), digits), digits)
        if isinstance(e, sympy.Symbol):
            return _symbol(e.name)
        if isinstance(e, sympy.Add):
            terms = [product(term) for term in e.as_ordered_terms()]
            signed = [part for negative, term in terms for part in (("-" if negative else "+",), term)]
            return "row", *signed[not terms[0][0] :]
        if isinstance(e, sympy.Mul) or divides(e):
            return _signed(*product(e))
        if isinstance(e, sympy.Pow):
            return ("root", tree(e.base)) if e.exp is sympy.S.Half else ("power", tight(e.base), tree(e.exp))
        if isinstance(e, sympy.Rel):
            return "row", tree(e.lhs), (e.rel_op.replace("==", "="),), tree(e.rhs)
        if isinstance(e, sympy.Interval):
            return interval(e.start, e.end, "[("[bool(e.left_open)] + "])"[bool(e.right_open)], digits)
        if isinstance(e, sympy.Sum | sympy.Product) and len(e.limits) == 1:
            index, first, last = map(tree, e.limits[0])
            return "row", (kind.lower(), ("row", index, ("=",), first), last), factor(e.function)
        if isinstance(e, sympy.Order) and not any(e.point):
            return "row", ("letter", "O"), ("()", tree(e.expr))
        if isinstance(e, sympy.NumberSymbol | type(sympy.I)) and kind in _CONSTANTS:
            return "letter", _CONSTANTS[kind]
        if isinstance(e, sympy.factorial | sympy.factorial2):
            return "row", tight(e.args[0]), *[("!",)] * (1 + isinstance(e, sympy.factorial2))
        if isinstance(e, sympy.binomial | sympy.Abs | sympy.floor | sympy.ceiling):
            return kind, *map(tree, e.args)
        if isinstance(e, sympy.Function | sympy.Min | sympy.Max) and re.fullmatch("[A-Za-z]+", kind):
            listed = [part for argument in e.args for part in ((",",), tree(argument))][1:]
            return "row", ("function" if len(kind) > 1 else "letter", kind), ("()", ("row", *listed))
        raise NoNotation

    def divides(e: Any) -> bool:
        return isinstance(e, sympy.Pow) and bool(e.exp.is_Rational and e.exp.is_negative)

    def tight(e: Any) -> Tree:
        """As the base of a power, or before a factorial's sign."""
        return found if (found := tree(e))[0] in ("number", "letter", "word", "subscript", "Abs") else ("()", found)

    def factor(e: Any) -> Tree:
        found = tree(e)
        loose = isinstance(e, sympy.Add | sympy.Sum | sympy.Product) or found[:2] == ("row", ("-",))
        return ("()", found) if loose else found

    def side_by_side(factors: list[Any]) -> Tree:
        parts: list[Tree] = []
        for part in map(factor, factors or [sympy.S.One]):
            first = part = ("()", part) if part[0] == "fraction" and len(factors) > 1 else part
            while first[0] in ("row", "power"):
                first = first[1]
            parts += [("·",), part] if parts and first[0] in ("number", "word") else [part]
        return "row", *parts

    def product(e: Any) -> tuple[bool, Tree]:
        """Whether a term has a minus sign, and the rest of it."""
        negative, above, below = False, [], []
        for part in e.as_ordered_factors() if isinstance(e, sympy.Mul) else [e]:
            if part.is_Number and part.is_extended_negative:
                negative, part = not negative, -part
            if part.is_Rational:
                above += [sympy.Integer(part.p)] * (part.p != 1)
                below += [sympy.Integer(part.q)] * (part.q != 1)
            elif divides(part):
                below.append(part.base if part.exp == -1 else sympy.Pow(part.base, -part.exp, evaluate=False))
            else:
                above.append(part)
        if not below:
            return negative, side_by_side(above)
        return negative, ("fraction", *(tree(s[0]) if len(s) == 1 else side_by_side(s) for s in (above, below)))

    try:
        return tree(value)
    except (AttributeError, RecursionError) as error:  # a matrix or a set within a product; a tower of powers
        raise NoNotation from error
