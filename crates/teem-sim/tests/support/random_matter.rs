//! Random materials, reactions and edits, for property tests.

use proptest::prelude::*;
use proptest::sample::select;

/// The names of the random materials, which are also their letters.
pub const OWN: [&str; 5] = ["p", "q", "r", "t", "u"];
const NAMES: [&str; 8] = ["p", "q", "r", "t", "u", "air", "sand", "rock"];

/// Their tables. The first is always a liquid.
pub fn materials() -> impl Strategy<Value = String> {
    let kind = select(vec!["liquid", "liquid", "liquid", "gas", "powder", "solid"]);
    let traits = (select(vec![0.0001, 0.7, 1.0, 2.5, 100.0]), select(vec![0.0, 0.0, 0.3, 1.0]));
    prop::array::uniform5((kind, traits, any::<bool>())).prop_map(|all| {
        let table = |(name, (kind, (density, viscosity), clear))| {
            let kind = if name == OWN[0] { "liquid" } else { kind };
            format!(
                "materials.{name} = {{ letter = '{name}', kind = '{kind}', density = {density:?}, \
                 viscosity = {viscosity:?}, clear = {clear} }}\n"
            )
        };
        OWN.into_iter().zip(all).map(table).collect()
    })
}

/// A scene of those in a map, with strokes of them. Nothing in it changes a count but
/// the strokes, which come at ticks that are multiples of 20.
pub fn inert_scene_text() -> impl Strategy<Value = String> {
    let sizes = prop_oneof![
        (1..8usize, 1..8usize),
        (12..50usize, 8..36usize),
        (126..134usize, 14..20usize)
    ];
    sizes.prop_flat_map(|(width, height)| {
        let runs =
            prop::collection::vec((select(b"......ppppqqrtus##".to_vec()), 1..16usize), 20..90);
        let elements = select([&OWN[..], &["erase", "sand", "rock"]].concat());
        let edit = (1..5u32, elements, [0..width, 0..height], 1..7u32);
        let world = (select(vec!["side", "side", "side", "top"]), select(vec!["walls", "wrap"]));
        let parts = (any::<u32>(), materials(), world, runs, prop::collection::vec(edit, 0..5));
        parts.prop_map(move |(seed, materials, (view, edges), runs, edits)| {
            let letters = runs.iter().flat_map(|&(letter, n)| vec![letter as char; n]);
            let letters: Vec<_> = letters.cycle().take(width * height).collect();
            let map: String =
                letters.chunks(width).map(|row| String::from_iter(row) + "\n").collect();
            let edits = edits.iter().map(|(round, element, at, size)| {
                let tick = 20 * round;
                format!("{{ tick = {tick}, element = '{element}', at = {at:?}, size = {size} }},")
            });
            format!(
                "seed = {seed}\n{materials}edit = [{}]
                 world.view = '{view}'\nworld.edges = '{edges}'\nworld.map = '''\n{map}'''\n",
                edits.collect::<String>()
            )
        })
    })
}

/// The same with reactions of every form, and in half of them rain.
pub fn reacting_scene_text() -> impl Strategy<Value = String> {
    let names = || prop::array::uniform2(select(NAMES.to_vec()));
    let side = select(vec!["alone", "any", "any", "above", "below", "beside"]);
    let chance = select(vec![0.001, 0.02, 0.3, 1.0]);
    let reaction = (names(), names(), side, chance, prop::bool::weighted(0.2));
    let parts = (inert_scene_text(), prop::collection::vec(reaction, 0..12), any::<bool>());
    parts.prop_map(|(text, reactions, rains)| {
        let tables = reactions.iter().map(|(between, products, side, chance, sky)| {
            let (cells, side) = if *side == "alone" { (1, "any") } else { (2, *side) };
            format!(
                "{{ between = {:?}, become = {:?}, side = '{side}', chance = {chance:?}, sky = {sky} }},",
                &between[..cells],
                &products[..cells]
            )
        });
        let rain = "materials.water.kind = 'liquid'\nworld.rain = 0.05\nworld.shower = 30";
        format!(
            "{text}reaction = [{}]\n{}",
            tables.collect::<String>(),
            if rains { rain } else { "" }
        )
    })
}
