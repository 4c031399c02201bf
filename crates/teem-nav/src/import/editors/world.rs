//! The rooms of a file: all as one level, or one with its ways to the others.

use std::collections::BTreeMap;

use super::choice::{Choice, choose};
use super::pairing::{self, Link};
use super::room::Room;
use super::shape::{Xy, add};
use super::sketch::{self, Sketch};
use super::{Work, openings, walls};
use crate::error::ensure;
use crate::frame::Frame;
use crate::import::{Import, Report};
use crate::{Error, ErrorKind, Level, Point, Result, Tile};

const MAX_ROOMS: usize = 16_384;

/// What is known of a room before it is read.
#[derive(Default)]
pub struct Plot {
    /// Empty for a map that is a file by itself.
    pub name: String,
    /// The name of its world.
    pub world: String,
    /// Rooms at different depths lie behind each other.
    pub depth: i64,
    /// Its least and its greatest corner in the world's pixels, if the file says.
    pub bounds: Option<[Xy; 2]>,
    /// Whether it just comes before or after the others, and does not border on them.
    pub is_in_a_row: bool,
}

/// Reads the room at a place in the list of plots. Each is asked for at most once.
pub type Load<'a> = &'a mut dyn FnMut(usize, &mut Work) -> Result<Room>;

pub struct Rooms<'a> {
    plots: &'a [Plot],
    load: Load<'a>,
    options: &'a Import,
    work: Work,
}

impl<'a> Rooms<'a> {
    pub fn new(plots: &'a [Plot], load: Load<'a>, options: &'a Import) -> Self {
        Self { plots, load, options, work: Work::default() }
    }

    /// The room that the options name, or else the only one.
    pub fn chosen(&self) -> Result<usize> {
        let within: Vec<_> = self.plots.iter().map(|plot| format!("{}/", plot.world)).collect();
        let choices = self.plots.iter().zip(&within);
        let choices: Vec<_> =
            choices.map(|(plot, within)| Choice { name: &plot.name, within }).collect();
        let asked = self.options.level.as_deref();
        choose("level", &choices, asked).map_err(|why| match asked {
            None if choices.len() > 1 => {
                Error::of(why.kind(), format!("{why}; or read them all with --world"))
            }
            _ => why,
        })
    }

    /// One room in its own coordinates. `sides` are those, of `nesw`, on which it has a neighbour
    /// that is not among the plots.
    pub fn one(&mut self, chosen: usize, sides: &str, report: &mut Report) -> Result<Level> {
        let mut room = self.sketch(chosen, None, report)?;
        let (plot, mut neighbours) = (&self.plots[chosen], Vec::new());
        let borders = |other: &Plot| {
            let is_near = plot.bounds.zip(other.bounds).is_none_or(|(a, b)| gap(a, b) <= 0.0);
            (&other.world, other.depth) == (&plot.world, plot.depth) && is_near && !plot.is_in_a_row
        };
        let others = self.plots.iter().enumerate().filter(|&(i, it)| i != chosen && borders(it));
        ensure!(TooLarge: others.clone().count() < MAX_ROOMS, "a world can have at most {MAX_ROOMS} levels");
        for (i, other) in others {
            // A neighbour need not have all the layers that were asked for.
            let sketch = self.sketch(i, Some(&mut Vec::new()), &mut Report::default());
            match sketch.and_then(|it| self.check_alike([chosen, i], [&room, &it]).map(|()| it)) {
                Ok(sketch) => neighbours.push((corner(&sketch), sketch.level)),
                Err(why) => {
                    report.warn(format!("openings to `{}` are not exits: {why}", other.name))
                }
            }
        }
        let own = corner(&room);
        let is_open_beyond = |at: Point, side: char| {
            let there = |(corner, level): &(Point, Level)| {
                level.tile([0, 1].map(|i| at[i].saturating_add(own[i]).saturating_sub(corner[i])))
            };
            sides.contains(side)
                || neighbours
                    .iter()
                    .filter_map(there)
                    .reduce(sketch::over)
                    .is_some_and(|it| it != Tile::Solid)
        };
        for exit in openings::find(&room.level, &room.ends, is_open_beyond) {
            room.level.add_exit(exit)?;
        }
        finish(room, self.plots.len() > 1 || !sides.is_empty(), report)
            .map_err(|why| self.within(chosen, why))
    }

    /// The rooms of one world, in its coordinates. `home` is one that must be among them.
    pub fn all(&mut self, home: Option<usize>, report: &mut Report) -> Result<Level> {
        let members = self.members(home, report)?;
        let mut unseen = self.options.layers.clone();
        let mut rooms = Vec::new();
        for &member in &members {
            rooms.push(self.sketch(member, Some(&mut unseen), report)?);
            self.check_alike([members[0], member], [&rooms[0], &rooms[rooms.len() - 1]])?;
        }
        if let Some(name) = unseen.first() {
            return Err(Error::of(
                ErrorKind::Ambiguous,
                format!("none of its levels has a layer `{name}`"),
            ));
        }
        finish(stitch(rooms)?, members.len() < self.plots.len(), report)
    }

