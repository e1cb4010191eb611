"""All the claims and charts, and picking some of them."""

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from importlib import import_module
from typing import NoReturn

from tsurolab.claims.claim import Basis, Claim, Exhibit, Headline, Run
from tsurolab.errors import BadFile, BadValue, shown

# Each is a module of this package. Its `claims()`, `charts()` and any `headlines()` list, and read no file.
TITLES = {
    "tiles": "Tiles",
    "tsuro": "The rules of Tsuro",
    "tumbleweed": "The rules of Tumbleweed",
    "reduction": "Hardness of Tumbleweed",
    "full_board": "Hardness without neutral stacks",
    "tsuro_reduction": "Hardness of Tsuro",
    "complexity": "The size of the games",
    "solved": "Solved boards",
    "play": "Strong play",
    "seas": "Tsuro of the Seas, and house rules",
    "paths": "Paths and loops",
    "grids": "Other grids",
}
TOPICS = tuple(TITLES)
_LOADS = ".loads"


def items_of(topic: str) -> list[Claim | Exhibit]:
    """A topic that cannot be loaded, as when the pieces of its game are damaged, has one claim, which fails."""
    try:
        module = import_module(f"tsurolab.claims.{topic}")
        return [*module.claims(), *module.charts()]
    except BadFile as error:
        return [Claim(f"{topic}{_LOADS}", "The topic can be loaded.", Basis.TWO_WAYS, "", partial(_raise, error))]


def _raise(error: Exception, run: Run) -> NoReturn:
    raise error


def headlines_of(topic: str) -> list[Headline]:
    with suppress(BadFile):
        return list(getattr(import_module(f"tsurolab.claims.{topic}"), "headlines", list)())
    return []


def select(only: Sequence[str], full: bool) -> dict[str, list[Claim | Exhibit]]:
    """By topic, what `only` picks: each entry is a topic, part of a name, or a pattern with `*`."""
    patterns = [pattern.strip().lower() for entry in only for pattern in entry.split(",") if pattern.strip()]
    named = {pattern.partition(".")[0] for pattern in patterns}
    topics = [topic for topic in TOPICS if topic in named or not named or not named <= set(TOPICS)]
    items = {topic: items_of(topic) for topic in topics}

    def picks(pattern: str, item: Claim | Exhibit) -> bool:
        name = item.name.lower()
        matches = name.startswith(f"{pattern}.") if pattern in TOPICS else fnmatchcase(name, f"*{pattern}*")
        hidden = name.endswith(_LOADS) and pattern.partition(".")[0] not in set(TOPICS) - {name.removesuffix(_LOADS)}
        return hidden or name == pattern or (matches and (full or not item.full))

    for pattern in patterns:
        if not any(picks(pattern, item) for listed in items.values() for item in listed):
            raise BadValue(
                f"nothing matches {shown(pattern)}{'' if full else ' without the full run'}. "
                f"The topics are {', '.join(TOPICS)}; `tsurolab reproduce --list --full` names every claim"
            )
    picked = {
        topic: [item for item in listed if any(picks(pattern, item) for pattern in patterns or ["*"])]
        for topic, listed in items.items()
    }
    return {topic: listed for topic, listed in picked.items() if listed}
