#import "template.typ": *
#let n = json("build/fairness/numbers.json")
#let pc(share) = percent(share, digits: 0)
#let range(row) = [#num(100 * row.low, digits: 0)–#pc(row.high)]
#let pm(mean, se, digits: 1) = [#num(mean, digits: digits) ± #num(se, digits: digits)]
#let value(row) = pm(100 * row.points, 100 * row.se, digits: if 1000 * row.se < 1 { 2 } else { 1 })
#let two = n.starts.slice(0, 2)
#let eight = n.starts.at(4)

#let best = n.truth.last()
#let (four, six) = n.agreement
#let beyond(row) = num(calc.sqrt(row.gap * row.gap - row.noise_gap * row.noise_gap), digits: 1)
#let signed(x) = if calc.round(x, digits: 1) < 0 [−#num(-x, digits: 1)] else [+#num(calc.abs(x), digits: 1)]
#let lead(row) = [#signed(row.mean_margin) (#signed(row.margin_low) to #signed(row.margin_high))]
#let setup(row) = raw(row.red + "," + row.white)
#let uneven(rows) = rows.filter(row => row.margin_low > 0 or row.margin_high < 0)
#let both = n.chosen.quick.zip(n.chosen.strong)
#let mean(group) = [#signed(group.margin) ± #num(group.se, digits: 1)]

#show: paper.with(
  title: "Fair set-ups in Tumbleweed, and good starts in Tsuro",
  abstract: [
    Under the pie rule, the first player of Tumbleweed wants a set-up that favours neither colour. We play every set-up
    of sizes 3 to 6, and some of size 8, with an alpha-beta engine against itself. Size 3 is solved, so there the method
    can be checked: the map's margins have a rank correlation of #num(best.correlation, digits: 2) with the true ones
    at #num(best.nodes) nodes a move, and #num(n.truth.at(2).correlation, digits: 2) at the #num(n.nodes.quick) nodes of our larger maps.
    Maps made with #num(n.nodes.quick) and #num(n.nodes.strong) nodes have a correlation of
    #num(four.correlation, digits: 2) on size 4, and #num(six.correlation, digits: 2) on size 6. The set-ups that people choose on size 8
    are about even as a group, unlike set-ups drawn by lot. All this describes our engine, and not perfect play.
    For Tsuro we measure what each seat, starting
    notch and tile is worth.
  ],
)

= The players

Each of $k$ winners of a game gets $1 slash k$ of a point, and a _margin_ is Red's final score less White's. Intervals are
at 95%, each on its own, and ± marks one standard error.

In Tumbleweed the engine searches by alpha-beta, with iterative deepening, a transposition table, futility pruning and
quiescence on captures. Its effort is counted in _nodes_, which are positions whose moves it values. Its evaluation is a sum
over the cells. A cell's term depends on its own stack, on how many stacks of each colour it sees, and on how many of
those are next to it. The #num(n.weights) weights were fitted to the final margin by temporal differences and ridge
regression, in #n.fit.generations generations of self-play with #num(n.fit.games) games in all, on sizes 3 to 8. In Tsuro
the engine is a Monte Carlo tree search (MCTS), whose nodes are playouts: each deals the hidden tiles afresh and runs at
random to the end.

#figure(
  data-table(
    ("Game", "Agent", "Opponent", "Games", "Points", "Interval"),
    n.strength.map(row => (
      row.game.replace(" players=2", "").replace(" size=6", ""), row.agent, row.opponent, num(row.games),
      percent(row.points), range(row),
    )),
    align: (left, left, left, right, right, right),
  ),
  caption: [Two-player matches on size 6, by nodes or playouts a move. Each random set-up is played twice, with seats
    swapped. The greedy agent looks one move ahead. In Tumbleweed, MCTS scores a playout by the cells controlled just
    beyond its tree, an idea also tried in Lines of Action @winands2009, and starts a move from its history @nijssen2010.],
) <strength>

More nodes still win clearly more games (@strength), so the engine is far from perfect. It has not been measured against
people. It turns an expected margin into a chance of winning by a logistic curve, whose width grows with the cells still
contested. @calibration holds those chances against games that had no part in the fit.

