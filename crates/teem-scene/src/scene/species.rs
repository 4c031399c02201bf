//! The `[species]` tables: a body, a stack of drives and a population each.

use teem_fixed::ONE;
use teem_rules::catalog::{BODIES, BodyInfo, DriveInfo};
use teem_rules::stack::stacks::{self, NO_DRIVE, body_block};

use teem_script::{Author, Drive, Module, Setting, name_in_code};

use super::document::{Item, Node};
use super::edits::RESERVED_NAMES;
use super::map::Drawing;
use super::materials::SPARE_COLOURS;
use super::schema::*;
use super::section::{Section, check_name, unknown_name};
use super::{DriveVariable, FieldInfo, MaterialInfo, SpeciesInfo, population, settings, variables};
use crate::Result;
use crate::tables::Tables;

const FIRST_COAT: [u8; 3] = [255, 122, 61];

/// What a species can refer to.
pub struct Context<'a> {
    pub materials: &'a [MaterialInfo],
    pub fields: &'a [FieldInfo],
    pub drawing: Option<&'a Drawing>,
    pub module: &'a Module,
    /// The world's, in cells.
    pub sides: [u32; 3],
    /// Every species' name and table, and this one's position among them.
    pub all: &'a [(String, Node)],
    pub own: usize,
}

pub fn body_of(species: &Node) -> Result<&'static BodyInfo> {
    let named = |node: &Node| node.one_of("body", BODIES.iter().map(|body| body.name));
    Ok(BODIES[species.get(BODY.name).map_or(Ok(0), named)?])
}

pub fn read(context: &Context<'_>, tables: &mut Tables) -> Result<SpeciesInfo> {
    let (index, (name, node)) = (context.own, &context.all[context.own]);
    if RESERVED_NAMES.contains(&name.as_str())
        || context.materials.iter().any(|material| material.name == *name)
    {
        return Err(node.origin.error("this name is taken by a material or a tool"));
    }
    let body = body_of(node)?;
    if let Some(flier) =
        BODIES.iter().find(|other| other.flies).filter(|_| tables.grid.depth != 0 && !body.flies)
    {
        let why =
            format!("a {} needs a flat view; in space use `body = \"{}\"`", body.name, flier.name);
        return Err(node.get(BODY.name).unwrap_or(node).origin.error(why));
    }
    let section = check_keys(node, body, context)?;
    settings::write(body.settings, Some(node), context, tables, body_block(index as u32))?;
    let stack = read_stack(section, body)?;
    let (variables, drives) = write_stack(&stack, body, context, tables)?;
    let used = &mut tables.bodies[body.index()];
    used.species |= 1 << index;
    used.variables = used.variables.max(variables.len());

    let word = |name| body.setting(name).map(|setting| tables.species_word(index, setting.word));
    // Only a body that flies leaves a wake. An ant's `trail` is a scent.
    let (size, trail) = (word("size"), word("trail").filter(|_| body.flies));
    tables.set_species_word(index, stacks::BODY_RADIUS, size.unwrap_or(ONE / 2));
    let (population, budget) = population::read(section, index, context.drawing, tables)?;
    let spare = if index == 0 { FIRST_COAT } else { SPARE_COLOURS[index % SPARE_COLOURS.len()] };
    Ok(SpeciesInfo {
        name: name.into(),
        body,
        colour: section.colour(&COAT, spare)?,
        budget,
        has_budget: section.get(&BUDGET).is_some(),
        size: size.unwrap_or(0) as f32 / 65_536.0,
        trail: trail.unwrap_or(0),
        // A body may have figures of its own, among its settings.
        figure: if body.setting(FIGURE.name).is_some() { "" } else { section.choice(&FIGURE)? },
        drives: stack.into_iter().map(|entry| entry.name).collect(),
        variables,
        stack: drives,
        settings: Vec::new(),
        genes: Vec::new(),
        vars: Vec::new(),
        population,
    })
}

