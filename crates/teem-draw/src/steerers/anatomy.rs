//! The builds of a zebra, an ostrich, a giraffe and a lion, as rounded limbs in a pose.
//!
//! Places are forward, right and up from the ground under the animal, in multiples of its `size`.

use crate::colour::{Rgb, mix};
use glam::{Vec3, vec3};

const SOOT: Rgb = [30, 27, 28];
const CREAM: Rgb = [246, 240, 226];
const SKIN: Rgb = [226, 178, 160];
const RUST: Rgb = [128, 66, 28];
const MANE: Rgb = [92, 50, 24];
const FLESH: Rgb = [150, 44, 38];

#[derive(Clone, Copy)]
pub struct Limb {
    pub ends: [Vec3; 2],
    pub radius: f32,
    pub colour: Rgb,
    /// A marking lies on what was added just before it, from whichever side that is seen.
    pub is_marking: bool,
    /// Whether it is out of sight when its side of the animal is turned away.
    pub is_on_flank: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// How far its legs are swung, from −1 to 1.
    pub swing: f32,
    /// From 0 to 1: how far its head is down at its food, and its body down on the ground.
    pub stoop: f32,
    pub crouch: f32,
}

pub struct Figure {
    pose: Pose,
    pub limbs: Vec<Limb>,
}

impl Figure {
    /// `name` is a choice of the key `figure`.
    pub fn new(name: &str, coat: Rgb, pose: Pose) -> Self {
        let mut figure = Self { pose, limbs: Vec::with_capacity(32) };
        match name {
            "ostrich" => figure.ostrich(coat),
            "giraffe" => figure.giraffe(coat),
            "lion" => figure.lion(coat),
            _ => figure.zebra(coat),
        }
        figure
    }

    /// Bones, under `meat` (from 0 to 1) of what they had on them.
    pub fn carcass(coat: Rgb, meat: f32) -> Self {
        let mut figure = Self { pose: Pose::default(), limbs: Vec::new() };
        let spine = [vec3(-0.6, 0.0, 0.1), vec3(0.55, 0.0, 0.1)];
        figure.limb(spine, 0.08 + 0.3 * meat, mix(FLESH, SOOT, 0.5 - 0.5 * meat));
        figure.mark([spine[0], vec3(0.95, 0.1, 0.1)], 0.05, CREAM);
        for rib in [-0.3, 0.0, 0.3] {
            figure.mark([vec3(rib - 0.1, -0.35, 0.1), vec3(rib, 0.35, 0.1)], 0.05, CREAM);
        }
        figure.mark([vec3(0.9, 0.1, 0.1), vec3(1.1, 0.25, 0.1)], 0.14, mix(CREAM, coat, meat));
        figure
    }

    fn limb(&mut self, ends: [Vec3; 2], radius: f32, colour: Rgb) {
        self.limbs.push(Limb { ends, radius, colour, is_marking: false, is_on_flank: false });
    }

    fn mark(&mut self, ends: [Vec3; 2], radius: f32, colour: Rgb) {
        self.limbs.push(Limb { ends, radius, colour, is_marking: true, is_on_flank: false });
    }

    fn flank_mark(&mut self, ends: [Vec3; 2], radius: f32, colour: Rgb) {
        self.limbs.push(Limb { ends, radius, colour, is_marking: true, is_on_flank: true });
    }

    /// The height of a body whose legs are this long.
    fn height(&self, legs: f32) -> f32 {
        legs + (0.3 - legs) * self.pose.crouch
    }

    /// A pair under each of the `hips`. Legs across from one another swing together.
    fn legs(&mut self, hips: &[Vec3], radius: f32, colour: Rgb) {
        for (&Vec3 { x: forward, y: apart, z: up }, pair) in hips.iter().zip([1.0, -1.0]) {
            for side in [1.0, -1.0] {
                let swing = self.pose.swing * side * pair;
                let ahead = forward + 0.45 * up.min(1.0) * swing + 0.4 * self.pose.crouch.powi(4);
                let foot = vec3(ahead, apart * side, 0.12 * swing.abs());
                self.limb([vec3(forward, apart * side, up), foot], radius, colour);
            }
        }
    }

    /// A place between where it is with the head up and with the head down.
    fn stooped(&self, up: Vec3, down: Vec3) -> Vec3 {
        up + (down - up) * self.pose.stoop
    }

