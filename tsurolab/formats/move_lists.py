"""Plain move lists. Tumbleweed's are tried in each scheme of cell names, and read in the one that is legal."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from tsurolab.errors import BadFile, BadValue, IllegalMove, TsurolabError, one_of, shown
from tsurolab.formats.abstract_play import check_marks, read_variants
from tsurolab.formats.cell_names import SCHEMES, rename_cell
from tsurolab.formats.game_json import not_understood, start_text, unknown_members
from tsurolab.formats.json_text import Located, line_of
from tsurolab.formats.limits import MOST_CELLS, MOST_MOVES, position_within_limits, within
from tsurolab.formats.list_results import stated_outcome
from tsurolab.formats.list_text import CELL, COLOURS, ENDINGS, TypedList, Word, unmarked
from tsurolab.formats.record import EARLY_ENDINGS, GameRecord, IllegalRecordedMove, described
from tsurolab.formats.setups import setup_of
from tsurolab.games.protocol import State
from tsurolab.games.text import read_number
from tsurolab.games.tumbleweed.board import cell_count
from tsurolab.games.tumbleweed.game import Tumbleweed, read_komi
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState

_SWITCHES = ("voluntary_pass", "suicide", "capture_delay")
RULE_HEADINGS: tuple[str, ...] = ("size", "neutral", "cells", "rules", "variants", "start", "komi", *_SWITCHES)
_JSON_HEADINGS = {name: name for name in (*RULE_HEADINGS, "result", "ending", "title") if name != "variants"}
_JSON_HEADINGS |= {"board_size": "size", "boardsize": "size", "winner": "verdict"}


def list_in_json(document: Located) -> TypedList:
    """A list of moves, or an object with `moves` after a `setup` or with a `community` line in diagonal names."""
    typed = TypedList()
    is_bare = isinstance(document.value, list) or (document.path and isinstance(document.value, str))
    for entry in _texts([document] if is_bare else _read_members(typed, document)):
        if not (text := entry.expect(str).strip().lower()) and isinstance(entry.path[-1], int):
            typed.left_out.append("an empty move")
        for word in re.finditer(r"[^\s,;]+", text):
            move, mark = unmarked(PASS if word[0] == "-" else word[0])
            typed.words.append(Word(move, entry, mark=mark))
            within(len(typed.words), MOST_MOVES, "moves in a game")
    return typed


def _texts(parts: list[Located]) -> Iterator[Located]:
    """The entries of lists of moves, which may be grouped in rounds. A longer group may be a game of its own."""
    for part in parts:
        within(len(part.value) if isinstance(part.value, list) else 0, MOST_MOVES, "moves in a game")
        for entry in part.children() if isinstance(part.value, list) else [part]:
            yield from entry.children() if isinstance(entry.value, list) and len(entry.value) <= 2 else [entry]


def _read_members(typed: TypedList, document: Located) -> list[Located]:
    """Take an object's headings, and return the members that hold its moves."""
    used = ["variants", "moves"]
    for name, heading in _JSON_HEADINGS.items():
        if (found := document.get(name)) is not None and not isinstance(found.value, list | dict):
            value = str(found.expect(int) if heading == "size" else found.value).strip()
            typed.set(heading, value, found.line if heading in typed.headings else 0)  # a line is slow to find
            used.append(name)
    if (variants := document.get("variants")) is not None:
        typed.headings["variants"] = ",".join(variant.expect(str) for variant in variants.children())
        typed.headings.setdefault("cells", "rows")  # variants are Abstract Play's, and so are its names
    if document.get("moves") is None and (community := document.get("community")) is not None:
        typed.headings.setdefault("cells", "diagonals")
        parts = [community]
        used.append("community")
    else:
        parts = [part for part in (document.get("setup"), document.need("moves")) if part is not None]
        used.append("setup")
        colours = {name: part for name in COLOURS if (part := document.get(name)) and isinstance(part.value, str)}
        cells = [part for part in colours.values() if CELL.fullmatch(part.value.lower())]
        if len(parts) == 1 and len(cells) == 2:
            parts = [*cells, *parts]
            used += COLOURS
        elif not cells:
            typed.headings |= {f"player{COLOURS.index(name)}": part.value for name, part in colours.items()}
            used += colours
        if document.get("setup") is not None and document.get("community") is not None:
            typed.headings.setdefault("cells", "rows")
    typed.left_out += unknown_members(document, *used)
    return parts


class _Ambiguous(BadFile):
    """A list has more than one legal reading."""


