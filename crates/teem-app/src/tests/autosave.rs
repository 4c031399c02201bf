//! Autosave, and worlds that others replace.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use eframe::App;
use flate2::read::{GzDecoder, GzEncoder};
use teem_sim::Stroke;
use teem_sim::state::State;

use super::*;
use crate::sim::Output;

const PIT: &str = "world.size = [64, 36]";
/// Set in the process that is to be killed, to its home.
const VICTIM: &str = "TEEM_TEST_VICTIM";

fn open(home: &Rc<TempDir>) -> Window {
    let mut window = Window::open(home, Scene::from_toml(PIT).unwrap(), &[]);
    window.press(Key::Space);
    window.press(Key::E);
    window
}

/// Paints so many dabs of rock, closes the window, and gives how many cells they fill.
fn paint_and_close(mut window: Window, dabs: i32) -> usize {
    (0..dabs).for_each(|dab| window.paint(&[[5 + 8 * dab, 5]]));
    window.harness.state_mut().on_exit();
    window.cells('#')
}

/// The autosaves whose names start so, newest first.
fn files(home: &TempDir, kind: &str) -> Vec<PathBuf> {
    let mut names: Vec<_> = fs::read_dir(autosaves(home.path()))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.starts_with(kind))
        .collect();
    names.sort_by(|a, b| b.rsplit('-').next().cmp(&a.rsplit('-').next()));
    names.iter().map(|name| autosaves(home.path()).join(name)).collect()
}

/// The tick and the cells of rock of each of those.
fn kept(home: &TempDir, kind: &str) -> Vec<(u64, usize)> {
    let worlds = files(home, kind).into_iter().map(|path| Scene::open(path).unwrap());
    let worlds = worlds.map(|scene| World::new(&scene, &Cpu::default()).unwrap());
    worlds.map(|world| (world.tick(), world.map().unwrap().matches('#').count())).collect()
}

impl Window {
    /// As `kept` would list it.
    fn standing(&self) -> (u64, usize) {
        (self.world().tick(), self.cells('#'))
    }

    fn close(mut self) -> (u64, usize) {
        self.harness.state_mut().on_exit();
        self.standing()
    }

    /// Long enough for an edit to be autosaved.
    fn linger(&mut self) {
        self.harness.run_steps(200);
    }

    fn rewind(&mut self, tick: u64) {
        self.harness.state_mut().rewind(tick);
        self.settle();
    }

    fn open_earlier(&mut self, label: &str) {
        self.click("World");
        self.choose("Earlier worlds", label);
    }
}

#[test]
fn the_next_start_offers_the_last_edited_world_and_lists_those_before_it() {
    let home = new_home();
    let rock = [1, 2, 0].map(|dabs| paint_and_close(open(&home), dabs));
    let mut window = open(&home);
    assert_eq!(window.cells('#'), 0);
    window.click("Go on with it");
    assert_eq!(window.cells('#'), rock[1]);

    window.click("World");
    window.harness.get_by_role_and_label(Role::ComboBox, "Earlier worlds").click();
    window.settle();
    window.harness.get_all_by_label_contains("scene at tick").last().unwrap().click();
    window.settle();
    assert_eq!(window.cells('#'), rock[0]);
}

#[test]
fn an_edit_is_kept_within_seconds_and_two_windows_keep_a_file_each() {
    let home = new_home();
    let [mut first, second] = [open(&home), open(&home)];
    first.paint(&[[30, 30]]);
    first.linger();
    assert_eq!(kept(&home, ""), [first.standing()]);

    let [second, first] = [paint_and_close(second, 1), paint_and_close(first, 2)];
    assert_eq!(kept(&home, "").iter().map(|kept| kept.1).collect::<Vec<_>>(), [first, second]);
}

#[test]
fn two_windows_that_only_watch_keep_a_file_each_and_push_out_no_edited_world() {
    let home = new_home();
    paint_and_close(open(&home), 1);
    let watch = |more: usize| {
        let mut window = open(&home);
        window.ticks(3600 + more);
        window
    };
    let mut closed = [0, 1, 2, 3, 4, 5].map(watch).map(Window::close);
    closed.reverse();
    assert_eq!((kept(&home, "watched"), kept(&home, "edited").len()), (closed[..5].into(), 1));
}

