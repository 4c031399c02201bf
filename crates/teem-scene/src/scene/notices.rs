//! Keys that do nothing. A stored scene may hold them, so they are named and not refused.

use teem_rules::life::BREED;

use super::document::{Item, Node};
use super::map::Drawing;
use super::schema::*;
use super::section::Section;
use super::species::{body_of, kind_name, read_stack};
use crate::Result;
use crate::tables::Tables;

/// A world with a shorter side has no room for a lake.
pub const LEAST_LAKE_SIDE: usize = 180;

struct Notices(Vec<String>);

impl Notices {
    /// Notes a key that a user wrote, unless a later layer is the `cause` of its being idle: a scene
    /// that extends another leaves much of it unused.
    fn idle(&mut self, key: Option<&Node>, cause: Option<&Node>, why: &str) {
        let is_own = |key: &&Node| {
            key.origin.layer.is_users
                && cause.is_none_or(|cause| cause.origin.rank() <= key.origin.rank())
        };
        self.0.extend(
            key.filter(is_own).map(|key| key.origin.say(format!("this does nothing, since {why}"))),
        );
    }

    /// The same for the keys of a table that are not 0 or false.
    fn idle_in(&mut self, table: Option<&Node>, keys: &[&str], cause: Option<&Node>, why: &str) {
        for key in keys {
            let asks = |node: &&Node| {
                node.as_real() != Some(0.0) && !matches!(node.item, Item::Flag(false))
            };
            self.idle(table.and_then(|table| table.get(key)).filter(asks), cause, why);
        }
    }
}

/// For a tree that has been checked, without its edits.
pub fn idle_keys(document: &Node, tables: &Tables, map: Option<&Drawing>) -> Result<Vec<String>> {
    let mut notices = Notices(map.map_or(Vec::new(), |map| map.warnings.clone()));
    let entries = |name| document.get(name).map_or(&[][..], Node::entries);
    of_world(&mut notices, document, tables, map)?;
    for (_, material) in entries(MATERIALS.name) {
        let (keys, why): (&[&str], _) = match Section(Some(material)).choice(&KIND)? {
            "solid" => (
                &[REPOSE.name, SPAN.name, DENSITY.name, VISCOSITY.name],
                "a solid stays where it is put",
            ),
            "powder" => (&[VISCOSITY.name], "a powder does not flow"),
            _ => (&[REPOSE.name, SPAN.name, CLEAR.name], "it is a liquid or a gas"),
        };
        notices.idle_in(Some(material), keys, material.get(KIND.name), why);
    }
    let view = Section(document.get(WORLD.name)).get(&VIEW);
    for (_, species) in entries(SPECIES.name) {
        of_species(&mut notices, species, view.filter(|_| tables.grid.depth != 0))?;
    }
    Ok(notices.0)
}

pub fn of_edit(edit: &Node) -> Vec<String> {
    let mut notices = Notices(Vec::new());
    if edit.get(RECT.name).is_some() && edit.get(BROOD.name).is_some() {
        notices.idle(edit.get(BRUSH.name), None, "the edit has a `rect`");
    }
    notices.0
}

fn of_world(
    notices: &mut Notices,
    document: &Node,
    tables: &Tables,
    map: Option<&Drawing>,
) -> Result<()> {
    let world = Section(document.get(WORLD.name));
    if tables.grid.depth == 0 {
        notices.idle_in(
            document.get(CAMERA.name),
            &[YAW.name, PITCH.name],
            world.get(&VIEW),
            "the view is flat",
        );
    } else {
        notices.idle_in(
            document.get(CAMERA.name),
            &[FOLLOW.name],
            world.get(&VIEW),
            "the camera orbits the middle of space",
        );
    }
    if tables.grid.gravity == 0 {
        notices.idle_in(world.0, &WEATHER, world.get(&VIEW), "only the side view has a sky");
    } else if world.number(&RAIN)? == 0 {
        notices.idle_in(world.0, &WEATHER[1..], world.get(&RAIN), "there is no `rain`");
    }
    let (ground, homes) = (
        [GROUND.name, RELIEF.name, STRATA.name],
        [HOMES.name, HOME_MATERIALS.name, HEAPS.name, HEAP_SIZE.name],
    );
    if let Some(map) = map {
        let others = [SEED_WORLD.name, BOULDERS.name, LAKES.name, SCATTER.name];
        let cause = Node { item: Item::Flag(true), origin: map.origin.clone() };
        notices.idle_in(
            world.0,
            &[&ground[..], &homes, &others].concat(),
            Some(&cause),
            "the world has a map",
        );
        return Ok(());
    }
    if tables.grid.gravity == 0 {
        notices.idle_in(world.0, &ground, world.get(&VIEW), "only the side view has ground");
    }
    if !world.flag(&SEED_WORLD)? {
        notices.idle_in(world.0, &homes, world.get(&SEED_WORLD), "`seed_world` is false");
    }
    if tables.width().min(tables.height()) < LEAST_LAKE_SIDE {
        notices.idle_in(
            world.0,
            &[LAKES.name],
            world.get(&SIZE),
            &format!("a side of the world is under {LEAST_LAKE_SIDE} cells"),
        );
    }
    Ok(())
}

/// `space` is the key that makes the world one with depth, if it is.
fn of_species(notices: &mut Notices, species: &Node, space: Option<&Node>) -> Result<()> {
    let (body, section) = (body_of(species)?, Section(Some(species)));
    if !body.flies && body.setting(FIGURE.name).is_none() {
        notices.idle(
            section.get(&FIGURE),
            section.get(&BODY),
            &format!("a {} is always drawn alike", body.name),
        );
    }
    if let (Some(count), Some(place)) = (section.get(&COUNT), section.get(&PLACE))
        && count.origin.rank() == place.origin.rank()
        && count.as_real() != Some(0.0)
    {
        notices.idle(Some(count), None, "`place` takes its place");
    }
    if let (Some(speed), Some(limit)) = (species.get("speed"), species.get("max_speed"))
        && speed.as_real() > limit.as_real()
    {
        notices.idle(Some(speed), Some(limit), "it is above `max_speed`");
    }

    let (stack, drives) = (read_stack(section, body)?, section.get(&DRIVES));
    let is_drive = |(name, table): &&(String, Node)| {
        matches!(table.item, Item::Table(_))
            && body.setting(name).is_none()
            && name != VARS.name
            && name != EVOLVE.name
    };
    for (name, table) in species.entries().iter().filter(is_drive) {
        let uses = || stack.iter().filter(|entry| entry.name == *name);
        let kind = kind_name(name, Some(table))?;
        if body.drives.iter().any(|drive| drive.name == name && drive.minds_matter) {
            // The scene lists it wherever there is something for it to mind.
        } else if uses().next().is_none()
            && name == BREED.name
            && table.entries().iter().all(|(key, _)| key == "capacity")
        {
            // Hunters judge by it whether a species is scarce.
        } else if uses().next().is_none() {
            notices.idle(Some(table), drives, &format!("`drives` does not list `{name}`"));
        } else if space.is_some()
            && body.drives.iter().any(|drive| drive.name == kind && drive.walks)
        {
            notices.idle(Some(table), space, &format!("`{kind}` needs a flat view"));
        } else if uses().all(|entry| !entry.is_blended) {
            let weight = table.get(WEIGHT.name).filter(|weight| {
                weight.as_real().is_some_and(|weight| weight != 0.0 && weight != 1.0)
            });
            notices.idle(
                weight,
                drives,
                &format!("`{name}` is in no blend, which is an inner list of `drives`"),
            );
        }
    }
    Ok(())
}
