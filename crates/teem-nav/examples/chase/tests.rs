//! What happens in the chase, and that the manual shows it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use teem_nav::Tile;

use super::*;

const START: Point = [2, 7];
const HIDING_PLACE: Point = [8, -5];
const COLOURS: [(Move, &str); 6] = [
    (Move::Walk, "#d1495b"),
    (Move::Jump, "#e08a00"),
    (Move::Fall, "#8e5ea2"),
    (Move::Drop, "#111111"),
    (Move::Climb, "#1b8a5a"),
    (Move::Swim, "#0b5cad"),
];

fn run() -> (Maps, Vec<(Move, Point)>) {
    let maps = bake().unwrap();
    let steps = chase(&maps, START, [36, -10]).unwrap();
    (maps, steps)
}

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Each room's name, and its x, y, width and height in pixels.
fn rooms() -> Vec<(String, [i32; 4])> {
    let world: Value = serde_json::from_str(&read(WORLD)).unwrap();
    let room = |room: &Value| {
        let place =
            ["worldX", "worldY", "pxWid", "pxHei"].map(|key| room[key].as_i64().unwrap() as i32);
        (room["identifier"].as_str().unwrap().into(), place)
    };
    world["levels"].as_array().unwrap().iter().map(room).collect()
}

#[test]
fn the_enemy_catches_the_player_through_every_room_and_by_every_move() {
    assert_eq!(main(), Ok(()));
    let (_, steps) = run();
    assert_eq!(steps.last().unwrap().1, HIDING_PLACE);
    for (name, [left, top, width, height]) in rooms() {
        let is_in = |&(_, [x, y]): &(Move, Point)| {
            (left..left + width).contains(&(16 * x)) && (top..top + height).contains(&(16 * y))
        };
        assert!(steps.iter().any(is_in), "{name}");
    }
    for (how, _) in COLOURS {
        assert!(steps.iter().any(|step| step.0 == how), "{how}");
    }
}

#[test]
fn the_manual_has_this_code_and_a_picture_of_this_chase() {
    let code = include_str!("main.rs").replace("\r\n", "\n");
    let code = &code[code.find("use ").unwrap()..code.find("\n#[cfg(test)]").unwrap()];
    assert!(read(page("platformer.md")).contains(code), "docs/platformer.md is stale");
    let (picture, path) = (picture(), page("images/platformer.svg"));
    if std::env::var_os("TEEM_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &picture).unwrap();
    }
    assert!(read(path) == picture, "the picture is stale: run this test with TEEM_BLESS=1");
}

fn picture() -> String {
    let level = Level::open_with(WORLD, &Import::default().world()).unwrap();
    let ([left, top], [width, height]) = (level.origin(), level.size().map(|side| side as i32));
    let [x, y, w, h] = [left, top, width, height].map(|tiles| 16 * tiles);
    let mut svg = vec![
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{x} {y} {w} {0}' width='{w}' \
             height='{0}' font-family='sans-serif' font-size='12'>",
            h + 24
        ),
        format!("<rect x='{x}' y='{y}' width='{w}' height='{}' fill='#faf8f3'/>", h + 24),
    ];
    for (row, tiles) in (top..).zip(level.tiles().chunks(width as usize)) {
        let mut column = left;
        for alike in tiles.chunk_by(|a, b| a == b) {
            let (x, y, w) = (16 * column, 16 * row, 16 * alike.len());
            column += alike.len() as i32;
            svg.push(match alike[0] {
                Tile::Solid => format!(
                    "<path d='M{x} {y}h{w}v16h-{w}z' fill='#4a4f5a' shape-rendering='crispEdges'/>"
                ),
                Tile::Water => format!(
                    "<path d='M{x} {y}h{w}v16h-{w}z' fill='#b5dcf5' shape-rendering='crispEdges'/>"
                ),
                Tile::Platform => format!("<path d='M{x} {y}h{w}v4h-{w}z' fill='#a9794b'/>"),
                Tile::Pole => format!(
                    "<path d='M{} {y}v16m10 0v-16m0 4h-10m0 8h10' fill='none' stroke='#a9794b'/>",
                    x + 3
                ),
                _ => continue,
            });
        }
    }
    for (name, [x, y, w, h]) in rooms() {
        svg.push(format!(
            "<path d='M{x} {y}h{w}v{h}h-{w}z' fill='none' stroke='#b8bcc6' stroke-dasharray='4'/>"
        ));
        svg.push(format!("<text x='{}' y='{}' fill='#fff'>{name}</text>", x + 5, y + 13));
    }
    svg.extend(trail());
    for (place, (how, colour)) in (0..).zip(COLOURS) {
        let (x, y) = (x + 8 + 56 * place, y + h + 17);
        svg.push(format!("<text x='{x}' y='{y}' fill='{colour}' font-weight='bold'>{how}</text>"));
    }
    svg.join("\n") + "\n</svg>\n"
}

fn trail() -> Vec<String> {
    let ((maps, steps), mut from, mut svg) = (run(), START, Vec::new());
    let middle = |at: Point| at.map(|at| 16 * at + 8);
    for (how, to) in steps {
        let places = maps.arc(from, to).unwrap().unwrap_or(vec![from, to]);
        let points: Vec<_> =
            places.into_iter().map(middle).map(|[x, y]| format!("{x},{y}")).collect();
        let colour = COLOURS.iter().find(|it| it.0 == how).unwrap().1;
        svg.push(format!(
            "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='3' stroke-linecap='round'/>",
            points.join(" ")
        ));
        if how == Move::Jump {
            let [x, y] = middle(to);
            svg.push(format!("<circle cx='{x}' cy='{y}' r='4' fill='{colour}'/>"));
        }
        from = to;
    }
    for ([x, y], fill) in [(middle(START), "#d1495b"), (middle(from), "#fff")] {
        svg.push(format!("<circle cx='{x}' cy='{y}' r='6' fill='{fill}' stroke='#111'/>"));
    }
    svg
}
