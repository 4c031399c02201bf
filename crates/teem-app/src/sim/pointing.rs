//! What lies under the pointer.

use teem_sim::patch::Figure;
use teem_sim::scene::Element;
use teem_sim::{Result, Stroke, World};

use super::Touch;

/// A pick this many cells from a creature's middle means the creature, which is drawn that large.
const PICK_REACH: f32 = 1.5;

/// The creature or else the material at a cell; nothing outside the world.
pub fn pick(world: &World, cell: [i32; 2]) -> Result<Option<Element>> {
    let around = |reach: i64| {
        let corner = |offset: i64| cell.map(|at| i64::from(at) + offset);
        world.patch(corner(-reach), corner(reach + 1), 1)
    };
    let (Some(own), Some(near)) = (around(0)?, around(PICK_REACH.ceil() as i64)?) else {
        return Ok(None);
    };
    let [x, y] = cell.map(|at| at as f32 + 0.5);
    let is_near = |at: &[f32]| (at[0] - x).hypot(at[1] - y) <= PICK_REACH;
    let is_hit = |figure: &Figure| is_near(&figure.position);
    // Microbes crowd along walls, which could otherwise hardly be picked.
    let microbes = near.microbes().filter(|_| own.material(0) == 0);
    let creature = near.figures().chain(microbes).find(is_hit);
    let steerer = near.fliers().find(|flier| is_near(&flier.position)).map(|flier| flier.species);
    let creature = creature.map(|figure| figure.species).or(steerer).map(Element::Species);
    Ok(creature.or(Some(Element::Material(own.material(0)))))
}

impl Touch {
    /// The nearest steerer, if it is within `reach` pixels.
    pub fn steerer(&self, world: &World, reach: f32) -> Result<Option<u32>> {
        Ok(self.look.steerers_near(world, self.pixel, reach)?.first().copied())
    }

    /// The steerers at any depth that show under a brush of this size.
    pub fn steerers_under(&self, world: &World, size: u32) -> Result<Vec<u32>> {
        let reach = (size as f32 - 0.5) * self.look.scale(world.scene());
        self.look.steerers_near(world, self.pixel, reach)
    }

    /// The stroke that brings a species to this point of space.
    pub fn stroke(&self, world: &World, species: usize, size: u32) -> Stroke {
        let [x, y, z] = self.look.cell_under(world.scene(), self.pixel);
        Stroke::dab(&world.scene().species()[species].name, [x, y], size).at_depth(z as u32, size)
    }
}
