//! What pictures show.

use std::collections::BTreeSet;

use teem_draw::{BACKDROP, Camera, Look, Picture, Scents, picture_size};
use teem_scene::PALETTES;
use teem_sim::{Cpu, Plain, Scene, Stroke, World};

fn world(scene: &str, overrides: &[&str]) -> World {
    World::new(&Scene::open_with(scene, overrides).unwrap(), &Cpu::default()).unwrap()
}

fn world_from_map(map: &str) -> World {
    let text = format!("extends = 'ant-farm'\nworld.map = '''\n{map}'''");
    World::new(&Scene::from_toml(&text).unwrap(), &Cpu::default()).unwrap()
}

fn through(world: &World, camera: Camera, scents: Scents) -> Picture {
    Picture::through(world, &Look { scents, ..Look::new(world.scene(), camera) }).unwrap()
}

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 3] {
    let at = 4 * (y * picture.width() + x) as usize;
    picture.rgba()[at..at + 3].try_into().unwrap()
}

fn pixels_of(picture: &Picture, colour: [u8; 3]) -> usize {
    picture.rgba().chunks(4).filter(|pixel| pixel[..3] == colour).count()
}

fn brightness(colour: [u8; 3]) -> u32 {
    colour.into_iter().map(u32::from).sum()
}

#[test]
fn matter_is_within_four_percent_of_its_colour_even_under_scent() {
    let mut world = world("ant-farm", &["species.ant.count=0"]);
    world.paint(&Stroke::dab("dirt", [60, 200], 20)).unwrap();
    world.paint(&Stroke::dab("rock", [160, 200], 20)).unwrap();
    world.run(200).unwrap();
    let camera = Camera { origin: [0.0; 2], scale: 1.0, pixels: world.scene().size() };
    let picture = through(&world, camera, Scents::Overlay);

    for material in &world.scene().materials()[1..] {
        let mut shades = BTreeSet::new();
        for (y, row) in (0..).zip(world.map().unwrap().lines()) {
            let own = (0..).zip(row.chars()).filter(|(_, letter)| *letter == material.letter);
            shades.extend(own.map(|(x, _)| pixel(&picture, x, y)));
        }
        assert!(shades.len() > 4, "{} has no grain", material.name);
        for (shown, own) in shades.into_iter().flat_map(|s| s.into_iter().zip(material.colour)) {
            assert!(f32::from(shown.abs_diff(own)) <= 0.04 * f32::from(own), "{}", material.name);
        }
    }
}

#[test]
fn a_cell_keeps_its_shade_through_time_zoom_and_pan() {
    let mut world = world("ant-farm", &["species.ant.count=0"]);
    let before = Picture::of(&world, 1).unwrap();
    world.run(7).unwrap();
    for (scale, origin) in [(1.0, [3.0, 9.0]), (2.5, [90.3, 170.8]), (17.0, [99.5, 199.1])] {
        let camera = Camera { origin, scale, pixels: [400, 400] };
        let after = through(&world, camera, Scents::Subtle);
        for (x, y) in (100..120).flat_map(|x| (200..220).map(move |y| (x, y))) {
            let [px, py] = camera.pixel_at([x, y].map(|at| f64::from(at) + 0.5));
            assert_eq!(pixel(&after, px as u32, py as u32), pixel(&before, x, y));
        }
    }
}

#[test]
fn panning_far_out_shifts_the_picture_without_changing_it() {
    let world = world("ant-farm", &[]);
    let [here, there] = [100.0, 104.0].map(|left| {
        let camera = Camera { origin: [left, 160.0], scale: 0.25, pixels: [40, 20] };
        through(&world, camera, Scents::Subtle)
    });
    assert!((0..39).all(|x| pixel(&here, x + 1, 10) == pixel(&there, x, 10)));
}

#[test]
fn a_tunnel_is_much_darker_than_sky_and_sand() {
    let picture = Picture::of(&world_from_map("...\nsss\ns.s\nsss"), 1).unwrap();
    let [sky, sand, tunnel] = [0, 1, 2].map(|y| brightness(pixel(&picture, 1, y)));
    assert!(tunnel * 3 / 2 < sky.min(sand), "sky {sky}, sand {sand}, tunnel {tunnel}");
}

#[test]
fn an_ant_shows_in_its_colour_at_every_scale() {
    let world = world_from_map(".....\n.....\n..a..\n#####");
    let coat = world.scene().species()[0].colour;
    let areas = [1, 2, 8, 40].map(|scale| pixels_of(&Picture::of(&world, scale).unwrap(), coat));
    assert_eq!(areas[0], 1);
    assert!(areas.is_sorted_by(|smaller, larger| smaller < larger), "{areas:?}");
}

