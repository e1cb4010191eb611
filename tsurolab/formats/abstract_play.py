"""Records of Tumbleweed as the Abstract Play site exports them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tsurolab.errors import BadFile, BadValue, IllegalMove, TsurolabError, shown
from tsurolab.formats.game_json import as_json, not_understood, unknown_members
from tsurolab.formats.json_text import Located, json_lines, line_of
from tsurolab.formats.limits import MOST_CELLS, MOST_MOVES, within
from tsurolab.formats.record import EARLY_ENDINGS, GameRecord, IllegalRecordedMove
from tsurolab.formats.setups import setup_of
from tsurolab.games.tumbleweed.board import cell_count, cell_name
from tsurolab.games.tumbleweed.game import Tumbleweed
from tsurolab.games.tumbleweed.stacks import decode
from tsurolab.games.tumbleweed.state import PASS, TumbleweedState

_BOARDS = {6: "Smaller board (6 cells)", 8: "Competitive board (8 cells)", 10: "Larger board (10 cells)"}
_SIZE = re.compile(r"size-([0-9]{1,7})|[a-z-]*board-([0-9]{1,7})-cells")
_LAST_DAYS = {"abstract-play-2024-02": "2024-03-21", "abstract-play-2024-01": "2024-02-05"}
_DATES = ("date-start", "date-end", "date-generated")
_NO_DATE = "1970-01-01T00:00:00Z"  # the site's schema demands dates, and a record need have none
_HEADER = ("game", "event", "round", "site", *_DATES, "unrated", "pied", "players", "unfinished")


def read_variants(names: Iterable[str]) -> tuple[Tumbleweed, bool]:
    """The game that the site's variants describe, by name or by id, and whether its neutral stack is placed freely."""
    sizes, switches = set(), set()
    for name in names:
        key = "-".join(re.findall(r"\w+", name.lower()))
        if match := _SIZE.fullmatch(key):
            sizes.add(int(match[1] or match[2]))
        elif key in ("capture-delay", "free-neutral", "fog", "fog-of-war", "board", ""):  # fog only hides the board
            switches.add(key)
        else:
            raise BadFile(f"the variant {shown(name)} is unknown; sizes, capture delay, free neutral and fog are read")
    if len(sizes) > 1:
        raise BadFile(f"the variants name more than one size: {shown(sorted(sizes))}")
    size = sizes.pop() if sizes else 8
    within(cell_count(size), MOST_CELLS, "playable cells")
    game = Tumbleweed(size, capture_delay="capture-delay" in switches, rules="abstract-play")
    return game, "free-neutral" in switches


def other_game(document: Located) -> str | None:
    """The name of the game in a record of the site, unless it is Tumbleweed."""
    name = document.need("header").need("game").need("name").expect(str)
    return None if name.strip().lower() == "tumbleweed" else name


def read_abstract_play(document: Located, warn: Callable[[str], None], rules: str | None = None) -> GameRecord:
    """The game after its set-up, under the latest of the site's rules that its date and its moves allow."""
    if (name := other_game(document)) is not None:
        raise BadFile(f"this is a record of {shown(name)}; of Abstract Play's games, only Tumbleweed is read")
    header = document.need("header")
    variants = [variant.expect(str) for variant in header.need("game").entries("variants")]
    game, free_neutral = read_variants(variants)
    if len(players := header.entries("players")) not in (0, 2):
        raise BadFile(f"line {header.line}: Tumbleweed has 2 players, not {len(players)}")
    unknown = _unknown(document, players)
    plies = _plies(document.need("moves"), unknown)
    if unknown:
        warn(not_understood(unknown) + "; size 8 was assumed" * (not re.search("[0-9]", "".join(variants))))
    if "fog" in "".join(variants).lower():
        warn("the game was played in the fog of war, but is read with the whole board in view")
    *later, earliest = _rules(header, rules)
    for each in later:
        with suppress(TsurolabError):
            return _record(header, plies, replace(game, rules=each), free_neutral, warn)
    return _record(header, plies, replace(game, rules=earliest), free_neutral, warn)


def _rules(header: Located, asked: str | None) -> list[str]:
    """The rules under which the game may have been played, the latest first."""
    if stated := [rules for rules in (_text(header, "rules"), asked) if rules in _LAST_DAYS]:
        return [str(stated[0])]
    day = (_text(header, "date-start") or _text(header, "date-end"))[:10]
    return ["abstract-play", *(rules for rules, last in _LAST_DAYS.items() if _NO_DATE < day <= last)]


