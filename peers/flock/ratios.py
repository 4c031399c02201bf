"""Prints each peer's time beside teem's. It reads JSON results from the files named."""

import json
import sys
from pathlib import Path

TARGETS = {"flock": 10, "flock-small": 300}


def main(ours: str, *peers: str) -> None:
    """Compare the output of `teem bench --json` with that of each peer."""
    teem = {
        result["workload"]: result["ms_per_tick"]
        for result in json.loads(Path(ours).read_text())
        if result["backend"] == "cpu"
    }
    results = [json.loads(Path(peer).read_text()) for peer in peers]
    for workload, target in TARGETS.items():
        print(f"{workload}\n  {'teem':22}{teem[workload]:10.4f} ms a tick")
        rivals = [result for result in results if result["workload"] == workload]
        for rival in rivals:
            print(
                f"  {rival['peer']:22}{rival['ms_per_tick']:10.4f} ms a tick,"
                f" polarization {rival['polarization']:.2f},"
                f" {rival['neighbours']:.1f} neighbours"
            )
        best = min(rivals, key=lambda rival: rival["ms_per_tick"])
        ratio = best["ms_per_tick"] / teem[workload]
        print(f"  {ratio:.1f} times as fast as {best['peer']} (target: {target})")


if __name__ == "__main__":
    main(*sys.argv[1:])
