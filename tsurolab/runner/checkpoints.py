"""Checkpoints: the finished chunks of a run, in an SQLite file that survives `kill -9`.

Table `run` holds the format, its version and the settings as JSON. Table `chunks` holds each chunk as numpy's `.npz`,
with no pickle. Both have checksums. Negative numbers hold partial checkpoints, and those past the end a pilot run.
"""

import io
import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadFile
from tsurolab.runner.files import PathLike, as_path
from tsurolab.runner.identity import NAME, RELEASE, NamedRun, Sampled, check_same_work

Chunk = dict[str, NDArray[Any]]

FORMAT = "tsurolab checkpoint"
VERSION = 1
REVISION = 1  # SQLite's user_version. The first release, whose kernels took fewer games, left it at 0
COMMIT_SECONDS = 1.0
MOST_UNSAVED = 2**24  # bytes
_CAUSES = {  # where SQLite's own words would mislead
    sqlite3.SQLITE_BUSY: "another run is writing to it; run one at a time",
    sqlite3.SQLITE_READONLY_DBMOVED: "another run or program has deleted or replaced it",
}


def to_bytes(chunk: Chunk) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **chunk)
    return buffer.getvalue()


def from_bytes(blob: bytes) -> Chunk:
    with np.load(io.BytesIO(blob), allow_pickle=False) as arrays:
        return dict(arrays)


def _with_checksum(settings: Mapping[str, object]) -> tuple[str, int]:
    text = json.dumps(settings, sort_keys=True)
    return text, zlib.crc32(text.encode())


def is_of_first_release(path: PathLike | None) -> bool:
    """Whether the first release began this checkpoint. Opening it reports any fault."""
    with suppress(OSError, sqlite3.Error):
        if path is not None and as_path(path).is_file():
            with closing(sqlite3.connect(as_path(path))) as db:
                return bool(db.execute("SELECT 1 FROM run, pragma_user_version WHERE user_version = 0").fetchall())
    return False


class Checkpoint:
    """Numbered chunks of arrays, valid only for the `settings` that the file was made with.

    Settings whose keys are in `hints` do not change the result, so the file's own values stand.
    """

    def __init__(self, path: PathLike, settings: Mapping[str, object], hints: Collection[str] = ()) -> None:
        self.path = as_path(path)
        wanted = {**settings, NAME: path.name} if isinstance(path, NamedRun) else {**settings}
        for setting in settings.values():
            if isinstance(setting, Sampled) and setting.release:
                wanted[RELEASE] = setting.release
        # Chunks wait here, not in an open transaction, whose lock would outlive Ctrl-C in a notebook.
        self._unsaved: dict[int, bytes | None] = {}  # None for one to delete
        self._unsaved_bytes = 0
        self._lock = threading.RLock()  # tasks write their records from threads of their own
        with self._guarded():
            if self.path.exists() and not self.path.is_file():
                raise BadFile(f"cannot use the checkpoint {self.path}: it is not an ordinary file")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False)  # any thread may collect a dropped run
        try:
            with self._guarded():
                self._create_if_empty(wanted)
                self.settings = self._stored_settings()
                self.finished = self._check_chunks()
            wanted |= {key: self.settings[key] for key in hints if key in self.settings}
            check_same_work(self.path, self.settings, wanted, bool(self.finished))
            if wanted.keys() - self.settings.keys():
                with self._guarded(), self._db:
                    self._db.execute("UPDATE run SET settings = ?, crc = ?", _with_checksum(wanted))
        except BaseException:
            self._db.close()
            raise
        self._committed = time.monotonic()

    def __getitem__(self, number: int) -> Chunk:
        with self._lock, self._guarded():
            query = "SELECT number, arrays FROM chunks WHERE number = ?"
            blob = self._unsaved.get(number) or dict(self._db.execute(query, (number,))).get(number)
            if blob is None:
                raise BadFile(f"another run has changed the checkpoint {self.path}; run one at a time")
            return from_bytes(blob)

    def __setitem__(self, number: int, chunk: Chunk) -> None:
        blob = to_bytes(chunk)
        with self._lock:
            self._unsaved[number] = blob
            self._unsaved_bytes += len(blob)
            self.finished.add(number)
            self.commit_if_due()

    def __delitem__(self, number: int) -> None:
        with self._lock:
            self._unsaved[number] = None
            self.finished.remove(number)

    def commit_if_due(self) -> None:
        if time.monotonic() - self._committed >= COMMIT_SECONDS or self._unsaved_bytes > MOST_UNSAVED:
            self._commit()

    def close(self) -> None:
        with self._lock, closing(self._db):
            self._commit()

    def _commit(self) -> None:
        with self._lock:
            rows = [(number, zlib.crc32(blob, number), blob) for number, blob in self._unsaved.items() if blob]
            gone = [(number,) for number, blob in self._unsaved.items() if not blob]
            if self._unsaved:
                with self._guarded(), self._db:
                    self._db.executemany("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?)", rows)
                    self._db.executemany("DELETE FROM chunks WHERE number = ?", gone)
            self._unsaved.clear()
            self._committed, self._unsaved_bytes = time.monotonic(), 0

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadFile(f"cannot use the checkpoint {self.path}: {error.strerror or error}") from error
        except (sqlite3.Error, TypeError, IndexError, UnicodeDecodeError, MemoryError) as error:
            if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                cause = _CAUSES.get(error.sqlite_errorcode, error)
                raise BadFile(f"cannot use the checkpoint {self.path}: {cause}") from error
            raise self._damaged(str(error)) from error

    def _damaged(self, cause: str) -> BadFile:
        return BadFile(f"{self.path} is damaged or is no checkpoint ({cause}); it is left as it is")

    def _create_if_empty(self, settings: Mapping[str, object]) -> None:
        """In one transaction, so that of two runs that begin at once, the second finds the first one's file."""
        db = self._db
        if db.execute("SELECT name FROM sqlite_master").fetchall() or db.execute("PRAGMA page_count").fetchone()[0] > 1:
            return
        if self.path.stat().st_size == 1:  # which SQLite takes for an empty file
            raise self._damaged("it is too short")
        db.execute("PRAGMA auto_vacuum = FULL")  # the file shrinks when partial checkpoints are dropped
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("SELECT name FROM sqlite_master").fetchall():
                db.execute(f"PRAGMA user_version = {REVISION}")
                db.execute("CREATE TABLE run (format TEXT, version INTEGER, settings TEXT, crc INTEGER)")
                db.execute("CREATE TABLE chunks (number INTEGER PRIMARY KEY, crc INTEGER, arrays BLOB)")
                db.execute("INSERT INTO run VALUES (?, ?, ?, ?)", (FORMAT, VERSION, *_with_checksum(settings)))

    def _stored_settings(self) -> dict[str, Any]:
        name, version, settings, crc = self._db.execute(
            "SELECT format, version, CAST(settings AS BLOB), crc FROM run"
        ).fetchall()[0]
        if name != FORMAT or zlib.crc32(settings) != crc:
            raise self._damaged("its settings fail their checksum")
        if version != VERSION:
            raise BadFile(f"{self.path} has checkpoint format {version}, and this tsurolab reads format {VERSION}")
        return dict(json.loads(settings))

    def _check_chunks(self) -> set[int]:
        if self._db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise self._damaged("its pages do not fit together")
        finished = set()
        for number, crc, blob in self._db.execute("SELECT number, crc, arrays FROM chunks"):
            if zlib.crc32(blob, number) != crc:
                raise self._damaged(f"chunk {number} fails its checksum")
            finished.add(number)
        return finished