/// Appends the blocks of a species' drives to the table, and gives what those drives remember, and
/// each as rules see it.
fn write_stack(
    stack: &[StackEntry<'_>],
    body: &BodyInfo,
    context: &Context<'_>,
    tables: &mut Tables,
) -> Result<(Vec<DriveVariable>, Vec<Drive>)> {
    let (index, node) = (context.own, &context.all[context.own].1);
    let table_of = |name: &str| node.get(name).filter(|table| matches!(table.item, Item::Table(_)));
    let kinds = stack.iter().map(|entry| {
        drive_kind(body, &entry.name, table_of(&entry.name), entry.node.unwrap_or(node), context)
    });
    let kinds = kinds.collect::<Result<Vec<_>>>()?;
    let stride = kinds.iter().map(|&kind| body.drives[kind].words()).max().unwrap_or(0);
    let (start, size) = (tables.settings.len() as u32, stack.len() as u32);
    tables.settings.resize((start + size * stride) as usize, 0);
    let (mut variables, mut drives, mut asked) = (Vec::new(), Vec::new(), 0);
    for (position, (entry, kind)) in (0..).zip(stack.iter().zip(kinds)) {
        let (drive, block) = (body.drives[kind], start + position * stride);
        let (weight, script) =
            write_drive(drive, &entry.name, table_of(&entry.name), context, tables, block)?;
        let words = [
            (stacks::DRIVE_KIND, kind as u32),
            (stacks::DRIVE_POSITION, position),
            (stacks::DRIVE_WEIGHT, if entry.is_blended || weight == 0 { weight } else { ONE }),
            (stacks::DRIVE_BLEND, entry.blend),
            (stacks::DRIVE_IS_BLENDED, entry.is_blended.into()),
            // Any other numbering would do as well, and would change every run.
            (stacks::DRIVE_SALT, 16 * (17 * index as u32 + position + 1)),
            (stacks::DRIVE_VARIABLES, variables.len() as u32),
        ];
        words
            .into_iter()
            .for_each(|(word, value)| tables.settings[(block + word) as usize] = value);
        let namesakes =
            stack[..position as usize].iter().filter(|above| above.name == entry.name).count();
        let own = if namesakes == 0 {
            entry.name.clone()
        } else {
            format!("{}#{}", entry.name, namesakes + 1)
        };
        variables.extend(drive.variables.iter().map(|info| DriveVariable {
            name: format!("{own}.{}", info.name),
            kind: drive.name,
            info,
        }));
        let built_in = if drive.is_answered_by_rules() { Author::Teem } else { Author::Body };
        let (author, kind_name, settings) = match script {
            Some((function, settings)) => (Author::Scene, function, settings),
            None => (built_in, drive.name.into(), Vec::new()),
        };
        drives.push(Drive {
            name: entry.name.clone(),
            prefix: own,
            kind: kind_name,
            author,
            is_on: weight != 0,
            settings,
        });
        if drive.is_passive || !drive.variables.is_empty() && author == Author::Body {
            asked = position + 1;
        }
        let kinds = &mut tables.bodies[body.index()].kinds;
        if !kinds.contains(&(kind as u32)) {
            kinds.push(kind as u32);
        }
    }
    let words = [
        (stacks::STACK_SIZE, size),
        (stacks::STACK_START, start),
        (stacks::STACK_STRIDE, stride),
        (stacks::STACK_ASKED, asked),
    ];
    words.into_iter().for_each(|(word, value)| tables.set_species_word(index, word, value));
    Ok((variables, drives))
}

/// Checks the species' own keys, and its drives' tables whether or not the stack uses them.
fn check_keys<'a>(node: &'a Node, body: &BodyInfo, context: &Context<'_>) -> Result<Section<'a>> {
    let own = SPECIES_KEYS.iter().map(|key| key.name()).chain(body.settings.iter().map(|s| s.name));
    let renamed = node.table()?.iter().filter(|(_, table)| table.get(DRIVE_KIND.name).is_some());
    let renamed = renamed.map(|(name, _)| name.as_str());
    let scripted = node
        .entries()
        .iter()
        .map(|(name, _)| name.as_str())
        .filter(|name| definition(name, context).is_some());
    let drives = body.named_drives().map(|drive| drive.name).chain(renamed).chain(scripted);
    let known = own.clone().chain(drives);
    for (name, value) in node.entries() {
        if !known.clone().any(|key| key == name) {
            refuse_if_of_another_body(body, name, value)?;
        }
    }
    let section = Section::with_names(Some(node), known)?;
    for (name, table) in
        node.entries().iter().filter(|(name, _)| !own.clone().any(|key| key == name))
    {
        check_name(name, table)?;
        let drive = body.drives[drive_kind(body, name, Some(table), table, context)?];
        write_drive(drive, name, Some(table), context, &mut Tables::default(), 0)?;
    }
    Ok(section)
}

/// For a `name` that `body` lacks. The cause is often a `body` left out, or changed by a later layer.
fn refuse_if_of_another_body(body: &BodyInfo, name: &str, mention: &Node) -> Result<()> {
    let has_it = |other: &&&BodyInfo| {
        other.settings.iter().any(|setting| setting.name == name)
            || other.named_drives().any(|drive| drive.name == name)
    };
    match BODIES.iter().filter(|other| other.kind != body.kind).find(has_it) {
        Some(other) => Err(mention.origin.error(format!(
            "`{name}` needs `body = \"{}\"`, and this species is a {}",
            other.name, body.name
        ))),
        None => Ok(()),
    }
}

pub struct StackEntry<'a> {
    pub name: String,
    node: Option<&'a Node>,
    /// The position of the first drive of its blend, or its own.
    blend: u32,
    pub is_blended: bool,
}

