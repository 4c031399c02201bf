//! The `[species]` tables: a body, a stack of drives and a population each.

use teem_rules::catalog::{BODIES, BodyInfo, DriveInfo, Setting, Value};
use teem_rules::drive::stacks::{self, MAX_DRIVES, STACK_SIZE, body_block, drive_block};

use super::document::{Item, Node};
use super::edits::RESERVED_NAMES;
use super::map::Drawing;
use super::palette::SPARE_COLOURS;
use super::schema::*;
use super::section::{Section, check_name, unknown_name};
use super::{FieldInfo, MaterialInfo, Place, Population, SpeciesInfo};
use crate::Result;
use crate::tables::Tables;

const FIRST_COAT: [u8; 3] = [255, 122, 61];

/// What a species can refer to.
pub struct Context<'a> {
    pub materials: &'a [MaterialInfo],
    pub fields: &'a [FieldInfo],
    pub drawing: Option<&'a Drawing>,
}

pub fn body_of(species: &Node) -> Result<&'static BodyInfo> {
    let named = |node: &Node| node.one_of("body", BODIES.iter().map(|body| body.name));
    Ok(BODIES[species.get(BODY.name).map_or(Ok(0), named)?])
}

pub fn read(
    index: usize,
    name: &str,
    node: &Node,
    context: &Context<'_>,
    tables: &mut Tables,
) -> Result<SpeciesInfo> {
    if RESERVED_NAMES.contains(&name)
        || context.materials.iter().any(|material| material.name == name)
    {
        return Err(node.origin.error("this name is taken by a material or a tool"));
    }
    let body = body_of(node)?;
    let section = check_keys(node, body, context)?;
    let block = body_block(index as u32);
    let words = &mut tables.settings[block as usize..];
    write_settings(body.settings, Some(node), context, words)?;

    let stack = read_stack(section, body)?;
    words[STACK_SIZE as usize] = stack.len() as u32;
    for (position, entry) in (0..).zip(&stack) {
        let words = &mut words[(drive_block(index as u32, position) - block) as usize..];
        let table = node.get(&entry.name).filter(|table| matches!(table.item, Item::Table(_)));
        write_drive(body, &entry.name, table, context, words)
            .map_err(|why| why.or_blame(entry, node))?;
        words[stacks::DRIVE_BLENDS_ON as usize] = entry.blends_on.into();
    }

    let drawn =
        context.drawing.filter(|drawing| drawing.ant_species == index && !drawing.ants.is_empty());
    let (population, budget) = read_population(section, context.drawing, drawn, tables)?;
    let spare = if index == 0 { FIRST_COAT } else { SPARE_COLOURS[index % SPARE_COLOURS.len()] };
    let drives = stack.into_iter().map(|entry| entry.name).collect();
    Ok(SpeciesInfo {
        name: name.into(),
        body,
        colour: section.colour(&COAT, spare)?,
        budget,
        drives,
        population,
    })
}

/// Checks the species' own keys, and its drives' tables whether or not the stack uses them.
fn check_keys<'a>(node: &'a Node, body: &BodyInfo, context: &Context<'_>) -> Result<Section<'a>> {
    let own = SPECIES_KEYS.iter().map(|key| key.name()).chain(body.settings.iter().map(|s| s.name));
    let renamed = node.table()?.iter().filter(|(_, table)| table.get(DRIVE_KIND.name).is_some());
    let drives =
        body.drives.iter().map(|drive| drive.name).chain(renamed.map(|(name, _)| name.as_str()));
    let section = Section::with_names(Some(node), own.clone().chain(drives))?;
    for (name, table) in
        node.entries().iter().filter(|(name, _)| !own.clone().any(|key| key == name))
    {
        check_name(name, table)?;
        let mut unused = [0; stacks::BLOCK_WORDS as usize];
        write_drive(body, name, Some(table), context, &mut unused)
            .map_err(|why| why.or_at(table))?;
    }
    Ok(section)
}

struct StackEntry<'a> {
    name: String,
    node: Option<&'a Node>,
    blends_on: bool,
}

fn read_stack<'a>(section: Section<'a>, body: &BodyInfo) -> Result<Vec<StackEntry<'a>>> {
    let Some(list) = section.get(&DRIVES) else {
        let entry = |name: &&str| StackEntry { name: (*name).into(), node: None, blends_on: false };
        return Ok(body.default_stack.iter().map(entry).collect());
    };
    let mut stack = Vec::new();
    for item in list.list("a list of drives' names")? {
        let blend =
            if let Item::List(inner) = &item.item { inner } else { std::slice::from_ref(item) };
        for (i, node) in blend.iter().enumerate() {
            stack.push(StackEntry {
                name: node.name()?,
                node: Some(node),
                blends_on: i + 1 < blend.len(),
            });
        }
    }
    if stack.len() > MAX_DRIVES as usize {
        return Err(list
            .origin
            .error(format!("{} drives are more than the {MAX_DRIVES} allowed", stack.len())));
    }
    Ok(stack)
}

/// A fault in a drive's table, or a name that has no table and so no place of its own.
enum DriveFault {
    Placed(crate::Error),
    Unknown(String),
}

impl From<crate::Error> for DriveFault {
    fn from(error: crate::Error) -> Self {
        Self::Placed(error)
    }
}

impl DriveFault {
    fn or_blame(self, entry: &StackEntry<'_>, species: &Node) -> crate::Error {
        self.or_at(entry.node.unwrap_or(species))
    }

    fn or_at(self, node: &Node) -> crate::Error {
        match self {
            Self::Placed(error) => error,
            Self::Unknown(why) => node.origin.error(why),
        }
    }
}

