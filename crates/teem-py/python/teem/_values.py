"""Python's values as teem takes them."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

Path: TypeAlias = str | os.PathLike[str]
Point: TypeAlias = Iterable[float]
"""(x, y) in cells, whole or not."""
Keys: TypeAlias = Mapping[str, object]
"""Values by their dotted scene keys."""

_WORD = re.compile(r"(?!(?:true|false|inf|nan)$)[a-z][\w./-]*", re.IGNORECASE | re.ASCII)


def spelled(value: object) -> str:
    """The value as ``--set`` takes it. A plain word needs no quotes there."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    return value if isinstance(value, str) and _WORD.fullmatch(value) else _toml(value)


def _toml(value: object) -> str:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{_toml(key)}={_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ",".join(map(_toml, value)) + "]"
    raise TypeError(f"no scene key takes {value!r}: give a number, bool, text, list or dict")


def assignments(keys: Keys | None, seed: int | None) -> list[str]:
    """Each key as ``KEY=VALUE``, and last the seed."""
    if not isinstance(keys, Mapping | None):
        raise TypeError(f"keys are a dict such as {{'species.ant.count': 9}}, and not {keys!r}")
    pairs = [*(keys or {}).items(), *([] if seed is None else [("seed", seed)])]
    return [f"{key}={spelled(value)}" for key, value in pairs]


def listed(key: str, values: Iterable[object]) -> list[object]:
    """The values to try for a key. Text is iterable too, but is never meant so."""
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"vary: `{key}` needs a list of values, such as [{values!r}]")
    return list(values)


def natural(name: str, number: float, bits: int = 64) -> int:
    """A whole number of any type as an `int`. Refuses by name what an unsigned one cannot hold."""
    if not 0 <= number < 1 << bits:
        raise ValueError(f"{name}: {number} is outside 0 to {(1 << bits) - 1}")
    if number != int(number):
        raise ValueError(f"{name}: {number} is not a whole number")
    return int(number)


def natural_or_none(name: str, number: float | None) -> int | None:
    """As `natural`, for what may be left out."""
    return None if number is None else natural(name, number)


def cell(name: str, point: Point) -> tuple[int, int]:
    """The cell that a point lies in."""
    parts = [float(part) for part in point]
    if len(parts) != 2 or not all(-(2**31) <= part < 2**31 for part in parts):
        raise ValueError(f"{name}: {point!r} is not a point (x, y) within 2**31 cells of (0, 0)")
    return math.floor(parts[0]), math.floor(parts[1])


def plain(number: float) -> float:
    """A count as an `int`."""
    return int(number) if number.is_integer() else number
