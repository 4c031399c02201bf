//! The crowd as a game uses it.

use std::fmt;
use std::ops::RangeInclusive;

use teem_nav::{Level, Point, Template, Tile};

use crate::error::ensure;
use crate::ground::Ground;
use crate::member::{Member, Order, Patience, STIR, Size};
use crate::placing::Occupancy;
use crate::route::Routes;
use crate::step::{LONGEST_STRIDE, Step};
use crate::vector::{Vector, vector};
use crate::{Error, ErrorKind, Result, State, Unit, UnitId};

/// In tiles. The greatest is half of the widest body that `teem-nav` routes.
pub(crate) const RADII: RangeInclusive<f64> = 0.01f32 as f64..=8.0;
pub(crate) const MOST_UNITS: usize = 1 << 22;
const MOST_STEPS: f64 = 10_000.0;

/// Round units on a level that is seen from above.
///
/// Places, radii and speeds are in the level's [units](Level::set_units). By default those are
/// tiles, and the middle of tile `[3, 4]` is `[3.5, 4.5]`. A place is an array, or anything that
/// converts to one, such as glam's `Vec2`.
#[derive(Clone)]
pub struct Crowd {
    pub(crate) ground: Ground,
    /// In order of id.
    pub(crate) members: Vec<Member>,
    pub(crate) next_id: u64,
    /// The number of the next step.
    pub(crate) now: i64,
    /// Another step would change nothing.
    pub(crate) is_at_rest: bool,
    routes: Routes,
    occupancy: Option<Occupancy>,
    step: Step,
}

impl Crowd {
    /// An empty crowd, on a copy of a level. It does not take the level's shortcuts.
    pub fn new(level: &Level) -> Result<Self> {
        Self::with_template(level, &Template::walker())
    }

    /// The same, with a walker's costs: routes avoid dear ground, and what blocks it is a wall.
    /// Costs slow nobody down, and each unit's radius stands in for the template's body.
    pub fn with_template(level: &Level, template: &Template) -> Result<Self> {
        Ok(Self {
            ground: Ground::new(level, template)?,
            members: Vec::new(),
            next_id: 0,
            now: 1,
            is_at_rest: false,
            routes: Routes::default(),
            occupancy: None,
            step: Step::default(),
        })
    }

    /// Adds an idle unit, with a radius of 0.01 to 8 tiles. If its body does not fit at that place,
    /// for walls or other units, it goes to a free one nearby. So many can be added at one point.
    pub fn add(
        &mut self,
        position: impl Into<[f32; 2]>,
        radius: f32,
        speed: f32,
    ) -> Result<UnitId> {
        let (size, speed) = self.check_new(1, radius, speed)?;
        let position @ [x, y] = position.into();
        let place = self.ground.open_place("the position", position)?;
        let occupancy = self.occupancy.get_or_insert_with(|| Occupancy::of(&self.members));
        let place = occupancy.room_near(&self.ground, place, size).ok_or_else(|| {
            let why = format!("there is no room for a radius of {radius} anywhere round {x},{y}");
            Error::new(ErrorKind::NoRoom, why)
        })?;
        Ok(self.admit(place, size, speed))
    }

    /// Adds idle units, spread evenly over the open ground between two opposite corners of a
    /// rectangle. It adds none unless all fit.
    pub fn add_group(
        &mut self,
        count: usize,
        corners: [impl Into<[f32; 2]>; 2],
        radius: f32,
        speed: f32,
    ) -> Result<Vec<UnitId>> {
        let (size, speed) = self.check_new(count, radius, speed)?;
        let corners @ [[x, y], [to_x, to_y]] = corners.map(Into::into);
        let name = format!("the rectangle from {x},{y} to {to_x},{to_y}");
        let [a, b] = corners.map(|corner| self.ground.place_from_game(corner));
        let extent = self.ground.extent();
        // An edge of the level may not come out exact in the game's units.
        let inside = |at: Vector| vector(at.x.clamp(0.0, extent.x), at.y.clamp(0.0, extent.y));
        let is_inside = |at: Vector| (inside(at) - at).length() < 0.01;
        ensure!(OffTheMap: is_inside(a) && is_inside(b), "{name} reaches off the map");
        let [a, b] = [a, b].map(inside);
        if count == 0 {
            return Ok(Vec::new());
        }
        let area = [vector(a.x.min(b.x), a.y.min(b.y)), vector(a.x.max(b.x), a.y.max(b.y))];
        let occupancy = self.occupancy.get_or_insert_with(|| Occupancy::of(&self.members));
        let places = occupancy.spread(&self.ground, area, count, size).map_err(|most| {
            let why = format!("{name} has room for {most} units of radius {radius}, not {count}");
            Error::new(ErrorKind::NoRoom, why)
        })?;
        Ok(places.into_iter().map(|place| self.admit(place, size, speed)).collect())
    }

