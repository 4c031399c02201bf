//! One template's maps as the words that the rules read.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use teem_nav::{Beacon, Level, Maps, Point, Template, Tile, UNREACHABLE};
use teem_rules::pather::TEMPLATES;
use teem_rules::pather::estimate::pather_estimate::open_cost;
use teem_rules::pather::map_table::pather_map_table::*;
use teem_rules::pather::record::pather_record::{
    DEAREST_JUMP, DIAGONAL_COST, FALL_COST, STRAIGHT_COST,
};
use teem_rules::world::access::{way_x, way_y};

use super::survey::unmappable;
use super::tile;
use teem_scene::Result;

/// What the default recipe gives: beacons unless there are more exits, spare ones, and hubs.
const BEACONS: usize = 16;
const SPARE_BEACONS: usize = 4;
const HUBS: usize = 8;

/// Any template's maps can be one-way if a shortcut is, but only a runner's are as a rule.
pub fn most_row_words(template: &Template, exits: usize) -> u64 {
    let ways = if gait_of(template) == TEMPLATE_RUNNER { 2 } else { 1 };
    (TILE_INWARD as usize + ways * BEACONS.max(exits + SPARE_BEACONS) + HUBS) as u64
}

/// The position in `TEMPLATES` of the one that it extends.
fn gait_of(template: &Template) -> u32 {
    TEMPLATES.iter().take_while(|&&name| name != template.extends()).count() as u32
}

/// Where a template's words are in the plan.
#[derive(Default)]
pub struct MapTable {
    pub start: usize,
    rows: usize,
    row_words: usize,
    /// For each tile that has any, the least cost of a far move that is no jump.
    shortcuts: BTreeMap<Point, u32>,
}

/// The maps whose readings follow the named words of a row.
fn readings(maps: &Maps) -> Vec<&[u32]> {
    let beacons = maps.beacons();
    let is_two_way = beacons.iter().all(|beacon| std::ptr::eq(beacon.inward(), beacon.outward()));
    let outward = if is_two_way { &[] } else { beacons };
    beacons
        .iter()
        .map(Beacon::inward)
        .chain(outward.iter().map(Beacon::outward))
        .chain(maps.costs_to_hubs())
        .collect()
}

impl MapTable {
    pub fn append(
        words: &mut Vec<u32>,
        far_moves: &mut Vec<u32>,
        level: &Level,
        maps: &Maps,
    ) -> Result<Self> {
        let hubs = maps.dead_ends().expect("the recipe has them").hubs();
        let (beacons, exits, start) = (maps.beacons(), level.exits().len(), words.len());
        words.resize(start + MAP_TABLE_GOAL_TILES as usize, 0);
        words.extend(beacons[..exits].iter().map(Beacon::at).chain(hubs.iter().copied()).map(tile));
        let (rows, row_words) = (words.len(), TILE_INWARD as usize + readings(maps).len());
        for (word, value) in [
            (MAP_TABLE_TEMPLATE, gait_of(maps.template()) as usize),
            (MAP_TABLE_ROWS, rows),
            (MAP_TABLE_ROW_WORDS, row_words),
            (MAP_TABLE_EXITS, exits),
            (MAP_TABLE_GOALS, exits + hubs.len()),
            (MAP_TABLE_BEACONS, beacons.len()),
            (MAP_TABLE_OUTWARD, row_words - hubs.len() - beacons.len()),
            (MAP_TABLE_HUBS, row_words - hubs.len()),
        ] {
            words[start + word as usize] = value as u32;
        }
        words.resize(rows + level.tiles().len() * row_words, 0);
        let mut table = Self { start, rows, row_words, shortcuts: BTreeMap::new() };
        table.write_rows(words, far_moves, level, maps, places(level)).map(|()| table)
    }

    /// Whether its rows are as long as those of these maps. A one-way move lengthens them.
    pub fn fits(&self, maps: &Maps) -> bool {
        self.row_words == TILE_INWARD as usize + readings(maps).len()
    }

    fn row_of(&self, level: &Level, [x, y]: Point) -> Range<usize> {
        let first =
            self.rows + (y as usize * level.size()[0] as usize + x as usize) * self.row_words;
        first..first + self.row_words
    }

    /// Writes the rows of these tiles again, and gives the words of all that may have changed, in order.
    pub fn rewrite(
        &mut self,
        words: &mut [u32],
        far_moves: &mut Vec<u32>,
        level: &Level,
        maps: &Maps,
        mut tiles: Vec<Point>,
    ) -> Result<Vec<Range<usize>>> {
        // Any of them may have a new shore.
        tiles.extend(
            places(level)
                .zip(level.tiles())
                .filter(|(_, kind)| **kind == Tile::Water)
                .map(|(at, _)| at),
        );
        tiles.sort_by_key(|&[x, y]| [y, x]);
        self.write_rows(words, far_moves, level, maps, tiles.iter().copied())?;
        Ok(tiles.into_iter().map(|at| self.row_of(level, at)).collect())
    }

