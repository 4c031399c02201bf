//! From a merged tree to a checked scene.

use std::sync::Arc;

use teem_rules::catalog::Value;
use teem_rules::world::access::Grid;

use super::document::{Item, Node};
use super::schema::*;
use super::section::{Section, check_name, named_tables};
use super::source::Source;
use super::{
    Drawing, Resolved, Scene, SpeciesInfo, Start, bins, edits, fixtures, genes, instincts, life,
    limits, map, matter, notices, pathing, rules, space, species, terrain, variables,
};
use crate::Result;
use crate::tables::{MAX_SPECIES, Tables, seed_key};

const DEFAULT_SIZE: [u32; 3] = [512, 288, 288];
/// The species that a map's `a` and the element `ants` mean.
const ANT: &str = "ant";

pub fn resolve(mut source: Source) -> Result<Scene> {
    let renamings = super::migrate::rename_drives(&mut source.document);
    let mut document = source.document.clone();
    let mut tables = Box::<Tables>::default();
    check_format(&document)?;
    let top = Section::new(Some(&source.document), TOP_KEYS)?;
    let seed = top.get(&SEED).map_or(Ok(1), |seed| seed.whole(0, u64::MAX.into()))? as u64;
    let world = Section::new(top.get(&WORLD), WORLD_KEYS)?;
    let materials = super::materials::read_materials(top.get(&MATERIALS), &mut tables)?;
    let plan = terrain::read(world, &materials)?;
    let mut drawing = match source.copied_map(&materials) {
        None if source.saved.is_none() => map::read(world, &materials)?,
        copied => copied,
    };
    tables.grid = read_grid(world, drawing.as_ref(), seed)?;

    space::refuse_matter(world, &plan, &tables)?;
    let fixtures = match &source.saved {
        Some(saved) => saved.fixtures(&tables)?,
        None => fixtures::read(world, drawing.as_mut(), &tables)?,
    };
    tables.settings.extend(space::read_obstacles(top.get(&OBSTACLE), &tables)?);
    matter::read(top, &materials, &mut tables)?;
    limits::lift(&mut document);
    let written = document.clone();

    add_implied_ants(&mut document, drawing.as_mut())?;
    instincts::add(&mut document, &tables);
    let mut module = rules::parse(top.get(&RULES))?;
    life::fill_in_capacities(&mut document, &module);
    settle_fields(&mut document)?;
    let fields = super::materials::read_fields(document.get(FIELDS.name), &mut tables)?;
    variables::check_against_fields(&document, &fields, &module)?;
    super::materials::read_emissions(document.get(MATERIALS.name), &fields, &mut tables)?;
    let all = named_tables(document.get(SPECIES.name), MAX_SPECIES)?;
    let (sides, drawn) = (tables.sides(), drawing.as_ref());
    let species = (0..all.len()).map(|own| {
        let context = species::Context {
            materials: &materials,
            fields: &fields,
            drawing: drawn,
            module: &module,
            sides,
            all,
            own,
        };
        species::read(&context, &mut tables)
    });
    let mut species = species.collect::<Result<Vec<_>>>()?;
    tables.species_count = species.len() as u32;

    matter::check_swimmers(all, &tables)?;
    super::marking::check(&species, all, &tables)?;
    pathing::settle(&species, all, &mut tables)?;
    life::settle(&mut species, all, &mut tables);
    let header = source.saved.as_ref().map(|saved| &saved.header);
    super::tending::add_code(&mut module, &mut species, &materials, &tables, header)?;
    super::built_in_code::add_code(&mut module, &species, &tables)?;
    for (index, (own, (_, node))) in species.iter_mut().zip(all).enumerate() {
        own.genes = genes::read(own, index, node, &module, &tables)?;
    }
    variables::lay_out(&mut species, all, &module, &mut tables)?;
    for (index, own) in species.iter().enumerate() {
        genes::write(own, index, &mut tables);
        super::tending::write_places(own, index, &mut tables);
    }
    let model = rules::model(&document, &materials, &fields, &species, &module, &tables)?;
    rules::settle(&module, &model, &mut species, &mut tables)?;
    bins::lay_out(&species, &mut tables);
    let viewpoint = space::read_viewpoint(top.get(&CAMERA), &species)?;
    let (edits, of_edits) = edits::read(top.get(&EDIT), &tables, &materials, &species, &fields)?;

    let mut notices = notices::idle_keys(&written, &tables, drawing.as_ref())?;
    notices.extend(renamings);
    notices.extend(of_edits);
    notices.extend(module.idle().map(|function| function.to_string()));
    let start = match (&source.saved, drawing) {
        (Some(saved), _) => saved.check_length(&tables).map(|()| Start::Saved(saved.clone()))?,
        (None, Some(drawing)) => Start::Drawn(drawing),
        (None, None) => Start::Generated(plan),
    };
    let origin = document.get(SPECIES.name).unwrap_or(&document).origin.clone();
    trim_for_save(&mut document, &tables, &species)?;
    let settings = document.entries().iter().filter(|(key, _)| key != EDIT.name);
    let settings = settings.map(|(key, node)| (key.clone(), node.to_toml())).collect();
    let text_for_save = document.into_text()?;
    let resolved = Resolved {
        source,
        seed,
        tables,
        materials,
        fields,
        species,
        model,
        edits,
        start,
        fixtures,
        viewpoint,
        settings,
        text_for_save,
        notices,
    };
    let scene = Scene(Arc::new(resolved));
    match scene.starting_creatures() {
        count if count > MAX_CREATURES.into() => Err(origin
            .error(format!("{count} creatures in all are more than the limit of {MAX_CREATURES}"))),
        _ => Ok(scene),
    }
}

