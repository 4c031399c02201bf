//! The map viewer: one of a template's maps over the world, its beacons and hubs, and a trip.

use std::sync::Arc;

use rayon::prelude::*;
use teem_nav::{Cost, Maps, Point as Tile, UNREACHABLE};
use teem_sim::{Result, World};

use crate::Camera;
use crate::canvas::Canvas;
use crate::colour::{Rgb, Rgba, mix, opaque};

/// Viridis. It grows lighter all the way, so it can be read without telling hues apart.
const RAMP: [Rgb; 6] =
    [[68, 1, 84], [65, 68, 135], [42, 120, 142], [34, 168, 132], [122, 209, 81], [253, 231, 37]];
const OPACITY: f32 = 0.72;
/// How much of its brightness a tile keeps that the map does not reach.
const DIMMED: f32 = 0.55;
const INK: Rgb = [14, 14, 18];
const WHITE: Rgb = [255; 3];
/// Of the true path and its ends.
pub const PATH_COLOUR: Rgb = [255, 128, 64];
/// In pixels.
const SMALLEST_MARK: f32 = 4.5;
const LARGEST_MARK: f32 = 9.0;

/// What the viewer is asked to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapLook {
    /// A position in the scene's templates.
    pub template: usize,
    /// The beacon nearest to it gives the map. Near a hub, or with none, it is that of dead ends.
    pub pointer: Option<Tile>,
    /// The ends of a trip.
    pub picks: [Option<Tile>; 2],
    /// Which half of a blink the hubs are in.
    pub hubs_lit: bool,
}

/// What the viewer shows.
#[derive(Clone, Debug)]
pub struct MapView {
    /// What was asked for.
    pub look: MapLook,
    /// All the maps of its template.
    pub maps: Arc<Maps>,
    /// How many of the beacons are exits.
    pub exits: usize,
    /// The beacon whose map it is, or `None` for the dead ends.
    pub beacon: Option<usize>,
    /// Whether it is the map of the way from that beacon, since that reaches far more tiles than
    /// the way to it.
    pub is_outward: bool,
    /// The reading at which the ramp ends.
    pub most: Cost,
    /// Once both ends are picked, and unless one is a wall.
    pub trip: Option<Trip>,
    size: [u32; 2],
}

/// In each, `None` means that there is no way.
#[derive(Clone, Debug)]
pub struct Trip {
    /// By beacon.
    pub differences: Vec<Option<Cost>>,
    /// The lower bound, from the differences and the straight line.
    pub estimate: Option<Cost>,
    /// A shortest one.
    pub path: Option<teem_nav::Path>,
    /// Why there is none.
    pub hindrance: Option<&'static str>,
}

/// For two tiles with no way from the first to the second.
fn hindrance(maps: &Maps, from: Tile, to: Tile) -> &'static str {
    let has_no_move = maps.moves(from).is_ok_and(|moves| moves.is_empty());
    match maps.path(to, from) {
        Ok(Some(_)) => {
            "There is a way back, but none there: a drop or a shortcut on it goes one way only."
        }
        _ if !maps.can_rest(to) => {
            "The second tile has no footing for this template, and no move passes through it."
        }
        _ if has_no_move => "This template cannot move from the first tile.",
        _ => "Walls, or gaps that this template cannot cross, lie all round one of them.",
    }
}

/// The ramp's colour, from 0 to 1.
pub fn map_colour(share: f32) -> Rgb {
    let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let stop = (along as usize).min(RAMP.len() - 2);
    mix(RAMP[stop], RAMP[stop + 1], along - stop as f32)
}

impl MapView {
    /// Bakes the maps, unless the world has them already.
    pub fn of(world: &World, look: MapLook) -> Result<Self> {
        let maps = world.maps(look.template)?;
        let beacons = (0..).map(Some).zip(maps.beacons().iter().map(|beacon| beacon.at()));
        let marks = beacons.chain(hubs(&maps).iter().map(|&hub| (None, hub)));
        let beacon = look.pointer.and_then(|[x, y]| {
            let apart = |[u, v]: Tile| {
                u64::from(u.abs_diff(x)).pow(2) / 2 + u64::from(v.abs_diff(y)).pow(2) / 2
            };
            marks.min_by_key(|&(_, at)| apart(at))?.0
        });
        let trip = look.picks[0].zip(look.picks[1]).and_then(|(from, to)| {
            let path = maps.path(from, to).ok()?;
            Some(Trip {
                hindrance: path.is_none().then(|| hindrance(&maps, from, to)),
                differences: maps.differences(from, to).ok()?,
                estimate: maps.estimate(from, to).ok()?.lower,
                path,
            })
        });
        let (exits, size) = (world.scene().fixtures().exits.len(), world.scene().size());
        let reach = |map: &[u32]| map.iter().filter(|&&reading| reading != UNREACHABLE).count();
        let shown = beacon.map(|beacon| &maps.beacons()[beacon]);
        let is_outward = shown.is_some_and(|own| reach(own.outward()) > 4 * reach(own.inward()));
        let mut view = Self { look, maps, exits, beacon, is_outward, most: Cost::ZERO, trip, size };
        let most = view.readings().iter().filter(|&&reading| reading != UNREACHABLE).max();
        view.most = Cost::from_units(most.copied().unwrap_or(0).into()).max(Cost::TILE);
        Ok(view)
    }

