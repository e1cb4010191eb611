"""Variants: subclasses of a built-in game's positions, which change a rule by overriding one member.

The members depend on each other in both directions: a game with no legal move is over, and a game that is over has no
legal move. So each subclass has these members wrapped. The outermost call makes them agree, and the calls inside it,
such as those to `super()`, go straight to the code as written.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import fields, replace
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self
from weakref import WeakKeyDictionary

from tsurolab.errors import BadValue, TsurolabError, depth_in_library, shown
from tsurolab.games.protocol import Game, Move, State, as_state, has_rules_of
from tsurolab.games.text import Written, write_fields

if TYPE_CHECKING:
    from tsurolab.games.kernels import Packed

OUTSIDE, INSIDE, LISTING = range(3)  # no wrapped member is running; one is; the subclass's `legal_moves` is
depth = ContextVar("depth", default=OUTSIDE)


class PythonRulesWarning(UserWarning):
    """A call is using a built-in game's Python rules, which are far slower than its kernel. The result is as exact.

    >>> issubclass(PythonRulesWarning, UserWarning)
    True
    """


_told: "WeakKeyDictionary[Game, set[str]]" = WeakKeyDictionary()


def warn_of_python_rules(state: Any, reason: str) -> None:
    """Say why a built-in game, or a variant of one, is slow: once for each game and reason."""
    if isinstance(state, Subclassable) and reason not in (told := _told.setdefault(state.game, set())):  # type: ignore[attr-defined]
        told.add(reason)
        message = f"using the Python rules, which are far slower, as {reason}"
        warnings.warn(message, PythonRulesWarning, stacklevel=depth_in_library())


@contextmanager
def at_depth(level: int) -> Iterator[None]:
    token = depth.set(level)
    try:
        yield
    finally:
        depth.reset(token)


class Subclassable(Written):
    """A position of a built-in game. Any subclass that is not declared `built_in=True` is a variant."""

    symmetric: ClassVar[bool] = False  # set by a variant that keeps all of its parent's symmetries
    _is_variant: ClassVar[bool] = False
    _parent: ClassVar[Any]  # the built-in class
    _as_written: ClassVar[dict[str, Any]]
    _wrapped: ClassVar[tuple[str, ...]] = ("legal_moves", "is_over")  # each has a method `_agreed_NAME`

    def __init_subclass__(cls, built_in: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        if built_in:
            cls._parent = cls
            return
        cls._is_variant = True
        if "play" in vars(cls) and not vars(cls).keys() & {"after", "legal_moves"}:
            advice = "to change a rule, override after or legal_moves"
            warnings.warn(f"counts, solvers and agents never call {cls.__name__}.play: {advice}", stacklevel=3)
        if "_as_written" not in vars(cls):  # dataclass(slots=True) makes a class a second time
            cls._as_written = {name: vars(cls).get(name) for name in cls._wrapped}
        for name, member in cls._as_written.items():
            if name != "is_over":
                setattr(cls, name, _wrapper(cls, name))
            elif isinstance(member, property | cached_property | None):  # `as_state` refuses a method
                setattr(cls, name, property(_wrapper(cls, name)))

    @classmethod
    def of(cls, subject: Game | State, **own: Any) -> Self:
        """A position, or a game's start, in this subclass. Keywords give the fields that the subclass adds."""
        state = as_state(subject)
        if not isinstance(state, cls._parent):
            raise BadValue(f"subject must be a {cls._parent.__name__} or its game, not {shown(subject)}")
        if unknown := own.keys() - set(_own_names(cls)):
            raise BadValue(f"{cls.__name__} adds no field {min(unknown)}: a subclass with fields is a frozen dataclass")
        if type(state) is cls and state.is_over:  # its winners are settled
            return replace(state, **own)  # type: ignore[type-var]
        inherited = {field.name: getattr(state, field.name) for field in fields(cls._parent)}
        with at_depth(INSIDE):
            return cls(**inherited, **own)._settled_as_variant()

    def play(self, move: Move) -> Self:
        if not self._is_variant or depth.get() == LISTING:
            return self.after(self._checked(move))
        with suppress(TsurolabError):  # the parent reads other spellings, but a variant may allow what it forbids
            move = self._checked(move)
        return super().play(move)

    def packed(self) -> "Packed | None":
        kind = type(self.game if type(self) is self._parent else self)  # type: ignore[attr-defined]
        found = self._packed() if self._has_built_in_rules else f"the subclass {kind.__name__} may change a rule"
        if isinstance(found, str):
            warn_of_python_rules(self, found)
            return None
        return found

    def _packed(self) -> "Packed | str":
        """The position for the built-in game's kernel, or why that does not take it."""
        raise NotImplementedError

    def _checked(self, move: Move) -> Move:
        """The move as `legal_moves` gives it. One that breaks a built-in rule is refused with that rule."""
        raise NotImplementedError

    def _agreed_legal_moves(self) -> list[Move]:
        return [] if self.is_over else self._listed()

    def _agreed_is_over(self) -> bool:
        return not self._agreed_legal_moves()

    def _listed(self) -> list[Move]:
        with at_depth(LISTING):
            return list(self.legal_moves())

    def _settled_as_variant(self) -> Self:
        return self

    @property
    def _has_built_in_rules(self) -> bool:
        return has_rules_of(self, self._parent)

    def _own_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _own_names(type(self))} if self._is_variant else {}

    def _written(self, name: str, position: dict[str, object]) -> str:
        """The position's text. That of a variant names its classes, so that it is never read as its parent's."""
        game = self.game  # type: ignore[attr-defined]
        if not self._has_built_in_rules:
            own = {field: repr(value) for field, value in self._own_fields().items()}
            position = {**position, **own, "subclass": f"{type(game).__name__},{type(self).__name__}"}
        return write_fields(name, game, position)

    def __repr__(self) -> str:
        return super().__repr__() if self._has_built_in_rules else f"<{shown(str(self), 2000)[1:-1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return super().__reduce__() if self._has_built_in_rules else (restored, (type(self), attributes(self)))


@cache
def _own_names(cls: Any) -> tuple[str, ...]:
    return tuple(
        field.name for field in fields(cls) if field.init and field.name not in cls._parent.__dataclass_fields__
    )


def attributes(value: Any) -> dict[str, Any]:
    """What a position or a game holds, without its cached tables."""
    held = {field.name: getattr(value, field.name) for field in fields(value)} | vars(value)
    return {name: held[name] for name in held if not isinstance(getattr(type(value), name, None), cached_property)}


def restored(cls: type, held: dict[str, Any]) -> Any:
    """The object with these `attributes`. Pickles name this function."""
    value: Any = object.__new__(cls)
    for name, attribute in held.items():
        object.__setattr__(value, name, attribute)
    return value


def _wrapper(cls: type[Subclassable], name: str) -> Callable[..., Any]:
    def wrapper(state: Subclassable, *arguments: Any, **keywords: Any) -> Any:
        return _called(cls, name, state, arguments, keywords)

    member = cls._as_written[name]
    return wrapper if member is None else wraps(getattr(member, "fget", member))(wrapper)


def _called(cls: Any, name: str, state: Subclassable, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if depth.get() == OUTSIDE and type(state) is cls:
        with at_depth(INSIDE):
            return getattr(state, f"_agreed_{name}")(*arguments, **keywords)
    member = cls._as_written[name]
    found = getattr(super(cls, state), name) if member is None else member.__get__(state, cls)
    return found if name == "is_over" else found(*arguments, **keywords)