    fn write_rows(
        &mut self,
        words: &mut [u32],
        far_moves: &mut Vec<u32>,
        level: &Level,
        maps: &Maps,
        tiles: impl Iterator<Item = Point>,
    ) -> Result<()> {
        let (template, shores, readings) =
            (gait_of(maps.template()), shores(level, maps), readings(maps));
        let (exits, depths) = (
            &readings[..level.exits().len()],
            maps.dead_ends().expect("the recipe has them").depths(),
        );
        let goals: Vec<_> = exits.iter().copied().chain(maps.costs_to_hubs()).collect();
        let ends: Vec<_> =
            level.shortcuts().iter().flat_map(|shortcut| shortcut.ends()).map(tile).collect();
        for at @ [x, y] in tiles {
            let i = y as usize * level.size()[0] as usize + x as usize;
            let (named, rest) = words[self.row_of(level, at)].split_at_mut(TILE_INWARD as usize);
            rest.iter_mut().zip(&readings).for_each(|(word, map)| *word = map[i]);
            self.shortcuts.remove(&at);
            if level.tiles()[i] == Tile::Solid {
                // A tile that has been dug out since is unknown: nothing leads to or from it.
                named.copy_from_slice(&[0, UNREACHABLE, 0, 0]);
                continue;
            }
            let flag = |flag: u32, holds: bool| if holds { flag } else { 0 };
            let (first, shore) =
                (far_moves.len() as u32, shores.get(i).filter(|_| level.tiles()[i] == Tile::Water));
            let (moves, cheapest) = shore
                .map_or_else(|| moves_from(maps, at, far_moves), |_| Ok((TILE_TOO_DEEP, None)))?;
            self.shortcuts.extend(cheapest.map(|cost| (at, cost)));
            let moves = moves
                | flag(TILE_BEARS, maps.can_rest(at))
                | flag(TILE_TRAPS, goals.iter().all(|goal| goal[i] == UNREACHABLE))
                | flag(TILE_EXIT, exits.iter().any(|exit| exit[i] == 0));
            let to_shortcut = ends.iter().map(|&end| open_cost(template, tile(at), end)).min();
            named.copy_from_slice(&[
                moves,
                depths[i],
                to_shortcut.unwrap_or(0),
                shore.copied().unwrap_or(first),
            ]);
        }
        Ok(())
    }

    /// Fills in the words that depend on all rows, given the address of the far moves. Tells where they are.
    pub fn finish(&self, words: &mut [u32], far_moves: usize) -> Range<usize> {
        words[self.start + MAP_TABLE_FAR_MOVES as usize] = far_moves as u32;
        words[self.start + MAP_TABLE_CHEAPEST as usize] =
            self.shortcuts.values().copied().min().unwrap_or(CUT_OFF / 2);
        self.start..self.rows
    }
}