pub fn read_stack<'a>(section: Section<'a>, body: &BodyInfo) -> Result<Vec<StackEntry<'a>>> {
    let Some(list) = section.get(&DRIVES) else {
        let entry = |(blend, name): (u32, &&str)| StackEntry {
            name: (*name).into(),
            node: None,
            blend,
            is_blended: false,
        };
        return Ok((0..).zip(body.default_stack).map(entry).collect());
    };
    let mut stack = Vec::new();
    for item in list.list("a list of drives' names")? {
        let members = item.one_or_many();
        let (blend, is_blended) = (stack.len() as u32, members.len() > 1);
        for node in members {
            stack.push(StackEntry { name: node.name()?, node: Some(node), blend, is_blended });
        }
    }
    if stack.len() > NO_DRIVE as usize {
        return Err(list
            .origin
            .error(format!("{} drives are more than the {NO_DRIVE} allowed", stack.len())));
    }
    Ok(stack)
}

/// The `@drive` of this name, and the names of its settings.
fn definition(name: &str, context: &Context<'_>) -> Option<(String, Vec<String>)> {
    context.module.drives().find(|(function, _)| *function == name_in_code(name))
}

/// What the drive `name` is, unless its table gives a `kind`.
pub fn kind_name(name: &str, table: Option<&Node>) -> Result<String> {
    table.and_then(|table| table.get(DRIVE_KIND.name)).map_or(Ok(name.into()), Node::name)
}

/// Which of its body's drives `name` is. One from the rules goes before a built-in one of its name.
/// `mention` is where the name was written.
fn drive_kind(
    body: &BodyInfo,
    name: &str,
    table: Option<&Node>,
    mention: &Node,
    context: &Context<'_>,
) -> Result<usize> {
    let (name, given) =
        (kind_name(name, table)?, table.and_then(|table| table.get(DRIVE_KIND.name)));
    let is_defined = definition(&name, context).is_some();
    if let Some(kind) = body
        .drives
        .iter()
        .position(|drive| drive.is_scripted == is_defined && (is_defined || drive.name == name))
    {
        return Ok(kind);
    }
    if given.is_none() && !body.is_inert {
        refuse_if_of_another_body(body, &name, mention)?;
    }
    let defined: Vec<_> = context.module.drives().map(|(function, _)| function).collect();
    let why = unknown_name(
        "drive",
        &name,
        body.named_drives().map(|drive| drive.name).chain(defined.iter().map(String::as_str)),
    );
    let cure = if body.is_inert || context.module.functions() != 0 {
        "; a function of the rules needs `@drive` above it"
    } else {
        ""
    };
    Err(given.unwrap_or(mention).origin.error(why + cure))
}

/// The name of a `@drive`, and the settings that a table gives to it.
type Script = (String, Vec<(String, Setting)>);

fn script_of(
    function: String,
    known: &[String],
    table: Option<&Node>,
    context: &Context<'_>,
) -> Result<Script> {
    let (keys, mut settings) = (DRIVE_KEYS.iter().map(|key| key.name()), Vec::new());
    for (name, node) in table
        .map_or(Ok(&[][..]), Node::table)?
        .iter()
        .filter(|(name, _)| keys.clone().all(|key| key != name))
    {
        if !known.contains(&name_in_code(name)) {
            return Err(node.origin.error(unknown_name(
                "key",
                name,
                keys.map(|key| key as &str).chain(known.iter().map(String::as_str)),
            )));
        }
        let value = match &node.item {
            Item::List(_) => settings::species_named(node, context).map(Setting::Species),
            Item::Text(text) => Ok(Setting::Name(text.clone())),
            _ => variables::number(node).map(Setting::Number),
        };
        settings.push((name_in_code(name), value?));
    }
    Ok((function, settings))
}

/// Writes its settings. Gives its weight, and for a drive from the rules its settings.
fn write_drive(
    drive: &DriveInfo,
    name: &str,
    table: Option<&Node>,
    context: &Context<'_>,
    tables: &mut Tables,
    block: u32,
) -> Result<(u32, Option<Script>)> {
    let script = definition(&kind_name(name, table)?, context)
        .map(|(function, known)| script_of(function, &known, table, context))
        .transpose()?;
    let keys = DRIVE_KEYS.iter().map(|key| key.name()).chain(drive.settings.iter().map(|s| s.name));
    let section = if script.is_some() { Section(table) } else { Section::with_names(table, keys)? };
    settings::write(drive.settings, table, context, tables, block)?;
    // A weight that came and went from tick to tick would switch its drive off and on.
    match section.get(&WEIGHT) {
        Some(node) if settings::is_too_fine(section.real(&WEIGHT)? * f64::from(ONE)) => Err(node
            .origin
            .error("this weight is too small to be kept within 1%; use 0, or 0.001 to 100")),
        _ => Ok((section.number(&WEIGHT)?, script)),
    }
}
