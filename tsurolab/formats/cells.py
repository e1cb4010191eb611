"""One value of a table: exactly, for CSV, or in pieces of text, mathematics and pictures, for a reader."""

import math
import numbers
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from tsurolab.formats import maths
from tsurolab.formats.escapes import csv_text

LONGEST_UNBROKEN = 40  # letters of a whole number
_POWER = re.compile(r"(?<![\w.])10\^(-?)([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?)")
_DECIMAL = re.compile(r"−?[0-9,]+(\.[0-9]+)?")


@dataclass(frozen=True)
class Picture:
    """A `Drawing`, and how wide it is to be."""

    drawing: Any
    width_mm: float


Cell = list[str | maths.Tree | Picture | None]  # None is a place within a number where a line may break


def is_sympy(value: object) -> bool:
    return any(kind.__module__.startswith("sympy.") for kind in type(value).__mro__) and hasattr(value, "free_symbols")


def is_missing(value: object) -> bool:
    is_nan = value.is_nan() if isinstance(value, Decimal) else isinstance(value, float) and math.isnan(value)
    return value is None or value is pd.NA or value is pd.NaT or is_nan


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool)


def in_python(value: Any) -> Any:
    """numpy's and sympy's numbers as Python's, so that the exact ones stay exact, and an array as a list."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if type(value) in (tuple, list):
        return [in_python(part) for part in value]
    if isinstance(value, numbers.Rational) and not isinstance(value, int | Fraction):
        exact = Fraction(int(value.numerator), int(value.denominator))
        return exact.numerator if exact.denominator == 1 else exact
    return Decimal(str(value)) if is_sympy(value) and getattr(value, "is_Float", False) else value


def _in_full(value: Any) -> str:
    if type(value) is list:
        return f"({', '.join(map(_in_full, value))})"
    if isinstance(value, int | Fraction) and is_number(value):
        return f"{Decimal(value.numerator)}" + f"/{Decimal(value.denominator)}" * (value.denominator != 1)
    if is_sympy(value):
        from sympy.printing.str import StrPrinter

        printer = StrPrinter()  # its own methods stop at Python's limit of 4,300 digits
        printer._print_Integer = printer._print_Rational = lambda number: _in_full(in_python(number))
        return str(printer.doprint(value))
    return str(value)


def for_csv(value: Any) -> str:
    if is_missing(value):
        return ""
    text = _in_full(value)
    if is_sympy(value) and text.startswith("-"):
        return f"({text})"  # no spreadsheet runs this, and sympy reads it back, as it would not with an apostrophe
    return text if is_number(value) else csv_text(text)


def with_powers(text: str) -> Cell:
    """Words of the library's own, in which 10^26.84 is a power."""
    parts, cell = _POWER.split(text), Cell()
    for words, sign, power in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        cell += [words, ("power", ("number", "10"), ("row", *[("-",)] * len(sign), ("number", power.replace(",", ""))))]
    return [*cell, parts[-1]]


def for_reading(value: Any, digits: int, exact_digits: int | None) -> Cell:
    if is_missing(value):
        return ["–"]
    if isinstance(value, Picture):
        return [value]
    if type(value) is list:
        return ["(", *[piece for part in value for piece in [", ", *for_reading(part, digits, exact_digits)]][1:], ")"]
    if is_number(value) and isinstance(value, int | Fraction):
        if exact_digits and max(abs(value.numerator), value.denominator) >= 10**exact_digits:
            near = maths.rounded(value, digits)
            return [("row", *[("≈",)] * (Fraction(near) != value), maths.decimal(near, digits))]
        if value.denominator != 1:
            return [maths.exact(value)]
        text = (f"{Decimal(int(value)):,}" if abs(int(value)) >= 10_000 else str(int(value))).replace("-", "−")
        if len(text) <= LONGEST_UNBROKEN:
            return [text]
        return [piece for group in re.findall("[^,]+,?", text) for piece in (None, group)][1:]
    if is_number(value):
        near = maths.rounded(value if isinstance(value, Decimal) else float(value), digits)
        if near.is_finite() and -4 <= near.adjusted() < digits:
            return [f"{near:,f}".replace("-", "−") if near else "0"]
        return [maths.decimal(near, digits)]
    with suppress(maths.NoNotation):
        if isinstance(value, pd.Interval) and is_number(value.left):
            ends = "(["[value.closed_left] + ")]"[value.closed_right]
            return [maths.interval(in_python(value.left), in_python(value.right), ends, digits)]
        if is_sympy(value):
            return [maths.expression(value, digits)]
    return [_in_full(value)]


def column_for_reading(values: Sequence[Any], digits: int, exact_digits: int | None) -> list[Cell]:
    """Decimals keep their closing zeros, as far as `digits` allows, so that their points line up."""
    cells = [for_reading(value, digits, exact_digits) for value in values]
    decimals = {
        at: text
        for at, (text, *_) in enumerate(cells)
        if isinstance(values[at], float) and isinstance(text, str) and _DECIMAL.fullmatch(text)
    }
    places = max((len(text.partition(".")[2]) for text in decimals.values()), default=0)
    for at, text in decimals.items():
        whole, _, fraction = text.partition(".")
        spare = digits - len(re.sub(r"\D", "", text).lstrip("0")) if values[at] else places
        fraction += "0" * min(places - len(fraction), spare)
        cells[at] = [f"{whole}.{fraction}" if fraction else whole]
    return cells
