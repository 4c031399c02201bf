//! Asking for a path in the window itself, since many systems have no file dialog to offer.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Button, Context, Event, Frame, Id, Key, Layout, Modal, TextEdit, Ui};

use teem_scene::run_file;

use crate::paths;
use crate::platform::{self, IS_WEB};
use crate::sim::Output;

const SAVE_ENDING: &str = "teem";
const SCENE_ENDING: &str = "toml";
const WIDTH: f32 = 480.0;
/// What a narrow window leaves beside the text, both sides together.
const SURROUND: f32 = 60.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Write(Output),
    Open,
}

impl Purpose {
    /// What a path gets that has none.
    fn ending(self) -> &'static str {
        match self {
            Self::Write(Output::Save) | Self::Open => SAVE_ENDING,
            Self::Write(Output::Run) => run_file::ENDING,
            Self::Write(Output::Scene) => SCENE_ENDING,
        }
    }

    /// The heading, and what the file is good for if that is not plain.
    fn words(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Write(Output::Save) => ("Save the world", None),
            Self::Write(Output::Run) => (
                "Share this run",
                Some(
                    "The file holds the scene and your edits. Whoever opens it sees the same run, tick for tick.",
                ),
            ),
            Self::Write(Output::Scene) => (
                "Export the scene",
                Some(match IS_WEB {
                    true => {
                        "The file starts this world with its present minds, rules and numbers, without your painting."
                    }
                    false => {
                        "The file starts this world with its present minds, rules and numbers, without your painting. Open it, and it reloads whenever you edit it."
                    }
                }),
            ),
            Self::Open => ("Open a save, a scene, a run or a link", None),
        }
    }
}

pub enum Answer {
    Path(Purpose, PathBuf),
    Link,
    Cancel,
}

pub struct Prompt {
    /// It has given a path, and stays until that is known to work.
    pub waiting: bool,

    purpose: Purpose,
    text: String,
    folder: PathBuf,
    /// This world's own save, which can be replaced without a warning.
    own_save: Option<PathBuf>,
    complaint: Option<String>,
    wants_focus: bool,
    typed_ahead: Vec<Event>,
    /// The system's dialog, while it is open.
    browsing: Option<Receiver<PathBuf>>,
}

impl Prompt {
    pub fn new(purpose: Purpose, scene: &str, folder: PathBuf, own_save: Option<PathBuf>) -> Self {
        let suggestion = own_save.clone().unwrap_or_else(|| match purpose {
            Purpose::Write(_) => paths::unused(&folder, scene, purpose.ending()),
            Purpose::Open => PathBuf::new(),
        });
        let text = suggestion.strip_prefix(&folder).unwrap_or(&suggestion).display().to_string();
        let (complaint, browsing) = (None, None);
        Self {
            waiting: false,

            purpose,
            text,
            folder,
            own_save,
            complaint,
            wants_focus: true,
            typed_ahead: Vec::new(),
            browsing,
        }
    }

    /// Keeps what was typed in the frame that opened it, until the field is there to take it.
    pub fn type_ahead(&mut self, events: &[Event], context: &Context) {
        let is_typing =
            |e: &Event| matches!(e, Event::Text(_) | Event::Paste(_) | Event::Key { .. });
        self.typed_ahead = events.iter().filter(|event| is_typing(event)).cloned().collect();
        context.input_mut(|input| input.events.retain(|event| !is_typing(event)));
    }

