"""Bulk work that begins at a position."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tsurolab.errors import BadValue, shown, whole_number
from tsurolab.games.fingerprints import fingerprint
from tsurolab.games.kernels import Packed
from tsurolab.games.protocol import State
from tsurolab.games.variants import warn_of_python_rules
from tsurolab.runner.checkpoints import is_of_first_release
from tsurolab.runner.chunks import Chunk, run_chunks
from tsurolab.runner.files import PathLike
from tsurolab.runner.tasks import Task


def may_use_kernel(start: State, checkpoint: PathLike | None) -> bool:
    """A checkpoint that was begun on the Python rules, before the game had a kernel, goes on with them."""
    if is_of_first_release(checkpoint) and (packed := start.packed()) is not None and packed.is_new:
        warn_of_python_rules(start, "the checkpoint was begun on them by an earlier release")
        return False
    return True


class FromStart:
    """A dataclass of work that begins at `start`. It is pickled without what it has cached, such as its kernel."""

    start: State
    use_kernel = True

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]

    @cached_property
    def packed(self) -> Packed | None:
        return self.start.packed() if self.use_kernel else None

    @property
    def engine(self) -> str:
        return "readable rules" if self.packed is None else "kernel"  # checkpoints hold these words

    @cached_property
    def setup(self) -> Mapping[str, Sequence[str]]:
        return getattr(getattr(self.start, "game", None), "setup_columns", dict)()

    @cached_property
    def measures(self) -> Mapping[str, float]:
        """Each measure's fractional part, such as half a point of komi. Chunks hold only the whole part."""
        return {
            name: value % 1 or 0 if isinstance(value, float) else 0 for name, value in self.start.measures().items()
        }

    def measured(self, end: State) -> list[int]:
        found = end.measures()
        if found.keys() != self.measures.keys():
            raise BadValue(f"measures() must always give the same names, not {[*self.measures]} and then {[*found]}")
        values = {name: int(value) if isinstance(value, bool | np.bool_) else value for name, value in found.items()}
        for name, part in self.measures.items():
            if part and values[name] % 1 == part:
                values[name] = int(values[name] // 1)
            elif part:
                raise BadValue(f"the measure {name} must change by whole numbers, unlike {shown(values[name])}")
        return [whole_number(f"the measure {name}", values[name], -(2**31), 2**31 - 1) for name in self.measures]


class Runner(NamedTuple):
    """The arguments that say where a call's work is done and kept. They never change its result."""

    workers: int | None
    client: Any
    checkpoint: PathLike | None

    def chunks(
        self, task: Task, total: int, size: int, start: State, settings: Mapping[str, object], **options: Any
    ) -> Iterator[Chunk]:
        """As `run_chunks`. The start's fingerprint may take some games to make, so only a checkpoint asks for it."""
        saved = None if self.checkpoint is None else {**settings, "start": fingerprint(start)}
        return run_chunks(task, total, size, settings=saved, **self._asdict(), **options)
