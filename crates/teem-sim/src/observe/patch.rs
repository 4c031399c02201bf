//! The part of a world that one picture shows, sampled no finer than its pixels.

mod sprites;

use teem_ir::Phase;
use teem_rules::cell::cells::{is_loose, material_of};
use teem_rules::field::fields::WALL;
use teem_scene::Result;
use teem_scene::tables::Tick;

use crate::backend::{Drawing, Drawn};
use crate::state::{Region, Samples, Window};
use crate::world::World;
pub(crate) use sprites::vector_in_cells;
pub use sprites::{Flier, Sprite, Strider};

/// With more than this in one picture, creatures that lay trail are left to show by that.
const MOST_TRAIL_LAYERS_DRAWN: u64 = 50_000;

/// With more fliers than this in a patch, sorting them would cost more than drawing them.
pub const MOST_FLIERS_ORDERED: usize = 30_000;

/// A window's contents, ready to draw. Samples are indexed `row * window.columns() + column`.
#[derive(Debug)]
pub struct Patch {
    pub window: Window,
    /// For each column of samples, the world row at which the ground began. Air from there down
    /// is a tunnel.
    pub horizon: Vec<i32>,
    samples: Samples,
    /// What the scene's `@colour` rules give: for each sample if they colour cells, and for ids in order.
    cell_colours: Vec<u32>,
    creature_colours: Vec<[u32; 2]>,
}

/// From a word of a plane of colours.
#[inline]
fn colour_in(word: u32) -> Option<[u8; 3]> {
    let [is_some, red, green, blue] = word.to_be_bytes();
    (is_some != 0).then_some([red, green, blue])
}

impl Patch {
    pub(crate) fn new(window: Window, horizon: Vec<i32>, mut samples: Samples) -> Self {
        for table in &mut samples.creatures.0 {
            if !table.body().flies || table.len() <= MOST_FLIERS_ORDERED {
                table.sort_by_id();
            }
        }

        Self { window, horizon, samples, cell_colours: Vec::new(), creature_colours: Vec::new() }
    }

    /// Whether the scene's rules colour any cells.
    pub fn has_cell_colours(&self) -> bool {
        !self.cell_colours.is_empty()
    }

    /// The colour that the scene's rules give a sample.
    #[inline]
    pub fn cell_colour(&self, sample: usize) -> Option<[u8; 3]> {
        colour_in(*self.cell_colours.get(sample)?)
    }

    /// The colour that they give a creature.
    #[inline]
    fn colour_of(&self, id: u32) -> Option<[u8; 3]> {
        let found = self.creature_colours.binary_search_by_key(&id, |&[id, _]| id).ok()?;
        colour_in(self.creature_colours[found][1])
    }

    /// An index into `Scene::materials`; 0 is air.
    #[inline]
    pub fn material(&self, sample: usize) -> usize {
        material_of(self.samples.cells[sample].into()) as usize
    }

    #[inline]
    pub fn is_loose(&self, sample: usize) -> bool {
        is_loose(self.samples.cells[sample].into())
    }

    /// From 0 to 4,000.
    #[inline]
    pub fn level(&self, field: usize, sample: usize) -> f32 {
        level_in_units(self.samples.levels[field][sample])
    }
}

impl World {
    /// Every `step`th cell of the half-open box from `start` to `end`, and the species that a picture of
    /// it shows. `None` if the box misses the world.
    pub fn window(&self, start: [i64; 2], end: [i64; 2], step: usize) -> Option<Window> {
        let tables = self.scene().tables();
        let region = Region::clipped(tables, start, end)?;
        let in_view = self.share_in(region, self.headcount().sum(|body| body.lays_trail.into()));
        // At the start there is no trail yet.
        let shows_all = step <= 1 && in_view <= MOST_TRAIL_LAYERS_DRAWN || self.tick() == 0;
        Some(Window {
            region,
            step: step.max(1),
            species: tables.species_where(|body| shows_all || !body.lays_trail),
        })
    }

    /// How many of so many creatures a region would hold if they were spread evenly.
    pub fn share_in(&self, region: Region, creatures: u64) -> u64 {
        let tables = self.scene().tables();
        creatures * (region.width * region.height) as u64
            / (tables.width() * tables.height()) as u64
    }

    /// For each column of a window's samples, the row at which the ground began.
    pub fn horizon(&self, window: Window) -> Vec<i32> {
        self.ledger.horizon[window.region.columns()].iter().step_by(window.step).copied().collect()
    }

    /// The contents of such a [`window`](Self::window).
    pub fn patch(&self, start: [i64; 2], end: [i64; 2], step: usize) -> Result<Option<Patch>> {
        self.window(start, end, step).map(|window| self.patch_of(window)).transpose()
    }

    /// `None` unless it is on a GPU that has room for the picture.
    pub fn draw(&self, drawing: &Drawing) -> Result<Option<Drawn>> {
        self.backend.draw(drawing, Tick::new(self.scene().seed(), self.tick()))
    }

    pub fn patch_of(&self, window: Window) -> Result<Patch> {
        let tables = self.scene().tables();
        let mut patch = Patch::new(window, self.horizon(window), self.backend.sample(window)?);
        let mut planes = self.look(Phase::Colours)?.colours.into_iter();
        if let Some(cells) = tables.rules.cell_colours.and_then(|_| planes.next()) {
            patch.cell_colours = window.pick(&cells, tables.width());
        }
        planes.for_each(|words| {
            patch
                .creature_colours
                .extend(words.as_chunks().0.iter().filter(|[_, colour]| *colour != 0))
        });
        patch.creature_colours.sort_unstable();
        Ok(patch)
    }
}

#[inline]
pub(crate) fn level_in_units(stored: u32) -> f32 {
    (stored & !WALL) as f32 / 65_536.0
}

#[cfg(test)]
mod tests {
    use crate::{Cpu, Scene, Stroke, World};

    #[test]
    fn a_patch_has_just_the_creatures_in_it_after_ticks_and_strokes() {
        let scene = Scene::open("flock").unwrap();
        let name = scene.species()[0].name.clone();
        let scene = scene.with(&[&format!("species.{name}.count=5000")]).unwrap();
        let mut world = World::new(&scene, &Cpu::default()).unwrap();
        for round in 0..6 {
            let (start, end) = ([20 + 9 * round, 30], [70 + 9 * round, 64]);
            let patch = world.patch(start, end, 1).unwrap().unwrap();
            let all = world.creatures().unwrap();
            let inside = all.iter().filter(|one| {
                (0..2).all(|i| (start[i]..end[i]).contains(&(one.position[i] as i64)))
            });
            let expected: Vec<_> = inside.map(|one| one.id).collect();
            assert!(!expected.is_empty());
            assert_eq!(patch.fliers().map(|flier| flier.id).collect::<Vec<_>>(), expected);
            assert_eq!(world.census().unwrap().alive[0] as usize, all.len());
            match round % 2 {
                0 => world.run(7).unwrap(),
                _ => world.paint(&Stroke::dab("erase", [60, 40], 16)).unwrap(),
            }
        }
    }
}
