"""The steps of `teem bench boids`, on Mesa."""

import math

import numpy as np
from mesa import Model
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

BOIDS = 400
SIDE = 150.0
SIGHT = 15.0
SPACING = 2.0
COHERE = 0.02
SEPARATE = 0.4
MATCH = 0.3
SPEED = 0.6


class Boid(ContinuousSpaceAgent):
    """Decides in `steer` and moves in `fly`, so that all see the same tick."""

    def __init__(self, model: "Boids") -> None:
        super().__init__(model.space, model)
        self.position = model.rng.uniform(0, SIDE, size=2)
        angle = model.rng.uniform(0, math.tau)
        self.velocity = self.wish = SPEED * np.array([math.cos(angle), math.sin(angle)])

    def steer(self) -> None:
        """Choose the next velocity."""
        others, distances = self.get_neighbors_in_radius(SIGHT)
        if not others:
            return
        offsets = self.space.calculate_difference_vector(self.position, others)
        pull = COHERE * offsets.sum(axis=0) - SEPARATE * offsets[
            distances <= SPACING
        ].sum(axis=0)
        pull += MATCH * np.add.reduce([other.velocity for other in others])
        wish = self.velocity + pull / len(others)
        self.wish = wish * (SPEED / max(math.hypot(*wish), 0.001))

    def fly(self) -> None:
        """Move by it."""
        self.velocity = self.wish
        self.position = self.position + self.velocity


class Boids(Model):
    """A flock on a torus."""

    def __init__(self, seed: int) -> None:
        super().__init__(rng=seed)
        sides = [[0, SIDE], [0, SIDE]]
        self.space = ContinuousSpace(
            sides, torus=True, random=self.random, n_agents=BOIDS
        )
        Boid.create_agents(self, BOIDS)

    def step(self) -> None:
        """Run one tick."""
        self.agents.do("steer")
        self.agents.do("fly")

    def outcome(self) -> str:
        """Say how it has ended, to compare with teem."""
        mean = np.mean([boid.velocity for boid in self.agents], axis=0)
        return f"polarization {math.hypot(*mean) / SPEED:.2f}"
