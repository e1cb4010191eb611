"""Every error that a user can cause, and the checks that many calls share."""

import importlib
import inspect
import math
import numbers
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any, TypeVar

__all__ = ["BadFile", "BadValue", "Forfeit", "IllegalMove", "MissingExtra", "TooLarge", "TsurolabError"]

T = TypeVar("T")


class TsurolabError(ValueError):
    """Something that the caller asked for cannot be done. The message says why.

    Every error that bad input causes is of this class, which is a `ValueError`.

    Examples
    --------
    >>> import tsurolab as tl
    >>> try:
    ...     tl.Tumbleweed(size=8).start(red="o2", white="i8").play("h8")
    ... except tl.TsurolabError as error:
    ...     print(error)
    h8 sees 0 of your stacks; replacing its 2-stack takes 3
    """


class BadValue(TsurolabError):
    """A tile, cell, size, option or position is not one of those allowed."""


class IllegalMove(TsurolabError):
    """A move breaks a rule of the game."""


class Forfeit(TsurolabError):
    """An agent cannot go on, and loses the game. The message is the reason, as in "ran out of time"."""

    def __init__(self, reason: str, on_time: bool = False) -> None:
        super().__init__(reason)
        self.on_time = on_time


class TooLarge(TsurolabError):
    """The work would pass a stated limit."""


class BadFile(TsurolabError):
    """A file cannot be read or written."""


class MissingExtra(TsurolabError, ImportError):
    """An optional package is not installed."""


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int, or refuse it with what is allowed.

    >>> whole_number("players", 9, 2, 8)
    Traceback (most recent call last):
    tsurolab.errors.BadValue: players must be a whole number from 2 to 8, not 9
    """
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    allowed = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise BadValue(f"{name} must be a whole number {allowed}, not {shown(value)}")


def amount(name: str, value: object, least: float, most: float) -> float:
    """Return `value` as a float, or refuse it with what is allowed."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not least <= float(value) <= most:
        raise BadValue(f"{name} must be a number from {least:g} to {most:g}, not {shown(value)}")
    return float(value)


def one_of(name: str, value: object, *allowed: object) -> None:
    """Refuse `value` unless it is one of `allowed`."""
    try:
        found = not getattr(value, "ndim", 0) and value in allowed
    except (TypeError, ValueError):  # an array, or pandas' missing value, has no single truth
        found = False
    if not found:
        raise BadValue(f"{name} must be {' or '.join(map(repr, allowed))}, not {shown(value)}")


def as_list(name: str, value: object, of: str = "", *, keys: bool = False) -> list[Any]:
    """The items of any collection, such as a tuple, an array or a Series, with numpy's scalars as Python's.

    A dict is refused, as its values would be lost, unless `keys` says that they do not matter.

    >>> as_list("seats", range(2))
    [0, 1]
    """
    value = value.keys() if keys and isinstance(value, Mapping) else value
    is_table = hasattr(value, "columns")  # it would yield its headings
    if isinstance(value, str | bytes | Mapping) or is_table or not isinstance(value, Iterable) or _is_scalar(value):
        raise BadValue(f"{name} must be a list{of and f' of {of}'}, not {shown(value)}")
    return [item.item() if _is_scalar(item) else item for item in value]


def _is_scalar(value: object) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0


def instance_of(name: str, value: object, kind: type[T]) -> T:
    """Return `value`, or refuse it unless it is of this class."""
    if not isinstance(value, kind):
        raise BadValue(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value


def shown(value: object, width: int = 60) -> str:
    """A value as a message quotes it: on one line, and cut short if long."""
    try:
        text = " ".join(repr(value).splitlines())
    except ValueError:  # Python refuses to print integers of thousands of digits
        return "a huge number"
    return text if len(text) <= width else text[: width - 3] + "..."


def rounded(number: int) -> str:
    """A size as a message quotes it.

    >>> rounded(12345), rounded(3 * 10**5000)
    ('12,345', '10^5000')
    """
    return f"{number:,}" if number < 10**15 else f"10^{math.log10(number):.0f}"


def optional(module: str, extra: str) -> ModuleType:
    """Import an optional package, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtra(f'this needs {module}: install it with pip install "tsurolab[{extra}]"') from error


def depth_in_library() -> int:
    """The stack level of the user's own line."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("tsurolab", "contextlib", "functools"):
        frame, level = frame.f_back, level + 1
    return level
