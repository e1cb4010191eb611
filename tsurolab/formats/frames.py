"""Any result as a DataFrame."""

import numbers
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
import pandas as pd

from tsurolab.errors import BadValue, as_list, shown
from tsurolab.formats.cells import is_number, is_sympy
from tsurolab.formats.record import as_record
from tsurolab.games.protocol import CHANCE
from tsurolab.runner.keyed import Keyed
from tsurolab.tiles.tile import Tile


def as_frame(result: Any, columns: Sequence[str] | None = None, *, summary: bool = False) -> pd.DataFrame:
    """With `summary`, a result that shows a notebook less than its whole table gives just that."""
    if summary and columns is None and not isinstance(result, pd.DataFrame | pd.Series):
        result = result.summary() if callable(getattr(result, "summary", None)) else result
    frame = _frame(result)
    if frame is None or not len(frame.columns):
        raise BadValue(
            f"a table is a DataFrame with columns, a dict, a list or a result that has one, not {shown(result)}"
        )
    if columns is None:
        return frame
    if not (names := as_list("columns", columns, "column names")):
        raise BadValue("columns must name at least one column")
    for name in names:
        if not isinstance(name, Hashable) or name not in set(frame.columns):
            raise BadValue(f"the table has no column {shown(name)}; it has {shown(list(frame.columns), 200)}")
    return frame[names]


def is_default(index: pd.Index) -> bool:
    """Whether an index is the numbering that pandas gives to rows by itself."""
    return isinstance(index, pd.RangeIndex) and index.name is None and index.equals(pd.RangeIndex(len(index)))


def _frame(result: Any) -> pd.DataFrame | None:
    if isinstance(result, pd.DataFrame):
        return result
    if isinstance(result, type):
        return None
    if isinstance(result, pd.Series) and result.name is None and is_default(result.index):
        # It is no table's column, so its index may be the keys 0, 1, 2, ... of a dict, which pandas makes a range.
        return result.set_axis(result.index.astype(object)).to_frame()
    if is_sympy(result):
        return pd.DataFrame(result.tolist()) if result.is_Matrix else pd.DataFrame({"value": _column([result])})
    for name in ("to_frame", "table", "numbers", "data"):  # the last is a pandas Styler's
        if name != "data" or type(result).__name__ == "Styler":
            found = getattr(result, name, None)
            if isinstance(found := found() if callable(found) else found, pd.DataFrame):
                return found
    if any(hasattr(result, name) for name in ("moves", "record", "draws")):
        game = as_record(result)
        movers = ["chance" if state.player == CHANCE else state.player for state in game.states[:-1]]
        return pd.DataFrame({"player": movers, "move": game.moves}, pd.RangeIndex(1, len(movers) + 1, name="ply"))
    if isinstance(result, Mapping):
        return _of_mapping(result) if result else None
    if figures := _figures(result):
        return pd.Series(figures, dtype=object).rename_axis("figure").to_frame("value")
    if isinstance(result, list | tuple | range) or (isinstance(result, np.ndarray) and result.ndim in (1, 2)):
        return _of_rows(list(result)) if len(result) else None
    return None


def _column(values: list[Any]) -> Any:
    return np.fromiter(values, object, len(values))  # pandas would round large whole numbers, and unpack tuples


def _of_mapping(result: Mapping[Any, Any]) -> pd.DataFrame:
    values = list(result.values())
    if all(isinstance(value, pd.Series) for value in values):
        return pd.DataFrame({name: column.astype(object) for name, column in result.items()})
    if all(type(value) in (list, np.ndarray) for value in values) and len(set(map(len, values))) == 1:
        return pd.DataFrame({name: _column(list(column)) for name, column in result.items()})
    parts = {len(key) if type(key) is tuple else 1 for key in result}
    index = Keyed(result, keys=("",) * (max(parts) if len(parts) == 1 else 1)).to_frame().index
    return _of_rows(values).set_axis(index)


def _of_rows(rows: list[Any]) -> pd.DataFrame:
    if all(isinstance(row, Tile) for row in rows):
        return pd.DataFrame({"tile": _column(rows)})
    records = [row if isinstance(row, Mapping) else _figures(row) for row in rows]
    if not all(records):
        if not all(type(row) in (list, tuple, np.ndarray) for row in rows):
            return pd.DataFrame({"value": _column(rows)}, pd.Index(range(len(rows)), dtype=object))
        records = [dict(enumerate(row)) for row in rows]
    names = dict.fromkeys(name for record in records for name in record)
    return pd.DataFrame({name: _column([record.get(name) for record in records]) for name in names})


def _figures(result: Any) -> dict[str, Any]:
    """The numbers, texts, formulas and intervals of a dataclass or a named tuple."""
    if isinstance(result, tuple):
        names = list(getattr(result, "_fields", ()))
    else:
        names = [field.name for field in fields(result)] if is_dataclass(result) else []
    if not names or isinstance(result, type):
        return {}
    names += [name for name, member in vars(type(result)).items() if isinstance(member, property)]
    figures = {name: getattr(result, name) for name in names if not name.startswith("_")}
    ends = figures.get("interval")
    if type(ends) is tuple and len(ends) == 2 and all(isinstance(end, float) for end in ends) and ends[0] <= ends[1]:
        figures["interval"] = pd.Interval(ends[0], ends[1], "both")
    return {name: value for name, value in figures.items() if _is_plain(value)}


def _is_plain(value: object) -> bool:
    if type(value) is tuple:
        return all(map(is_number, value))
    return isinstance(value, numbers.Real | str | pd.Interval | None) or is_sympy(value)
