//! The mind editor, and scene files that change.

use std::fs;

use super::*;

/// Paused, with the editor open on a boid that flies right, and could seek the top left.
const FIELD: &str = "
    world = { view = 'top', size = [200, 100], edges = 'wrap' }
    [species.boid]
    body = 'steerer'
    count = 1
    budget = 3
    drives = ['head', 'seek']
    head.direction = [1, 0]
    seek.target = [0, 0]";

fn editor(scene: Scene) -> Window {
    let mut window = Window::paused(scene);
    window.click("Minds M");
    window
}

fn field() -> Window {
    editor(Scene::from_toml(FIELD).unwrap())
}

impl Window {
    /// Of the first creature, in the next tick.
    fn drive(&mut self) -> Option<String> {
        self.ticks(1);
        self.world().creatures().unwrap()[0].drive.map(String::from)
    }

    /// As the running world has it.
    fn setting(&self, key: &str) -> Option<String> {
        let settings = self.world().scene().settings();
        crate::mind::value_of(&settings, &format!("species.{key}")).map(|value| value.to_string())
    }
}

#[test]
fn drives_are_reordered_switched_blended_added_and_removed() {
    let mut window = field();
    for (button, fires, stack) in [
        ("move seek up", "seek", r#"["seek", "head"]"#),
        ("seek on", "head", r#"["seek", "head"]"#),
        ("seek on", "seek", r#"["seek", "head"]"#),
        ("move seek down", "head", r#"["head", "seek"]"#),
        ("tune head", "head", r#"["head", "seek"]"#),
        ("blend head with the next", "head", r#"[["head", "seek"]]"#),
        ("remove head", "seek", r#"["seek"]"#),
        ("reset drives", "head", r#"["head", "seek"]"#),
    ] {
        window.click(button);
        assert_eq!(
            (&*window.drive().unwrap(), &*window.setting("boid.drives").unwrap()),
            (fires, stack)
        );
    }
    window.choose("Add a drive", "wander");
    assert_eq!(window.drive().unwrap(), "wander");
}

#[test]
fn a_slider_has_its_unit_changes_the_world_and_is_reset_or_undone() {
    let mut window = field();
    window.click("Body: steerer");
    window.harness.run_steps(10);
    assert!(window.shows("cells a tick") && !window.shows("reset body speed"));
    window.slide("body speed", 0.25);
    window.ticks(40);
    let [speed, ..] = window.world().creatures().unwrap()[0].velocity;
    assert!((speed - 0.25).abs() < 0.01, "{speed}");
    window.click("reset body speed");
    assert!(window.setting("boid.speed").is_none() && !window.shows("reset body speed"));
    window.click("Undo");
    assert!(window.setting("boid.speed").unwrap() == "0.25" && window.shows("reset body speed"));
}

#[test]
fn flags_choices_vectors_and_typed_numbers_reach_the_world() {
    let mut window = field();
    window.click("tune seek");
    window.slide("seek target y", 60.0);
    assert_eq!(window.setting("boid.seek.target").unwrap(), "[0, 60, 0]");

    let mut window = Window::empty("");
    window.click("Minds M");
    window.click("Body: crawler");
    window.harness.run_steps(10);
    window.click("body climbs");
    window.choose("body food", "dirt");
    window.harness.get_by_label("body speed value").focus();
    window.settle();
    window.press(Key::Num2);
    window.enter("0.2");
    let settings =
        ["climbs", "food", "speed"].map(|key| window.setting(&format!("ant.{key}")).unwrap());
    assert_eq!(settings, ["false", "\"dirt\"", "0.2"]);
    assert_eq!(window.harness.state().tool().label, "sand", "a typed digit chooses no tool");
}

#[test]
fn a_drag_along_a_slider_is_one_edit() {
    let mut window = field();
    window.click("tune seek");
    let before = window.setting("boid.seek.target");
    let rail = window.harness.get_by_role_and_label(Role::Slider, "seek target x").rect();
    let points = [0.2, 0.4, 0.6].map(|share| rail.lerp_inside([share, 0.5]));
    window.drag_through(PointerButton::Primary, Modifiers::NONE, &points);
    assert!(window.setting("boid.seek.target").unwrap().starts_with("[12"));
    window.click("Undo");
    assert_eq!(window.setting("boid.seek.target"), before);
}

#[test]
fn a_herd_grows_past_its_budget_shrinks_and_is_copied_into_the_palette() {
    let mut window = field();
    for count in [40, 6] {
        window.slide("how many", count as f64);
        assert_eq!(window.creatures(), count);
    }
    window.click("Copy");
    window.click("move seek up");
    window.ticks(1);
    let metrics = window.world().metrics().unwrap();
    let figures = ["population_boid-2", "drive_seek", "drive_head"].map(|name| metrics.get(name));
    assert_eq!(figures, [Some(6.0); 3]);
    window.choose("species", "boid");
    assert!(window.shows("boid-2 3") && !window.shows("reset drives"));
    window.click("Undo");
    window.click("Undo");
    assert!(window.creatures() == 6 && !window.shows("boid-2"));
    window.click("Done");
    assert!(!window.shows("how many"));
}

#[test]
fn changes_outlast_a_restart_and_the_export_starts_that_same_world() {
    let mut window = field();
    window.click("move seek up");
    window.slide("how many", 9.0);
    window.click("Copy");
    window.click("Export scene");
    window.enter("mine");
    window.click("World");
    window.click("Restart");
    assert_eq!((window.creatures(), &*window.drive().unwrap()), (18, "seek"));

    let exported = Scene::open(window.home.path().join("mine.toml")).unwrap();
    let mut world = World::new(&exported, &Cpu::default()).unwrap();
    world.run(1).unwrap();
    assert_eq!(world.hash().unwrap(), window.hash());
}

#[test]
fn every_control_of_every_built_in_scene_is_drawn_without_changing_anything() {
    for built_in in teem_scene::BUILT_INS {
        let scene = Scene::open(built_in.name).unwrap();
        if scene.species().is_empty() && scene.params().is_empty() {
            continue;
        }
        let mut window = editor(scene.clone());
        for (index, species) in scene.species().iter().enumerate() {
            window.harness.state_mut().minds = Some(index);
            window.harness.run_steps(1);
            let body = format!("Body: {}", species.body.name);
            for label in species.drives.iter().map(|drive| format!("tune {drive}")).chain([body]) {
                // A stack can list a drive twice.
                window.harness.get_all_by_label(&label).next().unwrap().click_accesskit();
            }
            window.settle();
            assert!(window.shows("body speed value"), "{}", species.name);
        }
        assert!(!window.harness.state().status.timeline.can_undo, "{}", built_in.name);
    }
}

#[test]
fn an_edited_file_is_taken_up_and_an_error_in_it_leaves_the_world_running() {
    let home = new_home();
    let path = home.path().join("field.toml");
    fs::write(&path, FIELD).unwrap();
    let mut window = Window::open(&home, Scene::open(&path).unwrap(), &[]);
    window.press(Key::E);
    window.paint(&[[150, 80]]);
    let rewrite = |window: &mut Window, from: &str, to: &str| {
        let tick = window.world().tick();
        fs::write(&path, FIELD.replace(from, to)).unwrap();
        window.harness.run_steps(45);
        window.world().tick() > tick + 40 && window.cells('#') > 0
    };
    assert!(rewrite(&mut window, "count", "cuont"));
    assert!(window.shows("field.toml:5") && window.shows("runs on"));
    assert!(rewrite(&mut window, "['head', 'seek']", "['seek']"));
    assert!(!window.shows("Dismiss"));
    assert_eq!(window.world().creatures().unwrap()[0].drive, Some("seek"));

    assert!(!rewrite(&mut window, "[200, 100]", "[90, 90]"));
    assert!(window.world().scene().size() == [90, 90] && window.shows("Bring it back"));
}

#[test]
fn a_typed_number_may_have_a_comma_and_must_be_a_number() {
    let mut window = field();
    window.click("Body: steerer");
    window.harness.run_steps(10);
    for typed in ["0,5", "nan"] {
        window.harness.get_by_label("body speed value").focus();
        window.settle();
        window.enter(typed);
        assert_eq!(window.setting("boid.speed").unwrap(), "0.5", "{typed}");
    }
}

#[test]
fn a_slider_round_zero_has_small_steps_in_its_middle() {
    let mut window = field();
    window.choose("Add a drive", "wander");
    window.click("tune wander");
    let rail = window.harness.get_by_role_and_label(Role::Slider, "wander offset y").rect();
    window.drag_through(PointerButton::Primary, Modifiers::NONE, &[rail.lerp_inside([0.6, 0.5])]);
    let offset = window.setting("boid.wander.offset").unwrap();
    let sideways: f64 = offset.split(", ").nth(1).unwrap().parse().unwrap();
    assert!(sideways > 0.0 && sideways < 5.0, "{offset}");
}

#[test]
fn a_herd_that_roams_keeps_the_number_that_it_is_given() {
    let mut window =
        editor(Scene::open("herd").unwrap().with(&["species.zebra.roam.members=20"]).unwrap());
    window.slide("how many", 35.0);
    window.ticks(20);
    assert_eq!(window.creatures(), 35);
    window.click("World");
    window.click("Restart");
    window.ticks(20);
    assert_eq!(window.creatures(), 35);
}

#[test]
fn a_copy_of_the_lion_is_feared_and_hunts_no_lions_until_it_is_told_to() {
    let mut window = editor(Scene::open("savanna").unwrap());
    window.choose("species", "lion");
    window.click("Copy");
    let listed = |window: &Window, key: &str| window.setting(key).unwrap();
    assert!(listed(&window, "zebra.bolt.species").contains("lion-2"));
    assert!(!listed(&window, "lion-2.stalk.species").contains("lion"));

    window.click("tune stalk");
    window.harness.get_by_role_and_label(Role::ComboBox, "stalk species").click_accesskit();
    window.settle();
    window.harness.get_by_role_and_label(Role::CheckBox, "lion").click_accesskit();
    window.settle();
    assert!(listed(&window, "lion-2.stalk.species").contains("lion"));
}
