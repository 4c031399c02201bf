//! The way to a moment of a history, which tells how two moments are related.

/// Only those of one [`History`](super::History) can be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineage {
    pub(super) tick: u64,
    /// The serial number and the tick of each command that has been obeyed.
    pub(super) commands: Vec<(u64, u64)>,
}

impl Lineage {
    /// Whether the other moment is this one, or comes of it.
    pub fn leads_to(&self, other: &Self) -> bool {
        self.beyond(other) == (0, 0)
    }

    /// The commands and the ticks since its way parted from the other's.
    pub fn beyond(&self, other: &Self) -> (usize, u64) {
        let pairs = self.commands.iter().zip(&other.commands);
        let shared = pairs.take_while(|(own, others)| own == others).count();
        let leaves = |way: &Self| way.commands.get(shared).map_or(way.tick, |&(_, tick)| tick);
        (self.commands.len() - shared, self.tick - leaves(self).min(leaves(other)))
    }
}
