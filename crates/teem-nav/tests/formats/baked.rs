//! The `.teemnav` file.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use teem_nav::{Atlas, Jump, Level, Recipe, Template, Tile, Units};

use crate::read;
use crate::support::*;

const HEADER_BYTES: usize = 20;
/// The origin and the size come before them.
const FIRST_TILE: usize = 16;

const CAVE: &str = "E...|..1
                    .##.|.##
                    .#..|...
                    1#..#..E";

fn ox() -> Template {
    let ox = Template::walker().named("ox").unwrap().with_body([2, 1]).unwrap();
    ox.with_cost(Tile::Pole, 2.5).unwrap().blocked_by(Tile::Terrain(3)).unwrap()
}

pub fn sample() -> Atlas {
    let mut atlas = Atlas::new(level(CAVE));
    for template in [Template::walker(), Template::runner(), ox()] {
        atlas.bake(&template, Recipe::default().beacons(4)).unwrap();
    }
    atlas
}

/// With all that version 2 added.
pub fn second_sample() -> Atlas {
    let mut level = level("......1.\nE..==..E\n##~~~~##\n#1~~~~##");
    level.set_units(Units::new(16.0).unwrap().y_up());
    let frog = Template::runner().named("frog").unwrap().swimming(true);
    let frog = frog.with_jump(Jump { height: 2, distance: 3 }).unwrap();
    let mut atlas = Atlas::new(level);
    atlas.bake(&frog.with_cost(Tile::Water, 3.0).unwrap(), Recipe::default()).unwrap();
    atlas
}

pub fn body_of(file: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    DeflateDecoder::new(&file[HEADER_BYTES..]).read_to_end(&mut body).unwrap();
    body
}

/// A file with a true checksum, whatever is in it.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    DeflateEncoder::new(&mut packed, Compression::fast()).write_all(body).unwrap();
    [&b"TEEMNAV\0\x02\0\0\0"[..], &xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes(), &packed]
        .concat()
}

/// The stored file must never be written again: it stands for those that users have.
#[test]
fn a_file_of_version_1_still_loads_with_its_answers() {
    let atlas = Atlas::from_bytes(include_bytes!("version-1.teemnav")).unwrap();
    assert_eq!(atlas.level(), &level(CAVE));
    let [walker, runner, ox] =
        [Template::walker(), Template::runner(), ox()].map(|it| atlas.maps(&it).unwrap());
    assert!(walker.has_hierarchy() && walker.beacons().len() == 16);
    assert_eq!(length(walker, [0, 0], [7, 3]), Some(8.243));
    assert_eq!(walker.dead_ends().unwrap().value([0, 2]), Some(0.0));
    assert_eq!(runner.exit_map(1).unwrap().cost_from([7, 0]).map(rounded), Some(5.5));
    assert_eq!((ox.template().name(), length(ox, [2, 0], [4, 0])), ("ox", Some(5.0)));
}

/// Its runner walked over the lava, and its walker had a hub in the sealed room.
#[test]
fn what_version_1_got_wrong_is_baked_again() {
    let atlas = Atlas::from_bytes(include_bytes!("version-1-lava.teemnav")).unwrap();
    let [runner, walker] = atlas.all_maps() else { panic!("it has two templates") };
    assert_eq!(runner.exit_map(1).unwrap().cost_from([0, 0]), None);
    assert_eq!(runner.exit_map(1).unwrap().cost_from([7, 2]).map(rounded), Some(7.0));
    let hubs = walker.dead_ends().unwrap().hubs();
    assert!(!hubs.is_empty() && hubs.iter().all(|hub| hub[0] < 8), "{hubs:?}");
}

/// Nor may this one be written again.
#[test]
fn a_file_of_version_2_still_loads_with_its_answers() {
    let atlas = Atlas::from_bytes(include_bytes!("version-2.teemnav")).unwrap();
    let (sample, frog) = (second_sample(), &atlas.all_maps()[0]);
    assert_eq!((atlas.level(), frog.template()), (sample.level(), sample.all_maps()[0].template()));
    assert_eq!(frog.exit_map(1).unwrap().cost_from([0, 1]).map(rounded), Some(8.828));
}

#[test]
fn a_baked_file_is_a_level_too() {
    assert_eq!(read(sample().to_bytes()), Ok(level(CAVE)));
}

#[test]
fn maps_that_no_longer_match_their_tiles_are_noticed() {
    let mut body = body_of(&sample().to_bytes());
    assert_eq!(Atlas::from_bytes(&sealed(&body)), Ok(sample()));
    body[FIRST_TILE + 2] = 1;
    assert_refused(
        Atlas::from_bytes(&sealed(&body)),
        &["`walker` no longer match", "bake it again"],
    );
    assert_eq!(read(sealed(&body)).unwrap().tile([1, 0]), Some(Tile::Solid));
}

#[test]
fn an_edit_repairs_every_templates_maps_or_changes_nothing() {
    let (mut atlas, wall) = (sample(), |level: &mut Level| level.set_tile([4, 1], Tile::Solid));
    assert_refused(atlas.edit(|level| wall(level).and(level.add_exit([4, 1]))), &["solid"]);
    assert_eq!(atlas, sample());
    atlas.edit(wall).unwrap();
    let mut fresh = Atlas::new(atlas.level().clone());
    for maps in sample().all_maps() {
        assert!(!maps.matches(atlas.level()));
        fresh.bake(maps.template(), maps.recipe()).unwrap();
    }
    assert_eq!(atlas, fresh);
}

#[test]
fn a_bake_reports_its_progress() {
    let shares = std::sync::Mutex::new(Vec::new());
    let note = |share| shares.lock().unwrap().push(share);
    Atlas::new(scattered([40, 40], 20, 1))
        .bake_with_progress(&Template::walker(), Recipe::default(), note)
        .unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares.len() > 16 && shares.iter().all(|share| (0.0..=1.0).contains(share)));
    assert!(shares[0] < 0.5 && shares.last() == Some(&1.0));
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let file = sample().to_bytes();
    for length in 8..file.len() {
        assert_refused(Atlas::from_bytes(&file[..length]), &["damaged"]);
    }
    for bit in 0..8 * file.len() {
        let mut file = file.clone();
        file[bit / 8] ^= 1 << (bit % 8);
        assert_refused(Atlas::from_bytes(&file), &["baked file"]);
    }
}

#[test]
fn a_file_from_a_later_release_says_so() {
    let mut file = sample().to_bytes();
    file[8] = 3;
    assert_refused(Atlas::from_bytes(&file), &["version 3", "later release"]);
}

#[test]
fn a_small_file_that_claims_gigabytes_is_refused() {
    let huge = [0, 0, 32_768, 32_768].map(u32::to_le_bytes).concat();
    assert_refused(Atlas::from_bytes(&sealed(&huge)), &["too large"]);

    // With no maps baked, the body ends with the recipe and the number of beacons.
    let mut level = scattered([512, 512], 0, 0);
    points(&level).take(4000).for_each(|exit| level.add_exit(exit).unwrap());
    let mut atlas = Atlas::new(level);
    atlas.bake(&Template::walker(), Recipe::NOTHING).unwrap();
    let mut body = body_of(&atlas.to_bytes());
    assert_refused(
        Atlas::from_bytes(&sealed(&[&body[..], &[0; 1 << 20]].concat())),
        &["past its end"],
    );
    body.truncate(body.len() - 8);
    body.extend([[1, 0, 0, 0], 4000u32.to_le_bytes()].concat());
    assert_refused(Atlas::from_bytes(&sealed(&body)), &["3.9 GiB", "limit"]);
}
