//! The sandbox in a window of the desktop.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, ViewportBuilder, ViewportCommand};
use eframe::egui_wgpu::WgpuSetup;
use eframe::{EframeWinitApplication, UserEvent};
use teem_gpu::Gpu;
use teem_sim::{Error, Result, Scene};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::platform::Places;
use crate::recipe::Recipe;
use crate::sandbox::Sandbox;
use crate::settings::SettingsFile;
use crate::sim::{Driver, EngineChoice, Worker};
use crate::ui;

/// Opens the sandbox, and returns when it is closed. Call it once, on the main thread.
///
/// The user's remembered settings apply to `ant-farm`, except to the keys of the `overrides` that
/// the scene was opened with. Once `must_close` is true, it closes as by its button.
pub fn play(
    scene: Scene,
    engine: EngineChoice,
    overrides: &[String],
    must_close: fn() -> bool,
) -> Result<()> {
    if !has_display() {
        return Err(no_window("there is no display"));
    }
    let places = Places::of_user();
    let settings = SettingsFile::read(places.settings.clone());
    let recipe = Recipe::new(scene, overrides, settings.values.start);
    let outcome = RefCell::new(Err(no_window("no graphics driver can draw on it")));
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let context = creation.egui_ctx.clone();
        ui::set_style(&context);
        close_when(must_close, context.clone())?;
        let shared = creation.wgpu_render_state.clone().filter(|own| {
            Gpu::share(&own.adapter, &own.available_adapters, own.device.clone(), own.queue.clone())
        });
        let driver = Driver::new(engine, &recipe);
        *outcome.borrow_mut() = driver.as_ref().map(drop).map_err(Error::clone);
        let driver = driver?.with_autosave(places.autosaves).with_textures(shared.is_some());
        let worker = Worker::spawn(driver, move || context.request_repaint())?;
        let mut sandbox = Sandbox::new(Box::new(worker), recipe, settings, places.folder);
        sandbox.screen.shared = shared;
        Ok(Box::new(sandbox))
    });
    // Its own message names a source file of winit, and not the display.
    let events = EventLoop::with_user_event()
        .build()
        .map_err(|_| no_window("the display cannot be used"))?;
    let mut window = Resizing(eframe::create_native("teem", options(), create, &events));
    events.run_app(&mut window).map_err(no_window)?;
    drop(window);
    outcome.into_inner()
}

fn options() -> eframe::NativeOptions {
    let viewport = ViewportBuilder::default()
        .with_app_id("teem")
        .with_inner_size(ui::WINDOW_SIZE)
        .with_min_inner_size(ui::SMALLEST_WINDOW);
    // Dithering would change the picture's colours.
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        let usual = setup.device_descriptor.clone();
        setup.device_descriptor =
            Arc::new(move |adapter| Gpu::wanted_of(adapter).unwrap_or_else(|| usual(adapter)));
    }
    options
}

/// eframe's handler of events, which keeps the world off the GPU while the window changes its size.
struct Resizing<'a>(EframeWinitApplication<'a>);

impl ApplicationHandler<UserEvent> for Resizing<'_> {
    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::Resized(_) => {
                Gpu::while_idle(|| self.0.window_event(events, window, event))
            }
            _ => self.0.window_event(events, window, event),
        }
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0.resumed(events);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        self.0.new_events(events, cause);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, event: UserEvent) {
        self.0.user_event(events, event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.0.about_to_wait(events);
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.0.exiting(events);
    }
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
