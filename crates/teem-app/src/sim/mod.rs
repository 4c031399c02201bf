//! The side that owns the world, and the messages that reach and leave it.
//!
//! [`Driver`] does the work and knows no threads or clocks. [`Worker`] runs one on a thread.

mod autosave;
mod driver;
mod engine;
mod gauge;
mod pace;
mod pointing;
mod recorder;
mod watch;
#[cfg(not(target_arch = "wasm32"))]
mod worker;

use std::path::PathBuf;

use teem_draw::{Camera, Look, MapView};
use teem_scene::Element;
use teem_scene::command::Command;
use teem_sim::observe::inspection::Inspection;
use teem_sim::{Result, Scene, Stroke};

use crate::recipe::Recipe;
use crate::screen::Image;
use crate::settings::StartSettings;
pub use autosave::Kept;
pub use driver::Driver;
pub use engine::EngineChoice;
pub use gauge::Reading;
pub use pace::Speed;
#[cfg(not(target_arch = "wasm32"))]
pub use worker::Worker;

/// The window's line to a driver.
pub trait Link {
    fn send(&mut self, request: Request);

    /// What has happened since the last call. It never waits.
    fn receive(&mut self) -> Vec<Report>;
}

pub enum Request {
    /// Asks for one frame, as soon as it would differ from the last.
    Look(Look),
    /// What follows is undone apart from what came before.
    NewEdit,
    Paint(Stroke),
    /// A stroke of this species, which reports why if it brings no creature.
    Bring(Stroke, Element),
    Pick([i32; 2]),
    /// The creature within so many pixels.
    Select(Touch, f32),
    /// A click in space, with a species or the tool that removes, and the brush's size.
    Dab(Touch, Element, u32),
    /// From an editor. It is answered with `Changed`.
    Change(Vec<Command>),
    /// What a player wants of a creature, by variable. It does nothing if that has died.
    Play(u32, Vec<(&'static str, f64)>),
    /// `None` pauses.
    Run(Option<Speed>),
    Step,
    Undo,
    Redo,
    Rewind(u64),
    /// With this seed in place of the scene's own.
    Restart(StartSettings, Option<u64>),
    Open(PathBuf, StartSettings),
    /// Goes back to the last edited world that another has replaced.
    BringBack,
    Write(Output, PathBuf),
    /// Asks for the run as text.
    Link,
    /// Into this folder.
    Screenshot(PathBuf, Look),
    Record(PathBuf, Look),
    StopRecording,
    /// The window may be about to close.
    Leave,
}

/// What a world can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Save,
    Run,
    Scene,
}

/// A point of a picture.
#[derive(Clone, Copy)]
pub struct Touch {
    pub look: Look,
    pub pixel: [f32; 2],
}

pub enum Report {
    Frame(Image, Camera, Box<Status>),
    Started(Recipe),
    /// The scene's file has changed, and the world has taken that up.
    Reloaded(Recipe),
    /// The world of this name had been edited, and can be brought back.
    Replaced(String),
    /// The world runs with these from now on.
    Settings(Scene),
    /// With the settings as they are after it.
    Changed(Scene),
    /// The autosaves, newest first.
    Kept {
        kept: Vec<Kept>,
        is_start: bool,
    },
    Reading(Reading),
    Recording(bool),
    Picked(Element),
    Selected(Option<u32>),
    Wrote(Output, Result<PathBuf>),
    Link(String),
    Opened(Result<PathBuf>),
    Note(String),
    Failed(String),
    Paused(Cause),
}

/// Why a world has paused by itself.
pub enum Cause {
    /// The scene's `@stop` is true at this tick.
    Stop(u64),
    /// It cannot go on.
    Failure(String),
}

#[derive(Default)]
pub struct Status {
    pub tick: u64,
    /// Ticks a second, once there has been time to count them.
    pub rate: Option<f64>,
    pub backend: String,
    /// Why the CPU runs in place of a GPU.
    pub fallback: Option<String>,
    /// By species.
    pub alive: Vec<u32>,
    /// By species and then by place in the stack: how many that drive moved in the last tick.
    pub on_drive: Vec<Vec<u32>>,
    pub delivered: u64,
    /// The creature that the frame was asked to show, and its answers while it lives.
    pub selected: Option<u32>,
    pub inspection: Option<Inspection>,
    /// While the map viewer is open.
    pub maps: Option<Result<MapView>>,
    pub timeline: Timeline,
    /// The middle of those that the scene wants in view.
    pub focus: Option<[f64; 3]>,
}

impl Status {
    /// Whether the creature with this id is known not to be alive.
    pub fn is_without(&self, id: u32) -> bool {
        self.selected == Some(id) && self.inspection.is_none() && !self.timeline.is_behind
    }
}

#[derive(Default)]
pub struct Timeline {
    /// In ticks.
    pub start: u64,
    pub end: u64,
    /// Where the world is, or is on its way to.
    pub goal: u64,
    pub is_behind: bool,
    /// Where there are edits, as shares of the way from the start to the end.
    pub edits: Vec<f32>,
    pub can_undo: bool,
    pub can_redo: bool,
}
