"""The game tree."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import networkx as nx

from tsurolab.analysis.playing.mcts import legal_move
from tsurolab.errors import IllegalMove, shown, whole_number
from tsurolab.formats.record import GameRecord
from tsurolab.games.protocol import CHANCE, Game, Move, State, as_state
from tsurolab.runner.arguments import formerly
from tsurolab.viz import colours
from tsurolab.viz.drawing import Circle, Curve, Drawing, Label, Shape
from tsurolab.viz.widgets.frame import SLICE_SECONDS, WidgetFrame, captioned, counted, number_in, position_picture
from tsurolab.viz.widgets.marks import cell_ring
from tsurolab.viz.widgets.markup import Child, button, figure, tag
from tsurolab.viz.widgets.match import outcome
from tsurolab.viz.widgets.subtrees import Size, subtree_size

PAGE = 50  # children listed at a time
STILL_ROWS = 60
KEY = (
    "Sizes count complete games. A whole number is exact, ≈ marks an estimate, and ≥ a bound that is 95% sure. "
    "Each bound comes from its own random games, so bounds neither add up nor rank the moves."
)


@dataclass(eq=False)
class Node:
    number: int
    path: tuple[str, ...]
    state: State
    parent: "Node | None" = None
    odds: Fraction | None = None  # of the chance outcome that led here
    children: dict[int, "Node"] = field(default_factory=dict)  # those listed so far, by the move's index
    is_open: bool = False
    size: Size | None = None

    @cached_property
    def moves(self) -> list[Move]:
        return self.state.legal_moves()

    @cached_property
    def chances(self) -> dict[Move, Fraction]:
        return dict(self.state.chances()) if self.state.player == CHANCE else {}

    @cached_property
    def result(self) -> str:
        return outcome(self.state) if self.state.is_over else ""

    @property
    def label(self) -> str:
        return self.path[-1] if self.path else "start"

    @property
    def unlisted(self) -> int:
        return len(self.moves) - len(self.children) if self.is_open else 0


class GameTree(WidgetFrame):
    """The tree below a position, opened a node at a time. Each node shows how many complete games lie below it.

    A small subtree is counted exactly. A larger one gets `tree_size`'s estimate from `samples` random games, or its
    lower bound where the estimate would mislead. Voluntary passes are left out unless `passes=True`.

    >>> import tsurolab as tl
    >>> tree = GameTree(tl.Tumbleweed(size=2).start(red="c1", white="c2"))
    >>> tree.expand("b1")
    >>> graph = tree.graph()
    >>> graph.nodes[()]["games"], list(graph.successors(("b1",)))
    (617724, [('b1', 'b3')])
    """

    _observed = ("state", "path")

    @formerly(state="game")
    def __init__(self, game: Game | State, *, passes: bool = False, samples: int = 500, seed: int = 0) -> None:
        root = Node(0, (), as_state(game, passes))
        samples = whole_number("samples", samples, 1)
        root.size = subtree_size(root.state, samples, seed)
        super().__init__()
        self._nodes, self._selected = [root], root
        self._samples, self._seed, self._passes = samples, seed, passes
        self._drawn: tuple[Node | None, Child] = None, None
        self.expand()

    @property
    def state(self) -> State:
        """The position at the selected node."""
        return self._selected.state

    @property
    def path(self) -> tuple[str, ...]:
        """The moves from the root to the selected node."""
        return self._selected.path

    @property
    def record(self) -> GameRecord:
        """The game from the root to the selected node."""
        return GameRecord(self._nodes[0].state, self.path)

    def expand(self, *moves: Move) -> None:
        """Open each node along these moves from the root, and select the last."""
        with self._changing():
            node = self._nodes[0]
            self._unfold(node)
            for move in moves:
                if not node.moves:
                    raise IllegalMove(f"the game is over, so {shown(move)} cannot be played")
                node = self._child(node, node.moves.index(legal_move(node.state, move)))
                self._unfold(node)
            self._selected = node
            self._measure()

    def graph(self) -> "nx.DiGraph[tuple[str, ...]]":
        """The nodes on show, as a networkx tree. A node is its tuple of moves, and the root is `()`.

        A node has `state`, `moves` (how many are legal), `size` ("exact", "estimate" or "lower bound"), `log10`,
        `games` if exact, and `interval` if estimated. An edge has `move`, and `probability` where chance made it.
        """
        graph: nx.DiGraph[tuple[str, ...]] = nx.DiGraph(passes=self._passes)
        with self._lock:
            self._measure()
            for node in self._on_show():
                assert node.size is not None
                kind, log10, games, interval = node.size
                facts = {"size": kind, "log10": log10, "games": games, "interval": interval}
                known = {name: fact for name, fact in facts.items() if fact is not None}
                graph.add_node(node.path, state=node.state, moves=len(node.moves), **known)
                if node.parent is not None:
                    odds = {} if node.odds is None else {"probability": node.odds}
                    graph.add_edge(node.parent.path, node.path, move=node.label, **odds)
        return graph

    def _child(self, node: Node, index: int) -> Node:
        if index not in node.children:
            move = node.moves[index]
            child = Node(
                len(self._nodes), (*node.path, str(move)), node.state.after(move), node, node.chances.get(move)
            )
            self._nodes.append(child)
            node.children[index] = child
        return node.children[index]

    def _list_more(self, node: Node) -> None:
        for index in [index for index in range(len(node.moves)) if index not in node.children][:PAGE]:
            self._child(node, index)

    def _unfold(self, node: Node) -> None:
        node.is_open = bool(node.moves)
        if not node.children:
            self._list_more(node)

    def _rows(self) -> Iterator[tuple[Node, bool]]:
        """Each node on show, from the top; and again, with True, after its children if it has more to list."""
        stack = [(self._nodes[0], False)]
        while stack:
            node, again = row = stack.pop()
            yield row
            if node.is_open and not again:
                stack += [(node, True)] if node.unlisted else []
                stack += [(node.children[index], False) for index in sorted(node.children, reverse=True)]

    def _on_show(self) -> list[Node]:
        return [node for node, again in self._rows() if not again]

    def _measure(self, seconds: float = float("inf")) -> None:
        began = time.monotonic()
        for node in self._on_show():
            if node.size is None:
                small = bool(node.parent and node.parent.size and node.parent.size.games)
                node.size = subtree_size(node.state, self._samples, self._seed, small)
                if time.monotonic() - began > seconds:
                    return

    @property
    def _unfinished(self) -> bool:
        return any(node.size is None for node in self._on_show())

    def _do_more(self, _: str) -> None:
        self._measure(SLICE_SECONDS)

    def _do_fold(self, number: str) -> None:
        node = self._selected = self._nodes[number_in(number)]
        if node.is_open:
            node.is_open = False
        else:
            self._unfold(node)

    def _do_select(self, number: str) -> None:
        self._selected = self._nodes[number_in(number)]

    def _do_list(self, number: str) -> None:
        self._list_more(self._nodes[number_in(number)])

    def _row(self, node: Node, again: bool) -> Child:
        indent = f"padding-left:{14 * (len(node.path) + 2 * again)}px"
        if again:
            return tag("div", "node", button(f"{node.unlisted:,} more…", "list", node.number, "plain"), style=indent)
        expanded = "true" if node.is_open else "false"
        fold = button("▾" if node.is_open else "▸", "fold", node.number, "plain fold", aria_expanded=expanded)
        return tag(
            "div",
            "node",
            tag("span", "fold") if node.result else fold,
            button(node.label, "select", node.number, "plain", aria_current="true" if node is self._selected else None),
            tag("span", "note", _remark(node)),
            tag("span", "size", _raised(str(node.size or "…"))),
            style=indent,
            data_path=" ".join(node.path),
        )

    def _view(self) -> Child:
        node = self._selected
        status = node.result or f"{outcome(node.state)}: {counted(len(node.moves), 'move')}"
        side = tag(
            "div",
            "side",
            tag("div", "outline scroll", (self._row(*row) for row in self._rows())),
            tag(
                "div", "", tag("div", "status", status, role="status"), _raised(node.size.in_words if node.size else "")
            ),
            tag("div", "note", self._key()),
            self._problem_line(),
        )
        if self._drawn[0] is not node:  # the view is written again after each slice of sizes
            self._drawn = node, figure(position_picture(node.state), cell_ring(node.state, "".join(node.path[-1:])))
        return tag("div", "columns", side, self._drawn[1])

    def _key(self) -> str:
        may_pass = self._passes or hasattr(self.state, "stacks")
        return KEY + (f" Voluntary passes are {'moves' if self._passes else 'left out'}." if may_pass else "")

    def _still(self) -> Drawing:
        self._measure()
        rows = list(self._rows())
        texts = [f"{n.unlisted:,} more" if again else f"{n.label}  {_remark(n)}" for n, again in rows[:STILL_ROWS]]
        depths = [len(node.path) + again for node, again in rows[:STILL_ROWS]]
        width = max(34.0, *(1.3 * depth + 0.62 * len(text) + 11 for depth, text in zip(depths, texts, strict=True)))
        shapes: list[Shape] = []
        heights: dict[Node, float] = {}
        for row, ((node, again), text, depth) in enumerate(zip(rows, texts, depths, strict=False)):
            x, y = 1.3 * depth + 1, 1.5 * row + 1
            heights.setdefault(node, y)
            if above := node if again else node.parent:
                shapes.append(Curve((x - 1.3, heights[above] + 0.25), (((x - 1.3, y),), ((x, y),)), colours.GRID, 0.08))
            shapes.append(Label((x + 0.6, y), text, 1, anchor="start", bold=node is self._selected and not again))
            if not again:
                shapes.append(Circle((x, y), 0.25, colours.PAPER if node.is_open else colours.INK, colours.INK, 0.08))
                shapes.append(Label((width - 0.6, y), str(node.size), 1, anchor="end"))
        rest = f"The first {STILL_ROWS} of {len(rows):,} rows." if len(rows) > STILL_ROWS else ""
        return captioned(Drawing((0, 0, width, 1.5 * len(texts) + 0.8), shapes, 13, "game tree"), rest, self._key())

    def __repr__(self) -> str:
        return f"<GameTree with {counted(len(self._on_show()), 'node')} on show>"


def _remark(node: Node) -> str:
    return ", ".join(filter(None, ["" if node.odds is None else f"chance {node.odds}", node.result]))


def _raised(text: str) -> Child:
    """Text with each power of ten set as a superscript."""
    return [tag("sup", "", part) if at % 2 else part for at, part in enumerate(re.split(r"\^([-0-9.]*)", text))]
