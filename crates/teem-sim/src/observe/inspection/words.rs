//! Suppressors and a creature's state, as a person would say them.

use teem_rules::intent::intents::Reason;

use crate::observe::Creature;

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
