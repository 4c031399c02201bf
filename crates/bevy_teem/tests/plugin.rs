//! The plugin in an app without a window.

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_teem::crowd::{Crowd, ErrorKind, Level, State, Tile};
use bevy_teem::{CrowdError, CrowdMotion, CrowdPlugin, CrowdTarget, CrowdUnit, CrowdWorld, Plane};
use bevy_transform::components::Transform;

const BODY: CrowdUnit = CrowdUnit { radius: 0.3, speed: 1.0 };

fn corridor() -> CrowdWorld {
    CrowdWorld::new(Crowd::new(&Level::from_text(".........#").unwrap()).unwrap())
}

/// One unit, on its way from 0.5 to 8.5.
struct Game(App, Entity);

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(CrowdPlugin::default()).insert_resource(corridor());
        let unit = (BODY, Transform::from_xyz(0.5, 0.5, 7.0), CrowdTarget::new([8.5, 0.5]));
        let entity = app.world_mut().spawn(unit).id();
        Self(app, entity)
    }

    fn unit(&mut self) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(self.1)
    }

    /// Gives the unit's x and its state.
    fn second(&mut self) -> (f32, State) {
        (0..64).for_each(|_| self.0.world_mut().run_schedule(FixedUpdate));
        let unit = self.unit();
        (unit.get::<Transform>().unwrap().translation.x, unit.get::<CrowdMotion>().unwrap().state)
    }

    fn errors(&mut self) -> Vec<(Option<Entity>, ErrorKind)> {
        let mut messages = self.0.world_mut().resource_mut::<Messages<CrowdError>>();
        messages.drain().map(|it| (it.entity, it.error.kind())).collect()
    }

    fn units_in_the_crowd(&self) -> usize {
        self.0.world().resource::<CrowdWorld>().crowd().units().len()
    }
}

#[test]
fn a_unit_follows_its_components_as_they_change() {
    let mut game = Game::new();
    assert_eq!(game.second(), (1.5, State::Moving));
    assert_eq!(game.unit().get::<CrowdMotion>().unwrap().velocity, [1.0, 0.0]);
    game.unit().insert(CrowdUnit { speed: 2.0, ..BODY });
    assert_eq!(game.second(), (3.5, State::Moving));
    game.unit().remove::<CrowdTarget>();
    assert_eq!(game.second(), (3.5, State::Idle));
    game.unit().insert(CrowdTarget::new([2.5, 0.5]));
    assert_eq!(game.second(), (2.5, State::Arrived));
    game.unit().get_mut::<Transform>().unwrap().translation.x = 7.5;
    assert_eq!(game.second(), (5.5, State::Moving));
    assert_eq!(game.unit().get::<Transform>().unwrap().translation.z, 7.0);
    assert_eq!((game.units_in_the_crowd(), game.errors()), (1, vec![]));
}

#[test]
fn a_unit_leaves_the_crowd_with_its_component_or_its_entity() {
    let mut game = Game::new();
    let other = game.0.world_mut().spawn((BODY, Transform::from_xyz(8.5, 0.5, 0.0))).id();
    game.second();
    assert_eq!(game.units_in_the_crowd(), 2);
    game.0.world_mut().despawn(other);
    game.unit().remove::<CrowdUnit>();
    assert_eq!((game.second().0, game.units_in_the_crowd()), (1.5, 0));
}

#[test]
fn units_outlive_a_shut_door_and_a_change_of_level() {
    let mut game = Game::new();
    game.0.world_mut().resource_mut::<CrowdWorld>().set_tile([4, 0], Tile::Solid).unwrap();
    assert_eq!(game.second(), (0.5, State::NoWay));
    game.0.world_mut().remove_resource::<CrowdWorld>();
    assert_eq!(game.second().0, 0.5);
    game.0.insert_resource(corridor());
    assert_eq!(game.second(), (1.5, State::Moving));
}

#[test]
fn in_3d_a_unit_keeps_its_height() {
    let mut game = Game::new();
    game.0.insert_resource(corridor().in_plane(Plane::Xz));
    game.unit().insert(Transform::from_xyz(0.5, 7.0, 0.5));
    game.second();
    assert_eq!(game.unit().get::<Transform>().unwrap().translation.to_array(), [1.5, 7.0, 0.5]);
}

#[test]
fn what_is_refused_is_told_once_and_can_be_put_right() {
    let mut game = Game::new();
    let entity = Some(game.1);
    for bad in [0.0, f32::NAN] {
        for body in [CrowdUnit { radius: bad, ..BODY }, CrowdUnit { speed: bad, ..BODY }] {
            game.unit().insert(body);
            assert_eq!(game.second(), (0.5, State::Idle));
            assert_eq!(game.errors(), [(entity, ErrorKind::BadArgument)]);
        }
    }
    game.unit().insert(BODY);
    assert_eq!(game.second(), (1.5, State::Moving));
    game.unit().insert(CrowdTarget::new([9.5, 0.5]));
    assert_eq!(game.second(), (1.5, State::Idle));
    assert_eq!(game.errors(), [(entity, ErrorKind::Solid)]);

    game.0.world_mut().resource_mut::<CrowdWorld>().dt = f32::NAN;
    game.0.world_mut().run_schedule(FixedUpdate);
    assert_eq!(game.errors(), [(None, ErrorKind::BadArgument)]);
}
