"""What a run can draw on: the folders that ship with the library, and the machine's memory."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tsurolab.errors import BadFile, TooLarge, rounded

_PACKAGE = Path(__file__).resolve().parent.parent
_ALWAYS_FITS = 10**8  # bytes, below which the system is not asked


def shipped(folder: str) -> Path:
    """`data`, `notebooks` or `proofs`: inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def data_path(name: str) -> Path:
    """A file or folder under `data/`."""
    return shipped("data") / name


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    """Whatever goes wrong in reading one of our own files is that file's fault."""
    try:
        yield
    except BadFile:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise BadFile(f"cannot read {file}: {getattr(error, 'strerror', error)}") from error


def check_memory(what: str, needed: int) -> None:
    """Refuse at once work that needs more bytes than this process can have."""
    if needed > _ALWAYS_FITS and needed > (room := _free_memory()):
        sizes = f"about {rounded(needed // 10**6)} MB of memory, and {rounded(room // 10**6)} MB are free"
        raise TooLarge(f"{what} would need {sizes}")


def _free_memory() -> int:
    import psutil

    process, limits = psutil.Process(), [psutil.virtual_memory().available]
    with suppress(AttributeError):  # `ulimit -v`, which psutil reads only on Linux
        if (cap := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(cap - process.memory_info().vms)
    with suppress(OSError, ValueError):  # a container's cap, as on JupyterHub
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) - process.memory_info().rss)
    return max(0, int(min(limits)))
