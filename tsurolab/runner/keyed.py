"""A dict that knows what its keys and values are called."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import pandas as pd

K = TypeVar("K")
V = TypeVar("V")


class Keyed(dict[K, V]):
    """An ordinary dict, which a notebook shows as a table. With several `keys`, each key is a tuple of that many."""

    def __init__(
        self, items: Mapping[K, V] | Iterable[tuple[K, V]] = (), keys: tuple[str, ...] = ("",), value: str = "value"
    ) -> None:
        super().__init__(items)
        self.headings = keys, value

    def to_frame(self) -> "pd.DataFrame":
        """A row for each key, with the values exact."""
        import numpy as np
        import pandas as pd

        (keys, value), size = self.headings, len(self)
        parts = zip(*self, strict=True) if len(keys) > 1 and self else [self] * len(keys)
        levels = [pd.Index(np.fromiter(part, object, size), dtype=object, tupleize_cols=False) for part in parts]
        index = pd.MultiIndex.from_arrays(levels, names=keys) if len(keys) > 1 else levels[0].rename(keys[0])
        return pd.DataFrame({value: np.fromiter(self.values(), object, size)}, index)

    def _repr_html_(self) -> str:
        return self.to_frame().reset_index().map(str).to_html(index=False, max_rows=40, border=0)
