//! What goes to the window with each frame.

use teem_draw::{Look, MapView};
use teem_sim::Result;
use teem_sim::history::History;
use teem_sim::observe::inspection::Inspection;

use super::Driver;
use crate::sim::pointing::focus;
use crate::sim::{Status, Timeline};

/// The timeline shows which of this many equal parts hold an edit.
const PARTS: u64 = 200;

impl Driver {
    pub(super) fn status(&self, look: &Look, inspection: Option<Inspection>) -> Result<Status> {
        let (world, census) = (self.world(), self.world().census()?);
        let gpu = world.adapter().map(|name| format!(" ({name})")).unwrap_or_default();
        let selected = look.selected;
        let species = ..world.scene().species().len();
        Ok(Status {
            tick: world.tick(),
            rate: self.pace.rate,
            backend: format!("{}{gpu}", world.backend()),
            fallback: self.running.fallback.clone(),
            alive: census.alive[species].into(),
            on_drive: census.on_drive[species].iter().map(|counts| counts.to_vec()).collect(),
            delivered: census.delivered.into_iter().map(u64::from).sum(),
            selected,
            inspection,
            maps: look.maps.map(|maps| MapView::of(world, maps)),
            timeline: timeline(&self.running.history),
            focus: focus(world, &look.camera)?,
        })
    }
}

fn timeline(history: &History) -> Timeline {
    let (start, end) = history.span().into_inner();
    let tick_at =
        |part| start + (u128::from(end - start) * u128::from(part) / u128::from(PARTS)) as u64;
    let is_edited = |&part: &u64| history.has_command_in(tick_at(part)..=tick_at(part + 1));
    Timeline {
        start,
        end,
        goal: history.goal(),
        edits: (0..PARTS).filter(is_edited).map(|part| part as f32 / PARTS as f32).collect(),
        can_undo: history.is_edited(),
        can_redo: history.can_redo(),
        is_behind: history.is_behind(),
    }
}
