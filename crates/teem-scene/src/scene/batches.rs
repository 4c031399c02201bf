//! A long list of edits stays text, in batches, each of which is parsed whenever it is read.
//!
//! As a tree, TOML takes some tens of times its length, and the `toml` crate parses only whole texts.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use toml_parser::lexer::TokenKind;

use super::document::{Item, Node, Origin, Seam, check_room, check_room_for_tree};
use super::schema::EDIT;
use crate::Result;

/// A batch ends with the edit that takes it past this. A shorter list is left in the tree.
const BATCH_BYTES: usize = 16 << 10;
/// At most what an edit takes once it is checked, with its text for a save and a notice.
const EDIT_BYTES: u64 = 512;
const HEADER: &str = "[[edit]]";

/// Some items of the list, as a TOML document that has only them.
#[derive(Debug)]
pub struct Batch {
    text: String,
    /// The line breaks in the file before it, and the position in the list of its first item.
    breaks: usize,
    first: usize,
    count: usize,
    /// That of the whole document.
    root: Origin,
}

/// Where a batch was written.
struct Cut {
    range: Range<usize>,
    /// Whether it is a part of `edit = […]`, and not a run of tables.
    is_inline: bool,
}

impl Batch {
    fn parse(&self) -> Option<Vec<Node>> {
        let seams = [Seam { byte: 0, breaks: self.breaks }];
        let mut tree = Node::parse_at(&self.text, self.root.clone(), &seams, self.first).ok()?;
        if let Item::List(items) = tree.remove(EDIT.name)?.item { Some(items) } else { None }
    }

    pub fn items(&self) -> Vec<Node> {
        self.parse().expect("it was parsed when it was cut out")
    }
}

/// The tree of a text with many edits. `None` if it has few, or if anything is wrong or unusual in
/// it: parsing it whole then gives the tree, or the first error.
pub fn parse(text: &str, root: &Origin) -> Result<Option<Node>> {
    let cuts = if text.len() > BATCH_BYTES { find_cuts(text) } else { Vec::new() };
    if cuts.iter().map(|cut| cut.range.len()).sum::<usize>() <= BATCH_BYTES {
        return Ok(None);
    }
    // In the rest of the text, each batch leaves an empty table.
    let (mut rest, mut seams, mut batches) = (String::new(), Vec::new(), Vec::new());
    let (mut done, mut breaks, mut first) = (0, 0, 0);
    for Cut { range, is_inline } in cuts {
        let (before, written) = (&text[done..range.start], &text[range.clone()]);
        breaks += before.matches('\n').count();
        let text = if is_inline { format!("{}=[{written}]", EDIT.name) } else { written.into() };
        check_room_for_tree(&text, root)?;
        let batch = Batch { text, breaks, first, count: 0, root: root.clone() };
        let Some(count) = batch.parse().map(|items| items.len()) else { return Ok(None) };
        batches.push(Batch { count, ..batch });

        (done, breaks, first) = (range.end, breaks + written.matches('\n').count(), first + count);
        rest += before;
        rest.extend(if is_inline { ["{}", ","] } else { [HEADER, "\n"] });
        seams.push(Seam { byte: rest.len(), breaks });
    }
    rest += &text[done..];
    check_room(text, EDIT_BYTES * first as u64, root)?;
    check_room_for_tree(&rest, root)?;
    let tree = Node::parse_at(&rest, root.clone(), &seams, 0).ok();
    Ok(tree.and_then(|tree| put_back(tree, batches)))
}

/// `None` unless the list has the empty tables and no more. `[edit.more]` would add to one, say.
fn put_back(mut tree: Node, batches: Vec<Batch>) -> Option<Node> {
    let Item::List(items) = &mut tree.get_mut(EDIT.name)?.item else { return None };
    let is_empty = |item: &Node| item.table().is_ok_and(|keys| keys.is_empty());
    if items.len() != batches.len() || !items.iter().all(is_empty) {
        return None;
    }
    for (node, batch) in items.iter_mut().zip(batches) {
        node.item = Item::Batch(Arc::new(batch));
    }
    Some(tree)
}

