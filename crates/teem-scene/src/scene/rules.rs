//! The `[rules]` table: gathering its code from every layer, and compiling it for the scene.

use std::sync::Arc;

use teem_fixed::UNIT;
use teem_ir::Shape;
use teem_rules::field::fields::WALL;
use teem_rules::record::Column;
use teem_rules::stack::stacks::BODY_RADIUS;
use teem_script::{Mistake, Model, Module, Source, Species, compile};

use super::document::{Item, Layer, Node, Origin};
use super::schema::*;
use super::section::Section;
use super::{FieldInfo, MaterialInfo, Scene, SpeciesInfo, life, variables};
use crate::tables::Tables;
use crate::{Error, Result};

pub fn refusal(mistake: Mistake) -> Error {
    Error::bad_input(mistake.to_string())
}

/// Replaces a layer's `file` with `code`. `read` gives that file's name in errors, and its text.
pub fn read_file(
    layer: &mut Node,
    read: impl FnOnce(&str) -> std::result::Result<(String, String), String>,
) -> Result<()> {
    let Some(rules) = layer.get_mut(RULES.name) else { return Ok(()) };
    let Some(file) = rules.remove(RULES_FILE.name) else { return Ok(()) };
    if rules.get(CODE.name).is_some() {
        return Err(file.origin.error("give `code` or `file`, not both"));
    }
    let (name, text) = read(file.text()?).map_err(|why| file.origin.error(why))?;
    let origin = Origin {
        layer: Arc::new(Layer { name, rank: file.origin.rank(), ..Layer::default() }),
        line: Some(1),
        last_line: Some(1 + text.matches('\n').count()),
        key: rules.origin.child(CODE.name, None).key,
    };
    rules.get_or_add(CODE.name, Node { item: Item::Text(text), origin });
    Ok(())
}

/// Puts the code of `base` before that of a file that extends it. An empty list drops it.
pub fn inherit(base: &Node, layer: &mut Node) {
    let inherited = base.get(RULES.name).and_then(|rules| rules.get(CODE.name));
    let own = layer.get_mut(RULES.name).and_then(|rules| rules.get_mut(CODE.name));
    if let (Some(inherited), Some(own)) =
        (inherited, own.filter(|own| !own.one_or_many().is_empty()))
    {
        own.item = Item::List([inherited.one_or_many(), own.one_or_many()].concat());
    }
}

pub fn parse(table: Option<&Node>) -> Result<Module> {
    let section = Section::new(table, RULES_KEYS)?;
    if let Some(file) = section.get(&RULES_FILE) {
        return Err(file
            .origin
            .error("only a scene file can name a file of rules; set `rules.code`"));
    }
    let source = |node: &Node| {
        let (text, Origin { layer, line, last_line, .. }) =
            (crate::text::normalise(node.text()?), &node.origin);
        // TOML drops a line break after the opening quotes, so the lines are counted from the end.
        let (first, last) = (line.unwrap_or(1), last_line.unwrap_or(usize::MAX));
        let first = last_line
            .map_or(first, |last| last.saturating_sub(text.matches('\n').count()).max(first));
        Ok(Source {
            name: layer.name.clone(),
            lines: [first, last],
            text: text.to_string(),
            is_built_in: false,
        })
    };
    let sources = section.get(&CODE).map_or(&[][..], Node::one_or_many).iter().map(source);
    Module::parse(sources.collect::<Result<_>>()?).map_err(refusal)
}

