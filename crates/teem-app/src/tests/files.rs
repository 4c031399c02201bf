//! Saving and opening.

use std::fs;
use std::sync::Arc;

use eframe::egui::DroppedFile;

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|e| e.to_string())
    }
}

/// Ctrl and the key, a path, and Enter.
fn answer(window: &mut Window, key: Key, path: &str) {
    window.press_with(Modifiers::COMMAND, key);
    window.harness.event(Event::Text(path.into()));
    window.press(Key::Enter);
}

fn drop_scene(window: &mut Window, text: &str) {
    let path = window.home.path().join("mine.toml");
    fs::write(&path, text).unwrap();
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.settle();
}

#[test]
fn a_path_typed_before_the_prompt_is_drawn_is_not_lost() {
    let mut window = Window::empty("");
    let key = |key, modifiers| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let typed = [
        key(Key::S, Modifiers::COMMAND),
        key(Key::E, Modifiers::NONE),
        Event::Text("e".into()),
        key(Key::Enter, Modifiers::NONE),
    ];
    window.harness.input_mut().events.extend(typed);
    window.settle();
    assert!(window.home.path().join("e.teem").is_file());
    assert_eq!(window.harness.state().tool().label, "sand");
}

#[test]
fn a_saved_world_opens_exactly_as_it_was() {
    let mut window = Window::paused(farm());
    window.paint(&[[50, 20]]);
    let saved = window.world().hash();
    answer(&mut window, Key::S, "nest");
    assert!(window.home.path().join("nest.teem").is_file() && !window.shows("Save the world"));

    window.paint(&[[90, 20]]);
    assert_ne!(window.world().hash(), saved);
    answer(&mut window, Key::O, "nest");
    assert_eq!(window.world().hash(), saved);
}

#[test]
fn another_file_is_replaced_only_on_request() {
    let mut window = Window::empty("");
    let path = window.home.path().join("precious.teem");
    fs::write(&path, "precious").unwrap();
    answer(&mut window, Key::S, "precious.teem");
    assert_eq!(fs::read(&path).unwrap(), b"precious");
    window.click("Replace");
    assert!(Scene::open(&path).unwrap().is_save());
}

#[test]
fn a_bad_path_is_explained_in_the_prompt_where_keys_are_only_text() {
    let mut window = Window::empty("");
    for (key, complaint) in [(Key::S, "there is no folder"), (Key::O, "cannot read")] {
        answer(&mut window, key, "nowhere/nest.teem");
        assert!(window.shows(complaint));
        window.press(Key::E);
        window.press(Key::Escape);
        assert!(!window.shows(complaint));
    }
    assert_eq!(window.harness.state().tool().label, "sand");
}

#[test]
fn a_dropped_scene_opens_with_its_own_palette() {
    let mut window = Window::paused(farm());
    drop_scene(&mut window, "world.size = [30, 20]\n[materials.salt]");
    assert_eq!(window.world().scene().size(), [30, 20]);
    assert!(window.shows("salt 3") && !window.shows("ants") && !window.shows("Scents"));
}

#[test]
fn a_dropped_scene_with_an_error_leaves_the_world_running() {
    let mut window = Window::open(&new_home(), farm(), &[]);
    let before = window.world().tick();
    drop_scene(&mut window, "world.sise = [30, 20]");
    assert!(window.shows("sise"));
    assert!(window.world().scene().name() == "ant-farm" && window.world().tick() > before + 2);
}
