//! The World settings, and what is remembered.

use std::fs;

use super::*;

fn home_with(settings: impl AsRef<[u8]>) -> Rc<TempDir> {
    let home = new_home();
    fs::create_dir_all(settings_path(home.path()).parent().unwrap()).unwrap();
    fs::write(settings_path(home.path()), settings).unwrap();
    home
}

fn stored(home: &TempDir) -> String {
    fs::read_to_string(settings_path(home.path())).unwrap()
}

/// With the settings unfolded.
fn open(home: &Rc<TempDir>) -> Window {
    let mut window = Window::open(home, farm(), &[]);
    window.click("World");
    window
}

#[test]
fn changed_settings_apply_at_a_restart_and_at_the_next_start() {
    let home = new_home();
    let mut window = open(&home);
    assert!(window.creatures() == 4 && window.cells('h') > 0 && window.cells('f') > 0);
    window.slide("starting ants", 64.0);
    window.click("seed home + food");
    window.click("dirt 2");
    assert!(window.shows("Restart to apply"));
    window.click("Restart");
    assert!(!window.shows("Restart to apply"));

    for window in [window, open(&home)] {
        assert_eq!((window.creatures(), window.cells('h'), window.cells('f')), (64, 0, 0));
        assert_eq!(window.harness.state().tool().label, "dirt");
    }
}

#[test]
fn only_values_that_differ_from_their_defaults_are_stored() {
    let home = new_home();
    let mut window = open(&home);
    window.slide("brush size", 9.0);
    assert!(!settings_path(home.path()).exists());
    window.slide("starting ants", 0.0);
    assert_eq!(stored(&home), "format = 1\nants_start_count = 0\n");
    window.click("reset starting ants");
    assert_eq!(stored(&home), "format = 1\n");
}

#[test]
fn a_file_in_utf_16_is_read() {
    let text = "\u{feff}format = 1\r\nants_start_count = 9\r\n".encode_utf16();
    let home = home_with(text.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(SettingsFile::read(Some(settings_path(home.path()))).values.start.ants, 9);
}

#[test]
fn a_damaged_file_gives_the_defaults_and_is_kept() {
    for damage in [&b"ants_start_count = = 9"[..], b"\xff\xfe\x00"] {
        let home = home_with(damage);
        let mut window = open(&home);
        assert!(window.creatures() == 4 && window.shows("Using the default settings"));
        window.press(Key::E);
        assert_eq!(stored(&home), "format = 1\nbrush_element = \"rock\"\n");
        let kept = settings_path(home.path()).with_file_name("settings-damaged.toml");
        assert_eq!(fs::read(kept).unwrap(), damage);
    }
}

#[test]
fn a_newer_file_keeps_what_this_version_does_not_know() {
    let newer = "format = 7\nants_start_count = 900\nbrush_element = \"lava\"\ntheme = \"moss\"\n";
    let home = home_with(newer);
    let mut window = open(&home);
    assert!(window.creatures() == 4 && window.harness.state().tool().label == "sand");
    window.click("seed home + food");
    assert_eq!(stored(&home), format!("{newer}seed_world = false\n"));
}

#[test]
fn settings_that_cannot_be_written_say_so_once_and_still_apply() {
    let home = new_home();
    fs::write(home.path().join("config"), "a file, where a folder should be").unwrap();
    let mut window = open(&home);
    window.press(Key::E);
    assert!(window.shows("will not be remembered"));
    window.click("Dismiss");
    assert!(!window.shows("will not be remembered"));
    assert_eq!(window.harness.state().tool().label, "rock");
}

#[test]
fn an_overridden_key_wins_over_a_remembered_one() {
    let home = home_with("ants_start_count = 20\nseed_world = false");
    let start = |key: &str, value: u32| {
        let scene = farm().with(&[&format!("{key}={value}")]).unwrap();
        let window = Window::open(&home, scene, &[key.into()]);
        (window.creatures(), window.cells('h'))
    };
    assert_eq!(start("species.ant.count", 100), (100, 0));
    assert_eq!(start("species.ant.budget", 8), (8, 0));
    assert_eq!(start("seed", 5), (20, 0));
}

#[test]
fn a_file_named_like_the_farm_is_left_as_it_is_written() {
    let home = home_with("ants_start_count = 20");
    let path = home.path().join("ant-farm.toml");
    fs::write(&path, "extends = 'ant-farm'\nspecies.ant.count = 7").unwrap();
    let mut window = Window::open(&home, Scene::open(path).unwrap(), &[]);
    window.click("World");
    assert!(window.creatures() == 7 && !window.shows("starting ants"));
}

#[test]
fn restart_keeps_the_seed_and_new_seed_does_not() {
    let mut window = Window::paused(farm());
    window.click("World");
    window.click("New seed");
    let (seed, start) = (window.world().scene().seed(), window.world().hash());
    window.paint(&[[50, 20]]);
    window.click("Restart");
    assert_eq!(window.world().hash(), start);
    window.click("New seed");
    assert_ne!(window.world().scene().seed(), seed);
}

#[test]
fn a_built_in_scene_can_be_chosen() {
    let mut window = open(&new_home());
    window.harness.get_by_role_and_label(Role::ComboBox, "scene").click();
    window.settle();
    window.click("ant-trails");
    assert_eq!(window.world().scene().name(), "ant-trails");
    assert_eq!(window.creatures() as u64, Scene::open("ant-trails").unwrap().starting_creatures());
}
