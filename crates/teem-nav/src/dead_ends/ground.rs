//! Where a creature can be, and which part of that hangs together as ground.

use crate::UNREACHABLE;
use crate::flood;
use crate::graph::{Arcs, Graph, SOLID, Way};

/// Where a creature can stand, and the air that it can fall through from there or from a jump.
pub fn visited(graph: &Graph) -> Vec<bool> {
    let mut starts: Vec<_> = graph.tiles().map(|tile| graph.rests(tile)).collect();
    if graph.symmetric {
        return starts;
    }
    add_arcs(graph, &mut starts, |_, _| true);
    let starts = graph.tiles().filter(|&tile| starts[tile as usize] && graph.is_usable(tile));
    let reached = flood::from_sources(graph, Way::Forward, starts);
    reached.into_iter().map(|reading| reading != UNREACHABLE).collect()
}

/// Leaves out where one-way moves cut a creature off from every exit of its region.
pub fn without_traps(graph: &Graph, visited: &[bool], exits: &[u32]) -> Vec<bool> {
    if graph.symmetric {
        return visited.to_vec();
    }
    let (regions, mut has_exit) = (graph.regions(), vec![false; visited.len()]);
    exits.iter().for_each(|&exit| has_exit[regions[exit as usize] as usize] = true);
    let to_exit = flood::from_sources(graph, Way::Backward, exits.iter().copied());
    let is_trap = |tile: usize| has_exit[regions[tile] as usize] && to_exit[tile] == UNREACHABLE;
    (0..visited.len()).map(|tile| visited[tile] && !is_trap(tile)).collect()
}

/// The ground with the air that a jumper passes between two of its tiles. That air may lie over a
/// pit, and still joins the pit's two sides.
pub fn with_bridges(graph: &Graph, ground: &[bool]) -> Vec<bool> {
    let mut joined = ground.to_vec();
    if !graph.can_jump() {
        return joined;
    }
    let is_ground = |tile: u32| ground[tile as usize];
    add_arcs(graph, &mut joined, |from, to| is_ground(from) && is_ground(to));
    for from in graph.tiles().filter(|&tile| is_ground(tile)) {
        for (to, _) in (4..8).filter_map(|diagonal| graph.step(Way::Forward, from, diagonal)) {
            let ([x, y], [to_x, to_y]) = (graph.frame.point(from), graph.frame.point(to));
            let corners = [[x, to_y], [to_x, y]].map(|at| graph.frame.index(at));
            let open = corners.into_iter().flatten().find(|&tile| !graph.is(tile, SOLID));
            if let Some(corner) = open.filter(|_| is_ground(to)) {
                joined[corner as usize] = true;
            }
        }
    }
    joined
}

/// Marks the places of the chosen jumps, with the corner under each slanting step.
fn add_arcs(graph: &Graph, marks: &mut [bool], is_chosen: impl Fn(u32, u32) -> bool) {
    let Some(mut arcs) = Arcs::new(graph) else { return };
    let mut jumps: Vec<_> = graph.jumps.iter().filter(|it| is_chosen(it.from, it.to)).collect();
    // Jumps from one tile to one side share a sweep.
    jumps.sort_by_key(|jump| (jump.from, jump.to % graph.frame.width));
    for jump in jumps {
        let arc = arcs.trace(graph.frame.point(jump.from), graph.frame.point(jump.to));
        for pair in arc.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            let corner = if to[1] < from[1] { [to[0], from[1]] } else { [from[0], to[1]] };
            for tile in [to, corner].into_iter().filter_map(|at| graph.frame.index(at)) {
                marks[tile as usize] = true;
            }
        }
    }
}
