//! Taking a creature over.

use super::*;

/// An idle ant on a bed of sand, which the player has in hand.
fn played_ant() -> Window {
    let rows = [".".repeat(64), "s".repeat(64)].map(|row| format!("{row}\n").repeat(20)).concat();
    let text = format!(
        "world.map = '''\n{rows}'''\nspecies.ant = {{ place = [{{ at = [50.5, 19.5] }}], speed = 0.5 }}"
    );
    let mut window = Window::paused(Scene::from_toml(&text).unwrap());
    window.select(0);
    window.click("Be it");
    window
}

impl Window {
    fn hold(&mut self, keys: &[Key], frames: usize) {
        keys.iter().for_each(|&key| self.harness.key_down(key));
        self.harness.run_steps(frames);
        keys.iter().for_each(|&key| self.harness.key_up(key));
        self.settle();
    }

    fn place(&self) -> [f64; 3] {
        self.world().creatures().unwrap()[0].position
    }
}

#[test]
fn a_played_ant_walks_where_it_is_sent_and_else_stands_still() {
    let mut window = played_ant();
    let start = window.place();
    window.harness.run_steps(30);
    assert_eq!(window.place(), start);
    window.hold(&[Key::ArrowLeft], 30);
    assert!(window.place()[0] < start[0] - 10.0, "{:?}", window.place());

    window.press(Key::Escape);
    let left = window.place();
    window.harness.run_steps(30);
    assert!(window.place() != left && window.shows("Be it"));
    assert!(!window.world().scene().species()[0].drives.contains(&"play".into()));
}

#[test]
fn it_digs_and_lays_a_trail_and_a_rewind_plays_that_again() {
    let mut window = played_ant();
    window.hold(&[Key::ArrowDown, Key::Q, Key::T], 120);
    window.press(Key::Space);
    let (tick, hash) = (window.world().tick(), window.hash());
    assert!(window.place()[1] > 24.0, "{:?}", window.place());
    assert!(window.world().field("food").unwrap().iter().any(|&level| level > 0.0));

    window.slide("timeline", 0.0);
    assert!(window.world().tick() < 10 && window.place()[1] < 20.0);
    window.ticks((tick - window.harness.state().status.tick) as usize);
    assert_eq!(window.hash(), hash);
}

#[test]
fn it_bites_what_it_touches() {
    let text = "world = { view = 'top', size = [64, 36] }
        species.fox = { body = 'agent', place = [{ at = [50, 20] }] }
        species.hen = { body = 'agent', place = [{ at = [52, 20] }, { at = [58, 20] }] }";
    let mut window = Window::paused(Scene::from_toml(text).unwrap());
    window.select(0);
    window.press(Key::B);
    window.click("Bite F");
    window.click("Bite F");
    assert_eq!(window.creatures(), 2);
}
