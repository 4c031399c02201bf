//! What each key and button does.

use eframe::egui::{Context, ViewportCommand};
use teem_scene::Element;

use super::{Sandbox, map_viewer};
use crate::sim::{Output, Request, Speed};
use crate::ui::{Gallery, Prompt, Purpose};

/// New seeds stay short enough to read out.
const SEEDS: u64 = 1_000_000;

/// What a key or a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Choose(Option<Element>),
    Deselect,
    TakeOver,
    Pause,
    Step,
    Undo,
    Redo,
    Slower,
    Faster,
    SmallerBrush,
    LargerBrush,
    Fit,
    Scents,
    Drives,
    Maps,
    Minds,
    Rules,
    Plots,
    Gallery,
    Save,
    Share,
    Export,
    Open,
    Screenshot,
    Record,
    FullScreen,
    Help,
    Restart,
    NewSeed,
}

impl Sandbox {
    /// Whether what an action toggles is on.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Scents => self.scents,
            Action::Drives => self.drives_of.is_some(),
            Action::Maps => self.maps.is_some(),
            Action::Minds => self.minds.is_some(),
            Action::Rules => self.shows_rules,
            Action::Plots => self.plots,
            Action::Record => self.recording,
            _ => false,
        }
    }

    pub fn act(&mut self, action: Action, context: &Context) {
        // Large brushes grow faster, so that every press shows.
        let brush_step = 1 + self.brush_size / 16;
        let species = self.inspection().map_or(0, |inspection| inspection.species);
        match action {
            Action::Choose(element) => self.choose(element),
            Action::Deselect | Action::TakeOver if self.player.is_some() => self.hand_back(context),
            Action::Deselect => self.select(None, context),
            Action::TakeOver if self.view.is_space => {}
            Action::TakeOver => self.take_over(context),
            Action::Pause => self.paused ^= true,
            Action::Step => {
                self.paused = true;
                self.send_speed();
                self.link.send(Request::Step);
            }
            Action::Undo | Action::Redo => {
                self.player = None;
                self.link.send(if action == Action::Undo { Request::Undo } else { Request::Redo });
            }
            Action::Slower => self.speed.0 = self.speed.0.saturating_sub(1),
            Action::Faster => self.speed.0 = (self.speed.0 + 1).min(Speed::FASTEST.0),
            Action::SmallerBrush => self.set_brush(self.brush_size - brush_step),
            Action::LargerBrush => self.set_brush(self.brush_size + brush_step),
            Action::Fit => self.view.fit(),
            Action::Scents => self.scents ^= true,
            Action::Drives => self.drives_of = self.drives_of.xor(Some(species)),
            Action::Maps if self.view.is_space => {}
            Action::Maps => self.maps = self.maps.xor(Some(map_viewer::first_look(self.scene()))),
            Action::Minds => {
                (self.minds, self.shows_rules) = (self.minds.xor(Some(species)), false)
            }
            Action::Rules => {
                (self.minds, self.shows_rules) = (None, !self.shows_rules);
                self.plots |= self.shows_rules
                    && !self.scene().tables().rules.metrics.is_empty()
                    && !crate::ui::is_narrow(context);
            }
            Action::Save => self.ask_for_path(Purpose::Write(Output::Save)),
            Action::Share => self.ask_for_path(Purpose::Write(Output::Run)),
            Action::Export => self.ask_for_path(Purpose::Write(Output::Scene)),
            Action::Open => self.ask_for_path(Purpose::Open),
            Action::Screenshot => {
                self.link.send(Request::Screenshot(self.folder.clone(), self.look(context)));
            }
            Action::FullScreen => {
                let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
                context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
            Action::Help => self.help ^= true,
            Action::Plots => self.plots ^= true,
            Action::Gallery => self.gallery = self.gallery.is_none().then(|| Gallery::new(context)),
            Action::Record if self.recording => self.link.send(Request::StopRecording),
            Action::Record => {
                self.link.send(Request::Record(self.folder.clone(), self.look(context)))
            }
            Action::Restart => self.restart(self.recipe.seed),
            Action::NewSeed => self.restart(Some(crate::platform::random() % SEEDS)),
        }
    }

    fn ask_for_path(&mut self, purpose: Purpose) {
        let (folder, saved_to) = (self.folder.clone(), self.saved_to.clone());
        let saved_to =
            saved_to.filter(|_| matches!(purpose, Purpose::Open | Purpose::Write(Output::Save)));
        self.prompt = Some(Prompt::new(purpose, self.scene().name(), folder, saved_to));
    }

    fn restart(&mut self, seed: Option<u64>) {
        self.link.send(Request::Restart(self.settings.values.start, seed));
    }

    pub(super) fn choose(&mut self, element: Option<Element>) {
        if let Some(tool) = self.palette.tools.iter().find(|tool| tool.element == element) {
            self.settings.values.element = tool.label.clone();
            self.palette.opening = None;
        }
    }
}
