#import "template.typ": *
#let n = json("build/complexity/numbers.json")
#let ten(value, digits: 1) = $10^#num(value, digits: digits)$
#let floor-ten(value) = $10^#str(calc.floor(value))$
#let span(pair, digits: 2) = [#num(pair.at(0), digits: digits) to #num(pair.at(1), digits: digits)]
#let size-8 = n.trees.at("tumbleweed-8-guided-100000")
#let heavy = n.heavy
#let tsuro = n.spaces.at("tsuro-2")
#let again = n.recounts.at("tsuro-2")
#let pool-again = n.recounts.at("tsuro-open-pool")
#let size-3-again = n.recounts.at("tumbleweed-3")
#let sweeps = n.sweeps.result
#let (narrow, middling) = n.sweeps.narrower
#let size-8-again = n.recounts.at("tumbleweed-8")

#show: paper.with(
  title: "How big are Tsuro and Tumbleweed?",
  abstract: [
    We count, bound and estimate the positions and the complete games of Tsuro and Tumbleweed. Two-player Tsuro has about
    #ten(tsuro.log10) positions, #ten(n.trees.at("tsuro-2-one-deal-resampling").log10) games for one deal on average, and
    #ten(n.trees.at("tsuro-2-resampling").log10) when chance branches too. Tumbleweed on size 3 has about
    #ten(sweeps.log10, digits: 0) games. On the usual board no estimator that we tried converges, so we give bounds: from one set-up on size 8, without voluntary passes, there are at least #floor-ten(heavy.lower_bound) games with
    95% confidence, which three stored games certify, and provably at most $10^#str(calc.ceil(n.at_most))$, where Allis's $b^d$ under random play is about #floor-ten(calc.round(n.allis.at("tumbleweed-8"))). Generalised
    open-pool Tsuro is in PSPACE.
  ],
)

= What is counted

A _position_ is the board and the mover, and in Tsuro also the dragon and the pawns and hands of those still in. Final
positions, chance nodes and the steps of the set-up count. A _game_ is a sequence of moves from the start to the end. Each chance outcome is a move, and so is a
forced pass. Voluntary passes are left out, and symmetric positions count apart. For Tsuro we also count the games _for
one deal_: the outcome at each chance node is drawn beforehand, and the number of games is averaged over those draws. With
an _open pool_ there are no hands, and the mover takes any tile not yet laid. Sizes in tables are logarithms to base ten.

Small games are counted exactly, layer by layer, with equal positions merged. Tumbleweed on size 2 from `c1`, `c2` has
#num(n.size_2.positions) positions and #num(n.size_2.games) games, or #num(n.size_2.with_passes) with voluntary passes.

= Upper bounds

A Tumbleweed cell looks along 3 lines in a corner, 4 on an edge and 6 elsewhere, and no stack placed on it is taller than
that. Call the height that a cell can still gain its _room_. Before the set-up, on size $n >= 2$, six cells have room 3,
$6n - 11$ have room 4 (the edges, and the centre with its neutral 2-stack), and $I = 3n^2 - 9n + 6$ have room 6.

#proposition[
  Let $L = 18n^2 - 30n + 8$. Tumbleweed on size $n$ has at most $L$ placements in a game, at most
  $2 dot 7^6 dot 9^(6n - 11) dot 13^I$ positions once the colours are chosen, and at most
  $2 (L + 2)! slash (3!^6 dot 4!^(6n - 11) dot 6!^I)$ games.
]
#proof[
  The rooms sum to $L + 2$. The set-up uses 2 of that, and each placement at least 1. A cell with room $k$ is as it
  began or holds one of $2k$ stacks, and either player may be the mover. Write a game as the word of its cells, the
  set-up's first. The word and the choice of colour fix the game, since passes are forced. A cell with room $k$ occurs at
  most $k$ times, so the word begins some ordering of the multiset that has each cell $k$ times. No complete game's word
  begins another's, so different words get different orderings.
]

== How sight limits the games

That bound lets any cell with room be played at any time. The next uses the rule that a new stack is exactly as tall as
the number of the mover's stacks that its cell sees, and taller than the stack that it covers. It holds from any position
on any shape of board, where a cell's _lines_ are its neighbours on the board. It needs forced passes only, suicide
allowed and no capture delay. Komi plays no part. We count every sequence of placements that can be played, finished or
not, so a rule that ends games early does no harm.

