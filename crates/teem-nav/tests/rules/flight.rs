//! A checker of jumps and falls that shares nothing with the crate: it slides the body's box over
//! the level's tiles in small steps.

use proptest::prelude::*;
use teem_nav::{Level, Maps, Move, Point, Recipe, Template, Tile};

use crate::random::*;
use crate::support::*;

/// The box is moved in parts of a tile, and its corner is measured in them.
const PARTS: i32 = 16;

struct Body<'a> {
    level: &'a Level,
    template: &'a Template,
}

impl Body<'_> {
    /// The tiles that the box overlaps along one axis.
    fn span(&self, corner: Point, axis: usize) -> std::ops::RangeInclusive<i32> {
        let end = corner[axis] + self.template.body()[axis] as i32 * PARTS;
        corner[axis].div_euclid(PARTS)..=(end - 1).div_euclid(PARTS)
    }

    fn row(&self, corner: Point, y: i32) -> Vec<Tile> {
        self.span(corner, 0).map(|x| self.level.tile([x, y]).unwrap_or(Tile::Solid)).collect()
    }

    fn overlapped(&self, corner: Point) -> Vec<Tile> {
        self.span(corner, 1).flat_map(|y| self.row(corner, y)).collect()
    }

    fn underfoot(&self, corner: Point) -> Vec<Tile> {
        self.row(corner, self.span(corner, 1).end() + 1)
    }

    fn hurts(&self, tile: &Tile) -> bool {
        *tile == LAVA || *tile == Tile::Water && !self.template.swims()
    }

    fn is_held(&self, at: Point) -> bool {
        let corner = at.map(|side| side * PARTS);
        let (inside, under) = (self.overlapped(corner), self.underfoot(corner));
        let bears = |tile: &Tile| matches!(tile, Tile::Solid | Tile::Platform | Tile::Pole);
        let is_afloat = inside.contains(&Tile::Platform) && under.contains(&Tile::Water);
        inside.iter().any(|tile| matches!(tile, Tile::Pole | Tile::Water))
            || is_afloat && self.template.swims()
            || under.iter().any(bears) && !under.iter().any(|tile| self.hurts(tile))
    }

    /// Whether it gets along these lines without touching anything or sinking through a platform.
    fn slides(&self, places: &[Point]) -> bool {
        places.windows(2).all(|pair| {
            let corner = |part| [0, 1].map(|i| pair[0][i] * (PARTS - part) + pair[1][i] * part);
            let is_clear = |part| {
                !self.overlapped(corner(part)).iter().any(|it| *it == Tile::Solid || self.hurts(it))
            };
            let just_aside = [corner(1)[0], corner(0)[1]];
            let sinks =
                pair[1][1] > pair[0][1] && self.underfoot(just_aside).contains(&Tile::Platform);
            (0..=PARTS).all(is_clear) && !sinks
        })
    }

    fn covers_a_fixture(&self, at: Point) -> bool {
        let corner = at.map(|side| side * PARTS);
        let ends = self.level.shortcuts().iter().flat_map(|shortcut| shortcut.ends());
        let mut fixtures = ends.chain(self.level.exits().iter().copied());
        fixtures.any(|tile| (0..2).all(|axis| self.span(corner, axis).contains(&tile[axis])))
    }

    fn check_jump(&self, arc: &[Point]) -> Result<(), &'static str> {
        let (jump, [wide, _]) = (self.template.jump().unwrap(), self.template.body());
        let (from, to) = (arc[0], arc[arc.len() - 1]);
        let steps: Vec<_> = arc.windows(2).map(|it| [0, 1].map(|i| it[1][i] - it[0][i])).collect();
        let top = arc.iter().map(|at| at[1]).min().unwrap();
        let across = from[0].abs_diff(to[0]);
        let rules = [
            (self.is_held(from), "it takes off from nothing"),
            (self.is_held(to) || self.covers_a_fixture(to), "it lands on nothing"),
            (self.slides(arc), "it hits something"),
            (steps[0][1] < 0, "it does not set off upward"),
            (steps.iter().map(|it| it[1].min(0)).is_sorted(), "it rises again"),
            (steps.iter().map(|it| it[0].unsigned_abs()).sum::<u32>() == across, "it turns back"),
            (from[1] - top <= jump.height as i32, "it is too high"),
            (across <= 1 || across + wide - 2 <= jump.distance, "it is too far"),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, why)| Err(why))
    }
}

/// Checks every move of the level, and so those of every path. Returns the count of jumps.
fn check_all(level: &Level, template: &Template) -> usize {
    let (maps, body) =
        (Maps::bake(level, template, Recipe::NOTHING).unwrap(), Body { level, template });
    let mut jumps = 0;
    for from in open_tiles(level) {
        for (to, _) in maps.moves(from).unwrap() {
            let (how, arc) =
                (maps.moves_along(&[from, to]).unwrap()[0], maps.arc(from, to).unwrap());
            let round = |corner| body.slides(&[from, corner, to]);
            let is_sound = match how {
                Move::Jump => {
                    let arc = arc.as_ref().unwrap();
                    assert_eq!([arc[0], arc[arc.len() - 1]], [from, to]);
                    assert_eq!(body.check_jump(arc), Ok(()), "{arc:?}");
                    jumps += 1;
                    true
                }
                Move::Fall => {
                    to[1] == from[1] + 1 && (round([from[0], to[1]]) || round([to[0], from[1]]))
                }
                Move::Drop => body.underfoot(from.map(|it| it * PARTS)).contains(&Tile::Platform),
                Move::Walk => body.is_held(from) && to[1] == from[1] && body.slides(&[from, to]),
                Move::Climb => body.is_held(from) && body.is_held(to),
                Move::Swim => template.swims(),
                _ => body.covers_a_fixture(from) && body.covers_a_fixture(to),
            };
            assert!(is_sound && arc.is_some() == (how == Move::Jump), "{how} {from:?} {to:?}");
        }
    }
    jumps
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_body_gets_along_every_arc_and_every_fall(level in any_level(), template in any_jumper()) {
        check_all(&level, &template);
    }
}

#[test]
fn the_checker_sees_many_jumps_and_refuses_false_ones() {
    let jump = teem_nav::Jump { height: 2, distance: 2 };
    let template = &Template::runner().with_jump(jump).unwrap();
    assert!(check_all(&scattered([40, 30], 15, 3), template) > 300);

    let level = &level("......\n......\n...#..\n.=....\n......");
    let check = |arc: &[Point]| Body { level, template }.check_jump(arc);
    assert_eq!(check(&[[1, 4], [1, 3], [1, 2]]), Ok(()));
    assert_eq!(check(&[[1, 2], [2, 1], [3, 1]]), Ok(()));
    assert_eq!(check(&[[1, 2], [3, 1]]), Err("it hits something"));
    assert_eq!(check(&[[0, 4], [0, 2], [1, 2], [1, 4]]), Err("it hits something"));
    assert_eq!(check(&[[2, 4], [2, 1], [3, 1]]), Err("it is too high"));
    assert_eq!(check(&[[0, 4], [0, 3], [4, 3], [4, 4]]), Err("it is too far"));
    assert_eq!(check(&[[0, 4], [0, 3]]), Err("it lands on nothing"));
}
