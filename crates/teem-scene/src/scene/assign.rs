//! Overrides: `dotted.key=value`, laid over a scene's tree.

use std::sync::Arc;

use super::batches;
use super::document::{Item, Layer, Node, Origin, key_name};
use super::schema::{CELLS, FIELDS, MATERIALS, PARAMS, SPECIES, VARS};
use super::section::unknown_name;
use crate::Result;

/// No key of a scene lies this deep, and the tree is walked by recursion.
const MAX_DEPTH: usize = 16;

impl Node {
    /// Applies `dotted.key=value`. A number in the path picks an item of a list.
    pub fn assign(&mut self, assignment: &str, layer: &Arc<Layer>) -> Result<()> {
        let mut origin = Origin { layer: layer.clone(), ..Origin::default() };
        let Some((key, value)) = assignment.split_once('=') else {
            return Err(origin.error(format!("`{assignment}` is not of the form KEY=VALUE")));
        };
        let path: Vec<_> = key.split('.').map(|name| key_name(name.trim())).collect();
        if path.len() > MAX_DEPTH || path.iter().any(String::is_empty) {
            return Err(origin.error(format!("`{key}` is not a dotted key")));
        }
        self.refuse_near_miss(&path, &origin)?;
        self.refuse_undeclared(&path, &origin)?;
        let mut node = self;
        for name in &path {
            node.origin = origin.clone();
            origin = origin.child(name, None);
            node = node.descend(name, &origin)?;
        }
        node.merge(read_value(value.trim(), &origin)?);
        Ok(())
    }

    /// `species.ants.count=9` would otherwise add a second species, and leave `ant` as it was.
    fn refuse_near_miss(&self, path: &[String], root: &Origin) -> Result<()> {
        let [section, name, _, ..] = path else { return Ok(()) };
        let takes_any_name = [MATERIALS.name, FIELDS.name, SPECIES.name].contains(&&**section);
        let lacking = self.get(section).filter(|known| takes_any_name && known.get(name).is_none());
        let known = lacking.map_or(&[][..], Self::entries);
        let Some((near, _)) = known.iter().find(|(own, _)| strsim::osa_distance(own, name) == 1)
        else {
            return Ok(());
        };
        Err(root.child(&path.join("."), None).error(format!(
            "unknown name `{name}`; did you mean `{near}`? (to add it, first set {section}.{name}={{}})"
        )))
    }

    /// A misspelt param or variable would otherwise be a new one, which no rule reads.
    fn refuse_undeclared(&self, path: &[String], root: &Origin) -> Result<()> {
        let (what, table, name) = match path {
            [section, name] if section == PARAMS.name => ("param", &path[..1], name),
            [section, name] if section == CELLS.name => ("variable", &path[..1], name),
            [section, _, vars, name] if section == SPECIES.name && vars == VARS.name => {
                ("variable", &path[..3], name)
            }
            _ => return Ok(()),
        };
        let known =
            table.iter().try_fold(self, |node, key| node.get(key)).map_or(&[][..], Self::entries);
        if known.iter().any(|(own, _)| own == name) {
            return Ok(());
        }
        let why = unknown_name(what, name, known.iter().map(|(own, _)| own.as_str()));
        Err(root
            .child(&path.join("."), None)
            .error(format!("{why} (to add it, set {}={{{name}=…}})", table.join("."))))
    }

    fn descend(&mut self, name: &str, origin: &Origin) -> Result<&mut Self> {
        match &mut self.item {
            Item::Table(entries) => {
                let found = entries.iter().position(|(own, _)| own == name).unwrap_or_else(|| {
                    entries.push((
                        name.into(),
                        Self { item: Item::Table(Vec::new()), origin: origin.clone() },
                    ));
                    entries.len() - 1
                });
                Ok(&mut entries[found].1)
            }
            Item::List(items) => {
                let count: usize = items.iter().map(Self::item_count).sum();
                let item = name.parse().ok().and_then(|i| batches::item_mut(items, i));
                item.ok_or_else(|| {
                    origin.error(format!("the list has {count} items, numbered from 0"))
                })
            }
            _ => Err(origin.error("the key before the last dot holds a value, not a table")),
        }
    }
}

/// TOML, or else what a shell leaves of it once the quotes are gone, such as `[dig,wander]`.
fn read_value(text: &str, origin: &Origin) -> Result<Node> {
    let as_list = || Node::parse_value(&requote(text.starts_with('[').then_some(text)?), origin);
    let node = Node::parse_value(text, origin).or_else(as_list);
    node.unwrap_or_else(|| Ok(Node { item: bare_item(text), origin: origin.clone() }))
}

/// Puts each word of a list in quotes.
fn requote(list: &str) -> String {
    const MARKS: [char; 3] = ['[', ',', ']'];
    let quote = |piece: &str| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(MARKS).len());
        let word = word.trim();
        if word.starts_with(char::is_alphabetic) { format!("'{word}'{mark}") } else { piece.into() }
    };
    list.split_inclusive(MARKS).map(quote).collect()
}

/// `True` and `.5` are not TOML, but say what they mean.
fn bare_item(text: &str) -> Item {
    let flag = text.to_lowercase().parse().map(Item::Flag).ok();
    let real = || text.parse().ok().filter(|_| text.contains('.')).map(Item::Real);
    flag.or_else(real).unwrap_or_else(|| Item::Text(text.into()))
}