    fn check_new(&self, count: usize, radius: f32, speed: f32) -> Result<(Size, f64)> {
        let tile = self.ground.tile_size();
        let (least, most) = ((RADII.start() * tile) as f32, (RADII.end() * tile) as f32);
        ensure!(
            BadArgument: (least..=most).contains(&radius),
            "a radius must be from {least} to {most}, and is {radius}"
        );
        ensure!(
            TooLarge: count <= MOST_UNITS - self.members.len(),
            "a crowd can have at most {MOST_UNITS} units"
        );
        let radius = (f64::from(radius) / tile).clamp(*RADII.start(), *RADII.end());
        Ok((Size::of(radius), self.check_speed(speed)?))
    }

    fn check_speed(&self, speed: f32) -> Result<f64> {
        let is_fine = speed > 0.0 && speed.is_finite();
        ensure!(BadArgument: is_fine, "a speed must be finite and above 0, and is {speed}");
        Ok(f64::from(speed) / self.ground.tile_size())
    }

    fn admit(&mut self, place: Vector, size: Size, speed: f64) -> UnitId {
        let (id, velocity, state) = (UnitId(self.next_id), Vector::ZERO, State::Idle);
        self.next_id += 1;
        let (stir, order, detour) = (STIR, None, None);
        self.members.push(Member { id, place, velocity, size, speed, state, stir, order, detour });
        self.occupancy.iter_mut().for_each(|occupancy| occupancy.insert(place, size));
        self.members_changed();
        id
    }

    /// Takes a unit out of the crowd.
    pub fn remove(&mut self, unit: UnitId) -> Result<()> {
        self.members.remove(self.index(unit)?);
        self.occupancy = None;
        self.members_changed();
        Ok(())
    }

    /// Sends a unit to a place on open ground. Units with the same target gather round it.
    /// Repeating a unit's target changes nothing.
    pub fn set_target(&mut self, unit: UnitId, target: impl Into<[f32; 2]>) -> Result<()> {
        let (index, target) = (self.index(unit)?, target.into());
        let old = self.members[index].order;
        let (_, place) = self.ground.locate("the target", target)?;
        // A door may have shut on a target that is only being repeated.
        if old.is_none_or(|order| order.target != place) {
            let target = self.ground.open_place("the target", target)?;
            // One that chases a moving target keeps its place in the order of right of way.
            let under_way = old.filter(|order| order.leash.is_none());
            let order = Order::new(target, under_way.map_or(self.now, |order| order.ticket));
            let member = &mut self.members[index];
            (member.order, member.state) = (Some(order), State::Moving);
            self.members_changed();
        }
        Ok(())
    }

    /// Takes a unit's target away, so that it is idle.
    pub fn stop(&mut self, unit: UnitId) -> Result<()> {
        let index = self.index(unit)?;
        (self.members[index].order, self.members[index].state) = (None, State::Idle);
        self.members_changed();
        Ok(())
    }

    /// Changes a unit's speed.
    pub fn set_speed(&mut self, unit: UnitId, speed: f32) -> Result<()> {
        let index = self.index(unit)?;
        self.members[index].speed = self.check_speed(speed)?;
        self.is_at_rest = false;
        Ok(())
    }

