"""Reading and writing recorded games. A file's kind is told from its content, never from its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeGuard

from tsurolab.errors import BadFile, TsurolabError, one_of, shown, whole_number
from tsurolab.formats.abstract_play import other_game, read_abstract_play, write_abstract_play
from tsurolab.formats.cell_names import SCHEMES
from tsurolab.formats.game_json import read_game_json, write_game_json
from tsurolab.formats.json_text import Located, json_values, report_title
from tsurolab.formats.limits import MOST_BYTES, MOST_CELLS_KEPT, MOST_GAMES, within
from tsurolab.formats.list_games import lists_in_text
from tsurolab.formats.list_text import CELL, TypedList
from tsurolab.formats.move_lists import list_in_json, read_list, write_list
from tsurolab.formats.record import GameRecord, as_record
from tsurolab.formats.sources import reading
from tsurolab.games.tumbleweed.game import RULES
from tsurolab.games.tumbleweed.state import TumbleweedState
from tsurolab.runner.arguments import formerly
from tsurolab.runner.files import PathLike, as_path, read_text, write_file
from tsurolab.runner.progress import tracked

_JSON_START = re.compile(r'^[^\S\n]*+(?:\{\s*+["\u201c}/]|\[\s*+["\u201c\[{\]])', re.MULTILINE)
_COMMENT = re.compile(r"(?<!\S)(?:#|//|/\*).*")


def read_game(
    path: PathLike,
    *,
    number: int | None = None,
    size: int | None = None,
    cells: str | None = None,
    rules: str | None = None,
) -> GameRecord:
    """Read a game from a file: a record from Abstract Play, a plain move list, HighNoon's text, or our own JSON.

    Every move is checked against the rules. A part of the file that is not understood gets a `FileWarning` that names
    it.

    Parameters
    ----------
    path
        The file. Its kind is told from its content.
    number
        Which of several games, from 1.
    size
        The board's size, for a plain Tumbleweed list. It is 8 unless the file says.
    cells
        That list's scheme of cell names, "rows" or "diagonals". By default, the one in which the moves are legal.
    rules
        That list's rules, as in `Tumbleweed`.

    Returns
    -------
    GameRecord
        The `moves`, the `states` between them, and the players' names.

    Examples
    --------
    >>> import tsurolab as tl
    >>> record = tl.read_game(tl.sample_file("tumbleweed_opening.txt"))
    >>> record.moves[:2], record.states[2].stacks["n3"]
    (('j2', 'n3'), (1, 1))
    """
    options = _options(size, cells, rules)
    chosen = None if number is None else whole_number("number", number, 1)
    text = read_text(path, MOST_BYTES)
    with reading(path) as warn:
        entries, prose = _entries(text, options, warn)
        if (chosen is None and len(entries) > 1) or (chosen or 1) > len(entries):
            count = f"{len(entries):,} game{'s' * (len(entries) > 1)}"
            raise BadFile(f"it holds {count}; choose one from 1 with number= (--number), or call read_games")
        return _game(entries[(chosen or 1) - 1], options, prose, warn)


def read_games(
    path: PathLike, *, size: int | None = None, cells: str | None = None, rules: str | None = None
) -> list[GameRecord]:
    """Every game in a file, such as a player's export from Abstract Play, a table, or a text with a game a line.

    The options are those of `read_game`. Records of the site's other games are left out, with a warning.

    >>> import tsurolab as tl
    >>> [len(record.moves) for record in read_games(tl.sample_file("tumbleweed_openings.jsonl"))]
    [2, 4, 3]
    """
    options = _options(size, cells, rules)
    text = read_text(path, MOST_BYTES)
    records, kept = [], 0
    with reading(path) as warn:
        entries, prose = _entries(text, options, warn)
        games_by_warning: dict[str, list[int]] = defaultdict(list)
        names = [other_game(entry) if _is_from_the_site(entry) else None for entry in entries]
        any_ours = None in names
        for number, entry in enumerate(tracked(entries, "reading", "games"), start=1):
            if names[number - 1] is not None and any_ours:
                continue
            messages: list[str] = []
            try:
                records.append(_game(entry, options, prose, messages.append))
            except TsurolabError as error:
                raise type(error)(f"game {number}, {error}") from None
            for message in messages:
                games_by_warning[message].append(number)
            if isinstance(start := records[-1].start, TumbleweedState):
                kept += len(start.board) * len(records[-1].states)
                within(kept, MOST_CELLS_KEPT, "cells in all the positions of the games")
        if others := Counter(name for name in names if name is not None):
            counts = ", ".join(f"{count:,} of {shown(name)}" for name, count in others.items())
            warn(f"records of other games than Tumbleweed were left out: {counts}")
        for message, (number, *more) in games_by_warning.items():
            warn(f"game {number}{f' and {len(more):,} more' if more else ''}: {message}")
    return records


@formerly(record="game")
def write_game(game: Any, path: PathLike, *, format: str | None = None, cells: str = "rows") -> Path:
    """Save a game to a file, which `read_game` reads back.

    Parameters
    ----------
    game
        A record, a list of successive positions, or any result that holds a game.
    path
        The file.
    format
        "json" (ours), "abstract-play" or "moves" (a plain list). By default a name that ends in .txt gets a plain list,
        and any other our JSON.
    cells
        A plain list's scheme of cell names: "rows" or "diagonals".

    Returns
    -------
    pathlib.Path
        The file written.

    Examples
    --------
    >>> import tempfile, tsurolab as tl
    >>> record = tl.GameRecord(tl.Tumbleweed(size=3).start(red="a1", white="e3"), ["a3", "c5"], title="A trial")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     tl.read_game(tl.write_game(record, f"{folder}/trial.txt", cells="diagonals")) == record
    True
    """
    record = as_record(game)
    if isinstance(format, str | None) and not format:
        format = "moves" if as_path(path).suffix.lower() == ".txt" else "json"
    one_of("format", format, "json", "abstract-play", "moves")
    one_of("cells", cells, *(SCHEMES if format == "moves" else SCHEMES[:1]))
    if format == "moves":
        return write_file(path, write_list(record, cells))
    return write_file(path, write_game_json(record) if format == "json" else write_abstract_play(record))


def _options(size: int | None, cells: str | None, rules: str | None) -> dict[str, Any]:
    one_of("cells", cells, *SCHEMES, None)
    one_of("rules", rules, *RULES, None)
    given = {"size": None if size is None else whole_number("size", size, 2, 10**6), "cells": cells, "rules": rules}
    return {name: value for name, value in given.items() if value is not None}


def _entries(
    text: str, options: dict[str, Any], warn: Callable[[str], None]
) -> tuple[Sequence[Located | TypedList], str]:
    """The file's games, and the first of any words that stand around its JSON."""
    start = _JSON_START.search(text)
    if start is None:
        return lists_in_text(text, options), ""
    report_title(text, start.start(), warn)
    entries: list[Located] = []
    for document in json_values(text, start.start()):
        several = isinstance(document.value, list) and not all(isinstance(entry, str) for entry in document.value)
        within(len(entries) + (len(document.value) if several else 1), MOST_GAMES, "games")
        entries += document.children() if several else [document]
    prose = re.search(r"^[^\S\n]*+[^\s`].*", text[: start.start()], re.MULTILINE) or _COMMENT.search(text)
    return [game for entry in entries for game in _games_in_texts(entry) or [entry]], prose[0].strip() if prose else ""


