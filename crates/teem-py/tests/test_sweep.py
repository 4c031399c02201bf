import csv
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import teem

VARY = {"species.ant.count": [3, 9], "world.size": [[75, 41], [40, 30]]}
PLAN = {"seeds": 3, "ticks": 60, "every": 40}
COMMAND = (
    "sweep farm.toml --vary species.ant.count=3,9 --vary world.size=[75,41],[40,30] "
    "--seeds 3 --ticks 60 --every 40"
)


class Inline(Executor):
    """Does each job at once, and fails those whose numbers it is given."""

    def __init__(self, failures=None):
        self.jobs, self.failures = 0, failures or {}

    def submit(self, job, *arguments):
        future = Future()
        if self.jobs in self.failures:
            future.set_exception(self.failures[self.jobs])
        else:
            future.set_result(job(*arguments))
        self.jobs += 1
        return future


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Two worker processes on loopback, in a folder that holds no scene."""
    elsewhere = tmp_path_factory.mktemp("workers")
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": elsewhere}
    # Without a dashboard the scheduler still answers HTTP, by default on every interface.
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        Client(local) as client,
    ):
        client.run(os.chdir, elsewhere)
        yield client


def lines(name):
    return Path(name).read_text().splitlines()


def test_one_sweep_gives_the_same_rows_serially_in_shards_resumed_and_on_a_cluster(
    program, cluster
):
    longer = f"{COMMAND} --seeds 12"
    program(f"{longer} --threads 1 -o serial.csv")
    header, *rows = lines("serial.csv")
    assert len(rows) == 4 * 12 * 3 and len({row.split(",")[-1] for row in rows}) == len(rows)

    for shard in range(3):
        program(f"{longer} --shard {shard}/3 -o {shard}.csv")
    assert sorted(row for shard in range(3) for row in lines(f"{shard}.csv")[1:]) == sorted(rows)

    doomed = program.start(f"{longer} --seeds 2000000 --threads 1 -o killed.csv")
    while not Path("killed.csv").exists() or len(lines("killed.csv")) < 7:
        assert doomed.poll() is None
        time.sleep(0.001)
    doomed.kill()
    doomed.communicate()
    assert " 0 from before" not in program(f"{longer} -o killed.csv")
    assert lines("killed.csv")[: 1 + len(rows)] == [header, *rows]

    plan = PLAN | {"seeds": 12}
    teem.sweep("farm.toml", VARY, **plan, executor=cluster.get_executor(), output="dask.csv")
    assert lines("dask.csv") == [header, *rows]
    done = cluster.run(lambda dask_worker: (os.getpid(), dask_worker.state.executed_count))
    pids, counts = zip(*done.values(), strict=True)
    assert len({*pids, os.getpid()}) == 3 and min(counts) > 0 and sum(counts) == 48


def test_a_sweep_varies_a_param_records_a_metric_and_stops_early(program, cluster):
    Path("grow.py").write_text(
        "@step(cells)\ndef grow(cell): cell.size += rate\n"
        "@metric\ndef tallest(): return max(cell.size for cell in cells)\n"
        "@stop\ndef grown(): return tallest >= 12\n"
    )
    Path("grow.toml").write_text(
        "world = { view = 'top', size = [4, 4] }\n"
        "params.rate = 1\ncells.size = 0\nrules.file = 'grow.py'"
    )
    program("sweep grow.toml --vary params.rate=1,3,5 --ticks 10 -o cli.csv")
    ends = [(row["Step"], row["tallest"]) for row in csv.DictReader(lines("cli.csv"))]
    assert ends == [("10", "10"), ("4", "12"), ("3", "15")]
    vary, executor = {"params.rate": [1, 3, 5]}, cluster.get_executor()
    teem.sweep("grow.toml", vary, ticks=10, executor=executor, output="dask.csv")
    assert lines("dask.csv") == lines("cli.csv")


def test_rows_come_back_typed_and_in_order(program):
    program(f"{COMMAND} -o cli.csv")
    rows = teem.sweep("farm.toml", VARY, **PLAN)
    as_text = [{key: str(cell).replace(" ", "") for key, cell in row.items()} for row in rows]
    assert as_text == list(csv.DictReader(lines("cli.csv")))
    assert list(rows[-1].values())[:7] == [11, 2, 60, 5, 9, [40, 30], 9]
    with ProcessPoolExecutor(2) as pool:
        assert teem.sweep("farm.toml", VARY, **PLAN, executor=pool) == rows
    part = teem.sweep("farm.toml", VARY, **PLAN, shard=(1, 5))
    assert part == [row for row in rows if row["RunId"] % 5 == 1]


def test_overrides_and_arrays_of_values_reach_each_run():
    fades = np.linspace(0.25, 0.75, 3)
    fixed = {"species.ant.count": 2}
    rows = teem.sweep("farm.toml", {"fields.home.fade": fades}, set=fixed, seed=40, ticks=9)
    for row, fade in zip(rows, fades, strict=True):
        world = teem.World(teem.Scene("farm.toml", fixed | {"fields.home.fade": fade}, seed=40))
        world.run(9)
        assert (row["fields.home.fade"], row["hash"]) == (fade, world.hash())


def test_a_sweep_begun_on_the_command_line_goes_on_in_python(program):
    program(f"{COMMAND} --shard 0/3 -o t.csv")
    executor = Inline()
    rows = teem.sweep("farm.toml", VARY, **PLAN, output="t.csv", executor=executor)
    assert (executor.jobs, rows) == (8, teem.sweep("farm.toml", VARY, **PLAN))
    assert "0 new, and 12 from before" in program(f"{COMMAND} -o t.csv")


@pytest.mark.parametrize("executor", [None, Inline()])
def test_a_run_that_cannot_start_is_reported_and_the_rest_go_on(executor):
    with pytest.warns(teem.FailedRunWarning, match="run 1 .*count=-1.* is outside"):
        rows = teem.sweep(
            "farm.toml", {"species.ant.count": [1, -1, 2]}, ticks=1, executor=executor
        )
    assert [row["ants"] for row in rows] == [1, 2]


def test_runs_lost_with_a_worker_or_a_cluster_are_done_next_time():
    def attempt(executor):
        return teem.sweep("farm.toml", VARY, **PLAN, output="t.csv", executor=executor)

    with pytest.raises(BrokenExecutor):
        attempt(Inline({4: BrokenExecutor()}))
    with pytest.warns(teem.FailedRunWarning, match="run 6 .*MemoryError"):
        assert len(attempt(Inline({2: MemoryError()}))) == 11 * 3
    last = Inline()
    assert (attempt(last), last.jobs) == (teem.sweep("farm.toml", VARY, **PLAN), 1)


@pytest.mark.parametrize(("loss", "kept"), [(CancelledError(), 2), (OSError("lost"), 11)])
def test_lost_runs_are_an_error_that_holds_the_other_rows(loss, kept):
    with pytest.raises(teem.LostRunsError, match=f"missing runs: {12 - kept}$") as raised:
        teem.sweep("farm.toml", VARY, **PLAN, executor=Inline({2: loss}))
    whole = teem.sweep("farm.toml", VARY, **PLAN)
    assert raised.value.rows == [row for row in whole if row["RunId"] != 2][: 3 * kept]


SCHEDULER = """
import asyncio
from distributed import Scheduler