@dataclass
class _Fault(Exception):
    """Why one reading of a list fails, and how many of its words were still to come."""

    remaining: int
    word: Word
    which: str
    rule: str

    def __str__(self) -> str:
        return f"line {line_of(self.word.source)}, {self.which} ({shown(self.word.text)}): {self.rule}"


_Played = tuple[GameRecord, list[Word]]  # a reading's moves, and the words that they were typed as


def is_legal(typed: TypedList, options: dict[str, Any]) -> bool:
    """Whether a list has a legal reading, or more than one."""
    try:
        read_list(typed, options, lambda _: None)
    except TsurolabError as error:
        return isinstance(error, _Ambiguous)
    return True


def read_list(typed: TypedList, options: dict[str, Any], warn: Callable[[str], None]) -> GameRecord:
    """The one legal reading of a list. `options` are the caller's, and outrank the list's own headings."""
    within(len(typed.words), MOST_MOVES, "moves in a game")
    headings = dict(typed.headings)
    if typed.diagram and typed.diagram.size:
        headings["size"] = typed.diagram.size
    for name, value in options.items():
        if (stated := headings.get(name, str(value))).lower() != str(value):
            warn(f"{name} is given as {shown(stated)}, but {name}={value!r} was used")
    headings |= {name: str(value) for name, value in options.items()}
    if typed.diagram:
        headings.setdefault("cells", "diagonals")
    if not typed.words and not typed.diagram and not {"start", "size"} & headings.keys():
        fault = "it holds no moves; a move list begins with Red's cell and White's, as in 'o2 i8 j2 n3'"
        raise BadFile(f"{fault}; {not_understood(typed.left_out)}" if typed.left_out else fault)
    start = position_within_limits(headings["start"]) if "start" in headings else None
    size_known = bool(start or "size" in headings or re.search("[0-9]", headings.get("variants", "")))
    last = typed.words[-1] if typed.words and typed.words[-1].text in ENDINGS else None
    typed = replace(typed, headings=headings, words=typed.words[:-1] if last else typed.words)
    left_out = typed.left_out + _overruled(typed, start)
    for message in typed.warnings:
        warn(message)
    try:
        if start is None or isinstance(start, TumbleweedState):
            played, words = _legal_reading(typed, start, size_known, warn)
        else:
            played, words = _played(start, typed.words, str)
    except (IllegalMove, _Fault) as error:
        raise IllegalMove(f"{error}; {not_understood(left_out)}" if left_out else str(error)) from None
    check_marks(played, [(word.mark, word.source) for word in words], warn)
    names = [headings.get(name, "") for name in _seat_headings(headings, played.start.seats)]
    about = headings.get("title", ""), *stated_outcome(headings, last, played, names, warn)
    record = described(played, names, *about) if any(names) or about != ("", None, None) else played
    advice = "state it with size= (--size), or in a first line such as 'size: 8'"
    if left_out:
        warn(not_understood(left_out) + ("" if size_known else f"; size 8 was assumed: {advice}"))
    elif not size_known and (prose := headings.get("title") or typed.prose):
        warn(f"size 8 was assumed, but the file also says {shown(prose)}; {advice}")
    return record


def _seat_headings(headings: dict[str, str], seats: int) -> list[str]:
    """The headings for the players' names, which may count from 0 or from 1."""
    first = int("player0" not in headings and f"player{seats}" in headings)
    return [f"player{first + seat}" for seat in range(seats)]


def _overruled(typed: TypedList, start: State | None) -> list[str]:
    """The headings that say other than the first position does, or that the game has no use for."""
    headings = typed.headings
    seats = _seat_headings(headings, start.seats if start else 2)
    unused = [name for name in headings if name.startswith("player") and name not in seats]
    if isinstance(start, TumbleweedState):
        stated = [name for name in RULE_HEADINGS if name in headings]
        unused += [
            name for name in stated if name == "neutral" or _game({name: headings[name]}, start.game) != start.game
        ]
    elif start:
        unused += [name for name in RULE_HEADINGS if name in headings and name != "start"]
    elif re.search("[0-9]", variants := headings.get("variants", "")):
        unused += ["variants"] * (_game({"variants": variants}).size != _game(headings).size)
    if start and typed.diagram:
        raise BadFile(f"line {typed.diagram.line}: the heading 'start' has given a first position already")
    return [shown(f"{name}: {headings[name]}") for name in unused]


