//! The kinds of error that a program can match.

use teem_nav::{Atlas, ErrorKind, Level, Maps, Recipe, Template, Tile};

use crate::support::*;

#[test]
fn each_cause_has_its_kind() {
    let (maps, other) = (walker("E.#"), walker("E.."));
    let bare = Maps::bake(&level("E.#"), &Template::walker(), Recipe::NOTHING).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ragged.txt"), "..\n.").unwrap();
    for (error, kind) in [
        (maps.path([0, 0], [3, 0]).err(), ErrorKind::OffTheMap),
        (maps.path([0, 0], [2, 0]).err(), ErrorKind::Solid),
        (maps.downhill(1, [0, 0]).err(), ErrorKind::NoSuchExit),
        (Template::walker().with_body([0, 1]).err(), ErrorKind::BadArgument),
        ("lava".parse::<Tile>().err(), ErrorKind::BadArgument),
        (bare.nearest_exit([0, 0]).err(), ErrorKind::NotBaked),
        (maps.exits_first_to([0, 0], &[(&other, [1, 0])]).err(), ErrorKind::OutOfDate),
        (Level::from_fn([40_000, 1], |_| Tile::Open).err(), ErrorKind::TooLarge),
        (Level::open(folder.path().join("missing.txt")).err(), ErrorKind::Io),
        (Level::open(folder.path().join("ragged.txt")).err(), ErrorKind::BadFile),
        (Atlas::from_bytes(b"TEEMNAV\0\x63\0\0\0").err(), ErrorKind::Unsupported),
    ] {
        assert_eq!(error.as_ref().map(teem_nav::Error::kind), Some(kind), "{error:?}");
    }
}
