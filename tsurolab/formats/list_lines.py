"""The lines of a typed move list: headings, titles, the rows of a table, and moves."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest

from tsurolab.errors import BadFile, shown
from tsurolab.formats.limits import MOST_MOVES, MOST_TITLE_LINES, within
from tsurolab.formats.list_text import (
    ANY_REMARK,
    CELL,
    COLOURS,
    DASH,
    TypedList,
    Word,
    is_moves,
    read_words,
    words_of,
)
from tsurolab.formats.setups import Diagram, read_diagram
from tsurolab.formats.typed_text import REMARK, cells_of, numbered_lines, plain

_HEADINGS = (
    "title|event|size|board[ _-]?size|cells|rules|neutral(?:[ _-]stack)?|start|red|white|player[ _-]?[0-9]|winners?"
    "|result|ending|variants?|voluntary[ _-]pass|suicide|komi|capture[ _-]delay"
)
_ALIASES = {"red": "player0", "white": "player1", "event": "title", "winner": "winners", "variant": "variants"}
_HEADING = re.compile(rf'[#\[\s"]*+({_HEADINGS})"?(?:\s*+([:=])|[,;\t]|\s++(?=["0-9]))(.*)', re.IGNORECASE)
_AFTER_A_VALUE = r"(?i)\s#(?![0-9])|[,;]?\s(?=(?:red|white):)"  # a remark, or the other player's name
_ANY_HEADING = re.compile(r'[#\[\s"]*+[^\W\d](?:[\w -]{0,30}"?(?:[:=]\s*+\S|\s"[^"]*+"\])|\w*+"?[,;\t]\S)')
_SIZE = re.compile(r"\b(?:board\W?)?size\W{0,3}([0-9]{1,9})\b")
_PERHAPS_SIZE = re.compile(r"\b(?:hexhex\W?|(?:board|side)\s?[:=]\s?)([0-9]{1,3})\b|\b([0-9]{1,2})\s?[x×]\s?\2\b")
_NUMBERS = ("move", "ply", "turn", "round")
_SEATS = ("player", "colour", "color", "side")


@dataclass
class Line:
    number: int
    text: str = ""  # of a table's row, only its moves
    heading: tuple[str, str] | None = None
    plays: bool = False  # whether it holds moves
    diagram: Diagram | None = None
    is_row: bool = False
    left_out: str = ""
    cells: list[tuple[str, str]] = field(default_factory=list)  # a row's other cells, with their columns' names


def lines_of(text: str) -> Iterator[Line]:
    """Tell each line's kind."""
    table, tumbleweed, played = None, True, False
    for number, content in numbered_lines(text):
        line = _heading(number, content, played, table[0] if table else None)
        if line:
            name, value = line.heading or ("", "")
            tumbleweed = _is_tumbleweed(value) if name == "start" else tumbleweed or (name == "size" and played)
        elif content.startswith("# "):
            line = Line(number, content)
        elif not tumbleweed:
            line = Line(number, content, plays=bool(_without_remark(content)))
        elif (header := _header(content)) and not is_moves(content.replace("-", " ")):
            table, line = header, Line(number)
        else:
            line = _row(number, content, *table) if table and table[0] in content else Line(number, content)
            line.diagram, line.text = read_diagram(line.text, number)
            line.plays = bool(line.diagram) or line.is_row or is_moves(line.text)
        played |= line.plays
        yield line


def _is_tumbleweed(start: str) -> bool:
    return start.lower().startswith("tumbleweed")


def _heading_name(spelling: str) -> str:
    name = re.sub(r"[ _-]", "_", spelling.lower()).replace("player_", "player").removesuffix("_stack")
    return "size" if "size" in name else _ALIASES.get(name, name)


def _heading(number: int, line: str, played: bool, separator: str | None) -> Line | None:
    match = _HEADING.fullmatch(line.lstrip("\ufeff").strip())
    if not match or (not match[2] and ((separator and separator in line) or _header(line))):
        return None
    name, value, rest = _heading_name(match[1]), match[3].strip(" \t\u00a0,;]"), ""
    if match[1].lower() in COLOURS:
        is_blank = not played and words_of(value, marks=True) == [DASH]
        is_label = value[:1] != '"' and not is_blank and (is_moves(value) or value.lower() in COLOURS)
        if is_label or line.lstrip()[:1] == "#":
            return None
    if name == "start" and not re.match(r'"?[a-z]+/[0-9]', value.lower()):
        return None
    if value[:1] == '"':
        with suppress(ValueError):
            quoted, end = json.JSONDecoder(strict=False).raw_decode(value)
            value, rest = quoted, value[end:]
    elif name != "start" and (cut := re.search(r"(?<=[0-9])\s" if name == "size" else _AFTER_A_VALUE, value)):
        value, rest = value[: cut.start()].strip(), value[cut.start() :]
        if not match[2] and re.match(r"\s*+\w", rest):  # a title, such as "Size 8 game"
            return None
    return Line(number, heading=(name, value), left_out=rest)


