#import "template.typ": *
#let n = json("build/paths/numbers.json")
#let picture(name, width: 100%) = image("build/paths/" + name + ".svg", width: width)
#let mean(rows, columns, digits) = num(n.means.at(rows - 1).at(columns - 1), digits: digits)
#let measured(pair, digits) = [#num(pair.at(0), digits: digits) ± #num(pair.at(1), digits: digits)]

#show: paper.with(
  title: "Exact laws and extremes for paths in Tsuro",
  abstract: [
    With an independent, uniform pairing on each square, we find the mean number of closed loops exactly on boards up to
    8 squares wide. With the 35 real tiles, all eight players can survive a legal game, the longest path from a notch has
    #n.longest.at(0) crossings, and the most loops is #n.loops. We also find the shortest game for each number of
    players, and the most pawns that one tile can put out. Each extreme has a witness and a matching bound. The bound
    on loops rests on a computer search; the others have short proofs by counting.
  ],
)

= Terms

A square has eight _ports_, two on each side, numbered 0 to 7 clockwise from the left one on top. A _pairing_, such as
`01-23-45-67`, joins them by four _arcs_. There are 105 pairings, and 35 _tiles_ up to rotation. An arc is a _U-turn_ if
it returns to its own side, and a _turn_ if it joins adjacent sides. Where two squares touch, their ports meet in two
_points_. Ports on the edge of the board are _notches_. Arcs link up into _paths_, which end at notches or at empty
squares, and closed _loops_. The _length_ of either is its number of arcs.

In Tsuro, 2 to 8 pawns start on different notches of a 6 by 6 board. In turn, each player lays a tile from a hand of
three on the square that their pawn faces, and every pawn follows its path. A pawn that comes to a notch is out, and its
player's hand returns to the pile. A player may not put their own pawn out unless every placement does. Then hands are
filled from the pile, one tile at a time in the order of play, starting with whoever has waited longest. The game ends
when at most one pawn is left, or no tile, and the pawns still in win. With an _open pool_ there are no hands, and any
tile not yet laid may be played.

= Independent pairings

Let $E(m, w)$ be the mean number of loops on $m$ rows of $w$ squares, each an independent, uniform pairing.

Tile the board in reading order. The _frontier_ is the left side of the next square and the tops of the next $w$ squares.
Paths through the tiled squares join some of its ports in pairs; the other ports can lie on no loop. A uniform pairing
stays uniform when the two ports of a side change places. So the future depends only on how many paths join each two
sides, or a side to itself: a multigraph on $w + 1$ vertices with no degree above 2. These multigraphs are the _states_
of a Markov chain. There are
#num(n.states.at("6")) at width 6 and #num(n.states.at("8")) at width 8. We carry the number of tilings that lead to
each state as a whole number, and add up the loops that each square closes. Recording the loops in the state gives
their whole distribution, up to width 6.

#figure(
  data-table(
    ($m without w$, ..range(1, 9).map(str)),
    range(1, 9).map(m => (str(m), ..range(1, 9).map(w => mean(m, w, 4)))),
  ),
  caption: [$E(m, w)$, rounded from exact fractions. Each column comes from its own transfer matrix.],
) <means>

In particular $E(1, 2) = #n.tiny.at(0)$, $E(2, 2) = #n.tiny.at(1)$, $E(6, 6) approx #mean(6, 6, 12)$ and
$E(8, 8) approx #mean(8, 8, 12)$. The fractions behind @means are exactly symmetric, though $E(m, w)$ and $E(w, m)$ come
from different chains. They agree with listing on tiny boards, with sampling on large ones, and up to width 4 with a
second exact method. That method sums over single loops: a uniform pairing holds $k$ given disjoint arcs with probability
$(7 - 2k)!! slash 105$. It also gives the joint law of the end and length of the path from a notch. A second program for
the transfer matrix gives the same fraction for $E(6, 6)$.

== Strips

A row acts linearly on the states between rows and the running mean. So $G_w (z) = sum_m E(m, w) z^m$ is a ratio of
polynomials whose degrees are at most one more than the number $s$ of those states, and its first $2s + 3$ terms
determine it. For widths 1 and 2 it is $P_w (z) slash ((1 - z)^2 Q_w (z))$, with the coefficients of @strips. Every root
of $Q_w$ lies outside the unit circle, so the loops per square tend to $P_w (1) slash (w Q_w (1))$, which is
#let limit(width) = {
  let (above, below, value) = n.strips.at(width - 1).limit
  $#above / #below approx #num(value, digits: 7)$
}
$ #limit(1) "at width 1," quad #limit(2) "at width 2." $
The first has a direct proof. A loop on a single row is two U-turns with $j$ squares between them, each crossed twice.
One starts at a given square with probability $(1 slash 7)^2 (2 slash 35)^j$; now sum over $j >= 0$.