    fn readings(&self) -> &[u32] {
        match self.beacon {
            Some(beacon) if self.is_outward => self.maps.beacons()[beacon].outward(),
            Some(beacon) => self.maps.beacons()[beacon].inward(),
            None => self.maps.dead_ends().map_or(&[], |dead_ends| dead_ends.depths()),
        }
    }

    /// What the shown map holds for a tile, if it reaches it.
    pub fn reading(&self, tile: Tile) -> Option<Cost> {
        let ([x, y], [width, height]) = (tile.map(i32::cast_unsigned), self.size);
        let reading =
            self.readings().get((x < width && y < height).then(|| y * width + x)? as usize)?;
        (*reading != UNREACHABLE).then_some(Cost::from_units((*reading).into()))
    }

    /// The map itself, which lies under the creatures.
    pub(crate) fn tint(&self, pixels: &mut [Rgba], camera: &Camera) {
        let tile_at = |axis: usize, pixel: usize| {
            camera.place_at([pixel as f64 + 0.5; 2])[axis].floor() as i32
        };
        let columns: Vec<_> = (0..camera.pixels[0] as usize).map(|x| tile_at(0, x)).collect();
        pixels.par_chunks_mut(columns.len()).enumerate().for_each(|(row, pixels)| {
            let (y, mut start) = (tile_at(1, row), 0);
            for run in columns.chunk_by(|a, b| a == b) {
                let share = |reading: Cost| reading.units() as f32 / self.most.units() as f32;
                let (colour, opacity) = self
                    .reading([run[0], y])
                    .map_or((INK, 1.0 - DIMMED), |it| (map_colour(share(it)), OPACITY));
                for pixel in &mut pixels[start..][..run.len()] {
                    *pixel = opaque(mix([pixel[0], pixel[1], pixel[2]], colour, opacity));
                }
                start += run.len();
            }
        });
    }

    /// The trip, the beacons as squares and the hubs as rings.
    pub(crate) fn mark(&self, pixels: &mut [Rgba], camera: &Camera) {
        let mut canvas = Canvas { pixels, width: camera.pixels[0] as usize, top: 0 };
        let size = (0.4 * camera.scale as f32).clamp(SMALLEST_MARK, LARGEST_MARK);
        let middle = |tile: Tile| camera.point_at(tile.map(|at| f64::from(at) + 0.5));
        let path = self.trip.as_ref().and_then(|trip| trip.path.as_ref());
        for (radius, colour) in [(0.42, INK), (0.24, PATH_COLOUR)] {
            for step in path.iter().flat_map(|path| path.tiles.windows(2)) {
                let [from, to] = [step[0], step[1]].map(middle);
                // A shortcut is dotted.
                let length = (to - from).length();
                if length < 1.5 * camera.scale as f32 {
                    canvas.line([from, to], radius * size, colour);
                } else {
                    let dots = (length / (1.5 * size)).min(1000.0).ceil();
                    (0..=dots as u32).for_each(|i| {
                        canvas.disc(
                            from + (to - from) * (i as f32 / dots),
                            radius * size,
                            colour,
                            1.0,
                        )
                    });
                }
            }
        }
        for (i, beacon) in self.maps.beacons().iter().enumerate() {
            let side = (size * if Some(i) == self.beacon { 2.2 } else { 1.2 }) as usize;
            canvas.square(middle(beacon.at()), side + 4, INK);
            canvas.square(middle(beacon.at()), side, WHITE);
        }
        for &hub in hubs(&self.maps) {
            let lit = if self.look.hubs_lit { WHITE } else { mix(INK, WHITE, 0.3) };
            for (radius, colour) in [(1.3, INK), (1.05, lit), (0.55, INK)] {
                canvas.disc(middle(hub), radius * size, colour, 1.0);
            }
        }
        for &pick in self.look.picks.iter().flatten() {
            canvas.disc(middle(pick), 1.2 * size, INK, 1.0);
            canvas.disc(middle(pick), 0.9 * size, PATH_COLOUR, 1.0);
        }
    }
}

fn hubs(maps: &Maps) -> &[Tile] {
    maps.dead_ends().map_or(&[], |dead_ends| dead_ends.hubs())
}
