"""Widths on paper, in TeX's units."""

import re

from tsurolab.errors import BadValue, amount, shown

MM_AN_INCH = 25.4
TEXT_WIDTH_MM = 120  # that of LaTeX's plainest page
_MM_A_UNIT = {"mm": 1, "cm": 10, "in": MM_AN_INCH, "pt": MM_AN_INCH / 72.27, "bp": MM_AN_INCH / 72}
_MM_A_UNIT["pc"] = 12 * _MM_A_UNIT["pt"]


def millimetres(width: object, width_mm: object = None) -> float | None:
    """A width given as a length such as "8.6cm" or as a number of millimetres, or None if it is not given."""
    if width is None:
        return None if width_mm is None else amount("width_mm", width_mm, 1, 1000)
    if width_mm is not None:
        raise BadValue(f"give either width or width_mm, not both {shown(width)} and {shown(width_mm)}")
    found = re.fullmatch(r"\s*([0-9]+\.?[0-9]*|\.[0-9]+)\s*([a-z]+)\s*", width) if isinstance(width, str) else None
    if not found or found[2] not in _MM_A_UNIT:
        raise BadValue(f"width must be a length such as '8.6cm', in {', '.join(_MM_A_UNIT)}, not {shown(width)}")
    if not 1 <= (length := float(found[1]) * _MM_A_UNIT[found[2]]) <= 1000:
        raise BadValue(f"width must be from 1 mm to 1,000 mm, not {shown(width)}")
    return length