fn read_grid(world: Section<'_>, drawing: Option<&Drawing>, seed: u64) -> Result<Grid> {
    let view = world.choice(&VIEW)?;
    let given = world.get(&SIZE).map(|node| {
        if drawing.is_some_and(|drawing| drawing.origin.rank() < node.origin.rank()) {
            return Err(node.origin.error("this world has a map, which sets its size"));
        }
        space::read_size(node, world)
    });
    let given = given.transpose()?.unwrap_or(DEFAULT_SIZE);
    let [width, height] = drawing.map_or([given[0], given[1]], |drawing| drawing.size);
    Ok(Grid {
        width: width as i32,
        height: height as i32,
        stride: width.next_multiple_of(4),
        wraps: (world.choice(&EDGES)? == "wrap").into(),
        gravity: (view == "side").into(),
        seed_key: seed_key(seed),
        depth: if view == "space" { given[2] as i32 } else { 0 },
        ..Grid::default()
    })
}

/// A map or an edit that has ants needs no `[species.ant]` table.
fn add_implied_ants(document: &mut Node, drawing: Option<&mut Drawing>) -> Result<()> {
    let brings_ants = |edit: &Node| {
        let name = edit.get(ELEMENT.name).and_then(|element| element.name().ok());
        name.is_some_and(|name| name == ANT || name == "ants")
    };
    let edits = document.get(EDIT.name).and_then(|edits| edits.list("").ok()).unwrap_or_default();
    let is_wanted = || {
        drawing.as_ref().is_some_and(|map| !map.ants.is_empty())
            || edits.iter().any(|member| member.unbatched().iter().any(brings_ants))
    };
    let find = |document: &Node| {
        let species = document.get(SPECIES.name)?.entries();
        species
            .iter()
            .position(|(name, _)| name == ANT)
            .or_else(|| species.iter().position(|(name, _)| name == "ants"))
    };
    if find(document).is_none() && is_wanted() {
        let layer = document.origin.layer.clone();
        document.assign("species.ant={}", &layer)?;
    }
    if let Some(drawing) = drawing {
        drawing.ant_species = find(document).unwrap_or_default();
    }
    Ok(())
}