fn find_cuts(text: &str) -> Vec<Cut> {
    use TokenKind::*;
    let (mut cuts, mut open) = (Vec::new(), None::<Cut>);
    let (mut depth, mut first_of_line, mut is_in_root) = (0_usize, None, true);
    // Ends the open cut, and perhaps starts another.
    let mut cut_at = |open: &mut Option<Cut>, at: usize, next: Option<bool>| {
        let next = next.map(|is_inline| Cut { range: at..at, is_inline });
        let ended = std::mem::replace(open, next);
        cuts.extend(ended.map(|cut| Cut { range: cut.range.start..at, ..cut }));
    };
    for token in toml_parser::Source::new(text).lex().filter(|token| token.kind() != Whitespace) {
        let (start, end) = (token.span().start(), token.span().end());
        let first = first_of_line.get_or_insert(start..end).clone();
        let is_inline = open.as_ref().is_some_and(|cut| cut.is_inline);
        let has_room = open.as_ref().is_some_and(|cut| start - cut.range.start < BATCH_BYTES);
        match (token.kind(), depth) {
            (Newline, _) => first_of_line = None,
            (LeftSquareBracket, 0) if first.start == start => {
                let is_edit = text[start..].starts_with(HEADER);
                if !(is_edit && has_room) {
                    cut_at(&mut open, start, is_edit.then_some(false));
                }
                is_in_root = false;
            }
            (LeftSquareBracket, 0) if is_in_root && &text[first] == EDIT.name => {
                cut_at(&mut open, end, Some(true));
            }
            (Comma, 1) if is_inline && !has_room => cut_at(&mut open, end, Some(true)),
            (RightSquareBracket | RightCurlyBracket, 1) if is_inline => {
                cut_at(&mut open, start, None);
            }
            _ => {}
        }
        match token.kind() {
            LeftSquareBracket | LeftCurlyBracket => depth += 1,
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    cut_at(&mut open, text.len(), None);
    cuts
}

impl Node {
    /// The items that this member of a list stands for: itself, unless it is a batch.
    pub fn unbatched(&self) -> Cow<'_, [Self]> {
        match &self.item {
            Item::Batch(batch) => batch.items().into(),
            _ => std::slice::from_ref(self).into(),
        }
    }

    /// How many those are.
    pub fn item_count(&self) -> usize {
        if let Item::Batch(batch) = &self.item { batch.count } else { 1 }
    }

    /// As a TOML document. A list in batches comes last, and is written a batch at a time.
    pub fn into_text(mut self) -> Result<String> {
        let is_batch = |node: &Self| matches!(node.item, Item::Batch(_));
        let edits = self.get(EDIT.name).and_then(|edits| edits.list("").ok()).unwrap_or_default();
        let edits = if edits.iter().any(is_batch) { self.remove(EDIT.name) } else { None };
        let write = |value: toml::Value| toml::to_string(&value).map_err(|e| self.origin.error(e));
        let mut text = write(self.to_toml())?;
        for member in edits.iter().flat_map(|edits| edits.list("").unwrap_or_default()) {
            let items: Vec<_> = member.unbatched().iter().map(Self::to_toml).collect();
            if !items.is_empty() {
                let list = toml::Table::from_iter([(EDIT.name.to_owned(), items.into())]);
                text.extend(["\n", &write(list.into())?]);
            }
        }
        Ok(text)
    }
}

/// The item at a position of a list. If it is in a batch, that batch's items take its place.
pub fn item_mut(members: &mut Vec<Node>, mut position: usize) -> Option<&mut Node> {
    let mut member = 0;
    while position >= members.get(member)?.item_count() {
        position -= members[member].item_count();
        member += 1;
    }
    if let Item::Batch(batch) = &members[member].item {
        let items = batch.items();
        members.splice(member..=member, items);
    }
    members.get_mut(member + position)
}

#[cfg(test)]
mod tests;
