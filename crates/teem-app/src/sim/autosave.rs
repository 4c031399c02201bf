//! Keeping worlds without being asked: when to, and which of a world's files are still needed.
//!
//! Every autosave is a new file, and a window then removes those of its own that the new one
//! follows from. So no window writes over another's world, a rewind leaves the later world in
//! place, and being killed at any point loses no earlier save.

mod folder;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use teem_sim::Result;
use teem_sim::history::Lineage;

use super::Report;
use super::engine::Running;
use crate::platform;
pub use folder::Kept;
use folder::{Folder, Name};

/// A world that nobody has edited is kept once it has run this many ticks.
const WORTH_KEEPING: u64 = 3600;
/// The fewest seconds from one autosave to the next, after an edit and otherwise.
const GAP_AFTER_EDIT: f64 = 3.0;
const GAP: f64 = 30.0;
/// The largest share of the time that autosaves may take.
const SHARE: f64 = 0.02;
/// Of the futures that a world has left by undo or rewind, those with the most edits are kept.
const FUTURES_KEPT: usize = 3;

/// How far one world has been kept.
#[derive(Default)]
pub struct Receipt {
    /// Of the last file that it was kept in, or opened from.
    name: Option<Name>,
    /// The files that stand for it, the latest last.
    files: Vec<(PathBuf, Lineage)>,
    /// When it was last kept, or that was tried.
    moment: Option<(u64, u64)>,
    has_failed: bool,
}

impl Receipt {
    /// Has it kept again even if it stands still, so that it counts as the last world.
    pub fn renew(&mut self) {
        self.moment = None;
    }
}

#[derive(Default)]
pub struct Autosave {
    folder: Option<Folder>,
    /// When the last one began, and how many seconds it took.
    last: (f64, f64),
}

impl Autosave {
    /// Reports the worlds that are there.
    pub fn open(folder: Option<PathBuf>, reports: &mut Vec<Report>) -> Self {
        let mut folder = folder.map(Folder::open);
        if let Some(folder) = &mut folder {
            let kept = folder.list(reports);
            reports.push(Report::Kept { kept, is_start: true });
        }
        Self { folder, last: (0.0, 0.0) }
    }

    /// The file to open for `path`. Another window may have replaced an autosave with a later one.
    pub fn follow(&self, path: &Path) -> PathBuf {
        self.folder.as_ref().and_then(|folder| folder.successor(path)).unwrap_or(path.into())
    }

    /// If the world has just been opened from an autosave, it goes on in that one's place.
    pub fn resume(&self, path: &Path, running: &mut Running) {
        let name = self.folder.as_ref().and_then(|folder| folder.name_of(path));
        if let (Some(_), Some(start)) = (name, running.history.lineage()) {
            running.receipt =
                Receipt { name, files: vec![(path.into(), start)], ..Receipt::default() };
        }
    }

    /// When to keep this world; `None` if there is nothing new to keep.
    pub fn due(&self, running: &Running) -> Option<f64> {
        let Running { history, receipt, .. } = running;
        let (now, (began, took)) = (history.moment(), self.last);
        let is_new_edit = receipt.moment.map_or(0, |kept| kept.1) != now.1;
        let gap = if is_new_edit { GAP_AFTER_EDIT } else { GAP };
        (self.folder.is_some()
            && is_worth_keeping(running)
            && (receipt.moment != Some(now) || receipt.has_failed)
            && !history.is_behind())
        .then_some(began + gap.max(took / SHARE))
    }

    pub fn keep_if_due(
        &mut self,
        running: &mut Running,
        clock: &dyn Fn() -> f64,
        reports: &mut Vec<Report>,
    ) {
        let began = clock();
        if self.due(running).is_some_and(|due| began >= due) {
            self.keep(running, reports);
            self.last = (began, clock() - began);
        }
    }

    /// Before the world goes back in time: now, unless it is in the past of a file already.
    pub fn keep_future(&mut self, running: &mut Running, reports: &mut Vec<Report>) {
        let Running { history, receipt, .. } = &*running;
        let is_kept = |now: Lineage| receipt.files.iter().any(|(_, kept)| now.leads_to(kept));
        if !receipt.has_failed && !history.lineage().is_none_or(is_kept) {
            self.keep(running, reports);
        }
    }

    /// Now, if there is anything new, or if another window has removed its file.
    pub fn keep(&mut self, running: &mut Running, reports: &mut Vec<Report>) {
        let (Some(folder), Some(now)) = (&mut self.folder, running.history.lineage()) else {
            return;
        };
        let Running { history, receipt, .. } = &*running;
        let is_there = |(path, kept): &(PathBuf, Lineage)| *kept == now && platform::is_file(path);
        let is_kept = receipt.moment.is_some() && receipt.files.last().is_some_and(is_there);
        // A world that has failed may have stopped in the middle of a tick.
        if running.has_failed || !is_worth_keeping(running) {
            return;
        }
        running.receipt.moment = Some(history.moment());
        let failure = if is_kept { None } else { write(folder, running, now, reports).err() };
        let had_failed = std::mem::replace(&mut running.receipt.has_failed, failure.is_some());
        if let Some(error) = failure.filter(|_| !had_failed) {
            reports.push(Report::Failed(format!("This world is not autosaved: {error}")));
        }
        let kept = folder.list(reports);
        reports.push(Report::Kept { kept, is_start: false });
    }
}

fn is_worth_keeping(Running { history, receipt, .. }: &Running) -> bool {
    receipt.name.is_some()
        || history.is_edited()
        || history.moment().0 - history.span().start() >= WORTH_KEEPING
}

fn write(
    folder: &mut Folder,
    running: &mut Running,
    now: Lineage,
    reports: &mut Vec<Report>,
) -> Result<()> {
    let Running { history, receipt, .. } = running;
    let (name, path) = folder.add(history.world(), receipt.name, history.is_edited())?;
    let mut earlier = std::mem::take(&mut receipt.files);
    earlier.retain(|(path, _)| platform::is_file(path));
    // In this order, a file comes before any that leads to it.
    earlier.sort_by_cached_key(|(_, kept)| Reverse(kept.beyond(&now)));
    for (path, kept) in earlier {
        let others = receipt.files.iter().map(|(_, other)| other);
        if receipt.files.len() == FUTURES_KEPT || others.chain([&now]).any(|to| kept.leads_to(to)) {
            platform::remove(&path);
        } else {
            receipt.files.push((path, kept));
        }
    }
    receipt.files.push((path, now));
    receipt.name = Some(name);
    folder.make_room(reports);
    Ok(())
}
