"""A research toolkit for Tsuro, Tsuro of the Seas and Tumbleweed.

`dir(tsurolab)` shows the names to begin with. The rest are in namespaces, such as `tsurolab.viz` for the charts.

>>> import tsurolab as tl
>>> len(tl.all_tiles()) == tl.count_tiles() == 35
True
"""

from typing import TYPE_CHECKING

import tsurolab.released  # noqa: F401
from tsurolab.runner.namespaces import gather
from tsurolab.runner.version import VERSION

__version__ = VERSION

_FRONT_PAGE = """
    Tile all_tiles all_pairings count_tiles tile_polynomial tile_table block_pairings
    Tsuro Seas Tumbleweed State CHANCE parse_state
    simulate summarise perft count_games count_positions tree_size state_space complexity solve
    Engine MCTS ExternalAgent play_game tournament review compare_rules
    QBF reduce certify
    Grid TiledBoard count_boards expected_loops sample_boards
    read_game write_game read_tiles save_table table_text save_b_file
    picture save_picture save_chart animate GameBoard TileExplorer
    reproduce TsurolabError
    analysis errors formats games paths reductions studies tiles viz
"""
# Every public name of these can also be had from here, as `tsurolab.NAME`.
_PARTS = (
    "errors",
    "runner",
    "tiles",
    "games",
    "theory",
    "analysis",
    "reductions",
    "paths",
    "formats",
    "studies.complexity",
    "studies",
    "viz",
    "claims",
)


def __dir__() -> list[str]:
    return _FRONT_PAGE.split()


if TYPE_CHECKING:
    from tsurolab.analysis import *  # noqa: F403
    from tsurolab.claims import *  # noqa: F403
    from tsurolab.errors import *  # noqa: F403
    from tsurolab.formats import *  # noqa: F403
    from tsurolab.games import *  # noqa: F403
    from tsurolab.paths import *  # noqa: F403
    from tsurolab.reductions import *  # noqa: F403
    from tsurolab.runner import *  # noqa: F403
    from tsurolab.studies import *  # noqa: F403
    from tsurolab.studies.complexity import *  # noqa: F403
    from tsurolab.theory import *  # noqa: F403
    from tsurolab.tiles import *  # noqa: F403
    from tsurolab.viz import *  # noqa: F403
else:
    __getattr__, _ = gather(__name__, *_PARTS)
