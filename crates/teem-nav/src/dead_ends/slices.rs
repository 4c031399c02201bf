//! Finding pockets of any width, by cutting the ground into slices from wall to wall.
//!
//! Slices that touch form a graph with the same loops as the ground, in which a corridor is a
//! chain however wide it is. Peeling its leaves takes away all that leads nowhere. That includes
//! the outer lanes of a wide way, so what is peeled counts as a pocket only behind a mouth: a
//! slice that is narrow for the area behind it.

use crate::graph::Graph;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Rows,
    Columns,
}

struct Slice {
    first_tile: u32,
    /// Where along its row or column it starts.
    start: u32,
    length: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    from: u32,
    to: u32,
    by_pipe: bool,
}

pub struct Slices {
    slices: Vec<Slice>,
    slice_of: Vec<u32>,
    /// In order, and each from both of its ends.
    links: Vec<Link>,
    /// Where each slice's links start.
    first_link: Vec<usize>,
    /// From one tile of a slice to the next.
    stride: u32,
}

/// Ground that hangs together.
#[derive(Default)]
pub struct Piece {
    pub tiles: Vec<u32>,
    pub exits: Vec<u32>,
    pub has_loop: bool,
}

impl Slices {
    pub fn new(graph: &Graph, ground: &[bool], axis: Axis) -> Self {
        let (width, height) = (graph.frame.width, graph.frame.height);
        let (lines, length, stride, line_stride) = match axis {
            Axis::Rows => (height, width, 1, width),
            Axis::Columns => (width, height, width, 1),
        };
        let (mut slices, mut slice_of) = (Vec::<Slice>::new(), vec![NONE; ground.len()]);
        let mut links = Vec::new();
        for (line, start) in (0..lines).flat_map(|line| (0..length).map(move |at| (line, at))) {
            let tile = line * line_stride + start * stride;
            if !ground[tile as usize] {
                continue;
            }
            if start == 0 || !ground[(tile - stride) as usize] {
                slices.push(Slice { first_tile: tile, start, length: 0 });
            }
            let from = slices.len() as u32 - 1;
            slices[from as usize].length += 1;
            slice_of[tile as usize] = from;
            let to = if line == 0 { NONE } else { slice_of[(tile - line_stride) as usize] };
            let link = Link { from, to, by_pipe: false };
            if to != NONE && links.last() != Some(&link) {
                links.push(link);
            }
        }
        for [a, b] in
            pipe_ends(graph).into_iter().map(|ends| ends.map(|end| slice_of[end as usize]))
        {
            links.extend((a != NONE && b != NONE).then_some(Link {
                from: a,
                to: b,
                by_pipe: true,
            }));
        }
        let back = |link: &Link| Link { from: link.to, to: link.from, ..*link };
        let mut links: Vec<_> = links.iter().flat_map(|link| [*link, back(link)]).collect();
        links.sort_unstable();
        let first_of = |slice| links.partition_point(|link| (link.from as usize) < slice);
        let first_link = (0..=slices.len()).map(first_of).collect();
        Self { slices, slice_of, links, first_link, stride }
    }

    pub fn slice_of(&self, tile: u32) -> usize {
        self.slice_of[tile as usize] as usize
    }

    fn links(&self, slice: usize) -> &[Link] {
        &self.links[self.first_link[slice]..self.first_link[slice + 1]]
    }

    /// Whether each slice lies in a pocket.
    pub fn peel(&self, exits: &[u32]) -> Vec<bool> {
        let count = self.slices.len();
        let mut degrees: Vec<_> = (0..count).map(|slice| self.links(slice).len()).collect();
        // An exit leads on, as two more links would.
        exits.iter().for_each(|&exit| degrees[self.slice_of(exit)] += 2);
        let mut leaves: Vec<_> = (0..count).filter(|&slice| degrees[slice] == 1).collect();
        let (mut behind, mut in_pocket) = (vec![0u64; count], vec![false; count]);
        let mut peeled = Vec::new();
        while let Some(leaf) = leaves.pop() {
            degrees[leaf] = 0;
            let stem = self.links(leaf).iter().find(|link| degrees[link.to as usize] > 0);
            let Some(&Link { to, by_pipe, .. }) = stem else { continue };
            let (stem, width) = (to as usize, u64::from(self.slices[leaf].length));
            let area = behind[leaf] + width;
            in_pocket[leaf] = by_pipe || self.slices[leaf].is_mouth(area, &self.slices[stem]);
            // A long pocket must not make a pocket of the wide lane that it opens on.
            behind[stem] += if by_pipe { 1 } else { area.min(width * width) };
            peeled.push((leaf, stem));
            degrees[stem] -= 1;
            leaves.extend((degrees[stem] == 1).then_some(stem));
        }
        peeled.into_iter().rev().for_each(|(leaf, stem)| in_pocket[leaf] |= in_pocket[stem]);
        in_pocket
    }

    /// The pieces that the ground falls into.
    pub fn pieces(&self, exits: &[u32]) -> impl Iterator<Item = Piece> {
        let mut is_exit = vec![false; self.slice_of.len()];
        exits.iter().for_each(|&exit| is_exit[exit as usize] = true);
        let mut seen = vec![false; self.slices.len()];
        (0..self.slices.len()).filter_map(move |first| {
            if std::mem::replace(&mut seen[first], true) {
                return None;
            }
            let (mut piece, mut pending) = (Piece::default(), vec![first]);
            let (mut slices, mut link_ends) = (0, 0);
            while let Some(slice) = pending.pop() {
                let Slice { first_tile, length, .. } = self.slices[slice];
                piece.tiles.extend((0..length).map(|step| first_tile + step * self.stride));
                (slices, link_ends) = (slices + 1, link_ends + self.links(slice).len());
                let others = self.links(slice).iter().map(|link| link.to as usize);
                pending.extend(others.filter(|&other| !std::mem::replace(&mut seen[other], true)));
            }
            piece.exits = piece.tiles.iter().copied().filter(|&t| is_exit[t as usize]).collect();
            piece.has_loop = link_ends / 2 >= slices;
            Some(piece)
        })
    }
}

impl Slice {
    /// What lies behind must be as deep as the slice is wide. Two thirds of that will do for an
    /// alcove, which has a corner on each side of its mouth.
    fn is_mouth(&self, area: u64, stem: &Self) -> bool {
        let is_alcove =
            stem.start < self.start && self.start + self.length < stem.start + stem.length;
        3 * area >= u64::from(self.length).pow(2) * if is_alcove { 2 } else { 3 }
    }
}

/// The pairs of tiles that a pipe joins, each once.
fn pipe_ends(graph: &Graph) -> Vec<[u32; 2]> {
    let mut ends: Vec<_> =
        graph.pipes.iter().map(|pipe| [pipe.from.min(pipe.to), pipe.from.max(pipe.to)]).collect();
    ends.sort_unstable();
    ends.dedup();
    ends
}
