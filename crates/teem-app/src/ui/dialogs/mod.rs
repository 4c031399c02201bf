//! What lies over the whole window until it is answered.

pub mod gallery;
mod help;
pub mod maker;
pub mod prompt;

use eframe::egui::Context;

use crate::sandbox::Sandbox;
use crate::sim::Request;
use prompt::{Answer, Purpose};

pub fn show(sandbox: &mut Sandbox, context: &Context) {
    if sandbox.help {
        sandbox.help = help::show(context);
    }
    maker::show(sandbox, context);
    if let Some(choice) = sandbox.gallery.as_ref().and_then(|gallery| gallery.show(context)) {
        sandbox.gallery = None;
        if let gallery::Choice::Scene(name) = choice {
            sandbox.paused = false;
            sandbox.open(name.into());
        }
    }
    match sandbox.prompt.as_mut().and_then(|prompt| prompt.show(context)) {
        Some(Answer::Path(Purpose::Write(output), path)) => {
            sandbox.link.send(Request::Write(output, path))
        }
        Some(Answer::Path(Purpose::Open, path)) => sandbox.open(path),
        Some(Answer::Link) => {
            sandbox.prompt = None;
            sandbox.link.send(Request::Link);
        }
        Some(Answer::Cancel) => sandbox.prompt = None,
        None => {}
    }
}