#figure(
  data-table(
    ([Power of $z$], $P_1$, $Q_1$, $P_2$, $Q_2$),
    range(6).map(k => (
      str(k),
      ..n.strips.map(s => (s.above, s.below)).join().map(p => num(p.at(k, default: "0"))),
    )),
  ),
  caption: [The generating functions for widths 1 and 2.],
) <strips>

= The real box

Lay the 35 tiles in a uniform order and orientation, with a uniform empty square. In #num(n.box.boards) boards the mean
number of loops was #measured(n.box.loops, 4), and the longest path from a notch averaged
#measured(n.box.longest_path, 3) (one standard error). The box thus has fewer loops than independent pairings, and a much
thinner tail (@box). Loops of length 2 account for over half the gap. Their exact mean falls from
#num(n.short_loops.at(0), digits: 3) to #num(n.short_loops.at(1), digits: 3), because one square is empty and a tile rich
in U-turns cannot face a copy of itself.

#figure(
  picture("box", width: 70%),
  placement: auto,
  caption: [Loops on 6 by 6, with a smaller sample of the box. Its errors are smaller than the marks.],
) <box>

= Extremes

Each witness is a file in `data/witnesses/`, which the library's Python rules check move by move or square by square.

== Everyone can survive

Burke asks whether all eight players can complete the game, with hands or with an open pool @burke2011.

#theorem[There is a legal game, with a legal deal and draws, in which all 35 tiles are laid and all eight players win.]

@games shows one. We annealed the finished board, starting the pawns at the notches whose paths reach the empty square
and counting the turns on which the mover faces a square still to be laid. The players must of course cooperate, and be
lucky in the deal.

Any game with an open pool can also be played with hands. Plays and draws go round in the same order. So, read round
from the mover, hand sizes never rise and differ by at most one, and the mover has a tile while any is unlaid. Who draws
when does not depend on which tiles are drawn. So deal the tiles face down, and name each one only when it is played, or
at the end. Every move stays legal: if every tile in the pool puts the mover out, so does every tile in the hand.

#figure(
  grid(columns: 2, gutter: 1em, picture("all_survive"), picture("one_tile")),
  placement: auto,
  caption: [Left: all eight survive. Right: the third tile puts all eight out. Pawns are drawn at their starts, and tiles
    carry their move numbers. Two pawns that meet share one colour of trail.],
) <games>

== The longest path

#theorem[With the 35 tiles on 6 by 6, the longest path from a notch has length #n.longest.at(0).]

#proof[
  @boards shows such a path. For the bound, call a point _inner_ if it has a tile on both sides. A path of length $L$
  passes $L - 1$ inner points. The board has 60 sides between squares. An empty square that is not a corner borders at
  least 3 of them, which leaves at most $2 dot 57$ inner points, so $L <= 115$.

  Now let a corner be empty. There are $2 dot 58 = 116$ inner points, and so 232 inner ports. Call an arc _mixed_ if
  exactly one of its ports is inner. Each tile has an even number of inner ports, and so an even number of mixed arcs.
  Of the 19 tiles on the rim, 14 have one side that is not inner, and 5 have two adjacent such sides: the three corners
  and the two neighbours of the empty square. A rim tile with no mixed arc pairs those sides' ports among themselves.
  So it has a U-turn, or else it consists of two turns across each of two opposite corners. Only 13 tiles have a U-turn,
  and 3 are of the second sort. Hence at least $19 - 16 = 3$ rim tiles have mixed arcs, which makes at least 6 mixed
  arcs, and at most $(232 - 6) slash 2 = 113$ arcs join two inner ports. Every arc of a path but its first and last does
  so. Therefore $L <= 115$.
]

For other boards and tiles, the library finds the most arcs that can join two inner ports as an assignment of tiles to
squares. Here that also gives $L <= #n.longest.at(1)$.

#figure(
  grid(columns: 2, gutter: 1em, picture("longest_path"), picture("most_loops")),
  placement: auto,
  caption: [Left: a path of length #n.longest.at(0). Right: #n.loops loops.],
) <boards>

== The most loops

#theorem(name: "by computer")[With the 35 tiles on 6 by 6, the most closed loops is #n.loops.]

@boards shows that many. A loop makes at least four quarter turns, counting a U-turn as two. The tiles hold
#n.quarter_turns, which bounds the loops by #n.counted_loops. The rest of the gap needs a search.

The _kind_ of a pairing is the multigraph that its arcs form on its four sides, up to rotation. The tiles are of eight
kinds, and we count the empty square as a ninth (@kinds). Relax the problem: allow any pairings, so long as each kind is
used no more often than in the box. Exchanging the two points of a side does not change any kind. So the states of the
frontier again decide what can follow, and every real board is a walk through them. Each step of the walk lays one kind
and closes some loops.

