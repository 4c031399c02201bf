//! A world's walls, as maps see them.

use serde::{Deserialize, Serialize};
use teem_nav::Level;
use teem_rules::cell::cells::is_settled;
use teem_scene::{Result, Scene};

use super::survey::unmappable;
use crate::backend::Backend;
use crate::state::Region;

/// The lengths of the runs of open cells and of walls in turn, in reading order. Loose powder is no
/// wall: it will not stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walls(Vec<u32>);

impl Walls {
    pub fn of(scene: &Scene, backend: &dyn Backend) -> Result<Self> {
        let cells = backend.read_cells(Region::whole(scene.tables()))?;
        let is_wall = |cell: &u8| is_settled((*cell).into());
        let runs = cells.chunk_by(|a, b| is_wall(a) == is_wall(b)).map(|run| run.len() as u32);
        Ok(Self(is_wall(&cells[0]).then_some(0).into_iter().chain(runs).collect()))
    }

    pub fn cells(&self) -> Option<u32> {
        self.0.iter().try_fold(0, |sum: u32, &run| sum.checked_add(run))
    }

    /// The level that they make with the scene's fixtures.
    pub fn level(&self, scene: &Scene) -> Result<Level> {
        let runs = self.0.iter().zip([false, true].into_iter().cycle());
        let walls: Vec<_> =
            runs.flat_map(|(&run, is_wall)| (0..run).map(move |_| is_wall)).collect();
        scene.fixtures().level(scene.size(), |cell| walls[cell]).map_err(unmappable)
    }
}
