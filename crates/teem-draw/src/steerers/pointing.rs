//! From a pixel back to the steerers and the place that it shows.

use glam::vec2;
use teem_sim::{Result, Scene, World};

use super::lens::Lens;
use crate::Look;

impl Look {
    /// The ids of the steerers that come within `reach` pixels of a point, the nearest first.
    pub fn steerers_near(&self, world: &World, pixel: [f32; 2], reach: f32) -> Result<Vec<u32>> {
        let (lens, species) = (Lens::new(world.scene(), self), world.scene().species());
        let Some(patch) = super::everyone(world)? else { return Ok(Vec::new()) };
        let near = patch.fliers().filter_map(|flier| {
            let spot = lens.spot(flier.position.into())?;
            let gap = (spot.at - vec2(pixel[0], pixel[1])).length();
            (gap <= reach + species[flier.species].size * spot.scale).then_some((gap, flier.id))
        });
        let mut near: Vec<_> = near.collect();
        near.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        Ok(near.into_iter().map(|(_, id)| id).collect())
    }

    /// In space, the cell halfway along the stretch of the world that lies under a pixel. Beside the
    /// world it is a cell at the edge.
    pub fn cell_under(&self, scene: &Scene, pixel: [f32; 2]) -> [i32; 3] {
        let lens = Lens::new(scene, self);
        let ([right, down, forward], ray) = (lens.axes, lens.ray(vec2(pixel[0], pixel[1])));
        let ray = right * ray.x + down * ray.y + forward * ray.z;
        let (eye, way, sides) = (lens.eye.to_array(), ray.to_array(), lens.sides.to_array());
        let (mut enters, mut leaves) = (0.0, f32::MAX);
        for axis in 0..3 {
            let [one, other] = [0.0, sides[axis]].map(|wall| (wall - eye[axis]) / way[axis]);
            (enters, leaves) = (one.min(other).max(enters), one.max(other).min(leaves));
        }
        let abreast = (lens.sides * 0.5 - lens.eye).dot(ray);
        let far = if enters <= leaves { (enters + leaves) / 2.0 } else { abreast };
        [0, 1, 2].map(|axis| (eye[axis] + way[axis] * far).min(sides[axis] - 1.0).max(0.0) as i32)
    }

    /// Pixels a cell; in space, at the world's middle.
    pub fn scale(&self, scene: &Scene) -> f32 {
        Lens::new(scene, self).scale()
    }
}
