import copy
import csv
import doctest
import multiprocessing
import pickle
import re
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import teem

MIXED = {
    "species.germ": {"body": "microbe", "count": 5, "life": 400},
    "species.gnat": {"body": "steerer", "count": 3},
}


def farm_at(tick, keys=None, **options):
    world = teem.World(teem.Scene("farm.toml", keys), **options)
    world.run(tick)
    return world


@pytest.mark.parametrize("name", teem.scenes())
def test_every_built_in_scene_runs_as_on_the_command_line(program, name):
    world = teem.World(teem.Scene(name, seed=5))
    world.run(3)
    expected = program.json(f"run {name} --seed 5 --ticks 3 --backend cpu --json")
    assert (world.hash(), world.metrics()) == (expected["hash"], expected["metrics"])


def test_arrays_hold_what_a_dump_holds(program):
    world = farm_at(150, MIXED)
    world.save("s.teem")
    program("run s.teem --ticks 0 --dump d --png frame.png --scale 2")

    assert world.map() == Path("d/cells.txt").read_text()
    letters = np.array([list(row) for row in world.map().split()])
    for letter, name in {".": "air", "s": "sand", "f": "food", "h": "home"}.items():
        assert np.array_equal(world.cells() == world.scene.materials.index(name), letters == letter)
    for name in world.scene.fields:
        assert world.field(name).any()
        assert np.array_equal(world.field(name), np.load(f"d/field-{name}.npy"))
    assert world.to_png(2) == Path("frame.png").read_bytes()

    creatures = world.creatures()
    rows = list(csv.DictReader(Path("d/creatures.csv").read_text().splitlines()))
    assert list(creatures.dtype.names) == list(rows[0]) and len(rows) == 20
    assert "sand" in creatures["carrying"]
    for name in rows[0]:
        empty = {"i": "-1", "f": "nan"}.get(creatures[name].dtype.kind, "")
        cells = np.array([row[name] or empty for row in rows]).astype(creatures[name].dtype)
        np.testing.assert_array_equal(creatures[name], cells, name)


def test_an_empty_world_has_empty_arrays():
    world = teem.World(teem.Scene.from_toml("world.size = [3, 2]"))
    assert world.cells().tolist() == [[0, 0, 0], [0, 0, 0]]
    assert (world.creatures()["species"].shape, world.metrics()) == ((0,), {})


def test_an_exit_or_a_pole_is_a_cell_of_air():
    world = teem.World("burrow")
    letters = np.array([list(row) for row in world.map().splitlines()])
    assert np.unique(world.cells()[letters == "E"]).tolist() == [0]
    assert np.array_equal(world.cells() == world.scene.materials.index("rock"), letters == "#")


def test_strokes_cover_their_cells_and_bring_their_creatures():
    scene = teem.Scene.from_toml("world = { view = 'top', size = [6, 4] }\n[species.ant]")
    world = teem.World(scene)
    world.paint("rock", (0, 0), to=(5, 0))
    world.paint_rect("food", (4, 2), (2, 2))
    world.paint("erase", (np.int64(2), np.int64(0)))
    world.paint("ants", (1, 2), count=3)
    assert world.map().split() == ["##.###", "......", "....ff", "....ff"]
    assert world.creatures()[["x", "y"]].tolist() == [(1.5, 2.5)] * 3


def test_a_point_stands_for_the_cell_that_it_lies_in():
    world = teem.World(
        teem.Scene.from_toml("world = { view = 'top', size = [6, 4] }\n[species.ant]")
    )
    world.paint("rock", (0.9, 0.9), 1.0, to=np.array([2.5, 0.1], np.float32))
    world.paint("rock", (-0.5, 3.0))
    world.paint_rect("food", (4.7, 2.2), (2.0, np.float64(2)))
    world.paint("ants", (1.99, 2.0))
    world.paint("home", world.creatures()[["x", "y"]][0])
    assert world.map().split() == ["###...", "......", ".h..ff", "....ff"]


def start_hash(scene):
    return teem.World(scene.with_keys({"species.ant.count": 4}, seed=8)).hash()


@pytest.mark.parametrize("source", ["ant-farm", "farm.toml", "cave.toml"])
def test_a_scene_is_copied_and_pickled_whole_without_its_files(source):
    Path("cave.txt").write_text("......\n..a...\nssssss")
    Path("cave.toml").write_text("extends = 'farm.toml'\nworld.map_file = 'cave.txt'")
    scene = teem.Scene(source).with_keys({"species.ant.speed": 0.25})
    expected = scene.name, scene.seed, start_hash(scene)
    assert start_hash(copy.copy(scene)) == start_hash(copy.deepcopy(scene)) == expected[2]
    stored = pickle.dumps(scene)
    for name in ["farm.toml", "cave.toml", "cave.txt"]:
        Path(name).unlink()
    twin = pickle.loads(stored)
    assert (twin.name, twin.seed, start_hash(twin)) == expected


def test_a_stored_pickle_of_a_scene_still_loads():
    """The file must never be written again: it stands for those that users have."""
    scene = pickle.loads(Path(__file__).with_name("scene-1.pickle").read_bytes())
    world = teem.World(scene.with_keys({"species.ant.count": 2}))
    assert (scene.name, scene.seed, len(world.creatures())) == ("cave", 7, 3)
    assert world.map().split() == ["E.....", "......", "ssssss"]


