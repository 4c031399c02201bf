//! Telling whether two scenes are the same.

use xxhash_rust::xxh3::Xxh3;

use super::Scene;
use super::document::{Item, Node};
use crate::command::Stamped;

impl Scene {
    /// A hash of what it was read from. Comments, paths and the defaults do not count, so it is
    /// the same on another machine and in a later release.
    pub fn digest(&self) -> u64 {
        let (source, mut hash) = (&self.0.source, Xxh3::new());
        add(&mut hash, &source.document);
        source.saved.iter().for_each(|saved| hash.update(saved.checksum()));
        for Stamped { tick, command } in source.script.commands.iter() {
            hash.update(&serde_json::to_vec(&(tick, command)).unwrap_or_default());
        }
        hash.update(&source.map_file_bytes(self.materials()));
        hash.digest()
    }
}

/// The layer that a value is in counts, since it settles some disputes between keys.
fn add(hash: &mut Xxh3, node: &Node) {
    let (value, within) = match &node.item {
        _ if node.origin.rank() == 0 => return,
        Item::Batch(batch) => return batch.items().iter().for_each(|node| add(hash, node)),
        Item::Table(entries) => ("{}".into(), entries.iter().map(|(_, node)| node).collect()),
        Item::List(items) => ("[]".into(), items.iter().collect()),
        Item::Text(text) => (format!("'{text}'"), Vec::new()),
        Item::Whole(n) => (n.to_string(), Vec::new()),
        Item::Real(n) => (n.to_string(), Vec::new()),
        Item::Flag(flag) => (flag.to_string(), Vec::new()),
    };
    hash.update(format!("{} {} {value}\0", node.origin.rank(), node.origin.key).as_bytes());
    within.into_iter().for_each(|node| add(hash, node));
}
