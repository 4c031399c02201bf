//! Living matter: liquids, gases and reactions.
//!
//! In a world that has any, the sand pass follows `grains`. The matter pass then takes three steps,
//! each of which reads what the one before it left: `flow`, `pressure` and `reaction`.

pub mod flow;
pub mod grains;
pub mod heat;
pub mod parcel;
pub mod pressure;
pub mod reaction;
