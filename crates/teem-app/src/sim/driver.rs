//! Carries out requests on a world, runs it and draws it.

use std::path::{Path, PathBuf};

use eframe::egui::ColorImage;
use teem_draw::{Look, Picture};
use teem_sim::files::PendingFile;
use teem_sim::scene::Element;
use teem_sim::{Error, Result, Scene, Stroke, World};

use super::engine::{EngineChoice, Running};
use super::pace::{Pace, Speed};
use super::pointing::pick;
use super::{Report, Request, Status};
use crate::recipe::Recipe;
use crate::settings::StartSettings;
use crate::{palette, paths};

pub struct Driver {
    engine: EngineChoice,
    running: Running,
    pace: Pace,
    wanted: Option<Look>,
    /// The look of the last frame, until the world changes.
    shown: Option<Look>,
    reports: Vec<Report>,
}

impl Driver {
    pub fn new(engine: EngineChoice, recipe: &Recipe) -> Result<Self> {
        let running = Running::start(&recipe.scene()?, &engine)?;
        let pace = Pace::new(Some(Speed::NORMAL));
        Ok(Self { engine, running, pace, wanted: None, shown: None, reports: Vec::new() })
    }

    pub fn world(&self) -> &World {
        &self.running.world
    }

    /// Seconds until a tick is due; `None` while paused.
    pub fn wait(&self, now: f64) -> Option<f64> {
        self.pace.wait(now)
    }

    pub fn handle(&mut self, request: Request) {
        if !matches!(request, Request::Look(_)) {
            self.shown = None;
        }
        if let Err(error) = self.try_request(request).or_else(|error| self.recover(error)) {
            self.reports.push(Report::Failed(error.to_string()));
        }
    }

    /// Runs a short batch of the ticks that are due, and draws if a frame is wanted. `clock` gives
    /// seconds.
    pub fn advance(&mut self, clock: &dyn Fn() -> f64) -> Vec<Report> {
        let outcome = self.run_due(clock).and_then(|()| self.draw_wanted());
        if let Err(error) = outcome.or_else(|error| self.recover(error)) {
            // Without these the same failure would come again on every frame.
            (self.pace, self.shown) = (Pace::new(None), self.wanted.take());
            self.reports.push(Report::Stopped(error.to_string()));
        }
        std::mem::take(&mut self.reports)
    }

    fn try_request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Look(look) => self.wanted = Some(look),
            Request::Paint(stroke) => self.running.world.paint(&stroke)?,
            Request::Bring(stroke, element) => self.bring(&stroke, element)?,
            Request::Pick(cell) => {
                self.reports.extend(pick(&self.running.world, cell)?.map(Report::Picked))
            }
            Request::Select(touch, reach) => {
                self.reports.push(Report::Selected(touch.steerer(self.world(), reach)?));
            }
            Request::Dab(touch, element @ Element::Species(species), size) => {
                self.bring(&touch.stroke(self.world(), species, size), element)?;
            }
            Request::Dab(touch, _, size) => {
                let covered = touch.steerers_under(self.world(), size)?;
                self.running.world.remove_steerers(covered)?;
            }
            Request::Restyle(style) => self.running.world.restyle(&[&style.as_override()])?,
            Request::Run(speed) => self.pace = Pace::new(speed),
            Request::Step => self.running.world.run(1)?,
            Request::Start(recipe) => {
                let failure = self.start(recipe).err();
                self.reports.extend(failure.map(|error| Report::Failed(error.to_string())));
            }
            Request::Open(path, settings) => {
                let opened = self.open(&path, settings);
                self.reports.push(Report::Opened(opened.map(|()| path)));
            }
            Request::Save(path) => {
                self.reports.push(Report::Saved(self.world().save(&path).map(|()| path)));
            }
            Request::Screenshot(folder, look) => {
                self.reports.push(match screenshot(self.world(), &folder, look) {
                    Ok(path) => Report::Note(format!("Saved {}", path.display())),
                    Err(error) => Report::Failed(error.to_string()),
                });
            }
        }
        Ok(())
    }

    fn open(&mut self, path: &Path, settings: StartSettings) -> Result<()> {
        self.start(Recipe::new(Scene::open(path)?, &[], settings))
    }

    /// The old world goes only once the new one stands.
    fn start(&mut self, recipe: Recipe) -> Result<()> {
        self.running = Running::start(&recipe.scene()?, &self.engine)?;
        self.pace = Pace::new(self.pace.speed);
        self.reports.push(Report::Started(recipe));
        Ok(())
    }

    fn bring(&mut self, stroke: &Stroke, element: Element) -> Result<()> {
        let world = &mut self.running.world;
        let before = world.census()?.alive;
        world.paint(stroke)?;
        let after = world.census()?.alive;
        if let Element::Species(index) = element {
            let species = &world.scene().species()[index];
            let name = palette::plural(&species.name);
            let why = if after[index] >= species.budget {
                format!(
                    "The budget of {} {name} is full. Remove some to make room.",
                    species.budget
                )
            } else if after == before {
                format!("There is no air under the brush to put {name} in.")
            } else {
                return Ok(());
            };
            self.reports.push(Report::Note(why));
        }
        Ok(())
    }

    fn run_due(&mut self, clock: &dyn Fn() -> f64) -> Result<()> {
        self.running.keep_checkpoint(clock)?;
        let began = clock();
        let ticks = self.pace.due(began);
        if ticks > 0 {
            self.shown = None;
            self.running.world.run(ticks)?;
            self.pace.ran(ticks, began, clock());
        }
        Ok(())
    }

    fn draw_wanted(&mut self) -> Result<()> {
        let Some(look) = self.wanted.filter(|&look| Some(look) != self.shown) else {
            return Ok(());
        };
        let (picture, reasoning) = Picture::with_reasoning(self.world(), &look)?;
        let size = look.camera.pixels.map(|side| side as usize);
        let image = ColorImage::from_rgba_premultiplied(size, picture.rgba());
        let status = Status { reasoning: reasoning.map(Box::new), ..self.status()? };
        self.reports.push(Report::Frame(image, look.camera, status));
        self.shown = self.wanted.take();
        Ok(())
    }

    fn status(&self) -> Result<Status> {
        let (world, census) = (self.world(), self.world().census()?);
        let card = world.adapter().map(|name| format!(" ({name})")).unwrap_or_default();
        Ok(Status {
            tick: world.tick(),
            rate: self.pace.rate,
            backend: format!("{}{card}", world.backend()),
            fallback: self.running.fallback.clone(),
            alive: census.alive[..world.scene().species().len()].into(),
            delivered: census.delivered.into_iter().map(u64::from).sum(),
            reasoning: None,
        })
    }

    fn recover(&mut self, failure: Error) -> Result<()> {
        let why = failure.to_string();
        self.running.recover(failure)?;
        (self.pace, self.shown) = (Pace::new(self.pace.speed), None);
        let tick = self.world().tick();
        self.reports.push(Report::Failed(format!("{why}. The CPU goes on from tick {tick}.")));
        Ok(())
    }
}

fn screenshot(world: &World, folder: &Path, look: Look) -> Result<PathBuf> {
    let path = paths::unused(folder, &format!("{}-{}", world.scene().name(), world.tick()), "png");
    let picture = Picture::through(world, &look)?;
    PendingFile::create(&path)?.finish(&picture.to_png()?)?;
    Ok(path)
}
