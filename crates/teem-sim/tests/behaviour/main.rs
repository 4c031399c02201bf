//! How powder, fields, the brush and ants behave, seen through the library as a user sees it.

mod ant_body;
mod ant_drives;
mod ant_senses;
mod brush;
mod cells;
mod chambers;
mod colony;
mod escapes;
mod fields;
mod inspection;
mod layout;
mod life_cycle;
mod matter;
mod powder;
mod properties;
#[path = "../support/random.rs"]
mod random;
mod regrowth;
mod rules;
mod sandbox;
mod site;
mod society;
mod start;
mod statistics;
mod trails;
mod verify;
