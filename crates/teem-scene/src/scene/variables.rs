//! `[params]`, `[cells]` and each species' `vars`: names, and values whose spelling gives their kind.

use teem_rules::record::{self, Column};
use teem_script::reference::is_taken;
use teem_script::{Kind, Module, Number, Variable, name_in_code};

use super::document::{Item, Node};
use super::schema::*;
use super::section::named_tables;
use super::{FieldInfo, SpeciesInfo};
use crate::Result;
use crate::tables::Tables;

const MOST_PARAMS: usize = 256;
const MOST_VARIABLES: usize = 64;

pub fn number(node: &Node) -> Result<Number> {
    let (kind, value) = match node.item {
        Item::Flag(flag) => (Kind::Bool, flag.into()),
        Item::Whole(whole) => (Kind::Int, whole as f64),
        Item::Real(real) => (Kind::Float, real),
        _ => return Err(node.expected("a number, true or false")),
    };
    Number::written(kind, value).map_err(|why| node.origin.error(why))
}

/// `owner` tells what has a name already, as code writes it.
fn read(
    table: Option<&Node>,
    most: usize,
    owner: impl Fn(&str) -> Option<&'static str>,
) -> Result<Vec<Variable>> {
    let mut variables: Vec<Variable> = Vec::new();
    for (name, node) in named_tables(table, most)? {
        let in_code = name_in_code(name);
        let twin = variables.iter().any(|other| name_in_code(&other.name) == in_code);
        if let Some(owner) = owner(&in_code).or(twin.then_some("this table")) {
            return Err(node
                .origin
                .error(format!("{owner} has `{in_code}` already; give this another name")));
        }
        variables.push(Variable { name: name.clone(), value: number(node)? });
    }
    Ok(variables)
}

pub fn params(document: &Node, species: &[SpeciesInfo]) -> Result<Vec<Variable>> {
    read(document.get(PARAMS.name), MOST_PARAMS, |name| match name {
        "tick" | "cells" => Some("the world"),
        _ => species.iter().any(|own| name_in_code(&own.name) == name).then_some("`[species]`"),
    })
}

fn is_a_field(name: &str, fields: &[FieldInfo]) -> bool {
    fields.iter().any(|own| name_in_code(&own.name) == name)
}

/// For the scene's own code. A variable of built-in code may have a field's name, since that code sees no field.
pub fn check_against_fields(document: &Node, fields: &[FieldInfo], module: &Module) -> Result<()> {
    let Some(twin) = module.grid_variables().iter().find(|own| is_a_field(&own.name, fields))
    else {
        return Ok(());
    };
    let why = format!(
        "the rules give each cell a variable `{}`; give this field another name",
        twin.name
    );
    Err(document.get(FIELDS.name).unwrap_or(document).origin.error(why))
}

/// Those under `[cells]`, and then those that the code declares.
pub fn of_cells(
    document: &Node,
    fields: &[FieldInfo],
    module: &Module,
    tables: &Tables,
) -> Result<Vec<Variable>> {
    if let Some(node) =
        document.get(CELLS.name).filter(|node| tables.grid.depth != 0 && !node.entries().is_empty())
    {
        return Err(node.origin.error("this needs a flat view: space has no cells"));
    }
    let declared = module.grid_variables();
    let own = read(document.get(CELLS.name), MOST_VARIABLES, |name| match name {
        _ if is_taken(name, true) => Some("every cell"),
        _ if is_a_field(name, fields) => Some("`[fields]`"),
        _ => declared.iter().any(|own| own.name == name).then_some("the code"),
    })?;
    Ok([&own, declared].concat())
}

