//! Bringing creatures to life.

use std::collections::BTreeMap;

use teem_fixed::{ANGLE_MASK, angle_of, draw, scale};
use teem_scene::tables::{Region, Tables};
use teem_scene::{Error, Result, Scene};

use super::{Body, with_body};
use crate::state::{Changes, Creatures};

/// Purposes of draws, far above those of the rules.
const DRAW_HEADING: u32 = 1 << 20;
const DRAW_PLACE: u32 = DRAW_HEADING + 1;
const DRAW_NUDGE: u32 = DRAW_HEADING + 2;
const DRAW_DEPTH: u32 = DRAW_HEADING + 3;
/// Claim keys are unique only for ids below this.
pub const MAX_BORN: u32 = 1 << 31;

/// The 16.16 middle of a cell.
pub fn centre(x: usize, y: usize) -> [u32; 2] {
    [x, y].map(|at| ((at as u32) << 16) + 0x8000)
}

/// The cells of a region in which a creature may appear, as runs along rows.
pub struct OpenCells {
    /// How many open cells come before each run, and its first cell.
    runs: Vec<(u32, [u16; 2])>,
    count: u32,
}

impl OpenCells {
    /// `None` if no cell is open.
    pub fn new(region: Region, is_open: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let mut open = Self { runs: Vec::new(), count: 0 };
        for y in region.rows() {
            let mut in_run = false;
            for x in region.columns() {
                let was_in_run = std::mem::replace(&mut in_run, is_open(x, y));
                if in_run && !was_in_run {
                    open.runs.push((open.count, [x as u16, y as u16]));
                }
                open.count += u32::from(in_run);
            }
        }
        (open.count > 0).then_some(open)
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    fn nth(&self, nth: u32) -> [u32; 2] {
        let (before, [x, y]) = self.runs[self.runs.partition_point(|run| run.0 <= nth) - 1];
        centre(usize::from(x) + (nth - before) as usize, y.into())
    }
}

/// What a body makes a creature of.
pub struct Birth<'a> {
    pub tables: &'a Tables,
    pub id: u32,
    pub species: u32,
    /// 16.16 cells, and cells a tick.
    pub place: [u32; 3],
    pub velocity: Option<[i32; 3]>,
    /// Whether `place` is only the middle of a cell that was picked at random.
    pub is_scattered: bool,

    key: u32,
}

impl Birth<'_> {
    pub fn heading_bits(&self) -> u32 {
        draw(self.key, DRAW_HEADING, self.id)
    }

    /// The angle of its velocity, or without one a random angle.
    pub fn heading(&self) -> u32 {
        match self.velocity.unwrap_or_default() {
            [0, 0, _] => self.heading_bits() & ANGLE_MASK,
            [vx, vy, _] => angle_of(vx, vy),
        }
    }

    /// Its place, for a body that need not stand in the middle of a cell.
    pub fn anywhere_in_its_cell(&self) -> [u32; 3] {
        let ([x, y, z], nudge) =
            (self.place, if self.is_scattered { draw(self.key, DRAW_NUDGE, self.id) } else { 0 });
        [x ^ (nudge >> 16), y ^ (nudge & 0xffff), z]
    }
}

/// The queue of newborn creatures, which get their ids in order.
pub struct Nursery<'a> {
    scene: &'a Scene,
    key: u32,
    /// The next id.
    born: u64,
    pub creatures: Creatures,
}

impl<'a> Nursery<'a> {
    pub fn new(scene: &'a Scene, key: u32, born: u32) -> Self {
        Self { scene, key, born: born.into(), creatures: Creatures::new(scene.tables()) }
    }

    pub fn next_id(&self) -> u32 {
        self.born as u32
    }

    fn place_among(&self, count: u32) -> u32 {
        ((u64::from(draw(self.key, DRAW_PLACE, self.next_id())) * u64::from(count)) >> 32) as u32
    }

    /// The middle of a random one.
    pub fn any_of(&self, open: &OpenCells) -> [u32; 2] {
        open.nth(self.place_among(open.count))
    }

    /// So many, each in another of these cells, or as many as those are.
    pub fn scatter_apart(&mut self, species: usize, open: &OpenCells, count: u32) {
        // A shuffle, of which only the entries that have been swapped are kept.
        let mut swapped = BTreeMap::new();
        for last in (0..open.count).rev().take(count as usize) {
            let (drawn, spare) =
                (self.place_among(last + 1), swapped.remove(&last).unwrap_or(last));
            let [x, y] = open.nth(if drawn == last {
                spare
            } else {
                swapped.insert(drawn, spare).unwrap_or(drawn)
            });
            self.bring(Birth { is_scattered: true, ..self.birth(species, [x, y, 0]) });
        }
    }

    /// In a random one of these cells. In space it comes between two layers, or else at any depth.
    pub fn scatter(&mut self, species: usize, open: &OpenCells, layers: Option<[u32; 2]>) {
        let ([x, y], depth) = (self.any_of(open), self.scene.tables().grid.depth as u32);
        let mut z = scale(draw(self.key, DRAW_DEPTH, self.next_id()), depth);
        if let Some(layers) = layers.filter(|_| depth != 0) {
            let [near, far] = layers.map(|z| u64::from(z.min(depth - 1)));
            z = ((near << 16) + u64::from(z) * (far + 1 - near) / u64::from(depth)) as u32;
        }
        self.bring(Birth { is_scattered: true, ..self.birth(species, [x, y, z]) });
    }

    /// Position and velocity are 16.16. Without a velocity it faces a random way.
    pub fn add(&mut self, species: usize, place: [u32; 3], velocity: Option<[i32; 3]>) {
        self.bring(Birth { velocity, ..self.birth(species, place) });
    }

    fn birth(&self, species: usize, place: [u32; 3]) -> Birth<'a> {
        Birth {
            tables: self.scene.tables(),
            id: self.next_id(),
            species: species as u32,
            place,
            velocity: None,
            is_scattered: false,

            key: self.key,
        }
    }

    fn bring(&mut self, birth: Birth<'_>) {
        let species = &self.scene.species()[birth.species as usize];
        with_body!(species.body, |B| self
            .creatures
            .of_mut(species.body)
            .push(B::newborn(&birth), &species.vars));
        self.born += 1;
    }

    /// The births to commit, which it adds to the count of those ever `born`. It refuses them all if
    /// the ids have run out.
    pub fn finish(self, born: &mut u32) -> Result<Changes> {
        if self.born > MAX_BORN.into() {
            return Err(Error::failure(format!(
                "this world has borne {born} creatures, and more would pass the limit of {MAX_BORN} ids"
            )));
        }
        *born = self.born as u32;
        Ok(Changes::births(self.creatures))
    }
}
