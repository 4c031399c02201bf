//! `roam.members`: animals join a running herd, or leave it.

use teem_rules::steerer::drives::roam::ROAM_MEMBERS;
use teem_scene::Result;

use super::{Herds, Scan, muster};
use crate::planners::Round;

impl Herds {
    /// Brings each herd that has `members` to that size. The youngest leave, and others join at its edge.
    pub(super) fn resize(&self, scan: &Scan, round: &mut Round<'_>) -> Result<()> {
        let (mut nursery, mut leavers) = (round.nursery(), Vec::new());
        for (species, kind) in self.kinds.iter().enumerate() {
            let (Some(roam), Some(footing)) = (kind.habits.roam, &kind.footing) else { continue };
            let (wanted, count) = (
                roam.get(ROAM_MEMBERS).min(round.scene.species()[species].budget),
                scan.count(species),
            );
            if roam.get(ROAM_MEMBERS) == 0 || count == wanted {
                continue;
            }
            leavers.extend(scan.members(species).skip(wanted as usize).map(|animal| animal.me.id));
            let stands = scan
                .members(species)
                .filter_map(|animal| footing.foothold(&self.ground, animal.me.place));
            let camp = stands.min_by_key(|&site| {
                self.ground.distance(self.ground.middle(site), scan.centres[species].place)
            });
            if let Some(camp) = camp
                .or_else(|| muster::camp(&self.ground, footing, &[], scan.key))
                .filter(|_| count < wanted)
            {
                for place in
                    muster::ranks(&self.ground, footing, camp, kind.habits.spacing, count..wanted)
                {
                    nursery.add(species, [place.x as u32, place.y as u32, 0], None);
                }
            }
        }
        if leavers.is_empty() && nursery.next_id() == round.ledger.born {
            return Ok(());
        }
        leavers.sort_unstable();
        let mut changes = nursery.finish(&mut round.ledger.born)?;
        changes.deaths[teem_rules::steerer::BODY.index()] = leavers;
        round.backend.commit(&changes)
    }
}
