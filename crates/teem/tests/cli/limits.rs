//! Damage, files that swell, full disks and each stated limit, in 1 GiB of address space. Each ends
//! with its cause, and with every file as it was.

use std::io::{Read, Write};

use flate2::{Compression, Crc, read::GzDecoder, write::DeflateEncoder};
use xxhash_rust::xxh3::xxh3_64;

use crate::harness::*;

const MIB: usize = 1 << 20;
const OUTPUTS: &str = "--backend cpu --threads 2 --ticks 1 --save old.teem";

/// `limits` are more options of `ulimit`.
fn limited(sandbox: &Sandbox, limits: &str, arguments: &str) -> Outcome {
    let script = format!("ulimit -v 1048576 {limits}; set -f; exec \"$0\" {arguments}");
    run(sandbox.program("bash", "-c").args([&script, PROGRAM]).env("RAYON_NUM_THREADS", "2"))
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, cause: &str) {
    sandbox.write("old.teem", "old");
    let before = sandbox.listing("");
    limited(sandbox, "", arguments).failed(2, &[cause]);
    assert_eq!((sandbox.listing(""), sandbox.text("old.teem")), (before, "old".into()));
}

/// Writes a file, which `teem run` must refuse.
#[track_caller]
fn assert_not_run(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    sandbox.write(name, bytes);
    assert_refused(sandbox, &format!("run {name} {OUTPUTS}"), cause);
}

/// Writes a file, which `teem nav` must refuse.
#[track_caller]
fn assert_no_level(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    sandbox.write(name, bytes);
    assert_refused(sandbox, &format!("nav bake {name} -o old.teem"), cause);
}

/// A deflate stream of pieces, each repeated. Only one of each is ever packed.
fn deflated(pieces: &[(&[u8], usize)]) -> Vec<u8> {
    let block = |&(bytes, times): &(&[u8], usize)| {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        packer.write_all(bytes).and_then(|()| packer.flush()).unwrap();
        packer.get_ref().repeat(times)
    };
    const LAST_BLOCK: [u8; 2] = [3, 0];
    pieces.iter().flat_map(block).chain(LAST_BLOCK).collect()
}

fn sealed(magic: &[u8], packed: &[u8]) -> Vec<u8> {
    let format = if magic == b"TEEMSAVE" { 2 } else { 1 };
    [magic, &[format, 0, 0, 0], &xxh3_64(packed).to_le_bytes(), packed].concat()
}

fn save_of(pieces: &[(&[u8], usize)]) -> Vec<u8> {
    const GZIP: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0];
    sealed(b"TEEMSAVE", &[&GZIP[..], &deflated(pieces)].concat())
}

fn word(number: usize) -> [u8; 4] {
    u32::try_from(number).unwrap().to_le_bytes()
}

/// The header of a save of `farm.toml`, and the rest of its body.
fn farm_body(sandbox: &Sandbox) -> (String, Vec<u8>) {
    let mut body = Vec::new();
    GzDecoder::new(&sandbox.farm_at(5).to_save().unwrap()[20..]).read_to_end(&mut body).unwrap();
    let state = body.split_off(4 + u32::from_le_bytes(*body.first_chunk().unwrap()) as usize);
    (String::from_utf8(body.split_off(4)).unwrap(), state)
}

#[test]
fn saves_that_are_cut_short_or_have_a_bit_flipped() {
    let sandbox = Sandbox::new();
    let save = sandbox.farm_at(5).to_save().unwrap();
    for at in [0, 7, 8, 12, 19, 20, 40, save.len() / 2, save.len() - 1] {
        assert_not_run(&sandbox, "s.teem", &save[..at], "cut short");
        let mut flipped = save.clone();
        flipped[at] ^= 0x10;
        let cause = [(20, "damaged"), (12, "damaged"), (8, "newer teem"), (0, "not a teem save")];
        let cause = cause.iter().find(|(from, _)| at >= *from).unwrap().1;
        assert_not_run(&sandbox, "s.teem", flipped, cause);
    }
}

