"""Times each model on Mesa, beside the output of `teem bench --json` on standard input."""

import json
import statistics
import sys
import time

from boids import Boids
from schelling import Schelling
from wolf_sheep import WolfSheep

# Each workload's model, its ticks, and how many times as fast teem is meant to be.
WORKLOADS: dict[str, tuple[type[WolfSheep | Schelling | Boids], int, int]] = {
    "wolf-sheep": (WolfSheep, 100, 50),
    "schelling": (Schelling, 20, 100),
    "boids": (Boids, 100, 200),
}
REPEATS = 3


def main() -> None:
    """Print a line for each workload."""
    ours = {
        result["workload"]: result["ms_per_tick"] for result in json.load(sys.stdin)
    }
    for name, (make, ticks, target) in WORKLOADS.items():
        times = []
        for seed in range(REPEATS):
            model = make(seed)
            began = time.process_time()
            for _ in range(ticks):
                model.step()
            times.append((time.process_time() - began) * 1000 / ticks)
        theirs = statistics.median(times)
        print(
            f"{name:11} teem {ours[name]:8.4f} ms a tick, Mesa {theirs:7.2f}:"
            f" {theirs / ours[name]:4.0f} times as fast (target: {target}); {model.outcome()}"
        )


if __name__ == "__main__":
    main()
