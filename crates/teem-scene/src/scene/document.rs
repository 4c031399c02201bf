//! A TOML tree in which every value knows where it was written.

use std::path::PathBuf;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::batches::{self, Batch};
use crate::{Error, Result, memory};

/// Every value holds a copy of its path, so a longer one is cut short. No real key comes near.
const LONGEST_PATH: usize = 200;

/// A file, or a group of overrides.
#[derive(Debug, Default)]
pub struct Layer {
    pub name: String,
    /// A layer overrides those of lower rank. The defaults have rank 0.
    pub rank: usize,
    /// What the files that it names are relative to.
    pub folder: PathBuf,
    /// Whether a user wrote it, and it is not built in or a save's.
    pub is_users: bool,
    /// The comment on its first line.
    pub about: String,
}

#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub layer: Arc<Layer>,
    pub line: Option<usize>,
    /// That on which a text ends.
    pub last_line: Option<usize>,
    /// The dotted path.
    pub key: String,
}

impl Origin {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::bad_input(self.say(message))
    }

    /// The message after the file, the line and the key.
    pub fn say(&self, message: impl std::fmt::Display) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let key = if self.key.is_empty() { String::new() } else { format!(" {}:", self.key) };
        format!("{}{line}:{key} {message}", self.layer.name)
    }

    pub fn rank(&self) -> usize {
        self.layer.rank
    }

    pub fn child(&self, name: &str, line: Option<usize>) -> Self {
        let mut key =
            if self.key.is_empty() { name.into() } else { format!("{}.{name}", self.key) };
        if key.len() > LONGEST_PATH {
            key = format!("{}…", &key[..key.floor_char_boundary(LONGEST_PATH)]);
        }
        Self { layer: self.layer.clone(), line, last_line: None, key }
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Text(String),
    Whole(i128),
    Real(f64),
    Flag(bool),
    List(Vec<Node>),
    /// Keys are in lower case, in the order first written.
    Table(Vec<(String, Node)>),
    /// Only in the list of edits, where it stands for many items.
    Batch(Arc<Batch>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub item: Item,
    pub origin: Origin,
}

/// A place at which a text goes on after a part of its file was left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seam {
    pub byte: usize,
    /// The line breaks in the file before it.
    pub breaks: usize,
}

#[derive(Default)]
struct Lines<'a> {
    /// The byte at which each starts.
    starts: Vec<usize>,
    seams: &'a [Seam],
}

impl Lines<'_> {
    fn in_text(&self, byte: usize) -> usize {
        self.starts.partition_point(|&start| start <= byte)
    }

    /// The line in the file.
    fn at(&self, byte: usize) -> Option<usize> {
        let passed = &self.seams[..self.seams.partition_point(|seam| seam.byte <= byte)];
        let seam = passed.last().copied().unwrap_or_default();
        let line = seam.breaks + 1 + self.in_text(byte) - self.in_text(seam.byte);
        (!self.starts.is_empty()).then_some(line)
    }
}

impl Node {
    pub fn parse(text: &str, layer: Layer) -> Result<Self> {
        let about = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .unwrap_or_default()
            .trim()
            .into();
        let origin = Origin { layer: Arc::new(Layer { about, ..layer }), ..Origin::default() };
        if let Some(tree) = batches::parse(text, &origin)? {
            return Ok(tree);
        }
        check_room_for_tree(text, &origin)?;
        Self::parse_at(text, origin, &[], 0)
    }

    /// The tree of a whole text, with no batches. The items of its lists are numbered from `first`.
    pub fn parse_at(text: &str, origin: Origin, seams: &[Seam], first: usize) -> Result<Self> {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let lines = Lines { starts: [0].into_iter().chain(breaks).collect(), seams };
        let table = DeTable::parse(text).map_err(|e| {
            let byte = e.span().map(|span| span.start);
            let line = byte.and_then(|byte| lines.at(byte));
            let written =
                byte.and_then(|byte| text.lines().nth(lines.in_text(byte) - 1)).unwrap_or_default();
            Origin { line, ..origin.clone() }.error(crate::text::not_toml(&e, written))
        })?;
        let entries = Self::convert_table(table.into_inner(), &origin, &lines, first)?;
        Ok(Self { item: Item::Table(entries), origin })
    }

    /// One TOML value that is on no line of a file. `None` if `text` is not TOML.
    pub fn parse_value(text: &str, origin: &Origin) -> Option<Result<Self>> {
        Some(Self::convert(DeValue::parse(text).ok()?, origin.clone(), &Lines::default(), 0))
    }