A placement lowers no height, and adds to no cell's sight of the opponent. So it never gives the opponent a new move, and
a player who has passed never places again. A game thus has two parts: $m$ placements in strict alternation, and then, from
the first pass, $n >= 0$ by one player alone. (In this section $n$ is not the size.) Its _plan_ says which heights each cell takes in each part. Let cell $c$ take
$i_c$ heights in the first part and $j_c$ in the second. We bound the games with a given plan, and then sum over plans.

Call a cell _tall_ while its height is at least half the number of its lines. Let $t_c$ of the placements on $c$ in the
first part be made while it is tall. The plan fixes that number.

#lemma[At most $(m + 1)! slash product_c (i_c ! dot 2^(t_c))$ first parts follow a given plan.]
#proof[
  Play at random, as follows. A cell with $k$ placements of the first part still to come has weight $k$, or $2k$ if it is tall.
  The mover picks among the cells where they may place, in proportion to weight.

  Take two turns in a row, with $K$ placements to come before them. Let $a$ be the total weight open to the first player,
  and $b$ that open to the second after the first has moved. Each cell adds at most $2k$ to $a + b$. This is plain for a
  cell that is not tall at the second turn. If it is tall then, and the first player could place on it, it sees that player
  along at least half of its lines: either it was tall already, or it has just been given a stack as high as that sight. The
  first move takes nothing from that sight. So it sees the second player along at most half, which is too few to place
  there. Thus a cell that is tall at the second turn counts in at most one of $a$ and $b$.

  So $a + b <= 2K$ and $a b <= K^2$. If $m$ is odd, the last turn has a total weight of at most 2. The totals along a
  play therefore multiply to at most $m^2 (m - 2)^2 dots.c$, doubled if $m$ is odd, which is at most $(m + 1)!$. Along any first part
  that follows the plan, the weights of the chosen cells multiply to $product_c i_c ! dot 2^(t_c)$. Each such part
  has a probability of at least the ratio of these, and the probabilities sum to at most 1.
]

Call a cell _blank_ if it is empty or neutral when the second part begins. Let $v_c = 1$ if $j_c = 0$. Otherwise let
$v_c = 1 slash j_c^(j_c)$, or $1 slash (j_c (j_c - 1)^(j_c - 1))$ if $c$ is blank, with $0^0 = 1$.

#lemma[After any first part, at most $n! product_c v_c$ second parts follow a given plan.]
#proof[
  Say that Red plays alone. Give each of the $n$ placements of the plan a time in $[0, 1]$, and call a timing _legal_ if
  the placements can be made in that order, with those heights. Ties have no volume and each order has a volume of $1 slash n!$, so we must show
  that the legal timings have a volume of at most $product v_c$. A cell _turns_ at its first placement, if it was not red before.
  What each cell sees at each time depends only on when the cells turn.

  The one tool is this. Suppose that $j$ placements on a cell, all within a span of length $T$, must each be made while a
  given function of time equals its height. The heights differ, so they are confined to disjoint sets. Their volume is then
  at most $(T slash j)^j$, by the inequality of the means.

  First fix the times at which all cells turn. The tool gives $v_c$ for a cell that was red. For a blank cell that turns at
  $tau$, it gives $((1 - tau) slash (j_c - 1))^(j_c - 1)$ for the later placements, and the integral of that over $tau$ is $v_c$.
  It remains to show that, for any fixed times at which the blank cells turn, the placements on the white stacks have a volume of at most the product of
  their $v_c$. All that we ask of these is that each stack's heights come in order, and that it sees exactly that many red stacks at each.

  White cannot place, so no white stack has an empty neighbour. It therefore sees just its neighbours. _Of two
  neighbouring white stacks that turn, the same one turns first in all such timings._ Suppose that two timings disagree on
  some such pairs. Among the stacks of those pairs, and over both timings, take the earliest turn: that of $u$, in the first
  timing. There $u$ turns before each neighbour with which it is in dispute, so in the second it turns after them. It also
  turns no earlier in the second, so at least the same blank neighbours have turned. So it sees more red stacks as it turns
  in the second timing than in the first. But the plan gives it the same height in both.

  So we can list the white stacks that turn, once for all those timings, with each before its neighbours that turn later. At each of
  its placements a stack sees as red the neighbours that were red, those before it in the list, and those blank or later in
  the list that have turned. That is a function of time which does not depend on the times of this stack, or of any before it in
  the list. Integrate over the stacks in the order of the list. The tool gives $v_c$ for each.
]