    /// The rooms of the chosen world, but for those that lie behind or before others.
    fn members(&self, home: Option<usize>, report: &mut Report) -> Result<Vec<usize>> {
        let plots = self.plots;
        ensure!(!plots.is_empty(), "it has no level of tiles");
        let home = match home {
            None if self.options.level.is_some() => Some(self.chosen()?),
            home => home,
        };
        let mut worlds: Vec<_> =
            plots.iter().map(|it| Choice { name: &it.world, within: "" }).collect();
        worlds.dedup_by_key(|world| world.name);
        let asked = self.options.world.as_deref().filter(|name| !name.is_empty());
        let world = match (asked, home) {
            (None, Some(home)) => &plots[home].world,
            _ if worlds.len() == 1 && worlds[0].name.is_empty() => "",
            _ => worlds[choose("world", &worlds, asked)?].name,
        };
        let mut all: Vec<_> = (0..plots.len()).filter(|&i| plots[i].world == world).collect();
        ensure!(TooLarge: all.len() <= MAX_ROOMS, "a world can have at most {MAX_ROOMS} levels");
        let depth = home.map_or(0, |home| plots[home].depth);
        all.sort_by_key(|&i| plots[i].depth.abs_diff(depth));
        let (mut members, mut hidden) = (Vec::<usize>::new(), Vec::new());
        for i in all {
            let covers = |other: &Plot| {
                other.depth != plots[i].depth
                    && other.bounds.zip(plots[i].bounds).is_some_and(|(a, b)| gap(a, b) < 0.0)
            };
            match members.iter().any(|&other| covers(&plots[other])) {
                true => hidden.push(plots[i].name.as_str()),
                false => members.push(i),
            }
        }
        if !hidden.is_empty() {
            report.warn(format!(
                "levels that overlap others at another depth are left out: `{}`; add --level to \
                 read the depth of one",
                hidden.join("`, `")
            ));
        }
        Ok(members)
    }

    fn sketch(
        &mut self,
        i: usize,
        unseen: Option<&mut Vec<String>>,
        report: &mut Report,
    ) -> Result<Sketch> {
        let drawn = (self.load)(i, &mut self.work).and_then(|room| {
            let walls = walls::choose(&room.layers, self.options, unseen)?;
            sketch::draw(&room, &walls, self.options, &mut self.work, report)
        });
        drawn.map_err(|why| self.within(i, why))
    }

    fn within(&self, i: usize, error: Error) -> Error {
        match self.plots[i].name.as_str() {
            "" => error,
            name => error.within(format!("level `{name}`")),
        }
    }

    fn check_alike(&self, places: [usize; 2], rooms: [&Sketch; 2]) -> Result<()> {
        let [a, b] = places.map(|i| &self.plots[i].name);
        let [[aw, ah], [bw, bh]] = rooms.map(|room| room.tile_size);
        ensure!(
            [aw, ah] == [bw, bh],
            "the tiles of `{a}` are {aw}×{ah} pixels, and those of `{b}` {bw}×{bh}"
        );
        Ok(())
    }
}

/// How far apart two rectangles are: 0 if they touch, and less if they overlap.
fn gap(a: [Xy; 2], b: [Xy; 2]) -> f64 {
    let along = |i: usize| a[0][i].max(b[0][i]) - a[1][i].min(b[1][i]);
    along(0).max(along(1))
}

/// The world's tile that is nearest to a room's tile 0,0.
fn corner(room: &Sketch) -> Point {
    room.place.map(|at| (at + 0.5).floor() as i32)
}

/// The space between the rooms is solid.
fn stitch(rooms: Vec<Sketch>) -> Result<Sketch> {
    let edges = |i: usize| {
        rooms.iter().flat_map(move |room| {
            let first = i64::from(corner(room)[i]) + i64::from(room.level.origin()[i]);
            [first, first + i64::from(room.level.size()[i])]
        })
    };
    let least = [0, 1].map(|i| edges(i).min().unwrap_or(0));
    let frame = Frame::new(least, [0, 1].map(|i| edges(i).max().unwrap_or(0).abs_diff(least[i])))?;
    let mut whole = Sketch::blank(frame);
    let (mut tiles, mut exits) = (vec![None; frame.tiles()], Vec::new());
    for (number, room) in rooms.into_iter().enumerate() {
        let corner = corner(&room);
        let moved = |at: Point| [0, 1].map(|i| at[i].saturating_add(corner[i]));
        for (at, &tile) in room.level.frame.points().zip(room.level.tiles()) {
            let known = &mut tiles[frame.locate(moved(at))? as usize];
            *known = Some(known.map_or(tile, |known| sketch::over(known, tile)));
        }
        exits.extend(room.level.exits().iter().copied().map(moved));
        for mut end in room.ends {
            for link in &mut end.ties.links {
                if let Link::Place(at) = link {
                    *at = add(*at, corner.map(f64::from));
                }
            }
            whole.ends.push(pairing::End { at: moved(end.at), room: number, ..end });
        }
        whole.spots.extend(room.spots.into_iter().map(|(id, at)| (id, moved(at))));
        whole.dug.extend(room.dug.into_iter().map(moved));
        whole.covered.extend(room.covered.into_iter().map(moved));
    }
    for (tile, known) in whole.level.tiles.iter_mut().zip(tiles) {
        *tile = known.unwrap_or(Tile::Solid);
    }
    // Where rooms overlap, the wall of one may lie on a door of another.
    for at in exits.iter().copied().chain(whole.ends.iter().map(|end| end.at)) {
        if whole.level.tile(at) == Some(Tile::Solid) {
            whole.level.set_tile(at, Tile::Open)?;
            whole.dug.push(at);
        }
    }
    exits.into_iter().try_for_each(|exit| whole.level.add_exit(exit))?;
    Ok(whole)
}

fn finish(mut sketch: Sketch, is_part: bool, report: &mut Report) -> Result<Level> {
    let spots: BTreeMap<_, _> = sketch.spots.into_iter().collect();
    pairing::join(&mut sketch.level, &sketch.ends, &spots, is_part, report)?;
    report.warn_at("an exit or a shortcut lies in a wall, and opens that tile", &sketch.dug);
    let covered = "the tile of an exit or a shortcut lies under a wall, and is left out";
    report.warn_at(covered, &sketch.covered);
    Ok(sketch.level)
}
