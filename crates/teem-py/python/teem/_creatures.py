"""Creatures as a NumPy array of records, and what has been changed in one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def array(buffer: bytearray, words: list[str], columns: list[tuple[str, str]]) -> NDArray[np.void]:
    """From a number for each entry, of which some point to `words`, and NaN is none."""
    numbers = np.frombuffer(buffer, np.float64).reshape(-1, len(columns))
    names = np.array(words, np.str_)
    kinds = {"Names": names.dtype.str, "Numbers": "f8", "Counts": "u4"}
    dtype = [
        (name, "i8" if (name, holds) == ("life", "Counts") else kinds[holds])
        for name, holds in columns
    ]
    creatures = np.empty(len(numbers), dtype)
    for (name, holds), column in zip(columns, numbers.T, strict=True):
        if holds == "Names":
            creatures[name] = names[np.nan_to_num(column).astype(np.intp)]
        else:
            creatures[name] = np.nan_to_num(column, nan=-1) if holds == "Counts" else column
    return creatures


def changes(
    now: NDArray[np.void], wanted: NDArray[np.void], materials: Sequence[str]
) -> list[tuple[str, list[int], list[float]]]:
    """For each column that differs: its name, the ids for which it does, and their new values."""
    names = getattr(getattr(wanted, "dtype", None), "names", None) or ()
    if "id" not in names:
        raise TypeError(
            "set_creatures takes an array of records with an `id`, as creatures() gives"
        )
    wanted = np.atleast_1d(wanted)
    ids = wanted["id"]
    if len(unknown := np.setdiff1d(ids, now["id"])):
        raise ValueError(f"no living creature has the id {unknown[0]}")
    if len(np.unique(ids)) != len(ids):
        raise ValueError("an id comes twice")
    before = now[np.searchsorted(now["id"], ids)]
    found = []
    for name in names:
        if name not in (now.dtype.names or ()):
            raise ValueError(f"creatures have no column `{name}`")
        old, new = before[name], wanted[name]
        differs = old != new
        if old.dtype.kind == "f":
            differs &= ~(np.isnan(old) & np.isnan(new))
        values = new[differs].tolist()
        if name == "carrying":
            values = [_material(load or "air", materials) for load in values]
        elif values and old.dtype.kind == "U":
            raise ValueError(f"`{name}` cannot be written")
        if values:
            found.append((name, ids[differs].tolist(), values))
    return found


def _material(name: str, materials: Sequence[str]) -> int:
    if name not in materials:
        raise ValueError(f"carrying: there is no material `{name}`")
    return materials.index(name)
