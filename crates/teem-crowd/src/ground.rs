//! The level as discs find it: where the walls are, and where the game's coordinates lie.

use teem_nav::{Level, Maps, Point, Recipe, Template, Tile};

use crate::error::ensure;
use crate::member::Size;
use crate::vector::{Vector, vector};
use crate::{Error, Result};

/// Its points are counted from the level's top left tile.
#[derive(Clone)]
pub(crate) struct Ground {
    level: Level,
    template: Template,
    size: [u32; 2],
    blocked: Vec<bool>,
}

impl Ground {
    pub fn new(level: &Level, template: &Template) -> Result<Self> {
        let template = template.clone().with_body([1, 1])?;
        ensure!(
            BadArgument: stands_amid(&template, Tile::Open)?,
            "a crowd is seen from above, so its template must be a walker, and `{}` is not",
            template.name()
        );
        let mut level = level.clone();
        level.retain_shortcuts(|_| false);
        let maps = Maps::bake(&level, &template, Recipe::NOTHING)?;
        let ([left, top], size) = (level.origin(), level.size());
        let row = |y| (left..left + size[0] as i32).map(move |x| [x, y]);
        let blocked = (top..top + size[1] as i32).flat_map(row).map(|at| !maps.can_rest(at));
        Ok(Self { blocked: blocked.collect(), level, template, size })
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn template(&self) -> &Template {
        &self.template
    }

    /// Takes a point of the level's own, and gives the tile that was there.
    pub fn set_tile(&mut self, at: Point, tile: Tile) -> Result<Tile> {
        let (old, blocks) = (self.level.tile(at), !stands_amid(&self.template, tile)?);
        self.level.set_tile(at, tile)?;
        let index = self.index(self.point_from_level(at)).expect("the level has this tile");
        self.blocked[index] = blocks;
        Ok(old.unwrap_or(tile))
    }

    pub fn point_from_level(&self, [x, y]: Point) -> Point {
        let [left, top] = self.level.origin();
        [x - left, y - top]
    }

    pub fn point_in_level(&self, [x, y]: Point) -> Point {
        let [left, top] = self.level.origin();
        [x + left, y + top]
    }

    pub fn place_from_game(&self, at: [f32; 2]) -> Vector {
        let [x, y] = self.level.to_tiles(at);
        vector(x.into(), y.into()) - Vector::middle(self.level.origin(), 0)
    }

    pub fn place_in_game(&self, place: Vector) -> [f32; 2] {
        let Vector { x, y } = place + Vector::middle(self.level.origin(), 0);
        self.level.to_world([x as f32, y as f32])
    }

    pub fn offset_in_game(&self, offset: Vector) -> [f32; 2] {
        let Vector { x, y } = offset * self.tile_size();
        [x as f32, if self.level.units().is_y_up() { 0.0 - y } else { y } as f32]
    }

    /// The side of a tile in the game's units.
    pub fn tile_size(&self) -> f64 {
        self.level.units().tile_size().into()
    }

    /// The tile that holds a game's place, and that place. `what` names it in an error.
    pub fn locate(&self, what: &str, at: [f32; 2]) -> Result<(Point, Vector)> {
        let tile = self.level.tile_at(at).map_err(|why| Error::from(why).about(what))?;
        let tile = self.point_from_level(tile);
        // The level says which tile an edge belongs to.
        let (corner, place) = (Vector::middle(tile, 0), self.place_from_game(at));
        let inside = |at: f64, low: f64| at.clamp(low, low + (1.0 - 1e-9));
        Ok((tile, vector(inside(place.x, corner.x), inside(place.y, corner.y))))
    }

    /// A game's place, which must be on open ground.
    pub fn open_place(&self, what: &str, at @ [x, y]: [f32; 2]) -> Result<Vector> {
        let (tile, place) = self.locate(what, at)?;
        ensure!(Solid: !self.is_blocked(tile), "{what} {x},{y} is in a wall");
        Ok(place)
    }

    pub fn extent(&self) -> Vector {
        vector(self.size[0].into(), self.size[1].into())
    }

    pub fn holds(&self, place: Vector) -> bool {
        (0.0..self.extent().x).contains(&place.x) && (0.0..self.extent().y).contains(&place.y)
    }

    #[inline]
    pub fn index(&self, [x, y]: Point) -> Option<usize> {
        let ([width, height], x, y) = (self.size, x.cast_unsigned(), y.cast_unsigned());
        (x < width && y < height).then(|| (y * width + x) as usize)
    }

    #[inline]
    pub fn is_blocked(&self, at: Point) -> bool {
        self.index(at).is_none_or(|index| self.blocked[index])
    }

    /// Visits the offset of a place from each face and each outer corner of a wall within reach.
    /// The joints in a straight wall are left out, since a body would catch on them.
    #[inline]
    pub fn walls_near(&self, place: Vector, reach: f64, mut visit: impl FnMut(Vector)) {
        let own = place.tile();
        place.tiles_within(reach).filter(|&at| self.is_blocked(at)).for_each(|[x, y]| {
            let [dx, dy] = [(own[0] - x).signum(), (own[1] - y).signum()];
            let is_hidden =
                dx != 0 && self.is_blocked([x + dx, y]) || dy != 0 && self.is_blocked([x, y + dy]);
            let past = |at: f64, low: i32| at - at.clamp(low.into(), f64::from(low) + 1.0);
            let offset = vector(past(place.x, x), past(place.y, y));
            if !is_hidden && offset.squared() < reach * reach {
                visit(offset);
            }
        });
    }

    pub fn fits(&self, place: Vector, size: Size) -> bool {
        let mut fits = !self.is_blocked(place.tile());
        self.walls_near(place, size.clearance.min(size.radius) * (1.0 - 1e-6), |_| fits = false);
        fits
    }
}

/// Whether a creature can stand on a kind of tile, away from walls and floors.
fn stands_amid(template: &Template, tile: Tile) -> Result<bool> {
    let patch = Level::from_fn([3, 3], |_| tile)?;
    Ok(Maps::bake(&patch, template, Recipe::NOTHING)?.can_rest([1, 1]))
}
