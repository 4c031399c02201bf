//! A herd's round: has it arrived, where does it go next, and does its map still serve?

use std::collections::BTreeMap;

use teem_fixed::builtins::Vec3i;
use teem_fixed::{ONE, UNIT, draw, scale};
use teem_rules::steerer::drives::roam::{ROAM_ARRIVAL, ROAM_RANGE};
use teem_rules::steerer::herd::gait::herd_gait::place_beyond;

use teem_rules::steerer::herd::route::herd_route::herd_lead;

use super::flood::{CELL, FARTHEST, MOST_TOLL, UNREACHED};
use super::ground::Site;
use super::habits::Drive;
use super::memory::{MOST_BREADTH, Sighting};
use super::route::{Route, Terrain};
use super::{Animal, Draw, Herds, Scan, pick};

/// Places that are weighed for a destination.
const CANDIDATES: u32 = 12;
/// The fewest ticks between two plans that nothing forces: for a member off the map or a herd
/// without a route, for a herd that has been scared off, and for a pride on the track of its prey.
const MENDING_INTERVAL: u64 = 64;
const SCARE_INTERVAL: u64 = 240;
const TRACKING_INTERVAL: u64 = 480;
/// Ticks between maps of the way to a scout.
const TRAIL_INTERVAL: u64 = 32;
/// In cells: what a route leaves to each side of the herd.
const SPARE_BREADTH: u32 = 3;

/// Where a new route is to lead.
#[derive(Clone, Copy)]
enum Goal {
    /// Here, or anywhere if the herd cannot get here.
    At(Site),
    Anywhere,
    AwayFrom(Vec3i),
}

impl Herds {
    /// Draws the maps of the routes in memory, and forgets those for which no drive is left.
    pub(super) fn redraw_routes(&mut self) {
        for (kind, herd) in self.kinds.iter_mut().zip(&mut self.memory.herds) {
            herd.scout.take_if(|_| kind.habits.follow_scout.is_none());
            let uses =
                [(kind.habits.roam, &mut herd.route), (kind.habits.follow_scout, &mut herd.trail)];
            for ((drive, route), (map, is_new)) in uses.into_iter().zip(&mut kind.maps) {
                route.take_if(|_| drive.is_none());
                if let (Some(route), Some(footing)) = (route, &kind.footing) {
                    let terrain = Terrain { ground: &self.ground, footing };
                    route.redraw(terrain, [map, &mut self.scratch]);
                    *is_new = true;
                }
            }
        }
    }

    pub(super) fn travel(&mut self, scan: &Scan, species: usize, is_new_ground: bool) {
        let habits = &self.kinds[species].habits;
        let (roam, has_scout) = (habits.roam, habits.follow_scout.is_some());
        if roam.is_none() && !has_scout {
            return;
        }
        let members: Vec<_> = scan.members(species).collect();
        if members.is_empty() {
            self.memory.herds[species] = Default::default();
            return;
        }
        if has_scout {
            self.track_scout(scan, &members, is_new_ground);
        }
        let Some(roam) = roam else { return };
        let leaders = if has_scout { &members[..1] } else { &members[..] };
        if let Some(goal) = self.next_goal(scan, leaders, &roam, is_new_ground) {
            self.memory.herds[species].planned = Some(scan.tick);
            self.memory.herds[species].route = self.plan(scan, leaders, &roam, goal);
        }

        let (kind, herd) = (&self.kinds[species], &mut self.memory.herds[species]);
        let readings =
            members.iter().map(|m| kind.maps[0].0.at(self.ground.site_under(m.me.place)));
        let readings = readings.filter(|&reading| herd.route.is_some() && reading < FARTHEST);
        let last = readings.clone().max().unwrap_or(0);
        let (sum, count) = readings.fold((0, 0), |(sum, count), r| (sum + u64::from(r), count + 1));
        herd.lead = herd_lead(kind.habits.spacing, members.len() as u32);
        // One that falls far behind holds them all up.
        herd.middle =
            ((sum / u64::max(count, 1)) as u32).max(last.saturating_sub(herd.lead * 3 / 2));
        let lingering = members.iter().filter(|animal| animal.lingers).count() as u64;
        herd.lingering = (lingering * UNIT as u64 / members.len() as u64) as u32;
    }

