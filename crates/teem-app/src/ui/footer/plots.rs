//! Live plots of the scene's metrics, each on its own scale.

use eframe::egui::{Align, Color32, Layout, RichText, ScrollArea, Ui, Vec2b};
use egui_plot::{AxisHints, Line, Plot, PlotPoints};

use crate::curves::{Curve, Curves};

pub const HEIGHT: f32 = 170.0;
/// Plots narrower than this scroll sideways instead.
const NARROWEST: f32 = 150.0;
/// From the palette of Okabe and Ito, which colour-blind readers can tell apart.
const COLOURS: [Color32; 5] = [
    Color32::from_rgb(86, 180, 233),
    Color32::from_rgb(230, 159, 0),
    Color32::from_rgb(0, 178, 130),
    Color32::from_rgb(204, 121, 167),
    Color32::from_rgb(240, 228, 66),
];

pub fn show(curves: &mut Curves, ui: &mut Ui) {
    if curves.0.is_empty() {
        ui.weak("This scene has no creatures, and so nothing to plot.");
        return;
    }
    ui.horizontal(|ui| {
        let choice = ui.menu_button("Choose metrics", |ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for curve in &mut curves.0 {
                    let label = curve.label();
                    ui.checkbox(&mut curve.shown, label);
                }
            });
        });
        choice.response.on_hover_text("Each one gets a plot of its own.");
        ui.label(RichText::new("over ticks").small().weak());
    });
    let shown: Vec<_> = curves.0.iter().filter(|curve| curve.shown).collect();
    let gap = 3.0 * ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / shown.len().max(1) as f32 - gap).max(NARROWEST);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let size = [width, ui.available_height()].into();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            for (curve, &colour) in shown.into_iter().zip(COLOURS.iter().cycle()) {
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    plot(curve, colour, ui)
                });
            }
        });
    });
}

fn plot(curve: &Curve, colour: Color32, ui: &mut Ui) {
    let now = curve.points.last().map_or(0.0, |point| point[1]);
    ui.colored_label(colour, format!("{}: {}", curve.label(), (now * 100.0).round() / 100.0));
    Plot::new(&curve.name)
        .include_y(0.0)
        .include_y(1.0)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(30.0..=40.0)])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(12.0..=16.0).min_thickness(24.0)])
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_grid(Vec2b::FALSE)
        .show(ui, |plot| {
            for stretch in curve.stretches() {
                let points = PlotPoints::from(stretch.to_vec());
                plot.line(Line::new(curve.label(), points).color(colour).width(1.6).fill(0.0));
            }
        });
}
