"""What every reader does around its parser: it names the file in each error and warning."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tsurolab.errors import BadFile, BadValue, TsurolabError, depth_in_library, one_of
from tsurolab.runner.files import PathLike, as_path
from tsurolab.runner.resources import data_path


def sample_file(name: str) -> Path:
    """One of the sample inputs that come with the library.

    >>> sample_file("tiles.csv").exists()
    True
    """
    folder = data_path("samples")
    one_of("name", name, *sorted(path.name for path in folder.iterdir()))
    return folder / name


class FileWarning(UserWarning):
    """A file was read, but something in it deserves a look.

    >>> issubclass(FileWarning, UserWarning)
    True
    """


@contextmanager
def reading(path: PathLike) -> Iterator[Callable[[str], None]]:
    """Yield a function that takes warnings. They are issued only if the file is read to the end."""
    messages: list[str] = []
    try:
        yield messages.append
    except TsurolabError as error:
        kind = BadFile if isinstance(error, BadValue | BadFile) else type(error)
        raise kind(f"{path}: {error}") from None
    for message in messages:
        warnings.warn(f"{as_path(path).name}: {message}", FileWarning, stacklevel=depth_in_library())
