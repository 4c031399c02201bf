//! What can be read from a world. Nothing here changes it.

mod creature;
pub mod dump;
pub mod inspection;
mod metrics;
pub mod pasture;
pub mod patch;
pub mod reasoning;
mod spacing;
pub mod verify;

use std::ops::Range;
use std::sync::Arc;

use teem_rules::cell::cells::material_of;
use teem_scene::{Number, Result, Scene};

use crate::planners::herds::Herds;
use crate::state::Region;
use crate::world::World;
pub use creature::{Creature, StateColumn};
pub use metrics::Metrics;
use patch::level_in_units;

impl World {
    /// The cells as a text map: a line for each row, a letter for each material, and in air
    /// the letters of exits, poles and shortcuts.
    pub fn map(&self) -> Result<String> {
        let whole = Region::whole(self.scene().tables());
        let letter =
            |&cell: &u8| self.scene().materials()[material_of(cell.into()) as usize].letter;
        let cells = self.backend.read_cells(whole)?;
        let fixtures = self.scene().fixtures().letters(self.scene().materials());
        let mut map = String::with_capacity(cells.len() + whole.height);
        for (y, row) in (0..).zip(cells.chunks(whole.width)) {
            map.extend((0..).zip(row).map(|(x, cell)| {
                fixtures
                    .get(&[x, y])
                    .filter(|_| *cell == 0)
                    .map_or_else(|| letter(cell), |&own| own)
            }));
            map.push('\n');
        }
        Ok(map)
    }

    /// Each cell's position among the scene's materials, row by row.
    pub fn cells(&self) -> Result<Vec<u8>> {
        let cells = self.backend.read_cells(Region::whole(self.scene().tables()))?;
        Ok(cells.into_iter().map(|cell| material_of(cell.into()) as u8).collect())
    }

    /// The levels of the named field, row by row.
    pub fn field(&self, name: &str) -> Result<Vec<f32>> {
        let index = self.scene().field_index(name)?;
        let stored = self.backend.read_levels(index, Region::whole(self.scene().tables()))?;
        Ok(stored.into_iter().map(level_in_units).collect())
    }

    /// The values of the named cell variable, row by row.
    pub fn variable(&self, name: &str) -> Result<Vec<f64>> {
        let index = self.scene().variable_index(name)?;
        self.values_of(index, 0..self.scene().tables().values_of_variable(&name.to_lowercase()))
    }

    fn values_of(&self, variable: usize, entries: Range<usize>) -> Result<Vec<f64>> {
        let kind = self.scene().tables().cell_variables[variable].value.kind;
        let words = self
            .backend
            .read_variable(variable, entries.start * kind.words()..entries.end * kind.words())?;
        Ok(words.chunks(kind.words()).map(|words| Number::read(kind, words).value()).collect())
    }

    /// The planner of its herds, if any has a route.
    pub fn herds(&self) -> Option<&Herds> {
        self.planners.get()
    }

    /// The maps that the template at this position among the scene's would have of its cells.
    pub fn maps(&self, template: usize) -> Result<Arc<teem_nav::Maps>> {
        self.viewed.maps(self.scene(), &*self.backend, self.tick(), template)
    }

    /// One scene file that starts as `scene` does. For a save, that is with the cells and counts of this world.
    pub fn export(&self, scene: &Scene) -> Result<String> {
        scene.export(&self.census()?.alive, || self.map())
    }
}
