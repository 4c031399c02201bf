//! What pictures show of steerers, flat and in space.

use teem_draw::{BACKDROP, Camera, Look, Orbit, Picture, desire_colour};
use teem_sim::{Cpu, Plain, Scene, World};

const RED: [u8; 3] = [255, 0, 0];
const FLAT: &str = "view = 'top', size = [64, 36]";
const WRAPPING: &str = "view = 'top', size = [64, 36], edges = 'wrap'";
const SPACE: &str = "view = 'space', size = [64, 36, 64]";
const FROM_THE_FRONT: &str = "camera = { yaw = 0, pitch = 0 }";

/// Its steerers are red, and fly straight unless `bug` gives them drives.
fn scene(world: &str, bug: &str, more_toml: &str) -> Scene {
    let drives = if bug.contains("drives") { "" } else { "drives = []," };
    let bug = format!("body = 'steerer', colour = '#ff0000', {drives} {bug}");
    let text = format!("world = {{ {world} }}\nspecies.bug = {{ {bug} }}\n{more_toml}");
    Scene::from_toml(&text).unwrap()
}

fn after(ticks: u64, scene: &Scene) -> World {
    let mut world = World::new(scene, &Cpu::default()).unwrap();
    world.run(ticks).unwrap();
    world
}

fn picture(ticks: u64, scene: &Scene) -> Picture {
    Picture::of(&after(ticks, scene), 8).unwrap()
}

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 3] {
    let at = 4 * (y * picture.width() + x) as usize;
    picture.rgba()[at..at + 3].try_into().unwrap()
}

fn pixels_where(picture: &Picture, test: impl Fn([u8; 3]) -> bool) -> Vec<[u32; 2]> {
    let all = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| [x, y]));
    all.filter(|&[x, y]| test(pixel(picture, x, y))).collect()
}

/// The ground, the hall and obstacles are all more blue than red.
fn reddish(picture: &Picture) -> Vec<[u32; 2]> {
    pixels_where(picture, |[r, _, b]| r > b)
}

fn mean(pixels: &[[u32; 2]]) -> [f32; 2] {
    [0, 1].map(|axis| pixels.iter().map(|at| at[axis] as f32).sum::<f32>() / pixels.len() as f32)
}

fn look(scene: &Scene, pixels: [u32; 2]) -> Look {
    Look::new(scene, Camera { origin: [0.0; 2], scale: 1.0, pixels })
}

#[test]
fn a_dart_points_along_its_heading_and_stays_within_its_size() {
    for (vx, vy) in [(1.0, 0.0), (0.0, -1.0), (-0.6, 0.8)] {
        let bug = format!("size = 5, place = [{{ at = [32, 18], velocity = [{vx}, {vy}] }}]");
        let covered = reddish(&picture(0, &scene(FLAT, &bug, "")));
        let offsets = covered.iter().map(|&[x, y]| (x as f32 - 255.5, y as f32 - 143.5));
        assert!(offsets.clone().all(|(x, y)| x.hypot(y) < 41.5));
        let ahead: Vec<_> = offsets.map(|(x, y)| x * vx + y * vy).collect();
        let behind = ahead.iter().filter(|&&far| far < 0.0).count();
        assert!(ahead.iter().any(|&far| far > 37.0) && behind > ahead.len() / 2);
    }
}

#[test]
fn a_trail_fades_with_age_and_ends_at_its_length() {
    let bug = "trail = 30, place = [{ at = [4, 18.0625], velocity = [1, 0] }]";
    let picture = picture(50, &scene(FLAT, bug, ""));
    let [before, old, middling, fresh] = [20, 30, 40, 50].map(|x| pixel(&picture, 8 * x, 144)[0]);
    assert_eq!(before, pixel(&picture, 0, 0)[0]);
    assert!(before < old && old < middling && middling < fresh, "{old} {middling} {fresh}");
}

#[test]
fn a_trail_over_a_wrapping_edge_draws_no_line_across_the_world() {
    let bug = "trail = 30, place = [{ at = [50.5, 18], velocity = [1, 0] }]";
    let columns: Vec<_> =
        reddish(&picture(22, &scene(WRAPPING, bug, ""))).iter().map(|at| at[0] / 8).collect();
    assert!(columns.contains(&3) && columns.contains(&60));
    assert!(!columns.iter().any(|x| (11..49).contains(x)));
}

