"""Times each model on Mesa, and on the teem whose command is the arguments."""

import json
import subprocess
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
# The two take turns, so that a machine whose speed drifts slows both alike.
ROUNDS = 7


def milliseconds_on_teem(name: str) -> float:
    """The time of one tick, by `teem bench`."""
    output = subprocess.check_output([*sys.argv[1:], "bench", name, "--json"])
    return float(json.loads(output)[0]["ms_per_tick"])


def main() -> None:
    """Print a line for each workload: the round with the median ratio."""
    for name, (make, ticks, target) in WORKLOADS.items():
        rounds = []
        for seed in range(ROUNDS):
            model, ours = make(seed), milliseconds_on_teem(name)
            began = time.process_time()
            for _ in range(ticks):
                model.step()
            theirs = (time.process_time() - began) * 1000 / ticks
            rounds.append((theirs / ours, ours, theirs, model.outcome()))
        ratio, ours, theirs, outcome = sorted(rounds)[ROUNDS // 2]
        print(
            f"{name:11} teem {ours:8.4f} ms a tick, Mesa {theirs:7.2f}: {ratio:4.0f} times as fast"
            f" ({min(rounds)[0]:.0f} to {max(rounds)[0]:.0f}; target: {target}); {outcome}"
        )


if __name__ == "__main__":
    main()