#theorem[
  For each cell $c$, let $P_c (x, y)$ be the sum of $x^(i_c) y^(j_c) v_c slash (i_c ! dot 2^(t_c))$ over all the ways to choose
  the heights that it takes in the two parts: rising, above its height now, and at most the number of its lines. The number
  of games is at most
  $ sum_(m, n) (m + 1)! dot n! dot [x^m y^n] product_c P_c (x, y)
    = integral_0^oo integral_0^oo x e^(-x - y) product_c P_c (x, y) dif x dif y. $
] <sight>
#proof[
  Passes are forced, so the placements fix the game. A cell is blank just if it is empty or neutral now and $i_c = 0$, so the plan fixes each $v_c$.
  Multiply the bounds of the two lemmas, and sum over the plans.
]

On size 8 from `o2`, `i8` this gives at most #ten(n.at_most, digits: 2) games, where the first bound gives
#ten(n.plain, digits: 2). We bound the sum in whole numbers. The product $Q$ has no negative coefficient, so for any $x$ and $y$ the terms in a block of
values of $m$ and $n$ sum to at most $Q(x, y)$ times the largest $(m + 1)! dot n! slash x^m y^n$ there. A second program,
with its own list of plans, encloses the integral between two Riemann sums: its logarithm is from #span(n.enclosure). The tests hold each
lemma against brute force, plan by plan, on random positions of small boards. Before the set-up we sum the bound over the set-ups, and double it for the choice of colour.

== Tsuro

In Tsuro a tile is laid only where a pawn has led. So the notches and the sequence of tiles as laid fix every square, and
no square need be named. Twenty tiles have four orientations, ten have two and five have one, so the sequences of $k$
different tiles number
$ A_k = k! dot [x^k] (1 + 4x)^20 (1 + 2x)^10 (1 + x)^5. $

#proposition[
  Let $p$ play on an $n times n$ board, let $K = min(n^2, 35)$, and let $N = 8n (8n - 1) dots.c (8n - p + 1)$. A game has at
  most $K$ placements. With an open pool there are at most $N A_K$ games and $N (p + sum_(k <= K) A_k)$ positions. With
  hands there are at most $N min(A_K, 12^K)$ games for one deal, at most
  $N dot 12^K dot 35^(3(p - 2)) dot 35! slash (35 - min(35, K + 6))!$ games in all, and at most
  $N (p H_0 + sum_(k <= K) A_k H_k)$ positions, where
  $H_k = (3p + 1) min((p + 1)^(35 - k), (sum_(j <= 3) binom(35 - k, j))^p)$.
]
#proof[
  Each placement fills a square and uses up a tile. With an open pool, or for one deal, the notches and the sequence fix
  the game. No complete game begins another, so each extends to its own sequence of $K$ tiles.

  While notches are being chosen there are at most $p N$ positions for each deal. After that, the notches and the sequence
  fix an open-pool position. With hands they still fix who moves, who draws, who has the dragon and the size of each hand
  after each draw, since none of these depends on which tiles are held. At most $3p$ draws come in a row, and each tile
  left is in the pile or in a hand of at most three: that gives $H_k$.

  A tree has no more leaves than the greatest product of the branching along a line. The notches give $N$, and a hand
  offers at most 12 moves. A player draws three tiles and then at most one for each that they lay, so there are at most
  $3p + K$ draws. While the game goes on at most $p - 2$ players are out, so at most $r = 3(p - 2)$ tiles return to the
  pile. The first $r$ draws thus have at most 35 outcomes each, and draw $r + j$ has at most $36 - j$, where
  $j <= min(35, K + 6)$.
]

#figure(
  data-table(
    ("Game", "Placements", "Positions", "Games", "Games for one deal"),
    n.bounds.pairs().map(((name, b)) => (
      name, b.length, num(b.positions, digits: 1), num(b.games, digits: 1),
      if "games for one deal" in b { num(b.at("games for one deal"), digits: 1) },
    )),
  ),
  caption: [Proved upper bounds, from the very start. For Tumbleweed's games, the smaller of our two. Placements are plain numbers.],
)

= Generalised Tsuro

#definition[
  An instance of _generalised open-pool Tsuro_ lists the squares of an $m times n$ board, each empty or with a tile; a
  pool, as a number of copies of each of the 35 tiles; two pawns, each facing an empty square at the end of a path from
  the edge; and the mover. On a turn the mover takes any tile from the pool and lays it by the usual rules. The question
  is whether the mover can force being the only winner.
]

