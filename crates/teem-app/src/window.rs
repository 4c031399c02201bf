//! The sandbox in a window of the desktop.

use std::time::Duration;

use eframe::egui::{Context, ViewportBuilder, ViewportCommand};
use teem_sim::{Error, Result, Scene};

use crate::platform::Places;
use crate::recipe::{FARM, Recipe};
use crate::sandbox::Sandbox;
use crate::settings::SettingsFile;
use crate::sim::{Driver, EngineChoice, Worker};
use crate::ui;

/// Opens the sandbox, and returns when it is closed. Call it once, on the main thread.
///
/// Without a scene it opens `ant-farm`. The user's remembered settings apply to that scene, except
/// to the dotted keys in `overridden_keys`. Once `must_close` is true, it closes as by its button.
pub fn play(
    scene: Option<Scene>,
    engine: EngineChoice,
    overridden_keys: &[String],
    must_close: fn() -> bool,
) -> Result<()> {
    if !has_display() {
        return Err(no_window("there is no display"));
    }
    let places = Places::of_user();
    let settings = SettingsFile::read(places.settings.clone());
    let scene = scene.map_or_else(|| Scene::open(FARM), Ok)?;
    let recipe = Recipe::new(scene, overridden_keys, settings.values.start);
    let driver = Driver::new(engine, &recipe)?.with_autosave(places.autosaves);

    let viewport = ViewportBuilder::default()
        .with_app_id("teem")
        .with_inner_size(ui::WINDOW_SIZE)
        .with_min_inner_size(ui::SMALLEST_WINDOW);
    // Dithering would change the picture's colours.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let context = creation.egui_ctx.clone();
        ui::set_style(&context);
        close_when(must_close, context.clone())?;
        let worker = Worker::spawn(driver, move || context.request_repaint())?;
        Ok(Box::new(Sandbox::new(Box::new(worker), recipe, settings, places.folder)))
    });
    eframe::run_native("teem", options, create).map_err(|error| match error {
        // Its own message names a source file of winit, and not the display.
        eframe::Error::WinitEventLoop(_) => no_window("the display cannot be used"),
        other => no_window(other),
    })
}

/// A thread asks, since a paused window draws no frames.
fn close_when(must_close: fn() -> bool, context: Context) -> std::io::Result<()> {
    let watch = move || {
        while !must_close() {
            std::thread::sleep(Duration::from_millis(200));
        }
        context.send_viewport_cmd(ViewportCommand::Close);
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn no_window(why: impl std::fmt::Display) -> Error {
    Error::failure(format!(
        "cannot open a window: {why}; `teem run ant-farm --png farm.png` runs a scene without one"
    ))
}