#[test]
fn saves_that_unpack_to_gigabytes() {
    let sandbox = Sandbox::new();
    let (header, state) = farm_body(&sandbox);
    let refused = |pieces: &[(&[u8], usize)], cause| {
        let save = save_of(pieces);
        assert!(save.len() < 12 * MIB);
        assert_not_run(&sandbox, "s.teem", save, cause);
    };
    let (zeros, spaces) = (vec![0; MIB], vec![b' '; MIB]);
    let whole = |header: &str| [&word(header.len())[..], header.as_bytes(), &state].concat();
    refused(&[(&whole(&header), 1), (&zeros, 4096)], "goes on after its end");
    refused(&[(&word(4000 * MIB), 1), (&spaces, 4000)], "its header is too long");
    refused(&[(&word(256 * MIB), 1), (&spaces, 256)], "its header needs 1.0 GiB of memory");
    let vast = header.replace("size = [75, 41]", "size = [32768, 32768]");
    refused(&[(&whole(&vast), 1)], "too short for its world");
    refused(&[(&whole(&vast), 1), (&zeros, 10_000)], "this run needs 27.0 GiB of memory");
    let crowded = header.replace("\"count\":12", "\"count\":100000000");
    refused(&[(&whole(&crowded), 1), (&zeros, 8192)], "GiB of memory");

    // Short words of the header become large values.
    for (before, item, cause) in [
        ("\"fields\":[", &b"\"\",\"\",\"\",\"\", \"\","[..], "its header needs"),
        ("\"scene\":\"", b"[[edit]]\\n      ", "reading it needs"),
    ] {
        let (start, end) = header.split_at(header.find(before).unwrap() + before.len());
        let (items, times) = (item.repeat(MIB / item.len()), 24);
        let start = [&word(header.len() + times * items.len())[..], start.as_bytes()].concat();
        refused(&[(&start, 1), (&items, times), (end.as_bytes(), 1), (&state, 1)], cause);
    }
}

#[test]
fn shared_runs_that_unpack_to_gigabytes() {
    let sandbox = Sandbox::new();
    let lists = b"[],".repeat(MIB / 3);
    for (times, cause) in [(4096, "limit of 32 MiB"), (31, "reading it needs")] {
        let packed = deflated(&[(b"{\"overrides\":[", 1), (&lists, times)]);
        let run = sealed(b"TEEM-RUN", &[&word(packed.len())[..], &packed].concat());
        assert_not_run(&sandbox, "r.teemrun", run, cause);
    }
}

#[test]
fn scenes_and_maps_that_swell_as_they_are_read() {
    let sandbox = Sandbox::new();
    let refused = |text: String, cause| assert_not_run(&sandbox, "s.toml", text, cause);
    refused(format!("seed = [{}]", "0,".repeat(4 * MIB)), "s.toml: reading it needs");
    refused(format!("{} = [{}]", "k".repeat(MIB), "0,".repeat(9000)), "unknown key");
    sandbox.write("ants.txt", format!("{}\n", "a".repeat(8000)).repeat(8000));
    refused("world.map_file = 'ants.txt'".into(), "of memory");
}

fn png(side: u32, before_pixels: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let header = [&side.to_be_bytes()[..], &side.to_be_bytes(), &[8, 0, 0, 0, 0]].concat();
    let chunks = [&[(b"IHDR", &header[..])], before_pixels, &[(b"IDAT", &[]), (b"IEND", &[])]];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in chunks.concat() {
        let (named, mut sum) = ([kind, data].concat(), Crc::new());
        sum.update(&named);
        file.extend(
            [&(data.len() as u32).to_be_bytes()[..], &named, &sum.sum().to_be_bytes()].concat(),
        );
    }
    file
}

#[test]
fn pictures_that_unpack_to_gigabytes() {
    let sandbox = Sandbox::new();
    let profile = [&b"p\0\0\x78\x9c"[..], &deflated(&[(&vec![0; MIB], 4096)])].concat();
    for (file, in_scene, as_level) in [
        (png(32_768, &[]), "GiB of memory", "too large"),
        (png(32_769, &[]), "at most 32768", "too large"),
        (png(4, &[(b"iCCP", &profile)]), "cannot read m.png", "PNG is damaged"),
    ] {
        assert_no_level(&sandbox, "m.png", file, as_level);
        assert_not_run(&sandbox, "s.toml", "world.map_file = 'm.png'", in_scene);
    }
}

#[test]
fn levels_that_unpack_to_gigabytes() {
    let sandbox = Sandbox::new();
    let refused = |bytes: Vec<u8>, cause| assert_no_level(&sandbox, "level", bytes, cause);
    let baked = |side: usize, templates: usize| {
        let (frame, tiles) = ([0, 0, side, side].map(word).concat(), vec![0; 2 * side]);
        let counts = [0, 0, templates].map(word).concat();
        let pieces = [(&frame[..], 1), (&tiles, side), (&counts, 1), (&vec![0; MIB], 4096)];
        sealed(b"TEEMNAV\0", &deflated(&pieces))
    };
    refused(baked(32_768, 0), "too large");
    refused(baked(4096, 0), "past its end");
    refused(baked(4096, 20), "2560 MiB of memory");
    refused(baked(4096, 256), "the limit is 3 GiB");
    refused(format!("<map>{}</map>", "<a/>".repeat(12 * MIB)).into(), "MiB of memory");
    refused(format!("{{\"layers\":[{}{{}}]}}", "{},".repeat(8 * MIB)).into(), "MiB of memory");
    let exits = "E".repeat(1024) + &format!("\n{}", ".".repeat(1024)).repeat(511);
    refused(exits.into(), "the bake needs");
}

