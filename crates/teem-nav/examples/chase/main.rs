//! An enemy chases a player through all the rooms of an LDtk world.

use teem_nav::{Import, Jump, Level, Maps, Move, Point, Recipe, Result, Template};

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/levels/keep.ldtk");

fn main() -> Result<()> {
    for (how, [x, y]) in chase(&bake()?, [2, 7], [36, -10])? {
        println!("{how} to {x},{y}");
    }
    Ok(())
}

fn bake() -> Result<Maps> {
    let level = Level::open_with(WORLD, &Import::default().world())?;
    let jumper = Template::runner().with_jump(Jump { height: 3, distance: 4 })?.swimming(true);
    Maps::bake(&level, &jumper, Recipe::default())
}

/// The enemy's steps, until it has caught the player or finds no way there.
fn chase(maps: &Maps, mut enemy: Point, mut player: Point) -> Result<Vec<(Move, Point)>> {
    // In place of a game's input, the player runs for a hiding place, at half the speed.
    let mut flight = maps.path(player, [8, -5])?.into_iter().flat_map(|path| path.tiles);
    let (mut steps, mut target) = (Vec::new(), player);
    let mut is_players_turn = false;
    while enemy != player {
        is_players_turn = !is_players_turn;
        if is_players_turn {
            player = flight.next().unwrap_or(player);
        }
        // While the player is in the air, the enemy heads for where they last stood.
        if maps.can_rest(player) {
            target = player;
        }
        let Some(path) = maps.path(enemy, target)? else { break };
        if let Some(step) = path.tiles.get(..2) {
            enemy = step[1];
            steps.push((maps.moves_along(step)?[0], enemy));
        }
    }
    Ok(steps)
}

#[cfg(test)]
mod tests;
