//! The keys of the space view, of obstacles and of the camera.

use teem_rules::stack::stacks::OBSTACLES;

use super::document::{Item, Node};
use super::schema::*;
use super::section::Section;
use super::{SpeciesInfo, TerrainPlan, spatial};
use crate::Result;
use crate::tables::Tables;

const MAX_OBSTACLES: usize = 256;

/// A sphere that drives can avoid, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub centre: [f32; 3],
    pub radius: f32,
}

/// How a scene asks to be looked at. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub yaw: f64,
    pub pitch: f64,
    pub zoom: f64,
    /// Whether the scene gives its `zoom`.
    pub is_framed: bool,
    /// The id of the steerer whose desires are drawn.
    pub selected: Option<u32>,
    /// The species that a window keeps in view.
    pub followed: Option<usize>,
}

/// Width, height and depth. A later layer may flatten a world without restating its size.
pub fn read_size(size: &Node, world: Section<'_>) -> Result<[u32; 3]> {
    let is_space = world.choice(&VIEW)? == "space";
    let flattened = world.get(&VIEW).is_some_and(|view| view.origin.rank() > size.origin.rank());
    let form = if is_space { "[width, height, depth]" } else { "[width, height]" };
    let (width, height, depth) = match size.list(form)? {
        [width, height] => (width, height, height),
        [width, height, depth] if is_space || flattened => (width, height, depth),
        [_, _, _] => {
            return Err(size.expected("[width, height], as only `view = \"space\"` has a depth"));
        }
        _ => return Err(size.expected(form)),
    };
    Ok([width.number(SIDE)?, height.number(SIDE)?, depth.number(SIDE)?])
}

pub fn refuse_matter(world: Section<'_>, plan: &TerrainPlan, tables: &Tables) -> Result<()> {
    let sources = [
        world.get(&MAP),
        world.get(&MAP_FILE),
        world.get(&EXITS),
        world.get(&SEED_WORLD).filter(|_| plan.seed_world),
        world.get(&BOULDERS).filter(|_| plan.boulders != 0),
        world.get(&LAKES).filter(|_| plan.lakes.is_some()),
        world.get(&SCATTER).filter(|_| plan.scatter.iter().any(|&(_, share)| share != 0)),
    ];
    match sources.into_iter().flatten().next().filter(|_| tables.grid.depth != 0) {
        Some(node) => Err(node
            .origin
            .error("this needs a flat view: space holds only steerers and obstacles")),
        None => Ok(()),
    }
}

/// The words at `OBSTACLES`.
pub fn read_obstacles(list: Option<&Node>, tables: &Tables) -> Result<Vec<u32>> {
    let nodes =
        list.map_or(Ok(&[][..]), |list| list.list("a list of tables, each written [[obstacle]]"))?;
    if let Some(extra) = nodes.get(MAX_OBSTACLES) {
        return Err(extra
            .origin
            .error(format!("a scene can have at most {MAX_OBSTACLES} obstacles")));
    }
    let mut words = vec![nodes.len() as u32];
    for node in nodes {
        let section = Section::new(Some(node), OBSTACLE_KEYS)?;
        let centre = section
            .get(&CENTRE)
            .ok_or_else(|| node.origin.error("an obstacle needs `at = [x, y, z]`"))?;
        words.extend(spatial::place(centre, tables.sides())?);
        words.push(section.number(&RADIUS)?);
    }
    Ok(words)
}

pub fn obstacles(tables: &Tables) -> impl Iterator<Item = Obstacle> {
    let words = &tables.settings[OBSTACLES as usize..];
    words[1..].as_chunks().0.iter().take(words[0] as usize).map(|words: &[u32; 4]| {
        let [x, y, z, radius] = words.map(|word| word as f32 / 65_536.0);
        Obstacle { centre: [x, y, z], radius }
    })
}

pub fn read_viewpoint(camera: Option<&Node>, species: &[SpeciesInfo]) -> Result<Viewpoint> {
    let section = Section::new(camera, CAMERA_KEYS)?;
    let real = |key: &Key<Other>, default, [min, max]: [f64; 2]| {
        section.get(key).map_or(Ok(default), |node| node.real(min, max, key.form.0))
    };
    let [selected, followed] = [&SELECT, &FOLLOW]
        .map(|key| section.get(key).filter(|node| !matches!(node.item, Item::Flag(false))));
    Ok(Viewpoint {
        is_framed: section.get(&ZOOM).is_some(),
        followed: followed
            .map(|node| node.one_of("species", species.iter().map(|own| own.name.as_str())))
            .transpose()?,
        yaw: real(&YAW, 25.0, [-360.0, 360.0])?,
        pitch: real(&PITCH, 20.0, [-90.0, 90.0])?,
        zoom: real(&ZOOM, 1.0, [0.1, 100.0])?,
        selected: selected
            .map(|node| node.whole(0, u32::MAX.into()))
            .transpose()?
            .map(|id| id as u32),
    })
}