def test_keys_take_pythons_and_numpys_values(program):
    keys = {
        "world.size": np.array([40, 30]),
        "world.edges": "wrap",
        "world.seed_world": np.False_,
        "materials.sand": {"repose": np.float64(30.5), "letter": "1", "colour": "#102030"},
        "species.ant.drives": ["fall", ("dig", "wander")],
    }
    world = teem.World(teem.Scene("farm.toml").with_keys(keys, seed=2**64 - 1))
    world.run(40)
    same = (
        "--set world.size=[40,30] --set world.edges=wrap --set world.seed_world=false "
        "--set materials.sand.repose=30.5 --set species.ant.drives=[fall,[dig,wander]]"
    )
    expected = program.json(f"run farm.toml {same} --seed {2**64 - 1} --ticks 40 --json")
    assert world.hash() == expected["hash"]
    assert "1" in world.map() and world.scene.size == (40, 30)


def test_a_pickled_world_continues_exactly_without_its_files():
    world = farm_at(30, MIXED, backend="plain")
    world.paint("dirt", (9, 3), 3)
    stored = pickle.dumps(world)
    Path("farm.toml").unlink()
    twins = [world, pickle.loads(stored), copy.deepcopy(world)]
    for twin in twins:
        twin.run(30)
    assert {(twin.tick, twin.hash()) for twin in twins} == {(60, world.hash())}


def test_a_stored_pickle_still_loads():
    """The file must never be written again: it stands for those that users have."""
    world = pickle.loads(Path(__file__).with_name("format-1.pickle").read_bytes())
    assert (world.tick, world.hash(), len(world.creatures())) == (120, "af05c70c1f7e08e2", 15)


def test_a_notebook_shows_the_frame():
    world = farm_at(5)
    assert world._repr_png_() == world.to_png(13)
    picture = world.picture(2)
    assert picture.shape == (82, 150, 4) and (picture[..., 3] == 255).all()
    (sky_red, _, sky_blue, _), (red, _, blue, _) = picture[0, 0], picture[-1, 0]
    assert sky_blue > sky_red and red > blue


def test_python_goes_on_while_a_world_runs_and_ctrl_c_stops_it():
    world = farm_at(0, threads=1)

    def interrupt_once_under_way():
        while world.tick == 0:
            pass
        signal.raise_signal(signal.SIGINT)

    # A shell starts a background job with this signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt_once_under_way).start()
        world.run(10**15)
    signal.signal(signal.SIGINT, before)
    assert world.hash() == farm_at(world.tick).hash()


def test_threads_can_share_a_world():
    world = farm_at(0)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(world.run, [10] * 8))
    assert world.hash() == farm_at(80).hash()


INHERITED = []


def hashes_in_child():
    INHERITED[0].run(5)
    INHERITED[0].picture()
    return INHERITED[0].hash(), farm_at(10, MIXED).hash()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_wait_for_its_parents_threads():
    INHERITED.append(farm_at(5, MIXED))
    INHERITED[0].picture()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(hashes_in_child).result() == (farm_at(10, MIXED).hash(),) * 2


@pytest.mark.parametrize(
    ("mistake", "kind", "cause"),
    [
        (lambda: teem.World("ant-fram"), ValueError, "did you mean `ant-farm`"),
        (lambda: teem.Scene("farm.toml", {"world.ground": 2}), ValueError, "outside 0 to 1"),
        (lambda: teem.Scene("farm.toml", {"world.ground": np.nan}), ValueError, "NaN"),
        (lambda: teem.Scene("farm.toml", {"seed": None}), TypeError, "no scene key takes None"),
        (lambda: teem.Scene("farm.toml", ["seed=1"]), TypeError, "a dict"),
        (lambda: teem.Scene.from_save(farm_at(0).to_save()[:-1]), ValueError, "cut short"),
        (lambda: farm_at(0, backend="cuda"), ValueError, "cpu, gpu, plain"),
        (lambda: farm_at(0, threads=0), ValueError, "1 to 1024"),
        (lambda: farm_at(-1), ValueError, "ticks: -1"),
        (lambda: farm_at(1).run(2**64 - 1), ValueError, "overflow the clock"),
        (lambda: farm_at(0).field("hom"), ValueError, "did you mean `home`"),
        (lambda: farm_at(0).paint("snad", (1, 1)), ValueError, "did you mean `sand`"),
        (lambda: farm_at(0).paint("sand", (1, 1), 0), ValueError, "brush size"),
        (lambda: farm_at(0).picture(10**6), ValueError, "pixels"),
        (lambda: farm_at(0).save("lost/s.teem"), ValueError, "no folder"),
        (lambda: farm_at(0).paint("sand", (1, np.nan)), ValueError, "at: (1, nan) is not a point"),
        (lambda: farm_at(0).paint("sand", (1, 1), to=(1e10, 1)), ValueError, "to: "),
        (lambda: farm_at(0).paint("sand", (1, 1), 2.5), ValueError, "size: 2.5 is not a whole"),
    ],
)
def test_a_mistake_is_named(mistake, kind, cause):
    with pytest.raises(kind, match=re.escape(cause)):
        mistake()


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(teem) == (0, 3)