    /// Changes a tile, as when a door opens or shuts. Routes heed it from the next update on.
    /// Units that a new wall would cut are put on free ground nearby at once.
    pub fn set_tile(&mut self, at @ [x, y]: Point, tile: Tile) -> Result<()> {
        let old = self.ground.set_tile(at, tile)?;
        if old == tile {
            return Ok(());
        }
        let Some(moves) = self.ways_out_of_walls() else {
            self.ground.set_tile(at, old)?;
            let why = format!("the units on tile {x},{y} have nowhere else to stand");
            return Err(Error::new(ErrorKind::NoRoom, why));
        };
        moves.into_iter().for_each(|(index, place)| self.members[index].place = place);
        for order in self.members.iter_mut().filter_map(|member| member.order.as_mut()) {
            // Distances along the old routes mean nothing now.
            (order.pressing, order.stalling) = (Patience::FRESH, Patience::FRESH);
        }
        (self.occupancy, self.is_at_rest) = (None, false);
        self.routes.level_changed();
        Ok(())
    }

    fn ways_out_of_walls(&self) -> Option<Vec<(usize, Vector)>> {
        let fits = |member: &&Member| self.ground.fits(member.place, member.size);
        let mut occupancy = None;
        let cut = self.members.iter().enumerate().filter(|(_, member)| !fits(member));
        cut.map(|(index, member)| {
            let others =
                occupancy.get_or_insert_with(|| Occupancy::of(self.members.iter().filter(fits)));
            let place = others.room_near(&self.ground, member.place, member.size)?;
            others.insert(place, member.size);
            Some((index, place))
        })
        .collect()
    }

    /// Moves everybody on by `dt`, in the unit of time of their speeds. Zero is a pause.
    ///
    /// It takes as many steps as keep each unit to half of its radius in one, and refuses a time
    /// that needs over 10,000.
    pub fn update(&mut self, dt: f32) -> Result<()> {
        ensure!(BadArgument: dt >= 0.0 && dt.is_finite(), "dt must be finite and 0 or more, and is {dt}");
        let haste = self.members.iter().map(|it| it.speed / it.size.radius).fold(0.0, f64::max);
        let steps = (haste * f64::from(dt) / LONGEST_STRIDE).ceil();
        ensure!(
            BadArgument: steps <= MOST_STEPS,
            "in a time of {dt} a unit would go over {} times its radius, which is the limit",
            MOST_STEPS * LONGEST_STRIDE
        );
        if steps == 0.0 || self.is_at_rest {
            return Ok(());
        }
        self.routes.link(&self.ground, &self.members)?;
        self.occupancy = None;
        let starts: Vec<_> = self.members.iter().map(|member| member.place).collect();
        for _ in 0..steps as u32 {
            let dt = f64::from(dt) / steps;
            self.step.run(&self.ground, &mut self.routes, &mut self.members, self.now, dt);
            self.now += 1;
        }
        self.is_at_rest = true;
        for (member, start) in self.members.iter_mut().zip(starts) {
            member.velocity = (member.place - start) * (1.0 / f64::from(dt));
            if member.state == State::Arrived && member.place != start {
                member.state = State::Moving;
            }
            let is_settled = !matches!(member.state, State::Moving | State::Waiting);
            self.is_at_rest &= is_settled && member.place == start && member.stir == 0.0;
            self.is_at_rest &= member.detour.is_none();
        }
        Ok(())
    }

    /// One unit, as the last update left it.
    pub fn unit(&self, unit: UnitId) -> Result<Unit> {
        Ok(self.view(&self.members[self.index(unit)?]))
    }

    /// All units, in order of id.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit> {
        self.members.iter().map(|member| self.view(member))
    }

    /// Its level, with the changes that [`set_tile`](Self::set_tile) has made.
    pub fn level(&self) -> &Level {
        self.ground.level()
    }

    fn view(&self, member: &Member) -> Unit {
        Unit {
            id: member.id,
            position: self.ground.place_in_game(member.place),
            velocity: self.ground.offset_in_game(member.velocity),
            radius: (member.size.radius * self.ground.tile_size()) as f32,
            speed: (member.speed * self.ground.tile_size()) as f32,
            target: member.order.as_ref().map(|order| self.ground.place_in_game(order.target)),
            state: member.state,
        }
    }

    fn index(&self, unit: UnitId) -> Result<usize> {
        let found = self.members.binary_search_by_key(&unit, |member| member.id);
        found
            .map_err(|_| Error::new(ErrorKind::NoSuchUnit, format!("the crowd has no unit {unit}")))
    }

    fn members_changed(&mut self) {
        self.routes.members_changed();
        self.is_at_rest = false;
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("units", &self.members.len()).finish_non_exhaustive()
    }
}
