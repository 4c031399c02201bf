//! The map viewer.

use super::*;

fn viewer() -> Window {
    let map = "E.........
               #########.
               ..........";
    let mut window =
        Window::paused(Scene::from_toml(&format!("world.map = '''\n{map}'''")).unwrap());
    window.click("Maps N");
    window
}

#[test]
fn the_pointer_picks_the_map_and_reads_it() {
    let mut window = viewer();
    window.harness.hover_at(window.point([0, 0]));
    window.settle();
    assert!(window.shows("The way to the exit at 0, 0") && window.shows("; 0.0 at the pointer"));
    window.harness.hover_at(window.point([0, 2]));
    window.settle();
    assert!(!window.shows("The way to the exit"));
    window.press(Key::N);
    assert!(!window.shows("The maps of a"));
}

#[test]
fn two_picked_tiles_show_the_estimate_and_the_true_path_for_each_template() {
    let mut window = viewer();
    let before = window.hash();
    window.drag(PointerButton::Primary, Modifiers::COMMAND, &[[0, 2]]);
    assert!(window.shows("Pick a second tile"));
    window.drag(PointerButton::Primary, Modifiers::COMMAND, &[[2, 0]]);
    assert!(window.shows("true path: 18.0") && window.shows("estimate: 18.0"));
    assert_eq!(window.hash(), before);

    window.choose("template", "runner");
    assert!(window.shows("true path: no way") && window.shows("a drop or a shortcut"));
    window.choose("template", "walker4");
    window.slide("brush size", 1.0);
    window.press(Key::R);
    window.paint(&[[2, 1]]);
    assert!(window.shows("true path: 4.0"));
}

#[test]
fn hubs_blink_while_the_world_is_paused() {
    let mut window = Window::paused(Scene::open("burrow").unwrap());
    window.press(Key::N);
    let mut lit = Vec::new();
    for _ in 0..8 {
        window.harness.step();
        let view = window.harness.state().status.maps.clone().unwrap().unwrap();
        assert_eq!(teem_rules::pather::TEMPLATES[view.look.template], "runner");
        lit.push(view.look.hubs_lit);
    }
    assert!(lit.contains(&true) && lit.contains(&false));
}
