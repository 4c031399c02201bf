//! Paths at any angle, by the Polyanya search.

mod outline;

use std::fmt;

use polyanya::{Mesh, Triangulation};

use crate::error::ensure;
use crate::journal::Watch;
use crate::{Error, ErrorKind, Level, Result, Tile, parallel};
use outline::{Cells, Ring};

const MAX_BODY: f32 = 16.0;
/// Half a body is rounded to the middle of one of this many parts of a tile, downward on a tie. So
/// a body passes a gap of just its size, and no two walls ever leave it a gap of no width.
const PARTS: f32 = 64.0;

/// The open area of a level, shrunk by a body's size, for paths at any angle.
///
/// Coordinates are in tiles, so the middle of tile `[3, 1]` is `[3.5, 1.5]`. It is seen from
/// above, and knows no shortcuts, costs or gravity. Like [`Maps`](crate::Maps), it gives no
/// answer once its level has been edited, unless it is a clone.
///
/// ```
/// use teem_nav::{Level, NavMesh};
///
/// let mesh = NavMesh::new(&Level::from_text(".....\n.....\n.....\n.....")?, 0.5)?;
/// let path = mesh.path([0.5, 0.5], [4.5, 3.5])?.unwrap();
/// assert_eq!((path.points.len(), path.length), (2, 5.0));
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone)]
pub struct NavMesh {
    watch: Watch,
    origin: [f32; 2],
    cells: Cells,
    /// One for each separate area.
    meshes: Vec<Mesh>,
}

/// A way in straight lines.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Polyline {
    /// Both ends, and every bend between them.
    pub points: Vec<[f32; 2]>,
    /// In tiles.
    pub length: f32,
}

impl NavMesh {
    /// The mesh for a square body with sides of 0 to 16 tiles, to within 1/64 of a tile. It keeps
    /// off solid tiles and water.
    pub fn new(level: &Level, body: f32) -> Result<Self> {
        Self::keeping_off(level, body, |tile| tile == Tile::Water)
    }

    /// As [`new`](Self::new), for a body that keeps off solid tiles and those for which `shuns`
    /// is true.
    pub fn keeping_off(level: &Level, body: f32, shuns: impl Fn(Tile) -> bool) -> Result<Self> {
        ensure!(
            BadArgument: (0.0..=MAX_BODY).contains(&body),
            "a body must be 0 to {MAX_BODY} tiles, and is {body}"
        );
        let reach = ((body / 2.0 * PARTS).ceil().max(1.0) - 0.5) / PARTS;
        let cells = Cells::new(level, reach, &|tile| tile == Tile::Solid || shuns(tile));
        let meshes = parallel::map(&cells.outlines(), |rings| triangulate(rings));
        Ok(Self {
            watch: level.journal().watch(),
            origin: level.origin().map(|at| at as f32),
            cells,
            meshes,
        })
    }

    /// Whether the body fits with its middle here.
    pub fn contains(&self, point: [f32; 2]) -> bool {
        self.watch.is_current() && self.cells.area_at(self.local(point)).is_some()
    }

    /// The shortest way for the body's middle, or `None` if there is none. It is an error if the
    /// body does not fit at either end.
    pub fn path(&self, from: [f32; 2], to: [f32; 2]) -> Result<Option<Polyline>> {
        ensure!(OutOfDate: self.watch.is_current(), "the level has been edited since its mesh was made");
        let area = self.area(from)?;
        if area != self.area(to)? {
            return Ok(None);
        }
        let [start, goal] = [from, to].map(|point| self.local(point));
        let path = self.meshes[area].path(vector(start), vector(goal));
        let path = path
            .ok_or_else(|| Error::of(ErrorKind::Unsupported, "the search of the mesh gave up"))?;
        let bends = path.path[..path.path.len().saturating_sub(1)].iter();
        let bends = bends.map(|bend| [bend.x + self.origin[0], bend.y + self.origin[1]]);
        let points = [from].into_iter().chain(bends).chain([to]).collect();
        Ok(Some(Polyline { points, length: path.length }))
    }

    fn area(&self, point @ [x, y]: [f32; 2]) -> Result<usize> {
        let area = self.cells.area_at(self.local(point));
        area.ok_or_else(|| {
            Error::of(ErrorKind::Solid, format!("at {x},{y} the body is in a wall or off the map"))
        })
    }

    fn local(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x - self.origin[0], y - self.origin[1]]
    }
}

fn vector(point: [f32; 2]) -> glam::Vec2 {
    point.into()
}

fn triangulate(rings: &[Ring]) -> Mesh {
    let mut rings = rings.iter().map(|ring| ring.iter().copied().map(vector).collect::<Vec<_>>());
    let mut triangulation = Triangulation::from_outer_edges(&rings.next().unwrap_or_default());
    triangulation.add_obstacles(rings);
    let mut mesh = triangulation.as_navmesh();
    mesh.bake();
    mesh
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavMesh").field("areas", &self.meshes.len()).finish_non_exhaustive()
    }
}
