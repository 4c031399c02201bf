//! A map's tilesets: what each tile is called, and where it is drawn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::data::without_flips;
use super::model::{Property, TileInfo, Tileset};
use super::projection::Projection;
use super::{either, xml};
use crate::Result;
use crate::error::ensure;
use crate::import::editors::room::Thing;
use crate::import::editors::shape::{Shape, Xy, add};
use crate::import::editors::{Work, beside};

const MAX_TILESETS: usize = 1024;
/// Properties that give a tile a collision shape of its whole size, if they are true.
const COLLIDING: [&str; 5] = ["collides", "collide", "collision", "collidable", "solid"];
/// Properties that name a tile, if they are true.
const NAMING: [&str; 7] = ["ladder", "pole", "water", "platform", "oneway", "exit", "door"];

/// By their first global ids.
pub struct Tilesets(BTreeMap<u32, Set>);

#[derive(Default)]
struct Set {
    head: Tileset,
    tiles: BTreeMap<u32, TileInfo>,
    file: Option<PathBuf>,
    has_shapes: bool,
}

/// A tile, with the flips that it is drawn with.
pub struct Look<'a> {
    gid: u32,
    set: Option<&'a Set>,
    tile: Option<&'a TileInfo>,
    projection: Projection,
}

impl Tilesets {
    pub fn load(tilesets: Vec<Tileset>, path: Option<&Path>) -> Result<Self> {
        ensure!(TooLarge: tilesets.len() <= MAX_TILESETS, "a map can have at most {MAX_TILESETS} tilesets");
        let load = |mut head: Tileset| {
            let first = head.firstgid;
            // Some are part of the editor, such as the one for automapping.
            let source =
                head.source.take().filter(|it| !it.starts_with(":/") && !it.starts_with("qrc:"));
            let file = source.map(|source| beside(path, &source)).transpose()?;
            if let Some(file) = &file {
                head = either(file, xml::tileset_file)?;
            }
            let mut tiles: BTreeMap<_, _> = head.tiles.drain(..).map(|it| (it.id, it)).collect();
            for old in head.tileproperties.drain(..) {
                tiles.entry(old.0).or_default().properties = old.1;
            }
            let has_shapes =
                tiles.values().any(|it| !it.objectgroup.objects.is_empty() || collides(it));
            let file = file.and_then(|file| file.canonicalize().ok());
            Ok((first, Set { head, tiles, file, has_shapes }))
        };
        tilesets.into_iter().map(load).collect::<Result<_>>().map(Self)
    }

    pub fn look(&self, gid: u32, projection: Projection) -> Look<'_> {
        let found = self.set_of(gid);
        let tile = found.and_then(|(id, set)| set.tiles.get(&id));
        Look { gid, set: found.map(|(_, set)| set), tile, projection }
    }

    /// The global id that a tile of a template's tileset has here.
    pub fn same_as(&self, other: &Self, gid: u32) -> Option<u32> {
        let (id, set) = other.set_of(gid).filter(|(_, set)| set.file.is_some())?;
        self.0.iter().find(|(_, own)| own.file == set.file)?.0.checked_add(id)
    }

    fn set_of(&self, gid: u32) -> Option<(u32, &Set)> {
        let gid = without_flips(gid);
        self.0.range(..=gid).next_back().map(|(first, set)| (gid - first, set))
    }
}

fn is_set(property: &Property, names: &[&str]) -> bool {
    let name = property.name.to_lowercase().replace(['_', '-', ' '], "");
    (property.value == true || property.value == "true")
        && names.contains(&name.strip_prefix("is").unwrap_or(&name))
}

fn collides(tile: &TileInfo) -> bool {
    tile.properties.iter().any(|it| is_set(it, &COLLIDING))
}

impl<'a> Look<'a> {
    pub fn class(&self) -> [String; 2] {
        self.tile.map(|tile| [tile.class.clone(), tile.kind.clone()]).unwrap_or_default()
    }

