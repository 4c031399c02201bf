"""The steps of `teem bench schelling`, on Mesa."""

import statistics

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIDE = 100
PEOPLE = 8000
WANTED = 8


class Person(CellAgent):
    """One of either group."""

    def __init__(self, model: "Schelling", cell: Cell, group: int) -> None:
        super().__init__(model)
        self.cell, self.group = cell, group

    def alike(self) -> list[bool]:
        """Tell of each neighbour within two cells whether it is of the same group."""
        return [
            other.group == self.group
            for other in self.cell.get_neighborhood(radius=2).agents
        ]


class Schelling(Model):
    """All judge their places at once, and the unhappy then share out the empty cells."""

    def __init__(self, seed: int) -> None:
        super().__init__(rng=seed)
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), capacity=1, random=self.random)
        for nth, cell in enumerate(
            self.random.sample(list(self.grid.all_cells), PEOPLE)
        ):
            Person(self, cell, nth % 2)
        # Mesa caches these, and filling the cache is set-up.
        for cell in self.grid.all_cells:
            cell.get_neighborhood(radius=2)

    def step(self) -> None:
        """Run one tick."""
        unhappy = [person for person in self.agents if sum(person.alike()) < WANTED]
        empty = list(self.grid.empties)
        self.random.shuffle(unhappy)
        self.random.shuffle(empty)
        for person, cell in zip(unhappy, empty, strict=False):
            person.cell = cell

    def outcome(self) -> str:
        """Say how it has ended, to compare with teem."""
        shares = (statistics.fmean(person.alike() or [0]) for person in self.agents)
        return f"{statistics.fmean(shares):.1%} alike"
