//! A limit gives way to a value that a later layer asks for, or that would be cut in silence.

use super::document::{Item, Node};
use super::resolve::tables_in;
use super::schema::SPECIES;
use super::section::Section;
use super::species::{body_of, read_stack};

/// What `speed` is by default, and the least that `max_speed` is.
const USUAL_SPEED: f64 = 1.0;
const USUAL_MAX_SPEED: f64 = 2.0;
/// The most that a speed can be. A greater one is left for its own key to refuse.
const FASTEST: f64 = 64.0;

/// Raises the speeds that others are held to. It writes into the tree, so that saves keep them.
pub fn lift(document: &mut Node) {
    for species in tables_in(document.get_mut(SPECIES.name)) {
        let Some(body) = body_of(species).ok().filter(|body| body.setting("max_speed").is_some())
        else {
            continue;
        };
        lift_to(
            species,
            "speed",
            USUAL_SPEED,
            species.get("min_speed").into_iter().cloned().collect(),
        );

        let stack = read_stack(Section(Some(species)), body).unwrap_or_default();
        let tables = stack.iter().filter_map(|entry| species.get(&entry.name)).chain([&*species]);
        let speeds =
            tables.flat_map(|table| ["speed", "min_speed", "max_speed"].map(|key| table.get(key)));
        let speed = species.get("speed").and_then(Node::as_real).unwrap_or(USUAL_SPEED);
        lift_to(
            species,
            "max_speed",
            USUAL_MAX_SPEED.max(2.0 * speed),
            speeds.flatten().cloned().collect(),
        );
    }
}

fn lift_to(species: &mut Node, key: &str, default: f64, wishes: Vec<Node>) {
    let rank = species.get(key).map(|limit| limit.origin.rank());
    for wish in wishes.into_iter().filter(|wish| Some(wish.origin.rank()) > rank) {
        let limit = species.get(key).map_or(Some(default), Node::as_real);
        let Some(wanted) = wish
            .as_real()
            .filter(|&wanted| limit.is_some_and(|limit| wanted > limit) && wanted <= FASTEST)
        else {
            continue;
        };
        let lifted = Node { item: Item::Real(wanted), origin: wish.origin };
        if let Some(limit) = species.get_or_add(key, lifted.clone()) {
            *limit = lifted;
        }
    }
}
