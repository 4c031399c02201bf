//! What lies under the pointer, and in view.

use teem_draw::Camera;
use teem_scene::Element;
use teem_sim::observe::patch::Sprite;
use teem_sim::{Result, Stroke, World};

use super::Touch;

/// A pick this many cells from a creature's middle means the creature, which is drawn that large.
const PICK_REACH: f32 = 1.5;

/// More creatures than this are everywhere, and there is no following them.
const MOST_FOLLOWED: u64 = 8192;

/// The middle of those in view of the species that the scene follows. With none in view, its eldest.
pub fn focus(world: &World, camera: &Camera) -> Result<Option<[f64; 3]>> {
    let scene = world.scene();
    let followed =
        scene.viewpoint().followed.filter(|_| world.headcount().total() <= MOST_FOLLOWED);
    let Some(species) = followed.map(|nth| scene.species()[nth].name.as_str()) else {
        return Ok(None);
    };
    let places: Vec<_> = world
        .creatures()?
        .iter()
        .filter(|one| one.species == species)
        .map(|one| one.position)
        .collect();
    let far = camera.place_at(camera.pixels.map(f64::from));
    let seen: Vec<_> = places
        .iter()
        .filter(|at| (0..2).all(|axis| (camera.origin[axis]..far[axis]).contains(&at[axis])))
        .collect();
    let mean =
        [0, 1, 2].map(|axis| seen.iter().map(|at| at[axis]).sum::<f64>() / seen.len() as f64);
    Ok(if seen.is_empty() { places.first().copied() } else { Some(mean) })
}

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
    let is_hit = |figure: &Sprite| is_near(&figure.position);
    // Microbes crowd along walls, which could otherwise hardly be picked.
    let microbes = near.microbes().filter(|_| own.material(0) == 0);
    let creature = near.crawlers().chain(near.agents()).chain(microbes).find(is_hit);
    let steerer = near.fliers().find(|flier| is_near(&flier.position)).map(|flier| flier.species);
    let pather = near.striders().find(|one| is_near(&one.position)).map(|one| one.species);
    let creature =
        creature.map(|figure| figure.species).or(steerer).or(pather).map(Element::Species);
    Ok(creature.or(Some(Element::Material(own.material(0)))))
}

impl Touch {
    /// The nearest creature, if it is within `reach` pixels. Microbes are everywhere, and so come
    /// last.
    pub fn creature(&self, world: &World, reach: f32) -> Result<Option<u32>> {
        let steerer = || Ok(self.look.steerers_near(world, self.pixel, reach)?.first().copied());
        let place = self.look.camera.place_at(self.pixel.map(f64::from));
        let reach = (f64::from(reach) / self.look.camera.scale).max(PICK_REACH.into());
        let corner = |offset: f64| place.map(|at| (at + offset).floor() as i64);
        let is_flat = world.scene().depth().is_none();
        let patch = is_flat.then(|| world.patch(corner(-reach), corner(reach + 1.0), 1));
        let Some(patch) = patch.transpose()?.flatten() else { return steerer() };
        let nearest = |creatures: Vec<([f32; 2], u32)>| {
            let gap = |at: [f64; 2]| (at[0] - place[0]).hypot(at[1] - place[1]);
            let gaps = creatures.into_iter().map(|(at, id)| (gap(at.map(f64::from)), id));
            let near = gaps.filter(|(gap, _)| *gap <= reach);
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
        };
        let spot = |figure: Sprite| (figure.position, figure.id);
        let pathers = patch.striders().map(|strider| (strider.position, strider.id));
        match nearest(patch.crawlers().chain(patch.agents()).map(spot).chain(pathers).collect()) {
            Some(id) => Ok(Some(id)),
            None => Ok(steerer()?.or_else(|| nearest(patch.microbes().map(spot).collect()))),
        }
    }

    /// The steerers at any depth that show under a brush of this size.
    pub fn steerers_under(&self, world: &World, size: u32) -> Result<Vec<u32>> {
        let reach = (size as f32 - 0.5) * self.look.scale(world.scene());
        self.look.steerers_near(world, self.pixel, reach)
    }

    /// The stroke that brings a species to this point of space.
    pub fn stroke(&self, world: &World, species: usize, size: u32) -> Option<Stroke> {
        let [x, y, z] = self.look.cell_under(world.scene(), self.pixel);
        let name = &world.scene().species().get(species)?.name;
        Some(Stroke::dab(name, [x, y], size).at_depth(z as u32, size))
    }
}
