//! Plots, the gallery and recording.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::*;

fn curve(window: &Window, name: &str) -> Vec<[f64; 2]> {
    let curves = &window.harness.state().curves.0;
    curves.iter().find(|curve| curve.name == name).unwrap().points.clone()
}

#[test]
fn a_plot_follows_the_world_and_forgets_what_was_undone() {
    let mut window = Window::empty("");
    let start = window.world().tick() as f64;
    window.click("Plots P");
    assert!(window.shows("ants: 0"));
    window.press(Key::Period);
    window.press(Key::A);
    window.paint(&[[30, 10]]);
    (0..3).for_each(|_| window.press(Key::Period));
    let ants = window.creatures() as f64;
    assert!(ants > 0.0 && window.shows(&format!("ants: {ants}")));
    assert_eq!(curve(&window, "ants").last(), Some(&[start + 4.0, ants]));

    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(curve(&window, "ants").last(), Some(&[start + 1.0, 0.0]));
}

#[test]
fn a_plot_leaves_a_gap_for_the_ticks_that_a_jump_has_passed() {
    let mut window = Window::empty("");
    let start = window.world().tick();
    let stretch_ends = |window: &Window| -> Vec<u64> {
        let stretches = window.harness.state().curves.0[0].stretches();
        stretches.map(|points| points[points.len() - 1][0] as u64 - start).collect()
    };
    window.ticks(200);
    assert_eq!(stretch_ends(&window), [200]);
    for (tick, ends) in [(10, &[10][..]), (40, &[40]), (190, &[40, 190]), (20, &[20])] {
        window.harness.state_mut().rewind(start + tick);
        window.harness.run_steps(30);
        assert_eq!(stretch_ends(&window), ends);
    }
}

#[test]
fn any_metric_can_be_plotted() {
    let mut window = Window::empty("");
    window.press(Key::P);
    assert!(!window.shows("drive fall: 0"));
    window.click("Choose metrics");
    window.click("drive fall");
    assert!(window.shows("drive fall: 0"));
}

#[test]
fn the_gallery_opens_a_scene_by_its_picture_and_paints_nothing() {
    let mut window = Window::empty("");
    window.click("Scenes G");
    window.click("Close");
    assert_eq!((window.shows("double-bridge"), window.cells('s')), (false, 0));
    window.press(Key::G);
    window.click("picture of double-bridge");
    assert_eq!(window.world().scene().name(), "double-bridge");
    assert!(!window.shows("picture of"));
}

#[test]
fn a_recording_is_a_gif_of_what_happened() {
    let mut window = Window::empty("");
    window.paint(&[[30, 5]]);
    let name = format!("{}-{}.gif", window.world().scene().name(), window.world().tick());
    window.click("Record F3");
    window.press(Key::Space);
    window.harness.run_steps(20);
    window.click("Stop F3");
    assert!(window.shows("Saved") && window.shows("Record"));

    let gif = std::io::Cursor::new(std::fs::read(window.home.path().join(name)).unwrap());
    let frames = GifDecoder::new(gif).unwrap().into_frames().collect_frames().unwrap();
    let mean_row_of_sand = |frame: &image::Frame| {
        let sandy = frame
            .buffer()
            .enumerate_pixels()
            .filter(|(_, _, rgb)| rgb[0] > rgb[2].saturating_add(50));
        let rows: Vec<_> = sandy.map(|(_, y, _)| y as usize).collect();
        rows.iter().sum::<usize>() / rows.len()
    };
    assert!(frames.len() >= 7 && frames[0].buffer().width() == 640);
    assert!(mean_row_of_sand(&frames[frames.len() - 1]) > mean_row_of_sand(&frames[0]) + 100);
}
