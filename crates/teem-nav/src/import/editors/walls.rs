//! Which layers give a room's walls.

use super::choice::{self, Choice};
use super::names::{self, Said};
use super::room::{Form, Layer, Thing};
use super::rules::{is_just_platforms, is_loose_wall, kind_of_layer};
use crate::Result;
use crate::import::Import;

/// The places of the layers that give the walls. In a world a room may lack some of the layers that
/// were asked for; those that it has are taken out of `unseen`.
pub fn choose(
    layers: &[Layer],
    options: &Import,
    mut unseen: Option<&mut Vec<String>>,
) -> Result<Vec<usize>> {
    let mut order: Vec<_> = (0..layers.len()).collect();
    order.sort_by_key(|&i| layers[i].form == Form::Objects);
    let choice = |&i: &usize| Choice { name: &layers[i].name, within: &layers[i].within };
    let choices: Vec<_> = order.iter().map(choice).collect();
    if options.layers.is_empty() {
        return likely(layers, options).ok_or_else(|| choice::undecided("layer", &choices));
    }
    let tiled = layers.iter().filter(|layer| layer.form != Form::Objects).count();
    let (mut chosen, mut missing) = (Vec::new(), None);
    for asked in &options.layers {
        let among = |choices| choice::choose("layer", choices, Some(asked));
        match (among(&choices[..tiled]).or_else(|_| among(&choices)), &mut unseen) {
            (Ok(place), unseen) => {
                chosen.push(order[place]);
                unseen.iter_mut().for_each(|unseen| unseen.retain(|name| name != asked));
            }
            (Err(why), Some(_)) if choice::find(&choices, asked).is_empty() => missing = Some(why),
            (Err(why), _) => return Err(why),
        }
    }
    missing.filter(|_| chosen.is_empty()).map_or(Ok(chosen), Err)
}

/// The layers that give the walls if none was asked for, unless that is in doubt.
fn likely(layers: &[Layer], options: &Import) -> Option<Vec<usize>> {
    let all = |test: &dyn Fn(&Layer) -> bool| -> Vec<usize> {
        (0..layers.len()).filter(|&i| test(&layers[i])).collect()
    };
    let is_named = |layer: &Layer| {
        let names = layer.names();
        names::is_for_walls(&names) && names::told(options, None, &names).is_none()
    };
    let is_empty = |layer: &Layer| layer.cells.values.is_empty() && layer.objects.is_empty();
    let shows_named = layers.iter().any(|it| !it.is_hidden && is_named(it) && !is_empty(it));
    let is_plain = |layer: &Layer| {
        // Many a platformer calls its ground so.
        let may_be_ground = !shows_named && is_just_platforms(layer);
        matches!(layer.form, Form::Tiles | Form::IntGrid)
            && (kind_of_layer(layer, options).is_none() || is_named(layer) || may_be_ground)
    };
    let is_shown = |layer: &Layer| is_plain(layer) && !layer.is_hidden;
    let is_floor = |layer: &Layer| {
        let is_known = |tile: &Thing| {
            names::told(options, tile.number, &tile.names).is_some()
                || tile.said() == Some(Said::Wall)
                || !tile.solids.is_empty()
        };
        layer.is_full() && !layer.cells.things().any(is_known)
    };
    let shows_only_floors = all(&|it| is_shown(it) && !is_floor(it)).is_empty();

    // Shapes that were drawn for collisions say more than tiles that were drawn to be seen.
    let has_objects = |layer: &Layer| layer.form == Form::Objects && !layer.objects.is_empty();
    let objects = all(&|it| match (has_objects(it), it.is_hidden) {
        (false, _) => false,
        (true, true) => is_named(it) && shows_only_floors && !shows_named,
        (true, false) => {
            is_named(it) || shows_only_floors && names::mentions(&it.names(), "obstacle blocker")
        }
    });
    let is_settled = |layer: &Layer| {
        is_named(layer) || is_floor(layer) || layer.cells.things().all(|it| it.is_of_shaped_set)
    };
    let goes_by_shapes = !all(&|it| is_shown(it) && it.has_shaped_tiles()).is_empty()
        && all(&|it| is_shown(it) && !is_settled(it)).is_empty();
    let mut loose = layers.iter().filter(|it| !it.is_hidden).flat_map(|it| &it.objects);
    let has_loose_walls = loose.any(|it| !it.is_hidden && is_loose_wall(&it.thing));
    if !objects.is_empty() || goes_by_shapes || shows_only_floors && has_loose_walls {
        let grids = all(&|it| is_shown(it) && it.form == Form::IntGrid && !is_floor(it));
        let tiles = all(&|it| is_shown(it) && (is_named(it) || it.has_shaped_tiles()));
        return (grids.len() <= 1).then(|| [objects, grids, tiles].concat());
    }

    // A layer of collisions is often hidden, so that the art can be seen.
    let is_hidden_walls = |it: &Layer| is_plain(it) && it.is_hidden && is_named(it) && !shows_named;
    let tries = [
        all(&|it| is_hidden_walls(it) && shows_only_floors),
        all(&|it| is_hidden_walls(it) || is_shown(it)),
        all(&is_plain),
        all(&|it| it.form != Form::Objects),
    ];
    tries.into_iter().find(|found| !found.is_empty()).filter(|found| found.len() == 1)
}
