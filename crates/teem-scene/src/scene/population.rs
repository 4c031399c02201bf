//! Who is alive at the start: `count`, `place`, `budget` and a map's ants.

use super::document::Node;
use super::map::Drawing;
use super::schema::{BUDGET, COUNT, MAX_CREATURES, PLACE};
use super::section::Section;
use super::{Place, Population};
use crate::Result;
use crate::tables::Tables;

/// The population of the species at `index`, and its budget.
///
/// Where two keys disagree, the one from the later layer wins. An absent key has the rank `None`,
/// which is below every other.
pub fn read(
    section: Section<'_>,
    index: usize,
    map: Option<&Drawing>,
    tables: &Tables,
) -> Result<(Population, u32)> {
    let rank = |node: Option<&Node>| node.map(|node| node.origin.rank());
    let map_rank = |map: Option<&Drawing>| map.map(|map| map.origin.rank());
    let (mut count, budget) = (section.number(&COUNT)?, section.number(&BUDGET)?);
    let (counted, placed) = (section.get(&COUNT), section.get(&PLACE));
    let counted =
        counted.filter(|_| rank(counted) >= map_rank(map) && rank(counted) > rank(placed));
    let placed = placed.filter(|_| counted.is_none());
    let places = placed.map_or(Ok(Vec::new()), |list| read_places(list, tables))?;
    let drawn = map.filter(|map| map.ant_species == index && !map.ants.is_empty());
    let exact = (places.len() + drawn.map_or(0, |map| map.ants.len())) as u32;

    let budgeted = section.get(&BUDGET);
    if rank(budgeted) > rank(counted) {
        count = count.min(budget.saturating_sub(exact));
    }
    let alive = exact + counted.map_or(0, |_| count);
    let may_grow = rank(budgeted) < rank(counted).max(rank(placed)).max(map_rank(drawn));
    if let Some(node) = budgeted.filter(|_| alive > budget && !may_grow) {
        let why = format!("a budget of {budget} is less than the {alive} alive at the start");
        return Err(node.origin.error(why));
    }
    let scattered = counted.map(|node| (count, node.origin.clone()));
    // A herd that is told later to have so many members needs the room for them too.
    let members = section
        .0
        .map_or(&[][..], Node::entries)
        .iter()
        .filter_map(|(_, drive)| drive.get("members"));
    let members =
        members.filter(|&node| rank(Some(node)) > rank(budgeted)).filter_map(Node::as_real);
    let budget = members.fold(budget, |budget, members| budget.max(members as u32));
    Ok((Population { scattered, placed: places }, budget.max(alive.min(MAX_CREATURES))))
}

fn read_places(list: &Node, tables: &Tables) -> Result<Vec<Place>> {
    let read = |node: &Node| {
        Section::with_names(Some(node), ["at", "velocity"].into_iter())?;
        let at = node.get("at").ok_or_else(|| node.origin.error("a place needs `at = [x, y]`"))?;
        let [width, height, depth] = tables.sides();
        let (x, y, z) = parts(at, depth)?;
        let z = z.map_or(Ok(0), |z| coordinate(z, depth))?;
        let at = [coordinate(x, width)?, coordinate(y, height)?, z];
        let speed = |part: &Node| {
            Ok((part.real(-32.0, 32.0, "-32 to 32 (cells a tick)")? * 65_536.0).round() as i32)
        };
        let velocity = node.get("velocity").map(|velocity| {
            let (x, y, z) = parts(velocity, depth)?;
            Ok([speed(x)?, speed(y)?, z.map_or(Ok(0), speed)?])
        });
        Ok(Place { origin: node.origin.clone(), at, velocity: velocity.transpose()? })
    };
    list.list("a list of tables such as { at = [x, y] }")?.iter().map(read).collect()
}

/// A vector's x, y and z. In a flat world it has no z, or one of 0.
fn parts(vector: &Node, depth: u32) -> Result<(&Node, &Node, Option<&Node>)> {
    let form = if depth == 0 { "[x, y]" } else { "[x, y, z]" };
    match vector.list(form)? {
        [x, y] => Ok((x, y, None)),
        [x, y, z] if depth != 0 => Ok((x, y, Some(z))),
        [x, y, z] => z.real(0.0, 0.0, "0 to 0: this view is flat").map(|_| (x, y, None)),
        _ => Err(vector.expected(form)),
    }
}

fn coordinate(node: &Node, size: u32) -> Result<u32> {
    let range = format!("0 to under {size} (cells)");
    Ok((node.real(0.0, f64::from(size).next_down(), &range)? * 65_536.0) as u32)
}
