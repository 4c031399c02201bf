//! A world with the error handling taken out, so that a test reads as its case.

use teem_sim::{Cpu, Creature, Engine, Plain, Scene, Stroke, World};

use crate::cells::{Cell, Cells};

pub const TOP_VIEW: &str = "world.view = 'top'";

pub struct Sandbox(pub World);

impl Sandbox {
    /// `settings` are lines of TOML with dotted keys.
    pub fn new(map: &str, settings: &str) -> Self {
        Self::seeded(1, map, settings)
    }

    pub fn seeded(seed: u64, map: &str, settings: &str) -> Self {
        Self::on(&Plain, &scene(seed, map, settings))
    }

    /// For long runs, which would crawl on the plain backend.
    pub fn fast(scene: &Scene) -> Self {
        Self::on(&Cpu::with_threads(1).unwrap(), scene)
    }

    pub fn on(engine: &dyn Engine, scene: &Scene) -> Self {
        Self(World::new(scene, engine).unwrap())
    }

    pub fn run(&mut self, ticks: u64) {
        self.0.run(ticks).unwrap();
    }

    /// The ticks that it took for `done` to hold, or `None` if `limit` were too few.
    pub fn run_until(&mut self, limit: u64, mut done: impl FnMut(&Self) -> bool) -> Option<u64> {
        (1..=limit).find(|_| {
            self.run(1);
            done(self)
        })
    }

    /// What `look` sees after each of `ticks` ticks.
    pub fn watch<T>(&mut self, ticks: u64, mut look: impl FnMut(&Self) -> T) -> Vec<T> {
        let step = |_| {
            self.run(1);
            look(self)
        };
        (0..ticks).map(step).collect()
    }

    pub fn paint(&mut self, stroke: Stroke) {
        self.0.paint(&stroke).unwrap();
    }

    pub fn dab(&mut self, element: &str, at: Cell, size: u32) {
        self.paint(Stroke::dab(element, at, size));
    }

    pub fn fill(&mut self, element: &str, at: Cell, size: [u32; 2]) {
        self.paint(Stroke::rect(element, at, size));
    }

    pub fn cells(&self) -> Cells {
        Cells::new(&self.0.map().unwrap())
    }

    #[track_caller]
    pub fn assert_map(&self, expected: &str) {
        assert_eq!(self.cells(), Cells::new(expected));
    }

    pub fn ants(&self) -> Vec<Creature<'_>> {
        self.0.creatures().unwrap()
    }

    pub fn ant_cells(&self) -> Vec<Cell> {
        self.ants().iter().map(cell_of).collect()
    }

    /// The oldest ant.
    pub fn ant(&self) -> Creature<'_> {
        self.ants()[0]
    }

    pub fn ant_cell(&self) -> Cell {
        cell_of(&self.ant())
    }

    pub fn carried(&self, material: &str) -> usize {
        self.ants().iter().filter(|ant| ant.carrying == Some(material)).count()
    }

    pub fn metric(&self, name: &str) -> usize {
        self.0.metrics().unwrap().get(name).unwrap() as usize
    }

    pub fn field(&self, name: &str) -> Vec<f32> {
        self.0.field(name).unwrap()
    }

    pub fn level(&self, field: &str, [x, y]: Cell) -> f32 {
        self.field(field)[(y * self.0.scene().size()[0] as i32 + x) as usize]
    }
}

pub fn cell_of(ant: &Creature<'_>) -> Cell {
    [ant.position[0] as i32, ant.position[1] as i32]
}

/// Any white space parts the rows of `map`, so a tiny one fits on a line.
pub fn scene(seed: u64, map: &str, settings: &str) -> Scene {
    let map = Vec::from_iter(map.split_whitespace()).join("\n");
    Scene::from_toml(&format!("seed = {seed}\nworld.map = '''\n{map}'''\n{settings}")).unwrap()
}

pub fn ant_farm(seed: u64, overrides: &[&str]) -> Scene {
    let seed = format!("seed={seed}");
    Scene::open_with("ant-farm", &[&[seed.as_str()], overrides].concat()).unwrap()
}

pub fn blank(width: usize, height: usize) -> String {
    (".".repeat(width) + "\n").repeat(height)
}

/// The map with each letter blown up to a square. An `a` stays one ant, at its bottom left.
pub fn enlarged(side: usize, map: &str) -> String {
    let mut text = String::new();
    for line in map.split_whitespace() {
        for row in 1..=side {
            for letter in line.chars() {
                let keeps = |column| letter != 'a' || (row, column) == (side, 0);
                text.extend((0..side).map(|column| if keeps(column) { letter } else { '.' }));
            }
            text.push('\n');
        }
    }
    text
}
