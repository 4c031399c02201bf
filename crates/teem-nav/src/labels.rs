//! A search's notes on each node, which can be cleared without touching them.

#[derive(Default)]
pub struct Labels<T> {
    /// Each with the number of the search that wrote it.
    entries: Vec<(u32, T)>,
    search: u32,
}

impl<T: Copy + Default> Labels<T> {
    /// Starts a search over this many nodes.
    pub fn clear(&mut self, nodes: usize) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        self.search += 1;
        if self.entries.len() < nodes {
            self.entries.resize(nodes, Default::default());
        }
    }

    #[inline]
    pub fn get(&self, node: u32) -> Option<T> {
        let (search, label) = self.entries[node as usize];
        (search == self.search).then_some(label)
    }

    /// The label of a node that is known to have one.
    #[inline]
    pub fn at(&self, node: u32) -> T {
        self.entries[node as usize].1
    }

    #[inline]
    pub fn set(&mut self, node: u32, label: T) {
        self.entries[node as usize] = (self.search, label);
    }
}
