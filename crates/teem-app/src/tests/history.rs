//! Undo, redo, the timeline and shared runs.

use teem_gpu::Gpu;
use teem_sim::Engine;

use super::*;

fn small_farm() -> Window {
    let overrides = ["world={ size=[96, 54], heap_size=20 }", "species.ant.count=6"];
    Window::paused(Scene::open_with("ant-farm", &overrides).unwrap())
}

#[test]
fn each_stroke_is_undone_and_redone_whole_by_button_or_key() {
    let mut window = Window::empty("");
    let mut hashes = vec![window.hash()];
    for (key, y) in [(Key::E, 5), (Key::A, 20)] {
        window.press(key);
        window.paint(&[[10, y], [20, y], [40, y]]);
        hashes.push(window.hash());
    }
    window.click("Undo");
    assert_eq!((window.hash(), window.creatures()), (hashes[1], 0));
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!((window.hash(), window.cells('#')), (hashes[0], 0));
    window.click("Redo");
    assert_eq!(window.hash(), hashes[1]);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.hash(), hashes[2]);
}

#[test]
fn undo_takes_back_sand_that_has_since_fallen() {
    let mut window = Window::empty("");
    window.press(Key::Space);
    window.paint(&[[30, 4]]);
    window.harness.run_steps(20);
    assert!(window.cells('s') > 0 && window.letter_at([30, 4]) == '.');
    window.click("Undo");
    window.harness.run_steps(40);
    assert!(window.cells('s') == 0 && !window.shows("paused"));
}

#[test]
fn the_timeline_rewinds_plays_the_same_again_and_branches_at_an_edit() {
    let mut window = small_farm();
    let start = window.world().tick();
    window.ticks(5);
    let early = window.hash();
    window.ticks(5);
    window.paint(&[[20, 4]]);
    window.ticks(5);
    let late = window.hash();

    window.press(Key::Space);
    window.slide("timeline", (start + 5) as f64);
    assert!(window.hash() == early && window.shows("paused") && window.shows("0:00 of 0:00"));
    window.ticks(10);
    assert_eq!(window.hash(), late);

    window.slide("timeline", (start + 5) as f64);
    window.press(Key::E);
    window.paint(&[[70, 4]]);
    assert_eq!(window.harness.state().status.timeline.end, start + 5);
    window.click("Undo");
    window.ticks(10);
    assert_eq!(window.hash(), late);
}

#[test]
fn a_shared_run_replays_headless_on_the_cpu_and_the_gpu_and_in_another_window() {
    let mut window = small_farm();
    window.paint(&[[10, 4], [40, 8]]);
    window.ticks(6);
    window.click("Minds M");
    window.click("tune dig");
    window.slide("dig angle", 10.0);
    window.click("move wander up");
    window.ticks(6);
    window.press(Key::E);
    window.paint(&[[60, 10]]);
    window.ticks(3);
    window.click("Undo");
    window.ticks(12);
    let tick = window.world().tick();
    window.slide("timeline", (tick - 7) as f64);
    window.slide("how many", 15.0);
    window.click("forage on");
    window.ticks(8);
    window.click("Share");
    window.enter("nest");
    assert!(window.creatures() == 15 && window.cells('#') == 0);

    let (path, end) = (window.home.path().join("nest.teemrun"), window.world().tick());
    let run = Scene::open(&path).unwrap();
    for engine in [&Cpu::default() as &dyn Engine, &Gpu::open().unwrap()] {
        let mut world = World::new(&run, engine).unwrap();
        world.run(run.ending().unwrap().ticks).unwrap();
        assert_eq!((world.tick(), world.hash().unwrap()), (end, window.hash()));
    }
    let mut other = Window::empty("");
    other.open_file(path);
    assert_eq!(other.world().tick(), 0);
    other.slide("timeline", end as f64);
    assert_eq!(other.hash(), window.hash());
}

#[test]
fn a_stroke_made_while_the_world_catches_up_lands_where_it_was_going() {
    let mut window = Window::empty("");
    window.ticks(9);
    let tick = window.world().tick() - 4;
    let requests = [
        Request::Rewind(tick),
        Request::Paint(teem_sim::Stroke::dab("rock", [5, 5], 1)),
        Request::Step,
    ];
    requests.into_iter().for_each(|request| window.driver.borrow_mut().handle(request));
    window.settle();
    assert_eq!((window.world().tick(), window.cells('#')), (tick + 1, 1));
    window.click("Undo");
    assert_eq!((window.world().tick(), window.cells('#')), (tick, 0));
}

#[test]
fn a_click_beside_the_world_leaves_the_redo() {
    let mut window = Window::paused(Scene::from_toml("world.size = [24, 36]").unwrap());
    window.paint(&[[20, 20]]);
    let painted = window.hash();
    window.click("Undo");
    window.paint(&[[-10, 20]]);
    window.click("Redo");
    assert_eq!(window.hash(), painted);
}
