//! The files that `teem run` writes.

use std::io::Cursor;
use std::os::unix::fs::{PermissionsExt, symlink};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use teem_draw::Picture;

use crate::harness::*;

fn ticks_in(csv: &str) -> Vec<u64> {
    csv.lines().skip(1).map(|row| row.split(',').next().unwrap().parse().unwrap()).collect()
}

/// The mean difference of two pictures' channels, from 0 to 255.
fn unlikeness(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn the_png_is_the_last_frame() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 15 --png a.png --scale 3");
    let png = image::open(sandbox.path("a.png")).unwrap().into_rgba8();
    assert_eq!(png.dimensions(), (225, 123));
    assert!(png.as_raw() == Picture::of(&sandbox.farm_at(15), 3).unwrap().rgba());
}

#[test]
fn the_default_scale_suits_the_world() {
    let sandbox = Sandbox::new();
    for (size, pixels) in [("512,288", (1024, 576)), ("1500,100", (1500, 100)), ("4,2", (64, 32))] {
        sandbox.write("empty.toml", format!("world.size = [{size}]"));
        sandbox.json("run empty.toml --ticks 0 --png a.png");
        assert_eq!(image::image_dimensions(sandbox.path("a.png")).unwrap(), pixels);
    }
}

#[test]
fn metrics_have_a_row_at_the_start_every_so_often_and_at_the_end() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[u64]); 5] = [
        ("farm.toml --ticks 20", &[0, 10, 20]),
        ("farm.toml --ticks 0", &[0]),
        ("farm.toml --ticks 5 --every 18446744073709551615", &[0, 5]),
        ("farm.toml --ticks 15 --every 7 --save s.teem", &[0, 7, 14, 15]),
        ("s.teem --ticks 15 --every 7", &[15, 21, 28, 30]),
    ];
    for (arguments, ticks) in cases {
        sandbox.json(&format!("run {arguments} --metrics m.csv"));
        assert_eq!(ticks_in(&sandbox.text("m.csv")), ticks, "{arguments}");
    }
}

#[test]
fn a_row_of_metrics_holds_the_figures_of_its_tick() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 250 --every 100 --metrics m.csv");
    let (text, metrics) = (sandbox.text("m.csv"), sandbox.farm_at(200).metrics().unwrap());
    let rows: Vec<_> = text.lines().collect();
    let names: String = metrics.iter().map(|(name, _)| format!(",{name}")).collect();
    let counts: String = metrics.iter().map(|(_, count)| format!(",{}", count as u64)).collect();
    assert_eq!([rows[0], rows[3]], [format!("tick{names}"), format!("200{counts}")]);
}

#[test]
fn a_gif_has_a_frame_for_each_row() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 25 --video a.GIF --scale 2");
    let bytes = sandbox.bytes("a.GIF");
    assert_eq!(bytes.last(), Some(&b';'), "a GIF ends with a trailer");
    let frames =
        GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap();
    let pictures = [0, 10, 20, 25].map(|tick| Picture::of(&sandbox.farm_at(tick), 2).unwrap());
    assert_eq!(frames.len(), pictures.len());
    for (frame, picture) in frames.iter().zip(&pictures) {
        assert!(unlikeness(frame.buffer(), picture.rgba()) < 2.0);
        assert_eq!(frame.delay().numer_denom_ms(), (40, 1));
    }
    let last = frames[3].buffer();
    assert!(unlikeness(last, pictures[3].rgba()) < unlikeness(last, pictures[0].rgba()));
}

#[test]
fn an_mp4_of_odd_size_is_padded_and_shows_the_world() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 25 --video=-a:b.mp4 --scale 1");
    assert_eq!(sandbox.listing(""), ["-a:b.mp4", "farm.toml"]);
    assert_eq!(sandbox.probe("./-a:b.mp4"), "h264,76,42,4");
    let first = "-v error -i ./-a:b.mp4 -frames:v 1 -vf format=rgba,crop=75:41:0:0 first.png";
    run(&mut sandbox.program("ffmpeg", first)).succeeded();
    let frame = image::open(sandbox.path("first.png")).unwrap().into_rgba8();
    assert!(unlikeness(&frame, Picture::of(&sandbox.farm_at(0), 1).unwrap().rgba()) < 8.0);
}

#[test]
fn a_dump_of_the_start_shows_what_the_scene_says() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tiny.toml",
        "world.map = '''\n.a.\ns#f'''
         species.ant.place = [{ at = [2.25, 0], velocity = [-0.5, 0] }]",
    );
    sandbox.json("run tiny.toml --ticks 0 --dump new/dump --png new/a.png");
    assert_eq!(
        sandbox.listing("new/dump"),
        ["cells.txt", "creatures.csv", "field-food.npy", "field-home.npy"]
    );
    assert_eq!(sandbox.text("new/dump/cells.txt"), "...\ns#f\n");
    assert_eq!(
        sandbox.text("new/dump/creatures.csv"),
        "id,species,x,y,z,vx,vy,vz,age,life,carrying,drive,home,trail,covered,idle,heading,act,hauled,lost\n\
         0,ant,1.5,0.5,0,0,0,0,0,,,,4294967295,0,0,0,351.3812255859375,1,0,0\n\
         1,ant,2.25,0,0,-0.5,0,0,0,,,,4294967295,0,0,0,180,1,0,0\n"
    );
}