    /// `None` while the route that it has will do.
    fn next_goal(
        &mut self,
        scan: &Scan,
        leaders: &[&Animal],
        roam: &Drive,
        is_new_ground: bool,
    ) -> Option<Goal> {
        let species = leaders[0].species();
        let (herd, kind, ground) =
            (&self.memory.herds[species], &self.kinds[species], &self.ground);
        let footing = kind.footing.as_ref()?;
        let is_due = |ticks| herd.planned.is_none_or(|then| scan.tick.abs_diff(then) >= ticks);
        let Some(destination) = herd.route.as_ref().map(Route::destination) else {
            return (is_new_ground || is_due(MENDING_INTERVAL)).then_some(Goal::Anywhere);
        };
        if is_new_ground {
            return Some(Goal::At(destination));
        }
        let reading = |animal: &Animal| kind.maps[0].0.at(ground.site_under(animal.me.place));
        let arrival = roam.get(ROAM_ARRIVAL);
        // The reading tells one that is near from one that is just behind a wall.
        let has_arrived = |animal: &&Animal| {
            reading(animal) <= arrival.div_ceil(ONE) * MOST_TOLL / 4
                && ground.distance(animal.me.place, ground.middle(destination)) <= arrival
        };
        let arrived = leaders.iter().any(has_arrived);
        self.memory.destinations_reached += u64::from(arrived);

        let most_are = |test: fn(&Animal) -> bool| {
            2 * leaders.iter().filter(|animal| test(animal)).count() >= leaders.len()
        };
        let threat = leaders.iter().find_map(|animal| animal.threat);
        if let Some(threat) =
            threat.filter(|_| most_are(|animal| animal.threat.is_some()) && is_due(SCARE_INTERVAL))
        {
            return Some(Goal::AwayFrom(threat));
        }
        if (arrived || is_due(TRACKING_INTERVAL))
            && most_are(|animal| animal.wants != 0)
            && let Some(prey) = self.nearest_prey(scan, leaders)
            && let Some(site) = footing.foothold(ground, prey)
        {
            return Some(Goal::At(site));
        }
        if arrived {
            // A scout would rather not walk back through its followers.
            let followers = herd.scout.map(|_| scan.centres[species].place);
            return Some(followers.map_or(Goal::Anywhere, Goal::AwayFrom));
        }
        let mut lost = leaders.iter().filter(|animal| reading(animal) == UNREACHED);
        let could_come = |animal: &&Animal| {
            let foothold = footing.foothold(ground, animal.me.place);
            foothold.is_some_and(|site| footing.region(site) == footing.region(destination))
        };
        let is_mendable = is_due(MENDING_INTERVAL)
            && (lost.clone().count() == leaders.len() || lost.any(could_come));
        is_mendable.then_some(Goal::At(destination))
    }

    /// Where a hungry pride should look: at the nearest animal that any of it wants.
    fn nearest_prey(&self, scan: &Scan, pride: &[&Animal]) -> Option<Vec3i> {
        let (wanted, centre) = (
            pride.iter().fold(0, |bits, animal| bits | animal.wants),
            scan.centres[pride[0].species()].place,
        );
        let game = (0..self.kinds.len())
            .filter(|species| wanted >> species & 1 != 0)
            .flat_map(|species| scan.members(species));
        game.map(|animal| animal.me.place).min_by_key(|&place| self.ground.distance(centre, place))
    }

