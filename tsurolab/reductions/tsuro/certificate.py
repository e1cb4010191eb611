"""Reading a formula back from a bare Tsuro position, and checking each premise of the proof on the way."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple, NoReturn

import networkx as nx

from tsurolab.games.path_board import Square
from tsurolab.games.path_large import counted
from tsurolab.games.protocol import has_rules_of
from tsurolab.games.tsuro.state import TsuroState
from tsurolab.reductions.qbf import QBF
from tsurolab.reductions.survey import NotCertified
from tsurolab.reductions.tsuro.wiring import Hole, hole_at, pairings
from tsurolab.tiles.tile import Tile

VERSION = 1

Strip = tuple[Square, ...]


@dataclass(frozen=True, repr=False)
class TsuroCertificate:
    """What `certify` measured on a Tsuro board. Seat 0, Red, wins the board exactly when `formula` is true.

    `premises` says what was found for each premise of the proof. Variables are numbered from 1, west to east.
    """

    formula: QBF
    premises: dict[str, str]

    def to_json(self) -> str:
        """The formula and the premises, as JSON."""
        head = {"format": "tsurolab tsuro certificate", "version": VERSION}
        return json.dumps(head | {"formula": self.formula.to_dimacs(), "premises": self.premises}, indent=2) + "\n"

    def __repr__(self) -> str:
        formula = self.formula.in_words()
        title = f"Red wins exactly when this is true: {formula if len(formula) <= 200 else formula[:197] + '...'}"
        return "\n".join([title, *(f"  {premise:<9} {found}" for premise, found in self.premises.items())])


class FoundRound(NamedTuple):
    """The chooser's `seat` reaches the `fork` after `time` moves. The western strip comes first."""

    time: int
    seat: int
    fork: Square
    strips: tuple[Strip, Strip]


def refuse(premise: str, cause: str, squares: Iterable[Square]) -> NoReturn:
    raise NotCertified(premise, cause, (f"({row}, {column})" for row, column in squares))


def certify_tsuro(state: TsuroState) -> TsuroCertificate:
    """Check every premise of the proof from the position alone, and read the formula back."""
    kinds = _checked_rules(state)
    reader = _Reader(state)
    if (fewest := min(kinds.values())) <= len(reader.holes):
        cause = f"it must have more of each tile than the {len(reader.holes):,} holes, and has {fewest:,} of one"
        refuse("pool", cause, [])
    formula = reader.read()
    offered = pairings(kinds)
    for switch in reader.switches:
        hole = reader.holes[switch]
        port = {square: port for port, square in hole.wires.items()}
        for before, after in product(reader.arrows.pred[switch], reader.arrows.succ[switch]):
            if not any(hole.way_out(tile, port[before]) == port[after] for tile in offered):
                refuse("switches", f"no tile of the pool leads from port {port[before]} to {port[after]}", [switch])
    found = {
        "rules": f"two pawns, Red to move, {'an open pool' if state.game.open_pool else 'hands of one kind of tile'}",
        "holes": f"{len(reader.holes):,} within reach, none with more than three wires",
        "pool": f"{len(offered)} pairings, and at least {fewest:,} of each tile",
        "switches": f"{len(reader.switches):,}, and the pool leads from each way in to each way out",
    }
    return TsuroCertificate(formula, found | reader.found)


def _checked_rules(state: TsuroState) -> dict[Tile, int]:
    """Returns the copies of each tile that is yet to be drawn or taken."""
    game, kinds = state.game, dict(counted(state.pile))
    usual = has_rules_of(state, TsuroState) and game.has_usual_pieces
    if not usual or game.players != 2 or None in state.pawns or state.player != 0:
        refuse("rules", "the proof is for the ordinary rules, with two pawns on the board and seat 0 to move", [])
    if not kinds or state.is_over:
        refuse("pool", "no tile is left in it", [])
    if not game.open_pool and not (all(state.hands) and len({*kinds, *state.hands[0], *state.hands[1]}) == 1):
        refuse("rules", "the proof is for an open pool, or for hands and a pile of one kind of tile", [])
    return kinds


