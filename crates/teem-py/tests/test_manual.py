"""Every example in the manual runs, or is listed here with the reason why it cannot.

A page is followed from top to bottom in a folder of its own, as a reader would follow it.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import teem

REPOSITORY = Path(__file__).parents[3]
PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
TICKS_OF_A_SCENE = 120

# How a shell command begins, and why it is not run here. Commands of `teem` are never listed.
NOT_RUN = {
    "cargo install": "it installs; scripts/check-install does that",
    "pip ": "it installs; scripts/check-install does that",
    "cargo new": "it starts a project; scripts/check-install does that",
    "cargo add": "it needs such a project",
    "cargo run --release": "it needs a release build",
    "cargo build --release -p teem-c": "it needs a release build; from_c.rs uses the debug one",
    "cc crates/teem-c/examples/door.c": "from_c.rs compiles it",
    "./door": "from_c.rs runs it",
    "cargo run -p teem-nav --example chase": "`cargo test` runs the example's own tests",
    "python examples/dig_scent_study.py": "test_study.py runs it at a smaller size",
    "python3 -m http.server": "it serves until it is stopped",
    "scripts/web": "scripts/test builds and tests the page",
    "scripts/test": "it is what runs this test",
    "TEEM_BLESS=1 cargo test": "it rewrites pages; scripts/test runs it without that",
    "TEEM_TEST_DATA=": "it needs data that is not part of the project",
}

# A listing that is not a whole program must be an excerpt of one of these, which other tests run.
QUOTED_FILES = [
    "crates/teem-c/examples/door.c",
    "crates/teem-nav/examples/chase/main.rs",
    "crates/teem-rules/src/microbe/drives/avoid.rs",
    "crates/teem-rules/src/microbe/drives/mod.rs",
    "crates/teem-scene/scenes/wolf-sheep.toml",
]

# Each of these pages explains its keys by at least so many whole scenes.
LEAST_SCENES = {
    "scenes.md": 5,
    "microbes.md": 3,
    "steerers.md": 2,
    "herds.md": 2,
    "ecology.md": 1,
    "pathers.md": 1,
    "matter.md": 3,
    "rules.md": 2,
    "rules-language.md": 1,
}


def commands_in(script):
    lines = (line.strip() for line in script.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def is_quoted(code):
    sources = ((REPOSITORY / name).read_text() for name in QUOTED_FILES)
    return any(" ".join(code.split()) in " ".join(source.split()) for source in sources)


def is_doc_test(page):
    included = f'#[doc = include_str!("../../../{page.relative_to(REPOSITORY).as_posix()}")]'
    return any(included in root.read_text() for root in REPOSITORY.glob("crates/*/src/lib.rs"))


class Reader:
    """Follows one page in the working folder, which has the levels and `teem` on its path."""

    def __init__(self, program):
        shutil.copytree(REPOSITORY / "docs/levels", "docs/levels")
        shutil.copytree(REPOSITORY / "docs/levels", ".", dirs_exist_ok=True)
        Path("bin").mkdir()
        Path("bin/teem").symlink_to(program.path)
        self.names = {}
        self.environment = os.environ | {
            "PATH": f"{Path('bin').resolve()}{os.pathsep}{os.environ['PATH']}",
            "SLURM_ARRAY_TASK_ID": "0",
        }
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]:
            self.environment.pop(display, None)

    def run_command(self, command):
        done = subprocess.run(
            ["bash", "-c", command],
            check=False,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        if re.match(r"teem( play\b| *#|$)", command):
            # It reads its options and its scene, and then finds no display.
            assert done.stderr.startswith("error: cannot open a window"), (command, done.stderr)
        else:
            assert done.returncode == 0, (command, done.stderr)
            assert "does nothing" not in done.stderr, (command, done.stderr)

    def run_script(self, script):
        for command in commands_in(script):
            if not command.startswith(tuple(NOT_RUN)):
                self.run_command(command)

    def run_toml(self, text):
        """A first line such as `# motes.toml` names the file, for later examples to use."""
        named = re.match(r"# (\S+\.toml)\n", text)
        name = named[1] if named else "example.toml"
        Path(name).write_text(text)
        if re.search(r'^extends = "(walker|runner)"', text, re.MULTILINE):
            self.run_command(f"teem nav bake rooms.txt --template {name} -o example.teemnav")
        else:
            self.run_command(f"teem run {name} --ticks {TICKS_OF_A_SCENE} --backend cpu")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere `teem play` opens a window")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs(page, program):
    reader, text = Reader(program), page.read_text()
    examples = FENCE.findall(text)
    assert 2 * len(examples) == text.count("```"), "a fence has no language, or no end"
    for language, code in examples:
        if language == "text" or (language != "toml" and is_quoted(code)):
            continue
        if language == "sh":
            reader.run_script(code)
        elif language == "toml":
            reader.run_toml(code)
        elif language == "python":
            exec(code, reader.names)
        else:
            assert language == "rust" and is_doc_test(page), f"nothing runs this:\n{code}"


@pytest.mark.parametrize("name", LEAST_SCENES)
def test_a_page_about_keys_shows_whole_scenes(name, docs):
    languages = [language for language, _ in FENCE.findall((docs / name).read_text())]
    assert languages.count("toml") >= LEAST_SCENES[name]


def test_every_reason_not_to_run_a_command_is_still_needed():
    blocks = (block for page in PAGES for block in FENCE.findall(page.read_text()))
    commands = [line for language, code in blocks if language == "sh" for line in commands_in(code)]
    assert [start for start in NOT_RUN if not any(c.startswith(start) for c in commands)] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [*PAGES, REPOSITORY / "ARCHITECTURE.md", REPOSITORY / "CHANGELOG.md"],
    ids=lambda page: page.name,
)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCE.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_gallery_has_every_built_in_scene(docs):
    entries = re.findall(r"^### `(.*)`", (docs / "gallery.md").read_text(), re.MULTILINE)
    assert sorted(entries) == sorted(teem.scenes())