#theorem[Generalised open-pool Tsuro is in PSPACE.]
#proof[
  Each move fills a square, so a game has at most $m n$ moves, and $m n$ is at most the length of the input. A position has
  at most 105 moves. To play one, or to test whether it is fatal, follow each pawn's path. At most two segments of path
  meet at a port, and at most one at the edge, where a pawn's path begins. So that path uses none of the at most $4 m n$
  segments twice, and moves and the outcome are computed in polynomial time. A depth-first minimax search holds at most
  $m n + 1$ positions, each of polynomial size and each with the number of the move being tried.
]

Burke gave this argument in outline, and guessed that the game is PSPACE-complete @burke2009. The same search decides
whether the mover can force a share of the win, or whether one of many players can force a win against the rest.
Our paper _Tsuro is PSPACE-complete_ proves his guess.
A generalised Tumbleweed is also PSPACE-complete @bahack2022.

= Estimating the games

Knuth's estimator @knuth1974 plays a uniformly random game and multiplies the numbers of legal moves along it. The mean of
that product is the number of games. _Resampling_ advances a population of such probes together, and every few moves draws
it afresh with probabilities that grow with the weights, dividing each copy's weight by the copies to be expected. That
leaves the expected weight at every node of the tree as it was, so the summed weight of the finished games is again
unbiased, whatever the probabilities are, so long as each probe's is positive.

The _guided_ estimator uses that freedom. Probes are compared at equal total height, not at equal move number, and are
resampled by their weight times a guess at the games below them, which is log-linear in counts of cells by height and
sight. Moves are drawn with positive odds that begin at $exp(-"gain in height")$, and each divides the probe's weight by its
probability. A pilot run on its own random stream tunes the guess and the odds. They are then fixed, and none of the
pilot's samples enters the mean.

A run gives independent unbiased estimates $Z_1, dots, Z_R$ of the number $Z$ of games: single probes for Knuth's method,
and whole populations otherwise. Their mean $macron(Z)$ is never negative, so by Markov's inequality
$Pr[macron(Z) >= 20 Z] <= 1 slash 20$. *So $macron(Z) slash 20$ is a lower bound with 95% confidence, converged or not.* An
interval needs more. We give Student's, on the log scale and lengthened upwards for skewness, only if the effective size $(sum Z_i)^2 slash sum Z_i^2$ is at least
100 with no estimate above 4% of the sum, or is at least 60% of $R$ with $R >= 20$. That rule is a test and no proof: samples cannot
reveal a part of the tree that none of them enters. @coverage shows how it does where the truth is known.

#figure(
  placement: auto,
  image("build/complexity/coverage.svg", width: 80%),
  caption: [Calibration. A run that gives no interval counts as a miss. We settled the calibration after seeing
    these seeds; `tsurolab reproduce --only complexity.calibration` tests it on others. The lower bound failed in
    #n.calibration.map(c => c.bound_failed).sum() of #num(n.calibration.map(c => c.seeds).sum()) runs.],
) <coverage>

#let tree-row(label, name) = {
  let t = n.trees.at(name)
  (
    label, t.method, t.samples, num(t.log10, digits: 2), if t.interval != none { span(t.interval) },
    num(calc.floor(10 * t.lower_bound) / 10, digits: 1), [#num(t.effective_samples, digits: 1)], percent(t.largest_weight, digits: 0),
  )
}
#figure(
  placement: auto,
  data-table(
    ("Tree", "Method", "Samples", "Mean", "95% interval", "At least", "Effective", "Largest"),
    (
      ..(
        ("Tsuro 2, deal", "tsuro-2-one-deal"), ("Tsuro 2, all", "tsuro-2"), ("Tsuro 2, pool", "tsuro-open-pool"),
        ("Tsuro 8, deal", "tsuro-8-one-deal"), ("Tsuro 8, all", "tsuro-8"),
      ).map(((label, name)) => (tree-row(label, name + "-knuth"), tree-row("", name + "-resampling"))),
      ..("3", "8").map(size => ("knuth", "resampling", "guided").map(method => tree-row(
        if method == "knuth" { "Tumbleweed " + size } else { "" },
        "tumbleweed-" + size + "-" + method + "-" + str(calc.pow(10, 5)),
      ))),
    ),
  ),
  caption: [Complete games. Tsuro is named by its players (for one deal, for all deals, or with an open pool) and Tumbleweed by its size; size 8 starts from `o2`, `i8`, and
    the others from the very start. Where there is no interval the mean is not an estimate to quote. Resampled runs have
    40 independent populations.],
) <trees>