    fn zebra(&mut self, coat: Rgb) {
        let back = self.height(0.8);
        self.legs(&[vec3(0.35, 0.14, back), vec3(-0.55, 0.14, back)], 0.075, mix(coat, SOOT, 0.3));
        self.limb([vec3(-0.8, 0.0, back + 0.1), vec3(-1.0, 0.0, back - 0.4)], 0.05, SOOT);
        let (rump, withers) = (vec3(-0.5, 0.0, back), vec3(0.3, 0.0, back));
        self.limb([rump, withers], 0.33, coat);
        // Each goes over the back and down both flanks, so that it shows from any side.
        for stripe in [-0.58, -0.3, -0.02, 0.26] {
            let ridge = vec3(stripe - 0.04, 0.0, back + 0.31);
            for side in [-0.3, 0.3] {
                let flank = vec3(stripe + 0.02, side, back);
                self.flank_mark([ridge, flank], 0.06, SOOT);
                self.flank_mark([flank, vec3(stripe + 0.04, side / 2.0, back - 0.22)], 0.06, SOOT);
            }
        }
        let poll = self.stooped(vec3(0.72, 0.0, back + 0.62), vec3(0.9, 0.0, 0.45));
        let muzzle = self.stooped(poll + vec3(0.34, 0.0, -0.2), vec3(1.0, 0.0, 0.1));
        let (nape, crest) = (withers + vec3(0.12, 0.0, 0.08), vec3(-0.09, 0.0, 0.15));
        self.limb([nape + crest, poll + crest], 0.1, SOOT);
        self.mark([nape, poll], 0.16, coat);
        self.mark([poll, muzzle], 0.125, coat);
        self.mark([muzzle; 2], 0.11, SOOT);
    }

    fn ostrich(&mut self, coat: Rgb) {
        let back = self.height(1.1);
        self.legs(&[vec3(0.0, 0.15, back)], 0.065, SKIN);
        self.limb([vec3(-0.55, 0.0, back + 0.1), vec3(-0.8, 0.0, back + 0.28)], 0.2, CREAM);
        self.limb([vec3(-0.2, 0.0, back), vec3(0.12, 0.0, back)], 0.44, coat);
        self.mark([vec3(-0.42, 0.0, back - 0.16), vec3(-0.05, 0.0, back - 0.24)], 0.07, CREAM);
        let crook = self.stooped(vec3(0.62, 0.0, back + 0.4), vec3(0.85, 0.0, back));
        let head = self.stooped(vec3(0.58, 0.0, back + 1.25), vec3(0.95, 0.0, 0.2));
        self.limb([vec3(0.45, 0.0, back + 0.1), crook], 0.09, SKIN);
        self.mark([crook, head], 0.07, SKIN);
        self.mark([head; 2], 0.125, SKIN);
        self.mark([head, head + vec3(0.25, 0.0, -0.04)], 0.05, [236, 150, 70]);
    }

    fn giraffe(&mut self, coat: Rgb) {
        let back = self.height(1.15);
        self.legs(
            &[vec3(0.25, 0.11, back), vec3(-0.42, 0.11, back - 0.1)],
            0.05,
            mix(coat, CREAM, 0.35),
        );
        self.limb([vec3(-0.6, 0.0, back - 0.05), vec3(-0.72, 0.0, back - 0.6)], 0.028, RUST);
        self.limb([vec3(-0.36, 0.0, back - 0.08), vec3(0.2, 0.0, back + 0.08)], 0.25, coat);
        for (forward, up) in [
            (-0.44, -0.04),
            (-0.24, -0.16),
            (-0.16, 0.1),
            (0.02, -0.07),
            (0.12, 0.18),
            (0.26, -0.02),
        ] {
            self.mark([vec3(forward, 0.0, back + up); 2], 0.075, RUST);
        }
        let nape = vec3(0.3, 0.0, back + 0.15);
        let poll = self.stooped(vec3(0.72, 0.0, back + 1.4), vec3(1.2, 0.0, 0.5));
        self.limb([nape, poll], 0.095, coat);
        for along in [0.2, 0.42, 0.64] {
            self.mark([nape + (poll - nape) * along; 2], 0.058, RUST);
        }
        self.mark([poll, poll + vec3(-0.04, 0.0, 0.22)], 0.035, RUST);
        self.mark(
            [poll, poll + self.stooped(vec3(0.28, 0.0, -0.08), vec3(0.08, 0.0, -0.3))],
            0.085,
            coat,
        );
    }

    fn lion(&mut self, coat: Rgb) {
        let back = self.height(0.62);
        self.legs(&[vec3(0.35, 0.15, back), vec3(-0.55, 0.15, back)], 0.1, mix(coat, MANE, 0.2));
        let tip = vec3(-1.3, 0.15 * self.pose.swing, back + 0.1);
        self.limb([vec3(-0.75, 0.0, back), tip], 0.045, coat);
        self.mark([tip; 2], 0.1, MANE);
        self.limb([vec3(-0.52, 0.0, back), vec3(0.3, 0.0, back)], 0.28, coat);
        let head = self.stooped(vec3(0.62, 0.0, back + 0.26), vec3(0.7, 0.0, 0.32));
        self.limb([head - vec3(0.2, 0.0, 0.08), head], 0.4, MANE);
        let face = [head + vec3(0.16, 0.0, 0.02), head + vec3(0.34, 0.0, -0.06)];
        self.mark(face, 0.2, mix(coat, CREAM, 0.2));
        self.mark([head + vec3(0.5, 0.0, -0.06); 2], 0.06, SOOT);
    }
}