#[test]
fn two_windows_that_go_on_with_one_world_each_keep_their_own() {
    let home = new_home();
    let [mut first, mut third] = [open(&home), open(&home)];
    first.paint(&[[30, 30]]);
    first.linger();
    let mut second = open(&home);
    // The file that the second window offers gives way to a later one.
    first.paint(&[[50, 30]]);
    first.linger();
    second.click("Go on with it");
    assert_eq!(second.standing(), first.standing());

    second.drag(PointerButton::Secondary, Modifiers::NONE, &[[30, 30]]);
    third.paint(&[[9, 9], [30, 9]]);
    let [third, second, first] = [third, second, first].map(Window::close);
    assert!(second.1 < first.1);
    assert_eq!(kept(&home, ""), [first, second, third]);
}

#[test]
fn a_restored_world_keeps_its_progress_in_its_own_place_and_is_the_last_world() {
    let home = new_home();
    let mut worlds = [1, 2, 3].map(|dabs| {
        let mut window = open(&home);
        window.ticks(dabs as usize);
        paint_and_close(window, dabs);
        kept(&home, "")[0]
    });
    let mut window = open(&home);
    window.open_earlier(&format!("scene at tick {}", worlds[0].0));
    assert_eq!(window.close(), worlds[0]);
    for visit in 0..6 {
        let mut window = open(&home);
        window.click("Go on with it");
        assert_eq!(window.standing(), worlds[0]);
        window.ticks(10);
        if visit % 2 == 1 {
            window.paint(&[[9 * visit, 20]]);
            window.linger();
        }
        worlds[0] = window.close();
        assert_eq!(kept(&home, ""), [worlds[0], worlds[2], worlds[1]]);
    }
}

#[test]
fn a_rewind_leaves_the_later_world_to_be_had() {
    for was_autosaved in [true, false] {
        let home = new_home();
        let mut window = open(&home);
        window.ticks(20);
        window.paint(&[[9, 9], [40, 9]]);
        window.harness.run_steps(if was_autosaved { 200 } else { 0 });
        window.ticks(7);
        let (later, hash) = (window.standing(), window.hash());
        for tick in [15, 10, 12] {
            window.rewind(tick);
            window.linger();
        }
        window.close();
        assert_eq!(kept(&home, ""), [(12, 0), later]);

        let mut window = open(&home);
        assert!(window.shows("at tick 12. Other versions"));
        window.open_earlier(&format!("scene at tick {}, another version", later.0));
        assert_eq!(window.hash(), hash);
    }
}

#[test]
fn a_future_that_is_reached_again_needs_no_file_of_its_own() {
    let home = new_home();
    let mut window = open(&home);
    window.ticks(20);
    window.paint(&[[9, 9]]);
    window.rewind(10);
    window.linger();
    assert_eq!(kept(&home, "").len(), 2);
    window.ticks(30);
    let end = window.close();
    assert!(end.1 > 0 && kept(&home, "") == [end]);
}

#[test]
fn a_painting_outlasts_a_new_future_with_many_undos_and_so_do_other_worlds() {
    let home = new_home();
    let others = [1, 2, 3, 4].map(|dabs| paint_and_close(open(&home), dabs));
    let mut window = open(&home);
    window.ticks(20);
    (0..6).for_each(|dab| window.paint(&[[5 + 9 * dab, 25]]));
    let painting = window.standing();
    window.rewind(10);
    window.paint(&[[9, 9]]);
    for _ in 0..7 {
        window.ticks(5);
        window.paint(&[[30, 9]]);
        window.click("Undo");
    }
    let (last, kept) = (window.close(), kept(&home, ""));
    assert!(kept.len() == 8 && kept[0] == last && kept[3] == painting, "{kept:?}");
    assert!(kept[4..].iter().rev().map(|kept| kept.1).eq(others));
}