In @trees two methods agree on Tsuro wherever both give an interval. On Tumbleweed most games are far longer than a
typical random one, since stacks can grow a step at a time. On size 8 at most $169^d$ games have $d$ placements or fewer, so
by our bound nine in ten have more than #calc.floor((heavy.lower_bound - 1) / calc.log(169)), where a random game has
about #calc.round(n.random_length). Each better method finds many more games than the last (@bounds), and one population still carries most of the sum, so the truth is probably well above our bound. Even on
size 3 the guided estimate has not converged. Each bound has 95% confidence on its own. The best of $k$ bounds, picked
afterwards, is sure only to $1 - k slash 20$.

The guided bound on size 8 needs only that the estimator is unbiased, so we wrote it twice. The independent check has its own rules
code, random numbers and resampling, and borrows only the guide. From #size-8-again.populations populations,
#num(size-8-again.samples) probes in all, it finds at least #floor-ten(size-8-again.lower_bound) games. Those populations
range from #floor-ten(size-8-again.least) to #floor-ten(size-8-again.most), so another seed may give a bound that is many
powers of ten away, and as sound. 

*A lower bound that a few games certify.* After resampling, a game's weight depends on its whole population, so it cannot be
checked alone. We therefore fix a random tree beforehand. A game draws each placement with positive odds that depend only on the
position, and its weight, at first 1, is divided by that placement's probability. Before every #(heavy.fork_every)th placement it
_forks_ into two games, each with half of the weight, which draw independently from then on. The random numbers at a node
are a function of a seed and of the sides taken at the forks above it.

#proposition[Fix the odds, and then draw the random numbers. With probability at least 95%, the weights of all the leaves of this tree sum to less than $20 Z$.]
#proof[
  By induction from the ends of the games, the leaves below a node of weight $w$ have an expected total weight of $w$ times
  the number of games from its position. A draw keeps this true, since each move's probability cancels, and so does a
  fork. Now apply Markov's inequality at the root. Expectations add, so only the draws along each single game need be independent.
]

So a twentieth of the weight of _any_ leaves is a 95% lower bound, however they were found. Our odds come from a table of
whole numbers, trained by an actor-critic method on random numbers of its own. A beam search that keeps #num(heavy.width) games at
each fork found three leaves, of about #heavy.placements placements. We store them with the table and the seed. The search has compiled rules of its own. A short
program draws the three games again with the Python rules, and finds their weights as exact fractions. They give
*at least #floor-ten(heavy.lower_bound) games*. What is taken on trust is that SplitMix64 behaves as random numbers would (reducing its 64 bits to a draw biases each move by under $10^(-10)$), and that
the table and the seed were not picked to suit each other. The program cannot check that, and a table fitted to its seed can certify a false bound.
Ours was trained without the tree's random numbers, and the settings were tuned on other seeds. Picking among runs costs little: the best of $k$ still has 95% confidence once it is divided by $k$.

#figure(placement: auto, image("build/complexity/bounds.svg", width: 62%), caption: [Lower bounds on size 8 from `o2`, `i8`.]) <bounds>

*Tumbleweed on size 3.* Here a better guide is within reach. A _stochastic beam estimator_ takes the positions in order of
total height, as an exact count would, merging equal and symmetric ones and summing the games that lead to each. Of each height it keeps only
about $W$. A position that is kept with probability $p$ has its weight divided by $p$, so the estimate is unbiased as
before. That probability grows with the weight times a small neural network's guess at the games below. The network
learns from #n.sweeps.pilots pilot runs, and is then fixed.

We trained #sweeps.by_network.len() networks apart, and each steered #sweeps.by_network.first().len() beams with
$W$ = #num(sweeps.width). Their estimates run from #span((calc.min(..sweeps.by_network.flatten()), calc.max(..sweeps.by_network.flatten()))),
and are worth #num(sweeps.effective_samples, digits: 1) even ones. The mean is #ten(sweeps.log10, digits: 2) games, with a nominal 95% interval of
#span(sweeps.interval) in the exponent. As many beams with $W$ = #num(middling.width) give
#num(middling.log10, digits: 2) (#span(middling.interval)). With $W$ = #num(narrow.width) they give #num(narrow.log10, digits: 2) and no interval, as
one beam holds #percent(narrow.largest_weight, digits: 0) of the sum. This is evidence of convergence and no proof. Such rare estimates could
make the interval too short at the top, and networks of one design could all overlook the same games. So we claim only
*about #ten(sweeps.log10, digits: 0) games*.