#[test]
fn a_trail_shows_when_its_steerer_has_left_the_view() {
    let scene = scene(FLAT, "trail = 200, place = [{ at = [1, 4], velocity = [1, 0] }]", "");
    let picture = Picture::through(&after(60, &scene), &look(&scene, [10, 10])).unwrap();
    assert!(!reddish(&picture).is_empty());
}

#[test]
fn a_lone_species_that_aligns_is_tinted_by_heading_and_two_keep_their_colours() {
    let bugs = "size = 4, drives = ['align'], place = [{ at = [16, 18], velocity = [1, 0] }, \
                { at = [48, 18], velocity = [-1, 0] }]";
    let coats = |more_toml| {
        let picture = picture(0, &scene(FLAT, bugs, more_toml));
        [16, 48].map(|x| pixel(&picture, 8 * x, 144))
    };
    let [east, west] = coats("");
    assert!(east[0] > west[0] + 100 && west[2] > east[2] + 100, "{east:?} {west:?}");
    assert_eq!(coats("species.hawk.body = 'steerer'"), [RED; 2]);
}

#[test]
fn an_obstacle_comes_in_again_over_a_wrapping_edge_and_stays_out_of_the_backdrop() {
    let scene = scene(WRAPPING, "count = 0", "obstacle = [{ at = [1, 18], radius = 8 }]");
    let camera = Camera { origin: [-10.0, 0.0], scale: 1.0, pixels: [84, 36] };
    let picture = Picture::through(&after(0, &scene), &Look::new(&scene, camera)).unwrap();
    let [outside, inside, open, round] = [8, 11, 40, 72].map(|x| pixel(&picture, x, 18));
    assert!(outside == BACKDROP && inside == round && inside != open);
}

#[test]
fn in_space_a_nearer_steerer_is_larger_and_brighter() {
    let [near, far] = [4, 60].map(|z| {
        let bug = format!("size = 4, place = [{{ at = [32, 18, {z}], velocity = [1, 0, 0] }}]");
        let picture = picture(0, &scene(SPACE, &bug, FROM_THE_FRONT));
        (reddish(&picture).len(), picture.rgba().chunks(4).map(|pixel| pixel[0]).max())
    });
    assert!(near.0 > 2 * far.0 && near.1 > far.1 && far.0 > 0, "{near:?} {far:?}");
}

#[test]
fn yaw_takes_the_eye_to_the_right_and_pitch_above() {
    let deep = |camera: &str| {
        let scene = scene(SPACE, "size = 3, place = [{ at = [32, 18, 60] }]", camera);
        mean(&reddish(&picture(0, &scene)))
    };
    let [x, y] = deep(FROM_THE_FRONT);
    assert!((x - 256.0).abs() < 5.0 && (y - 144.0).abs() < 5.0);
    assert!(deep("camera = { yaw = 60, pitch = 0 }")[0] > x + 40.0);
    assert!(deep("camera = { yaw = 0, pitch = 60 }")[1] < y - 40.0);
}

#[test]
fn an_obstacle_hides_what_is_behind_it_and_not_what_is_before() {
    let more = format!("{FROM_THE_FRONT}\nobstacle = [{{ at = [32, 18, 32], radius = 12 }}]");
    // So many on one spot are drawn as a crowd.
    for count in [1, 3000] {
        let shows = |z: u32| {
            let places = format!("{{ at = [32, 18, {z}] }},").repeat(count);
            let scene = scene(SPACE, &format!("size = 4, place = [{places}]"), &more);
            !reddish(&picture(0, &scene)).is_empty()
        };
        assert_eq!([shows(10), shows(54)], [true, false], "{count}");
    }
}

#[test]
fn a_crowd_is_dots_and_the_same_on_any_engine() {
    let scene = scene(WRAPPING, "count = 40000, size = 3", "");
    let mut plain = World::new(&scene, &Plain).unwrap();
    plain.run(1).unwrap();
    let picture = picture(1, &scene);
    assert_eq!(picture, Picture::of(&plain, 8).unwrap());
    // Darts of this size would leave no ground to be seen.
    let share = reddish(&picture).len() as f32 / (512.0 * 288.0);
    assert!((0.15..0.9).contains(&share), "{share}");
}

