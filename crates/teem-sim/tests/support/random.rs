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

/// Like `scene_text`, with two species of microbe among the ants: one that gathers food, and one
/// that follows its own trail and the ants'.
#[allow(dead_code, reason = "not every test that shares this file uses it")]
pub fn mixed_scene_text() -> impl Strategy<Value = String> {
    let swimming = (select(vec![0.0, 0.3, 1.0, 2.5, 9.0]), select(vec![0, 1, 7, 300]), 2..=3);
    let laying = (select(vec![0.5, 5.0, 4000.0]), 0.01..64.0f64, 0..600u32);
    (scene_text(), swimming, laying).prop_map(|(text, (speed, life, sensors), (deposit, reach, count))| {
        format!(
            "{text}
             [[edit]]
             element = 'germ'
             rect = [0, 0, 200, 200]
             count = {count}
             [[edit]]
             tick = 5
             element = 'porter'
             rect = [0, 0, 200, 200]
             count = 90
             [[edit]]
             tick = 9
             element = 'trail'
             at = [0, 0]
             size = 6
             [species.germ]
             body = 'microbe'
             budget = 600
             speed = {speed:?}
             life = {life}
             deposit = {deposit:?}
             sniff = {{ sensors = {sensors}, reach = {reach:?}, follows = {{ trail = 1, home = -0.5 }} }}
             [species.porter]
             body = 'microbe'
             lays_carrying = 'food'
             trail_decay = 0.02
             drives = ['deliver', 'collect', ['sniff', 'wander'], 'feed']
             sniff = {{ when = 'empty', follows = 'food', weight = 2 }}"
        )
    })
}

/// A scene with two species of steerer that have every drive between them, flat among matter or in
/// space, with radii from a fraction of a cell to far beyond the world.
#[allow(dead_code, reason = "not every test that shares this file uses it")]
pub fn steerer_scene_text() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..6u32, 20..90u32];
    let world = (
        select(vec!["top", "top", "side", "space"]),
        select(vec!["walls", "wrap"]),
        [side(), side(), side()],
    );
    let radius = || select(vec![0.07, 1.5, 4.0, 11.0, 500.0]);
    let senses =
        ([radius(), radius(), radius()], select(vec![360, 360, 200, 60]), select(vec![1, 5, 1000]));
    let flight = (select(vec![0.0, 0.7, 3.0, 64.0]), select(vec![0.05, 1000.0]), 0..500u32);
    (any::<u32>(), world, senses, flight).prop_map(|(seed, world, senses, (speed, force, count))| {
        let ((view, edges, sides), ([near, wide, far], angle, limit)) = (world, senses);
        let size = &sides[..if view == "space" { 3 } else { 2 }];
        let [x, y, z] = sides.map(|side| side / 2);
        let matter = if view == "space" {
            String::new()
        } else {
            format!(
                "{{ tick = 4, element = 'sand', at = [{x}, {y}], size = 4 }},
                 {{ tick = 6, element = 'food', at = [0, {y}], size = 2 }},
                 {{ tick = 9, element = 'rock', at = [{x}, 0], to = [0, {y}] }},"
            )
        };
        format!(
            "seed = {seed}
             world = {{ view = '{view}', edges = '{edges}', size = {size:?} }}
             obstacle = [{{ at = [{x}, {y}, {z}], radius = 6 }}, {{ at = [0, 0, 0], radius = 2 }}]
             edit = [{matter} {{ tick = 2, element = 'boid', at = [{x}, {y}], count = 70 }}]
             [species.boid]
             body = 'steerer'
             count = {count}
             budget = 600
             speed = {speed:?}
             min_speed = 0.5
             max_force = {force:?}
             crowd_limit = {limit}
             drives = ['avoid_walls', 'evade', ['separate', 'align', 'cohere', 'wander', 'follow_field']]
             avoid_walls.reach = 3
             evade.radius = {near:?}
             separate = {{ radius = {near:?}, view = {angle} }}
             align = {{ radius = {wide:?}, weight = 0.5, noise = 30 }}
             cohere = {{ radius = {far:?}, view = {angle} }}
             follow_field = {{ follows = 'food', weight = 0.1 }}
             [species.hawk]
             body = 'steerer'
             count = 12
             drives = [
                 'avoid_obstacles', ['avoid_collisions', 'contain', 'pursue', 'follow_leader', 'hide', 'interpose',
                 'seek', 'flee', 'arrive', 'follow_path', 'head', 'separate'],
             ]
             pursue = {{ radius = {wide:?}, view = {angle} }}
             separate = {{ radius = {wide:?}, species = 'boid' }}
             interpose.and = 'hawk'
             follow_path = {{ points = [[0, 0, 0], [{x}, 0, {z}], [{x}, {y}, 0]], closed = {} }}
             head.direction = [1, -2, 3]",
            seed % 2 == 0
        )
    })
}
