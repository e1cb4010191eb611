"""Reading text however it was saved, and writing files whole or not at all."""

import os
import secrets
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tsurolab.errors import BadFile, TooLarge, shown

PathLike = str | os.PathLike[str]

# With "ascii" among them, plausible UTF-8 is taken at once, and Windows-1252 does not compete with it.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def as_path(path: PathLike) -> Path:
    """A user's file name, with `~` expanded."""
    with suppress(TypeError, UnicodeEncodeError):
        if b"\0" not in os.fsencode(path):
            return Path(os.path.expanduser(path))
    raise BadFile(f"path must be a file name, not {shown(path)}")


def read_text(path: PathLike, limit: int) -> str:
    """A file of at most `limit` bytes, in UTF-8, UTF-16, UTF-32 or Windows-1252, with Unix line ends."""
    from charset_normalizer import from_bytes  # most programs read no file, and should not wait for it

    try:
        with as_path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"cannot read {path}: {error.strerror}") from error
    if len(raw) > limit:
        raise TooLarge(f"{path} is larger than the limit of {limit:,} bytes")
    # Our files are mostly digits and signs, which the usual threshold takes for noise.
    readings = [found for found in from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1.0) if "\0" not in str(found)]
    if not readings:
        raise BadFile(f"{path} is not a text file in UTF-8, UTF-16 or Windows-1252")
    text = str(max(readings, key=lambda found: "utf_8" in found.could_be_from_charset))  # it is valid by no accident
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has finished without error."""
    target = Path(os.path.realpath(as_path(path)))
    scratch = target.parent / f".{secrets.token_hex(6)}.part{target.suffix}"
    try:
        if target.exists() and not target.is_file():  # renaming over a device or a pipe would destroy it
            raise BadFile(f"cannot write {path}: it is {'a directory' if target.is_dir() else 'not an ordinary file'}")
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # a private file stays private
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise BadFile(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_file(path: PathLike, content: str | bytes) -> Path:
    """Write bytes, or text as UTF-8, whole or not at all."""
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
    return as_path(path)


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write files that belong together. None is replaced until all are written, and Ctrl-C then waits for the last."""
    with ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(replacing(path)).write_bytes(content.encode() if isinstance(content, str) else content)
        with _ctrl_c_held():
            stack.close()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    heard = []
    handler = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if heard:
        signal.raise_signal(signal.SIGINT)


def check_folder(path: PathLike) -> Path:
    """Make a folder and prove that it can be written, before long work depends on it."""
    folder = as_path(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadFile(f"cannot write to the folder {path}: {cause}") from error
    return folder
