//! Carries out requests on a world, runs it and draws it.

mod edits;
mod files;
mod status;
mod watching;

use std::collections::VecDeque;
use std::path::PathBuf;

use eframe::egui::ColorImage;
use teem_draw::{Frame, Look};
use teem_scene::run_file::to_text;
use teem_sim::history::History;
use teem_sim::{Error, Result, Scene, World};

use super::autosave::Autosave;
use super::engine::{EngineChoice, Running};
use super::gauge::Gauge;
use super::pace::{Pace, Speed};
use super::pointing::pick;
use super::recorder::Recorder;
use super::watch::Watch;
use super::{Cause, Report, Request};
use crate::recipe::Recipe;
use crate::screen::Image;

/// In seconds: how long catching up goes on before requests are heard again, and before the world
/// is shown on its way.
const SLICE: f64 = 0.03;
const PATIENCE: f64 = 0.3;
/// One tick may have this many recorded edits before they are spread over several frames.
const EDITS_A_STEP: usize = 64;

pub struct Driver {
    engine: EngineChoice,
    recipe: Recipe,
    running: Running,
    /// The last edited world that another has replaced.
    replaced: Option<(Recipe, Running)>,
    pace: Pace,
    /// Since when the world has been catching up, unseen.
    behind_since: Option<f64>,
    /// Those that need the world to have caught up.
    waiting: VecDeque<Request>,
    autosave: Autosave,
    watch: Watch,
    gauge: Gauge,
    /// With the file that it goes to.
    recording: Option<(PathBuf, Recorder)>,
    /// The settings that the window knows of.
    known: Scene,
    wanted: Option<Look>,
    /// The look of the last frame, until the world changes.
    shown: Option<Look>,
    /// Whether the window shares its GPU with the worlds.
    takes_textures: bool,
    reports: Vec<Report>,
}

impl Driver {
    pub fn new(engine: EngineChoice, recipe: &Recipe) -> Result<Self> {
        Ok(Self {
            running: Running::start(&recipe.scene()?, &engine)?,
            engine,
            recipe: recipe.clone(),
            replaced: None,
            pace: Pace::new(Some(Speed::NORMAL)),
            behind_since: None,
            waiting: VecDeque::new(),
            autosave: Autosave::default(),
            watch: Watch::new(&recipe.base),
            gauge: Gauge::default(),
            recording: None,
            known: recipe.base.clone(),
            wanted: None,
            shown: None,
            takes_textures: false,
            reports: recipe.caveat().map(Report::Failed).into_iter().collect(),
        })
    }

    /// Keeps worlds in this folder, and offers those that are there.
    pub fn with_autosave(mut self, folder: Option<PathBuf>) -> Self {
        self.autosave = Autosave::open(folder, &mut self.reports);
        self
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_textures(self, takes_textures: bool) -> Self {
        Self { takes_textures, ..self }
    }

    /// Whether it has yet to carry out what it was asked.
    pub fn is_busy(&self) -> bool {
        self.is_catching_up() || !self.waiting.is_empty()
    }

    pub fn world(&self) -> &World {
        self.running.history.world()
    }

    pub fn history(&mut self) -> &mut History {
        &mut self.running.history
    }

    /// Seconds until there is something to do; `None` if only a request can bring any.
    pub fn wait(&self, now: f64) -> Option<f64> {
        let times =
            [self.autosave.due(&self.running), self.watch.due(), self.is_busy().then_some(now)];
        let waits = times.into_iter().flatten().map(|time| (time - now).max(0.0));
        waits.chain(self.pace.wait(now)).reduce(f64::min)
    }

    pub fn handle(&mut self, request: Request) {
        let may_wait = match request {
            Request::Look(_) | Request::Run(_) | Request::Leave => false,
            Request::Open(..) | Request::Restart(..) | Request::BringBack => {
                self.has_file_to_write()
            }
            Request::Undo | Request::Redo | Request::Rewind(_) => !self.waiting.is_empty(),
            _ => self.is_busy(),
        };
        if may_wait { self.waiting.push_back(request) } else { self.carry_out(request) }
    }

    /// Runs a short batch of the ticks that are due, and draws if a frame is wanted. `clock` gives
    /// seconds.
    pub fn advance(&mut self, clock: &dyn Fn() -> f64) -> Vec<Report> {
        let outcome = self.run_due(clock).and_then(|()| self.draw_wanted(clock));
        // After a fault of the rules, the history goes back to the moment before it.
        if let (Err(fault), true) = (&outcome, self.world().unless_faulty().is_err()) {
            self.pause(Cause::Failure(fault.to_string()));
        } else if let Err(error) = outcome.or_else(|error| self.recover(error)) {
            // Without these the same failure would come again on every frame.
            self.shown = self.wanted.take();
            self.running.has_failed = self.running.history.is_behind();
            self.pause(Cause::Failure(error.to_string()));
        }
        std::mem::take(&mut self.reports)
    }

    fn pause(&mut self, cause: Cause) {
        self.pace = Pace::new(None);
        self.reports.push(Report::Paused(cause));
    }

    fn is_catching_up(&self) -> bool {
        self.running.history.is_behind() && !self.running.has_failed
    }

    fn has_file_to_write(&self) -> bool {
        self.waiting.iter().any(|request| matches!(request, Request::Write(..)))
    }

    fn carry_out(&mut self, request: Request) {
        if !matches!(request, Request::Look(_)) {
            (self.shown, self.running.has_failed) = (None, false);
        }
        if let Err(error) = self.try_request(request).or_else(|error| self.recover(error)) {
            self.reports.push(Report::Failed(error.to_string()));
        }
    }

    fn try_request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Look(look) => self.wanted = Some(look),
            Request::NewEdit => self.history().end_edit(),
            Request::Paint(stroke) => self.paint(stroke)?,
            Request::Bring(stroke, element) => self.bring(stroke, element)?,
            Request::Dab(touch, element, size) => self.dab(touch, element, size)?,
            Request::Change(commands) => self.change(commands)?,
            Request::Play(id, wishes) => self.play(id, &wishes)?,
            Request::Pick(cell) => {
                self.reports.extend(pick(self.world(), cell)?.map(Report::Picked))
            }
            Request::Select(touch, reach) => {
                self.reports.push(Report::Selected(touch.creature(self.world(), reach)?));
            }
            Request::Run(speed) => self.pace = Pace::new(speed),
            Request::Step => self.step()?,
            Request::Undo => self.go_back(History::undo),
            Request::Redo => self.travel(History::redo),
            Request::Rewind(tick) => self.go_back(|history| history.rewind(tick)),
            Request::Restart(settings, seed) => self.restart(settings, seed),
            Request::Open(path, settings) => self.open(path, settings),
            Request::BringBack => self.bring_back(),
            Request::Write(output, path) => self.write(output, path),
            Request::Link => {
                let run = self.history().share()?;
                self.reports.push(Report::Link(to_text(&run)));
            }
            Request::Screenshot(folder, look) => self.screenshot(&folder, look),
            Request::Record(folder, look) => self.record(&folder, &look)?,
            Request::StopRecording => self.stop_recording(),
            Request::Leave => self.leave()?,
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let history = self.history();
        history.head_on(1);
        (0..EDITS_A_STEP).try_for_each(|_| history.catch_up(1))
    }