def _legal_reading(
    typed: TypedList, start: TumbleweedState | None, size_known: bool, warn: Callable[[str], None]
) -> _Played:
    headings = typed.headings
    game = _game(headings) if start is None else start.game
    schemes = [headings["cells"].lower()] if "cells" in headings else list(SCHEMES)
    one_of("cells", schemes[0], *SCHEMES)
    games = [game]
    early_pass = not typed.diagram and [word.text for word in typed.words[2:3]] == [PASS]
    if early_pass and not {"start", "rules", "variants"} & set(headings):
        games.append(replace(game, rules="abstract-play"))  # on that site, a forced pass follows the set-up
    legal, faults = {}, {}
    for scheme, each in product(schemes, games):
        try:
            legal[scheme, each.rules] = _reading(typed, each, start, scheme)
        except _Fault as fault:
            faults[scheme, each.rules] = fault
    if len({record for record, _ in legal.values()}) > 1:
        raise _Ambiguous(_ambiguity({scheme for scheme, _ in legal}))
    if not legal:
        raise IllegalMove(_furthest(faults, game, size_known))
    scheme, rules = next(iter(legal))
    if faults and len(schemes) > 1 and typed.capitals == (scheme == "rows"):
        case = "capitals" if typed.capitals else "small letters"
        warn(f"the cells are in {case}, but were read with cells={scheme!r}, as only then are the moves legal")
    if rules != game.rules:
        warn("the pass after the set-up is legal only as Abstract Play's forced one, so that site's rules were used")
    return legal[scheme, rules]


def _game(headings: dict[str, str], default: Tumbleweed | None = None) -> Tumbleweed:
    game = read_variants(headings["variants"].split(","))[0] if "variants" in headings else default or Tumbleweed()
    options: dict[str, Any] = {}
    if "size" in headings:
        options["size"] = read_number("size", headings["size"])
        within(cell_count(options["size"]), MOST_CELLS, "playable cells")
    if "rules" in headings:
        options["rules"] = re.sub(r"[ _]", "-", headings["rules"].lower())
    if "komi" in headings:
        options["komi"] = read_komi(headings["komi"].replace(",", "."))
    for name in _SWITCHES:
        if name in headings:
            one_of(name, headings[name].lower(), "true", "false", "yes", "no")
            options[name] = headings[name].lower() in ("true", "yes")
    return replace(game, **options)


def _reading(typed: TypedList, game: Tumbleweed, start: State | None, scheme: str) -> _Played:
    def ours(text: str) -> str:
        cells = text.split(",")
        if scheme == "rows" or not all(map(CELL.fullmatch, cells)):
            return text
        return ",".join(rename_cell(cell.upper(), game.size, to="rows") for cell in cells)

    words, cells = typed.words, typed.words[:2]
    joined = [Word(",".join(word.text for word in cells), cells[0].source), *words[2:]] if cells else []
    if start is not None:
        return _played(start, joined if getattr(start, "phase", "") == "setup" else words, ours)
    try:
        neutral = ours(typed.headings["neutral"].lower()) if "neutral" in typed.headings else None
        if typed.diagram:
            return _played(typed.diagram.position(game, neutral, ours), words, ours)
        start = game.start(neutral=neutral)
        if not cells or [word.text for word in joined[1:2]] in (["red"], ["white"]):
            return _played(start, joined, ours)
        start = start.play(ours(joined[0].text)).play("white")
    except TsurolabError as error:
        if typed.diagram:
            raise BadFile(f"line {typed.diagram.line}: {error}") from None
        raise _Fault(len(words), joined[0] if joined else Word("", 1), "the set-up", str(error)) from None
    if [word.seat for word in cells] in ([0, 0], [1, 1]):
        raise _Fault(len(words), joined[0], "the set-up", "it needs a cell for Red and a cell for White")
    if [word.seat for word in cells] in ([1, 0], [1, None], [None, 0]):
        start = game.start(ours(cells[1].text), ours(cells[0].text), neutral)
    forced_pass = game.abstract_play and [word.text for word in joined[1:2]] == [PASS]
    return _played(start, joined[1 + forced_pass :], ours)


