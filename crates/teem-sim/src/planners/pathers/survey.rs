//! From a world's cells to its maps, and from those to the plan.

use serde::{Deserialize, Serialize};
use teem_nav::{Level, Maps, Recipe, Template};
use teem_rules::cell::cells::is_settled;
use teem_rules::pather::estimate::pather_estimate::open_cost;
use teem_rules::pather::map_table::pather_map_table::{
    PLAN_LOOK, PLAN_MAP_TABLES, PLAN_NEWS, TEMPLATE_RUNNER,
};
use teem_rules::pather::news::pather_news::{Lookout, lookout_from};
use teem_rules::world::access::PATHER_PLAN;

use super::cast::Cast;
use super::map_table;
use crate::backend::Backend;
use crate::state::Region;
use teem_scene::memory::check_host;
use teem_scene::tables::MAX_SPECIES;
use teem_scene::{Error, Result, Scene};

/// Addresses are words, and a GPU's buffer holds no more.
const MOST_PLAN_WORDS: u64 = 1 << 30;

/// The lengths of the runs of open cells and of walls in turn, in reading order. Loose powder is no
/// wall: it will not stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walls(Vec<u32>);

impl Walls {
    pub fn of(scene: &Scene, backend: &dyn Backend) -> Result<Self> {
        let cells = backend.read_cells(Region::whole(scene.tables()))?;
        let is_wall = |cell: &u8| is_settled((*cell).into());
        let runs = cells.chunk_by(|a, b| is_wall(a) == is_wall(b)).map(|run| run.len() as u32);
        Ok(Self(is_wall(&cells[0]).then_some(0).into_iter().chain(runs).collect()))
    }

    pub fn cells(&self) -> Option<u32> {
        self.0.iter().try_fold(0, |sum: u32, &run| sum.checked_add(run))
    }

    /// The level that they make with the scene's fixtures.
    pub fn level(&self, scene: &Scene) -> Result<Level> {
        let runs = self.0.iter().zip([false, true].into_iter().cycle());
        let walls: Vec<_> =
            runs.flat_map(|(&run, is_wall)| (0..run).map(move |_| is_wall)).collect();
        scene.fixtures().level(scene.size(), |cell| walls[cell]).map_err(unmappable)
    }
}

/// The maps that pathers of a template would have of a level.
pub fn bake(level: &Level, template: &Template) -> Result<Maps> {
    Maps::bake(level, template, Recipe::default().hierarchy(false)).map_err(unmappable)
}

/// Refuses templates whose maps would not fit, before any is baked.
pub fn check_room<'a>(scene: &Scene, templates: impl Iterator<Item = &'a Template>) -> Result<()> {
    let [width, height] = scene.size().map(u64::from);
    let exits = scene.fixtures().exits.len();
    let most_words = templates
        .map(|template| width * height * map_table::most_row_words(template, exits))
        .sum::<u64>();
    if most_words > MOST_PLAN_WORDS {
        return Err(Error::bad_input(format!(
            "this world's maps would take {}, and the limit is 4 GiB; use a smaller world or fewer exits",
            teem_scene::memory::in_words(4 * most_words)
        )));
    }
    // The maps, the words made of them, and the backend's copy.
    check_host(3 * 4 * most_words)
}

pub fn unmappable(why: teem_nav::Error) -> Error {
    Error::bad_input(format!("cannot map this world: {why}"))
}

pub struct Survey {
    /// By template, for those in use.
    maps: Vec<Option<Maps>>,
    /// The plan's address after the map tables.
    pub news: usize,
    /// The tiles at which shortcuts end.
    ends: Vec<u32>,
}

impl Survey {
    /// Bakes the maps of each template in use, and writes all of the plan but the news.
    pub fn plan(
        scene: &Scene,
        cast: &Cast,
        walls: &Walls,
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let users = |template: usize| {
            let uses = move |i: &usize| {
                cast.roles[*i].as_ref().is_some_and(|role| role.template == template)
            };
            (0..cast.roles.len()).filter(uses)
        };
        let templates = scene.templates();
        let in_use = (0..templates.len()).filter(|&template| users(template).next().is_some());
        check_room(scene, in_use.clone().map(|template| &templates[template]))?;
        let level = walls.level(scene)?;
        let mut words = vec![0; PLAN_MAP_TABLES as usize + MAX_SPECIES];
        let mut maps = vec![None; templates.len()];
        for template in in_use {
            let start = words.len() as u32;
            users(template).for_each(|species| words[PLAN_MAP_TABLES as usize + species] = start);
            let baked = bake(&level, &templates[template])?;
            map_table::append(&mut words, &level, &baked)?;
            maps[template] = Some(baked);
        }
        let news = words.len();
        (words[PLAN_LOOK as usize], words[PLAN_NEWS as usize]) = (cast.look, news as u32);
        backend.write_plan(PATHER_PLAN, 0, &words)?;
        let ends = level
            .shortcuts()
            .iter()
            .flat_map(|shortcut| shortcut.ends())
            .map(super::tile)
            .collect();
        Ok(Self { maps, news, ends })
    }

    /// For a look at the sightings around a tile.
    pub fn lookout(&self, tile: u32) -> Lookout {
        lookout_from(
            tile,
            self.ends
                .iter()
                .map(|&end| open_cost(TEMPLATE_RUNNER, tile, end))
                .min()
                .unwrap_or(u32::MAX),
        )
    }

    /// Of a species of pather.
    pub fn maps(&self, cast: &Cast, species: usize) -> &Maps {
        self.maps[cast.role(species).template].as_ref().expect("each template in use is baked")
    }
}
