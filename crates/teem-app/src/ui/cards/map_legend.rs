//! The key to the map viewer, and its readings for a trip.

use eframe::egui::{ComboBox, Grid, RichText, ScrollArea, Sense, Ui, vec2};
use teem_draw::{MapView, PATH_COLOUR, Trip, map_colour};
use teem_nav::Cost;

use crate::sandbox::Sandbox;
use crate::ui::style;
use crate::ui::widgets::{gradient, name_for_readers};

const RAMP_HEIGHT: f32 = 12.0;
const RAMP_STEPS: u32 = 10;
const BEACONS_A_ROW: usize = 4;
const LIST_HEIGHT: f32 = 110.0;

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    let Some(look) = &mut sandbox.maps else { return };
    let templates = sandbox.tuning.scene.templates();
    look.template = look.template.min(templates.len() - 1);

    ui.horizontal(|ui| {
        ui.label("The maps of a");
        let choice = ComboBox::from_id_salt("template").width(0.0);
        let choice = choice.selected_text(templates[look.template].name()).show_ui(ui, |ui| {
            for (index, template) in templates.iter().enumerate() {
                ui.selectable_value(&mut look.template, index, template.name());
            }
        });
        name_for_readers(ui, choice.response.id, "template".into());
    });
    match &sandbox.status.maps {
        None => {}
        Some(Err(why)) => _ = ui.colored_label(style::WARNING, why.to_string()),
        Some(Ok(view)) => {
            shown_map(ui, view);
            ui.separator();
            match (&view.trip, view.look.picks) {
                (Some(trip), _) => readings(ui, view, trip),
                (None, [Some(_), Some(_)]) => remark(ui, "It cannot be on one of those tiles."),
                (None, [Some(_), None]) => remark(ui, "Pick a second tile."),
                (None, _) => remark(ui, "Ctrl+click two tiles to measure the way between them."),
            }
        }
    }
}

fn shown_map(ui: &mut Ui, view: &MapView) {
    ui.strong(view.beacon.map_or("Depth in a dead end".into(), |beacon| {
        format!(
            "The way {} {}",
            if view.is_outward { "from" } else { "to" },
            beacon_name(view, beacon)
        )
    }));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), RAMP_HEIGHT), Sense::hover());
    gradient(ui, rect, RAMP_STEPS, |share| style::colour(map_colour(share)));
    let here = view.look.pointer.and_then(|tile| view.reading(tile));
    let here = here.map_or(String::new(), |cost| format!("; {} at the pointer", tiles(Some(cost))));
    ui.small(format!("0 to {} tiles{here}", tiles(Some(view.most))));
    remark(ui, "Point near a square beacon for its map, or near a blinking hub for dead ends.");
}

fn readings(ui: &mut Ui, view: &MapView, trip: &Trip) {
    let length = tiles(trip.path.as_ref().map(|path| path.cost));
    ui.colored_label(style::colour(PATH_COLOUR), format!("true path: {length}"));
    trip.hindrance.map(|why| ui.label(why));
    ui.label(format!("estimate: {}", tiles(trip.estimate)));
    remark(ui, "Each beacon's difference:");
    let largest = trip.differences.iter().flatten().max();
    ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
        Grid::new("differences").spacing([8.0, 0.0]).show(ui, |ui| {
            for (beacon, difference) in trip.differences.iter().enumerate() {
                let text = RichText::new(tiles(*difference));
                let is_largest = difference.is_some() && difference.as_ref() == largest;
                ui.label(if is_largest { text.strong() } else { text.weak() })
                    .on_hover_text(beacon_name(view, beacon));
                if (beacon + 1).is_multiple_of(BEACONS_A_ROW) {
                    ui.end_row();
                }
            }
        });
    });
}

fn beacon_name(view: &MapView, beacon: usize) -> String {
    let [x, y] = view.maps.beacons()[beacon].at();
    format!("the {} at {x}, {y}", if beacon < view.exits { "exit" } else { "beacon" })
}

fn tiles(cost: Option<Cost>) -> String {
    cost.map_or("no way".into(), |cost| format!("{:.1}", cost.tiles()))
}

fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(style::with_command_key(text)).small().weak());
}
