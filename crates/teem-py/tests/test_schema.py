"""The JSON Schema of scenes, judged by a validator that is not ours."""

import re
import tomllib

import pytest
from jsonschema import Draft7Validator

import teem


@pytest.fixture(scope="module")
def validator(program):
    schema = program.json("scenes --schema")
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def faults(validator, text):
    return [error.message for error in validator.iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("name", teem.scenes())
def test_every_built_in_scene_is_valid(validator, name):
    assert faults(validator, teem.scenes()[name]) == []


def test_every_scene_in_the_manual_and_the_examples_is_valid(validator, docs):
    pages = "".join(page.read_text() for page in docs.glob("*.md"))
    files = [file.read_text() for file in (docs.parent / "examples").glob("*.toml")]
    scenes = re.findall(r"```toml\n(.*?)```", pages, re.DOTALL) + files
    assert len(scenes) > 10
    for text in scenes:
        # The rest are Cargo manifests and pathing templates.
        if not any(mark in text for mark in ["[dependencies]", "[costs]", 'extends = "runner"']):
            assert faults(validator, text) == [], text


@pytest.mark.parametrize(
    "text",
    [
        "sede = 1",
        "format = 2",
        "world.size = [4]",
        "world.edges = 'warp'",
        "materials.ash.colour = 'red'",
        "fields.smoke.palette = 'embre'",
        "species.ant.count = 2.5",
        "species.ant.body = 'crawlr'",
        "species.ant.lays = 'trail'",
        "species.ant.dig.angel = 4",
        "species.germ = { body = 'microbe', dig.angle = 4 }",
        "extends = 'flock'\nspecies.boid.cuont = 1",
        "[[edit]]\nat = [1]",
    ],
)
def test_what_the_reader_refuses_is_invalid(validator, text):
    with pytest.raises(ValueError):
        teem.Scene.from_toml(text)
    assert faults(validator, text)


def keys_of(table, path):
    for name, shape in table["properties"].items():
        yield f"{path}{name}", shape
        for inner in shape, shape.get("items"), shape.get("additionalProperties"):
            if isinstance(inner, dict) and "properties" in inner:
                yield from keys_of(inner, f"{path}{name}.")


def test_every_key_has_a_type(validator):
    tables = {"": validator.schema, **validator.schema["definitions"]}
    keys = [key for name, table in tables.items() for key in keys_of(table, f"{name}:")]
    untyped = [key for key, shape in keys if not shape.keys() & {"type", "anyOf", "$ref", "enum"}]
    assert len(keys) > 200 and untyped == []


def test_a_number_beyond_a_settings_range_is_refused_by_both(validator):
    checked = 0
    for name, table in validator.schema["definitions"].items():
        body, *drive = name.split(".")
        for key, shape in table["properties"].items():
            if "maximum" not in shape:
                continue
            line = f"[species.it]\nbody = '{body}'\n{'.'.join([*drive, key])} = "
            for inside, step in (shape["minimum"], -1), (shape["maximum"], 1):
                assert faults(validator, f"{line}{inside}") == []
                assert faults(validator, f"{line}{inside + step}")
                with pytest.raises(ValueError, match=re.escape(f"outside {shape['minimum']} to")):
                    teem.Scene.from_toml(f"{line}{inside + step}")
            checked += 1
    assert checked > 100
