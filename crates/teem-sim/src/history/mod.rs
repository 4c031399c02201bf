//! A world with its past: undo, redo and rewind.
//!
//! Going somewhere in time only sets a goal. `catch_up` then works toward it in short steps, from
//! the nearest checkpoint, so that a window can go on drawing and change its mind.
//!
//! ```
//! use teem_scene::command::Command;
//! use teem_sim::history::History;
//! use teem_sim::{Cpu, Plain, Scene, Stroke, World};
//!
//! let mut history = History::new(&Scene::open("ant-farm")?, &Cpu::default())?;
//! history.run(5)?;
//! history.apply(Command::Paint(Stroke::dab("ants", [100, 20], 3)))?;
//! history.run(5)?;
//!
//! let mut replay = World::new(&Scene::from_run(history.share()?)?, &Plain)?;
//! replay.run(10)?;
//! assert_eq!(replay.hash()?, history.world().hash()?);
//! # Ok::<(), teem_sim::Error>(())
//! ```

mod checkpoints;
mod lineage;

use std::ops::RangeInclusive;

use crate::backend::{Engine, Plain};
use crate::world::World;
use checkpoints::{Checkpoints, Mark};
pub use lineage::Lineage;
use teem_scene::command::{Command, Spaced, Stamped};
use teem_scene::{Result, Scene};

/// The bytes that checkpoints and commands may take together. One checkpoint is kept in any case.
pub const MEMORY_BUDGET: usize = if cfg!(target_arch = "wasm32") { 64 << 20 } else { 256 << 20 };
/// The most edits that can be undone.
const MOST_UNDONE: usize = 1000;

struct Entry {
    serial: u64,
    stamped: Stamped,
}

/// Another way that history went: it shares the present log's first `shared` commands.
struct Branch {
    shared: usize,
    rest: Vec<Entry>,
    /// Where the world stood on it, and how far it reached.
    tick: u64,
    end: u64,
}

pub struct History {
    origin: Scene,
    start: Mark,
    world: World,
    /// What `world` is at. After an undo that may be no moment of the log.
    mark: Mark,
    goal: u64,
    /// From this tick on the scene's `@stop` ends the way to the goal.
    stops_from: u64,
    /// The furthest tick of this line of history.
    end: u64,
    log: Vec<Entry>,
    serials: u64,
    undo: Vec<Branch>,
    redo: Vec<Branch>,
    /// Whether the next command belongs to the same edit as the last.
    is_editing: bool,
    checkpoints: Checkpoints,
    budget: usize,
}

impl History {
    /// At the scene's start. The commands of a shared run lie ahead, as if it had been rewound.
    pub fn new(scene: &Scene, engine: &dyn Engine) -> Result<Self> {
        let world = World::unscripted(scene, engine)?;
        let (script, tick) = (scene.script(), world.tick());
        let log: Vec<_> = (1..)
            .zip(script.commands.iter().cloned())
            .map(|(serial, stamped)| Entry { serial, stamped })
            .collect();
        let recorded = tick.saturating_add(script.ending.map_or(0, |ending| ending.ticks));
        let start = Mark { tick, done: 0, serial: 0 };
        Ok(Self {
            origin: scene.clone(),
            start,
            world,
            mark: start,
            goal: tick,
            stops_from: u64::MAX,
            end: recorded.max(log.last().map_or(0, |entry| entry.stamped.tick)),
            serials: log.len() as u64,
            log,
            undo: Vec::new(),
            redo: Vec::new(),
            is_editing: false,
            checkpoints: Checkpoints::default(),
            budget: MEMORY_BUDGET,
        })
    }

    /// In place of [`MEMORY_BUDGET`].
    pub fn with_budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// As far as it has caught up.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The tick that the world is at, or on its way to.
    pub fn goal(&self) -> u64 {
        self.goal
    }

