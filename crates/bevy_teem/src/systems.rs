//! From the components to the crowd, and back.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use teem_crowd::{Crowd, UnitId};

use crate::world::Link;
use crate::{CrowdError, CrowdMotion, CrowdTarget, CrowdUnit, CrowdWorld};

#[derive(SystemParam)]
pub(crate) struct Errors<'w, 's> {
    messages: MessageWriter<'w, CrowdError>,
    commands: Commands<'w, 's>,
}

impl Errors<'_, '_> {
    fn check<T>(&mut self, entity: Option<Entity>, result: teem_crowd::Result<T>) -> Option<T> {
        let tell = |error: teem_crowd::Error| {
            let text =
                entity.map_or(error.to_string(), |entity| format!("entity {entity}: {error}"));
            let fail = move |_: &mut World| -> Result { Err(text.into()) };
            self.commands.queue_handled(fail, bevy_ecs::error::warn);
            self.messages.write(CrowdError { entity, error });
        };
        result.map_err(tell).ok()
    }
}

type Orders<'a> = (Entity, Ref<'a, CrowdUnit>, &'a Transform, Option<Ref<'a, CrowdTarget>>);

pub(crate) fn take_orders(mut world: ResMut<CrowdWorld>, units: Query<Orders>, mut errors: Errors) {
    let CrowdWorld { crowd, entities, plane, .. } = &mut *world;
    for (_, link) in entities.extract_if(.., |&entity, _| !units.contains(entity)) {
        leave(crowd, link.unit);
    }
    for (entity, body, transform, target) in &units {
        let place = plane.place_of(transform);
        let mut link =
            Link { unit: None, place: place.map(f32::to_bits), radius: body.radius.to_bits() };
        let old = entities.get(&entity).copied();
        let is_same = old.is_some_and(|old| (old.place, old.radius) == (link.place, link.radius));
        link.unit = old.and_then(|old| old.unit);
        let keeps_its_place = is_same
            && (!body.is_changed()
                || link.unit.is_some_and(|id| crowd.set_speed(id, body.speed).is_ok()));
        if !keeps_its_place {
            leave(crowd, link.unit);
            link.unit = errors.check(Some(entity), crowd.add(place, body.radius, body.speed));
            entities.insert(entity, link);
        }

        let Some(id) = link.unit else { continue };
        let has_target = match target {
            Some(target) if target.is_changed() || !keeps_its_place => {
                errors.check(Some(entity), crowd.set_target(id, target.0)).is_some()
            }
            target => target.is_some(),
        };
        if !has_target && crowd.unit(id).is_ok_and(|unit| unit.target.is_some()) {
            crowd.stop(id).expect("it is in the crowd");
        }
    }
}

fn leave(crowd: &mut Crowd, unit: Option<UnitId>) {
    if let Some(id) = unit {
        crowd.remove(id).expect("only the plugin removes units");
    }
}

pub(crate) fn update(mut world: ResMut<CrowdWorld>, mut errors: Errors) {
    let dt = world.dt;
    errors.check(None, world.crowd.update(dt));
}

pub(crate) fn report(
    mut world: ResMut<CrowdWorld>,
    mut units: Query<(&mut Transform, &mut CrowdMotion)>,
) {
    let CrowdWorld { crowd, entities, plane, .. } = &mut *world;
    for (&entity, link) in entities {
        let Ok((mut transform, mut motion)) = units.get_mut(entity) else { continue };
        let Some(unit) = link.unit.and_then(|id| crowd.unit(id).ok()) else {
            motion.set_if_neq(CrowdMotion::default());
            continue;
        };
        motion.set_if_neq(CrowdMotion { velocity: unit.velocity, state: unit.state });
        if unit.position.map(f32::to_bits) != link.place {
            link.place = unit.position.map(f32::to_bits);
            plane.put(&mut transform, unit.position);
        }
    }
}