    fn go_back<T>(&mut self, aim: impl FnOnce(&mut History) -> T) {
        self.autosave.keep_future(&mut self.running, &mut self.reports);
        self.travel(aim);
    }

    /// Sends the world to another tick. The time that this takes is not made up for afterwards.
    fn travel<T>(&mut self, aim: impl FnOnce(&mut History) -> T) {
        aim(self.history());
        self.gauge.has_jumped = true;
        self.pace = Pace::new(self.pace.speed);
    }

    /// What was asked for just before the window closes is still done.
    fn leave(&mut self) -> Result<()> {
        while let Some(request) = self.waiting.pop_front() {
            self.history().settle()?;
            self.carry_out(request);
        }
        self.stop_recording();
        self.autosave.keep(&mut self.running, &mut self.reports);
        Ok(())
    }

    fn run_due(&mut self, clock: &dyn Fn() -> f64) -> Result<()> {
        self.catch_up(clock, 1)?;
        while let Some(request) = self.next_waiting() {
            self.carry_out(request);
        }
        if self.running.history.is_behind() {
            return Ok(());
        }
        self.running.keep_checkpoint(clock)?;
        self.running.take_gpu_if_ready();
        self.autosave.keep_if_due(&mut self.running, clock, &mut self.reports);
        if self.watch.has_changed(clock()) {
            self.reload()?;
        }
        let began = clock();
        let ticks = self.pace.due(began);
        if ticks > 0 {
            self.history().head_on(ticks);
            self.catch_up(clock, ticks)?;
            self.pace.ran(ticks, began, clock());
        }
        Ok(())
    }

    fn next_waiting(&mut self) -> Option<Request> {
        if self.is_catching_up() { None } else { self.waiting.pop_front() }
    }

    /// For a slice of time, in batches that start at so many ticks and double.
    fn catch_up(&mut self, clock: &dyn Fn() -> f64, mut batch: u64) -> Result<()> {
        let began = clock();
        while self.is_catching_up() && clock() < began + SLICE {
            let before = self.world().tick();
            self.shown = None;
            self.history().catch_up(batch)?;
            let is_running = self.pace.speed.is_some() && !self.running.history.is_behind();
            if is_running && self.world().has_stopped() {
                self.pause(Cause::Stop(self.world().tick()));
            }
            if self.world().tick() == before.wrapping_add(batch) {
                batch = batch.saturating_mul(2);
            }
        }
        Ok(())
    }

    fn draw_wanted(&mut self, clock: &dyn Fn() -> f64) -> Result<()> {
        let now = clock();
        // On its way the world jumps back to a checkpoint, which a short rewind should not show.
        if self.is_catching_up() && now < *self.behind_since.get_or_insert(now) + PATIENCE {
            return Ok(());
        }
        self.behind_since = None;
        self.tell_settings();
        let Some(look) = self.wanted.filter(|&look| Some(look) != self.shown) else {
            return Ok(());
        };
        let (frame, inspection) = Frame::through(self.world(), &look, self.takes_textures)?;
        let size = look.camera.pixels.map(|side| side as usize);
        let image = match frame {
            Frame::Picture(picture) => {
                Image::Pixels(ColorImage::from_rgba_premultiplied(size, picture.rgba()))
            }
            Frame::Texture(texture) => Image::Texture(texture),
        };
        let status = self.status(&look, inspection)?;
        self.reports.push(Report::Frame(image, look.camera, Box::new(status)));
        self.shown = self.wanted.take();
        self.watch_frame(&look, clock)
    }

    fn tell_settings(&mut self) {
        if !std::ptr::eq(self.known.tables(), self.world().scene().tables()) {
            self.known = self.world().scene().clone();
            self.reports.push(Report::Settings(self.known.clone()));
        }
    }

    fn recover(&mut self, failure: Error) -> Result<()> {
        let why = failure.to_string();
        self.running.recover(failure)?;
        (self.pace, self.shown) = (Pace::new(self.pace.speed), None);
        let tick = self.world().tick();
        self.reports.push(Report::Failed(format!(
            "{why}. The CPU goes on from tick {tick}, with every edit since."
        )));
        Ok(())
    }
}