def _games_in_texts(entry: Located) -> list[Located]:
    """The entries of a list of texts, if each is a whole game."""
    texts = entry.value if isinstance(entry.value, list) else []
    whole = all(isinstance(text, str) and len(CELL.findall(text.lower())) > 2 for text in texts)
    return entry.children() if texts and whole else []


def _is_from_the_site(entry: Located | TypedList) -> TypeGuard[Located]:
    return isinstance(entry, Located) and isinstance(entry.value, dict) and entry.get("header") is not None


def _game(entry: Located | TypedList, options: dict[str, Any], prose: str, warn: Callable[[str], None]) -> GameRecord:
    if isinstance(entry, TypedList):
        return read_list(entry, options, warn)
    if _is_from_the_site(entry):
        record = read_abstract_play(entry, warn, options.get("rules"))
    elif isinstance(entry.value, dict) and entry.get("format") is not None:
        record = read_game_json(entry, warn)
    else:
        return read_list(replace(list_in_json(entry), prose=prose), options, warn)
    for name, value in options.items():
        own = getattr(getattr(record.start, "game", None), name, "rows")
        if value != own and not (name == "rules" and own.startswith(value)):  # the site's rules of any date
            raise BadFile(f"{name}={value!r} is for plain move lists, and this record says otherwise itself")
    return record
