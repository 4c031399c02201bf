//! The palette and the brush.

use super::*;

#[test]
fn it_opens_on_the_running_farm_with_sand_in_hand() {
    let mut window = Window::open(&new_home(), farm(), &[]);
    window.settle();
    assert!(window.world().tick() > 0 && window.shows("ants 4 / 512"));
    assert!(!window.shows("starting ants"), "the settings start folded");
    window.press(Key::Space);
    window.paint(&[[100, 20]]);
    assert_eq!(window.letter_at([100, 20]), 's');
}

#[test]
fn the_palette_is_in_order_of_kind_with_the_scenes_own_elements_last_in_each() {
    let text = "[species.termite]\n[species.ant]\n[materials.salt]";
    let window = Window::paused(Scene::from_toml(text).unwrap());
    let labels =
        "sand 1,dirt 2,salt 3,rock E,food W,home Q,ants A,termite 4,erase R,remove creatures X";
    let corners = labels.split(',').map(|label| window.harness.get_by_label(label).rect().min);
    let corners: Vec<_> = corners.map(|corner| (corner.y, corner.x)).collect();
    assert!(corners.is_sorted_by(|first, next| first < next), "{corners:?}");
}

#[test]
fn every_material_paints_by_button_and_by_key_at_the_one_size() {
    let mut window = Window::empty("materials.salt.letter = 'z'");
    window.slide("brush size", 2.0);
    let materials = [
        ("dirt 2", Key::Num2, 'd'),
        ("sand 1", Key::Num1, 's'),
        ("rock E", Key::E, '#'),
        ("food W", Key::W, 'f'),
        ("home Q", Key::Q, 'h'),
        ("salt 3", Key::Num3, 'z'),
    ];
    for (x, (label, _, letter)) in (5..).step_by(5).zip(materials) {
        window.click(label);
        window.paint(&[[x, 5]]);
        assert_eq!((window.letter_at([x, 5]), window.cells(letter)), (letter, 9));
    }
    for (x, (_, key, letter)) in (5..).step_by(5).zip(materials) {
        window.press(key);
        window.paint(&[[x, 15]]);
        assert_eq!(window.cells(letter), 18);
    }
}

#[test]
fn brackets_size_the_brush_down_to_one_cell_and_it_can_be_reset() {
    let mut window = Window::empty("");
    (0..6).for_each(|_| window.press(Key::OpenBracket));
    window.paint(&[[5, 5]]);
    assert_eq!(window.cells('s'), 1);
    window.press(Key::CloseBracket);
    assert!(window.shows("2 cells"));
    window.click("reset brush size");
    assert!(window.shows("4 cells"));
}

#[test]
fn a_fast_drag_leaves_no_gap() {
    let mut window = Window::empty("");
    window.slide("brush size", 1.0);
    window.paint(&[[2, 5], [60, 5], [60, 30]]);
    assert_eq!(window.cells('s'), 59 + 25);
}

#[test]
fn shift_draws_a_straight_line_and_shift_click_goes_on_from_its_end() {
    let mut window = Window::empty("");
    window.slide("brush size", 1.0);
    window.drag(PointerButton::Primary, Modifiers::SHIFT, &[[10, 5], [15, 30], [20, 5]]);
    assert_eq!(window.cells('s'), 11);
    window.drag(PointerButton::Primary, Modifiers::SHIFT, &[[20, 9]]);
    assert_eq!(window.cells('s'), 15);
}

#[test]
fn a_brush_held_still_pours_matter_but_not_ants() {
    let mut window = Window::empty("");
    window.slide("brush size", 1.0);
    window.press(Key::Space);
    for key in [Key::Num1, Key::A] {
        window.press(key);
        window.harness.drag_at(window.point([30, 2]));
        window.harness.run_steps(20);
        window.harness.drop_at(window.point([30, 2]));
        window.settle();
    }
    assert!(window.cells('s') >= 10, "{}", window.cells('s'));
    assert_eq!(window.creatures(), 1);
}

#[test]
fn erasing_leaves_creatures_and_removing_them_leaves_matter() {
    let mut window = Window::empty("");
    window.press(Key::A);
    window.paint(&[[20, 20]]);
    window.press(Key::E);
    window.paint(&[[26, 20]]);
    let rock = window.cells('#');
    window.drag(PointerButton::Secondary, Modifiers::NONE, &[[20, 20]]);
    assert!(window.cells('#') < rock);
    assert_eq!(window.creatures(), 4);

    let rock = window.cells('#');
    window.click("remove creatures X");
    window.paint(&[[20, 20], [26, 20]]);
    assert_eq!((window.creatures(), window.cells('#')), (0, rock));
    window.press(Key::R);
    window.paint(&[[26, 20]]);
    assert_eq!(window.cells('#'), 0);
}

#[test]
fn ants_come_by_the_click_and_the_drag_frame_until_the_budget_is_full() {
    let mut window = Window::empty("");
    window.slide("brush size", 3.0);
    window.click("ants A");
    window.paint(&[[10, 10]]);
    assert_eq!(window.creatures(), 3);
    window.paint(&[[10, 10], [40, 10]]);
    assert_eq!(window.creatures(), 9);
    assert!(!window.shows("full"));
    for _ in 0..2 {
        window.paint(&[[10, 10]]);
        assert_eq!(window.creatures(), 10);
    }
    assert!(window.shows("ants 10 / 10, budget full") && window.shows("Remove some"));
}

#[test]
fn ants_aimed_at_solid_ground_say_why_none_came() {
    let mut window = Window::paused(farm());
    window.press(Key::A);
    window.paint(&[[100, 250]]);
    assert!(window.creatures() == 4 && window.shows("no air under the brush"));
}

#[test]
fn a_middle_click_picks_what_is_under_the_pointer() {
    let mut window = Window::empty("");
    window.slide("brush size", 1.0);
    for (key, cell) in [(Key::W, [5, 5]), (Key::A, [15, 5])] {
        window.press(key);
        window.paint(&[cell]);
    }
    for (cell, label) in [([5, 5], "food"), ([15, 5], "ants"), ([25, 5], "erase")] {
        window.drag(PointerButton::Middle, Modifiers::NONE, &[cell]);
        assert_eq!(window.harness.state().tool().label, label);
    }
}

#[test]
fn clicks_on_help_and_the_click_that_closes_it_do_not_paint() {
    let mut window = Window::empty("");
    window.press(Key::F1);
    window.paint(&[[26, 18]]);
    assert!(window.shows("Controls"));
    window.paint(&[[62, 2]]);
    assert!(!window.shows("Controls"));
    assert_eq!(window.cells('s'), 0);
}

#[test]
fn keys_and_clicks_within_one_slow_frame_keep_their_order() {
    let mut window = Window::empty("");
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    for (key, pos) in [(Key::E, window.point([10, 10])), (Key::W, window.point([30, 10]))] {
        let events = &mut window.harness.input_mut().events;
        events.push(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        events.extend([true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        }));
    }
    window.settle();
    assert_eq!([window.letter_at([10, 10]), window.letter_at([30, 10])], ['#', 'f']);
}

#[test]
fn a_tap_within_one_frame_moves_a_slider() {
    let mut window = Window::empty("");
    let slider = window.harness.get_by_role_and_label(Role::Slider, "brush size").rect();
    let (pos, button, modifiers) = (slider.right_center(), PointerButton::Primary, Modifiers::NONE);
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    window.harness.input_mut().events.extend(tap);
    window.settle();
    assert!(window.shows("64 cells"));
}