fn write_drive(
    body: &BodyInfo,
    name: &str,
    table: Option<&Node>,
    context: &Context<'_>,
    words: &mut [u32],
) -> std::result::Result<(), DriveFault> {
    let kinds = body.drives.iter().map(|drive| drive.name);
    let kind = match table.and_then(|table| table.get(DRIVE_KIND.name)) {
        Some(kind) => kind.one_of("drive", kinds)?,
        None => {
            let found = kinds.clone().position(|own| own == name);
            found.ok_or_else(|| DriveFault::Unknown(unknown_name("drive", name, kinds)))?
        }
    };
    let drive: &DriveInfo = body.drives[kind];
    let keys = DRIVE_KEYS.iter().map(|key| key.name()).chain(drive.settings.iter().map(|s| s.name));
    let section = Section::with_names(table, keys)?;
    words[stacks::DRIVE_KIND as usize] = kind as u32;
    words[stacks::DRIVE_WEIGHT as usize] = section.number(&WEIGHT)?;
    Ok(write_settings(drive.settings, table, context, words)?)
}

fn write_settings(
    settings: &[Setting],
    table: Option<&Node>,
    context: &Context<'_>,
    words: &mut [u32],
) -> Result<()> {
    let materials = context.materials[1..].iter().map(|material| material.name.as_str());
    let fields = context.fields.iter().map(|field| field.name.as_str());
    let section = Section(table);
    for &Setting { word, name, value, about } in settings {
        let given = table.and_then(|table| table.get(name));
        words[word as usize] = match value {
            Value::Number(form) => section.number(&Key { name, form, about })?,
            Value::Flag(form) => section.flag(&Key { name, form, about })?.into(),
            Value::Material(default) => {
                1 + index_of(given, default, "material", materials.clone())?
            }
            Value::Field(default) => index_of(given, default, "field", fields.clone())?,
        };
    }
    Ok(())
}

fn index_of<'n>(
    given: Option<&Node>,
    default: &str,
    what: &str,
    known: impl Iterator<Item = &'n str> + Clone,
) -> Result<u32> {
    let unwritten = Node { item: Item::Text(default.into()), origin: Default::default() };
    Ok(given.unwrap_or(&unwritten).one_of(what, known)? as u32)
}

/// Who starts alive, and the budget. Of `count`, `place`, `budget` and a map, the later wins.
fn read_population(
    section: Section<'_>,
    map: Option<&Drawing>,
    drawn: Option<&Drawing>,
    tables: &Tables,
) -> Result<(Population, u32)> {
    let rank = |node: Option<&Node>| node.map(|node| node.origin.rank());
    let (mut count, budget) = (section.number(&COUNT)?, section.number(&BUDGET)?);
    let (counted, placed, budgeted) =
        (section.get(&COUNT), section.get(&PLACE), section.get(&BUDGET));
    let counted = counted.filter(|_| {
        rank(counted) >= map.map(|map| map.origin.rank()) && rank(counted) > rank(placed)
    });
    let placed = placed.filter(|_| counted.is_none());
    let places = placed.map_or(Ok(Vec::new()), |list| read_places(list, tables))?;

    let exact = places.len() + drawn.map_or(0, |drawing| drawing.ants.len());
    let exact_rank = rank(placed).max(drawn.map(|drawing| drawing.origin.rank()));
    if rank(budgeted) > rank(counted) {
        count = count.min(budget.saturating_sub(exact as u32));
    }
    let alive = exact as u64 + counted.map_or(0, |_| u64::from(count));
    match budgeted {
        Some(node) if alive > budget.into() && rank(budgeted) >= exact_rank.max(rank(counted)) => {
            Err(node
                .origin
                .error(format!("a budget of {budget} is less than the {alive} alive at the start")))
        }
        _ => {
            let scattered = counted.map(|node| (count, node.origin.clone()));
            Ok((
                Population { scattered, placed: places },
                budget.max(alive.min(MAX_CREATURES.into()) as u32),
            ))
        }
    }
}

fn read_places(list: &Node, tables: &Tables) -> Result<Vec<Place>> {
    let read = |node: &Node| {
        Section::with_names(Some(node), ["at", "velocity"].into_iter())?;
        let at = node.get("at").ok_or_else(|| node.origin.error("a place needs `at = [x, y]`"))?;
        let [x, y] = plane(at)?;
        let at = [coordinate(x, tables.width())?, coordinate(y, tables.height())?];
        let speed = |part: &Node| {
            Ok((part.real(-1.0, 1.0, "-1 to 1 (cells a tick)")? * 65_536.0).round() as i32)
        };
        let velocity =
            node.get("velocity").map(|v| plane(v).and_then(|[x, y]| Ok([speed(x)?, speed(y)?])));
        Ok(Place { at, velocity: velocity.transpose()? })
    };
    list.list("a list of tables such as { at = [x, y] }")?.iter().map(read).collect()
}

/// The x and y of a vector whose z, if it has one, is 0.
fn plane(vector: &Node) -> Result<[&Node; 2]> {
    match vector.list("[x, y]")? {
        [x, y] => Ok([x, y]),
        [x, y, z] => z.real(0.0, 0.0, "0 to 0: this view is flat").map(|_| [x, y]),
        _ => Err(vector.expected("[x, y]")),
    }
}

fn coordinate(node: &Node, size: usize) -> Result<u32> {
    let range = format!("0 to under {size} (cells)");
    Ok((node.real(0.0, (size as f64).next_down(), &range)? * 65_536.0) as u32)
}