class _Reader:
    """Gives every hole to one part and every wire a direction, or refuses.

    A hole with six capped ports is *plain*: every tile leads through it. Any other is a *switch*.
    """

    def __init__(self, state: TsuroState) -> None:
        self.starts = [pawn.square for pawn in state.pawns if pawn]
        self.holes: dict[Square, Hole] = {}
        self.graph: nx.Graph[Square] = nx.Graph()
        self.arrows: nx.DiGraph[Square] = nx.DiGraph()
        self.found: dict[str, str] = {}
        self._claimed: set[Square] = set()
        waiting = list(self.starts)
        while waiting:
            if (square := waiting.pop()) not in self.holes:
                self.holes[square] = hole_at(state, square)
                ends = list(self.holes[square].wires.values())
                if len(ends) + self.starts.count(square) > 3 or len(set(ends)) < len(ends):
                    cause = "an empty square within reach may have three wires at most, each to a different square"
                    refuse("holes", cause, [square])
                self.graph.add_node(square)
                self.graph.add_edges_from((square, end) for end in ends)
                waiting += ends
        self.switches = dict.fromkeys(square for square, hole in self.holes.items() if len(hole.caps) < 6)

    def claim(self, premise: str, squares: Sequence[Square], before: Square | None, after: Square | None) -> None:
        """Take a path for one part, and direct it from `before` to `after`."""
        if shared := self._claimed.intersection(squares):
            refuse(premise, "two parts share a hole", sorted(shared))
        self._claimed.update(squares)
        nx.add_path(self.arrows, [square for square in (before, *squares, after) if square])

    def _onwards(self, square: Square, before: Square | None) -> list[Square]:
        return [other for other in self.graph[square] if other != before]

    def run(self, before: Square | None, square: Square) -> tuple[list[Square], Square | None]:
        """The plain holes from `square` on, and the switch that ends them, unless they are a dead end."""
        plain = []
        while square not in self.switches:
            plain.append(square)
            if not (onwards := self._onwards(square, before)):
                return plain, None
            before, square = square, onwards[0]
        return plain, square

    def _last_run(self, premise: str, switch: Square) -> tuple[list[Square], Square | None]:
        """Claim the run that leaves a switch by the one wire that has no direction yet."""
        if len(loose := self.loose(switch)) != 1:
            refuse(premise, f"one way must lead on from here, and {len(loose)} do", [switch])
        plain, end = self.run(switch, loose[0])
        self.claim(premise, plain, switch, end)
        return plain, end

    def loose(self, switch: Square) -> list[Square]:
        has = self.arrows.has_edge
        return [other for other in self.graph[switch] if not (has(switch, other) or has(other, switch))]

    def _diamond(self, fork: Square) -> tuple[tuple[Strip, Strip], Square]:
        """The two halves of the shortest cycle onwards through a fork, and the merge at which they meet."""
        try:
            one, other = self.loose(fork)
            path = nx.shortest_path(nx.restricted_view(self.graph, [fork], []), one, other)
        except (ValueError, nx.NetworkXNoPath):
            refuse("tracks", "a track must part here into two ways that meet again", [fork])
        half = len(path) // 2
        if len(path) % 2 == 0:
            refuse("rounds", "the two strips of a round must be equally long", [fork])
        west, east = sorted((tuple(path[:half]), tuple(path[:half:-1])), key=lambda strip: strip[0][::-1])
        for strip in (west, east):
            self.claim("rounds", strip, fork, path[half])
        self.claim("rounds", [fork], None, None)
        self.claim("rounds", [path[half]], None, None)
        return (west, east), path[half]

    def _track(self, seat: int, middle: Sequence[Square]) -> tuple[list[FoundRound], int, Square, list[Square]]:
        """The rounds, and when and where the track ends: in `middle`, or with a dead end, which is returned too."""
        if self.starts[seat] in self.switches:
            refuse("tracks", "a pawn must start on a plain hole", [self.starts[seat]])
        plain, end = self.run(None, merge := self.starts[seat])
        self.claim("tracks", plain, None, end)
        rounds, time = [], len(plain)
        while end is not None and end not in middle:
            strips, merge = self._diamond(end)
            rounds.append(FoundRound(time, seat, end, strips))
            plain, end = self._last_run("tracks", merge)
            time += len(strips[0]) + 2 + len(plain)
        return rounds, time, end or merge, plain

    def read(self) -> QBF:
        # Seen from Red's track, the middle is one more round, whose strips are single holes, and then the clock.
        red, _, exit_, clock = self._track(0, [])
        if not red or len(red[-1].strips[0]) > 1:
            refuse("middle", "Red's track must end in a cycle of four switches, with the clock beyond", [exit_])
        track, _, red_entry, ((one,), (other,)) = red.pop()
        blue, blue_track, entry, _ = self._track(1, [one, other])
        if entry not in (one, other):
            refuse("middle", "Blue's track must end beside the end of Red's", [entry])
        if blue_track != track:
            refuse("tracks", f"Red's has {track:,} holes to walk, and Blue's {blue_track:,}", [red_entry, entry])
        self.arrows.remove_edge(red_entry, entry)
        self.arrows.add_edge(entry, red_entry)
        bridge, first = self._last_run("bridge", foot := one if entry == other else other)
        if first is None:
            refuse("bridge", "it must lead to a switch", bridge[-1:])
        rounds, source = sorted(red + blue), self._strip(first)
        self.claim("strips", source, None, None)
        sink, prize = self._sink()
        self.found |= {
            "tracks": f"{track:,} holes to walk on each",
            "rounds": f"{len(red)} of Red's and {len(blue)} of Blue's, each with two strips of one length",
            "middle": "a cycle of four switches that joins the tracks, the bridge and the clock",
        }
        cables = _Cables(self, [*(strip for round_ in rounds for strip in round_.strips), source, sink], track)
        formula = cables.formula(rounds, source, sink)
        if stray := [square for square in self.holes if square not in self._claimed or self.loose(square)]:
            refuse("holes", "a hole or a wire belongs to no part", stray)
        spare = len(self.holes) - 4 - 2 * track - len(bridge) - len(prize) - len(clock)
        if len(clock) < (least := spare + max(len(bridge), len(prize))):
            refuse("clock", f"it has {len(clock):,} holes, and needs {least:,} to outlast a cheat", [exit_])
        if sink and len(bridge) + len(prize) < len(clock):
            cause = f"it and the bridge have {len(bridge) + len(prize):,} holes, against the clock's {len(clock):,}"
            refuse("prize", cause, [foot, sink[-1], exit_])
        self.found |= {
            "cables": f"{cables.count:,}, none shorter than a track",
            "strips": "their cables spell the formula, and enter each strip before any leaves it",
            "clock": f"{len(clock):,} holes: at least the {spare:,} left in the core, and the bridge or the prize",
            "prize": f"{len(prize):,} holes, and with the bridge's {len(bridge):,} at least the clock's"
            if sink
            else "none, as no literal can be true",
        }
        return formula

    def _strip(self, first: Square) -> Strip:
        """The path of switches side by side that begins here."""
        strip = [first]
        while onwards := [s for s in self.loose(strip[-1]) if s in self.switches and s not in strip]:
            strip.append(onwards[0])
        return tuple(strip)

    def _sink(self) -> tuple[Strip, list[Square]]:
        """The switches that are left, and the prize that hangs from the last of them."""
        left = [switch for switch in self.switches if switch not in self._claimed]
        runs = ((switch, *self.run(switch, other)) for switch in left for other in self.graph[switch])
        ends = [(switch, plain) for switch, plain, end in runs if end is None]
        if not left:
            return (), []
        if len(ends) != 1:
            refuse("prize", f"one dead end must hang from the last strip, and {len(ends)} do", sorted(left))
        ((last, prize),) = ends
        self.claim("strips", sink := self._strip(last)[::-1], None, None)
        self.claim("prize", prize, last, None)
        return sink, prize


