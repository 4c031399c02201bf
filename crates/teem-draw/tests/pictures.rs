//! What pictures show.

use std::collections::BTreeSet;

use teem_draw::{BACKDROP, Camera, Picture, Scents, picture_size};
use teem_sim::{Cpu, Plain, Scene, Stroke, World};

fn world(scene: &str, overrides: &[&str]) -> World {
    World::new(&Scene::open_with(scene, overrides).unwrap(), &Cpu::default()).unwrap()
}

fn world_from_map(map: &str) -> World {
    let text = format!("extends = 'ant-farm'\nworld.map = '''\n{map}'''");
    World::new(&Scene::from_toml(&text).unwrap(), &Cpu::default()).unwrap()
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
    let picture = Picture::through(&world, &camera, Scents::Overlay).unwrap();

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
        let after = Picture::through(&world, &camera, Scents::Subtle).unwrap();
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
        Picture::through(&world, &camera, Scents::Subtle).unwrap()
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
        let through = |scents| Picture::through(world, &camera, scents).unwrap();
        [Scents::Subtle, Scents::Overlay].map(|scents| pixel(&through(scents), 1, 1)[0])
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
        pixels_of(&Picture::through(&world, &camera, Scents::Subtle).unwrap(), BACKDROP)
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
