//! The sandbox on a web page: what the page's `main.js` calls.

mod address;
mod controls;
mod inline;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use eframe::egui::{Context, Ui, Visuals};
use eframe::{App, WebOptions, WebRunner};
use serde_json::json;
use teem_gpu::Gpu;
use teem_scene::FIRST_SCENE;
use teem_sim::{Cpu, Result, Scene};
use wasm_bindgen::prelude::*;

use crate::platform::{self, Places};
use crate::recipe::Recipe;
use crate::sandbox::Sandbox;
use crate::settings::SettingsFile;
use crate::sim::{Driver, EngineChoice, Request};
use crate::ui;
use address::Address;
use controls::Controls;
use inline::Inline;

thread_local! {
    static RUNNER: WebRunner = WebRunner::new();
    static STOP: OnceCell<js_sys::Function> = const { OnceCell::new() };
}

struct Page {
    sandbox: Sandbox,
    inline: Rc<RefCell<Inline>>,
    context: Context,
}

impl Page {
    /// A link that cannot be followed leaves an error over the usual start.
    fn new(address: Result<Address>, engine: EngineChoice, context: &Context) -> Result<Self> {
        let places = Places::of_user();
        let settings = SettingsFile::read(places.settings.clone());
        let start = |recipe: Recipe| Ok((Driver::new(engine.clone(), &recipe)?, recipe));
        let linked = address.and_then(|address| {
            address.recipe()?.map(|recipe| Ok((start(recipe)?, address.tick))).transpose()
        });
        let complaint = linked.as_ref().err().map(|why| format!("This link does not work: {why}"));
        let ((driver, recipe), goal) = match linked {
            Ok(Some(linked)) => linked,
            _ => (start(Recipe::new(Scene::open(FIRST_SCENE)?, &[], settings.values.start))?, None),
        };
        let driver = driver.with_autosave(places.autosaves);
        let inline = Rc::new(RefCell::new(Inline::new(driver, goal)));
        let mut sandbox = Sandbox::new(Box::new(inline.clone()), recipe, settings, places.folder);
        let location = web_sys::window().map(|window| window.location());
        sandbox.page = location.and_then(|at| Some(at.origin().ok()? + &at.pathname().ok()?));
        sandbox.paused |= goal.is_some();
        sandbox.notices.error = complaint.or(sandbox.notices.error.take());
        Ok(Self { sandbox, inline, context: context.clone() })
    }
}

impl App for Page {
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        self.sandbox.clear_color(visuals)
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.sandbox.ui(ui, frame);
        if let Some(wait) = self.inline.borrow_mut().advance() {
            ui.ctx().request_repaint_after_secs(wait as f32);
        }
    }
}

/// Runs the sandbox on `canvas`. `link` holds the names and values of the page's address in turn,
/// and `stop` is told why if the module crashes.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    link: Vec<String>,
    stop: js_sys::Function,
) -> std::result::Result<(), JsValue> {
    STOP.with(|kept| _ = kept.set(stop));
    std::panic::set_hook(Box::new(|panic| {
        let why = JsValue::from(panic.to_string());
        STOP.with(|stop| stop.get().map(|stop| stop.call1(&JsValue::NULL, &why)));
    }));
    platform::mount();
    let address = Address::read(&link);
    let wants_cpu = address.as_ref().is_ok_and(|address| address.wants_cpu);
    let engine = match !wants_cpu && Gpu::ask_browser().await {
        true => EngineChoice::Gpu,
        false => EngineChoice::Cpu(Cpu::default()),
    };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        ui::set_style(&creation.egui_ctx);
        Ok(Box::new(Page::new(address, engine, &creation.egui_ctx)?))
    });
    // Dithering would change the picture's colours.
    let options = WebOptions { dithering: false, ..Default::default() };
    RUNNER.with(WebRunner::clone).start(canvas, options, create).await
}

/// `None` once the module has crashed.
fn with_page<T>(work: impl FnOnce(&mut Page) -> T) -> Option<T> {
    RUNNER.with(|runner| {
        let mut page = runner.app_mut::<Page>()?;
        page.context.request_repaint();
        Some(work(&mut page))
    })
}

/// Opens a file that the user has chosen or dropped.
#[wasm_bindgen]
pub fn open(name: &str) {
    with_page(|page| page.sandbox.open(name.into()));
}

/// Shows an error.
#[wasm_bindgen]
pub fn complain(message: String) {
    with_page(|page| page.sandbox.notices.error = Some(message));
}

/// Shows a note.
#[wasm_bindgen]
pub fn tell(message: String) {
    with_page(|page| page.sandbox.notices.note(message));
}

/// Keeps what must outlast the page, which may be about to close.
#[wasm_bindgen]
pub fn leave() {
    with_page(|page| page.sandbox.link.send(Request::Leave));
}

/// The world and the error on show, as JSON.
#[wasm_bindgen]
pub fn status() -> Option<String> {
    with_page(|Page { sandbox, inline, .. }| {
        let inline = inline.borrow();
        let world = inline.driver.world();
        let status = json!({
            "scene": world.scene().name(),
            "seed": world.scene().seed().to_string(),
            "tick": world.tick(),
            "paused": sandbox.paused,
            "backend": world.backend(),
            "fallback": sandbox.status.fallback,
            "alive": sandbox.status.alive,
            "error": sandbox.notices.error,
        "scale": sandbox.view.scale,
        "mistake": sandbox.draft.mistake.as_ref().map(|mistake| &mistake.text),
        "selected": sandbox.inspection().map(|one| one.position),
        });
        status.to_string()
    })
}

/// The world's hash, as `teem run` prints it.
#[wasm_bindgen]
pub fn hash() -> std::result::Result<Option<String>, JsError> {
    let hash = with_page(|page| page.inline.borrow().driver.world().hash()).transpose()?;
    Ok(hash.map(|hash| format!("{hash:016x}")))
}

/// The label and place of each control, as JSON. The first call starts the listing, and has none.
#[wasm_bindgen]
pub fn controls() -> Option<String> {
    with_page(|page| Controls::of(&page.context).to_string())
}
