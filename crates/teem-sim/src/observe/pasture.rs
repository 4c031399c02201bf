//! The grass and the carcasses in a part of a world, for its picture.

use std::ops::Range;

use teem_scene::{OF_PLOTS, PLOT_SHIFT, Result};

use crate::state::{Region, soil_at};
use crate::world::World;

/// How far beyond a region something can lie that shows in it, in plots.
const MARGIN: usize = 2;

/// Some whole rows of plots.
pub struct Pasture {
    pub columns: usize,
    pub rows: Range<usize>,
    /// Row by row, as shares of the lushest.
    pub grass: Vec<f32>,
}

/// What is left of a kill.
#[derive(Clone, Copy, Debug)]
pub struct Carcass {
    pub species: usize,
    pub place: [f32; 2],
    pub size: f32,
    /// From 0 to 1.
    pub share_left: f32,
}

impl World {
    /// The columns of plots, and the rows around a region.
    fn plots_around(&self, region: Region) -> (usize, Range<usize>) {
        let [columns, rows] =
            self.scene().tables().size_of_variable(OF_PLOTS).map(|side| side as usize);
        (
            columns,
            (region.top >> PLOT_SHIFT).saturating_sub(MARGIN)
                ..rows.min((region.rows().end >> PLOT_SHIFT) + 1 + MARGIN),
        )
    }

    /// The position among the cells' variables of one of the plots'.
    pub fn plot_variable(&self, name: &str) -> Option<usize> {
        let name = format!("{OF_PLOTS}{name}");
        self.scene().tables().cell_variables.iter().position(|own| own.name == name)
    }

    /// `None` if plots have no such variable.
    fn of_plots(&self, name: &str, region: Region) -> Result<Option<Vec<f64>>> {
        let (columns, rows) = self.plots_around(region);
        self.plot_variable(name)
            .map(|variable| self.values_of(variable, rows.start * columns..rows.end * columns))
            .transpose()
    }

    /// `None` in a world with neither grass nor walkers.
    pub fn pasture(&self, region: Region) -> Result<Option<Pasture>> {
        let (tables, (columns, rows)) = (self.scene().tables(), self.plots_around(region));
        let soil = |plot: usize| {
            soil_at(tables.grid, (plot % columns) as u32, (plot / columns) as u32) as f32 / 65_536.0
        };
        let grass = match self.of_plots("grass", region)? {
            Some(grass) => grass.into_iter().map(|grass| grass as f32).collect(),
            None if tables.bodies.iter().any(|used| used.walkers != 0) => {
                (rows.start * columns..rows.end * columns).map(soil).collect()
            }
            None => return Ok(None),
        };
        Ok(Some(Pasture { columns, rows, grass }))
    }

    /// Those in a region, and some others.
    pub fn carcasses(&self, region: Region) -> Result<Vec<Carcass>> {
        let meat = self.of_plots("meat", region)?.unwrap_or_default();
        if meat.iter().all(|&meat| meat <= 0.0) {
            return Ok(Vec::new());
        }
        let [x, y, size, species] = ["x", "y", "size", "species"]
            .map(|part| self.of_plots(&format!("carcass_{part}"), region));
        let (Some(x), Some(y), Some(size), Some(species)) = (x?, y?, size?, species?) else {
            return Ok(Vec::new());
        };
        let carcass = |plot: usize| Carcass {
            species: species[plot] as usize,
            place: [x[plot] as f32, y[plot] as f32],
            size: size[plot].clamp(0.0, 64.0) as f32,
            share_left: meat[plot].min(1.0) as f32,
        };
        let all = (0..meat.len()).filter(|&plot| meat[plot] > 0.0).map(carcass);
        Ok(all.filter(|carcass| carcass.species < self.scene().species().len()).collect())
    }
}
