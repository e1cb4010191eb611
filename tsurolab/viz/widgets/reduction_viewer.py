"""The reduction viewer."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import traitlets

from tsurolab.errors import BadValue, TooLarge, shown, whole_number
from tsurolab.games.protocol import Move
from tsurolab.games.tumbleweed.state import PASS
from tsurolab.reductions.base import BaseReduction
from tsurolab.reductions.compiler import Reduction
from tsurolab.reductions.compiler import reduce as compile_formula
from tsurolab.reductions.formula_game import FormulaGame
from tsurolab.reductions.full_board.reduction import FullBoardReduction
from tsurolab.reductions.qbf import QBF
from tsurolab.reductions.tsuro.compiler import TsuroReduction
from tsurolab.viz import colours
from tsurolab.viz.drawing import Drawing
from tsurolab.viz.pictures import picture
from tsurolab.viz.widgets.frame import SLICE_SECONDS, asset, captioned, counted, number_in
from tsurolab.viz.widgets.markup import Child, button, tag
from tsurolab.viz.widgets.match import MatchFrame, Moment
from tsurolab.viz.widgets.scene import Cell, Scene, packed
from tsurolab.viz.widgets.schematic import Box, schematic
from tsurolab.viz.widgets.tsuro_scene import TsuroScene
from tsurolab.viz.widgets.tumbleweed_scenes import PURPOSES as PURPOSES
from tsurolab.viz.widgets.tumbleweed_scenes import FullScene, WalledScene

LOGGED = 60
LONGEST_FORMULA = 300  # letters shown
MOST_OFFERS = 12  # as buttons; the board has every move

_SCENES: dict[type, Any] = {Reduction: WalledScene, FullBoardReduction: FullScene, TsuroReduction: TsuroScene}


class Step(NamedTuple):
    """A move, the cell and the part to which it went, and what it meant. It is `news` unless its mover said so last."""

    seat: int
    cell: Cell | None
    part: str
    comment: str
    news: bool
    instead: str = ""  # what the proof's move would have meant, where a reader who should win made another


class ReductionViewer(MatchFrame):
    """A compiled board beside its schematic. You play against the proof's strategy, and each move is explained.

    Give any result of `reduce`, or a formula. `seat` is yours: by default the side that must lose, which is found by
    solving the formula.

    >>> import tsurolab as tl
    >>> viewer = ReductionViewer(tl.FormulaGame([[1, 2], [2, 3]]))
    >>> viewer.seat, viewer.claims
    (1, {'x2': 0})
    >>> viewer.play(viewer.cell("x1"))
    >>> viewer.finish()
    >>> viewer.state.winners
    (0,)
    """

    _esm = asset("frame.js") + asset("paint.js") + asset("map.js")
    _ground = traitlets.Dict().tag(sync=True)  # what never changes
    _pieces = traitlets.Dict().tag(sync=True)

    def __init__(self, reduction: BaseReduction[Any] | FormulaGame | QBF, seat: int | None = None) -> None:
        if not isinstance(reduction, (*_SCENES, FormulaGame, QBF)):
            raise BadValue(f"give the result of reduce(formula), or a formula, not {shown(reduction)}")
        reduction = reduction if isinstance(reduction, BaseReduction) else compile_formula(reduction)
        seat = 1 - reduction.winner if seat is None else whole_number("seat", seat, 0, 1)
        strategy: Callable[[Any], Move] = reduction.strategy
        super().__init__(reduction.state, seat, strategy, 0)
        self.reduction, self._names = reduction, reduction.seat_names
        self._scene: Scene[Any] = next(make for kind, make in _SCENES.items() if isinstance(reduction, kind))(reduction)
        self._numbers = {part.name: number for number, part in enumerate(reduction.parts)}
        self._boxes, self._links = self._scene.diagram()
        self._ground = self._scene.ground()
        with self._changing():
            self._answer()

    @property
    def state(self) -> Any:
        """The position on the board."""
        return self._now.state

    @property
    def claims(self) -> dict[str, int]:
        """The seat that has taken each variable and key, or each row, or in Tsuro each literal's and clause's strip."""
        reached = self._reached()
        firsts = ((name, self._first_cell(name)) for name in self._numbers if self._kind(name) in self._scene.claimed)
        return {name: reached[cell] for name, cell in firsts if cell in reached}

    @property
    def comments(self) -> tuple[str, ...]:
        """What each move so far meant for the formula."""
        return tuple(step.comment for step in self._steps)

    def cell(self, part: str) -> Any:
        """The first cell of a named part, such as "x1" or "C2". `play` takes it as the move that goes there."""
        if not isinstance(part, str) or part not in self._numbers:
            raise BadValue(f"there is no part {shown(part)}; they are {shown(list(self._numbers), 200)}")
        return self._scene.name_of(self._first_cell(part))

    def finish(self) -> None:
        """Let the proof's plan play your side too, to the end of the game. One `undo` takes it all back."""
        self._run("end")

    def skip(self) -> None:
        """Make your moves for as long as they are forced. One `undo` takes them all back."""
        self._run("choice")

    def _run(self, until: str) -> None:
        with self._changing():
            self._do_finish(until)
            while self._until:
                self._do_more("")

    def _kind(self, name: str) -> str:
        return self.reduction.parts[self._numbers[name]].kind

    def _first_cell(self, name: str) -> Cell:
        column, row = self._scene.cells_of(self.reduction.parts[self._numbers[name]])[0].tolist()
        return column, row

    def _reached(self) -> dict[Cell, int]:
        return {step.cell: step.seat for step in self._steps if step.cell}

    def _begin(self, first: Moment) -> None:
        super()._begin(first)
        self._steps: list[Step] = []
        self._until = ""  # how far the proof's plan is playing the reader's side: to the "end", or the next "choice"

    def _take_turn(self, move: Move) -> None:
        self._until = ""
        super()._take_turn(self._scene.as_move(self.state, move))

    def _advance(self, move: Move) -> None:
        before, scene = self.state, self._scene
        super()._advance(move)
        cell, comment = scene.target(before, move, self.state), self.reduction.comment(before, move)
        instead = ""
        if before.player == self.seat == self.reduction.winner and not self._until:
            planned = self.reduction.comment(before, self.reduction.strategy(before))
            instead = "" if planned == comment else planned
        news = len(self._steps) < 2 or self._steps[-2].comment != comment
        part = self.reduction.parts[scene.part_at(cell)].name if cell else ""
        self._steps.append(Step(before.player, cell, part, comment, news, instead))

    @property
    def _unfinished(self) -> bool:
        return bool(self._until)

    def _has_choice(self) -> bool:
        # A cell and a pass are two moves.
        return len(self._scene.targets(self.state)) + int(self._scene.last_resort(self.state) == PASS) > 1

    def _do_finish(self, until: str) -> None:
        if not (self._until or self.state.is_over or (until == "choice" and self._has_choice())):
            self._turns.append(self._now)
            self._until = until or "end"

    def _do_more(self, _: str) -> None:
        began = time.monotonic()
        while self._until and (time.monotonic() - began < SLICE_SECONDS or self.state.player != self.seat):
            move = self._scene.planned(self.state)
            if move is None or (self._until == "choice" and self.state.player == self.seat and self._has_choice()):
                self._until = ""
            else:
                self._advance(move)

    def _do_stop(self, _: str) -> None:
        self._until = ""

    def _do_undo(self, _: str) -> None:
        self._until = ""
        super()._do_undo(_)
        del self._steps[len(self._plies) :]

    def _do_swap(self, _: str) -> None:
        self._begin(Moment(self._first.state, 1 - self.seat))
        self._answer()

    def _do_hint(self, _: str) -> None:
        self._take_turn(self.reduction.strategy(self.state))

    def _do_cell(self, coordinates: str) -> None:
        column, _, row = coordinates.partition(",")
        self._take_turn(self._scene.name_of((number_in(column), number_in(row))))

    def _show(self) -> None:
        self._idle = not (self._until or self.state.is_over)
        targets = self._scene.targets(self.state) if self._idle else np.zeros((0, 2), np.int64)
        self._offers = self._one_to_a_part(targets.tolist())
        with self.hold_sync():
            self._pieces = {
                **self._scene.pieces(self.state, self._reached(), self._idle),
                "targets": packed(np.pad(targets, ((0, 0), (0, 2)))),
                "offers": list(self._offers.values())[:MOST_OFFERS],
                "last": [step.cell for step in self._steps[-2:] if step.cell],
                "seat": self.seat,
                "turn": self._idle and [len(self._plies), self.seat],
            }
            super()._show()

    def _one_to_a_part(self, targets: list[Cell]) -> dict[tuple[str, int], Cell]:
        """The moves for buttons, most telling first. Where there are many, the first in each part stands for all."""
        offers, kinds = dict[tuple[str, int], Cell](), list(self._scene.kinds)
        for number, cell in enumerate(targets):
            name = self.reduction.parts[self._scene.part_at(cell)].name
            offers.setdefault((name, number * (len(targets) <= 3)), cell)
        rank = {
            name: 0 if self._kind(name) in self._scene.claimed else kinds.index(self._kind(name)) for name, _ in offers
        }
        return dict(sorted(offers.items(), key=lambda offer: (rank[offer[0][0]], self._numbers[offer[0][0]])))

    def _status(self) -> str:
        state, score = self.state, self._scene.score(self.state)
        if self._until or not state.is_over:
            return f"You are {self._names[self.seat]}. {score}".rstrip(". ")
        result = f"{self._names[state.winners[0]]} wins" if len(state.winners) == 1 else "A draw"
        return f"{result}: {score}" if score else result

    def _promise(self) -> str:
        formula, winner = self.reduction.formula, self.reduction.winner
        text = formula.in_words() if isinstance(formula, QBF) else str(formula)
        text = text if len(text) <= LONGEST_FORMULA else f"{text[:LONGEST_FORMULA]}…"
        value = "False" if winner else "True"
        claim = f"“{text}” is {value.lower()}" if isinstance(formula, QBF) else f"{value} wins {text}"
        condition = "if you play well" if winner == self.seat else "whatever you do"
        return f"{claim}, so {self._names[winner]} wins {condition}."

    def _verdict(self) -> Iterator[str]:
        if self._until or not self.state.is_over:
            return
        yield self.reduction.reason(self.state)
        strayed = next(((number, step) for number, step in enumerate(self._steps, 1) if step.instead), None)
        if strayed and self.state.winners != (self.seat,):
            yield f"You first left the proof's plan at move {strayed[0]:,}, in place of “{strayed[1].instead}”"

    def _disc(self, seat: int) -> Child:
        colour = self._scene.seat_colours[seat]
        return tag(
            "span", "seat", self._names[seat][0], style=f"background:{colour};color:{colours.readable_on(colour)}"
        )

    def _schematic(self) -> Child:
        claims, parts = self.claims, self.reduction.parts
        values, offered = self._scene.values(self.state, claims), {name for name, _ in self._offers}
        first = next((name for name, _ in self._offers), None)
        used = Counter({step.cell: step.part for step in self._steps}.values())
        latest = {step.seat: step.part for step in self._steps if step.cell}

        def face(box: Box) -> Child:
            names = [name for name in (box.name, *box.others) if name in self._numbers]  # a short track has no hole
            name, value = names[0] if names else "", box.value(values)
            note = self._scene.box_note(box, value, claims.get(box.name)) or box.note
            note = note or f"{used[name]:,} of {len(parts[self._numbers[name]].cells):,}"
            return tag(
                "button",
                f"button box {str(value).lower()} {'open' * (not offered.isdisjoint(names))}",
                tag("b", "", box.label or box.name),
                tag("span", "", note),
                tag("span", "here", (self._disc(seat) for seat, part in latest.items() if part in names)),
                type="button",
                disabled=not names,
                data_go=self._numbers.get(name),
                data_value=box.name,
                aria_current=first in names and "true",  # which scrolls it into view
                aria_label=f"Go to {box.name}",
                style=names and f"border-left-color:{self._scene.kinds[self._kind(name)].colour}",
            )

        links = [(link, "walked" if link.part and used[link.part] else "") for link in self._links]
        return schematic([(box, face(box)) for box in self._boxes], links)

    def _offer_buttons(self) -> Iterator[Child]:
        state, scene = self.state, self._scene
        cells = list(self._offers.values())[:MOST_OFFERS]
        moves = [scene.as_move(state, scene.name_of(cell)) for cell in cells]
        if (other := scene.last_resort(state)) == PASS or not moves:
            moves.append(other)
        for number, move in enumerate(moves, 1):
            badge = tag("span", "seat number", str(number)) if number <= len(cells) else None
            label = badge, scene.move_icon(state, move), tag("span", "", self.reduction.comment(state, move))
            yield button(label, "move", move, "offer small")

    def _log(self) -> Child:
        told = [(number, step) for number, step in enumerate(self._steps, 1) if step.news]
        lines = [tag("div", "note", f"{number:,}. {step.comment}") for number, step in told[-LOGGED:]]
        return tag("div", "log scroll", reversed(lines) if lines else tag("div", "note", "No moves yet."))

    def _view(self) -> Child:
        idle, kinds = self._idle, {part.kind for part in self.reduction.parts} | {*self._scene.grounds}
        legend: dict[str, list[str]] = {}
        for name, kind in self._scene.kinds.items():
            if name in kinds:
                legend.setdefault(kind.colour, []).append(name)
        swatches = (
            tag("span", "", tag("span", "swatch", style=f"background:{colour}"), ", ".join(names))
            for colour, names in legend.items()
        )
        forced = idle and not self._has_choice()
        actions = (
            button("Move for me", "hint", disabled=not idle),
            button("Skip forced moves", "finish", "choice", "main" * forced, disabled=not forced),
            button("Stop", "stop") if self._until else button("Play to the end", "finish", disabled=not idle),
        )
        side = tag(
            "div",
            "side",
            tag("div", "", tag("div", "status", self._status(), role="status"), tag("div", "", self._promise())),
            tag("div", "note", self._scene.aim, " Click a box to go to that gadget."),
            self._schematic(),
            tag("div", "latest", (tag("div", "", step.comment) for step in self._steps[-2:]), role="status"),
            tag("div", "row", actions),
            self._problem_line(),
            tag("div", "verdict", (tag("div", "", line) for line in self._verdict()), role="status"),
            tag("div", "note", "Your move: click a blue ring on the board, or one of these." if self._offers else ""),
            tag("div", "choices", self._offer_buttons() if idle else None),
        )
        board = tag(
            "div",
            "stack board",
            tag("div", "map", data_keep=True),
            tag("div", "row note", swatches),
            tag(
                "div",
                "row",
                button("Undo", "undo", disabled=not self._turns),
                button("Start again", "restart"),
                button("Swap sides", "swap"),
            ),
            self._log(),
        )
        return tag("div", "columns", board, side)

    def _still(self) -> Drawing:
        try:
            drawing = picture(self.reduction, state=self.state)
        except TooLarge:
            drawing = Drawing((0, 0, 10, 0), title=repr(self.reduction)[1:-1])
        status = f"After {counted(len(self._plies), 'move')}. {self._status()}."
        return captioned(drawing, self._promise(), status, *self._verdict())

    def __repr__(self) -> str:
        return f"<ReductionViewer after {counted(len(self._plies), 'move')}: {self._status()}>"