class _Cables:
    """Directs the cables from the bridge's strip onwards, and so finds the clauses and the literals."""

    def __init__(self, reader: _Reader, strips: list[Strip], shortest: int) -> None:
        self._reader, self._shortest, self.count = reader, shortest, 0
        self._strip_of = {square: strip for strip in strips for square in strip}

    def _ends(self, strip: Strip) -> list[tuple[Square, list[Square], Square]]:
        """The strip's cables that have no direction yet: where each leaves, its holes, and where it arrives."""
        cables = []
        for square, other in ((one, other) for one in strip for other in self._reader.loose(one)):
            plain, end = self._reader.run(square, other)
            if end is None or end not in self._strip_of:
                refuse("cables", "a cable must join two strips", [square, *plain[-1:]])
            if len(plain) < self._shortest:
                cause = f"this one has {len(plain):,} holes, and needs the {self._shortest:,} of a track"
                refuse("cables", cause, [square, end])
            cables.append((square, plain, end))
        return cables

    def _touches(self, strip: Strip, other: Strip) -> bool:
        return any(self._strip_of[end] is other for _, _, end in self._ends(strip))

    def _send(self, strip: Strip) -> list[Strip]:
        """Direct those cables away from the strip, and return the strips that they enter."""
        cables, arrows = self._ends(strip), self._reader.arrows
        entered = [index for index, square in enumerate(strip) if arrows.in_degree(square) > 1]
        if cables and entered and strip.index(cables[0][0]) < entered[-1]:
            refuse("strips", "a cable leaves this strip before another enters it", [cables[0][0]])
        for square, plain, end in cables:
            self._reader.claim("cables", plain, square, end)
        self.count += len(cables)
        return [self._strip_of[end] for _, _, end in cables]

    def formula(self, rounds: list[FoundRound], source: Strip, sink: Strip) -> QBF:
        variables = [round_ for round_ in rounds if self._touches(round_.strips[0], sink)]
        choices = rounds[len(variables) :]
        if late := [round_.fork for round_ in choices if round_ in variables or round_.seat == 0]:
            refuse("rounds", "the variables must be chosen first, and Blue must make every later choice", late)
        numbers = {fork: n for n, fork in enumerate(sorted((r.fork for r in variables), key=lambda s: s[::-1]), 1)}
        literals = {s: sign * numbers[r.fork] for r in variables for sign, s in zip((1, -1), r.strips, strict=True)}
        here, clause_strips = source, []
        for round_, following in pairwise([*choices, None]):
            assert round_ is not None
            if sorted(self._send(here)) != sorted(round_.strips):
                refuse("strips", "this strip's cables must lead to the two strips of Blue's next round", here[:1])
            clause, here = round_.strips
            if following and self._touches(clause, following.strips[0]):
                clause, here = here, clause
            clause_strips.append(clause)
        targets = [self._send(strip) for strip in (*clause_strips, here)]
        if targets == [[sink]]:
            targets = []
        for strip, entered in zip((*clause_strips, here), targets, strict=False):
            if not all(target in literals for target in entered):
                refuse("strips", "a clause's cables must lead to literals", strip[:1])
        for strip in literals:
            if self._send(strip) != [sink]:
                refuse("strips", "one cable must leave a literal's strip, for the prize's", strip[:1])
        prefix = [("a" if round_.seat else "e", [numbers[round_.fork]]) for round_ in variables]
        return QBF(prefix, [[literals[strip] for strip in entered] for entered in targets])
