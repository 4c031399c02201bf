"""A world's description."""

from __future__ import annotations

from collections.abc import Callable

from . import _native
from ._values import Keys, Path, assignments


def scenes() -> dict[str, str]:
    """The built-in scenes as commented TOML, by name."""
    return dict(_native.built_in_scenes())


class Scene:
    """A world's shape, materials, fields, species and scripted edits. It never changes.

    It pickles, with the contents of the files that it was read from.
    """

    def __init__(self, source: Path, set: Keys | None = None, *, seed: int | None = None) -> None:
        """Opens a built-in scene by name, a ``.toml`` scene or a ``.teem`` save.

        `set` overrides keys by their dotted paths, and `seed` the seed.
        """
        self._native = _native.Scene.open(source, assignments(set, seed))

    @classmethod
    def _around(cls, native: _native.Scene) -> Scene:
        scene = cls.__new__(cls)
        scene._native = native
        return scene

    @classmethod
    def from_toml(cls, text: str) -> Scene:
        """Reads a scene's text. Files that it names are relative to the working directory."""
        return cls._around(_native.Scene.from_toml(text))

    @classmethod
    def from_save(cls, save: bytes) -> Scene:
        """Reads what `World.to_save` gave."""
        return cls._around(_native.Scene.from_save(save))

    def with_keys(self, set: Keys | None = None, *, seed: int | None = None) -> Scene:
        """This scene with more keys overridden."""
        return self._around(self._native.overridden(assignments(set, seed)))

    @property
    def name(self) -> str:
        """The built-in name, or the file's name without its ending."""
        return self._native.name()

    @property
    def seed(self) -> int:
        """The seed of every random draw."""
        return self._native.seed()

    @property
    def size(self) -> tuple[int, ...]:
        """Width and height in cells, and in the space view the depth."""
        return tuple(self._native.size())

    @property
    def materials(self) -> list[str]:
        """Names, in the order that `World.cells` numbers them. The first is air."""
        return self._native.materials()

    @property
    def fields(self) -> list[str]:
        """The names of its fields."""
        return self._native.fields()

    @property
    def species(self) -> list[str]:
        """The names of its species."""
        return self._native.species()

    def __repr__(self) -> str:
        return f"<teem.Scene {self.name}, seed {self.seed}>"

    def __copy__(self) -> Scene:
        return self

    def __deepcopy__(self, memo: object) -> Scene:
        return self

    def __reduce__(self) -> tuple[Callable[[bytes], Scene], tuple[bytes]]:
        return _unpickle, (self._native.to_packed(),)


def _unpickle(packed: bytes) -> Scene:
    """Stored pickles name this function, so it keeps its name, its place and its arguments."""
    return Scene._around(_native.Scene.from_packed(packed))


def opened(scene: Scene | Path) -> Scene:
    """The scene, or the one of that name."""
    return scene if isinstance(scene, Scene) else Scene(scene)
