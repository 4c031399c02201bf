//! One room's layers and objects, drawn onto the grid of its walls.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Work;
use super::grid::{self, in_tiles, snap};
use super::pairing::{End, Link, Ties};
use super::room::{Grid, Layer, Object, Room, Thing};
use super::rules::Rules;
use super::shape::{Shape, Window, Xy, add};
use crate::error::ensure;
use crate::frame::Frame;
use crate::import::options::Kind;
use crate::import::{Import, Report};
use crate::level::MAX_SHORTCUTS;
use crate::{Level, Point, Result, Tile};

/// A room as a level, before its shortcuts and doors are joined.
pub struct Sketch {
    pub level: Level,
    pub ends: Vec<End>,
    /// Where each object stands, by its id.
    pub spots: Vec<(String, Point)>,
    /// Where its tile 0,0 lies in its world.
    pub place: Xy,
    /// In pixels.
    pub tile_size: Xy,
    /// Exits and ends of shortcuts that opened the wall that they are in.
    pub dug: Vec<Point>,
    /// Those that are tiles under a wall, and so were left out.
    pub covered: Vec<Point>,
}

impl Sketch {
    pub fn blank(frame: Frame) -> Self {
        Self {
            level: Level::blank(frame),
            ends: Vec::new(),
            spots: Vec::new(),
            place: [0.0; 2],
            tile_size: [1.0; 2],
            dug: Vec::new(),
            covered: Vec::new(),
        }
    }
}

/// What is drawn later needs to know what was drawn before.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Tiles,
    /// A bridge, or land that is drawn on a sea, takes the water away.
    Land,
    /// A ladder that is an object may lead through a floor.
    Ladders,
    Marks,
}

/// Of two kinds of tile in one place, the one that counts.
pub fn over(a: Tile, b: Tile) -> Tile {
    let order = [Tile::Water, Tile::Platform, Tile::Pole, Tile::Solid];
    let rank = |tile| (order.iter().position(|&other| other == tile), tile != Tile::Open);
    if rank(a) > rank(b) { a } else { b }
}

pub fn draw(
    room: &Room,
    walls: &[usize],
    options: &Import,
    work: &mut Work,
    report: &mut Report,
) -> Result<Sketch> {
    let layers = room.layers.iter().enumerate();
    let layers = layers.map(|(i, layer)| (layer, Rules::new(layer, walls.contains(&i), options)));
    let mut layers: Vec<_> = layers.collect();
    layers.iter().for_each(|(_, rules)| rules.tell(report));
    layers.retain(|(_, rules)| !rules.is_hidden());

    let grid = grid::of_walls(&room.layers, walls)?;
    let frame = grid::frame(room, grid, &layers)?;
    work.spend(frame.tiles() as u64)?;
    let sketch = Sketch {
        place: add(room.place, grid.offset).map(|at| at / grid.step),
        tile_size: room.unit.map(|pixels| pixels * grid.step),
        ..Sketch::blank(frame)
    };
    let mut pen = Pen { sketch, grid, work, shortcuts: 0, is_on_sea: false };
    for pass in [Pass::Tiles, Pass::Land, Pass::Ladders, Pass::Marks] {
        pen.is_on_sea = false;
        for (layer, rules) in &layers {
            let mut objects = layer.objects.iter().filter(|object| !object.is_hidden);
            pen.cells(layer, rules, pass)
                .and_then(|()| {
                    objects.try_for_each(|object| pen.object(layer, rules, object, pass))
                })
                .map_err(|error| error.within(format!("layer `{}`", layer.name)))?;
            pen.is_on_sea |= rules.is_sea();
        }
    }
    Ok(pen.sketch)
}

struct Pen<'a> {
    sketch: Sketch,
    grid: Grid,
    work: &'a mut Work,
    /// The ends of shortcuts so far.
    shortcuts: usize,
    /// Whether the layer that is being drawn lies above one that is all water.
    is_on_sea: bool,
}