= Estimating the positions

We follow Tromp's method for chess @tromp-chess: count a superset exactly, sample it uniformly, and classify the samples.
A sample is _reachable_ only if a game that reaches it has been replayed under the rules. The interval is Clopper and
Pearson's, with the undecided samples taken as unreachable at its low end and as reachable at its high end.

*Tsuro for two.* A _record_ is two notches, a sequence of different tiles as laid, and a number that picks the hands. The
few positions with no tile are counted exactly. Every other has a record, and playing a record out decides whether it gives a position. A pawn that is out
forgets its notch, so a position may have several records; we try the other notches and count only the first. No sample
is undecided.

An independent check, with rules code of its own, counts the same positions from the tree. It lays random tiles and resamples
the probes that have both pawns in. Such a board has one history, since each pawn's path leads back to its notch, and it
stands for as many positions as there are ways to hold the other tiles. A final position is weighted by one over the number
of its histories. With hands, #num(again.samples) probes give #num(again.log10, digits: 2) (#span(again.interval)), and
with an open pool #num(pool-again.samples) give #num(pool-again.log10, digits: 2) (#span(pool-again.interval)). Both agree with
@positions.

*Tumbleweed.* The superset is the boards of the first bound. A stack can be taken back only if its cell sees exactly its
height in stacks of its colour. Begin with every stack frozen. A stack _thaws_ if that could hold while the frozen stacks
stand, the empty cells are empty, and each thawed cell holds its stack, a lower one (above 2 in the centre), or what it held
before the set-up. Thawing one stack never hinders another, so the order is immaterial.

#lemma[In a reachable position every stack thaws, except perhaps the neutral one and one 1-stack of each colour.]
#proof[
  Take the stacks that were placed by moves, from the last to the first. When one was placed, each stack placed before it
  that still stands was already there, as was each stack of the set-up that still stands. Every other cell that now has a
  stack got it later, and so is thawed by induction; it then held such a lower stack, or what it held before the set-up. Cells
  that are empty now were empty then. So the board as it then stood shows that this stack thaws. Only the set-up's
  stacks were not placed by moves.
]

A best-first search takes stacks back, dropping each position that fails the lemma, until it meets a set-up, runs out of
positions, or runs out of memory. In the last case a beam search goes on looking for a game, preferring positions whose
stacks thaw soon. On size 2 the verdicts agree with the exact count. On sizes 4 and 5 most samples that pass the lemma stay
undecided, so there is an interval and no central figure. Where no sample is reached, only the upper end says anything.

An independent check has its own rules code, a wider superset and another search, but the same principle and lemma. On size 3
its #num(size-3-again.samples) samples give an interval of #span(size-3-again.interval).

#figure(
  data-table(
    ("Game", "Superset", "Samples", "Reachable", "Undecided", "Positions", "95% interval"),
    n.spaces.pairs().map(((name, s)) => (
      name.replace("tsuro-2", "Tsuro, 2 players").replace("tsuro-open-pool", "Tsuro, pool").replace("tumbleweed-", "Tumbleweed\u{a0}"),
      num(s.superset, digits: 2), s.samples, s.reachable, s.undecided,
      if s.log10 != none { num(s.log10, digits: 2) },
      {
        let outwards = (calc.floor(100 * s.interval.at(0)) / 100, calc.ceil(100 * s.interval.at(1)) / 100)
        if s.log10 != none { span(s.interval) } else if s.reachable > 0 { span(outwards) } else [at most #num(outwards.at(1), digits: 2)]
      },
    )),
  ),
  caption: [Reachable positions. The central figure takes half of the undecided samples as reachable.],
) <positions>

= Beside other games

Published tree sizes @complexity-table are Allis's $b^d$, the mean branching to the power of the length of an average
game. That is a convention and counts nothing, so @games compares it only with our own $b^d$, under self-play by tree
search and under random play. It leaves out the set-up and chance.

#figure(image("build/complexity/games.svg", width: 92%), caption: [Positions and $b^d$. Published positions may be only
  upper bounds. The bound for Tsuro of the Seas is derived in the library's `upper_bounds`, and not here.]) <games>

Every stored run is in `data/complexity` with its seed and the command that remakes it.