async def serve():
    async with Scheduler(host="127.0.0.1", port=0, dashboard_address="127.0.0.1:0") as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()

asyncio.run(serve())
"""


def test_a_sweep_whose_scheduler_dies_is_a_failure():
    class Doomed(Executor):
        """The scheduler has no workers, and is killed once it has been sent every run."""

        jobs = 0

        def submit(self, job, *arguments):
            future = executor.submit(job, *arguments)
            self.jobs += 1
            if self.jobs == 12:
                scheduler.kill()
            return future

    command = [sys.executable, "-c", SCHEDULER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as scheduler:
        try:
            with Client(scheduler.stdout.readline().strip(), timeout=5) as client:
                executor = client.get_executor()
                with pytest.raises(teem.LostRunsError, match="missing runs: 12"):
                    teem.sweep("farm.toml", VARY, **PLAN, executor=Doomed())
        finally:
            scheduler.kill()


def test_a_worker_with_other_rules_adds_no_row(monkeypatch):
    class Newer(Inline):
        def submit(self, job, *arguments):
            with monkeypatch.context() as patch:
                patch.setattr(teem._native, "RULES", 99)
                return super().submit(job, *arguments)

    with pytest.raises(teem.LostRunsError, match="version 99 of the rules") as raised:
        teem.sweep("farm.toml", VARY, **PLAN, executor=Newer())
    assert raised.value.rows == []


def test_a_table_of_other_rules_is_read_but_not_added_to():
    rows = teem.sweep("farm.toml", VARY, **PLAN, output="t.csv")
    manifest = Path("t.csv.sweep")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"rules": 1}))
    with pytest.warns(UserWarning, match="version 1 of the rules"):
        assert teem.sweep("farm.toml", VARY, **PLAN, output="t.csv") == rows
    with pytest.raises(ValueError, match="version 1 of the rules"):
        teem.sweep("farm.toml", VARY, **PLAN | {"seeds": 4}, output="t.csv")


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"vary": {"species.ant.cuont": [1]}}, ValueError, "did you mean `count`"),
        ({"vary": {"world.edges": "wrap"}}, TypeError, "['wrap']"),
        ({"vary": {"world.edges": []}}, ValueError, "lacks a value"),
        ({"seeds": -1}, ValueError, "seeds: -1"),
        ({"shard": (3, 3)}, ValueError, "counted from 0"),
        ({"output": "farm.toml"}, ValueError, "cannot add to farm.toml"),
    ],
)
def test_a_bad_plan_is_refused_before_any_run(options, kind, cause):
    executor = Inline()
    with pytest.raises(kind, match=re.escape(cause)):
        teem.sweep("farm.toml", executor=executor, **options)
    assert (executor.jobs, os.listdir()) == (0, ["farm.toml"])