/// Adds the fields that species name, and drops the default ones that nothing asks for.
fn settle_fields(document: &mut Node) -> Result<()> {
    let (mut named, mut smelled) = (Vec::new(), Vec::new());
    for (_, node) in named_tables(document.get(SPECIES.name), MAX_SPECIES)? {
        smelled.extend(fields_smelled_by(node)?);
        for setting in species::body_of(node)?.settings {
            let default = match setting.value {
                Value::Field(default) => default,
                Value::FieldOrOwn | Value::OptionalField if node.get(setting.name).is_some() => "",
                _ => continue,
            };
            let name = node.get(setting.name).map_or(Ok(default.into()), Node::name)?;
            check_name(&name, node.get(setting.name).unwrap_or(node))?;
            named.push((name, node.origin.layer.clone()));
        }
    }
    let materials = document.get(MATERIALS.name).map_or(&[][..], Node::entries);
    let emissions = materials
        .iter()
        .filter_map(|(_, material)| material.get(EMITS.name))
        .flat_map(Node::entries);
    let emitted: Vec<_> =
        emissions.filter(|(_, level)| level.origin.rank() > 0).map(|(name, _)| name).collect();
    let is_dormant = |(name, field): &&(String, Node)| {
        field.origin.rank() == 0
            && !emitted.contains(&name)
            && !smelled.contains(name)
            && named.iter().all(|(own, _)| own != name)
    };
    let fields = document.get(FIELDS.name).map_or(Ok(&[][..]), Node::table)?;
    let dormant: Vec<_> = fields.iter().filter(is_dormant).map(|(name, _)| name.clone()).collect();
    named.retain(|(name, _)| fields.iter().all(|(own, _)| own != name));

    for name in dormant {
        document.get_mut(FIELDS.name).and_then(|fields| fields.remove(&name));
        for material in tables_in(document.get_mut(MATERIALS.name)) {
            material.get_mut(EMITS.name).and_then(|emits| emits.remove(&name));
        }
    }
    named
        .iter()
        .try_for_each(|(name, layer)| document.assign(&format!("fields.{name}={{}}"), layer))
}

/// The fields that a species' drives name. That keeps a default field but adds no other, so a
/// misspelling is still an error.
fn fields_smelled_by(species: &Node) -> Result<Vec<String>> {
    let settings = species::body_of(species)?.drives.iter().flat_map(|drive| drive.settings);
    let mut names = Vec::new();
    for setting in settings.filter(|s| {
        matches!(
            s.value,
            Value::FieldOrOwn | Value::OptionalField | Value::FieldWeights | Value::Scents
        )
    }) {
        for given in species.entries().iter().filter_map(|(_, drive)| drive.get(setting.name)) {
            names.extend(given.name());
            names.extend(given.entries().iter().map(|(name, _)| name.clone()));
        }
    }
    Ok(names)
}

pub fn tables_in(parent: Option<&mut Node>) -> impl Iterator<Item = &mut Node> {
    let entries = parent.and_then(|parent| {
        if let Item::Table(entries) = &mut parent.item { Some(entries) } else { None }
    });
    entries.into_iter().flatten().map(|(_, node)| node)
}

/// Leaves the scene without what shapes only its start, and needing no other file.
fn trim_for_save(document: &mut Node, tables: &Tables, species: &[SpeciesInfo]) -> Result<()> {
    let layer = document.origin.layer.clone();
    document.remove(SEED.name);
    if let Some(Node { item: Item::Table(keys), .. }) = document.get_mut(WORLD.name) {
        keys.retain(|(key, _)| WEATHER.contains(&key.as_str()));
    }
    if document.get(WORLD.name).is_some_and(|world| world.entries().is_empty()) {
        document.remove(WORLD.name);
    }
    for node in tables_in(document.get_mut(SPECIES.name)) {
        node.remove(COUNT.name);
        node.remove(PLACE.name);
    }
    let (size, view) = match tables.sides() {
        [width, height, 0] => {
            (vec![width, height], if tables.grid.gravity != 0 { "side" } else { "top" })
        }
        sides => (sides.into(), "space"),
    };
    let world = [
        format!("format={SCENE_FORMAT}"),
        format!("world.size={size:?}"),
        format!("world.view={view}"),
        format!("world.edges={}", if tables.grid.wraps != 0 { "wrap" } else { "walls" }),
    ];
    let budgets = species.iter().map(|own| format!("species.{}.budget={}", own.name, own.budget));
    world.into_iter().chain(budgets).try_for_each(|assignment| document.assign(&assignment, &layer))
}