    /// `None` if the herd has nowhere to go.
    fn plan(
        &mut self,
        scan: &Scan,
        leaders: &[&Animal],
        roam: &Drive,
        goal: Goal,
    ) -> Option<Route> {
        let species = leaders[0].species();
        let (kind, ground) = (&mut self.kinds[species], &self.ground);
        let radius = kind.radius(scan.count(species)) / ONE;
        let footing = kind.footing.as_ref()?;
        let mut regions = BTreeMap::<u32, Vec<Site>>::new();
        for site in leaders.iter().filter_map(|animal| footing.foothold(ground, animal.me.place)) {
            regions.entry(footing.region(site)).or_default().push(site);
        }
        let (region, stands) = regions.into_iter().max_by_key(|(_, stands)| stands.len())?;
        let centre = scan.centres[species].place;
        let from =
            *stands.iter().min_by_key(|&&site| ground.distance(ground.middle(site), centre))?;

        let breadth = (radius + SPARE_BREADTH).min(MOST_BREADTH);
        let (terrain, flood) = (Terrain { ground, footing }, &mut self.scratch);
        let arrival = roam.get(ROAM_ARRIVAL);
        let is_far = |site| ground.distance(ground.middle(from), ground.middle(site)) > arrival;
        let destination = match goal {
            Goal::At(site) if footing.region(site) == region && is_far(site) => {
                terrain.explore(flood, from, |flood| flood.at(site) < flood.level);
                Some(site).filter(|&site| flood.at(site) != UNREACHED)?
            }
            _ => {
                let range = (roam.get(ROAM_RANGE) / ONE).max(6 * radius).max(4 * arrival / ONE);
                let key = draw(scan.key, Draw::Destination as u32, species as u32);
                let walk = range / 2 + scale(range - range / 2, key >> 16);
                terrain.explore(flood, from, |flood| flood.level >= walk * CELL);
                // Cells are reached from near to far, and the nearest are no journey.
                let beyond = &flood.reached[flood.reached.len() / 2..];
                let merit = |&site: &Site| {
                    let (place, wanted) = (ground.middle(site), (breadth / 2).clamp(4, 40));
                    let room = u32::from(ground.room(site)).min(wanted) * ONE / wanted;

                    let safety = match goal {
                        Goal::AwayFrom(threat) => {
                            let lead = ground.distance(threat, place) / 16;
                            lead.saturating_sub(flood.at(site) * (ONE / CELL / 16)).min(ONE)
                        }
                        _ => 0,
                    };
                    (is_far(site), room + safety)
                };
                let drawn = (0..CANDIDATES)
                    .map(|nth| pick(beyond, draw(key, Draw::Destination as u32, nth)));
                drawn.max_by_key(merit).filter(|&site| is_far(site))?
            }
        };
        let mut route = Route { path: flood.descent(ground, destination), breadth, reach: 0 };
        let (map, is_new) = &mut kind.maps[0];
        route.draw_for(&stands, terrain, [map, flood]);
        *is_new = true;
        Some(route)
    }

    /// The eldest is the scout.
    fn track_scout(&mut self, scan: &Scan, members: &[&Animal], is_new_ground: bool) {
        let (scout, ground) = (members[0], &self.ground);
        let (kind, herd) =
            (&mut self.kinds[scout.species()], &mut self.memory.herds[scout.species()]);
        let is_new =
            herd.scout.replace(Sighting::of(&scout.me)).is_none_or(|old| old.id != scout.me.id);
        let Some(footing) = &kind.footing else { return };
        if !(is_new || is_new_ground || scan.tick.is_multiple_of(TRAIL_INTERVAL)) {
            return;
        }
        // The map leads to where the scout will be halfway to the next one, if the way there is open.
        let lead = scout.me.velocity * (TRAIL_INTERVAL / 2) as i32;
        let ahead = place_beyond(ground.grid, scout.me.place, lead);
        let aim =
            if ground.is_open_between(scout.me.place, ahead) { ahead } else { scout.me.place };
        herd.trail = footing.foothold(ground, aim).map(|site| {
            let stands =
                members.iter().filter_map(|animal| footing.foothold(ground, animal.me.place));
            let stands: Vec<_> =
                stands.filter(|&s| footing.region(s) == footing.region(site)).collect();
            let mut trail = Route { path: vec![site], breadth: 0, reach: 0 };
            let (map, is_new) = &mut kind.maps[1];
            trail.draw_for(&stands, Terrain { ground, footing }, [map, &mut self.scratch]);
            *is_new = true;
            trail
        });
    }
}
