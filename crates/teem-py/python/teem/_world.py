"""A running world."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _creatures, _native
from ._scene import Scene, opened
from ._values import Keys, Path, Point, assignments, cell, natural, natural_or_none, plain

Backend: TypeAlias = Literal["cpu", "gpu", "plain"]

_KINDS = {"bool": np.bool_, "int": np.int32, "float": np.float64}
_NOTEBOOK_SIDE = 1024
_LARGEST_NOTEBOOK_SCALE = 16


class World:
    """A scene in motion. It works without the GIL, pickles, and shows itself in a notebook."""

    def __init__(
        self, scene: Scene | Path, *, backend: Backend = "cpu", threads: int | None = None
    ) -> None:
        """The scene's start, or the moment that a save holds. By default it uses every core."""
        threads = natural_or_none("threads", threads)
        self._backend, self._threads = backend, threads
        self._native = _native.World(opened(scene)._native, backend, threads)
        for notice in self._native.notices():
            warnings.warn(notice, stacklevel=2)

    @property
    def scene(self) -> Scene:
        """The scene that it runs."""
        return Scene._around(self._native.scene())

    @property
    def tick(self) -> int:
        """How many ticks have passed since the scene's start."""
        return self._native.tick()

    @property
    def stopped(self) -> bool:
        """Whether the scene's ``@stop`` was true after the last tick."""
        return self._native.has_stopped()

    def run(self, ticks: int = 1) -> None:
        """Runs that many ticks, or up to the scene's ``@stop``. It can go on from there.

        Ctrl-C stops it too, at a whole tick.
        """
        self._native.run(natural("ticks", ticks))

    def paint(
        self,
        element: str,
        at: Point,
        size: int = 1,
        *,
        to: Point | None = None,
        count: int | None = None,
    ) -> None:
        """Covers the cells closer than `size` to the point (x, y), or to the line up to `to`.

        A point stands for the cell that it lies in, so a creature's position will do.
        The element is a material, a field, ``"erase"`` for matter, ``"remove"`` for creatures, or
        a species. That brings `count` creatures, by default `size`, as far as its budget allows.
        """
        size = natural("size", size, 32)
        count = natural("count", size if count is None else count, 32)
        start = cell("at", at)
        end = start if to is None else cell("to", to)
        self._native.paint_line(element, (start, end), size, count)

    def paint_rect(self, element: str, at: Point, size: tuple[int, int], *, count: int = 1) -> None:
        """As `paint`, for a rectangle of (width, height) from its top left cell."""
        width, height = (natural("size", side, 32) for side in size)
        count = natural("count", count, 32)
        self._native.paint_rect(element, cell("at", at), (width, height), count)

    def hash(self) -> str:
        """The state's hash in 16 hex digits, as the command line prints it."""
        return f"{self._native.hash():016x}"

    def metrics(self) -> dict[str, float]:
        """The scene's figures at this tick."""
        return {name: plain(value) for name, value in self._native.metrics()}

    def cells(self) -> NDArray[np.uint8]:
        """Each cell's place in `Scene.materials`, indexed ``[y, x]``. Like all arrays, a copy."""
        return np.frombuffer(self._native.cells(), np.uint8).reshape(-1, self.scene.size[0])

    def map(self) -> str:
        """The cells as a text map."""
        return self._native.map()

    def field(self, name: str) -> NDArray[np.float32]:
        """A field's levels, indexed ``[y, x]``."""
        return np.frombuffer(self._native.field(name), np.float32).reshape(-1, self.scene.size[0])

    def creatures(self) -> NDArray[np.void]:
        """A record for each living creature, in order of id, with the columns of ``creatures.csv``.

        `life` is -1 for one that is not mortal. `carrying` and `drive` are empty for none.
        A column of state that its species lacks is NaN.
        """
        return _creatures.array(*self._native.creatures())

    def variable(self, name: str) -> NDArray[Any]:
        """A cell variable, indexed ``[y, x]``, as bools, ints or floats.

        One of plots is called ``plot.NAME``, and has a value for every 8 by 8 cells.
        """
        buffer, kind = self._native.variable(name)
        values = np.frombuffer(buffer, np.float64).reshape(self._native.shape(name))
        return values.astype(_KINDS[kind])

    def set(self, keys: Keys) -> None:
        """Changes keys in mid-run, as in ``world.set({"params.regrow": 10})``."""
        self._native.set(assignments(keys, None))

    def set_creatures(self, creatures: NDArray[np.void]) -> None:
        """Writes back what `creatures` gave, or some of its rows and columns, by their `id`.

        Only what differs is written. If any of it is impossible, nothing changes.
        """
        changes = _creatures.changes(self.creatures(), creatures, self.scene.materials)
        self._native.set_creatures(changes)

    def set_variable(self, name: str, values: ArrayLike) -> None:
        """Replaces a cell variable with an array indexed ``[y, x]``, or with one value."""
        self._native.set_variable(name, self._grid(name, values).tobytes())

    def set_field(self, name: str, levels: ArrayLike) -> None:
        """The same for a field's levels, from 0 to 4000. A wall holds none."""
        self._native.set_field(name, self._grid(name, levels).tobytes())

    def set_cells(self, cells: ArrayLike) -> None:
        """The same for each cell's place in `Scene.materials`. One that changes is as if painted."""
        grid = self._grid("cells", cells)
        known = len(self.scene.materials)
        if not np.isin(grid, range(known)).all():
            raise ValueError(f"cells: a material is a whole number from 0 to {known - 1}")
        self._native.set_cells(grid.astype(np.uint8).tobytes())

    def _grid(self, name: str, values: ArrayLike) -> NDArray[np.float64]:
        grid, shape = np.asarray(values, np.float64), self._native.shape(name)
        if grid.shape not in {(), shape}:
            raise ValueError(f"{name}: this has the shape {grid.shape}, and the world {shape}")
        return np.broadcast_to(grid, shape)

    def picture(self, scale: int = 1) -> NDArray[np.uint8]:
        """The frame at `scale` pixels to a cell, as RGBA indexed ``[y, x, channel]``."""
        pixels, width, height = self._native.picture(natural("scale", scale, 32))
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)

    def to_png(self, scale: int = 1) -> bytes:
        """The frame as the bytes of a PNG file."""
        return self._native.to_png(natural("scale", scale, 32))

    def to_save(self) -> bytes:
        """The bytes of a save, from which `Scene.from_save` continues exactly."""
        return self._native.to_save()

    def save(self, path: Path) -> None:
        """Writes a ``.teem`` save. A failure leaves an earlier file of that name intact."""
        self._native.save(path)

    def share(self, path: Path) -> None:
        """Writes a ``.teemrun``: its scene and all that was done to it, which replay to here."""
        self._native.share(path)

    def _repr_png_(self) -> bytes:
        fitting = _NOTEBOOK_SIDE // max(self.scene.size[:2])
        return self.to_png(min(max(fitting, 1), _LARGEST_NOTEBOOK_SCALE))

    def __repr__(self) -> str:
        return f"<teem.World {self.scene.name} at tick {self.tick} on {self._backend}>"

    def __reduce__(self) -> tuple[Callable[..., World], tuple[object, ...]]:
        return _unpickle, (self.to_save(), self._backend, self._threads)


def _unpickle(save: bytes, backend: Backend, threads: int | None) -> World:
    """Stored pickles name this function, so it keeps its name, its place and its arguments."""
    return World(Scene.from_save(save), backend=backend, threads=threads)
