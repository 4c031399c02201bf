//! Running the program in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use teem_sim::{Plain, Scene, World};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_teem");

/// Small, and of odd sides, which video formats dislike.
const FARM: &str = "
    extends = 'ant-farm'
    seed = 3
    world = { size = [75, 41], ground = 0.5, heap_size = 20 }
    species.ant.count = 12
    edit = [{ tick = 12, element = 'sand', at = [10, 4], size = 3 }]";

/// A folder that holds `farm.toml`.
pub struct Sandbox(tempfile::TempDir);

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("farm.toml", FARM);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What a folder holds, hidden files included, in order.
    pub fn listing(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces.
    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        // The window keeps its settings and its last world under these.
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.0.path());
        }
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.program(PROGRAM, arguments)
    }

    pub fn teem(&self, arguments: &str) -> Outcome {
        run(&mut self.command(arguments))
    }

    pub fn teem_without_gpu(&self, arguments: &str) -> Outcome {
        let no_drivers =
            ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|v| (v, self.path("none.json")));
        run(self.command(arguments).envs(no_drivers))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.teem(&format!("{arguments} --json")).json()
    }

    /// What the library makes of `farm.toml`, as the measure of what the program writes.
    pub fn farm_at(&self, tick: u64) -> World {
        let mut world = World::new(&Scene::open(self.path("farm.toml")).unwrap(), &Plain).unwrap();
        world.run(tick).unwrap();
        world
    }

    /// Codec, width, height and the number of frames, as ffprobe decodes them.
    pub fn probe(&self, video: &str) -> String {
        let entries = "-show_entries stream=codec_name,width,height,nb_read_frames";
        let arguments = format!("-v error -count_frames {entries} -of csv=p=0 {video}");
        run(&mut self.program("ffprobe", &arguments)).succeeded().trim().into()
    }
}

pub fn run(command: &mut Command) -> Outcome {
    command.output().unwrap().into()
}

pub fn hex(world: &World) -> String {
    format!("{:016x}", world.hash().unwrap())
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Outcome {
    /// Its stdout.
    #[track_caller]
    pub fn succeeded(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.succeeded()).unwrap()
    }

    #[track_caller]
    pub fn failed(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert_mentions(&self.stderr, parts);
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in: {text}"));
}
