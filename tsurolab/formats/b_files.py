"""Integer sequences as the b-files of the On-Line Encyclopedia of Integer Sequences."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise
from numbers import Integral
from pathlib import Path
from typing import Any

from tsurolab.errors import BadValue, TooLarge, instance_of, shown
from tsurolab.formats.cells import for_csv, in_python, is_sympy
from tsurolab.formats.escapes import one_line
from tsurolab.formats.frames import as_frame
from tsurolab.runner.files import PathLike, write_file

MOST_TERMS = 1_000_000


def save_b_file(sequence: Any, path: PathLike, offset: int | None = None, *, comment: str = "") -> Path:
    """Save a sequence of whole numbers as an OEIS b-file: a line "n a(n)" for each term.

    Parameters
    ----------
    sequence : list, dict, Series, polynomial or result
        The terms. A dict or a Series gives n too, which must rise in steps of one. A sympy polynomial gives its
        coefficients, from the constant up. A table, such as a count's by move, must have one column.
    path : str or Path
        The OEIS names the b-file of A123456 `b123456.txt`.
    offset : int, optional
        The first n. By default it is the sequence's own, which is 0 for a list.
    comment : str
        Lines for the top of the file, each of which gets a `#`. Letters beyond ASCII become escapes.

    Returns
    -------
    Path
        The file that was written.

    References
    ----------
    The OEIS Foundation, "B-files", https://oeis.org/wiki/B-files. It asks for lines of at most about 1,000 characters;
    longer terms are written whole all the same.

    Examples
    --------
    >>> import tempfile, tsurolab as tl
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     print(tl.save_b_file({n: tl.count_tiles(4, n) for n in (1, 2, 3)}, f"{folder}/b.txt").read_text())
    1 2
    2 35
    3 2688
    """
    places, terms = _terms(sequence)
    for place, term in zip(places, terms, strict=True):
        if not _is_whole(place):
            raise BadValue(f"a sequence is indexed by whole numbers, not by {shown(place)}; give a list of its terms")
        if not _is_whole(term):
            hint = "; a float may have lost digits" * isinstance(term, float)
            raise BadValue(f"term {place} of the sequence is {shown(term)}, which is not an exact whole number{hint}")
    for before, after in pairwise(places):
        if after != before + 1:
            raise BadValue(f"a b-file has a term for each n in turn, but in this sequence {after} follows {before}")
    if offset is not None and not _is_whole(offset):
        raise BadValue(f"offset must be a whole number, not {shown(offset)}")
    lines = [f"# {one_line(line)}".rstrip() for line in instance_of("comment", comment, str).splitlines()]
    lines += [f"{n} {for_csv(term)}" for n, term in enumerate(terms, int(places[0] if offset is None else offset))]
    return write_file(path, "".join(f"{line}\n" for line in lines).encode("ascii", "backslashreplace"))


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral | Fraction) and not isinstance(value, bool) and value.denominator == 1


def _terms(sequence: Any) -> tuple[list[Any], list[Any]]:
    if isinstance(sequence, Iterator | range) and len(sequence := list(islice(sequence, MOST_TERMS + 1))) > MOST_TERMS:
        raise TooLarge(f"the sequence has more terms than the limit of {MOST_TERMS:,}")
    if is_sympy(sequence) and len(sequence.free_symbols) == 1 and not sequence.is_Matrix:
        polynomial = sequence.as_poly(*sequence.free_symbols) if hasattr(sequence, "as_poly") else None
        if polynomial is None:
            raise BadValue(f"{shown(sequence)} is no polynomial; give a list of the terms of its series")
        sequence = polynomial.all_coeffs()[::-1]
    try:
        frame = as_frame(sequence)
    except BadValue:
        frame = None
    if frame is None or frame.empty:
        raise BadValue(f"sequence must be a list, dict or Series of one or more whole numbers, not {shown(sequence)}")
    if frame.shape[1] != 1:
        raise BadValue(f"a sequence is one column, but this table has {shown(list(frame.columns), 200)}; choose one")
    return list(map(in_python, frame.index)), list(map(in_python, frame.iloc[:, 0].tolist()))
