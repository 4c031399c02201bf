//! A patch's creatures, in the units that drawing needs.

use teem_fixed::builtins::Vec3i;
use teem_rules::agent::record::agent_record::{Agent, STEPS_AN_ANGLE};
use teem_rules::crawler::record::Crawler;
use teem_rules::intent::intents::ACT_MOVE;
use teem_rules::microbe::record::Microbe;
use teem_rules::pather::record::pather_record::{FULL_NERVES, MOOD_CALM, Pather};
use teem_rules::steerer::record::Steerer;
use teem_scene::Scene;

use super::Patch;
use crate::bodies::Body;
use crate::observe::Creature;

/// What it takes to draw a creature.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub id: u32,
    /// An index into `Scene::species`.
    pub species: usize,
    /// The colour that the scene's rules give it, if any.
    pub coat: Option<[u8; 3]>,
    /// In cells.
    pub position: [f32; 2],
    /// Radians, clockwise on screen from the right.
    pub heading: f32,
    pub moving: bool,
    pub age: u32,
    /// An index into `Scene::materials`; 0 is nothing.
    pub load: usize,
}

/// What it takes to draw a pather.
#[derive(Clone, Copy, Debug)]
pub struct Strider {
    pub id: u32,
    /// An index into `Scene::species`.
    pub species: usize,
    /// The colour that the scene's rules give it, if any.
    pub coat: Option<[u8; 3]>,
    /// In cells.
    pub position: [f32; 2],
    /// The tiles that it moves between, and how far along it is, from 0 to 1.
    pub tiles: [[u32; 2]; 2],
    pub progress: f32,
    /// As in its record.
    pub heading: u32,
    pub doing: u32,
    pub leftward: bool,
    /// From 0 to 1.
    pub nerves: f32,
    pub afraid: bool,
    pub age: u32,
}

/// What it takes to draw a steerer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flier {
    pub id: u32,
    /// An index into `Scene::species`.
    pub species: usize,
    /// The colour that the scene's rules give it, if any.
    pub coat: Option<[u8; 3]>,
    /// In cells, and cells a tick.
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    /// Of length 1, and square to each other.
    pub heading: [f32; 3],
    pub up: [f32; 3],
    pub age: u32,
    /// The position in its stack of the drive that fired last.
    pub drive: u32,
}

impl Flier {
    #[inline]
    pub(crate) fn new(me: Steerer) -> Self {
        let direction = |v| vector_in_cells(v).map(|part| part * 4.0);
        Self {
            id: me.id,
            species: me.species as usize,
            coat: None,
            position: vector_in_cells(me.place),
            velocity: vector_in_cells(me.velocity),
            heading: direction(me.heading),
            up: direction(me.up),
            age: me.age,
            drive: me.drive,
        }
    }
}

impl Patch {
    #[inline]
    fn all<B: Body>(&self) -> impl ExactSizeIterator<Item = B> {
        self.samples.creatures.of(B::INFO).unpacked()
    }

    /// The microbes in order of id, if they were asked for.
    pub fn microbes(&self) -> impl ExactSizeIterator<Item = Sprite> {
        self.all().map(|microbe: Microbe| Sprite {
            id: microbe.id,
            species: microbe.species as usize,
            coat: self.colour_of(microbe.id),
            position: in_cells(microbe.x, microbe.y),
            heading: in_radians(microbe.heading),
            moving: microbe.act == ACT_MOVE,
            age: microbe.age,
            load: microbe.load as usize,
        })
    }

    /// The steerers at any depth: in order of id, up to [`super::MOST_FLIERS_ORDERED`] of them.
    #[inline]
    pub fn fliers(&self) -> impl ExactSizeIterator<Item = Flier> {
        self.all().map(|me: Steerer| Flier { coat: self.colour_of(me.id), ..Flier::new(me) })
    }

    /// The pathers, in order of id.
    pub fn striders(&self) -> impl ExactSizeIterator<Item = Strider> {
        self.all().map(|me: Pather| Strider {
            id: me.id,
            species: me.species as usize,
            coat: self.colour_of(me.id),
            position: in_cells(me.x, me.y),
            tiles: [me.tile, me.next].map(|tile| [tile & 0xffff, tile >> 16]),
            progress: me.paid as f32 / me.cost.max(1) as f32,
            heading: me.heading,
            doing: me.doing,
            leftward: me.leftward != 0,
            nerves: me.nerves as f32 / FULL_NERVES as f32,
            afraid: me.mood != MOOD_CALM,
            age: me.age,
        })
    }

    /// The position, the velocity and the last drive of those of a species that a drive has moved.
    pub fn driven<'a>(
        &'a self,
        scene: &'a Scene,
        species: usize,
    ) -> impl Iterator<Item = ([f32; 3], [f32; 3], usize)> {
        let own = &scene.species()[species];
        let creatures = Creature::all_of(scene, &self.samples.creatures).into_iter();
        creatures.filter(|one| one.species == own.name).filter_map(|one| {
            let drive = own.drives.iter().position(|name| Some(name.as_str()) == one.drive)?;
            Some((one.position.map(|at| at as f32), one.velocity.map(|part| part as f32), drive))
        })
    }

    /// The agents, in order of id.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = Sprite> {
        self.all().map(|agent: Agent| Sprite {
            id: agent.id,
            species: agent.species as usize,
            coat: self.colour_of(agent.id),
            position: in_cells(agent.x, agent.y),
            // One that has moved faces that way, whether or not its rules turn it.
            heading: match (agent.vx, agent.vy) {
                (0, 0) => in_radians(agent.heading / STEPS_AN_ANGLE),
                (vx, vy) => (vy as f32).atan2(vx as f32),
            },
            moving: (agent.vx, agent.vy) != (0, 0),
            age: agent.age,
            load: agent.load as usize,
        })
    }

    /// The crawlers, in order of id.
    pub fn crawlers(&self) -> impl ExactSizeIterator<Item = Sprite> {
        self.all().map(|ant: Crawler| Sprite {
            id: ant.id,
            species: ant.species as usize,
            coat: self.colour_of(ant.id),
            position: in_cells(ant.x, ant.y),
            heading: in_radians(ant.heading),
            moving: (ant.vx, ant.vy) != (0, 0),
            age: ant.age,
            load: ant.load as usize,
        })
    }
}

#[inline]
pub(crate) fn vector_in_cells(v: Vec3i) -> [f32; 3] {
    <[i32; 3]>::from(v).map(|part| part as f32 / 65_536.0)
}

fn in_cells(x: u32, y: u32) -> [f32; 2] {
    [x as f32 / 65_536.0, y as f32 / 65_536.0]
}

fn in_radians(heading: u32) -> f32 {
    heading as f32 / 65_536.0 * std::f32::consts::TAU
}
