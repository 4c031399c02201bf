//! The most central tile: the one from which the farthest tile is nearest.

use std::cmp::Reverse;

use crate::UNREACHABLE;
use crate::flood::Flood;
use crate::graph::Graph;

/// A tree takes two rounds and a room four. The limit keeps odd shapes cheap.
const MAX_ROUNDS: usize = 8;

pub struct Centres<'a> {
    graph: &'a Graph,
    flood: Flood,
    /// Zero outside the piece in hand, which keeps the flood out.
    distances: Vec<u32>,
}

impl<'a> Centres<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, flood: Flood::new(graph), distances: vec![0; graph.cells.len()] }
    }

    /// Guesses the tile that is nearest to the outposts found so far. If no tile is farther from
    /// the guess than they are, it is the centre. Otherwise the farthest is a new outpost.
    pub fn of(&mut self, tiles: &[u32]) -> Option<u32> {
        let (graph, places) = (self.graph, || 0..tiles.len());
        // Most of a jumper's ground is air, to which no move leads.
        let choices = || places().filter(|&i| !graph.can_jump() || graph.rests(tiles[i]));
        let (mut guess, mut to_outposts) = (choices().next()?, vec![0; tiles.len()]);
        for _ in 0..MAX_ROUNDS {
            let from_guess = self.measure(tiles, tiles[guess]);
            let farthest =
                places().max_by_key(|&i| (from_guess[i], Reverse(tiles[i]))).unwrap_or(0);
            if from_guess[farthest] <= to_outposts[guess] {
                break;
            }
            for (most, distance) in to_outposts.iter_mut().zip(self.measure(tiles, tiles[farthest]))
            {
                *most = distance.max(*most);
            }
            guess = choices().min_by_key(|&i| (to_outposts[i], tiles[i]))?;
        }
        Some(tiles[guess])
    }

    /// The distance from `source` to each of `tiles`, without leaving them.
    fn measure(&mut self, tiles: &[u32], source: u32) -> Vec<u32> {
        tiles.iter().for_each(|&tile| self.distances[tile as usize] = UNREACHABLE);
        self.flood.offer(&mut self.distances, source, 0);
        self.flood.both_ways(self.graph, &mut self.distances);
        tiles.iter().map(|&tile| std::mem::take(&mut self.distances[tile as usize])).collect()
    }
}