def _played(start: State, words: list[Word], ours: Callable[[str], str]) -> _Played:
    def fault(at: int, rule: str) -> _Fault:
        return _Fault(len(words) - at - 1, words[at], f"move {at + 1}", rule)

    moves, no_cell = [], ""
    try:
        for word in words:
            moves.append(ours(word.text))
    except BadValue as error:
        no_cell = str(error)  # a fault in an earlier move comes first
    try:
        record = GameRecord(start, moves)
    except IllegalRecordedMove as error:
        at, rule = error.number - 1, error.rule
        # People close a game with two passes even when it has already ended because nobody can place.
        if moves[at:] not in ([PASS], [PASS, PASS]) or "neither player can place" not in rule:
            as_typed = rule if moves[at] == words[at].text else rule.replace(moves[at], words[at].text.upper())
            raise fault(at, as_typed) from None
        record = GameRecord(start, moves[:at])
    for at, (word, state) in enumerate(zip(words, record.states[:-1], strict=False)):
        if word.seat not in (None, state.player):
            raise fault(at, f"it is {COLOURS[state.player].title()}'s turn; write 'pass' where a player passed")
    if no_cell:
        raise fault(len(moves), no_cell)
    return record, words


def _ambiguity(schemes: set[str]) -> str:
    if len(schemes) == 1:
        return (
            "the pass after the set-up may be Red's first move, or the forced pass of Abstract Play's records; "
            "say which with rules='standard' or rules='abstract-play' (--rules)"
        )
    return (
        "the moves are legal in both schemes of cell names, and make different games; say which with cells='rows' "
        "(as on Abstract Play, usually in small letters) or cells='diagonals' (A1 at the top left, as in CodeCup, "
        "usually in capitals), with --cells, or in a first line such as 'cells: rows'"
    )


def _furthest(faults: dict[tuple[str, str], _Fault], game: Tumbleweed, size_known: bool) -> str:
    least = min(fault.remaining for fault in faults.values())
    best = {scheme: fault for (scheme, _), fault in reversed(faults.items()) if fault.remaining == least}
    if len({str(fault) for fault in best.values()}) == 1:
        scheme, fault = best.popitem()
        message, how = str(fault), [f"cells={scheme!r}"] * (len({key[0] for key in faults}) > 1 and not best)
    else:
        message, how = f"{best['rows']}; or with cells='diagonals', {best['diagonals'].rule}", []
    how += [f"size={game.size}, as no size is stated"] * (not size_known)
    return message + (f" (read with {' and '.join(how)})" if how else "")


def write_list(record: GameRecord, cells: str) -> str:
    """A numbered list, under the headings that it needs to be read back as the same game."""
    start, setup = record.start, setup_of(record)
    tumbleweed = start if isinstance(start, TumbleweedState) else None
    names = COLOURS if tumbleweed else [f"player {seat}" for seat in range(start.seats)]
    quoted = {"title": record.title, **dict(zip(names, record.players, strict=False))}
    headings = {name: json.dumps(text, ensure_ascii=False) for name, text in quoted.items() if text}

    def named(move: str) -> str:
        if tumbleweed is None or cells == "rows" or move in (PASS, *COLOURS):
            return move
        return ",".join(rename_cell(cell, tumbleweed.game.size, to=cells) for cell in move.split(","))

    opening, moves = [], [named(move) for move in record.moves]
    if tumbleweed and setup and setup.played != 1:
        game = tumbleweed.game
        headings |= {"size": str(game.size), "rules": game.rules}
        headings |= {
            name: str(getattr(game, name))
            for name in (*_SWITCHES, "komi")
            if getattr(game, name) != getattr(Tumbleweed, name)
        }
        headings |= {"neutral": named(setup.neutral)} if setup.neutral else {}
        opening = [" ".join([named(",".join(setup.cells)), *moves[1 : setup.played]])] if setup.cells else []
        if game.abstract_play and moves[:1] == [PASS]:  # or Red's pass would be read as the site's forced one
            opening[0] += f" {PASS}"
        moves = moves[setup.played :]
    else:
        headings["start"] = start_text(record)
        if tumbleweed and tumbleweed.phase == "setup" and moves:
            opening, moves = [" ".join(moves[:2])], moves[2:]
    if tumbleweed:
        headings["cells"] = cells
    if record.ending in ("resign", "timeout"):
        headings["winners"] = " ".join(COLOURS[seat] if tumbleweed else str(seat) for seat in record.winners)
    step = 2 if tumbleweed else 1
    rounds = [f"{at // step + 1}. {' '.join(moves[at : at + step])}" for at in range(0, len(moves), step)]
    closing = [record.ending] * (record.ending in EARLY_ENDINGS)
    return "\n".join([*(f"{name}: {value}" for name, value in headings.items()), "", *opening, *rounds, *closing, ""])
