//! The brush's elements by kind, with a search.

use eframe::egui::{
    Atom, Button, Painter, Rect, RichText, ScrollArea, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2,
};
use teem_scene::Element;
use teem_scene::schema::{BECOME, BETWEEN, CHANCE, REACTION};
use toml::{Table, Value};

use crate::palette::{Group, Tool};
use crate::sandbox::{Action, Sandbox};
use crate::ui::widgets::{ROW_HEIGHT, key_hint, name_for_readers};
use crate::ui::{Maker, style};

pub const SWATCH: f32 = 14.0;
/// A longer list scrolls, which keeps the controls under it in view.
const MOST_HEIGHT: f32 = 330.0;
/// A tooltip lists no more reactions than this, and counts the rest.
const MOST_LISTED: usize = 12;

pub fn show(sandbox: &mut Sandbox, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let make = (!sandbox.view.is_space).then(|| {
            ui.button("Make…").on_hover_text("Adds a material or a reaction to this world.")
        });
        if make.is_some_and(|button| button.clicked()) {
            sandbox.maker = Some(Maker::new(sandbox.scene()));
        }
        let field = ui.add(
            TextEdit::singleline(&mut sandbox.search)
                .hint_text("search")
                .desired_width(f32::INFINITY),
        );
        name_for_readers(ui, field.id, "search the elements".into());
    });
    let (in_hand, search, mut chosen) =
        (sandbox.tool().element, sandbox.search.trim().to_lowercase(), None);
    let is_found =
        |tool: &&Tool| tool.label.contains(&search) || tool.group.name().starts_with(&search);
    let mut tools: Vec<_> = sandbox.palette.tools.iter().filter(is_found).collect();
    tools.sort_by_key(|tool| tool.group);
    if tools.is_empty() {
        ui.weak("No element has that in its name.");
    }
    ScrollArea::new([false, !crate::ui::is_narrow(ui.ctx())])
        .max_height(MOST_HEIGHT)
        .min_scrolled_height(MOST_HEIGHT)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            let width = ui.available_width();
            for group in tools.chunk_by(|one, other| one.group == other.group) {
                ui.label(RichText::new(group[0].group.name()).small().weak());
                let columns = if group[0].group < Group::Trails { 2 } else { 1 };
                let size =
                    vec2(width / columns as f32, ROW_HEIGHT.max(ui.spacing().interact_size.y));
                for row in group.chunks(columns) {
                    ui.horizontal(|ui| {
                        for tool in row {
                            let button = button(tool, tool.element == in_hand).min_size(size);
                            let button = ui.allocate_ui(size, |ui| ui.add(button)).inner;
                            if button
                                .on_hover_ui(|ui| tooltip(ui, tool, &sandbox.tuning.values))
                                .clicked()
                            {
                                chosen = Some(tool.element);
                            }
                        }
                    });
                }
            }
        });
    if let Some(element) = chosen {
        sandbox.act(Action::Choose(element), ui.ctx());
    }
}

fn button(tool: &Tool, in_hand: bool) -> Button<'_> {
    let swatch = Atom::paint(Vec2::splat(SWATCH), |ui, at| swatch(ui.painter(), at.rect, tool));
    let key = key_hint(tool.key.map_or("", |key| key.symbol_or_name()));
    Button::selectable(in_hand, (swatch, tool.label.as_str()))
        .right_text(if in_hand { key.strong() } else { key })
        .gap(5.0)
        .truncate()
}

fn tooltip(ui: &mut Ui, tool: &Tool, settings: &Table) {
    ui.label(tool.about());
    let all = settings
        .get(REACTION.name)
        .and_then(Value::as_array)
        .filter(|_| tool.group < Group::Creatures);
    let own: Vec<_> =
        all.into_iter().flatten().filter_map(|reaction| in_words(reaction, &tool.name)).collect();
    own.iter().take(MOST_LISTED).for_each(|words| _ = ui.small(words));
    if own.len() > MOST_LISTED {
        ui.small(format!("and {} more", own.len() - MOST_LISTED));
    }
}

/// `None` unless that material takes part in it.
fn in_words(reaction: &Value, material: &str) -> Option<String> {
    let names = |value: &Value| -> Vec<String> {
        let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        all.iter().filter_map(Value::as_str).map(str::to_lowercase).collect()
    };
    let between: Vec<_> = reaction.get(BETWEEN.name)?.as_array()?.iter().map(names).collect();
    let own = between.iter().position(|any| any.iter().any(|name| name == material))?;
    let products = names(reaction.get(BECOME.name)?);
    let is_off = reaction.get(CHANCE.name).and_then(crate::mind::as_number) == Some(0.0);
    (!is_off).then(|| match between.get(1 - own) {
        Some(other) => format!(
            "With {} it makes {} and {}.",
            other.join(" or "),
            products[own],
            products[1 - own]
        ),
        None => format!("By itself it turns into {}.", products[own]),
    })
}

/// Square for matter, round for creatures and a streak for trails. The tools that take them away
/// are hollow, and the one that selects is a ring round a dot.
pub fn swatch(painter: &Painter, rect: Rect, tool: &Tool) {
    let rounding =
        if matches!(tool.element, Some(Element::Material(_))) { 3.0 } else { SWATCH / 2.0 };
    let is_trail = matches!(tool.element, Some(Element::Field(_)));
    let rect = if is_trail { rect.shrink2(vec2(0.0, SWATCH / 3.0)) } else { rect };
    if let Some(colour) = tool.colour {
        // The rim shows a colour as dark as the strip.
        let rim = Stroke::new(1.0, style::FAINT_TEXT.gamma_multiply(0.5));
        painter.rect(rect, rounding, style::colour(colour), rim, StrokeKind::Inside);
    } else {
        let stroke = Stroke::new(1.2, style::FAINT_TEXT);
        let slash = rect.shrink(SWATCH / 5.0);
        painter.rect_stroke(rect, rounding, stroke, StrokeKind::Inside);
        match tool.element {
            Some(_) => painter.line_segment([slash.left_bottom(), slash.right_top()], stroke),
            None => painter.circle_filled(rect.center(), SWATCH / 6.0, stroke.color),
        };
    }
}
