//! The window's state, and its frames.

mod actions;
mod map_viewer;
mod playing;
mod reports;
mod rules;
mod tuning;

use std::path::PathBuf;

use eframe::egui::Context;
use teem_draw::{Look, MapLook, Scents};
use teem_scene::schema::{BRUSH, Number};
use teem_sim::Scene;
use teem_sim::observe::inspection::Inspection;

use crate::curves::Curves;
use crate::gesture::Gesture;
use crate::palette::{Palette, Tool};
use crate::recipe::Recipe;
use crate::screen::Screen;
use crate::settings::SettingsFile;
use crate::sim::{Kept, Link, Request, Speed, Status};
use crate::ui::{Gallery, Maker, Notices, Prompt};
use crate::view::View;
pub use actions::Action;
pub use playing::{Player, Will};
pub use rules::Draft;
use tuning::Tuning;

const FIRST_BRUSH: u32 = 4;
/// The largest brush is this many cells, or in a large world this share of its longer side.
const LARGEST_BRUSH: (f64, f64) = (64.0, 1.0 / 16.0);

pub struct Sandbox {
    pub link: Box<dyn Link>,
    /// What the running world was started from.
    pub recipe: Recipe,
    pub tuning: Tuning,
    pub settings: SettingsFile,
    pub palette: Palette,
    pub brush_size: u32,
    pub gesture: Gesture,
    pub view: View,
    pub paused: bool,
    pub speed: Speed,
    pub scents: bool,
    /// The one field that the scent overlay shows.
    pub only_scent: Option<usize>,
    /// The species in the overlay of drives, and the one in the mind editor, while these are on.
    pub drives_of: Option<usize>,
    pub minds: Option<usize>,
    pub maps: Option<MapLook>,
    /// The id of the creature that is inspected.
    pub selected: Option<u32>,
    /// The autosaves, newest first.
    pub kept: Vec<Kept>,
    /// Whether keys go to a number that is being typed.
    pub is_typing: bool,
    pub screen: Screen,
    /// The code in the rules editor, which outlasts closing that.
    pub draft: Draft,
    pub shows_rules: bool,
    pub player: Option<Player>,
    pub maker: Option<Maker>,
    /// What the elements are searched for.
    pub search: String,
    pub status: Status,
    /// Whether the world has moved on since the window was last drawn.
    pub ticked: bool,
    pub notices: Notices,
    pub prompt: Option<Prompt>,
    pub help: bool,
    pub gallery: Option<Gallery>,
    pub plots: bool,
    pub curves: Curves,
    pub recording: bool,
    /// On the web, the address that a link to a run starts with.
    pub page: Option<String>,
    /// Where screenshots and relative paths go.
    folder: PathBuf,
    /// Where this world was last saved.
    saved_to: Option<PathBuf>,
    /// The speed that the driver knows of.
    running_at: Option<Speed>,
}

impl Sandbox {
    pub fn new(
        link: Box<dyn Link>,
        recipe: Recipe,
        mut settings: SettingsFile,
        folder: PathBuf,
    ) -> Self {
        let notices = Notices::with_error(settings.complaint.take());
        Self {
            link,
            palette: Palette::of(&recipe.base),
            view: View::new(&recipe.base),
            selected: recipe.base.viewpoint().selected,
            tuning: Tuning::new(&recipe.base),
            recipe,
            settings,
            brush_size: FIRST_BRUSH,
            gesture: Gesture::default(),
            paused: false,
            speed: Speed::NORMAL,
            scents: false,
            only_scent: None,
            drives_of: None,
            minds: None,
            maps: None,
            kept: Vec::new(),
            is_typing: false,
            screen: Screen::default(),
            draft: Draft::default(),
            shows_rules: false,
            player: None,
            maker: None,
            search: String::new(),
            status: Status::default(),
            ticked: false,
            notices,
            prompt: None,
            help: false,
            gallery: None,
            plots: false,
            curves: Curves::default(),
            recording: false,
            page: None,
            folder,
            saved_to: None,
            running_at: Some(Speed::NORMAL),
        }
    }