def _header(line: str) -> tuple[str, list[str], list[int]] | None:
    """The separator of a table's header, its names, and the columns that hold moves."""
    text = plain(line)
    for separator in filter(text.__contains__, "\t;,|") if re.search("white|cell|move", text) else ():
        names = cells_of(text, separator)
        played = [*COLOURS] if set(COLOURS) <= set(names) else [n for n in ("cell", "move") if n in names][:1]
        # Beside a column for each colour, `moves` has the rest of a whole game.
        played += ["moves"] * ("moves" in names and played != ["cell"])
        if "game" not in names:
            names = [re.sub(r"^game[ _]?(?:id|no\.?|number|#)$", "game", name) for name in names]
        if len(names) > 1 and played:
            return separator, names, [names.index(name) for name in ["setup", *played] if name in names]
    return None


def _row(number: int, line: str, separator: str, names: list[str], played: list[int]) -> Line:
    if line.count('"') % 2 and re.search(rf'(?:^|[{separator}]) *+"(?:[^"]|"")*+$', line):
        raise BadFile(f"line {number}: a quotation mark opens a cell, and none closes it")
    cells = cells_of(line, separator)
    if not cells or re.fullmatch(r"\s*+\|?[\s:]*+--[-\s:|]*+", line):  # the latter is Markdown's rule
        return Line(number, "" if cells else line)
    if re.match(REMARK, line.strip()):
        return Line(number, line)
    if names[-1] == "moves":  # its own commas may lack quotes
        cells[len(names) - 1 :] = [" ".join(cells[len(names) - 1 :])]
    filled = {at: pair for at, pair in enumerate(zip_longest(names, cells, fillvalue="")) if pair[1].strip()}
    moves = []
    for at in filter(filled.__contains__, played):
        name, cell = filled[at][0], re.sub(REMARK, "", filled[at][1])  # or it would hide the next cell too
        # A game's row may have the players' names, and a column `move` the moves' numbers.
        if name == names[played[-1]] or "moves" not in names or is_moves(cell):
            moves.append(f"{name}: {cell}" if name in COLOURS else cell)
            del filled[at]
    for at, (name, cell) in list(filled.items()):
        if name in _SEATS and plain(cell) in COLOURS and moves:
            moves.insert(0, f"{cell}:")
            del filled[at]
    if not moves:
        return Line(number, left_out=line if any(name not in _NUMBERS for name, _ in filled.values()) else "")
    return Line(number, " ".join(moves), is_row=True, cells=list(filled.values()))


def read_lines(lines: list[Line], shared: dict[str, str]) -> TypedList:
    """The game in these lines. `shared` has the headings that hold unless it has its own."""
    typed = TypedList()
    for line in lines:
        if line.heading:
            typed.set(*line.heading, line.number)
        if line.left_out and re.search(r"\w", ANY_REMARK.sub("", line.left_out)):
            typed.leave_out(line.left_out, line.number)
        if not typed.prose and (remark := ANY_REMARK.search(line.text or line.left_out)):
            typed.prose = "" if remark[0].startswith(("```", "sep=")) else remark[0].strip()
        typed.diagram = typed.diagram or line.diagram
    _read_columns(typed, lines)
    rest = [line for line in lines if not line.heading]
    tumbleweed = _is_tumbleweed((shared | typed.headings).get("start", "tumbleweed"))
    if tumbleweed:
        first = next((at for at, line in enumerate(rest) if line.plays), len(rest))
    else:  # its moves may stand above the position, if none is below it
        top = next((line.number for line in lines if line.heading and line.heading[0] == "start"), 0)
        below = any(line.number > top for line in rest)
        first = sum(line.number < top for line in rest if below or not re.search("[0-9]", line.text))
    within(first, MOST_TITLE_LINES, "lines above the first move")
    _read_titles(typed, rest[:first], tumbleweed)
    if typed.diagram and typed.diagram.size and "size" in typed.headings:
        typed.set("size", typed.diagram.size, typed.diagram.line)
    typed.headings = shared | typed.headings
    moves = _without_verdict(typed, [(line.number, line.text) for line in rest[first:] if line.text[:2] != "# "])
    (read_words if tumbleweed else _read_move_a_line)(typed, moves)
    return typed


