//! Where the homes stand.

use teem_rules::cell::cells::{AIR, material_of};

use crate::bodies::nursery::OpenCells;
use crate::planners::Round;
use crate::state::Region;
use teem_scene::Result;

/// The world's cells, to look for homes in.
pub struct Homes {
    whole: Region,
    cells: Vec<u8>,
}

impl Homes {
    pub fn look(round: &Round<'_>) -> Result<Self> {
        let whole = Region::whole(round.scene.tables());
        Ok(Self { whole, cells: round.backend.read_cells(whole)? })
    }

    /// The rows that hold any of a material, and its columns in each.
    fn places_of(&self, material: u32) -> impl Iterator<Item = [usize; 2]> {
        let is_it = move |&cell: &u8| material_of(cell.into()) == material;
        let rows = self.cells.chunks(self.whole.width).enumerate();
        // Without an early exit, the look at a whole row runs on vectors.
        let rows =
            rows.filter(move |(_, row)| row.iter().fold(false, |any, cell| any | is_it(cell)));
        rows.flat_map(move |(y, row)| {
            (0..row.len()).filter(move |&x| is_it(&row[x])).map(move |x| [x, y])
        })
    }

    /// The air beside the homes of a material.
    pub fn doorstep(&self, home: u32) -> Option<OpenCells> {
        let Region { width, height, .. } = self.whole;
        let holds = |x: usize, y: usize, material| {
            x < width && y < height && material_of(self.cells[y * width + x].into()) == material
        };
        let top = self.places_of(home).next()?[1].saturating_sub(1);
        let bottom = (self.places_of(home).last()?[1] + 2).min(height);
        OpenCells::new(Region { top, height: bottom - top, ..self.whole }, |x, y| {
            let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            holds(x, y, AIR) && beside.into_iter().any(|(x, y)| holds(x, y, home))
        })
    }

    /// For each column, the one of `materials` that stands nearest to it, if any stands at all.
    pub fn territories(&self, materials: &[u32]) -> Vec<Option<u32>> {
        let homes = materials.iter().filter(|&&home| home != AIR);
        let mut posts: Vec<_> =
            homes.flat_map(|&home| self.places_of(home).map(move |[x, _]| (x, home))).collect();
        posts.sort_unstable();
        let owner = |x: usize| {
            let next = posts.partition_point(|&(column, _)| column < x);
            let either = posts[next.saturating_sub(1)..].iter().take(2);
            either.min_by_key(|(column, _)| column.abs_diff(x)).map(|&(_, home)| home)
        };
        self.whole.columns().map(owner).collect()
    }
}
