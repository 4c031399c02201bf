"""Times the model of `teem bench flock-small` on Mesa, and prints the result as JSON."""

import json
import math
import statistics
import time

import numpy as np
from mesa import Model
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent
from numpy.typing import NDArray

BOIDS = 400
SIDE = 150.0
RADIUS = 15.0
SPEED = 0.7
MAX_FORCE = 0.1
PERSONAL_DISTANCE = 2.0
MOST_PUSH = 16.0
SEPARATE_WEIGHT = 1.0
ALIGN_WEIGHT = 0.1
COHERE_WEIGHT = 0.05

WARM_UP_TICKS = 200
REPEATS = 5
TICKS = 100

Array = NDArray[np.float64]


def unit(vector: Array) -> Array | None:
    """Return the vector's direction, if it has one."""
    length = math.hypot(*vector)
    return vector / length if length > 0 else None


def limit(vector: Array, most: float) -> Array:
    """Return the vector, shortened to `most` if it is longer."""
    length = math.hypot(*vector)
    return vector * (most / length) if length > most else vector


def separation(offsets: Array) -> Array:
    """Return the push from neighbours that are all within the personal distance."""
    full = PERSONAL_DISTANCE**2
    squares = np.maximum((offsets * offsets).sum(axis=1), full / 256)
    return limit((squares - full) / (squares * PERSONAL_DISTANCE) @ offsets, MOST_PUSH)


class Boid(ContinuousSpaceAgent):
    """Decides in `step` and moves in `advance`, so that all see the same tick."""

    def __init__(self, model: "Flock") -> None:
        super().__init__(model.space, model)
        self.position = model.rng.uniform(0, SIDE, size=2)
        angle = model.rng.uniform(0, math.tau)
        self.heading: Array = np.array([math.cos(angle), math.sin(angle)])
        self.next_heading = self.heading
        self.neighbours = 0

    def step(self) -> None:
        """Choose the next heading."""
        others, distances = self.get_neighbors_in_radius(RADIUS)
        self.neighbours = len(others)
        if not others:
            return
        offsets = self.space.calculate_difference_vector(self.position, others)
        wish = offsets.sum(axis=0) * (COHERE_WEIGHT / (RADIUS * len(others)))
        mean = unit(np.add.reduce([other.heading for other in others]))
        if mean is not None:
            wish += ALIGN_WEIGHT * (mean - self.heading)
        too_close = offsets[distances < PERSONAL_DISTANCE]
        if len(too_close):
            wish += SEPARATE_WEIGHT * separation(too_close)
        heading = unit(SPEED * self.heading + limit(SPEED * wish, MAX_FORCE))
        if heading is not None:
            self.next_heading = heading

    def advance(self) -> None:
        """Take that heading, and move."""
        self.heading = self.next_heading
        self.position = self.position + SPEED * self.heading


class Flock(Model):
    """Boids in a wrapping square."""

    def __init__(self) -> None:
        super().__init__(rng=1)
        self.space = ContinuousSpace(
            [[0, SIDE], [0, SIDE]], torus=True, random=self.random, n_agents=BOIDS
        )
        self.boids = [Boid(self) for _ in range(BOIDS)]

    def step(self) -> None:
        """Run one tick."""
        self.agents.do("step")
        self.agents.do("advance")


def ms_per_tick(flock: Flock, ticks: int) -> float:
    """Run so many ticks, and return the mean time of one."""
    start = time.perf_counter()
    for _ in range(ticks):
        flock.step()
    return (time.perf_counter() - start) * 1000 / ticks


def main() -> None:
    """Warm up, time the repeats, and report."""
    flock = Flock()
    ms_per_tick(flock, WARM_UP_TICKS)
    times = [ms_per_tick(flock, TICKS) for _ in range(REPEATS)]
    mean_heading = np.mean([boid.heading for boid in flock.boids], axis=0)
    result = {
        "workload": "flock-small",
        "peer": "Mesa",
        "boids": BOIDS,
        "ms_per_tick": statistics.median(times),
        "polarization": math.hypot(*mean_heading),
        "neighbours": statistics.mean(boid.neighbours for boid in flock.boids),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
