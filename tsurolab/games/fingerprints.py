"""Naming a position in a checkpoint, so that a run resumes in a new process and never from another position."""

import hashlib
import random
import re
from functools import cached_property
from typing import Any

from tsurolab.games.protocol import Adopted, State
from tsurolab.games.text import Written

SAMPLE_GAMES = 4
SAMPLE_MOVES = 200  # a game need not end


def fingerprint(state: State) -> str:
    """A position's text. A user's text may leave out the mover or a rule, so a digest of some games follows it."""
    if isinstance(state, Written):
        return str(state)
    own = state.inner if isinstance(state, Adopted) else state
    facts = [type(own).__qualname__, _contents(own)]
    rng = random.Random(0)
    for _ in range(SAMPLE_GAMES):
        reached = state
        for _ in range(SAMPLE_MOVES):
            if not (moves := reached.legal_moves()):
                break
            facts.append(f"{reached.player} {list(map(str, moves))} {[odds for _, odds in reached.chances()]}")
            reached = reached.after(rng.choice(moves))
        facts.append(f"{reached.winners} {reached.measures()}")
    digest = hashlib.sha256(without_addresses("\n".join(facts)).encode(errors="replace")).hexdigest()
    return f"(rules and position {digest[:16]}) {without_addresses(str(own))}"


def _contents(own: object) -> str:
    if type(own).__repr__ is not object.__repr__:
        return repr(own)
    if type(own).__str__ is not object.__str__:
        return str(own)
    kept: Any = object.__getstate__(own)  # a dict, or that and another of slots
    fields = [field for part in (kept if isinstance(kept, tuple) else [kept]) for field in (part or {}).items()]
    return repr([field for field in fields if not isinstance(getattr(type(own), field[0], None), cached_property)])


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text) if " at 0x" in text else text
