//! The scene's code while it is being edited.

use eframe::egui::Context;
use teem_scene::command::Command;
use teem_scene::schema::{CODE, RULES};
use teem_sim::Scene;
use toml::Value;

use super::Sandbox;

#[derive(Default)]
pub struct Draft {
    /// That of the scene which it extends comes first. There is always one.
    pub pieces: Vec<String>,
    /// The code that the world runs.
    running: Vec<String>,
    pub mistake: Option<Mistake>,
}

pub struct Mistake {
    /// Its piece, and its line in that, from 0. A mistake may be in no line.
    pub place: Option<(usize, usize)>,
    /// The message, and under it the code and the carets.
    pub text: String,
    /// Whether it has stopped the world.
    has_stopped: bool,
}

impl Draft {
    pub fn is_changed(&self) -> bool {
        self.pieces != self.running
    }

    pub fn revert(&mut self) {
        (self.pieces, self.mistake) = (self.running.clone(), None);
    }

    /// Takes up the world's code, as after an undo, unless the user has changes of their own.
    pub(super) fn follow(&mut self, scene: &Scene) {
        let code = Some(scene.code()).filter(|code| !code.is_empty()).unwrap_or(vec![""]);
        if self.running != code {
            let is_changed = self.is_changed();
            self.running = code.into_iter().map(String::from).collect();
            if !is_changed {
                self.revert();
            }
        }
    }

    /// An error of the rules starts with `FILE:LINE: `, and quotes that line. The line is counted in a file, or
    /// in its piece, so of those that read the same it is the nearest.
    fn read(&self, error: &str, has_stopped: bool) -> Mistake {
        let quote = error.lines().nth(1).and_then(|line| line.split_once('|'));
        let place = quote.and_then(|(number, code)| {
            let number: usize = number.trim().parse().ok()?;
            let lines =
                self.pieces.iter().enumerate().flat_map(|(piece, text)| {
                    (0..).map(move |line| (piece, line)).zip(text.lines())
                });
            let alike = lines.filter(|(_, own)| own.contains(code.trim()));
            let place =
                alike.map(|(place, _)| place).min_by_key(|&(piece, line): &(usize, usize)| {
                    (number.abs_diff(line + 1), usize::MAX - piece)
                })?;
            Some((place, error.split_once(&format!(":{number}: "))?.1))
        });
        Mistake {
            place: place.map(|(place, _)| place),
            text: place.map_or(error, |(_, text)| text).into(),
            has_stopped,
        }
    }

    /// Marks the line at which the running rules have failed, if that is why the world has stopped.
    pub(super) fn note_stop(&mut self, why: &str) {
        self.mistake =
            Some(self.read(why, true)).filter(|own| own.place.is_some()).or(self.mistake.take());
    }
}

impl Sandbox {
    /// Code with a mistake leaves the old rules running.
    pub fn apply_rules(&mut self, context: &Context) {
        let code =
            format!("{}.{}={}", RULES.name, CODE.name, Value::from(self.draft.pieces.clone()));
        let has_stopped = self.draft.mistake.as_ref().is_some_and(|mistake| mistake.has_stopped);
        self.draft.mistake = self
            .scene()
            .with(&[&code])
            .err()
            .map(|error| self.draft.read(&error.to_string(), has_stopped));
        if self.draft.mistake.is_none() {
            self.change(vec![Command::Set(vec![code])], context);
            (self.paused, self.notices.error) = (self.paused && !has_stopped, None);
        }
    }
}