Give each kind $k$ a Lagrange multiplier $lambda_k >= 0$. Let $V_i (s)$ be the most loops, less the multipliers of the
tiles laid, that the squares after the $i$th can make from state $s$ with no limit on any kind. One backward pass of dynamic
programming computes $V$.

#lemma[
  Suppose that the first $i$ squares close $c$ loops, reach state $s$, and leave $r_k$ tiles of kind $k$. Then the
  finished board has at most $c + V_i (s) + sum_k lambda_k r_k$ loops.
] <lagrangian>

#proof[The later loops exceed the multipliers of the later tiles by at most $V_i (s)$, and those multipliers add up to at
  most $sum_k lambda_k r_k$.]

With the multipliers of @kinds, @lagrangian at $i = 0$ gives the Lagrangian bound #num(n.lagrangian_bound, digits: 3). To rule out #(n.loops + 1),
go forwards over pairs $(s, r)$, keeping the greatest $c$ for each and dropping those whose bound is below
#(n.loops + 1). No pair survives to the end of the board. All of this is in whole numbers, with multipliers in thousandths.

The multipliers came from cutting planes, but @lagrangian holds for any. A second program, which shares no code for
states or steps with the first, repeats the search with the same multipliers and result. Both rest on the argument above.
The witness came from the same search, aimed at #n.loops loops. The CP-SAT solver then replaced its pairings by the real
tiles.

#figure(
  data-table(
    ([Least tile of the kind], [In the box], [Multiplier]),
    n.kinds.map(((name, count, multiplier)) => (raw(name), count, num(multiplier, digits: 3))),
  ),
  caption: [The kinds, and the multipliers of the proof.],
) <kinds>

== The shortest game

#figure(
  data-table(
    ([Players], ..range(2, 9).map(str)),
    (([With hands], ..n.shortest.slice(0, 7)), ([With an open pool], ..n.shortest.slice(7))),
  ),
  caption: [The fewest tiles in a legal game.],
) <shortest>

#lemma[On either of the first two moves, a tile laid with no tile beside it leaves its player in, and puts out at most
  two pawns.] <alone>

#proof[
  A pawn that has moved faces a square beside a tile, so every pawn that faces this square is on one of its notches.
  Call a tile _fatal_ if it puts the mover out in every orientation. Take the top left corner, whose notches are ports
  6, 7, 0 and 1, and a mover on port 0. Any even port $e$ can be turned to 0, so a fatal tile joins each $e$ to $e + 1$,
  $e - 1$ or $e - 2$, modulo 8. The last is impossible, since the even port $e - 2$ would be joined two places ahead.
  Between the other two, the choice at one port forces it at all. So just two tiles are fatal. From port 6 the offsets
  are $+1$, $+2$ and $+3$, which again leaves two tiles, and ports 7 and 1 are mirror images of these. Away from the
  corners only the tile of four U-turns is fatal. The mover has at least three tiles to choose from, so can stay in and
  must. The square has at most four notches. Those that the tile joins to notches come in pairs and exclude the mover's,
  so there are at most two.
]

#theorem[The shortest games are as in @shortest.]

#proof[
  The witnesses reach these lengths. A game of $p$ players this short ends only when at least $p - 1$ pawns are out, and
  a pawn that is out started on a tiled square. By @alone, one tile is too few for $p >= 4$, and two tiles that are not
  adjacent put out at most four pawns. Two adjacent squares have at most six notches, so two tiles are too few for
  $p = 8$.

  For $p >= 6$, the tiles of a two-tile game are adjacent and put out at least five pawns. Notches that a path joins come
  in pairs, so all six notches of the two squares are joined. The second mover started on one of them, and so goes out by
  their own tile. With an open pool that is illegal: the second square borders an empty one, 15 pairings lead the pawn to
  a given port on that side, and at most 4 of them are the tile already laid.
]

With hands, six or seven players can finish in two tiles, because the second mover may hold three fatal tiles. An
exhaustive search over notches and tiles confirms every entry.

== One tile

#theorem[One tile can put out #n.one_tile.at(0) pawns. If its player stays in, the most is #n.one_tile.at(1).]

#proof[
  There are only eight pawns, and @games shows them all going out: they face the eight ports of one square, so every
  placement puts the mover out and is therefore legal. In general a tile moves only the pawns that face its square. No
  two stand at one port, as the path back from it leads to one notch. If the mover stays in, its arc ends at a port where
  no pawn stands, for it would otherwise follow that pawn's trail to a notch. That leaves six ports. The second witness
  of `one_tile.json` fills them.
]

= Reproducing the results

`tsurolab reproduce --only paths` checks the witnesses and proves the bounds again. It repeats the
transfer matrix, for width 8 modulo $2^40$. With `--full` it does that exactly, and runs the second programs for $E(6, 6)$ and for the most loops. `tsurolab remake paths witnesses`
remakes the stored results. The proofs were written by a language model. No proof assistant has checked them, and no
person has refereed them.
