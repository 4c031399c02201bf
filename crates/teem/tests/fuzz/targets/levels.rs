//! Levels, baked levels and Moving AI's scenarios.

use std::io::Read;

use flate2::read::DeflateDecoder;
use teem_nav::{Atlas, Import, Level, Point, Recipe, Scenario, Template, Tile};
use xxhash_rust::xxh3::xxh3_64;

use super::{deflated, encodings, sealed, unsealed};

const MOST_TILES: usize = 400;
/// Stands in a baked input for the fingerprint of its level, which no fuzzer could guess.
const FINGERPRINT: [u8; 8] = *b"LEVELSUM";

const CAVE: &str = "E...|..1\n.##.|.##\n.#..|...\n1#..#..E\n";
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@O\nTS.W\n....\n";
const SCENARIO: &str = "version 1\n0\tm.map\t4\t2\t0\t0\t1\t0\t1\n3 my m.map 4 2 0 0 2 1 3.41421\n";

pub fn level(bytes: &[u8]) -> bool {
    let Ok(level) = Level::from_bytes(bytes, &Import::default()) else { return false };
    if level.tiles().len() <= MOST_TILES {
        let mut atlas = Atlas::new(level);
        let template = [Template::walker, Template::runner][bytes.len() % 2]();
        atlas.bake(&template, Recipe::default().beacons(1)).unwrap();
        assert_eq!(Atlas::from_bytes(&atlas.to_bytes()).as_ref(), Ok(&atlas));
        query(&atlas);
    }
    true
}

pub fn levels() -> Vec<Vec<u8>> {
    [MAP, CAVE].into_iter().flat_map(encodings).collect()
}

/// Whatever the file held, each step of a path must be a move that the level has.
fn query(atlas: &Atlas) {
    let ([left, top], [width, height]) = (atlas.level().origin(), atlas.level().size());
    let [right, bottom] = [left + width as i32 - 1, top + height as i32 - 1];
    let places: [Point; 3] = [[left, top], [right, bottom], [left.midpoint(right), top]];
    for maps in atlas.all_maps() {
        for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
            let _ = (maps.estimate(from, to), maps.greedy_path(from, to, 99));
            let _ = (maps.nearest_exit(from), maps.downhill(0, from));
            let depth = maps.dead_ends().and_then(|dead_ends| dead_ends.value(from));
            assert!(depth.is_none_or(|depth| (0.0..=1.0).contains(&depth)), "{depth:?}");
            let Ok(Some(path)) = maps.path(from, to) else { continue };
            assert_eq!([path.tiles.first(), path.tiles.last()], [Some(&from), Some(&to)]);
            for step in path.tiles.windows(2) {
                assert!(maps.moves(step[0]).unwrap().iter().any(|(next, _)| *next == step[1]));
            }
        }
    }
}

const VERSION: u8 = 2;
/// The level's units, and the count of maps.
const BYTES_AFTER_LEVEL: usize = 13 + 4;

fn packed(body: &[u8]) -> Vec<u8> {
    let mut file = sealed(b"TEEMNAV\0", &deflated(body));
    file[8] = VERSION;
    file
}

fn unpacked(atlas: &Atlas) -> Vec<u8> {
    let mut body = Vec::new();
    DeflateDecoder::new(unsealed(&atlas.to_bytes())).read_to_end(&mut body).unwrap();
    body
}

/// A body without maps is the level and a fixed tail.
fn fingerprint(level: &Level) -> [u8; 8] {
    let body = unpacked(&Atlas::new(level.clone()));
    xxh3_64(&body[..body.len() - BYTES_AFTER_LEVEL]).to_le_bytes()
}

fn replaced(mut body: Vec<u8>, old: [u8; 8], new: [u8; 8]) -> Vec<u8> {
    for at in 0..body.len() {
        if body[at..].starts_with(&old) {
            body[at..][..new.len()].copy_from_slice(&new);
        }
    }
    body
}

/// The input is the body of a `.teemnav` file. Its packing and its sums are put right.
pub fn baked(body: &[u8]) -> bool {
    assert!(Atlas::from_bytes(&[b"TEEMNAV\0", body].concat()).is_err());
    let Ok(level) = Level::from_bytes(&packed(body), &Import::default()) else { return false };
    let file = packed(&replaced(body.into(), FINGERPRINT, fingerprint(&level)));
    let Ok(mut atlas) = Atlas::from_bytes(&file) else { return false };
    query(&atlas);
    if level.tiles().len() <= MOST_TILES
        && atlas.edit(|level| level.set_tile(level.origin(), Tile::Pole)).is_ok()
    {
        query(&atlas);
    }
    true
}

pub fn bakes() -> Vec<Vec<u8>> {
    let ox = Template::walker().named("ox").unwrap().with_body([2, 1]).unwrap();
    let ox = ox.with_cost(Tile::Pole, 2.5).unwrap().blocked_by(Tile::Terrain(3)).unwrap();
    let frog = Template::runner().with_jump(teem_nav::Jump { height: 2, distance: 2 }).unwrap();
    let templates = [
        Template::walker(),
        Template::walker4(),
        Template::climber(),
        Template::runner(),
        ox,
        frog,
    ];
    let bake = |template| {
        let mut atlas = Atlas::new(Level::from_text(CAVE).unwrap());
        atlas.bake(template, Recipe::default().beacons(2)).unwrap();
        replaced(unpacked(&atlas), fingerprint(atlas.level()), FINGERPRINT)
    };
    templates.iter().map(bake).collect()
}

pub fn scenario(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(Scenario { queries, .. }) = Scenario::from_text(&text) else { return false };
    assert!(queries.iter().all(|query| query.length.is_finite() && query.line <= text.len()));
    assert!(queries.is_sorted_by(|first, second| first.line < second.line));
    true
}

pub fn scenarios() -> Vec<Vec<u8>> {
    vec![SCENARIO.into(), format!("\u{feff}{}\u{1a}", SCENARIO.replace('\n', " \r\n")).into()]
}
