//! Scenes of microbes: their elements, their figures and the palette editor.

use teem_draw::Picture;
use teem_scene::{PALETTES, Palette};

use super::*;

/// Paused, on 64×36 empty cells of the scene `bacteria`.
fn dish() -> Window {
    let overrides = ["world.size=[64, 36]", "species.bacterium.count=0"];
    Window::paused(Scene::open_with("bacteria", &overrides).unwrap())
}

fn dish_with_editor_open() -> Window {
    let mut window = dish();
    window.press(Key::T);
    window.paint(&[[10, 10]]);
    window.click("Palette of trail");
    window.harness.run_steps(30);
    window
}

fn palette(window: &Window) -> Palette {
    window.world().scene().fields().iter().find_map(|field| field.palette).unwrap()
}

fn level(window: &Window, field: &str, [x, y]: [usize; 2]) -> f64 {
    window.world().field(field).unwrap()[y * 64 + x].into()
}

#[test]
fn key_a_brings_bacteria_and_the_status_line_counts_them() {
    let mut window = dish();
    window.press(Key::A);
    window.paint(&[[30, 20]]);
    assert_eq!(window.creatures(), 4);
    assert!(window.shows("bacteria 4 / ") && !window.shows("food delivered"));
}

#[test]
fn the_trail_brush_lays_the_full_level() {
    let mut window = dish();
    window.click("trail T");
    window.paint(&[[30, 20]]);
    let full = window.world().scene().fields()[0].full_level();
    assert_eq!([[30, 20], [40, 20]].map(|cell| level(&window, "trail", cell)), [full, 0.0]);
}

#[test]
fn walls_food_bases_and_the_food_trail_are_separate_elements() {
    let overrides = ["world={ size=[64, 36], seed_world=false, boulders=0 }", "edit=[]"];
    let mut window = Window::paused(Scene::open_with("gatherers", &overrides).unwrap());
    for (key, x, letter) in [(Key::E, 10, '#'), (Key::W, 20, 'f'), (Key::Q, 30, 'h')] {
        window.press(key);
        window.paint(&[[x, 10]]);
        assert_eq!(window.letter_at([x, 10]), letter);
    }
    let before = level(&window, "food", [50, 10]);
    window.click("food trail 3");
    window.paint(&[[50, 10]]);
    assert_eq!(window.letter_at([50, 10]), '.');
    assert!(level(&window, "food", [50, 10]) > before && window.shows("food delivered"));
}

#[test]
fn only_fields_that_are_trails_are_offered() {
    assert!(!Window::paused(farm()).shows("trail"));
    let window = Window::empty("species.germ = { body = 'microbe', lays = 'slick' }");
    assert!(window.shows("slick trail") && !window.shows("Palette of"));
}

#[test]
fn a_middle_click_picks_a_microbe() {
    let mut window = dish();
    window.press(Key::A);
    (0..40).for_each(|_| window.paint(&[[30, 20]]));
    window.press(Key::E);
    window.drag(PointerButton::Middle, Modifiers::NONE, &[[30, 20]]);
    assert_eq!(window.harness.state().tool().label, "bacteria");
}

#[test]
fn a_palette_edit_shows_while_paused_changes_no_state_and_is_saved() {
    let mut window = dish_with_editor_open();
    let hash = window.world().hash().unwrap();
    window.press(Key::S);
    window.slide("trail red a", 2.0);
    window.slide("trail red b", 0.0);
    window.slide("trail full", 50.0);

    assert!(!window.harness.state().scents);
    assert_eq!(Picture::of(&window.world(), 1).unwrap().rgba()[0], 255);
    assert_eq!(window.world().hash().unwrap(), hash);
    let saved = Scene::from_save(window.world().to_save().unwrap()).unwrap();
    assert_eq!(saved.fields()[0].palette, Some(palette(&window)));
    assert_eq!(saved.fields()[0].full_level(), 50.0);
}

#[test]
fn a_preset_outlasts_a_restart_and_reset_brings_back_the_scenes_own() {
    let mut window = dish_with_editor_open();
    let own = palette(&window);
    window.harness.get_by_role_and_label(Role::ComboBox, "preset").click();
    window.settle();
    window.click("grey");
    let context = window.harness.ctx.clone();
    window.harness.state_mut().act(crate::sandbox::Action::Restart, &context);
    window.settle();
    assert_eq!(level(&window, "trail", [10, 10]), 0.0);
    assert!(PALETTES.contains(&("grey", palette(&window))));

    window.click("reset trail palette");
    assert_eq!(palette(&window), own);
    assert!(!window.shows("reset trail palette"));
}

#[test]
fn a_click_on_a_presets_colours_chooses_it() {
    let mut window = dish_with_editor_open();
    window.harness.get_by_role_and_label(Role::ComboBox, "preset").click();
    window.settle();
    let name = window.harness.get_by_label("gold").rect();
    let pos = Pos2::new(name.left() - 30.0, name.center().y);
    window.harness.hover_at(pos);
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        window.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }
    window.settle();
    assert!(PALETTES.contains(&("gold", palette(&window))));
}

#[test]
fn opening_the_editor_leaves_numbers_beyond_its_sliders_alone() {
    let mut window = Window::empty("fields.trail = { palette.c = [4, -4, 0.123], full = 0.01 }");
    window.click("Palette of trail");
    window.harness.run_steps(30);
    assert!(!window.shows("reset trail palette"));
    window.slide("trail blue d", 0.25);
    assert_eq!((palette(&window).c, palette(&window).d[2]), ([4.0, -4.0, 0.123], 0.25));
}