/// Its `vars`, and then those of its drives and its genes.
fn of_species(
    index: usize,
    own: &SpeciesInfo,
    node: &Node,
    module: &Module,
    tables: &Tables,
) -> Result<Vec<Variable>> {
    let mut vars = read(node.get(VARS.name), MOST_VARIABLES, |name| match name {
        "tick" => Some("a table of tracks"),
        _ if is_taken(name, false) => Some("every creature"),
        "life" if own.body.setting(name).is_some() => Some("this body"),
        _ => (name != "load" && own.body.column(name).is_some()).then_some("this body"),
    })?;
    let of_drives = own
        .stack
        .iter()
        .flat_map(|drive| module.vars_of(drive))
        .cloned()
        .chain(super::tending::vars_of(index, tables));
    let of_genes =
        own.genes.iter().map(|gene| Variable { name: gene.var.clone(), value: gene.usual });
    for more in of_drives.chain(of_genes) {
        match vars.iter_mut().find(|var| name_in_code(&var.name) == name_in_code(&more.name)) {
            Some(same) => same.value = same.value.to(same.value.kind.max(more.value.kind)),
            None if own.body.column(&more.name).is_some() => {
                let why = format!(
                    "a drive remembers `{}`, which this body has already; give that another name",
                    more.name
                );
                return Err(node.origin.error(why));
            }
            None => vars.push(more),
        }
    }
    Ok(vars)
}

/// Gives each species its `vars`, with those of its drives and its genes. A name has the widest kind that any species gives it, and one place
/// in all the rows of a body, after what drives remember.
pub fn lay_out(
    species: &mut [SpeciesInfo],
    all: &[(String, Node)],
    module: &Module,
    tables: &mut Tables,
) -> Result<()> {
    let declared = species.iter().zip(all).enumerate();
    let declared =
        declared.map(|(index, (own, (_, node)))| of_species(index, own, node, module, tables));
    let (declared, mut placed) = (declared.collect::<Result<Vec<_>>>()?, Vec::new());
    for (own, vars) in species.iter_mut().zip(&declared) {
        for Variable { name, value } in vars {
            let key = (own.body.index(), name_in_code(name));
            let namesakes =
                declared.iter().flatten().filter(|other| name_in_code(&other.name) == key.1);
            let kind = namesakes.fold(value.kind, |kind, other| kind.max(other.value.kind));
            let word = placed.iter().find(|(other, _)| *other == key).map(|&(_, word)| word);
            let word = word.unwrap_or_else(|| {
                placed.push((key, tables.row_words(own.body)));
                tables.bodies[own.body.index()].variables += kind.words();
                tables.row_words(own.body) - kind.words()
            });
            own.vars.push(Var::new(Variable { name: name.clone(), value: value.to(kind) }, word));
        }
    }
    Ok(())
}

/// One of a species' `vars`.
#[derive(Clone, Debug)]
pub struct Var {
    pub declared: Variable,
    /// Its first in a row.
    pub word: usize,
    /// What saves call its whole part and its fraction. Those stay the same if its kind changes.
    column_names: [String; 2],
}

impl Var {
    fn new(declared: Variable, word: usize) -> Self {
        let column_names = ["", ".fraction"].map(|part| format!("vars.{}{part}", declared.name));
        Self { declared, word, column_names }
    }

    /// Its whole part, and for a float then its fraction.
    pub fn columns(&self) -> impl Iterator<Item = (&str, Column)> {
        let Number { kind, bits } = self.declared.value;
        let column = if kind == Kind::Bool { record::bits(1).saturating() } else { record::WORD };
        let part = move |nth: usize| Column {
            word: self.word + nth,
            ..column.or((bits >> (32 * nth)) as u32)
        };
        self.column_names.iter().map(String::as_str).zip((0..kind.words()).rev().map(part))
    }

    /// Its value in a whole row.
    pub fn get(&self, row: &[u32]) -> Number {
        Number::read(self.declared.value.kind, &row[self.word..])
    }

    /// The value has its kind.
    pub fn set(&self, row: &mut [u32], value: Number) {
        row[self.word..].iter_mut().zip(value.words()).for_each(|(word, own)| *word = own);
    }
}

/// What a later layer's number becomes over an earlier one. `2` does not make an int of a float, nor
/// `2.0` a float of a param that was an int.
pub fn in_kind_of(under: &Item, over: Item, key: &str) -> Item {
    let table = key.rsplit('.').nth(1).unwrap_or_default();
    match (under, over) {
        (Item::Real(_), Item::Whole(whole))
            if [PARAMS.name, CELLS.name, VARS.name].contains(&table) =>
        {
            Item::Real(whole as f64)
        }
        (Item::Whole(_), Item::Real(real)) if table == PARAMS.name && real.fract() == 0.0 => {
            Item::Whole(real as i128)
        }
        (_, over) => over,
    }
}