/// In reading order.
fn places(level: &Level) -> impl Iterator<Item = Point> + Clone + use<> {
    let [width, height] = level.size().map(|side| side as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// For each tile, the nearest that bears. It is empty unless there is water to be kept out of.
fn shores(level: &Level, maps: &Maps) -> Vec<u32> {
    if maps.template().swims() || !level.tiles().contains(&Tile::Water) {
        return Vec::new();
    }
    let (width, places) = (level.size()[0] as i32, places(level));
    let mut shores: Vec<_> = places.clone().map(|at| maps.can_rest(at).then(|| tile(at))).collect();
    let mut front: VecDeque<_> = places.clone().filter(|&at| maps.can_rest(at)).collect();
    let slot = |[x, y]: Point| (y * width + x) as usize;
    while let Some(at @ [x, y]) = front.pop_front() {
        for next in [[x, y + 1], [x - 1, y], [x + 1, y], [x, y - 1]] {
            if level.check_open(next).is_ok() && shores[slot(next)].is_none() {
                shores[slot(next)] = shores[slot(at)];
                front.push_back(next);
            }
        }
    }
    // In a flooded cave there is nowhere to go.
    shores.into_iter().zip(places).map(|(shore, at)| shore.unwrap_or(tile(at))).collect()
}

/// The part of `TILE_MOVES` that tells a tile's moves, and the cost of its cheapest shortcut. Its far moves
/// are added to the list.
fn moves_from(maps: &Maps, at @ [x, y]: Point, far: &mut Vec<u32>) -> Result<(u32, Option<u32>)> {
    let (mut moves, mut others, mut cheapest) = (0, Vec::new(), None);
    for (to, cost) in maps.moves(at).map_err(unmappable)? {
        let cost = cost.units() as u32;
        let heading = (0..8).find(|&n| [x + way_x(n), y + way_y(n)] == to);
        match (heading.filter(|n| moves >> n & 1 == 0), cost) {
            (Some(HEADING_DOWN), FALL_COST) => moves |= 1 << HEADING_DOWN | TILE_FALLS,
            (Some(n @ (0 | 2 | 4 | 6)), STRAIGHT_COST) => moves |= 1 << n,
            (Some(n @ (1 | 3 | 5 | 7)), DIAGONAL_COST) => moves |= 1 << n,
            _ => others.push((to, cost)),
        }
    }
    let (mut arcs, first_arc) = (Vec::new(), far.len() + 3 * others.len());
    for &(to, cost) in &others {
        // A shortcut that lies beside a cheaper jump is no use, and is flown as that jump is.
        let may_jump =
            maps.template().jump().is_some() && cost < DEAREST_JUMP && cost > DIAGONAL_COST;
        let arc = maps.arc(at, to).map_err(unmappable)?.filter(|_| may_jump);
        far.extend([tile(to), cost, arc.as_ref().map_or(0, |_| (first_arc + arcs.len()) as u32)]);
        match arc {
            Some(arc) => {
                arcs.extend([arc.len() as u32 - 1].into_iter().chain(arc.into_iter().map(tile)))
            }
            None => cheapest = cheapest.into_iter().chain([cost]).min(),
        }
    }
    far.extend(arcs);
    Ok((moves | (others.len() as u32) << 13, cheapest))
}

#[cfg(test)]
mod tests {
    use teem_rules::pather::estimate::pather_estimate::trip_estimate;

    use super::*;
    use crate::planners::pathers::survey::bake;
    use crate::state::View;
    use teem_scene::Scene;

    /// The rule has its own copy of the estimate, and its own form of the moves.
    #[test]
    fn the_plan_has_the_moves_of_the_maps_and_never_overestimates() {
        let text = "E..|..#..1\n.##|#.#.##\n1..|..#..E\n#.###...#.\n#...#.#.#.";
        let level = Level::from_text(text).unwrap();
        let scene = Scene::from_toml(&format!("world.map = '''{text}'''")).unwrap();
        let open: Vec<_> =
            (0..50).map(|i| [i % 10, i / 10]).filter(|&at| level.check_open(at).is_ok()).collect();
        let frog = Template::runner().with_jump(teem_nav::Jump { height: 2, distance: 3 }).unwrap();
        for template in scene.templates().iter().chain([&frog]) {
            let name = template.name();
            let (maps, mut words) = (bake(&level, template, true).unwrap(), vec![0, 0, 3]);
            let mut far_moves = Vec::new();
            let table = MapTable::append(&mut words, &mut far_moves, &level, &maps).unwrap();
            let end = words.len();
            table.finish(&mut words, end);
            words.extend(far_moves);
            let plans = vec![words; teem_rules::world::access::PLANS as usize];
            let mut view = View::of_tables(scene.tables());
            view.plans = &plans;
            let map_table = map_table_of(&view, 0);
            for &a in &open {
                let bits = tile_word(&view, map_table, tile(a), TILE_MOVES);
                let passages = (0..passage_count(bits))
                    .map(|n| passage_from(&view, map_table, tile(a), bits, n));
                let mut planned: Vec<_> =
                    passages.filter(|p| p.cost != 0).map(|p| (p.tile, p.cost)).collect();
                let mut known: Vec<_> = maps
                    .moves(a)
                    .unwrap()
                    .iter()
                    .map(|&(to, cost)| (tile(to), cost.units() as u32))
                    .collect();
                planned.sort_unstable();
                known.sort_unstable();
                assert_eq!(planned, known, "{name} at {a:?}");
                for &b in &open {
                    let estimate =
                        u64::from(trip_estimate(&view, map_table, tile(a), tile(b), CUT_OFF));
                    let units =
                        |cost: Option<teem_nav::Cost>| cost.map_or(CUT_OFF.into(), |c| c.units());
                    let least =
                        maps.differences(a, b).unwrap().into_iter().map(units).max().unwrap();
                    let most = units(maps.path(a, b).unwrap().map(|path| path.cost));
                    assert!((least..=most).contains(&estimate), "{name} from {a:?} to {b:?}");
                }
            }
        }
    }
}
