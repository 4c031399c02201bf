//! Writing what the planner knows into the plan, as `teem_rules::steerer::herd::plan` lays it out.

use teem_fixed::UNIT;

use teem_rules::steerer::herd::plan::herd_plan::*;
use teem_rules::world::access::HERD_PLAN;

use super::Herds;
use super::memory::Sighting;
use crate::backend::Backend;
use teem_scene::Result;

impl Herds {
    /// All but the maps that it has already.
    pub(super) fn write_plan(&mut self, backend: &mut dyn Backend) -> Result<()> {
        let mut head = vec![0; HERD_MAPS as usize];
        let (cells, mut end) = (self.ground.outside() as usize, head.len());
        for (species, (kind, herd)) in (0..).zip(self.kinds.iter_mut().zip(&self.memory.herds)) {
            let (habits, row) = (&kind.habits, &mut head[herd_row(species) as usize..]);
            let mut set = |word: u32, values: &[u32]| {
                row[word as usize..][..values.len()].copy_from_slice(values);
            };
            let uses = [
                (HERD_ROUTE, habits.roam, &herd.route),
                (HERD_TRAIL, habits.follow_scout, &herd.trail),
            ];
            for ((word, drive, route), (map, is_new)) in uses.into_iter().zip(&mut kind.maps) {
                if route.is_some() {
                    set(word, &[end as u32]);
                    if std::mem::take(is_new) {
                        let words: Vec<_> =
                            map.readings[..cells].iter().map(|r| r.wrapping_add(1)).collect();
                        backend.write_plan(HERD_PLAN, end, &words)?;
                    }
                }
                end += drive.map_or(0, |_| cells);
            }
            if let Some(route) = &herd.route {
                let goal = self.ground.middle(route.destination());
                set(HERD_GOAL, &[goal.x as u32, goal.y as u32]);
            }
            if let Some(scout) = &herd.scout {
                set(HERD_SCOUT, &[scout.id + 1]);
                set(HERD_SCOUT_SEEN, &sighting(scout));
            }

            set(HERD_MIDDLE, &[herd.middle]);
            set(HERD_LEAD, &[herd.lead]);
            // Those who would go on wait for those who eat or rest.
            set(
                HERD_PACE,
                &[(UNIT as u32).saturating_sub(herd.lingering * 3 / 2).max(UNIT as u32 / 5)],
            );
        }
        backend.write_plan(HERD_PLAN, 0, &head)
    }
}

fn sighting(&Sighting { place: [x, y], velocity: [vx, vy], .. }: &Sighting) -> [u32; 4] {
    [x, y, vx, vy].map(|part| part as u32)
}