    /// The ticks that it can go to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.start.tick..=self.end
    }

    /// Whether a command lies in these ticks.
    pub fn has_command_in(&self, ticks: RangeInclusive<u64>) -> bool {
        let next = self.log.get(self.log.partition_point(|e| e.stamped.tick < *ticks.start()));
        next.is_some_and(|entry| ticks.contains(&entry.stamped.tick))
    }

    /// Whether anything has been done to it since it was made, other than to let it run.
    pub fn is_edited(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Differs whenever the world does.
    pub fn moment(&self) -> (u64, u64) {
        (self.mark.tick, self.mark.serial)
    }

    /// The way to the present moment. `None` just after an undo, until it starts to catch up.
    pub fn lineage(&self) -> Option<Lineage> {
        let obeyed = self.log.get(..self.mark.done).filter(|_| is_on(&self.log, self.mark))?;
        let commands = obeyed.iter().map(|entry| (entry.serial, entry.stamped.tick)).collect();
        Some(Lineage { tick: self.mark.tick, commands })
    }

    /// The memory that checkpoints and commands take.
    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes() + self.command_bytes()
    }

    fn command_bytes(&self) -> usize {
        let set_aside = self.undo.iter().chain(&self.redo).flat_map(|branch| &branch.rest);
        self.log.iter().chain(set_aside).map(|entry| entry.stamped.command.bytes()).sum()
    }

    /// Obeys a command now. Whatever lay ahead is dropped, until this edit is undone. Commands
    /// make up one edit until [`end_edit`](Self::end_edit). One that is refused changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        self.settle()?;
        // An edit that turns out to do nothing must not cost the future.
        let has_future = !self.is_editing && (self.can_redo() || self.end > self.mark.tick);
        let before =
            (has_future && !command.changes_settings()).then(|| self.world.hash()).transpose()?;
        self.world.obey(&command).inspect_err(|_| self.recover())?;
        if before.is_some() && before == Some(self.world.hash()?) {
            return Ok(());
        }
        let Mark { tick, done, .. } = self.mark;
        if !std::mem::replace(&mut self.is_editing, true) {
            let rest = self.log.split_off(done);
            self.undo.push(Branch { shared: done, rest, tick, end: self.end });
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDONE));
            self.redo.clear();
        }
        self.serials += 1;
        self.log.push(Entry { serial: self.serials, stamped: Stamped { tick, command } });
        (self.mark, self.end) = (Mark { tick, done: done + 1, serial: self.serials }, tick);
        Ok(())
    }

    pub fn end_edit(&mut self) {
        self.is_editing = false;
    }

    /// Heads for the moment just before the last edit. Tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let left = self.undo.pop().map(|branch| self.switch_to(branch));
        left.map(|left| self.redo.push(left)).is_some()
    }

    /// Heads for the moment just before the last undo. Tells whether there was one.
    pub fn redo(&mut self) -> bool {
        let left = self.redo.pop().map(|branch| self.switch_to(branch));
        left.map(|left| self.undo.push(left)).is_some()
    }

    /// Gives the branch that it leaves.
    fn switch_to(&mut self, Branch { shared, rest, tick, end }: Branch) -> Branch {
        let left =
            Branch { shared, rest: self.log.split_off(shared), tick: self.goal, end: self.end };
        self.log.extend(rest);
        (self.goal, self.end, self.is_editing, self.stops_from) = (tick, end, false, u64::MAX);
        left
    }

    /// Heads for a tick within the span. From there the same edits happen again as time passes.
    pub fn rewind(&mut self, tick: u64) {
        (self.goal, self.is_editing) = (tick.clamp(self.start.tick, self.end), false);
        self.stops_from = u64::MAX;
    }

    /// Heads so many ticks further on, or to where the scene's `@stop` is true.
    pub fn head_on(&mut self, ticks: u64) {
        self.stops_from = self.goal;
        self.goal = self.goal.saturating_add(ticks);
        self.end = self.end.max(self.goal);
    }

    /// Runs so many ticks further on, and returns when they are done.
    pub fn run(&mut self, ticks: u64) -> Result<()> {
        self.head_on(ticks);
        self.settle()
    }

    /// Returns when the world has reached its goal.
    pub fn settle(&mut self) -> Result<()> {
        while self.is_behind() {
            self.catch_up(u64::MAX)?;
        }
        Ok(())
    }

    pub fn is_behind(&self) -> bool {
        !self.leads_to_goal(self.mark) || self.mark.tick < self.goal || self.command_due().is_some()
    }

    /// One step toward the goal: it opens a checkpoint, obeys a command or runs up to `most_ticks`.
    pub fn catch_up(&mut self, most_ticks: u64) -> Result<()> {
        let (nearest, _) = self.nearest_checkpoint();
        if !self.leads_to_goal(self.mark) || nearest.order() > self.mark.order() {
            return self.move_to(&*self.world.backend.engine());
        }
        if self.command_due().is_some() {
            return self.obey_next();
        }
        let next = self.log.get(self.mark.done).map_or(u64::MAX, |entry| entry.stamped.tick);
        let outcome = self.world.run((next.min(self.goal) - self.mark.tick).min(most_ticks));
        if outcome.is_ok() || self.world.unless_faulty().is_err() {
            self.mark.tick = self.world.tick();
        }
        if self.world.unless_faulty().is_err()
            || self.world.has_stopped() && self.mark.tick > self.stops_from
        {
            self.end =
                if self.end == self.goal && next == u64::MAX { self.mark.tick } else { self.end };
            self.goal = self.mark.tick;
        }
        outcome.inspect_err(|_| self.recover())
    }

    /// A fault of the rules leaves a world in mid-tick. Catching up then brings back the moment before.
    fn recover(&mut self) {
        if self.world.unless_faulty().is_err() {
            self.mark.serial = u64::MAX;
        }
    }

    /// Starts again from the nearest checkpoint on this engine, without reading from the old one,
    /// which may be lost. Catching up then brings back all that has happened since.
    pub fn move_to(&mut self, engine: &dyn Engine) -> Result<()> {
        let (mark, save) = self.nearest_checkpoint();
        let scene = save.map_or(Ok(self.origin.clone()), |save| Scene::from_save(save.to_vec()))?;
        (self.world, self.mark) = (World::unscripted(&scene, engine)?, mark);
        Ok(())
    }

    /// Goes on from this very moment on another engine.
    pub fn hand_over(&mut self, engine: &dyn Engine) -> Result<()> {
        self.world.move_to(engine)
    }

    fn nearest_checkpoint(&self) -> (Mark, Option<&[u8]>) {
        let latest = self.checkpoints.latest(|mark| self.leads_to_goal(mark));
        latest.map_or((self.start, None), |(mark, save)| (mark, Some(save)))
    }

    fn leads_to_goal(&self, mark: Mark) -> bool {
        mark.tick <= self.goal && is_on(&self.log, mark)
    }

    fn command_due(&self) -> Option<&Entry> {
        self.log.get(self.mark.done).filter(|entry| entry.stamped.tick == self.mark.tick)
    }

    /// A command from a file may be impossible. History then ends just before it.
    fn obey_next(&mut self) -> Result<()> {
        let Mark { tick, done, .. } = self.mark;
        let Entry { serial, stamped } = &self.log[done];
        let outcome = self.world.obey_recorded(stamped);
        match &outcome {
            Ok(()) => self.mark = Mark { tick, done: done + 1, serial: *serial },
            Err(error) if error.is_bad_input() || self.world.unless_faulty().is_err() => {
                self.log.truncate(done);
                self.undo.clear();
                self.redo.clear();
                (self.goal, self.end, self.is_editing) = (tick, tick, false);
            }
            Err(_) => {}
        }
        self.recover();
        outcome
    }

    /// Whether the world is at a checkpoint, or at the start, which needs none.
    pub fn is_at_checkpoint(&self) -> bool {
        self.mark == self.start || self.checkpoints.latest(|mark| mark == self.mark).is_some()
    }

    /// Keeps the world as it is now, and drops other checkpoints to stay within the budget.
    pub fn keep_checkpoint(&mut self) -> Result<()> {
        if !self.is_at_checkpoint() {
            self.checkpoints.add(self.mark, self.world.to_save()?);
            let room = self.budget.saturating_sub(self.command_bytes());
            self.checkpoints.thin_out(room, self.mark, |mark| is_on(&self.log, mark));
        }
        Ok(())
    }

    /// The bytes of a shared run that leads to the present tick, for [`Scene::from_run`].
    pub fn share(&mut self) -> Result<Vec<u8>> {
        self.settle()?;
        let commands = Spaced::new(self.start.tick, self.log.iter().map(|entry| &entry.stamped));
        let first_save = || World::unscripted(&self.origin, &Plain)?.to_save();
        self.origin.to_run(
            commands,
            self.mark.tick - self.start.tick,
            self.world.hash()?,
            first_save,
        )
    }

    /// The overrides that give a scene the settings and the numbers of creatures that were chosen
    /// up to the goal, since any rewriting of them all. The origin had `changes` already.
    pub fn changes(&self, mut changes: Vec<String>) -> Vec<String> {
        let note = |changes: &mut Vec<String>, change: String| {
            changes.retain(|earlier| keys_of(earlier) != keys_of(&change));
            changes.push(change);
        };
        for entry in self.log.iter().take_while(|entry| entry.stamped.tick <= self.goal) {
            match &entry.stamped.command {
                Command::Set(all) => all.iter().for_each(|one| note(&mut changes, one.clone())),
                Command::Unset(key) => changes.retain(|earlier| keys_of(earlier).0 != key),
                Command::Resize(species, count) if !self.origin.is_save() => {
                    note(&mut changes, format!("species.{species}.count={count}"));
                }
                Command::Rewrite(_) => changes.clear(),
                _ => {}
            }
        }
        changes
    }
}

/// Whether a world at this mark is a moment of this log.
fn is_on(log: &[Entry], mark: Mark) -> bool {
    let Some((obeyed, ahead)) = log.split_at_checked(mark.done) else { return false };
    obeyed.last().map_or(0, |entry| entry.serial) == mark.serial
        && ahead.first().is_none_or(|entry| entry.stamped.tick >= mark.tick)
}

/// An override's key, and the names within a table that it assigns.
fn keys_of(change: &str) -> (&str, String) {
    let (key, value) = change.split_once('=').unwrap_or((change, ""));
    let table = Some(value.trim()).filter(|value| value.starts_with('{')).unwrap_or_default();
    (key.trim(), table.matches(char::is_alphabetic).collect())
}
