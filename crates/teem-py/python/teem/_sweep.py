"""Sweeps. The native part plans the runs and keeps the table, as it does for ``teem sweep``."""

from __future__ import annotations

import csv
import io
import itertools
import warnings
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from . import _native
from ._scene import Scene, opened
from ._values import Keys, Path, assignments, listed, natural, natural_or_none, plain, spelled

if TYPE_CHECKING:
    from ._native import _Sample

_LEADING_COLUMNS = 4
# Enough runs to keep any cluster busy are handed out at once, but not all: each holds a save.
_MOST_RUNS_OUT = 10_000
_MOST_BYTES_OUT = 1 << 30


class FailedRunWarning(UserWarning):
    """A run of a sweep failed, and has no rows."""


class LostRunsError(BrokenExecutor):
    """The executor lost runs of a sweep, as it does when a worker or a scheduler dies."""

    rows: list[dict[str, Any]]
    """Those of the runs that did end."""


def sweep(
    scene: Scene | Path,
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    seeds: int = 1,
    ticks: int = 1000,
    every: int | None = None,
    set: Keys | None = None,
    seed: int | None = None,
    output: Path | None = None,
    shard: tuple[int, int] = (0, 1),
    executor: Executor | None = None,
    threads: int | None = None,
) -> list[dict[str, Any]]:
    """Runs every combination of the values in `vary`, and gives the rows of ``teem sweep``.

    Args:
        scene: A scene, a built-in name or a path.
        vary: The values to try, by dotted scene key.
        seeds: Runs of each combination, with seeds that count up from `seed` or the scene's.
        ticks: The length of a run.
        every: Ticks between rows. Without it a run has one row, at its end.
        set: Overrides for every run.
        seed: The first seed.
        output: A CSV file that gets each run as it ends. Runs that it holds are not repeated.
        shard: (K, N) does only part K of N, counted from 0.
        executor: Does the runs, each on one thread. Its workers need teem, and no scene file.
        threads: How many to use on this machine. The default is every core.

    Returns:
        A dict for each row, in order: ``RunId``, ``iteration``, ``Step``, ``seed``, the varied
        keys, the metrics and ``hash``. A run that fails gives a `FailedRunWarning` and no rows.

    Raises:
        LostRunsError: The executor lost runs. With `output`, the same call does what is missing.
    """
    axes = {key: listed(key, values) for key, values in (vary or {}).items()}
    ticks, every = natural("ticks", ticks), natural_or_none("every", every)
    part, parts = (natural("shard", number) for number in shard)
    plan = _native.Sweep(
        opened(scene)._native,
        assignments(set, seed),
        [(key, [spelled(value) for value in values]) for key, values in axes.items()],
        natural("seeds", seeds),
        ticks,
        every,
        (part, parts),
        output,
        natural_or_none("threads", threads),
    )
    for notice in plan.notices():
        warnings.warn(notice, stacklevel=2)
    if (rules := plan.other_rules()) is not None:
        warnings.warn(f"{output} is whole, but of version {rules} of the rules", stacklevel=2)
    failures: list[str] = []
    losses: list[Exception] = []
    try:
        if executor is None:
            failures = plan.run_here()
        else:
            failures, losses = _run_on(executor, plan, ticks, every)
    finally:
        table = plan.finish()
    for failure in failures:
        warnings.warn(failure, FailedRunWarning, stacklevel=2)
    rows = list(_rows(table.decode(), axes))
    if losses:
        missing = len(plan.pending()) - len(failures)
        error = LostRunsError(f"the executor failed with {losses[0]!r}; missing runs: {missing}")
        error.rows = rows
        raise error from losses[0]
    return rows


def _measure(save: bytes, ticks: int, every: int | None, rules: int) -> list[_Sample] | str:
    """What a worker is sent. A run's own failure comes back as text, unlike the executor's."""
    if rules != _native.RULES:
        raise BrokenExecutor(f"a worker has version {_native.RULES} of the rules, and not {rules}")
    try:
        return _native.measure(save, ticks, every)
    except (ValueError, RuntimeError) as error:
        return str(error)


def _run_on(
    executor: Executor, plan: _native.Sweep, ticks: int, every: int | None
) -> tuple[list[str], list[Exception]]:
    """Stores each run as it comes back. Gives the failures of runs, and those of the executor."""
    out: dict[Future[list[_Sample] | str], tuple[int, int]] = {}
    ended: SimpleQueue[Future[list[_Sample] | str]] = SimpleQueue()
    failures: list[str] = []
    losses: list[Exception] = []
    bytes_out, broken = 0, False

    def collect() -> None:
        nonlocal bytes_out, broken
        future = ended.get()
        run, size = out.pop(future)
        bytes_out -= size
        try:
            result = future.result()
        except MemoryError:
            result = "MemoryError"
        except Exception as error:  # noqa: BLE001 - each executor has its own for a lost worker
            losses.append(error)
            broken = broken or isinstance(error, BrokenExecutor | CancelledError)
            return
        if isinstance(result, str):
            failures.append(plan.error_in(run, result))
        else:
            plan.add(run, result)

    try:
        for run in plan.pending():
            if broken:
                break
            try:
                save = plan.start_of(run)
            except (ValueError, RuntimeError) as error:
                failures.append(plan.error_in(run, str(error)))
                continue
            try:
                future = executor.submit(_measure, save, ticks, every, _native.RULES)
            except Exception as error:  # noqa: BLE001 - and its own for a lost scheduler
                losses.append(error)
                broken = True
                break
            out[future] = run, len(save)
            bytes_out += len(save)
            future.add_done_callback(ended.put)
            while not ended.empty() or (
                not broken and (len(out) >= _MOST_RUNS_OUT or bytes_out > _MOST_BYTES_OUT)
            ):
                collect()
        # A broken executor may never answer for the rest.
        while not ended.empty() or (out and not broken):
            collect()
    finally:
        for future in out:
            future.cancel()
    return failures, losses


def _rows(table: str, axes: Mapping[str, list[object]]) -> Iterator[dict[str, Any]]:
    """The table's rows with numbers as numbers, and varied values as they were given."""
    combinations = list(itertools.product(*axes.values()))
    header, *rows = csv.reader(io.StringIO(table))
    for row in rows:
        leading = [int(cell) for cell in row[:_LEADING_COLUMNS]]
        *figures, state_hash = row[_LEADING_COLUMNS + len(axes) :]
        metrics = [plain(float(figure)) if figure else None for figure in figures]
        values = combinations[leading[0] % len(combinations)]
        yield dict(zip(header, [*leading, *values, *metrics, state_hash], strict=True))