#[test]
fn any_eye_gives_a_picture_of_any_space() {
    let bug = "count = 30, size = 2, trail = 20, drives = [['separate', 'align', 'wander']]";
    let more = "camera.select = 0\nobstacle = [{ at = [0.5, 0.5, 0.5], radius = 9 }]";
    for size in ["[1, 1, 1]", "[64, 36, 64]", "[2, 2, 32768]"] {
        let scene = scene(&format!("view = 'space', size = {size}"), bug, more);
        let world = after(25, &scene);
        assert_eq!(Picture::of(&world, 1).unwrap().width(), scene.size()[0]);
        for (yaw, pitch, zoom) in
            [(0.0, 90.0, 1.0), (90.0, -90.0, 0.1), (45.0, 0.0, 5.0), (180.0, 30.0, 100.0)]
        {
            let look = Look { orbit: Orbit { yaw, pitch, zoom }, ..look(&scene, [90, 50]) };
            let picture = Picture::through(&world, &look).unwrap();
            assert!(picture.rgba().chunks(4).all(|pixel| pixel[3] == 255));
            assert!(pixels_where(&picture, |colour| colour == BACKDROP).len() < 45);
        }
    }
}

#[test]
fn the_overlay_draws_the_wander_circle_of_the_selected_steerer_alone() {
    let bug = "drives = ['wander'], wander = { radius = 8, offset = [20, 0, 0] }, \
               place = [{ at = [12, 18.0625], velocity = [1, 0] }]";
    let marked = |camera| {
        let picture = picture(0, &scene(FLAT, bug, camera));
        pixels_where(&picture, |[r, g, b]| r > 90 && b > 80 && r > g + 20)
    };
    assert!(marked("").is_empty() && marked("camera.select = 5").is_empty());
    let marks = marked("camera.select = 0");
    let is_marked =
        |x: u32, y: u32| marks.iter().any(|at| at[0].abs_diff(x) + at[1].abs_diff(y) < 3);
    assert!(is_marked(256, 80) && is_marked(256, 208) && !is_marked(256, 110));
}

#[test]
fn a_desire_that_steers_has_a_bold_arrow_an_outranked_one_a_thin_and_an_idle_one_none() {
    let bug = "drives = ['contain', 'up', 'down'], contain.margin = 2, \
               up = { kind = 'head', direction = [0, -1, 0] }, \
               down = { kind = 'head', direction = [0, 1, 0] }, place = [{ at = [32, 18] }]";
    let picture = picture(0, &scene(FLAT, bug, "camera.select = 0"));
    let [idle, steers, outranked] = [0, 1, 2].map(|index| {
        let is_close = |own: u8, shown: u8| own.abs_diff(shown) < 60;
        pixels_where(&picture, |c| (0..3).all(|i| is_close(desire_colour(index)[i], c[i])))
    });
    let far_out = |at: &&[u32; 2]| at[0].abs_diff(256) + at[1].abs_diff(144) > 20;
    assert_eq!(idle.iter().filter(far_out).count(), 0);
    assert!(mean(&steers)[1] < 130.0 && steers.len() > 2 * outranked.len());
    assert!(pixels_where(&picture, |[r, g, b]| g > b + 20 && r > b).iter().any(|at| at[1] > 175));
}

#[test]
fn a_pixel_leads_back_to_the_steerer_and_the_place_that_it_shows() {
    let scene = scene(SPACE, "size = 2, place = [{ at = [50, 10, 20] }]", "");
    let (world, look) = (after(0, &scene), look(&scene, [512, 288]));
    let [x, y] = mean(&reddish(&Picture::through(&world, &look).unwrap()));
    assert_eq!(look.steerers_near(&world, [x, y], 1.0), Ok(vec![0]));
    assert_eq!(look.steerers_near(&world, [x - 40.0, y], 1.0), Ok(vec![]));
    let middle = look.cell_under(&scene, [256.0, 144.0]);
    assert!(middle.into_iter().zip([32, 18, 32]).all(|(at, half)| at.abs_diff(half) <= 1));
    assert_eq!(look.cell_under(&scene, [511.0, 144.0])[0], 63);
}
