//! A crowd as a picture: a colour for each target, which is paler once a unit has arrived.

use teem_crowd::{Crowd, State};
use teem_draw::{Picture, mix};
use teem_nav::Tile;
use teem_sim::Result;

type Colour = [u8; 3];

const FLOOR: Colour = [250, 248, 240];
const ROUGH: Colour = [222, 216, 198];
const WATER: Colour = [186, 214, 232];
const WALL: Colour = [30, 33, 43];
const NO_WAY: Colour = [140, 150, 163];
/// From Okabe and Ito's set, which most colour-blind people can tell apart.
const GROUPS: [Colour; 6] =
    [[0, 114, 178], [213, 94, 0], [0, 158, 115], [204, 121, 167], [230, 159, 0], [86, 180, 233]];

pub struct Frames {
    size: [u32; 2],
    scale: u32,
    targets: Vec<[f32; 2]>,
}

impl Frames {
    pub fn new(crowd: &Crowd, scale: u32) -> Self {
        let mut targets: Vec<_> = crowd.units().filter_map(|unit| unit.target).collect();
        targets.dedup();
        Self { size: crowd.level().size().map(|side| side * scale), scale, targets }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn draw(&self, crowd: &Crowd) -> Result<Picture> {
        let (level, scale) = (crowd.level(), self.scale as usize);
        let mut pixels = Vec::with_capacity(level.tiles().len() * scale * scale);
        for row in level.tiles().chunks(level.size()[0] as usize) {
            let start = pixels.len();
            row.iter().for_each(|&tile| pixels.extend(std::iter::repeat_n(ground(tile), scale)));
            (1..scale).for_each(|_| pixels.extend_from_within(start..start + row.len() * scale));
        }
        let mut disc = |at: [f32; 2], radius: f32, colour: Colour| {
            let in_pixels = |length: f32| length * self.scale as f32;
            let middle = [0, 1].map(|axis| in_pixels(at[axis] - level.origin()[axis] as f32));
            self.fill(&mut pixels, middle, in_pixels(radius).max(0.5), colour);
        };
        for &target in &self.targets {
            disc(target, 0.5, self.colour_of(Some(target)));
            disc(target, 0.38, FLOOR);
        }
        for unit in crowd.units() {
            let colour = match unit.state {
                State::NoWay => NO_WAY,
                State::Arrived => mix(self.colour_of(unit.target), FLOOR, 0.4),
                _ => self.colour_of(unit.target),
            };
            disc(unit.position, unit.radius * 0.92, colour);
        }
        Picture::from_rgb(self.size, &pixels)
    }

    fn colour_of(&self, target: Option<[f32; 2]>) -> Colour {
        let group = self.targets.iter().position(|&it| Some(it) == target);
        group.map_or(NO_WAY, |group| GROUPS[group % GROUPS.len()])
    }

    fn fill(&self, pixels: &mut [Colour], middle: [f32; 2], radius: f32, colour: Colour) {
        let span = |axis: usize| {
            let end = (middle[axis] + radius + 1.5) as u32;
            (middle[axis] - radius - 0.5) as u32..end.min(self.size[axis])
        };
        for (x, y) in span(1).flat_map(|y| span(0).map(move |x| (x, y))) {
            let distance = (x as f32 + 0.5 - middle[0]).hypot(y as f32 + 0.5 - middle[1]);
            let cover = (radius + 0.5 - distance).clamp(0.0, 1.0);
            let pixel = &mut pixels[y as usize * self.size[0] as usize + x as usize];
            *pixel = mix(*pixel, colour, cover);
        }
    }
}

fn ground(tile: Tile) -> Colour {
    match tile {
        Tile::Open => FLOOR,
        Tile::Solid => WALL,
        Tile::Water => WATER,
        _ => ROUGH,
    }
}