    pub fn properties(&self) -> &'a [Property] {
        self.tile.map_or(&[], |tile| &tile.properties)
    }

    /// Its names other than its class.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let named = self.properties().iter().filter(|it| it.name.eq_ignore_ascii_case("name"));
        let flags = self.properties().iter().filter(|it| is_set(it, &NAMING));
        named.filter_map(|it| it.value.as_str()).chain(flags.map(|it| &it.name[..])).map(Into::into)
    }

    /// That of its image.
    pub fn size(&self) -> Xy {
        let own = self
            .tile
            .into_iter()
            .flat_map(|it| [[it.width, it.height], [it.imagewidth, it.imageheight]]);
        let mut sizes = own.chain(self.set.map(|it| [it.head.tilewidth, it.head.tileheight]));
        sizes.find(|size| size[0] > 0.0 && size[1] > 0.0).unwrap_or(self.projection.cell)
    }

    /// Where in an object its x and y lie, as shares of its width and height.
    pub fn anchor(&self) -> Xy {
        let alignment = self.set.map_or("", |set| &set.head.objectalignment);
        let share = |least, most| match alignment {
            _ if alignment.contains(least) => 0.0,
            _ if alignment.contains(most) => 1.0,
            _ => 0.5,
        };
        match alignment {
            "" | "unspecified" => [if self.projection.is_isometric { 0.5 } else { 0.0 }, 1.0],
            _ => [share("left", "right"), share("top", "bottom")],
        }
    }

    /// As a tile of a layer.
    pub fn in_cell(&self, work: &mut Work) -> Result<Thing> {
        let fits_grid = self.set.is_some_and(|set| set.head.tilerendersize == "grid");
        let size = if fits_grid { self.projection.cell } else { self.size() };
        let drawn = self.drawn(size, |at| add(at, self.projection.bottom_left()), work)?;
        Ok(Thing { names: self.class().into_iter().chain(self.names()).collect(), ..drawn })
    }

    /// Drawn at a size, without its names. `place` takes a point from the image's bottom left
    /// corner to the screen.
    pub fn drawn(&self, size: Xy, place: impl Fn(Xy) -> Xy, work: &mut Work) -> Result<Thing> {
        let (none, own) = (Set::default(), self.size());
        let Set { head, has_shapes, .. } = self.set.unwrap_or(&none);
        let mut scale = [0, 1].map(|i| size[i] / own[i]);
        if head.fillmode == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let offset = [head.tileoffset.x * scale[0], head.tileoffset.y * scale[1]];
        let [across, down, diagonal] = [31, 30, 29].map(|bit| self.gid >> bit & 1 == 1);
        let swapped = |[x, y]: Xy| if diagonal { [y, x] } else { [x, y] };
        let middle = add(offset, [swapped(size)[0] / 2.0, -swapped(size)[1] / 2.0]);
        let from_image = |at: Xy| {
            let [x, y] = swapped([0, 1].map(|i| (at[i] - own[i] / 2.0) * scale[i]));
            add(middle, [if across { -x } else { x }, if down { -y } else { y }])
        };
        let in_tiles = |at| self.projection.in_tiles(place(at));
        let image = Shape::rectangle([0.0; 2], own).map(from_image);
        let outline = self.projection.footprint(&image, offset[1]).map(in_tiles);

        // The shapes of an isometric tileset lie on a diamond at the foot of the image.
        let grid = Projection::new(&head.grid.orientation, [head.grid.width, head.grid.height]);
        let grid = grid.ok().filter(|grid| grid.is_isometric);
        let corner = grid.map_or([0.0; 2], |grid| [grid.cell[0] / 2.0, own[1] - grid.cell[1]]);
        let grid = grid.unwrap_or(Projection { cell: own, is_isometric: false });
        let mut solids = Vec::new();
        for shape in self.tile.iter().flat_map(|tile| &tile.objectgroup.objects) {
            let shape = grid.outline(shape).map(|at| in_tiles(from_image(add(corner, at))));
            work.keep(&shape)?;
            solids.extend((shape.points.len() > 1).then_some(shape));
        }
        if solids.is_empty() && self.tile.is_some_and(collides) {
            solids.push(outline.clone());
        }
        let number = Some(without_flips(self.gid));
        Ok(Thing { number, outline, solids, is_of_shaped_set: *has_shapes, ..Thing::default() })
    }
}
