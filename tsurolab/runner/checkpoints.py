"""Checkpoints: the finished chunks of a run, in an SQLite file that survives `kill -9`."""

import io
import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsurolab.errors import BadFile, shown
from tsurolab.runner.files import PathLike, as_path, replacing

Chunk = dict[str, NDArray[Any]]

FORMAT = "tsurolab checkpoint"
VERSION = 1
COMMIT_SECONDS = 1.0


def to_bytes(chunk: Chunk) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **chunk)
    return buffer.getvalue()


def from_bytes(blob: bytes) -> Chunk:
    with np.load(io.BytesIO(blob), allow_pickle=False) as arrays:
        return dict(arrays)


class Checkpoint:
    """Numbered chunks of arrays, valid only for the settings that the file was made with."""

    def __init__(self, path: PathLike, settings: Mapping[str, object]) -> None:
        self.path = as_path(path)
        wanted = json.dumps(settings, sort_keys=True)
        # Chunks wait here, not in an open transaction, whose lock would outlive Ctrl-C in a notebook.
        self._unsaved: dict[int, bytes | None] = {}  # None for one to delete
        self._lock = threading.RLock()  # tasks write their notes from threads of their own
        with self._guarded():
            if not self.path.exists() or self.path.stat().st_size == 0:
                self._create(wanted)
            self._db = sqlite3.connect(self.path, check_same_thread=False)  # any thread may collect a dropped run
        try:
            with self._guarded():
                self._check_settings(wanted)
                self.finished = self._check_chunks()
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
            self.finished.add(number)
            self.commit_if_due()

    def __delitem__(self, number: int) -> None:
        with self._lock:
            self._unsaved[number] = None
            self.finished.remove(number)

    def commit_if_due(self) -> None:
        if time.monotonic() - self._committed >= COMMIT_SECONDS:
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
            self._committed = time.monotonic()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadFile(f"cannot use the checkpoint {self.path}: {error.strerror or error}") from error
        except (sqlite3.Error, TypeError, IndexError, UnicodeDecodeError, MemoryError) as error:
            if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise BadFile(f"cannot use the checkpoint {self.path}: {error}") from error
            raise self._damaged(str(error)) from error

    def _damaged(self, cause: str) -> BadFile:
        return BadFile(f"{self.path} is damaged or is no checkpoint ({cause}); it is left as it is")

    def _create(self, settings: str) -> None:
        with replacing(self.path) as scratch, closing(sqlite3.connect(scratch)) as db:
            db.execute("PRAGMA auto_vacuum = FULL")  # the file shrinks when notes are dropped
            db.execute("CREATE TABLE run (format TEXT, version INTEGER, settings TEXT, crc INTEGER)")
            db.execute("CREATE TABLE chunks (number INTEGER PRIMARY KEY, crc INTEGER, arrays BLOB)")
            db.execute(
                "INSERT INTO run VALUES (?, ?, ?, ?)", (FORMAT, VERSION, settings, zlib.crc32(settings.encode()))
            )
            db.commit()

    def _check_settings(self, wanted: str) -> None:
        name, version, settings, crc = self._db.execute(
            "SELECT format, version, CAST(settings AS BLOB), crc FROM run"
        ).fetchall()[0]
        if name != FORMAT or zlib.crc32(settings) != crc:
            raise self._damaged("its settings fail their checksum")
        if version != VERSION:
            raise BadFile(f"{self.path} has checkpoint format {version}, and this tsurolab reads format {VERSION}")
        old, new = json.loads(settings), json.loads(wanted)
        changes = [
            f"{key} was {shown(old.get(key), 200)} and is now {shown(new.get(key), 200)}"
            for key in sorted(old.keys() | new.keys())
            if old.get(key) != new.get(key)
        ]
        if changes:
            raise BadFile(f"{self.path} is a checkpoint of other settings ({'; '.join(changes)}); it is left as it is")

    def _check_chunks(self) -> set[int]:
        if self._db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise self._damaged("its pages do not fit together")
        finished = set()
        for number, crc, blob in self._db.execute("SELECT number, crc, arrays FROM chunks"):
            if zlib.crc32(blob, number) != crc:
                raise self._damaged(f"chunk {number} fails its checksum")
            finished.add(number)
        return finished
