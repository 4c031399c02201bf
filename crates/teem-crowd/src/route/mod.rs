//! Which way each unit's target lies. Units of one size that go to one tile share a flow field.
//!
//! All of this follows from the level and the targets, so a save holds none of it.

mod field;

use std::collections::btree_map::{BTreeMap, Entry};
use std::f64::consts::PI;

use teem_nav::{Maps, Point, Recipe};

use crate::ground::Ground;
use crate::member::{Member, Size};
use crate::vector::{Vector, vector};
use crate::{Result, State};
use field::Field;

/// The share of the ground that a gathering covers. Discs that are shaken together cover 0.82.
const PACKING: f64 = 0.72;

#[derive(Clone, Default)]
pub(crate) struct Routes {
    /// For square bodies, by their sides.
    maps: BTreeMap<u32, Maps>,
    fields: Vec<Field>,
    /// One for each member, unless they have changed since.
    links: Option<Vec<Option<Link>>>,
    /// For each distinct target, the area of those that have joined its gathering.
    gathered: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Link {
    field: usize,
    gathering: u32,
    /// The target, moved out from the walls by as much as the body needs.
    spot: Vector,
}

/// How one unit gets to its target from where it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bearing {
    /// From the unit to the farthest place on its route that it can walk straight to.
    pub ahead: Vector,
    /// Along the route.
    pub distance: f64,
    pub spot: Vector,
    /// The same number for all that have the same target.
    pub gathering: u32,
    /// How far from the target those that have joined would reach, if they stood close.
    pub gathering_radius: f64,
    /// On a detour all of this is another's: the member at this index.
    pub borrowed_from: Option<u32>,
}

impl Routes {
    pub fn members_changed(&mut self) {
        self.links = None;
    }

    pub fn level_changed(&mut self) {
        (self.fields, self.links) = (Vec::new(), None);
    }

    /// Makes the fields that are missing, and drops those that nobody follows.
    pub fn link(&mut self, ground: &Ground, members: &[Member]) -> Result<()> {
        if self.links.is_some() {
            return Ok(());
        }
        let mut old: BTreeMap<_, _> = self.fields.drain(..).map(|it| (it.key(), it)).collect();
        let (mut fields, mut gatherings) = (BTreeMap::new(), BTreeMap::new());
        let mut links = vec![None; members.len()];
        for (link, member) in links.iter_mut().zip(members) {
            let Some(target) = member.order.map(|order| order.target) else { continue };
            let Some((goal, spot)) = berth(ground, target, member.size) else { continue };
            let key = (goal, member.size.tiles);
            let field = *fields.entry(key).or_insert(self.fields.len());
            if field == self.fields.len() {
                let field = old.remove(&key).map_or_else(|| self.new_field(ground, key), Ok)?;
                self.fields.push(field);
            }
            let next = gatherings.len() as u32;
            let bits = [target.x, target.y].map(f64::to_bits);
            *link = Some(Link { field, gathering: *gatherings.entry(bits).or_insert(next), spot });
        }
        self.gathered.resize(gatherings.len(), 0.0);
        self.links = Some(links);
        Ok(())
    }

    fn new_field(&mut self, ground: &Ground, key @ (_, side): (Point, u32)) -> Result<Field> {
        let maps = match self.maps.entry(side) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(free) => {
                let template = ground.template().clone().with_body([side; 2])?;
                free.insert(Maps::bake(ground.level(), &template, Recipe::NOTHING)?)
            }
        };
        maps.update(ground.level())?;
        Field::new(ground, maps, key)
    }

    /// Gives each member's bearing in turn: `None` if it has no target, or no way there.
    pub fn bearings<'a>(
        &'a mut self,
        ground: &'a Ground,
        members: &'a [Member],
    ) -> impl Iterator<Item = Option<Bearing>> + 'a {
        let Self { maps, fields, links, gathered } = self;
        let maps = &*maps;
        let read = |field: &'a mut Field| field.read(ground, &maps[&field.key().1]);
        let mut fields: Vec<_> = fields.iter_mut().map(read).collect();
        let links = links.as_ref().expect("they were linked");
        let linked = members.iter().zip(links);
        gathered.fill(0.0);
        for (member, link) in linked.clone() {
            if let Some(link) = link.filter(|_| member.order.is_some_and(|it| it.leash.is_some())) {
                gathered[link.gathering as usize] += PI * member.size.radius * member.size.radius;
            }
        }
        linked.map(move |(member, link)| {
            let borrowed_from = member.detour.and_then(|detour| {
                let index = members.binary_search_by_key(&detour.ahead_of, |it| it.id).ok()?;
                let is_under_way = matches!(members[index].state, State::Moving | State::Waiting);
                (is_under_way && links[index].is_some()).then_some(index as u32)
            });
            let link = borrowed_from.map_or(link, |index| &links[index as usize]);
            let Link { field, gathering, spot } = (*link)?;
            let (ahead, distance) = fields[field].bearing(member.place, spot)?;
            let area = gathered[gathering as usize] / PACKING;
            let gathering_radius = match area > 0.0 {
                true => fields[field].radius_of(area) + member.size.radius,
                false => 0.0,
            };
            Some(Bearing { ahead, distance, spot, gathering, gathering_radius, borrowed_from })
        })
    }
}

/// The top left tile of the open square that holds a body best at a target, and its place there.
fn berth(ground: &Ground, target: Vector, size: Size) -> Option<(Point, Vector)> {
    let (side, middle) = (size.tiles as i32, |corner| Vector::middle(corner, size.tiles));
    let is_open = |&[x, y]: &Point| {
        (0..side * side).all(|index| !ground.is_blocked([x + index % side, y + index / side]))
    };
    let miss = |&corner: &Point| (middle(corner) - target).squared();
    let corner = squares_over(target.tile(), size.tiles)
        .filter(is_open)
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))?;

    let (slack, offset) = (f64::from(side) / 2.0 - size.clearance, target - middle(corner));
    let inner =
        middle(corner) + vector(offset.x.clamp(-slack, slack), offset.y.clamp(-slack, slack));
    let spots = [target, vector(inner.x, target.y), vector(target.x, inner.y)];
    let roomy = Size { radius: size.clearance, ..size };
    Some((corner, spots.into_iter().find(|&spot| ground.fits(spot, roomy)).unwrap_or(inner)))
}

/// The top left tiles of all squares of a size that cover a tile.
fn squares_over([x, y]: Point, side: u32) -> impl Iterator<Item = Point> {
    let side = side as i32;
    (0..side * side).map(move |index| [x - index % side, y - index / side])
}
