//! The standard workloads. A new one is a new row.

use teem_scene::unknown_name;
use teem_sim::{Error, Result, Scene};

use Base::{Made, Text};

pub struct Workload {
    pub name: &'static str,
    base: Base,
    overrides: &'static [&'static str],
    /// The length of a repeat. It is the same on every backend, so that all do the same work.
    pub ticks: u64,
    pub target: Target,
}

/// The text of a workload's scene.
enum Base {
    Text(&'static str),
    Made(fn() -> String),
}

#[derive(Clone, Copy)]
pub enum Target {
    /// The CPU backend is at least this many times as fast as the plain one.
    TimesPlain(f64),
    /// On the CPU it takes at most this percentage of the named workload's time.
    PercentOf(&'static str, f64),
    /// The CPU backend is at least this many times as fast as the named peer, which `peers/` runs.
    TimesPeer(&'static str, f64),
    /// The same on one thread, and timed from its start.
    TimesMesa(f64),
    /// An H100 takes at most this many milliseconds a tick, from the second tick on.
    GpuAtFirst(f64),
    /// Loading it is timed, and takes at most as long as the named workload's ticks on the plain backend.
    Loading(&'static str),
    /// It is there to compare others with.
    Baseline,
    /// An H100 takes at most this many milliseconds a tick.
    GpuMilliseconds(f64),
    /// It is the named workload with ten times the creatures and the room.
    Tenfold(&'static str),
    /// One core runs at least this many ticks a second.
    TicksASecond(f64),
    /// Frames are timed, not ticks. They should take as long as those of the named workload.
    Frames(Option<&'static str>),
    /// An H100 takes at most as long as the program in `peers/slime`.
    GpuBesideCuda,
    /// An H100 draws all of it on 1920×1080 pixels in at most this many milliseconds.
    GpuFrame(f64),
    /// The same for a frame of `--video`, which comes back to the host.
    GpuVideo(f64),
    /// With its metrics read after each, a tick takes at most twice as long as the named workload's.
    GpuMetrics(&'static str),
}

impl Target {
    /// For one that each repeat starts anew: the ticks before those that are timed.
    pub fn untimed_ticks(self) -> Option<u64> {
        match self {
            Self::TimesMesa(_) | Self::Loading(_) => Some(0),
            Self::GpuAtFirst(_) => Some(1),
            _ => None,
        }
    }

    /// Whether it is sized for a GPU.
    pub fn is_large(self) -> bool {
        matches!(
            self,
            Self::GpuMilliseconds(_)
                | Self::GpuAtFirst(_)
                | Self::GpuBesideCuda
                | Self::GpuFrame(_)
                | Self::GpuVideo(_)
                | Self::GpuMetrics(_)
        )
    }

    /// The other workload that it is compared with.
    pub fn other(self) -> Option<&'static str> {
        match self {
            Self::PercentOf(other, _) | Self::Tenfold(other) | Self::GpuMetrics(other) => {
                Some(other)
            }
            Self::Frames(other) => other,
            _ => None,
        }
    }
}

const FARM: &str = "extends = 'ant-farm'";
const ANTS: [&str; 2] = [
    "world = { size = [2048, 1024], homes = 8, heaps = 2, heap_size = 2000 }",
    "species.ant.count = 16384",
];
const ANTS_LARGE: &[&str] = &[
    "world = { size = [8192, 4096], homes = 32, heaps = 2, heap_size = 2000 }",
    "species.ant.count = 1048576",
];
/// Jones's model with three sensors.
const SLIME: &str = "
    world = { view = 'top', edges = 'wrap' }
    fields.trail = { spread = 1, fade = 0.1 }
    [species.slime]
    body = 'microbe'
    life = 0
    drives = ['sniff']
    sniff = { sensors = 3, angle = 22.5, reach = 9, turn = 45 }";

/// Boids at one speed that see all round. The programs in `peers/flock` have the same rules.
const FLOCK: &str = "
    world = { view = 'top', edges = 'wrap' }
    [species.boid]
    body = 'steerer'
    speed = 0.7
    min_speed = 0.7
    max_speed = 0.7
    max_force = 0.1
    drives = [['separate', 'align', 'cohere']]
    separate = { radius = 2, weight = 1 }
    align = { radius = 10, weight = 0.1 }
    cohere = { radius = 10, weight = 0.05 }";

const FLOCK_LARGE: &[&str] = &[
    "world.size = [1079, 1079]",
    "species.boid = { count = 1048576, separate.radius = 1, align.radius = 5, cohere.radius = 5 }",
];

/// Each reaction has its reverse, so the mix stays as it starts and every repeat does the same work.
const WATER: &str = "
    world = { edges = 'wrap', scatter = { sand = 0.0833, water = 0.0833, oil = 0.0833, steam = 0.0833 } }
    materials.water.kind = 'liquid'
    materials.oil = { kind = 'liquid', density = 0.8, viscosity = 0.2 }
    materials.steam.kind = 'gas'
    reaction = [
        { between = ['water', 'oil'], become = ['steam', 'sand'], chance = 0.1 },
        { between = ['steam', 'sand'], become = ['water', 'oil'], chance = 0.1 },
        { between = ['water', 'sand'], become = ['oil', 'steam'], chance = 0.05 },
        { between = ['oil', 'steam'], become = ['water', 'sand'], chance = 0.05 },
        { between = ['water', 'steam'], become = ['oil', 'sand'], chance = 0.02 },
        { between = ['oil', 'sand'], become = ['water', 'steam'], chance = 0.02 },
        { between = ['water', 'water'], become = ['steam', 'steam'], chance = 0.01 },
        { between = ['steam', 'steam'], become = ['water', 'water'], chance = 0.01 },
        { between = ['oil', 'oil'], become = ['sand', 'sand'], chance = 0.01 },
        { between = ['sand', 'sand'], become = ['oil', 'oil'], chance = 0.01 },
        { between = ['water', 'water'], become = ['oil', 'oil'], chance = 0.01 },
        { between = ['oil', 'oil'], become = ['water', 'water'], chance = 0.01 },
        { between = ['sand', 'sand'], become = ['steam', 'steam'], chance = 0.01 },
        { between = ['steam', 'steam'], become = ['sand', 'sand'], chance = 0.01 },
        { between = ['water', 'air'], become = ['steam', 'air'], chance = 0.001 },
        { between = ['steam', 'air'], become = ['water', 'air'], chance = 0.001 },
        { between = ['oil', 'air'], become = ['sand', 'air'], chance = 0.001 },
        { between = ['sand', 'air'], become = ['oil', 'air'], chance = 0.001 },
        { between = ['water'], become = ['steam'], chance = 0.001 },
        { between = ['steam'], become = ['water'], chance = 0.001 },
    ]";

const WOLF_SHEEP: &str = "extends = 'wolf-sheep'";
const SCHELLING: &str = "extends = 'schelling'";
const SCHELLING_LARGE: &[&str] =
    &["world.size = [1000, 1000]", "species = { amber.count = 400000, teal.count = 400000 }"];

const SAVANNA: &str = "
    extends = 'savanna'
    species = { ostrich.count = 0, giraffe.count = 0 }";

/// Ten of `burrow` in a row, joined by its lowest gallery. There are digits for the shortcuts of five.
fn ten_burrows() -> String {
    let text = teem_scene::built_in("burrow").map_or("", |burrow| burrow.text);
    let rows = text.split("\"\"\"").nth(1).unwrap_or_default().trim().lines();
    let copy = |row: &str, nth: u32| -> String {
        let is_gallery = row.starts_with('E');
        let letter = |(x, letter): (usize, char)| match letter.to_digit(10) {
            Some(digit) => char::from_digit(2 * nth + digit - 1, 10).unwrap_or('.'),
            None if is_gallery && x > 40 => '.',
            None => letter,
        };
        row.chars().enumerate().map(letter).collect()
    };
    let rows: Vec<String> = rows.map(|row| (0..10).map(|nth| copy(row, nth)).collect()).collect();
    format!("extends = 'burrow'\nworld.map = '''\n{}\n'''", rows.join("\n"))
}

/// Few GPUs hold it, so it runs only when it is named.
pub const LARGEST: &str = "slime-giga";

const PILE: &str = "edit = [{ element = 'boid', at = [502, 502], count = 100000 }]";

/// Without names, `teem bench` runs those before the first tenfold one. A repeat of a large workload
/// whose rows are sorted is a multiple of 32 ticks, so that each has its share of sorts.
pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "sand",
        base: Text(""),
        overrides: &["world = { size = [2048, 2048], edges = 'wrap', scatter.sand = 0.3333 }"],
        ticks: 32,
        target: Target::TimesPlain(8.0),
    },
    Workload {
        name: "sand-settled",
        base: Text(""),
        overrides: &["world = { size = [2048, 2048], ground = 0.3333, relief = 0 }"],
        ticks: 256,
        target: Target::PercentOf("sand", 5.0),
    },
    Workload {
        name: "ants",
        base: Text(FARM),
        overrides: &ANTS,
        ticks: 32,
        target: Target::TimesPlain(6.0),
    },
    Workload {
        name: "slime",
        base: Text(SLIME),
        overrides: &["world.size = [1024, 1024]", "species.slime.count = 1048576"],
        ticks: 32,
        target: Target::TimesPlain(6.0),
    },
    Workload {
        name: "flock",
        base: Text(FLOCK),
        overrides: &["world.size = [1131, 1131]", "species.boid.count = 128000"],
        ticks: 32,
        target: Target::TimesPeer("krabmaga", 10.0),
    },
    Workload {
        name: "flock-small",
        base: Text(FLOCK),
        overrides: &[
            "world.size = [150, 150]",
            "species.boid = { count = 400, align.radius = 15, cohere.radius = 15 }",
        ],
        ticks: 100,
        target: Target::TimesPeer("Mesa", 300.0),
    },
    Workload {
        name: "flock-even",
        base: Text(FLOCK),
        overrides: &["world.size = [1000, 1000]", "species.boid.count = 100000"],
        ticks: 32,
        target: Target::Baseline,
    },
    // They burst from one cell, and are timed while the ring that they make is still dense.
    Workload {
        name: "flock-burst",
        base: Text(FLOCK),
        overrides: &["world.size = [1000, 1000]", "species.boid.budget = 100000", PILE],
        ticks: 32,
        target: Target::PercentOf("flock-even", 500.0),
    },
    // With no speed they stay in that cell, and still run every drive.
    Workload {
        name: "flock-pile",
        base: Text(FLOCK),
        overrides: &[
            "world.size = [1000, 1000]",
            "species.boid = { budget = 100000, speed = 0 }",
            PILE,
        ],
        ticks: 32,
        target: Target::PercentOf("flock-even", 500.0),
    },
    Workload {
        name: "wolf-sheep",
        base: Text(WOLF_SHEEP),
        overrides: &[
            "world.size = [100, 100]",
            "params.regrow = 10",
            "species.sheep = { count = 1000, vars.fertility = 0.4 }",
            "species.wolf = { count = 500, vars.fertility = 0.2 }",
        ],
        ticks: 100,
        target: Target::TimesMesa(50.0),
    },
    Workload {
        name: "wolf-sheep-load",
        base: Text(WOLF_SHEEP),
        overrides: &[],
        ticks: 1,
        target: Target::Loading("wolf-sheep"),
    },
    Workload {
        name: "schelling",
        base: Text(SCHELLING),
        overrides: &[],
        ticks: 20,
        target: Target::TimesMesa(100.0),
    },
    Workload {
        name: "boids",
        base: Text("extends = 'boids'"),
        overrides: &["world.size = [150, 150]", "species.boid.count = 400", "params.sight = 15"],
        ticks: 100,
        target: Target::TimesMesa(200.0),
    },
    Workload {
        name: "water",
        base: Text(WATER),
        overrides: &["world.size = [2048, 2048]"],
        ticks: 32,
        target: Target::TimesPlain(8.0),
    },
    Workload {
        name: "ants-tenfold",
        base: Text(FARM),
        overrides: &[
            "world = { size = [20480, 1024], homes = 80, heaps = 2, heap_size = 2000 }",
            "species.ant.count = 163840",
        ],
        ticks: 32,
        target: Target::Tenfold("ants"),
    },
    Workload {
        name: "slime-tenfold",
        base: Text(SLIME),
        overrides: &["world.size = [3238, 3238]", "species.slime.count = 10485760"],
        ticks: 32,
        target: Target::Tenfold("slime"),
    },
    Workload {
        name: "flock-tenfold",
        base: Text(FLOCK),
        overrides: &["world.size = [3577, 3577]", "species.boid.count = 1280000"],
        ticks: 32,
        target: Target::Tenfold("flock"),
    },
    Workload {
        name: "burrow",
        base: Text("extends = 'burrow'"),
        overrides: &[],
        ticks: 960,
        target: Target::Baseline,
    },
    Workload {
        name: "burrow-tenfold",
        base: Made(ten_burrows),
        overrides: &[
            "species = { hunter.count = 20, prey.count = 90, swarm.count = 1100, gnat.count = 400 }",
        ],
        ticks: 960,
        target: Target::Tenfold("burrow"),
    },
    Workload {
        name: "farm",
        base: Text(FARM),
        overrides: &[],
        ticks: 4000,
        target: Target::TicksASecond(2000.0),
    },
    Workload {
        name: "ants-long",
        base: Text(FARM),
        overrides: &ANTS,
        ticks: 1920,
        target: Target::Baseline,
    },
    // A repeat has seven mendings of the maps and one bake, as any long run has.
    Workload {
        name: "ants-pather",
        base: Text(FARM),
        overrides: &[
            ANTS[0],
            ANTS[1],
            "species.mouse = { body = 'pather', template = 'climber', count = 1 }",
        ],
        ticks: 1920,
        target: Target::PercentOf("ants-long", 120.0),
    },
    Workload {
        name: "frame",
        base: Text(FLOCK),
        overrides: &["world.size = [320, 180]", "species.boid.count = 5760"],
        ticks: 32,
        target: Target::Frames(None),
    },
    Workload {
        name: "frame-wide",
        base: Text(FLOCK),
        overrides: &["world.size = [3200, 1800]", "species.boid.count = 576000"],
        ticks: 32,
        target: Target::Frames(Some("frame")),
    },
    Workload {
        name: "sand-large",
        base: Text(""),
        overrides: &["world = { size = [8192, 8192], edges = 'wrap', scatter.sand = 0.3333 }"],
        ticks: 128,
        target: Target::GpuMilliseconds(0.5),
    },
    Workload {
        name: "water-large",
        base: Text(WATER),
        overrides: &["world.size = [8192, 8192]"],
        ticks: 128,
        target: Target::GpuMilliseconds(1.0),
    },
    Workload {
        name: "ants-large",
        base: Text(FARM),
        overrides: ANTS_LARGE,
        ticks: 128,
        target: Target::GpuMilliseconds(0.8),
    },
    Workload {
        name: "ants-large-frame",
        base: Text(FARM),
        overrides: ANTS_LARGE,
        ticks: 32,
        target: Target::GpuFrame(4.0),
    },
    Workload {
        name: "slime-large",
        base: Text(SLIME),
        overrides: &["world.size = [4096, 4096]", "species.slime.count = 16777216"],
        ticks: 128,
        target: Target::GpuBesideCuda,
    },
    Workload {
        name: "slime-huge",
        base: Text(SLIME),
        overrides: &["world.size = [8192, 8192]", "species.slime.count = 134217728"],
        ticks: 32,
        target: Target::GpuBesideCuda,
    },
    Workload {
        name: "flock-large",
        base: Text(FLOCK),
        overrides: FLOCK_LARGE,
        ticks: 128,
        target: Target::GpuMilliseconds(0.45),
    },
    Workload {
        name: "flock-large-metrics",
        base: Text(FLOCK),
        overrides: FLOCK_LARGE,
        ticks: 128,
        target: Target::GpuMetrics("flock-large"),
    },
    Workload {
        name: "flock-large-frame",
        base: Text(FLOCK),
        overrides: FLOCK_LARGE,
        ticks: 32,
        target: Target::GpuFrame(4.0),
    },
    Workload {
        name: "flock-large-video",
        base: Text(FLOCK),
        overrides: FLOCK_LARGE,
        ticks: 32,
        target: Target::GpuVideo(30.0),
    },
    Workload {
        name: "wolf-sheep-large",
        base: Text(WOLF_SHEEP),
        overrides: &[
            "world.size = [2304, 2304]",
            "species = { sheep.count = 509608, wolf.count = 339739 }",
        ],
        ticks: 128,
        target: Target::GpuMilliseconds(0.5),
    },
    Workload {
        name: "schelling-large",
        base: Text(SCHELLING),
        overrides: SCHELLING_LARGE,
        ticks: 128,
        target: Target::GpuMilliseconds(0.5),
    },
    Workload {
        name: "schelling-large-early",
        base: Text(SCHELLING),
        overrides: SCHELLING_LARGE,
        ticks: 9,
        target: Target::GpuAtFirst(1.2),
    },
    Workload {
        name: "savanna-large",
        base: Text(SAVANNA),
        overrides: &[
            "world.size = [4096, 4096]",
            "species = { zebra.count = 100000, lion.count = 2000 }",
        ],
        ticks: 128,
        target: Target::GpuMilliseconds(2.0),
    },
    Workload {
        name: "savanna-huge",
        base: Text(SAVANNA),
        overrides: &[
            "world.size = [12953, 12953]",
            "species = { zebra.count = 1000000, lion.count = 20000 }",
        ],
        ticks: 128,
        target: Target::GpuMilliseconds(10.0),
    },
    Workload {
        name: LARGEST,
        base: Text(SLIME),
        overrides: &["world.size = [16384, 16384]", "species.slime.count = 1073741824"],
        ticks: 32,
        target: Target::GpuMilliseconds(30.0),
    },
];

impl Workload {
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = WORKLOADS.iter().map(|workload| workload.name);
        let found = WORKLOADS.iter().find(|workload| workload.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::bad_input(unknown_name("workload", name, names)))
    }

    /// Its scene before any override.
    pub fn load(&self) -> Result<Scene> {
        match self.base {
            Text(text) => Scene::from_toml(text),
            Made(make) => Scene::from_toml(&make()),
        }
    }

    pub fn scene(&self, changes: &[String]) -> Result<Scene> {
        self.load()?
            .with(self.overrides)?
            .with(&changes.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn workloads_have_their_published_sizes() {
        let published = [
            ("sand", [2048, 2048], 0),
            ("sand-settled", [2048, 2048], 0),
            ("water", [2048, 2048], 0),
            ("water-large", [8192, 8192], 0),
            ("ants", [2048, 1024], 1 << 14),
            ("sand-large", [8192, 8192], 0),
            ("ants-large", [8192, 4096], 1 << 20),
            ("slime", [1024, 1024], 1 << 20),
            ("slime-large", [4096, 4096], 1 << 24),
            ("slime-huge", [8192, 8192], 1 << 27),
            ("slime-giga", [16384, 16384], 1 << 30),
            ("flock", [1131, 1131], 128_000),
            ("flock-small", [150, 150], 400),
            ("flock-large", [1079, 1079], 1 << 20),
            ("savanna-large", [4096, 4096], 102_000),
            ("savanna-huge", [12953, 12953], 1_020_000),
            ("burrow", [64, 36], 161),
            ("burrow-tenfold", [640, 36], 1610),
        ];
        for (name, size, creatures) in published {
            let scene = Workload::named(name).unwrap().scene(&[]).unwrap();
            assert_eq!((scene.size(), scene.starting_creatures()), (size, creatures), "{name}");
        }
    }
}