#figure(
  data-table(
    ("Forecast", ..n.calibration.map(row => num(100 * row.win, digits: 0))),
    (
      ("Share won", ..n.calibration.map(row => num(100 * row.won, digits: 0))),
      ("Standard error", ..n.calibration.map(row => num(100 * row.se, digits: 1))),
    ),
  ),
  caption: [Red's chance by the engine and its points, in percent, by tenths of the chance. The forecasts are from every
    fifth contested position of #n.forecast_games games on sizes 4, 6 and 8, with #num(n.nodes.quick) nodes. On a single size
    the gaps can be larger.],
) <calibration>

= A check on the solved board

Red wins all #best.setups set-ups of size 3, up to symmetry, so perfect players would give Red every point. The margins
differ, and a good map should rank them. All self-play in this paper runs to the end, with the engine's exact solver
off. At each turn every cell gets a random bonus or penalty for a move there, of at most 3 cells at first, fading to a
quarter of a cell as the board fills. With less, the games of a set-up share one opening, and so its errors. This noise
was picked from nine kinds that we tried on sizes 3, 4 and 6, with other seeds, so the check may flatter it a little.
@ladder and @truth show the result. Most set-ups have one
of just two true margins, 3 and 5, so an error of one cell costs much of the rank correlation.

#figure(
  data-table(
    ("Nodes", "Games each", "Red's points", "Red ahead", "Mean error", "Rank correlation", "Held"),
    n.truth.map(row => (
      num(row.nodes), row.games, pc(row.points), row.red_ahead, num(row.error, digits: 1), num(row.correlation, digits: 2),
      row.held,
    )),
  ),
  caption: [The mean margins of self-play on size 3, against the solved margins. Errors are in cells. The last
    column counts the set-ups whose interval holds the solved margin. Size 3 is among the sizes of the fit,
    but no solved value is.],
) <ladder>

#figure(image("build/fairness/truth.svg", width: 80%), caption: [Self-play against the solved margins.]) <truth>

= The maps

#figure(
  data-table(
    ("Size", "Set-ups", "Nodes", "Games each", "Red's points, %", "Red's margin", "Noise"),
    n.surveys.map(row => (
      row.size, row.setups, num(row.nodes), row.games, pm(100 * row.points, 100 * row.points_se),
      pm(row.margin, row.margin_se, digits: 2), pc(row.noise),
    )),
  ),
  caption: [The surveys, with means over the set-ups up to symmetry. That of size 8 has only those with Red on `o2`.
    Noise is the part of the variance between set-ups' mean margins that sampling alone would give.],
) <surveys>

#figure(
  grid(align: center, image("build/fairness/map-4.svg", width: 52%), image("build/fairness/map-8.svg", width: 92%)),
  caption: [Red's mean margin for each White cell, above its interval. A figure is bold if its interval holds 0. Both
    describe this player, and not best play.],
)

== How far two strengths agree

We played some set-ups again, drawn by lot, with #num(n.nodes.strong) nodes in place of #num(n.nodes.quick) (@agreement).
The two maps nearly always put the same side ahead, which is mostly Red. Beyond what sampling explains, their margins
differ by #beyond(four) cells on size 4 and #beyond(six) on size 6, as root mean squares. So an interval above holds for its
player alone, and a set-up that one strength finds even may be some cells from even for another.

#figure(
  data-table(
    ("Size", "Set-ups", "Correlation", "Ceiling", "Same side", "Gap", "Noise gap"),
    n.agreement.map(row => (
      row.size, row.setups,
      box[#num(row.correlation, digits: 2) (#num(row.low, digits: 2)–#num(row.high, digits: 2))],
      num(row.ceiling, digits: 2), pc(row.same_side), num(row.gap, digits: 1), num(row.noise_gap, digits: 1),
    )),
  ),
  caption: [The mean margins of two strengths. The ceiling is the correlation that noise allows. A gap is a root mean square, in cells.],
) <agreement>

== The fairest set-ups

Of hundreds of noisy results, those nearest to even are partly the lucky ones. So the survey only draws up a shortlist,
by mean margin, and a round of more games picks the finalists. We report one more round, with a new
seed, that has no part in the picking (@fairest). Of the #n.fairest.len() finalists, #uneven(n.fairest).len() still have a margin
that is clearly not 0. The others are not thereby shown to be fair for other players, and the survey may have passed over fairer ones.

