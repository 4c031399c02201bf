//! Random levels, with one-way moves, uneven costs, shortcuts and islands.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use teem_nav::{Jump, Level, Point, Recipe, Shortcut, Template, Tile};

use crate::support::*;

const MUD: Tile = Tile::Terrain(0);
const ROAD: Tile = Tile::Terrain(1);
pub const LAVA: Tile = Tile::Terrain(2);

/// The same cases in every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases =
        if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Fill(Index, [i32; 2], Tile),
    Exit(Index),
    Shortcut([Index; 2], f64, bool),
    RemoveExit,
    RemoveShortcuts,
}

impl Edit {
    pub fn apply(&self, level: &mut Level) {
        let (all, open): (Vec<_>, _) = (points(level).collect(), open_tiles(level));
        match *self {
            Self::Fill(ref at, [width, height], tile) => {
                let [left, top] = *at.get(&all);
                let covers = |&&[x, y]: &&Point| {
                    (0..width).contains(&(x - left)) && (0..height).contains(&(y - top))
                };
                all.iter().filter(covers).for_each(|&at| level.set_tile(at, tile).unwrap());
            }
            _ if open.is_empty() => {}
            Self::Exit(ref at) => level.add_exit(*at.get(&open)).unwrap(),
            Self::Shortcut(ref ends, cost, one_way) => {
                let [from, to] = ends.each_ref().map(|end| *end.get(&open));
                let shortcut = Shortcut::new(from, to).with_cost(cost).unwrap();
                if from != to {
                    level
                        .add_shortcut(if one_way { shortcut.one_way() } else { shortcut })
                        .unwrap();
                }
            }
            Self::RemoveExit => {
                let first = level.exits().first().copied();
                level.retain_exits(|exit| Some(exit) != first);
            }
            Self::RemoveShortcuts => level.retain_shortcuts(|_| false),
        }
    }
}

fn tile() -> impl Strategy<Value = Tile> {
    let others = vec![Tile::Open, Tile::Pole, Tile::Platform, Tile::Water, MUD, ROAD, LAVA];
    prop_oneof![1 => Just(Tile::Solid), 3 => prop::sample::select(others)]
}

/// A change of one tile.
pub fn door() -> impl Strategy<Value = Edit> {
    let tile = prop_oneof![Just(Tile::Solid), Just(Tile::Open), tile()];
    (any::<Index>(), tile).prop_map(|(at, tile)| Edit::Fill(at, [1, 1], tile))
}

fn fill() -> impl Strategy<Value = Edit> {
    // Long walls cut islands off.
    let size = prop_oneof![[1..4, 1..4], [1..2, 1..30], [1..30, 1..2]];
    (any::<Index>(), size, tile()).prop_map(|(at, size, tile)| Edit::Fill(at, size, tile))
}

fn shortcut(one_way: impl Strategy<Value = bool>) -> impl Strategy<Value = Edit> {
    let cost = prop::sample::select(vec![0.01, 1.0, 3.0, 3.0, 80.0]);
    (any::<[Index; 2]>(), cost, one_way)
        .prop_map(|(ends, cost, one)| Edit::Shortcut(ends, cost, one))
}

pub fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        6 => fill(),
        1 => any::<Index>().prop_map(Edit::Exit),
        1 => shortcut(any::<bool>()),
        1 => Just(Edit::RemoveExit),
        1 => Just(Edit::RemoveShortcuts),
    ]
}

fn level_of(side: u32, one_way: impl Strategy<Value = bool>) -> impl Strategy<Value = Level> {
    let ground = ([1..side, 1..side], prop_oneof![0..8u64, 0..45u64], any::<u64>(), [-9..9, -9..9]);
    let exits = vec(any::<Index>().prop_map(Edit::Exit), 0..4);
    (ground, vec(fill(), 0..10), exits, vec(shortcut(one_way), 0..4)).prop_map(
        |((size, percent, seed, origin), fills, exits, shortcuts)| {
            let ground = scattered(size, percent, seed);
            let tile = |[x, y]: Point| ground.tile([x - origin[0], y - origin[1]]).unwrap();
            let mut level = Level::from_fn_at(origin, size, tile).unwrap();
            [fills, exits, shortcuts].concat().iter().for_each(|edit| edit.apply(&mut level));
            level
        },
    )
}

pub fn any_level() -> impl Strategy<Value = Level> {
    level_of(18, prop::bool::weighted(0.3))
}

/// One for which a hierarchy can be built.
pub fn two_way_level() -> impl Strategy<Value = Level> {
    level_of(48, Just(false))
}

fn with_any_body(names: &[&'static str]) -> impl Strategy<Value = Template> + use<> {
    let body = prop_oneof![3 => Just([1, 1]), 1 => [1..3u32, 1..3u32]];
    (prop::sample::select(names.to_vec()), body)
        .prop_map(|(name, body)| Template::built_in(name).unwrap().with_body(body).unwrap())
}

pub fn even_template() -> impl Strategy<Value = Template> {
    (with_any_body(&["walker", "walker", "walker4"]), any::<bool>())
        .prop_map(|(template, shy)| if shy { template.blocked_by(MUD).unwrap() } else { template })
}

fn with_any_costs(template: impl Strategy<Value = Template>) -> impl Strategy<Value = Template> {
    let costs = prop_oneof![Just([1.0, 1.0]), [1.0..60.0, 0.01..1.0]];
    (template, costs, any::<bool>()).prop_map(|(template, [mud, road], swims)| {
        let template = template.with_cost(MUD, mud).unwrap().with_cost(ROAD, road).unwrap();
        template.blocked_by(LAVA).unwrap().swimming(swims)
    })
}

pub fn any_jumper() -> impl Strategy<Value = Template> {
    with_any_costs((with_any_body(&["runner"]), 1..5u32, 0..7u32).prop_map(
        |(runner, height, distance)| runner.with_jump(Jump { height, distance }).unwrap(),
    ))
}

pub fn any_template() -> impl Strategy<Value = Template> {
    let plain = with_any_costs(with_any_body(&["walker", "walker4", "climber", "runner"]));
    prop_oneof![2 => plain, 1 => any_jumper()]
}

pub fn any_recipe() -> impl Strategy<Value = Recipe> {
    let part = (any::<[bool; 3]>(), 0..6u8).prop_map(|([exits, dead_ends, hierarchy], beacons)| {
        Recipe::NOTHING.exit_maps(exits).beacons(beacons).dead_ends(dead_ends).hierarchy(hierarchy)
    });
    prop_oneof![Just(Recipe::default()), part]
}

/// A few open tiles, spread over the level.
pub fn some_of(open: &[Point]) -> impl Iterator<Item = Point> {
    open.iter().copied().step_by(open.len() / 4 + 1)
}