    /// If it is a list, its items are numbered from `first`.
    fn convert(
        value: Spanned<DeValue<'_>>,
        mut origin: Origin,
        lines: &Lines<'_>,
        first: usize,
    ) -> Result<Self> {
        origin.last_line = lines.at(value.span().end.saturating_sub(1));
        let item = match value.into_inner() {
            DeValue::String(text) => Item::Text(text.into()),
            DeValue::Boolean(flag) => Item::Flag(flag),
            DeValue::Integer(n) => {
                let whole = i128::from_str_radix(n.as_str(), n.radix());
                Item::Whole(whole.map_err(|_| origin.error("this number is too large"))?)
            }
            DeValue::Float(n) => Item::Real(n.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Datetime(_) => return Err(origin.error("no key takes a date or a time")),
            DeValue::Array(items) => {
                let convert = |(i, item): (usize, Spanned<DeValue<'_>>)| {
                    let origin = origin.child(&i.to_string(), lines.at(item.span().start));
                    Self::convert(item, origin, lines, 0)
                };
                Item::List((first..).zip(items).map(convert).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Item::Table(Self::convert_table(table, &origin, lines, 0)?),
        };
        Ok(Self { item, origin })
    }

    fn convert_table(
        table: DeTable<'_>,
        origin: &Origin,
        lines: &Lines<'_>,
        first: usize,
    ) -> Result<Vec<(String, Self)>> {
        // No table of a scene has this many keys, and finding one is linear.
        if table.len() > 256 {
            return Err(origin.error("this table has too many keys"));
        }
        let mut written: Vec<_> = table.into_iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let mut entries: Vec<(String, Self)> = Vec::new();
        for (key, value) in written {
            let name = key_name(key.get_ref());
            let origin = origin.child(&name, lines.at(key.span().start));
            let node = Self::convert(value, origin, lines, first)?;
            match entries.iter_mut().find(|(own, _)| *own == name) {
                None => entries.push((name, node)),
                Some((_, earlier)) => earlier.join(node)?,
            }
        }
        Ok(entries)
    }

    /// Joins two tables of one file whose names differ only in spelling.
    fn join(&mut self, other: Self) -> Result<()> {
        let (Item::Table(own), Item::Table(entries)) = (&mut self.item, other.item) else {
            return Err(other.origin.error("this key is given twice, in two spellings"));
        };
        for (name, node) in entries {
            match own.iter_mut().find(|(key, _)| *key == name) {
                Some((_, earlier)) => earlier.join(node)?,
                None => own.push((name, node)),
            }
        }
        Ok(())
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Item::Table(entries) = &self.item { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(own, _)| own == key).map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Item::Table(entries) = &mut self.item else { return None };
        entries.iter_mut().find(|(own, _)| own == key).map(|(_, node)| node)
    }

    /// The value at a key of this table, which is `node` if there was none. `None` if this is no table.
    pub fn get_or_add(&mut self, key: &str, node: Self) -> Option<&mut Self> {
        if let (None, Item::Table(entries)) = (self.get(key).map(drop), &mut self.item) {
            entries.push((key.into(), node));
        }
        self.get_mut(key)
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Item::Table(entries) = &mut self.item else { return None };
        entries.iter().position(|(own, _)| own == key).map(|i| entries.remove(i).1)
    }

    /// Lays `over` on top: tables merge, and other values replace.
    pub fn merge(&mut self, over: Self) {
        self.origin = over.origin;
        match (&mut self.item, over.item) {
            (Item::Table(own), Item::Table(entries)) => {
                for (name, node) in entries {
                    match own.iter_mut().find(|(key, _)| *key == name) {
                        Some((_, under)) => under.merge(node),
                        None => own.push((name, node)),
                    }
                }
            }
            (own, item) => *own = super::variables::in_kind_of(own, item, &self.origin.key),
        }
    }

    pub fn to_toml(&self) -> toml::Value {
        match &self.item {
            Item::Text(text) => text.as_str().into(),
            Item::Whole(n) => i64::try_from(*n).map_or((*n as f64).into(), toml::Value::from),
            Item::Real(n) => (*n).into(),
            Item::Flag(flag) => (*flag).into(),
            Item::List(members) => {
                let mut values = Vec::new();
                for member in members {
                    values.extend(member.unbatched().iter().map(Self::to_toml));
                }
                values.into()
            }
            Item::Batch(batch) => {
                batch.items().iter().map(Self::to_toml).collect::<Vec<_>>().into()
            }
            Item::Table(entries) => toml::Value::Table(
                entries.iter().map(|(key, node)| (key.clone(), node.to_toml())).collect(),
            ),
        }
    }
}

/// Refuses a text if there is no memory for its copies, and for `more` bytes.
pub fn check_room(text: &str, more: u64, origin: &Origin) -> Result<()> {
    memory::check_for("reading it", 12 * text.len() as u64 + more)
        .map_err(|e| e.reworded(|why| origin.say(why)))
}

/// In a tree, a list of digits grows to some hundred times its length.
pub fn check_room_for_tree(text: &str, origin: &Origin) -> Result<()> {
    use TokenKind::*;
    let tokens = toml_parser::Source::new(text).lex().map(|token| match token.kind() {
        Whitespace | Comment | Newline | Comma | Dot | Equals => 80,
        RightSquareBracket | RightCurlyBracket => 80,
        _ => 640,
    });
    check_room(text, tokens.sum(), origin)
}

pub fn key_name(written: &str) -> String {
    let name = written.to_lowercase();
    if name == "color" { "colour".into() } else { name }
}