#[test]
fn a_dump_holds_the_creatures_and_the_fields_of_the_last_tick() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 300 --dump .");
    let world = sandbox.farm_at(300);
    assert_eq!(sandbox.text("cells.txt"), world.map().unwrap());

    let (text, creatures) = (sandbox.text("creatures.csv"), world.creatures().unwrap());
    assert_eq!(text.lines().count(), 1 + 12);
    for (row, ant) in text.lines().skip(1).zip(creatures) {
        let cells: Vec<_> = row.split(',').collect();
        let numbers: Vec<f64> = cells[2..8].iter().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(numbers, [ant.position, ant.velocity].concat());
        assert_eq!(cells[8..12], ["300", "", ant.carrying.unwrap_or(""), ant.drive.unwrap_or("")]);
    }

    let npy = sandbox.bytes("field-home.npy");
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (41, 75), }";
    assert_eq!(
        npy[..128],
        [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat()
    );
    let levels: Vec<_> = npy[128..].as_chunks().0.iter().map(|b| f32::from_le_bytes(*b)).collect();
    assert_eq!(levels, world.field("home").unwrap());
    assert!(levels.iter().any(|&level| level > 0.0));
}

#[test]
fn replacing_a_file_keeps_its_link_and_its_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write("real.csv", "old");
    std::fs::set_permissions(sandbox.path("real.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.csv", sandbox.path("link.csv")).unwrap();
    sandbox.json("run farm.toml --ticks 1 --metrics link.csv");
    assert_eq!(ticks_in(&sandbox.text("real.csv")), [0, 1]);
    assert!(sandbox.path("link.csv").is_symlink());
    assert_eq!(sandbox.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_full_disk_under_one_output_stops_the_run_and_spares_the_others() {
    let sandbox = Sandbox::new();
    let endless = "run farm.toml --ticks 1000000000000 --every 1 --metrics /dev/full --save s.teem";
    sandbox.teem(endless).failed(1, &["cannot write /dev/full", "No space"]);
    let saved = sandbox.json("run s.teem --ticks 0");
    assert_eq!(saved["hash"], hex(&sandbox.farm_at(saved["tick"].as_u64().unwrap())));

    sandbox
        .teem("run farm.toml --ticks 3 --save /dev/full --metrics m.csv")
        .failed(1, &["/dev/full"]);
    assert_eq!(ticks_in(&sandbox.text("m.csv")), [0, 3]);
}

/// A script in the folder that stands in for ffmpeg.
fn put_ffmpeg(sandbox: &Sandbox, script: &str) {
    sandbox.write("ffmpeg", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(sandbox.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn an_ffmpeg_without_h264_still_makes_an_mp4() {
    let sandbox = Sandbox::new();
    let path = std::env::var("PATH").unwrap();
    let only_mpeg4 = r#"case "$*" in *"-c:v mpeg4"*) exec ffmpeg "$@";; esac; exit 1"#;
    put_ffmpeg(&sandbox, &format!("export PATH='{path}'; {only_mpeg4}"));
    let mut command = sandbox.command("run farm.toml --ticks 25 --video a.mp4 --scale 2");
    run(command.env("PATH", sandbox.path(""))).succeeded();
    assert_eq!(sandbox.probe("a.mp4"), "mpeg4,150,82,4");
}

#[test]
fn no_output_replaces_a_file_that_the_scene_extends() {
    let sandbox = Sandbox::new();
    sandbox.write("top.toml", "extends = 'farm.toml'");
    sandbox.teem("run top.toml --ticks 1 --metrics farm.toml").failed(2, &["both name"]);
}

#[test]
fn a_missing_or_failing_ffmpeg_leaves_the_old_video() {
    let sandbox = Sandbox::new();
    sandbox.write("a.mp4", "old");
    let mut command = sandbox.command("run farm.toml --ticks 30 --video a.mp4 --save s.teem");
    command.env("PATH", sandbox.path(""));
    run(&mut command).failed(1, &["cannot start ffmpeg", ".gif"]);
    assert_eq!(sandbox.listing(""), ["a.mp4", "farm.toml"]);

    put_ffmpeg(&sandbox, "echo Unknown encoder >&2; exit 1");
    run(&mut command).failed(1, &["a.mp4", "libx264", "Unknown encoder", ".gif"]);
    assert_eq!(sandbox.listing(""), ["a.mp4", "farm.toml", "ffmpeg"], "nothing has run");

    put_ffmpeg(&sandbox, "if [ -e tried ]; then exit 1; fi; : > tried");
    run(&mut command).failed(1, &["a.mp4", "ffmpeg"]);
    assert_eq!(sandbox.text("a.mp4"), "old");
    assert_eq!(sandbox.listing(""), ["a.mp4", "farm.toml", "ffmpeg", "s.teem", "tried"]);
}
