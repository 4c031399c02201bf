//! Two armies change sides through a gate, which shuts for a while and opens again.
//!
//! `cargo run -p teem-crowd --example gate` prints the field every few seconds.

use teem_crowd::{Crowd, Level, State, Tile};

const FIELD: &str = "\
..............##..............
..............##..............
....##........##........##....
....##........##........##....
..............##..............
..............##..............
..............................
..............##..............
..............##..............
........#.....##.....#........
..............##..............
..............##..............
..............##..............";
const GATE: [i32; 2] = [14, 6];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut crowd = Crowd::new(&Level::from_text(FIELD)?)?;
    // So many units of radius 0.3, which walk 3 tiles a second.
    for unit in crowd.add_group(90, [[0.0, 0.0], [9.0, 13.0]], 0.3, 3.0)? {
        crowd.set_target(unit, [25.5, 8.5])?;
    }
    for unit in crowd.add_group(45, [[21.0, 0.0], [30.0, 13.0]], 0.3, 3.0)? {
        crowd.set_target(unit, [3.5, 8.5])?;
    }
    for frame in 0..=1500 {
        match frame {
            400 => crowd.set_tile(GATE, Tile::Solid)?,
            550 => crowd.set_tile(GATE, Tile::Open)?,
            _ => {}
        }
        crowd.update(1.0 / 30.0)?;
        if frame % 150 == 0 {
            println!("after {} s\n{}", frame / 30, draw(&crowd));
        }
    }
    assert!(crowd.units().all(|unit| unit.state == State::Arrived));
    Ok(())
}

fn draw(crowd: &Crowd) -> String {
    let ground = |&tile: &Tile| if tile == Tile::Solid { '#' } else { '.' };
    let mut letters: Vec<_> = crowd.level().tiles().iter().map(ground).collect();
    let width = crowd.level().size()[0] as usize;
    for unit in crowd.units() {
        let [x, y] = unit.position;
        letters[y as usize * width + x as usize] = match unit.state {
            State::Arrived => 'o',
            State::NoWay => '?',
            _ if unit.target.is_some_and(|[to_x, _]| to_x > x) => '>',
            _ => '<',
        };
    }
    letters.chunks(width).flat_map(|row| row.iter().chain(&['\n'])).collect()
}

#[test]
fn both_armies_arrive() {
    main().unwrap();
}
