//! Fear. It rises as a threat's walk to an animal shortens, spreads from one that bolts to the next,
//! and fades. An animal bolts at one level and stops at a far lower one, so it cannot flicker.

use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::vectors::{direction_of, extent_along, polar, scaled, share_of, vector_or};
use teem_fixed::{ONE, UNIT, angle_of, cosine, rotated, scale, sine};
use teem_rules::index::neighbour_index::{QUERY_RADIUS, QUERY_VIEW};
use teem_rules::steerer::drives::bolt::{BOLT_ALARM, BOLT_CALMING};
use teem_rules::steerer::herd::plan::herd_plan::FEELS_ALARMED;

use super::flood::{CELL, FARTHEST};
use super::ground::Ground;
use super::habits::Drive;
use super::life::in_a_round;
use super::memory::{FULL, point, vector};
use super::nearby::Nearby;
use super::{Animal, Herds, Scan};

const BOLTS: u32 = FULL / 2;
const CALMS: u32 = FULL / 5;
/// What an alarm loses as it is passed on.
const HEARSAY: u32 = FULL / 16;
/// The 16.16 share of its sight at which it notices a threat that stands still.
const STEALTH: u32 = ONE * 3 / 10;
/// How far ahead one that bolts looks for open ground, and the turns that it weighs.
const RUNWAY: u32 = 36 * ONE;
const SWERVES: [i32; 13] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6];
const SWERVE: i32 = 4096;

/// A threat that an animal would mind, if the way between them were straight.
struct Glimpse {
    threat: usize,
    animal: usize,
    distance: u32,
    /// The distance at which it would bolt.
    notice: u32,
}

impl Herds {
    pub(super) fn frighten(&mut self, scan: &mut Scan<'_>) {
        if !self.any(|habits| habits.bolt) {
            return;
        }
        let before = scan.animals.clone();
        for animal in &mut scan.animals {
            let bolt = self.kinds[animal.species()].habits.bolt;
            let fading = bolt.map_or(FULL, |bolt| in_a_round(&bolt, BOLT_CALMING) / 5 * 4);
            animal.mind.nerves = animal.mind.nerves.saturating_sub(fading.max(1));
        }
        self.spread_alarm(scan, &before);
        self.watch_threats(scan);
        for animal in &mut scan.animals {
            let least = if animal.mind.is(FEELS_ALARMED) { CALMS } else { BOLTS };
            animal.mind.set(FEELS_ALARMED, animal.mind.nerves >= least);
            if animal.mind.is(FEELS_ALARMED) {
                let herd = scan.centres[animal.species()].place;
                animal.mind.escape = point(way_out(&self.ground, animal, herd));
            }
        }
    }

    /// By one neighbour in a round.
    fn spread_alarm(&self, scan: &mut Scan<'_>, before: &[Animal]) {
        let bolts = self.kinds.iter().filter_map(|kind| kind.habits.bolt);
        let farthest = bolts.map(|bolt| bolt.get(BOLT_ALARM)).max().unwrap_or(0);
        let criers =
            before.iter().enumerate().filter(|(_, other)| other.mind.nerves >= BOLTS + HEARSAY);
        let criers =
            Nearby::new(self.ground.grid, farthest, criers.map(|(i, other)| (i, other.me.place)));
        for animal in scan.animals.iter_mut().filter(|animal| !animal.mind.is(FEELS_ALARMED)) {
            let Some(bolt) = self.kinds[animal.species()].habits.bolt else { continue };
            let is_heard = |other: &&Animal| {
                self.ground.distance(animal.me.place, other.me.place) < bolt.get(BOLT_ALARM)
                    && self.ground.is_open_between(animal.me.place, other.me.place)
            };
            let heard = criers.around(animal.me.place).map(|i| &before[i]).filter(is_heard);
            if let Some(loudest) = heard.max_by_key(|other| other.mind.nerves) {
                animal.mind.nerves = loudest.mind.nerves - HEARSAY;
                animal.mind.threat = loudest.mind.threat;
            }
        }
    }