def _unknown(document: Located, players: list[Located]) -> list[str]:
    """The members that may change the game's meaning, and that are not used."""
    header = document.need("header")
    unknown = unknown_members(document, "header", "moves") + unknown_members(header.need("game"), "name", "variants")
    unknown += unknown_members(header, *_HEADER, *["rules"] * (_text(header, "rules") in _LAST_DAYS))
    scored = [name for name in ("score", "result") if all(_number(player, name) is not None for player in players)]
    for seat, player in enumerate(players, start=1):
        known = ["name", "userid", "is_ai", *scored, *["seat"] * (_number(player, "seat") == seat)]
        unknown += [f"{member} of a player" for member in unknown_members(player, *known)]
    return unknown


def _record(
    header: Located, plies: list[Located], game: Tumbleweed, free_neutral: bool, warn: Callable[[str], None]
) -> GameRecord:
    """The forced pass that follows the set-up is no move of the game."""
    texts = ["".join(ply.expect(str).lower().split()) for ply in plies]
    ending = texts.pop() if texts and texts[-1] in EARLY_ENDINGS else None

    def illegal(index: int, rule: object) -> IllegalMove:
        which = "the set-up" if index < 2 else f"move {index - 1}"
        where = f"line {plies[index].line}, {which} ({shown(texts[index])}, in round {index // 2 + 1} of the record)"
        return IllegalMove(f"{where}: {rule}")

    try:
        start = _start(game, free_neutral, texts[0].split(",")) if texts else game.start()
    except TsurolabError as error:
        raise illegal(0, error) from None
    if texts[1:2] not in ([], [PASS]):
        raise illegal(1, "on Abstract Play the second player passes after the set-up")
    players = header.entries("players")
    results = [result for player in players if (result := _number(player, "result")) is not None]
    stated = tuple(seat for seat, result in enumerate(results) if result == max(results)) if len(results) == 2 else None
    winners = None
    if ending in ("resign", "timeout"):  # a player may resign out of turn, so the header knows best
        winners = stated if stated and len(stated) == 1 else (1 - len(texts) % 2,)
    try:
        record = GameRecord(
            start,
            texts[2:],
            players=[_text(player, "name") for player in players],
            title=_text(header, "event"),
            ending=ending,
            winners=winners,
            details={"abstract-play": header.value},
        )
    except IllegalRecordedMove as error:
        raise illegal(error.number + 1, error.rule) from None
    check_marks(record, [(text[-1:], ply) for text, ply in zip(texts[2:], plies[2:], strict=False)], warn)
    scores = [_number(player, "score") for player in players]
    undecided = ending == "abandoned" or _text(header, "unfinished") == "True"
    if stated is not None and stated != ((0, 1) if undecided and not record.winners else record.winners):
        warn(f"the header gives the results {results}, but the moves give: {record.result}")
    elif texts and scores and None not in scores and scores != list(_score(record)):
        warn(f"the header gives the scores {scores}, but the moves give {list(_score(record))}")
    return record


def _plies(moves: Located, unknown: list[str]) -> list[Located]:
    """The moves in order. The site groups them in rounds, and may wrap each in an object."""
    plies: list[Located] = []
    gap = None
    within(len(moves.expect(list)), MOST_MOVES, "moves in a game")
    for number, entry in enumerate(moves.children(), start=1):
        within(len(plies) + (len(entry.value) if isinstance(entry.value, list) else 1), MOST_MOVES, "moves in a game")
        for ply in entry.children() if isinstance(entry.value, list) else [entry]:
            if ply.value in (None, ""):
                gap = gap or f"the empty move in round {number}"
                continue
            if isinstance(ply.value, dict):
                unknown += [f"{member} of a move" for member in unknown_members(ply, "move")]
                ply = ply.need("move")
            if gap and ply.value not in EARLY_ENDINGS:  # the next move would be the other colour's
                unknown.append(gap)
            plies.append(ply)
    return plies


def _text(parent: Located, name: str) -> str:
    return str(found.value) if (found := parent.get(name)) else ""


def _start(game: Tumbleweed, free_neutral: bool, cells: list[str]) -> TumbleweedState:
    if len(cells) != 2 + free_neutral:
        order = "neutral,red,white with the variant Free neutral" if free_neutral else "red,white"
        raise IllegalMove(f"a set-up names its cells as {order}")
    return game.start(cells[-2], cells[-1], cells[0] if free_neutral else None)


def _number(player: Located, name: str) -> float | None:
    found = player.get(name)
    if found is not None and isinstance(found.value, str) and re.fullmatch(r"-?[0-9]{1,9}", found.value):
        return int(found.value)
    return found.value if found is not None and isinstance(found.value, int | float) else None


