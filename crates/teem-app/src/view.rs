//! Zoom, pan and orbit: which place in the world lies under which point of the window.

use eframe::egui::{Context, Order, Pos2, Rect, Vec2, lerp, pos2};
use teem_draw::{Camera, Orbit};
use teem_sim::Scene;

/// Points a cell.
const CLOSEST: f64 = 64.0;
/// How much smaller than the window the world can be made.
const FARTHEST: f64 = 0.5;
/// Beyond this a frame is drawn at a fraction of the screen's resolution, to keep it quick.
const MAX_PIXELS: f32 = 4e6;
/// The widest texture that every card takes.
const MAX_SIDE: f32 = 8192.0;
/// The radius, in points, of a creature that is followed.
const CLOSE_UP: f64 = 16.0;
/// The seconds by which the view lags behind it, which smooths its steps.
const LAG: f64 = 0.2;
/// The same behind a species.
const TRACKING_LAG: f64 = 1.2;
/// A world that would fill less of the window than this, as on a phone, opens filling all of it.
const LEAST_FILLED: f64 = 0.45;
const DEGREES_A_POINT: f64 = 0.3;
/// In space: the range of a scene's own `zoom`.
const ZOOMS: [f64; 2] = [0.1, 100.0];

/// In points.
const WIDEST_PHONE: f32 = 600.0;
/// What a view keeps to as the window is resized.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Framing {
    /// As the scene asks, with its `zoom`.
    Opening,
    Whole,
    Free,
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub rect: Rect,
    /// In cells.
    world: [f64; 2],
    centre: [f64; 2],
    /// Points a cell.
    pub scale: f64,
    framing: Framing,
    /// It keeps the species that the scene follows in its middle.
    pub tracks: bool,
    /// Whether a tall window may open on a part of a wide world.
    may_crop: bool,
    /// It keeps the selected creature in its middle.
    pub follows: bool,
    /// In space a pan turns the world, and a zoom goes toward its middle.
    pub is_space: bool,
    pub orbit: Orbit,
    scene_orbit: Orbit,
}

/// Whether a point lies in the world's `rect`, with no card or menu over it.
pub fn is_bare(context: &Context, rect: Rect, at: Pos2) -> bool {
    rect.contains(at)
        && context.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background)
}

impl View {
    pub fn new(scene: &Scene) -> Self {
        Self {
            rect: Rect::ZERO,
            world: scene.size().map(f64::from),
            centre: scene.size().map(|side| f64::from(side) / 2.0),
            scale: 1.0,
            framing: Framing::Opening,
            tracks: scene.viewpoint().followed.is_some(),
            may_crop: scene.viewpoint().followed.is_some() || !scene.viewpoint().is_framed,
            follows: false,
            is_space: scene.depth().is_some(),
            orbit: Orbit::of(scene),
            scene_orbit: Orbit::of(scene),
        }
    }

    pub fn set_rect(&mut self, rect: Rect) {
        self.rect = rect;
        let fitting = self.fitting_scale();
        let filling =
            (f64::from(rect.width()) / self.world[0]).max(f64::from(rect.height()) / self.world[1]);
        self.scale = match self.framing {
            Framing::Free => return,
            Framing::Opening if !self.is_space => {
                let is_a_strip = fitting < LEAST_FILLED * filling
                    && rect.height() > rect.width()
                    && rect.width() < WIDEST_PHONE;
                let zoom = self.scene_orbit.zoom;
                (fitting * zoom).max(if is_a_strip && self.may_crop {
                    filling * zoom.sqrt()
                } else {
                    0.0
                })
            }
            _ => fitting,
        };
        self.centre = self.showing([self.centre[0], self.centre[1], 0.0]);
    }

    pub fn fit(&mut self) {
        (self.framing, self.follows, self.tracks, self.orbit) =
            (Framing::Whole, false, false, self.scene_orbit);
        self.set_rect(self.rect);
    }

    /// Whether it is zoomed in on a part of a flat world.
    pub fn is_close(&self) -> bool {
        !self.is_space && self.scale > self.fitting_scale()
    }

    /// Goes close up to a creature of this radius, or stops following it.
    pub fn toggle_following(&mut self, place: [f64; 3], size: f32) {
        self.follows ^= true;
        if self.follows {
            self.scale = self.scale.max(CLOSE_UP / f64::from(size.max(2.0)));
            (self.centre, self.framing, self.tracks) = (self.showing(place), Framing::Free, false);
        }
    }