    fn watch_threats(&mut self, scan: &mut Scan<'_>) {
        let mut glimpses = self.glimpses(scan);
        glimpses.sort_by_key(|glimpse| glimpse.threat);
        let mut worst = vec![0; scan.animals.len()];
        for glimpses in glimpses.chunk_by(|a, b| a.threat == b.threat) {
            let threat = scan.animals[glimpses[0].threat].me;
            let mut is_flooded = false;
            for glimpse in glimpses {
                let Animal { me, mind, .. } = &mut scan.animals[glimpse.animal];
                let mut walk = glimpse.distance;
                if fright(walk, glimpse.notice) <= worst[glimpse.animal] {
                    continue;
                }
                // A threat that flies has no walls in its way.
                if let Some(footing) = &self.kinds[threat.species as usize].footing
                    && !self.ground.is_open_between(threat.place, me.place)
                {
                    if !std::mem::replace(&mut is_flooded, true) {
                        self.scratch.start(
                            &self.ground,
                            footing.foothold(&self.ground, threat.place).as_slice(),
                        );
                    }
                    let Some(site) = footing.foothold(&self.ground, me.place) else { continue };
                    let farthest = worry_range(glimpse.notice) / (ONE / CELL);
                    self.scratch.spread(
                        (&self.ground, footing),
                        |_| CELL,
                        |flood| flood.at(site) < flood.level || flood.level >= farthest,
                    );
                    walk = walk.max(self.scratch.at(site).min(FARTHEST / CELL) * (ONE / CELL));
                }
                let fright = fright(walk, glimpse.notice);
                if fright > worst[glimpse.animal] {
                    worst[glimpse.animal] = fright;
                    mind.threat = point(threat.place);
                    mind.nerves = mind.nerves.max(fright);
                }
            }
        }
    }

    fn glimpses(&self, scan: &Scan<'_>) -> Vec<Glimpse> {
        let mut glimpses = Vec::new();
        for (species, kind) in self.kinds.iter().enumerate() {
            let Some(bolt) = kind.habits.bolt else { continue };
            let all = || scan.animals.iter().enumerate().filter(|(_, animal)| !animal.is_dead);
            let threats = all().filter(|(_, other)| bolt.minds(other.species()));
            let sight = bolt.get(QUERY_RADIUS);
            let threats = Nearby::new(
                self.ground.grid,
                worry_range(sight),
                threats.map(|(i, other)| (i, other.me.place)),
            );
            for (animal, own) in all().filter(|(_, own)| own.species() == species) {
                for threat in threats.around(own.me.place).filter(|&threat| threat != animal) {
                    let way = polar(self.ground.way(own.me.place, scan.animals[threat].me.place));
                    if way.size < worry_range(sight) {
                        let notice = self.notice(&bolt, own, &scan.animals[threat], way.direction);
                        if way.size < worry_range(notice) {
                            glimpses.push(Glimpse { threat, animal, distance: way.size, notice });
                        }
                    }
                }
            }
        }
        glimpses
    }

    /// The walk at which `own` bolts from a threat in that direction.
    fn notice(&self, bolt: &Drive, own: &Animal, threat: &Animal, direction: Vec3i) -> u32 {
        let top_speed = self.kinds[threat.species()].habits.build.max_speed;
        let haste =
            share_of(polar(threat.me.velocity).size, top_speed) as u32 * (ONE / UNIT as u32);
        let notice = scale(bolt.get(QUERY_RADIUS), STEALTH + scale(ONE - STEALTH, haste));
        let in_view = bolt.get(QUERY_VIEW) >= ONE
            || own.mind.is(FEELS_ALARMED)
            || extent_along(own.me.heading, direction) >= cosine(bolt.get(QUERY_VIEW) / 2);
        if in_view { notice } else { notice / 2 }
    }
}

/// Beyond this a threat is no worry at all.
fn worry_range(notice: u32) -> u32 {
    notice + notice / 4
}

/// Full within `notice`. Up to a quarter farther it is unease, which keeps a running animal going.
fn fright(walk: u32, notice: u32) -> u32 {
    let beyond = share_of(walk.saturating_sub(notice), worry_range(notice) - notice) as u32;
    if walk <= notice {
        FULL - share_of(walk, notice) as u32
    } else {
        (UNIT as u32 - beyond) * (BOLTS / UNIT as u32 - 1)
    }
}

/// Away from the threat and a little toward the herd, unless that leads into a wall or a pocket.
fn way_out(ground: &Ground, animal: &Animal, herd: Vec3i) -> Vec3i {
    let Animal { me, mind, .. } = animal;
    let away = vector_or(direction_of(ground.way(vector(mind.threat), me.place)), me.heading);
    let best = away + scaled(direction_of(ground.way(me.place, herd)), UNIT / 3);
    let swerved = |swerve: i32| {
        let angle = rotated(angle_of(best.x, best.y), swerve * SWERVE);
        vec3i(cosine(angle), sine(angle), 0)
    };
    let openness = |way: Vec3i| share_of(ground.free_run(me.place, way, RUNWAY), RUNWAY);
    if openness(swerved(0)) == UNIT {
        return swerved(0);
    }
    let merit = |&way: &Vec3i| {
        6 * openness(way) + 2 * extent_along(way, away) + extent_along(way, me.heading)
    };
    SWERVES.into_iter().map(swerved).max_by_key(merit).unwrap_or(away)
}