#figure(
  data-table(
    ("Size", "Set-up", "Fresh games", "Red's points", "Red's margin"),
    n.fairest.map(row => (row.size, setup(row), row.games, [#pc(row.points) (#range(row))], lead(row))),
  ),
  caption: [The finalists, each as Red's cell and White's, in the order of the round that picked them.],
) <fairest>

== The set-ups that people choose

@chosen has the eight set-ups of size 8 that people choose most often, according to the analysis tool
alonamaloh/tumbleweed-play. Over the eight, Red's mean margin is #mean(n.chosen.people.at(0)) with #num(n.nodes.quick) nodes and
#mean(n.chosen.people.at(1)) with #num(n.nodes.strong), where the errors take a set-up as the unit. Over #n.chosen.lot.setups
set-ups drawn by lot it is #mean(n.chosen.lot) with #num(n.nodes.quick) nodes. So for this engine, people's choices on the whole
leave Red no lead that we can detect.

One by one, the two strengths agree within their intervals, which are wide. Both put the two set-ups with White on `j7`
last for Red. The games are too few to rank the others.

#figure(
  data-table(
    ("Set-up", [Margin, #num(n.nodes.quick) nodes], "Points", [Margin, #num(n.nodes.strong) nodes], "Points"),
    both.map(((quick, strong)) => (
      setup(quick), lead(quick), [#pc(quick.points) (#range(quick))], lead(strong), [#pc(strong.points) (#range(strong))],
    )),
  ),
  caption: [Red's results from people's set-ups, in #n.chosen.quick.first().games and #n.chosen.strong.first().games games each.],
) <chosen>

= Seats, notches and tiles in Tsuro

We give out notches and hands by lot, so a difference in points is their effect. The 48 notches are of six kinds up to
symmetry. Players in one game share one point, so standard errors take the game as the unit.

#figure(
  data-table(
    ("Players", "Playouts", "Games", "First seat", "Last seat", "Corner notch", "Middle notch"),
    n.starts.map(row => (
      row.players, if row.playouts == 0 [random] else { row.playouts }, row.games,
      value(row.first), value(row.last), value(row.corner), value(row.middle),
    )),
  ),
  caption: [A player's mean points, in percent. The notches are those nearest a corner and the middle of a side.],
) <starts>

Between two players the seat hardly matters. The notch matters a little more, in a way that depends on their
skill: the notches of a corner square are the best starts in random play, and the worst for the search. Among eight they are the
worst in both.

A tile's value is the mean points of a player who is dealt it (@tiles).
In random play between two, the values run from #percent(two.at(0).worst.points) for #raw(two.at(0).worst.name) to
#percent(two.at(0).best.points) for #raw(two.at(0).best.name), and among eight from #percent(eight.worst.points) for
#raw(eight.worst.name) to #percent(eight.best.points) for #raw(eight.best.name). Being the extremes of many
noisy values, these tend to overstate the gaps, most of all for two. Under the search, the values for two have a standard deviation of #percent(two.at(1).spread), where noise
alone gives #percent(two.at(1).noise). So those games rank the tiles only roughly.

#figure(
  image("build/fairness/tiles.svg", width: 70%),
  caption: [The tiles for two players, in the order of random play. Strong play is the search with
    #two.at(1).playouts playouts. Of each 35 intervals, about two will miss.],
) <tiles>

= Length and branching

#figure(
  data-table(
    ("Game", "Playouts", "Games", "Placements", "Legal moves a placement"),
    n.lengths.map(row => (
      if row.game.starts-with("Tumbleweed") { row.game.replace(" players=2 size=", ", size ") } else {
        row.game.replace(regex(" players=(\d) size=\d"), m => ", " + m.captures.at(0) + " players")
      },
      row.playouts, row.games, pm(row.length, row.length_se), pm(row.branching, row.branching_se, digits: 2),
    )),
  ),
  caption: [Self-play by MCTS from random set-ups, to the very end: nobody resigns or passes by choice, so these are not
    the lengths of people's games. Seas is Tsuro of the Seas, whose pieces we know from one secondary source.],
)

The results are files in `data/play`, and each names the command that remakes it. `tsurolab reproduce --only play` plays
some of the engine's games again from their seeds, and holds the rest against fresh games.
