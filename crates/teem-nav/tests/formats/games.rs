//! A game's own coordinates, and its own files through `serde`.

use teem_nav::{Atlas, Cost, ErrorKind, Level, Tile, Units};

use crate::read;
use crate::support::*;

#[test]
fn world_units_go_to_tiles_and_back() {
    let mut level = Level::from_fn_at([-2, 10], [4, 3], |_| Tile::Open).unwrap();
    assert_eq!(
        (level.tile_at([-0.5, 10.0]), level.middle_of([-1, 10])),
        (Ok([-1, 10]), [-0.5, 10.5])
    );
    let units = Units::new(16.0).unwrap();
    level.set_units(units);
    assert_eq!(
        (level.tile_at([16.0, 176.0]), level.middle_of([1, 11])),
        (Ok([1, 11]), [24.0, 184.0])
    );

    level.set_units(units.y_up().with_offset([100.0, 0.0]).unwrap());
    assert_eq!(level.middle_of([0, 12]), [108.0, 8.0]);
    assert_eq!(
        [[100.0, 0.0], [100.0, 16.0]].map(|at| level.tile_at(at).unwrap()),
        [[0, 12], [0, 11]]
    );
    assert!(points(&level).all(|at| level.tile_at(level.middle_of(at)) == Ok(at)));
    assert_eq!(level.to_tiles(level.to_world([0.25, 11.5])), [0.25, 11.5]);
    assert_eq!(level.units().length(Cost::from_tiles(2.5)), 40.0);
    assert_eq!(read(Atlas::new(level.clone()).to_bytes()).unwrap().units(), level.units());

    let kinds = [[100.0, -0.1], [1e30, 0.0], [f32::NAN, 0.0]]
        .map(|at| level.tile_at(at).unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::OffTheMap, ErrorKind::OffTheMap, ErrorKind::BadArgument]);
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(Units::new(size), &["a tile's size"]);
    }
}

#[cfg(feature = "serde")]
#[test]
fn what_a_game_keeps_goes_through_serde_and_is_checked_on_the_way_back() {
    use serde_json::{from_value, json, to_value};
    use teem_nav::{Hindrance, Move, Obstacles, Template};

    fn same<T>(value: &T) -> bool
    where
        T: serde::Serialize + serde::de::DeserializeOwned + PartialEq,
    {
        serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap() == *value
    }

    let mut atlas = crate::baked::second_sample();
    let maps = &atlas.all_maps()[0];
    let mut obstacles = Obstacles::default();
    obstacles.failed([1, 2], Hindrance::Terrain, 7);
    assert!(same(maps.template()) && same(&maps.recipe()) && same(&obstacles));
    assert!(same(&maps.search([0, 1], [7, 1], 99).unwrap()));
    assert!(same(&maps.estimate([0, 1], [7, 1]).unwrap()));
    assert_eq!(to_value([Move::Drop]).unwrap(), json!(["drop"]));
    let mut template = to_value(maps.template()).unwrap();

    atlas.edit(|level| level.set_tile([0, 1], Tile::Solid)).unwrap();
    assert!(same(atlas.level()) && same(&atlas));
    let mut level = to_value(atlas.level()).unwrap();
    (level["size"], template["body"]) = (json!([9, 9]), json!([0, 1]));
    assert!(from_value::<Level>(level).unwrap_err().to_string().contains("should have 81"));
    assert!(from_value::<Template>(template).unwrap_err().to_string().contains("1 to 16"));
}
