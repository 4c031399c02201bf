//! Changing how many a species has while the world runs.

use teem_scene::stroke::MAX_BRUSH;
use teem_scene::{Element, Error, Result, Stroke, unknown_name};

use super::World;

/// Newcomers join the living at up to this many places.
const MEETING_PLACES: usize = 16;
/// They come within this many cells, times the root of how many they are.
const ELBOW_ROOM: u32 = 6;

impl World {
    /// The youngest leave, or newcomers come, until the species has `count` or its budget.
    pub(super) fn resize(&mut self, name: &str, count: u32) -> Result<()> {
        let Ok(Element::Species(index)) = self.scene.element(name) else {
            let names = self.scene.species().iter().map(|species| species.name.as_str());
            return Err(Error::bad_input(unknown_name("species", name, names)));
        };
        let species = self.scene.species()[index].clone();
        let (ids, places): (Vec<_>, Vec<_>) = {
            let stored = self.backend.creatures(1 << index)?;
            let table = stored.of(species.body);
            let columns: Vec<_> = ["id", "x", "y", "z"]
                .into_iter()
                .filter_map(|name| species.body.column(name))
                .collect();
            let values = table.values(&table.rows_by_id(index as u32), &columns);
            let cell =
                |row: &[u32]| [1, 2, 3].map(|axis| row.get(axis).map_or(0, |at| (at >> 16) as i32));
            values.chunks(columns.len()).map(|row| (row[0], cell(row))).unzip()
        };
        if let Some(youngest) = ids.get(count as usize..) {
            return self.remove_by_id(youngest.into());
        }
        let wanted = count.min(species.budget);
        let missing = wanted.saturating_sub(ids.len() as u32);
        self.check_room_for(index, missing)?;

        // Those that lay trail live spread out, and the others in company.
        let hosts = if species.body.lays_trail { 0 } else { places.len() };
        let hosts = hosts.min(MEETING_PLACES).min(missing as usize);
        for host in 0..hosts {
            let [x, y, z] = places[host * places.len() / hosts];
            let share = (missing + host as u32) / hosts as u32;
            let reach = (ELBOW_ROOM * share.isqrt()).min(MAX_BRUSH);
            let stroke = Stroke::dab(&species.name, [x, y], reach).at_depth(z as u32, reach);
            self.paint(&stroke.with_count(share))?;
        }
        let missing = wanted.saturating_sub(self.census()?.alive[index]);
        self.paint(&Stroke::rect(&species.name, [0, 0], self.scene.size()).with_count(missing))
    }
}