/// What a scene declares, once its species have their `vars`.
pub fn model(
    document: &Node,
    materials: &[MaterialInfo],
    fields: &[FieldInfo],
    species: &[SpeciesInfo],
    module: &Module,
    tables: &Tables,
) -> Result<Model> {
    let grid = tables.grid;
    let nodes = document.get(SPECIES.name).map_or(&[][..], Node::entries);
    if grid.depth != 0 && !module.grid_variables().is_empty() {
        return Err(document
            .get(RULES.name)
            .unwrap_or(document)
            .origin
            .error("this needs a flat view: space has no cells or plots"));
    }
    let walls = |field: usize| {
        (1..materials.len()).map(|id| u64::from(tables.emissions[field][id] == WALL) << id).sum()
    };
    let of_species = |(index, own): (usize, &SpeciesInfo)| {
        let word = |name| {
            own.body.setting(name).map_or(0, |setting| tables.species_word(index, setting.word))
        };
        let memories = own.columns().skip(own.body.columns().count()).zip(&own.variables);
        Species {
            name: own.name.clone(),
            body: own.body,
            row_words: tables.row_words(own.body),
            speed: word("speed"),
            top_speed: life::top_speed(own, &nodes[index].1),
            radius: own
                .genes
                .iter()
                .find(|gene| gene.key == "size")
                .map_or(tables.species_word(index, BODY_RADIUS), |gene| {
                    (gene.range[1].bits >> 16) as u32
                }),
            memories: memories
                .map(|((name, column), own)| (name.into(), column, [own.info.least, own.info.most]))
                .collect(),
            vars: own.vars.iter().map(|var| (var.declared.clone(), var.word)).collect(),
            fresh: vec![
                ("heading_x", UNIT as u32),
                ("up_z", -UNIT as u32),
                ("life", word("life")),
                (
                    "faded",
                    if word("trail_decay") == 0 {
                        0
                    } else {
                        own.body.column("faded").map_or(0, Column::mask)
                    },
                ),
            ],
            budget: own.has_budget.then_some(own.budget).filter(|&budget| budget < MAX_CREATURES),
            settings: own.settings.clone(),
            drives: own.stack.clone(),
            unshared: own
                .stack
                .iter()
                .flat_map(|drive| module.vars_of(drive))
                .map(|var| var.name.clone())
                .collect(),
            genes: own.genes.clone(),
        }
    };
    Ok(Model {
        shape: Shape {
            width: grid.width,
            height: grid.height,
            stride: grid.stride as i32,
            wraps: grid.wraps != 0,
        },
        depth: grid.depth,
        params: variables::params(document, species)?,
        cell_variables: variables::of_cells(document, fields, module, tables)?,
        materials: materials
            .iter()
            .zip(&tables.materials)
            .map(|(own, row)| (own.name.clone(), row.fresh))
            .collect(),
        fields: fields
            .iter()
            .enumerate()
            .map(|(index, own)| (own.name.clone(), walls(index)))
            .collect(),
        species: species.iter().enumerate().map(of_species).collect(),
    })
}

/// Puts the rules into the tables. Agents, and species that rules hatch, have no budget but a given one.
pub fn settle(
    module: &Module,
    model: &Model,
    species: &mut [SpeciesInfo],
    tables: &mut Tables,
) -> Result<()> {
    tables.cell_variables = model.cell_variables.clone();
    if module.functions() != 0
        || !model.cell_variables.is_empty()
        || species.iter().any(|own| own.body.is_inert)
    {
        tables.rules = Arc::new(compile(module, model).map_err(refusal)?);
    }
    for (index, own) in species.iter_mut().enumerate() {
        if !own.has_budget && (own.body.is_inert || tables.rules.hatched >> index & 1 != 0) {
            own.budget = MAX_CREATURES;
        }
    }
    Ok(())
}

impl Scene {
    /// Its `[params]`.
    pub fn params(&self) -> &[teem_script::Variable] {
        &self.0.model.params
    }

    /// In cells a tick: no move of a species is longer.
    pub fn top_speed(&self, species: usize) -> f64 {
        f64::from(self.0.model.species[species].top_speed) / 65_536.0
    }

    /// The text of its rules: that of the scene which it extends first.
    pub fn code(&self) -> Vec<&str> {
        let code = self.0.source.document.get(RULES.name).and_then(|rules| rules.get(CODE.name));
        code.map_or(&[][..], Node::one_or_many)
            .iter()
            .filter_map(|piece| piece.text().ok())
            .collect()
    }

    /// A `.pyi` file with every name that its rules can use.
    pub fn stubs(&self) -> String {
        teem_script::reference::stubs(&self.0.model)
    }

    /// The position of the cell variable of this name.
    pub fn variable_index(&self, name: &str) -> Result<usize> {
        let names = self.tables().cell_variables.iter().map(|own| own.name.as_str());
        let found = names.clone().position(|own| own == name.to_lowercase());
        found.ok_or_else(|| Error::bad_input(super::unknown_name("cell variable", name, names)))
    }
}
