//! Random scenes for property tests.

use proptest::prelude::*;
use proptest::sample::select;

const ELEMENTS: [&str; 8] = ["erase", "sand", "dirt", "rock", "food", "home", "ants", "remove"];

/// A map in runs of one letter, so that it has roofs, ledges and caves and not just noise.
fn map(width: usize, height: usize) -> impl Strategy<Value = String> {
    let run = (select(b"......sssdd#fha".to_vec()), 1..24usize);
    prop::collection::vec(run, 20..200).prop_map(move |runs| {
        let letters = runs
            .iter()
            .flat_map(|&(letter, n)| vec![letter as char; if letter == b'a' { 2 } else { n }]);
        let letters: Vec<_> = letters.cycle().take(width * height).collect();
        letters.chunks(width).map(|row| row.iter().collect::<String>() + "\n").collect()
    })
}

/// A scene with a random map and settings, and no edits.
pub fn unedited_scene_text() -> impl Strategy<Value = (String, usize, usize)> {
    let sizes = prop_oneof![
        (1..12usize, 1..12usize),
        (12..60usize, 8..40usize),
        (120..140usize, 14..36usize)
    ];
    sizes.prop_flat_map(|(width, height)| {
        let world = (select(vec!["side", "side", "top"]), select(vec!["walls", "wrap"]), map(width, height));
        let ants = (any::<bool>(), select(vec![5, 40, 3000]), select(vec![1.0, 0.4]));
        let powder = (27..=75, 0..=48);
        (any::<u32>(), world, ants, powder).prop_map(move |(seed, world, ants, (repose, span))| {
            let ((view, edges, map), (climbs, patience, speed)) = (world, ants);
            let text = format!(
                "seed = {seed}
                 world = {{ view = '{view}', edges = '{edges}', map = '''\n{map}''' }}
                 materials.dirt = {{ repose = {repose}, span = {span} }}
                 species.ant = {{ climbs = {climbs}, patience = {patience}, speed = {speed}, dig.wall = 2 }}\n"
            );
            (text, width, height)
        })
    })
}

/// A brush stroke inside the world: its tick, element, centre and size.
pub fn edit(
    width: usize,
    height: usize,
) -> impl Strategy<Value = (u64, &'static str, [i32; 2], u32)> {
    (0..90u64, select(ELEMENTS.to_vec()), [0..width as i32, 0..height as i32], 1..9u32)
}

/// A scene with a random map, settings and scripted edits.
pub fn scene_text() -> impl Strategy<Value = String> {
    unedited_scene_text().prop_flat_map(|(text, width, height)| {
        prop::collection::vec(edit(width, height), 0..8).prop_map(move |edits| {
            let tables = edits.iter().map(|(tick, element, at, size)| {
                format!(
                    "[[edit]]\ntick = {tick}\nelement = '{element}'\nat = {at:?}\nsize = {size}\n"
                )
            });
            text.clone() + &tables.collect::<String>()
        })
    })
}
