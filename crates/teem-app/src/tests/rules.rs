//! A scene's rules in the window: their editor, params, a stop, and a fault.

use super::*;

/// Paused, with every cell growing by `rate` in a tick.
fn growing(more: &str) -> Window {
    let text = format!(
        "world = {{ view = 'top', size = [8, 8] }}\nparams = {{ rate = 2, share = 0.5 }}\ncells.size = 0
species.mote = {{ body = 'agent', count = 3, vars.n = 1 }}
rules.code = '''\n@step(cells)\ndef grow(cell): cell.size += rate\n{more}'''"
    );
    Window::paused(Scene::from_toml(&text).unwrap())
}

fn size(window: &Window) -> f64 {
    window.world().variable("size").unwrap()[0]
}

#[test]
fn a_param_has_a_slider_that_keeps_its_kind() {
    let mut window = growing("");
    window.click("Minds M");
    let before = size(&window);
    window.slide("param rate", 7.0);
    window.slide("param share", 1.0);
    window.ticks(1);
    assert_eq!(size(&window) - before, 7.0);
    assert_eq!(window.world().scene().settings()["params"]["share"].as_float(), Some(1.0));
    window.click("reset param rate");
    window.click("Copy");
    window.ticks(1);
    assert_eq!((size(&window) - before, window.world().creatures().unwrap().len()), (9.0, 6));
}

#[test]
fn a_stop_pauses_the_world() {
    let mut window = growing("@stop\ndef over(): return tick == 30");
    window.click("Run Space");
    window.harness.run_steps(60);
    assert!(window.shows("paused") && window.world().tick() == 30);
    assert!(window.harness.state().notices.error.is_none());
}

#[test]
fn a_fault_pauses_it_at_the_last_whole_tick() {
    let mut window = growing("@step(mote)\ndef slip(me): me.n = 1 // (30 - tick)");
    window.click("Run Space");
    window.harness.run_steps(60);
    assert!(window.shows("paused"));
    assert_eq!((window.world().tick(), size(&window)), (30, 60.0));
}

impl Window {
    /// Types the code anew with one change, and applies it.
    fn rewrite(&mut self, from: &str, to: &str) {
        let code = self.harness.state().draft.pieces[0].replace(from, to);
        self.harness.get_by_label("the code").focus();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        // In one frame, as on a slow machine.
        let (key, modifiers) = (Key::Enter, Modifiers::COMMAND);
        let apply = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        self.harness.input_mut().events.extend([Event::Paste(code), apply]);
        self.settle();
    }
}

#[test]
fn edited_rules_keep_the_world_and_a_mistake_leaves_the_old_ones_running() {
    let mut window = growing("");
    window.press(Key::C);
    window.ticks(5);
    let before = size(&window);
    window.rewrite("+= rate", "+= 100 * rate");
    window.ticks(1);
    assert_eq!(size(&window) - before, 200.0);

    window.rewrite("100 * rate", "10 * rat");
    window.ticks(1);
    assert!(window.shows("Line 2: ") && window.shows("not applied"));
    assert_eq!(size(&window) - before, 400.0);

    window.rewrite("10 * rat", "10 * rate");
    window.ticks(1);
    assert!(!window.shows("Line 2: ") && window.shows("this code is running"));
    assert_eq!(size(&window) - before, 420.0);

    window.click("Undo");
    assert!(window.harness.state().draft.pieces[0].contains("100 * rate"));
}

#[test]
fn a_fault_is_marked_at_its_line_and_the_mended_rules_go_on() {
    let mut window = growing("@step(mote)\ndef slip(me): me.n = 1 // (30 - tick)");
    window.press(Key::C);
    window.click("Run Space");
    window.harness.run_steps(60);
    assert!(window.shows("Line 4: "));
    window.rewrite("30 - tick", "30 + tick");
    window.harness.run_steps(10);
    assert!(window.world().tick() > 35);
}
