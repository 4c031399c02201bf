//! Seeded random situations. Every number in one is an `f32`, held as an `f64`.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};
use teem_fixed::draw;
use teem_steer::{Bug, Vector};

pub struct Dice {
    seed: u32,
    rolls: u32,
    is_flat: bool,
}

impl Dice {
    pub fn new(seed: u32, is_flat: bool) -> Self {
        Self { seed, rolls: 0, is_flat }
    }

    pub fn bits(&mut self) -> u32 {
        self.rolls += 1;
        draw(self.seed, self.rolls, 0)
    }

    /// From −1 to 1.
    fn signed(&mut self) -> f64 {
        f64::from(self.bits() as i32) / f64::from(i32::MAX)
    }

    /// Within so many factors of ten from 1.
    fn factor(&mut self, decades: f64) -> f64 {
        10f64.powf(self.signed() * decades)
    }

    fn in_cube(&mut self) -> DVec3 {
        dvec3(self.signed(), self.signed(), if self.is_flat { 0.0 } else { self.signed() })
    }

    fn size(&mut self, usual: f64) -> f64 {
        let factor = match self.bits() % 20 {
            0 => 0.0,
            1 => self.factor(6.0),
            _ => self.factor(0.5),
        };
        f64::from((usual * factor) as f32)
    }

    fn vector(&mut self, usual: f64) -> DVec3 {
        let vector = match self.bits() % 16 {
            0 => DVec3::ZERO,
            1 => self.in_cube() * 1e6,
            2 => self.in_cube() * 1e-6,
            3 | 4 => DVec3::Y * self.signed(),
            _ => self.in_cube(),
        };
        rounded(vector * usual)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Other {
    pub offset: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub is_flat: bool,
    position: DVec3,
    pub velocity: DVec3,
    pub speed: f64,
    pub max_force: f64,
    pub radius: f64,
    pub dt: f64,
    pub others: [Other; 4],
    pub way: DVec3,
    pub jitter: DVec3,
    pub length: f64,
    pub look_ahead: f64,
    pub view: f64,
    /// A factor on how far a mover is foreseen to go. It is 1, unless shaken.
    pub foresight: f64,
}

impl Case {
    /// Its units of length run from 10⁻²⁰ to 10²⁰.
    pub fn random(dice: &mut Dice) -> Self {
        let (metre, second) = (dice.factor(20.0), dice.factor(2.0));
        let (pace, far) = (metre / second, [0.0, 1.0, 1e4][dice.bits() as usize % 3]);
        let position = rounded(dice.in_cube() * metre * far);
        let single = |number: f64| f64::from(number as f32);
        Self {
            is_flat: dice.is_flat,
            position,
            velocity: dice.vector(pace),
            speed: dice.size(pace),
            max_force: single(dice.factor(1.5) * pace / second),
            radius: dice.size(metre / 20.0),
            dt: single(dice.factor(1.0) * second / 100.0),
            others: [(); 4].map(|()| Other {
                offset: rounded(position + dice.vector(metre)) - position,
                velocity: dice.vector(pace),
                radius: dice.size(metre / 8.0),
            }),
            way: dice.vector(metre),
            jitter: dice.vector(metre / 3.0),
            length: dice.size(metre / 2.0),
            look_ahead: dice.size(second),
            view: single(4.0 + 3.5 * dice.signed()),
            foresight: 1.0,
        }
    }

    /// With every part of every vector moved by up to `share` of that vector's length, and the
    /// others by up to `grain` of the case's length too.
    pub fn shaken(mut self, dice: &mut Dice, share: f64, grain: f64) -> Self {
        let mut shake = |vector: &mut DVec3| *vector += dice.in_cube() * vector.length() * share;
        [&mut self.velocity, &mut self.way, &mut self.jitter].into_iter().for_each(&mut shake);
        for other in &mut self.others {
            [&mut other.offset, &mut other.velocity].into_iter().for_each(&mut shake);
        }
        // One that is exactly on the bug must move too, however little.
        let blur =
            (self.length * grain).max(self.speed.max(self.velocity.length()) * self.dt * 1e-9);
        for other in &mut self.others {
            other.offset += dice.in_cube() * blur;
        }
        self.length *= 1.0 + dice.signed() * share;
        self.foresight += dice.signed() * share;
        let edge = (self.view.min(TAU) / 2.0).cos() + dice.signed() * share;
        self.view = 2.0 * edge.clamp(-1.0, 1.0).acos();
        self
    }

    pub fn place<const N: usize>(&self, index: usize) -> [f32; N] {
        game(self.position + self.others[index].offset)
    }

    pub fn places<const N: usize>(&self) -> [[f32; N]; 4] {
        [0, 1, 2, 3].map(|index| self.place(index))
    }

    pub fn bug<const N: usize>(&self) -> Bug<[f32; N], N>
    where
        [f32; N]: Vector<N>,
    {
        let bug = Bug::new(9, game(self.position), game(self.velocity));
        let bug = bug.with_speed(self.speed as f32).with_max_force(self.max_force as f32);
        bug.with_radius(self.radius as f32)
    }

    pub fn others<const N: usize>(&self) -> [Bug<[f32; N], N>; 4]
    where
        [f32; N]: Vector<N>,
    {
        [0, 1, 2, 3].map(|index| {
            let Other { velocity, radius, .. } = self.others[index];
            Bug::new(index as u64, self.place(index), game(velocity)).with_radius(radius as f32)
        })
    }

    /// A bug on the same spot is left by a random way, which no plain version could match.
    pub fn is_apart(&self, other: &Other) -> bool {
        other.offset.length() > self.length / 1000.0
    }

    pub fn neighbours<const N: usize>(&self) -> impl Iterator<Item = Bug<[f32; N], N>>
    where
        [f32; N]: Vector<N>,
    {
        self.others().into_iter().filter(|bug| self.is_apart(&self.others[bug.id() as usize]))
    }
}

fn rounded(vector: DVec3) -> DVec3 {
    vector.as_vec3().as_dvec3()
}

pub fn game<const N: usize>(vector: DVec3) -> [f32; N] {
    std::array::from_fn(|axis| vector[axis] as f32)
}

pub fn wide<const N: usize>(parts: [f32; N]) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| parts.get(axis).map_or(0.0, |&part| part.into())))
}