def _read_columns(typed: TypedList, lines: list[Line]) -> None:
    """Use the columns of a game's rows that hold no moves."""
    columns: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for line in lines:
        for name, cell in line.cells:
            columns[name].append((cell, line.number))
    for name, cells in columns.items():
        values = {cell for cell, _ in cells}
        numbers = [(int(plain(cell)), at) for cell, at in cells if re.fullmatch("[0-9]{1,9}", plain(cell))]
        if name in _NUMBERS and len(numbers) == len(cells):
            for (before, _), (number, at) in pairwise(numbers):
                if number < before:
                    advice = "sort the table's rows, or tell its games apart by a column 'game'"
                    raise BadFile(f"line {at}: {name} {number} follows {before}; {advice}")
            rows = [len(list(group)) for _, group in groupby(number for number, _ in numbers)]
            if len(rows) <= numbers[-1][0] - numbers[0][0] or len(set(rows[1:-1])) > 1:
                typed.warnings.append(f"the column {name!r} does not count evenly; is a move or a pass missing?")
        elif re.fullmatch(_HEADINGS, name) and len(values) == 1:
            value = plain(cells[0][0]) if "size" in name else cells[0][0]
            typed.set(_heading_name(name), value, cells[0][1])
        elif name != "game" and (name or not len(numbers) == len(values) == len(cells)):  # or pandas' row numbers
            typed.left_out.append(f"the column {name!r}" if name else f"{shown(cells[0][0])} in a column with no name")


def _read_titles(typed: TypedList, lines: list[Line], tumbleweed: bool) -> None:
    """Of the lines above the first move, one is the title, and any may state the size."""
    texts = [(line, plain(line.text)) for line in lines]
    for pattern in (_SIZE, _PERHAPS_SIZE) if tumbleweed else ():
        for at, (line, text) in enumerate(texts):
            # In a team match, "Board: 3" is no size.
            if (size := pattern.search(text)) and (pattern is _SIZE or "size" not in typed.headings):
                typed.set("size", size[1] or size[2], line.number)
                texts[at] = line, pattern.sub("", text, 1)
    for line, text in texts:
        words = words_of(line.text)
        is_title = bool(words) and "title" not in typed.headings and not re.match(r"(?i)\W*+start\b", line.text)
        if is_title:
            typed.headings["title"] = line.text.strip().strip(',;"')
        cells = [word for word in words if CELL.fullmatch(word)] if tumbleweed else []
        # Any two cells make a set-up, so a cell that is lost in a title would change the game unnoticed.
        if len(cells) > 1 or any(re.fullmatch("[a-o]1?[0-9]", cell) for cell in cells):
            typed.warnings.append(
                f"line {line.number} was taken for a title; if it holds moves, put them on a line alone"
            )
        elif (
            _ANY_HEADING.match(text)
            or words[-2:] == ["white", "red"]
            or (not is_title and (words_of(text) or re.match(r"\s*+\(", text)))
        ):
            typed.leave_out(line.text, line.number)


def _without_verdict(typed: TypedList, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The lines without last words such as "Red wins on time", which become the list's result."""
    last = next((at for at in reversed(range(len(lines))) if re.search(r"\w", ANY_REMARK.sub("", lines[at][1]))), None)
    if last is None:
        return lines
    names = [name for heading, name in typed.headings.items() if heading.startswith("player") and name]
    who = "|".join(map(re.escape, [*COLOURS, *names]))
    deed = r"resign(?:s|ed)|(?:wins|won)\b[^(){}\[\]]{0,40}"
    text = re.sub(REMARK, "", lines[last][1])
    if verdict := re.search(rf"(?i)(?:(?<!- )- )?[({{\[]?(?<!\w)((?:{who})\s++(?:{deed}))[)}}\]]?\.?\s*$", text):
        typed.headings["verdict"] = " ".join(verdict[1].split())
        lines[last] = lines[last][0], text[: verdict.start()]
    return lines


def _without_remark(line: str) -> str:
    return re.sub(r"#.*|//.*|^\s*+```.*", "", line).strip()


def _read_move_a_line(typed: TypedList, lines: list[tuple[int, str]]) -> None:
    for number, line in lines:
        for move in re.sub(r"^[0-9]++(?:[.):]|\t)", "", _without_remark(line)).split(";"):
            typed.words += [Word(move.strip().lower(), number)] * bool(move.strip())
        within(len(typed.words), MOST_MOVES, "moves in a game")
