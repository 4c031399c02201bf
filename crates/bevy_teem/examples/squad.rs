//! A squad waits at a shut door, which opens after two seconds. It runs without a window.
//!
//! `cargo run --manifest-path crates/bevy_teem/Cargo.toml --example squad`

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use bevy_teem::crowd::{Crowd, Level, State, Tile, Units};
use bevy_teem::{CrowdMotion, CrowdPlugin, CrowdSystems, CrowdTarget, CrowdUnit, CrowdWorld};
use bevy_transform::components::Transform;

fn main() {
    let mut app = App::new();
    // A game with Bevy's clock would keep the default schedule, `FixedUpdate`.
    app.add_plugins(CrowdPlugin::in_schedule(Update))
        .add_systems(Startup, set_up)
        .add_systems(Update, open_the_door.before(CrowdSystems));
    for seconds in 1..=10 {
        (0..64).for_each(|_| app.update());
        println!("after {seconds} s, {} of 12 have arrived", arrived(app.world_mut()));
    }
    assert_eq!(arrived(app.world_mut()), 12);
}

fn set_up(mut commands: Commands) -> Result {
    let mut level = Level::from_text(".....#.....\n.....#.....\n.....#.....\n.....#.....")?;
    level.set_units(Units::new(16.0)?.y_up());
    commands.insert_resource(CrowdWorld::new(Crowd::new(&level)?));
    for _ in 0..12 {
        commands.spawn((
            CrowdUnit { radius: 5.0, speed: 48.0 },
            Transform::from_xyz(24.0, 32.0, 0.0),
            CrowdTarget::new([144.0, 32.0]),
        ));
    }
    Ok(())
}

fn open_the_door(mut world: ResMut<CrowdWorld>, mut frames: Local<u32>) -> Result {
    *frames += 1;
    if *frames == 128 {
        world.set_tile([5, 2], Tile::Open)?;
    }
    Ok(())
}

fn arrived(world: &mut World) -> usize {
    let mut motions = world.query::<&CrowdMotion>();
    motions.iter(world).filter(|motion| motion.state == State::Arrived).count()
}

#[test]
fn the_squad_arrives() {
    main();
}
