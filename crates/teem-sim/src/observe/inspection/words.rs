//! Suppressors and a creature's state, as a person would say them.

use teem_fixed::builtins::Vec3i;
use teem_rules::intent::intents::Reason;
use teem_scene::{Scene, SpeciesInfo};

use super::Answer;
use crate::observe::Creature;
use crate::observe::patch::vector_in_cells;
use crate::state::Creatures;

/// What a creature is about while a kind of drive leads it.
const PURSUITS: &[(&str, &str)] = &[
    ("align", "goes the way of its neighbours"),
    ("bolt", "runs from a threat"),
    ("charge", "charges its quarry"),
    ("chase", "chases another"),
    ("cohere", "keeps with its neighbours"),
    ("deposit", "gets rid of its load"),
    ("devour", "is after meat"),
    ("dig", "digs"),
    ("fall", "falls"),
    ("flee", "flees"),
    ("flee_fire", "flees the heat"),
    ("forage", "is after food"),
    ("gather", "keeps with its herd"),
    ("graze", "grazes"),
    ("hunt", "hunts"),
    ("join", "makes for where others dig"),
    ("keep_dry", "keeps out of the wet"),
    ("migrate", "travels with its kind"),
    ("play", "does what its player wants"),
    ("rest", "rests"),
    ("return", "is on its way back"),
    ("roam", "roams with its herd"),
    ("separate", "keeps its distance"),
    ("sniff", "follows a scent"),
    ("stalk", "stalks its quarry"),
    ("wander", "wanders"),
];

/// Where a reason's own name would not say enough.
const PHRASES: &[(Reason, &str)] = &[
    (Reason::HasGrip, "has a grip"),
    (Reason::Carrying, "carries a load"),
    (Reason::CarryingNothing, "carries nothing"),
    (Reason::OnSurface, "on the surface"),
    (Reason::NoGround, "no good place for its load"),
    (Reason::NearEntrance, "too near the entrance"),
    (Reason::NoScent, "no scent strong enough"),
    (Reason::NoFood, "no food ahead"),
    (Reason::NoPowder, "nothing to dig in reach"),
    (Reason::Roomy, "has room enough"),
    (Reason::ThinWall, "the wall is too thin"),
    (Reason::TooHard, "the ground is too hard"),
    (Reason::NothingAhead, "nothing in the way"),
    (Reason::NoRoute, "no route to follow"),
    (Reason::NoStepNearer, "no step brings it nearer"),
    (Reason::Cool, "not too hot"),
    (Reason::Dry, "no liquid near"),
    (Reason::Lingering, "not ready to set out"),
];

pub fn of(reason: Reason) -> String {
    if let Some((_, phrase)) = PHRASES.iter().find(|(own, _)| *own == reason) {
        return (*phrase).into();
    }
    let name = format!("{reason:?}");
    let spaced = name.chars().flat_map(|letter| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    });
    spaced.skip(1).collect()
}

pub fn facts(creature: &Creature<'_>) -> Vec<String> {
    let facts = [
        Some(format!("{} ticks old", creature.age)),
        creature.life.map(|life| format!("{life} to live")),
        creature.carrying.map(|load| format!("carries {load}")),
    ];
    facts.into_iter().flatten().collect()
}

/// `leader` is the position of the drive that has most say, and its answer.
pub fn doing(species: &SpeciesInfo, leader: Option<(usize, &Answer)>) -> String {
    let Some((position, Answer::Acts(deed))) = leader else {
        return if species.drives.is_empty() {
            "does as the scene's rules say"
        } else {
            "has nothing to do"
        }
        .into();
    };
    let known =
        PURSUITS.iter().find(|(kind, _)| Some(*kind) == species.kind_of_drive(position as u32));
    known.map_or_else(
        || format!("{deed}, by its drive {}", species.drives[position]),
        |(_, words)| (*words).into(),
    )
}

fn column(state: &[(String, f64)], name: &str) -> Option<f64> {
    state.iter().find(|(own, _)| own == name).map(|&(_, value)| value)
}

pub fn gauges(state: &[(String, f64)]) -> Vec<(&'static str, f64)> {
    let all = [
        ("hunger", column(state, "belly").map(|belly| 1.0 - belly)),
        ("fright", column(state, "fright").or(column(state, "nerves"))),
    ];
    all.into_iter().filter_map(|(name, share)| Some((name, share?.clamp(0.0, 1.0)))).collect()
}

/// `aim` is the way to the place that it steers by.
pub fn target(
    scene: &Scene,
    others: &Creatures,
    me: &Creature<'_>,
    state: &[(String, f64)],
    aim: Option<Vec3i>,
) -> Option<String> {
    let quarry = column(state, "quarry").filter(|&id| id >= 0.0).and_then(|id| {
        let (table, row) = others.find(id as u32)?;
        let species = table.column("species").get(table.packed().nth(row)?);
        Some(format!("{} {id}", scene.species()[species as usize].name))
    });
    let place = aim.map(|way| {
        let parts = me
            .position
            .into_iter()
            .zip(vector_in_cells(way))
            .map(|(at, more)| format!("{:.0}", at + f64::from(more)));
        format!(
            "the place {}",
            parts.take(2 + usize::from(scene.depth().is_some())).collect::<Vec<_>>().join(", ")
        )
    });
    quarry.or(place)
}
