//! A creature as a program sees it.

use teem_rules::crawler::record::crawler_record::Crawler;

use crate::Scene;

/// One living creature. Its names are borrowed from the world's scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Creature<'a> {
    /// Stays the same for life, and is never used again.
    pub id: u32,
    /// The name of its species.
    pub species: &'a str,
    /// In cells: x to the right, y down, z deep. It is in cell (floor x, floor y).
    pub position: [f64; 3],
    /// Its last move, in cells a tick.
    pub velocity: [f64; 3],
    /// In ticks.
    pub age: u32,
    /// Ticks left to live, if it is mortal.
    pub life: Option<u32>,
    /// The material that it carries.
    pub carrying: Option<&'a str>,
    /// The drive that fired in the last tick, if any did.
    pub drive: Option<&'a str>,
}

impl<'a> Creature<'a> {
    pub(crate) fn of_crawler(scene: &'a Scene, ant: Crawler) -> Self {
        let species = &scene.species()[ant.species as usize];
        Self {
            id: ant.id,
            species: &species.name,
            position: [f64::from(ant.x) / 65_536.0, f64::from(ant.y) / 65_536.0, 0.0],
            velocity: [f64::from(ant.vx) / 4_096.0, f64::from(ant.vy) / 4_096.0, 0.0],
            age: ant.age,
            life: None,
            carrying: (ant.load != 0).then(|| scene.materials()[ant.load as usize].name.as_str()),
            drive: species.drives.get(ant.drive as usize).map(String::as_str),
        }
    }
}
