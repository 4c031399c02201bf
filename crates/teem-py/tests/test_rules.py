import csv
from pathlib import Path

import numpy as np
import programs
import pyarrow.parquet
import pytest

import teem


@pytest.mark.parametrize("seed", range(24))
def test_a_random_program_agrees_with_cpython_and_on_every_backend(program, seed):
    # A software GPU takes seconds to compile one.
    programs.trial(str(program.path), seed, ["plain", "cpu", "gpu"][: 2 + (seed % 3 == 0)])


def test_what_python_writes_is_what_the_rules_see_and_the_run_replays(program):
    world = teem.World("wolf-sheep")
    world.run(3)
    animals = world.creatures()
    animals["energy"], animals["fertility"] = 50, 0
    world.set_creatures(animals)
    world.set_variable("wait", np.arange(625).reshape(25, 25) + 9)
    world.set({"params.regrow": 4})
    world.run(2)
    after = world.creatures()
    assert set(after["energy"][after["species"] == "sheep"]) == {48}
    assert world.variable("wait")[1, 2] == 25 + 2 + 9 - 2 and world.metrics()["grass"] == 0

    world.share("run.teemrun")
    assert program.json("run run.teemrun --backend plain --json")["hash"] == world.hash()


def test_cells_and_fields_are_written_as_commands(program):
    world = teem.World("farm.toml")
    cells = np.zeros_like(world.cells())
    cells[-2:] = world.scene.materials.index("rock")
    world.set_cells(cells)
    world.set_field("food", 12.5)
    assert (world.cells() == cells).all() and world.field("food")[0, 0] == 12.5
    before = world.hash()
    with pytest.raises(ValueError, match="material"):
        world.set_cells(cells + 200)
    assert world.hash() == before

    world.run(5)
    world.share("run.teemrun")
    assert program.json("run run.teemrun --backend cpu --json")["hash"] == world.hash()


def test_a_replay_has_the_materials_that_its_run_added(program):
    world = teem.World("farm.toml")
    world.run(1)
    world.set({"materials.ash.kind": "powder"})
    world.run(1)
    world.share("run.teemrun")
    replay = teem.World("run.teemrun")
    replay.run(2)
    assert replay.scene.materials[-1] == "ash"


def test_tracks_and_dumps_have_the_variables(program):
    run = "run wolf-sheep --backend cpu --ticks 10 --every 5"
    program(f"{run} --tracks tracks.csv --dump dump")
    program(f"{run} --tracks tracks.parquet")
    header, *rows = csv.reader(Path("tracks.csv").read_text().splitlines())
    last = [header[1:]] + [row[1:] for row in rows if row[0] == "10"]
    assert header[0] == "tick" and {row[0] for row in rows} == {"0", "5", "10"}
    assert last == list(csv.reader(Path("dump/creatures.csv").read_text().splitlines()))

    table = pyarrow.parquet.read_table("tracks.parquet")
    energies = [float(row[header.index("energy")]) for row in rows]
    assert table.column_names == header and table["energy"].to_pylist() == energies

    world = teem.World("wolf-sheep")
    world.run(10)
    assert (np.load("dump/cell-wait.npy") == world.variable("wait")).all()


def test_check_compiles_and_its_stubs_are_python(program):
    assert "no mistakes" in program("check wolf-sheep")
    stubs = program("check wolf-sheep --stubs")
    compile(stubs, "stubs.pyi", "exec")
    assert all(line in stubs for line in ("regrow: int", "    energy: float", "sheep: Species"))
    Path("bad.toml").write_text("extends = 'life'\nrules.code = 'import os'")
    assert program.start("check bad.toml").wait() == 2
