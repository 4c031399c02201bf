//! A scene's rules in the window: params, a stop, and a fault.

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
}

#[test]
fn a_fault_pauses_it_at_the_last_whole_tick() {
    let mut window = growing("@step(mote)\ndef slip(me): me.n = 1 // (30 - tick)");
    window.click("Run Space");
    window.harness.run_steps(60);
    assert!(window.shows("paused"));
    assert_eq!((window.world().tick(), size(&window)), (30, 60.0));
}
