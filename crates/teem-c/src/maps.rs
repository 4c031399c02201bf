//! Templates, baked maps, paths and estimates.

use std::ffi::c_char;

use teem_nav::{Cost, Jump, Maps, Move, Recipe, Template};

use crate::boundary::{
    exclusive, hand_over, hand_over_array, items, output, shared, take_back, take_back_array, text,
};
use crate::level::tile_of;
use crate::status::{Result, guard};
use crate::{TeemLevel, TeemPoint, TeemStatus, TeemTile};

/// What is baked for one way of moving on one level.
pub struct TeemMaps(Maps);

/// What one kind of tile costs a creature.
#[repr(C)]
pub struct TeemCost {
    /// The kind.
    pub tile: TeemTile,
    /// From 0.01 to 10,000 times plain ground, or `INFINITY` to keep the creature off it.
    pub factor: f64,
}

/// How a kind of creature moves. All zeros is a walker of one tile.
#[repr(C)]
pub struct TeemTemplate {
    /// "walker", "walker4", "climber" or "runner". Null means "walker".
    pub gait: *const c_char,
    /// In tiles, up to 16. Zero means 1.
    pub body_width: u32,
    /// The same.
    pub body_height: u32,
    /// The rise that a runner clears, in tiles. With this and the next at zero it does not jump.
    pub jump_height: u32,
    /// The gap that a runner clears.
    pub jump_distance: u32,
    /// Whether it moves freely in water.
    pub swims: bool,
    /// It may be null if there are none.
    pub costs: *const TeemCost,
    /// How many costs there are.
    pub cost_count: usize,
}

/// Null is a walker.
pub(crate) unsafe fn template_of(described: *const TeemTemplate) -> Result<Template> {
    let Some(it) = (unsafe { described.as_ref() }) else { return Ok(Template::walker()) };
    let gait = if it.gait.is_null() { "walker" } else { unsafe { text(it.gait, "gait") }? };
    let body = [it.body_width, it.body_height].map(|side| side.max(1));
    let mut template = Template::built_in(gait)?.with_body(body)?.swimming(it.swims);
    if it.jump_height > 0 || it.jump_distance > 0 {
        template =
            template.with_jump(Jump { height: it.jump_height, distance: it.jump_distance })?;
    }
    let costs =
        if it.cost_count == 0 { &[] } else { unsafe { items(it.costs, it.cost_count, "costs") }? };
    for &TeemCost { tile, factor } in costs {
        template = match factor {
            f64::INFINITY => template.blocked_by(tile_of(tile)?)?,
            _ => template.with_cost(tile_of(tile)?, factor)?,
        };
    }
    Ok(template)
}

/// Bakes a level's maps for one way of moving. `how` may be null, for a walker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_maps_bake(
    level: *const TeemLevel,
    how: *const TeemTemplate,
    maps: *mut *mut TeemMaps,
) -> TeemStatus {
    guard(|| {
        let (level, maps) = unsafe { (shared(level, "level")?, output(maps, "maps")?) };
        let (template, recipe) = (unsafe { template_of(how) }?, Recipe::default().dead_ends(false));
        hand_over(maps, TeemMaps(Maps::bake(&level.0, &template, recipe)?));
        Ok(())
    })
}

/// Takes in the edits of the level, at the cost of the tiles round them. Searches are slower from
/// then on, until `teem_maps_repair`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_maps_update(
    maps: *mut TeemMaps,
    level: *const TeemLevel,
) -> TeemStatus {
    guard(|| unsafe { Ok(exclusive(maps, "maps")?.0.update(&shared(level, "level")?.0)?) })
}

/// Takes in the edits of the level, and makes the maps as fast as after a bake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_maps_repair(
    maps: *mut TeemMaps,
    level: *const TeemLevel,
) -> TeemStatus {
    guard(|| unsafe { Ok(exclusive(maps, "maps")?.0.repair(&shared(level, "level")?.0)?) })
}

/// Frees maps, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_maps_free(maps: *mut TeemMaps) {
    unsafe { take_back(maps) }
}

/// How a step of a path is taken.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum TeemMove {
    Walk = 0,
    Climb = 1,
    Jump = 2,
    Fall = 3,
    /// Down through a platform.
    Drop = 4,
    Swim = 5,
    Shortcut = 6,
}

fn move_of(how: Move) -> TeemMove {
    match how {
        Move::Climb => TeemMove::Climb,
        Move::Jump => TeemMove::Jump,
        Move::Fall => TeemMove::Fall,
        Move::Drop => TeemMove::Drop,
        Move::Swim => TeemMove::Swim,
        Move::Shortcut => TeemMove::Shortcut,
        _ => TeemMove::Walk,
    }
}

/// A way over tiles, to be given to `teem_path_free` as it is.
#[repr(C)]
pub struct TeemPath {
    /// How many tiles it has, with both ends. It is 0 if there is no way.
    pub count: usize,
    /// Those tiles.
    pub tiles: *mut TeemPoint,
    /// How to get from each tile to the next, so there is one fewer.
    pub moves: *mut TeemMove,
    /// In straight steps over plain ground. It is `INFINITY` if there is no way.
    pub cost: f64,
}

impl TeemPath {
    const NONE: Self = Self {
        count: 0,
        tiles: std::ptr::null_mut(),
        moves: std::ptr::null_mut(),
        cost: f64::INFINITY,
    };
}

/// A shortest path. It is no failure if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_maps_path(
    maps: *const TeemMaps,
    from: TeemPoint,
    to: TeemPoint,
    path: *mut TeemPath,
) -> TeemStatus {
    guard(|| {
        let (maps, path) = unsafe { (&shared(maps, "maps")?.0, output(path, "path")?) };
        path.write(match maps.path(from.into(), to.into())? {
            None => TeemPath::NONE,
            Some(found) => TeemPath {
                count: found.tiles.len(),
                moves: hand_over_array(
                    maps.moves_along(&found.tiles)?.into_iter().map(move_of).collect(),
                ),
                tiles: hand_over_array(found.tiles.into_iter().map(Into::into).collect()),
                cost: found.cost.tiles(),
            },
        });
        Ok(())
    })
}

/// Frees a path's arrays, and leaves it empty. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_path_free(path: *mut TeemPath) {
    if let Some(path) = unsafe { path.as_mut() } {
        let TeemPath { count, tiles, moves, .. } = std::mem::replace(path, TeemPath::NONE);
        unsafe { take_back_array(tiles, count) };
        unsafe { take_back_array(moves, count.saturating_sub(1)) };
    }
}

/// Bounds on the cost of a trip.
#[repr(C)]
pub struct TeemEstimate {
    /// It costs at least this: `INFINITY` if it is known to be impossible.
    pub lower: f64,
    /// It costs at most this: `INFINITY` if no bound is known.
    pub upper: f64,
}

/// Bounds the cost from one tile to another, without a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_maps_estimate(
    maps: *const TeemMaps,
    from: TeemPoint,
    to: TeemPoint,
    estimate: *mut TeemEstimate,
) -> TeemStatus {
    guard(|| {
        let (maps, estimate) = unsafe { (shared(maps, "maps")?, output(estimate, "estimate")?) };
        let found = maps.0.estimate(from.into(), to.into())?;
        let [lower, upper] =
            [found.lower, found.upper].map(|it| it.map_or(f64::INFINITY, Cost::tiles));
        estimate.write(TeemEstimate { lower, upper });
        Ok(())
    })
}
