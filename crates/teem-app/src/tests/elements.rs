//! Finding elements, reading about them, and making new ones.

use super::*;

impl Window {
    fn type_into(&mut self, field: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, field).focus();
        self.settle();
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    fn hover(&mut self, label: &str) {
        self.harness.get_by_label_contains(label).hover();
        self.harness.run_steps(10);
    }
}

#[test]
fn a_search_leaves_the_elements_of_that_name_and_each_tells_what_it_reacts_with() {
    let mut window = Window::paused(Scene::open("elements").unwrap());
    assert!(window.shows("oil"));
    window.type_into("search the elements", "Lava");
    assert!(!window.shows("oil"));
    window.hover("lava");
    assert!(window.shows("With water"));
}

#[test]
fn the_tooltip_of_food_says_that_it_stays_where_it_is_painted() {
    let mut window = Window::empty("");
    window.hover("food W");
    assert!(window.shows("stays where"));
}

#[test]
fn a_material_and_a_reaction_are_made_in_the_window() {
    let mut window = Window::empty("edit = [{ element = 'sand', rect = [0, 30, 64, 6] }]");
    window.click("Make…");
    window.type_into("name", "sand");
    window.click("Add");
    assert!(window.shows("has sand already"));
    window.type_into("name", "-eater");
    window.choose("kind", "liquid");
    window.click("Add");
    assert_eq!(window.harness.state().tool().name, "sand-eater");

    window.paint(&[[32, 20]]);
    window.ticks(100);
    assert_eq!(window.cells('s') + window.cells('S'), 64 * 6);
    window.click("Make…");
    window.click("a reaction");
    window.click("Add");
    window.ticks(500);
    assert!(window.cells('s') + window.cells('S') < 64 * 5);
}
