//! The window, driven by its labels and keys as a user would, with no GPU and no thread.

mod autosave;
mod brush;
mod elements;
mod files;
mod history;
mod inspector;
mod maps;
mod microbes;
mod minds;
mod playing;
mod rules;
mod settings;
mod steerers;
mod time_and_view;
mod watching;

use std::cell::{Ref, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use teem_sim::{Cpu, Scene, World};
use tempfile::TempDir;

use crate::recipe::Recipe;
use crate::sandbox::Sandbox;
use crate::settings::SettingsFile;
use crate::sim::{Driver, EngineChoice, Link, Report, Request};

/// A little over a tick, so that rounding never holds one back.
const FRAME_SECONDS: f64 = 1.0001 / 60.0;

/// A driver whose clock moves on by one frame each time that the window hears from it.
struct InStep {
    driver: Rc<RefCell<Driver>>,
    now: f64,
}

impl Link for InStep {
    fn send(&mut self, request: Request) {
        self.driver.borrow_mut().handle(request);
    }

    fn receive(&mut self) -> Vec<Report> {
        self.now += FRAME_SECONDS;
        self.driver.borrow_mut().advance(&|| self.now)
    }
}

struct Window {
    harness: Harness<'static, Sandbox>,
    driver: Rc<RefCell<Driver>>,
    /// It holds the settings, and is the working folder.
    home: Rc<TempDir>,
}

fn new_home() -> Rc<TempDir> {
    Rc::new(TempDir::new().unwrap())
}

fn settings_path(home: &Path) -> PathBuf {
    home.join("config/teem/settings.toml")
}

fn autosaves(home: &Path) -> PathBuf {
    home.join("data/teem/autosave")
}

fn farm() -> Scene {
    Scene::open("ant-farm").unwrap()
}

impl Window {
    fn open(home: &Rc<TempDir>, scene: Scene, overridden_keys: &[String]) -> Self {
        let settings = SettingsFile::read(Some(settings_path(home.path())));
        let recipe = Recipe::new(scene, overridden_keys, settings.values.start);
        let driver = Driver::new(EngineChoice::Cpu(Cpu::default()), &recipe).unwrap();
        let driver = driver.with_autosave(Some(autosaves(home.path())));
        let driver = Rc::new(RefCell::new(driver));
        let link = Box::new(InStep { driver: driver.clone(), now: 0.0 });
        let harness = Harness::builder().with_size([1280.0, 720.0]).build_eframe(|creation| {
            crate::ui::set_style(&creation.egui_ctx);
            Sandbox::new(link, recipe, settings, home.path().into())
        });
        Self { harness, driver, home: home.clone() }
    }

    fn paused(scene: Scene) -> Self {
        let mut window = Self::open(&new_home(), scene, &[]);
        window.press(Key::Space);
        window
    }

    /// Paused, on 64×36 cells of air.
    fn empty(more_toml: &str) -> Self {
        let text = format!("world.size = [64, 36]\nspecies.ant.budget = 10\n{more_toml}");
        Self::paused(Scene::from_toml(&text).unwrap())
    }

    fn world(&self) -> Ref<'_, World> {
        Ref::map(self.driver.borrow(), Driver::world)
    }

    fn hash(&self) -> u64 {
        self.world().hash().unwrap()
    }

    fn cells(&self, letter: char) -> usize {
        self.world().map().unwrap().matches(letter).count()
    }

    fn letter_at(&self, [x, y]: [i32; 2]) -> char {
        let map = self.world().map().unwrap();
        map.lines().nth(y as usize).unwrap().chars().nth(x as usize).unwrap()
    }

    fn creatures(&self) -> usize {
        self.world().creatures().unwrap().len()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Enough frames for a request to be answered, and the answer laid out.
    fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn slide(&mut self, label: &str, value: f64) {
        self.harness.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
        self.settle();
    }

    fn choose(&mut self, list: &str, entry: &str) {
        self.harness.get_by_role_and_label(Role::ComboBox, list).click();
        self.settle();
        self.harness.get_by_role_and_label(Role::Button, entry).scroll_to_me();
        self.settle();
        self.harness.get_by_role_and_label(Role::Button, entry).click();
        self.settle();
    }

    /// Gives the open prompt a path.
    fn enter(&mut self, path: &str) {
        self.harness.event(Event::Text(path.into()));
        self.press(Key::Enter);
    }

    fn open_file(&mut self, path: impl Into<PathBuf>) {
        self.harness.state_mut().open(path.into());
        self.settle();
    }

    fn ticks(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.driver.borrow_mut().handle(Request::Step));
        self.settle();
    }

    fn point(&self, cell: [i32; 2]) -> Pos2 {
        self.harness.state().view.middle_of(cell)
    }

    /// Presses on the first cell, moves to each other in one frame, and lets go.
    fn drag(&mut self, button: PointerButton, modifiers: Modifiers, cells: &[[i32; 2]]) {
        let points: Vec<_> = cells.iter().map(|&cell| self.point(cell)).collect();
        self.drag_through(button, modifiers, &points);
    }

    fn drag_through(&mut self, button: PointerButton, modifiers: Modifiers, points: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.hover_at(points[0]);
        self.harness.event(event(points[0], true));
        points.iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(event(points[points.len() - 1], false));
        self.settle();
    }

    fn paint(&mut self, cells: &[[i32; 2]]) {
        self.drag(PointerButton::Primary, Modifiers::NONE, cells);
    }
}