#[test]
fn the_overlay_shows_scent_more_strongly() {
    let mut world = world_from_map("......\nf.....\n######");
    let camera = Camera { origin: [0.0; 2], scale: 1.0, pixels: [6, 3] };
    let red = |world: &World| {
        [Scents::Subtle, Scents::Overlay]
            .map(|scents| pixel(&through(world, camera, scents), 1, 1)[0])
    };
    let clean = red(&world);
    world.run(100).unwrap();
    let scented = red(&world);
    assert!(scented[0].abs_diff(clean[0]) < 10 && scented[1] > clean[1] + 100, "{scented:?}");
}

#[test]
fn beyond_the_world_is_backdrop() {
    let world = world_from_map("##\n##");
    let backdrop = |origin, scale| {
        let camera = Camera { origin, scale, pixels: [10, 10] };
        pixels_of(&through(&world, camera, Scents::Subtle), BACKDROP)
    };
    assert_eq!(backdrop([-1.0, -1.0], 2.0), 100 - 16);
    assert_eq!(backdrop([3.0, 0.0], 2.0), 100);
    assert_eq!(backdrop([-1e30, 1e30], 1e-9), 100);
}

#[test]
fn engines_give_the_same_picture_and_png_keeps_it() {
    let mut on_cpu = world("ant-trails", &[]);
    let mut plain = World::new(on_cpu.scene(), &Plain).unwrap();
    on_cpu.run(10).unwrap();
    plain.run(10).unwrap();
    let png = Picture::of(&on_cpu, 2).unwrap().to_png().unwrap();
    let read = image::load_from_memory(&png).unwrap().into_rgba8();
    assert!(read.as_raw() == Picture::of(&plain, 2).unwrap().rgba());
}

#[test]
fn an_impossible_scale_is_refused_with_the_size() {
    let scene = Scene::open("ant-farm").unwrap();
    assert_eq!(picture_size(&scene, 3), Ok([1536, 864]));
    assert!(picture_size(&scene, 0).unwrap_err().is_bad_input());
    let refusal = picture_size(&scene, 1000).unwrap_err();
    assert!(refusal.is_bad_input() && refusal.to_string().contains("512000×288000"), "{refusal}");
    assert!(picture_size(&scene, u32::MAX).is_err());
}

#[test]
fn a_tunnel_through_a_mound_is_dark_and_the_air_under_a_ledge_is_sky() {
    let mut world = world_from_map(&format!("{}sssssssssssss", ".............\n".repeat(6)));
    world.paint(&Stroke::rect("rock", [10, 3], [3, 1])).unwrap();
    world.paint(&Stroke::rect("rock", [0, 2], [1, 4])).unwrap();
    world.paint(&Stroke::rect("rock", [6, 2], [1, 4])).unwrap();
    world.paint(&Stroke::rect("dirt", [1, 3], [5, 3])).unwrap();
    world.run(100).unwrap();
    world.paint(&Stroke::dab("erase", [3, 5], 1)).unwrap();
    let picture = Picture::of(&world, 1).unwrap();
    assert_eq!(pixel(&picture, 11, 5), pixel(&picture, 8, 5));
    assert!(brightness(pixel(&picture, 3, 5)) * 2 < brightness(pixel(&picture, 8, 5)));
}

/// 16×8 cells from above, with nothing in them.
fn dish(more_toml: &str) -> World {
    let text = format!("world = {{ view = 'top', size = [16, 8] }}\n{more_toml}");
    World::new(&Scene::from_toml(&text).unwrap(), &Cpu::default()).unwrap()
}

#[test]
fn a_trail_shows_its_cosine_palette_at_the_root_of_its_share_of_full() {
    let ([a, b], [c, d]) =
        ([[0.5, 0.4, 0.6], [0.5, 0.3, 0.2]], [[1.0, 0.7, 0.4], [0.0, 0.15, 0.6]]);
    let palette = format!("{{ a = {a:?}, b = {b:?}, c = {c:?}, d = {d:?} }}");
    let mut world = dish(&format!("fields.trail = {{ palette = {palette}, spread = 0.9 }}"));
    world.paint(&Stroke::rect("trail", [0, 0], [6, 8])).unwrap();
    world.run(4).unwrap();
    world.restyle(&["fields.trail.full=80"]).unwrap();

    let (picture, levels) = (Picture::of(&world, 1).unwrap(), world.field("trail").unwrap());
    assert!(levels[0] > 80.0 && (5.0..75.0).contains(&levels[6]) && levels[15] == 0.0);
    for (x, level) in (0..16).zip(levels) {
        let t = (level / 80.0).sqrt().min(1.0);
        for (i, shown) in pixel(&picture, x, 0).into_iter().enumerate() {
            let wanted = a[i] + b[i] * (std::f32::consts::TAU * (c[i] * t + d[i])).cos();
            assert!((f32::from(shown) - 255.0 * wanted).abs() <= 1.0, "{shown} at t = {t}");
        }
    }
}