    /// The running world's, with what has been changed in it.
    pub fn scene(&self) -> &Scene {
        &self.tuning.scene
    }

    /// Of the selected creature, once the driver has answered.
    pub fn inspection(&self) -> Option<&Inspection> {
        self.status.inspection.as_ref().filter(|inspection| Some(inspection.id) == self.selected)
    }

    pub fn tool(&self) -> &Tool {
        self.palette.in_hand(&self.settings.values.element)
    }

    pub fn brush_sizes(&self) -> Number {
        let [width, height] = self.scene().size();
        let max = (f64::from(width.max(height)) * LARGEST_BRUSH.1).floor().max(LARGEST_BRUSH.0);
        Number { default: FIRST_BRUSH.into(), max, ..BRUSH.form }
    }

    /// Whether a dialog lies over the window.
    pub fn has_dialog(&self) -> bool {
        self.prompt.is_some() || self.help || self.gallery.is_some() || self.maker.is_some()
    }

    /// Opens a file, or a built-in scene by its name.
    pub fn open(&mut self, path: PathBuf) {
        self.link.send(Request::Open(path, self.settings.values.start));
    }

    /// Pauses, so that there is time to change something.
    pub fn rewind(&mut self, tick: u64) {
        (self.paused, self.status.timeline.goal, self.player) = (true, tick, None);
        self.send_speed();
        self.link.send(Request::Rewind(tick));
    }

    pub fn begin_frame(&mut self, context: &Context) {
        self.ticked = false;
        for report in self.link.receive() {
            self.hear(report, context);
        }
        self.settle_settings();
        self.is_typing = context.text_edit_focused();
        self.draft.follow(&self.tuning.scene);
        // The world must not slide away under the brush.
        let tracks = self.view.tracks && !context.input(|input| input.pointer.any_down());
        let followed = self.inspection().map(|one| one.position).filter(|_| self.view.follows);
        if let Some(place) = followed.or(self.status.focus.filter(|_| tracks))
            && self.view.drift_to(place, context.input(|input| input.stable_dt))
        {
            context.request_repaint();
        }
    }

    pub fn end_frame(&mut self, context: &Context) {
        self.send_speed();
        self.send_change(context);
        self.send_will();
        self.aim_map_viewer(context);
        self.link.send(Request::Look(self.look(context)));
        // A slider's value is stored when it is let go, and not at each step on the way.
        if !context.input(|input| input.pointer.any_down())
            && let Err(error) = self.settings.store()
        {
            self.notices.error = Some(format!("This setting will not be remembered: {error}"));
            context.request_repaint();
        }
    }

    /// A view that is zoomed in follows the creature from where it is.
    fn select(&mut self, id: Option<u32>, context: &Context) {
        self.hand_back(context);
        (self.selected, self.view.follows) = (id, id.is_some() && self.view.is_close());
    }

    fn set_brush(&mut self, size: u32) {
        self.brush_size = size.clamp(1, self.brush_sizes().max as u32);
    }

    fn send_speed(&mut self) {
        let speed = (!self.paused).then_some(self.speed);
        if std::mem::replace(&mut self.running_at, speed) != speed {
            self.link.send(Request::Run(speed));
        }
    }

    pub fn look(&self, context: &Context) -> Look {
        let only = self.only_scent.filter(|&field| field < self.scene().fields().len());
        let scents =
            if self.scents { only.map_or(Scents::Overlay, Scents::Only) } else { Scents::Subtle };
        let camera = self.view.camera(context.pixels_per_point());
        Look {
            camera,
            orbit: self.view.orbit,
            scents,
            selected: self.selected,
            maps: self.maps,
            drives_of: self.drives_of,
        }
    }
}