    pub fn refused(self, why: String) -> Self {
        Self { waiting: false, complaint: Some(why), wants_focus: true, ..self }
    }

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        // A page cannot open a file by its path.
        if IS_WEB && self.purpose == Purpose::Open {
            self.browse(context.clone());
            return Some(Answer::Cancel);
        }
        self.hear_dialog();
        let frame = Frame::popup(&context.global_style()).inner_margin(18);
        let modal = Modal::new(Id::unique("prompt")).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH.min(context.content_rect().width() - SURROUND));
            ui.spacing_mut().item_spacing.y = 8.0;
            let (heading, about) = self.purpose.words();
            ui.heading(heading);
            about.map(|about| ui.label(about));
            let entered = self.path_field(ui);
            self.remarks(ui);
            let buttons = |ui: &mut Ui| self.buttons(ui, entered);
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner)
        });
        if modal.should_close() { Some(Answer::Cancel) } else { modal.inner.inner }
    }

    /// Whether Enter was pressed.
    fn path_field(&mut self, ui: &mut Ui) -> bool {
        let label = ui.weak(match IS_WEB {
            true => "File name, among your downloads".into(),
            false => format!("File name in {}, or a full path", self.folder.display()),
        });
        let id = Id::unique("path");
        // Before the field is drawn, so that keys typed in this very frame land in it.
        if self.wants_focus && !ui.is_sizing_pass() {
            // The click that has opened it would take the focus away again.
            self.wants_focus =
                ui.input(|input| input.pointer.any_click() || input.pointer.any_pressed());
            ui.ctx().request_repaint();
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.input_mut(|input| drop(input.events.splice(..0, self.typed_ahead.drain(..))));
        }
        let field = TextEdit::singleline(&mut self.text).id(id).return_key(None).margin(6);
        let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
        if field.changed() {
            self.complaint = None;
        }
        field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn remarks(&self, ui: &mut Ui) {
        if let Some(complaint) = &self.complaint {
            ui.colored_label(ui.visuals().error_fg_color, complaint);
        } else if self.would_replace() {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "That file exists. Click Replace to write over it.",
            );
        }
    }

    fn buttons(&mut self, ui: &mut Ui, entered: bool) -> Option<Answer> {
        let (ready, replaces) =
            (!self.waiting && !self.text.trim().is_empty(), self.would_replace());
        let verb = match self.purpose {
            Purpose::Write(_) if replaces => "Replace",
            Purpose::Write(_) => "Save",
            Purpose::Open => "Open",
        };
        let confirm = Button::new(verb).fill(ui.visuals().selection.bg_fill);
        let confirmed = ui.add_enabled(ready, confirm).clicked() || (ready && entered && !replaces);
        let cancelled = ui.button("Cancel").clicked();
        if !IS_WEB && ui.add_enabled(self.browsing.is_none(), Button::new("Browse…")).clicked() {
            self.browse(ui.ctx().clone());
        }
        if self.purpose == Purpose::Write(Output::Run) && ui.button("Copy a link").clicked() {
            return Some(Answer::Link);
        }
        self.waiting |= confirmed;
        let answer = confirmed.then(|| Answer::Path(self.purpose, self.path()));
        answer.or(cancelled.then_some(Answer::Cancel))
    }

    /// The ending can be left out.
    fn path(&self) -> PathBuf {
        if self.purpose == Purpose::Open && run_file::in_link(&self.text).is_some() {
            return self.text.trim().into();
        }
        let typed = paths::from_typed(&self.text, &self.folder);
        let is_whole = typed.extension().is_some()
            || typed.is_dir()
            || self.text.trim().ends_with(std::path::is_separator)
            || (self.purpose == Purpose::Open && typed.exists());
        if is_whole { typed } else { typed.with_extension(self.purpose.ending()) }
    }

    fn would_replace(&self) -> bool {
        let path = self.path();
        self.purpose != Purpose::Open
            && !self.waiting
            && path.is_file()
            && Some(path) != self.own_save
    }

    fn browse(&mut self, context: Context) {
        let name = self.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = (self.purpose != Purpose::Open).then_some(name);
        let wake = move || context.request_repaint();
        self.browsing = Some(platform::browse(
            &self.folder,
            name,
            &[SAVE_ENDING, SCENE_ENDING, run_file::ENDING],
            wake,
        ));
    }

    fn hear_dialog(&mut self) {
        match self.browsing.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(path)) => (self.text, self.complaint) = (path.display().to_string(), None),
            Some(Err(TryRecvError::Disconnected)) => {
                self.complaint =
                    Some("No file was chosen. If no dialog appeared, type the path.".into());
            }
        }
        (self.browsing, self.wants_focus) = (None, true);
    }
}
