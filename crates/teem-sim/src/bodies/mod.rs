//! What the host needs of each body beside its columns: its rules, its birth, and how it is told of.
//!
//! Code that is generic over [`Body`] is called for a body at run time through [`with_body!`].

pub mod agent;
pub mod crawler;
pub mod microbe;
pub mod nursery;
pub mod pather;
pub mod steerer;

use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::{Effect, Intent};
use teem_rules::record::Record;
use teem_rules::world::access::{NOWHERE, Neighbour};
use teem_scene::tables::Tables;

use crate::state::View;
use nursery::Birth;

/// Evaluates an expression with `$B` standing for the state of a body, given as a `BodyInfo`.
macro_rules! with_body {
    ($body:expr, |$B:ident| $work:expr) => {
        match $body.kind {
            teem_rules::catalog::Body::Crawler => {
                type $B = teem_rules::crawler::record::Crawler;
                $work
            }
            teem_rules::catalog::Body::Microbe => {
                type $B = teem_rules::microbe::record::Microbe;
                $work
            }
            teem_rules::catalog::Body::Steerer => {
                type $B = teem_rules::steerer::record::Steerer;
                $work
            }
            teem_rules::catalog::Body::Pather => {
                type $B = teem_rules::pather::record::Pather;
                $work
            }
            teem_rules::catalog::Body::Agent => {
                type $B = teem_rules::agent::record::Agent;
                $work
            }
        }
    };
}
pub(crate) use with_body;

/// Trail to add to a cell.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub field: u32,
    pub site: u32,
    pub amount: u32,
}

/// A body's state. The GPU calls the same rules by their names: `BODY_turn`, `BODY_claim` and so on.
pub trait Body: Record {
    const INFO: &'static BodyInfo;
    /// Which drive of a blend leads.
    const LED_BY: u32;

    /// What the drive at `block` answers.
    fn ask(self, view: &View<'_>, block: u32) -> Intent;

    /// Decides, and makes a motion of that.
    fn turn(self, view: &View<'_>, lay: impl FnMut(Mark)) -> Self;

    /// The cell that its act needs, or `NOWHERE`.
    fn claim(self, _view: &View<'_>) -> u32 {
        NOWHERE
    }

    /// Whether its turn has left anything to resolve.
    fn has_act(self) -> bool {
        false
    }

    /// Carries out its act. `won` tells whether its claim did, and `matter` is then in that cell.
    fn resolve(self, _view: &View<'_>, _won: bool, _matter: u32) -> (Self, Effect) {
        (self, Effect::default())
    }

    /// Adapts to the cells as all acts have left them, if there is any need.
    fn commit(self, _view: &View<'_>) -> Option<Self> {
        None
    }

    /// How its neighbours see it.
    fn neighbour(self, view: &View<'_>) -> Neighbour;

    fn newborn(birth: &Birth<'_>) -> Self;

    /// Whether a save may hold it, as far as its body alone can tell. Any other could overflow a rule.
    fn is_possible(self, tables: &Tables) -> bool;

    /// Itself once it has been given another place from outside.
    fn relocated(self) -> Self {
        self
    }

    /// Its last move, in cells a tick.
    fn velocity(self, tables: &Tables) -> [f64; 3];

    /// Ticks left to live, if it is mortal.
    fn life(self, _tables: &Tables) -> Option<u32> {
        None
    }

    /// Itself as its drives will find it in the next tick, or why they will not be asked.
    fn before_drives(self, _view: &View<'_>) -> Result<Self, &'static str> {
        Ok(self)
    }

    /// What it does, in words, if it goes on with its last choice whatever its drives now answer.
    fn is_bound(self) -> Option<&'static str> {
        None
    }

    /// What obeying an intent comes to, in words.
    fn phrase(intent: Intent) -> &'static str;
}

/// Whether a cell, as y × 65,536 + x, lies in the world.
fn is_cell(tables: &Tables, cell: u32) -> bool {
    ((cell & 0xffff) as usize) < tables.width() && ((cell >> 16) as usize) < tables.height()
}
