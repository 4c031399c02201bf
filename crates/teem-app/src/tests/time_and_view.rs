//! Pause, speed, zoom, pan and the overlay.

use std::sync::mpsc;

use eframe::egui::{MouseWheelSource, MouseWheelUnit, TouchPhase, Vec2, vec2};
use teem_draw::Look;

use super::*;
use crate::sim::{Output, Worker};
use crate::view::View;

fn ticks_in(window: &mut Window, frames: usize) -> u64 {
    let before = window.world().tick();
    window.harness.run_steps(frames);
    window.world().tick() - before
}

pub fn scroll(window: &mut Window, at: Pos2, unit: MouseWheelUnit, delta: Vec2) {
    let (phase, source, modifiers) = (TouchPhase::Move, MouseWheelSource::Unknown, Modifiers::NONE);
    window.harness.hover_at(at);
    window.harness.event(Event::MouseWheel { unit, delta, phase, source, modifiers });
    window.settle();
}

#[test]
fn time_can_be_paused_stepped_and_sped_up() {
    let mut window = Window::empty("");
    assert!(ticks_in(&mut window, 10) == 0 && window.shows("paused"));
    let tick = window.world().tick();
    window.press(Key::Period);
    window.click("One tick .");
    assert!(window.shows(&format!("tick {}", tick + 2)));

    window.click("Run Space");
    assert_eq!(ticks_in(&mut window, 60), 60);
    assert!(window.shows("60 ticks a second"));
    window.slide("speed", 0.0);
    assert_eq!(ticks_in(&mut window, 60), 15);
    (0..3).for_each(|_| window.press(Key::Plus));
    assert_eq!(ticks_in(&mut window, 60), 120);
}

#[test]
fn the_wheel_zooms_to_the_pointer_and_zero_fits_again() {
    let mut window = Window::empty("");
    let (pointer, neighbour) = (window.point([10, 10]), window.point([12, 10]));
    scroll(&mut window, pointer, MouseWheelUnit::Line, vec2(0.0, 4.0));
    assert!(window.point([10, 10]).distance(pointer) < 0.01);
    assert!(window.point([12, 10]).distance(pointer) > 2.0 * neighbour.distance(pointer));
    window.press(Key::Num0);
    assert_eq!(window.point([12, 10]), neighbour);
}

#[test]
fn a_middle_drag_or_two_fingers_pan_without_picking() {
    let mut window = Window::empty("");
    let target = window.point([30, 20]);
    window.drag(PointerButton::Middle, Modifiers::NONE, &[[20, 15], [30, 20]]);
    assert!(window.point([20, 15]).distance(target) < 0.01);
    assert_eq!(window.harness.state().tool().label, "sand");
    scroll(&mut window, target, MouseWheelUnit::Point, vec2(7.0, -9.0));
    assert!(window.point([20, 15]).distance(target + vec2(7.0, -9.0)) < 0.01);
}

#[test]
fn the_scent_overlay_changes_the_picture_and_brings_its_legend() {
    let mut window = Window::open(&new_home(), farm(), &[]);
    window.harness.run_steps(30);
    window.press(Key::Space);
    window.press(Key::F2);
    assert!(!window.shows("home scent"));
    window.click("Scents S");
    window.press(Key::F2);
    assert!(window.shows("home scent") && window.shows("food scent"));

    let stem = format!("ant-farm-{}", window.world().tick());
    let read = |ending| std::fs::read(window.home.path().join(format!("{stem}{ending}"))).unwrap();
    assert!(read(".png").starts_with(b"\x89PNG") && read(".png") != read("-2.png"));
}

#[test]
fn the_thread_draws_when_asked_and_finishes_a_save_before_it_ends() {
    let (home, (wake, woken)) = (new_home(), mpsc::channel());
    let recipe = Recipe::new(farm(), &[], Default::default());
    let driver = Driver::new(EngineChoice::Plain, &recipe).unwrap();
    let mut worker = Worker::spawn(driver, move || wake.send(()).unwrap()).unwrap();
    let camera = View::new(&farm()).camera(1.0);
    worker.send(Request::Look(Look::new(&farm(), camera)));
    let is_frame = |report| matches!(report, Report::Frame(_, _, s) if s.backend == "plain");
    assert!(woken.iter().any(|()| worker.receive().into_iter().any(is_frame)));

    worker.send(Request::Write(Output::Save, home.path().join("last.teem")));
    drop(worker);
    assert!(Scene::open(home.path().join("last.teem")).unwrap().is_save());
}

#[test]
fn a_click_counts_however_long_its_frames_take() {
    let mut window = Window::empty("");
    let pos = window.harness.get_by_label("Run Space").rect().center();
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    window.harness.hover_at(pos);
    window.harness.event(Event::PointerButton { pos, button, pressed: true, modifiers });
    let now = |window: &Window| window.harness.ctx.input(|input| input.time);
    let pressed = now(&window);
    while now(&window) < pressed + 3.0 {
        window.settle();
    }
    window.harness.event(Event::PointerButton { pos, button, pressed: false, modifiers });
    window.settle();
    assert!(!window.harness.state().paused);
}
