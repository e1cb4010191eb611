"""Old module paths and names, which users' imports, pickles and `python -m` commands still reach."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from itertools import islice
from types import ModuleType
from typing import Any

# Paths are within the package. A folder takes its modules with it.
MOVED_MODULES = {
    "analysis.counting.comparison": "studies.complexity.table",
    "analysis.counting.fits": "analysis.counting.regression",
    "analysis.counting.kernel_trail": "analysis.counting.resume.saved_layers",
    "analysis.counting.lineage": "analysis.counting.resume.parent_pointers",
    "analysis.counting.pilot_pages": "analysis.counting.resume.pilot_records",
    "analysis.counting.populations": "analysis.counting.sequential_monte_carlo",
    "analysis.counting.probes": "analysis.counting.knuth",
    "analysis.counting.readable_layers": "analysis.counting.python_layers",
    "analysis.counting.readable_trail": "analysis.counting.resume.python_replay_log",
    "analysis.counting.recounts": "studies.crosschecks.counts",
    "analysis.counting.remake": "studies.complexity.runs",
    "analysis.counting.report": "studies.complexity.complexity_report",
    "analysis.counting.spaces": "analysis.counting.superset_sampling",
    "analysis.counting.stored": "studies.complexity.stored",
    "analysis.counting.sweeps": "studies.complexity.stochastic_beam",
    "analysis.counting.trees": "analysis.counting.importance_sampling",
    "analysis.house_rules.dangers": "studies.house_rules.dangers",
    "analysis.house_rules.intervals": "stats",
    "analysis.house_rules.skill": "analysis.playing.selfplay",
    "analysis.house_rules.studies": "studies.house_rules.runs",
    "analysis.playing.cell_control": "theory.tumbleweed.evaluation",
    "analysis.playing.kernel_tree": "analysis.playing.kernel_uct",
    "analysis.playing.nodes": "analysis.playing.uct_nodes",
    "analysis.playing.readable_tree": "analysis.playing.python_uct",
    "analysis.playing.remake": "studies.play.runs",
    "analysis.playing.setups": "studies.play.fairness_maps",
    "analysis.playing.stored": "studies.play.stored",
    "analysis.playing.tsuro_starts": "studies.play.tsuro_starts",
    "analysis.random_play.sequences": "analysis.random_play.perft_count",
    "analysis.solving.alphabeta": "search.alphabeta",
    "analysis.solving.effort": "search.limits",
    "analysis.solving.engine": "search.driver",
    "analysis.solving.frames": "theory.tumbleweed.subboards",
    "analysis.solving.plain": "theory.tumbleweed.plain_prover",
    "analysis.solving.prover": "search.prover",
    "analysis.solving.regions": "studies.solved.regions",
    "analysis.solving.reproofs": "studies.crosschecks.solvers",
    "analysis.solving.setups": "studies.solved.setups",
    "analysis.solving.survey": "theory.tumbleweed.settled",
    "analysis.solving.tsuro": "theory.tsuro.prover",
    "analysis.solving.tsuro_hooks": "theory.tsuro.bitboards",
    "analysis.solving.tumbleweed": "theory.tumbleweed.prover",
    "analysis.solving.tumbleweed_hooks": "theory.tumbleweed.bitboards",
    "claims.paths_second_ways": "studies.crosschecks.paths",
    "cli.doubts": "cli.output",
    "games.seas.counting": "theory.seas.counting",
    "games.seas.cycle": "theory.seas.cycle",
    "games.tsuro.counting": "theory.tsuro.counting",
    "games.tsuro.spoils_kernel": "games.tsuro.kernel",
    "games.tsuro.superset": "theory.tsuro.superset",
    "games.tumbleweed.beam": "theory.tumbleweed.beam_search",
    "games.tumbleweed.counting": "theory.tumbleweed.counting",
    "games.tumbleweed.guide": "theory.tumbleweed.proposal",
    "games.tumbleweed.retrograde": "theory.tumbleweed.retrograde",
    "games.tumbleweed.superset": "theory.tumbleweed.superset",
    "paths.hasty_game": "paths.greedy_game",
    "paths.loop_sweep": "paths.lagrangian",
    "paths.one_path": "paths.exact_laws",
    "paths.transfer": "paths.exact_laws",
    "reductions.trials": "studies.reduction",
    "runner.notes": "runner.partial_checkpoints",
    "runner.relay": "runner.store_proxy",
}
# Names that have left a module of today, or have been changed. One that stays in its module is ":NAME".
MOVED_NAMES = {
    "analysis.counting.importance_sampling:doubt": ":why_no_interval",
    "analysis.counting.python_layers:readable_layers": ":python_layers",
    "analysis.counting.resume.parent_pointers:Lineage": ":ParentPointers",
    "analysis.counting.resume.pilot_records:Lesson": ":PilotState",
    "analysis.counting.resume.pilot_records:stages_page": ":stages_record",
    "analysis.counting.resume.python_replay_log:ReadableTrail": ":PythonReplayLog",
    "analysis.counting.stages:Advice": ":Parameters",
    "analysis.counting.stages:ReadableProbes": ":PythonProbes",
    "analysis.counting.stages:first_advice": ":first_parameters",
    "analysis.counting:Complexity": "studies.complexity:Complexity",
    "analysis.counting:complexity": "studies.complexity:complexity",
    "analysis.counting:complexity_table": "studies.complexity:complexity_table",
    "analysis.house_rules:notch_points": "studies.house_rules:notch_points",
    "analysis.house_rules:search_against_random": "analysis.playing:search_against_random",
    "analysis.house_rules:square_risks": "studies.house_rules:square_risks",
    "analysis.house_rules:stored_comparison": "studies.house_rules:stored_comparison",
    "analysis.house_rules:unverified_variants": "studies.house_rules:unverified_variants",
    "analysis.playing:control": "theory:control",
    "analysis.playing:fairest_setups": "studies.play:fairest_setups",
    "analysis.playing:fairness": "studies.play:fairness",
    "analysis.playing:start_values": "studies.play:start_values",
    "analysis.playing:stored_fairness": "studies.play:stored_fairness",
    "analysis.playing:stored_start_values": "studies.play:stored_start_values",
    "analysis.playing:strong_play": "studies.play:strong_play",
    "analysis.solving:Pruning": "theory:Pruning",
    "analysis.solving:solve_regions": "studies.solved:solve_regions",
    "analysis.solving:solved_setups": "studies.solved:solved_setups",
    "cli.output:file_doubts": ":file_warnings",
    "formats.witnesses:stored_witnesses": "studies.paths:stored_witnesses",
    "formats:stored_witnesses": "studies.paths:stored_witnesses",
    "games.fingerprints:steady": "games.fingerprints:normalised",
    "games.seas.state:PHASES": "games.seas.pieces:PHASES",
    "games.text:parse_state": "games:parse_state",
    "games:find_cycle": "theory:find_cycle",
    "paths.box:checked_grid": "tiles:Grid",
    "paths.box:kind": "paths.lagrangian:kind",
    "paths.box:kind_name": "paths.lagrangian:kind_name",
    "paths.box:shape": "paths.lagrangian:shape",
    "paths.box:turning": "paths.bounds:turning",
    "paths.exact_laws:checked_strip": "paths.uniform_matrix:checked_strip",
    "paths.exact_laws:loops_by_length": "paths.uniform_matrix:loops_by_length",
    "paths.greedy_game:hasty_placements": ":greedy_placements",
    "paths.lagrangian:LoopSweep": ":LoopSearch",
    "paths.solver:cheapest_prices": ":best_multipliers",
    "runner.partial_checkpoints:FileShelf": ":FileStore",
    "runner.partial_checkpoints:Notes": ":PartialCheckpoint",
    "runner.partial_checkpoints:Shelf": ":RecordStore",
    "runner.store_proxy:FarShelf": ":StoreProxy",
    "runner.store_proxy:Relay": ":ProxyServer",
    "search.limits:Effort": "search.limits:Limits",
    "search.limits:Pruning": "theory:Pruning",
    "theory.tumbleweed.settled:Survey": "theory.tumbleweed.settled:StaticAnalysis",
    "theory.tumbleweed.settled:survey": "theory.tumbleweed.settled:static_analysis",
    "theory.tumbleweed.subboards:Frames": "theory.tumbleweed.subboards:Subboards",
    "studies.crosschecks.counts.tsuro_positions:recount_positions": ":estimate_positions",
    "studies.crosschecks.counts.tumbleweed_games:recount_games": ":estimate_games",
    "studies.crosschecks.counts.tumbleweed_positions:recount_boards": ":classify_boards",
    "studies.crosschecks.paths:swept_mean_loops": ":second_mean_loops",
    "studies.crosschecks.solvers.results:reprove_tsuro": ":check_tsuro",
    "studies.crosschecks.solvers.results:reprove_tumbleweed": ":check_tumbleweed",
}
# `python -m` of each of these is `tsurolab remake`, for the results whose names begin so.
OLD_COMMANDS = {
    "tsurolab.analysis.counting.remake": "complexity/",
    "tsurolab.analysis.house_rules.studies": "seas/",
    "tsurolab.analysis.playing.remake": "play/",
    "tsurolab.reductions.trials": "reduction/trials",
}
_MAIN = """
import sys, tempfile
from tsurolab.cli.app import main
from tsurolab.released import remake_arguments
with tempfile.TemporaryDirectory() as scratch:
    main(remake_arguments({!r}, sys.argv[1:], scratch))