#[test]
fn two_palettes_combine_as_lights_do_and_matter_keeps_its_colour() {
    let mut world = dish(
        "fields.one.palette = { a = [0.2, 0.6, 0], b = [0, 0, 0] }
         fields.two.palette = { a = [0, 0.6, 1], b = [0, 0, 0] }",
    );
    world.paint(&Stroke::dab("rock", [3, 3], 1)).unwrap();
    let picture = Picture::of(&world, 1).unwrap();
    assert_eq!(pixel(&picture, 0, 0), [51, 214, 255]);
    let rock = world.scene().materials()[3].colour;
    assert!(brightness(pixel(&picture, 3, 3)).abs_diff(brightness(rock)) < 15);
}

#[test]
fn every_preset_grows_lighter_from_near_black_to_near_white() {
    for (name, palette) in PALETTES {
        let luma = |[r, g, b]: [f32; 3]| 0.21 * r + 0.72 * g + 0.07 * b;
        let lumas: Vec<_> = (0..=10).map(|i| luma(palette.colour(i as f32 / 10.0))).collect();
        assert!(lumas.is_sorted() && lumas[0] < 0.03 && lumas[10] > 0.93, "{name}: {lumas:?}");
    }
}

#[test]
fn from_the_side_a_trail_glows_and_clean_air_keeps_its_colour() {
    let mut world = world_from_map("....\nssss\ns..s\nssss");
    let plain = Picture::of(&world, 1).unwrap();
    let scene = world.scene().with(&["fields.trail.palette={ a=[1, 0.2, 0], b=[0, 0, 0] }"]);
    world = World::new(&scene.unwrap(), &Cpu::default()).unwrap();
    assert_eq!(Picture::of(&world, 1).unwrap(), plain);
    world.paint(&Stroke::rect("trail", [1, 0], [1, 4])).unwrap();
    let lit = Picture::of(&world, 1).unwrap();
    assert_eq!([0, 2].map(|y| pixel(&lit, 1, y)), [[255, 51, 0]; 2]);
    assert_eq!(pixel(&lit, 1, 1), pixel(&plain, 1, 1));
}

#[test]
fn a_crowd_of_microbes_shows_only_from_close_up_and_a_few_always() {
    let specks = |count: u32, scale, ticks| {
        let germs = format!("species.germ = {{ body = 'microbe', count = {count}, deposit = 0 }}");
        let mut world = dish(&format!("fields.trail.palette = 'grey'\n{germs}"));
        world.run(ticks).unwrap();
        let picture = Picture::of(&world, scale);
        picture.unwrap().rgba().chunks(4).filter(|pixel| pixel[..3] != [0; 3]).count()
    };
    assert_eq!([specks(200, 1, 1), specks(200, 3, 1)], [0, 0]);
    assert!(specks(200, 8, 1) > 200 && specks(3, 1, 1) >= 3);
    assert!(specks(200, 1, 0) > 50, "before the first tick there is no trail to see");
}

#[test]
fn a_laden_microbe_has_the_colour_of_its_load() {
    let mut world = dish(
        "[species.germ]
         body = 'microbe'
         drives = ['collect']
         colour = '#ff00ff'
         place = [{ at = [4.5, 4.5], velocity = [1, 0] }]",
    );
    let colours = [[255, 0, 255], world.scene().materials()[4].colour];
    let shown = |world: &World| colours.map(|c| pixels_of(&Picture::of(world, 12).unwrap(), c) > 0);
    assert_eq!(shown(&world), [true, false]);
    world.paint(&Stroke::dab("food", [6, 4], 1)).unwrap();
    world.run(3).unwrap();
    assert!(!world.map().unwrap().contains('f'));
    assert_eq!(shown(&world), [false, true]);
}

#[test]
fn a_restyle_that_would_change_the_rules_is_refused() {
    let mut world = dish("fields.trail.palette = 'ice'");
    assert!(world.restyle(&["fields.trail.fade=0.5"]).unwrap_err().is_bad_input());
}

#[test]
fn water_is_smooth_and_darkens_with_depth_and_a_flame_is_brightest_at_its_heart() {
    let mut world = world("elements", &["world = { size = [60, 60], ground = 0 }"]);
    world.paint(&Stroke::rect("erase", [0, 0], [60, 60])).unwrap();
    world.paint(&Stroke::rect("remove", [0, 0], [60, 60])).unwrap();
    world.paint(&Stroke::rect("water", [0, 30], [60, 30])).and(world.run(60)).unwrap();
    world.paint(&Stroke::rect("fire", [20, 5], [7, 7])).unwrap();
    let picture = Picture::of(&world, 1).unwrap();
    let down = [34, 42, 58].map(|y| brightness(pixel(&picture, 30, y)));
    assert!(down[0] > down[1] && down[1] > down[2], "{down:?}");
    let across: BTreeSet<_> = (0..60).map(|x| brightness(pixel(&picture, x, 50))).collect();
    assert!(across.last().unwrap() - across.first().unwrap() <= 4, "{across:?}");
    assert!(brightness(pixel(&picture, 23, 8)) > brightness(pixel(&picture, 20, 5)));
}