#[test]
fn the_autosaves_of_the_first_release_are_offered_in_their_order() {
    let (home, save) = (new_home(), include_bytes!("../../../teem-sim/tests/stored/format-1.teem"));
    let folder = autosaves(home.path());
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("edited-1.teem"), save).unwrap();
    let other = World::new(&Scene::from_toml(PIT).unwrap(), &Cpu::default()).unwrap();
    for name in ["edited-2.teem", "watched.teem"] {
        other.save(folder.join(name)).unwrap();
    }

    let mut window = open(&home);
    let listed = window.harness.state().kept.iter().map(|kept| kept.path.clone());
    assert!(
        listed.eq(["edited-1.teem", "edited-2.teem", "watched.teem"].map(|at| folder.join(at)))
    );
    window.click("Go on with it");
    let stored = World::new(&Scene::from_save(save.into()).unwrap(), &Cpu::default()).unwrap();
    assert_eq!(window.hash(), stored.hash().unwrap());
    window.close();
    assert_eq!((files(&home, "edited").len(), files(&home, "watched").len()), (2, 1));
}

/// A whole save of the present format, with words of its header replaced.
fn with_header(save: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut body = Vec::new();
    GzDecoder::new(&save[20..]).read_to_end(&mut body).unwrap();
    let end = 4 + u32::from_le_bytes(*body.first_chunk().unwrap()) as usize;
    let header = std::str::from_utf8(&body[4..end]).unwrap();
    assert!(header.contains(old), "{header}");
    let header = header.replacen(old, new, 1);
    let body = [&(header.len() as u32).to_le_bytes(), header.as_bytes(), &body[end..]].concat();
    let mut packed = Vec::new();
    GzEncoder::new(&body[..], Default::default()).read_to_end(&mut packed).unwrap();
    [&save[..12], &xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

#[test]
fn an_autosave_of_a_newer_teem_is_named_as_that_and_is_never_touched() {
    let world = World::new(&Scene::from_toml(PIT).unwrap(), &Cpu::default()).unwrap();
    let save = world.to_save().unwrap();
    let newer = [
        [&save[..8], &99u32.to_le_bytes(), b"in a layout to come"].concat(),
        with_header(&save, r#""scene":""#, r#""scene":"key_to_come = 1\n"#),
        with_header(&save, r#""rules":"#, r#""rules":9"#),
    ];
    for newer in newer {
        let home = new_home();
        fs::create_dir_all(autosaves(home.path())).unwrap();
        let paths = ["edited-1.teem", "edited-77-9.teem"].map(|at| autosaves(home.path()).join(at));
        paths.iter().for_each(|path| fs::write(path, &newer).unwrap());

        let window = open(&home);
        assert!(window.shows("from a newer teem") && !window.shows("Go on with it"));
        (1..=6).for_each(|dabs| _ = paint_and_close(open(&home), dabs));
        assert_eq!(files(&home, "").len(), 7);
        assert!(paths.iter().all(|path| fs::read(path).unwrap() == newer));
    }
}

#[test]
fn a_world_of_over_256_mib_is_kept_too() {
    let home = new_home();
    let scene = Scene::open_with("slime", &["world.size=[5600, 5600]"]).unwrap();
    assert!(State::bytes(scene.tables(), scene.headcount()) > 256 << 20);
    let driver = Driver::new(EngineChoice::Plain, &Recipe::new(scene, &[], Default::default()));
    let mut driver = driver.unwrap().with_autosave(Some(autosaves(home.path())));
    driver.handle(Request::Paint(Stroke::dab("rock", [9, 9], 1)));
    driver.handle(Request::Leave);
    assert_eq!(Scene::open(&files(&home, "edited")[0]).unwrap().size(), [5600, 5600]);
}

#[test]
fn an_autosave_that_failed_is_tried_again() {
    let home = new_home();
    fs::write(home.path().join("data"), "a file, where a folder should be").unwrap();
    let mut window = open(&home);
    window.paint(&[[9, 9]]);
    window.linger();
    assert!(window.shows("is not autosaved"));
    fs::remove_file(home.path().join("data")).unwrap();
    let last = window.close();
    assert_eq!(kept(&home, ""), [last]);
}

#[test]
fn only_the_five_newest_are_kept() {
    let home = new_home();
    let rock = [1, 2, 3, 4, 5, 6].map(|dabs| paint_and_close(open(&home), dabs));
    assert!(kept(&home, "").iter().rev().map(|kept| &kept.1).eq(&rock[1..]));
}

#[test]
fn a_damaged_autosave_is_set_aside_and_the_one_before_it_is_offered() {
    let home = new_home();
    let rock = [1, 2].map(|dabs| paint_and_close(open(&home), dabs));
    let folder = autosaves(home.path());
    let newest = &files(&home, "")[0];
    let damaged = &fs::read(newest).unwrap()[..90];
    fs::write(newest, damaged).unwrap();

    let mut window = open(&home);
    assert!(window.shows("An autosave is damaged"));
    assert_eq!(fs::read(folder.join("damaged.teem")).unwrap(), damaged);
    window.click("Go on with it");
    assert_eq!(window.cells('#'), rock[0]);
    assert!(!open(&home).shows("damaged"));
}

#[test]
fn a_replaced_world_comes_back_with_its_past_even_where_nothing_can_be_written() {
    let home = new_home();
    fs::write(home.path().join("data"), "a file, where a folder should be").unwrap();
    let mut window = open(&home);
    window.click("World");
    window.click("Restart");
    assert!(!window.shows("put aside"));

    window.paint(&[[9, 9]]);
    let painted = window.hash();
    window.click("Restart");
    assert!(window.cells('#') == 0 && window.shows("is not autosaved"));
    window.click("Bring it back");
    assert_eq!(window.hash(), painted);
    window.click("Undo");
    assert_eq!(window.cells('#'), 0);
}

/// Paints, saves and autosaves until it is killed.
fn save_for_ever(home: &Path) {
    let scene = Scene::from_toml("world = { size = [512, 512], view = 'top', scatter.sand = 0.5 }");
    let recipe = Recipe::new(scene.unwrap(), &[], Default::default());
    let driver = Driver::new(EngineChoice::Plain, &recipe).unwrap();
    let mut driver = driver.with_autosave(Some(autosaves(home)));
    for x in (0..512).cycle().take(10_000) {
        driver.handle(Request::Paint(Stroke::dab("rock", [x, 5], 1)));
        driver.handle(Request::Write(Output::Save, autosaves(home).with_file_name("mine.teem")));
        driver.handle(Request::Leave);
    }
}

#[test]
fn being_killed_while_saving_loses_neither_the_earlier_save_nor_the_next_start() {
    if let Some(home) = std::env::var_os(VICTIM) {
        return save_for_ever(home.as_ref());
    }
    let (home, this_test) = (new_home(), std::thread::current().name().unwrap().to_owned());
    let earlier = paint_and_close(open(&home), 1);
    let (folder, save) =
        (autosaves(home.path()), autosaves(home.path()).with_file_name("mine.teem"));
    let is_being_written = |folder: &Path| {
        let mut names = fs::read_dir(folder).unwrap().flatten().map(|entry| entry.file_name());
        names.any(|name| name.to_string_lossy().starts_with(teem_scene::files::PENDING_PREFIX))
    };
    for written in [&*folder, save.parent().unwrap()] {
        let before = files(&home, "edited");
        let mut victim = Command::new(std::env::current_exe().unwrap());
        let victim = victim.args([&this_test, "--exact"]).env(VICTIM, home.path());
        let mut victim = victim.stdout(Stdio::null()).spawn().unwrap();
        let has_saved = || files(&home, "edited").iter().any(|file| !before.contains(file));
        while !(has_saved() && is_being_written(written)) {
            assert!(victim.try_wait().unwrap().is_none(), "it was never seen saving");
        }
        victim.kill().and_then(|()| victim.wait()).unwrap();

        assert!(Scene::open(&save).unwrap().is_save());
        assert_eq!(kept(&home, "edited").last().unwrap().1, earlier);
        let mut window = open(&home);
        window.click("Go on with it");
        assert!(window.world().scene().size() == [512, 512] && !window.shows("Dismiss"));
    }
}