impl Pen<'_> {
    fn cells(&mut self, layer: &Layer, rules: &Rules<'_>, pass: Pass) -> Result<()> {
        let due = layer.cells.values.iter().filter_map(|(&value, (thing, _))| {
            let kind = match (rules.kind_of(thing), pass) {
                (Some(kind @ Kind::Tile(_)), Pass::Tiles) => kind,
                (Some(kind @ (Kind::Exit | Kind::Shortcut)), Pass::Marks) => kind,
                (None, Pass::Land) if self.is_on_sea || rules.is_bridge(thing) => {
                    Kind::Tile(Tile::Open)
                }
                _ => return None,
            };
            Some((value, (thing, kind)))
        });
        let due: BTreeMap<_, _> = due.collect();
        if due.is_empty() {
            return Ok(());
        }
        // The tiles that a value covers, from its own, for each way that it lies across the grid.
        let mut stamps = BTreeMap::new();
        let reach = self.sketch.level.size().map(|side| side as i32 + 256);
        layer.cells.each(&mut |corner, value| {
            let Some(&(thing, kind)) = due.get(&value) else { return Ok(()) };
            let corner = in_tiles(corner, layer, self.grid);
            let part = corner.map(|at| at - at.floor());
            let stamp = match stamps.entry((value, part.map(f64::to_bits))) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let step = self.grid.step;
                    let place = |at: Xy| snap(add(part, at.map(|at| at / step)));
                    new.insert(self.cover(thing, kind, place, [reach.map(|at| -at), reach])?)
                }
            };
            self.work.spend((stamp.len() as u64).saturating_sub(1))?;
            let (own, frame) = (corner.map(|at| at.floor() as i32), self.sketch.level.frame);
            let tiles = stamp.iter().map(|at| [0, 1].map(|i| own[i].saturating_add(at[i])));
            let tiles = tiles.filter(|&at| frame.index(at).is_some());
            if let Kind::Tile(tile) = kind {
                self.paint(tiles, tile, pass);
                return Ok(());
            }
            match self.foot(&tiles.collect::<Vec<_>>()) {
                Some(at) if self.is_solid(at) => self.sketch.covered.push(at),
                Some(at) if kind == Kind::Exit => self.sketch.level.add_exit(at)?,
                Some(at) => {
                    let label = format!("tile {}", thing.number.unwrap_or(value));
                    self.end(at, kind, Ties { label, ..Ties::default() })?;
                }
                None => {}
            }
            Ok(())
        })
    }

    fn object(
        &mut self,
        layer: &Layer,
        rules: &Rules<'_>,
        object: &Object,
        pass: Pass,
    ) -> Result<()> {
        let (thing, grid, frame) = (&object.thing, self.grid, self.sketch.level.frame);
        let place = |at| in_tiles(at, layer, grid);
        let window = [frame.origin, frame.point(frame.tiles() as u32 - 1)];
        match (rules.kind_of(thing), pass) {
            (Some(kind @ Kind::Tile(Tile::Pole)), Pass::Ladders) => {
                for at in self.cover(thing, kind, place, window)? {
                    self.sketch.level.set_tile(at, Tile::Pole)?;
                }
            }
            (Some(kind @ Kind::Tile(tile)), Pass::Tiles) if tile != Tile::Pole => {
                let tiles = self.cover(thing, kind, place, window)?;
                self.paint(tiles.into_iter(), tile, pass);
            }
            (Some(kind @ (Kind::Exit | Kind::Shortcut)), Pass::Marks) => {
                let mut ties = match &object.ties {
                    Err(why) if kind == Kind::Shortcut => return Err(why.clone()),
                    ties => ties.clone().unwrap_or_default(),
                };
                for link in &mut ties.links {
                    if let Link::Place(at) = link {
                        *at = place(*at);
                    }
                }
                let (mut outline, name) = (thing.outline.map(place), thing.name().unwrap_or(""));
                // A line is a whole shortcut.
                if let ([first, .., last], true, Kind::Shortcut) =
                    (&outline.points[..], outline.is_line, kind)
                {
                    let far = self.stand(&Shape::polygon(vec![*last]), name, window)?;
                    ties.links = vec![Link::Place(far.map(f64::from))];
                    outline = Shape::polygon(vec![*first]);
                }
                let at = self.stand(&outline, name, window)?;
                self.end(at, kind, ties)?;
            }
            (_, Pass::Marks) => {
                let [least, most] = thing.outline.map(place).bounds();
                let foot = [least[0].midpoint(most[0]), (most[1] - 0.5).max(least[1])];
                let id = object.ties.as_ref().map(|ties| ties.id.clone());
                self.sketch.spots.extend(id.map(|id| (id, foot.map(|at| at.floor() as i32))));
            }
            _ => {}
        }
        Ok(())
    }

    fn cover(
        &mut self,
        thing: &Thing,
        kind: Kind,
        place: impl Fn(Xy) -> Xy,
        window: Window,
    ) -> Result<Vec<Point>> {
        let shapes = match kind {
            Kind::Tile(Tile::Solid | Tile::Platform) if !thing.solids.is_empty() => &thing.solids,
            _ => std::slice::from_ref(&thing.outline),
        };
        let mut tiles = Vec::new();
        for shape in shapes {
            tiles.extend(shape.map(&place).tiles(window, self.work)?);
        }
        tiles.sort_unstable();
        tiles.dedup();
        Ok(tiles)
    }

    fn paint(&mut self, tiles: impl Iterator<Item = Point>, tile: Tile, pass: Pass) {
        let level = &mut self.sketch.level;
        for index in tiles.filter_map(|at| level.frame.index(at)) {
            let known = &mut level.tiles[index as usize];
            *known =
                if (pass, *known) == (Pass::Land, Tile::Water) { tile } else { over(*known, tile) };
        }
    }

    fn is_solid(&self, at: Point) -> bool {
        self.sketch.level.tile(at) == Some(Tile::Solid)
    }

    /// The open tile that is nearest to the middle of their foot.
    fn foot(&self, tiles: &[Point]) -> Option<Point> {
        let columns = || tiles.iter().map(|at| at[0]);
        let (left, right) = (columns().min()?, columns().max()?);
        let key =
            |&[x, y]: &Point| (self.is_solid([x, y]), -y, ((x - left) - (right - x)).abs(), x);
        tiles.iter().copied().min_by_key(key)
    }

    /// The tile that an exit or a shortcut's end takes. It may be set into a wall, which it opens,
    /// or lie just beyond the edge, from where it is drawn in.
    fn stand(&mut self, outline: &Shape, name: &str, window: Window) -> Result<Point> {
        let [least, most] = outline.bounds();
        let [first, last] = window.map(|corner| corner.map(f64::from));
        let is_near = (0..2).all(|i| most[i] >= first[i] - 1.0 && least[i] <= last[i] + 2.0);
        let [x, y] = least.map(f64::floor);
        ensure!(is_near, "the object `{name}` at {x},{y} is off the map");
        let mut tiles = outline.tiles(window, self.work)?;
        if tiles.is_empty() {
            tiles = outline
                .tiles([window[0].map(|at| at - 2), window[1].map(|at| at + 2)], self.work)?;
        }
        let drawn_in = |at: Point| [0, 1].map(|i| at[i].clamp(window[0][i], window[1][i]));
        let tiles: Vec<_> = tiles.into_iter().map(drawn_in).collect();
        let at = self.foot(&tiles).unwrap_or(drawn_in([x as i32, y as i32]));
        if self.is_solid(at) {
            self.sketch.level.set_tile(at, Tile::Open)?;
            self.sketch.dug.push(at);
        }
        Ok(at)
    }

    fn end(&mut self, at: Point, kind: Kind, ties: Ties) -> Result<()> {
        self.shortcuts += usize::from(kind == Kind::Shortcut);
        let has_room = self.shortcuts <= 2 * MAX_SHORTCUTS;
        ensure!(TooLarge: has_room, "a level can have at most {MAX_SHORTCUTS} shortcuts");
        self.sketch.ends.push(End { at, ties, is_door: kind == Kind::Exit, room: 0 });
        Ok(())
    }
}