#[test]
fn each_stated_limit() {
    let sandbox = Sandbox::new();
    let tables = |section: &str, count: usize| -> String {
        (0..count).map(|i| format!("[{section}.n{i}]\n")).collect()
    };
    for (text, cause) in [
        ("world.size = [32769, 1]", "1 to 32768"),
        ("world.size = [32768, 32768]", "needs 3.0 GiB of memory"),
        ("species.ant.count = 1073741825", "0 to 1073741824"),
        ("species.ant.count = 1073741824", "GiB of memory"),
        ("species = { a.count = 1073741824, b.count = 1 }", "limit of 1073741824"),
        ("species.ant.budget = 1e9\nedit = [{ element = 'ant', at = [9, 9], count = 1e9 }]", "GiB"),
        (&format!("world.map = '{}'", ".".repeat(32_769)), "at most 32768"),
        (&tables("species", 17), "at most 16"),
        (&tables("fields", 17), "at most 16"),
        (&tables("materials", 59), "at most 63"),
        (&"[[obstacle]]\nat = [1, 1]\n".repeat(257), "at most 256"),
    ] {
        assert_not_run(&sandbox, "s.toml", text, cause);
    }
    assert_refused(&sandbox, "run ant-farm --scale 100 --png old.teem", "GiB of memory");
    assert_refused(&sandbox, "run ant-farm --scale 200 --png old.teem", "at most 65535");
    let vast = "sweep ant-farm --vary world.size=[32768,32768] --threads 2 -o new.csv";
    assert_refused(&sandbox, vast, "GiB of memory");

    std::fs::File::create(sandbox.path("huge")).unwrap().set_len(64 * MIB as u64 + 1).unwrap();
    for arguments in ["run huge", "run ant-farm --set world.map_file=huge", "nav info huge"] {
        assert_refused(&sandbox, arguments, "limit of 64 MiB");
    }
    let exits = format!("{}\n", "E".repeat(65)).repeat(64);
    assert_no_level(&sandbox, "level", exits, "at most 4096 exits");
    assert_no_level(&sandbox, "level", "height 4097\nwidth 4096\nmap", "16777216 in all");
}

/// Its beacons would fit.
#[test]
fn a_level_with_too_many_corners_for_the_memory() {
    let band = ["...", ".#.", "..."].map(|row| row.repeat(768) + "\n").concat();
    assert_no_level(&Sandbox::new(), "level", band.repeat(768), "the bake needs");
}

/// A limit on the size of files stands for the disk, and fails a write part of the way through.
#[test]
fn a_full_disk_under_each_output() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("d")).unwrap();
    let level = crate::pages::page("levels/rooms.txt");
    for (arguments, file) in [
        ("run farm.toml --save", "old.teem"),
        ("run farm.toml --png", "old.png"),
        ("run farm.toml --ticks 20 --video", "old.gif"),
        ("run farm.toml --metrics", "old.csv"),
        ("run farm.toml --ticks 1 --dump d #", "d/cells.txt"),
        (&format!("nav bake '{}' -o", level.display()), "old.teemnav"),
    ] {
        sandbox.write(file, "old");
        let before = [sandbox.listing(""), sandbox.listing("d")];
        limited(&sandbox, "-f 1", &format!("{arguments} {file}"))
            .failed(1, &["cannot write", "File too large"]);
        assert_eq!([sandbox.listing(""), sandbox.listing("d")], before);
        assert_eq!(sandbox.text(file), "old");
    }
}

#[test]
fn a_full_disk_under_a_sweep_keeps_whole_runs_and_it_resumes() {
    let sandbox = Sandbox::new();
    let sweep = "sweep farm.toml --seeds 30 --ticks 2 --every 1 --threads 1 -o";
    limited(&sandbox, "-f 1", &format!("{sweep} t.csv")).failed(1, &["t.csv", "File too large"]);
    sandbox.teem(&format!("{sweep} whole.csv")).succeeded();
    let (part, whole) = (sandbox.text("t.csv"), sandbox.text("whole.csv"));
    assert!(whole.starts_with(&part) && part.ends_with('\n') && part.lines().count() % 3 == 1);
    let before = format!("and {} from before", part.lines().count() / 3);
    assert_mentions(sandbox.teem(&format!("{sweep} t.csv")).succeeded(), &[&before]);
    assert_eq!(sandbox.text("t.csv"), whole);
    sandbox.teem(&format!("{sweep} /dev/full")).failed(1, &["No space"]);
}