def _score(record: GameRecord) -> tuple[int, float]:
    assert isinstance(record.final, TumbleweedState)
    return record.final.score


def marked_moves(record: GameRecord) -> list[str]:
    """The moves, with x after a capture and + after a reinforcement."""
    marked = []
    for state, move in zip(record.states, record.moves, strict=False):
        assert isinstance(state, TumbleweedState)
        code = state.contents[state.board.index(move)] if state.is_placement(move) else 0
        marked.append(move + ("" if not code else "+" if decode(code)[0] == state.player else "x"))
    return marked


def check_marks(record: GameRecord, marks: list[tuple[str, int | Located]], warn: Callable[[str], None]) -> None:
    """Point out the first x or + that does not fit its move: a sign of a slip, or of the wrong board."""
    if not {"x", "+"} & {mark for mark, _ in marks}:
        return
    deeds = {"x": "a capture", "+": "a reinforcement"}
    for at, ((mark, source), move) in enumerate(zip(marks, marked_moves(record), strict=False)):
        if mark in deeds and move[-1] != mark:
            deed = deeds.get(move[-1], "neither a capture nor a reinforcement")
            warn(f"line {line_of(source)}, move {at + 1} is marked {mark!r} as {deeds[mark]}, but is {deed}")
            return


def write_abstract_play(record: GameRecord) -> str:
    """A record as the site exports it. What the header of one that was read said besides is kept."""
    setup, start = setup_of(record), record.start
    if setup is None or not isinstance(start, TumbleweedState):
        raise BadValue("Abstract Play's format holds only Tumbleweed from an ordinary set-up; use format='json'")
    game = start.game
    if not game.abstract_play or game != Tumbleweed(game.size, capture_delay=game.capture_delay, rules=game.rules):
        raise BadValue(
            "Abstract Play's format holds only games of Tumbleweed(rules='abstract-play'), with or without "
            "capture_delay, as that site ends and scores a game differently; use format='json'"
        )
    old = record.details.get("abstract-play")
    header = _without_nulls(as_json(old) if isinstance(old, dict) else {}, "event", "rules", "unfinished")
    variants = [_BOARDS.get(game.size, f"size-{game.size}")]
    variants += ["Capture delay"] * game.capture_delay + ["Free neutral"] * bool(setup.neutral)
    kept = header.get("game")
    if isinstance(kept, dict) and isinstance(kept.get("variants"), list):
        kept_game, kept_free = read_variants(map(str, kept["variants"]))
        if replace(kept_game, rules=game.rules) == game and (kept_free or not setup.neutral):
            variants = list(dict.fromkeys(map(str, kept["variants"])))
    header["game"] = {"name": "Tumbleweed", "variants": variants}
    header.setdefault("site", {"name": "tsurolab"})
    header |= {name: _NO_DATE for name in _DATES if name not in header}
    if game.rules in _LAST_DAYS:
        header["rules"] = game.rules
    if record.ending == "unfinished":  # its equal results would otherwise be a draw
        header |= {"unrated": True, "unfinished": True}
    if record.title:
        header["event"] = record.title
    if setup.colour == "red":
        header["pied"] = True
    header["players"] = _players(record, header.get("players"))
    neutral = [setup.neutral or cell_name(game.size, (0, 0))] * read_variants(variants)[1]
    plies = [",".join([*neutral, *setup.cells])] if setup.cells else []
    if setup.colour or not setup.played:
        plies += [PASS] * bool(plies) + marked_moves(record)[setup.played :]
    plies += [record.ending] * (record.ending in EARLY_ENDINGS)
    return json_lines({"header": header, "moves": [plies[at : at + 2] for at in range(0, len(plies), 2)]})


def _players(record: GameRecord, old: Any) -> list[dict[str, Any]]:
    kept = isinstance(old, list) and len(old) == 2 and all(isinstance(player, dict) for player in old)
    players = [_without_nulls(player, "seat") for player in old] if kept else [{}, {}]
    for seat, player in enumerate(players):
        player.update(name=record.players[seat] if record.players else "", score=_score(record)[seat])
        player["result"] = int(seat in record.winners)
    if players[0] == players[1]:  # which the schema forbids
        return [player | {"seat": seat} for seat, player in enumerate(players, start=1)]
    return players


def _without_nulls(members: dict[str, Any], *outdated: str) -> dict[str, Any]:
    return {name: value for name, value in members.items() if value is not None and name not in outdated}
