"""Reading and writing the stored results in `data/`. A result's name is its path there, without `.json`."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from tsurolab.errors import BadFile
from tsurolab.runner.files import PathLike, as_path, write_file
from tsurolab.runner.resources import blaming, data_path

T = TypeVar("T")
Record = dict[str, Any]  # what one file holds
Bulk = Callable[[str], dict[str, Any]]  # from a name for a checkpoint, the `workers` and `checkpoint` of a run

# The format and version of each folder, or of one file. The reduction's files name no format.
FORMATS = {
    "complexity": ("tsurolab complexity results", 1),
    "index": ("tsurolab index of results", 1),
    "paths/box_sample": ("tsurolab-box-sample", 1),
    "paths/expected_loops": ("tsurolab-expected-loops", 1),
    "play": ("tsurolab play table", 1),
    "play/evaluation": ("tsurolab evaluation", 1),
    "reduction": (None, 1),
    "seas": ("tsurolab comparison", 1),
    "solved": ("tsurolab solved set-ups", 1),
    "witnesses": ("tsurolab-witness", 1),
}

_opened: ContextVar[tuple[set[str], ...]] = ContextVar("opened", default=())


@contextmanager
def recording_reads() -> Iterator[set[str]]:
    """Yields a set that gathers the files of `data/` which the block reads, or tries to, by their paths there."""
    files: set[str] = set()
    token = _opened.set((*_opened.get(), files))
    try:
        yield files
    finally:
        _opened.reset(token)


def record_reads(*names: str) -> None:
    for files in _opened.get():
        files.update(names)


class _Members(dict[str, Any]):
    """A JSON object that blames its file for a member that it lacks, however much later that is asked for."""

    def __init__(self, members: Record, file: Path) -> None:
        super().__init__(members)
        self.file = file

    def __missing__(self, key: str) -> NoReturn:
        raise BadFile(f"{self.file} has no {key!r}")


def path_of(name: str, folder: PathLike | None = None) -> Path:
    """A result's file in `data/`, or in another `folder`."""
    return data_path(f"{name}.json") if folder is None else as_path(folder) / f"{name.rpartition('/')[2]}.json"


def header(name: str) -> Record:
    format, version = FORMATS.get(name) or FORMATS[name.partition("/")[0]]
    return ({"format": format} if format else {}) | {"version": version}


def read(name: str, decode: Callable[[Record], T], path: PathLike | None = None) -> T:
    """What `decode` makes of a stored result, or of the file of the same format at `path`."""
    file = path_of(name) if path is None else as_path(path)
    if path is None and name != "index":  # which holds no result
        record_reads(f"{name}.json")
    with blaming(file):
        record = _parsed(file.read_bytes(), file)
        for key, ours in header(name).items():
            if record[key] != ours:
                raise ValueError(f"its {key} is {record[key]!r}, and this release reads {ours!r}")
        return decode(record)


def reference(name: str) -> Any:
    """A JSON file of other people's results, which has no version of ours; a `.jsonl` file as a list."""
    record_reads(f"reference/{name}")
    with blaming(file := data_path(f"reference/{name}")):
        text = file.read_bytes()
        return [_parsed(line, file) for line in text.splitlines()] if name.endswith(".jsonl") else _parsed(text, file)


def _parsed(text: bytes, file: Path) -> Any:
    return json.loads(text, object_hook=lambda members: _Members(members, file))


def write(name: str, record: Record, path: PathLike) -> Path:
    text = json.dumps(header(name) | record, indent=1)
    flat_lists = re.sub(r"\[\n[^][{}]*\]", lambda found: re.sub(r"\n *", "", found[0].replace(",\n", ", \n")), text)
    return write_file(path, flat_lists + "\n")


def index(prefix: str = "") -> dict[str, Record]:
    """The results that we made whose names begin so, each with the `cpu_seconds` that it takes to remake."""
    return read(
        "index", lambda record: {name: row for name, row in record["results"].items() if name.startswith(prefix)}
    )


def command(name: str) -> str:
    return f"tsurolab remake {name}"
