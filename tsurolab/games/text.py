"""The text form of a position: `game/version`, then `name=value` fields on one line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from tsurolab.errors import BadValue, TsurolabError, shown
from tsurolab.games.protocol import Game, State

VERSION = 1


@dataclass
class Fields:
    """The fields of a position's text that have not been read yet."""

    left: dict[str, str]

    @classmethod
    def of(cls, text: str) -> "Fields":
        head, *parts = text.lower().split()
        if (version := head.partition("/")[2]) != str(VERSION):
            raise BadValue(f"the position has format {shown(version)}, and this tsurolab reads format {VERSION}")
        if any(part.startswith("subclass=") for part in parts):
            raise BadValue("the position has the rules of a subclass, which its text cannot hold: store it with pickle")
        given: dict[str, str] = {}
        for part in parts:
            name, equals, value = part.partition("=")
            if not equals or name in given:
                raise BadValue(f"each field of a position is written once, as name=value, unlike {shown(part)}")
            given[name] = value.title() if value in ("true", "false", "none") else value
        return cls(given)

    def text(self, name: str, default: str | None = None) -> str:
        if default is None and name not in self.left:
            raise BadValue(f"the position has no field {name}=")
        return self.left.pop(name, default or "")

    def number(self, name: str) -> int | None:
        return read_number(name, self.left.pop(name)) if name in self.left else None

    def switch(self, name: str, default: bool = False) -> bool:
        value = self.text(name, str(default))
        if value not in ("True", "False"):
            raise BadValue(f"{name} must be True or False, not {shown(value)}")
        return value == "True"

    def options(self, game: Any) -> dict[str, Any]:
        """The fields that are options of a game's dataclass, each read as the type of its default or as it says."""
        options: dict[str, Any] = {}
        for option in fields(game):
            if option.name in self.left and "read" in option.metadata:
                options[option.name] = option.metadata["read"](self.text(option.name))
            elif option.name in self.left:
                readers = {bool: self.switch, int: self.number}
                read = next((readers[kind] for kind in readers if isinstance(option.default, kind)), self.text)
                options[option.name] = read(option.name)
        return options


def rare_option(default: Any, read: Callable[[str], Any], write: Callable[[Any], str] = str) -> Any:
    """An option of a game that its `repr` shows only when it is set, with the way to and from its text."""
    return field(default=default, metadata={"read": read, "write": write, "digested": False})


def read_number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 18):
        raise BadValue(f"{name} must be a whole number, not {shown(text)}")
    return int(text)


def write_fields(name: str, game: Any, position: Mapping[str, object]) -> str:
    """A position's text: the game's first option, its options that are not defaults, and the fields that are set."""
    writers = {option.name: option.metadata.get("write", str) for option in fields(game)}
    options = {key: writers[key](value) for key, value in game._changed().items()}
    written = (f"{key}={value}" for key, value in {**options, **position}.items() if value not in (None, ""))
    return " ".join([f"{name}/{VERSION}", *written])


class Readable(Game):
    """A game whose positions can be read from their text."""

    _read: Any  # the `read` of its module `notation`

    def _changed(self) -> dict[str, Any]:
        """The first option, and those that are not defaults."""
        values = [(option, getattr(self, option.name)) for option in fields(self)]  # type: ignore[arg-type]
        return {o.name: value for number, (o, value) in enumerate(values) if number == 0 or value != o.default}

    def __repr__(self) -> str:
        values = ((option, getattr(self, option.name)) for option in fields(self))  # type: ignore[arg-type]
        listed = (f"{o.name}={value!r}" for o, value in values if "read" not in o.metadata or value != o.default)
        return f"{type(self).__qualname__}({', '.join(listed)})"

    @classmethod
    def _parse(cls, text: str) -> State:  # pickles name this
        state: State = cls._read(cls, given := Fields.of(text))
        if given.left:
            raise BadValue(f"a {cls.__name__.lower()} position has no field {shown(next(iter(given.left)))}")
        return state


class Written(State):
    """A position that shows, pickles and draws itself through its text form, which later releases still read."""

    def __repr__(self) -> str:
        text = str(self)
        return f"parse_state({text!r})" if len(text) < 2000 else f"<{text[:200]}...>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self.game)._parse, (str(self),)  # type: ignore[attr-defined]

    def _repr_svg_(self) -> str | None:
        from tsurolab.viz import picture

        try:
            return picture(self).svg()
        except TsurolabError:  # too large to draw: the notebook shows the text
            return None