    /// Moves part of the way to what it follows or tracks. Tells whether there is more to go.
    pub fn drift_to(&mut self, place: [f64; 3], seconds: f32) -> bool {
        let goal = self.showing(place);
        let gap = |axis: usize| (goal[axis] - self.centre[axis]).abs() * self.scale;
        // Across a wrapping edge, or after a rewind, there is no way to drift along.
        let is_far = (0..2).any(|axis| gap(axis) > f64::from(self.rect.size()[axis]) / 3.0);
        let is_there = gap(0).max(gap(1)) < 0.5;
        let share = if is_far || is_there {
            1.0
        } else {
            1.0 - (-f64::from(seconds) / if self.follows { LAG } else { TRACKING_LAG }).exp()
        };
        self.centre = [0, 1].map(|axis| lerp(self.centre[axis]..=goal[axis], share));
        share < 1.0
    }

    /// The middle of a view of this place that shows as little as it can beyond the world.
    fn showing(&self, place: [f64; 3]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let half = (f64::from(self.rect.size()[axis]) / self.scale).min(self.world[axis]) / 2.0;
            place[axis].clamp(half, self.world[axis] - half)
        })
    }

    /// Keeps the place under `about` where it is.
    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        if self.is_space {
            self.orbit.zoom = (self.orbit.zoom * f64::from(factor)).clamp(ZOOMS[0], ZOOMS[1]);
            return;
        }
        let (place, fitting) = (self.place_at(about), self.fitting_scale());
        self.scale =
            (self.scale * f64::from(factor)).clamp(fitting * FARTHEST, CLOSEST.max(fitting));
        self.framing = Framing::Free;
        if !self.follows {
            self.pan(about - self.point_at(place));
        }
    }

    /// The window's middle stays over the world, so that the world cannot be lost.
    pub fn pan(&mut self, by: Vec2) {
        if self.is_space {
            let [right, down] = [by.x, by.y].map(|points| f64::from(points) * DEGREES_A_POINT);
            self.orbit.yaw = (self.orbit.yaw - right) % 360.0;
            self.orbit.pitch = (self.orbit.pitch + down).clamp(-90.0, 90.0);
        } else {
            let moved = |axis: usize| self.centre[axis] - f64::from(by[axis]) / self.scale;
            self.centre = [0, 1].map(|axis| moved(axis).clamp(0.0, self.world[axis]));
        }
        (self.framing, self.follows, self.tracks) = (Framing::Free, false, false);
    }

    pub fn place_at(&self, point: Pos2) -> [f64; 2] {
        let offset = point - self.rect.center();
        [0, 1].map(|axis| self.centre[axis] + f64::from(offset[axis]) / self.scale)
    }

    pub fn cell_at(&self, point: Pos2) -> [i32; 2] {
        self.place_at(point).map(|at| at.floor() as i32)
    }

    pub fn point_at(&self, place: [f64; 2]) -> Pos2 {
        let [x, y] = [0, 1].map(|axis| ((place[axis] - self.centre[axis]) * self.scale) as f32);
        pos2(x, y) + self.rect.center().to_vec2()
    }

    pub fn middle_of(&self, cell: [i32; 2]) -> Pos2 {
        self.point_at(cell.map(|at| f64::from(at) + 0.5))
    }

    pub fn camera(&self, pixels_per_point: f32) -> Camera {
        let screen = self.rect.size().max(Vec2::ZERO) * pixels_per_point;
        let excess = (screen.x * screen.y / MAX_PIXELS).sqrt().max(screen.max_elem() / MAX_SIDE);
        let coarseness = excess.ceil().max(1.0);
        Camera {
            origin: self.place_at(self.rect.min),
            scale: self.scale * f64::from(pixels_per_point / coarseness),
            pixels: [screen.x, screen.y].map(|side| (side / coarseness).ceil().max(1.0) as u32),
        }
    }

    /// Where a picture belongs now. One taken before a zoom or pan follows at once, stretched,
    /// however long the next takes.
    pub fn rect_of(&self, camera: &Camera) -> Rect {
        // A view that follows is always a little ahead of its picture, whose edge would show.
        let pixels = Vec2::from(camera.pixels.map(|side| side as f32));
        let has_shape = (pixels.x / pixels.y * self.rect.height() - self.rect.width()).abs() < 4.0;
        if (self.is_space || self.follows || self.tracks) && has_shape {
            return self.rect;
        }
        if self.is_space {
            return Rect::from_center_size(
                self.rect.center(),
                pixels * self.rect.height() / pixels.y,
            );
        }
        let far_corner = camera.place_at(camera.pixels.map(f64::from));
        Rect::from_min_max(self.point_at(camera.origin), self.point_at(far_corner))
    }

    /// Of the pictures that `camera`, which must be this view's, takes.
    pub fn pixels_a_point(&self, camera: &Camera) -> f32 {
        (camera.scale / self.scale) as f32
    }

    fn fitting_scale(&self) -> f64 {
        let along = |axis: usize| f64::from(self.rect.size()[axis].max(1.0)) / self.world[axis];
        along(0).min(along(1))
    }
}
