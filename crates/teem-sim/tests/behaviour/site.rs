//! Measuring a nest and its spoil.

use crate::cells::{Area, Cells, beside, centre, pieces, steps_from};
use crate::sandbox::Sandbox;

/// A world before and after its ants have worked on it.
pub struct Site {
    pub before: Cells,
    pub after: Cells,
    /// The largest hollow in the old ground that is open to the sky.
    pub nest: Area,
    open_air: Area,
    pub home: f64,
}

impl Site {
    pub fn after(world: &mut Sandbox, ticks: u64) -> Self {
        let before = world.cells();
        world.run(ticks);
        Self::between(before, world)
    }

    pub fn between(before: Cells, world: &Sandbox) -> Self {
        let after = world.cells();
        let open_air = after.open_air();
        let hollows = pieces(&after.changed(&before, 's', '.') & &open_air);
        let nest = hollows.into_iter().next().unwrap_or_default();
        Self { home: centre(&before.all('h'))[0], before, after, nest, open_air }
    }

    /// The cells of the nest that lie in the old surface.
    pub fn entrance(&self) -> Area {
        self.nest.iter().copied().filter(|&[x, y]| self.before.at([x, y - 1]) == '.').collect()
    }

    pub fn opens_near_home(&self) -> bool {
        self.entrance().iter().any(|&[x, _]| (f64::from(x) - self.home).abs() <= 25.0)
    }

    /// Whether a heap of 50 grains or more, and at least 3 high, stands near the entrance.
    pub fn has_mound(&self) -> bool {
        let entrance = centre(&self.entrance())[0];
        pieces(self.after.changed(&self.before, '.', 's')).iter().any(|heap| {
            let is_high = heap.iter().any(|&[x, y]| heap.contains(&[x, y + 2]));
            heap.len() >= 50 && is_high && (centre(heap)[0] - entrance).abs() <= 70.0
        })
    }

    /// Whether at least half of the cells that lay open beside home still do.
    pub fn home_is_clear(&self) -> bool {
        let around = self.before.all('h').into_iter().flat_map(beside);
        let doorstep: Area = around.filter(|&cell| self.before.at(cell) == '.').collect();
        (&doorstep & &self.open_air).len() * 2 >= doorstep.len()
    }

    /// The most separate passages, of 20 cells or more, that lie beyond any one distance.
    pub fn arms(&self) -> usize {
        let steps = steps_from(self.entrance(), &self.nest);
        let beyond = |distance| {
            let far = steps.iter().filter(|(_, own)| **own >= distance).map(|(cell, _)| *cell);
            pieces(far.collect()).iter().filter(|arm| arm.len() >= 20).count()
        };
        (0..200).step_by(4).map(beyond).max().unwrap()
    }

    /// The share of the nest that is over three cells from any wall.
    pub fn cavernous_share(&self) -> f64 {
        let by_wall = |cell: &_| beside(*cell).iter().any(|&next| self.after.at(next) != '.');
        let steps = steps_from(self.nest.iter().copied().filter(by_wall), &self.nest);
        steps.values().filter(|&&steps| steps >= 3).count() as f64 / self.nest.len() as f64
    }

    /// The slope in degrees of the long axis of the nest around each of its cells below the neck.
    pub fn slopes(&self) -> Vec<f64> {
        let slope_at = |&[x, y]: &[i32; 2]| {
            let square = (-5..=5).flat_map(|dx| (-5..=5).map(move |dy| (dx, dy)));
            let disc = square.filter(|(dx, dy)| dx * dx + dy * dy <= 30);
            let near = &disc.map(|(dx, dy)| [x + dx, y + dy]).collect::<Area>() & &self.nest;
            let [mid_x, mid_y] = centre(&near);
            let offsets = near.iter().map(|&[x, y]| (f64::from(x) - mid_x, f64::from(y) - mid_y));
            let skew: f64 = offsets.clone().map(|(dx, dy)| 2.0 * dx * dy).sum();
            let flatness = offsets.map(|(dx, dy)| dx * dx - dy * dy).sum();
            (skew.atan2(flatness) / 2.0).to_degrees().abs()
        };
        self.nest.iter().filter(|&&[x, y]| y > self.before.top(x) + 10).map(slope_at).collect()
    }

    pub fn roofed_share(&self) -> f64 {
        let roofed = self.nest.iter().filter(|&&[x, y]| self.after.top(x) < y);
        roofed.count() as f64 / self.nest.len() as f64
    }
}
