"""The pieces of the Seas, which are data: the tile mix, the daikaiju's faces, and the lines that a die names.

Each is a tuple whose str() is the text that its reader takes.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from tsurolab.errors import BadFile, BadValue, as_list, shown, whole_number
from tsurolab.games.path_game import tile_mix
from tsurolab.games.text import read_number
from tsurolab.runner.resources import blaming, data_path
from tsurolab.tiles import all_tiles

MOST_FACES = 8
COMPASS = "NESW"
TURN = "R"


class Row(tuple[Any, ...]):
    """Faces or numbers, in order."""

    def __str__(self) -> str:
        return ",".join(map(str, self)) or "-"


def daikaiju_faces(given: object) -> Row:
    """From {rotation number: face} or a list of faces. A face is five letters, for the die values 1 to 5."""
    if hasattr(given, "to_dict") and 0 not in getattr(given, "index", [0]):  # a Series by rotation number
        given = given.to_dict()
    if isinstance(given, Mapping):
        by_number = {str(number).strip(): face for number, face in given.items()}
        if set(by_number) != {str(number + 1) for number in range(len(given))}:
            raise BadValue(f"faces are numbered from 1 with no gap or repeat, not {shown(list(given))}")
        given = [by_number[str(number + 1)] for number in range(len(given))]
    faces = given.split(",") if isinstance(given, str) else given
    if not isinstance(faces, Iterable) or not 1 <= len(faces := as_list("faces", faces)) <= MOST_FACES:
        raise BadValue(f"faces must be 1 to {MOST_FACES} faces such as 'RNWSE', not {shown(given)}")
    return Row(_face(number, face) for number, face in enumerate(faces, 1))


def _face(number: int, given: object) -> str:
    letters = (
        "".join(map(str, as_list(f"face {number}", given)))
        if isinstance(given, Iterable) and not isinstance(given, str)
        else str(given)
    )
    face = re.sub(r"[\s,]", "", letters).upper()
    if not re.fullmatch(f"[{COMPASS}{TURN}]{{5}}", face):
        raise BadValue(
            f"face {number} is {shown(given)}; a face has five entries, for the die values 1 to 5, "
            "and each is N, E, S or W (a step) or R (a turn)"
        )
    return face


def numbers(name: str, given: object, least: int, most: int) -> Row:
    """From a list of whole numbers, or text such as `6,7,8`."""
    if isinstance(given, str):
        given = [] if given == "-" else [read_number(f"each of {name}", part.strip()) for part in given.split(",")]
    return Row(whole_number(f"each of {name}", number, least, most) for number in as_list(name, given, "whole numbers"))


DAMAGE = ""  # a damaged file stops a game of the Seas from being made, and leaves the other games alone
try:
    with blaming(_file := data_path("seas/components.json")):
        _BOX = json.loads(_file.read_bytes())
        TILES, FACES = tile_mix(_BOX["tiles"]), daikaiju_faces(_BOX["faces"])
        DICE, CLOCKWISE = Row(_BOX["dice"]), _BOX["clockwise"]
except BadFile as error:
    DAMAGE, TILES, FACES, DICE, CLOCKWISE = str(error), tile_mix(all_tiles()), Row(), Row(), False