"""


def remake_arguments(prefix: str, given: list[str], scratch: str) -> list[str]:
    if prefix == "reduction/trials":  # its one argument is a folder of checkpoints
        return ["remake", prefix, *(f"--checkpoints={folder}" for folder in given[:1])]
    words, names, options = iter(given), [], [f"--checkpoints={scratch}"] * (prefix == "seas/")
    for word in words:
        if word.startswith("-"):
            options += [word] if "=" in word else [word, *islice(words, 1)]
        else:
            names.append(prefix + word)
    return ["remake", *(names or [prefix] * (prefix != "play/")), *options]  # play's needed a name


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("tsurolab."):
            return None
        inner = name.removeprefix("tsurolab.")
        for old, new in MOVED_MODULES.items():
            if f"{inner}.".startswith(f"{old}."):
                alias: Any = _Alias(f"tsurolab.{new}{inner.removeprefix(old)}")
                return ModuleSpec(name, alias, origin=name)
        if _moved_from(name) and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _WithMovedNames(name, str(spec.origin))
            return spec
        return None


class _Alias:
    """Loads the new module itself, so that a class is one class by either path."""

    def __init__(self, new: str) -> None:
        self.new = new

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.new)

    def get_code(self, name: str) -> Any:  # for `python -m`
        if name in OLD_COMMANDS:
            return compile(_MAIN.format(OLD_COMMANDS[name]), name, "exec")
        return find_spec(self.new).loader.get_code(self.new)  # type: ignore[union-attr]


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        moved, own = _moved_from(module.__name__), vars(module).get("__getattr__")

        def lookup(name: str) -> Any:
            if name not in moved:
                return own(name) if own else object.__getattribute__(module, name)
            home, _, new = moved[name].partition(":")
            return getattr(import_module(f"tsurolab.{home}") if home else module, new)

        vars(module)["__getattr__"] = lookup
        if own:  # a package, from which `import *` takes what it did
            vars(module)["__all__"] = [*module.__all__, *moved]


def _moved_from(module: str) -> dict[str, str]:
    places = ((*old.split(":"), new) for old, new in MOVED_NAMES.items())
    return {name: new for home, name, new in places if module == f"tsurolab.{home}"}


sys.meta_path.insert(0, _Finder)
