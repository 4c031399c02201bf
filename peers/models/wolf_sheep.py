"""The steps of `teem bench wolf-sheep`, on Mesa."""

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIDE = 100
REGROW = 10


class Animal(CellAgent):
    """What sheep and wolves both do."""

    gain: int
    fertility: float

    def __init__(self, model: "WolfSheep", cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell, self.energy = cell, energy

    def walk(self) -> None:
        """Go to one of the eight cells around."""
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy -= 1

    def live(self) -> None:
        """Starve, or perhaps have young."""
        if self.energy < 0:
            self.remove()
        elif self.random.random() < self.fertility:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)


class Sheep(Animal):
    """Eats grass."""

    gain, fertility = 5, 0.4

    def eat(self) -> None:
        """Graze its cell, if that has grown."""
        wait, at = self.model.wait, self.cell.coordinate
        if wait[at] == 0:
            wait[at] = REGROW
            self.energy += self.gain


class Wolf(Animal):
    """Eats sheep."""

    gain, fertility = 13, 0.2

    def eat(self) -> None:
        """Kill a sheep in its cell."""
        if prey := [other for other in self.cell.agents if isinstance(other, Sheep)]:
            self.random.choice(prey).remove()
            self.energy += self.gain


class WolfSheep(Model):
    """The grass is a NumPy array, which is much faster than an agent for each cell."""

    def __init__(self, seed: int) -> None:
        super().__init__(rng=seed)
        grid = OrthogonalMooreGrid((SIDE, SIDE), torus=True, random=self.random)
        is_bare = self.rng.random((SIDE, SIDE)) < 0.5
        self.wait = self.rng.integers(1, REGROW + 1, (SIDE, SIDE)) * is_bare
        for kind, count in ((Sheep, 1000), (Wolf, 500)):
            for _ in range(count):
                cell = grid.all_cells.select_random_cell()
                kind(self, cell, self.random.randint(1, 2 * kind.gain))
        # Mesa caches these, and filling the cache is set-up.
        for cell in grid.all_cells:
            _ = cell.neighborhood

    def step(self) -> None:
        """Run one tick. A shuffle settles who gets a contested meal."""
        self.agents.do("walk")
        self.agents_by_type[Sheep].shuffle_do("eat")
        self.agents_by_type[Wolf].shuffle_do("eat")
        self.agents.do("live")
        self.wait -= self.wait > 0

    def outcome(self) -> str:
        """Say how it has ended, to compare with teem."""
        return f"{len(self.agents_by_type[Sheep])} sheep, {len(self.agents_by_type[Wolf])} wolves"
