//! From a world's walls to its maps, and from those to the plan.

use std::ops::Range;

use teem_nav::{Level, Maps, Recipe, Template};
use teem_rules::pather::estimate::pather_estimate::open_cost;
use teem_rules::pather::map_table::pather_map_table::{
    PLAN_LOOK, PLAN_MAP_TABLES, PLAN_NEWS, TEMPLATE_RUNNER,
};
use teem_rules::pather::news::pather_news::{Lookout, lookout_from};
use teem_rules::world::access::PATHER_PLAN;

use super::cast::Cast;
use super::map_table::{self, MapTable};
use super::walls::Walls;
use crate::backend::Backend;
use teem_scene::memory::check_host;
use teem_scene::tables::MAX_SPECIES;
use teem_scene::{Error, Result, Scene};

/// Addresses are words, and a GPU's buffer holds no more.
const MOST_PLAN_WORDS: u64 = 1 << 30;

/// The maps that pathers of a template would have of a level.
pub fn bake(level: &Level, template: &Template, has_beacons: bool) -> Result<Maps> {
    let recipe = Recipe::default().hierarchy(false);
    Maps::bake(level, template, if has_beacons { recipe } else { recipe.beacons(0) })
        .map_err(unmappable)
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

/// The most words between two changes that are written as one.
const NEAR: usize = 1 << 14;

pub struct Survey {
    level: Level,
    /// By template, for those in use.
    maps: Vec<Option<(Maps, MapTable)>>,
    /// The plan, up to the far moves of all templates.
    words: Vec<u32>,
    far_moves: Vec<u32>,
    /// The words that the backend lacks.
    unwritten: Vec<Range<usize>>,
    /// For each species, its template.
    users: Vec<Option<usize>>,
    look: u32,
    /// The tiles at which shortcuts end.
    ends: Vec<u32>,
}

impl Survey {
    /// Bakes the maps of each template in use.
    pub fn bake(scene: &Scene, cast: &Cast, walls: &Walls) -> Result<Self> {
        let users: Vec<_> = cast.roles.iter().map(|role| Some(role.as_ref()?.template)).collect();
        let templates = scene.templates();
        let in_use = templates
            .iter()
            .enumerate()
            .map(|(nth, own)| users.contains(&Some(nth)).then_some(own));
        check_room(scene, in_use.clone().flatten())?;
        let level = walls.level(scene)?;
        // Only those who hunt, flee or chase make estimates.
        let baked =
            |template| Ok((bake(&level, template, cast.watched != 0)?, MapTable::default()));
        let maps = in_use.map(|template| template.map(baked).transpose()).collect::<Result<_>>()?;
        let ends = level
            .shortcuts()
            .iter()
            .flat_map(|shortcut| shortcut.ends())
            .map(super::tile)
            .collect();
        let (words, far_moves, unwritten) = Default::default();
        let mut survey =
            Self { level, maps, words, far_moves, unwritten, users, look: cast.look, ends };
        survey.lay_out().map(|()| survey)
    }

    fn lay_out(&mut self) -> Result<()> {
        (self.words, self.far_moves) =
            (vec![0; PLAN_MAP_TABLES as usize + MAX_SPECIES], Vec::new());
        for (maps, table) in self.maps.iter_mut().flatten() {
            *table = MapTable::append(&mut self.words, &mut self.far_moves, &self.level, maps)?;
        }
        self.unwritten.clear();
        self.unwritten.push(0..self.words.len());
        Ok(())
    }

    /// The outcome depends only on the walls of the bake and on these.
    pub fn mend(&mut self, scene: &Scene, walls: &Walls) -> Result<()> {
        let level = walls.level(scene)?;
        let (width, pairs) =
            (level.size()[0] as usize, level.tiles().iter().zip(self.level.tiles()));
        let edited = pairs.enumerate().filter(|(_, (new, old))| new != old);
        let edited: Vec<_> =
            edited.map(|(i, _)| [(i % width) as i32, (i / width) as i32]).collect();
        self.level = level;
        let mut still_fit = true;
        for (maps, table) in self.maps.iter_mut().flatten() {
            let touched = maps.mend(&self.level, &edited).map_err(unmappable)?;
            still_fit &= table.fits(maps);
            if still_fit {
                for row in table.rewrite(
                    &mut self.words,
                    &mut self.far_moves,
                    &self.level,
                    maps,
                    touched,
                )? {
                    match self.unwritten.last_mut() {
                        Some(last) if (last.start..last.end + NEAR).contains(&row.start) => {
                            last.end = last.end.max(row.end)
                        }
                        _ => self.unwritten.push(row),
                    }
                }
            }
        }
        // Far moves that a mending has replaced stay in their list.
        if still_fit && self.far_moves.len() < self.words.len() { Ok(()) } else { self.lay_out() }
    }

    /// Writes what has changed of the plan, but for the news.
    pub fn write(&mut self, backend: &mut dyn Backend) -> Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let (far_moves, news) = (self.words.len(), self.news());
        (self.words[PLAN_LOOK as usize], self.words[PLAN_NEWS as usize]) = (self.look, news as u32);
        self.unwritten.push(0..PLAN_MAP_TABLES as usize + MAX_SPECIES);
        for (template, own) in self.maps.iter().enumerate() {
            let Some((_, table)) = own else { continue };
            self.unwritten.push(table.finish(&mut self.words, far_moves));
            for species in
                (0..self.users.len()).filter(|&species| self.users[species] == Some(template))
            {
                self.words[PLAN_MAP_TABLES as usize + species] = table.start as u32;
            }
        }
        self.unwritten
            .drain(..)
            .try_for_each(|span| backend.write_plan(PATHER_PLAN, span.start, &self.words[span]))?;
        backend.write_plan(PATHER_PLAN, far_moves, &self.far_moves)
    }

    /// The plan's address after the maps.
    pub fn news(&self) -> usize {
        self.words.len() + self.far_moves.len()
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
        &self.maps[cast.role(species).template].as_ref().expect("each template in use is baked").0
    }
}
